// Marks answers. The build supplies the key; this only reads what was typed and compares.
(() => {
  const { all, say } = chalkup;

  // A number as [top, bottom] in BigInts, or the key of the words that say why there is none.
  function readDecimal(text) {
    if (/^[1-9]\d{0,2},\d{3}$/.test(text)) return "ambiguous";
    if (/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text)) text = text.replaceAll(",", "");
    if (/^[1-9]\d{0,2}( \d{3})+([.,]\d+)?$/.test(text)) text = text.replaceAll(" ", "");
    const parts = /^(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:e([-+]?\d{1,3}))?$/i.exec(text);
    if (!parts) return "unreadable";
    const [, whole, decimals = "", exponent = 0] = parts;
    const shift = BigInt(exponent) - BigInt(decimals.length);
    const digits = BigInt(whole + decimals);
    return shift < 0 ? [digits, 10n ** -shift] : [digits * 10n ** shift, 1n];
  }

  function readNumber(typed) {
    const text = typed
      .replace(/(\d)([¼-¾⅐-⅞])/, "$1 $2")
      .normalize("NFKC")
      .replace("⁄", "/")
      .trim();
    const shape = /^([-−–+]?)\s*(?:(\d+)\s+(?=\d+\/\d))?([^/%]+?)\s*(?:\/\s*([^/%]+?))?\s*(%?)$/;
    const parts = text.length < 5000 && shape.exec(text);
    if (!parts) return "unreadable";
    const [, sign, whole = 0, above, below = "1", percent] = parts;
    const [a, b] = [above, below].map(readDecimal);
    const problem = [a, b].find((part) => typeof part === "string");
    if (problem || !b[0]) return problem ?? "unreadable";
    const bottom = a[1] * b[0];
    const top = a[0] * b[1] + BigInt(whole) * bottom;
    return [sign && sign !== "+" ? -top : top, percent ? bottom * 100n : bottom];
  }

  const atMost = (a, b) => a[0] * b[1] <= b[0] * a[1];

  function markTyped(input) {
    if (!input.value.trim()) return "unanswered";
    const answer = readNumber(input.value);
    if (typeof answer === "string") return answer;
    const [low, high] = ["low", "high"].map((end) => input.dataset[end].split("/").map(BigInt));
    return atMost(low, answer) && atMost(answer, high) ? "right" : "wrong";
  }

  function markChoices(buttons) {
    if (!buttons.some((button) => button.checked)) return "unanswered";
    for (const button of buttons) {
      const feedback = button.closest("label").nextElementSibling;
      if (feedback?.matches(".feedback")) feedback.hidden = !button.checked;
    }
    return buttons.every((button) => button.checked === "right" in button.dataset)
      ? "right"
      : "wrong";
  }

  for (const form of all("form.exercise")) {
    const verdict = form.querySelector(".verdict");
    form.oninput = form.onreset = () => {
      delete form.dataset.result;
      if (verdict) verdict.textContent = "";
      for (const feedback of all(".feedback", form)) feedback.hidden = true;
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!verdict) return; // a handout has no key
      const typed = form.querySelector("[name=answer]");
      const result = typed ? markTyped(typed) : markChoices(all("[name=choice]", form));
      if (result === "right" || result === "wrong") form.dataset.result = result;
      if (result === "right") chalkup.markSolved(form.dataset.exercise);
      verdict.textContent = say(result);
    };
  }
})();
