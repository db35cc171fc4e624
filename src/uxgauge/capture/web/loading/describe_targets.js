// What a step needs to know about the elements that it might mean.
/// <reference path="../page/library/modals.js" />
(elements, most) =>
  elements.slice(0, most).map((element) => {
    const { right, bottom } = element.getBoundingClientRect();
    const style = getComputedStyle(element);
    const colorless = dom.isTransparent(style.webkitTextFillColor) && !style.backgroundClip.includes("text");
    const offPage = bottom + scrollY < -5000 || (right + scrollX <= 0 && style.direction === "ltr");
    return {
      legible: dom.rendered(element) && !colorless && !offPage && parseFloat(style.fontSize) > 0,
      inDialog: Boolean(dom.closest(element, modals.DIALOG)),
      shutOff: modals.isShutOff(element),
      isPassword: element.type === "password",
      widget: element.matches("select") ? "select" : element.matches('[role="listbox"]') ? "listbox" : element.matches(":read-write") ? "editable" : "other",
      isExpanded: element.getAttribute("aria-expanded") === "true",
    };
  })
