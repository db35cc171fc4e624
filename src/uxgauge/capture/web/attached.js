// Keeps someone else's page from noticing that it is measured, and puts back what measuring moves.
(() => {
  /** An animation that ends sooner would have ended by the time that the page has been measured. */
  const SOON_MS = 1000;
  /** @type {(() => unknown)[]} */
  const undoing = [];

  // Sent to its end, a long animation would tell the page so, and a toast would close. It waits just short of that.
  /** @param {Animation} animation */
  function park(animation) {
    const { currentTime, playbackRate, playState } = animation;
    const end = Number(animation.effect?.getComputedTiming().endTime ?? 0);
    const isEndless = dom.endless(animation);
    const endsLater = playState === "running" && playbackRate > 0 && end - Number(currentTime) > SOON_MS;
    if (dom.followsScrolling(animation) || !(isEndless || endsLater)) return;
    animation.playbackRate = 0;
    animation.currentTime = isEndless ? 0 : end - 0.01;
    // Once a script has called either, a CSS animation no longer follows `animation-play-state`. Only our world sees this.
    animation.pause = animation.play = () => {};
    undoing.push(() => animation.playState === "idle" || Object.assign(animation, { currentTime, playbackRate }));
  }

  // Menus close on scrolling, lists ask for more, and what was scrolled past is marked as read.
  function muteScrolling() {
    const muting = new AbortController();
    for (const target of [window, ...dom.roots().slice(1)]) {
      for (const type of ["scroll", "scrollend"]) {
        target.addEventListener(type, (event) => event.stopImmediatePropagation(), {
          capture: true,
          signal: muting.signal,
        });
      }
    }
    undoing.push(async () => {
      await dom.nextFrame().then(dom.nextFrame);
      muting.abort();
    });
  }

  /** @param {HTMLElement} element */
  function remember(element) {
    const { scrollTop: top, scrollLeft: left } = element;
    if (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth) {
      const hasMoved = () => element.scrollTop !== top || element.scrollLeft !== left;
      undoing.push(() => hasMoved() && element.scrollTo({ top, left, behavior: "instant" }));
    }
  }

  // Holding a page still lays these out by their inline style.
  /** @param {HTMLElement} element */
  function rememberSkipped(element) {
    if (getComputedStyle(element).contentVisibility !== "auto") return;
    const [own, hadStyle] = [element.style.contentVisibility, element.hasAttribute("style")];
    undoing.push(() => {
      element.style.contentVisibility = own;
      if (!(hadStyle || element.getAttribute("style"))) element.removeAttribute("style");
    });
  }

  /** @param {() => Storage} storage */
  function entriesOf(storage) {
    try {
      return { ...storage() };
    } catch {
      return {}; // a page without an origin has none
    }
  }

  return {
    borrow() {
      muteScrolling();
      dom.all("*").forEach(remember);
      dom.all("*").forEach(rememberSkipped);
      dom.animations().forEach(park);
      for (const marquee of dom.all("marquee")) undoing.push(() => /** @type {HTMLMarqueeElement} */ (marquee).start());
    },

    async giveBack() {
      for (const undo of undoing.splice(0).reverse()) await undo();
    },

    secrets: () => ({
      stored: [entriesOf(() => localStorage), entriesOf(() => sessionStorage)],
      passwords: dom.all("input[type=password]").map((each) => /** @type {HTMLInputElement} */ (each).value),
      fields: dom
        .all("input[type=hidden], meta[name]")
        .map((each) => [each.getAttribute("name") ?? "", each.getAttribute("value") ?? each.getAttribute("content")]),
      links: [
        ...new Set(dom.all("a[href]").map((each) => String(/** @type {HTMLAnchorElement} */ (each).href))),
      ].filter((href) => href.startsWith(`${location.origin}/`)),
    }),
  };
})();
