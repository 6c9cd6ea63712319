"""A ringed point's label is not read as its neighbour's."""

import math
import re

import pytest

from chalkup.drawing import svg
from chalkup.drawing.labels import Labels


@pytest.mark.parametrize("apart", [30, 40, 50, 60])
def test_a_label_is_nearest_to_its_own_ring(apart):
    own, other = (150, 100), (150 + apart, 100)
    labels = Labels((0, 0, svg.PLOT_WIDTH, 200))
    labels.ringed += [own, other]
    labels.avoid_area((0, 0, 150, 200))
    labels.place([own], "≈ 0.3989", "")
    centre = [float(re.search(f' {axis}="(.*?)"', labels.written[0])[1]) for axis in "xy"]
    assert math.dist(centre, own) < math.dist(centre, other)
