// What the other scripts share. All are classic scripts, since modules don't load from a disk.
(() => {
  const source = document.currentScript.src;
  // A single-file export has no script address, and is a site of its own.
  chalkup.root = source ? new URL("..", source).href : location.href.split(/[?#]/)[0];
  document.documentElement.classList.add("scripted");

  // In a single file, the words are those of the chapter that an element is `at`.
  chalkup.say = (key, blanks = {}, at = document.head) => {
    const own = chalkup.wordsIn?.[at.closest(".chapter[lang],html").lang.toLowerCase()];
    return (own?.[key] ?? chalkup.words[key]).replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
  };

  chalkup.all = (selector, within = document) => [...within.querySelectorAll(selector)];

  chalkup.make = (tag, properties, ...children) => {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(properties)) {
      // Older browsers know `role` and `ariaLabel` only as attributes.
      if (/^(role$|aria)/.test(name)) element.setAttribute(name.replace(/^aria/, "aria-"), value);
      else element[name] = value;
    }
    element.append(...children);
    return element;
  };

  chalkup.ready = (start) =>
    document.readyState === "loading" ? addEventListener("DOMContentLoaded", start) : start();

  // `finish` is given the page once it is parsed, and then each part that a script draws again.
  const finishers = [];
  chalkup.whenDrawn = (finish, isFirst) => finishers[isFirst ? "unshift" : "push"](finish);
  chalkup.drawn = (within) => {
    for (const finish of finishers) finish(within);
  };
  chalkup.ready(() => chalkup.drawn(document.body));

  const loading = {};
  chalkup.load = (path) =>
    (loading[path] ??= new Promise((onload, onerror) => {
      const [tag, about] = path.endsWith(".css")
        ? ["link", { rel: "stylesheet", href: new URL(path, source) }]
        : ["script", { src: new URL(path, source) }];
      document.head.append(chalkup.make(tag, { ...about, onload, onerror }));
    }));

  // Loads parts that few pages need, and then draws with them.
  chalkup.drawWith = (...names) =>
    Promise.all(names.map((name) => chalkup.load(`parts/${name}`))).then(() =>
      chalkup.drawn(document.body),
    );
})();
