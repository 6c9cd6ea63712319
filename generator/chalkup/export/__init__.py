"""Copies to hand out, and publishing."""
