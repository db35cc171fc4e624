// Finds a control, and says what came of using it.
/// <reference path="../../page/library/locators.js" />
/// <reference path="answers.js" />
/// <reference path="forms.js" />
(() => {
  /** @typedef {{locator: string, tag: string, words: string}} Wanted */
  /** @typedef {{control: HTMLElement, faces: Element[], before: Map<Element, Look>, hadFocus: Element | null, hovered?: Element, chosen?: Element}} Press */

  const { focused, nameOf } = tabbing;
  // Under this contrast, text that has lost a quarter of it is judged again.
  const FAINT = 2.5;
  const CHOSEN = "[aria-selected=true], [aria-pressed=true], [aria-checked=true], [aria-expanded=true], :checked";
  const CLOSES = /^(close|cancel|dismiss|[×✕✖x])(?![a-z])/i;
  const ITEM = `${controls.ANY}, [role^=menuitem], [role=option]`;
  const LEADS_AWAY = "[href]:not([href^='#'], [href^='javascript:'])";
  const POINTS = [0.5, 0.2, 0.8];

  const origin = { left: scrollX, top: scrollY };
  /** One for each level that is open. @type {Press[]} */
  const presses = [];
  /** @type {Press} */
  let press;
  /** @type {Element[]} */
  let added = [];
  /** @type {Element[]} */
  let faded = [];
  /** @type {Map<Element, Look>} */
  let latest = new Map();
  let [stored, modal] = ["", /** @type {Element | null} */ (null)];

  /** @type {(node: Node) => string} */
  const textIn = (node) =>
    node.nodeType === Node.ELEMENT_NODE
      ? [...dom.childrenOf(/** @type {Element} */ (node))].map(textIn).join("")
      : (node.nodeType === Node.TEXT_NODE && node.nodeValue) || "";
  /** @param {Element} element */
  const wordsOf = (element) =>
    (element.getAttribute("aria-label") || textIn(element)).replace(/\s+/g, "").slice(0, 60).toWellFormed();
  /** @param {Element | null} element */
  const identity = (element) => (element?.ownerDocument === document ? [element.localName, wordsOf(element)] : null);

  /** What opens again may lie elsewhere in the markup. @param {Wanted} wanted */
  function find({ locator, tag, words }) {
    const { element } = locators.resolve(locator);
    /** @param {Element} each */
    const fits = (each) => each.localName === tag && wordsOf(each) === words;
    const isNew = (/** @type {Element} */ each) => presses.length > 0 && !presses[0].before.has(each);
    if (element && fits(element)) return element;
    const moved = dom.all(CSS.escape(tag)).find((each) => isNew(each) && fits(each) && dom.visible(each));
    // A page that shows the time has other words at each load.
    return moved ?? (element?.localName === tag && !presses.length ? element : null);
  }

  /**
   * What shows for it: itself, the children of one that has no box, a checkbox's labels, and a combobox's own box.
   * @param {Element} element
   */
  function facesOf(element) {
    const isTicked = element.matches("input:is([type=checkbox], [type=radio], [type=file])");
    const others = isTicked ? (Reflect.get(element, "labels") ?? []) : element.children;
    const around = element.localName === "input" ? dom.lineage(element).slice(1, 3) : [];
    const alone = around.filter((each) => each.querySelectorAll(controls.FIELD).length === 1 && !isTicked);
    return [element, ...others, ...alone].filter((each) => each.getClientRects().length);
  }

  /** A point at which a tap lands on it, or on its label. @param {Element} element */
  function pointOn(element) {
    const view = /** @type {VisualViewport} */ (visualViewport);
    const faces = facesOf(element);
    const host = dom.lineage(element).find((each) => each.shadowRoot && each.shadowRoot === element.getRootNode());
    for (const { left, top, width, height } of faces.flatMap((each) => [...each.getClientRects()])) {
      for (const [x, y] of POINTS.map((share) => [left + width * share, top + height / 2])) {
        const [across, down] = [x - view.offsetLeft, y - view.offsetTop];
        const hit = across >= 0 && down >= 0 && across < view.width && down < view.height && dom.topmostAt(x, y);
        if (hit && (hit === host || faces.some((each) => dom.within(hit, each)))) return [across, down];
      }
    }
    return null;
  }

  /** @param {Element} element */
  async function approach(element) {
    const [face = element] = facesOf(element);
    const { top, bottom } = face.getBoundingClientRect();
    if (!pointOn(element) || top < 0 || bottom > innerHeight) {
      face.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
      await answers.settle();
    }
    return pointOn(element);
  }

  /** The tab or the option that is chosen now, which a tap could choose again. @param {Element} control */
  function chosenBeside(control) {
    if (control.matches("[aria-expanded], [type=checkbox]")) return undefined;
    const [group, tag] = [
      dom.closest(control, "[role=tablist], [role=radiogroup], [role=group], ul, fieldset"),
      control.localName,
    ];
    const own = dom
      .all(CSS.escape(tag))
      .filter(
        (each) =>
          each !== control && !each.matches(LEADS_AWAY) && dom.within(each, group ?? dom.parentOf(control) ?? control),
      );
    return own.find((each) => each.matches(CHOSEN)) ?? own.find((each) => each.matches(".active, .active > *"));
  }

  function storage() {
    try {
      return JSON.stringify([document.cookie, localStorage, sessionStorage, location.search, location.hash]);
    } catch {
      return ""; // a sandboxed page has none
    }
  }

  /** @param {Map<Element, Look>} look */
  const textsOf = (look) => [...look.values()].filter((each) => each.text).length;
  function tops() {
    const all = new Set(/** @type {(Element | null)[]} */ (added));
    return added.filter((each) => !all.has(dom.parentOf(each)));
  }

  /** It is in another control, on which the pointer has happened to come to rest. @param {Element} element */
  const isUnderPointer = (element) =>
    !dom.within(element, press.control) && Boolean(dom.closest(element, ITEM)?.matches(":hover"));

  /** Equal for the like elements of two rows. @param {Element} element */
  function shapeOf(element) {
    const names = element.getAttributeNames().filter((name) => !name.startsWith("data-"));
    return [element.localName, element.role, element.textContent === "", ...names].join();
  }

  /** A phone gives a tap on what has no listener to the nearest control. */
  function hasStrayed() {
    const hit = dom.closest(answers.clicked() ?? null, ITEM);
    const isOwn = (/** @type {Element} */ face) => dom.within(hit ?? null, face) || dom.within(face, hit ?? face);
    return Boolean(hit && press.before.has(hit)) && !press.faces.some(isOwn);
  }

  async function outcome() {
    await answers.settle();
    latest = looks.take();
    const { before, control } = press;
    const fresh = new Set(looks.added(before, latest));
    added = [...fresh];
    faded = [...latest]
      .filter(([element, { contrast }]) => contrast < Math.min(FAINT, 0.75 * (before.get(element)?.contrast ?? 0)))
      .map(([element]) => element)
      .filter((each) => !fresh.has(each) && !isUnderPointer(each));
    const shapes = new Set(added.length ? [...before.keys()].map(shapeOf) : []);
    const telling = added.filter((each) => latest.get(each)?.says);
    const texts = telling.map((each) => latest.get(each)?.text ?? "").filter(Boolean);
    const place = (/** @type {Element} */ each) =>
      `${latest.get(each)?.says} ${each.getBoundingClientRect().top + scrollY}`;
    const isNew = (/** @type {Element} */ each) => fresh.has(each) && !before.has(each);
    return {
      signature: looks.signature(latest),
      adds: texts.length > 0 || telling.some((each) => each.matches("img, button, input, select, textarea")),
      opens: telling.some((each) => isNew(each) && !dom.within(each, control)),
      floats: added.some((each) => isNew(each) && tabbing.isOutOfFlow(each) && each.querySelector(ITEM)),
      is_tip:
        tops().every((each) => dom.lineage(each).some((outer) => !before.has(outer) && tabbing.isOutOfFlow(outer))) &&
        !added.some((each) => each.matches(ITEM)),
      fades: faded.length > 0,
      digest: looks.digest([...telling, ...faded].map(place)),
      texts: texts.slice(0, 50).map((each) => each.slice(0, 200).toWellFormed()),
      kept: textsOf(before) ? textsOf(latest) / textsOf(before) : 1,
      has_new_markup: added.some((each) => !shapes.has(shapeOf(each))),
      is_on_click: answers.waitedForClick(control),
      is_blank: ![...latest.values()].some((each) => each.says),
      is_modal: ![null, modal].includes(modals.topmost()),
      frees_page: Boolean(modal && !modals.topmost()),
      effects: [...answers.effects, ...(hasStrayed() ? ["strayed"] : [])],
    };
  }

  return {
    start: answers.start,

    /** Their tags and their words, by which they are found again. @param {string[]} wanted */
    identify: (wanted) => wanted.map((locator) => identity(locators.resolve(locator).element)),
    identity,
    outcome,

    /**
     * Brings the control into sight, and takes the look that its effect is told by.
     * @type {(wanted: Wanted, depth: number) => Promise<object | string>} A string says why it cannot be used.
     */
    async reach(wanted, depth) {
      presses.length = depth;
      answers.operate();
      const control = /** @type {HTMLElement | null} */ (find(wanted));
      if (!control) return "It was not there when the page was loaded again.";
      if (!depth && (scrollX !== origin.left || scrollY !== origin.top)) {
        scrollTo({ ...origin, behavior: "instant" });
        if (pointOn(control)) await answers.settle();
      }
      const point = await approach(control);
      if (!point) return "Something covers it.";
      const hovered = dom.all(`:is(${ITEM}):hover`).at(-1);
      press = {
        control,
        faces: facesOf(control),
        before: looks.take(),
        hadFocus: focused(),
        hovered,
        chosen: chosenBeside(control),
      };
      presses.push(press);
      [stored, modal] = [storage(), modals.topmost()];
      answers.begin();
      const fields = forms.fieldsOf(control);
      return {
        point,
        signature: looks.signature(press.before),
        submits: forms.submits(control),
        fields: fields.length,
        empty_fields: fields.filter((each) => !each.value).length,
        in_dialog: Boolean(dom.closest(control, modals.DIALOG)),
        takes_tab: controls.takesTab(control) && !controls.tabbable(control).some((each) => each !== control),
      };
    },

    /** Empties or fills its fields. What that changes is not the control's effect. @param {boolean} filled */
    async prepare(filled) {
      const steps = await forms.prepare(press.control, filled);
      await answers.settle();
      const point = await approach(press.control);
      const signature = looks.signature(looks.take());
      press.hadFocus = focused();
      answers.begin();
      return { steps, point: press.control.matches(":disabled, [aria-disabled=true]") ? null : point, signature };
    },

    /** Chooses another option of a `<select>`, and returns its label. */
    choose() {
      const select = /** @type {any} */ (press.control);
      const option = [...select.options].findLast((each) => !each.selected && !each.disabled);
      if (option) forms.enter(select, option.value);
      return option?.label.toWellFormed() ?? null;
    },

    /** A tap reaches the page as a click only after its touch has ended. */
    async clicked() {
      for (let frames = 0; frames < 3 && !answers.effects.has("click"); frames++) await dom.nextFrame();
    },

    /** Lets slow timers and intervals run too. */
    async waitLong() {
      for (const name of ["operate", "runSlowTimers", "tick"]) tabbing.hook(name);
      return outcome();
    },

    /** For a control that has left the page's look as it was. The pointer must have moved away. */
    async hadEffect() {
      const [{ control, hadFocus }, now] = [press, focused()];
      const movedFocus = now && now !== hadFocus && !dom.within(now, control) && !dom.within(control, now);
      if (now !== hadFocus) /** @type {HTMLElement | null} */ (now)?.blur();
      await answers.settle();
      return Boolean(movedFocus) || storage() !== stored || answers.hasChanged(control, hadFocus);
    },

    /** @param {string} attribute */
    mark(attribute) {
      const fresh = new Set(added);
      /** @type {(element: Element, value: string) => void} */
      function markAll(element, value) {
        element.setAttribute(attribute, value);
        if (press.before.has(element) || element.localName === "svg") return;
        for (const child of dom.childrenOf(element)) {
          const inner = /** @type {Element} */ (child);
          if (child.nodeType === Node.ELEMENT_NODE && (fresh.has(inner) || !latest.has(inner))) markAll(inner, "");
        }
      }
      for (const each of faded) each.setAttribute(attribute, "faded");
      for (const each of added) if (!each.hasAttribute(attribute)) markAll(each, "top");
    },

    /** The page's signature. What focus shows on the page at rest is taken away, unless it is one of the known. @param {number[]} known */
    async signature(known) {
      await answers.settle();
      const [own, now] = [looks.signature(looks.take()), /** @type {HTMLElement | null} */ (focused())];
      if (known.includes(own) || !(now && presses[0].before.has(now))) return own;
      now.blur();
      await answers.settle();
      return looks.signature(looks.take());
    },

    /** The point to tap for one way of undoing the press at this level. @type {(way: "again" | "chosen" | "close", depth: number) => Promise<number[] | null>} */
    async wayBack(way, depth) {
      const { control, before, chosen } = presses[depth];
      const closers = () => dom.all(controls.ANY).filter((each) => !before.has(each) && CLOSES.test(nameOf(each)));
      const element = { again: () => control, chosen: () => chosen, close: () => closers().findLast(pointOn) }[way]();
      return element?.isConnected ? approach(element) : null;
    },

    focus() {
      press.control.focus({ preventScroll: true });
      return dom.within(focused(), press.control);
    },

    /** Whether Tab reaches something in what has opened, and whether focus is on or within one of its items. */
    items() {
      const [own, now] = [tops(), focused()];
      /** @param {Element | null | undefined} element */
      const isInside = (element) => Boolean(element) && own.some((top) => dom.within(element ?? null, top));
      /** In a menu or a list, only a native control is sure to act on a key. @param {Element} each */
      const isOwnStop = (each) =>
        controls.takesTab(each) &&
        !controls.isGuard(each) &&
        (each.matches(controls.NATIVE) || !dom.closest(each, "[role=menu], [role=listbox]"));
      const active = now?.ariaActiveDescendantElement;
      return {
        take_tab: dom.all(controls.FOCUSABLE).some((each) => isInside(each) && isOwnStop(each)),
        have_focus: Boolean(active) || (isInside(now) && Boolean(now?.matches(ITEM))),
        is_native: Boolean(!active && now?.matches(controls.NATIVE)),
      };
    },

    /** The input that follows has an effect of its own. */
    async afresh() {
      await answers.settle();
      answers.begin();
    },
    async afterKey() {
      await answers.settle();
      return answers.records.length > 0 || answers.effects.size > 0;
    },

    touched: () =>
      [press.control, press.hadFocus, press.hovered].flatMap((each) => (each ? facesOf(each) : [])).map(tabbing.rectOf),
    box: () => tabbing.rectOf(facesOf(press.control)[0] ?? press.control),
  };
})();
