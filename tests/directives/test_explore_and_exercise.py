"""What the build makes of `explore` and `exercise`."""

import json

import pytest

from support import TOY, block, fault, lesson

LET = "---\nlet: {a: 2, b: 3, twice: 2 * a}\n---\n## Step\n\n"


def test_only_what_depends_on_a_control_is_live_and_each_fragment_is_stored_once():
    controls = block("explore", "a: {from: 1, to: 3}", "b: {values: [3, 5]}")
    page = lesson(
        LET + "{{ twice }} {{ 7 }} {{ 'x' if a < b else 'y' }}\n\n" + controls + "## Next\n{{ a }}"
    )
    assert page.texts("[data-live]") == ["4", "x"]
    first, second = json.loads(*page.body.states.values())["pieces"]
    assert (first["uses"], len(first["states"])) == ([0], 3)
    assert (len(second["states"]), len(second["fragments"])) == (6, 2)


def test_the_pages_own_value_is_always_a_stop():
    page = lesson(LET + "{{ a }}\n\n" + block("explore", "a: {from: 0.5, to: 2.5}"))
    assert json.loads(*page.body.states.values())["labels"] == [["0.5", "1.5", "2", "2.5"]]
    assert page.soup.input["value"] == "2"


def test_expect_holds_for_the_pages_own_values_only():
    source = LET.replace("---\n#", "expect: [a == 2]\n---\n#") + "{{ a }}\n\n"
    assert lesson(source + block("explore", "a: {from: 1, to: 3}")).body.states


@pytest.mark.parametrize(
    ("text", "controls", "message"),
    [
        (
            "{{ 1 / (a - 1) + b }}",
            ["a: {from: 1, to: 3}", "b: {values: [3, 4]}"],
            "division by zero, when a = 1 and b = 4",
        ),
        ("$\\val{a} < 3$", ["a: {from: 1, to: 3}"], "right side is 3, when a = 3"),
        (
            "{{ a + b }}",
            ["a: {from: 1, to: 50}", "b: {from: 1, to: 50}"],
            "2,500 states, past the limit of 2,000",
        ),
        ("{{ a }}", ["a: {from: 1, to: 10^100}"], "past the limit"),
        ("{{ a }}", ["twise: {from: 1, to: 3}"], "did you mean `twice`"),
        ("{{ a }}", ["a: {from: 3, to: 1}"], "`to` must be above"),
        ("{{ b }}", ["a: {from: 1, to: 3}"], "warning: nothing in this step depends on `a`"),
    ],
)
def test_a_fault_in_explore(text, controls, message):
    assert message in fault(f"{LET}{text}\n\n" + block("explore", *controls))


@pytest.mark.parametrize(
    ("choices", "answer", "kind", "right"),
    [
        ("[5, 3, 1]", "toy.best.threshold", "radio", ["5"]),
        ("[5, 3, 1]", "[3, 1]", "checkbox", ["3", "1"]),
        ("[0.75, 50%, 2/3]", "toy[1].f1", "radio", ["0.75"]),
        ("['toy[3].total', 'toy[1].total']", "4 * 2", "radio", ["8"]),
        ("[yes, no]", "toy[5].total > 2", "radio", ["no"]),
        ("['*min* cost', max]", "max", "radio", ["max"]),
        ("[cheap, dear]", "'cheap' if toy[5].total < 3 else 'dear'", "radio", ["cheap"]),
    ],
)
def test_the_answer_picks_its_choices(choices, answer, kind, right):
    page = lesson(
        TOY + block("exercise", "ask: Which?", f"choices: {choices}", f"answer: {answer}")
    )
    assert page.texts("[data-right] + span") == right
    assert {button["type"] for button in page.soup.select("[name=choice]")} == {kind}


def test_an_exercise_takes_markdown_and_its_key_is_not_searched():
    solution = "solution: |\n  - **So** $x$\n  - {{ toy[3].total }} zebras"
    page = lesson(
        TOY + block("exercise", "ask: What: *now*?", "answer: 1/3", "tolerance: 0.01", solution)
    )
    assert page.texts(".ask em, .solution li strong") == ["now", "So"]
    assert json.loads(page.soup.input["data-key"])[0] == ["right", "97/300:103/300", None]
    assert "What: now?" in page.body.passages[0].text and "zebras" not in page.body.passages[0].text


def test_an_exercises_identity_is_stable():
    """Readers' saved progress is stored under these ids, so they must never change."""
    first, second = (block("exercise", f"ask: {ask}", "answer: 1") for ask in ("A?", "B?"))
    for source, order in (first + second, 1), (second + first, -1):
        forms = lesson(source).soup.select("form")[::order]
        assert [form["data-exercise"] for form in forms] == ["4bb593788b", "205658aff4"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (["answer: 1"], "`ask` is missing"),
        (
            ["ask: a", "choices: [1, 2]", "answer: toy[3].total"],
            "the answer is `5`, which is not among",
        ),
        (["ask: a", "answer: 1", "hnit: b"], "did you mean `hint`"),
    ],
)
def test_a_fault_in_an_exercise(keys, message):
    assert message in fault(TOY + block("exercise", *keys))
