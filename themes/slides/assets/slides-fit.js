// Sizes a slide for the screen. Everything starts at the least size that can be read, and grows.
(() => {
  const { all, deck } = chalkup;
  const SMALLEST_TEXT = 18; // pixels, up to 1280×720
  const STAGE = { usual: 0.58, widest: 0.66 }; // beside the talk, as a share of the slide
  const notesOf = new WeakMap();

  // The width at which a drawing's smallest text can be read. A photo has none.
  function leastWidth(picture) {
    const drawing = picture.querySelector(deck.DRAWING);
    const texts = drawing ? all("text", drawing) : [];
    const sizes = texts.map((text) => Number.parseFloat(getComputedStyle(text).fontSize));
    if (!sizes.length) return 0;
    const smallest = sizes.reduce((a, b) => Math.min(a, b));
    return Math.ceil((drawing.viewBox.baseVal.width * SMALLEST_TEXT) / smallest) + 1;
  }

  // Not even a pixel is let through, since it would bring a scroll bar.
  const isTooTall = (box) => box.scrollHeight > box.clientHeight;
  const isTooWide = (box) => box.scrollWidth > box.clientWidth;
  const overflows = (box) =>
    isTooTall(box) || [box, ...all(".scroll, .katex-display, pre", box)].some(isTooWide);

  // Sets and returns the largest value that fits, or else the least.
  function grow(box, property, least, most, fits) {
    let [low, high] = [least, most];
    for (let value = high; high - low > least / 100; value = (low + high) / 2) {
      box.style.setProperty(property, value);
      if (fits()) low = value;
      else high = value;
    }
    box.style.setProperty(property, low);
    return low;
  }

  function moveNotes(picture, talk) {
    const notes = all(":scope > .figure-note", picture);
    notesOf.set(picture, notes);
    talk.append(...notes);
  }

  function restore(picture) {
    const caption = picture.querySelector(":scope > figcaption");
    for (const note of notesOf.get(picture) ?? []) picture.insertBefore(note, caption);
    notesOf.delete(picture);
    picture.classList.remove("waiting");
    picture.style.minHeight = "";
    for (const image of all("img", picture))
      Object.assign(image.style, { maxWidth: "", maxHeight: "" });
  }

  // An image's box is cut to its shape, and a small one is at most doubled.
  function trim(image) {
    const { naturalWidth: width, naturalHeight: height } = image;
    const scale = Math.min(2, image.clientWidth / width, image.clientHeight / height);
    if (!width || !scale) return;
    Object.assign(image.style, {
      maxWidth: `${width * scale}px`,
      maxHeight: `${height * scale}px`,
    });
  }

  // Returns how many turns the pictures take, since those that don't fit together come one by one.
  function fitStage(slide, talk, stage, turn, { least, usual }) {
    const pictures = [...stage.children];
    const isCramped = () => overflows(stage) || isTooTall(slide);
    const growDrawings = () => grow(stage, "--drawn", least, least * 2, () => !isCramped());
    const widths = pictures.map(leastWidth);
    for (const [at, picture] of pictures.entries())
      picture.style.setProperty("--least", `${widths[at]}px`);
    const share = (Math.max(...widths) * least + 28) / (innerWidth * 0.92);
    slide.classList.toggle("beside", Boolean(talk) && share <= STAGE.widest);
    slide.style.setProperty("--stage", `${100 * Math.max(share, STAGE.usual)}%`);

    const turns = isCramped() ? pictures.length : 1;
    const shown = turns > 1 ? [pictures[Math.min(turn, turns - 1)]] : pictures;
    for (const picture of pictures) picture.classList.toggle("waiting", !shown.includes(picture));
    if (isCramped() && slide.matches(".beside")) moveNotes(shown[0], talk);
    slide.classList.toggle("tall", isCramped());
    let drawn = growDrawings();

    // A flat table may do much better across the whole slide, under the talk.
    const filled = shown.reduce((sum, picture) => sum + picture.offsetHeight, 0);
    if (slide.matches(".beside") && filled < stage.clientHeight * 0.45) {
      talk.style.setProperty("--text", usual);
      slide.classList.remove("beside");
      if (growDrawings() < drawn * 1.3) slide.classList.add("beside");
      drawn = growDrawings();
    }
    grow(stage, "--text", least, Math.min(usual, drawn * 1.2), () => !isCramped());
    return turns;
  }

  // A formula is broken only if it would otherwise keep the text small.
  function fitTalk(slide, talk, stage, { least, usual }) {
    talk.style.setProperty("--text", least);
    chalkup.drawn(talk);
    const others = stage && !isTooTall(stage) ? [slide, stage] : [slide];
    const fits = () => !overflows(talk) && !others.some(isTooTall);
    const size = grow(talk, "--text", least, usual * 1.25, fits);
    grow(talk, "--text", size, usual, () => {
      chalkup.drawn(talk);
      return fits();
    });
  }

  deck.isTooTall = isTooTall;
  deck.fit = (slide, turn) => {
    const [talk, stage] = ["talk", "stage"].map((name) => slide.querySelector(`:scope > .${name}`));
    const boxes = [slide, talk, stage].filter(Boolean);
    const least = Math.max(1, Math.min(innerWidth / 1280, innerHeight / 720));
    const usual = Math.max(1, Math.min(innerWidth / 850, innerHeight / 560));
    const isPhone = matchMedia("(max-width: 49.99rem), (max-height: 30rem)").matches;
    for (const box of boxes) box.style.cssText = `--text: ${least}; --drawn: ${least}`;
    if (stage) [...stage.children].forEach(restore);
    slide.style.setProperty("--text", usual);
    slide.classList.remove("tall");
    slide.classList.add("fitting");
    slide.classList.toggle("fitted", !isPhone);
    const turns = stage && !isPhone ? fitStage(slide, talk, stage, turn, { least, usual }) : 1;
    if (talk && !isPhone) fitTalk(slide, talk, stage, { least, usual });
    if (!isPhone) all(".photo img", slide).forEach(trim);
    slide.classList.remove("fitting");
    chalkup.drawn(slide);
    for (const box of boxes) {
      if (isTooTall(box) || isTooWide(box)) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
    return turns;
  };
})();
