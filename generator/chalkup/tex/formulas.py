"""A page's formulas, from the author's TeX to finished HTML."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from chalkup.document.labels import Labels
from chalkup.document.nodes import ID_PREFIX, Address, Link, Math, Node
from chalkup.expressions.values import Value
from chalkup.language.words import Words
from chalkup.source import limits
from chalkup.source.faults import Fault, nearest
from chalkup.source.text import Excerpt
from chalkup.tex import katex
from chalkup.tex.arithmetic import check_arithmetic
from chalkup.tex.commands import COMMENT, UNTRUSTED, WELL_KNOWN
from chalkup.tex.equations import REFERENCE, Equations, anchor_of
from chalkup.tex.filling import fill_values
from chalkup.tex.macros import Macro, Macros
from chalkup.tex.mathml import plain_text, read_mathml

Evaluate = Callable[[Excerpt], Value]
PERCENTAGE = re.compile(r"(?:\d|\\val\{[^{}]*\})\Z")
STRUT = re.compile(r'class="strut" style="height:([\d.]+)em')
HIDDEN_FROM_THE_CHECK = {"unchecked": Macro.of(r"\square")}


class Prepared(NamedTuple):
    """A formula less its comments and definitions, which are blanked so that positions hold."""

    typed: Excerpt
    tex: str
    display: bool
    macros: dict[str, Macro]
    anchors: list[str]


class Formulas:
    def __init__(
        self, macros: dict[str, str], labels: Labels, words: Words, check: bool, language: str
    ) -> None:
        self.macros = Macros(macros)
        self.equations = Equations(labels)
        self.words = words
        self.check = check
        self.language = language
        self.relations_checked = 0

    def prepare(self, typed: Excerpt, display: bool) -> Prepared:
        """Learn a formula's macros and labels. Formulas must come in page order."""
        try:
            if len(typed.text) > limits.FORMULA_CHARACTERS:
                raise katex.too_long()
            tex = _without_comments(typed.text, display)
            if found := UNTRUSTED.search(tex):
                hint = "write links and images in Markdown, outside the formula"
                raise Fault(f"`{found[0]}` cannot be used in a formula", hint, within=found.span())
            tex = self.macros.take_definitions(tex, typed.origin())
            anchors = self.equations.number(tex, display)
            return Prepared(typed, tex, display, self.macros.used_by(tex, typed.origin()), anchors)
        except Fault as fault:
            raise fault.at(typed.span(*fault.within or ())) from None

    def render(self, formula: Prepared, evaluate: Evaluate) -> list[Node]:
        try:
            return self._render(formula, evaluate)
        except Fault as fault:
            raise fault.at(formula.typed.span(*fault.within or ())) from None

    def _render(self, formula: Prepared, evaluate: Evaluate) -> list[Node]:
        typed, display = formula.typed, formula.display
        tex = fill_values(formula.tex, lambda a, b: evaluate(typed.cut(a, b)), self.words).strip(
            " \t\n"
        )
        if not tex:
            return []
        if (only := REFERENCE.fullmatch(tex)) and not display:
            shown = self.equations.shown(only[1], only[2])
            return [Link([shown], Address(f"#{anchor_of(only[2])}", typed.span()))]
        tex += " " * tex.endswith("\\")  # a closing `\ ` lost its space above
        body = self.equations.for_katex(tex)
        html = self._typeset(formula, formula.macros, body, evaluate)
        tree = read_mathml(html)
        if self.check:
            checked = tree
            if "unchecked" in formula.macros:
                hidden = formula.macros | HIDDEN_FROM_THE_CHECK
                checked = read_mathml(self._typeset(formula, hidden, body, evaluate))
            self.relations_checked += check_arithmetic(checked, tex)
        annotation = (
            f'<annotation encoding="application/x-tex">{escape(_trimmed(tex), False)}</annotation>'
        )
        html = html.replace(katex.NO_ANNOTATION, annotation, 1)
        if display:  # it may be wider than the page, so it scrolls and takes focus
            html = html.replace('class="katex-display"', 'class="katex-display" tabindex="0"', 1)
        html = html.replace("<a href", '<a tabindex="-1" href')
        html = html.replace(' href="#', f' href="#{ID_PREFIX}')
        height = max(map(float, STRUT.findall(html)), default=0) if display else 0
        return [Math(html, plain_text(tree), tex, display, height, "hl" in formula.macros)]

    def _typeset(
        self, formula: Prepared, macros: dict[str, Macro], body: str, evaluate: Evaluate
    ) -> str:
        prelude = "".join(
            rf"\def\{name}{macro.parameters}{{{self._filled(name, macro, formula, evaluate)}}}"
            for name, macro in macros.items()
        )
        try:
            return katex.typeset(prelude + body, formula.display)
        except Fault as fault:
            raise self._placed(fault, prelude + body, formula.tex) from None

    def _filled(self, name: str, macro: Macro, formula: Prepared, evaluate: Evaluate) -> str:
        if name not in ("hl", "unchecked") and (found := UNTRUSTED.search(macro.body)):
            raise Fault(f"the macro `\\{name}` uses `{found[0]}`, which a formula cannot")
        body = Excerpt(macro.body, formula.typed.source, [0], [formula.typed.origin()])
        try:
            return fill_values(macro.body, lambda a, b: evaluate(body.cut(a, b)), self.words)
        except Fault as fault:
            if fault.span or fault.within:
                fault.message += f", in the macro `\\{name}`"
            fault.span = fault.within = None
            raise

    def _placed(self, fault: Fault, sent: str, typed: str) -> Fault:
        """Point at what KaTeX refused, by finding the text from there on in what was typed."""
        start, fault.within = (fault.within or (len(sent), 0))[0], None
        command = re.search(r"Undefined control sequence: (\\\w+)", fault.message)
        rest = sent[start:]
        for clue in (rest[:30], rest[:8], command[1] if command else ""):
            if clue and clue in typed:
                at = typed.index(clue)
                fault.within = at, at + (len(command[1]) if command else 1)
                break
        if command:
            match = nearest(command[1][1:], [*WELL_KNOWN, *self.macros.names()], 0.7)
            fault.hint = f"did you mean `\\{match}`?" if match else "define it with \\newcommand"
        return fault


def _trimmed(tex: str) -> str:
    return "\n".join(line.rstrip() if line[-2:] != "\\ " else line for line in tex.split("\n"))


def _without_comments(tex: str, display: bool) -> str:
    def blank(comment: re.Match[str]) -> str:
        if not comment[1]:
            return comment[0]
        meant_as_percent = PERCENTAGE.search(tex, 0, comment.start(1))
        if meant_as_percent or (comment.end() == len(tex) and not display):
            place = comment.start(1), comment.start(1) + 1
            message = "in TeX, `%` starts a comment, which hides the rest of this line"
            raise Fault(message, "write `\\%` for a percent sign", within=place)
        return " " * len(comment[1])

    return COMMENT.sub(blank, tex) if "%" in tex else tex
