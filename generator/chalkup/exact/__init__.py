"""Exact numbers, expressions over them, tables and classification metrics."""
