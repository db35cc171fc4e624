// Tells which element has focus in this frame, and what a user can see of it. Elements travel as numbers.
/// <reference path="arrows.js" />
/// <reference path="covers.js" />
/// <reference path="popups.js" />
/// <reference path="showing.js" />
/// <reference path="untouched.js" />
(() => {
  const { lineage, within, closest, visible } = dom;
  const { position, isPinned, clips, focused, nameOf, rectOf, hook } = tabbing;
  const { pointsOf, isInSight, rememberScrolling } = showing;
  const HAS_CARET = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file], [type=button], [type=submit], [type=reset], [type=image])";
  // Tab stops several times within these, where no script can see it.
  const HAS_PARTS = "input:is([type^=date], [type=time], [type=month], [type=week]), audio, video, object, embed, iframe";
  const FOCUS_STYLES = ["outline", "outlineOffset", "boxShadow", "color", "backgroundColor", "borderColor", "textDecorationLine"];
  // The browser's own ring is this wide, in pixels. It has a white edge, so it shows on any background unless it is pale itself.
  const RING = 2;
  const PALE = 200;
  // A bar may be pinned only once the page has scrolled, so it is looked for after this many of the first scrollings.
  const LOOKS_FOR_A_BAR = 3;

  const elements = [];
  const numbers = new Map();
  const offsets = new Map();
  const looks = new Map();
  const walk = { reached: new Set(), dropped: new Set(), expected: new Set() };
  // For a stop that Tab left off the screen, a function that scrolls the page as it was then.
  const asTabLeft = new Map();
  // What a stop has named as its active descendant.
  const pointedAt = new Set();
  // The Close buttons of dialogs that Tab passes.
  const closers = new Set();
  let roots, modal, lastKey, lastFocused, concealing;
  let [scrollings, hasTopBar] = [0, false];

  function numberOf(element) {
    if (!numbers.has(element)) numbers.set(element, elements.push(element) - 1);
    return numbers.get(element);
  }

  const scrolls = (element) => clips(element) && (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1);

  const mayHaveClosedRoot = (element) => element.localName.includes("-") && !element.shadowRoot;

  // Whether anything around the element has scrolled since this was last asked.
  function hasScrolled(element) {
    return lineage(element).reduce((moved, each) => {
      const [before, now] = [offsets.get(each) ?? "0 0", `${each.scrollLeft} ${each.scrollTop}`];
      offsets.set(each, now);
      return moved || before !== now;
    }, false);
  }

  // Lets the page answer the scrolling that brought the element into view. Says whether there was any.
  async function settleScrolling(element) {
    const scrolled = hasScrolled(element);
    if (scrolled && window === top) await tabbing.settle(roots);
    return scrolled;
  }

  // It may lie over what Shift+Tab comes to, also if it has slid out of the top for now.
  const isTopBar = (element) =>
    isPinned(element) && dom.displayed(element) && (position(element) === "sticky" || element.getBoundingClientRect().top < innerHeight / 2);

  function hasOwnRing(element) {
    const { outlineStyle, outlineWidth, outlineColor, clipPath } = getComputedStyle(element);
    const channels = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(outlineColor)?.slice(1);
    if (outlineStyle !== "auto" || !parseFloat(outlineWidth) || clipPath !== "none" || !channels?.some((each) => each < PALE)) return false;
    const own = element.getBoundingClientRect();
    const leavesRoom = ({ left, right, top, bottom }) => Math.max(own.left - left, right - own.right, own.top - top, bottom - own.bottom) > RING;
    return lineage(element).slice(1).filter(clips).every((each) => leavesRoom(each.getBoundingClientRect()));
  }

  // Equal for elements whose focus can be expected to look the same. Empty for one that needs no picture.
  function lookOf(element, inSight) {
    const isScroller = !element.matches(controls.FOCUSABLE);
    const hasCaret = (element.matches(HAS_CARET) && !element.readOnly) || element.isContentEditable;
    const isJudgedByAxe = !inSight && closest(element, "[aria-hidden=true]");
    if (popups.onlyHoldsFocus(element, untouched.hadFocusFirst(element))) return "";
    if (isScroller || isJudgedByAxe || controls.isGuard(element) || element.matches(HAS_PARTS)) return "";
    if (inSight ? hasCaret || hasOwnRing(element) : hasCaret && pointsOf(element).length) return "";
    const style = getComputedStyle(element);
    const behind = lineage(element).slice(1).map((each) => getComputedStyle(each).backgroundColor).find((color) => !dom.isTransparent(color));
    const kind = [element.localName, element.type, element.getAttribute("class"), element.parentElement?.getAttribute("class")];
    return JSON.stringify([...kind, inSight, behind, ...FOCUS_STYLES.map((name) => style[name])]);
  }

  function describe(element) {
    const around = lineage(element).slice(1);
    const popup = popups.layerOf(element);
    const plane = lineage(element).find((each) => each === popup || isPinned(each) || (each !== element && scrolls(each)));
    const [x, y, width, height] = rectOf(element);
    const [dx, dy] = around.reduce(([left, top], each) => [left + each.scrollLeft, top + each.scrollTop], [0, 0]);
    const inSight = isInSight(element);
    looks.set(element, lookOf(element, inSight));
    // The browser cannot scroll to what is pinned. Whether that shows depends on how far the page has scrolled by then.
    if (!pointsOf(element).length && lineage(element).some(isPinned)) asTabLeft.set(element, rememberScrolling(element));
    return {
      name: nameOf(element),
      tag: element.localName,
      tabindex: Math.max(0, element.tabIndex),
      box: [x + dx, y + dy, width, height],
      scroll_group: plane ? numberOf(plane) : null,
      form: element.form ? numberOf(element.form) : null,
      right_to_left: getComputedStyle(element).direction === "rtl",
      in_sight: inSight,
      look: looks.get(element),
      kind: inSight && !element.matches(HAS_CARET) && !element.isContentEditable ? [element.localName, element.type, element.getAttribute("class")].join() : "",
      has_parts: element.matches(HAS_PARTS) || mayHaveClosedRoot(element) || (!element.matches(controls.FOCUSABLE) && !scrolls(element)),
      is_editor: element.matches("textarea") || Boolean(element.isContentEditable),
      is_empty: element.matches("a, button") && !dom.sized(element) && !element.textContent.trim(),
      is_behind_dialog: Boolean(modal) && !within(element, modal),
    };
  }

  return {
    begin() {
      hook("watchReactions");
      roots = dom.roots();
      modal = modals.topmost();
      const tabStops = controls.tabbable(document.documentElement);
      walk.expected = new Set(tabStops.filter(visible));
      untouched.begin(tabStops.filter((each) => !modal || within(each, modal)));
      dom.addStyles("* { scroll-behavior: auto !important }");
      addEventListener("keydown", (event) => ([lastKey, lastFocused] = [event, null]), true);
      addEventListener("focus", (event) => (lastFocused = event.composedPath().find((each) => each instanceof Element)), true);
      return dom.all("*", roots).length;
    },

    // What has focus, once the page has answered the last key. Null if nothing has.
    async current() {
      await tabbing.finishReactions(roots);
      const held = focused();
      const element = held ?? lastFocused;
      if (!element) return null;
      const scrolled = await settleScrolling(element);
      if (scrolled && scrollings++ < LOOKS_FOR_A_BAR) hasTopBar ||= dom.all("*", roots).some(isTopBar);
      const cover = held && covers.find(element);
      if (held?.ariaActiveDescendantElement) pointedAt.add(held.ariaActiveDescendantElement);
      const isNew = !walk.reached.has(element) && !walk.dropped.has(element);
      (held ? walk.reached : walk.dropped).add(element);
      return {
        number: numberOf(element),
        rect: rectOf(element),
        is_held: Boolean(held),
        is_frame: element.matches("iframe, frame"),
        key_was_taken: Boolean(lastKey?.defaultPrevented),
        cover: cover && numberOf(cover),
        description: isNew ? describe(element) : null,
      };
    },

    element: (number) => elements[number],
    elements: (wanted) => wanted.map((number) => elements[number]),
    focus: (number) => elements[number].focus(),
    scrollTo: (number) => (elements[number].scrollIntoView({ block: "center" }), rectOf(elements[number])),
    hasTopBar: () => hasTopBar,
    hook,
    // An inner frame that is out of sight is never drawn, so only the page's own waits for that.
    settle: () => (window === top ? tabbing.settle(roots) : tabbing.finishReactions(roots)),

    // Gives focus without a key. Says whether the element then has the look that Tab gave it, and whether that plainly shows.
    async refocus(number) {
      const element = elements[number];
      await this.blur();
      const scrollBack = asTabLeft.get(element);
      scrollBack?.();
      const before = appearance.of(element);
      element.focus({ preventScroll: Boolean(scrollBack) });
      await tabbing.finishReactions(roots);
      await settleScrolling(element);
      const inSight = isInSight(element);
      return [lookOf(element, inSight) === looks.get(element), inSight && appearance.changedPlainly(element, before)];
    },

    showUntouched: untouched.showNext,
    endUntouched: untouched.end,
    focusAsPictured: (number, inSight) => untouched.focusAsPictured(elements[number], inSight),
    isUnknownUntouched: (number) => untouched.isUnknown(elements[number]),
    closedBoxes: (number) => [showing.closedBoxOf(elements[number])].filter(Boolean).map(rectOf),
    passesWithoutAKey: (cover, stop) => covers.passesWithoutAKey(elements[cover], elements[stop], modal),
    hasGone: (cover, stop) => covers.hasGone(elements[cover], elements[stop], modal),

    startsFor: (control, stops) =>
      arrows.startsFor(elements[control], stops.map((number) => elements[number])).map((each) => [numberOf(each), arrows.isRoving(each)]),

    keysOn(number, wanted) {
      const [keys, held] = arrows.keysOn(elements[number], wanted.map((each) => elements[each]));
      return [keys, held.map(numberOf)];
    },

    // Says whether it has focus then, so that no key goes to another element.
    async takeFocus(number) {
      elements[number].focus();
      await tabbing.finishReactions(roots);
      return focused() === elements[number];
    },

    // One that the page has replaced meanwhile may have been reached in its new form.
    isStillUnreached: (number) => elements[number].isConnected && !walk.reached.has(elements[number]) && !pointedAt.has(elements[number]),

    // Moves focus along these stops for as long as they are wholly on the screen and uncovered. Says how many it passed.
    passThoseInSight(wanted) {
      const isPassed = (element) => showing.isWhollyOnScreen(element) && isInSight(element);
      let count = 0;
      while (count < wanted.length && isPassed(elements[wanted[count]])) count++;
      elements[wanted[count - 1]]?.focus({ preventScroll: true });
      return count;
    },

    focusLast() {
      controls.tabbable(modal ?? document.documentElement).at(-1)?.focus();
    },

    // Says whether focus stayed away.
    async blur() {
      focused()?.blur();
      await tabbing.finishReactions(roots);
      lastFocused = null;
      return !focused();
    },

    // Makes an element transparent without a change to its markup, or with null, takes that back.
    conceal(number) {
      concealing?.cancel();
      concealing = elements[number]?.animate({ opacity: [0, 0] }, { duration: 0, fill: "forwards" });
    },

    // What may change between two pictures by itself.
    movingBoxes: () => dom.all("img, video, canvas, iframe, progress", roots).map(rectOf),

    describeLoop(wanted) {
      const stops = wanted.map((number) => elements[number]);
      const popup = popups.madeOf(stops, modal);
      if (popup) modal ??= popup;
      const hints = stops.flatMap(lineage).flatMap((each) => [each.ariaLabel, each.ariaDescription, each.title, ...(each.ariaDescribedByElements ?? []).map((note) => note.textContent)]);
      return {
        is_popup: Boolean(popup),
        has_button: Boolean(popup) && stops.some((each) => each.matches("a, button, [role], input:is([type=button], [type=submit])")),
        controls_outside: controls.tabbable(modal ?? document.documentElement).filter((each) => visible(each) && !stops.includes(each)).length,
        text: [document.body.innerText, ...new Set(hints)].filter(Boolean).join("\n").toWellFormed(),
      };
    },

    unreached(wentRound, most) {
      if (!wentRound) walk.expected.clear();
      const found = unreachedControls(modal ?? document.documentElement, walk, most);
      for (const [element, , closes] of found) if (closes) closers.add(element);
      return found.map(([element, reason]) => [numberOf(element), nameOf(element), reason]);
    },

    // After Escape: it was a dialog's Close button, and the key has done its job.
    hasClosed: (number) => closers.has(elements[number]) && !visible(elements[number]),
  };
})();
