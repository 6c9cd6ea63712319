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

  const idsOf = (name) => name.split(".").filter((_, at) => at !== 1);
  const entriesOf = (name) => {
    const [id, numbers] = name.split(".");
    return numbers ? [id, `${id}.${numbers}`] : [id];
  };

  // An id that was stored without numbers counts for those that it is first seen with.
  function has(name) {
    const numbers = name.split(".")[1];
    return idsOf(name).some((id) => {
      if (!solved.includes(id)) return false;
      const known = solved.filter((entry) => entry.startsWith(`${id}.`));
      return !numbers || !known.length || known.includes(`${id}.${numbers}`);
    });
  }

  const namesIn = ({ dataset }) => (dataset.exercises ?? dataset.progress).split(" ");
  const inSight = () => all("[data-exercises], [data-progress]").flatMap(namesIn);

  function show() {
    const fresh = inSight().filter(has).flatMap(entriesOf);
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
      form.querySelector(".verdict").textContent = has(form.dataset.progress) ? say("solved") : "";
    }
    for (const button of all(".clear-progress")) {
      button.hidden = !(fresh.length && button.onclick);
      if (fresh.length && !button.onclick) chalkup.load("parts/progress-clear.js");
    }
  }

  function change(entries, type, detail) {
    save(entries);
    show();
    if (type) dispatchEvent(new CustomEvent(`chalkup:${type}`, { detail }));
  }

  // For scripts that keep progress elsewhere, as a SCORM package's does. See docs/exercises.md.
  chalkup.progress = {
    has,
    show,
    restore: (names) => change(names.flatMap(entriesOf)),
    forget(names) {
      const ids = names.flatMap(idsOf);
      const isKept = (entry) => !ids.includes(entry.split(".")[0]);
      change([...read(), ...solved].filter(isKept), "cleared");
    },
    solve({ dataset: { exercise: id, progress: name, marks } }) {
      change([...read(), ...solved, ...entriesOf(name)], "solved", { id, name, marks: +marks });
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
