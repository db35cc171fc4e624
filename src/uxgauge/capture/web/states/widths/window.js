// What the sweep of widths needs of a document: its breakpoints, and a way back to the state in which it was found.
/// <reference path="../../page/library/sheets.js" />
(() => {
  const { all, roots, addStyles, finishAnimations } = dom;
  // Media queries measure an em by the browser's own font size, whatever the page sets.
  const DEFAULT_FONT = 16;
  const LONGEST_LOAD_MS = 3000;
  const LENGTH = String.raw`([\d.]+)(px|r?em)`;
  const MIRRORED = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };
  // Scripts switch a layout with these.
  const SWITCHES = ["class", "hidden", "open", "aria-expanded"];

  const containerLimits = new Map();
  const otherQueries = new Map();
  let containers = [];
  let found = [];
  let stuck = [];
  let restoreTransitions;
  let wouldLeave = false;

  function stay(event) {
    if (event.destination.sameDocument) return;
    wouldLeave = true;
    event.preventDefault();
  }

  // Each comparison of a width in a query, as { above, size, unit }. `above` says that the limit itself is on the wider side.
  function limitsIn(query) {
    const plain = query.replace(/inline-size/g, "width").replace(/min-(?:device-)?width\s*:/g, "width >=").replace(/max-(?:device-)?width\s*:/g, "width <=");
    const after = [...plain.matchAll(new RegExp(String.raw`width\s*([<>]=?)\s*${LENGTH}`, "g"))].map(([, sign, size, unit]) => [sign, size, unit]);
    const before = [...plain.matchAll(new RegExp(String.raw`${LENGTH}\s*([<>]=?)\s*width`, "g"))].map(([, size, unit, sign]) => [MIRRORED[sign], size, unit]);
    return [...after, ...before].map(([sign, size, unit]) => ({ above: sign === ">=" || sign === "<", size: Number(size), unit }));
  }

  // For each limit, the first width on its wider side. A query without a plain limit is watched instead.
  function breakpointsOf(queries) {
    for (const query of queries) {
      for (const [feature] of query.matchAll(/\((?:[^()]|\([^()]*\))*\)/g)) {
        if (/calc|orientation|aspect-ratio|\d(?:ch|ex|pt|in|cm|mm|vh)/.test(feature)) otherQueries.set(feature, matchMedia(feature));
      }
    }
    return [...queries].flatMap(limitsIn).map(({ above, size, unit }) => {
      const pixels = size * (unit === "px" ? 1 : DEFAULT_FONT);
      return above ? Math.ceil(pixels) : Math.floor(pixels) + 1;
    });
  }

  // How many of the container queries' limits lie below this container's width.
  function limitsPassed(container) {
    const style = getComputedStyle(container);
    const edges = ["paddingLeft", "paddingRight", "borderLeftWidth", "borderRightWidth"].map((name) => parseFloat(style[name]));
    const width = parseFloat(style.width) - (style.boxSizing === "border-box" ? edges.reduce((a, b) => a + b) : 0);
    const units = { px: 1, em: parseFloat(style.fontSize), rem: parseFloat(getComputedStyle(document.documentElement).fontSize) };
    return [...containerLimits.values()].filter(({ above, size, unit }) => (above ? width >= size * units[unit] : width > size * units[unit])).length;
  }

  const switchesOf = (element) => SWITCHES.map((name) => element.getAttribute(name));
  const isChanged = ([element, values]) => element.isConnected && switchesOf(element).some((value, at) => value !== values[at]);

  return {
    readable: sheets.readable,

    // Remembers the page's state, and returns its breakpoints and its size. `texts` are the sheets that it cannot read.
    begin(texts) {
      const queries = new Set();
      const blocks = [...roots().flatMap(sheets.of), ...texts.map(sheets.parse)].flatMap((sheet) => [...sheets.blocks(sheet, {})]);
      for (const prelude of new Set(blocks.flatMap((each) => each.within))) {
        if (prelude.startsWith("@media")) queries.add(prelude);
        if (prelude.startsWith("@container")) for (const limit of limitsIn(prelude)) containerLimits.set(JSON.stringify(limit), limit);
      }
      for (const source of all("source[media]")) queries.add(source.media);
      navigation.addEventListener("navigate", stay);
      found = all("*").map((element) => [element, switchesOf(element)]);
      restoreTransitions = addStyles("*, ::before, ::after { transition: none !important }");
      return { breakpoints: breakpointsOf(queries), elements: found.length };
    },

    // Waits for the pictures and fonts of the new width. Two widths with one `state` have no breakpoint between them.
    async arrive() {
      finishAnimations();
      const loading = [...document.images].filter((image) => !image.complete && image.loading !== "lazy").map((image) => image.decode());
      if (loading.length || document.fonts.status !== "loaded") {
        await dom.atMost(LONGEST_LOAD_MS, Promise.allSettled([...loading, document.fonts.ready]));
      }
      if (containerLimits.size) containers = all("*").filter((element) => /size/.test(getComputedStyle(element).containerType));
      const state = [...containers.map(limitsPassed), ...[...otherQueries.values()].map((query) => query.matches)].join();
      return { state, stuck: stuck.some(isChanged), wouldLeave };
    },

    // A number that stays the same while nothing moves up or down, as when no text wraps anew.
    // There is none for a page with a script, which may do anything at any one width.
    heights() {
      if (all("script:not([type$=json]), [onresize], [onload]").length) return null;
      let hash = 0;
      for (const element of all("*")) {
        const { top, height } = element.getBoundingClientRect();
        hash = (Math.imul(hash, 31) + Math.round(top) * 8191 + Math.round(height)) | 0;
      }
      return hash;
    },

    // At the first width again, takes back what scripts switched and left so, such as a side bar that they folded.
    unstick() {
      const changed = found.filter(isChanged);
      stuck = [...new Set([...stuck, ...changed])];
      for (const [element, values] of changed) {
        for (const [at, name] of SWITCHES.entries()) values[at] === null ? element.removeAttribute(name) : element.setAttribute(name, values[at]);
      }
      return changed.length > 0;
    },

    end() {
      navigation.removeEventListener("navigate", stay);
      restoreTransitions();
    },
  };
})();
