// What the other scripts share. All are classic scripts, since modules don't load from a disk.
(() => {
  const source = document.currentScript.src;
  // A single-file export has no script address, and is a site of its own.
  chalkup.root = source ? new URL("..", source).href : location.href.split(/[?#]/)[0];
  document.documentElement.classList.add("scripted");

  chalkup.say = (key, blanks = {}) =>
    chalkup.words[key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

  chalkup.all = (selector, within = document) => [...within.querySelectorAll(selector)];

  chalkup.make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  chalkup.ready = (start) =>
    document.readyState === "loading" ? addEventListener("DOMContentLoaded", start) : start();

  const loading = {};
  chalkup.load = (path) =>
    (loading[path] ??= new Promise((onload, onerror) => {
      document.head.append(chalkup.make("script", { src: new URL(path, source), onload, onerror }));
    }));

  // Storage may be blocked, full or hold anything. Then things last for this visit only.
  chalkup.stored = (key, value) => {
    try {
      if (value === undefined) return JSON.parse(localStorage.getItem(key));
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {}
    return null;
  };
})();
