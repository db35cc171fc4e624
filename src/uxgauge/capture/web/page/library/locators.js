// Finds the element that a locator names. readers/dom/locators.py makes locators.
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var locators = (() => {
  const PSEUDO = /::[\w-]+$/;

  /**
   * @typedef {object} Resolved
   * @property {Element | null} element
   * @property {string} pseudo Such as `::before`, or empty.
   * @property {Element[]} path The frames and shadow hosts on the way, and then the element, as far as they exist.
   * @property {boolean} isUnique If it is not, the page has changed, and each step is the first of several.
   */

  /** A locator is unique only among what is displayed. @type {(root: ParentNode, selector: string) => Element[]} */
  const matches = (root, selector) => {
    try {
      const found = [...root.querySelectorAll(selector)];
      return found.length > 1 && found.some(dom.displayed) ? found.filter(dom.displayed) : found;
    } catch {
      return []; // not CSS, such as a URL
    }
  };

  /** @param {string} locator @returns {Resolved} */
  function resolve(locator) {
    const pseudo = PSEUDO.exec(locator)?.[0] ?? "";
    /** @type {Element[]} */
    const path = [];
    let isUnique = true;
    for (const step of locator.replace(PSEUDO, "").split(" >> ")) {
      const outer = /** @type {HTMLIFrameElement | undefined} */ (path.at(-1));
      const root = outer ? (outer.shadowRoot ?? outer.contentDocument) : document;
      const found = root ? matches(root, step) : [];
      if (!found.length) return { element: null, pseudo, path, isUnique: false };
      isUnique &&= found.length === 1;
      path.push(found[0]);
    }
    return { element: path[path.length - 1], pseudo, path, isUnique };
  }

  return { resolve };
})();
