// Tells a page's content from the header, navigation and toolbars around it. It is used both by the hooks and in our
// isolated world, so it depends on nothing.
var regions = (() => {
  const MAIN = 'main, [role="main"]';
  const SURROUNDINGS = "nav, aside, [role=banner], [role=navigation], [role=complementary], [role=contentinfo], [role=toolbar], [role=tablist]";
  const MEDIA = "img, svg, canvas, video, iframe, frame, object, embed";
  const FIELD = "input:not([type=button], [type=submit], [type=reset]), select, textarea, [contenteditable]:not([contenteditable=false])";
  const CONTROL = "a[href], button, input, summary, [role=button], [role=link]";
  const HEADING = "h1, h2";
  const SPINNER = '[role=progressbar]:not([aria-valuenow]), progress:not([value]), [class*="spinner" i], [class*="skeleton" i]';
  // A smaller picture is an icon.
  const SMALLEST_PICTURE = 64;
  // A main region with fewer characters than this may be a shell that waits for its content.
  const SHELL_TEXT = 200;
  // So may one in which such an element is empty.
  const SLOT = 'ul, ol, tbody, section, div[id], [role="list"], [role="feed"], [role="log"]';

  const shows = (element) => element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
  const main = () => [...document.querySelectorAll(MAIN)].find(shows);
  const hasEmptySlot = (region) => [...region.querySelectorAll(SLOT)].some((slot) => !slot.childElementCount && !slot.textContent.trim() && shows(slot));
  const surrounds = (element) => element.matches(SURROUNDINGS) || (element.matches("header, footer") && !element.parentElement?.closest(`${MAIN}, article`));

  function childrenOf(element) {
    const assigned = element.localName === "slot" ? element.assignedNodes() : [];
    return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
  }

  function* piecesIn(parent, kind) {
    for (const node of childrenOf(parent)) {
      if (node.nodeType === Node.TEXT_NODE) {
        const text = node.data.replace(/\s+/g, " ").trim();
        if (text) yield { kind, text, element: parent, node };
      } else if (node.nodeType === Node.ELEMENT_NODE && !surrounds(node) && (shows(node) || getComputedStyle(node).display === "contents")) {
        yield* piecesOf(node, kind);
      }
    }
  }

  function* piecesOf(element, kind) {
    if (element.matches(FIELD)) yield { kind: "field", text: "", element };
    else if (element.matches(MEDIA)) {
      const { width, height } = element.getBoundingClientRect();
      if (Math.min(width, height) >= SMALLEST_PICTURE) yield { kind: "picture", text: "", element };
    } else if (element.matches(CONTROL)) yield { kind: "control", text: element.textContent.replace(/\s+/g, " ").trim(), element };
    else yield* piecesIn(element, element.matches(HEADING) ? "heading" : kind);
  }

  // Each visible text, heading, control, field and picture of the content, as { kind, text, element }. A text has its node too.
  function* pieces(region = main() ?? document.body) {
    if (region) yield* piecesIn(region, "text");
  }

  return {
    MAIN,
    SPINNER,
    main,
    pieces,

    // How much content there is, in characters. A picture, a field, and an item of a list or a table count as a few words.
    content() {
      const PIECE = 20;
      let [amount, isEmpty] = [0, true];
      for (const { kind, text, element } of pieces()) {
        if (kind === "heading") continue;
        isEmpty = false;
        if (kind === "picture" || kind === "field" || element.closest("li, td")) amount += Math.max(text.length, PIECE);
        else if (kind === "text" || element.localName === "a") amount += text.length;
      }
      const region = main();
      return { amount, isEmpty, isShell: amount < SHELL_TEXT || Boolean(region && hasEmptySlot(region)) };
    },

    isShell: (region = document.body) => !region || region.innerText.length < SHELL_TEXT || hasEmptySlot(region),

    showsLoading: () =>
      [...document.querySelectorAll(`${SPINNER}, [aria-busy="true" i]`)].some((sign) => {
        const { top, bottom, height } = sign.getBoundingClientRect();
        return shows(sign) && height > 1 && bottom > 0 && top < innerHeight;
      }),
  };
})();
