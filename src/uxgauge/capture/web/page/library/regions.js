// Tells a page's content from the header, navigation and toolbars around it.
/// <reference path="controls.js" />
/// <reference path="names.js" />

/**
 * @typedef {object} ContentPiece
 * @property {"text" | "heading" | "control" | "field" | "picture"} kind
 * @property {string} text
 * @property {Element} element
 * @property {Text} [node] Only a text and a heading have one.
 */

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var regions = (() => {
  const MAIN = 'main, [role="main"]';
  const SURROUNDINGS =
    "nav, aside, [role=banner], [role=navigation], [role=complementary], [role=contentinfo], [role=toolbar], [role=tablist]";
  const MEDIA = "img, svg, canvas, video, iframe, frame, object, embed";
  const HEADING = "h1, h2";
  const PROGRESS = "[role=progressbar]:not([aria-valuenow]), progress:not([value])";
  const SPINNER_WORD = /^(?:spinner|skeleton|(?:pre|page)?loader)$/;
  // A smaller picture is an icon.
  const SMALLEST_PICTURE = 64;
  // A main region with fewer characters than this may be a shell that waits for its content.
  const SHELL_TEXT = 200;
  // So may one in which such an element is empty.
  const SLOT = 'ul, ol, tbody, section, div[id], [role="list"], [role="feed"], [role="log"]';

  const main = () => dom.all(MAIN, [document]).find(dom.rendered);
  /** @param {Node} node */
  const textOf = (node) => (node.textContent ?? "").replace(/\s+/g, " ").trim();
  /** @param {Element} region */
  const hasEmptySlot = (region) =>
    [...region.querySelectorAll(SLOT)].some(
      (slot) => !slot.childElementCount && !slot.textContent.trim() && dom.rendered(slot),
    );
  /** @param {Element} element */
  const surrounds = (element) =>
    element.matches(SURROUNDINGS) ||
    (element.matches("header, footer") && !element.parentElement?.closest(`${MAIN}, article`));

  /** @param {Element} parent @param {ContentPiece["kind"]} kind @returns {Generator<ContentPiece>} */
  function* piecesIn(parent, kind) {
    for (const node of dom.childrenOf(parent)) {
      if (node.nodeType === Node.TEXT_NODE) {
        const text = textOf(node);
        if (text) yield { kind, text, element: parent, node: /** @type {Text} */ (node) };
      } else if (node.nodeType === Node.ELEMENT_NODE) {
        const element = /** @type {Element} */ (node);
        if (surrounds(element)) continue;
        if (dom.rendered(element) || getComputedStyle(element).display === "contents") yield* piecesOf(element, kind);
      }
    }
  }

  /** @param {Element} element @param {ContentPiece["kind"]} kind @returns {Generator<ContentPiece>} */
  function* piecesOf(element, kind) {
    if (element.matches(controls.FIELD)) yield { kind: "field", text: "", element };
    else if (element.matches(MEDIA)) {
      const { width, height } = element.getBoundingClientRect();
      if (Math.min(width, height) >= SMALLEST_PICTURE) yield { kind: "picture", text: "", element };
    } else if (element.matches(controls.ANY)) yield { kind: "control", text: textOf(element), element };
    else yield* piecesIn(element, element.matches(HEADING) ? "heading" : kind);
  }

  /** The spinners and skeletons. A number field is often called a spinner too. @param {(Document | ShadowRoot | Element)[]} within */
  const spinners = (within) =>
    dom
      .all(`${PROGRESS}, [class*="spinner" i], [class*="skeleton" i], [class*="loader" i]`, within)
      .filter((each) => each.matches(PROGRESS) || names.says(each, SPINNER_WORD))
      .filter(
        (each) => !each.matches(`${controls.FIELD}, :has(${controls.FIELD}), :is(${controls.FIELD}) ~ :is(a, button)`),
      );

  // Each visible text, heading, control, field and picture of the content.
  function* pieces(region = main() ?? document.body) {
    if (region) yield* piecesIn(region, "text");
  }

  return {
    MAIN,
    MEDIA,
    main,
    spinners,
    pieces,

    // How much content there is, in characters. A picture, a field, and an item of a list or a table count as a few words.
    content() {
      const PIECE = 20;
      let [amount, isEmpty] = [0, true];
      for (const { kind, text, element } of pieces()) {
        if (kind === "heading") continue;
        isEmpty = false;
        if (kind === "picture" || kind === "field" || element.closest("li, td")) amount += Math.max(text.length, PIECE);
        else if (kind === "text" || element.localName === "a") amount += text.length;
      }
      const region = main();
      return { amount, isEmpty, isShell: amount < SHELL_TEXT || Boolean(region && hasEmptySlot(region)) };
    },

    isShell: (region = document.body) => !region || region.innerText.length < SHELL_TEXT || hasEmptySlot(region),

    showsLoading: () => [...spinners([document]), ...dom.all('[aria-busy="true" i]', [document])].some(dom.inViewport),
  };
})();
