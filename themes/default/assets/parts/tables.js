// A drawn table that scrolls keeps its row names in view, and opens on its highlight.
(() => {
  const { all, make } = chalkup;
  const opened = new WeakSet();

  // A picture of some of a table: of `parts`, within a box. It has no roles, so it is no table.
  chalkup.excerpt = (table, parts, [left, top, right, bottom], keepsColumn) => {
    const copy = document.createElementNS(table.namespaceURI, "svg");
    copy.setAttribute("class", "excerpt");
    copy.setAttribute("viewBox", [left, top, right - left, bottom - top].join(" "));
    copy.append(...parts.map((part) => part.cloneNode(true)));
    for (const row of all("[role=row]", copy))
      for (const [at, cell] of all("text", row).entries()) if (!keepsColumn(at)) cell.remove();
    for (const part of all("[role]", copy)) part.removeAttribute("role");
    return copy;
  };

  function pinNames(box, table) {
    const { width, height } = table.viewBox.baseVal;
    const frame = table.getBoundingClientRect();
    const ends = table.dataset.columns.split(" ").map(Number);
    const scale = frame.width / width;
    const parts = all(":scope > g, :scope > path", table);
    const names = chalkup.excerpt(table, parts, [0, 0, ends[0], height], (at) => !at);
    names.style.width = `${ends[0] * scale}px`;
    const pinned = make("div", { className: "row-names", ariaHidden: true }, names);
    box.before(pinned);
    // Names that would leave no room for the rest scroll with it.
    const isPinned = ends[0] * scale < box.clientWidth * 0.7;
    box.onscroll = () => (pinned.hidden = !isPinned || box.scrollLeft < 1);
    if (!opened.has(box.parentNode)) {
      const stops = ends.map((end) => (end - ends[0] * isPinned) * scale);
      box.scrollLeft = firstStopShowing(all("[role=cell].computed", table), stops, box);
    }
    opened.add(box.parentNode);
    box.onscroll();
  }

  // A stop puts a column beside the names. The first highlight is never passed for a later one.
  function firstStopShowing(cells, stops, box) {
    const left = box.firstChild.getBoundingClientRect().left;
    const right = Math.max(...cells.map((cell) => cell.getBoundingClientRect().right));
    const first = Math.min(...cells.map((cell) => all("text", cell.parentNode).indexOf(cell)));
    const needed = right - left + 4 - box.clientWidth;
    return needed > 0 ? (stops.slice(0, first).find((at) => at >= needed) ?? stops[first - 1]) : 0;
  }

  chalkup.whenDrawn((within) => {
    for (const names of all(".row-names", within)) names.remove();
    for (const table of all(".more > [data-columns]", within)) pinNames(table.parentNode, table);
  });
})();
