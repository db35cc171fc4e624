// Finds the declarations that cause a defect, and the variables through which they get their values.
/// <reference path="../../page/library/cascade.js" />
/// <reference path="../../page/library/locators.js" />
/// <reference path="../../page/library/sheets.js" />
(() => {
  const LONGEST_CHAIN = 8;
  let roots, applying, asked;

  // Many questions name one element, and each search goes through the whole document.
  const resolved = new Map();
  function find(locator) {
    if (!resolved.has(locator)) resolved.set(locator, locators.resolve(locator));
    const { element, pseudo, isUnique } = resolved.get(locator);
    return isUnique ? { element, pseudo } : null;
  }

  // The label that stands in for a hidden input has that input's locator.
  function boxOf(locator) {
    const box = find(locator);
    const isHidden = box?.element.labels?.length && !(dom.rendered(box.element) && dom.sized(box.element));
    return isHidden ? { element: box.element.labels[0], pseudo: "" } : box;
  }

  // `questions` are pairs of a locator and a list of [aspect, locator, other locator]. Tells of the sheets that apply.
  function open(questions) {
    resolved.clear();
    asked = questions.map(([locator, parts]) => ({
      element: find(locator)?.element,
      parts: parts.map(([aspect, own, other]) => ({ aspect: aspect.split(" "), box: boxOf(own), other: other && boxOf(other) })).filter((each) => each.box),
    }));
    const around = new Set(asked.flatMap(({ parts }) => parts.flatMap(({ box }) => aspects.lineage(box).map((each) => each.element))));
    roots = [...new Set([...around].flatMap((element) => [element.getRootNode(), element.shadowRoot ?? []].flat()))];
    applying = [...new Set(roots.flatMap(sheets.of))].filter(sheets.isEnabled);
    const classes = new Set([...new Set([document, ...roots])].flatMap((root) => [...root.querySelectorAll("[class]")].flatMap((each) => [...each.classList])));
    return JSON.stringify({
      classes: [...classes],
      sheets: applying.map((sheet) => ({
        url: sheet.href ?? "",
        text: sheet.href ? null : (sheet.ownerNode?.textContent ?? ""),
        media: sheet.media.mediaText,
        file: sheet.ownerNode?.getAttribute?.("data-vite-dev-id") ?? "",
        document: sheet.ownerNode?.ownerDocument.URL ?? "",
        rules: sheets.rulesOf(sheet)?.length ?? 0,
      })),
    }, wellFormed);
  }

  const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);
  const serialized = (at) => (sheets.rulesOf(applying[at]) ?? []).map((rule) => rule.cssText).join("\n").toWellFormed();

  function causes(winner) {
    function won(box, name) {
      const own = winner(box, name);
      return own && { ...own, box, decides: name };
    }

    // A variable is inherited only for as long as its value stays the same.
    function defined(start, name) {
      for (const box of aspects.lineage(start)) {
        if (aspects.style(box, name) !== aspects.style(start, name)) break;
        const own = winner(box, name);
        if (own) return { ...own, box };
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
    return asked.map(({ parts }) => parts.flatMap(({ aspect: [name, ...more], box, other }) => [pick[name](box, other, more)].flat().filter(Boolean).flatMap((each) => withVariables(each))));
  }

  // `mirrors` has the blocks of each sheet. With `focusMark`, the elements that were asked about count as focused.
  function answer(mirrors, focusMark, naming, longestText) {
    const blocks = JSON.parse(mirrors).map((own) => own.map(([within, declarations]) => {
      const isReset = within.some((each) => /(^|,)\s*\*\s*(,|$)/.test(each));
      return { within, declarations: declarations.map(([number, property, value, important]) => ({ number, property, value, important, isReset })) };
    }));
    const question = {
      sheets: roots.flatMap((root) => sheets.of(root).map((sheet) => ({ root, owner: sheet.ownerNode, blocks: blocks[applying.indexOf(sheet)] ?? [] }))),
      properties: aspects.LONGHANDS,
      focus: focusMark && `[${focusMark}]`,
    };
    const focused = focusMark ? asked.flatMap(({ element }) => element ?? []) : [];
    let found;
    try {
      for (const element of focused) element.setAttribute(focusMark, "");
      found = cascade.decide(question, causes);
    } finally {
      for (const element of focused) element.removeAttribute(focusMark);
    }
    const numbers = new Map();
    const numbered = (element) => (element ? (numbers.get(element) ?? numbers.set(element, numbers.size).get(element)) : null);
    const answers = asked.map(({ element }, at) => ({
      element: numbered(element),
      winners: found[at].map(({ number = null, property, value, important, decides, box }) => ({ number, property, value, important, decides, element: numbered(box.element) })),
    }));
    return JSON.stringify({ answers, elements: elements.describe([...numbers.keys()], naming, longestText) }, wellFormed);
  }

  return { open, serialized, answer };
})();
