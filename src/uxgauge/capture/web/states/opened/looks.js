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

  /** It hides what it holds by having no room for it. @type {(box: Element, style: CSSStyleDeclaration) => boolean} */
  function isCollapsed(box, style) {
    if (style.overflow === "visible" || /^(inline|contents)$/.test(style.display) || box.matches("html, body"))
      return false;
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

  /** @type {(element: Element & Partial<HTMLInputElement>, text: string, size: string) => string} */
  function describe(element, text, size) {
    const states = STATES.map((name) => element.getAttribute(name) ?? "").join("");
    if (!(text || states || TOLD_APART.test(element.localName))) return "";
    const isField = element.matches("input, select, textarea");
    return [element.localName, text, size, states, isField ? `${element.value} ${element.checked}` : ""].join("|");
  }

  /** Each element that shows. Only collapsing counts as hiding here, since what is open and cut is to be judged. */
  function take() {
    /** @type {Map<Element, Look>} */
    const found = new Map();
    /** @type {(element: Element, behind: number[], opacity: number, inFixed: boolean) => void} */
    function visit(element, behind, opacity, inFixed) {
      const style = getComputedStyle(element);
      if (style.display === "none" || style.opacity === "0" || restless.has(element)) return;
      const own = opacity * Number(style.opacity);
      const background = over(style.backgroundColor, behind, own);
      const isFixed = style.position === "fixed" || (inFixed && !/auto|scroll/.test(style.overflowY));
      const children = LEAVES.test(element.localName) ? [] : [...dom.childrenOf(element)];
      const isLaidOut = style.display === "contents" || element.checkVisibility();
      const box = style.display === "contents" ? (dom.parentOf(element) ?? element) : element;
      const isShut = !isLaidOut || (isCollapsed(element, style) && !element.matches(controls.FIELD));
      if (!isShut && style.visibility === "visible" && isOnScreen(box, isFixed)) {
        const words = children.map((each) => (each.nodeType === Node.TEXT_NODE ? each.nodeValue : ""));
        const text = words.join("").replace(/\s+/g, " ").trim();
        const ratio = text ? brightness(over(style.color, background, own)) / brightness(background) : Infinity;
        found.set(element, {
          says: describe(element, text, style.fontSize),
          text,
          contrast: Math.max(ratio, 1 / ratio),
        });
      }
      // What is fixed escapes a box that has no room.
      for (const child of isLaidOut ? children.filter((each) => each.nodeType === Node.ELEMENT_NODE) : []) {
        const inner = /** @type {Element} */ (child);
        const escapes = () => getComputedStyle(inner).position === "fixed" || inner.matches(":popover-open, :modal");
        if (!isShut || escapes()) visit(inner, background, own, isFixed && !/auto|scroll/.test(style.overflowY));
      }
    }
    visit(document.documentElement, [255, 255, 255], 1, false);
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
