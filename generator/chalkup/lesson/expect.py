"""`expect`: the claims on which a lesson's prose rests."""

from chalkup.data.table import Row
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.operators import flags_in
from chalkup.expressions.pairing import lined_up, row_by_row
from chalkup.expressions.printing import to_text
from chalkup.expressions.scope import Scope
from chalkup.expressions.syntax import COMPARISONS, Tree, parse
from chalkup.expressions.values import Column, Tie, Value, members, unabridged
from chalkup.language.numerals import numeral_text
from chalkup.language.words import Words
from chalkup.numbers.digits import as_fraction
from chalkup.numbers.number import Form, Number
from chalkup.source.faults import Fault, quote
from chalkup.source.text import Excerpt


def check_claim(claim: Excerpt, scope: Scope, words: Words) -> None:
    """A claim about columns must hold in every row."""
    verdict = evaluate(claim, scope)
    if all(flags := flags_in(verdict)):
        return
    rows, first = verdict.rows if isinstance(verdict, Column) else None, flags.index(False)
    facts = []
    for side in _sides(parse(claim.text)):
        try:
            value = evaluate(claim, scope, side)
            if rows and isinstance(verdict, Column) and isinstance(value, Column):
                value = members(lined_up(value, verdict))[first]
            shown = _shown(row_by_row(unabridged, value), words.as_typed.unrounded)
        except Fault:
            continue  # such as the half of an `and` that was never reached
        typed = claim.text[side.start : side.end]
        facts.append(f"{quote(typed)} is {shown}" if typed != shown else "")
    because = "; ".join(dict.fromkeys(filter(None, facts)))
    where = f" in the row {quote(rows.label(first))}" if rows else ""
    message = f"{quote(claim.text)} is false{where}" + (f": {because}" if because else "")
    raise Fault(message, "the lesson rests on this, so mend the data or rewrite the lesson")


def _sides(node: Tree) -> list[Tree]:
    if node.symbol in ("and", "or", "not") and node.kind in ("infix", "prefix"):
        return [side for operand in node.operands for side in _sides(operand)]
    return list(node.operands) if node.symbol in COMPARISONS else [node]


def _shown(value: Value, words: Words) -> str:
    text = to_text(row_by_row(lambda one: one.label if isinstance(one, Row) else one, value), words)
    if isinstance(value, Number) and value.form is Form.QUOTIENT and text.endswith("…"):
        exact = numeral_text(as_fraction(value.value))
        return f"{text} ({exact})" if len(exact) < 40 else text
    return f"{text} (a tie)" if isinstance(value, Tie) else text
