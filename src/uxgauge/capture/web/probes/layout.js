// Puts into attributes what the browser's snapshot leaves out.
/// <reference path="../page/library/modals.js" />
({
  // A snapshot has neither placeholders nor backdrops, so their owners get their opacity and colour as an attribute.
  markPseudos(attribute) {
    const mark = (selector, pseudo, property) => {
      for (const owner of dom.all(selector)) {
        const style = getComputedStyle(owner, pseudo);
        owner.setAttribute(attribute, `${style.opacity} ${style[property]}`);
      }
    };
    mark(":placeholder-shown", "::placeholder", "color");
    mark(modals.NATIVE, "::backdrop", "backgroundColor");
    // Nor does it say how a drawing scales and turns its text.
    for (const text of dom.all("svg text")) {
      const matrix = text.getScreenCTM?.();
      if (matrix) text.setAttribute(attribute, `${matrix.a} ${matrix.b} ${matrix.c} ${matrix.d}`);
    }
  },
});
