"""Working out a document whose steps may have sliders. Every state is drawn by the same code."""

import math
from collections.abc import Iterator
from itertools import pairwise, product

from msgspec import Struct, json

from chalkup.document.labels import LESSON, elsewhere_in
from chalkup.document.nodes import (
    ID_PREFIX,
    Computed,
    Controls,
    Draft,
    Exercise,
    Explore,
    Following,
    Image,
    Live,
    Math,
    Node,
    Parent,
    Pending,
    Problem,
    Room,
    Slider,
    Step,
    Stops,
)
from chalkup.document.walk import find, rewrite
from chalkup.expressions.printing import spell
from chalkup.expressions.scope import Scope
from chalkup.language.numerals import MINUS
from chalkup.language.words import Words
from chalkup.lesson.packing import Pool, pack
from chalkup.lesson.values import HEIGHT, Values, problem
from chalkup.numbers.number import Form, Number
from chalkup.render.html import HtmlWriter
from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.source.files import digest

Setting = tuple[int, ...]  # the position of each of some controls


class Sliders:
    def __init__(self, values: Values, scope: Scope, words: Words, moves_exercises: bool) -> None:
        self.values, self.scope, self.words = values, scope, words
        self.moves_exercises = moves_exercises
        self.states: dict[str, str] = {}  # the JSON of each explored step, by name
        self._groups = 0

    def work_out(self, document: list[Node]) -> list[Node]:
        return [node for part in _parts(document) for node in self._part(part)]

    def _part(self, nodes: list[Node]) -> list[Node]:
        if not (explores := find(nodes, Explore, outside=Computed)):
            return self.values.of(nodes, self.scope)
        explore, *extra = explores
        replaced: dict[int, Node] = {}
        for other in extra:
            fault = Fault("a step has one `explore` block", "put all its controls in it")
            replaced[id(other)] = problem(fault, other, self.scope)
        try:
            stops = explore.stops(self.scope)
        except Fault as fault:
            stops, replaced[id(explore)] = [], problem(fault, explore, self.scope)
        self._groups += 1
        step = _ExploredStep(self.values, self.scope, stops, self._groups)
        labels = self.values.of(explore.children, self.scope)
        controls = Controls(list(map(_slider, stops, labels)), self._groups, "")
        replaced.setdefault(id(explore), controls)
        shown = rewrite(nodes, lambda n: [replaced[id(n)]] if id(n) in replaced else step.show(n))
        # A fault under the page's own values is not to be blamed on a state.
        if not find(shown, Problem) and (states := step.states(self.words, self.moves_exercises)):
            controls.states = LESSON * (LESSON in states) + digest(states.encode())[:16]
            self.states[controls.states] = states
        return shown


def _parts(document: list[Node]) -> Iterator[list[Node]]:
    """What comes before the first step, and then each step with whatever trails it."""
    starts = [at for at, node in enumerate(document) if isinstance(node, Step)]
    return (document[a:b] for a, b in pairwise([0, *starts, len(document)]))


class _Piece(Struct):
    """A node that follows some controls, and its draft for each of their settings."""

    node: Pending
    shown: Live | Exercise
    own: Draft
    reads: set[str]
    uses: list[int] = []
    drafts: dict[Setting, Draft] = {}


class _ExploredStep:
    def __init__(self, values: Values, scope: Scope, controls: list[Stops], group: int) -> None:
        self.values, self.scope, self.controls, self.group = values, scope, controls, group
        self.affected = [scope.dependants(control.name) for control in controls]
        self.pieces: list[_Piece] = []

    def show(self, node: Node) -> list[Node] | None:
        """A node under the page's own values, marked if it turns out to follow a control."""
        is_exercise = isinstance(node, Computed) and node.is_exercise
        # Only what has no links or footnotes can be written before the site is known.
        if isinstance(node, Image) or (
            isinstance(node, Pending) and node.children and not is_exercise
        ):
            return self.values.of([node], self.scope)
        if not isinstance(node, Pending):
            return None
        with self.scope.noting(reads := set[str]()):
            draft = self.values.draft(node, self.scope)
        nodes = draft.finish(draft.needs)
        if not self._uses(reads):
            return nodes
        if not is_exercise and any(map(elsewhere_in, find(nodes, Math))):
            message = "a formula that follows a slider cannot refer to another page"
            return [problem(Fault(message, "put the reference beside it"), node, self.scope)]
        count = sum(isinstance(piece.shown, Live) for piece in self.pieces)
        live = Live(nodes, self.group, count, isinstance(node, Computed))
        shown = nodes[0] if nodes and isinstance(nodes[0], Exercise) else live
        self.pieces.append(_Piece(node, shown, draft, reads))
        return [shown]

    def _uses(self, reads: set[str]) -> list[int]:
        return [at for at, affected in enumerate(self.affected) if reads & affected]

    def states(self, words: Words, moves_exercises: bool) -> str:
        """The JSON of what each piece shows at each setting, or nothing if one has a fault."""
        checked = self.values.formulas.relations_checked
        if not moves_exercises:
            for piece in (p for p in self.pieces if isinstance(p.shown, Exercise)):
                piece.uses = self._uses(piece.reads)
        # At another setting, a piece may turn out to follow a further control.
        while stale := [p for p in self.pieces if p.uses != self._uses(p.reads)]:
            if not self._measure(stale):
                return ""
            self.affected = [self.scope.dependants(control.name) for control in self.controls]
        self.values.formulas.relations_checked = checked
        self._warn_of_idle_controls()
        writer, pool, packed = HtmlWriter(words, prefix=ID_PREFIX), Pool(), []
        for piece in self.pieces:
            room = _largest([draft.needs for draft in piece.drafts.values()])
            states = [piece.drafts[at].finish(room) for at in sorted(piece.drafts)]
            if isinstance(shown := piece.shown, Live):
                shown.children, shown.height = piece.own.finish(room), room.get(HEIGHT, 0)
                packed.append({"uses": piece.uses, **pack(list(map(writer.html, states)), pool)})
            elif states:
                settings = [one for (one,) in states if isinstance(one, Exercise)]
                own = sorted(piece.drafts).index(
                    tuple(self.controls[at].start for at in piece.uses)
                )
                shown.following = Following(self.group, piece.uses, settings, own)
        labels = [control.labels for control in self.controls]
        return json.encode(
            {"labels": labels, "pieces": packed, "strings": [*pool.numbers]}
        ).decode()

    def _measure(self, pieces: list[_Piece]) -> bool:
        """Draft the pieces at every setting, and say whether all were sound."""
        for piece in pieces:
            piece.uses, piece.drafts = self._uses(piece.reads), {}
            if isinstance(piece.shown, Exercise) and not self._is_within_limit(
                piece.shown, piece.uses
            ):
                return False
        stale = set[str]().union(*self.affected)
        for setting in product(*(reversed(range(len(c.values))) for c in self.controls)):
            given = {c.name: c.values[at] for c, at in zip(self.controls, setting, strict=True)}
            scope = self.scope.supposing(given, stale)
            for piece in pieces:
                if (key := tuple(setting[at] for at in piece.uses)) not in piece.drafts:
                    with scope.noting(piece.reads):
                        piece.drafts[key] = self.values.draft(piece.node, scope)
            if self.scope.report.adopt(scope.report, self._named(setting)):
                return False
        return True

    def _is_within_limit(self, exercise: Exercise, uses: list[int]) -> bool:
        count = len(exercise.variants) * math.prod(len(self.controls[at].values) for at in uses)
        if count > limits.VARIANTS:
            message = f"under these sliders this has {count:,} variants"
            hint = "set fewer `variants`, or move it to a step of its own"
            fault = Fault(f"{message}, past the limit of {limits.VARIANTS:,}", hint)
            self.scope.report.add(fault, exercise.span)
        return count <= limits.VARIANTS

    def _named(self, setting: Setting) -> str:
        stops = zip(self.controls, setting, strict=True)
        return " and ".join(f"{control.name} = {control.labels[at]}" for control, at in stops)

    def _warn_of_idle_controls(self) -> None:
        used = {at for piece in self.pieces for at in piece.uses}
        for control in (control for at, control in enumerate(self.controls) if at not in used):
            message = f"nothing in this step depends on `{control.name}`"
            hint = "move the `explore` block into the step that uses it"
            self.scope.report.warn(message, hint, control.span)


def _largest(needs: list[Room]) -> Room:
    room: Room = {}
    for part, size in (need for one in needs for need in one.items()):
        room[part] = max(room[part], size) if part in room else size
    return room


def _slider(control: Stops, label: Node) -> Slider:
    """It runs over evenly spaced decimals themselves, and otherwise over positions."""
    numbers = [v for v in control.values if isinstance(v, Number) and v.form is Form.DECIMAL]
    gaps, width = {(b - a).value for a, b in pairwise(numbers)}, max(map(len, control.labels))
    if len(numbers) < len(control.values) or len(gaps) > 1 or width > 12:
        numbers = [Number(position) for position in range(len(control.values))]
    ends = numbers[0], numbers[-1], numbers[1] - numbers[0], numbers[control.start]
    low, high, step, own = (spell(Number(number.value)).replace(MINUS, "-") for number in ends)
    words: list[Node] = label.children if isinstance(label, Parent) else [label]
    return Slider(words, control.name, (low, high, step, own), control.labels[control.start], width)
