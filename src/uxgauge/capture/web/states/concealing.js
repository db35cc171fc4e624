// Takes texts out of the pictures, and leaves the layout as it is.
(() => {
  const FIELD = "input:not([type=password], [type=checkbox], [type=radio], [type=submit], [type=button]), textarea";

  /** @param {HTMLElement & Partial<HTMLInputElement>} element */
  const ownText = (element) =>
    element.matches(FIELD)
      ? (element.value ?? "")
      : [...element.childNodes].map((each) => (each.nodeType === Node.TEXT_NODE ? each.nodeValue : "")).join("");

  /** @param {HTMLElement} field */
  const namesOf = (field) => ["name", "id", "autocomplete"].map((name) => field.getAttribute(name) ?? "").join(" ");

  return {
    /** The texts that have a long word, and the values of fields, each with its field's names. */
    candidates: () =>
      dom
        .all("*")
        .map((element) => ({ element, text: ownText(element) }))
        .filter(
          ({ element, text }) => (/\S{16}/.test(text) || (text && element.matches(FIELD))) && dom.rendered(element),
        )
        .map(({ element, text }) => [text.toWellFormed(), element.matches(FIELD) ? namesOf(element) : ""]),

    /** @param {string[]} secrets */
    conceal(secrets) {
      for (const element of dom.all("*").filter((each) => secrets.some((secret) => ownText(each).includes(secret)))) {
        element.style.setProperty("-webkit-text-fill-color", "transparent", "important");
        element.style.setProperty("text-shadow", "none", "important");
      }
    },
  };
})();
