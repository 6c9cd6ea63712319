"""What another tool would keep from the readers of a web page."""

from chalkup.markdown.attributes import Attributes
from chalkup.markdown.reading import Reading
from chalkup.source.text import Span

HIDDEN = {"hidden", "d-none", "notes", "comment", "instructor", "remove-cell"}
WEB_FORMATS = {"html", "html:js", "html5"}  # Quarto's names, as in `when-format`


def is_hidden(given: Attributes) -> bool:
    """A condition on a profile or on metadata cannot be judged here, so it hides."""
    if HIDDEN.intersection(given.classes) or given.text("visibility") == "hidden":
        return True
    hides = "content-hidden" in given.classes
    if not hides and "content-visible" not in given.classes:
        return False
    met = []
    for key, value in given.values.items():
        sense, _, subject = key.partition("-")
        if sense in ("when", "unless"):
            if subject != "format":
                return True
            met.append((value.text in WEB_FORMATS) == (sense == "when"))
    return all(met) == hides


def warn_of_hidden(span: Span, reading: Reading) -> None:
    hint = "delete it, or put it in `<!-- … -->`; macros go under `macros` in front matter"
    reading.warn_once("this may not be meant for readers, so it is left out", hint, span)
