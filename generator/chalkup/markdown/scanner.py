"""One pass over a run of text that lifts out formulas, values, code, tags and addresses."""

import re
from html import escape, unescape
from string import punctuation

from chalkup.markdown import addresses, html_tags
from chalkup.markdown.dollars import NOTATION, closing_dollar, reads_as_words
from chalkup.markdown.slots import Broken, Expression, FigureReference, Formula, Piece, Shown, Slots
from chalkup.markdown.tree import Mode
from chalkup.source.faults import Fault, Report, quote
from chalkup.source.text import Excerpt

ENVIRONMENT = re.compile(
    r"\\begin\{((?:align|alignat|aligned|gather|gathered|equation|eqnarray|multline|split"
    r"|cases|array|[pbBvV]?matrix|CD)\*?)\}"
)
_MARKS = r"[\\$<\[\]]|`+|\{\{|(?<![\w/])(?:https?://|www\.)(?=\w)"
MARK = re.compile(_MARKS)
MARK_OR_EMAIL = re.compile(_MARKS + r"|(?<![\w.+-])[A-Za-z0-9][\w.+-]{0,63}+@[\w-]++(?:\.[\w-]++)+")
REFERENCE = re.compile(r"\\(?:eq)?ref\{[^{}]{1,200}\}")
RAW_TEX = re.compile(
    r"\\(?:[A-Za-z]{2,20}\{|(?:cdot|times|frac|sqrt|sum|le|ge|leq|geq|ne|neq|approx|infty|[lc]?dots"
    r"|alpha|beta|gamma|delta|theta|lambda|mu|sigma|pi|left|right|log|min|max)(?![A-Za-z\\]))"
)
CLOSING_PUNCTUATION = re.compile(r"[.,;:?)]+")
TIED = '<span class="tied">'
UNCLOSED_SCRIPT = re.compile(r"\$[A-Za-z][\^_]")

Found = tuple[str, int]  # what goes in a mark's place, and where to go on from


class Scanner:
    def __init__(self, excerpt: Excerpt, mode: Mode, slots: Slots, report: Report) -> None:
        self.excerpt, self.text = excerpt, excerpt.text
        self.mode, self.slots, self.report = mode, slots, report
        self.is_markdown = mode in (Mode.MARKDOWN, Mode.CAPTION)
        self.lifted: list[tuple[int, int]] = []
        self._open_brackets = 0
        self._in_anchor = False
        self._stray_dollar: int | None = None
        self._absent: set[str] = set()

    def scan(self) -> str:
        """The text with slots in it: Markdown or HTML, according to the mode."""
        text, parts, done = self.text, [], 0
        marks = MARK_OR_EMAIL if "@" in text else MARK
        while mark := marks.search(text, done):
            parts.append(self._literal(text[done : mark.start()]))
            replacement, done = self._take(mark[0], mark.start())
            parts.append(replacement)
        return "".join(parts) + self._literal(text[done:])

    def _literal(self, text: str) -> str:
        return escape(text, quote=False) if self.mode is Mode.TEXT else text

    def _take(self, mark: str, at: int) -> Found:
        if mark == "$":
            return self._dollar(at)
        if mark == "\\":
            return self._backslash(at)
        if mark == "{{":
            return self._value(at)
        if mark == "<":
            return self._angle(at)
        if mark[0] == "`":
            return self._code(mark, at)
        if mark in "[]":
            return self._bracket(mark, at) if self.is_markdown else (mark, at + 1)
        return self._address(mark if "@" in mark else addresses.bare_address(self.text, at), at)

    def _find(self, pattern: str, start: int) -> re.Match[str] | None:
        """Search on, remembering failures so that many unclosed marks cost no more than one."""
        found = None if pattern in self._absent else re.compile(pattern).search(self.text, start)
        if not found:
            self._absent.add(pattern)
        return found

    def _lift(self, piece: Piece | Shown, start: int, end: int) -> Found:
        self.lifted.append((start, end))
        return self.slots.add(piece), end

    def _formula(self, start: int, end: int, marks: int, display: bool) -> Found:
        tex = self.excerpt.cut(start + marks, end - marks)
        slot, _ = self._lift(Formula(self.excerpt.span(start, end), tex, display), start, end)
        if display or not (stop := CLOSING_PUNCTUATION.match(self.text, end)):
            return slot, end
        # A browser would otherwise let the full stop after a formula start the next line.
        opening, closing = self.slots.add(Shown(TIED)), self.slots.add(Shown("</span>"))
        return opening + slot + stop[0] + closing, stop.end()

    def _never_closed(self, start: int, end: int, hint: str) -> Found:
        fault = Fault(f"this {quote(self.text[start:end])} is never closed", hint)
        return self._lift(Broken(self.excerpt.span(start, end), fault), start, end)

    def _starts_line(self, at: int) -> bool:
        return at == 0 or self.text[at - 1] == "\n"

    def _dollar(self, at: int) -> Found:
        text = self.text
        if text.startswith("$$", at):
            return self._double_dollar(at)
        tick = self._find("`", at + 2) if text.startswith("$`", at) else None
        if tick and text.startswith("`$", tick.start()):
            return self._formula(at, tick.end() + 1, 2, display=False)
        if (end := closing_dollar(text, at)) is not None:
            return self._formula(at, end + 1, 1, display=False)
        if UNCLOSED_SCRIPT.match(text, at):
            return self._never_closed(at, at + 1, "end the formula with `$`, or write `\\$`")
        if not text[at + 1 : at + 2].isdigit():
            self._stray_dollar = at
        return "$", at + 1

    def _double_dollar(self, at: int) -> Found:
        text = self.text
        run = re.compile(r"\$+").match(text, at)
        if run and len(run[0]) > 2:  # "rated $$$"
            return run[0], run.end()
        if closer := self._find(r"(?<!\\)(?:\\\\)*\$\$", at + 2):
            body = text[at + 2 : closer.end() - 2]
            if self._starts_line(at) or not ("`" in body or reads_as_words(body, 1)):
                return self._formula(at, closer.end(), 2, display=True)
        elif self._starts_line(at):
            return self._never_closed(at, at + 2, "end the formula with `$$`, or write `\\$\\$`")
        self._stray_dollar = at
        return "$$", at + 2

    def _backslash(self, at: int) -> Found:
        text, following = self.text, self.text[at + 1 : at + 2]
        if following and following in "([" and (found := self._bracketed_formula(at)):
            return found
        if opened := ENVIRONMENT.match(text, at):
            closing = rf"\end{{{opened[1]}}}"
            if closer := self._find(re.escape(closing), at):
                return self._formula(at, closer.end(), 0, display=True)
            return self._never_closed(at, opened.end(), f"end it with `{closing}`")
        if reference := REFERENCE.match(text, at):
            return self._formula(at, reference.end(), 0, display=False)
        if command := RAW_TEX.match(text, at):
            self._report_raw_tex(command)
        for escaped in ("{{", "$", *("<&`" if self.is_markdown else ())):
            if text.startswith(escaped, at + 1):
                return self.slots.add(Shown.plain(escaped)), at + 1 + len(escaped)
        if self.is_markdown and following == "\n":
            return "  \n", at + 2
        if self.is_markdown and following and following in punctuation:
            return "\\" + following, at + 2
        return (self.slots.add(Shown.plain("\\")) if self.is_markdown else "\\"), at + 1

    def _bracketed_formula(self, at: int) -> Found | None:
        display = self.text[at + 1] == "["
        mark = r"\\[\[\]]" if display else r"\\[()]"
        closer = self._find(rf"(?<!\\)(?:\\\\)*{mark}", at + 2)
        if not closer or closer[0][-1] in "([":
            if display and self._starts_line(at) and self.text[at + 2 : at + 3] in ("", "\n"):
                return self._never_closed(at, at + 2, "end the formula with `\\]`")
            return None
        body, end = self.text[at + 2 : closer.end() - 2], closer.end()
        alone = self._starts_line(at) and self.text[end : end + 1] in ("", "\n")
        is_maths = alone or not display or NOTATION.search(body) or re.search(r"\s[-+]\s", body)
        if is_maths and not reads_as_words(body):  # or else Markdown's escapes, as in \[1\]
            return self._formula(at, end, 2, display)
        return None

    def _report_raw_tex(self, command: re.Match[str]) -> None:
        name = quote(command[0].rstrip("{"))
        if (dollar := self._stray_dollar) is not None:
            fault = Fault(f"this `$` is never closed, so {name} would be shown as typed")
            fault.hint = "end the formula with `$`, in the same paragraph"
            self.report.add(fault, self.excerpt.span(dollar, dollar + 1))
        else:
            hint = "put a formula between `$` marks, or code between backticks"
            self.report.warn(
                f"{name} is outside any formula", hint, self.excerpt.span(*command.span())
            )

    def _value(self, at: int) -> Found:
        if not (closer := self._find(r"\}\}", at + 2)):
            return self._never_closed(at, at + 2, "end the value with `}}`, or write `\\{{`")
        inner = self.excerpt.cut(at + 2, closer.start())
        return self._lift(Expression(self.excerpt.span(at, closer.end()), inner), at, closer.end())

    def _code(self, ticks: str, at: int) -> Found:
        start = at + len(ticks)
        if not (closer := self._find(f"(?<!`){ticks}(?!`)", start)):
            return self.slots.add(Shown.plain(ticks)), start
        if not self.is_markdown:
            return self._literal(self.text[at : closer.end()]), closer.end()
        code = self.text[start : closer.start()].replace("\n", " ")
        if code.startswith(" ") and code.endswith(" ") and code.strip():
            code = code[1:-1]
        return self._lift(Shown(f"<code>{escape(code, False)}</code>", code), at, closer.end())

    def _angle(self, at: int) -> Found:
        text = self.text
        if self.is_markdown and (autolink := addresses.AUTOLINK.match(text, at)):
            return self._address(autolink[1], at)[0], autolink.end()
        if self.mode in (Mode.MARKDOWN, Mode.HTML):
            if text.startswith("<!--", at):
                if closer := self._find("-->", at + 2):
                    return self._lift(Shown(""), at, closer.end())
                return self._never_closed(at, at + 4, "end the comment with `-->`")
            if tag := html_tags.TAG.match(text, at):
                return self._tag(tag)
        return self.slots.add(Shown.plain("<")), at + 1

    def _tag(self, tag: re.Match[str]) -> Found:
        name, end = tag["name"].lower(), tag.end()
        html, inside = html_tags.with_link_slots(self.excerpt.cut(*tag.span()), self.slots), ""
        if name == "a":
            self._in_anchor = not tag["closing"]
        elif name in html_tags.NO_FORMULAS and not tag["closing"]:
            if closer := self._find(f"(?i)</{name}>", end):
                inside, end = self.text[end : closer.end()], closer.end()
            elif name in html_tags.VERBATIM:
                return self._never_closed(tag.start(), end, f"end it with `</{name}>`")
        words = "" if name in ("script", "style") else unescape(html_tags.TAG.sub("", inside))
        return self._lift(Shown(html + inside, words), tag.start(), end)

    def _bracket(self, mark: str, at: int) -> Found:
        text = self.text
        if mark == "[":
            self._open_brackets += 1
            return mark, at + 1
        was_open, self._open_brackets = self._open_brackets, max(0, self._open_brackets - 1)
        if not text.startswith("](", at):
            return mark, at + 1
        link = addresses.INLINE_TARGET.match(text, at) or addresses.SPACED_FILE_TARGET.match(
            text, at
        )
        if not link or not was_open:
            return "]\\(", at + 2
        target, span = addresses.target_of(link["target"]), self.excerpt.span(*link.span("target"))
        label, title = "", ""
        if text[at - 1] == "[" and text[at - 2 : at - 1] != "!":
            label = self.slots.add(FigureReference(span, target))
        if link["title"]:
            title = f' "{self.slots.add(Shown.plain(addresses.literal(link["title"][1:-1])))}"'
        self.lifted.append(link.span())
        return f"{label}]({self.slots.add_link(target, span)}{title})", link.end()

    def _address(self, address: str, at: int) -> Found:
        html = escape(address)
        in_link = self._in_anchor or (self._open_brackets and self._find(r"\][(\[]", at))
        if self.is_markdown and not in_link:
            html = f'<a href="{escape(addresses.with_scheme(address))}">{html}</a>'
        shown = Shown(address if self.mode is Mode.HTML else html, address)
        return self._lift(shown, at, at + len(address))
