// Takes what the config hides off the page, and with an overlay, the locks that it has put on the page behind it.
/// <reference path="../page/library/modals.js" />
/// <reference path="../page/library/regions.js" />
// biome-ignore lint/correctness/noUnusedVariables: settle.js uses it
var hiding = (() => {
  /** @typedef {(Document | ShadowRoot)[]} Roots */

  const { all, displayed, rendered, sized } = dom;
  const LANDMARK = `${regions.MAIN}, header, footer, nav, aside, [role="banner"], [role="contentinfo"], [role="navigation"]`;
  const SHUT = { inert: "[inert]", "aria-hidden": '[aria-hidden="true" i]' };
  /**
   * Each property that can lock a page: the values that do, and one that does not.
   * @type {Record<string, [RegExp, string]>}
   */
  const LOCKS = {
    "overflow-y": [/hidden|clip/, "visible"],
    position: [/fixed/, "static"],
    "pointer-events": [/none/, "auto"],
  };

  const sheet = new CSSStyleSheet();
  /** @type {Element[]} */
  let present = [];
  // A lock that comes after a step is that of whatever the step has opened.
  const passed = new WeakSet();
  const pass = () => {
    for (const element of present) passed.add(element);
  };
  const tried = new WeakMap();

  /** @param {Element} box */
  const locksOn = (box) =>
    Object.keys(LOCKS).filter((name) => LOCKS[name][0].test(getComputedStyle(box).getPropertyValue(name)));
  /** Its own tag, without its content. @param {Element} box */
  const markupOf = (box) => /** @type {Element} */ (box.cloneNode()).outerHTML;
  const pageBoxes = () => [document.documentElement, document.body];
  const lockCount = () => pageBoxes().flatMap(locksOn).length;

  /** @param {Element} element @returns {boolean} */
  function inSight(element) {
    if (getComputedStyle(element).display === "contents") return [...element.children].some(inSight);
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isParked = getComputedStyle(element).position === "fixed" && (top >= innerHeight || bottom <= 0);
    return rendered(element) && right > 0 && left < innerWidth && !isParked;
  }

  /** Those that would lie over the page if they were not hidden. @param {Element[]} elements */
  function overlaysAmong(elements) {
    /** @param {Element} each */
    const floats = (each) =>
      (each.matches(modals.DIALOG) || /fixed|absolute|sticky/.test(getComputedStyle(each).position)) &&
      displayed(each) &&
      sized(each);
    sheet.disabled = true;
    const found = elements.filter((element) =>
      [
        element,
        ...all("*", dom.roots(element)),
        ...(element.shadowRoot ? all("*", dom.roots(element.shadowRoot)) : []),
      ].some(floats),
    );
    sheet.disabled = false;
    return found;
  }

  /** An app that scrolls within a pane keeps the page itself still by design. @param {Roots} within */
  const scrollsInPane = (within) =>
    all("body, body *, :host *", within).some(
      (each) =>
        each.clientHeight <= innerHeight + 1 &&
        each.clientWidth * each.clientHeight > (innerWidth * innerHeight) / 2 &&
        /auto|scroll/.test(getComputedStyle(each).overflowY),
    );

  // Taking away the style or the class that locks gives the page its own values back. An override can only guess them.
  function unlockScrolling() {
    for (const box of pageBoxes()) {
      if (tried.get(box) === markupOf(box)) continue;
      if (box.style.position === "fixed")
        for (const name of ["position", "inset", "width", "height"]) box.style.removeProperty(name);
      if (LOCKS["overflow-y"][0].test(box.style.overflowY))
        box.style.removeProperty(box.style.overflow ? "overflow" : "overflow-y");
      for (const name of [...box.classList]) {
        const [before, classes] = [lockCount(), box.className];
        if (!before) break;
        box.classList.remove(name);
        if (lockCount() >= before) box.className = classes;
      }
      tried.set(box, markupOf(box));
    }
    if (pageBoxes().every((box) => box.scrollHeight <= innerHeight + 1)) return;
    for (const box of pageBoxes()) {
      for (const name of locksOn(box))
        box.style.setProperty(name === "overflow-y" ? "overflow" : name, LOCKS[name][1], "important");
    }
  }

  /**
   * The parts of the page that are shut off, if they have most of its text. A closed drawer or an icon is none of them.
   * @param {string} selector @param {Element[]} banners
   */
  function shutParts(selector, banners) {
    /** @param {Element} each */
    const isPart = (each) =>
      each.matches(LANDMARK) ||
      each.querySelector(regions.MAIN) ||
      each === document.body ||
      banners.some((banner) => each.parentElement?.contains(banner) || each.parentElement === document.body);
    /** @param {HTMLElement} each */
    const hasContent = (each) => each.innerText?.trim() || each.querySelector(controls.NATIVE);
    const parts = all(selector, [document]).filter((each) => isPart(each) && inSight(each) && hasContent(each));
    const length = parts.reduce((sum, each) => sum + (each.innerText?.length ?? 0), 0);
    return parts.length && length > document.body.innerText.length / 2 ? parts : [];
  }

  /** @param {Element[]} banners @param {Roots} within */
  function release(banners, within) {
    const shut = Object.entries(SHUT).flatMap(([name, selector]) =>
      shutParts(selector, banners).map((part) => ({ part, name })),
    );
    if (!(shut.length || lockCount()) || !overlaysAmong(banners).length) return;
    /** @param {Element} dialog */
    const isOpen = (dialog) => inSight(dialog) && sized(dialog) && !dialog.closest(Object.values(SHUT).join());
    if (all(modals.DIALOG, within).some(isOpen)) return;
    for (const { part, name } of shut) part.removeAttribute(name);
    for (const box of pageBoxes())
      if (locksOn(box).includes("pointer-events")) box.style.setProperty("pointer-events", "auto", "important");
    if (lockCount() && !scrollsInPane(within)) unlockScrolling();
  }

  return {
    /** @param {string[]} selectors @param {Roots} within */
    hide(selectors, within) {
      if (!sheet.cssRules.length) {
        sheet.replaceSync(`:is(${selectors.join()}):not(#a#b#c) { display: none !important }`);
        for (const type of ["pointerdown", "keydown"]) addEventListener(type, pass, { capture: true, passive: true });
      }
      for (const root of within) {
        if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      }
      present = all(`:is(${selectors.join()})`, within);
      if (!present.length || !document.body) return;
      // A modal dialog makes the page inert even while it is hidden. Put back in its place, it is modal no more, and
      // unlike closing it, that does not tell the page that the user has answered.
      for (const dialog of all(modals.NATIVE, within)) {
        if (!displayed(dialog)) dialog.parentNode?.insertBefore(dialog, dialog.nextSibling);
      }
      const banners = present.filter((element) => !passed.has(element));
      if (banners.length) release(banners, within);
    },
  };
})();
