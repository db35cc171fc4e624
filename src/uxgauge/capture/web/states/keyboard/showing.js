// What a user can see of a tab stop, and what keeps it from sight.
/// <reference path="tabbing.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var showing = (() => {
  const { lineage, within, visible, topmostAt } = dom;
  const { isPinned, isOutOfFlow, clips } = tabbing;
  // Two boxes whose edges are this near to each other, in pixels, are in one place. A border may lie between them.
  const SAME_PLACE = 3;
  const DRAWS_ITSELF = "img, svg, svg *, canvas, video, iframe, object, embed, input, select, textarea";
  const EDGES = /** @type {const} */ (["left", "top", "right", "bottom"]);

  /** The middle and the corners of each of its boxes, as far as they are on the screen. @param {Element} element */
  function pointsOf(element) {
    return [...element.getClientRects()].slice(0, 3).flatMap((box) => {
      const [left, right] = [Math.max(box.left, 0) + 1, Math.min(box.right, innerWidth) - 1];
      const [top, bottom] = [Math.max(box.top, 0) + 1, Math.min(box.bottom, innerHeight) - 1];
      const corners = [top, bottom].flatMap((y) => [left, right].map((x) => [x, y]));
      return left < right && top < bottom ? [[(left + right) / 2, (top + bottom) / 2], ...corners] : [];
    });
  }

  /**
   * The closed box around the element, of which only the padding is left. The browser scrolls a strip of the element
   * into that. What is out of the flow may be meant to lie in the padding, as in a box that keeps a picture's ratio.
   * @param {Element} element
   */
  function closedBoxOf(element) {
    const { width, height } = element.getBoundingClientRect();
    /** @type {(room: number, needed: number, ...paddings: string[]) => boolean} */
    const isClosed = (room, needed, one, other) => room < needed - 1 && room - parseFloat(one) - parseFloat(other) < 1;
    for (const each of lineage(element)) {
      if (each !== element && clips(each) && each.clientWidth + each.clientHeight) {
        const style = getComputedStyle(each);
        const isFlat = isClosed(each.clientHeight, height, style.paddingTop, style.paddingBottom);
        const isThin = isClosed(each.clientWidth, width, style.paddingLeft, style.paddingRight);
        if ((isFlat && style.overflowY !== "visible") || (isThin && style.overflowX !== "visible")) return each;
      }
      if (isOutOfFlow(each)) break;
    }
    return null;
  }

  /** It takes taps but draws nothing of its own, as the padding of a wrapper does. @param {Element} element */
  function isClear(element) {
    const { backgroundColor, backgroundImage, backdropFilter } = getComputedStyle(element);
    const hasWords = [...element.childNodes].some((each) => each instanceof Text && each.data.trim());
    const hasPseudo = ["::before", "::after"].some((each) => getComputedStyle(element, each).content !== "none");
    const isPainted = !dom.isTransparent(backgroundColor) || backgroundImage !== "none" || backdropFilter !== "none";
    return !(isPainted || hasWords || hasPseudo || element.shadowRoot || element.matches(DRAWS_ITSELF));
  }

  /** Nothing that paints lies over it at this point. @type {(element: Element, x: number, y: number) => boolean} */
  function showsAt(element, x, y) {
    if (within(topmostAt(x, y), element)) return true;
    const stack = /** @type {Document} */ (element.getRootNode()).elementsFromPoint(x, y);
    const depth = stack.findIndex((each) => within(each, element));
    return depth > 0 && stack.slice(0, depth).every(isClear);
  }

  /** @param {Element} element */
  const isInSight = (element) =>
    visible(element) && pointsOf(element).some(([x, y]) => showsAt(element, x, y)) && !closedBoxOf(element);

  /** It would show at this point if nothing lay over it. @type {(element: Element, x: number, y: number) => boolean} */
  const isDrawnAt = (element, x, y) =>
    getComputedStyle(element).pointerEvents === "none" ||
    /** @type {Document} */ (element.getRootNode()).elementsFromPoint(x, y).some((each) => within(each, element));

  /**
   * It takes the place of a box around the element, as a card's face or a slide does, and so it does not float.
   * @type {(over: Element, element: Element) => boolean}
   */
  function isStackedOn(over, element) {
    const own = over.getBoundingClientRect();
    const boxes = lineage(element).map((each) => each.getBoundingClientRect());
    return boxes.some((box) => EDGES.every((edge) => Math.abs(box[edge] - own[edge]) <= SAME_PLACE));
  }

  /** The pinned or floating element that alone keeps all of this one from sight, if there is one. @param {Element} element */
  function coverOf(element) {
    let cover = null;
    let isDrawn = false;
    for (const [x, y] of visible(element) && !closedBoxOf(element) ? pointsOf(element) : []) {
      const top = topmostAt(x, y);
      if (within(top, element)) return null;
      const foreign = lineage(top).filter((each) => !within(element, each));
      const over = foreign.findLast(isPinned) ?? foreign.findLast(isOutOfFlow);
      if (!over || (over instanceof HTMLLabelElement && over.control === element)) return null;
      if (!isPinned(over) && isStackedOn(over, element)) return null;
      cover ??= over;
      isDrawn ||= isDrawnAt(element, x, y);
    }
    return isDrawn ? cover : null;
  }

  /** Returns a function that scrolls all that is around the element back to where it is now. @param {Element} element */
  function rememberScrolling(element) {
    const offsets = lineage(element).map((box) => ({ box, left: box.scrollLeft, top: box.scrollTop }));
    return () => {
      for (const { box, left, top } of offsets) {
        if (box.scrollLeft !== left || box.scrollTop !== top) box.scrollTo({ left, top, behavior: "instant" });
      }
    };
  }

  /** @type {(scrollBack: (() => void) | undefined, element: HTMLElement) => Promise<void>} */
  async function focusWhere(scrollBack, element) {
    scrollBack?.();
    element.focus({ preventScroll: true });
    await tabbing.finishReactions();
    await tabbing.settle();
  }

  /** @param {Element} element */
  function isWhollyOnScreen(element) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  }

  return { pointsOf, closedBoxOf, isInSight, coverOf, rememberScrolling, focusWhere, isWhollyOnScreen };
})();
