// Hovering over a reference, or focusing it, shows what it points to.
(() => {
  const REFERENCE = "a[data-preview], .katex a[href]";
  const ANSWER = ".solution, .exercise :is(.hint, [hidden])";
  const [DELAY, GRACE, GAP] = [150, 250, 6];
  const box = chalkup.make("div", { className: "preview", id: "chalkup-preview", role: "tooltip" });
  let current;
  let timer;
  chalkup.previews = {};

  const anchorOf = (link) => decodeURIComponent(link.hash.slice(1));

  function fromThisPage(link) {
    const found = document.getElementById(anchorOf(link));
    if (!found || found.closest(ANSWER)) return null;
    // An equation's id is on an empty element just before it.
    let part = found;
    while (part && !part.firstChild) part = part.nextElementSibling;
    box.lang = found.closest("[lang]")?.lang ?? "";
    return part?.cloneNode(true);
  }

  async function fromAnotherPage(link) {
    await chalkup.load(`previews/${link.dataset.preview}.js`);
    const { language, styles, parts } = chalkup.previews[link.dataset.preview];
    const linked = chalkup.all("link[rel=stylesheet]").map((sheet) => decodeURI(sheet.href));
    const missing = styles.filter((name) => !linked.some((href) => href.endsWith(`/${name}`)));
    await Promise.all(missing.map(chalkup.load));
    const { content } = chalkup.make("template", { innerHTML: parts[anchorOf(link)] ?? "" });
    for (const image of chalkup.all("[src]", content)) {
      image.setAttribute("src", new URL(image.getAttribute("src"), link.href));
    }
    box.lang = language;
    return content.firstElementChild;
  }

  // It is a picture of the part: nothing in it can be found by id, followed or focused.
  function stilled(part) {
    for (const control of chalkup.all(
      `${ANSWER}, .exercise, .explore, button, .footnote-ref`,
      part,
    )) {
      control.remove();
    }
    for (const element of [part, ...chalkup.all("*", part)]) {
      if (element instanceof SVGElement) continue;
      for (const name of [
        "id",
        "name",
        "href",
        "tabindex",
        "data-preview",
        "data-live",
        "hidden",
      ]) {
        element.removeAttribute(name);
      }
      if (element.localName === "details") element.open = true;
    }
    return part.localName === "li" ? chalkup.make("div", {}, ...part.childNodes) : part;
  }

  function place(link) {
    const at = link.getBoundingClientRect();
    const [above, below] = [at.top, innerHeight - at.bottom].map((room) => room - 2 * GAP);
    box.style.cssText = "left: 0";
    const isBelow = box.offsetHeight <= below || below >= above;
    const last = document.documentElement.clientWidth - box.offsetWidth - GAP;
    box.style.maxHeight = `${isBelow ? below : above}px`;
    box.style.left = `${Math.max(GAP, Math.min(at.left, last))}px`;
    box.style.top = `${isBelow ? at.bottom + GAP : at.top - GAP - box.offsetHeight}px`;
  }

  async function show(link) {
    const isHere = !link.dataset.preview || link.getAttribute("href").startsWith("#");
    const part = isHere ? fromThisPage(link) : await fromAnotherPage(link).catch(() => null);
    if (!part || link !== current) return;
    box.replaceChildren(stilled(part));
    document.body.append(box);
    link.setAttribute("aria-describedby", box.id);
    place(link);
  }

  function turnTo(link) {
    if (link === current) return;
    current?.removeAttribute("aria-describedby");
    box.remove();
    current = link;
    if (link) show(link);
  }

  function soon(link, delay) {
    clearTimeout(timer);
    timer = setTimeout(turnTo, delay, link);
  }

  const referenceAt = ({ target }) => target.closest?.(REFERENCE) ?? null;
  addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    if (box.contains(event.target)) return clearTimeout(timer);
    const link = referenceAt(event);
    soon(link, link ? DELAY : GRACE);
  });
  addEventListener("focusin", (event) => box.contains(event.target) || soon(referenceAt(event), 0));
  addEventListener("click", (event) => box.contains(event.target) || soon(null, 0));
  addEventListener("hashchange", () => turnTo(null));
  addEventListener("scroll", () => box.isConnected && place(current));
  box.addEventListener("load", () => place(current), true); // an image has taken its room
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !box.isConnected) return;
      event.stopPropagation();
      turnTo(null);
    },
    true,
  );
})();
