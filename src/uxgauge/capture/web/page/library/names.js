// Reads the words of classes and ids. A part of a word proves nothing: an uploader is no loader.
/// <reference path="dom.js" />
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
var names = (() => {
  const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
  // A class such as `invalid:border-error` names a condition, and is there whether or not that holds.
  const CONDITIONAL = /[:[]/;
  const NEGATION = /^(?:no|non|not|without)$/;

  /**
   * Whether a word of one of its classes, or of another attribute, matches, and is neither denied nor a condition.
   * @type {(element: Element, word: RegExp, attribute?: string) => boolean}
   */
  const says = (element, word, attribute = "class") =>
    (document.documentElement.getAttribute.call(element, attribute) ?? "").split(/\s+/).some((name) => {
      const words = CONDITIONAL.test(name) ? [] : (name.match(WORD) ?? []).map((each) => each.toLowerCase());
      return words.some((each, at) => word.test(each) && !NEGATION.test(words[at - 1] ?? ""));
    });

  return { says };
})();
