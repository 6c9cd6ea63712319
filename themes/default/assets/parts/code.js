// A button on each block of code that copies it.
(() => {
  const { all, make, say } = chalkup;

  chalkup.addCopyButton = (block) => {
    const button = make("button", { type: "button", ariaLive: "polite" }, say("copy", {}, block));
    button.onclick = async () => {
      const code = block.querySelector("code");
      try {
        await navigator.clipboard.writeText(code.textContent);
      } catch {
        getSelection().selectAllChildren(code); // a page without HTTPS has no clipboard
        if (!document.execCommand("copy")) return;
      }
      button.textContent = say("copied", {}, block);
      setTimeout(() => (button.textContent = say("copy", {}, block)), 1500);
    };
    block.append(button);
  };

  all(".code").forEach(chalkup.addCopyButton);
})();
