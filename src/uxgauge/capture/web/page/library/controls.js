// What a control is, and which elements Tab stops at.
/// <reference path="dom.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var controls = (() => {
  /** The controls of HTML itself, which work without a script. */
  const NATIVE = "a[href], button, input:not([type=hidden]), select, textarea, details > summary";
  /** Those, and what says by its role that it is a button or a link. */
  const ANY = `${NATIVE}, [role=button], [role=link]`;
  const EDITABLE = "[contenteditable]:not([contenteditable=false])";
  /** What takes a value from the user. */
  const FIELD = `input:not([type=hidden], [type=button], [type=submit], [type=reset]), select, textarea, ${EDITABLE}`;
  /** What can have focus. A role alone is not enough for that. */
  const FOCUSABLE = `${NATIVE}, ${EDITABLE}, iframe, audio[controls], video[controls], [tabindex]`;

  /** A modal dialog is not inert with its ancestors. @param {Element} element */
  const isInert = (element) => Boolean(dom.closest(element, "[inert], dialog:modal")?.hasAttribute("inert"));
  /** @param {Element} element */
  const isUsable = (element) => !isInert(element) && !element.matches(":disabled");
  /** @param {Element} element */
  const takesTab = (element) =>
    element.matches(FOCUSABLE) &&
    !(parseInt(element.getAttribute("tabindex") ?? "", 10) < 0) &&
    isUsable(element) &&
    dom.exposed(element);
  /** An empty element that scripts put around a dialog, to learn that focus is about to leave it. @param {Element} element */
  const isGuard = (element) => element.matches("div:empty, span:empty, i:empty") && !dom.visible(element);
  /** @param {Element} outer */
  const tabbable = (outer) =>
    dom.all(FOCUSABLE).filter((each) => dom.within(each, outer) && takesTab(each) && !isGuard(each));

  return { NATIVE, ANY, EDITABLE, FIELD, FOCUSABLE, isInert, isUsable, takesTab, isGuard, tabbable };
})();
