"""A page's formulas, from the author's TeX to finished HTML."""

from collections.abc import Callable
from contextlib import suppress
from html import escape
from xml.etree.ElementTree import Element

from msgspec import Struct

from chalkup.document.labels import Labels
from chalkup.document.nodes import ID_PREFIX, Address, Link, Math, Node
from chalkup.expressions.values import Value, unabridged
from chalkup.language.words import Words
from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, printable
from chalkup.tex import katex
from chalkup.tex.blanks import blanks_of
from chalkup.tex.checks import marking
from chalkup.tex.checks.arithmetic import check_arithmetic
from chalkup.tex.checks.identity import check_identities
from chalkup.tex.checks.numerals import Numerals
from chalkup.tex.commands import COMMAND
from chalkup.tex.definitions import Macro, split_definitions
from chalkup.tex.equations import REFERENCE, Equations, address_of
from chalkup.tex.filling import Filling, Template, template_of
from chalkup.tex.gist import gist_of
from chalkup.tex.macros import BUILT_IN, Macros, prelude
from chalkup.tex.mathml import plain_text, read_mathml
from chalkup.tex.neighbours import Place, places_of
from chalkup.tex.refusals import explained
from chalkup.tex.slips import DoubleBraces, doubtful_braces, refuse_untrusted, without_comments
from chalkup.tex.tokens import Val, significant, tokens_of

Evaluate = Callable[[Excerpt], Value]
STRUT = regex(r'class="strut" style="height:([\d.]+)em')


class Prepared(Struct, frozen=True):
    """All of a formula that its values cannot change."""

    typed: Excerpt
    tex: str  # with spaces for its comments
    display: bool
    anchors: list[str]
    macros: dict[str, Macro]  # those from outside that it uses
    prelude: Template  # which defines them
    body: Template
    shown: Template  # the body less its definitions
    places: dict[Val, list[Place]]
    doubts: list[DoubleBraces]

    def uses(self, built_in: str) -> bool:
        return self.macros.get(built_in) is BUILT_IN[built_in]


class Formulas:
    def __init__(self, macros: dict[str, str], labels: Labels, words: Words, check: bool) -> None:
        self.macros = Macros(macros)
        self.equations = Equations(labels)
        self.words = words
        self.check = check
        self.relations_checked = 0

    def prepare(self, typed: Excerpt, display: bool) -> Prepared:
        """Learn a formula's macros and labels. It sees the macros prepared so far, above it."""
        try:
            return self._prepare(typed, display)
        except Fault as fault:
            raise fault.at(typed.span(*fault.within or ())) from None

    def render(self, formula: Prepared, evaluate: Evaluate) -> list[Node]:
        try:
            return self._render(formula, evaluate)
        except Fault as fault:
            raise fault.at(formula.typed.span(*fault.within or ())) from None

    def _prepare(self, typed: Excerpt, display: bool) -> Prepared:
        if len(typed.text) > limits.FORMULA_CHARACTERS:
            raise katex.too_long()
        tex = without_comments(typed.text, display)
        refuse_untrusted(tex)
        macros: dict[str, Macro] = {}
        if self.macros.touch(COMMAND.findall(tex)):
            tokens, visible = split_definitions(tokens_of(tex))
            expansion = self.macros.expand(significant(tokens), typed.origin())
            macros, places = expansion.needed, places_of(expansion.tokens)
            head, body, shown = map(template_of, (prelude(macros), tokens, visible))
        else:
            body, places = blanks_of(tex)
            head, shown = [], body
        anchors = self.equations.number(tex, display, lambda tag: self._tag_text(tag, typed))
        doubts = list(doubtful_braces(tex))
        return Prepared(typed, tex, display, anchors, macros, head, body, shown, places, doubts)

    def _tag_text(self, tag: str, formula: Excerpt) -> str:
        if tag.isalnum():
            return tag
        # It is read just after the formula's start, where the formula's own macros hold too.
        text = Excerpt(rf"\text{{{tag}}}", formula.source, [0], [formula.origin() + 1])
        prepared = self._prepare(text, display=False)
        if prepared.places:
            raise Fault("a `\\tag` that has a label cannot hold a value", "leave out one of them")
        sent = Filling({}, {}, self.words).fill(prepared.prelude + prepared.body)
        return plain_text(read_mathml(self._typeset(prepared, sent)))

    def _render(self, formula: Prepared, evaluate: Evaluate) -> list[Node]:
        values = _values(formula, evaluate)
        filling = Filling(values, formula.places, self.words)
        try:
            return self._filled(formula, filling)
        except Fault:  # 0.333 + 0.333 = 0.667 is false, but the rounding was ours
            whole = {val: unabridged(value) for val, value in values.items()}
            exact = Filling(whole, formula.places, self.words.unrounded)
            if all(
                exact.fill(part) == filling.fill(part) for part in (formula.prelude, formula.body)
            ):
                raise
            return self._filled(formula, exact)

    def _filled(self, formula: Prepared, filling: Filling) -> list[Node]:
        typed, display = formula.typed, formula.display
        body = filling.fill(formula.body)
        tex = (body if formula.shown is formula.body else filling.fill(formula.shown)).strip(
            " \t\n"
        )
        if not tex:
            return []
        if (only := REFERENCE.fullmatch(tex)) and not display:
            address = address_of(only[2])
            is_here = address.startswith("#")  # or else the site gives the link its text
            shown: list[Node] = [self.equations.shown(only[1], only[2])] if is_here else []
            return [Link(shown, Address(address, typed.span()))]
        tex += " " * tex.endswith("\\")  # a closing `\ ` lost its space above
        prelude = filling.fill(formula.prelude) if formula.prelude else ""
        body, targets = self.equations.for_katex(body)
        html = self._typeset(formula, prelude + body)
        gist = gist_of(html)
        if gist.may_claim or formula.macros:
            self._check(formula, prelude, body, read_mathml(html), filling)
        html = _finished(html, tex, display)
        height = max(map(float, STRUT.findall(html)), default=0) if display else 0
        sent = "" if prelude + body == tex else prelude + body
        text, is_marked = gist.text, formula.uses(r"\hl")
        addresses = [Address(target, typed.span()) for target in targets]
        return [
            Math(
                html,
                printable(text) if targets else text,
                tex,
                display,
                height,
                is_marked,
                sent,
                addresses,
            )
        ]

    def _check(
        self, formula: Prepared, prelude: str, body: str, tree: Element, filling: Filling
    ) -> None:
        numerals = Numerals(prelude + body, self.words.separators, filling.groups_with_points)
        has_identity = formula.uses(r"\identity")
        if has_identity or (self.check and formula.uses(r"\unchecked")):
            tree = read_mathml(self._typeset(formula, prelude + marking.MACROS + body))
        if has_identity:
            self.relations_checked += check_identities(tree, numerals)
        if self.check:
            self.relations_checked += check_arithmetic(tree, numerals)

    def _typeset(self, formula: Prepared, sent: str) -> str:
        try:
            return katex.typeset(sent, formula.display)
        except katex.Refused as refusal:
            raise explained(refusal, sent, formula.tex, self.macros) from None


def _values(formula: Prepared, evaluate: Evaluate) -> dict[Val, Value]:
    values, faults = {}, []
    for val in formula.places:
        try:
            values[val] = _value(val, formula, evaluate)
        except Fault as fault:
            faults.append(fault)
    for braces in formula.doubts:
        with suppress(Fault):  # then it is TeX
            evaluate(formula.typed.cut(braces.start + 2, braces.end - 2))
            faults.append(braces.fault().at(formula.typed.span(braces.start, braces.end)))
    Fault.raise_any(faults)
    return values


def _value(val: Val, formula: Prepared, evaluate: Evaluate) -> Value:
    typed = formula.typed
    if val.text is formula.tex:
        try:
            return evaluate(typed.cut(*val.expression))
        except Fault as fault:
            raise fault.at(typed.span(*val.whole)) from None
    try:
        return evaluate(
            Excerpt(val.text[slice(*val.expression)], typed.source, [0], [typed.origin()])
        )
    except Fault as fault:
        name = next(name for name, macro in formula.macros.items() if val in macro.tokens)
        fault.message += f", in the macro `{name}`"
        fault.span = typed.span()
        raise


def _finished(html: str, tex: str, display: bool) -> str:
    lines = [line if line.endswith("\\ ") else line.rstrip() for line in tex.split("\n")]
    source = escape("\n".join(lines), quote=False)
    annotation = f'<annotation encoding="application/x-tex">{source}</annotation>'
    html = html.replace(katex.NO_ANNOTATION, annotation, 1)
    if display:  # it may be wider than the page, so it scrolls and takes focus
        html = html.replace('class="katex-display"', 'class="katex-display" tabindex="0"', 1)
    if " href=" not in html:
        return html
    html = html.replace("<a href", '<a tabindex="-1" href')
    return html.replace(' href="#', f' href="#{ID_PREFIX}')
