// Cuts a lesson into slides, each with its talk and its stage of figures and photos.
(() => {
  const { all, make } = chalkup;
  const MEDIA = "img, video, iframe";
  const DRAWING = "svg.grid, svg.plot";
  const BROAD = 540; // a drawing wider than this is printed under the talk, to stay legible

  const isPicture = (node) =>
    node.matches?.(`figure, ${MEDIA}`) ||
    (node.matches?.("p") && !node.textContent.trim() && node.querySelector(MEDIA));

  function arrange(slide) {
    const heading = slide.querySelector(":scope > h2");
    const parts = [...slide.childNodes].filter((node) => node !== heading);
    const pictures = parts
      .filter(isPicture)
      .map((node) => (node.matches("figure, p") ? node : make("p", {}, node)));
    for (const picture of pictures)
      picture.classList.toggle(
        "photo",
        !picture.querySelector(DRAWING) && Boolean(picture.querySelector(MEDIA)),
      );
    const talk = make("div", { className: "talk" }, ...parts.filter((node) => !isPicture(node)));
    const exercises = all(":scope > .exercise", talk);
    talk.classList.toggle("quiz", exercises.length > 1);
    if (talk.children.length || talk.textContent.trim()) slide.append(talk);
    if (pictures.length) slide.append(make("div", { className: "stage" }, ...pictures));
    const isBroad = (drawing) => drawing.viewBox.baseVal.width > BROAD;
    slide.classList.add("slide");
    slide.classList.toggle("broad", all(DRAWING, slide).some(isBroad));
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

  chalkup.deck = { DRAWING, slidesOf };
})();
