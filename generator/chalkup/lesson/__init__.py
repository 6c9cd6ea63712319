"""One source file to one finished page, from its own bytes and the files that it reads."""
