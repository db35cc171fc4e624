// The fields that a button acts on, and values that a person could have typed into them.
/// <reference path="../keyboard/tabbing.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var forms = (() => {
  /** @typedef {HTMLInputElement & Partial<Pick<HTMLSelectElement, "options" | "selectedOptions">>} Field */

  // Outside a form and a dialog, a button's fields are within so many levels of it, among so few controls.
  const NEAR = 4;
  const MOST_NEAR = 12;
  const TYPED = /^(text|textarea|search|email|url|tel|password|number|date|time|datetime-local|month|week)$/;
  /** @type {Record<string, string>} */
  const BY_TYPE = {
    email: "sam.rivera@example.com",
    url: "https://example.com",
    tel: "2025550143",
    password: "Plum-orchard-42",
    date: "2030-06-14",
    time: "10:30",
    "datetime-local": "2030-06-14T10:30",
    month: "2030-06",
    week: "2030-W24",
    textarea: "Please call me back about this next week.",
  };
  /** @type {[RegExp, string][]} */
  const BY_NAME = [
    [/e-?mail/i, BY_TYPE.email],
    [/url|website/i, BY_TYPE.url],
    [/phone|\btel\b/i, BY_TYPE.tel],
    [/zip|postal|postcode/i, "20001"],
    [/numeric|decimal|amount|price|quantity|\bage\b/i, "20"],
    [/user.?name|slug|login/i, "samrivera"],
  ];

  /** A component may keep its field in a shadow root, and stand for it in the form. @param {Element} element */
  const formOf = (element) => Reflect.get(element, "form") ?? dom.closest(element, "form");

  /** @param {Element} button */
  function submits(button) {
    const kinds = dom.lineage(button).filter((each) => each === button || each.shadowRoot);
    const isPlain = button.matches("button:not([type]), button[type=''], [type=image]") && Reflect.get(button, "form");
    return Boolean(formOf(button) && (isPlain || kinds.some((each) => each.getAttribute("type") === "submit")));
  }

  /** @param {Element} button */
  function fieldsOf(button) {
    const all = /** @type {Field[]} */ (dom.all("input, textarea, select")).filter(
      (each) => !each.disabled && !each.readOnly && dom.displayed(each) && !each.matches("[role=combobox]"),
    );
    const typed = all.filter((each) => TYPED.test(each.type) && dom.visible(each));
    const isSmall = (/** @type {Element} */ box) => box.querySelectorAll(controls.ANY).length <= MOST_NEAR;
    const near = dom
      .lineage(button)
      .slice(1, NEAR + 1)
      .filter(isSmall);
    const group =
      formOf(button) ??
      dom.closest(button, modals.DIALOG) ??
      near.find((each) => typed.some((field) => dom.within(field, each)));
    return all.filter((each) => group && dom.within(each, group) && (typed.includes(each) || isChoice(each)));
  }

  /** @param {Field} field */
  const isChoice = (field) => field.localName === "select" || (/checkbox|radio/.test(field.type) && field.required);

  /** @param {Field} field */
  function plausible(field) {
    if (field.options) return [...field.options].find((each) => each.value && !each.disabled)?.value ?? "";
    if (field.type === "number") return field.min || (field.max && Number(field.max) < 20 ? field.max : "20");
    const names = [field.name, field.id, field.autocomplete, field.inputMode, tabbing.nameOf(field)].join(" ");
    const value = BY_TYPE[field.type] ?? BY_NAME.find(([pattern]) => pattern.test(names))?.[1] ?? "Sam Rivera";
    if (field.max && value > field.max) return field.max;
    return value.padEnd(field.minLength, "a").slice(0, field.maxLength > 0 ? field.maxLength : undefined);
  }

  /** @type {(field: Field, value: string) => void} */
  function enter(field, value) {
    field.focus({ preventScroll: true });
    field.value = value;
    for (const type of ["input", "change", "keyup"])
      field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    field.blur();
  }

  /**
   * Empties the typed fields, or gives a value to those that lack one. Returns the steps that do the same.
   * @type {(button: Element, filled: boolean) => Promise<Record<string, string>[]>}
   */
  async function prepare(button, filled) {
    const steps = [];
    for (const field of fieldsOf(button)) {
      const name = tabbing.nameOf(field) || `css=${field.localName}[name=${JSON.stringify(field.name)}]`;
      if (/checkbox|radio/.test(field.type)) {
        if (!filled || !field.validity.valueMissing) continue;
        field.click();
        steps.push({ tap: name });
      } else if (filled ? !field.value : field.value && !field.options) {
        enter(field, filled ? plausible(field) : "");
        steps.push(
          field.options
            ? { select: name, with: field.selectedOptions?.[0]?.label ?? "" }
            : { fill: name, with: field.value },
        );
      }
      await dom.wait(0); // a framework renders between two fields
    }
    return steps;
  }

  return { submits, fieldsOf, prepare, enter };
})();
