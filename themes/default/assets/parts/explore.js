// Sliders. The build has drawn every state, so this only looks one up and swaps it in.
(() => {
  const { all, make, say } = chalkup;
  const { loaded, load, htmlOf, stateOf } = chalkup.states;

  // The smallest elements that hold visible text.
  function leavesOf(slot) {
    const leaves = all("svg:not(.excerpt) text, .remark span, .katex-html span", slot).filter(
      (part) => !part.matches(".katex *") || !part.children.length,
    );
    const isText = !slot.querySelector(":not(bdi)");
    return isText ? [slot] : leaves.filter((leaf) => leaf.textContent.trim());
  }

  function markChanges(slot, before) {
    const leaves = leavesOf(slot);
    const isNew =
      leaves.length === before.length
        ? (text, index) => text !== before[index]
        : (text) => !before.includes(text);
    for (const [index, leaf] of leaves.entries()) {
      leaf.classList.toggle("changed", isNew(leaf.textContent, index));
    }
  }

  const spoken = (slot) => {
    const parts = slot.matches("div")
      ? all(".remark", slot)
      : all("math semantics > :first-child", slot);
    return (parts.length || slot.matches("div") ? parts : [slot])
      .map((part) => part.textContent)
      .join(" ");
  };

  function start(form) {
    const name = form.dataset.states;
    const lesson = form.closest("article");
    const slots = all(`[data-live^="${form.dataset.group}-"]`, lesson);
    const followers = all(`[data-follows="${form.dataset.group}"]`, lesson);
    const sliders = all("input", form);
    const status = form.querySelector("[role=status]");
    const own = slots.map((slot) => leavesOf(slot).map((leaf) => leaf.textContent));
    const blocks = slots.map((slot) => slot.closest("p, li, h2, h3, figure") ?? slot);
    const shown = [];
    const note = make("p", { className: "explore-note" }, say("changed_legend", {}, form));
    form.append(note);
    const states = () => load(name);

    function show(data, values) {
      const positions = sliders.map((slider, at) =>
        Math.round((values[at] - slider.min) / slider.step),
      );
      const top = form.getBoundingClientRect().top;
      const news = [];
      // A block never shrinks back while it is explored, so what is below it stays put.
      const heights = blocks.map((block) => block.getBoundingClientRect().height);
      for (const [at, block] of blocks.entries()) block.style.minHeight = `${heights[at]}px`;
      slots.forEach((slot, index) => {
        const piece = data.pieces[slot.dataset.live.split("-")[1]];
        const html = htmlOf(piece, stateOf(piece, positions, data.labels), data);
        if (html === shown[index]) return;
        const said = spoken(slot);
        const scrolled = all(".scroll, .katex-display", slot).map((box) => box.scrollLeft);
        slot.innerHTML = shown[index] = html;
        for (const box of all(".scroll, .katex-display", slot)) box.scrollLeft = scrolled.shift();
        markChanges(slot, own[index]);
        if (spoken(slot) !== said) news.push(spoken(slot));
      });
      for (const exercise of followers) {
        const detail = (piece) => stateOf(piece, positions, data.labels);
        exercise.dispatchEvent(new CustomEvent("follow", { detail }));
      }
      chalkup.drawn(form.closest("section.step") ?? lesson);
      sliders.forEach((slider, at) => {
        const label = data.labels[at][positions[at]];
        slider.setAttribute("aria-valuetext", label);
        slider.nextElementSibling.textContent = label;
      });
      form.classList.toggle(
        "moved",
        sliders.some((slider, at) => values[at] !== slider.defaultValue),
      );
      if (news.length)
        status.textContent = say("changed", { values: [...new Set(news)].join("; ") }, form);
      scrollBy(0, form.getBoundingClientRect().top - top);
    }

    const showNow = (property) => {
      if (loaded[name])
        show(
          loaded[name],
          sliders.map((slider) => slider[property]),
        );
    };
    function giveUp() {
      for (const slider of sliders)
        Object.assign(slider, { disabled: true, value: slider.defaultValue });
      if (!form.querySelector("[role=alert]"))
        form.append(make("p", { role: "alert" }, say("not_loaded", {}, form)));
    }

    function setWaiting(isWaiting) {
      form.setAttribute("aria-busy", isWaiting);
      note.textContent = say(isWaiting ? "waiting" : "changed_legend", {}, form);
    }

    form.oninput = () => {
      if (loaded[name]) return showNow("value");
      setWaiting(true);
      states()
        .finally(() => setWaiting(false))
        .then(() => showNow("value"), giveUp);
    };
    form.onreset = () => showNow("defaultValue");
    form.onsubmit = (event) => event.preventDefault();
    for (const type of ["focusin", "pointerenter"]) {
      form.addEventListener(type, () => states().catch(giveUp), { once: true });
    }
    addEventListener("resize", () => {
      for (const block of blocks) block.style.minHeight = "";
    });
    addEventListener("beforeprint", () => showNow("defaultValue"));
    addEventListener("afterprint", () => showNow("value"));
    matchMedia("print").onchange = (query) => showNow(query.matches ? "defaultValue" : "value");
  }

  for (const form of all("form.explore")) if (form.dataset.states) start(form);
})();
