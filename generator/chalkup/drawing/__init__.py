"""Finished values to SVG. Nothing here computes a number that it shows."""
