// What a reader's browser remembers. A "storage" event says that it changed elsewhere.
(() => {
  // Storage may be blocked, full or hold anything. Then things last for this visit only.
  function local(key, value) {
    try {
      if (value === undefined) return JSON.parse(localStorage.getItem(key));
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {}
    return null;
  }

  // From a disk, Firefox gives each file its own storage. So every page frames the same file,
  // whose storage counts, and keeps a copy. Returns the way to send it a change.
  function shareBetweenFiles(address) {
    const JOINED = "chalkup:joined";
    const frame = chalkup.make("iframe", { src: address, hidden: true });
    const ready = new Promise((resolve) => frame.addEventListener("load", resolve));
    const send = (message) => ready.then(() => frame.contentWindow.postMessage(message, "*"));
    addEventListener("message", ({ source, data }) => {
      if (source !== frame.contentWindow) return;
      for (const [key, value] of Object.entries(data)) local(key, value);
      local(JOINED, true);
      dispatchEvent(new Event("storage"));
    });
    addEventListener("pageshow", (event) => event.persisted && send({}));
    document.head.append(frame);
    try {
      const keys = local(JOINED) ? [] : Object.keys(localStorage);
      send({ earlier: keys.map((key) => [key, local(key)]) });
    } catch {}
    return (key, value) => send({ changes: [[key, value]] });
  }

  const { src } = document.currentScript;
  const isAlone = src.startsWith("file:") && navigator.userAgent.includes("Gecko/");
  const share = isAlone ? shareBetweenFiles(new URL("parts/store.html", src)) : null;

  // Reads a key, or with a value writes it. `null` removes it.
  chalkup.stored = (key, value) => {
    if (value !== undefined) share?.(key, value);
    return local(key, value);
  };
})();
