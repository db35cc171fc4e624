// What a page shows, for matching with its replies and for comparing with the same page under other data.
/// <reference path="../../page/library/regions.js" />
/// <reference path="../../page/library/names.js" />
(() => {
  const MOST_TEXTS = 5000;
  const OFFERS_CHOICES =
    "nav, thead, select, [role=navigation], [role=tablist], [role=menu], [role=menubar], [role=columnheader]";
  const ROW = "li, tr, article, [role=row], [role=listitem]";
  const LOADING = /^(?:loading|fetching|please wait)\b.{0,30}$/i;

  /** @param {Element} element */
  const isRendered = (element) => {
    const boxed = dom.lineage(element).find((each) => getComputedStyle(each).display !== "contents");
    return Boolean(boxed && dom.rendered(boxed));
  };

  return {
    read() {
      const pieces = [...regions.pieces()];
      /** @type {Set<Node | undefined>} */
      const content = new Set(pieces.map((each) => each.node));
      const pressable = new Set(pieces.filter((each) => each.kind === "control").map((each) => each.element));
      const texts = [];
      let loading = regions.spinners(dom.roots()).filter(dom.visible).length;
      for (const element of dom.all("body, body *, :host *")) {
        const own = [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])];
        const parts = own.map((each) => (each instanceof Text ? each.data : each instanceof Element ? " " : ""));
        const words = parts.join("").replace(/\s+/g, " ").trim();
        if (!words || texts.length >= MOST_TEXTS || !isRendered(element)) continue;
        if (LOADING.test(words)) loading++;
        else {
          texts.push({
            text: words.slice(0, 500).toWellFormed(),
            is_content:
              own.some((each) => content.has(each)) || dom.lineage(element).some((each) => pressable.has(each)),
            is_heading: Boolean(dom.closest(element, "h1, h2")),
            is_choice: Boolean(dom.closest(element, OFFERS_CHOICES)),
            in_row: Boolean(dom.closest(element, ROW)),
            is_alert: dom
              .lineage(element)
              .slice(0, 4)
              .some((each) => each.matches("[role=alert], [role=alertdialog]") || names.says(each, /^error$/)),
          });
        }
      }
      const things = dom.all(`${controls.ANY}, ${regions.MEDIA}`).filter(dom.visible);
      return {
        texts,
        loading: loading + dom.all('[aria-busy="true" i]').filter(dom.visible).length,
        other_content: pieces.filter((each) => !each.node).length,
        things: [...new Set(things.map((each) => `${each.localName} ${each.getAttribute("class")}`.toWellFormed()))],
      };
    },
  };
})();
