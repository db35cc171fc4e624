// Takes what the config hides off the page, and with an overlay, the locks that it has put on the page behind it.
/// <reference path="../page/library/regions.js" />
var hiding = (() => {
  const { all, rendered, sized } = dom;
  const DIALOG = 'dialog[open], [role="dialog"], [role="alertdialog"], [aria-modal="true"]';
  const LANDMARK = `${regions.MAIN}, header, footer, nav, aside, [role="banner"], [role="contentinfo"], [role="navigation"]`;
  const SHUT = { inert: "[inert]", "aria-hidden": '[aria-hidden="true" i]' };
  // Each property that can lock a page: the values that do, and one that does not.
  const LOCKS = { "overflow-y": [/hidden|clip/, "visible"], position: [/fixed/, "static"], "pointer-events": [/none/, "auto"] };

  let sheet;
  let present = [];
  // A lock that comes after a step is that of whatever the step has opened.
  const passed = new WeakSet();
  const pass = () => present.forEach((element) => passed.add(element));
  const tried = new WeakMap();

  const locksOn = (box) => Object.keys(LOCKS).filter((name) => LOCKS[name][0].test(getComputedStyle(box).getPropertyValue(name)));
  const pageBoxes = () => [document.documentElement, document.body];
  const lockCount = () => pageBoxes().flatMap(locksOn).length;

  function inSight(element) {
    if (getComputedStyle(element).display === "contents") return [...element.children].some(inSight);
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isParked = getComputedStyle(element).position === "fixed" && (top >= innerHeight || bottom <= 0);
    return rendered(element) && right > 0 && left < innerWidth && !isParked;
  }

  // Those that would lie over the page if they were not hidden.
  function overlaysAmong(elements) {
    const floats = (each) => (each.matches(DIALOG) || /fixed|absolute|sticky/.test(getComputedStyle(each).position)) && each.checkVisibility() && sized(each);
    sheet.disabled = true;
    const found = elements.filter((element) => [element, ...all("*", dom.roots(element)), ...(element.shadowRoot ? all("*", dom.roots(element.shadowRoot)) : [])].some(floats));
    sheet.disabled = false;
    return found;
  }

  // An app that scrolls within a pane keeps the page itself still by design.
  const scrollsInPane = (within) =>
    all("body, body *, :host *", within).some(
      (each) => each.clientHeight <= innerHeight + 1 && each.clientWidth * each.clientHeight > (innerWidth * innerHeight) / 2 && /auto|scroll/.test(getComputedStyle(each).overflowY),
    );

  // Taking away the style or the class that locks gives the page its own values back. An override can only guess them.
  function unlockScrolling() {
    for (const box of pageBoxes()) {
      if (tried.get(box) === box.cloneNode().outerHTML) continue;
      if (box.style.position === "fixed") for (const name of ["position", "inset", "width", "height"]) box.style.removeProperty(name);
      if (LOCKS["overflow-y"][0].test(box.style.overflowY)) box.style.removeProperty(box.style.overflow ? "overflow" : "overflow-y");
      for (const name of [...box.classList]) {
        const [before, classes] = [lockCount(), box.className];
        if (!before) break;
        box.classList.remove(name);
        if (lockCount() >= before) box.className = classes;
      }
      tried.set(box, box.cloneNode().outerHTML);
    }
    if (pageBoxes().every((box) => box.scrollHeight <= innerHeight + 1)) return;
    for (const box of pageBoxes()) {
      for (const name of locksOn(box)) box.style.setProperty(name === "overflow-y" ? "overflow" : name, LOCKS[name][1], "important");
    }
  }

  // The parts of the page that are shut off, if they have most of its text. A closed drawer or an icon is none of them.
  function shutParts(selector, banners) {
    const isPart = (each) => each.matches(LANDMARK) || each.querySelector(regions.MAIN) || each === document.body || banners.some((banner) => each.parentElement?.contains(banner) || each.parentElement === document.body);
    const hasContent = (each) => each.innerText?.trim() || each.querySelector("a[href], button, input, select, textarea");
    const parts = all(selector, [document]).filter((each) => isPart(each) && inSight(each) && hasContent(each));
    const length = parts.reduce((sum, each) => sum + (each.innerText?.length ?? 0), 0);
    return parts.length && length > document.body.innerText.length / 2 ? parts : [];
  }

  function release(banners, within) {
    const shut = Object.entries(SHUT).flatMap(([name, selector]) => shutParts(selector, banners).map((part) => [part, name]));
    if (!(shut.length || lockCount()) || !overlaysAmong(banners).length) return;
    const isOpen = (dialog) => inSight(dialog) && sized(dialog) && !dialog.closest(Object.values(SHUT).join());
    if (all(DIALOG, within).some(isOpen)) return;
    for (const [part, name] of shut) part.removeAttribute(name);
    for (const box of pageBoxes()) if (locksOn(box).includes("pointer-events")) box.style.setProperty("pointer-events", "auto", "important");
    if (lockCount() && !scrollsInPane(within)) unlockScrolling();
  }

  return {
    hide(selectors, within) {
      if (!sheet) {
        sheet = new CSSStyleSheet();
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
      for (const dialog of all("dialog:modal", within)) {
        if (!dialog.checkVisibility()) dialog.parentNode.insertBefore(dialog, dialog.nextSibling);
      }
      const banners = present.filter((element) => !passed.has(element));
      if (banners.length) release(banners, within);
    },
  };
})();
