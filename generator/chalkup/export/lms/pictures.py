"""SVG as PNG, which an LMS keeps where it would strip the drawing itself."""

from collections.abc import Sequence
from functools import cache

from chalkup.source.faults import Fault

ZOOM = 2  # for sharp screens
SANS_SERIF = ("Arial", "Liberation Sans", "Helvetica", "Arimo", "Noto Sans", "DejaVu Sans")
SAMPLE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="9">{}</text></svg>'


def as_png(svg: str) -> tuple[bytes, int]:
    """With the width to show it at."""
    try:
        png = _drawn(svg, _font())
    except ValueError as error:
        raise Fault(f"an SVG image here cannot be drawn: {error}", "save it as a PNG") from None
    return png, int.from_bytes(png[16:20]) // ZOOM


def as_pngs(_: None, svgs: Sequence[str]) -> list[tuple[bytes, int] | None]:
    """For a worker. One that fails is tried again where its place is known."""
    try:
        return list(map(as_png, svgs))
    except Fault:
        return [None] * len(svgs)


@cache
def _font() -> str:
    """Without one, resvg would leave out every word in silence."""
    blank = _drawn(SAMPLE.format(""), SANS_SERIF[0])
    for font in SANS_SERIF:
        if _drawn(SAMPLE.format("M"), font) != blank:
            return font
    raise Fault("this computer has no font to draw a figure with", "install Liberation Sans")


def _drawn(svg: str, font: str) -> bytes:
    from resvg_py import svg_to_bytes

    fonts = {"font_family": font, "sans_serif_family": font, "serif_family": font}
    return bytes(svg_to_bytes(svg, background="#fff", zoom=ZOOM, dpi=96, **fonts))  # type: ignore[arg-type]
