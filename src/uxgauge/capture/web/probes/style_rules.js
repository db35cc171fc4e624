// Finds the style rules that match each element of the document, with those of their declarations that `fix` may change.
/// <reference path="../page/library/cascade.js" />
/// <reference path="../page/library/sheets.js" />

/**
 * @typedef {[rule: number, specificity: number, onlyOnFocus: boolean]} RuleMatch
 * @typedef {{ declarations: Record<string, [value: string, important: boolean, shorthand: string]> }} KeptRule
 */

// biome-ignore lint/correctness/noUnusedVariables: style_tree.js uses it
var styleRules = (() => {
  const DECLARED =
    /^(--|color$|background-(color|image)$|opacity$|fill$|stroke$|outline-(style|width|color|offset)|box-shadow|((min|max)-)?(width|height|inline-size|block-size)$|padding-|margin-|flex-|grid-(template-columns|column|row|auto-flow)|display|float|position|white-space|text-(wrap-mode|decoration-line|align)|overflow|font-size$|line-height|box-sizing|align-content|scroll-padding|aspect-ratio|column-gap|border-\w+-(color|width|style)|border-\w+-\w+-radius|font-(family|weight|style)|text-transform|letter-spacing|align-self|object-fit|(top|left|transform|translate|rotate)$)/;
  /** @type {Record<string, string[]>} */
  const SHORTHANDS = {
    "background-color": ["background"],
    "background-image": ["background"],
    "border-color": ["border"],
    "border-bottom-color": ["border-bottom", "border-color", "border"],
  };
  // It matches every element, and is as specific as :focus.
  const ALL_FOCUSED = ":is(*, :focus)";
  const PSEUDO = /::(before|after|placeholder)$/;
  const [ID, CLASS, TAG] = [10000, 100, 1];
  const LONGEST_VALUE = 600;

  /** Splits at the commas that no bracket or string holds. @param {string} list */
  function parts(list) {
    const found = [""];
    let depth = 0;
    for (const [token] of list.matchAll(/\\.|"(?:\\.|[^"])*"|./gs)) {
      depth += Number("([".includes(token)) - Number(")]".includes(token));
      if (token === "," && !depth) found.push("");
      else found[found.length - 1] += token;
    }
    return found.map((each) => each.trim());
  }

  /** @param {string} selector */
  function specificity(selector) {
    let rest = selector
      .replace(/\\./g, "x")
      .replace(/"[^"]*"/g, "")
      .replace(/\[[^\]]*\]/g, ".x");
    /** @param {string} text */
    const plain = (text) =>
      [...text.matchAll(/%(\d+)|(#|::|[.:])?[\w\u0080-\uffff-]+/g)].reduce(
        (sum, [, known, mark]) => sum + (known ? Number(known) : ({ "#": ID, ".": CLASS, ":": CLASS }[mark] ?? TAG)),
        0,
      );
    /** @type {(whole: string, name: string, list: string) => string} */
    const inner = (_, name, list) =>
      ` %${name === "where" ? 0 : /^(is|not|has)$/.test(name) ? Math.max(...list.split(",").map(plain)) : CLASS} `;
    for (let before = ""; before !== rest; ) [before, rest] = [rest, rest.replace(/:([\w-]+)\(([^()]*)\)/, inner)];
    return plain(rest);
  }

  /** @param {CSSStyleDeclaration} style */
  function declarations(style) {
    /** @type {KeptRule["declarations"]} */
    const found = {};
    for (const name of [...[...style].filter((each) => DECLARED.test(each)), "border-color"]) {
      const shorthand = style.getPropertyValue(name)
        ? ""
        : SHORTHANDS[name]?.find((each) => style.getPropertyValue(each));
      const value = style.getPropertyValue(shorthand || name).trim();
      if (!value && name === "border-color") continue;
      const important = Boolean(style.getPropertyPriority(shorthand || name));
      found[name] = [value.length > LONGEST_VALUE ? "" : value, important, shorthand ?? ""];
    }
    return found;
  }

  /** The one selector for these preludes, and one for the root of their innermost scope. @param {string[]} within */
  function flattened(within) {
    let [selector, scope] = ["", ""];
    for (const prelude of within) {
      const outer = parts(selector).length > 1 || /[\s>+~]/.test(selector) ? `:is(${selector})` : selector;
      /** @param {string} text */
      const resolved = (text) => (selector ? text.replace(/(?<!\\)&/g, () => outer) : text);
      if (prelude.startsWith("@scope"))
        [selector, scope] = ["", resolved(/^@scope \((.*?)\)(?: to \(|$)/.exec(prelude)?.[1] ?? "*")];
      else if (!prelude.startsWith("@")) selector = resolved(prelude);
    }
    return { selector: selector || (scope && ":where(:scope)"), scope };
  }

  /**
   * What a selector may match, whatever the conditions around it and the limit of its scope.
   * @type {(selector: string, scope: string) => Element[]}
   */
  function select(selector, scope) {
    const whole = /(^|[\s>+~])$/.test(selector) ? `${selector}*` : selector;
    const scoped = /:scope|&/.test(whole)
      ? whole.replace(/:scope|&/g, () => `:is(${scope})`)
      : `:is(${scope}) ${whole}`;
    try {
      return [...document.querySelectorAll(scope ? scoped : whole)];
    } catch {
      return []; // it is valid only in a style sheet
    }
  }

  /**
   * The rules that matter, for each element and pseudo-element the ones that match it, and the sheets for the cascade.
   * @param {Record<string, string>} texts
   */
  function matching(texts) {
    /** @type {KeptRule[]} */
    const rules = [];
    /** @type {Map<Element, Record<string, RuleMatch[]>>} */
    const matches = new Map();
    /** @type {{ style: CSSStyleDeclaration }[]} */
    const unmatched = [];
    /** @type {string[]} */
    const layers = [];
    /** @type {(rule: { style: CSSStyleDeclaration, selector?: string }) => number} */
    const keep = ({ style, ...rule }) => rules.push({ ...rule, declarations: declarations(style) }) - 1;
    /** @type {(element: Element, pseudo: string, match: RuleMatch) => void} */
    const note = (element, pseudo, match) => {
      const own = matches.get(element) ?? {};
      own[pseudo] ??= [];
      own[pseudo].push(match);
      matches.set(element, own);
    };

    /**
     * The rule's index, or null if it matches nothing.
     * @type {(within: string[], style: CSSStyleDeclaration, sheet: number | null, order: number) => number | null}
     */
    function add(within, style, sheet, order) {
      const { selector, scope } = flattened(within);
      const conditions = within
        .filter((each) => each.startsWith("@"))
        .map((each) => (each.startsWith(sheets.UNNAMED_LAYER) ? "@layer" : each));
      if (conditions.some((each) => /^@media (only )?print$/.test(each))) return null;
      const path = within.flatMap((each) => /^@layer (.*)/.exec(each)?.[1] ?? []).join(".");
      if (path && !layers.includes(path)) layers.push(path);
      // Written at the end of another sheet, a rule would lose a scope that it has from its place.
      const isMovable = !within.some(
        (each, at) =>
          each.startsWith("@scope") && (!each.startsWith("@scope (") || flattened(within.slice(0, at)).selector),
      );
      const rule = {
        selector,
        conditions,
        style,
        order,
        sheet: isMovable ? sheet : null,
        layer: path ? layers.indexOf(path) : null,
      };
      let index = null;
      for (const part of parts(selector.replaceAll("::-webkit-input-placeholder", "::placeholder"))) {
        const [owner, pseudo = ""] = [part.replace(PSEUDO, ""), PSEUDO.exec(part)?.[0]];
        const focused = owner.replace(cascade.FOCUS, ALL_FOCUSED);
        const now = new Set(select(owner, scope));
        const elements = focused === owner ? now : new Set([...now, ...select(focused, scope)]);
        if (!elements.size) continue;
        index ??= keep(rule);
        const own = specificity(part);
        for (const element of elements) note(element, pseudo, [index, own, !now.has(element)]);
      }
      if (index === null && style.cssText.includes("--")) unmatched.push(rule);
      return index;
    }

    let order = 0;
    const mirrored = sheets.of(document).map((sheet, at) => {
      const blocks = [...(sheets.isEnabled(sheet) ? sheets.blocks(sheet, texts) : [])].map(({ within, style }) => {
        const rule = style ? add(within, style, sheet.ownerNode ? at : null, order++) : null;
        const own = rule === null || !style ? [] : [...style].filter((name) => name === "all" || DECLARED.test(name));
        return {
          within,
          declarations: own.map((property) => ({
            property,
            important: Boolean(style?.getPropertyPriority(property)),
            rule,
          })),
        };
      });
      return { root: document, owner: sheet.ownerNode, blocks };
    });
    const ofRoot = [document.documentElement, document.body].flatMap((each) => matches.get(each)?.[""] ?? []);
    const tokens = new Set(
      ofRoot.flatMap(([index]) => Object.keys(rules[index].declarations)).filter((name) => name.startsWith("--")),
    );
    for (const rule of unmatched) if ([...rule.style].some((name) => tokens.has(name))) keep(rule);
    for (const element of dom.all("[style]", [document])) {
      if (element.style?.length) note(element, "", [keep({ selector: "", style: element.style }), 0, false]);
    }
    return { rules, matches, mirrored };
  }

  return { ALL_FOCUSED, matching };
})();
