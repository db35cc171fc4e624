// What the keyboard's scripts share: the flat tree, focus, and dialogs.
globalThis.tabbing ??= (() => {
  const FOCUSABLE =
    "a[href], button, input:not([type=hidden]), select, textarea, details > summary, iframe, audio[controls], " +
    "video[controls], [contenteditable]:not([contenteditable=false]), [tabindex]";
  const DIALOG = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";
  // The share of the screen from which a fixed element is a backdrop.
  const BACKDROP_SHARE = 0.9;
  const LONGEST_NAME = 80;

  function lineage(element) {
    const found = [];
    for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? at.parentNode?.host) found.push(at);
    return found;
  }
  const within = (element, outer) => lineage(element).includes(outer);
  const closest = (element, selector) => lineage(element).find((each) => each.matches(selector));
  const position = (element) => getComputedStyle(element).position;
  const isPinned = (element) => /fixed|sticky/.test(position(element));
  const clips = (element) => !element.matches("html, body") && getComputedStyle(element).overflow !== "visible";
  const shows = (element) => element.isConnected && dom.rendered(element) && dom.sized(element);
  const isUsable = (element) => !closest(element, "[inert]") && !element.matches(":disabled");
  const takesTab = (element) =>
    element.matches(FOCUSABLE) &&
    !(parseInt(element.getAttribute("tabindex")) < 0) &&
    isUsable(element) &&
    element.checkVisibility({ checkVisibilityCSS: true });
  // An empty element that scripts put around a dialog, to learn that focus is about to leave it.
  const isGuard = (element) => element.matches("div:empty, span:empty, i:empty") && !shows(element);
  const tabbable = (outer) => dom.all(FOCUSABLE).filter((each) => within(each, outer) && takesTab(each) && !isGuard(each));

  // The element that has focus, or null.
  function focused() {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element === document.body && !element?.isContentEditable ? null : element;
  }

  function topmostAt(x, y) {
    let element = document.elementFromPoint(x, y);
    for (let inner; (inner = element?.shadowRoot?.elementFromPoint(x, y)) && inner !== element; ) element = inner;
    return element;
  }

  function nameOf(element) {
    const typedInto = element.matches("input, select, textarea") || element.isContentEditable;
    const names = [
      element.getAttribute("aria-label"),
      element.labels?.[0]?.innerText,
      typedInto ? element.getAttribute("placeholder") : element.innerText,
      element.matches("input:is([type=submit], [type=button], [type=reset])") && element.value,
      element.getAttribute("title"),
      element.querySelector("img[alt]")?.alt,
    ];
    return (names.find((name) => name && name.trim()) ?? "").trim().slice(0, LONGEST_NAME).toWellFormed();
  }

  const rectOf = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x, y, width, height];
  };

  // Calls one of the hooks in the page's own world.
  const hook = (name) => dispatchEvent(new CustomEvent("uxgauge-hook", { detail: name }));

  // Brings the page's answer to a key to its end at once, so that the machine's speed does not matter.
  async function finishReactions(roots) {
    for (let round = 0; round < 3; round++) {
      hook("runReactions");
      await null; // the page's own promises
    }
    hook("endReactions");
    dom.finishAnimations(roots);
  }

  // Scroll events, observers and the ends of transitions reach a page only with a frame.
  async function settle(roots) {
    for (let round = 0; round < 2; round++) {
      await dom.nextFrame();
      await finishReactions(roots);
    }
  }

  function fillsScreen(element) {
    const { width, height } = element.getBoundingClientRect();
    return position(element) === "fixed" && width * height >= BACKDROP_SHARE * innerWidth * innerHeight;
  }

  function dims(element) {
    const { backgroundColor, opacity } = getComputedStyle(element);
    const alpha = Number(/^rgba\(.*, (.*)\)$|\/ (.*)\)$/.exec(backgroundColor)?.slice(1).join("") ?? 1) * opacity;
    return alpha > 0 && alpha < 1;
  }

  // The topmost dialog that shuts off the page. A box with a control on a dimming backdrop is one, also without a role.
  function modal() {
    const corners = [[2, 2], [innerWidth - 3, innerHeight - 3]];
    const backdrop = corners.flatMap(([x, y]) => document.elementsFromPoint(x, y)).find((each) => fillsScreen(each) && dims(each));
    const isOnTop = (dialog) => {
      const [x, y, width, height] = rectOf(dialog);
      return within(topmostAt(x + width / 2, (Math.max(y, 0) + Math.min(y + height, innerHeight)) / 2), dialog);
    };
    const shown = dom.all(DIALOG).filter((each) => shows(each) && isOnTop(each));
    if (shown.length) return shown.findLast((each) => each.matches(":modal, [aria-modal=true]") || backdrop) ?? null;
    const panel = backdrop && lineage(topmostAt(innerWidth / 2, innerHeight / 2)).findLast((each) => position(each) === "fixed");
    return panel && tabbable(panel).length ? panel : null;
  }

  return {
    ...{ FOCUSABLE, DIALOG, lineage, within, closest, position, isPinned, clips, shows, isUsable, takesTab, isGuard, tabbable },
    ...{ focused, topmostAt, nameOf, rectOf, hook, finishReactions, settle, modal },
  };
})();
