"""One pass over a run of text that reads all but its emphasis: formulas, values, code and links."""

import re
from string import punctuation

from chalkup.document.nodes import Address, Broken, Element, Expression, Formula, Link, Node
from chalkup.markdown import addresses, html_tags
from chalkup.markdown.delimiters import (
    ENVIRONMENT,
    closing_dollar,
    is_bracketed_formula,
    reads_as_words,
)
from chalkup.markdown.dialects import citations, equations, spans, templates
from chalkup.markdown.links import Brackets
from chalkup.markdown.reading import Reading
from chalkup.markdown.tree import Found, Markup, Mode
from chalkup.source.faults import Fault, quote
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

_MARKS = (
    r"[\\$<\[\]&{]|`+|!\[| (?<!  ) ++\n"
    r"|h(?<![\w/]h)ttps?://(?=\w)|f(?<![\w/]f)tp://(?=\w)|w(?<![\w/]w)ww\.(?=\w)"
)
MARK = regex(_MARKS)
MARK_OR_EMAIL = regex(
    _MARKS + r"|(?<![\w.+-])[A-Za-z0-9][\w.+-]{0,63}+@[\w-]++(?:\.[\w-]++)++(?<![-_])|@"
)
REFERENCE = regex(r"\\(?:eq)?ref\{[^{}]{1,200}\}")
BARE_LINK = regex(r"\[\]\(([^\s()]{1,500})\)")
CLOSING_PUNCTUATION = regex(r"[.,;:?)]+")
FENCE_KIND = regex(r"[a-z-]+(?: \w+)?\n")
UNCLOSED_SCRIPT = regex(r"\$[A-Za-z][\^_]")


class Scanner:
    """Each step adds to `parts`, and returns where to go on from."""

    def __init__(self, excerpt: Excerpt, mode: Mode, reading: Reading) -> None:
        self.excerpt, self.text, self.mode = excerpt, excerpt.text, mode
        self.reading = reading
        self.is_markdown = mode in (Mode.MARKDOWN, Mode.CAPTION)
        self.parts: list[Node] = []
        self.lifted: list[tuple[int, int]] = []  # the ranges that are not ordinary text
        self._brackets = Brackets(excerpt, reading, self.parts)
        self._in_anchor = False
        self._link_text_end = 0  # before which an `@` is part of a link's words
        self._stray_dollar: int | None = None
        self._absent: set[str] = set()
        self._has_at_sign = "@" in self.text

    def scan(self) -> list[Node]:
        text, done = self.text, 0
        marks = MARK_OR_EMAIL if self._has_at_sign else MARK
        while mark := marks.search(text, done):
            self._keep(done, mark.start())
            done = self._take(mark[0], mark.start())
        self._keep(done, len(text))
        return self.parts

    def _keep(self, start: int, end: int) -> int:
        """Pass some text on as it is, for whatever markup the mode has."""
        if text := self.text[start:end]:
            if self.is_markdown:
                self.parts.append(Markup(text))
            else:
                self.parts.append(html_tags.raw(text) if self.mode is Mode.HTML else text)
        return end

    def _literal(self, text: str, end: int) -> int:
        self.parts.append(text)
        return end

    def _take(self, mark: str, at: int) -> int:
        end = at + len(mark)
        if mark == "$":
            return self._dollar(at)
        if mark == "\\":
            return self._backslash(at)
        if mark == "{":
            return self._brace(at)
        if mark == "@":
            return self._at_sign(at)
        if mark == "<":
            return self._angle(at)
        if mark[0] == "`":
            return self._code(mark, at)
        if mark[0].isalnum():
            return self._address(mark if "@" in mark else addresses.bare_address(self.text, at), at)
        if mark == "&":
            return self._entity(at)
        if mark[-1] == "[" and (cited := self._citations(end - 1, is_image=mark != "[")):
            self._keep(at, end - 1)
            return self._lift(cited.nodes, at, cited.end)
        if not self.is_markdown:
            return self._reference_in_text(at) if mark == "[" else self._keep(at, end)
        if mark == "]":
            self.lifted.append((at, end := self._brackets.close(at)))
        elif mark[0] == " ":
            self.parts.append(Element([], "br"))
        else:
            self._brackets.open(mark, end)
        return end

    def _reference_in_text(self, at: int) -> int:
        link = BARE_LINK.match(self.text, at)
        if link and self.mode is Mode.NOTE:
            address = Address(link[1], self.excerpt.span(*link.span(1)))
            return self._lift([Link([], address)], at, link.end())
        cited = self.reading.has_bibliography and citations.GROUP.match(self.text, at)
        if (found := link or cited) and self.mode is Mode.TEXT:
            hint = "put it in the lesson's text, or in a figure's `caption` or `notes`"
            message = "this is plain text, so a reference in it is shown as typed"
            self.reading.warn_once(message, hint, self.excerpt.span(*found.span()))
        return self._keep(at, at + 1)

    def _brace(self, at: int) -> int:
        text, reading = self.excerpt, self.reading
        found = templates.template(text, at, reading)
        if not found and self.text.startswith("{{", at):
            return self._value(at)
        if not found and self.mode not in (Mode.TEXT, Mode.NOTE):
            from chalkup.markdown.dialects.roles import role

            found = role(text, at, reading) or spans.attributes(text, at, reading)
        return self._lift(found.nodes, at, found.end) if found else self._keep(at, at + 1)

    def _at_sign(self, at: int) -> int:
        is_literal = self.mode is Mode.TEXT or self._in_anchor or at < self._link_text_end
        if is_literal or not (found := citations.key(self.excerpt, at, self.reading)):
            return self._keep(at, at + 1)
        end = found.end
        if self.text.startswith("(@eq-", at - 1) and self.text.startswith(")", end):
            last = self.parts[-1]  # an equation's number has brackets of its own
            if isinstance(last, Markup):
                self.parts[-1], end = Markup(last[:-1]), end + 1
        return self._lift(found.nodes, at, end)

    def _citations(self, at: int, is_image: bool) -> Found | None:
        if self.mode is Mode.TEXT or not self._has_at_sign:
            return None
        if not (group := citations.GROUP.match(self.text, at)):
            return None
        if self._brackets.destination(at, group.end() - 1):
            self._link_text_end = 0 if is_image else group.end()
            return None
        return citations.group(self.excerpt, at, group.end(), self.reading)

    def _entity(self, at: int) -> int:
        entity = addresses.ENTITY.match(self.text, at)
        if entity and self.is_markdown:
            return self._literal(addresses.without_entities(entity[0]), entity.end())
        return self._keep(at, entity.end() if entity else at + 1)

    def _find(self, pattern: str, start: int) -> re.Match[str] | None:
        """Search on, remembering failures so that many unclosed marks cost no more than one."""
        found = None if pattern in self._absent else re.compile(pattern).search(self.text, start)
        if not found:
            self._absent.add(pattern)
        return found

    def _lift(self, nodes: list[Node], start: int, end: int) -> int:
        self.lifted.append((start, end))
        self.parts += nodes
        return end

    def _formula(self, start: int, end: int, marks: int, display: bool) -> int:
        tex = self.excerpt.cut(start + marks, end - marks)
        formula = Formula([], self.excerpt.span(start, end), tex, display)
        if display or not (stop := CLOSING_PUNCTUATION.match(self.text, end)):
            return self._lift([formula], start, end)
        # A browser would otherwise let the full stop after a formula start the next line.
        tied = Element([formula, stop[0]], "span", {"class": "tied"})
        return self._lift([tied], start, stop.end())

    def _never_closed(self, start: int, end: int, hint: str) -> int:
        fault = Fault(f"this {quote(self.text[start:end])} is never closed", hint)
        return self._lift([Broken([], self.excerpt.span(start, end), fault)], start, end)

    def _starts_line(self, at: int) -> bool:
        return at == 0 or self.text[at - 1] == "\n"

    def _dollar(self, at: int) -> int:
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
        return self._keep(at, at + 1)

    def _double_dollar(self, at: int) -> int:
        text = self.text
        run = re.compile(r"\$+").match(text, at)
        if run and len(run[0]) > 2:  # "rated $$$"
            return self._keep(at, run.end())
        if closer := self._find(r"(?<!\\)(?:\\\\)*\$\$", at + 2):
            body = text[at + 2 : closer.end() - 2]
            if self._starts_line(at) or not ("`" in body or reads_as_words(body, 1)):
                return self._display(at, closer.end())
        elif self._starts_line(at):
            return self._never_closed(at, at + 2, "end the formula with `$$`, or write `\\$\\$`")
        self._stray_dollar = at
        return self._keep(at, at + 2)

    def _display(self, start: int, end: int) -> int:
        if not (label := equations.label_after(self.excerpt, end, self.reading)):
            return self._formula(start, end, 2, display=True)
        tex = self.excerpt.cut(start + 2, end - 2)
        formula = equations.display(tex, self.excerpt.cut(*label.span("label")))
        return self._lift([formula], start, label.end())

    def _backslash(self, at: int) -> int:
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
        if following.isalpha():
            from chalkup.markdown.stray_tex import report_command  # which few pages need

            report_command(self.excerpt, at, self._stray_dollar, self.reading.report)
        if text.startswith("\\@ref(", at):
            message, hint = "chalkup does not have bookdown's `\\@ref`", "write `[](#id)`"
            self.reading.warn_once(message, hint, self.excerpt.span(at, at + 5))
        for escaped in ("{{", "$"):
            if text.startswith(escaped, at + 1):
                return self._literal(escaped, at + 1 + len(escaped))
        if self.is_markdown and following == "\n":
            return self._lift([Element([], "br")], at, at + 2)
        if self.is_markdown and following and following in punctuation:
            return self._literal(following, at + 2)
        return self._literal("\\", at + 1)

    def _bracketed_formula(self, at: int) -> int | None:
        display = self.text[at + 1] == "["
        mark = r"\\[\[\]]" if display else r"\\[()]"
        closer = self._find(rf"(?<!\\)(?:\\\\)*{mark}", at + 2)
        if not closer or closer[0][-1] in "([":
            if display and self._starts_line(at) and self.text[at + 2 : at + 3] in ("", "\n"):
                return self._never_closed(at, at + 2, "end the formula with `\\]`")
            return None
        body, end = self.text[at + 2 : closer.end() - 2], closer.end()
        alone = self._starts_line(at) and self.text[end : end + 1] in ("", "\n")
        if is_bracketed_formula(body, display, alone):
            return self._formula(at, end, 2, display)
        return None

    def _value(self, at: int) -> int:
        if not (closer := self._find(r"\}\}", at + 2)):
            return self._never_closed(at, at + 2, "end the value with `}}`, or write `\\{{`")
        inner = self.excerpt.cut(at + 2, closer.start())
        return self._lift(
            [Expression([], self.excerpt.span(at, closer.end()), inner)], at, closer.end()
        )

    def _code(self, ticks: str, at: int) -> int:
        start = at + len(ticks)
        if not (closer := self._find(f"(?<!`){ticks}(?!`)", start)):
            if len(ticks) > 2 and FENCE_KIND.match(self.text, start):
                return self._never_closed(at, start, "a fence must start a line of its own")
            return self._literal(ticks, start)
        if not self.is_markdown:
            return self._keep(at, closer.end())
        code = self.text[start : closer.start()].replace("\n", " ")
        if code.startswith(" ") and code.endswith(" ") and code.strip():
            code = code[1:-1]
        if code.startswith(("r ", "{")):
            spans.check_code(code, self.excerpt.span(at, closer.end()), self.reading)
        return self._lift([Element([code], "code")], at, closer.end())

    def _angle(self, at: int) -> int:
        text = self.text
        if self.is_markdown and (autolink := addresses.AUTOLINK.match(text, at)):
            return self._address(autolink[1], at + 1) + 1
        if self.mode in (Mode.MARKDOWN, Mode.HTML):
            if text.startswith("<!--", at):
                if closer := self._find("-->", at + 2):
                    return self._lift([], at, closer.end())
                return self._never_closed(at, at + 4, "end the comment with `-->`")
            if tag := html_tags.TAG.match(text, at):
                return self._tag(tag)
        return self._literal("<", at + 1)

    def _tag(self, tag: re.Match[str]) -> int:
        name, end = tag["name"].lower(), tag.end()
        nodes: list[Node] = [html_tags.tag_node(tag, self.excerpt)]
        if "{" in tag[0]:
            templates.check_all(self.excerpt.cut(*tag.span()), self.reading)
        if name == "a":
            self._in_anchor = not tag["closing"]
        elif name in html_tags.NO_FORMULAS and not tag["closing"]:
            if closer := self._find(f"(?i)</{name}>", end):
                nodes += html_tags.inside(name, self.excerpt, end, closer.start())
                end = closer.start()
            elif name in html_tags.VERBATIM:
                return self._never_closed(tag.start(), end, f"end it with `</{name}>`")
        return self._lift(nodes, tag.start(), end)

    def _address(self, address: str, at: int) -> int:
        end = at + len(address)
        if not self.is_markdown:
            return self._keep(at, end)
        link = Element([address], "a", {"href": addresses.with_scheme(address)})
        return self._lift([address if self._in_anchor else link], at, end)
