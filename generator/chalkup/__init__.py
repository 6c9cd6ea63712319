"""chalkup: a static site generator for lessons whose numbers cannot be wrong."""

__version__ = "0.1.0"
