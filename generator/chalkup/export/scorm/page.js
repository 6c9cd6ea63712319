// In a package, a page's progress comes from the launcher above it, and goes back there.
const { make, progress, stored } = chalkup;
let session = null;
try {
  session = parent.scormSession;
} catch {} // some other site frames this page

// The next student may use this browser, so it keeps nothing but the choice of colours.
const PROGRESS = /^chalkup:(progress|numbers):/;
chalkup.stored = (key, value) => (PROGRESS.test(key) ? null : stored(key, value));

function restore() {
  progress.restore(session.solved().filter((name) => !name.endsWith(".html")));
  session.visit(location);
}

chalkup.ready(() => {
  for (const button of chalkup.all(".clear-progress")) button.remove(); // attempts are the LMS's
  if (session) return restore();
  const warning = given.unrecorded[document.documentElement.lang] ?? given.unrecorded[""];
  document
    .querySelector("main")
    ?.prepend(make("p", { className: "fault", role: "alert" }, warning));
});

if (session) {
  addEventListener("chalkup:solved", ({ detail }) => session.solve(detail.name));
  addEventListener("hashchange", () => session.visit(location));
  addEventListener("storage", restore);
  // Most sites refuse to be framed.
  addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='http'], a[href^='//']");
    if (link && link.origin !== location.origin) link.target = "_blank";
  });
}
