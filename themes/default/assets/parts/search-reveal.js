// On arriving from a search hit, opens the tab or the closed block that hides it.
(() => {
  const HIDER = "details, .tab";

  function open(element) {
    for (let box = element?.closest(HIDER); box; box = box.parentElement.closest(HIDER)) {
      if (box.matches("details")) box.open = true;
      else box.previousElementSibling?.control?.click();
    }
  }

  // The text from a heading to the next, by the block that can hide it. Answers are left alone.
  function textsUnder(heading, article) {
    const texts = new Map([[article, ""]]);
    const walker = document.createTreeWalker(article);
    walker.currentNode = heading ?? article;
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.matches?.(":is(h2, h3, h4, h5, h6)[id]")) break;
      const parent = node.parentElement;
      if (parent.closest(".exercise details, annotation, .katex-html")) continue;
      const box = parent.closest(HIDER) ?? article;
      const gap = node.matches?.("p, li, td, th, text, br") ? " " : "";
      texts.set(box, (texts.get(box) ?? "") + (node.nodeType === Node.TEXT_NODE ? node.data : gap));
    }
    return texts;
  }

  // `sought` is the typed phrase and each word that matched, with semicolons between.
  chalkup.reveal = async (sought) => {
    await chalkup.load("parts/search-words.js");
    const { tokens, spaced } = chalkup.searchWords;
    const heading = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const article = document.querySelector("article");
    if (!article) return;
    const wanted = sought.split(";").map((part) => spaced(tokens(part)));
    const boxes = [...textsUnder(heading, article)].map(([box, text]) => {
      const words = spaced(tokens(text));
      return { box, held: wanted.filter((part) => words.includes(part)).length };
    });
    const { box } = boxes.reduce((best, next) => (next.held > best.held ? next : best));
    open(heading);
    open(box);
    heading?.scrollIntoView();
    if (box !== article) box.scrollIntoView({ block: "nearest" });
  };
})();
