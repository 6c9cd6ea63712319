// Search. The index is the site's own words, in a few files, and is scanned on each keystroke.
(() => {
  const { all, make, say } = chalkup;
  const form = document.querySelector(".search");
  const input = form.querySelector("input");
  const count = make("p", { role: "status" });
  const list = make("div", {});
  const panel = make("div", { className: "results", hidden: true }, count, list);
  form.append(panel);

  const SHOWN = 20;
  const WEIGHTS = { title: 100, heading: 10, text: 1 };
  const UNSPACED =
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
  const LETTER = /[\p{L}\p{N}]/u;
  const PLAIN = {
    ß: "ss",
    æ: "ae",
    œ: "oe",
    ø: "o",
    ł: "l",
    đ: "d",
    ı: "i",
    ς: "σ",
    "’": "'",
    "−": "-",
  };
  const fold = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "")
      .replace(/[ßæœøłđıς’−]/g, (letter) => PLAIN[letter])
      .normalize("NFC");

  const pages = [];
  let shards = 1;
  chalkup.addToIndex = (total, entries) => {
    shards = total;
    for (const [href, title, summary, chapter, parts] of entries) {
      const passages = [["", "", summary], ...parts].map(([anchor, heading, text]) => {
        return { anchor, heading, text, foldedHeading: fold(heading), foldedText: fold(text) };
      });
      pages.push({ href, title, chapter, passages, foldedTitle: fold(title) });
    }
  };

  // Where a word that starts with `term` begins. Scripts without spaces match anywhere.
  function find(text, term, from = 0) {
    let at = text.indexOf(term, from);
    if (UNSPACED.test(term[0])) return at;
    while (at > 0 && LETTER.test(text[at - 1]) && !UNSPACED.test(text[at - 1])) {
      at = text.indexOf(term, at + 1);
    }
    return at;
  }

  function rank(page, terms, phrase) {
    const points = page.passages.map(() => 0);
    let score = page.foldedTitle === phrase ? 1000 : 0;
    for (const term of terms) {
      let best = find(page.foldedTitle, term) < 0 ? 0 : WEIGHTS.title;
      page.passages.forEach(({ foldedHeading, foldedText }, index) => {
        let worth = find(foldedHeading, term) < 0 ? 0 : WEIGHTS.heading;
        worth ||= find(foldedText, term) < 0 ? 0 : WEIGHTS.text;
        points[index] += worth;
        best = Math.max(best, worth);
      });
      if (!best) return null;
      score += best;
    }
    const most = points.reduce((a, b) => Math.max(a, b));
    const passage = page.passages[points.indexOf(most)];
    return {
      page,
      passage,
      inTitle: score >= WEIGHTS.title * terms.length,
      score: score + most / 100,
    };
  }

  // Folding may change a text's length, so the snippet is cut and marked word by word.
  function snippet(text, terms) {
    const words = text.split(/(\s+|[。、，])/).filter(Boolean);
    const matches = (word) => terms.some((term) => find(fold(word), term) >= 0);
    let start = Math.max(0, words.findIndex(matches));
    for (let before = 0; start && before + words[start - 1].length < 40; )
      before += words[--start].length;
    const parts = [start ? "… " : ""];
    let length = 0;
    for (const word of words.slice(start)) {
      if (length > 150) return [...parts, " …"];
      parts.push(matches(word) ? make("mark", {}, word) : word);
      length += word.length;
    }
    return parts;
  }

  function result({ page, passage, inTitle }, terms) {
    const anchor = passage.anchor && !inTitle ? `#${passage.anchor}` : "";
    const text = passage.text || page.passages.find((part) => part.text)?.text || "";
    const where = [page.chapter, anchor && passage.heading].filter(Boolean).join(" › ");
    const title = make("b", {}, page.title);
    const link = make("a", { href: chalkup.root + page.href + anchor }, title);
    link.append(make("small", {}, where), make("div", {}, ...snippet(text, terms)));
    return link;
  }

  const index = chalkup.load("search/0.js").then(() => {
    return Promise.all(Array.from({ length: shards }, (_, n) => chalkup.load(`search/${n}.js`)));
  });
  const byAddress = new Intl.Collator("en", { numeric: true }).compare;

  async function search() {
    panel.hidden = !input.value.trim();
    count.textContent ||= say("loading");
    try {
      await index;
    } catch {
      count.textContent = say("not_loaded");
      return;
    }
    const phrase = fold(input.value).trim();
    const trimmed = phrase.split(/\s+/).map((word) => word.replace(/^["'(“]+|[.,;:!?"')”]+$/g, ""));
    const terms = trimmed.filter(Boolean);
    const found = terms.length
      ? pages.map((page) => rank(page, terms, phrase)).filter(Boolean)
      : [];
    found.sort((a, b) => b.score - a.score || byAddress(a.page.href, b.page.href));
    count.textContent = found.length ? say("results", { count: found.length }) : say("no_results");
    list.replaceChildren(...found.slice(0, SHOWN).map((match) => result(match, terms)));
  }

  input.oninput = input.onfocus = search;
  form.onsubmit = (event) => {
    event.preventDefault();
    search().then(() => list.querySelector("a")?.click());
  };
  form.onkeydown = (event) => {
    const stops = [input, ...all("a", list)];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) {
      event.preventDefault();
      stops.at((stops.indexOf(document.activeElement) + move) % stops.length).focus();
    } else if (event.key === "Escape") {
      input.focus();
      panel.hidden = true;
    }
  };
  list.onclick = () => (panel.hidden = true);
  for (const type of ["click", "focusin"]) {
    addEventListener(type, (event) => {
      if (!form.contains(event.target)) panel.hidden = true;
    });
  }
  search();
})();
