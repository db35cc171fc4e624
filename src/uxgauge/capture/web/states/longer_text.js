// Lengthens the page's own words as a translation would, and tells whether the page has translations.
(() => {
  // By how much a text of up to so many characters grows. These are usual for German, and far from the worst.
  const GROWTH = [
    [10, 0.8],
    [20, 0.6],
    [30, 0.5],
    [50, 0.4],
    [Number.POSITIVE_INFINITY, 0.3],
  ];
  const LONGEST_WORD = 16;
  const UNTRANSLATED =
    "script, style, noscript, code, pre, kbd, samp, var, time, svg, math, textarea, [translate=no], .notranslate, " +
    "[contenteditable], [hreflang]";
  // A word with a digit, an @, or a dot, a slash or a capital within it is a name or an address. So is a short acronym.
  const NAME = /[\d@_]|\p{L}[./]\p{L}|\p{Ll}\p{Lu}|^\P{L}*(?:\p{Lu}{1,3}|\p{L})\P{L}*$/u;
  const VOWEL = /[aeiouäöüáéíóúàèаеиоу]/i;
  // Letters that are narrower than this on average, in ems, have been drawn as one icon.
  const LIGATURE = 0.28;
  /** @type {(() => void)[]} */
  const undoing = [];

  /** Repeats vowels, or other letters where it has too few. @param {string} word @param {number} more */
  function stretched(word, more) {
    const letters = [...word];
    const places = letters.flatMap((each, at) => (/\p{L}/u.test(each) ? [at] : []));
    const vowels = places.filter((at) => VOWEL.test(letters[at]));
    const order = [...vowels, ...places.filter((at) => !vowels.includes(at))];
    const isUpper = word === word.toUpperCase();
    for (let added = 0; added < more; added++) {
      const at = order[added % order.length];
      const [letter] = letters[at];
      letters[at] += isUpper ? letter : letter.toLowerCase();
    }
    return letters.join("");
  }

  /** @param {string} text @param {number} length That of the whole label or sentence. */
  function longer(text, length) {
    const [, growth] = GROWTH.find(([most]) => length <= most) ?? [0, 0];
    let owed = 0;
    return text.replace(/\S+/g, (word, at) => {
      if (NAME.test(word) || !/\p{L}/u.test(word)) return word;
      owed += growth * (word.length + Number(at > 0));
      const breaksAnywhere = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(word);
      const more = Math.min(Math.round(owed), breaksAnywhere ? owed : Math.max(0, LONGEST_WORD - word.length));
      owed -= more;
      return stretched(word, more);
    });
  }

  /** @param {Text} node @param {Element} parent */
  function isIcon(node, parent) {
    const range = new Range();
    range.selectNodeContents(node);
    const { fontFamily, fontSize } = getComputedStyle(parent);
    const width = range.getBoundingClientRect().width / Number.parseFloat(fontSize);
    return /^[^,]*(?:icon|symbol)/i.test(fontFamily) || (width > 0 && width < LIGATURE * node.data.trim().length);
  }

  /** The site's name stays as it is in each language. @param {Element} element @param {string} text */
  function isBrand(element, text) {
    const link = /** @type {HTMLAnchorElement | undefined} */ (dom.closest(element, "a[href]"));
    const leadsHome = link && /^(?:\.?\/|(?:\.?\/)?index\.html?|#\/?)$/.test(link.getAttribute("href") ?? "");
    const title = document.title.trim().toLowerCase();
    if (leadsHome) return title.includes(text.toLowerCase());
    // An app of one page has no link home. Its name is the whole title, and stands in its banner.
    const isInBanner = dom.closest(element, "header, [role=banner]") && !dom.closest(element, "main, article, section");
    return Boolean(isInBanner) && title === text.toLowerCase();
  }

  /** @param {Element} element */
  function lengthOfLine(element) {
    const isInline = (/** @type {Element} */ each) => getComputedStyle(each).display === "inline";
    const outer = dom.lineage(element).find((each) => !isInline(each));
    const isSentence = [...(outer?.childNodes ?? [])].some((each) => each instanceof Text && each.data.trim());
    return ((isSentence && outer) || element).textContent.replace(/\s+/g, " ").trim().length;
  }

  const languageOf = (/** @type {string | null} */ tag) => (tag ?? "").toLowerCase().split(/[-_]/)[0];

  return {
    /** Returns how many texts grew. @param {string[]} data Texts that came from the server as data. */
    lengthen(data) {
      const known = new Set(data);
      /** @type {[Text, string][]} */
      const changes = [];
      for (const parent of dom.all("*")) {
        for (const node of [...parent.childNodes, ...(parent.shadowRoot?.childNodes ?? [])]) {
          const text = node instanceof Text ? node.data.replace(/\s+/g, " ").trim() : "";
          if (!(node instanceof Text) || !text || known.has(text) || dom.closest(parent, `head, ${UNTRANSLATED}`))
            continue;
          if (isIcon(node, parent) || isBrand(parent, text)) continue;
          const grown = longer(node.data, Math.max(text.length, lengthOfLine(parent)));
          if (grown !== node.data) changes.push([node, grown]);
        }
      }
      for (const [node, grown] of changes) {
        const { data } = node;
        node.data = grown;
        undoing.push(() => node.data === grown && Object.assign(node, { data }));
      }
      /** @type {HTMLInputElement[]} */
      const buttons = dom.all("input:is([type=submit], [type=button], [type=reset])[value]");
      for (const button of buttons) {
        const { value } = button;
        button.value = longer(value, value.length);
        undoing.push(() => Object.assign(button, { value }));
      }
      return undoing.length;
    },

    restore() {
      for (const undo of undoing.splice(0)) undo();
    },

    // By links to its translations, or by a list to choose a language from.
    declaresLanguages() {
      const own = languageOf(document.documentElement.lang) || "en";
      const isOther = (/** @type {string | null} */ tag) => ![own, "x", ""].includes(languageOf(tag));
      /** @type {HTMLAnchorElement[]} */
      const links = dom.all("a[hreflang], a[href][lang]");
      const tags = [
        ...dom.all("link[rel~=alternate][hreflang]").map((each) => each.getAttribute("hreflang")),
        ...dom.all('meta[property="og:locale:alternate"]').map((each) => each.getAttribute("content")),
        ...links.filter((each) => each.host === location.host).map((each) => each.hreflang || each.lang),
      ];
      /** @type {HTMLSelectElement[]} */
      const lists = dom.all("select");
      const offersLanguages = lists.some((list) => {
        const values = [...list.options].map((each) => each.value).filter(Boolean);
        const areTags = values.every((each) => /^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$/.test(each));
        return areTags && values.some(isOther) && languageOf(list.value) === own;
      });
      return offersLanguages || tags.some(isOther);
    },
  };
})();
