// A drawn table that is too long for its slide keeps its header in view, and opens on its highlight.
(() => {
  const { all, make } = chalkup;

  function pinHeader(table) {
    const box = table.parentNode;
    const { width } = table.viewBox.baseVal;
    const bottom = Number.parseFloat(table.dataset.rows) + 1;
    const parts = [table.querySelector("[role=row]"), ...all(":scope > path", table)];
    const header = chalkup.excerpt(table, parts, [0, 0, width, bottom], () => true);
    header.style.width = `${table.getBoundingClientRect().width}px`;
    const frame = make("div", {}, header);
    box.before(make("div", { className: "column-names", ariaHidden: true }, frame));
    follow(box);
  }

  function follow(box) {
    const header = box.parentNode?.querySelector(".column-names svg");
    if (header && box.matches(".scroll"))
      header.style.transform = `translateX(${-box.scrollLeft}px)`;
  }

  const longTables = (within) =>
    all("svg[data-rows]", within).filter((table) => {
      const stage = table.closest(".fitted:not(.fitting) > .stage");
      return stage && table.getBoundingClientRect().height > stage.clientHeight;
    });

  chalkup.whenDrawn((within) => {
    for (const names of all(".column-names", within)) names.remove();
    if (chalkup.excerpt) longTables(within).forEach(pinHeader);
  });
  addEventListener("scroll", ({ target }) => follow(target), true);

  chalkup.deck.showHighlight = (slide) => {
    for (const table of longTables(slide)) {
      const stage = table.closest(".stage");
      const row = table.querySelector(".band, [role=cell].computed, [role=rowheader].computed");
      const [at, frame] = [row ?? stage, stage].map((one) => one.getBoundingClientRect());
      if (at.bottom > frame.bottom) stage.scrollTop += at.top - frame.top - frame.height / 2;
    }
  };
})();
