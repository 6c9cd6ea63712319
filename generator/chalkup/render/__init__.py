"""A compiled document as HTML, as plain text and as SVG."""
