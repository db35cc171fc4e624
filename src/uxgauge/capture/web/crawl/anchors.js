// A page's links, with what tells a link to a page from an action: its place, its look and its attributes.
/// <reference path="../page/library/dom.js" />
// biome-ignore lint/correctness/noUnusedVariables: survey.js uses it
var anchors = (() => {
  const MOST_LINKS = 5000;
  const LONGEST_LABEL = 60;
  const LINKS = "a[href], area[href]";
  /** Frameworks turn a link with one of these into a request that changes something. */
  const ACTS = `[data-method], [data-turbo-method], [data-confirm], [data-turbo-confirm], [hx-delete], [hx-post],
    [hx-put], [hx-patch], [hx-confirm], [up-method], [onclick*='confirm(']`;
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
  const MENU = `nav, aside, [role=navigation], [role=tablist], body > header, body > footer, [role=banner],
    [role=contentinfo]`;
  const TABLE_ROW = "tr, [role=row]";
  const BUTTON_CLASS = /(^|\s)(btn|button)([-_]\S*)?(\s|$)/i;
  /** A link with a box of its own and this much padding beside its words looks like a button. */
  const BUTTON_PADDING = 4;
  /** A link stands in running text if this many letters of its paragraph are outside any link. */
  const PROSE_LETTERS = 40;

  /** @param {Element} element */
  const letters = (element) => element.textContent.replace(/\s+/g, "").length;
  /** @param {Element} element */
  const linkedLetters = (element) => [...element.querySelectorAll("a")].reduce((sum, link) => sum + letters(link), 0);

  /** @param {Element} anchor */
  function placeOf(anchor) {
    if (anchor.closest(HEADING) || anchor.querySelector(HEADING)) return "title";
    if (anchor.closest(MENU) && !anchor.closest(TABLE_ROW)) return "menu";
    const paragraph = anchor.closest("p");
    return paragraph && letters(paragraph) - linkedLetters(paragraph) >= PROSE_LETTERS ? "prose" : "";
  }

  /** @param {Element} anchor */
  function hasBox(anchor) {
    const style = anchor.ownerDocument.defaultView?.getComputedStyle(anchor);
    if (!style || parseFloat(style.paddingLeft) < BUTTON_PADDING) return false;
    const hasBorder = parseFloat(style.borderLeftWidth) > 0 && parseFloat(style.borderTopWidth) > 0;
    const colors = [style.backgroundColor, ...(hasBorder ? [style.borderTopColor] : [])];
    return !colors.every(dom.isTransparent) || style.backgroundImage.includes("gradient");
  }

  /**
   * The entries of a menu often have boxes, and a card that is one link is no button either.
   * @type {(anchor: Element, place: string) => boolean}
   */
  const isButton = (anchor, place) =>
    anchor.matches("[role=button], button a, a:has(button)") ||
    BUTTON_CLASS.test(anchor.getAttribute("class") ?? "") ||
    (place === "" && !anchor.querySelector("p, img") && hasBox(anchor));

  /** @param {HTMLElement} anchor */
  function labelOf(anchor) {
    const text = anchor.textContent.trim();
    const words = /\p{L}/u.test(text) ? text : anchor.getAttribute("aria-label");
    const label = words || text || anchor.title || anchor.querySelector("img")?.alt || "";
    return label.replace(/\s+/g, " ").slice(0, LONGEST_LABEL).toWellFormed();
  }

  /** Each as survey.py's `Link`. @type {(roots: (Document | ShadowRoot | Element)[], base: string | URL) => object[]} */
  function links(roots, base) {
    const [found, rows] = [new Map(), new Map()];
    for (const anchor of dom.all(LINKS, roots)) {
      const href = (anchor.getAttribute("href") ?? "").toWellFormed();
      const url = URL.parse(href, base)?.href;
      if (!url?.startsWith("http") || found.size >= MOST_LINKS) continue;
      const place = placeOf(anchor);
      const row =
        anchor.closest(TABLE_ROW) ?? (place === "menu" ? null : anchor.closest("li, article, [role=listitem]"));
      if (row && !rows.has(row)) rows.set(row, rows.size);
      const link = {
        ...{ url, href, place, label: labelOf(anchor), row: rows.get(row) ?? null },
        is_button: isButton(anchor, place),
        downloads: anchor.hasAttribute("download"),
        acts: anchor.matches(ACTS) && !anchor.matches('[data-method="get" i], [data-turbo-method="get" i]'),
      };
      found.set(JSON.stringify(link), link);
    }
    return [...found.values()];
  }

  /**
   * The links of a parsed page, as its style sheets make them look. The frame runs no script and loads nothing else.
   * @type {(page: Document, base: string | URL, seconds: number) => Promise<object[]>}
   */
  async function styledLinks(page, base, seconds) {
    const policy = { httpEquiv: "Content-Security-Policy", content: "default-src 'none'; style-src * 'unsafe-inline'" };
    const needless = 'base, script, meta[http-equiv], link:not([rel~="stylesheet" i])';
    for (const each of page.querySelectorAll(needless)) each.remove();
    page.head.prepend(
      Object.assign(page.createElement("meta"), policy),
      Object.assign(page.createElement("base"), { href: base }),
    );
    const frame = document.createElement("iframe");
    const srcdoc = `<!doctype html>${page.documentElement.outerHTML}`;
    Object.assign(frame, { sandbox: "allow-same-origin", width: innerWidth, srcdoc });
    const hasLoaded = await new Promise((done) => {
      frame.onload = () => done(true);
      setTimeout(done, seconds * 1000, false);
      document.body.append(frame);
    });
    const found = links([(hasLoaded && frame.contentDocument) || page], base);
    frame.remove();
    return found;
  }

  return { letters, linkedLetters, links, styledLinks };
})();
