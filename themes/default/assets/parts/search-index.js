// Finding and ranking steps. The build gives only their text, which is indexed here on first use.
(() => {
  const { tokens, spaced, inThousands, synonyms, distance, isUnspaced } = chalkup.searchWords;
  const { stems, joinsWords } = chalkup.searchForms;
  const LIKENESS = { same: 1, form: 0.7, start: 0.5, part: 0.45, misspelt: 0.4 };
  const WORTH = { title: 6, heading: 3, text: 1, underTitle: 1 };
  const BONUS = { title: 8e4, whole: 4e4, asTyped: 2e4, begun: 1e4, inHeading: 5e3 };
  const MOST_TERMS = 16;
  const SHORTEST_PART = 4;

  const pages = [];
  const steps = [];
  const places = new Map(); // for each word, the steps that hold it: 2n, or 2n + 1 in a heading
  const forms = new Map(); // for each language, and each stem in it, its words
  let shards = 1;

  chalkup.addToIndex = (total, entries, languages = {}) => {
    shards = total;
    for (const [href, title, chapter, passages] of entries) {
      pages.push({ href, title, chapter, passages, language: languages[href] ?? "en" });
    }
  };

  const listAt = (map, key) => map.get(key) ?? map.set(key, []).get(key);

  // Gives a function that lists the words of a text in `language` as standing at some place.
  function readerOf(language) {
    const seen = new Map(); // most of what stands between two spaces has been met before
    const [met, byStem] = [new Set(), new Map()];
    forms.set(language, byStem);
    function listOf(word) {
      if (!met.has(word)) for (const stem of stems(word, language)) listAt(byStem, stem).push(word);
      met.add(word);
      return listAt(places, word);
    }
    return (text, place) => {
      const parts = [];
      for (const chunk of text.split(/\s+/)) {
        let known = seen.get(chunk);
        if (!known) {
          const words = tokens(chunk);
          known = { text: words.join(" "), lists: words.map(listOf) };
          seen.set(chunk, known);
        }
        for (const list of known.lists) if (list[list.length - 1] !== place) list.push(place);
        if (known.text) parts.push(known.text);
      }
      return spaced(parts);
    };
  }

  function build() {
    const readers = {};
    const { compare } = new Intl.Collator("en", { numeric: true });
    for (const page of pages.sort((a, b) => compare(a.href, b.href))) {
      page.top = steps.length;
      readers[page.language] ??= readerOf(page.language);
      const read = readers[page.language];
      for (const [anchor, heading, text] of page.passages) {
        const headingWords = read(anchor ? heading : page.title, 2 * steps.length + 1);
        const words = headingWords.trimEnd() + read(text, 2 * steps.length);
        steps.push({ page, anchor, heading, text, headingWords, words });
      }
    }
  }

  // The words that hold a typed one, in languages that write "Konfusionsmatrix".
  function compounds(typed) {
    if (typed.length < SHORTEST_PART || /\d/.test(typed)) return [];
    return [...forms].flatMap(([language, byStem]) => {
      if (!joinsWords(language)) return [];
      const parts = stems(typed, language).filter((stem) => stem.length >= SHORTEST_PART);
      return [...byStem].flatMap(([stem, words]) =>
        parts.some((part) => stem.includes(part)) ? words : [],
      );
    });
  }

  // The site's words that a typed one may mean, each with its likeness.
  function meanings(typed) {
    const found = new Map();
    const note = (word, likeness) => places.has(word) && found.set(word, likeness);
    for (const word of compounds(typed)) note(word, LIKENESS.part);
    for (const word of places.keys()) if (word.startsWith(typed)) note(word, LIKENESS.start);
    const related = [...forms].flatMap(([language, byStem]) =>
      stems(typed, language).flatMap((stem) => byStem.get(stem) ?? []),
    );
    for (const word of [...related, ...synonyms(typed)]) note(word, LIKENESS.form);
    const grouped = inThousands(typed);
    if (grouped.includes(" ") && placesOf(grouped).length) found.set(grouped, LIKENESS.form);
    note(typed, LIKENESS.same);
    const slips = /\d/.test(typed) ? 0 : Math.min(2, typed.length >> 2);
    for (let most = 1; most <= slips && !found.size; most++) {
      for (const word of places.keys()) {
        if (distance(typed, word, most) <= most) note(word, LIKENESS.misspelt);
      }
    }
    return found;
  }

  // A term is a word or, in a script without spaces, two neighbouring characters.
  function termsOf(typed) {
    const isPair = (at) => isUnspaced(typed[at] ?? "") && isUnspaced(typed[at + 1] ?? "");
    const terms = typed.flatMap((word, at) => {
      if (isPair(at)) return `${word} ${typed[at + 1]}`;
      return isPair(at - 1) ? [] : word;
    });
    return [...new Set(terms)].slice(0, MOST_TERMS);
  }

  function placesOf(word) {
    if (!word.includes(" ")) return places.get(word);
    return (places.get(word.split(" ")[0]) ?? []).filter((place) =>
      steps[place >> 1][place & 1 ? "headingWords" : "words"].includes(` ${word} `),
    );
  }

  // What a term is worth in each step. A rare one is worth more.
  function weigh(term) {
    const words = term.includes(" ") ? new Map([[term, LIKENESS.same]]) : meanings(term);
    const worth = new Float32Array(steps.length);
    let count = 0;
    for (const [word, likeness] of words) {
      for (const place of placesOf(word)) {
        const at = place >> 1;
        const where = place & 1 ? (steps[at].anchor ? WORTH.heading : WORTH.title) : WORTH.text;
        if (!worth[at]) count++;
        worth[at] = Math.max(worth[at], where * likeness);
      }
    }
    return { words, worth, rarity: Math.log(1 + steps.length / (count || 1)) };
  }

  // A page's steps that hold the most terms, counting those in its title.
  function bestSteps(page, terms) {
    const inTitle = ({ worth }) => worth[page.top] > WORTH.text;
    const onPage = new Set();
    let hits = [];
    for (let at = page.top; steps[at]?.page === page; at++) {
      let [held, score, hasOwn] = [0, 0, false];
      for (const term of terms) {
        const worth = term.worth[at] + (at > page.top && inTitle(term) ? WORTH.underTitle : 0);
        if (!worth) continue;
        onPage.add(term);
        held++;
        score += worth * term.rarity;
        hasOwn ||= term.worth[at] > 0;
      }
      if (!hasOwn || held < hits[0]?.held) continue;
      if (held > hits[0]?.held) hits = [];
      hits.push({ step: steps[at], held, score });
    }
    const isNamed = terms.some(({ worth }) => worth[page.top] === WORTH.title);
    return { hits, held: onPage.size, isNamed };
  }

  // Gives what a step earns for holding the words in order, with nothing but symbols between.
  function phraseBonus(query, typed) {
    const escaped = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    const start = ` ${typed.map(escaped).join(" (?:[^\\p{L}\\p{N} ] )*")}`;
    const [begun, whole] = [start, `${start} `].map((source) => new RegExp(source, "u"));
    const [title, literal] = [spaced(typed), new RegExp(escaped(query.trim()), "i")];
    return ({ anchor, headingWords, words, text }) => {
      if (!anchor && headingWords === title) return BONUS.title;
      if (typed.length < 2 || !begun.test(words)) return 0;
      if (!whole.test(words)) return BONUS.begun;
      if (whole.test(headingWords)) return BONUS.whole + BONUS.asTyped + BONUS.inHeading;
      return BONUS.whole + (literal.test(text) ? BONUS.asTyped : 0);
    };
  }

  // The steps found, best first, and the words that matched.
  function find(query) {
    const typed = tokens(query);
    const terms = termsOf(typed).map(weigh);
    const found = pages.map((page) => bestSteps(page, terms));
    const most = found.reduce((best, { held }) => Math.max(best, held), 0);
    // A page whose title was typed may lack one word more than the best pages do.
    const hits = found.flatMap(({ hits, held, isNamed }) => (held + isNamed >= most ? hits : []));
    const bonus = phraseBonus(query, typed);
    for (const hit of hits) if (hit.held === terms.length) hit.score += bonus(hit.step);
    return {
      steps: hits.sort((a, b) => b.score - a.score).map((hit) => hit.step),
      typed: spaced(typed),
      words: new Set(terms.flatMap((term) => [...term.words.keys()].flatMap(tokens))),
    };
  }

  // Each translation has its index in a folder of its own.
  chalkup.openIndex = async (folder = "") => {
    const load = (shard) => chalkup.load(`search/${folder}${shard}.js`);
    await load(0);
    await Promise.all(Array.from({ length: shards }, (_, shard) => load(shard)));
    build();
    return find;
  };
})();
