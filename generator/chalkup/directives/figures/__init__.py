"""The kinds of figure. Every file here is registered."""
