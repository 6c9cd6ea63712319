"""Markdown to HTML, with a numbered slot wherever something is computed later."""
