"""All that a plug-in may use. No other module of chalkup's is public."""

from chalkup.data.metrics import metric
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.protocol import directive
from chalkup.document.nodes import Asset, Drawing, Element
from chalkup.drawing.svg import circle, path, rect, text, width_of
from chalkup.expressions.function import function
from chalkup.expressions.printing import spell_fraction as spell
from chalkup.language.words import Words

__all__ = [
    "Asset",
    "Drawing",
    "Element",
    "Picture",
    "Words",
    "circle",
    "directive",
    "figure",
    "function",
    "metric",
    "path",
    "rect",
    "spell",
    "text",
    "width_of",
]
