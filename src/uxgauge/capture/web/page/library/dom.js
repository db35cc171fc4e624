// The base of the library: the flat tree, what is visible, waiting, and what moves or scrolls.
// It is in our isolated world before any script. ../scripts.py says how the other parts get there.
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var dom = (() => {
  /** @typedef {Document | ShadowRoot | Element} Root */

  // An inner frame of another origin gets no frames while it is out of sight. A tab in the background gets none at all.
  const LONGEST_FRAME_MS = window === top ? 1000 : 250;

  /** The root, and every open shadow root below it. @type {(root?: Root, found?: Root[]) => Root[]} */
  const roots = (root = document, found = []) => {
    found.push(root);
    const elements = root.querySelectorAll("*");
    // This runs very often, and a list's iterator takes four times as long.
    for (let at = 0, count = elements.length; at < count; at++) {
      const { shadowRoot } = elements[at];
      if (shadowRoot) roots(shadowRoot, found);
    }
    return found;
  };
  /** @type {<E extends Element = HTMLElement>(selector: string, within?: Root[]) => E[]} */
  const all = (selector, within = roots()) =>
    within.flatMap((root) => /** @type {any[]} */ ([...root.querySelectorAll(selector)]));

  /** The parent in the flat tree, which goes through slots and shadow roots. @type {(node: Element | Text) => Element | null} */
  const parentOf = ({ assignedSlot, parentElement, parentNode }) =>
    assignedSlot ??
    parentElement ??
    (parentNode?.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? /** @type {ShadowRoot} */ (parentNode).host : null);

  /** The child nodes in the flat tree. @type {(element: Element) => Iterable<Node>} */
  const childrenOf = (element) => {
    const assigned = element.localName === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : null;
    return assigned?.length ? assigned : (element.shadowRoot ?? element).childNodes;
  };

  /** The element and its ancestors in the flat tree, from the inside out. @type {(element: Element | null) => Element[]} */
  const lineage = (element) => {
    const found = [];
    for (let at = element; at; at = parentOf(at)) found.push(at);
    return found;
  };
  /** @type {(element: Element | null, outer: Element) => boolean} */
  const within = (element, outer) => lineage(element).includes(outer);
  /**
   * A form's `matches` may be its field of that name, and in the page's own world `Element` may be a class of the page.
   * @type {(element: Element | null, selector: string) => Element | undefined}
   */
  const closest = (element, selector) =>
    lineage(element).find((each) => document.documentElement.matches.call(each, selector));

  /** What a tap at this point of the viewport would hit. @type {(x: number, y: number) => Element | null} */
  const topmostAt = (x, y) => {
    let element = document.elementFromPoint(x, y);
    while (element?.shadowRoot) {
      const inner = element.shadowRoot.elementFromPoint(x, y);
      if (!inner || inner === element) break;
      element = inner;
    }
    return element;
  };

  // From `displayed` to `inViewport`, each test asks for more than the one before it.

  /** It has a box: `display: none` is neither on it nor around it. @param {Element} element */
  const displayed = (element) => element.checkVisibility();
  /** Nor is it `visibility: hidden`, so focus and screen readers can reach it. @param {Element} element */
  const exposed = (element) => element.checkVisibility({ checkVisibilityCSS: true });
  /** Nor has it `opacity: 0`. @param {Element} element */
  const rendered = (element) => element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
  /** It is also larger than the one pixel that hides text from all but screen readers. @param {Element} element */
  const visible = (element) => rendered(element) && sized(element);
  /** It is also neither above nor below the viewport. @param {Element} element */
  const inViewport = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return visible(element) && bottom > 0 && top < innerHeight;
  };

  /** @param {Element} element */
  const sized = (element) => {
    const { width, height } = element.getBoundingClientRect();
    return width > 1 && height > 1;
  };

  /** The alpha of a computed colour in any colour space, from 0 to 1. @param {string} color */
  const alphaOf = (color) => {
    const alpha = /^(?:rgba\(.*,|.*\/) ([^ ]+)\)$/.exec(color)?.[1] ?? (color === "transparent" ? 0 : 1);
    return alpha === "none" ? 0 : Number(alpha);
  };
  /** @param {string} color */
  const isTransparent = (color) => alphaOf(color) === 0;

  /** setTimeout never calls back in a document that is sandboxed without scripts. @type {(delay: number) => Promise<number>} */
  const wait = (delay) => scheduler.postTask(() => performance.now(), { delay });
  /** @type {<T>(delay: number, promise: Promise<T>) => Promise<T | number>} */
  const atMost = (delay, promise) => Promise.race([promise, wait(delay)]);
  /** @type {() => Promise<number>} */
  const nextFrame = async () =>
    document.hidden ? performance.now() : atMost(LONGEST_FRAME_MS, new Promise(requestAnimationFrame));

  const animations = (within = roots()) => within.flatMap((root) => root.getAnimations());
  /** @param {Animation} animation */
  const followsScrolling = ({ timeline }) => Boolean(timeline) && !(timeline instanceof DocumentTimeline);
  /** @param {Animation} animation */
  const endless = (animation) =>
    !followsScrolling(animation) && !Number.isFinite(animation.effect?.getComputedTiming().endTime ?? 0);

  function finishAnimations(within = roots()) {
    for (const animation of animations(within)) {
      if (animation.playState === "running" && !endless(animation) && animation.playbackRate) {
        if (animation.timeline instanceof DocumentTimeline) animation.finish();
      }
    }
  }

  /** Adds a style sheet to the document and to each shadow root. Returns a function that takes it out. @param {string} css */
  function addStyles(css) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const owners = () => /** @type {DocumentOrShadowRoot[]} */ (roots());
    for (const root of owners()) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    finishAnimations();
    return () => {
      for (const root of owners()) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
      finishAnimations();
    };
  }

  /** @param {string[]} selectors */
  const firstInvalid = (selectors) => selectors.find((selector) => !CSS.supports(`selector(:is(${selector}))`)) ?? "";

  /** The page, and the largest element that scrolls within it. */
  function scrollers() {
    const inner = all("*").filter(
      (element) =>
        element.clientHeight > innerHeight / 3 &&
        element.scrollHeight > element.clientHeight + 1 &&
        element !== document.scrollingElement &&
        /auto|scroll/.test(getComputedStyle(element).overflowY),
    );
    inner.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight);
    const page = document.scrollingElement;
    return [...(page && page.scrollHeight > page.clientHeight + 1 ? [page] : []), ...inner.slice(0, 1)];
  }
  /** @type {(box: Element, top: number) => void} */
  const jump = (box, top) => void box.scrollTo({ top, behavior: "instant" });

  return {
    ...{ roots, all, parentOf, childrenOf, lineage, within, closest, topmostAt },
    ...{ displayed, exposed, rendered, visible, inViewport, sized, alphaOf, isTransparent },
    ...{ wait, atMost, nextFrame, animations, followsScrolling, endless, finishAnimations },
    ...{ addStyles, firstInvalid, scrollers, jump },
  };
})();
