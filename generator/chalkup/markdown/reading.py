"""What holds across all the texts of one page."""

from collections.abc import Collection

from chalkup.markdown.addresses import Definitions
from chalkup.source.faults import Report
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span

# A directive, a role, a target, or the front matter of a notebook.
_DIRECTIVES = "math|note|tip|warning|admonition|figure|image|exercise|code-[a-z]+|prf:[a-z]+"
MYST = regex(
    rf"(?m)^ *(?:```+\{{(?:{_DIRECTIVES})\}}|:::+ ?\{{[a-z][\w:-]+\}})|\{{[a-z][a-z:]+\}}`[^`\s]"
    r"|^\((?=.*[A-Za-z]{3})[\w:./-]+\)= *$|^\([\w:./ -]+\)=\s*\n#|^jupytext:"
)


class Reading:
    def __init__(
        self,
        report: Report,
        has_bibliography: bool = False,
        extensions: Collection[str] = (),
        shows_answers: bool = True,
    ) -> None:
        """What one of the site's `extensions` reads is no other tool's syntax."""
        self.report = report
        self.has_bibliography, self.extensions = has_bibliography, extensions
        self.definitions: Definitions = {}
        self.raw: list[range] = []  # the parts of the source inside Liquid's `{% raw %}`
        self.has_r_cells = False
        self.shows_answers = shows_answers
        self._warned: set[str] = set()
        self._is_myst: dict[Source, bool] = {}

    def warn_once(self, message: str, hint: str, span: Span) -> None:
        """A page from another tool may hold hundreds of one kind, which `message` names."""
        if message not in self._warned:
            self._warned.add(message)
            self.report.warn(message, hint, span)

    def is_myst(self, source: Source) -> bool:
        """Some of MyST's marks, such as `%` and `+++`, are ordinary text on any other page."""
        if source not in self._is_myst:
            self._is_myst[source] = bool(MYST.search(source.text))
        return self._is_myst[source]
