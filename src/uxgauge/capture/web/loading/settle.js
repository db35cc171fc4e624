// Tells whether a page is ready to be measured.
/// <reference path="../page/library/regions.js" />
/// <reference path="../page/library/modals.js" />
/// <reference path="hiding.js" />
(() => {
  const { rendered, visible, roots, all, animations, endless, finishAnimations, firstInvalid } = dom;
  const LOADING_TEXT = /^(loading|please wait|just a moment|one moment)\b.{0,30}$/i;
  const LOADING_NOTE = /^loading( [a-z ]{1,24})?(…|\.\.\.)$|^loading$/i;

  let lastChange = performance.now();
  const changes = new MutationObserver(() => (lastChange = performance.now()));

  // The visible text, as far as is needed to tell a page from a loading message.
  function firstWords(within) {
    let words = "";
    for (const root of within) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      while (words.length < 80 && walker.nextNode()) {
        const node = walker.currentNode;
        let parent = node.parentElement ?? root.host;
        if (!parent || !node.data.trim()) continue;
        while (parent.parentElement && getComputedStyle(parent).display === "contents") parent = parent.parentElement;
        if (rendered(parent)) words += ` ${node.data.trim()}`;
      }
    }
    return words.trim();
  }

  function paints(element) {
    const style = getComputedStyle(element);
    const filled = style.backgroundImage !== "none" || !dom.isTransparent(style.backgroundColor);
    // A custom element may hold a closed shadow root, which only the snapshot can see into.
    return (filled || style.borderTopWidth !== "0px" || !element.childElementCount) && visible(element);
  }

  // Spinners, skeletons and notes such as "Loading…" on the first screen.
  function loadingSigns(within) {
    const notes = all("p, div, span, td, li, main, section, h1, h2, h3", within).filter(
      (element) => !element.childElementCount && LOADING_NOTE.test(element.textContent.slice(0, 200).trim()),
    );
    return [...regions.spinners(within), ...notes].filter(dom.inViewport);
  }

  // Whether a sign of loading is all that a sheet over the whole screen has to show.
  function isSplash(sign) {
    for (let sheet = sign; sheet; sheet = sheet.parentElement) {
      if (!modals.coversViewport(sheet)) continue;
      const onTop = sheet.contains(document.elementFromPoint(innerWidth / 2, innerHeight / 2));
      return onTop && sheet.innerText?.length < 60 && !sheet.querySelector(controls.NATIVE);
    }
    return false;
  }

  // Whether the element stands for the page's main content, unlike a button or one card of several.
  function isMainRegion(element) {
    const main = all(regions.MAIN).find(rendered) ?? document.body;
    const { top, bottom, width } = element.getBoundingClientRect();
    if (element.contains(main) || width * (Math.min(bottom, innerHeight) - Math.max(top, 0)) > (innerWidth * innerHeight) / 2) return true;
    if (!main?.contains(element) || element.matches(controls.ANY)) return false;
    const length = (each) => each.innerText?.replace(/\s/g, "").length ?? 0;
    const headings = [...main.querySelectorAll("h1, h2")].filter((heading) => !element.contains(heading));
    return length(main) <= [element, ...headings].reduce((sum, each) => sum + length(each), 0);
  }

  // A framework renders in slices, and leaves the DOM alone until the last. The thread is idle only once it is done.
  let awaitsIdle = false;
  function isWorking() {
    if (awaitsIdle) return true;
    awaitsIdle = true;
    requestIdleCallback(() => (awaitsIdle = false));
    return false;
  }

  return {
    // What still keeps the page from being measured. Finite animations are sent to their end on the way.
    status(hidden) {
      const within = roots();
      const invalid = firstInvalid(hidden);
      if (hidden.length && !invalid) hiding.hide(hidden, within);
      for (const root of within) changes.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
      finishAnimations(within);
      for (const lazy of all('img[loading="lazy" i], iframe[loading="lazy" i]', within)) {
        if (dom.displayed(lazy)) lazy.loading = "eager";
      }
      const words = firstWords(within);
      const shows = (selector) => all(selector, within).some(visible);
      const marked = all('[aria-busy="true" i]', within).filter(rendered);
      const busyRegion = marked.find(isMainRegion);
      const signs = loadingSigns(within);
      const bare = !words && !shows(`${controls.NATIVE}, canvas, iframe, frame`);
      let busy = "";
      if (busyRegion) busy = `<${busyRegion.localName}> is marked aria-busy`;
      else if (LOADING_TEXT.test(words)) busy = `it shows only "${words}"`;
      else if (bare && (signs.length || animations(within).some(endless))) busy = "it shows only a spinner";
      else if (signs.some(isSplash)) busy = "a loading screen covers it";
      return {
        parsed: document.readyState !== "loading",
        loaded: document.readyState === "complete" && document.fonts.status === "loaded",
        invalid,
        busy,
        partlyLoading: signs.length > 0 || marked.length > 0,
        scripted: document.scripts.length > 0,
        working: window === top && isWorking(),
        coversScreen: all('meta[name="viewport" i]', within).some((meta) => /viewport-fit\s*=\s*cover/i.test(meta.content)),
        blank: !words && !shows(`${regions.MEDIA}, ${controls.NATIVE}`) && !all("body *, :host *", within).some(paints),
        sinceChange: performance.now() - lastChange,
      };
    },

    asksForPassword: () => all('input[type="password" i]').some(rendered),

    isShell: () => regions.isShell(all(regions.MAIN).find(rendered)),

    isEmpty: () => regions.content().isEmpty,

    // The scripts that the page has been told to load ahead of time, if it has its content without them.
    onlyPreloaded() {
      const hinted = all('link[rel~="modulepreload" i], link[rel~="preload" i][as="script" i]').map((link) => link.href);
      const hasRunScripts = performance.getEntriesByType("navigation")[0]?.domContentLoadedEventEnd > 0;
      return hasRunScripts && !regions.content().isEmpty ? hinted.filter((url) => ![...document.scripts].some(({ src }) => src === url)) : [];
    },

    stopWatching: () => changes.disconnect(),
  };
})();
