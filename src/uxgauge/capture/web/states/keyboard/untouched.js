// Chooses the screens that are pictured before any key, to have the look of tab stops that never had focus.
/// <reference path="popups.js" />
/// <reference path="showing.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var untouched = (() => {
  const { within } = dom;
  const { rectOf } = tabbing;
  // The ring of what had focus from the start, or the shadow of a popup, may reach this far, in pixels.
  const [RING, SHADOW] = [6, 24];

  /** @type {Map<Element, {screen: number, rect: number[], layers: Map<Element, number[]>, scrollBack: () => void}>} */
  const pictured = new Map();
  /** @type {(() => void)[]} */
  const toScrollBack = [];
  /** @type {Element[]} */
  let stops = [];
  /** What to scroll to. Null stands for the screen as it is. @type {(Element | null)[]} */
  let examples = [];
  /** @type {Element | null} */
  let first = null;
  let screens = 0;

  /** A canvas draws the controls in its markup. @param {Element} stop */
  const faceOf = (stop) => dom.closest(stop, "canvas") ?? stop;
  /** @param {Element} stop */
  const kindOf = (stop) => [stop.localName, stop.role, stop.getAttribute("class"), faceOf(stop).localName].join();
  /** @param {Element} stop */
  const isScripted = (stop) => stop.matches("[tabindex], [role], [onfocus], canvas *");

  /** @type {(rect: number[], by: number) => number[]} */
  const grown = ([x, y, width, height], by) => [x - by, y - by, width + 2 * by, height + 2 * by];

  /** All of it is in sight, or as much as a screen can hold. @param {Element} stop */
  function shows(stop) {
    const face = faceOf(stop);
    const { width, height } = face.getBoundingClientRect();
    return (showing.isWhollyOnScreen(face) || width > innerWidth || height > innerHeight) && showing.isInSight(face);
  }

  return {
    /** Lists the first stop of each kind whose ring a script may draw, the likeliest first. @param {Element[]} tabStops */
    begin(tabStops) {
      first = tabbing.focused();
      stops = [...tabStops, ...dom.all(`canvas :is(${controls.FOCUSABLE})`)];
      const likely = [...stops.filter(isScripted), ...stops.filter((each) => each.matches("button"))];
      const shown = likely.filter((each) => dom.visible(faceOf(each)));
      examples = [null, ...[...Map.groupBy(shown, kindOf).values()].map(([example]) => example)];
    },

    /** @param {Element} element */
    hadFocusFirst: (element) => element === first,

    /** Scrolls to a screen with stops that are not pictured yet, and says whether there is one. */
    showNext() {
      while (examples.length) {
        const example = examples.shift();
        if (example && pictured.has(example)) continue;
        if (example) {
          toScrollBack.unshift(showing.rememberScrolling(example));
          faceOf(example).scrollIntoView({ block: "center", inline: "nearest" });
          if (!shows(example)) continue;
        }
        const fresh = stops.filter((each) => !pictured.has(each) && shows(each));
        const floating = [...fresh, first].flatMap((each) => (each && popups.layerOf(each)) ?? []);
        const layers = new Map(floating.map((each) => [each, rectOf(each)]));
        for (const stop of fresh) {
          const scrollBack = showing.rememberScrolling(stop);
          pictured.set(stop, { screen: screens, rect: rectOf(faceOf(stop)), layers, scrollBack });
        }
        if (!fresh.length) continue;
        screens++;
        return true;
      }
      return false;
    },

    /** The page is still frozen for a frame, so that it hears nothing of the scrolling. */
    async end() {
      for (const scrollBack of toScrollBack) scrollBack();
      if (toScrollBack.length) await dom.nextFrame();
    },

    /**
     * Gives focus on the screen that was pictured. Null if there is none that compares, as when Tab does not show it.
     * @type {(stop: HTMLElement, tabShowsIt: boolean) => Promise<object | null>}
     */
    async focusAsPictured(stop, tabShowsIt) {
      const then = pictured.get(stop);
      if (!then || stop === first || (!tabShowsIt && faceOf(stop) === stop)) return null;
      await showing.focusWhere(then.scrollBack, stop);
      if (tabbing.focused() !== stop || rectOf(faceOf(stop)).join() !== then.rect.join()) return null;
      const changing = dom.all("img, video, iframe, progress").map(rectOf);
      if (first && !within(stop, first)) changing.push(grown(rectOf(first), RING));
      for (const [layer, rect] of then.layers) if (!dom.visible(layer)) changing.push(grown(rect, SHADOW));
      return { screen: then.screen, rect: then.rect, changing };
    },

    /** A script draws its ring, and that may be in every picture of it. @param {Element} stop */
    isUnknown: (stop) =>
      stop.matches("canvas, canvas *")
        ? !pictured.has(stop) || within(first, faceOf(stop))
        : within(first, stop) && !stop.matches(controls.NATIVE) && showing.isInSight(stop),
  };
})();
