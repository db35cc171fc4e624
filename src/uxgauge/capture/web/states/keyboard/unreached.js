// Which controls the keyboard never came to, and why. Those that it has another way to operate are left out.
globalThis.unreachedControls = (() => {
  const { lineage, within, closest, visible } = dom;
  const { isUsable, takesTab } = controls;
  const { roles } = tabbing;
  // The arrow keys move among these, so one stop serves them all.
  const MEMBER = roles("tab option menuitem menuitemcheckbox menuitemradio treeitem radio");
  const GROUP = roles("tablist listbox menu menubar tree treegrid grid toolbar radiogroup application");
  const CONTROL = `${controls.NATIVE}, label, ${MEMBER}, :is(${roles("button link checkbox switch slider textbox combobox")})[tabindex]`;
  const BUTTON = "button, [role=button]";
  const FIELD = `input:not([type=checkbox], [type=radio], [type=submit], [type=button]), textarea, ${roles("combobox spinbutton")}`;
  // A button this near to a field, in pixels, is part of it, as one that clears it or opens its list.
  const FIELD_GAP = 4;
  // How many levels up the items of one list, or the parts of one field, share an ancestor.
  const NEAR_LEVELS = 3;

  // Such as "Undo (Ctrl+Z)" or "Zoom [Z]". Whoever offers help on shortcuts gives that one too.
  const SHORTCUT = /\b(?:ctrl|alt|cmd|meta)\s*[+-]\s*\S|[⌘⌥]\s*\S|\[(?:shift\+)?[a-z?/]\]$|\b(?:keyboard shortcuts|hotkeys)\b/i;
  const CLOSES = /^[x×✕✖]$|\b(?:close|dismiss)\b/i;
  // A dialog's wordless Close button lies this near to one of its upper corners, in pixels.
  const CORNER = 32;

  // A label far from its input may be a plain heading here, and a drawer's toggle only on a phone.
  function offersItsInput(label) {
    const input = label.control;
    const isBeside = label.contains(input) || [label.previousElementSibling, label.nextElementSibling].includes(input);
    return isBeside || input.type === "file" || Boolean(input.name) || getComputedStyle(label).cursor === "pointer";
  }

  function reasonFor(control, { reached, dropped, expected }) {
    if (control.matches("label")) {
      const input = control.control;
      const isHidden = input?.matches(":enabled:is([type=checkbox], [type=radio], [type=file])") && !dom.exposed(input);
      return isHidden && offersItsInput(control) && [...input.labels].find(visible) === control && ![...input.labels].some((each) => reached.has(each)) ? "hidden-input" : null;
    }
    if (dropped.has(control)) return "drops-focus";
    if (!takesTab(control)) return control.matches(MEMBER) ? "group" : "tabindex";
    return expected.has(control) && !control.isContentEditable ? "skipped" : null;
  }

  function touches(one, other) {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) <= FIELD_GAP;
  }

  // A field without an edge gets that from the box around it, which also holds its buttons.
  function sharesItsBox(control, field) {
    const { borderBottomWidth, boxShadow } = getComputedStyle(field);
    const [own, its] = [control.getBoundingClientRect(), field.getBoundingClientRect()];
    const isInLine = own.top < its.bottom && its.top < own.bottom;
    return !parseFloat(borderBottomWidth) && boxShadow === "none" && within(control, dom.parentOf(field)) && isInLine;
  }

  const wordsOf = (element) => tabbing.nameOf(element).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

  // A second button for the pointer: the arrow beside a heading that unfolds, or the edge of a side bar that has a toggle.
  function repeatsAStop(control, stops) {
    const words = control.matches(BUTTON) ? wordsOf(control) : [];
    if (!words.length) return false;
    const others = stops.filter((stop) => stop.matches(BUTTON) && stop.className !== control.className).map((stop) => [stop, wordsOf(stop)]);
    const isBeside = ([stop, its]) => stop.parentNode === control.parentNode && words.every((word) => its.includes(word));
    return others.some(isBeside) || others.filter(([, its]) => its.join() === words.join()).length === 1;
  }

  function hasAShortcut(control) {
    const isDeclared = [control, control.control].some((each) => each?.matches("[accesskey]:not([accesskey='']), [aria-keyshortcuts]"));
    return isDeclared || [tabbing.nameOf(control), control.title].some((each) => SHORTCUT.test(each));
  }

  // The dialog, or the layer over the whole screen, that this button closes.
  function closedBy(control, scope) {
    const dialog = closest(control, modals.DIALOG) ?? (scope === document.documentElement ? null : scope);
    if (!control.matches(`${BUTTON}, a`)) return null;
    if (CLOSES.test(tabbing.nameOf(control))) return dialog ?? lineage(control).find(modals.coversViewport);
    if (!dialog) return null;
    const [own, its] = [control.getBoundingClientRect(), dialog.getBoundingClientRect()];
    const isInCorner = own.top - its.top <= CORNER && Math.min(own.left - its.left, its.right - own.right) <= CORNER;
    return isInCorner && !/[\p{L}\p{N}]/u.test(control.innerText) ? dialog : null;
  }

  function hasAnotherWay(control, stops) {
    if (hasAShortcut(control)) return true;
    const near = lineage(control).slice(1, NEAR_LEVELS + 1).findLast((each) => !each.matches("html, body"));
    const group = closest(control, GROUP);
    const isPopup = group?.matches(roles("listbox menu")) && stops.some((stop) => stop.matches("[role=combobox], [aria-haspopup], [aria-activedescendant]"));
    const name = tabbing.nameOf(control);
    const standsFor = (stop) =>
      within(stop, control) ||
      (within(control, stop) && stop.tabIndex >= 0) ||
      (group && within(stop, group)) ||
      (control.href && control.href === stop.href && !/^(#?|javascript:.*)$/.test(control.getAttribute("href"))) ||
      (control.type === "radio" && stop.type === "radio" && control.name === stop.name);
    const isPartOf = (stop) =>
      (stop.matches(FIELD) && !control.matches(`${FIELD}, select, a, [type=submit]`) && (touches(control, stop) || sharesItsBox(control, stop))) ||
      (stop.getAttribute("tabindex") === "0" && stop.localName === control.localName && stop.role === control.role) ||
      (name && name === tabbing.nameOf(stop));
    return isPopup || stops.some((stop) => standsFor(stop) || (near && within(stop, near) && isPartOf(stop))) || repeatsAStop(control, stops);
  }

  // Within a scroller or a carousel, what is out of sight is often taken out of the order on purpose.
  function isInView(control) {
    const box = control.getBoundingClientRect();
    const holds = ({ left, right, top, bottom }) => box.right > left && box.left < right && box.bottom > top && box.top < bottom;
    const clips = lineage(control).slice(1).filter((each) => !each.matches("html, body") && /hidden|clip/.test(getComputedStyle(each).overflow));
    return box.right + scrollX > 0 && box.bottom + scrollY > 0 && clips.every((each) => holds(each.getBoundingClientRect()));
  }

  // `expected` are those that took Tab before the walk, if that went all the way round.
  return (scope, walk, most) => {
    const stops = [...new Set([...walk.reached, ...controls.tabbable(scope)])].filter((each) => !walk.dropped.has(each));
    const found = [];
    for (const control of dom.all(CONTROL)) {
      if (found.length === most) break;
      const reason = !walk.reached.has(control) && within(control, scope) && visible(control) && reasonFor(control, walk);
      if (!reason || !isUsable(control) || closest(control, "[aria-hidden=true], [aria-disabled=true], [readonly]")) continue;
      if (getComputedStyle(control).pointerEvents === "none" || !isInView(control)) continue;
      const dialog = closedBy(control, scope);
      // Of two buttons, one leads out without doing anything.
      if (dialog && stops.filter((each) => within(each, dialog) && each.matches(`${BUTTON}, [type=submit], [type=button]`)).length > 1) continue;
      if (!hasAnotherWay(control, stops.filter((each) => each !== control))) found.push([control, reason, Boolean(dialog)]);
    }
    return found;
  };
})();
