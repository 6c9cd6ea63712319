// Breaks a display formula that is too wide, as a textbook would: at a \quad, else before a
// relation, else after an operator. Each of those is a box in the last, so the browser picks.
(() => {
  const { all, make } = chalkup;
  const unbroken = new WeakMap();
  const box = (className, ...parts) => make("span", { className }, ...parts);
  const isRelation = (atom) => atom?.matches(".mrel");
  const isQuad = (atom) =>
    atom?.matches(".mspace") && Number.parseFloat(atom.style.marginRight) >= 1;

  function lineOf(atoms) {
    const line = box("formula-line");
    let clause, side, term, last;
    for (const atom of atoms) {
      if (atom.matches(".mspace") && term) {
        term.append(atom);
        if (isQuad(atom)) last = atom;
        continue;
      }
      const startsClause = !last || isQuad(last);
      const startsSide = startsClause || (isRelation(atom) && !isRelation(last));
      if (startsClause) clause = line.appendChild(box("formula-part"));
      if (startsSide) side = clause.appendChild(box("formula-part"));
      if (startsSide || last.matches(".mbin")) term = side.appendChild(box("base"));
      term.append(atom);
      last = atom;
    }
    return line;
  }

  // KaTeX stacks the cells of each column by their `top`, so that is what a row's cells share.
  function rowsOf(columns) {
    const rows = new Map();
    for (const column of columns) {
      for (const cell of column.querySelector(".vlist").children) {
        const level =
          Number.parseFloat(cell.style.top) + Number.parseFloat(cell.firstChild.style.height);
        const key = Math.round(level * 10);
        if (!rows.has(key)) rows.set(key, []);
        const content = cell.lastChild;
        if (column.matches(".tag")) rows.get(key).push(box("row-number", content));
        else rows.get(key).push(...content.children);
      }
    }
    return [...rows.values()];
  }

  // The columns of a formula that is one `aligned` or `gathered` environment, or nothing.
  function alignedColumns(atoms) {
    const table =
      atoms.length === 1 &&
      (atoms[0].matches(".mtable") ? atoms[0] : atoms[0].querySelector(":scope > .mtable"));
    const columns = table ? all(":scope > [class^=col-]", table) : [];
    const shape = columns.map((column) => column.className.slice(-1)).join("");
    return /^(rl)+$|^c$/.test(shape) ? columns : null;
  }

  function breakUp(formula) {
    const copy = formula.cloneNode(true);
    chalkup.foldFractions?.(formula, copy);
    const tags = all(":scope > .tag", copy);
    const atoms = all(":scope > .base > :not(.strut), :scope > .newline", copy);
    const columns = alignedColumns(atoms);
    const rowTags = columns && tags[0]?.querySelector(":scope > .vlist-t") ? tags.splice(0) : [];
    const rows = columns ? rowsOf([...columns, ...rowTags]) : [[]];
    for (const atom of columns ? [] : atoms) {
      if (atom.matches(".newline")) rows.push([]);
      else rows[rows.length - 1].push(atom);
    }
    unbroken.set(formula, [...formula.children]);
    formula.replaceChildren(box("formula-lines", ...rows.map(lineOf)), ...tags);
    formula.parentNode.classList.add("broken");
  }

  function fitFormulas(within) {
    const formulas = all(".katex-display > .katex > .katex-html", within);
    for (const formula of formulas) {
      if (formula.matches(".broken > *")) formula.replaceChildren(...unbroken.get(formula));
      formula.parentNode.classList.remove("broken");
    }
    const tags = all(".katex-display .katex-html > .tag", within);
    const widths = tags.map((tag) => tag.offsetWidth);
    for (const tag of tags)
      tag.parentNode.style.setProperty("--tag-room", `${widths.shift() + 12}px`);
    const frames = formulas.map((formula) => formula.closest(".katex-display"));
    const isTooWide = frames.map((frame) => frame.scrollWidth > frame.clientWidth + 1);
    formulas.filter((_, at) => isTooWide[at]).forEach(breakUp);
    const isStuck = (frame, at) => isTooWide[at] && frame.scrollWidth > frame.clientWidth + 1;
    if (!chalkup.foldFractions && frames.some(isStuck)) chalkup.drawWith("folded.css", "folded.js");
  }

  chalkup.formulas = { box, lineOf };
  chalkup.whenDrawn(fitFormulas);
})();
