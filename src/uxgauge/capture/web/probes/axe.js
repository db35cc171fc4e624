// Runs in the isolated world, after axe-core itself. axe reaches every frame only by a partial run in each.
(() => {
  // Preloading would fetch the page's style sheets again, and fill its console with errors that are not its own.
  const options = { resultTypes: ["violations"], preload: false };

  // No timer fires in a frame that is sandboxed without scripts, and axe yields between its rules with a zero delay.
  const wait = setTimeout.bind(globalThis);
  globalThis.setTimeout = (callback, delay) => (delay ? wait(callback, delay) : void Promise.resolve().then(callback));

  // A partial result describes each passing node too, and an XPath takes longer the more siblings its node has.
  axe.utils.nodeSerializer.update({
    toSpec: ({ selector, source, ancestry, nodeIndexes, fromFrame }) => ({ selector, source, ancestry, nodeIndexes, fromFrame, xpath: ["/"] }),
  });

  let frames, partial, whole, part;
  const within = (context) => (part ? { ...context, include: dom.all(`[${part}=top]`) } : context);
  return {
    // Our own rule judges contrast in a state, and `mark` may limit axe to what the state adds.
    forState(mark) {
      options.rules = { "color-contrast": { enabled: false } };
      part = window === top && mark;
    },
    // On a very large page, contrast is checked on the first few texts of each look. Our own rule judges them all.
    sampleContrast(mark, most) {
      const [looks, counts] = [new Map(), new Map()];
      for (const element of dom.all("*")) {
        const { color, backgroundColor, backgroundImage, opacity, fontSize, fontWeight } = getComputedStyle(element);
        const look = [looks.get(dom.parentOf(element)), element.localName, color, backgroundColor, backgroundImage, opacity, fontSize, fontWeight].join();
        const count = counts.get(look) ?? counts.set(look, { id: counts.size, texts: 0 }).get(look);
        looks.set(element, count.id);
        const hasText = element.value || [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
        if (hasText && element.checkVisibility() && count.texts++ < most) element.setAttribute(mark, "");
      }
      axe.configure({ rules: [{ id: "color-contrast", selector: `[${mark}]` }] });
    },
    elements: () => document.getElementsByTagName("*").length,
    // To look for frames, axe reads the whole document.
    frames: (context) => (frames = dom.all("iframe, frame").length ? axe.utils.getFrameContexts(within(context), options) : []),
    element: (selector) => axe.utils.shadowSelect(selector),
    position(selector) {
      const element = axe.utils.shadowSelect(selector);
      return element ? axe.utils.getAncestry(element) : selector;
    },
    source: (selector) => axe.utils.shadowSelect(selector)?.src ?? "",

    // The top frame's result is large and is only needed here, so it stays. The other frames' travel as text.
    async run(context) {
      // A whole run describes only the failing nodes, which makes it several times quicker on a long table.
      const alone = window === top && frames?.length === 0;
      whole = alone ? await axe.run(within(context), options) : null;
      partial = alone ? null : await axe.runPartial(within(context), options);
      return window === top ? null : JSON.stringify(partial);
    },

    async finish(others) {
      const { testEngine, violations } = whole ?? (await axe.finishRun([partial, ...others.map(JSON.parse)], options));
      partial = whole = null;
      return JSON.stringify({ testEngine, violations });
    },

    // Numbers the failing nodes in an attribute, by which the snapshot finds them.
    mark(attribute, targets) {
      for (const [number, selector] of targets) {
        const element = axe.utils.shadowSelect(selector);
        element?.setAttribute(attribute, `${element.getAttribute(attribute) ?? ""} ${number}`);
      }
    },
  };
})();
