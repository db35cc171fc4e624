// Tells what is needed to find elements again in a file or in the page's own world.
globalThis.elements = (() => {
  // Each step is the index of a child, or -1 for the way into a shadow root or a frame.
  function pathTo(element) {
    const steps = [];
    for (let node = element; node && node !== document; ) {
      steps.unshift(node.parentNode ? Array.prototype.indexOf.call(node.parentNode.children, node) : -1);
      node = node.parentNode ?? node.host ?? node.defaultView?.frameElement;
    }
    return steps;
  }

  function describe(list, naming, longestText) {
    const facts = new Map();
    const kinds = new Map();
    const factsOf = (element) => {
      if (!facts.has(element)) {
        let text = "";
        for (let node = element.firstChild; node && node.nodeType !== Node.ELEMENT_NODE; node = node.nextSibling) {
          if (node.nodeType === Node.TEXT_NODE) text += node.data;
        }
        const named = naming.filter((name) => element.hasAttribute(name));
        const own = {
          tag: element.localName,
          attributes: Object.fromEntries(named.map((name) => [name, element.getAttribute(name).slice(0, 500)])),
          classes: [...element.classList],
          text: [...text.trim().replace(/\s+/g, " ").slice(0, 2 * longestText)].slice(0, longestText).join(""),
        };
        facts.set(element, { own, likeness: JSON.stringify(own) });
      }
      return facts.get(element);
    };
    return list.map((element) => {
      const root = element.getRootNode();
      const byTag = kinds.get(root) ?? kinds.set(root, new Map()).get(root);
      const tag = element.localName;
      const same = byTag.get(tag) ?? byTag.set(tag, [...root.querySelectorAll(CSS.escape(tag))]).get(tag);
      const { own, likeness } = factsOf(element);
      const twins = same.filter((each) => factsOf(each).likeness === likeness);
      const ranks = { rank: same.indexOf(element), count: same.length, twin_rank: twins.indexOf(element), twins: twins.length };
      return [{ ...own, ...ranks, document: root.URL ?? "" }, pathTo(element)];
    });
  }

  return { describe };
})();
