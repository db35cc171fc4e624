// Runs in the page's own world, before its scripts. It keeps each short text that comes and goes again, as a toast does.
() => {
  const MOST = 200;
  /** @type {Set<string>} */
  const said = new Set();
  Object.defineProperty(window, Symbol.for("uxgauge said"), { value: said });
  /** @param {unknown} text */
  const note = (text) => {
    const words = String(text ?? "")
      .replace(/\s+/g, " ")
      .trim();
    if (words && words.length < 300 && said.size < MOST) said.add(words);
  };
  window.alert = note;
  new MutationObserver((changes) => {
    for (const change of changes) {
      if (change.type === "characterData") note(change.oldValue);
      for (const node of change.removedNodes) if (!/SCRIPT|STYLE|#comment/.test(node.nodeName)) note(node.textContent);
      // A toast may only be hidden again.
      const { target } = change;
      const isSmall = change.attributeName && target instanceof HTMLElement && target.childElementCount < 5;
      if (isSmall && target.textContent.length < 300 && target.checkVisibility()) note(target.innerText);
    }
  }).observe(document, {
    subtree: true,
    childList: true,
    characterDataOldValue: true,
    attributeFilter: ["hidden", "open", "class", "style"],
  });
};
