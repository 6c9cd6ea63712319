// The colour switch, copy buttons, wide items, and the door to search.
(() => {
  const { all, make, say, stored } = chalkup;
  const COLOURS = "chalkup:colours";
  const html = document.documentElement;
  if (stored(COLOURS)) html.dataset.colours = stored(COLOURS);

  function switchColours(button) {
    const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const isDark = () => (html.dataset.colours ? html.dataset.colours === "dark" : systemIsDark);
    button.ariaPressed = isDark();
    button.onclick = () => {
      html.dataset.colours = isDark() ? "light" : "dark";
      stored(COLOURS, html.dataset.colours);
      button.ariaPressed = isDark();
    };
  }

  function addCopyButton(block) {
    const button = make("button", { type: "button", ariaLive: "polite" }, say("copy"));
    button.onclick = async () => {
      const code = block.querySelector("code");
      try {
        await navigator.clipboard.writeText(code.textContent);
      } catch {
        getSelection().selectAllChildren(code); // a page without HTTPS has no clipboard
        if (!document.execCommand("copy")) return;
      }
      button.textContent = say("copied");
      setTimeout(() => (button.textContent = say("copy")), 1500);
    };
    block.append(button);
  }

  // Only a box that really scrolls needs to be a tab stop.
  function fitWideItems(within) {
    const wide = all(":not(.katex-display) > .katex:not(.scroll)", within).filter((formula) => {
      const room = formula.closest("p, li, div, article").clientWidth;
      return room && all(".base", formula).some((part) => part.offsetWidth > room);
    });
    for (const formula of wide) formula.classList.add("scroll");
    const boxes = all(".scroll, .katex-display, pre, article", within);
    const widths = boxes.map((box) => [box.scrollWidth, box.clientWidth]);
    const PRINTED_WIDTH = 640 * (18 / 14.7); // of a page, in the screen's larger type
    boxes.forEach((box, index) => {
      const [needed, room] = widths[index];
      if (needed > room || !room) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
      box.classList.toggle("more", needed > room);
      if (needed > room) box.style.setProperty("--shrink", Math.min(1, PRINTED_WIDTH / needed));
    });
  }

  // On a phone, a wide table starts where its highlight can be seen.
  function revealHighlights() {
    for (const box of all("figure .scroll.more")) {
      const frame = box.getBoundingClientRect();
      const ends = all("text.computed", box).map((cell) => cell.getBoundingClientRect().right);
      const isHidden = ends.length && Math.min(...ends) > frame.right;
      if (isHidden) box.scrollLeft = Math.min(...ends) - frame.right + 20;
    }
  }

  function openSearch(form) {
    form.onsubmit = (event) => event.preventDefault();
    const start = () => chalkup.load("parts/search.js");
    for (const type of ["focusin", "input"]) form.addEventListener(type, start, { once: true });
  }

  chalkup.ready(() => {
    all(".colours").forEach(switchColours);
    all(".code").forEach(addCopyButton);
    all(".search").forEach(openSearch);
  });
  chalkup.fitWideItems = fitWideItems;
  addEventListener("load", () =>
    document.fonts.ready.then(() => fitWideItems()).then(revealHighlights),
  );
  addEventListener("resize", () => matchMedia("print").matches || fitWideItems());
})();
