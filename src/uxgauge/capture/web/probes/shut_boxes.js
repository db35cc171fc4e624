// Finds the boxes that are closed although their padding still shows. A snapshot has only the sizes that came out,
// which are the same for a box that its author closed and for one that its neighbours squeezed.
(() => {
  // Thicker padding makes room for something, as it does to keep a video's proportions.
  const THICKEST = 96;
  const ZERO = /^0(px|%|fr)?$/;
  const ZERO_TRACK = /(^|\s)(0(px|fr)|minmax\(0px, 0(px|fr)\))(\s|$)/;
  const AXES = /** @type {const} */ ([
    { size: "height", client: "clientHeight", overflow: "overflow-y", sides: ["top", "bottom"], tracks: "rows" },
    { size: "width", client: "clientWidth", overflow: "overflow-x", sides: ["left", "right"], tracks: "columns" },
  ]);

  /** The value before layout, which keeps `0fr` and percentages. @type {(element: Element, name: string) => string} */
  const declared = (element, name) => String(element.computedStyleMap().get(name));

  /** @type {(element: Element, axis: typeof AXES[number]) => boolean} */
  function isShutAlong(element, { size, client, overflow, sides, tracks }) {
    const length = element[client];
    if (!length || length > THICKEST) return false;
    const style = getComputedStyle(element);
    if (style.getPropertyValue(overflow) === "visible") return false;
    const paddings = sides.map((side) => declared(element, `padding-${side}`));
    if (paddings.some((each) => each.includes("%"))) return false;
    if (length - paddings.reduce((sum, each) => sum + Number.parseFloat(each), 0) > 1) return false;
    if (ZERO.test(declared(element, `max-${size}`))) return true;
    const hasNone = [size, "flex-basis"].some((name) => ZERO.test(declared(element, name)));
    if (hasNone && style.flexGrow === "0") return true;
    const parent = dom.parentOf(element);
    return parent !== null && ZERO_TRACK.test(declared(parent, `grid-template-${tracks}`));
  }

  return {
    /** @type {(attribute: string, value: string) => void} */
    mark(attribute, value) {
      const boxes = dom.all(":not(input, textarea, dialog)");
      const shut = boxes.filter((each) => AXES.some((axis) => isShutAlong(each, axis)));
      for (const box of shut) box.setAttribute(attribute, value);
    },
  };
})();
