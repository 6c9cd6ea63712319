"""The claims behind the sentences of "Chance and Data" hold at every stop of every slider."""

import json
import re

import pytest

from support import REPOSITORY, Lesson

COURSE = REPOSITORY / "content/chance-and-data"
FILES = {path.name: path.read_bytes() for path in COURSE.glob("*.csv")}
FILES["../refs.bib"] = (REPOSITORY / "content/references.bib").read_bytes()
EXPLORE = re.compile(r"```explore\n(\w+):.*\n```\n")


def alone(source):
    """Its links to other pages lead nowhere, but it has no fault of its own."""
    page = Lesson(source, FILES, bibliography="refs.bib")
    assert not page.outline.diagnostics
    return page


@pytest.mark.parametrize("path", sorted(COURSE.glob("0*.md")), ids=lambda path: path.stem)
def test_each_claim_holds_at_each_stop(path):
    source = path.read_text("utf-8")
    sliders = alone(source).body.states.values()
    assert sliders
    for name, states in zip(EXPLORE.findall(source), sliders, strict=True):
        for stop in json.loads(states)["labels"][0]:
            moved, found = re.subn(rf"(?m)^  {name}: .*", f"  {name}: {stop}", source, count=1)
            assert found
            alone(EXPLORE.sub("", moved))
