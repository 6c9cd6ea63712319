"""What scripts say on pages in other languages, and what a right-to-left page shows."""

from support import block

HALF = block("exercise", "ask: Half of 3?", "answer: 3/2")
ANSWER = """([at, typed]) => {
  const form = chalkup.all('form.exercise')[at];
  form.querySelector('input').value = typed;
  form.querySelector('[type=submit]').click();
  return form.querySelector('.verdict').textContent;
}"""
# The letters of an element that are no Arabic, from left to right on the screen.
AS_SEEN = """selector => {
  const walker = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
  const letters = [];
  for (let text; (text = walker.nextNode()); )
    for (const {index, 0: letter} of text.data.matchAll(/[\\d−=%.]/g)) {
      const range = new Range();
      range.setStart(text, index), range.setEnd(text, index + 1);
      letters.push([range.getBoundingClientRect().left, letter]);
    }
  return letters.sort((a, b) => a[0] - b[0]).map(pair => pair[1]).join('');
}"""


def test_marking_speaks_the_language_of_its_page(reader, site):
    site.write({"a.md": "---\nlanguage: de-AT\n---\n" + HALF, "b.md": HALF}).build()
    reader.open(site.output / "a.html")
    assert reader.run(ANSWER, [0, "1,5"]) == reader.run(ANSWER, [0, "1.5"]) == "Richtig."
    assert "„,“" in reader.run(ANSWER, [0, "1.500"])
    assert reader.run("() => chalkup.all('.menu-button')[0].getAttribute('aria-label')") == "Menü"
    assert reader.open(site.output / "b.html").run(ANSWER, [0, "1.5"]) == "Right."

    site.run("export", "html", "-o", "all.html")
    reader.open(site.root / "all.html")
    assert [reader.run(ANSWER, [at, "3/2"]) for at in (0, 1)] == ["Richtig.", "Right."]


def test_arabic_keeps_mathematics_in_order_as_a_slider_moves(reader, site):
    prose = "إذن {{ a }} − 2 = {{ a - 2 }}\n\n" + block("explore", "a: {from: -1, to: 8}")
    site.write({"a.md": "---\nlanguage: ar\nlet: {a: 8}\n---\n" + prose}).build()
    assert reader.open(site.output / "a.html").run(AS_SEEN, "article p") == "8−2=6"
    assert reader.style("input[type=range]", "direction") == "ltr"
    reader.run("""() => {
      const [slider] = chalkup.all('input[type=range]');
      slider.value = -1;
      slider.dispatchEvent(new Event('input', {bubbles: true}));
    }""")
    reader.until("document.querySelector('.setting').textContent === '−1'")
    assert reader.run(AS_SEEN, "article p") == "−1−2=−3"
