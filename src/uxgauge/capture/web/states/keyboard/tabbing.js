// What the keyboard's scripts share: focus, names, and the wait for a page's answer.
/// <reference path="../../page/library/modals.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var tabbing = (() => {
  const LONGEST_NAME = 80;

  /** A selector for these roles. @param {string} names */
  const roles = (names) => names.replace(/\S+/g, "[role=$&]").replaceAll(" ", ", ");
  /** @param {Element} element */
  const position = (element) => getComputedStyle(element).position;
  /** @param {Element} element */
  const isPinned = (element) => /fixed|sticky/.test(position(element));
  /** @param {Element} element */
  const isOutOfFlow = (element) => /fixed|absolute/.test(position(element));
  /** @param {Element} element */
  const clips = (element) => !element.matches("html, body") && getComputedStyle(element).overflow !== "visible";

  /** The element that has focus, or null. */
  function focused() {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element === document.body && !document.body?.isContentEditable ? null : element;
  }

  /** @param {HTMLElement & Partial<HTMLInputElement>} element */
  function nameOf(element) {
    const typedInto = element.matches("input, select, textarea") || element.isContentEditable;
    const names = [
      element.getAttribute("aria-label"),
      element.labels?.[0]?.innerText,
      typedInto ? element.getAttribute("placeholder") : element.innerText,
      element.matches("input:is([type=submit], [type=button], [type=reset])") ? element.value : "",
      element.getAttribute("title"),
      element.querySelector("img[alt]")?.getAttribute("alt"),
    ];
    return (names.find((name) => name?.trim()) ?? "").trim().slice(0, LONGEST_NAME).toWellFormed();
  }

  /** @param {Element} element */
  const rectOf = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x, y, width, height];
  };

  /** Calls one of the hooks in the page's own world, and says whether it answered yes. @param {string} name */
  const hook = (name) => !dispatchEvent(new CustomEvent("uxgauge-hook", { detail: name, cancelable: true }));

  /**
   * Brings the page's answer to a key to its end at once, so that the machine's speed does not matter.
   * @param {ReturnType<typeof dom.roots>} [roots]
   */
  async function finishReactions(roots) {
    for (let round = 0; round < 3; round++) {
      hook("runReactions");
      await null; // the page's own promises
    }
    hook("endReactions");
    dom.finishAnimations(roots);
  }

  /**
   * Scroll events, observers and the ends of transitions reach a page only with a frame.
   * @param {ReturnType<typeof dom.roots>} [roots]
   */
  async function settle(roots) {
    for (let round = 0; round < 2; round++) {
      await dom.nextFrame();
      await finishReactions(roots);
    }
  }

  return { roles, position, isPinned, isOutOfFlow, clips, focused, nameOf, rectOf, hook, finishReactions, settle };
})();
