// A fraction that is too wide by itself has its two halves broken, each as a line is.
(() => {
  const { all } = chalkup;
  const { box, lineOf } = chalkup.formulas;

  function fold(fraction, width) {
    const cells = [...fraction.querySelector(".vlist").children].map((cell) => cell.lastChild);
    if (!cells[1].matches(".frac-line")) return;
    const [below, , above] = cells.map((cell) =>
      lineOf(cell.matches(".mord") && cell.children.length > 1 ? [...cell.children] : [cell]),
    );
    const folded = box("folded", box("", above), below);
    folded.style.width = `${width}em`;
    fraction.replaceWith(folded);
  }

  // `formula` is measured, and its `copy` is changed.
  chalkup.foldFractions = (formula, copy) => {
    const style = getComputedStyle(formula);
    const [em, tag] = [style.fontSize, style.paddingLeft].map(Number.parseFloat);
    const room = formula.closest(".katex-display").clientWidth - tag - 2.5 * em;
    const [fractions, copies] = [formula, copy].map((one) => all(".mfrac:not(.mfrac *)", one));
    for (const [at, fraction] of fractions.entries()) {
      const isFree = !fraction.closest(".sqrt, .minner, .msupsub");
      if (isFree && fraction.offsetWidth > room) fold(copies[at], room / em);
    }
  };
})();
