// Lets the browser say which declaration wins. A mirror of the page's sheets has the same selectors, conditions,
// layers and priorities, but each declaration sets only a custom property of ours, to that declaration's number.
(() => {
  const PREFIX = "--uxgauge-";
  const LONGEST_CHAIN = 8;
  const LOGICAL = [
    [/inline-size/, "width"], [/block-size/, "height"], [/^inset-/, ""],
    [/block-start/, "top"], [/block-end/, "bottom"], [/inline-start/, "left"], [/inline-end/, "right"],
  ];
  const scratch = document.createElement("div").style;
  const wanted = new Set(aspects.LONGHANDS);
  let roots, sheets, asked;

  // Empty for a declaration that the browser rejects.
  function longhands(property, value) {
    if (property.startsWith("--")) return [property];
    scratch.cssText = "";
    scratch.setProperty(property, value);
    if (property === "all" && scratch.length) return [...wanted];
    return [...scratch].map((name) => LOGICAL.reduce((text, [from, to]) => text.replace(from, to), name)).filter((name) => wanted.has(name));
  }

  function rulesOf(sheet) {
    try {
      return [...sheet.cssRules];
    } catch {
      return null; // it comes from another site
    }
  }

  // The label that stands in for a hidden input has that input's locator.
  function boxOf(locator) {
    const box = elements.find(locator);
    const isHidden = box?.element.labels?.length && !(dom.rendered(box.element) && dom.sized(box.element));
    return isHidden ? { element: box.element.labels[0], pseudo: "" } : box;
  }

  // `questions` are pairs of a locator and a list of [aspect, locator, other locator]. Tells of the sheets that apply.
  function open(questions) {
    asked = questions.map(([locator, parts]) => ({
      element: elements.find(locator)?.element,
      parts: parts.map(([aspect, own, other]) => ({ aspect, box: boxOf(own), other: other && boxOf(other) })).filter((each) => each.box),
    }));
    const around = new Set(asked.flatMap(({ parts }) => parts.flatMap(({ box }) => aspects.lineage(box).map((each) => each.element))));
    roots = [...new Set([...around].flatMap((element) => [element.getRootNode(), element.shadowRoot ?? []].flat()))];
    const lists = roots.map((root) => [...root.styleSheets, ...root.adoptedStyleSheets].filter((sheet) => !sheet.disabled && !sheet.ownerNode?.relList?.contains("alternate")));
    sheets = [...new Set(lists.flat())];
    const classes = new Set([...new Set([document, ...roots])].flatMap((root) => [...root.querySelectorAll("[class]")].flatMap((each) => [...each.classList])));
    return JSON.stringify({
      roots: lists.map((list) => list.map((sheet) => sheets.indexOf(sheet))),
      classes: [...classes],
      sheets: sheets.map((sheet) => ({
        url: sheet.href ?? "",
        text: sheet.href ? null : (sheet.ownerNode?.textContent ?? ""),
        media: sheet.media.mediaText,
        file: sheet.ownerNode?.getAttribute?.("data-vite-dev-id") ?? "",
        document: sheet.ownerNode?.ownerDocument.URL ?? "",
        rules: rulesOf(sheet)?.length ?? 0,
      })),
    }, wellFormed);
  }

  const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);
  const serialized = (at) => (rulesOf(sheets[at]) ?? []).map((rule) => rule.cssText).join("\n").toWellFormed();

  // `blocks` are pairs of the preludes around a block and its declarations. Returns a function that removes it.
  function addMirror(root, blocks, declared, focusMark) {
    const sheet = new (root.defaultView ?? root.ownerDocument.defaultView).CSSStyleSheet();
    const add = (text) => {
      try {
        sheet.insertRule(text, sheet.cssRules.length);
      } catch {} // the browser dropped the original too
    };
    const outermost = blocks.some(([within]) => within.some((each) => each.startsWith("@layer"))) ? ["@layer uxgauge"] : [];
    for (const name of wanted) add(`@property ${PREFIX}${name} { syntax: "*"; inherits: false }`);
    for (const [within, declarations] of blocks) {
      const body = declarations.flatMap(([number, property, value, important]) => {
        declared.set(number, { number, property, value, important, isReset: within.some((each) => /(^|,)\s*\*\s*(,|$)/.test(each)) });
        return longhands(property, value).map((name) => `${PREFIX}${name}:${number}${important ? "!important" : ""}`);
      });
      const chain = [...outermost, ...within].map((each) => (focusMark ? each.replace(/(?<!\\):focus(-visible)?(?![\w-])/g, `[${focusMark}]`) : each));
      if (body.length || !declarations.length) add(`${chain.join("{")}{${body.join(";")}${"}".repeat(chain.length)}`);
    }
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    return () => (root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet));
  }

  function inline({ element, pseudo }, name) {
    if (pseudo || !element.style?.length) return null;
    const parts = element.getAttribute("style")?.match(/(?:[^;("']|\([^)]*\)|"[^"]*"|'[^']*')+/g) ?? [];
    const own = parts.map((each) => each.match(/^\s*([\w-]+)\s*:\s*([^]*?)\s*(!\s*important)?\s*$/i)).filter((each) => each && longhands(each[1], each[2]).includes(name));
    const last = own.findLast((each) => each[3]) ?? own.at(-1);
    return last && { number: null, property: last[1], value: last[2], important: Boolean(last[3]) };
  }

  function winners(declared) {
    const mirrored = (box, name) => declared.get(parseInt(aspects.style(box, PREFIX + name)));
    const animated = new Map();
    for (const { effect } of dom.animations(roots)) {
      const names = effect?.getKeyframes().flatMap(Object.keys) ?? [];
      animated.set(effect?.target, [...(animated.get(effect?.target) ?? []), ...names]);
    }
    const stronger = (attribute, sheet) => (attribute && (attribute.important || !sheet?.important) ? attribute : sheet);

    function won(box, name) {
      const own = stronger(inline(box, name), mirrored(box, name));
      const isAnimated = animated.get(box.element)?.includes(name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()));
      return own && !(isAnimated && !own.important) ? { ...own, box, decides: name } : null;
    }

    // The mirror of a variable is inherited as the variable is, so it is defined where its run of equal values begins.
    function defined(start, name) {
      const boxes = aspects.lineage(start);
      for (const [at, box] of boxes.entries()) {
        const [sheet, outer] = [mirrored(box, name), boxes[at + 1]];
        const isHandedDown = outer && sheet === mirrored(outer, name);
        const own = stronger(inline(box, name), isHandedDown ? null : sheet);
        if (own) return { ...own, box };
        if (!outer || aspects.style(box, name) !== aspects.style(outer, name)) return sheet?.value.includes("var(") ? { ...sheet, box } : null;
      }
      return null;
    }

    // A variable's fallback counts only where the variable has no value.
    function withVariables(found, chain = []) {
      chain.push(found);
      let rest = found.value;
      for (let use; (use = rest.match(/var\(\s*(--[^\s,)]+)/)) && chain.length < LONGEST_CHAIN; ) {
        const hasValue = aspects.style(found.box, use[1]) !== "";
        rest = rest.slice(use.index + use[0].length);
        if (hasValue) rest = rest.replace(/^(?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/, "");
        const next = hasValue && !chain.some((each) => each.property === use[1]) && defined(found.box, use[1]);
        if (next) withVariables({ ...next, decides: found.decides }, chain);
      }
      return chain;
    }

    const pick = aspects.of(won);
    return asked.map(({ parts }) => parts.flatMap(({ aspect, box, other }) => [pick[aspect](box, other)].flat().filter(Boolean).flatMap((each) => withVariables(each))));
  }

  // `mirrors` has the blocks for each root. With `focusMark`, the elements that were asked about count as focused.
  function answer(mirrors, focusMark, naming, longestText) {
    const [declared, undo] = [new Map(), []];
    let found;
    try {
      for (const { element } of focusMark ? asked : []) {
        element?.setAttribute(focusMark, "");
        undo.push(() => element?.removeAttribute(focusMark));
      }
      for (const [at, blocks] of JSON.parse(mirrors).entries()) undo.push(addMirror(roots[at], blocks, declared, focusMark));
      found = winners(declared);
    } finally {
      for (const each of undo) each();
    }
    const numbers = new Map();
    const numbered = (element) => (element ? (numbers.get(element) ?? numbers.set(element, numbers.size).get(element)) : null);
    const answers = asked.map(({ element }, at) => ({
      element: numbered(element),
      winners: found[at].map(({ number, property, value, important, decides, box }) => ({ number, property, value, important, decides, element: numbered(box.element) })),
    }));
    return JSON.stringify({ answers, elements: elements.describe([...numbers.keys()], naming, longestText) }, wellFormed);
  }

  return { open, serialized, answer };
})();
