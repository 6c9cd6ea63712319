"""Every state of an explored step, drawn by the same code that draws the page."""

import re
from itertools import product

from msgspec import json, structs

from chalkup.expressions.values import Value
from chalkup.lesson.directives.explore import Explore
from chalkup.lesson.headings import STEP
from chalkup.lesson.packing import Pool, pack
from chalkup.lesson.pieces import FAULT, Computed, Pieces
from chalkup.lesson.scope import Scope, mentioned
from chalkup.markdown.slots import SLOT, Formula, Shown
from chalkup.source.faults import Fault, Report, Reported
from chalkup.source.files import digest
from chalkup.source.text import Span

STRUT = re.compile(r'class="strut" style="height:([\d.]+)em')
State = tuple[int, ...]  # the position of each control


def explore_steps(
    template: str, explores: dict[int, Explore], fixed: list[Span], pieces: Pieces
) -> tuple[str, dict[str, str]]:
    """The template with its live pieces marked, and the JSON of each step's states by name."""
    if not explores:
        return template, {}
    report, states = pieces.scope.report, {}
    steps = re.split(f'(?={STEP}|<div class="footnote">)', template)
    for number, part in enumerate(steps):
        slots = [int(index) for index in SLOT.findall(part)]
        found = [index for index in slots if index in explores]
        for extra in found[1:]:
            fault = Fault("a step has one `explore` block", "put all its controls in it")
            report.add(fault, explores[extra].span)
        # A fault under the page's own values is not to be blamed on a state.
        if len(found) != 1 or any(FAULT in pieces.show(index).html for index in slots):
            continue
        explore = explores[found[0]]
        with report.catching(explore.span):
            step = _ExploredStep(explore, part, pieces, fixed)
            step.warn_of_idle_controls()
            drawn = step.draw_all()
            explore.states, states[explore.states] = step.packed(drawn)
            steps[number] = step.marked_up(drawn)
            for index in [*step.uses, *found]:
                pieces.forget(index)  # a figure may have grown, and the form can name its states
    return "".join(steps), states


class _ExploredStep:
    """`fixed` holds the spans of exercises, whose questions must stay with their answers."""

    def __init__(self, explore: Explore, template: str, pieces: Pieces, fixed: list[Span]) -> None:
        self.explore, self.template, self.pieces = explore, template, pieces
        self.controls = explore.controls
        self.affected = [pieces.scope.dependants(control.name) for control in self.controls]
        self.uses: dict[int, list[int]] = {}  # for each live piece, the controls that it follows
        for index in map(int, SLOT.findall(re.sub("<[^<>]*>", "", template))):
            piece = pieces.slots.pieces[index]
            if isinstance(piece, Shown) or any(s.start <= piece.span.start < s.end for s in fixed):
                continue
            names = mentioned(pieces.texts(index))
            if uses := [at for at, affected in enumerate(self.affected) if names & affected]:
                self.uses[index] = uses

    def warn_of_idle_controls(self) -> None:
        used = {at for uses in self.uses.values() for at in uses}
        for control in (control for at, control in enumerate(self.controls) if at not in used):
            message = f"nothing in this step depends on `{control.name}`"
            hint = "move the `explore` block into the step that uses it"
            self.pieces.scope.report.warn(message, hint, control.span)

    def draw_all(self) -> dict[int, dict[State, str]]:
        """Each live piece's HTML for each setting of the controls that it depends on."""
        drawn: dict[int, dict[State, tuple[int, str]]] = {index: {} for index in self.uses}
        states = list(product(*(range(len(control.values)) for control in self.controls)))
        # A figure takes the room of its largest state, so those drawn before it grew are redrawn.
        for _ in range(2):
            for state in reversed(states):
                scope = None
                for index, uses in self.uses.items():
                    key = tuple(state[at] for at in uses)
                    if key not in drawn[index] or drawn[index][key][0] != self._growth(index):
                        scope = scope or self._scope(state)
                        html = self.pieces.show(index, scope).html
                        drawn[index][key] = self._growth(index), html
                if scope:
                    self._report_faults(state, scope.report)
        return {
            i: {key: html for key, (_, html) in sorted(found.items())} for i, found in drawn.items()
        }

    def _growth(self, index: int) -> int:
        piece = self.pieces.slots.pieces[index]
        return piece.room.changes if isinstance(piece, Computed) else 0

    def _scope(self, state: State) -> Scope:
        own = self.pieces.scope
        stale = set().union(*self.affected)
        given: dict[str, Value | Fault] = {n: v for n, v in own.results.items() if n not in stale}
        for control, at in zip(self.controls, state, strict=True):
            given[control.name] = control.values[at]
        return Scope(Report(), own.definitions, given)

    def _report_faults(self, state: State, report: Report) -> None:
        if not report.found:
            return
        settings = zip(self.controls, state, strict=True)
        when = ", when " + " and ".join(f"{c.name} = {c.labels[at]}" for c, at in settings)
        for found in report.diagnostics():
            self.pieces.scope.report.keep(structs.replace(found, message=found.message + when))
        raise Reported("one of these settings has a fault")

    def marked_up(self, drawn: dict[int, dict[State, str]]) -> str:
        """The step's template, with a wrapper around each piece that the browser may swap."""
        numbers = {index: number for number, index in enumerate(self.uses)}

        def wrap(slot: re.Match[str]) -> str:
            if (index := int(slot[1])) not in numbers:
                return slot[0]
            piece = self.pieces.slots.pieces[index]
            tag = "div" if isinstance(piece, Computed) else "span"
            attributes = f'data-live="{self.explore.index}-{numbers[index]}"'
            if isinstance(piece, Formula) and piece.display:  # keep room for its tallest state
                heights = STRUT.findall("".join(set(drawn[index].values())))
                attributes += f' style="--room:{max(map(float, heights), default=0)}"'
            return f"<{tag} {attributes}>{slot[0]}</{tag}>"

        return SLOT.sub(wrap, self.template)

    def packed(self, drawn: dict[int, dict[State, str]]) -> tuple[str, str]:
        """A name for the states, and their JSON."""
        pool = Pool()
        live = [
            {"uses": self.uses[index], **pack(list(found.values()), pool)}
            for index, found in drawn.items()
        ]
        labels = [control.labels for control in self.controls]
        data = json.encode({"labels": labels, "pieces": live, "strings": list(pool.numbers)})
        return digest(data)[:16], data.decode()
