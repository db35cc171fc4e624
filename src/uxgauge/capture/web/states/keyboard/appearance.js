// Tells from the styles alone that focus plainly shows, which spares two pictures. In any doubt, the pictures decide.
globalThis.appearance = (() => {
  const { lineage, within, visible } = dom;
  // Of 255. A colour that changes by more than this needs no picture to prove it.
  const PLAIN_CHANGE = 16;
  // A ring is looked for this far outside the element's edge, in pixels.
  const RING_DISTANCES = [0.5, 1.5, 2.5];
  const SHADOW = /(\w+\([^)]*\)) (\S+)px (\S+)px (\S+)px (\S+)px( inset)?/g;
  let pen;

  // The four channels of these colours, painted over each other. A canvas reads every colour space.
  function painted(...colors) {
    pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    pen.clearRect(0, 0, 1, 1);
    for (const color of colors) {
      pen.fillStyle = color;
      pen.fillRect(0, 0, 1, 1);
    }
    return [...pen.getImageData(0, 0, 1, 1).data];
  }

  const isOpaque = (color) => dom.alphaOf(color) === 1;
  const isAltered = ({ opacity, filter, mixBlendMode, clipPath, clip, maskImage }) =>
    [opacity, filter, mixBlendMode, clipPath, clip, maskImage].join() !== "1,none,normal,none,auto,none";

  // The backgrounds at a point beside the element, from the bottom up. Null if a ring might not show on just those.
  function backgroundAt(element, x, y) {
    const stack = element.getRootNode().elementsFromPoint(x, y).filter((each) => each !== element);
    const isCut = lineage(element).slice(1).some((each) => tabbing.clips(each) && !stack.includes(each));
    if (isCut || !stack.length) return null;
    const colors = [];
    for (const each of new Set([...stack.slice(0, -1), document.body, document.documentElement])) {
      const { backgroundColor, backgroundImage } = getComputedStyle(each);
      if (!within(element, each) || backgroundImage !== "none") return null;
      colors.unshift(backgroundColor);
      if (isOpaque(backgroundColor)) return colors;
    }
    return /dark/.test(getComputedStyle(document.documentElement).colorScheme) ? null : ["white", ...colors];
  }

  // The sharp shadows and the outline that reach this far from the edge, from the bottom up.
  function ringAt(style, distance) {
    const shadows = [...style.boxShadow.matchAll(SHADOW)].filter(([, , x, y, blur, spread, inset]) => !inset && !+x && !+y && !+blur && spread > distance);
    const inner = parseFloat(style.outlineOffset);
    const isOutlined = style.outlineStyle === "solid" && inner < distance && distance < inner + parseFloat(style.outlineWidth);
    return [...shadows.map(([, color]) => color).reverse(), ...(isOutlined ? [style.outlineColor] : [])];
  }

  // The style of its first words, if they show.
  function wordsOf(element) {
    const worded = [element, ...element.querySelectorAll("*")].find((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()));
    const style = worded && visible(worded) && getComputedStyle(worded);
    return style && !dom.isTransparent(style.webkitTextFillColor) ? style : null;
  }

  // A colour that may not show is null.
  function of(element) {
    const [style, words] = [getComputedStyle(element), wordsOf(element)];
    const hasFill = words && style.backgroundImage === "none" && isOpaque(style.backgroundColor);
    return {
      colors: [words && painted(words.webkitTextFillColor), hasFill ? painted(style.backgroundColor) : null],
      rings: RING_DISTANCES.map((distance) => ringAt(style, distance)),
    };
  }

  const differ = (one, other) => Boolean(one && other) && one.some((value, channel) => Math.abs(value - other[channel]) > PLAIN_CHANGE);

  function ringChanged(element, before, after) {
    if (lineage(element).some((each) => isAltered(getComputedStyle(each)))) return false;
    const [{ left, top, right, bottom }] = element.getClientRects();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return RING_DISTANCES.some((far, at) => {
      if (before[at].join() === after[at].join()) return false;
      return [[x, top - far], [x, bottom + far], [left - far, y], [right + far, y]].some((point) => {
        const background = backgroundAt(element, ...point);
        return background && differ(painted(...background, ...before[at]), painted(...background, ...after[at]));
      });
    });
  }

  // Whether an element that is in sight has other words, another fill or a ring since `of` gave `before`.
  function changedPlainly(element, before) {
    const after = of(element);
    return after.colors.some((color, at) => differ(color, before.colors[at])) || ringChanged(element, before.rings, after.rings);
  }

  return { of, changedPlainly };
})();
