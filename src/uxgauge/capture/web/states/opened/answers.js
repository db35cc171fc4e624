// Brings a page's answer to input to its end, and notes the effects that it had on the way.
/// <reference path="../keyboard/tabbing.js" />
/// <reference path="looks.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var answers = (() => {
  const { hook } = tabbing;
  const MOST_FRAMES = 6;
  const PASSES_A_FRAME = 3;
  // A longer animation is a countdown, such as a toast's, and its end would take the toast away.
  const LONGEST_MOTION_MS = 1500;
  const REAL_WAIT_MS = 400;

  /** @type {Set<string>} */
  const effects = new Set();
  /** @type {MutationRecord[]} */
  const records = [];
  /** @type {Set<Element>} */
  const animated = new Set();
  const observer = new MutationObserver((seen) => {
    for (const each of seen) records.push(each);
  });
  /** @type {ReturnType<typeof dom.roots>} */
  let roots = [];
  let inRealTime = false;
  /** The input's first click, and how many of the records came before it. @type {{target: Element, after: number} | undefined} */
  let click;

  /** @param {Event} event */
  function hearClick(event) {
    click ??= { target: /** @type {Element} */ (event.composedPath()[0]), after: records.length };
  }

  const operate = () => inRealTime || hook("operate");

  function observe() {
    roots = dom.roots();
    const all = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };
    for (const root of roots) observer.observe(root, all);
  }

  /** Says whether any was running. */
  function finishMotion() {
    const running = dom.animations(roots).filter((each) => each.playState === "running" && !dom.followsScrolling(each));
    for (const each of running) {
      const effect = /** @type {KeyframeEffect | null} */ (each.effect);
      if (effect?.target) animated.add(effect.target);
      const isCountdown = Number(effect?.getComputedTiming().endTime) > LONGEST_MOTION_MS && !isFade(effect);
      if (dom.endless(each) || isCountdown || !each.playbackRate) {
        each.pause();
        each.currentTime = dom.endless(each) ? 0 : LONGEST_MOTION_MS;
      } else each.finish();
    }
    return running.length > 0;
  }

  /** A slow fade ends where the page means it to, unless it takes its element away. @param {KeyframeEffect | null} effect */
  const isFade = (effect) => Number(effect?.getKeyframes().at(-1)?.opacity ?? 0) > 0;

  /** Quick timers and frames come first, since they may call a slower timer off. */
  async function settle() {
    if (inRealTime) return void (await dom.wait(REAL_WAIT_MS));
    operate();
    for (let frame = 0, isBusy = true; isBusy && frame < MOST_FRAMES; frame++) {
      const changes = records.length;
      isBusy = false;
      await dom.nextFrame();
      for (let pass = 0, ran = true; ran && pass < PASSES_A_FRAME; pass++) {
        await dom.wait(0);
        if (records.length > changes || !(frame + pass)) observe();
        ran = [finishMotion(), hook(frame ? "react" : "reactQuickly")].includes(true);
        isBusy ||= ran;
      }
      isBusy ||= records.length > changes || !frame;
    }
  }

  /** From now on, effects are those of the next input. */
  function begin() {
    observe();
    observer.takeRecords();
    records.length = 0;
    click = undefined;
    effects.clear();
    animated.clear();
    hook("forgetSlowTimers");
  }

  /** @param {Node} node */
  const elementOf = (node) =>
    /** @type {Element} */ (
      node.nodeType === Node.ELEMENT_NODE ? node : (node.parentElement ?? Reflect.get(node, "host"))
    );

  /** Lets the page run with no input, to learn what changes anyway. @param {boolean} runsFreely */
  async function start(runsFreely) {
    addEventListener("uxgauge-effect", (event) => effects.add(/** @type {CustomEvent} */ (event).detail));
    for (const type of ["scroll", "invalid", "click"]) addEventListener(type, () => effects.add(type), true);
    addEventListener("click", hearClick, true);
    inRealTime = runsFreely;
    if (inRealTime) return;
    for (const step of ["operate", "tick"]) {
      begin();
      hook(step);
      await settle();
    }
    for (const element of records.map((each) => elementOf(each.target))) {
      if (element && !element.querySelector(controls.ANY)) looks.restless.add(element);
    }
  }

  /**
   * Whether the DOM has changed other than by hover, focus or a ripple. Those pass, and touch only the control, what
   * had focus before it, and what is around the two. Ask once the pointer and focus have left.
   * @type {(control: Element, hadFocus: Element | null) => boolean}
   */
  function hasChanged(control, hadFocus) {
    const around = new Set([...dom.lineage(control), ...dom.lineage(hadFocus)]);
    /** @param {Element} element */
    const isNear = (element) => around.has(element) || dom.within(element, control);
    /** @param {Element} element */
    const counts = (element) => element && !dom.lineage(element).some((each) => looks.restless.has(each));
    const own = records.filter((each) => counts(elementOf(each.target)));
    const made = new Set(own.flatMap((each) => [...each.addedNodes]));
    /** @type {Map<Node, Set<string | null>>} */
    const seen = new Map();
    /** @param {MutationRecord} record */
    function isEffect({ type, target, attributeName, oldValue, addedNodes, removedNodes }) {
      const element = elementOf(target);
      if (dom.lineage(element).some((each) => made.has(each))) return false;
      if (type === "characterData" || !isNear(element)) return true;
      if (type === "childList") {
        const isRipple = (/** @type {Node} */ node) => !node.textContent && dom.within(element, control);
        return [...addedNodes].some((each) => !isRipple(each)) || [...removedNodes].some((each) => !made.has(each));
      }
      const names = seen.get(target) ?? new Set();
      const isFirst = !names.has(attributeName);
      seen.set(target, names.add(attributeName));
      return isFirst && (element.getAttribute(attributeName ?? "") ?? "") !== (oldValue ?? "");
    }
    return own.some(isEffect) || [...animated].some((each) => counts(each) && !isNear(each));
  }

  /** Whether the page did nothing outside the control until the click, which a key sends too. @param {Element} control */
  function waitedForClick(control) {
    const early = records.slice(0, click?.after).map((each) => elementOf(each.target));
    return click !== undefined && early.every((each) => dom.within(each, control));
  }

  return { clicked: () => click?.target, waitedForClick, effects, records, operate, settle, begin, start, hasChanged };
})();
