// What a dialog is, and which one is modal.
/// <reference path="controls.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var modals = (() => {
  /** What says that it is a dialog, modal or not. */
  const DIALOG = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";
  /** A dialog that the browser itself keeps modal. */
  const NATIVE = "dialog:modal";
  // The share of the viewport from which a fixed element covers it.
  const COVERING_SHARE = 0.9;

  /** @param {Element} element */
  const isFixed = (element) => getComputedStyle(element).position === "fixed";

  /** @param {Element} element */
  function coversViewport(element) {
    const { width, height } = element.getBoundingClientRect();
    return isFixed(element) && width * height >= COVERING_SHARE * innerWidth * innerHeight;
  }

  /** @param {Element} element */
  function isBackdrop(element) {
    const { backgroundColor, opacity } = getComputedStyle(element);
    const alpha = dom.alphaOf(backgroundColor) * Number(opacity);
    return coversViewport(element) && alpha > 0 && alpha < 1;
  }

  /** @param {Element} dialog */
  function isOnTop(dialog) {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2];
    return dom.within(dom.topmostAt(x, y), dialog);
  }

  /** The topmost dialog that shuts off the page. A box with a control on a backdrop is one, also without a role. */
  function topmost() {
    const inCorners = [document.elementsFromPoint(2, 2), document.elementsFromPoint(innerWidth - 3, innerHeight - 3)];
    const hasBackdrop = inCorners.flat().some(isBackdrop);
    const shown = dom.all(DIALOG).filter((each) => dom.visible(each) && isOnTop(each));
    if (shown.length) return shown.findLast((each) => hasBackdrop || each.matches(":modal, [aria-modal=true]")) ?? null;
    const panel = hasBackdrop && dom.lineage(dom.topmostAt(innerWidth / 2, innerHeight / 2)).findLast(isFixed);
    return panel && controls.tabbable(panel).length ? panel : null;
  }

  /**
   * Whether the browser keeps all input from the element. A dialog that a script has made cannot do that.
   * @param {Element} element
   */
  function isShutOff(element) {
    // A point on a backdrop hits its dialog, which tells the topmost of several.
    const modal = dom.closest(dom.topmostAt(0, 0), NATIVE) ?? dom.all(NATIVE, [document]).at(-1);
    return controls.isInert(element) || (modal !== undefined && !dom.within(element, modal));
  }

  return { DIALOG, NATIVE, coversViewport, topmost, isShutOff };
})();
