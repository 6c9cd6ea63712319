"""The confusion matrix: four counts, with actual down the side and predicted along the top."""

from collections.abc import Collection, Mapping

from chalkup.document.nodes import Drawing, Room
from chalkup.drawing import svg
from chalkup.drawing.svg import LARGE, Measured
from chalkup.language.words import Words

LAYOUT = {"positive": ("tp", "fn"), "negative": ("fp", "tn")}
COUNT_SIZE = 22
HEIGHT, TOP = 68, 46


def measure_matrix(
    counts: Mapping[str, str], headings: Mapping[str, str], marked: Collection[str], words: Words
) -> Measured:
    widest = max(
        *(svg.width_of(count, COUNT_SIZE) for count in counts.values()),
        *(svg.width_of(heading, LARGE) for heading in headings.values()),
        *(svg.width_of(words(name), LARGE) for name in ["predicted", *LAYOUT]),
    )
    needs: Room = {"cell": max(100, round(widest + 24))}
    return Measured(needs, lambda room: _draw(counts, headings, marked, words, room["cell"]))


def _draw(
    counts: Mapping[str, str],
    headings: Mapping[str, str],
    marked: Collection[str],
    words: Words,
    width: int,
) -> Drawing:
    names = [words(kind) for kind in LAYOUT]
    actual, predicted = words("actual"), words("predicted")
    left = max(svg.width_of(name, LARGE) for name in [actual, *names]) + 16

    def heading(x: float, y: float, first: str, name: str, anchor: str, role: str) -> str:
        return svg.text(x, y, [first + " ", name], f"head {anchor}", f' role="{role}"')

    behind = []
    written = ['<g role="row"><text role="cell"></text>']
    for column, name in enumerate(names):
        written.append(
            heading(left + (column + 0.5) * width, 16, predicted, name, "mid", "columnheader")
        )
    for row, (name, outcomes) in enumerate(zip(names, LAYOUT.values(), strict=True)):
        top = TOP + row * HEIGHT
        written += [
            '</g><g role="row">',
            heading(left - 12, top + 30, actual, name, "end", "rowheader"),
        ]
        for column, outcome in enumerate(outcomes):
            x, is_marked = left + column * width, outcome in marked
            behind.append(svg.rect(x, top, width, HEIGHT, svg.styled("axis", band=row == column)))
            if is_marked:
                behind.append(svg.rect(x + 4, top + 4, width - 8, HEIGHT - 8, "mark"))
            behind.append(svg.text(x + width / 2, top + 56, headings[outcome], "mid tag"))
            style = svg.styled("mid count", computed=is_marked)
            written.append(
                svg.text(x + width / 2, top + 35, counts[outcome], style, ' role="cell"')
            )
    body = f'<g aria-hidden="true">{"".join(behind)}</g>{"".join(written)}</g>'
    ends = [left - 1, left + width, left + 2 * width + 1]
    return Drawing(body, ends[-1], TOP + 2 * HEIGHT + 1, is_table=True, column_ends=ends)
