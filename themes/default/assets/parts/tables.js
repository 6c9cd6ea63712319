// A table that scrolls keeps its row names in view, and comes to rest at a column's edge, so that
// the names never hide a number's first digits. A drawn one opens on its highlight.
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

  // A stop puts a column beside the names. The box is given room to reach the last that it needs.
  function addStops(box, ends, names) {
    const most = box.scrollWidth - box.clientWidth;
    const stops = ends.slice(0, -1).map((end) => end - names);
    const last = stops.findIndex((stop) => stop >= most);
    const kept = last < 0 ? [...stops, most] : stops.slice(0, last + 1);
    // A mark is as wide as its column and the names, so one too wide for the box can be read on.
    const marks = [0, ...kept].map((stop, at) => {
      const width = at && ends[at] ? ends[at] - stop : 1;
      return make("i", { style: `inset-inline-start: ${stop}px; width: ${width}px` });
    });
    const style = `width: ${Math.ceil(kept[kept.length - 1]) + box.clientWidth}px`;
    const before = box.scrollLeft;
    box.append(make("div", { className: "stops", style }, ...marks));
    box.classList.add("stopping");
    const nearest = [0, ...kept].find((stop) => stop > Math.abs(before) - 2);
    box.scrollLeft = Math.sign(before) * nearest;
    return stops;
  }

  function stopAtColumns(table) {
    const cells = [...table.rows].map((row) => row.cells).find((row) => row.length > 1) ?? [];
    let end = 0;
    const ends = [...cells].map((cell) => (end += cell.getBoundingClientRect().width));
    addStops(table.parentNode, ends, ends[0]);
  }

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
    const edges = ends.map((end) => end * scale);
    const stops = addStops(box, edges, edges[0] * isPinned);
    if (!opened.has(box.parentNode))
      box.scrollLeft = firstStopShowing(all("[role=cell].computed", table), stops, box);
    opened.add(box.parentNode);
    box.onscroll();
  }

  // The first highlight is never passed for a later one.
  function firstStopShowing(cells, stops, box) {
    const left = box.firstChild.getBoundingClientRect().left;
    const right = Math.max(...cells.map((cell) => cell.getBoundingClientRect().right));
    const first = Math.min(...cells.map((cell) => all("text", cell.parentNode).indexOf(cell)));
    const needed = right - left + 4 - box.clientWidth;
    return needed > 0 ? (stops.slice(0, first).find((at) => at >= needed) ?? stops[first - 1]) : 0;
  }

  // First, so that whatever measures a table finds it as it was written.
  chalkup.whenDrawn((within) => {
    for (const added of all(".row-names, .scroll > .stops", within)) added.remove();
  }, true);
  chalkup.whenDrawn((within) => {
    all(".scroll.more > table", within).forEach(stopAtColumns);
    for (const table of all(".more > [data-columns]", within)) pinNames(table.parentNode, table);
  });
})();
