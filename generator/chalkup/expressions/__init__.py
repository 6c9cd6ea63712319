"""The language of `{{ }}` and `\\val`: its syntax, its values and its functions."""
