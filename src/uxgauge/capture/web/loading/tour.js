// Scrolls through the page, so that what loads or fades in on the way is there when the page is measured.
(() => {
  const { nextFrame, roots, all, finishAnimations, scrollers, jump } = dom;
  const MAX_STEPS = 30;
  const LOOK = ["opacity", "visibility", "transform", "translate", "scale", "filter", "clipPath"];
  const PLAIN = "1,visible,none,none,none,none,none";
  // A reveal is over when nothing has changed for this long. Scroll handlers are often throttled to 100 ms.
  const STEADY_MS = 150;
  const LONGEST_REVEAL_MS = 2500;
  const ALL_REVEALS_MS = 10_000;

  let toured = [];
  let scrolled = 0;
  // The elements that changed during the tour, each with its look before.
  const changed = new Map();
  // The elements that got other classes as they came into sight, each with its classes before.
  const toggled = new Map();

  function lookOf(element) {
    const style = getComputedStyle(element);
    return LOOK.map((name) => style[name]);
  }

  const isWithin = (element, position) => Boolean(element) && (getComputedStyle(element).position === position || isWithin(element.parentElement, position));
  // The classes of a sticky table of contents tell where the reader is, and reveal nothing.
  const isPinned = (element) => isWithin(element, "fixed") || (!changed.has(element) && isWithin(element, "sticky"));
  const classesOf = (element) => element.getAttribute("class") ?? "";
  const centreOf = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return (top + bottom) / 2;
  };

  // A class may also reveal by a colour, or by what it displays within.
  function noteToggles(records) {
    for (const { target, oldValue } of records) {
      const { top, bottom } = target.getBoundingClientRect();
      const hasEntered = top < innerHeight && bottom > 0 && top + scrolled > innerHeight;
      if (hasEntered && !toggled.has(target)) toggled.set(target, oldValue ?? "");
    }
  }

  // What lies farther down, and is faded, hidden or displaced, as if it were waiting to be revealed.
  function waitingElements() {
    const animated = new Set(dom.animations().filter((each) => dom.endless(each) || dom.followsScrolling(each)).map((each) => each.effect?.target));
    const below = all("*").filter((element) => element.getBoundingClientRect().top > innerHeight / 2 && !animated.has(element));
    return new Map(below.map((element) => [element, lookOf(element)]).filter(([, look]) => look.join() !== PLAIN));
  }

  // Whether the elements' looks stop changing.
  async function becomeSteady(elements) {
    const began = performance.now();
    for (let [last, since, frames] = ["", began, 0]; performance.now() - began < LONGEST_REVEAL_MS; frames++) {
      await nextFrame();
      finishAnimations();
      const looks = elements.map(lookOf).join();
      if (looks !== last) [last, since, frames] = [looks, performance.now(), 0];
      else if (frames > 2 && performance.now() - since > STEADY_MS) return true;
    }
    return false;
  }

  // An animation that has ended outranks the page's own styles, and the animations that began before it.
  function keepLook(element, look) {
    const differences = look.map((value, at) => [LOOK[at], value]).filter(([, value], at) => value !== changed.get(element)[at]);
    if (differences.length) element.animate([Object.fromEntries(differences)], { fill: "forwards" });
  }

  return {
    // Scrolls to the end and back. Says whether it could scroll.
    async tour() {
      const boxes = scrollers();
      const waiting = boxes.length ? waitingElements() : new Map();
      toured = boxes.map((box) => [box, box.scrollHeight]);
      const toggles = new MutationObserver(noteToggles);
      for (const box of boxes) {
        for (const root of roots()) toggles.observe(root, { subtree: true, attributeFilter: ["class"], attributeOldValue: true });
        const start = box.scrollTop;
        const rest = box.scrollHeight - box.clientHeight - start;
        const steps = Math.min(MAX_STEPS, Math.ceil(rest / (0.9 * box.clientHeight)));
        for (let step = 1; step <= steps; step++) {
          jump(box, start + (scrolled = (rest * step) / steps));
          await nextFrame().then(nextFrame);
          for (const [element, look] of waiting) {
            if (lookOf(element).join() !== look.join() || element.getAnimations().length) changed.set(element, look);
          }
          for (const element of changed.keys()) waiting.delete(element);
        }
        toggles.disconnect();
        jump(box, start);
      }
      if (boxes.length) await nextFrame().then(nextFrame);
      return boxes.length > 0;
    },

    grew: () => toured.some(([box, height]) => box.scrollHeight > height + box.clientHeight / 2),

    // Visits what has hidden again since the tour, and makes it keep the look that it has in sight. Says whether it scrolled.
    async keepRevealed() {
      const faded = [...changed].filter(([element, look]) => lookOf(element).join() === look.join());
      const untoggled = [...toggled].filter(([element, classes]) => element.isConnected && classesOf(element) === classes);
      let hidden = [...new Map([...faded, ...untoggled]).keys()].filter((element) => !isPinned(element));
      const [looksInSight, classesInSight] = [new Map(), new Map()];
      if (!hidden.length) return false;
      const starts = toured.map(([box]) => [box, box.scrollTop]);
      for (const began = performance.now(); hidden.length && performance.now() - began < ALL_REVEALS_MS; ) {
        const [first] = hidden;
        const [box] = starts.findLast(([each]) => each.contains(first)) ?? starts.at(-1);
        jump(box, box.scrollTop + first.getBoundingClientRect().top - innerHeight / 4);
        const inSight = hidden.filter((element) => element === first || Math.abs(centreOf(element) - innerHeight / 2) < innerHeight / 4);
        for (const element of (await becomeSteady(inSight)) ? inSight : []) {
          if (changed.has(element)) looksInSight.set(element, lookOf(element));
          else if (!isPinned(element)) classesInSight.set(element, classesOf(element));
        }
        hidden = hidden.filter((element) => !inSight.includes(element));
      }
      for (const [box, start] of starts) jump(box, start);
      await becomeSteady([]);
      for (const [element, look] of looksInSight) keepLook(element, look);
      for (const [element, classes] of classesInSight) element.setAttribute("class", classes);
      return true;
    },
  };
})();
