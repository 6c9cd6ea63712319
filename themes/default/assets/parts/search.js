// The search box and its list of hits.
(() => {
  const { all, load, make, say } = chalkup;
  const AT_A_TIME = 20;
  const SNIPPET = { before: 40, length: 150 };
  const form = document.querySelector(".search");
  const input = form.querySelector("input");
  const count = make("p", { role: "status" });
  const list = make("div", {});
  const more = make("button", { type: "button", hidden: true }, say("more_results"));
  const panel = make("div", { className: "results", hidden: true }, count, list, more);
  let found = { steps: [] };

  // Before the other stylesheets, so that a site's own rules win.
  const style = make("link", {
    rel: "stylesheet",
    href: new URL("search.css", document.currentScript.src),
  });
  const styled = new Promise((done) => Object.assign(style, { onload: done, onerror: done }));
  document.head.prepend(style);
  styled.then(() => form.append(panel));

  const index = load("parts/search-words.js")
    .then(() => load("parts/search-forms.js"))
    .then(() => load("parts/search-index.js"))
    .then(() => chalkup.openIndex(form.dataset.index))
    .catch(() => null);

  // Folding may change a text's length, so the snippet is cut and marked piece by piece.
  function snippet(text) {
    const { tokens, spaced } = chalkup.searchWords;
    const pieces =
      text.match(/\s+|[\u0e00-\u0eff\u3000-\u9fff]|[^\s\u0e00-\u0eff\u3000-\u9fff]+/g) ?? [];
    const matches = (piece) => tokens(piece).some((word) => found.words.has(word));
    const opensPhrase = (piece, at) =>
      matches(piece) && spaced(tokens(pieces.slice(at, at + 40).join(""))).startsWith(found.typed);
    let start = pieces.findIndex(opensPhrase);
    if (start < 0) start = Math.max(0, pieces.findIndex(matches));
    for (let before = 0; start && before < SNIPPET.before; start--)
      before += pieces[start - 1].length;
    const parts = [start ? "… " : ""];
    let length = 0;
    for (const piece of pieces.slice(start)) {
      if (length > SNIPPET.length) return [...parts, " …"];
      parts.push(matches(piece) ? make("mark", {}, piece) : piece);
      length += piece.length;
    }
    return parts;
  }

  // The page that opens is told what was found, in case a tab or a closed block hides it.
  function follow(event, step) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    panel.hidden = true;
    const matched = new Set(step.words.split(" ").filter((word) => found.words.has(word)));
    const sought = [found.typed.trim(), ...[...matched].slice(0, 20)].join(";");
    const address = new URL(event.currentTarget.href);
    address.searchParams.set("found", sought);
    event.preventDefault();
    location.assign(address);
  }

  function hit(step) {
    const { page, anchor, heading } = step;
    const text = step.text || (anchor ? "" : page.passages.find((part) => part[2])?.[2]) || "";
    return make(
      "a",
      {
        href: chalkup.root + page.href + (anchor && `#${anchor}`),
        onclick: (event) => follow(event, step),
      },
      make("b", {}, page.title),
      make("small", {}, [page.chapter, heading].filter(Boolean).join(" › ")),
      make("div", { dir: "auto" }, ...snippet(text)),
    );
  }

  function showMore() {
    const shown = list.children.length;
    list.append(...found.steps.slice(shown, shown + AT_A_TIME).map(hit));
    if (shown) list.children[shown].focus();
    more.hidden = list.children.length === found.steps.length;
  }

  async function search() {
    panel.hidden = !input.value.trim();
    count.textContent ||= say("loading");
    const [find] = await Promise.all([index, styled]);
    if (find) found = find(input.value);
    const total = found.steps.length;
    count.textContent = say(total ? "results" : find ? "no_results" : "not_loaded", {
      count: total,
    });
    list.replaceChildren();
    panel.scrollTop = 0;
    showMore();
  }

  input.oninput = input.onfocus = search;
  more.onclick = showMore;
  form.onsubmit = (event) => {
    event.preventDefault();
    search().then(() => list.querySelector("a")?.click());
  };
  form.onkeydown = (event) => {
    const stops = [input, ...all("a, button:not([hidden])", panel)];
    const move = { ArrowDown: 1, ArrowUp: stops.length - 1 }[event.key];
    if (move && !event.isComposing) {
      event.preventDefault();
      stops[(stops.indexOf(document.activeElement) + move) % stops.length].focus();
    } else if (event.key === "Escape") {
      input.focus();
      panel.hidden = true;
    }
  };
  for (const type of ["click", "focusin"]) {
    addEventListener(type, (event) => {
      if (!form.contains(event.target)) panel.hidden = true;
    });
  }
  search();
})();
