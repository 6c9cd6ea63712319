// The course and this page's steps: beside the lesson where there is room, else behind a button.
chalkup.ready(() => {
  const { make, say } = chalkup;
  const menu = document.querySelector(".menu");
  const masthead = document.querySelector(".masthead");
  if (!menu?.children.length || !masthead) return;
  const button = make("button", {
    type: "button",
    className: "menu-button",
    ariaExpanded: false,
    ariaControls: menu.id,
    ariaLabel: say("menu"),
  });

  function centreCurrentPage() {
    const link = menu.querySelector("[aria-current]");
    const list = link?.closest("nav");
    if (list) list.scrollTop = link.offsetTop - list.clientHeight / 2;
  }

  function setOpen(isOpen) {
    menu.classList.toggle("open", isOpen);
    button.setAttribute("aria-expanded", isOpen);
    if (!isOpen) return;
    menu.style.top = `${masthead.offsetTop + masthead.offsetHeight}px`;
    centreCurrentPage();
    menu.querySelector("a")?.focus({ preventScroll: true });
  }

  button.onclick = () => setOpen(!menu.matches(".open"));
  menu.onclick = ({ target }) => {
    if (target.closest("a")) setOpen(false);
  };
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => {
      if (target !== button && target instanceof Node && !menu.contains(target)) setOpen(false);
    });
  }
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.matches(".open")) return;
    setOpen(false);
    button.focus();
  });
  masthead.append(button);
  menu.classList.add("behind-button");
  centreCurrentPage();
});
