// Takes a text out of the pictures, and leaves the layout as it is.
({
  /** @param {HTMLElement} element */
  conceal(element) {
    element.style.setProperty("-webkit-text-fill-color", "transparent", "important");
    element.style.setProperty("text-shadow", "none", "important");
  },
});
