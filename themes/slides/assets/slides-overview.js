// A list of every lesson and step in a deck, to jump by.
chalkup.deck.addOverview = (overview, button, slides, addresses) => {
  const { make } = chalkup;
  const lessons = make("ol", {});
  const links = slides.map((slide, index) => {
    const heading = slide.querySelector("h1, h2")?.cloneNode(true);
    for (const part of heading ? chalkup.all(".katex-mathml, sup", heading) : []) part.remove();
    const link = make("a", { href: `#${addresses[index]}` }, heading?.textContent ?? index + 1);
    if (slide.matches(".title-slide")) lessons.append(make("li", {}, link, make("ol", {})));
    else (lessons.lastChild?.lastChild ?? lessons).append(make("li", { value: index + 1 }, link));
    return link;
  });
  // A deck of one lesson stands in a list of the others.
  const own = overview.querySelector(".this-deck");
  if (own) own.replaceWith(...lessons.children);
  else overview.append(lessons);

  function setOpen(isOpen) {
    overview.hidden = !isOpen;
    button.setAttribute("aria-expanded", isOpen);
    document.documentElement.classList.toggle("overviewing", isOpen);
    if (!isOpen) return document.activeElement.blur();
    const current = links[slides.findIndex((slide) => slide.matches(".current"))];
    for (const link of links) link.setAttribute("aria-current", link === current);
    current.focus();
  }

  button.onclick = () => setOpen(overview.hidden);
  overview.onclick = ({ target }) => {
    if (target.closest("a")) setOpen(false);
  };
  overview.onkeydown = (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = chalkup.all("a", overview);
    if (!by) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + by]?.focus();
  };
  return setOpen;
};
