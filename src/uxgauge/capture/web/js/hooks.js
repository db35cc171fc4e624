// Runs in the page's own world, before its scripts. It makes randomness repeatable, tells capture what work is still
// to come, and can hold the page still. No measurement is taken here, where the page could interfere.
(() => {
  // Timers that fall due this soon, however they are chained, are part of loading and are waited for.
  const LOADING_MS = 3200;
  const LOADING_CHAIN = 5;
  // Later ones turn carousels and open pop-ups. They are held back, or the capture would depend on the machine's speed.
  const SLOW_INTERVAL_MS = 2000;

  let seed = 0x2545f491;
  Math.random = () => {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return (seed >>> 0) / 2 ** 32;
  };

  const now = performance.now.bind(performance);
  const { setTimeout, setInterval, clearTimeout, requestAnimationFrame, IntersectionObserver } = window;
  const soon = new Set();
  const later = new Set();
  const held = new Map();
  let chain = { due: 0, length: 0 };
  let lastFrame = -Infinity;
  let frozen = false;
  let released = false;

  window.setTimeout = function (callback, delay, ...rest) {
    if (typeof callback !== "function") return setTimeout(callback, delay, ...rest);
    const link = { due: chain.due + (Number(delay) || 0), length: chain.length + 1 };
    const run = () => {
      soon.delete(id);
      if (frozen) return;
      if (delay > LOADING_MS && !released) return void held.set(id, run);
      later.delete(id);
      chain = link;
      try {
        callback.apply(window, rest);
      } finally {
        chain = { due: 0, length: 0 };
      }
    };
    const id = setTimeout(run, delay);
    (link.due <= LOADING_MS && link.length <= LOADING_CHAIN ? soon : later).add(id);
    return id;
  };

  window.setInterval = function (callback, delay, ...rest) {
    if (typeof callback !== "function") return setInterval(callback, delay, ...rest);
    const id = setInterval(() => {
      if (!frozen && (released || !(delay >= SLOW_INTERVAL_MS))) callback.apply(window, rest);
    }, delay);
    later.add(id);
    return id;
  };

  window.clearTimeout = window.clearInterval = (id) => {
    for (const timers of [soon, later, held]) timers.delete(id);
    clearTimeout(id);
  };

  window.requestAnimationFrame = (callback) =>
    requestAnimationFrame((time) => {
      if (frozen) return;
      lastFrame = now();
      callback(time);
    });

  window.IntersectionObserver = class extends IntersectionObserver {
    constructor(callback, options) {
      super((entries, observer) => frozen || callback.call(observer, entries, observer), options);
    }
  };

  for (const type of ["scroll", "scrollend", "resize", "animationend", "transitionend"]) {
    addEventListener(type, (event) => frozen && event.stopImmediatePropagation(), true);
  }

  Object.defineProperty(window, Symbol.for("uxgauge"), {
    value: Object.freeze({
      pending: () => ({ soon: soon.size, later: later.size, sinceFrame: Math.min(now() - lastFrame, 1e6) }),
      release() {
        released = true;
        const due = [...held.values()];
        held.clear();
        for (const run of due) setTimeout(run);
      },
      freeze() {
        frozen = true;
      },
    }),
  });
})();
