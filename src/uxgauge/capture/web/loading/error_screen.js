// Describes the content of a page that has little of it.
/// <reference path="../page/library/regions.js" />
/// <reference path="../page/library/names.js" />
({
  /**
   * Each piece of the content, or null if there are more than `most`. An empty main region may have a message beside it.
   * @param {number} most
   */
  pieces(most) {
    /** @param {Node} node */
    const boxOf = (node) => {
      const range = new Range();
      range.selectNode(node);
      return range.getBoundingClientRect();
    };
    // An editor or a chat is in use, wherever its field stands. A line in the header or in a side bar is a search.
    const LINE = ":is(input:not([type]), input[type=text]):not(:is(header, nav, aside, [role=search]) *)";
    if (dom.all(`textarea, ${LINE}, ${controls.EDITABLE}`).some(dom.rendered)) return null;
    /** @type {ContentPiece[]} */
    const found = [];
    for (const region of [undefined, document.body]) {
      if (found.some(({ kind }) => kind !== "heading")) break;
      found.length = 0;
      for (const piece of regions.pieces(region)) if (found.push(piece) > most) return null;
    }
    const texts = found.flatMap(({ node }) => node ?? []);
    const message = texts.length
      ? boxOf(texts.reduce((longest, each) => (each.length > longest.length ? each : longest)))
      : null;
    const boxes = found.filter(({ kind }) => kind === "control").map(({ element }) => element.getBoundingClientRect());

    /**
     * Navigation without a landmark: a row of controls above the message, or a column beside it.
     * @param {Element} element
     */
    function isNavigation(element) {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      const isInRow = boxes.filter((other) => other.top < bottom && other.bottom > top).length > 1;
      const isInColumn = boxes.filter((other) => other.left === left).length > 1;
      return (
        message !== null &&
        !regions.main() &&
        ((isInRow && bottom <= message.top) || (isInColumn && (right <= message.left || left >= message.right)))
      );
    }

    /** A boundary for errors wraps sound pages too. @param {Element} element */
    function isAlert(element) {
      /** @type {(each: Element, word: RegExp) => boolean} */
      const isNamed = (each, word) => names.says(each, word) || names.says(each, word, "id");
      const alert = dom
        .lineage(element)
        .find((each) => each.matches("[role=alert], [role=alertdialog]") || isNamed(each, /^error(?!less|free)/));
      return alert !== undefined && !alert.matches("html, body") && !isNamed(alert, /boundary$/);
    }

    return found
      .filter(({ kind, element }) =>
        kind === "control" ? !isNavigation(element) : !element.matches("input[type=search]"),
      )
      .map(({ kind, text, element }) => ({
        kind: element.matches("img, svg")
          ? "illustration"
          : kind === "text" && element.closest("pre, code")
            ? "code"
            : kind,
        text: text.toWellFormed(),
        is_alert: isAlert(element),
      }));
  },
});
