"""An exercise's variants: which draws make a sound question, and a new one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from chalkup.directives.exercises.choices import appearance
from chalkup.directives.exercises.draws import Draw, Pool, draws, pool_of
from chalkup.directives.exercises.typed import Unfit
from chalkup.directives.protocol import Block
from chalkup.document.nodes import Answer, Choice, Exercise
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.function import as_whole
from chalkup.expressions.printing import to_text
from chalkup.expressions.scope import Scope, checked_name
from chalkup.expressions.values import Fields, Record, Value, as_flag, members
from chalkup.source import limits
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, Reported, located, quote

USUAL_COUNT = 20
POSING_COST = 20  # in draws: writing out a question takes far longer than testing `where`


class Variants:
    def __init__(self, block: Block, scope: Scope, pose: Callable[[Scope], Exercise]) -> None:
        self.keys, self.page, self.scope, self.pose = block.keys, block.page, scope, pose
        self.name, self.vary = block.name, dict(self._entries())
        self.stale: set[str] = set()
        self.obstacles: dict[str, list[Fault]] = {}  # what turned draws down, by message

    def _entries(self) -> Iterator[tuple[str, yaml.Node]]:
        for name, typed in self.keys.entries_at("vary"):
            with located(name.span):
                if self.scope.has(checked_name(name.text)) and not self.scope.is_let(name.text):
                    hint = "vary a `let` name that the data uses"
                    raise Fault(f"{quote(name.text)} is data, which cannot be drawn", hint)
            yield name.text, typed

    def exercise(self) -> Exercise:
        if not self.vary:
            for key in self.keys.only(("where", "variants")).keys.values():
                raise Fault(f"`{key.text}` needs `vary`", "such as `vary: {n: 2..9}`", key.span)
            return self.pose(self.scope)
        self.stale = set[str]().union(*map(self.scope.dependants, self.vary))
        first, *others = self._enough(self.page.variants or self._count())
        first.others = others
        return first

    def _count(self) -> int:
        if not (typed := self.keys.get("variants")):
            return USUAL_COUNT
        with located(typed.span):
            if not 1 <= (count := as_whole(self.scope.number(typed))) <= limits.VARIANTS:
                raise Fault(f"`variants` runs from 1 to the limit of {limits.VARIANTS:,}")
        return count

    def _enough(self, wanted: int) -> list[Exercise]:
        found: dict[tuple[str, ...], Exercise] = {}
        name = self.name or (self.keys.get("id") or self.keys["ask"]).scalar().text
        seed, wasted, tried = f"{self.page.seed}\n{' '.join(name.split())}", 0, 0
        for draw in draws(list(self.vary), self._pool, seed):
            before, tried = len(found), tried + 1
            with self._under(draw) as scope:
                passes = self._passes(scope)
                if passes:
                    self._add(found, scope, draw)
            if len(found) == wanted:
                return list(found.values())
            wasted = 0 if len(found) > before else wasted + (POSING_COST if passes else 1)
            if wasted >= limits.DRAWS_IN_VAIN:
                break
        self._judge_shortfall(len(found), wanted, tried, gave_up=wasted >= limits.DRAWS_IN_VAIN)
        return list(found.values())

    def _pool(self, name: str, drawn: Draw) -> Pool:
        with self._under(drawn) as scope:
            return pool_of(self.vary[name], scope)

    def _passes(self, scope: Scope) -> bool:
        if not (test := self.keys.get("where")):
            return True
        with located(test.span):
            passes = all(map(as_flag, members(evaluate(test.scalar().excerpt, scope))))
        if not passes:
            hint = "loosen it, or compute one name from the others under `vary`"
            self._turn_down(Fault("too few draws pass `where`", hint, test.span))
        return passes

    def _add(self, found: dict[tuple[str, ...], Exercise], scope: Scope, draw: Draw) -> None:
        try:
            posed = self.pose(scope)
        except Unfit as unfit:
            self._turn_down(Fault(f"in too many draws, {unfit.message}", unfit.hint, unfit.span))
            return
        posed.draw = self._named(draw)
        asked = [part for part in posed.children if not isinstance(part, Answer)]
        looks = tuple(appearance(part, self.page.words) for part in asked)
        twin = found.setdefault(looks, posed)
        if _right_answer(twin) != _right_answer(posed):
            message = f"this reads the same as when {twin.draw}, but has another answer"
            hint = "show each name that the answer needs in `ask`, or add a `figure`"
            raise Fault(message, hint, self.keys["ask"].span)

    def _turn_down(self, fault: Fault) -> None:
        self.obstacles.setdefault(fault.message, []).append(fault)

    def _judge_shortfall(self, count: int, wanted: int, tried: int, gave_up: bool) -> None:
        """Ranges that hold fewer than the usual count just give all that they have."""
        span = self.keys.keys["vary"].span
        commonest = max(self.obstacles.values(), key=len, default=[])
        is_typed = "variants" in self.keys and not self.page.variants
        repeats = tried - count - sum(map(len, self.obstacles.values()))
        if len(commonest) > repeats and (gave_up or count < 2 or is_typed):
            fault, tally = commonest[0], f"{tried:,} draws gave {count} of {wanted} variants"
            raise Fault(f"{fault.message}: {tally}", fault.hint, fault.span)
        if count < 2 and tried > 1:
            raise Fault("every draw gives the same question", "use these names in `ask`", span)
        if is_typed or self.page.variants:
            message = f"this has only {count} different variants, not {wanted}"
            self.scope.report.warn(message, "widen the ranges under `vary`", span)

    @contextmanager
    def _under(self, draw: Draw) -> Iterator[Scope]:
        """The page with a draw's values. Any fault in the block names them."""
        span = self.keys.keys["vary"].span
        scope = self.scope.supposing(draw, self.stale, span)
        with scope.report.catching(self.keys.span):
            yield scope
        self.scope.will_read(scope.asked - self.stale)
        if scope.report.found and (
            errors := self.scope.report.adopt(scope.report, self._named(draw))
        ):
            raise Reported(errors[0])

    def _named(self, draw: Draw) -> str:
        return " and ".join(f"{name} = {self._text(value)}" for name, value in draw.items())

    def _text(self, value: Value) -> str:
        if isinstance(value, Fields):
            return "{" + ", ".join(f"{k}: {self._text(v)}" for k, v in value.values.items()) + "}"
        if len(parts := members(value)) != 1:
            return f"[{', '.join(map(self._text, parts[:20]))}]"
        return (
            "a row" if isinstance(parts[0], Record) else to_text(parts[0], self.page.words.as_typed)
        )


def _right_answer(posed: Exercise) -> object:
    rights = [part.is_right for part in posed.children if isinstance(part, Choice)]
    return posed.key.exact if posed.key else rights
