// Reads every element of the document with its box, some computed styles, the rules that match it and those that win.
/// <reference path="../page/library/controls.js" />
/// <reference path="../page/library/locators.js" />
/// <reference path="style_rules.js" />
(() => {
  /** @typedef {{ matches: RuleMatch[], [field: string]: unknown }} StyleNode model/style_tree.py has its fields. */

  const COMPUTED =
    `display position float box-sizing overflow-x overflow-y text-wrap-mode white-space-collapse text-align
    flex-wrap flex-direction column-gap grid-template-columns padding-left padding-right padding-top padding-bottom margin-left
    margin-right border-left-width border-right-width border-top-width border-bottom-width border-bottom-color font-size
    line-height color background-color background-image opacity fill stroke visibility min-width min-height max-width max-height
    overflow-wrap box-shadow text-decoration-line flex-basis font-family font-weight font-style text-transform letter-spacing
    margin-top margin-bottom align-self top left transform translate rotate object-fit border-top-color border-right-color
    border-left-color border-top-style border-right-style border-bottom-style border-left-style border-top-left-radius
    border-top-right-radius border-bottom-left-radius border-bottom-right-radius`.split(/\s+/);
  const OUTLINE = ["outline-style", "outline-width", "outline-color"];
  const MOST_WORDS = 3;

  /**
   * Gives each node its winners, and returns the distinct sets of them.
   * @param {StyleNode[]} nodes
   * @param {{ element: Element, pseudo: string }[]} boxes Of each node.
   * @param {ReturnType<typeof styleRules.matching>} matched
   */
  function addWinners(nodes, boxes, { rules, mirrored }) {
    /** @param {StyleNode} node */
    const namesOf = (node) => new Set(node.matches.flatMap(([index]) => Object.keys(rules[index].declarations)));
    /**
     * The rule of a style attribute is the last of its element's.
     * @type {(won: { property: string, isInline?: boolean, rule?: number } | null, node: StyleNode) => number | undefined}
     */
    const ruleOf = (won, node) => (won?.isInline ? node.matches.at(-1)?.[0] : won?.rule);
    const properties = new Set(rules.flatMap((rule) => Object.keys(rule.declarations)));
    const distinct = new Map();
    cascade.decide({ sheets: mirrored, properties }, (winner) => {
      for (const [at, node] of nodes.entries()) {
        const own = [...namesOf(node)].flatMap((name) => {
          const index = ruleOf(winner(boxes[at], name === "border-color" ? "border-bottom-color" : name), node);
          return index !== undefined && rules[index].declarations[name] ? [[name, index]] : [];
        });
        const key = JSON.stringify(Object.fromEntries(own));
        node.winners = distinct.get(key) ?? distinct.set(key, distinct.size).get(key);
      }
    });

    // Each part of an outline can take it away, so all three compete as one.
    /** @param {{ property: string, important: boolean }[]} own */
    const asOne = (own) =>
      own.filter((each) => OUTLINE.includes(each.property)).map((each) => ({ ...each, property: "outline" }));
    const outlines = mirrored.map((sheet) => ({
      ...sheet,
      blocks: sheet.blocks.map((each) => ({ ...each, declarations: asOne(each.declarations) })),
    }));
    cascade.decide({ sheets: outlines, properties: OUTLINE, focus: styleRules.ALL_FOCUSED }, (winner) => {
      for (const [at, node] of nodes.entries()) {
        const won = OUTLINE.some((name) => namesOf(node).has(name))
          ? OUTLINE.map((name) => winner(boxes[at], name))
          : [];
        node.focus_outline = ruleOf(won.find((each) => each?.isInline) ?? won[0], node);
      }
    });
    return [...distinct.keys()].map((each) => JSON.parse(each));
  }

  /** @param {DOMRect} box */
  const onPage = ({ x, y, width, height }) =>
    [x + scrollX, y + scrollY, width, height].map((each) => Math.round(each * 10) / 10);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

  /** @type {(element: Element, style: CSSStyleDeclaration) => object} */
  function ownText(element, style) {
    const texts = /** @type {Text[]} */ ([...element.childNodes]).filter(
      (node) => node.nodeType === Node.TEXT_NODE && node.data.trim(),
    );
    if (!texts.length) return {};
    const range = new Range();
    range.setStartBefore(texts[0]);
    range.setEndAfter(texts[texts.length - 1]);
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.letterSpacing = style.letterSpacing === "normal" ? "0px" : style.letterSpacing;
    // Chinese and Japanese may break after any character.
    const words = texts
      .flatMap((node) => node.data.split(/[ \t\n\r\u2e80-\u9fff]+|(?<=-)/))
      .sort((a, b) => b.length - a.length);
    const drawn = words
      .slice(0, MOST_WORDS)
      .map((word) => (style.textTransform === "uppercase" ? word.toUpperCase() : word));
    return {
      text: onPage(range.getBoundingClientRect()),
      word: Math.max(...drawn.map((word) => pen.measureText(word).width)),
    };
  }

  /** @param {Element} element */
  function isHeldByHeight(element) {
    const [width, height] = ["width", "height"].map((name) => Number.parseFloat(element.getAttribute(name) ?? ""));
    if (!(height && width)) return Boolean(height);
    if (!(element instanceof HTMLImageElement && element.naturalWidth)) return false;
    return (width * element.naturalHeight) / element.naturalWidth > height + 1;
  }

  return {
    readable: sheets.readable,

    /** @type {(names: string[], texts: Record<string, string>) => string} */
    read(names, texts) {
      const matched = styleRules.matching(texts);
      /** @type {StyleNode[]} */
      const nodes = [];
      /** @type {{ element: Element, pseudo: string }[]} */
      const boxes = [];
      const [styles, indices] = [new Map(), new Map()];
      /** @param {CSSStyleDeclaration} style */
      const styleIndex = (style) => {
        const values = COMPUTED.map((name) => style.getPropertyValue(name).replace(/url\("(?:\\.|[^"])*"\)/g, "url()"));
        const key = values.join(";");
        if (!styles.has(key))
          styles.set(key, [styles.size, Object.fromEntries(COMPUTED.map((name, at) => [name, values[at]]))]);
        return styles.get(key)[0];
      };
      /** @type {(element: Element, parent: number | null, rank: number) => void} */
      function add(element, parent, rank) {
        const [style, own] = [getComputedStyle(element), matched.matches.get(element) ?? {}];
        const box = element.getClientRects().length ? onPage(element.getBoundingClientRect()) : null;
        const index = nodes.length;
        indices.set(element, index);
        boxes.push({ element, pseudo: "" });
        nodes.push({
          ...{
            tag: element.localName,
            parent,
            rank,
            id: element.getAttribute("id") ?? "",
            classes: [...element.classList],
            box,
          },
          ...{
            style: styleIndex(style),
            matches: own[""] ?? [],
            focusable: element.matches(`:is(${controls.FOCUSABLE}):not([tabindex^="-"])`),
          },
          ...(box && {
            ...ownText(element, style),
            is_taller: element.clientHeight > 0 && element.scrollHeight > element.clientHeight + 1,
            is_held_by_height: isHeldByHeight(element),
          }),
        });
        for (const tag of box ? ["::before", "::after", "::placeholder"] : []) {
          const exists =
            tag === "::placeholder"
              ? element.matches(":placeholder-shown")
              : own[tag] && getComputedStyle(element, tag).content !== "none";
          if (!exists) continue;
          boxes.push({ element, pseudo: tag });
          nodes.push({
            tag,
            parent: index,
            box,
            style: styleIndex(getComputedStyle(element, tag)),
            matches: own[tag] ?? [],
          });
        }
        const ranks = new Map();
        for (const child of element.children) {
          ranks.set(child.localName, (ranks.get(child.localName) ?? 0) + 1);
          if (!/^(head|script|style|template)$/.test(child.localName)) add(child, index, ranks.get(child.localName));
        }
      }
      add(document.documentElement, null, 1);
      const winners = addWinners(nodes, boxes, matched);
      const found = names.map((name) => [name, indices.get(locators.resolve(name).element)]);
      /** The rest of Vite's path is the machine's. @param {Node | null} owner */
      const inVite = (owner) =>
        /** @type {HTMLElement | null} */ (owner)?.dataset?.viteDevId?.split("/").slice(-2).join("/") ?? "";
      /** @param {CSSStyleSheet} sheet */
      const pathOf = ({ href, ownerNode }) =>
        href && new URL(href).origin === location.origin ? new URL(href).pathname : inVite(ownerNode);
      // As one text, which the protocol passes on many times faster than objects.
      return JSON.stringify(
        {
          ...{ width: document.documentElement.clientWidth, height: innerHeight, nodes, rules: matched.rules, winners },
          ...{ styles: [...styles.values()].map(([, style]) => style), sheets: [...document.styleSheets].map(pathOf) },
          located: found.filter(([, index]) => index !== undefined),
        },
        (_, value) => (typeof value === "string" ? value.toWellFormed() : value),
      );
    },
  };
})();
