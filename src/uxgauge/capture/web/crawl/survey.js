// A page's links and its structure, from the rendered page or from the HTML that its server sent.
/// <reference path="anchors.js" />
(() => {
  const LONGEST_SNIPPET = 5000, STYLES_SECONDS = 3, LONGEST_NOT_FOUND = 600;
  const NO_CONTENT = "script, style, template, noscript, link, meta";
  const AROUND_CONTENT = 'nav, aside, header, footer, dialog, [hidden], [aria-hidden="true"], [role="navigation"], [role="banner"], [role="contentinfo"], [role="dialog"]';
  // What an author writes, as opposed to what a template lays out.
  const PROSE = "p, h1, h2, h3, h4, h5, h6, pre, dl, blockquote, a, span, em, strong, b, i, code, small, br, hr, svg, select";
  const MENU_LINKS = 5, MENU_SHARE = 0.7;

  // A form's `children` may be its field of that name.
  const childrenOf = (parent) => [...Reflect.get(Element.prototype, "children", parent)];
  const count = (parent, selector) => childrenOf(parent).filter((child) => child.matches(selector)).length;
  const isArticle = (element) => count(element, "p") >= 2 || (element.matches("article, section") && count(element, "h1") > 0);
  function isMenu(element) {
    const own = [...element.querySelectorAll("a")];
    if (own.length < MENU_LINKS || element.querySelector("h1, form, table")) return false;
    return anchors.linkedLetters(element) > MENU_SHARE * anchors.letters(element);
  }

  // The kinds of element that lay the content out. How often one repeats, and what an article says, do not count.
  function structure(page) {
    const kinds = new Set();
    const walk = (parent) => {
      const inArticle = isArticle(parent);
      for (const element of [...childrenOf(parent), ...(parent.shadowRoot?.children ?? [])]) {
        if (element.matches(`${NO_CONTENT}, ${AROUND_CONTENT}, ${PROSE}`) || (inArticle && parent !== main)) continue;
        kinds.add([element.localName, ...[...element.classList].sort()].join(".").replace(/\d+/g, "").toWellFormed());
        if (element.localName !== "table" && !isMenu(element)) walk(element);
      }
    };
    const main = page.querySelector('main, [role="main"]') ?? page.body;
    if (!main) return [];
    walk(main);
    return [...kinds];
  }

  // The length of the text and a hash of it, by which a page that was seen before is known.
  function text(roots) {
    let length = 0, hash = 0;
    for (const root of roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        if (walker.currentNode.parentElement?.closest(`head, ${NO_CONTENT}`)) continue;
        const words = walker.currentNode.data.trim();
        length += words.length;
        for (let at = 0; at < words.length; at++) hash = (Math.imul(hash, 31) + words.charCodeAt(at)) | 0;
      }
    }
    return { characters: length, text_hash: hash };
  }

  const survey = (page, roots, url, base) => ({
    url,
    links: anchors.links(roots, base),
    structure: structure(page),
    scripted: page.scripts.length > 0,
    asks_for_password: dom.all('input[type="password" i]', roots).length > 0,
    ...text(roots),
  });

  // The body in pieces, and no more than `most` bytes of it.
  async function bytesOf(response, most) {
    const pieces = [];
    let size = 0;
    for await (const piece of response.body ?? []) {
      pieces.push(piece);
      if ((size += piece.length) >= most) break;
    }
    return new Blob(pieces).slice(0, most);
  }

  async function get(url, accept, seconds, read, credentials = "same-origin") {
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, AbortSignal.timeout(seconds * 1000)]);
    try {
      const response = await fetch(url, { redirect: "manual", cache: "no-store", credentials, headers: { Accept: accept }, signal });
      return { status: response.status, ...(response.ok ? await read(response) : {}) };
    } catch (error) {
      return { error: signal.aborted ? `It did not answer within ${seconds} s.` : "The server gave no answer." };
    } finally {
      stop.abort();
    }
  }

  function saysNotFound() {
    const words = (document.querySelector('main, [role="main"]') ?? document.body)?.innerText ?? "";
    return words.length < LONGEST_NOT_FOUND && /\b404\b|not found/i.test(words);
  }

  const colors = () =>
    [document.documentElement, document.body].map((each) => getComputedStyle(each)).flatMap((style) => [style.color, style.backgroundColor]).join();

  return {
    links: () => ({ url: location.href, links: anchors.links(dom.roots(), document.baseURI) }),

    rendered: () => ({
      ...survey(document, dom.roots(), location.href, document.baseURI),
      says_not_found: saysNotFound(),
      story_error: document.body?.matches(".sb-show-errordisplay, .sb-show-nopreview")
        ? (document.querySelector("#error-message")?.textContent || "There is no such story").slice(0, 200).toWellFormed()
        : "",
    }),

    // A parsed document runs no script and loads nothing.
    page(url, seconds, most, { styled, anonymous }) {
      const read = async (response) => {
        const { headers } = response;
        if (!/html/i.test(headers.get("content-type") ?? "html") || /^\s*attachment/i.test(headers.get("content-disposition") ?? "")) return {};
        const page = new DOMParser().parseFromString(await (await bytesOf(response, most)).text(), "text/html");
        const base = URL.parse(page.querySelector("base[href]")?.getAttribute("href") ?? "", url) ?? url;
        const seen = survey(page, [page], url, base);
        return { survey: styled && seen.links.length ? { ...seen, links: await anchors.styledLinks(page, base, Math.min(seconds, STYLES_SECONDS)) } : seen };
      };
      return get(url, "text/html,application/xhtml+xml,*/*;q=0.8", seconds, read, anonymous ? "omit" : undefined);
    },

    file: (url, seconds, most) =>
      get(url, "*/*", seconds, async (response) => {
        const [reader, bytes] = [new FileReader(), await bytesOf(response, most)];
        await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsDataURL(bytes));
        return { data: reader.result.split(",")[1] ?? "" };
      }),

    // Such a script picks the theme before the first paint, and often never again.
    picksTheme: () => [...document.scripts].some((each) => each.text.length < LONGEST_SNIPPET && /matchMedia\(\W*prefers-color-scheme/.test(each.text)),

    async colors() {
      await dom.nextFrame();
      dom.finishAnimations();
      return colors();
    },
  };
})();
