// Lets the browser say which declaration wins. A mirror of the page's sheets has the same selectors, conditions,
// layers and priorities, but each declaration sets only a custom property of ours, to that declaration's number.
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var cascade = (() => {
  /**
   * @typedef {object} Declaration
   * @property {string} property
   * @property {string} [value] Without one, it is taken to be valid.
   * @property {boolean} important
   * @property {boolean} [isInline] It is in a `style` attribute.
   *
   * @typedef {object} Sheet
   * @property {Document | ShadowRoot} root
   * @property {Node | null} owner The element that brings it in.
   * @property {{ within: string[], declarations: Declaration[] }[]} blocks Each with the preludes around it.
   *
   * @typedef {{ element: Element, pseudo: string }} Box
   * @typedef {(box: Box, longhand: string) => Declaration | null} Winner
   */

  const PREFIX = "--uxgauge-";
  const FOCUS = /(?<!\\):focus(?:-visible)?(?![\w-])/g;
  /** @type {[RegExp, string][]} */
  const LOGICAL = [
    [/inline-size/, "width"],
    [/block-size/, "height"],
    [/^inset-/, ""],
    [/block-start/, "top"],
    [/block-end/, "bottom"],
    [/inline-start/, "left"],
    [/inline-end/, "right"],
  ];
  const scratch = document.createElement("div").style;

  /** A logical property competes with its physical one. @param {string} name */
  const physical = (name) =>
    name.startsWith("--") ? name : LOGICAL.reduce((text, [from, to]) => text.replace(from, to), name);

  /** The custom property, or the wanted longhands, that it sets. @type {(declaration: Declaration, wanted: Set<string>) => string[]} */
  const longhands = ({ property, value = "initial" }, wanted) => {
    if (property.startsWith("--")) return [property];
    scratch.cssText = "";
    scratch.setProperty(property, value);
    if (property === "all" && scratch.length) return [...wanted];
    return [...scratch].map(physical).filter((name) => wanted.has(name));
  };

  /** As they are written, which the element's `style` object does not keep. @param {Element} element */
  function inlineDeclarations(element) {
    const text = /** @type {HTMLElement} */ (element).style?.length ? element.getAttribute("style") : "";
    const parts = text?.replace(/\/\*.*?\*\//gs, "").match(/(?:[^;("']|\([^)]*\)|"[^"]*"|'[^']*')+/g) ?? [];
    return parts.flatMap((part) => {
      const [, property, value, flag] = /^\s*([^\s:]+)\s*:\s*(.*?)\s*(!\s*important)?\s*$/is.exec(part) ?? [];
      return property ? [{ property, value, important: Boolean(flag), isInline: true }] : [];
    });
  }

  /** A selector for the element alone, or for the host of a shadow root. @type {(element: Element | null) => string} */
  const selectorOf = (element) => {
    if (!element) return ":host";
    if (element === element.ownerDocument.documentElement) return ":root";
    const rank = [...(element.parentNode?.children ?? [])].indexOf(element) + 1;
    return `${selectorOf(element.parentElement)} > :nth-child(${rank})`;
  };

  /** @type {(sheets: Sheet[], wanted: Set<string>, focus: string) => { declared: Declaration[], remove: () => void }} */
  const addMirrors = (sheets, wanted, focus) => {
    /** @type {Declaration[]} */
    const declared = [];
    const properties = sheets
      .flatMap(({ blocks }) => blocks.flatMap((each) => each.declarations))
      .map((each) => each.property);
    const mirrored = new Set([...wanted, ...properties.filter((name) => name.startsWith("--"))]);
    // Only a document can register a property, also for its shadow roots.
    const roots = new Set(sheets.flatMap(({ root }) => [root.ownerDocument ?? root, root]));
    const mirrors = [...roots].map((root) => {
      const view = (root.ownerDocument ?? root).defaultView ?? window;
      const mirror = new view.CSSStyleSheet();
      /** @param {string} text */
      const add = (text) => {
        try {
          mirror.insertRule(text, mirror.cssRules.length);
        } catch {} // the browser dropped the original too
      };
      for (const name of root.ownerDocument ? [] : mirrored)
        add(`@property ${CSS.escape(PREFIX + name)} { syntax: "*"; inherits: false }`);
      for (const { owner, blocks } of sheets.filter((each) => each.root === root)) {
        // Without a start, a scope is that of the sheet's element, and the mirror has none.
        const scope = () => `@scope (${owner ? selectorOf(owner.parentElement) : ":root, :host"})`;
        for (const { within, declarations } of blocks) {
          const body = declarations.flatMap((each) => {
            const value = `${declared.push(each) - 1}${each.important ? "!important" : ""}`;
            return longhands(each, wanted).map((name) => `${CSS.escape(PREFIX + name)}:${value}`);
          });
          if (!body.length && !within.at(-1)?.startsWith("@layer")) continue;
          const chain = ["@layer uxgauge", ...within].map((each) =>
            each.replace(/^@scope(?!\s*\()/, scope).replace(FOCUS, (same) => focus || same),
          );
          add(`${chain.join("{")}{${body.join(";")}${"}".repeat(chain.length)}`);
        }
      }
      return { root, mirror };
    });
    for (const { root, mirror } of mirrors) root.adoptedStyleSheets = [...root.adoptedStyleSheets, mirror];
    const remove = () => {
      for (const { root, mirror } of mirrors) {
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== mirror);
      }
    };
    return { declared, remove };
  };

  /**
   * Calls `work` with a function that gives the declaration which wins on that very box: the object that was passed
   * in, or one from a `style` attribute. It gives null where none applies, or where an animation overrides it.
   *
   * @template T
   * @param {object} question
   * @param {Sheet[]} question.sheets In the order of the cascade.
   * @param {Iterable<string>} question.properties The longhands that `work` may ask about, beside custom properties.
   * @param {string} [question.focus] A selector for the elements that count as focused, as specific as a class.
   * @param {(winner: Winner) => T} work
   */
  function decide({ sheets, properties, focus = "" }, work) {
    const wanted = new Set([...properties].filter((name) => !name.startsWith("--")).map(physical));
    const effects = dom.animations([...new Set(sheets.map((each) => each.root))]).flatMap(({ effect }) => effect ?? []);
    const animated = Map.groupBy(/** @type {KeyframeEffect[]} */ (effects), (effect) => effect.target);
    const { declared, remove } = addMirrors(sheets, wanted, focus);

    /** @type {Map<Element, [Declaration, string[]][]>} */
    const attributes = new Map();
    /** @type {(element: Element, name: string) => Declaration[]} */
    const inAttribute = (element, name) => {
      const own = attributes.get(element) ?? inlineDeclarations(element).map((each) => [each, longhands(each, wanted)]);
      attributes.set(element, own);
      return own.flatMap(([each, names]) => (names.includes(name) ? [each] : []));
    };

    /** @type {Winner} */
    const winner = ({ element, pseudo }, longhand) => {
      const name = physical(longhand);
      const inSheet = declared[parseInt(getComputedStyle(element, pseudo).getPropertyValue(PREFIX + name), 10)];
      const inline = pseudo ? [] : inAttribute(element, name);
      const important = inline.findLast((each) => each.important) ?? (inSheet?.important ? inSheet : null);
      const key = name.startsWith("--") ? name : name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
      const isAnimated = animated
        .get(element)
        ?.some(
          (effect) => (effect.pseudoElement ?? "") === pseudo && effect.getKeyframes().some((each) => key in each),
        );
      return important ?? (isAnimated ? null : (inline.at(-1) ?? inSheet ?? null));
    };
    try {
      return work(winner);
    } finally {
      remove();
    }
  }

  return { FOCUS, decide };
})();
