// Moves through a deck by keys, swipes, buttons and addresses.
chalkup.ready(() => {
  const { all } = chalkup;
  const { slidesOf, fit, isTooTall, showHighlight, addOverview } = chalkup.deck;
  const controls = document.querySelector(".deck-controls");
  if (!controls) return;
  const html = document.documentElement;
  const forward = html.dir === "rtl" ? -1 : 1;
  const SWIPE = 50;

  const slides = all("main article").flatMap(slidesOf);
  const addresses = slides.map(
    (slide, index) => slide.querySelector("h1[id], h2[id]")?.id ?? `slide-${index + 1}`,
  );
  const overview = document.querySelector(".deck-overview");
  const setOverview =
    overview && addOverview(overview, controls.querySelector(".deck-menu"), slides, addresses);
  let [current, turn, turns] = [0, 0, 1]; // a slide's figures may take turns

  function show(index = current, wantedTurn = turn) {
    slides[current].classList.remove("current");
    current = Math.max(0, Math.min(index, slides.length - 1));
    slides[current].classList.add("current");
    turns = fit(slides[current], wantedTurn);
    showHighlight(slides[current]);
    turn = Math.min(wantedTurn, turns - 1);
    html.classList.toggle("at-start", current === 0);
    html.classList.toggle("at-end", current === slides.length - 1 && turn === turns - 1);
    html.classList.toggle("highlighting", Boolean(slides[current].querySelector(".computed")));
    const part = turns > 1 ? `.${turn + 1}` : "";
    controls.querySelector(".deck-position").textContent =
      `${current + 1}${part} / ${slides.length}`;
  }

  function move(by) {
    if (turn + by >= 0 && turn + by < turns) show(current, turn + by);
    else if (slides[current + by]) show(current + by, by < 0 ? Infinity : 0);
    else if (!Number.isFinite(by)) show(by, 0);
    history.replaceState(null, "", `#${addresses[current]}`);
  }

  // What is out of sight on this slide comes before the next one.
  function scrollOrMove(by) {
    const boxes = [slides[current], ...all(".talk, .stage", slides[current])];
    const hasScrolled = boxes.filter(isTooTall).some((box) => {
      const before = box.scrollTop;
      box.scrollTop += by * box.clientHeight * 0.8;
      return Math.abs(box.scrollTop - before) > 1;
    });
    if (!hasScrolled) move(by);
  }

  function followAddress() {
    const id = decodeURIComponent(location.hash.slice(1));
    const target = document.getElementById(id);
    const holder = slides.findIndex((slide) => target?.contains(slide) || slide.contains(target));
    const pictures = holder < 0 ? [] : all(".stage > *", slides[holder]);
    const picture = pictures.findIndex((one) => one.contains(target));
    show(holder < 0 ? addresses.indexOf(id) : holder, Math.max(0, picture));
  }

  // A control keeps only the keys that it needs, and a clicked button needs none.
  let wasClicked = false;
  addEventListener("pointerdown", () => {
    wasClicked = true;
  });
  function belongsTo(control, key) {
    if (key.startsWith("Page") || key === "Escape") return false;
    if (control.matches("[type=range]")) return /^(Arrow|Home|End)/.test(key);
    if (control.matches("textarea, select, video, audio")) return true;
    if (control.matches("input:not([type=radio], [type=checkbox])")) {
      return !/^Arrow(Up|Down)/.test(key) && !control.closest("[data-result=right]");
    }
    if (wasClicked) return false;
    if (key === " ") return control.matches("button, summary, input:not([type=radio]:checked)");
    return key.startsWith("Arrow") && control.matches("[type=radio], .more");
  }

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") wasClicked = false;
    if (event.altKey || event.ctrlKey || event.metaKey || belongsTo(target, key)) return;
    const isOverview = overview?.hidden === false;
    const action = {
      o: () => setOverview?.(!isOverview),
      Escape: () => setOverview?.(false),
      ...(!isOverview && {
        " ": () => scrollOrMove(event.shiftKey ? -1 : 1),
        PageDown: () => scrollOrMove(1),
        PageUp: () => scrollOrMove(-1),
        ArrowDown: () => scrollOrMove(1),
        ArrowUp: () => scrollOrMove(-1),
        ArrowRight: () => move(forward),
        ArrowLeft: () => move(-forward),
        Home: () => move(-Infinity),
        End: () => move(Infinity),
      }),
    }[key];
    if (!action) return;
    event.preventDefault();
    target.blur();
    action();
  });

  let touched = null;
  addEventListener("touchstart", ({ target, touches }) => {
    const isBusy = target.closest("input, .more, .deck-overview");
    touched = touches.length === 1 && !isBusy ? touches[0] : null;
  });
  addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!touched) return;
    const across = (touched.clientX - end.clientX) * forward;
    const down = touched.clientY - end.clientY;
    if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) move(Math.sign(across));
  });

  const refit = () => matchMedia("print").matches || show();
  for (const button of all("[data-move]", controls))
    button.onclick = () => move(+button.dataset.move);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", refit);
  for (const type of ["load", "toggle"]) {
    for (const slide of slides)
      slide.addEventListener(type, () => slide === slides[current] && refit(), true);
  }
  document.fonts.addEventListener("loadingdone", refit);
  html.classList.add("deck");
  followAddress();
});
