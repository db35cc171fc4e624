// A quick look for spots where the layout may be broken. It errs towards too many: the rules decide, on the whole layout.
/// <reference path="../page/library/controls.js" />
(() => {
  const PICTURE = "img, svg, canvas, video, iframe";
  const LANGUAGE = /[\p{L}\p{N}]/u;
  const ANYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  const PINHOLE = 2;
  const BAND = 64;
  const MOST_IN_BAND = 200;
  const MOST_SPOTS = 2000;

  const numbers = new WeakMap();
  let count = 0;
  const numberOf = (node) => numbers.get(node) ?? (numbers.set(node, ++count), count);

  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const widthOf = (box) => Math.max(0, box.right - box.left);
  const heightOf = (box) => Math.max(0, box.bottom - box.top);
  const areaOf = (box) => widthOf(box) * heightOf(box);

  class Look {
    spots = new Map();
    // The lines of text, and the boxes of controls. Each is { node, box, slack, room }.
    parts = [];
    surfaces = [];
    range = document.createRange();

    constructor(limits) {
      this.limits = limits;
    }

    note(kind, key, amount, box) {
      const known = this.spots.get(key);
      if (known ? known.amount >= amount : this.spots.size >= MOST_SPOTS) return;
      this.spots.set(key, { kind, amount, box: [box.left + scrollX, box.top + scrollY, widthOf(box), heightOf(box)] });
    }

    page() {
      const root = document.documentElement;
      const scroller = document.scrollingElement ?? root;
      const owner = getComputedStyle(root).overflow === "visible" && document.body ? document.body : root;
      const locked = /hidden|clip/.test(getComputedStyle(owner).overflowX);
      const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
      const backwards = getComputedStyle(document.body ?? root).direction === "rtl";
      const clip = { ...ANYWHERE, top: -scrollY };
      if (locked || !backwards) clip.left = -scrollX;
      if (locked || backwards) clip.right = innerWidth - scrollX;
      const room = { clip, plane: root, ...travel(scroller) };
      this.viewportOwners = [root, owner];
      this.fixedRoom = { clip: screen, plane: null, up: 0, down: 0 };
      this.element(root, room, room, null);
      if (window === top) this.overflow(root, scroller.scrollWidth - scroller.clientWidth, screen);
      this.collisions();
    }

    // The spot is named after the outermost element that sticks out farthest, so two causes give two ranges.
    overflow(scroller, excess, frame) {
      if (excess <= this.limits.rounding) return;
      const reach = (box) => Math.max(box.right - frame.right, frame.left - box.left);
      let culprit = scroller;
      for (const { node, box, room } of [...this.surfaces, ...this.parts]) {
        if (room.plane === scroller && reach(box) > excess - PINHOLE) culprit = node.nodeType === 1 ? node : node.parentElement ?? scroller;
      }
      while (culprit !== scroller && culprit.parentElement && reach(culprit.parentElement.getBoundingClientRect()) > 1) {
        culprit = culprit.parentElement;
      }
      this.note("wide", `wide ${numberOf(culprit)}`, excess, frame);
    }

    // `inFlow` and `positioned` are the rooms that its parent gives to either kind of child. `card` is the painted box around it.
    element(element, inFlow, positioned, card) {
      const style = getComputedStyle(element);
      const { display, position } = style;
      if (display === "none" || style.opacity === "0") return;
      const room = position === "fixed" ? this.fixedRoom : position === "absolute" ? positioned : inFlow;
      const box = element.getBoundingClientRect();
      const shown = style.visibility === "visible";
      if (position === "fixed") card = null;
      if (shown && box.width > PINHOLE && box.height > PINHOLE) card = this.box(element, style, box, room, card);

      let inner = room;
      if (style.overflow !== "visible" && !/^(inline|contents)$/.test(display) && !this.viewportOwners.includes(element)) {
        if (box.width <= PINHOLE || box.height <= PINHOLE) return;
        inner = roomWithin(element, style, box, room);
        card = null;
      }
      if (element.matches("select, textarea") || style.contentVisibility === "hidden") return;
      const closed = element.localName === "details" && !element.open;
      const holds = position !== "static" || style.transform !== "none";
      for (const child of dom.childrenOf(element)) {
        if (closed && child.localName !== "summary") continue;
        if (child.nodeType === 1) this.element(child, inner, holds ? inner : positioned, card);
        else if (child.nodeType === 3 && shown && LANGUAGE.test(child.data)) this.text(child, style, inner, card);
      }
      if (inner !== room && inner.plane === element && Math.min(box.width / innerWidth, box.height / innerHeight) > this.limits.mainScroller && inner.up + inner.down) {
        this.overflow(element, element.scrollWidth - element.clientWidth, box);
      }
    }

    // Returns the painted box that its children lie in.
    box(element, style, box, room, card) {
      const [isControl, isPicture] = [element.matches(controls.ANY), element.matches(PICTURE)];
      const filled = !dom.isTransparent(style.backgroundColor) || style.backgroundImage !== "none";
      const inline = style.display === "inline" && !isPicture;
      const painted = !inline && (filled || style.borderWidth !== "0px" || style.boxShadow !== "none");
      const seen = common(box, room.clip);
      if (this.viewportOwners.includes(element) || inline) return card;
      const part = { node: element, box, slack: { x: 1, y: 1 }, room };
      if (isControl) this.cut(part, [box]);
      if (isControl || isPicture || painted) this.spill(part, [box], card);
      if (areaOf(seen) && isControl) this.parts.push({ ...part, box: seen });
      if (areaOf(seen) && (filled || isControl || isPicture)) this.surfaces.push({ ...part, box: seen });
      if (element.matches("input, textarea") && (element.value || element.placeholder)) {
        const ems = (element.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight)) / parseFloat(style.fontSize);
        if (this.limits.squeezed * ems < this.limits.wordWidth) this.note("cut", `squeezed ${numberOf(element)}`, this.limits.wordWidth - ems, box);
      }
      return painted ? box : card;
    }

    text(node, style, room, card) {
      this.range.selectNodeContents(node);
      const size = parseFloat(style.fontSize);
      const lines = [...this.range.getClientRects()].filter(areaOf).map(({ left, top, right, bottom, height }) => {
        const leading = Math.max(0, height - this.limits.glyphHeight * size) / 2;
        return { left, right, top: top + leading, bottom: bottom - leading };
      });
      if (!lines.length) return;
      const slack = { x: this.limits.sideSlack * size, y: this.limits.heightSlack * size };
      const whole = { node, box: this.range.getBoundingClientRect(), slack, room };
      if (!room.truncates) this.cut(whole, lines);
      this.spill(whole, lines, card);
      if (lines.length > 1 && lines.every((line) => widthOf(line) <= this.limits.wordWidth * size) && lines.length > node.data.trim().split(/\s+/).length) {
        this.note("narrow", `narrow ${numberOf(node)}`, lines.length, whole.box);
      }
      for (const line of lines) {
        const box = common(line, room.clip);
        if (areaOf(box)) this.parts.push({ ...whole, box });
      }
    }

    cut(part, boxes) {
      const share = shareOutside(boxes, part.room.clip, part.slack);
      if (share) this.note("cut", `${share < 1 ? "cut" : "gone"} ${numberOf(part.node)}`, share, part.box);
    }

    spill(part, boxes, card) {
      const [x, y] = [part.slack.x, part.slack.y].map((each) => Math.min(each, this.limits.leastSpill));
      const share = card && shareOutside(boxes, card, { x, y });
      if (share) this.note("spill", `${share < 1 ? "spill" : "out"} ${numberOf(part.node)}`, share, part.box);
    }

    collisions() {
      const [parts, surfaces] = [banded(this.parts), banded(this.surfaces)];
      for (const [band, members] of parts) {
        for (const [at, part] of members.entries()) {
          for (const other of [...members.slice(at), ...(surfaces.get(band) ?? [])]) {
            if (other !== part && other.room.plane === part.room.plane) this.collision(part, other, common(part.box, other.box));
          }
        }
      }
      for (const bar of this.surfaces.filter(({ room }) => !room.plane).slice(0, MOST_IN_BAND)) {
        for (const part of this.parts) {
          const { box, room } = part;
          const freeBelow = box.top + room.down >= bar.box.bottom && bar.box.bottom + heightOf(box) <= innerHeight;
          const freeAbove = box.bottom - room.up <= bar.box.top && bar.box.top >= heightOf(box);
          if (room.plane && !freeBelow && !freeAbove) this.collision(part, bar, common(box, { ...bar.box, top: box.top, bottom: box.bottom }));
        }
      }
    }

    collision(part, other, both) {
      const twoTexts = part.node.nodeType === 3 && other.node.nodeType === 3;
      const slack = { x: 2 * Math.min(part.slack.x, other.slack.x), y: Math.min(part.slack.y, other.slack.y) };
      if (widthOf(both) < slack.x || heightOf(both) < slack.y) return;
      if (!twoTexts && (dom.within(part.node, other.node) || dom.within(other.node, part.node))) return;
      const share = areaOf(both) / Math.min(areaOf(part.box), twoTexts ? areaOf(other.box) : Infinity);
      this.note("collision", `collision ${numberOf(part.node)} ${numberOf(other.node)}`, share, twoTexts ? both : part.box);
    }
  }

  // How far scrolling can still move what lies in this box.
  const travel = (box) => ({ up: box.scrollHeight - box.clientHeight - box.scrollTop, down: box.scrollTop });

  function roomWithin(element, style, box, outer) {
    const [left, top] = [box.left + element.clientLeft, box.top + element.clientTop];
    const own = { left, top, right: box.right - (parseFloat(style.borderRightWidth) || 0), bottom: box.bottom - (parseFloat(style.borderBottomWidth) || 0) };
    if (style.overflowX === "visible") Object.assign(own, { left: -Infinity, right: Infinity });
    if (style.overflowY === "visible") Object.assign(own, { top: -Infinity, bottom: Infinity });
    const truncates = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
    const room = { ...outer, clip: common(own, outer.clip), truncates };
    if (/auto|scroll/.test(style.overflowX) && element.scrollWidth > element.clientWidth + 1) {
      Object.assign(room.clip, { left: -Infinity, right: Infinity });
      room.plane = element;
    }
    if (/auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 1) {
      Object.assign(room.clip, { top: top - element.scrollTop, bottom: Infinity });
      Object.assign(room, { plane: element }, travel(element));
    }
    return room;
  }

  function shareOutside(boxes, frame, slack) {
    let [whole, lost] = [0, 0];
    for (const box of boxes) {
      const within = common(box, frame);
      whole += areaOf(box);
      if (widthOf(box) - widthOf(within) > slack.x || heightOf(box) - heightOf(within) > slack.y) lost += areaOf(box) - areaOf(within);
    }
    return whole && lost / whole;
  }

  function banded(items) {
    const bands = new Map();
    for (const item of items) {
      const first = Math.floor(item.box.top / BAND);
      for (let band = first; band <= Math.min(item.box.bottom / BAND, first + 10_000); band++) {
        const members = bands.get(band) ?? bands.set(band, []).get(band);
        if (members.length < MOST_IN_BAND) members.push(item);
      }
    }
    return bands;
  }

  return {
    // Each spot by a key that stays the same while the same nodes are involved. `limits` are the rules' own numbers.
    find(limits) {
      const look = new Look(limits);
      if (document.documentElement) look.page();
      return Object.fromEntries(look.spots);
    },
  };
})();
