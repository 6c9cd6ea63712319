// Shows a lesson one step at a time: text on one side and figures on the other.
chalkup.ready(() => {
  const { all, make } = chalkup;
  const controls = document.querySelector(".deck-controls");
  if (!controls) return;
  const html = document.documentElement;
  const SMALLEST_FIT = 0.65;
  const SWIPE = 50;

  function arrange(slide) {
    const heading = slide.querySelector(":scope > h2");
    const figures = all(":scope > figure", slide);
    const rest = [...slide.childNodes].filter(
      (node) => node !== heading && !figures.includes(node),
    );
    slide.append(make("div", { className: "talk" }, ...rest));
    if (figures.length) slide.append(make("div", { className: "stage" }, ...figures));
    slide.classList.add("slide");
    return slide;
  }

  // Each step is a slide, and so is whatever stands before, between or after the steps.
  function slidesOf(article) {
    const slides = [];
    let loose = null;
    for (const node of [...article.childNodes]) {
      if (node.matches?.("section.step")) {
        slides.push(node);
        loose = null;
      } else if (loose || node.textContent.trim() || node.children?.length) {
        if (!loose) {
          loose = make("div", { className: slides.length ? "" : "title-slide" });
          node.before(loose);
          slides.push(loose);
        }
        loose.append(node);
      }
    }
    return slides.map(arrange);
  }

  const slides = all("main article").flatMap(slidesOf);
  const addressOf = (slide, index) =>
    slide.querySelector("h1[id], h2[id]")?.id ?? `slide-${index + 1}`;
  const addresses = slides.map(addressOf);
  let current = 0;

  // Shrink what overflows, within reason. What still overflows scrolls.
  function fit() {
    for (const box of [...all(".talk, .stage", slides[current]), slides[current]]) {
      const isTooWide = (formula) => formula.scrollWidth > formula.clientWidth + 1;
      const overflows = () =>
        box.scrollHeight > box.clientHeight + 1 || all(".katex-display", box).some(isTooWide);
      for (let size = 1; box !== slides[current] && size >= SMALLEST_FIT - 0.01; size -= 0.05) {
        box.style.setProperty("--fit", size);
        if (!overflows()) break;
      }
      if (overflows()) box.tabIndex = 0;
    }
  }

  function show(index) {
    current = Math.max(0, Math.min(index, slides.length - 1));
    for (const slide of slides) slide.classList.toggle("current", slide === slides[current]);
    html.classList.toggle("at-end", current === slides.length - 1);
    controls.querySelector(".deck-position").textContent = `${current + 1} / ${slides.length}`;
    fit();
  }

  function move(by) {
    show(current + by);
    history.replaceState(null, "", `#${addresses[current]}`);
  }

  function followAddress() {
    const id = decodeURIComponent(location.hash.slice(1));
    const target = document.getElementById(id);
    const holder = slides.findIndex((slide) => target?.contains(slide) || slide.contains(target));
    show(holder < 0 ? addresses.indexOf(id) : holder);
  }

  addEventListener("keydown", (event) => {
    const forward = html.dir === "rtl" ? -1 : 1;
    const moves = { PageDown: 1, PageUp: -1 };
    if (!event.target.matches("input, textarea, select")) {
      Object.assign(moves, {
        ArrowRight: forward,
        ArrowLeft: -forward,
        Home: -Infinity,
        End: Infinity,
      });
      if (!event.target.matches("button, summary, a")) moves[" "] = event.shiftKey ? -1 : 1;
      if (!event.target.matches(".talk, .stage, .slide"))
        Object.assign(moves, { ArrowDown: 1, ArrowUp: -1 });
    }
    if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(moves[event.key]);
  });

  let touched = null;
  addEventListener("touchstart", ({ target, touches }) => {
    const box = target.closest(".scroll, .katex-display, pre");
    const isBusy = target.closest("input") || box?.scrollWidth > box?.clientWidth + 1;
    touched = touches.length === 1 && !isBusy ? touches[0] : null;
  });
  addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!touched) return;
    const across = (touched.clientX - end.clientX) * (html.dir === "rtl" ? -1 : 1);
    const down = touched.clientY - end.clientY;
    if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) move(Math.sign(across));
  });

  for (const button of all("[data-move]", controls))
    button.onclick = () => move(+button.dataset.move);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  html.classList.add("deck");
  followAddress();
});
