// Stands in for the icons, fonts and style sheets that --offline blocked.
(() => {
  // axe makes no selector from an attribute with a colon, so these marks change no finding.
  const ICON = "uxgauge:icon";
  const FONT = "uxgauge:font";
  /** @param {string} name @param {string | number} value */
  const marked = (name, value) => `[${CSS.escape(name)}~="${value}"]`;

  const ICON_NAME = /^[a-z0-9]+(?:_[a-z0-9]+)*$/;
  const ICON_FONT = /icon|awesome|material symbols|glyph/i;
  const MATERIAL_CLASS = /^material-(?:icons|symbols)(?:-[a-z-]+)?$/;
  const ICON_CLASS = /^(?:fa[a-z]?|bi|mdi|ti|ri|bx[a-z]?|la[a-z]?|ph|lni|uil|(?:glyph|ion)?icon(?:ify)?)(?:-|$)/;
  const DRAWN_BY_SCRIPT = "[data-feather], [data-lucide]";
  const STAND_IN_FAMILY = '"uxgauge icon", sans-serif';
  const ONE_EM = `contain: inline-size !important; contain-intrinsic-inline-size: 1em !important;
    overflow: clip !important; white-space: nowrap !important;`;

  /**
   * The width of a zero, in em, in the narrowest font that a family of this name is likely to be.
   * @type {[RegExp, number][]}
   */
  const ZERO_WIDTHS = [
    [/condensed|narrow|compressed|oswald|bebas|anton|fjalla|teko|league gothic|yanone|amatic|pathway|six caps/i, 0.36],
    [/mono|code|roboto|open sans|noto sans|lato|^inter\b|poppins|montserrat|nunito|raleway|rubik|work sans/i, 0.53],
    [/./, 0.46],
  ];

  /** @param {string} name */
  const plain = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  /** @param {CSSStyleDeclaration} style */
  const familyOf = (style) => style.fontFamily.split(",")[0].trim().replace(/^"|"$/g, "");
  const displayed = () => dom.all("*").filter(dom.displayed);
  /** @param {Element} element @param {string} name @param {unknown} value */
  const mark = (element, name, value) =>
    element.setAttribute(name, `${element.getAttribute(name) ?? ""} ${value}`.trim());

  // Gives "loaded" or "error" for a family that has a @font-face, and undefined for another.
  function fontStates() {
    const states = new Map();
    for (const { family, status } of document.fonts) {
      if (status !== "unloaded" && states.get(plain(family)) !== "loaded") states.set(plain(family), status);
    }
    return (/** @type {string} */ family) => states.get(plain(family));
  }

  /** @param {Element} element */
  function isEmptyIcon(element) {
    // Font Awesome draws the icons of a stack over each other, so the stack is the icon.
    const stack = element.closest(".fa-stack");
    if (stack) return stack === element && getComputedStyle(stack).display === "inline";
    const isNamed = element.localName.endsWith("-icon") || element.matches(DRAWN_BY_SCRIPT);
    const hasClass = element.matches("i, span, em") && [...element.classList].some((name) => ICON_CLASS.test(name));
    if (!(isNamed || hasClass) || element.firstElementChild || element.shadowRoot || element.textContent.trim())
      return false;
    const style = getComputedStyle(element);
    const isPainted = style.backgroundImage !== "none" || style.maskImage !== "none";
    return (
      !isPainted && ["::before", "::after"].every((pseudo) => getComputedStyle(element, pseudo).content === "none")
    );
  }

  /** @param {CSSStyleSheet} sheet @param {string[]} blocked @returns {string[]} */
  function selectorsIn(sheet, blocked) {
    /** @type {(rules: Iterable<CSSRule & Partial<CSSStyleRule & CSSImportRule>>) => string[]} */
    const within = (rules) =>
      [...rules].flatMap((rule) => [
        rule.selectorText ?? "",
        ...(rule.styleSheet ? selectorsIn(rule.styleSheet, blocked) : within(rule.cssRules ?? [])),
      ]);
    return blocked.includes(sheet.href ?? "") ? [] : within(sheet.cssRules);
  }

  /** @type {(() => void) | undefined} */
  let undo;
  return {
    /** Null where a sheet that has loaded cannot be read, since it may define any class. @param {string[]} blocked */
    classes(blocked) {
      let selectors;
      try {
        const sheets = /** @type {DocumentOrShadowRoot[]} */ (dom.roots()).flatMap((root) => [
          ...root.styleSheets,
          ...root.adoptedStyleSheets,
        ]);
        selectors = sheets.flatMap((sheet) => selectorsIn(sheet, blocked)).join();
      } catch {
        return null;
      }
      const defined = new Set(selectors.match(/\.(?:\\.|[\w-])+/g));
      /** @param {string} name */
      const isUndefined = (name) => !defined.has(`.${CSS.escape(name)}`);
      const lists = displayed()
        .filter((element) => element.classList.length && !element.closest("svg, pre, code") && !isEmptyIcon(element))
        .map((element) => [...element.classList].filter((name) => !MATERIAL_CLASS.test(name)))
        .filter((names) => names.length);
      const used = [...new Set(lists.flat())].sort();
      return {
        defined: used.filter((name) => !isUndefined(name)),
        undefined: used.filter(isUndefined),
        elements: lists.length,
        unstyled: lists.filter((names) => names.every(isUndefined)).length,
      };
    },

    /**
     * Marks the widgets as the config's `ignore` would. Returns their share of the page's text.
     * @param {string} attribute @param {string[]} classes
     */
    leaveOut(attribute, classes) {
      const selector = classes.map((name) => `.${CSS.escape(name)}`).join();
      const widgets = dom.all(selector).filter((element) => !element.parentElement?.closest(selector));
      /** @param {HTMLElement} element */
      const length = (element) => element.innerText?.length ?? 0;
      for (const widget of widgets) widget.setAttribute(attribute, "");
      dom.addStyles(`:is(${selector})[${attribute}] { overflow: clip !important; max-width: 100% !important }`);
      return widgets.reduce((sum, widget) => sum + length(widget), 0) / (length(document.body) || 1);
    },

    /**
     * An icon takes one em. Its name in a text font takes many, and an element that a script would fill takes none.
     * @param {boolean} hasBlockedSource @param {boolean} hasBlockedFont
     */
    standInForIcons(hasBlockedSource, hasBlockedFont) {
      const stateOf = fontStates();
      /** @param {string} family */
      const lacks = (family) => (stateOf(family) === "error" ? hasBlockedFont : !stateOf(family) && hasBlockedSource);
      const classes = new Set();
      /** @type {[Element, string][]} */
      const found = [];
      for (const element of dom.all("*")) {
        const style = getComputedStyle(element);
        if (!element.firstElementChild && ICON_NAME.test(element.textContent.trim())) {
          const hasIconFont = ICON_FONT.test(familyOf(style));
          const material = [...element.classList].find((name) => MATERIAL_CLASS.test(name));
          if (hasIconFont ? lacks(familyOf(style)) : material && hasBlockedSource) {
            found.push([element, style.display === "inline" ? "name inline" : "name"]);
            if (!hasIconFont) classes.add(`.${material}`);
          }
        } else if (hasBlockedSource && isEmptyIcon(element)) found.push([element, "empty"]);
        for (const pseudo of ["before", "after"]) {
          const generated = getComputedStyle(element, `::${pseudo}`);
          const isName = /^"[a-z0-9_]{2,}"/.test(generated.content) && ICON_FONT.test(familyOf(generated));
          if (isName && lacks(familyOf(generated))) found.push([element, pseudo]);
        }
      }
      if (!found.length) return;
      for (const [element, kind] of found) mark(element, ICON, kind);
      // The classes also reach an icon that the page makes later, as at another width. The page's own rules win.
      const material = [...classes].join() || ":not(*)";
      const empty = marked(ICON, "empty");
      dom.addStyles(`
        :where(${material}) { display: inline-block; font: 400 24px / 1 ${STAND_IN_FAMILY}; text-transform: none }
        :is(${material}) { font-family: ${STAND_IN_FAMILY} !important }
        :is(${material}, ${marked(ICON, "name")}) { ${ONE_EM} }
        ${marked(ICON, "inline")} { display: inline-block !important }
        ${marked(ICON, "before")}::before, ${marked(ICON, "after")}::after { display: inline-block; ${ONE_EM} }
        ${empty}::before {
          content: ""; display: inline-block; width: 1em; height: 1em; vertical-align: -0.125em;
          background: currentColor; mask-image: radial-gradient(closest-side, black 90%, transparent);
        }
        ${empty}:is(${DRAWN_BY_SCRIPT})::before { font-size: 24px }
        ${empty}:is(.fa-lg, .fa-xl)::before { font-size: 1.33em }
        ${empty}.fa-stack::before { width: 2.5em; height: 2em }
        ${[2, 3, 4, 5].map((times) => `${empty}.fa-${times}x::before { font-size: ${times}em }`).join("")}`);
    },

    /**
     * Draws the text whose font was blocked as narrow as that font may be, at the same font size. Says if there is any.
     * @param {string} addresses @param {boolean} hasBlockedFont
     */
    narrow(addresses, hasBlockedFont) {
      const stateOf = fontStates();
      const [named, isUnnamed] = [plain(addresses), /typekit|typography\.com|fonts\.net/.test(addresses)];
      /** @param {string} family */
      const lacks = (family) => {
        if (ICON_FONT.test(family) || /^(?:(?:sans-)?serif|monospace|system-ui)$/.test(family) || !plain(family))
          return false;
        return stateOf(family)
          ? stateOf(family) === "error" && hasBlockedFont
          : isUnnamed || named.includes(plain(family));
      };
      const families = displayed().map((element) => ({ element, family: familyOf(getComputedStyle(element)) }));
      const lacking = new Set([...new Set(families.map(({ family }) => family))].filter(lacks));
      const texts = families.filter(({ family }) => lacking.has(family));
      if (!texts.length) return false;
      const scrolled = dom
        .all("*")
        .map((box) => ({ box, left: box.scrollLeft, top: box.scrollTop }))
        .filter(({ left, top }) => left || top);
      for (const { element, family } of texts)
        mark(element, FONT, ZERO_WIDTHS.find(([names]) => names.test(family))?.[1]);
      const rules = ZERO_WIDTHS.map(([, em]) => `${marked(FONT, em)} { font-size-adjust: ch-width ${em} !important }`);
      const restore = dom.addStyles(`${rules.join("")} :where([${CSS.escape(FONT)}] > *) { font-size-adjust: none }`);
      undo = () => {
        restore();
        for (const { element } of texts) element.removeAttribute(FONT);
        for (const { box, left, top } of scrolled) box.scrollTo({ left, top, behavior: "instant" });
      };
      return true;
    },

    restore() {
      undo?.();
      undo = undefined;
    },
  };
})();
