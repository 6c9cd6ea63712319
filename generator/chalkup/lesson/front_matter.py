"""The keys at the top of a page."""

import re
from typing import Any

from chalkup.language.style import restyled
from chalkup.lesson.draft_marks import draft_marks
from chalkup.numbers.number import NUMERAL
from chalkup.numbers.numeral import Style
from chalkup.source.faults import Fault, Report, nearest, quote
from chalkup.source.names import language_code, macro_name
from chalkup.source.nodes import Mapping, Node, Scalar
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Source, Span
from chalkup.source.yaml_reader import read_yaml
from chalkup.source.yaml_shield import PLAIN, SENTENCE, SENTENCE_MAP, SENTENCES, Shape

KEYS = "title summary order draft language numbers aliases macros use let expect".split()
KEYS += ["check-arithmetic", "solutions", "numbered"]
OTHER_TOOLS = {
    **dict.fromkeys(("permalink", "redirect_from"), "list old addresses under `aliases`"),
    "nav_order": "write `order`",
    "subtitle": "write `summary`",
    "keypoints": "move it into the page, with any `questions` and `objectives`",
    "execute": "remove it, and any cells that it hides: code is never run",
    "bibliography": "name the file in chalkup.toml",
}
SHAPES = {
    **dict.fromkeys(("title", "summary", "description", "caption"), SENTENCE),
    **dict.fromkeys(("use", "let", "expect", "numbers"), PLAIN),
    "notes": SENTENCES,
    "macros": SENTENCE_MAP,
}
FOR_THE_THEME = Shape(sentences_at=("name", "label", "text"))
OPENING = regex(r"\s*(---|\+\+\+)[^\S\n]*\n")
CLOSING = regex(r"^(?:---|\.\.\.)[^\S\n]*$", re.MULTILINE)
FIRST_KEY = regex(r"(?:[^\S\n]*(?:#.*)?\n){0,20}[^\S\n]*[\w-]+\s*[:=]")


class FrontMatter:
    def __init__(self, source: Source, report: Report) -> None:
        typed, self.body = _split(source)
        self.keys = _with_known_keys_lowered(read_yaml(typed, _shape_of) if typed else None, source)
        self.report = report
        self.draft = self._is_draft(source)
        self.check_arithmetic = self._flag("check-arithmetic", True)
        self.has_solutions = self._flag("solutions", True)
        self.is_numbered = self._flag("numbered", True)
        self.meta = {key: _plain(self.keys[key]) for key in self.keys.values if key not in KEYS}
        for key in self.meta:
            meant = nearest(key, KEYS, 0.75)
            if hint := OTHER_TOOLS.get(key) or (meant and f"did you mean `{meant}`?"):
                report.warn(
                    f"chalkup does not use the key {quote(key)}", hint, self.keys.keys[key].span
                )

    def _is_draft(self, source: Source) -> bool:
        """Raises if there is any doubt, so that nothing of the page is compiled."""
        if node := self.keys.get("draft"):
            if not node.scalar().text:
                raise Fault("`draft` needs `true` or `false`", "", self.keys.keys["draft"].span)
            if node.flag():
                return True
        for mark in draft_marks(source, self.body.origin()):
            if not node or mark.line != self.keys.keys["draft"].span.line:
                raise Fault(
                    "this looks like a draft mark, but as it stands the page would be published",
                    "for a draft, write `draft: true`, unindented, between `---` lines at the very "
                    "top; otherwise reword this, or put it in backticks",
                    mark,
                )
        return False

    def _flag(self, key: str, default: bool) -> bool:
        return self.keys[key].flag() if self.text(key) else default

    def text(self, key: str) -> Excerpt | None:
        if node := self.keys.get(key):
            with self.report.catching(node.span):
                return node.scalar().excerpt if node.scalar().text.strip() else None
        return None

    def order(self) -> float | None:
        if not (typed := self.text("order")):
            return None
        if NUMERAL.fullmatch(typed.text.removeprefix("-")):
            return max(-1e300, min(float(typed.text), 1e300))
        self.report.add(Fault("`order` must be a number", "such as `order: 2`"), typed.span())
        return None

    def language(self) -> str:
        if typed := self.text("language"):
            with self.report.catching(typed.span()):
                return language_code(typed.text)
        return ""

    def numbers(self, style: Style) -> Style:
        """`style`, with whatever this page changes."""
        for key, value in self.entries("numbers"):
            with self.report.catching(key.span):
                style = restyled(style, key.text, value.scalar().text.lower())
        return style

    def entries(self, key: str) -> list[tuple[Scalar, Node]]:
        with self.report.catching(self.keys.span):
            return self.keys.entries_at(key)
        return []

    def scalars(self, key: str) -> list[Scalar]:
        with self.report.catching(self.keys.span):
            return [node.scalar() for node in self.keys.list_at(key)]
        return []

    def macros(self) -> dict[str, str]:
        macros = {}
        for name, body in self.entries("macros"):
            with self.report.catching(name.span):
                macros[macro_name(name.text)] = body.scalar().text
        return macros


def _shape_of(key: str) -> Shape:
    return SHAPES.get(key, FOR_THE_THEME)


def _split(source: Source) -> tuple[Excerpt | None, Excerpt]:
    text = source.text
    if not (opening := OPENING.match(text)):
        return None, source.excerpt()
    closing = CLOSING.search(text, opening.end())
    marks = Span(source, *opening.span(1))
    if closing and opening[1] == "---":
        typed = source.excerpt(opening.end(), closing.start())
        if ":" in typed.text or not typed.text.strip():
            return typed, source.excerpt(closing.end())
    if not FIRST_KEY.match(text, opening.end()):
        return None, source.excerpt()  # a page may begin with a rule
    if opening[1] == "+++":
        raise Fault(
            "front matter is YAML, not TOML", "write `key: value` between `---` lines", marks
        )
    raise Fault(
        "this front matter is never closed, or holds no `key: value`", "end it with `---`", marks
    )


def _with_known_keys_lowered(keys: Mapping | None, source: Source) -> Mapping:
    """`Draft: true` must not publish the page."""
    lowered = Mapping(keys.span if keys else Span(source, 0, 0), {}, {})
    for key, value in keys.entries() if keys else ():
        name = key.text.lower().replace("_", "-")
        name = name if name in KEYS else key.text
        if name in lowered:
            raise Fault(f"the key {quote(name)} is repeated", "keep one", key.span)
        lowered.keys[name], lowered.values[name] = key, value
    return lowered


def _plain(node: Node) -> Any:
    if isinstance(node, Mapping):
        return {key: _plain(value) for key, value in node.values.items()}
    return node.text if isinstance(node, Scalar) else [_plain(item) for item in node.items()]
