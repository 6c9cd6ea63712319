// Reads a typed answer, and looks for it in the ranges that document/marking.py gave the page.
// A number is [top, bottom] in BigInts.
(() => {
  const DIGIT = /\p{Nd}/u;
  const DECIMAL = String.raw`(?:\d(?:[\d.,' ]*[\d.,])?|[.,]\d+)(?:[eE][-+]?\d{1,3})?`;
  const NUMBER = new RegExp(
    String.raw`^([-+]?) ?(?:(\d+) (?=\d+ ?/))?(${DECIMAL})(?: ?([/:]) ?(-?)(${DECIMAL}))? ?(%?)$`,
  );
  const TIMES_TEN = / ?[xX×*·⋅] ?10 ?(?:\^|\*\*) ?[({]?([-+]?\d+)[)}]?/g;
  const OPERATION = /[\d)%] ?[-+*×x·⋅/÷:^=(] ?[-\d(.,]|[√π!]|(?:sqrt|ln|log|exp|sin|cos|tan) ?\(/;

  // Every script's digits run from 0 to 9 in a row.
  function latin(digit) {
    let before = 0;
    while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
    return before % 10;
  }

  const plain = (text, mark) =>
    text
      .replace(/(\p{Nd})([¼-¾⅐-⅞])/u, "$1 $2")
      .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^$&")
      .normalize("NFKC")
      .replace(/\.\.\.(?!\p{Nd})/gu, "")
      .replace(/\p{Cf}/gu, "")
      .replace(/\p{Nd}/gu, latin)
      .replace(/[−‐-―]|^[ー负負]/g, "-")
      .replace(/[⁄∕]/g, "/")
      .replace(/[٫。]/g, mark)
      .replace(/[٬’]/g, "'")
      .replace(/[،、]/g, ",")
      .replace(/٪/g, "%")
      .replace(/\s+/g, " ")
      .trim();

  // Less what a student may put around a number: `x = `, `≈`, the unit and a currency sign.
  function bare(typed, unit, mark) {
    let text = plain(typed, mark).replace(/^(?:\p{L}[^=≈<>!]*)?[=≈] ?|^~ ?|\.$/gu, "");
    let name = unit === "%" ? "" : plain(unit, mark).replace(/\.$/, "");
    if (!text.includes(name)) name = name.replaceAll("^", ""); // as in dm3
    const before = text.slice(0, -name.length);
    if (name && text.endsWith(name) && !/\p{L}$/u.test(before)) text = before;
    else if (name && text.startsWith(name)) text = text.slice(name.length);
    text = text.replace(/(?!¢)(?:\b(?:R|US))?\p{Sc}/gu, " ").replace(/ +/g, " ");
    text = text.trim().replace(/^% ?(.*)/, "$1%");
    text = text.replace(/(\d)[.,/]--?$/, "$1"); // a whole price
    return /[/:]/.test(text) ? text : text.replace(TIMES_TEN, "e$1");
  }

  // With `mark` as the decimal mark, and any other between groups of digits.
  function decimalOf(text, mark) {
    const [digits, exponent = 0] = text.split(/e/i);
    const [whole, decimals = "", extra] = digits.split(mark);
    const isSound = /^(?:\d*|[1-9]\d{0,2}(\D)(?:\d{2,3}\1)*\d{3})$/.test(whole);
    if (!isSound || extra !== undefined || !/^(?:\d{3} )*\d*$/.test(decimals)) return null;
    const shift = BigInt(exponent) - BigInt(decimals.replaceAll(" ", "").length);
    const top = BigInt((whole + decimals).replace(/\D/g, ""));
    return shift < 0 ? [top, 10n ** -shift] : [top * 10n ** shift, 1n];
  }

  function numberOf([, sign, whole = 0, above, , minus, below = "1"], mark, divisor) {
    const [a, b] = [above, below].map((part) => decimalOf(part, mark));
    if (!a || !b?.[0]) return null;
    const bottom = a[1] * b[0];
    const top = a[0] * b[1] + BigInt(whole) * bottom;
    return [(sign === "-") !== (minus === "-") ? -top : top, bottom * divisor];
  }

  const fraction = (text) => [...text.split("/"), 1].map(BigInt);
  const atMost = (a, b) => a[0] * b[1] <= b[0] * a[1];

  function verdictOn(number, hasPercent, bands) {
    const holds = (range) => {
      const [low, high = low] = range.split(":").map(fraction);
      return atMost(low, number) && atMost(number, high);
    };
    const band = bands.find(
      ([, ranges, percent]) => percent !== !hasPercent && ranges.split(" ").some(holds),
    );
    return band ? band[0] : "wrong";
  }

  // Gives [the key of the verdict's words, or the position of a mistake; any text to leave out].
  chalkup.markTyped = (typed, bands, unit, mark) => {
    if (!typed.trim()) return ["unanswered"];
    if (typed.length > 5000) return ["unreadable"];
    const text = bare(typed, unit, mark);
    const parts = NUMBER.exec(text);
    if (!parts) {
      if (OPERATION.test(text)) return ["sum"];
      const around = text.replace(/[-+]?[.,]?\d(?:[\d.,'/ ]*\d)?/, " ").trim();
      const isExtra = around && around !== text && around !== "-";
      return isExtra ? ["extra", around] : ["unreadable"];
    }
    const hasPercent = parts[7] === "%";
    if (hasPercent && unit && unit !== "%") return ["extra", "%"];
    // The page's language comes first, and the other mark counts where it alone makes sense.
    const [verdict, otherwise] = [mark, mark === "." ? "," : "."]
      .map((each) => numberOf(parts, each, hasPercent && !unit ? 100n : 1n))
      .filter(Boolean)
      .map((number) => verdictOn(number, hasPercent, bands));
    if (verdict === "right" || verdict === undefined) return [verdict ?? "unreadable"];
    if (otherwise === "right") return ["ambiguous"];
    return [parts[4] === ":" && verdict === "wrong" ? "sum" : verdict]; // 2:30 may be a time
  };
})();
