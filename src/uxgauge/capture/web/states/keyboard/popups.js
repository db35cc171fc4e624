// What opens over a page and goes away again: dialogs, menus and lists.
/// <reference path="tabbing.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var popups = (() => {
  const { lineage, within } = dom;
  const { roles, isOutOfFlow } = tabbing;
  const POPUP = `${modals.DIALOG}, ${roles("menu listbox")}, :popover-open`;

  /**
   * The box out of the flow that is, or that holds, the popup around the element. A side bar may hold a menu too, but
   * that is not laid over the page.
   * @param {Element} element
   */
  function around(element) {
    const inner = dom.closest(element, POPUP);
    const box = inner && lineage(inner).find(isOutOfFlow);
    return box && (inner.matches(modals.DIALOG) || controls.tabbable(box).every((each) => within(each, inner)))
      ? box
      : null;
  }

  /** A popup's stops have an order of their own, also where the popup has no role. @param {Element} stop */
  const layerOf = (stop) =>
    around(stop) ??
    lineage(stop).find((each) => isOutOfFlow(each) && each.querySelectorAll(controls.FOCUSABLE).length > 1);

  /**
   * A popup takes focus itself so that it hears the keys. That it is open shows where they go.
   * @type {(element: Element, hadFocusFirst: boolean) => boolean}
   */
  function onlyHoldsFocus(element, hadFocusFirst) {
    if (element.matches(controls.ANY) || element.matches(controls.FIELD)) return false;
    if (!controls.takesTab(element)) {
      return element.matches(POPUP) || Boolean(element.querySelector(POPUP)) || (hadFocusFirst && isOutOfFlow(element));
    }
    return element.matches(POPUP) && (hadFocusFirst || element.matches(modals.DIALOG)) && Boolean(around(element));
  }

  /** The dialog, menu or banner that is made of these stops. @type {(stops: Element[], modal?: Element) => Element | null} */
  function madeOf(stops, modal) {
    const first = stops.find((each) => !controls.isGuard(each)) ?? stops[0];
    /** @param {Element} box */
    const holdsThem = (box) =>
      stops.every((each) => within(each, box) || controls.isGuard(each)) &&
      controls.tabbable(box).every((each) => stops.includes(each) || each.matches("[type=radio]"));
    const popup = lineage(first).find(
      (each) => each.matches(POPUP) || each === modal || tabbing.position(each) === "fixed",
    );
    return popup && holdsThem(popup) ? popup : null;
  }

  return { layerOf, onlyHoldsFocus, madeOf };
})();
