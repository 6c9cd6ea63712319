// The storage that a site's pages share on a disk. See 1-storage.js.
(() => {
  if (location.protocol !== "file:") return;
  const read = (key) => JSON.parse(localStorage.getItem(key));
  const write = (key, value) => localStorage.setItem(key, JSON.stringify(value));

  function answer() {
    const entries = Object.keys(localStorage).map((key) => [key, read(key)]);
    parent.postMessage(Object.fromEntries(entries), "*");
  }

  // What a page stored by itself is added to lists, and replaces nothing, not even a removal.
  function adopt(key, value) {
    if (localStorage.getItem(key) === null) write(key, value);
    else if ([read(key), value].every(Array.isArray))
      write(key, [...new Set([...read(key), ...value])]);
  }

  addEventListener("message", ({ source, data: { earlier = [], changes = [] } }) => {
    if (source !== parent) return;
    for (const [key, value] of earlier) if (key.startsWith("chalkup:")) adopt(key, value);
    for (const [key, value] of changes) write(key, value);
    if (!changes.length) answer();
  });
  addEventListener("storage", answer);
})();
