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
    pairs(`
      ß:ss æ:ae œ:oe ø:o ł:l đ:d ı:i ς:σ −:- ∣:| ⁄:/ ∗:* !=:≠ <=:≤ >=:≥ ⩽:≤ ⩾:≥
      \u0649:\u064a \u06cc:\u064a \u06a9:\u0643 \u0671:\u0627 \u0629:\u0647 \u0640:
      \u066a:% \u066b:. \u066c:,`),
  );
  const SPELLINGS = new RegExp(Object.keys(PLAIN).join("|"), "g");
  const NAMES = pairs(`
    α:alpha β:beta γ:gamma δ:delta ε:epsilon ζ:zeta η:eta θ:theta ι:iota κ:kappa λ:lambda μ:mu ν:nu
    ξ:xi π:pi ρ:rho σ:sigma τ:tau υ:upsilon φ:phi χ:chi ψ:psi ω:omega ∑:sigma ∑:sum ∏:product
    ∫:integral √:sqrt √:root ∞:infinity ∂:partial ∇:nabla %:percent ≈:approx ≠:neq ≤:leq ≥:geq ±:pm
    ×:times ∪:union ∩:intersection °:degree`);
  // Only a letter loses its marks, since ≠ is = with a stroke.
  const ACCENTED = /(\p{L})[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670]+/gu;
  const ARABIC_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/g; // each row starts at a multiple of 16

  function tokens(text) {
    const folded = text
      .normalize("NFKD")
      .toLowerCase()
      .replace(ACCENTED, "$1")
      .replace(/[\u00ad\u200b-\u200f\u2060-\u2064]/g, "")
      .replace(SPELLINGS, (typed) => PLAIN[typed])
      .replace(ARABIC_DIGIT, (digit) => digit.charCodeAt() % 16)
      .normalize("NFC");
    return folded.match(TOKEN) ?? [];
  }

  const ungrouped = (number) => number.replace(/[.,](?=(?:\d\d,)*\d{3}(?!\d))/g, "");
  // The tokens of a number whose thousands are set apart by spaces or apostrophes.
  const inThousands = (word) =>
    ungrouped(word).replace(/^\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, " "));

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

  chalkup.searchWords = { tokens, spaced, ungrouped, inThousands, synonyms, distance, isUnspaced };
})();
