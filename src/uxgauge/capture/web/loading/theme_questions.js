// Runs in the page's own world, before its scripts. It notes whether they ask which theme the user wants.
() => {
  /** @type {{media: boolean, keys: string[]}} */
  const asked = { media: false, keys: [] };
  Object.defineProperty(window, Symbol.for("uxgauge theme"), { value: asked });
  const SETTING = /theme|dark|night|colou?r.?(?:scheme|mode)|appearance/i;

  const { matchMedia } = window;
  window.matchMedia = (query) => {
    asked.media ||= /prefers-color-scheme/.test(query);
    return matchMedia.call(window, query);
  };
  const { getItem } = Storage.prototype;
  Storage.prototype.getItem = function (key) {
    if (SETTING.test(key) && !asked.keys.includes(key)) asked.keys.push(String(key));
    return getItem.call(this, key);
  };
};
