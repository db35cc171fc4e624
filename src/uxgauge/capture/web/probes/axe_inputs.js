// What axe's results rest on, so that a cell in which all of it is the same need not run axe.
(() => {
  const STYLES = [
    "display",
    "color",
    "background-color",
    "background-image",
    "opacity",
    "font-size",
    "font-weight",
    "text-decoration-line",
    "text-shadow",
    "position",
    "overflow-x",
    "overflow-y",
  ];
  // A script sets these to fit the screen, and no rule reads them.
  const SIZES = /^(style|width|height|d|x[12]?|y[12]?|c[xy]|r|points|transform|viewBox)$/;

  /** @param {Element} element */
  function factsOf(element) {
    const [style, { width, height, left, right }] = [getComputedStyle(element), element.getBoundingClientRect()];
    const scrolls = /auto|scroll/.test(style.overflow);
    return [
      element.localName,
      element.childElementCount,
      ...[...element.attributes].filter(({ name }) => !SIZES.test(name)).map(({ name, value }) => `${name}=${value}`),
      ...[...element.childNodes].map((node) => node.nodeValue),
      ...STYLES.map((name) => style.getPropertyValue(name)),
      element.checkVisibility({ visibilityProperty: true }),
      [width > 0, height > 0, right > 0, left < innerWidth],
      scrolls && [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight].map(reach),
    ].join();
  }

  /** axe lets a box overflow by 13 px before it takes it to scroll. @param {number} overflow */
  const reach = (overflow) => overflow > 13;

  return {
    /** Null for a page with frames. */
    facts: () => (dom.all("iframe, frame").length ? null : dom.all("*").map(factsOf).join("\n").toWellFormed()),

    /** Each marked element's place in the page, with the mark's value. @param {string} mark */
    marks: (mark) =>
      dom.all("*").flatMap((each, at) => (each.hasAttribute(mark) ? [[at, each.getAttribute(mark)]] : [])),

    /** @type {(mark: string, marks: [number, string][]) => void} */
    putMarks(mark, marks) {
      const elements = dom.all("*");
      for (const [at, value] of marks) elements[at]?.setAttribute(mark, value);
    },
  };
})();
