// Spaces the text out as a reader's own style sheet would, and finds the text that does not follow.
(() => {
  const INHERITS = /^(inherit|unset|revert)/;
  const ROUNDING = 0.005;
  let restore;

  const ownText = (element) => [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());

  // Whether the browser broke a line of its own accord. Where it broke none, the line height does not matter.
  function wraps(element) {
    const range = document.createRange();
    return ownText(element).some((node) => {
      range.selectNodeContents(node);
      const forced = /^(collapse|preserve-spaces)$/.test(getComputedStyle(element).whiteSpaceCollapse) ? 0 : node.data.trim().split("\n").length - 1;
      return new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > forced + 1;
    });
  }

  function emsOf(element, name) {
    const style = getComputedStyle(element);
    const value = style.getPropertyValue(name);
    if (value === "normal") return name === "line-height" ? 1.2 : 0;
    return parseFloat(value) / (value.endsWith("%") ? 100 : parseFloat(style.fontSize));
  }

  const isLocked = (element, name) =>
    element.style.getPropertyPriority(name) === "important" && !INHERITS.test(element.style.getPropertyValue(name));

  return {
    // Marks each element whose style attribute holds a spacing under `wanted`, with that spacing. Returns their number.
    markLocked(wanted, attribute) {
      let count = 0;
      for (const element of dom.all('[style*="important" i]')) {
        if (!(element instanceof HTMLElement) || !ownText(element).length) continue;
        const low = Object.keys(wanted).filter(
          (name) => isLocked(element, name) && emsOf(element, name) < wanted[name] - ROUNDING && (name !== "line-height" || wraps(element)),
        );
        if (!low.length) continue;
        element.setAttribute(attribute, JSON.stringify(Object.fromEntries(low.map((name) => [name, emsOf(element, name)]))));
        count++;
      }
      return count;
    },

    // An important declaration in a layer beats every one outside a layer, whatever its selector.
    spaceOut(wanted, afterParagraph) {
      const spacing = Object.entries(wanted).map(([name, ems]) => `${name}: ${ems}em !important;`);
      restore = dom.addStyles(`@layer {
        *:not(svg *) { ${spacing.join("")} transition: none !important }
        p { margin-block-end: ${afterParagraph}em !important }
      }`);
    },

    restore: () => restore?.(),
  };
})();
