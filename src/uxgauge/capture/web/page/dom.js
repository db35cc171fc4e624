// Helpers that every script in our isolated world can use. The page's own scripts cannot reach that world.
globalThis.dom = (() => {
  // A tab in the background gets no frames, and nor does an inner frame of another origin while it is out of sight.
  const LONGEST_FRAME_MS = window === top ? 1000 : 250;

  // setTimeout never calls back in a document that is sandboxed without scripts.
  const wait = (delay) => scheduler.postTask(() => performance.now(), { delay });
  const atMost = (delay, promise) => Promise.race([promise, wait(delay)]);
  const nextFrame = () => atMost(LONGEST_FRAME_MS, new Promise(requestAnimationFrame));
  const rendered = (element) => element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
  const sized = (element) => {
    const { width, height } = element.getBoundingClientRect();
    return width > 1 && height > 1;
  };

  function roots(root = document, found = []) {
    found.push(root);
    for (const element of root.querySelectorAll("*")) if (element.shadowRoot) roots(element.shadowRoot, found);
    return found;
  }
  const all = (selector, within = roots()) => within.flatMap((root) => [...root.querySelectorAll(selector)]);
  const animations = (within = roots()) => within.flatMap((root) => root.getAnimations());
  const followsScrolling = (animation) => Boolean(animation.timeline) && !(animation.timeline instanceof DocumentTimeline);
  const endless = (animation) => !followsScrolling(animation) && !Number.isFinite(animation.effect?.getComputedTiming().endTime ?? 0);

  function finishAnimations(within = roots()) {
    for (const animation of animations(within)) {
      if (animation.playState === "running" && !endless(animation) && animation.playbackRate) {
        if (animation.timeline instanceof DocumentTimeline) animation.finish();
      }
    }
  }

  // Adds a style sheet to the document and to each shadow root. Returns a function that takes it out again.
  function addStyles(css) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    for (const root of roots()) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    finishAnimations();
    return () => {
      for (const root of roots()) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
      finishAnimations();
    };
  }

  const firstInvalid = (selectors) => selectors.find((selector) => !CSS.supports(`selector(:is(${selector}))`)) ?? "";

  // The page, and the largest element that scrolls within it.
  function scrollers() {
    const inner = all("*").filter(
      (element) =>
        element.clientHeight > innerHeight / 3 &&
        element.scrollHeight > element.clientHeight + 1 &&
        element !== document.scrollingElement &&
        /auto|scroll/.test(getComputedStyle(element).overflowY),
    );
    inner.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight);
    return [document.scrollingElement, inner[0]].filter((box) => box && box.scrollHeight > box.clientHeight + 1);
  }
  const jump = (box, top) => box.scrollTo({ top, behavior: "instant" });

  return { wait, atMost, nextFrame, rendered, sized, roots, all, animations, followsScrolling, endless, finishAnimations, addStyles, firstInvalid, scrollers, jump };
})();
