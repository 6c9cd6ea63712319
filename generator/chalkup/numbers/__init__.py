"""Exact numbers, and the digits that spell them."""
