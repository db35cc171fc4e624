// Walks style sheets, with those that they import.
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var sheets = (() => {
  /** @typedef {Record<string, string>} Texts By URL, the sheets of other sites, which a script may not read. */

  /** A layer without a name gets one that starts so, by which it can be written in several parts. */
  const UNNAMED_LAYER = "@layer unnamed-at-";
  let unnamedLayers = 0;

  /** In the order of the cascade. @param {DocumentOrShadowRoot} root */
  const of = (root) => [...root.styleSheets, ...root.adoptedStyleSheets];

  /** @param {CSSStyleSheet} sheet */
  const isEnabled = ({ disabled, ownerNode }) =>
    !disabled && !(/** @type {HTMLLinkElement | null} */ (ownerNode)?.relList?.contains("alternate"));

  /** Null for a sheet of another site. @param {CSSStyleSheet} sheet */
  function rulesOf(sheet) {
    try {
      return [...sheet.cssRules];
    } catch {
      return null;
    }
  }

  /** @param {string} text */
  function parse(text) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  }

  /** The URLs of the document's sheets whose text is not needed. */
  const readable = () => of(document).flatMap((sheet) => (sheet.href && rulesOf(sheet) ? [sheet.href] : []));

  /** @param {string} name */
  const layer = (name) => (name ? `@layer ${name}` : UNNAMED_LAYER + ++unnamedLayers);
  /** @param {MediaList} media */
  const underMedia = ({ mediaText }) => (mediaText ? [`@media ${mediaText}`] : []);

  /** Null for a rule that has no part in the cascade, such as `@keyframes`. @param {CSSRule} rule */
  function preludeOf(rule) {
    if (rule instanceof CSSStyleRule) return rule.selectorText;
    if (rule instanceof CSSMediaRule) return `@media ${rule.media.mediaText || "all"}`;
    if (rule instanceof CSSSupportsRule) return `@supports ${rule.conditionText}`;
    if (rule instanceof CSSContainerRule) return `@container ${rule.conditionText}`;
    if (rule instanceof CSSLayerBlockRule) return layer(rule.name);
    if (rule instanceof CSSScopeRule) {
      return `@scope${rule.start ? ` (${rule.start})` : ""}${rule.end ? ` to (${rule.end})` : ""}`;
    }
    return null;
  }

  /**
   * @typedef {object} Block
   * @property {string[]} within The selectors and at-rules around it, from the outermost.
   * @property {CSSStyleDeclaration} [style] An at-rule has none. It still counts, since it may fix a layer's rank.
   */

  /** @param {Iterable<CSSRule>} rules @param {string[]} within @param {Texts} texts @returns {Generator<Block>} */
  function* blocksIn(rules, within, texts) {
    for (const rule of rules) {
      const prelude = preludeOf(rule);
      if (prelude) {
        yield { within: [...within, prelude], style: rule instanceof CSSStyleRule ? rule.style : undefined };
        yield* blocksIn(/** @type {CSSGroupingRule} */ (rule).cssRules, [...within, prelude], texts);
      } else if (rule instanceof CSSLayerStatementRule) {
        for (const name of rule.nameList) yield { within: [...within, layer(name)] };
      } else if (rule instanceof CSSImportRule && rule.styleSheet) {
        const supports = rule.supportsText ? [`@supports (${rule.supportsText})`] : [];
        const layers = rule.layerName === null ? [] : [layer(rule.layerName)];
        yield* blocks(rule.styleSheet, texts, [...within, ...supports, ...underMedia(rule.media), ...layers]);
      } else if (rule.constructor.name === "CSSNestedDeclarations") {
        yield { within, style: /** @type {CSSNestedDeclarations} */ (rule).style };
      }
    }
  }

  /** In the order of the cascade. @param {CSSStyleSheet} sheet @param {Texts} texts @returns {Generator<Block>} */
  function* blocks(sheet, texts, within = underMedia(sheet.media)) {
    yield { within };
    yield* blocksIn(rulesOf(sheet) ?? parse(texts[sheet.href ?? ""] ?? "").cssRules, within, texts);
  }

  return { UNNAMED_LAYER, of, isEnabled, rulesOf, parse, readable, blocks };
})();
