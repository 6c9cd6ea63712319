"""What is left out of a site because it is a draft, or lies in a folder that is one."""

import posixpath

import webencodings

from chalkup.lesson.page import Outline
from chalkup.site.content import Folder
from chalkup.source import limits
from chalkup.source.names import front_pages
from chalkup.source.text import Source


class Drafts:
    def __init__(self, outlines: dict[str, Outline], content: Folder) -> None:
        unread = [source for source, outline in outlines.items() if outline.draft is None]
        doubtful = [source for source in unread if _may_be_marked(content.files[source])]
        # An author must hear why a page was held back, though a true draft's faults can wait.
        self.diagnostics = [found for source in doubtful for found in outlines[source].diagnostics]
        self._paths = {*doubtful, *(s for s, outline in outlines.items() if outline.draft)}
        if self._paths:
            fronts = front_pages(outlines).items()
            self._paths |= {folder for folder, source in fronts if source in self._paths}

    def cause(self, path: str) -> str | None:
        """The draft that keeps a page or a file unpublished: itself, or a folder that holds it."""
        while self._paths and path.strip("/"):
            if path in self._paths:
                return path
            path = posixpath.dirname(path)
        return None


def _may_be_marked(location: str) -> bool:
    """Asked of a page that could not be compiled, which may not even be sound text."""
    from chalkup.lesson.draft_marks import draft_marks

    try:
        with open(location, "rb") as file:
            text = webencodings.decode(file.read(limits.PAGE_BYTES), "utf-8", "replace")[0]
    except OSError:
        return True
    source = Source(location, text)
    return bool(draft_marks(source, len(source.text)) or draft_marks(source))
