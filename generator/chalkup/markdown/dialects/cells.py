"""Code cells, which are shown and never run."""

from functools import lru_cache

from chalkup.document.nodes import Node
from chalkup.markdown.code import highlighted_code
from chalkup.markdown.dialects.boxes import Boxes, anchored, figure
from chalkup.markdown.dialects.options import Options
from chalkup.markdown.dialects.references import anchor_for, prefix_of
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Source

KNITR_OPTION = regex(r"\b(echo|include)\s*=\s*([^\s,}]+)")
# In front matter, or in knitr's set-up.
HIDDEN_BY_DEFAULT = regex(
    r"(?m)^execute:(?:.*\n[ \t])*?.*\b(?:echo|include): *false"
    r"|opts_chunk\$set\([^()]*\becho *= *[^T ]"
)
TAG_HIDES = regex(r"\bremove[-_](?:cell|input)\b")
TAG_FOLDS = regex(r"\bhide[-_](?:cell|input)\b")

KERNEL = regex(r"(?m)^ +language: *(\w+)")


def cell(language: str, info: Excerpt, options: Options, code: Excerpt, boxes: Boxes) -> list[Node]:
    """One with a figure's label keeps its number and caption, so that references to it hold."""
    given = {name: value.text for name, value in options.items()}
    tags, span, reading = given.get("tags", ""), info.span(), boxes.reading
    reading.has_r_cells |= language == "r"
    switches = dict(KNITR_OPTION.findall(info.text))
    switches |= {key: given[key] for key in ("echo", "include") if key in given}
    # A condition cannot be judged here, so it hides.
    is_off = any(value.lower() not in ("true", "t", "fenced") for value in switches.values())
    is_off |= "echo" not in switches and _hides_code(info.source)
    shown: list[Node] = []
    if is_off or TAG_HIDES.search(tags):
        hint = "delete it, and put whatever it made into the page"
        reading.warn_once("this hidden code cell is left out, and never run", hint, span)
    else:
        language = _language(language, info)
        hint = f"write the fence's language as plain `{language}`, and put any output below it"
        reading.warn_once("this code cell is shown, and never run", hint, span)
        shown = [highlighted_code(code.text.strip("\n"), language)]
        if "solution" in tags or "BEGIN SOLUTION" in code.text or given.get("solution") == "true":
            shown = [boxes.solution(None, None, shown, span)]
        elif TAG_FOLDS.search(tags) or given.get("code-fold") == "true":
            name = Excerpt(language.capitalize(), info.source, [0], [info.origin()])
            shown = [boxes.callout("note", options.get("code-summary", name), None, shown, "???")]
    anchor = anchor_for(given.get("label") or given.get("name", ""))
    if prefix_of(anchor) in ("fig", "tbl") or "figure" in options:
        caption = options.get("fig-cap") or options.get("tbl-cap") or options.get("caption")
        return [figure(shown, caption, anchor, span)]
    return anchored(anchor, shown)


@lru_cache(maxsize=1)
def _hides_code(page: Source) -> bool:
    return bool(HIDDEN_BY_DEFAULT.search(page.text))


def _language(typed: str, info: Excerpt) -> str:
    if not typed and (kernel := KERNEL.search(info.source.text)):
        typed = kernel[1].lower()
    return "python" if typed.startswith("ipython") or not typed else typed
