// For each aspect of a defect, which property of which box is at fault. `won(box, longhand)` gives the declaration
// that wins on that very box, if the page has one. A box is an element with the name of a pseudo-element, or "".
globalThis.aspects = (() => {
  const SLACK = 1.5;
  const INHERITS = /^(inherit|unset)$/i;
  const NO_SIZE = /^(auto|none|0|0px|initial|unset|100%|fit-content)$/i;
  const NO_OFFSET = /^(auto|none|0|0px|initial|unset)$/i;
  const CONTROLS = "button, input, select, textarea";
  const OWN_COLOR = `a[href], mark, dialog, [popover], ${CONTROLS}`;
  const AXES = {
    x: { size: "width", start: "left", end: "right", client: "clientWidth", scroll: "scrollWidth" },
    y: { size: "height", start: "top", end: "bottom", client: "clientHeight", scroll: "scrollHeight" },
  };

  const style = ({ element, pseudo }, name) => getComputedStyle(element, pseudo).getPropertyValue(name);
  const rect = ({ element }) => element.getBoundingClientRect();
  const first = (list, pick) => {
    for (const each of list) {
      const found = [pick(each)].flat().filter(Boolean);
      if (found.length) return found;
    }
    return [];
  };

  function lineage({ element, pseudo }) {
    return [...(pseudo ? [{ element, pseudo }] : []), ...dom.lineage(element).map((each) => ({ element: each, pseudo: "" }))];
  }

  // A variable that is empty leaves a property as it is inherited. Many of Bootstrap's are.
  function passesOn(box, name, value) {
    for (let use; (use = value.match(/^var\(\s*(--[^\s,)]+)\s*(?:,(.*))?\)$/s)); ) value = (style(box, use[1]) || (use[2] ?? "")).trim();
    return !value || INHERITS.test(value) || (name === "color" && /^currentcolor$/i.test(value));
  }

  function of(won) {
    // The browser's own sheet ends the search, where it sets the property.
    function inherited(start, name) {
      const boxes = lineage(start);
      for (const [at, box] of boxes.entries()) {
        const own = won(box, name);
        if (own && !passesOn(box, name, own.value)) return own;
        if (own) continue;
        if (!box.pseudo && box.element.matches(name === "color" ? OWN_COLOR : CONTROLS)) return null;
        if (name !== "line-height" && boxes[at + 1] && style(box, name) !== style(boxes[at + 1], name)) return null;
      }
      return null;
    }
    const unless = (idle) => (box, name) => [won(box, name)].find((own) => own && !idle.test(own.value));
    const [sized, offset] = [unless(NO_SIZE), unless(NO_OFFSET)];
    const unwrapped = (box) => style(box, "text-wrap-mode") === "nowrap" && inherited(box, "text-wrap-mode");
    const faded = (box) => first(lineage(box), (each) => style(each, "opacity") < 1 && won(each, "opacity"));
    const shrunk = (box) => first(lineage(box), (each) => /^matrix\(0\.\d+, 0,/.test(style(each, "transform")) && won(each, "transform"));

    // Of a size and its limits, the one that the box really has.
    function size(box, axis, limits) {
      const name = AXES[axis].size;
      const used = parseFloat(style(box, name));
      const holds = (limit) => Math.abs(parseFloat(style(box, `${limit}-${name}`)) - used) < SLACK;
      const limit = ["min", "max"].find((each) => used > 0 && holds(each));
      if (limit) return limits.includes(limit) && sized(box, `${limit}-${name}`);
      return style(box, "display") !== "inline" && sized(box, name);
    }

    function background(start, isPlain) {
      for (const box of lineage(start)) {
        if (style(box, "background-image") !== "none") return won(box, "background-image");
        if (!dom.isTransparent(style(box, "background-color"))) return isPlain && won(box, "background-color");
      }
      return null;
    }

    function edge(box) {
      const hasBorder = parseFloat(style(box, "border-bottom-width")) > 0 && !dom.isTransparent(style(box, "border-bottom-color"));
      return hasBorder ? won(box, "border-bottom-color") : [won(box, "border-bottom-style"), won(box, "background-color")];
    }

    // A paint that equals the colour is taken to be currentColor, which is what it is by default for text.
    const painted = (box, paint) => (style(box, paint) === style(box, "color") ? inherited(box, "color") : inherited(box, paint));

    // A background that is clipped to the glyphs is their ink.
    function ink(box) {
      const paint = box.element.ownerSVGElement ? "fill" : "-webkit-text-fill-color";
      const clipped = dom.isTransparent(style(box, paint)) && lineage(box).find((each) => style(each, "background-clip").includes("text"));
      return clipped ? background(clipped, true) : painted(box, paint);
    }

    function icon(box) {
      const shape = box.element.querySelector("svg :is(path, circle, rect, line, polyline, polygon, use)");
      const drawn = shape && { element: shape, pseudo: "" };
      if (drawn) return painted(drawn, style(drawn, "stroke") === "none" ? "fill" : "stroke");
      const glyphs = [box.element, ...box.element.querySelectorAll("*")].map((element) => ({ element, pseudo: "::before" }));
      const glyph = glyphs.find((each) => /^".+"/.test(style(each, "content")));
      return glyph ? inherited(glyph, "color") : box.element.textContent.trim() && !box.element.children.length && inherited(box, "color");
    }

    function target(box, axis) {
      if (rect(box).width <= 1) return null;
      const padding = won(box, `padding-${AXES[axis].start}`);
      return size(box, axis, ["min", "max"]) || (padding && !padding.isReset && padding);
    }

    const overflows = ({ element }, axis) => element[AXES[axis].client] > 0 && element[AXES[axis].scroll] > element[AXES[axis].client] + 1;
    const sticksOut = (box, outer) => rect(box).right > rect(outer).right + SLACK || rect(box).left < rect(outer).left - SLACK;
    const moved = (box, sides) => [
      ...sides.map((side) => parseFloat(style(box, `margin-${side}`)) < 0 && won(box, `margin-${side}`)),
      ...(style(box, "position") === "static" ? [] : sides.map((side) => offset(box, side))),
      ...["transform", "translate"].map((name) => style(box, name) !== "none" && won(box, name)),
    ];

    // What makes the nearest box that sticks out of its parent so wide, or puts it there.
    function tooWide(start) {
      const boxes = lineage(start).filter((each) => !each.pseudo && style(each, "display") !== "contents");
      const line = unwrapped(start);
      if (line && overflows(boxes[0], "x")) return [line, size(boxes[0], "x", ["max"])];
      return first(boxes.slice(0, -1).entries(), ([at, box]) => {
        const outer = boxes[at + 1];
        if (!sticksOut(box, outer)) return null;
        const layout = style(outer, "display");
        const own = size(box, "x", ["min"]) || (layout.endsWith("flex") && sized(box, "flex-basis"));
        if (layout.endsWith("grid") && !own) return won(outer, "grid-template-columns");
        if (rect(box).width > rect(outer).width + SLACK) return own || line;
        return first([moved(box, ["left", "right"]), own, line], (each) => each);
      });
    }

    // The size that is too small for what the box holds.
    function squeezed(box, start) {
      const clamp = style(box, "-webkit-line-clamp") !== "none" && won(box, "-webkit-line-clamp");
      const sideways = overflows(box, "x") && [size(box, "x", ["max"]), ...(overflows(start, "x") || style(start, "display") === "inline" ? [unwrapped(start)] : tooWide(start))];
      return [overflows(box, "y") && (clamp || size(box, "y", ["max"])), sideways].flat().filter(Boolean);
    }

    function clipped(start) {
      const cuts = (box, axis) => overflows(box, axis) && /hidden|clip/.test(style(box, `overflow-${axis}`));
      const box = lineage(start).find((each) => cuts(each, "x") || cuts(each, "y"));
      return box ? [...squeezed(box, start), won(box, cuts(box, "y") ? "overflow-y" : "overflow-x")] : size(start, "x", ["max"]);
    }

    function spilled(start) {
      const box = lineage(start).find((each) => overflows(each, "x") || overflows(each, "y"));
      return box && box.element !== box.element.ownerDocument.documentElement ? squeezed(box, start) : null;
    }

    // What took a box out of the flow, among the boxes around it that do not hold the other one too.
    function placed(start, other) {
      const shared = new Set(other ? lineage(other).map((each) => each.element) : []);
      return first(lineage(start).filter((each) => each.pseudo || !shared.has(each.element)), (box) => [
        /absolute|fixed/.test(style(box, "position")) && won(box, "position"),
        ...moved(box, ["top", "left", "bottom", "right"]),
        overflows(box, "y") && size(box, "y", ["max"]),
        overflows(box, "x") && unwrapped(box),
      ]).slice(0, 2);
    }

    // What sets these properties. With a peer, only where the two differ, on the box itself or on one around it.
    function mended(start, peer, names) {
      const passes = (name) => /^(font-|color|text-(align|transform)|letter-|line-height)/.test(name);
      const own = (box, name) => (passes(name) ? inherited(box, name) : won(box, name));
      const theirs = peer ? lineage(peer) : [];
      const boxes = lineage(start).filter((box, at) => (peer ? theirs[at] && !box.element.contains(peer.element) : !at));
      const differs = (box, at, name) => !peer || style(box, name) !== style(theirs[at], name);
      const before = (box) => box.element.previousElementSibling && { element: box.element.previousElementSibling, pseudo: "" };
      // A gap may come from the end of the box before it.
      const trailing = (box, other) => (box && other ? names.filter((name) => /^margin-(bottom|right)/.test(name) && style(box, name) !== style(other, name)) : []);
      const found = first(boxes.entries(), ([at, box]) => [
        ...names.filter((name) => differs(box, at, name)).map((name) => own(box, name)),
        ...trailing(before(box), peer && before(theirs[at])).map((name) => won(before(box), name)),
      ]);
      return found.filter((each, at) => !each.isReset && at === found.findIndex((other) => other.property === each.property && other.value === each.value));
    }

    const changed = (box, names) => first(Object.entries(names), ([name, fault]) => fault.test(style(box, name)) && inherited(box, name));
    const nearestWidth = (start, limits) => first(lineage(start).filter((box) => rect(box).width < 1.5 * rect(start).width), (box) => size(box, "x", limits));

    return {
      color: (box) => [ink(box), ...faded(box)],
      placeholder: ({ element }) => [inherited({ element, pseudo: "::placeholder" }, "color"), ...faded({ element, pseudo: "::placeholder" })],
      background: (box) => background(box, true),
      "background-image": (box) => background(box, false),
      edge,
      icon: (box) => [icon(box), ...faded(box)],
      "font-size": (box) => [...shrunk(box), inherited(box, "font-size")],
      "line-height": (box) => inherited(box, "line-height"),
      lettering: (box) => changed(box, { "text-transform": /uppercase/, "font-style": /italic|oblique/, "text-align": /justify/ }),
      "target-width": (box) => target(box, "x"),
      "target-height": (box) => target(box, "y"),
      measure: (box) => nearestWidth(box, ["max"]),
      "too-wide": tooWide,
      clipped,
      spilled,
      placed,
      mended,
      pinned: (box) => first(lineage(box), (each) => /fixed|sticky/.test(style(each, "position")) && won(each, "position")),
      outline: (box) => first(["style", "width", "color"], (part) => [won(box, `outline-${part}`)].find((own) => own && /(^|\s)(none|0|0px|transparent|#0000)(\s|$)/i.test(own.value))),
    };
  }

  // What `of` may ask for.
  const sides = ["top", "right", "bottom", "left"];
  const LONGHANDS = [
    ..."color -webkit-text-fill-color opacity fill stroke background-color background-image border-bottom-color border-bottom-style".split(" "),
    ..."font-size font-style line-height text-transform text-align text-wrap-mode -webkit-line-clamp".split(" "),
    ..."overflow-x overflow-y flex-basis grid-template-columns position transform translate padding-top padding-left".split(" "),
    ..."font-family font-weight letter-spacing text-decoration-line box-shadow align-self rotate padding-bottom padding-right".split(" "),
    ..."border-top-left-radius border-bottom-right-radius border-top-width border-top-style border-top-color".split(" "),
    ...["width", "height"].flatMap((name) => [name, `min-${name}`, `max-${name}`]),
    ...sides.flatMap((side) => [side, `margin-${side}`]),
    ...["style", "width", "color"].map((part) => `outline-${part}`),
  ];

  return { of, lineage, style, LONGHANDS };
})();
