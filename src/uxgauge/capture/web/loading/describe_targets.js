// What a step needs to know about the elements that it might mean.
(elements, most) =>
  elements.slice(0, most).map((element) => {
    const { right, bottom } = element.getBoundingClientRect();
    const style = getComputedStyle(element);
    const colorless = /^rgba\(.*, 0\)$/.test(style.webkitTextFillColor) && !style.backgroundClip.includes("text");
    const modal = element.ownerDocument.querySelector("dialog:modal");
    const offPage = bottom + scrollY < -5000 || (right + scrollX <= 0 && style.direction === "ltr");
    return {
      legible: element.checkVisibility({ checkOpacity: true }) && !colorless && !offPage && parseFloat(style.fontSize) > 0,
      inDialog: Boolean(element.closest('dialog[open], [role="dialog"], [role="alertdialog"]')),
      shutOff: Boolean(element.closest("[inert]")) || Boolean(modal && element.getRootNode() === document && !modal.contains(element)),
      isPassword: element.type === "password",
      widget: element.matches("select") ? "select" : element.matches('[role="listbox"]') ? "listbox" : element.matches(":read-write") ? "editable" : "other",
      isExpanded: element.getAttribute("aria-expanded") === "true",
    };
  })
