// Where keys other than Tab may lead to a control, and which of them do nothing there but move focus.
/// <reference path="tabbing.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var arrows = (() => {
  const { lineage, within, closest } = dom;
  const { roles } = tabbing;
  const [ACROSS, ALONG] = [
    ["ArrowRight", "ArrowLeft"],
    ["ArrowDown", "ArrowUp"],
  ];
  // An arrow key changes their value, or is typed into them.
  const HAS_VALUE = `${controls.FIELD}, audio, video, iframe, ${roles(
    "textbox searchbox combobox radio slider spinbutton separator scrollbar",
  )}`;
  // The list below such a field is often entered with the down arrow.
  const ONE_LINE = "input:is(:not([type]), [type=text], [type=search]):not([role=combobox], [list])";
  const OPENS = "[aria-haspopup]:not([aria-haspopup=false], [aria-expanded=true])";
  // Enter does not activate these. Any other role may be that of a control.
  const GROUP = `:not([role]), ${roles("group region article listitem gridcell cell toolbar tabpanel figure")}`;
  // The tab stops from which one control is looked for.
  const MOST_STARTS = 3;

  /** The stops that are nearest to the control in the markup. @type {(control: Element, stops: Element[]) => Element[]} */
  function startsFor(control, stops) {
    const around = lineage(control);
    /** @param {Element} stop */
    const distance = (stop) => around.indexOf(lineage(stop).find((each) => around.includes(each)) ?? control);
    const ranked = stops.map((stop) => ({ stop, far: distance(stop) }));
    ranked.sort((a, b) => a.far - b.far || Number(isRoving(b.stop)) - Number(isRoving(a.stop)));
    const inPage = ranked.filter(({ far }) => far === ranked[0].far || !around[far].matches("html, body"));
    return inPage.slice(0, MOST_STARTS).map(({ stop }) => stop);
  }

  /** A script that moves focus among controls gives the current one a `tabindex`. @param {Element} stop */
  const isRoving = (stop) => stop.hasAttribute("tabindex");

  /** @param {Element} element */
  const takesEnter = (element) =>
    element.matches(GROUP) &&
    !closest(element, `${controls.ANY}, ${controls.FIELD}, label, form, [role=form]`) &&
    !element.matches("[onclick], [aria-haspopup], [aria-expanded], [aria-pressed], [aria-checked]") &&
    getComputedStyle(element).cursor !== "pointer";

  /**
   * The keys to try on an element, and the wanted controls within it that only a key which is left out may lead to.
   * @type {(element: Element, wanted: Element[]) => [string[], Element[]]}
   */
  function keysOn(element, wanted) {
    if (element.matches(ONE_LINE)) return [["ArrowDown"], []];
    if (element.matches(HAS_VALUE)) return [[], []];
    const moves = element.matches(OPENS) ? ACROSS : [...ALONG, ...ACROSS];
    const held = wanted.filter((each) => each !== element && within(each, element));
    if (!held.length) return [moves, []];
    return takesEnter(element) ? [["Tab", "F2", "Enter", ...moves], []] : [["Tab", "F2", ...moves], held];
  }

  return { startsFor, isRoving, keysOn };
})();
