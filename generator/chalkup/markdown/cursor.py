"""Reading the marks at the start of a line."""

from chalkup.source.text import Line


class Cursor:
    """What is left of a line. Tabs in the indent count up to the next fourth column."""

    def __init__(self, line: Line) -> None:
        self.text, self.end, self.column = line.text, line.origin + len(line.text), 0
        self._measure()

    def _measure(self) -> None:
        self.rest = self.text.lstrip(" \t")
        self.indent = len(self.text) - len(self.rest)
        if self.indent and "\t" in self.text:
            space = " " * self.column + self.text[: self.indent]
            self.indent = len(space.expandtabs(4)) - self.column

    def dedent(self, columns: int) -> None:
        if not (columns and self.indent):
            return
        goal = self.column + min(columns, self.indent)
        taken = 0
        while self.column < goal:
            self.column += 4 - self.column % 4 if self.text[taken] == "\t" else 1
            taken += 1
        self.text, self.column = " " * (self.column - goal) + self.text[taken:], goal
        self._measure()

    def skip(self, characters: int) -> None:
        self.text, self.column = self.rest[characters:], self.column + self.indent + characters
        self._measure()

    def line(self, text: str) -> Line:
        """A tail of the line, with its place in the source."""
        return Line(text, self.end - len(text))
