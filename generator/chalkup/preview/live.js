// Added to each page by `chalkup serve`: reloads after a build, and shows its faults.
(() => {
  const version = document.currentScript.dataset.version;
  const place = `chalkup:scroll:${location.pathname}`;
  let events;

  function showFaults(text) {
    document.getElementById("chalkup-faults")?.remove();
    if (!text) return;
    const overlay = document.createElement("pre");
    Object.assign(overlay, { id: "chalkup-faults", role: "alert", tabIndex: 0, textContent: text });
    overlay.style.cssText = `position: fixed; inset: auto 0 0; z-index: 9; max-height: 45vh; margin: 0;
      padding: 1rem; overflow: auto; border-top: 4px solid #ff9d94; border-radius: 0; direction: ltr;
      background: #2a1513; color: #fff; font: 14px/1.45 ui-monospace, monospace`;
    const close = Object.assign(document.createElement("button"), { textContent: "Close" });
    close.style.cssText =
      "position: sticky; top: 0; float: right; background: none; color: inherit";
    close.onclick = () => overlay.remove();
    overlay.prepend(close);
    document.body.append(overlay);
  }

  // A hidden tab lets go, since a browser keeps only a few connections to one host.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/_chalkup/events");
    events.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      if (news.version === version) return showFaults(news.faults);
      try {
        sessionStorage.setItem(place, scrollY);
      } catch {}
      history.scrollRestoration = "manual";
      location.reload();
    };
  }

  addEventListener("load", () => {
    try {
      if (sessionStorage.getItem(place)) scrollTo(0, sessionStorage.getItem(place));
      sessionStorage.removeItem(place);
    } catch {}
    setTimeout(() => (history.scrollRestoration = "auto"));
  });
  document.addEventListener("visibilitychange", listen);
  listen();
})();
