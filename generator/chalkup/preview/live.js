// Added to each page by `chalkup serve`: reloads after a build, and shows its faults.
(() => {
  const version = document.currentScript.dataset.version;
  const place = `chalkup:scroll:${location.pathname}`;
  const CLOSED = "chalkup:closed-faults";
  let events;
  let shown = "";

  function recall(key) {
    try {
      return sessionStorage.getItem(key);
    } catch {
      return null;
    }
  }

  function remember(key, value) {
    try {
      sessionStorage.setItem(key, value);
    } catch {}
  }

  function styled(tag, style, properties) {
    const element = Object.assign(document.createElement(tag), properties);
    element.style.cssText = style;
    return element;
  }

  // The page gets as much room at its end as the panel covers.
  const room = styled("div", "height: 0");
  const measure = new ResizeObserver(([{ target }]) => {
    room.style.height = `${target.offsetHeight}px`;
  });

  function hideFaults() {
    measure.disconnect();
    room.remove();
    document.getElementById("chalkup-faults")?.remove();
  }

  // Errors come unfolded, and mere warnings as one line. Closed faults stay so until they change.
  function showFaults({ faults, tally, grave }) {
    if (faults === shown) return;
    shown = faults;
    hideFaults();
    if (faults === recall(CLOSED)) return;
    remember(CLOSED, "");
    if (!faults) return;
    const [edge, ground] = grave ? ["#ff9d94", "#2a1513"] : ["#f0c35c", "#2a2310"];
    const panel = styled(
      "aside",
      `all: initial; position: fixed; inset: auto 0 0; z-index: 9; display: flex; gap: 1em;
      align-items: start; padding: 0.5em 1em; border-top: 4px solid ${edge}; direction: ltr;
      background: ${ground}; color: #fff; font: 14px/1.45 ui-monospace, monospace`,
      { id: "chalkup-faults", role: "alert" },
    );
    const plain = "all: revert; font: inherit;";
    const details = styled("details", `${plain} flex: 1; min-width: 0`, { open: grave });
    details.append(
      styled("summary", `${plain} cursor: pointer; color: ${edge}`, { textContent: tally }),
      styled("pre", `${plain} max-height: 35vh; margin: 0.5em 0; overflow: auto`, {
        textContent: faults,
        tabIndex: 0,
      }),
    );
    const close = styled("button", plain, { textContent: "Close" });
    close.onclick = () => {
      remember(CLOSED, faults);
      hideFaults();
    };
    panel.append(details, close);
    document.body.append(panel);
    document.documentElement.append(room);
    measure.observe(panel);
  }

  // A hidden tab lets go, since a browser keeps only a few connections to one host.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/_chalkup/events");
    events.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      if (news.version === version) return showFaults(news);
      remember(place, scrollY);
      history.scrollRestoration = "manual";
      location.reload();
    };
  }

  addEventListener("load", () => {
    if (recall(place)) scrollTo(0, recall(place));
    remember(place, "");
    setTimeout(() => (history.scrollRestoration = "auto"));
  });
  document.addEventListener("visibilitychange", listen);
  listen();
})();
