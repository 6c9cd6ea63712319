"""`expect`: the claims on which a lesson's prose rests."""

from chalkup.data.table import Row
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.operators import truth
from chalkup.expressions.printing import to_text
from chalkup.expressions.syntax import COMPARISONS, Node, parse
from chalkup.expressions.values import Tie, Value, each
from chalkup.language.numerals import numeral_text
from chalkup.language.words import Words
from chalkup.lesson.scope import Scope
from chalkup.numbers.digits import as_fraction
from chalkup.numbers.number import Form, Number
from chalkup.source.faults import Fault, quote
from chalkup.source.text import Excerpt


def check_claim(claim: Excerpt, scope: Scope, words: Words) -> None:
    if truth(evaluate(claim, scope)):
        return
    facts = []
    for side in _sides(parse(claim.text)):
        try:
            shown = _shown(evaluate(claim, scope, side), words)
        except Fault:
            continue  # such as the half of an `and` that was never reached
        typed = claim.text[side.start : side.end]
        facts.append(f"{quote(typed)} is {shown}" if typed != shown else "")
    because = "; ".join(dict.fromkeys(filter(None, facts)))
    message = f"{quote(claim.text)} is false" + (f": {because}" if because else "")
    raise Fault(message, "the lesson rests on this, so mend the data or rewrite the lesson")


def _sides(node: Node) -> list[Node]:
    if node.symbol in ("and", "or", "not") and node.kind in ("infix", "prefix"):
        return [side for operand in node.operands for side in _sides(operand)]
    return list(node.operands) if node.symbol in COMPARISONS else [node]


def _shown(value: Value, words: Words) -> str:
    text = to_text(
        each(value, lambda v: v.table.label(v.position) if isinstance(v, Row) else v), words
    )
    if isinstance(value, Number) and value.form is Form.QUOTIENT and text.endswith("…"):
        exact = numeral_text(as_fraction(value.value))
        return f"{text} ({exact})" if len(exact) < 40 else text
    return f"{text} (a tie)" if isinstance(value, Tie) else text
