// Which exercises this reader has solved: a list of their ids, under a key for this site.
(() => {
  const { all, make, say, stored } = chalkup;
  const key = `chalkup:progress:v1:${new URL(chalkup.root).pathname}`;
  let solved = new Set();

  function read() {
    const saved = stored(key);
    return Array.isArray(saved) ? saved : [];
  }

  function show() {
    for (const link of all("[data-exercises]")) {
      const ids = link.dataset.exercises.split(" ");
      const done = ids.filter((id) => solved.has(id)).length;
      link.querySelector(".progress")?.remove();
      if (!done) continue;
      const ariaLabel = say("progress", { done, count: ids.length });
      const text = `${done === ids.length ? "✓ " : ""}${done}/${ids.length}`;
      link.append(make("span", { className: "progress", role: "img", ariaLabel }, text));
    }
    for (const form of all("[data-exercise]:not([data-result])")) {
      const before = solved.has(form.dataset.exercise);
      form.querySelector(".verdict").textContent = before ? say("solved") : "";
    }
    for (const button of all(".clear-progress")) button.hidden = !solved.size;
  }

  function reload() {
    solved = new Set(read());
    show();
  }

  chalkup.markSolved = (id) => {
    solved = new Set([...read(), ...solved, id]);
    stored(key, [...solved]);
    show();
  };

  chalkup.ready(() => {
    reload();
    for (const button of all(".clear-progress")) {
      button.onclick = () => {
        stored(key, null);
        for (const form of all("[data-exercise]")) form.reset();
        reload();
      };
    }
  });
  addEventListener("storage", reload);
  addEventListener("pageshow", (event) => event.persisted && reload());
})();
