"""Whether what a formula claims is true, read from the MathML that KaTeX makes of it."""
