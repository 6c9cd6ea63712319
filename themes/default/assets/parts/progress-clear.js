// "Clear my progress". A course is this page's folder, or all of one exported file.
(() => {
  const { all, progress, root, say } = chalkup;

  function namesInCourse() {
    if (!chalkup.exercises) return all("[data-progress]").map((form) => form.dataset.progress);
    const folder = decodeURI(new URL(".", location).href);
    const isInside = ([href]) => decodeURI(new URL(href, root).href).startsWith(folder);
    return Object.entries(chalkup.exercises)
      .filter(isInside)
      .flatMap(([, names]) => names);
  }

  function clear() {
    const names = namesInCourse();
    if (!confirm(say("clear", { count: names.filter(progress.has).length }))) return;
    for (const form of all("[data-progress]")) form.reset();
    const ids = names.flatMap((name) => name.split("."));
    progress.keepOnly((entry) => !ids.includes(entry.split(".")[0]));
  }

  for (const button of all(".clear-progress")) {
    button.hidden = !document.querySelector(".progress, .verdict:not(:empty)");
    button.onclick = () => {
      if (chalkup.exercises || !root.endsWith("/")) clear();
      else chalkup.load("exercises.js").then(clear, clear);
    };
  }
})();
