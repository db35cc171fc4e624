// The steps that need no target.
({
  // Scrolls as a swipe in the middle of the screen would, and returns how many points it went.
  scrollBy(points) {
    const box = dom.scrollers().at(-1);
    if (!box) return 0;
    const start = box.scrollTop;
    dom.jump(box, start + points / visualViewport.scale);
    return Math.round(Math.abs(box.scrollTop - start) * visualViewport.scale);
  },
});
