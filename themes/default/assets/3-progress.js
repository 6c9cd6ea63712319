// Which exercises this reader has solved. A page names one as `id.numbers.formerId…`.
// Stored for this site are the ids, and apart from them `id.numbers` for each.
(() => {
  const { all, make, say } = chalkup;
  const site = new URL(chalkup.root).pathname;
  const keys = ["progress", "numbers"].map((kind) => `chalkup:${kind}:v1:${site}`);
  let solved = [];

  const read = () =>
    keys.flatMap((key) => chalkup.stored(key) ?? []).filter((entry) => typeof entry === "string");

  function save(entries) {
    solved = [...new Set(entries)];
    keys.forEach((key, at) => {
      const own = solved.filter((entry) => entry.includes(".") === at > 0);
      chalkup.stored(key, own.length ? own : null);
    });
  }

  const entriesOf = (name) => {
    const [id, numbers] = name.split(".");
    return numbers ? [id, `${id}.${numbers}`] : [id];
  };

  // An id that was stored without numbers counts for those that it is first seen with.
  function has(name) {
    const [own, numbers, ...former] = name.split(".");
    return [own, ...former].some((id) => {
      if (!solved.includes(id)) return false;
      const known = solved.filter((entry) => entry.startsWith(`${id}.`));
      return !numbers || !known.length || known.includes(`${id}.${numbers}`);
    });
  }

  const namesIn = ({ dataset }) => (dataset.exercises ?? dataset.progress).split(" ");

  function show() {
    const names = all("[data-exercises], [data-progress]").flatMap(namesIn);
    const fresh = names.filter(has).flatMap(entriesOf);
    if (fresh.some((entry) => !solved.includes(entry))) save([...solved, ...fresh]);
    for (const link of all("[data-exercises]")) {
      const count = namesIn(link).length;
      const done = namesIn(link).filter(has).length;
      link.querySelector(".progress")?.remove();
      if (!done) continue;
      const ariaLabel = say("progress", { done, count });
      const text = `${done === count ? "✓ " : ""}${done}/${count}`;
      link.append(make("span", { className: "progress", role: "img", ariaLabel }, text));
    }
    for (const form of all("[data-progress]:not([data-result])")) {
      form.querySelector(".verdict").textContent = has(form.dataset.progress)
        ? say("solved", {}, form)
        : "";
    }
    for (const button of all(".clear-progress")) {
      if (button.onclick) button.hidden = !fresh.length;
      else if (fresh.length) chalkup.load("parts/progress-clear.js");
    }
  }

  function change(entries) {
    save(entries);
    show();
  }

  // For scripts that keep progress elsewhere, as a SCORM package's does. See docs/exercises.md.
  chalkup.progress = {
    has,
    restore: (names) => change(names.flatMap(entriesOf)),
    keepOnly: (test) => change([...read(), ...solved].filter(test)),
    solve({ dataset: { exercise: id, progress: name, marks } }) {
      change([...read(), ...solved, ...entriesOf(name)]);
      dispatchEvent(new CustomEvent("chalkup:solved", { detail: { id, name, marks: +marks } }));
    },
  };

  function reload() {
    solved = read();
    show();
  }

  chalkup.ready(() => {
    solved = [...read(), ...solved];
    show();
  });
  addEventListener("storage", reload);
  addEventListener("pageshow", (event) => event.persisted && reload());
})();
