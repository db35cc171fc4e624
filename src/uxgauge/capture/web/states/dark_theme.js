// Finds the class or the attribute that a page's style sheets key a dark theme on, and turns it on.
/// <reference path="../page/library/sheets.js" />
/// <reference path="../page/library/controls.js" />
(() => {
  const DARK = /(?:^|[^a-z])(?:dark|night)(?:$|[^a-z]|mode|theme)/i;
  const KEYED = /(?<!\\)\.([\w-]+)(?![\w\\-])|\[([\w-]+)(?:[~*]?="([\w -]*)")?\]/g;
  const SWITCH = /^(html|body)(?:\.([\w-]+)|\[([\w-]+)(?:="(.*)")?\])$/;
  const NAMES_THEME =
    /theme|(?:dark|night|light|colou?r)[\s_-]?(?:mode|scheme|toggle)|^\W*(?:dark|night)\W*$|appearance|to dark\b|[🌙🌓☾]/iu;
  const MOST_SWITCHES = 4;
  const POINTS = [0.1, 0.3, 0.5, 0.7, 0.9];
  /** @type {(() => void)[]} */
  const undoing = [];

  /** @type {OffscreenCanvasRenderingContext2D | null} */
  let pen = null;
  /** A canvas converts any colour to sRGB. @param {string} color */
  function isDark(color) {
    pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!pen) return false;
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = color;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
    return 0.3 * red + 0.6 * green + 0.1 * blue < 100;
  }

  /** @param {number} x @param {number} y */
  function isDarkAt(x, y) {
    const colors = [...dom.lineage(dom.topmostAt(x, y)), document.body ?? document.documentElement].map(
      (each) => getComputedStyle(each).backgroundColor,
    );
    const color = colors.find((each) => dom.alphaOf(each) > 0.5);
    if (color) return isDark(color);
    const meta = document.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? "";
    const scheme = getComputedStyle(document.documentElement).colorScheme.replace("normal", meta);
    return /dark/.test(scheme) && (!/light/.test(scheme) || matchMedia("(prefers-color-scheme: dark)").matches);
  }

  return {
    // The share of the screen that has a dark background, and a digest of all colours of text and backgrounds.
    async look() {
      await dom.nextFrame();
      dom.finishAnimations();
      const dark = POINTS.flatMap((x) => POINTS.filter((y) => isDarkAt(x * innerWidth, y * innerHeight)));
      let colors = 0;
      for (const element of dom.all("html, body, body *, :host *").filter(dom.displayed)) {
        const { color, backgroundColor } = getComputedStyle(element);
        for (const each of color + backgroundColor) colors = (Math.imul(colors, 31) + each.charCodeAt(0)) | 0;
      }
      return { dark: dark.length / POINTS.length ** 2, colors };
    },

    // Those that the most rules name come first.
    switches() {
      /** @type {Map<string, number>} */
      const counts = new Map();
      for (const sheet of sheets.of(document).filter(sheets.isEnabled)) {
        for (const { within, style } of sheets.blocks(sheet, {})) {
          const selector = within.at(-1) ?? "";
          if (!style || !/dark|night/i.test(selector)) continue;
          for (const { 0: part, 1: name, 2: attribute, 3: value, index } of selector.matchAll(KEYED)) {
            const before = /[^\s,(>]*$/.exec(selector.slice(0, index))?.[0] ?? "";
            const rest = selector.slice(index + part.length);
            // A class such as .bg-dark styles one element. A switch is on the page, reaches down, or sets variables.
            const isOnPage = /^(?:html|body|:root)$/.test(before);
            const reaches = !before && (/^\)*\s+[^\s,]/.test(rest) || style.item(0).startsWith("--") || !name);
            if (!DARK.test(part) || !(isOnPage || reaches)) continue;
            const key = name ? `.${name}` : `[${attribute}${value === undefined ? "" : `="${value}"`}]`;
            for (const on of before === "body" ? ["body"] : isOnPage ? ["html"] : ["html", "body"]) {
              counts.set(on + key, (counts.get(on + key) ?? 0) + style.length);
            }
          }
        }
      }
      const ranked = [...counts].sort(([, one], [, other]) => other - one);
      return ranked.slice(0, MOST_SWITCHES).map(([each]) => each);
    },

    hasThemeControl: () =>
      dom
        .all(`:is(${controls.ANY}, [role=switch], [role=menuitem], label, option):not(a[href]:not([href^="#"]))`)
        .some((each) =>
          [
            each.textContent.slice(0, 40),
            ...["aria-label", "title", "id", "name"].map((name) => each.getAttribute(name)),
          ].some((words) => NAMES_THEME.test(words ?? "")),
        ),

    /** The class of the light theme goes. @param {string} selector */
    turnOn(selector) {
      const [, tag, name, attribute = "class", value = ""] = SWITCH.exec(selector) ?? [];
      const element = tag && document.querySelector(tag);
      if (!element) return;
      const before = element.getAttribute(attribute);
      undoing.push(() =>
        before === null ? element.removeAttribute(attribute) : element.setAttribute(attribute, before),
      );
      if (!name) return element.setAttribute(attribute, value);
      element.classList.remove(name.replace("dark", "light"));
      element.classList.add(name);
    },

    turnOff() {
      for (const undo of undoing.splice(0).reverse()) undo();
      dom.finishAnimations();
    },
  };
})();
