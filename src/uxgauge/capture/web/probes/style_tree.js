// Reads every element of the document with its box, some computed styles, the rules that match it and those that win.
/// <reference path="../page/library/cascade.js" />
/// <reference path="../page/library/locators.js" />
/// <reference path="../page/library/sheets.js" />
(() => {
  const DECLARED =
    /^(--|color$|background-(color|image)$|opacity$|fill$|stroke$|outline-(style|width|color|offset)|box-shadow|((min|max)-)?(width|height|inline-size|block-size)$|padding-|margin-|flex-|grid-(template-columns|column|row|auto-flow)|display|float|position|white-space|text-(wrap-mode|decoration-line|align)|overflow|font-size$|line-height|box-sizing|align-content|scroll-padding|aspect-ratio|column-gap|border-\w+-(color|width|style))/;
  const COMPUTED = `display position float box-sizing overflow-x overflow-y text-wrap-mode white-space-collapse text-align
    flex-wrap flex-direction column-gap grid-template-columns padding-left padding-right padding-top padding-bottom margin-left
    margin-right border-left-width border-right-width border-top-width border-bottom-width border-bottom-color font-size
    line-height color background-color background-image opacity fill stroke visibility min-width min-height max-width max-height
    overflow-wrap box-shadow text-decoration-line flex-basis`.split(/\s+/);
  const SHORTHANDS = {
    "background-color": ["background"],
    "background-image": ["background"],
    "border-color": ["border"],
    "border-bottom-color": ["border-bottom", "border-color", "border"],
  };
  // It matches every element, and is as specific as :focus.
  const ALL_FOCUSED = ":is(*, :focus)";
  const OUTLINE = ["outline-style", "outline-width", "outline-color"];
  const PSEUDO = /::(before|after|placeholder)$/;
  const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]:not([tabindex^='-'])";
  const [ID, CLASS, TAG] = [10000, 100, 1];
  const LONGEST_VALUE = 600;
  const MOST_WORDS = 3;
  const attempt = (work, otherwise) => {
    try {
      return work();
    } catch {
      return otherwise;
    }
  };

  // Splits at the commas that no bracket or string holds.
  function parts(list) {
    const found = [""];
    let depth = 0;
    for (const [token] of list.matchAll(/\\.|"(?:\\.|[^"])*"|[^]/g)) {
      depth += "([".includes(token) - ")]".includes(token);
      if (token === "," && !depth) found.push("");
      else found[found.length - 1] += token;
    }
    return found.map((each) => each.trim());
  }

  function specificity(selector) {
    let rest = selector.replace(/\\./g, "x").replace(/"[^"]*"/g, "").replace(/\[[^\]]*\]/g, ".x");
    const plain = (text) =>
      [...text.matchAll(/%(\d+)|(#|::|[.:])?[\w\u0080-\uffff-]+/g)].reduce(
        (sum, [, known, mark]) => sum + (known ? Number(known) : { "#": ID, ".": CLASS, ":": CLASS }[mark] ?? TAG),
        0,
      );
    const inner = (_, name, list) =>
      ` %${name === "where" ? 0 : /^(is|not|has)$/.test(name) ? Math.max(...list.split(",").map(plain)) : CLASS} `;
    for (let before; before !== rest; ) [before, rest] = [rest, rest.replace(/:([\w-]+)\(([^()]*)\)/, inner)];
    return plain(rest);
  }

  function declarations(style) {
    const found = {};
    for (const name of [...[...style].filter((each) => DECLARED.test(each)), "border-color"]) {
      const shorthand = style.getPropertyValue(name) ? "" : SHORTHANDS[name]?.find((each) => style.getPropertyValue(each));
      const value = style.getPropertyValue(shorthand || name).trim();
      if (!value && name === "border-color") continue;
      const important = Boolean(style.getPropertyPriority(shorthand || name));
      found[name] = [value.length > LONGEST_VALUE ? "" : value, important, shorthand ?? ""];
    }
    return found;
  }

  // The one selector for these preludes, and one for the root of their innermost scope.
  function flattened(within) {
    let [selector, scope] = ["", ""];
    for (const prelude of within) {
      const outer = parts(selector).length > 1 || /[\s>+~]/.test(selector) ? `:is(${selector})` : selector;
      const resolved = (text) => (selector ? text.replace(/(?<!\\)&/g, () => outer) : text);
      if (prelude.startsWith("@scope")) [selector, scope] = ["", resolved(/^@scope \((.*?)\)(?: to \(|$)/.exec(prelude)?.[1] ?? "*")];
      else if (!prelude.startsWith("@")) selector = resolved(prelude);
    }
    return { selector: selector || (scope && ":where(:scope)"), scope };
  }

  // What a selector may match, whatever the conditions around it and the limit of its scope.
  function select(selector, scope) {
    const whole = /(^|[\s>+~])$/.test(selector) ? `${selector}*` : selector;
    const scoped = /:scope|&/.test(whole) ? whole.replace(/:scope|&/g, () => `:is(${scope})`) : `:is(${scope}) ${whole}`;
    return attempt(() => [...document.querySelectorAll(scope ? scoped : whole)], []);
  }

  // The rules that matter, for each element and pseudo-element the ones that match it, and the sheets for the cascade.
  function matching(texts) {
    const [rules, matches, unmatched, layers, mirrored] = [[], new Map(), [], [], []];
    const keep = ({ style, ...rule }) => rules.push({ ...rule, declarations: declarations(style) }) - 1;
    const note = (element, pseudo, match) => {
      if (!matches.has(element)) matches.set(element, {});
      (matches.get(element)[pseudo] ??= []).push(match);
    };

    // The rule's index, or null if it matches nothing.
    function add(within, style, sheet, order) {
      const { selector, scope } = flattened(within);
      const conditions = within.filter((each) => each.startsWith("@")).map((each) => (each.startsWith(sheets.UNNAMED_LAYER) ? "@layer" : each));
      if (conditions.some((each) => /^@media (only )?print$/.test(each))) return null;
      const path = within.flatMap((each) => /^@layer (.*)/.exec(each)?.[1] ?? []).join(".");
      if (path && !layers.includes(path)) layers.push(path);
      // Written at the end of another sheet, a rule would lose a scope that it has from its place.
      const isMovable = !within.some((each, at) => each.startsWith("@scope") && (!each.startsWith("@scope (") || flattened(within.slice(0, at)).selector));
      const rule = { selector, conditions, style, order, sheet: isMovable ? sheet : null, layer: path ? layers.indexOf(path) : null };
      let index = null;
      for (const part of parts(selector.replaceAll("::-webkit-input-placeholder", "::placeholder"))) {
        const [owner, pseudo = ""] = [part.replace(PSEUDO, ""), PSEUDO.exec(part)?.[0]];
        const focused = owner.replace(cascade.FOCUS, ALL_FOCUSED);
        const now = new Set(select(owner, scope));
        const elements = focused === owner ? now : new Set([...now, ...select(focused, scope)]);
        const own = elements.size && specificity(part);
        for (const element of elements) note(element, pseudo, [(index ??= keep(rule)), own, !now.has(element)]);
      }
      if (index === null && style.cssText.includes("--")) unmatched.push(rule);
      return index;
    }

    let order = 0;
    for (const [at, sheet] of sheets.of(document).entries()) {
      const blocks = [...(sheets.isEnabled(sheet) ? sheets.blocks(sheet, texts) : [])].map(({ within, style }) => {
        const rule = style ? add(within, style, sheet.ownerNode ? at : null, order++) : null;
        const own = rule === null ? [] : [...style].filter((name) => name === "all" || DECLARED.test(name));
        return { within, declarations: own.map((property) => ({ property, important: Boolean(style.getPropertyPriority(property)), rule })) };
      });
      mirrored.push({ root: document, owner: sheet.ownerNode, blocks });
    }
    const ofRoot = [document.documentElement, document.body].flatMap((each) => matches.get(each)?.[""] ?? []);
    const tokens = new Set(ofRoot.flatMap(([index]) => Object.keys(rules[index].declarations)).filter((name) => name.startsWith("--")));
    for (const rule of unmatched) if ([...rule.style].some((name) => tokens.has(name))) keep(rule);
    for (const element of document.querySelectorAll("[style]")) {
      if (element.style?.length) note(element, "", [keep({ selector: "", style: element.style }), 0, false]);
    }
    return { rules, matches, mirrored };
  }

  // Gives each node its winners, and returns the distinct sets of them. `boxes` has each node's element.
  function addWinners(nodes, boxes, rules, mirrored) {
    const namesOf = (node) => new Set(node.matches.flatMap(([index]) => Object.keys(rules[index].declarations)));
    // The rule of a style attribute is the last of its element's.
    const ruleOf = (won, node) => (won?.isInline ? node.matches.at(-1)[0] : won?.rule);
    const properties = new Set(rules.flatMap((rule) => Object.keys(rule.declarations)));
    const distinct = new Map();
    cascade.decide({ sheets: mirrored, properties }, (winner) => {
      for (const [at, node] of nodes.entries()) {
        const own = [...namesOf(node)].map((name) => [name, ruleOf(winner(boxes[at], name === "border-color" ? "border-bottom-color" : name), node)]);
        const key = JSON.stringify(Object.fromEntries(own.filter(([name, index]) => rules[index]?.declarations[name])));
        node.winners = distinct.get(key) ?? distinct.set(key, distinct.size).get(key);
      }
    });

    // Each part of an outline can take it away, so all three compete as one.
    const asOne = (own) => own.filter((each) => OUTLINE.includes(each.property)).map((each) => ({ ...each, property: "outline" }));
    const outlines = mirrored.map((sheet) => ({ ...sheet, blocks: sheet.blocks.map((each) => ({ ...each, declarations: asOne(each.declarations) })) }));
    cascade.decide({ sheets: outlines, properties: OUTLINE, focus: ALL_FOCUSED }, (winner) => {
      for (const [at, node] of nodes.entries()) {
        const won = OUTLINE.some((name) => namesOf(node).has(name)) ? OUTLINE.map((name) => winner(boxes[at], name)) : [];
        node.focus_outline = ruleOf(won.find((each) => each?.isInline) ?? won[0], node);
      }
    });
    return [...distinct.keys()].map((each) => JSON.parse(each));
  }

  const onPage = ({ x, y, width, height }) => [x + scrollX, y + scrollY, width, height].map((each) => Math.round(each * 10) / 10);
  const pen = new OffscreenCanvas(1, 1).getContext("2d");

  function ownText(element, style) {
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!texts.length) return {};
    const range = new Range();
    range.setStartBefore(texts[0]);
    range.setEndAfter(texts.at(-1));
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.letterSpacing = style.letterSpacing === "normal" ? "0px" : style.letterSpacing;
    // Chinese and Japanese may break after any character.
    const words = texts.flatMap((node) => node.data.split(/[ \t\n\r\u2e80-\u9fff]+|(?<=-)/)).sort((a, b) => b.length - a.length);
    const drawn = words.slice(0, MOST_WORDS).map((word) => (style.textTransform === "uppercase" ? word.toUpperCase() : word));
    return { text: onPage(range.getBoundingClientRect()), word: Math.max(...drawn.map((word) => pen.measureText(word).width)) };
  }

  return {
    readable: sheets.readable,

    read(names, texts) {
      const { rules, matches, mirrored } = matching(texts);
      const [nodes, boxes, styles, indices] = [[], [], new Map(), new Map()];
      const styleIndex = (style) => {
        const values = COMPUTED.map((name) => style.getPropertyValue(name).replace(/url\("(?:\\.|[^"])*"\)/g, "url()"));
        const key = values.join(";");
        if (!styles.has(key)) styles.set(key, [styles.size, Object.fromEntries(COMPUTED.map((name, at) => [name, values[at]]))]);
        return styles.get(key)[0];
      };
      function add(element, parent, rank) {
        const [style, own] = [getComputedStyle(element), matches.get(element) ?? {}];
        const box = element.getClientRects().length ? onPage(element.getBoundingClientRect()) : null;
        const index = nodes.length;
        indices.set(element, index);
        boxes.push({ element, pseudo: "" });
        nodes.push({
          ...{ tag: element.localName, parent, rank, id: element.getAttribute("id") ?? "", classes: [...element.classList], box },
          ...{ style: styleIndex(style), matches: own[""] ?? [], focusable: element.matches(FOCUSABLE) },
          ...(box && { ...ownText(element, style), is_taller: element.clientHeight > 0 && element.scrollHeight > element.clientHeight + 1 }),
        });
        for (const tag of box ? ["::before", "::after", "::placeholder"] : []) {
          const exists = tag === "::placeholder" ? element.matches(":placeholder-shown") : own[tag] && getComputedStyle(element, tag).content !== "none";
          if (!exists) continue;
          boxes.push({ element, pseudo: tag });
          nodes.push({ tag, parent: index, box, style: styleIndex(getComputedStyle(element, tag)), matches: own[tag] ?? [] });
        }
        const ranks = {};
        for (const child of element.children) {
          if (!/^(head|script|style|template)$/.test(child.localName)) add(child, index, (ranks[child.localName] = (ranks[child.localName] ?? 0) + 1));
        }
      }
      add(document.documentElement, null, 1);
      const winners = addWinners(nodes, boxes, rules, mirrored);
      const found = names.map((name) => [name, indices.get(locators.resolve(name).element)]);
      const inVite = (owner) => owner?.dataset?.viteDevId?.split("/").slice(-2).join("/") ?? ""; // the rest is the machine's
      const pathOf = ({ href, ownerNode }) => (href && new URL(href).origin === location.origin ? new URL(href).pathname : inVite(ownerNode));
      // As one text, which the protocol passes on many times faster than objects.
      return JSON.stringify({
        ...{ width: document.documentElement.clientWidth, height: innerHeight, nodes, rules, winners },
        ...{ styles: [...styles.values()].map(([, style]) => style), sheets: [...document.styleSheets].map(pathOf) },
        located: found.filter(([, index]) => index !== undefined),
      }, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    },
  };
})();
