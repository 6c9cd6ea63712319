"""Whatever reads a slider's name follows it, however it comes to read it."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from support import TOY, block, lesson, words


def page_with(text, a=2, b=1):
    names = f"let: {{a: {a}, b: {b}, via: b if a > 2 else 0}}\nmacros:\n  \\m: \\val{{a}}"
    controls = block("explore", "a: {from: 1, to: 3}", "b: {values: [1, 50]}")
    return lesson(f"---\n{names}\n---\n## Step\n\n{controls}{{{{ b }}}}\n\n{text}")


def shown(page, positions):
    """The page's text once its pieces are swapped, as explore.js swaps them."""
    soup, data = page.soup, json.loads(*page.body.states.values())
    for slot in soup.select("[data-live]"):
        piece, state = data["pieces"][int(slot["data-live"].split("-")[1])], 0
        for control in piece["uses"]:
            state = state * len(data["labels"][control]) + positions[control]
        fragment = piece["fragments"][piece["states"][state]]
        parts = (
            data["strings"][fragment[-n] if n < 0 else n] for n in piece["shapes"][fragment[0]]
        )
        slot.clear()
        slot.append(BeautifulSoup("".join(parts), "html.parser"))
    soup.select_one(".explore").extract()
    return re.sub(r"\s", "", words(soup))


@pytest.mark.parametrize(
    "text",
    [
        "See.[^n]\n\n## Next\n\n[^n]: It is {{ a }}.",
        block("table", "rows: [{k: x, v: $\\m$}]"),
        block("table", "rows: [{k: x, v: 1}]", "labels: {v: $\\m$}"),
        "{{ b if a > 2 else 0 }}",
        "{{ via }}",
        block("table t", "rows: [{k: 1}, {k: 9}]", "compute: {v: a if k > 5 else 0}", "show: false")
        + "{{ sum(t.v) }}",
        TOY + block("cost-table u", "from: toy", "costs: {fn: a * b}", "title: At {{ a }}"),
    ],
)
def test_each_state_says_what_a_fresh_build_says(text):
    page = page_with(text)
    for (first, a), (second, b) in [((0, 1), (1, 50)), ((2, 3), (1, 50)), ((2, 3), (0, 1))]:
        fresh = page_with(text, a, b).soup
        fresh.select_one(".explore").extract()
        assert shown(page, (first, second)) == re.sub(r"\s", "", words(fresh))


def test_a_word_that_is_only_spelt_like_a_name_follows_nothing():
    page = page_with("{{ a }} {{ 'a' }}\n\n" + block("table", "rows: [{a: 1}]", "compute: {c: 2}"))
    assert page.texts("[data-live]") == ["1", "2"]


def test_relations_are_counted_once():
    assert page_with("$\\val{a} + 1 = \\val{a + 1}$").outline.relations_checked == 1
