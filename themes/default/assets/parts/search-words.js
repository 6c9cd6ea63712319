// How search reads text: what a word is, and which words may stand for one another.
(() => {
  const UNSPACED =
    /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}]/u;
  const GREEK = "\\p{sc=Greek}";
  // Where a script has no spaces, each character is a token. So is each symbol.
  const TOKEN = new RegExp(
    `(?!\\p{P})${UNSPACED.source}|${GREEK}+|\\d+(?:[.,]\\d+)+|[\\p{S}%‰#&@*/]` +
      `|(?:(?!${UNSPACED.source}|${GREEK})[\\p{L}\\p{N}\\p{M}])+`,
    "gu",
  );
  const pairs = (text) =>
    text
      .trim()
      .split(/\s+/)
      .map((pair) => pair.split(":"));
  const PLAIN = Object.fromEntries(
    pairs("ß:ss æ:ae œ:oe ø:o ł:l đ:d ı:i ς:σ ى:ي ة:ه ـ: −:- ∣:| ⁄:/ ∗:* !=:≠ <=:≤ >=:≥ ⩽:≤ ⩾:≥"),
  );
  const SPELLINGS = new RegExp(Object.keys(PLAIN).join("|"), "g");
  const NAMES = pairs(`
    α:alpha β:beta γ:gamma δ:delta ε:epsilon ζ:zeta η:eta θ:theta ι:iota κ:kappa λ:lambda μ:mu ν:nu
    ξ:xi π:pi ρ:rho σ:sigma τ:tau υ:upsilon φ:phi χ:chi ψ:psi ω:omega ∑:sigma ∑:sum ∏:product
    ∫:integral √:sqrt √:root ∞:infinity ∂:partial ∇:nabla %:percent ≈:approx ≠:neq ≤:leq ≥:geq ±:pm
    ×:times ∪:union ∩:intersection °:degree`);
  // Only a letter loses its marks, since ≠ is = with a stroke.
  const ACCENTED = /(\p{L})[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f]+/gu;

  function tokens(text) {
    const folded = text
      .normalize("NFKD")
      .toLowerCase()
      .replace(ACCENTED, "$1")
      .replace(/[\u00ad\u200b-\u200f\u2060-\u2064]/g, "")
      .replace(SPELLINGS, (typed) => PLAIN[typed])
      .normalize("NFC");
    return folded.match(TOKEN) ?? [];
  }

  // Arabic and Hebrew join "and", "the" and prepositions to the front of a word.
  const PREFIXES = [
    /^[وف](?=...)/,
    /^[وف]?[بكل](?=...)/,
    /^[وف]?(?:[بك]?ال|لل)(?=..)/,
    /^ו?[הבכלמש]?(?=...)/,
  ];
  const ENDING = /(?:ications?|ations?|ions?|ing|ied|ies|ices|ily|ly|ed|e[nrs]|[ie]x|[aeyos])$/;

  const ungrouped = (number) => number.replace(/[.,](?=(?:\d\d,)*\d{3}(?!\d))/g, "");
  // The tokens of a number whose thousands are set apart by spaces or apostrophes.
  const inThousands = (word) =>
    ungrouped(word).replace(/^\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, " "));

  // Two words are forms of one another if they share a stem.
  function stems(word) {
    if (/^[\d.,]+$/.test(word)) return [word, ungrouped(word)];
    if (word[0] > "\u058f") return [word, ...PREFIXES.map((prefix) => word.replace(prefix, ""))];
    const cut = (whole) => whole.replace(ENDING, "").replace(/(\D)\1$/, "$1");
    return [word, ...[cut(word), cut(cut(word))].filter((stem) => stem.length > 2)];
  }

  const synonyms = (word) => NAMES.filter((pair) => pair.includes(word)).flat();

  // How many letters must be added, dropped, changed or swapped. Gives up past `most`.
  function distance(a, b, most) {
    if (Math.abs(a.length - b.length) > most) return Infinity;
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    if (at === a.length || at === b.length) return Math.abs(a.length - b.length);
    if (!most) return Infinity;
    const after = (inA, inB) => distance(a.slice(at + inA), b.slice(at + inB), most - 1);
    const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
    return 1 + Math.min(after(1, 0), after(0, 1), after(1, 1), isSwap ? after(2, 2) : Infinity);
  }

  // Tokens with a space on each side, in which a word or a phrase is a plain substring.
  const spaced = (list) => ` ${list.join(" ")} `;
  const isUnspaced = (token) => UNSPACED.test(token);

  chalkup.searchWords = { tokens, spaced, stems, inThousands, synonyms, distance, isUnspaced };
})();
