import pytest

from chalkup.bibliography.library import library_in
from chalkup.bibliography.style import Style
from chalkup.render.html import HtmlWriter
from chalkup.source.faults import Fault, Place
from support import WORDS


class Shelf:
    """One file's works as they are printed. Formulas are shown in «»."""

    def __init__(self, data, path="refs.bib"):
        self.path, self.data = path, data if isinstance(data, bytes) else data.encode()
        self.style = Style(WORDS)

    def work(self, key):
        return library_in(self.path, self.data).work(key)

    def entry(self, key="k"):
        nodes = self.style.entry(*self.work(key)[:2], lambda tex: [f"«{tex}»"])
        return HtmlWriter(WORDS).html(nodes)

    def citation(self, key="k"):
        record, letter, needs_initials = self.work(key)
        return f"{self.style.names(record, needs_initials)} {self.style.year(record, letter)}"

    def doubts(self, key="k"):
        self.entry(key)
        return [f"{doubt.message}: {doubt.hint}" for doubt in self.work(key).record.doubts.values()]

    def fault(self, key="k"):
        with pytest.raises(Fault) as raised:
            self.entry(key)
        return str(raised.value.diagnostic(Place("page")))


@pytest.fixture
def shelf():
    return Shelf
