// On paper, a large table gives way to copies that fit. A wide one becomes several, each with the
// row names. A long drawing becomes an HTML table of strips, which a browser breaks between rows.
(() => {
  const { all, make } = chalkup;
  const WIDEST = 58; // ems of 8-point type that a page holds
  const EM = 15; // in a drawing's units
  const TALLEST = 400; // drawing that is kept in one piece
  const LONGEST_WORD = 20; // ems that are never broken

  // Runs of columns, as [first, last], that are about equal and each fit beside the first column.
  function groupsOf(widths, room) {
    const fill = (most) => {
      const groups = [];
      let used = Infinity;
      for (let at = 1; at < widths.length; at++) {
        if (used + widths[at] > most) {
          groups.push([at, at]);
          used = widths[0];
        }
        used += widths[at];
        groups[groups.length - 1][1] = at;
      }
      return groups;
    };
    const fewest = fill(room).length;
    let most = room;
    while (most > room / 2 && fill(most * 0.97).length === fewest) most *= 0.97;
    return fewest ? fill(most) : [[1, 0]];
  }

  function cutDrawing(table) {
    const [columns, rows] = ["columns", "rows"].map((key) => [
      0,
      ...table.dataset[key].split(" ").map(Number),
    ]);
    const { height } = table.viewBox.baseVal;
    const widths = columns.slice(1).map((end, at) => end - columns[at]);
    const groups = groupsOf(widths, WIDEST * EM);
    if (groups.length === 1 && height <= TALLEST) return [];
    rows[rows.length - 1] = height;
    const rules = all(":scope > path", table);
    return groups.map(([first, last]) => {
      const width = widths[0] + columns[last + 1] - columns[first];
      const strip = (row, at) => {
        const cell = (from, to) => {
          const box = [columns[from], rows[at], columns[to + 1], rows[at + 1]];
          const keeps = (column) => column >= from && column <= to;
          const style = `width: ${(100 * (box[2] - box[0])) / width}%`;
          return make("td", { style }, chalkup.excerpt(table, [row, ...rules], box, keeps));
        };
        return make("tr", {}, cell(0, 0), cell(first, last));
      };
      const [head, ...body] = all("[role=row]", table).map(strip);
      const about = { className: "strips", style: `--width: ${width}` };
      return make("table", about, make("thead", {}, head), make("tbody", {}, ...body));
    });
  }

  // The least width of each column in ems, measured apart since the table itself may be hidden.
  function leastWidths(table) {
    const trial = document.body.appendChild(table.cloneNode(true));
    trial.style.cssText = "width: 0; font-size: 20px";
    const widths = [...trial.rows[0].cells].map((cell) => cell.offsetWidth / 20);
    trial.remove();
    return widths;
  }

  function cutTable(table) {
    if (!table.rows.length || table.querySelector("[colspan], [rowspan], table")) return [];
    const widths = leastWidths(table);
    if (widths.reduce((sum, width) => sum + width, 0) < WIDEST * 0.8) return [];
    const kept = widths.map((width) => Math.min(width, LONGEST_WORD));
    return groupsOf(kept, WIDEST).map(([first, last]) => {
      const copy = table.cloneNode(true);
      copy.style.fontSize = "max(8pt, 0.72em)";
      for (const row of copy.rows) {
        for (const [at, cell] of [...row.cells].entries()) {
          if (at && (at < first || at > last)) cell.remove();
          else if (widths[at] > LONGEST_WORD)
            Object.assign(cell.style, { overflowWrap: "anywhere", minWidth: "10em" });
        }
      }
      return copy;
    });
  }

  function restore() {
    for (const copies of all(".on-paper")) copies.remove();
  }

  addEventListener("beforeprint", () => {
    restore();
    const tables = all("article :is(table, svg[data-rows])");
    const cuts = tables.map((table) => (table.matches("svg") ? cutDrawing : cutTable)(table));
    for (const [at, copies] of cuts.entries())
      if (copies.length) tables[at].before(make("div", { className: "on-paper" }, ...copies));
  });
  addEventListener("afterprint", restore);
})();
