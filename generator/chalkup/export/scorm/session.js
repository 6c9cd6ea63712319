// The launcher's session with the LMS. Pages come and go in its frame, and call `scormSession`.
const tasks = given.tasks.map(([name, marks, position, prints]) => ({
  name,
  marks,
  position,
  prints,
}));
const locations = new Map(given.locations);
const LOCATION_LENGTH = 255;
const root = new URL("..", location.href);
const frame = document.querySelector("iframe");
const began = performance.now();

// The LMS puts `API` in a window above this one, or above the one that opened it.
function apiFrom(view) {
  if (!view) return null;
  try {
    if (view.API?.LMSInitialize) return view.API;
  } catch {} // that window is another site's
  return view.parent === view ? null : apiFrom(view.parent);
}

const succeeded = (result) => String(result) === "true";
const found = apiFrom(window) ?? apiFrom(opener) ?? apiFrom(top.opener);
let api = found && succeeded(found.LMSInitialize("")) ? found : null;
const get = (name) => String(api?.LMSGetValue(`cmi.${name}`) ?? "");
const isReview = get("core.lesson_mode") === "review";
const done = scormRecord.read(tasks, get("suspend_data"));
let unsent = {};

function timeSpent() {
  const seconds = Math.floor((performance.now() - began) / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

// Each change is committed at once, since a closing window may not get to send anything.
// What the LMS did not take goes again with the next.
function send(values) {
  if (isReview) return;
  unsent = { ...unsent, ...values, "core.session_time": timeSpent() };
  const results = Object.entries(unsent).map(([name, value]) =>
    api?.LMSSetValue(`cmi.${name}`, value),
  );
  const isSaved = [...results, api?.LMSCommit("")].every(succeeded);
  if (isSaved) unsent = {};
  document.querySelector("[role=alert]").hidden = isSaved;
}

// Out of 100, which only a finished course reaches.
function score() {
  if (done.size === tasks.length) return 100;
  const total = (some) => some.reduce((sum, task) => sum + task.marks, 0);
  const share = total(tasks.filter((task) => done.has(task.name))) / total(tasks);
  return Math.min(Math.round(share * 10000) / 100, 99.99);
}

function standing() {
  const values = { suspend_data: scormRecord.write(tasks, done) };
  if (given.isScored) {
    values["core.score.min"] = "0";
    values["core.score.max"] = "100";
    values["core.score.raw"] = String(score());
  }
  if (done.size === tasks.length && get("core.lesson_status") !== "passed")
    values["core.lesson_status"] = "completed";
  return values;
}

function finish(name) {
  if (done.has(name) || !tasks.some((task) => task.name === name)) return;
  done.add(name);
  send(standing());
}

window.scormSession = {
  solved: () => [...done],
  solve: finish,
  visit({ pathname, hash }) {
    const page = decodeURIComponent(pathname).slice(decodeURIComponent(root.pathname).length);
    const place = locations.get(page);
    if (!place) return;
    send({
      "core.lesson_location": (place + hash).length > LOCATION_LENGTH ? place : place + hash,
    });
    finish(page);
  },
};

function addressToResume() {
  const [place, anchor] = get("core.lesson_location").split("#");
  const [page] = given.locations.find(([, known]) => known === place) ?? [];
  if (!page) return "index.html";
  return page.split("/").map(encodeURIComponent).join("/") + (anchor ? `#${anchor}` : "");
}

const isNew = ["", "not attempted", "browsed"].includes(get("core.lesson_status"));
send({
  "core.exit": "suspend",
  ...(isNew && { "core.lesson_status": "incomplete" }),
  // Only looking at a rebuilt package never lowers a grade.
  ...(done.size && score() >= Number(get("core.score.raw")) && standing()),
});
frame.addEventListener("load", () => frame.focus());
frame.src = new URL(addressToResume(), root);

addEventListener("pagehide", () => {
  try {
    scormSession.visit(frame.contentWindow.location); // a deck changes slides with no event
  } catch {} // the frame has left the package
  send({});
  api?.LMSFinish("");
  api = null;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
