// Runs in the page's own world, as a part of hooks.js. It tells which scripts are those of workers.
//
// The browser reports the end of such a request to the worker, so the page never hears of it if the worker is shared
// with other tabs, or was ended before it ran.
(() => {
  // A shared worker may be what fills the page. Its first message is waited for this long.
  const STARTING_MS = 3200;

  const now = performance.now.bind(performance);
  /** @type {Map<Worker | SharedWorker, { url: string, isUnheard: boolean, dueAt: number }>} */
  const workers = new Map();

  for (const name of /** @type {const} */ (["Worker", "SharedWorker"])) {
    if (!window[name]) continue;
    const watched = new Proxy(window[name], {
      construct(target, values, kind) {
        const worker = Reflect.construct(target, values, kind);
        const isShared = name === "SharedWorker";
        const record = {
          url: new URL(values[0], document.baseURI).href.split("#")[0],
          isUnheard: isShared,
          dueAt: isShared ? now() + STARTING_MS : 0,
        };
        workers.set(worker, record);
        const heard = () => (record.dueAt = 0);
        worker.port?.addEventListener("message", heard);
        worker.addEventListener("error", heard);
        return worker;
      },
    });
    window[name].prototype.constructor = watched;
    Object.assign(window, { [name]: watched });
  }

  const { terminate } = Worker.prototype;
  Worker.prototype.terminate = function () {
    terminate.call(this);
    const record = workers.get(this);
    if (record) record.isUnheard = true;
  };

  return {
    pending: () => ({
      workers: [...workers.values()]
        .filter(({ url }) => url.startsWith("http"))
        .map(({ url, isUnheard }) => [url, isUnheard]),
      startingWorkers: [...workers.values()].filter(({ dueAt }) => now() < dueAt).length,
    }),
  };
})();
