// Scrolls to each view, and erases the text for its second picture.
(() => {
  let restoreText;
  let restoreStyles;

  // The second frame begins only once the first one has been handed over for painting.
  const painted = () => dom.nextFrame().then(dom.nextFrame);

  // A phone lays out a page that is too wide in a window larger than its screen, and pans within that window.
  // No scroll position reaches its lower part, but scrolling something into view does.
  async function panBy(distance) {
    const [root, start] = [document.documentElement, visualViewport.pageTop];
    const mark = root.appendChild(document.createElement("div"));
    const restore = dom.addStyles(":root { scroll-padding: 0 !important }");
    mark.style.cssText = "all: initial; position: absolute; top: 0; left: 0";
    const origin = mark.getBoundingClientRect();
    mark.style.top = `${visualViewport.offsetTop + distance - origin.top}px`;
    mark.style.left = `${visualViewport.offsetLeft + visualViewport.width / 2 - origin.left}px`;
    mark.scrollIntoView({ block: "start", inline: "nearest", behavior: "instant" });
    mark.remove();
    restore();
    await painted();
    return visualViewport.pageTop - start;
  }

  return {
    // Scrolls the element, or its document if it is the root, and returns how far it really went.
    async scrollBy(element, distance) {
      const page = element.ownerDocument;
      const box = element === page.documentElement ? (page.scrollingElement ?? element) : element;
      const start = box.scrollTop;
      const pans = element === document.documentElement && window === window.top && innerHeight > visualViewport.height + 1;
      dom.jump(box, start + distance);
      const scrolled = box.scrollTop - start;
      if (pans && Math.abs(distance - scrolled) > 1) return scrolled + (await panBy(distance - scrolled));
      await painted();
      return box.scrollTop - start;
    },

    // Snap points would pull a scroller away from the lines that it was sent to.
    // A placeholder's transition is hidden from scripts, so it could not be sent to its end.
    prepare(scrolls) {
      restoreStyles = dom.addStyles(`::placeholder { transition: none !important } ${scrolls ? "* { scroll-snap-type: none !important }" : ""}`);
    },

    eraseText() {
      restoreText = dom.addStyles(`
        *, ::before, ::after, ::placeholder { -webkit-text-fill-color: transparent !important }
        text, text * { fill: transparent !important }`);
    },

    restoreText: () => restoreText?.(),

    restore() {
      restoreText?.();
      restoreStyles?.();
    },
  };
})();
