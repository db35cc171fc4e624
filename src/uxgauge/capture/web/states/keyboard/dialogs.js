// Follows focus as modal dialogs open and close.
/// <reference path="tabbing.js" />
(() => {
  const { lineage, within, visible, topmostAt } = dom;
  const { isOutOfFlow, focused, nameOf, rectOf } = tabbing;
  // A page has this long to move focus: ten waits of 100 ms on its own queue of timers.
  const WAITS = 10;
  const WAIT_MS = 100;
  const FOCUS_EVENTS = ["focus", "blur", "focusin", "focusout"];

  const history = [];
  const dialogs = [];
  let atFirst, restore;

  // A list or a calendar that a dialog opens often lies elsewhere in the markup, and on top of it.
  function belongsTo(element, dialog) {
    if (within(element, dialog) || within(dialog, element) || controls.isGuard(element)) return true;
    const [x, y, width, height] = rectOf(element);
    const floats = lineage(element).some(isOutOfFlow);
    return floats && within(topmostAt(x + width / 2, y + height / 2), element);
  }

  async function eventually(holds) {
    for (let wait = 0; wait < WAITS && !holds(); wait++) {
      await dom.wait(WAIT_MS);
      await tabbing.settle();
    }
    return holds();
  }

  // A menu or a list may shut off the page too, but Tab closes it, and focus may stay on what opened it.
  function isMenu(element) {
    // aria-modal means nothing on another role than a dialog's.
    if (element.matches(`[aria-modal][role]:not(dialog, ${tabbing.roles("dialog alertdialog document presentation none")})`)) return true;
    const menu = [element, ...element.querySelectorAll("*")].find((each) => each.matches(tabbing.roles("menu listbox")));
    return Boolean(menu) && !element.matches(modals.DIALOG) && controls.tabbable(element).every((each) => within(each, menu) || within(menu, each));
  }

  const hasFocus = () => Boolean(focused()) && dom.exposed(focused());
  const titleOf = (dialog) => dialog.ariaLabelledByElements?.[0] ?? (!dialog.ariaLabel && dialog.querySelector("h1, h2, h3, h4, h5, h6"));

  function begin() {
    if (atFirst === undefined) addEventListener("focus", (event) => history.push(event.composedPath()[0]), true);
    atFirst = modals.topmost();
    history.splice(0, Infinity, focused());
  }

  return {
    // Forgets what had focus before, and takes a dialog that is open for the page's own.
    begin() {
      for (const dialog of dialogs) dialog.closed = true;
      begin();
    },

    // The dialogs that have closed since the last look, and the one that has opened. One that came with the page is left out.
    async look() {
      if (atFirst === undefined) begin();
      if (dialogs.length || dom.all(modals.DIALOG).length) dom.finishAnimations();
      const closed = [];
      for (const dialog of dialogs.filter((each) => !each.closed && !visible(each.element))) {
        dialog.closed = true;
        const canReturn = () => dialog.opener && visible(dialog.opener) && controls.takesTab(dialog.opener) && !modals.topmost();
        const returned = await eventually(() => hasFocus() || !canReturn());
        closed.push([dialogs.indexOf(dialog), canReturn() ? returned : null]);
      }
      const element = modals.topmost();
      if (!element || element === atFirst || dialogs.some((each) => each.element === element && !each.closed)) return { closed, opened: null };
      if (isMenu(element)) return { closed, opened: null };
      const opener = history.findLast((each) => each instanceof Element && !within(each, element) && !within(element, each) && !controls.isGuard(each));
      const number = dialogs.push({ element, opener }) - 1;
      const tookFocus = await eventually(() => hasFocus() && belongsTo(focused(), element));
      const name = titleOf(element) ? nameOf(titleOf(element)) : (element.ariaLabel ?? "");
      return { closed, opened: { number, name, rect: rectOf(element), took_focus: tookFocus } };
    },

    elements: (wanted) => wanted.map((number) => dialogs[number].element),
    isOnTop: (number) => modals.topmost() === dialogs[number].element,

    // Puts focus on the dialog's first or last stop. Until `restore`, its fields hear nothing of focus, so none complains of being empty.
    focusEdge(number, last) {
      const { element } = dialogs[number];
      if (!restore) {
        tabbing.hook("watchReactions");
        const [before, left, top] = [focused(), scrollX, scrollY];
        const selection = [before?.selectionStart, before?.selectionEnd];
        const scrolled = [element, ...element.querySelectorAll("*")].filter((each) => each.scrollHeight > each.clientHeight).map((each) => [each, each.scrollTop]);
        const mute = (event) => {
          const [target] = event.composedPath();
          if (target.matches?.("input, select, textarea") && within(target, element)) event.stopImmediatePropagation();
        };
        for (const type of FOCUS_EVENTS) addEventListener(type, mute, true);
        restore = () => {
          before ? before.focus({ preventScroll: true }) : focused()?.blur();
          if (Number.isInteger(selection[0])) before.setSelectionRange(...selection);
          for (const [each, offset] of scrolled) dom.jump(each, offset);
          scrollTo({ left, top, behavior: "instant" });
          for (const type of FOCUS_EVENTS) removeEventListener(type, mute, true);
        };
      }
      controls.tabbable(element).at(last ? -1 : 0)?.focus({ preventScroll: true });
    },

    // Where focus is: "inside", "browser", or behind the dialog, with the name of what has it there. A popover may have "closed" as focus left.
    async place(number) {
      await tabbing.finishReactions();
      const element = focused();
      if (!element || controls.isGuard(element)) return ["browser", ""];
      if (belongsTo(element, dialogs[number].element)) return ["inside", ""];
      await tabbing.settle();
      return visible(dialogs[number].element) ? ["behind", nameOf(element)] : ["closed", ""];
    },

    restore() {
      restore?.();
      restore = null;
    },

    // Waits for a dialog to close that has been told to.
    closes: (number) => eventually(() => !visible(dialogs[number].element)),
  };
})();
