"""The fenced blocks that define data, draw it and question the reader."""
