// Whether a box that hid a tab stop goes away again.
/// <reference path="showing.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var covers = (() => {
  const LIVE = `${tabbing.roles("status alert log")}, [aria-live=polite], [aria-live=assertive]`;

  /** How to scroll to where each cover last hid a stop. @type {Map<Element, () => void>} */
  const places = new Map();
  let [wasOnScreen, wasCovering] = [false, false];

  /** @param {Element} element */
  const isOnScreen = (element) => dom.visible(element) && showing.pointsOf(element).length > 0;

  /**
   * A message that the page announces, and that has a button to dismiss it. A bar that holds a live count is none,
   * and nor is a banner that asks for an answer as a dialog.
   * @param {Element} cover
   */
  function isDismissibleToast(cover) {
    /** @param {Element} each */
    const letters = (each) => (each.textContent ?? "").replace(/\s/g, "").length;
    const parts = [cover, ...cover.querySelectorAll("*")];
    const announced = parts.filter((each) => each.matches(LIVE)).map(letters);
    const isAnnounced = dom.closest(cover, LIVE) || 2 * Math.max(0, ...announced) > letters(cover);
    const hasButton = controls.tabbable(cover).some((each) => each.matches("button, [role=button]"));
    const floats = tabbing.isOutOfFlow(cover) && !cover.querySelector("nav, h1");
    return Boolean(isAnnounced) && hasButton && floats && !parts.some((each) => each.matches(modals.DIALOG));
  }

  /**
   * The head of a dialog goes with the dialog, and that frees no stop.
   * @type {(cover: Element, stop: Element, modal: Element | null) => Promise<boolean>}
   */
  async function hasGone(cover, stop, modal) {
    await tabbing.finishReactions();
    await tabbing.settle();
    if (modal && dom.within(cover, modal) && !dom.exposed(stop)) return false;
    return !dom.displayed(cover) || (wasOnScreen && !isOnScreen(cover)) || (wasCovering && showing.isInSight(stop));
  }

  return {
    /** The cover of the stop that has focus, if it has one. @param {Element} stop */
    find(stop) {
      const cover = showing.coverOf(stop);
      if (cover) places.set(cover, showing.rememberScrolling(stop));
      return cover;
    },

    /**
     * Gives the stop focus again, and lets the page's slow timers run.
     * @type {(cover: Element, stop: HTMLElement, modal: Element | null) => Promise<boolean>}
     */
    async passesWithoutAKey(cover, stop, modal) {
      if (isDismissibleToast(cover)) return true;
      await showing.focusWhere(places.get(cover), stop);
      [wasOnScreen, wasCovering] = [isOnScreen(cover), showing.coverOf(stop) === cover];
      tabbing.hook("runSlowTimers");
      return hasGone(cover, stop, modal);
    },

    hasGone,
  };
})();
