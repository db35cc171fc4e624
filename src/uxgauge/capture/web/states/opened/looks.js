// What a page shows at one moment, quickly enough to ask before and after each try.
/// <reference path="../../page/library/controls.js" />

/**
 * @typedef {object} Look
 * @property {string} says Its tag, its own words, its value and its state. Empty for a mere box.
 * @property {string} text
 * @property {number} contrast That of its own words, by their declared colours.
 */

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var looks = (() => {
  const STATES = ["aria-selected", "aria-pressed", "aria-checked", "disabled"];
  const LEAVES = /^(svg|select|textarea)$/;
  const TOLD_APART = /^(svg|img|canvas|video|iframe|input|select|textarea|button)$/;

  /** What changes with no input at all, such as a clock. @type {WeakSet<Node>} */
  const restless = new WeakSet();
  /** @type {Map<string, number[]>} */
  const parsed = new Map();
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  /** Red, green, blue and alpha, from 0 to 255, in whatever space the colour is written. @param {string} color */
  function channels(color) {
    if (!parsed.has(color) && canvas) {
      canvas.clearRect(0, 0, 1, 1);
      canvas.fillStyle = color;
      canvas.fillRect(0, 0, 1, 1);
      parsed.set(color, [...canvas.getImageData(0, 0, 1, 1).data]);
    }
    return parsed.get(color) ?? [0, 0, 0, 0];
  }

  /** @type {(color: string, behind: number[], opacity: number) => number[]} */
  function over(color, behind, opacity) {
    const own = channels(color);
    const alpha = (own[3] / 255) * opacity;
    return alpha ? behind.map((value, at) => own[at] * alpha + value * (1 - alpha)) : behind;
  }

  /** It only picks what the rules are asked about, so it need not be exact. @param {number[]} color */
  const brightness = ([red, green, blue]) =>
    0.05 + 0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2;

  /** A box that clips hides what it holds by having no room for it. @type {(box: Element, style: CSSStyleDeclaration) => boolean} */
  function isCollapsed(box, style) {
    if (/^(inline|contents)$/.test(style.display) || box.matches(`html, body, ${controls.FIELD}`)) return false;
    const height = box.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
    const width = box.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    return Math.min(height, width) <= 1;
  }

  /** @type {(element: Element, isFixed: boolean) => boolean} */
  function isOnScreen(element, isFixed) {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    const isAbove = bottom + (isFixed ? 0 : scrollY) <= 0 && isFixed;
    return width > 1 && height > 1 && right > 0 && left < innerWidth && !isAbove && !(isFixed && top >= innerHeight);
  }

  /** @type {(element: Element & Partial<HTMLInputElement>, text: string, style: CSSStyleDeclaration) => string} */
  function describe(element, text, style) {
    let states = "";
    for (const name of STATES) states += element.getAttribute(name) ?? "";
    if (!(text || states || TOLD_APART.test(element.localName))) return "";
    const value = element.matches("input, select, textarea") ? `${element.value} ${element.checked}` : "";
    return `${element.localName}|${text}|${style.fontSize}|${states}|${value}`;
  }

  /** What is fixed escapes a box that has no room. @param {Element} element */
  const escapes = (element) =>
    getComputedStyle(element).position === "fixed" || element.matches(":popover-open, :modal");

  /** Its own words, and its child elements. @type {(element: Element) => [string, Element[]]} */
  function contentOf(element) {
    let words = "";
    const children = [];
    for (const node of LEAVES.test(element.localName) ? [] : dom.childrenOf(element)) {
      const { nodeType } = node;
      if (nodeType === Node.TEXT_NODE) words += node.nodeValue;
      else if (nodeType === Node.ELEMENT_NODE) children.push(/** @type {Element} */ (node));
    }
    return [words, children];
  }

  /** Each element that shows. Only collapsing counts as hiding here, since what is open and cut is to be judged. */
  function take() {
    /** @type {Map<Element, Look>} */
    const found = new Map();
    /** @type {(element: Element, behind: () => number[], opacity: number, inFixed: boolean) => void} */
    function visit(element, behind, opacity, inFixed) {
      const style = getComputedStyle(element);
      const { display } = style;
      const own = display === "none" || restless.has(element) ? 0 : opacity * Number(style.opacity);
      if (!own || !(display === "contents" || element.checkVisibility())) return;
      /** Most boxes hold no words, and a colour is slow to read. @type {number[] | undefined} */
      let painted;
      const background = () => (painted ??= over(style.backgroundColor, behind(), own));
      const { overflow } = style;
      const scrolls = overflow !== "visible" && /auto|scroll/.test(style.overflowY);
      const isFixed = style.position === "fixed" || (inFixed && !scrolls);
      const isShut = overflow !== "visible" && isCollapsed(element, style);
      const box = display === "contents" ? (dom.parentOf(element) ?? element) : element;
      const [words, children] = contentOf(element);
      if (!isShut && style.visibility === "visible" && isOnScreen(box, isFixed)) {
        const text = words.trim().replace(/\s+/g, " ");
        const ratio = text ? brightness(over(style.color, background(), own)) / brightness(background()) : Infinity;
        found.set(element, { says: describe(element, text, style), text, contrast: Math.max(ratio, 1 / ratio) });
      }
      for (const child of children) if (!isShut || escapes(child)) visit(child, background, own, isFixed && !scrolls);
    }
    visit(document.documentElement, () => [255, 255, 255], 1, false);
    return found;
  }

  /** @param {string[]} parts */
  function digest(parts) {
    let hash = 0;
    for (const part of parts)
      for (let at = 0; at < part.length; at++) hash = (hash * 31 + part.charCodeAt(at)) % 2 ** 47;
    return hash;
  }

  /** Equal for two moments that show the same, wherever the page is scrolled to. @param {Map<Element, Look>} look */
  function signature(look) {
    const { color, backgroundColor } = getComputedStyle(document.body ?? document.documentElement);
    const ticks = dom
      .all("[type=checkbox], [type=radio]")
      .filter(dom.exposed)
      .map((each) => String(each.matches(":checked"))); // many are unseen
    return digest([color, backgroundColor, ...ticks, ...[...look.values()].map((each) => each.says)]);
  }

  /**
   * What is new or has other words. An element that a framework has only made again is not new.
   * @type {(before: Map<Element, Look>, after: Map<Element, Look>) => Element[]}
   */
  function added(before, after) {
    /** @type {(element: Element, look: Look) => string} */
    const name = (element, look) => `${element.localName} ${look.text || element.getAttribute("class")}`;
    const gone = Map.groupBy(
      [...before].filter(([element, look]) => after.get(element)?.text !== look.text),
      ([element, look]) => name(element, look),
    );
    const fresh = [...after].filter(([element, look]) => before.get(element)?.text !== look.text);
    return fresh.filter(([element, look]) => !gone.get(name(element, look))?.pop()).map(([element]) => element);
  }

  return { restless, take, digest, signature, added };
})();
