"""A shaded matrix of any number of classes, with the actual one down the side."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from chalkup.document.nodes import Drawing, Room
from chalkup.drawing import svg
from chalkup.drawing.svg import LARGE, Measured

LONGEST_NAME, LINE = 110, LARGE * 1.25
SMALLEST, ROOMY = 24, 48
FAINTEST, DEEPEST = 0.1, 0.42  # the deepest shade that the text can be read on


class Square(NamedTuple):
    text: str
    depth: float  # of its shade, from 0 to 1
    computed: bool


Squares = Sequence[Sequence[Square]]


def measure_class_matrix(
    names: Sequence[str], squares: Squares, down: str, across: str
) -> Measured:
    widest = max(svg.width_of(square.text, LARGE) for row in squares for square in row)
    needs: Room = {"cell": max(SMALLEST, round(widest + 4))}
    return Measured(needs, partial(_draw, names, squares, down, across))


def _draw(names: Sequence[str], squares: Squares, down: str, across: str, room: Room) -> Drawing:
    labels, size = [svg.wrap(name, LONGEST_NAME, LARGE) for name in names], len(names)
    longest = max(svg.width_of(line, LARGE) for lines in labels for line in lines)
    thickest, left = LINE * max(map(len, labels)), longest + 30
    available = (svg.PLOT_WIDTH - 1 - left) / size
    is_turned = longest + 2 > max(available, room["cell"])
    # A turned name stays on one line if it can, so that its column stays narrow.
    headings = [svg.wrap(name, 2 * LONGEST_NAME, LARGE) for name in names] if is_turned else labels
    along = max(svg.width_of(line, LARGE) for lines in headings for line in lines)
    least = LINE * max(map(len, headings)) + 4 if is_turned else along + 2
    width = max(room["cell"], min(ROOMY, available), least)
    height = max(min(width, 42), thickest + 6)
    top = 28 + (along + 2 if is_turned else thickest)
    right, bottom = left + size * width, top + size * height

    middle = (top + bottom) / 2
    behind = [
        svg.text((left + right) / 2, 14, across, "mid head"),
        svg.text(13, middle, down, "mid head", svg.turned(-90, 13, middle)),
    ]
    written, marks = ['<g role="row"><text role="cell"></text>'], []
    for column, lines in enumerate(headings):
        x, y, further = left + (column + 0.5) * width, top - 8, LINE * (len(lines) - 1)
        role = ' role="columnheader"'
        if is_turned:
            x += 5 - further / 2
            written.append(svg.text(x, y, lines, "", role + svg.turned(-90, x, y)))
        else:
            written.append(svg.text(x, y - further, lines, "mid", role))
    for row, (lines, cells) in enumerate(zip(labels, squares, strict=True)):
        y = top + row * height
        baseline = y + height / 2 + 5
        first = baseline - LINE * (len(lines) - 1) / 2
        written += [
            '</g><g role="row">',
            svg.text(left - 8, first, lines, "end", ' role="rowheader"'),
        ]
        for column, square in enumerate(cells):
            x = left + column * width
            if square.depth:
                opacity = FAINTEST + (DEEPEST - FAINTEST) * square.depth
                behind.append(
                    f'<g opacity="{opacity:.2f}">{svg.rect(x, y, width, height, "heat")}</g>'
                )
            if square.computed:
                marks.append(svg.rect(x + 2, y + 2, width - 4, height - 4, "mark"))
            is_faint = not square.depth and not square.computed
            style = svg.styled("mid", tag=is_faint, strong=row == column, computed=square.computed)
            written.append(svg.text(x + width / 2, baseline, square.text, style, ' role="cell"'))
    rules = "".join(
        svg.segment(left, top + at * height, right, top + at * height)
        + svg.segment(left + at * width, top, left + at * width, bottom)
        for at in range(1, size)
    )
    behind += [svg.path(rules, "faint"), svg.rect(left, top, right - left, bottom - top, "axis")]
    body = f'<g aria-hidden="true">{"".join(behind + marks)}</g>{"".join(written)}</g>'
    return Drawing(body, right + 1, bottom + 1, is_table=True, words=" ".join(names))
