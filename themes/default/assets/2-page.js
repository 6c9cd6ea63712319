// Frames, wide items, and the doors to search and copy buttons.
(() => {
  const { all } = chalkup;

  // Only a box that really scrolls needs to be a tab stop.
  function fitWideItems(within) {
    const wide = all(":not(.katex-display) > .katex:not(.scroll)", within).filter((formula) => {
      const room = formula.closest("p, li, div, article").clientWidth;
      return room && all(".base", formula).some((part) => part.offsetWidth > room);
    });
    for (const formula of wide) formula.classList.add("scroll");
    const boxes = all(".scroll, .katex-display, pre, article", within);
    const widths = boxes.map((box) => [box.scrollWidth, box.clientWidth]);
    const PRINTED_WIDTH = 640 * (18 / 14); // of a page, in the screen's larger type
    boxes.forEach((box, index) => {
      const [needed, room] = widths[index];
      if (needed > room || !room) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
      box.classList.toggle("more", needed > room);
      if (needed > room) box.style.setProperty("--shrink", Math.min(1, PRINTED_WIDTH / needed));
    });
  }

  // Few tables are too large for a screen or a page, so what deals with those comes when needed.
  let hasTableScripts = false;
  function fetchTableScripts(within) {
    const isLarge = ({ viewBox: { baseVal } }) => baseVal.width > 700 || baseVal.height > 400;
    hasTableScripts ||= Boolean(chalkup.excerpt); // a single-file export holds them
    if (hasTableScripts || document.readyState === "loading") return;
    hasTableScripts =
      all(".more > [data-columns], article table", within).length > 0 ||
      all("svg[data-rows]", within).some(isLarge);
    if (hasTableScripts) chalkup.drawWith("tables.css", "tables.js", "tables-print.js");
  }

  // A frame that is narrowed to fit keeps the shape that its author gave it.
  function keepShape(frame) {
    const [width, height] = [frame.width, frame.height].map(Number);
    if (!width || !height || frame.style.height) return;
    Object.assign(frame.style, { aspectRatio: `${width} / ${height}`, height: "auto" });
  }

  function openSearch(form) {
    const start = () => chalkup.load("parts/search.js");
    form.onsubmit = (event) => {
      event.preventDefault();
      start().then(() => form.onsubmit(event)); // by then, the handler of search.js
    };
    for (const type of ["focusin", "input"]) form.addEventListener(type, start, { once: true });
  }

  const sought = new URLSearchParams(location.search).get("found");
  if (sought) history.replaceState(null, "", location.href.replace(location.search, ""));

  chalkup.ready(() => {
    if (sought) chalkup.load("parts/search-reveal.js").then(() => chalkup.reveal(sought));
    if (!chalkup.addCopyButton && all(".code").length) chalkup.load("parts/code.js");
    all("article iframe").forEach(keepShape);
    for (const task of all("li .task")) task.closest("li").classList.add("with-task");
    all(".search").forEach(openSearch);
  });
  chalkup.whenDrawn(fitWideItems);
  chalkup.whenDrawn(fetchTableScripts);
  const fitPage = () => matchMedia("print").matches || chalkup.drawn(document.body);
  addEventListener("load", () => document.fonts.ready.then(fitPage));
  document.fonts.addEventListener("loadingdone", fitPage);
  for (const type of ["toggle", "change"]) {
    addEventListener(
      type,
      ({ target }) => {
        const opened = target.closest?.("details, .tabs");
        if (opened) chalkup.drawn(opened);
      },
      true,
    );
  }
  // A phone's bars come and go as it scrolls, which changes only the height.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) fitPage();
    width = innerWidth;
  });
})();
