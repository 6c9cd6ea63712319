"""Data files as spreadsheets and scripts save them, read into plain columns."""
