// The colour switch, and authors' own colours in the dark.
(() => {
  const { all, stored } = chalkup;
  const KEY = "chalkup:colours";
  const html = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (html.dataset.colours ? html.dataset.colours === "dark" : system.matches);

  function show(choice) {
    if (choice) html.dataset.colours = choice;
    for (const button of all(".colours")) button.setAttribute("aria-pressed", isDark());
  }

  // A colour that was chosen for white paper keeps its hue: ink is lightened, a ground darkened.
  const IN_THE_DARK = {
    color: (channel) => 255 - (255 - channel) * 0.38,
    "border-color": (channel) => 255 - (255 - channel) * 0.38,
    "background-color": (channel) => channel * 0.2,
  };
  const COLOURED = "article :is([style*=color], [style*=background]):not(svg, svg *, img)";
  const pen = document.createElement("canvas").getContext("2d");

  function adaptColours(within) {
    for (const { style } of all(COLOURED, within)) {
      for (const [property, adapt] of Object.entries(IN_THE_DARK)) {
        const light = style.getPropertyValue(property);
        pen.fillStyle = "transparent";
        pen.fillStyle = light; // a canvas reads any plain colour, and gives an opaque one as hex
        if (!pen.fillStyle.startsWith("#")) continue;
        const dark = pen.fillStyle.match(/\w\w/g).map((hex) => adapt(Number.parseInt(hex, 16)));
        style.setProperty(property, `var(--if-light, ${light}) var(--if-dark, rgb(${dark}))`);
      }
    }
  }

  show(stored(KEY));
  addEventListener("storage", () => show(stored(KEY)));
  system.addEventListener("change", () => show());
  chalkup.whenDrawn(adaptColours);
  chalkup.ready(() => {
    show();
    for (const button of all(".colours")) {
      button.onclick = () => {
        show(isDark() ? "light" : "dark");
        stored(KEY, html.dataset.colours);
      };
    }
  });
})();
