// Runs in the page's own world, as a part of hooks.js. It notes what the page shows at the moment at which it hears of
// a failed request or throws an error. What it shows only later is its answer to that.
/// <reference path="library/regions.js" />
(() => {
  // A page with more is no error screen, and one that fails more often has told enough.
  const MOST_PIECES = 60;
  const MOST_REQUESTS = 100;

  /** @type {Map<string, string[]>} */
  const before = new Map();
  const notJson = new Set();
  /** @type {string[] | undefined} */
  let beforeScripts;

  function shown() {
    const texts = [];
    for (const { text } of regions.pieces()) if (texts.push(text) > MOST_PIECES) break;
    return texts;
  }

  /** @param {string | URL} url */
  const absolute = (url) =>
    URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href.split("#")[0] : "";
  /** @param {string | null} type */
  const isPage = (type) => /^text\/html/i.test(type ?? "");

  /** @param {string} url */
  function note(url) {
    if (window === top && !before.has(url) && before.size < MOST_REQUESTS) before.set(url, shown());
  }

  window.fetch = new Proxy(window.fetch, {
    apply(target, self, values) {
      const url = absolute(values[0]?.url ?? values[0] ?? "");
      return /** @type {Promise<Response>} */ (Reflect.apply(target, self, values)).then(
        (response) => {
          if (!response.ok || isPage(response.headers.get("content-type"))) note(response.url || url);
          return response;
        },
        (error) => {
          note(url);
          // A finding is located at the first line of its stack, which must be the page's own.
          if (error instanceof TypeError)
            error.stack &&= error.stack.replace(/\n +at Object\.apply \(<anonymous>.*/, "");
          throw error;
        },
      );
    },
  });

  const { json } = Response.prototype;
  Response.prototype.json = function () {
    if (!this.ok || !isPage(this.headers.get("content-type"))) return json.call(this);
    return json.call(this).catch((error) => {
      notJson.add(this.url);
      throw error;
    });
  };

  const [{ open, setRequestHeader }, requests] = [XMLHttpRequest.prototype, new WeakMap()];

  /** @this {XMLHttpRequest} */
  function hear() {
    if (this.readyState !== this.DONE) return;
    const { url, wantsJson } = requests.get(this);
    const gotPage = this.status === 200 && isPage(this.getResponseHeader("content-type"));
    if (gotPage || !this.status || this.status >= 400) note(this.responseURL || url);
    if (!gotPage) return;
    // Libraries ask for JSON whatever they are to load, so a piece of HTML may well be what was meant.
    const isWholePage = /^(text)?$/.test(this.responseType) && /^\s*<(!doctype|html)/i.test(this.responseText);
    if ((this.responseType === "json" && this.response === null) || (wantsJson && isWholePage))
      notJson.add(this.responseURL);
  }
  /** @param {any[]} values */
  XMLHttpRequest.prototype.open = function (...values) {
    requests.set(this, { url: absolute(values[1]) });
    this.addEventListener("readystatechange", hear, true);
    return Reflect.apply(open, this, values);
  };
  XMLHttpRequest.prototype.setRequestHeader = function (name, value) {
    setRequestHeader.call(this, name, value);
    if (/^accept$/i.test(name) && /^application\/json/.test(value) && requests.has(this))
      requests.get(this).wantsJson = true;
  };

  /** @param {Event} event */
  function noteBeforeScripts({ target }) {
    if (window === top && (target === window || target === document)) beforeScripts ??= shown();
  }

  // A framework shows its error screen before it reports the error, so all that scripts have drawn may be the answer.
  for (const type of ["error", "unhandledrejection", "readystatechange"]) {
    addEventListener(type, noteBeforeScripts, true);
  }

  return () => ({ before: Object.fromEntries(before), not_json: [...notJson], before_scripts: beforeScripts ?? [] });
})();
