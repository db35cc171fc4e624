// Runs in the page's own world, before its scripts. It makes randomness repeatable, tells capture what work is still
// to come, and can hurry the page or hold it still. No measurement is taken here, where the page could interfere.
(feeds, workers, setbacks) => {
  // A document that is sandboxed without scripts has nothing to hold still, and would never run our callbacks.
  if (matchMedia("(scripting: none)").matches) return;

  // Timers that fall due this soon, however they are chained, are part of loading and are waited for.
  const LOADING_MS = 3200;
  const LOADING_CHAIN = 5;
  // Later ones turn carousels and open pop-ups. They are held back, or the capture would depend on the machine's speed.
  const SLOW_INTERVAL_MS = 2000;
  // A message that a timer takes away within this time goes by itself.
  const PASSING_MS = 30000;
  const STRIDE_MS = 250;
  const HURRY_MS = 2500;
  // A frozen page gets this many frames, at most, to answer a resize. One that never rests gets the second number.
  const CATCH_UP_FRAMES = 12;
  const RESTLESS_FRAMES = 3;
  const LONGEST_FRAME_MS = 2000;

  let seed = 0x2545f491;
  Math.random = () => {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return (seed >>> 0) / 2 ** 32;
  };

  const now = performance.now.bind(performance);
  const { setTimeout, setInterval, clearTimeout, requestAnimationFrame, cancelAnimationFrame, IntersectionObserver, MessageChannel, Promise } = window;
  const soon = new Set();
  const later = new Set();
  const held = new Map();
  let chain = { due: 0, length: 0 };
  let lastFrame = -Infinity;
  let frozen = false;
  let released = false;
  // The page is frozen, but hears events, so that it can answer a resize.
  let following = false;
  let catchingUp = false;
  let restless = false;
  // For each timer that would be waited for, a function that runs it now and puts the clocks ahead by its delay.
  const shortcuts = new Map();
  // For each later timer that may take a message away, a function that runs it now.
  const slow = new Map();
  // What fell due while the page was frozen. It runs when the page resumes.
  const postponed = [];
  const unlessFrozen = (work) => (frozen ? void postponed.push(work) : work());

  // The timers and frames with which the page answers a key or a move of focus. The keyboard probe runs them at once,
  // and puts the clocks ahead, so that a scripted animation comes to its end.
  const REACTION_MS = 500;
  // An interval up to this long drives an animation.
  const TICK_MS = 50;
  const reactions = new Map();
  let reacting = false;
  // While its controls are used, the page stays frozen but for its reactions, and a slower answer counts as one too.
  const SLOW_ANSWER_MS = 1500;
  let operating = false;
  // For each interval, a function that runs it once.
  const ticks = new Map();

  function runReactions(longest = Infinity) {
    const due = [...reactions].filter(([, { delay }]) => delay <= longest).sort(([, one], [, other]) => one.delay - other.delay);
    if (due.length) ahead += REACTION_MS;
    for (const [name, { run }] of due) {
      try {
        if (reactions.delete(name)) run();
      } catch (error) {
        reportError(error);
      }
    }
  }

  // Says whether there was anything to run.
  function react(longest) {
    for (const run of postponed.splice(0)) reactions.set(run, { delay: 0, run });
    const isBusy = reactions.size > 0;
    runReactions(longest);
    return isBusy;
  }

  window.setTimeout = function (callback, delay, ...rest) {
    if (typeof callback !== "function") return setTimeout(callback, delay, ...rest);
    const link = { due: chain.due + (Number(delay) || 0), length: chain.length + 1 };
    const run = () => {
      soon.delete(id);
      if (frozen) return void held.set(id, run);
      if (delay > LOADING_MS && !released) return void held.set(id, run);
      fire();
    };
    const fire = () => {
      for (const timers of [later, shortcuts, reactions, slow]) timers.delete(id);
      chain = link;
      try {
        callback.apply(window, rest);
      } finally {
        chain = { due: 0, length: 0 };
      }
    };
    const id = setTimeout(run, delay);
    if (reacting && !(delay > (operating ? SLOW_ANSWER_MS : REACTION_MS))) {
      reactions.set(id, { delay: Number(delay) || 0, run: () => (window.clearTimeout(id), fire()) });
    }
    if (delay > REACTION_MS && delay <= PASSING_MS) slow.set(id, () => (window.clearTimeout(id), fire()));
    (link.due <= LOADING_MS && link.length <= LOADING_CHAIN ? soon : later).add(id);
    if (following && soon.has(id)) {
      shortcuts.set(id, () => {
        window.clearTimeout(id);
        ahead += Number(delay) || 0;
        fire();
      });
    }
    return id;
  };

  window.setInterval = function (callback, delay, ...rest) {
    if (typeof callback !== "function") return setInterval(callback, delay, ...rest);
    const id = setInterval(() => {
      if (!frozen && (released || !(delay >= SLOW_INTERVAL_MS))) callback.apply(window, rest);
    }, delay);
    const again = () => reactions.set(id, { delay: 0, run: () => (again(), callback.apply(window, rest)) });
    if (reacting && !(delay > TICK_MS)) again();
    if (!(delay >= SLOW_INTERVAL_MS) || operating) ticks.set(id, () => callback.apply(window, rest));
    later.add(id);
    return id;
  };

  window.clearTimeout = window.clearInterval = (id) => {
    for (const timers of [soon, later, held, shortcuts, reactions, slow, ticks]) timers.delete(id);
    clearTimeout(id);
  };

  // Scripted animations go by the page's clocks. To hurry one, each frame puts those clocks a stride ahead.
  const frames = new Set();
  let ahead = 0;
  let hurry = 0;
  let frameTime;

  window.requestAnimationFrame = (callback) => {
    const asReaction = () => reactions.set(`frame ${id}`, { delay: 0, run: () => frames.delete(id) && callback(now() + ahead) });
    const run = (time) => {
      if (operating) return void (frames.has(id) && asReaction());
      if (frozen && !catchingUp) return void postponed.push(() => requestAnimationFrame(run));
      if (!frames.delete(id)) return;
      if (time !== frameTime && hurry > 0) [ahead, hurry] = [ahead + STRIDE_MS, hurry - STRIDE_MS];
      [frameTime, lastFrame] = [time, now()];
      callback(time + ahead);
    };
    const id = requestAnimationFrame(run);
    frames.add(id);
    if (reacting) asReaction();
    return id;
  };

  window.cancelAnimationFrame = (id) => {
    frames.delete(id);
    cancelAnimationFrame(id);
  };

  const RealDate = Date;
  const realTime = Date.now;
  performance.now = () => now() + ahead;
  RealDate.now = () => realTime() + ahead;
  window.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, values, kind) => Reflect.construct(target, values.length ? values : [realTime() + ahead], kind),
  });

  // A response that is read piece by piece may never end.
  const { read } = ReadableStreamDefaultReader.prototype;
  ReadableStreamDefaultReader.prototype.read = function () {
    return read.call(this).then((piece) => (frozen ? new Promise((done) => postponed.push(() => done(piece))) : piece));
  };

  window.IntersectionObserver = class extends IntersectionObserver {
    constructor(callback, options) {
      super((entries, observer) => unlessFrozen(() => callback.call(observer, entries, observer)), options);
    }
  };

  for (const type of ["scroll", "scrollend", "resize", "animationend", "transitionend"]) {
    addEventListener(type, (event) => frozen && !following && event.stopImmediatePropagation(), true);
  }

  // Our isolated world reaches the hooks by this event, and hears a yes as its being cancelled. Only then do keys and focus begin a reaction.
  const beginReactions = () => (reacting = true);
  addEventListener("uxgauge-hook", (event) => window[Symbol.for("uxgauge")][event.detail]() === true && event.preventDefault());

  function runHeld() {
    const due = [...held.values()];
    held.clear();
    for (const run of due) setTimeout(run);
  }

  // Resize events come before a frame's callbacks, and resize observers after them, so this waits for the next task.
  const afterFrame = () =>
    new Promise((done) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = done;
      // An inner frame that is out of sight never gets a frame, and nor does a window that is minimised.
      if (window !== top) return port2.postMessage(0);
      requestAnimationFrame(() => port2.postMessage(0));
      setTimeout(done, LONGEST_FRAME_MS);
    });

  // Runs what a resize has set off, without waiting for its timers. Intervals and slow timers stay frozen.
  async function catchUp() {
    following = catchingUp = true;
    let left = restless ? RESTLESS_FRAMES : CATCH_UP_FRAMES;
    let isBusy;
    do {
      hurry = HURRY_MS;
      await afterFrame();
      const work = [...postponed.splice(0), ...[...shortcuts.keys()].map((id) => () => shortcuts.get(id)?.())];
      for (const each of work) {
        try {
          each();
        } catch (error) {
          reportError(error);
        }
      }
      isBusy = work.length > 0 || frames.size > 0;
    } while (isBusy && --left);
    [catchingUp, restless, hurry] = [false, isBusy, 0];
  }

  Object.defineProperty(window, Symbol.for("uxgauge"), {
    value: Object.freeze({
      pending: () => ({
        soon: soon.size,
        later: later.size,
        hurrying: hurry > 0 && frames.size > 0 && window === top,
        ...feeds.pending(),
        ...workers.pending(),
        // A busy computer delays a frame that was asked for. An inner frame that is out of sight never gets its own.
        sinceFrame: frames.size && window === top ? 0 : Math.min(now() - lastFrame, 1e6),
      }),
      hurry() {
        hurry = HURRY_MS;
      },
      release() {
        released = true;
        runHeld();
      },
      setbacks: () => (window === top ? setbacks() : null),
      pauseFeeds: feeds.pause,
      resumeFeeds: feeds.resume,
      catchUp,
      watchReactions() {
        for (const type of ["keydown", "focus", "blur", "scroll"]) addEventListener(type, beginReactions, true);
      },
      runReactions: () => runReactions(),
      operate() {
        frozen = following = reacting = operating = true;
      },
      reactQuickly: () => react(TICK_MS),
      react: () => react(),
      forgetSlowTimers: () => slow.clear(),
      tick() {
        for (const [id, run] of ticks) if (!reactions.has(id)) reactions.set(id, { delay: 0, run });
      },
      runSlowTimers() {
        reacting = true;
        for (const [id, run] of slow) reactions.set(id, { delay: REACTION_MS, run });
      },
      endReactions() {
        if (operating) return;
        reacting = false;
        reactions.clear();
      },
      freeze() {
        frozen = true;
        following = false;
        feeds.freeze();
      },
      resume() {
        frozen = following = false;
        feeds.resume();
        runHeld();
        for (const work of postponed.splice(0)) setTimeout(work);
      },
    }),
  });
}
