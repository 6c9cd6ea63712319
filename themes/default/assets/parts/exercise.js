// Exercises: checking an answer against the build's key, and swapping in other numbers.
(() => {
  const { all, make, say, states } = chalkup;
  const RESULTS = {
    right: "right",
    wrong: "wrong",
    one_missing: "wrong",
    more_missing: "wrong",
    unanswered: null,
    unreadable: null,
  };

  function markTyped(input, form) {
    const { key, decimal: mark } = input.dataset;
    const unit = form.querySelector(".unit")?.textContent ?? "";
    const [verdict, text] = chalkup.markTyped(input.value, JSON.parse(key), unit, mark);
    if (typeof verdict === "string")
      return [verdict, { text, mark, how: form.querySelector(".how span").textContent }];
    all(":scope > .feedback", form)[verdict].hidden = false;
    return ["wrong"];
  }

  function markChoices(buttons) {
    if (!buttons.some((button) => button.checked)) return ["unanswered"];
    for (const button of buttons) {
      const feedback = button.closest("label").nextElementSibling;
      if (feedback?.matches(".feedback")) feedback.hidden = !button.checked;
    }
    const astray = buttons.filter((button) => button.checked !== "right" in button.dataset);
    if (astray.some((button) => button.checked)) return ["wrong"];
    return [["right", "one_missing"][astray.length] ?? "more_missing"];
  }

  function unmark(form) {
    delete form.dataset.result;
    form.querySelector(".verdict")?.replaceChildren();
    for (const feedback of all(".feedback", form)) feedback.hidden = true;
  }

  function check(form) {
    const line = form.querySelector(".verdict");
    if (!line) return; // a handout has no key
    unmark(form);
    const typed = form.querySelector("[name=answer]");
    const [verdict, blanks] = typed
      ? markTyped(typed, form)
      : markChoices(all("[name=choice]", form));
    const result = verdict in RESULTS ? RESULTS[verdict] : "close";
    if (result) form.dataset.result = result;
    if (result === "right") chalkup.progress.solve(form);
    const advice = form.querySelector(":scope > .feedback:not([hidden])")?.textContent;
    const spoken = advice ? [make("span", { className: "spoken" }, ` ${advice}`)] : [];
    line.replaceChildren(say(verdict, blanks, form), ...spoken);
  }

  // Footnote marks and headings keep the numbers and ids that the page gave them.
  function swap(form, html) {
    const [marks, headings] = ["sup[id]", "h1, h2, h3, h4, h5, h6"];
    const [ownMarks, ownHeadings] = [all(marks, form), all(headings, form)];
    form.innerHTML = html;
    for (const mark of all(marks, form)) mark.replaceWith(ownMarks.shift() ?? mark);
    for (const heading of all(headings, form)) heading.id = ownHeadings.shift()?.id;
    for (const { dataset, content } of all("template[data-note]", form)) {
      const note = document.getElementById(dataset.note);
      const ways = all(".footnote-backref", note);
      note.replaceChildren(content);
      note.lastElementChild?.append("\xa0", ...ways);
      chalkup.drawn(note);
    }
    unmark(form);
    chalkup.drawn(form);
  }

  function vary(form) {
    const [name, position] = form.dataset.variants.split(" ");
    let settingOf = null;
    let turn = 0;
    let shown = null;

    function show(data) {
      const piece = data.pieces[position];
      const htmlAt = (setting, variant) => {
        const before = piece.counts.slice(0, setting).reduce((a, b) => a + b, 0);
        return states.htmlOf(piece, before + (variant % piece.counts[setting]), data);
      };
      const html = htmlAt(settingOf ? settingOf(piece) : piece.own, turn);
      if (html === (shown ?? htmlAt(piece.own, 0))) return;
      shown = html;
      const hadFocus = form.contains(document.activeElement);
      swap(form, html);
      if (hadFocus) form.querySelector(".another")?.focus({ preventScroll: true });
    }

    // A question that could not follow its slider must not be marked as if it had.
    function giveUp() {
      for (const button of all(settingOf ? "button, input" : ".another", form))
        button.disabled = true;
      if (!form.querySelector("[role=alert]"))
        form.append(make("p", { role: "alert" }, say("not_loaded", {}, form)));
    }

    const update = () =>
      states.loaded[name] ? show(states.loaded[name]) : states.load(name).then(show, giveUp);
    form.addEventListener("follow", ({ detail }) => {
      settingOf = detail;
      update();
    });
    form.addEventListener("click", ({ target }) => {
      if (!target.closest(".another")) return;
      turn++;
      update();
    });
  }

  // A sandboxed frame may forbid submitting a form, so the click and the key are heard instead.
  for (const form of all("form.exercise")) {
    const checkOn = (type, applies) =>
      form.addEventListener(type, (event) => {
        if (!applies(event)) return;
        event.preventDefault();
        check(form);
      });
    checkOn("submit", () => true);
    checkOn("click", ({ target }) => target.closest("[type=submit]"));
    checkOn("keydown", (e) => e.key === "Enter" && !e.isComposing && e.target.matches("input"));
    form.oninput = form.onreset = () => unmark(form);
    if (form.dataset.variants) vary(form);
  }
})();
