"""How things are put in a page's language: its words and its numerals."""
