// Matches the selectors of waivers.
/// <reference path="../page/library/locators.js" />
({
  // For each selector, the locators that lie in what it selects. A frame or a shadow root counts with its host.
  within(selectors, names) {
    const liesIn = (element, selector) => {
      try {
        return element.closest(selector);
      } catch {
        return null; // not CSS, such as a URL
      }
    };
    const paths = names.map((name) => locators.resolve(name).path);
    return selectors.map((selector) => names.filter((_, at) => paths[at].some((each) => liesIn(each, selector))));
  },
});
