// Stops everything that moves, so that two captures of a page are alike.
(() => {
  const { all, animations, followsScrolling, endless, finishAnimations, addStyles } = dom;
  const STATIONARY = /^(offset|computedOffset|easing|composite|opacity|visibility|filter|.*[cC]olor|.*Shadow)$/;
  // Places on a scroll-driven animation's timeline, in percent. At 50, its element is in the middle of the screen.
  const PROGRESS = [50, 75, 25, 100, 0];
  const PAINT = /^(offset|computedOffset|easing|composite|.*[cC]olor|clipPath|filter|background.*|.*[mM]ask.*)$/;
  const undoing = [];

  const paintsOnly = ({ effect }) => effect.getKeyframes().flatMap(Object.keys).every((name) => PAINT.test(name));
  const isHalfway = ({ effect }) => effect.getKeyframes().length <= 2 && effect.getComputedTiming().progress % 1 > 0;
  const isInPlace = ({ transform, translate, scale }) =>
    new DOMMatrix(transform).isIdentity && !/[1-9]/.test(translate) && /^(none|1)$/.test(scale);

  // Stops an element's scroll-driven animations where it shows best. What the user sees without scrolling stays as it is.
  function pauseRevealed(element, driven) {
    const { top, bottom } = element.getBoundingClientRect();
    const isEntering = driven.some((each) => each.timeline instanceof ViewTimeline) && top + bottom > innerHeight;
    const now = driven.map((each) => each.currentTime);
    const goTo = (progress) => {
      driven.forEach((each, at) => (each.currentTime = progress === null ? now[at] : CSS.percent(progress)));
      const style = getComputedStyle(element, driven[0].effect.pseudoElement);
      return { progress, opacity: Number(style.opacity), inPlace: isInPlace(style) };
    };
    for (const animation of driven) animation.pause();
    undoing.push(() => driven.forEach((each) => each.play()));
    if (!isEntering && top < innerHeight) return void goTo(null);
    goTo(PROGRESS[0]);
    // Text that is wiped in or darkens on its way up is revealed at the end of that way.
    const endsRevealed = driven.some((each) => paintsOnly(each) && isHalfway(each));
    const looks = (endsRevealed ? [100, ...PROGRESS] : PROGRESS).map(goTo);
    goTo(looks.sort((a, b) => b.opacity - a.opacity || b.inPlace - a.inPlace)[0].progress);
  }

  return {
    // Stops what never ends at its first frame, and lays out what the browser would skip while it is off screen.
    // Returns the names of the CSS animations that only fade or change colour.
    holdStill() {
      for (const element of all("*")) {
        if (getComputedStyle(element).contentVisibility === "auto") element.style.contentVisibility = "visible";
      }
      undoing.push(addStyles("* { caret-color: transparent !important; overflow-anchor: none !important }"));
      const driven = animations().filter((each) => followsScrolling(each) && each.currentTime && each.effect?.target);
      for (const [element, own] of Map.groupBy(driven, (each) => each.effect.target)) pauseRevealed(element, own);
      const stationary = new Set();
      for (const animation of animations().filter(endless)) {
        if (animation.playState === "running") undoing.push(() => animation.play());
        animation.pause();
        animation.currentTime = 0;
        const properties = animation.effect.getKeyframes().flatMap(Object.keys);
        if (properties.every((name) => STATIONARY.test(name))) stationary.add(animation.animationName ?? "");
      }
      for (const video of all("video")) {
        const { paused, currentTime } = video;
        undoing.push(() => Object.assign(video, { currentTime }) && !paused && video.play().catch(() => {}));
        video.pause();
        if (video.currentTime) video.currentTime = 0;
      }
      for (const svg of all("svg:has(animate, animateTransform, animateMotion)")) {
        undoing.push(() => svg.unpauseAnimations());
        svg.pauseAnimations();
        svg.setCurrentTime(0);
      }
      for (const marquee of all("marquee")) marquee.stop();
      return [...stationary];
    },

    // Takes back what measuring did, for a page that its owner goes on using.
    restore() {
      for (const undo of undoing.splice(0)) undo();
      for (const element of all("*")) {
        for (const name of element.getAttributeNames()) if (/^data-[0-9a-f]{12}$/.test(name)) element.removeAttribute(name);
      }
      finishAnimations();
    },

    finishAnimations: () => finishAnimations(),
  };
})();
