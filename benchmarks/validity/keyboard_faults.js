// Puts one keyboard fault into a page, on an element that the seed picks. That element gets the id "seeded".
((fault, seed) => {
  const pick = (list) => list[Math.floor(seed * list.length)];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => {
      const { width, height, left } = each.getBoundingClientRect();
      const isOffered = each.tabIndex >= 0 && !each.disabled && !each.closest("[inert], [aria-hidden=true]");
      return isOffered && width > 8 && height > 8 && left >= 0 && each.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
    });
  const controls = shown("a[href], button, select").slice(0, 150);
  const mark = (element) => {
    for (const label of element.labels ?? []) label.htmlFor &&= "seeded";
    return Object.assign(element, { id: "seeded" });
  };
  const pinStyles = (element) => {
    for (const each of [element, ...element.querySelectorAll("*")]) {
      const style = getComputedStyle(each);
      for (const name of ["color", "background-color", "border-color", "box-shadow", "text-decoration", "opacity"]) {
        each.style.setProperty(name, style.getPropertyValue(name), "important");
      }
      each.style.setProperty("outline", "none", "important");
    }
  };

  const faults = {
    "invisible-focus": () => pinStyles(mark(pick(controls))),
    "keyboard-trap"() {
      const element = mark(pick(controls));
      if ((seed * 1000) % 2 < 1) element.addEventListener("keydown", (event) => event.key === "Tab" && event.preventDefault());
      else element.addEventListener("blur", () => setTimeout(() => element.focus(), 20));
    },
    "unreachable-control"() {
      const isOnlyWay = (each) => !each.href || /^#?$/.test(each.getAttribute("href")) || !controls.some((other) => other !== each && other.href === each.href);
      mark(pick(controls.filter(isOnlyWay))).tabIndex = -1;
    },
    "focus-order"() {
      const first = controls[0].getBoundingClientRect();
      mark(pick(controls.filter((each) => each.getBoundingClientRect().top > first.bottom + 100))).tabIndex = 1;
    },
    // A pinned note that appears over the element as it gets focus.
    "obscured-focus"() {
      // A skip link slides in from above the screen, and so out from under the cover.
      const element = mark(pick(controls.filter((each) => each.getBoundingClientRect().top >= 0)));
      const note = document.body.appendChild(document.createElement("div"));
      element.addEventListener("blur", () => (note.style.cssText = ""));
      element.addEventListener("focus", () =>
        requestAnimationFrame(() => {
          const { top, height } = element.getBoundingClientRect();
          note.style.cssText = `position: fixed; z-index: 99999; inset: ${top - 20}px 0 auto; height: ${height + 40}px; background: #345`;
        }),
      );
    },
    // A dialog that fails in one of the three ways. The benchmark's scenario opens it.
    "dialog-focus"() {
      const flaw = pick(["in", "stays", "back"]);
      const opener = Object.assign(document.createElement("button"), { id: "opener", textContent: "Open" });
      const backdrop = document.createElement("div");
      opener.style.cssText = "position: fixed; z-index: 99998; right: 0; bottom: 0";
      backdrop.style.cssText = "position: fixed; z-index: 99999; inset: 0; display: grid; place-items: center; background: #0008";
      backdrop.innerHTML = '<div id="seeded" role="dialog" aria-label="Sure?" style="padding: 48px; background: #fff"><button>Yes</button> <button>No</button></div>';
      const [yes, no] = backdrop.querySelectorAll("button");
      opener.onclick = () => (document.body.append(backdrop), flaw !== "in" && yes.focus());
      backdrop.onkeydown = (event) => {
        if (event.key === "Escape") backdrop.remove(), flaw !== "back" && opener.focus();
        if (event.key === "Tab" && flaw !== "stays") event.preventDefault(), (event.target === yes ? no : yes).focus();
      };
      document.body.append(opener);
    },
  };
  try {
    faults[fault]();
  } catch {
    document.body.append("No element suits this fault.");
  }
})
