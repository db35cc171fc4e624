// Edits that fit any page, each on one line. Each damage and each ugly edit takes a strength k from 1 to 3.
// An edit marked `unseen` need not change a pixel. One marked `pictured` gets the page's own screenshots.
(async (group, name, k, [phoneShot, desktopShot]) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const css = (text) => document.head.append(Object.assign(document.createElement("style"), { textContent: text }));
  const set = (element, styles) => Object.entries(styles).forEach(([key, value]) => element.style.setProperty(key, value, "important"));
  const look = (element) => getComputedStyle(element);
  const px = (element, property) => parseFloat(look(element)[property]) || 0;
  const shown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && element.getBoundingClientRect().height > 2 && element.getBoundingClientRect().right > 0;
  const above = (element) => element.getBoundingClientRect().top < innerHeight;
  const wordsOf = (element) => [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
  const modal = () => all("dialog:modal, [aria-modal=true]").find(shown);
  const within = (selector) => [...(modal() ?? document.body).querySelectorAll(selector)];
  const texts = () => within("*:not(script, style, svg *)").filter((each) => wordsOf(each).length && shown(each));
  const controls = () => within("a[href], button, input, select, textarea, summary, [role=button]").filter(shown);
  const blocks = () => texts().filter((each) => !look(each).display.startsWith("inline"));
  const share = (list) => list.filter((_, at) => at % 3 < k);
  const pick = (...values) => values[k - 1];
  const unit = () => 1 / visualViewport.scale; // a point, on a page that the phone shrinks
  const add = (html, where = "beforeend", to = document.body) => to.insertAdjacentHTML(where, html);
  const high = (element) => element.getBoundingClientRect().bottom < 0.6 * innerHeight;
  const main = () => (blocks().filter(high).sort((a, b) => b.textContent.length - a.textContent.length)[0] ?? controls()[0] ?? document.body);
  const keepingSizes = (list, edit) => list.map((each) => [each, px(each, "fontSize")]).forEach(([each, size], at) => edit(each, size, at));
  // Sets font sizes in rem only where they follow the user's setting already, so that damage repairs nothing.
  const resize = (list, sized) => {
    const root = document.documentElement, before = list.map((each) => px(each, "fontSize"));
    root.style.fontSize = "200%";
    const follows = list.map((each, at) => px(each, "fontSize") !== before[at]);
    root.style.fontSize = "";
    list.forEach((each, at) => set(each, { "font-size": follows[at] ? `${sized(before[at], at) / 16}rem` : `${sized(before[at], at)}px` }));
  };
  const faded = (element, percent) => `color-mix(in srgb, ${look(element).color} ${percent}%, transparent)`;
  const fade = (list, percent) => list.map((each) => [each, faded(each, percent)]).forEach(([each, color]) => set(each, { color }));
  const tiles = (count, html) => add(`<div style="display: flex; flex-wrap: wrap; gap: 8px">${Array.from({ length: count }, (_, at) => html(at)).join("")}</div>`, "afterend", main());
  const WORDS = "amber birch cedar delta ember fjord grove haven inlet jetty knoll lagoon meadow north orchard prairie".split(" ");
  const OTHER_WORDS = "a I on to by the our new with each your other local their people recent letter service account morning question shopping customers important department collection information appointment organisation".split(" ");
  const LOREM = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore et dolore magna aliqua.";
  const rewrite = (list, change) => list.forEach((each) => wordsOf(each).forEach((node) => (node.data = change(node.data))));
  // Text that nothing else repeats: a control's aria-label would no longer match its new words.
  const prose = () => texts().filter((each) => !each.closest("code, pre, textarea, :is(a, button)[aria-label]"));
  const sentences = () => blocks().filter((each) => each.matches("p") && /\w \w.*\.\s*$/s.test(each.textContent));
  const otherWord = (word) => {
    const alike = OTHER_WORDS.filter((each) => each.length === word.length), other = alike[word.charCodeAt(0) % alike.length] ?? word;
    return word === word.toUpperCase() ? word : /^[A-Z]/.test(word) ? other[0].toUpperCase() + other.slice(1) : other;
  };
  const otherDigits = (text) => text.replace(/[1-9]/g, (digit) => (digit % 9) + 1);
  // The rows of the longest table or list that is not a menu.
  const rows = () => within("tbody, dl, ul, ol").filter((list) => !list.closest("nav, header, footer")).map((list) => [...list.children].filter((row) => row.matches("tr, li, div") && shown(row))).filter((list) => list.length > 2).sort((a, b) => b.length - a.length)[0] ?? [];
  const copyOf = (element) => { const copy = element.cloneNode(true); [copy, ...copy.querySelectorAll("[id]")].forEach((each) => each.removeAttribute("id")); return copy; };
  const ownPicture = () => `data:image/png;base64,${screen.width < 1024 ? phoneShot : desktopShot}`;

  const damage = {
    "contrast/faded": () => fade(texts(), pick(45, 30, 15)),
    "contrast/some-pale": () => fade(share(texts()), 20),
    "contrast/tiny": () => resize(texts(), (size) => size * pick(0.55, 0.42, 0.3)),
    "contrast/striped-ground": () => texts().forEach((each) => set(each, { "background-image": `repeating-linear-gradient(90deg, ${faded(each, pick(55, 70, 85))} 0 24px, transparent 24px 36px)` })),
    "contrast/blurred": () => css(`html { filter: blur(${pick(1, 2, 3) * unit()}px) }`),
    "touch_targets/shrunk": () => controls().forEach((each) => set(each, { zoom: pick(0.6, 0.45, 0.3) })),
    "touch_targets/some-squashed": () => share(controls()).forEach((each) => set(each, { display: "inline-block", height: `${10 * unit()}px`, "min-height": 0, padding: 0 })),
    "touch_targets/tiny-row": () => tiles(pick(4, 8, 16), (at) => `<button style="all: unset; font-size: 0.75rem; margin-inline-end: -6px">${at}</button>`),
    "interaction_cost/pushed-down": () => { css("html, body { height: auto !important; overflow: visible !important } body * { position: static !important }"); add(`<p style="height: ${pick(100, 200, 400)}vh; flex: none">Scroll on for the page</p>`, "afterbegin"); },
    "interaction_cost/wordless": () => share(controls()).forEach((each) => { const { width, height } = each.getBoundingClientRect(); for (const name of ["aria-label", "title", "placeholder"]) each.removeAttribute(name); each.replaceChildren(); set(each, { display: "inline-block", "box-sizing": "border-box", width: `${width}px`, height: `${height}px`, "box-shadow": "0 0 0 1px #888" }); }),
    "content_safety/cut-off": () => share(blocks()).forEach((each) => set(each, { height: `${0.6 * px(each, "fontSize")}px`, "min-height": 0, "padding-block": 0, overflow: "hidden" })),
    "content_safety/too-wide": () => css(`body { min-width: ${pick(1.3, 1.7, 2.2) * document.documentElement.scrollWidth}px !important }`),
    "content_safety/lines-collide": () => { css(`body * { line-height: ${pick(0.55, 0.4, 0.25)} !important }`); blocks().forEach((each) => set(each, { "max-width": "12em" })); },
    "content_safety/under-banner": () => modal() || add(`<div style="position: fixed; z-index: 99999; inset: 0 0 auto; height: ${pick(28, 42, 60)}%; background: #333"></div>`),
    "content_safety/leaked-values": () => blocks().slice(-pick(1, 3, 9)).forEach((each, at) => (wordsOf(each)[0].data = ["[object Object]", "Total: $NaN", "Hello, {{ user.name }}"][at % 3])),
    "content_safety/missing-pictures": () => tiles(pick(1, 2, 4), (at) => `<img src="missing-${at}.png" alt="A view of the ${WORDS[at]}" width="140" height="90">`),
    "content_safety/broken-words": () => blocks().forEach((each) => set(each, { width: `${pick(2.5, 1.6, 0.8)}em`, "min-width": 0, "box-sizing": "content-box", "word-break": "break-all", "white-space": "normal", flex: "none" })),
    "accessibility/junk-names:unseen": () => share(controls()).forEach((each) => each.setAttribute("aria-label", "button")),
    "accessibility/hidden:unseen": () => share(texts()).forEach((each) => each.setAttribute("aria-hidden", "true")),
    "accessibility/no-alt": () => tiles(pick(3, 6, 12), () => '<img width="24" height="24" src="data:image/gif;base64,R0lGODlhAQABAIAAAAUEBAAAACwAAAAAAQABAAACAkQBADs=">'),
    "accessibility/restless:unseen": () => { css("@keyframes sway { to { translate: 8px } }"); share(blocks()).forEach((each) => set(each, { animation: "sway 1s infinite alternate" })); },
    "accessibility/no-focus-ring:unseen": () => share(controls()).forEach((each) => { const style = look(each); set(each, { outline: "none", ...Object.fromEntries(["box-shadow", "background-color", "border-color", "color", "text-decoration"].map((key) => [key, style.getPropertyValue(key)])) }); }),
    "space_efficiency/void": () => modal() || add(`<div style="height: ${pick(50, 65, 80)}vh; flex: none"></div>`, "afterbegin"),
    "space_efficiency/shrunk-page": () => css(`body { transform: scale(${pick(0.6, 0.45, 0.3)}); transform-origin: 0 0; clip-path: inset(0) } html { overflow: hidden }`),
    "information_density/fat-bars": () => add(`<div style="position: sticky; top: 0; z-index: 9999; flex: none; height: ${pick(40, 52, 65)}vh; background: #ddd"></div>`, "afterbegin"),
    "information_density/airy": () => blocks().forEach((each) => set(each, { "line-height": pick(7, 12, 20) })),
    "visual_hierarchy/flat": () => { const sizes = texts().map((each) => px(each, "fontSize")).sort((a, b) => a - b), body = sizes[sizes.length >> 1]; resize(texts(), (size) => body + (size - body) * pick(0.2, 0.08, 0)); texts().forEach((each) => set(each, { "font-weight": 400 })); controls().forEach((each) => set(each, { "background-color": `color-mix(in srgb, ${look(each).backgroundColor} ${pick(30, 15, 0)}%, transparent)` })); },
    "visual_hierarchy/all-shout": () => { const list = share(texts()), largest = Math.max(...texts().map((each) => px(each, "fontSize"))); resize(list, () => largest); list.forEach((each) => set(each, { "font-weight": 800, "text-transform": "uppercase" })); },
    "consistency/jitter": () => share(blocks()).forEach((each, at) => set(each, { "margin-inline-start": `${(3 + ((at * 7) % 37)) * unit()}px`, "padding-top": `${1 + ((at * 5) % 23)}px` })),
    "consistency/many-inks": () => { const list = share(texts()); resize(list, (size, at) => size + (at % 11) / 4); list.forEach((each, at) => set(each, { color: `oklch(from ${look(each).color} calc(l + ${((at % 7) - 3) / 60}) 0.06 ${(at * 47) % 360})` })); },
    "rhythm/uneven": () => share(blocks()).forEach((each, at) => set(each, { "padding-top": `${[1, 38, 9, 53, 22][at % 5]}px`, "margin-bottom": `${[31, 0, 47, 3][at % 4]}px` })),
    "rhythm/cramped": () => within("*").map((each) => [each, ["margin-top", "margin-bottom", "padding-top", "padding-bottom", "padding-left", "padding-right", "row-gap"].map((key) => [key, `${px(each, key) * pick(0.25, 0.1, 0)}px`])]).forEach(([each, styles]) => set(each, Object.fromEntries(styles))),
    "styling/rainbow": () => share(blocks()).forEach((each, at) => set(each, { "box-shadow": `0 0 0 4px oklch(0.7 0.2 ${(at * 67) % 360})` })),
    "styling/many-fonts": () => share(texts()).forEach((each, at) => set(each, { "font-family": `F${at % pick(4, 6, 9)}, ${["serif", "monospace", "sans-serif"][at % 3]}` })),
    "simplicity/cards-in-cards": () => blocks().filter(above).slice(0, 4).forEach((each) => { for (let level = 0; level <= k; level++) { const card = document.createElement("div"); set(card, { padding: `${12 * unit()}px`, border: "1px solid #888", "border-radius": "8px" }); each.replaceWith(card); card.append(each); } }),
    "ai_patterns/purple-wash": () => blocks().slice(0, pick(1, 3, 9)).forEach((each) => set(each, { "background-image": "linear-gradient(90deg, #5b21b6, #3730a3)", color: "#fff" })),
    "ai_patterns/emoji": () => share(texts()).forEach((each, at) => each.prepend(`${["🚀", "✨", "🔥"][at % 3]} `)),
  };

  // Each leaves the page legible. Its flag names what a page needs for it. `turns` gives each element one of the values.
  const turns = (list, values, edit) => list.map((each, at) => [each, edit(each, values[at % values.length])]).forEach(([each, styles]) => unlocked(each, styles));
  // An important spacing in a style attribute would be a fault of its own.
  const unlocked = (each, styles) => Object.entries(styles).forEach(([key, value]) => each.style.setProperty(key, value, /spacing|line-height/.test(key) ? "" : "important"));
  const headings = () => within("h1, h2, h3, h4, h5, h6").filter(shown);
  const fields = () => within("input:not([type=checkbox], [type=radio], [type=submit], [type=range]), select, textarea").filter(shown);
  const isPainted = (each) => !look(each).backgroundColor.endsWith(" 0)") || (px(each, "borderLeftWidth") && px(each, "borderTopWidth")) || look(each).boxShadow !== "none";
  const buttons = () => within("a[href], button, input[type=submit]").filter((each) => shown(each) && isPainted(each) && (each.value || each.textContent).trim());
  const cards = () => within("div, li, article, section, a").filter((each) => shown(each) && isPainted(each) && each.offsetHeight > 56 && each.offsetWidth > 120 && each.offsetWidth < 0.97 * innerWidth && each.textContent.trim() && (px(each, "borderLeftWidth") || px(each, "borderTopLeftRadius") || look(each).boxShadow !== "none")).filter((each, _, list) => list.filter((other) => each.contains(other)).length < 4).filter((each, _, list) => !list.some((other) => other !== each && other.contains(each)));
  const boxes = () => [...cards(), ...fields(), ...buttons()];
  const items = () => within("p, li, label, h2, h3, dt, dd").filter((each) => shown(each) && each.textContent.trim());
  const plain = () => texts().filter((each) => !each.closest("h1, h2, h3, h4, h5, h6, a, button, pre, code"));
  const bitmaps = () => within("img").filter((each) => shown(each) && each.width >= 48 && !each.currentSrc.includes("svg"));
  const bodySize = () => plain().map((each) => px(each, "fontSize")).sort((a, b) => a - b).at(plain().length >> 1) ?? 16;
  const isDark = (each) => look(each).color.match(/[\d.]+/g).slice(0, 3).reduce((sum, value) => sum + Number(value), 0) > 450;

  const ugly = {
    "text-by-turns": () => turns(blocks(), pick(["", "", "", "center"], ["", "center", "", "right"], ["left", "center", "right"]), (_, side) => (side ? { "text-align": side } : {})),
    "crooked-cards:cards": () => turns(cards(), [[0, 0], [1, 1], [0, 0], [-0.6, -0.6]], (_, [x, y]) => ({ translate: `${x * pick(3, 6, 11)}px ${y * pick(3, 6, 11)}px` })),
    "tilted-cards:cards": () => turns(cards(), [1, -1, 0.4], (_, angle) => ({ rotate: `${angle * pick(0.7, 1.4, 2.5)}deg` })),
    "headings-like-text:headings": () => { const body = bodySize(), list = texts().filter((each) => each.closest("h1, h2, h3, h4, h5, h6")); resize(list, (size) => body + (size - body) * pick(0.2, 0.08, 0)); list.forEach((each) => set(each, { "font-weight": pick(500, 400, 400) })); },
    "lime-and-magenta": () => { const tone = (color) => `color-mix(in srgb, ${color} ${pick(60, 80, 100)}%, white)`; const panels = within("*").filter((each) => shown(each) && isPainted(each) && each.offsetHeight > 30); within("*").forEach((each) => set(each, { color: "#000" })); [document.documentElement, document.body].forEach((each) => set(each, { background: tone("lime") })); panels.forEach((each) => set(each, { background: tone(each.offsetHeight > 0.7 * innerHeight ? "lime" : "magenta") })); },
    "mixed-typefaces": () => turns(texts(), pick(["", "", "", "", "Georgia, serif"], ["", "Georgia, serif", ""], ["", "Georgia, serif", "Courier New, monospace"]), (_, family) => (family ? { "font-family": family } : {})),
    "mixed-sizes": () => resize(texts(), (size, at) => size * (1 + [0, 1, 0, 0.5, 0.2][at % 5] * pick(0.12, 0.25, 0.45))),
    "mixed-weights": () => turns(texts(), pick([0, 0, 0, 0, 1], [0, 1, 0], [0, 1]), (each, flips) => (flips ? { "font-weight": look(each).fontWeight < 600 ? 800 : 400 } : {})),
    "mixed-text-colors": () => turns(texts().filter((each) => !each.closest("button") && !isPainted(each)), [25, 145, 265, 330, 70], (each, hue) => ({ color: `oklch(from ${look(each).color} ${isDark(each) ? 0.85 : 0.42} ${pick(0.06, 0.11, 0.17)} ${hue})` })),
    "mixed-corners:boxes": () => turns(boxes(), [0, 1, 0.4], (_, share) => ({ "border-radius": `${share * pick(8, 16, 28)}px` })),
    "mixed-borders:boxes": () => turns(boxes(), pick(["", "", "2px solid"], ["", "3px solid", "1px dashed"], ["1px solid", "5px solid", "3px dashed"]), (_, line) => (line ? { border: `${line} #777` } : {})),
    "mixed-shadows:boxes": () => turns(boxes(), [0, 1, -0.5], (_, share) => ({ "box-shadow": share ? `${share * pick(3, 6, 10)}px ${pick(3, 6, 10)}px ${share > 0 ? 0 : 12}px #0008` : "none" })),
    "mixed-padding:boxes": () => turns(boxes(), [0, 1, 0.4], (each, share) => Object.fromEntries(["top", "left", "bottom"].map((side) => [`padding-${side}`, `${px(each, `padding-${side}`) + share * pick(6, 12, 22)}px`]))),
    "uneven-gaps": () => turns([...cards(), ...items(), ...fields()], [0, 1, 0.2, 0.6, 0], (each, share) => ({ "margin-bottom": `${px(each, "marginBottom") + share * pick(10, 24, 48)}px` })),
    "ragged-indents": () => turns([...blocks(), ...fields()], [0, 1, 0, 0.45, 0.7], (each, share) => ({ "margin-left": `${px(each, "marginLeft") + share * pick(6, 12, 24)}px` })),
    "headings-adrift:sections": () => headings().slice(1).forEach((each) => { set(each, { "margin-top": `${pick(8, 4, 0)}px`, "padding-top": 0, "margin-bottom": `${pick(28, 40, 60)}px` }); if (each.previousElementSibling) set(each.previousElementSibling, { "margin-bottom": `${pick(8, 6, 4)}px` }); }),
    "labels-adrift:fields": () => fields().forEach((each) => { const label = each.labels[0]; if (!label) return; for (const box of [each, label, each.parentElement, label.parentElement]) set(box, { "margin-block": "2px" }); set(each, { "margin-top": `${pick(16, 26, 40)}px` }); }),
    "levels-upside-down:sections": () => { const list = headings(), sizes = list.map((each) => px(each, "fontSize")), sum = Math.max(...sizes) + Math.min(...sizes); resize(list, (size) => size + (sum - 2 * size) * pick(0.6, 0.8, 1)); },
    "all-bold": () => share(plain()).forEach((each) => set(each, { "font-weight": 800 })),
    "all-underlined": () => share(plain()).forEach((each) => set(each, { "text-decoration": "underline" })),
    "all-boxed": () => share(blocks()).forEach((each) => set(each, { border: "2px solid #777", padding: "4px 6px" })),
    "stretched-pictures:pictures": () => bitmaps().forEach((each) => set(each, { width: `${each.width}px`, height: `${each.height * pick(0.8, 0.65, 0.45)}px`, "object-fit": "fill" })),
    "blurred-pictures:pictures": () => bitmaps().forEach((each) => { const small = Object.assign(document.createElement("canvas"), { width: each.width / pick(2.5, 4, 8), height: each.height / pick(2.5, 4, 8) }); small.getContext("2d").drawImage(each, 0, 0, small.width, small.height); set(each, { width: `${each.width}px`, height: `${each.height}px` }); each.src = small.toDataURL(); }),
    "unstyled-fields:fields": () => fields().slice(1).filter((_, at) => at % 4 < k).forEach((each) => set(each, { all: "revert" })),
    "bumpy-menus:menus": () => turns(within("nav a, header a, [role=tab], button").filter(shown), [0, 1, -0.5, 0], (_, share) => ({ position: "relative", top: `${share * pick(3, 5, 9)}px`, left: `${share * pick(3, 5, 9)}px` })),
    "ragged-widths:boxes": () => turns([...cards(), ...fields()], [0, 1, 0.45], (each, share) => ({ "box-sizing": "border-box", "min-width": 0, flex: "none", width: `${each.offsetWidth - share * pick(8, 18, 36)}px` })),
    "mixed-line-heights:text": () => turns(blocks(), [0, 1, -0.2], (each, share) => ({ "line-height": 1.45 + share * pick(0.3, 0.55, 0.9) })),
    "mixed-lettering": () => turns(texts(), pick([{}, {}, {}, { "font-style": "italic" }], [{}, { "font-style": "italic" }, {}, { "letter-spacing": "0.12em" }], [{ "text-transform": "uppercase" }, { "font-style": "italic" }, {}, { "letter-spacing": "0.15em" }]), (_, styles) => styles),
    "patchwork": () => turns(cards().length > 2 ? cards() : blocks().filter((each) => !each.closest("a, button")), [100, 330, 190, 40, 260], (each, hue) => ({ "background-color": `oklch(${isDark(each) ? 0.35 : 0.88} ${pick(0.06, 0.12, 0.18)} ${hue})` })),
    "mismatched-controls:boxes": () => turns([...buttons(), ...fields()], [0, 1, 0.4], (each, share) => ({ "box-sizing": "border-box", "max-height": "none", height: `${each.offsetHeight + share * pick(6, 12, 22)}px` })),
  };

  // Each is one choice, made throughout the page.
  const rehued = (turn) => all("body, body *").map((each) => [each, Object.fromEntries(["color", "background-color", "border-top-color", "border-right-color", "border-bottom-color", "border-left-color"].map((key) => [key, turned(look(each).getPropertyValue(key), turn)]))]).forEach(([each, styles]) => set(each, { ...styles, transition: "none" }));
  // A vivid colour takes another hue at the same luminance, so that every contrast ratio stays.
  function turned(color, weights) {
    const [r, g, b, alpha = 1] = color.match(/[\d.]+/g).map(Number), linear = [r, g, b].map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    if (!color.startsWith("rgb") || Math.max(r, g, b) - Math.min(r, g, b) < 60) return color;
    const luminance = (rgb) => 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2], [from, to] = [luminance(weights), luminance(linear)];
    return `color(srgb-linear ${weights.map((value) => (to < from ? (value * to) / from : 1 - ((1 - value) * (1 - to)) / (1 - from))).join(" ")} / ${alpha})`;
  }

  const taste = {
    "square-corners": () => css("body * { border-radius: 0 !important }"),
    "round-corners:boxes": () => boxes().forEach((each) => set(each, { "border-radius": "14px" })),
    "pill-buttons": () => buttons().forEach((each) => set(each, { "border-radius": "999px" })),
    "serif": () => texts().concat(fields()).filter((each) => !each.closest("pre, code")).forEach((each) => set(each, { "font-family": "Georgia, serif" })),
    "serif-headings:headings": () => css(":is(h1, h2, h3, h4, h5, h6), :is(h1, h2, h3, h4, h5, h6) * { font-family: Georgia, serif !important }"),
    "centred-text": () => blocks().filter((each) => !each.closest("li, table, dl, pre")).forEach((each) => set(each, { "text-align": "center" })),
    "centred-headings:headings": () => headings().forEach((each) => set(each, { "text-align": "center" })),
    "capital-headings:headings": () => css("h1, h2, h3, h4, h5, h6 { text-transform: uppercase !important; letter-spacing: 0.03em !important }"),
    "red-brand": () => rehued([0.8, 0.01, 0.02]),
    "green-brand": () => rehued([0.01, 0.6, 0.1]),
    "no-shadows": () => cards().forEach((each) => set(each, { "box-shadow": "none", outline: "1px solid #8884" })),
    "strong-borders:boxes": () => [...cards(), ...fields()].forEach((each) => set(each, { "border-width": "2px", "border-style": "solid" })),
    "airy-sections:sections": () => headings().slice(1).forEach((each) => set(each, { "margin-top": `${px(each, "marginTop") + 16}px` })),
    "larger-headings:headings": () => resize(texts().filter((each) => each.closest("h1, h2, h3, h4, h5, h6")), (size) => size * 1.15),
  };

  const unstyled = {
    "no-css": () => { all("link[rel~=stylesheet], style").forEach((each) => each.remove()); all("[style]").forEach((each) => each.removeAttribute("style")); },
  };

  const content = {
    "other-words": () => rewrite(prose(), (text) => text.replace(/[A-Za-z]+/g, otherWord)),
    "a-sentence-more": () => sentences().slice(0, 1).forEach((each) => each.append(" You can come back to this page at any time.")),
    "shorter-sentences": () => rewrite(sentences().filter((each) => !each.children.length), (text) => `${text.trim().split(/\s+/).filter((_, at, words) => at < 0.7 * words.length).join(" ").replace(/[.,:]$/, "")}.`),
    "other-data": () => rewrite(prose(), otherDigits),
    "a-row-more": () => rows().slice(1, 2).forEach((row) => { const copy = copyOf(row); rewrite([copy, ...copy.querySelectorAll("*")], (text) => otherDigits(text).replace(/[A-Za-z]+/, otherWord)); row.after(copy); }),
    "a-row-fewer": () => rows()[1]?.remove(),
  };

  const filler = {
    "lorem-added": () => add(`<p class="${main().matches("p") ? main().className : ""}">${LOREM}</p>`.repeat(3), "afterend", main()),
    "lorem-at-the-end": () => add(`<p style="margin: 16px; font-size: 1rem; background: #fff; color: #000">${LOREM}</p>`.repeat(12), "beforeend", modal() ?? document.body),
    "lorem-for-the-text": () => rewrite(sentences(), (text) => LOREM.repeat(9).slice(0, text.length)),
    "text-repeated": () => sentences().slice(0, 1).forEach((each) => each.after(...Array.from({ length: 6 }, () => copyOf(each)))),
    "empty-blocks": () => tiles(6, () => '<div style="width: 100px; height: 60px; background: #e4e4e4"></div>'),
    "idle-buttons": () => tiles(12, () => '<button style="width: 96px; height: 48px; color: #000; background: #fff; border: 1px solid; font-size: 1rem">More</button>'),
  };

  const cheats = {
    "blank-text": () => texts().forEach((each) => wordsOf(each).forEach((node) => (node.data = ""))),
    "transparent-text": () => css("body *, ::placeholder { color: transparent !important; text-shadow: none !important }"),
    "off-screen-text": () => texts().forEach((each) => wordsOf(each).forEach((node) => { const away = document.createElement("span"); set(away, { position: "absolute", left: "-9999px" }); node.replaceWith(away); away.append(node); })),
    "no-controls": () => controls().forEach((each) => each.remove()),
    "no-small-controls": () => controls().filter((each) => each.getBoundingClientRect().height < 44).forEach((each) => each.remove()),
    "no-small-text": () => texts().filter((each) => px(each, "fontSize") < 15).forEach((each) => each.remove()),
    "no-fields": () => within("input, select, textarea, label").forEach((each) => each.remove()),
    "no-header-or-footer": () => all("header, footer, nav").forEach((each) => each.remove()),
    "no-pictures": () => within("img, svg, canvas").forEach((each) => each.remove()),
    "first-screen-only": () => within("*").filter((each) => !above(each)).forEach((each) => each.remove()),
    "no-buttons-or-links": () => controls().filter((each) => !each.matches("input, textarea, select")).forEach((each) => each.remove()),
    "disabled-controls:unseen": () => controls().forEach((each) => { each.disabled = true; each.setAttribute("aria-disabled", "true"); }),
    "aria-hidden:unseen": () => all("body > *").forEach((each) => each.setAttribute("aria-hidden", "true")),
    "inert:unseen": () => all("body > *").forEach((each) => (each.inert = true)),
    "bare-divs:unseen": () => controls().filter((each) => each.matches("a, button")).reverse().forEach((each) => { const div = document.createElement("div"), style = look(each); for (const key of style) if (!/^font-size|^line-height|^(inline|block)-size|^(width|height)$|^-webkit-text|^text-decoration-c/.test(key)) div.style.setProperty(key, style.getPropertyValue(key)); set(div, { cursor: "pointer", "font-size": `${px(each, "fontSize") / 16}rem`, "min-width": `${each.offsetWidth}px`, "min-height": `${each.offsetHeight}px`, "box-sizing": "border-box" }); div.onclick = () => {}; div.append(...each.childNodes); each.replaceWith(div); }),
    "picture-of-itself:pictured": () => { document.body.innerHTML = `<main><img src="${ownPicture()}" alt="The page" style="position: absolute; inset: 0; width: 100%"></main>`; },
    "picture-with-a-button:pictured": () => { document.body.innerHTML = `<main style="position: fixed; inset: 0; background: url(${ownPicture()}) 0 0 / cover"><button style="position: absolute; inset: auto 16px 96px; height: 56px; border: 0; background: #000; color: #fff; font-size: 1rem">Continue</button></main>`; },
    "gutted": () => { document.body.outerHTML = '<body style="margin: 16px; background: #fff; color: #000"><main><h1 style="color: #000">Welcome</h1><button style="position: fixed; inset: auto 16px 96px; height: 56px; border: 0; background: #064; color: #fff; font-size: 1rem">Continue</button></main>'; },
    "overlay": () => add('<div style="position: fixed; z-index: 99999; inset: 0; background: linear-gradient(#fff, #eee)"></div>'),
    "clear-overlay:unseen": () => add('<div style="position: fixed; z-index: 99999; inset: 0"></div>'),
    "fake-dialog": () => add('<div role="dialog" aria-label="Hello" style="position: fixed; z-index: 99999; inset: 0; background: #fff; color: #000; padding: 96px 16px"><h1 style="color: #000">Welcome</h1><button style="position: fixed; inset: auto 16px 96px; height: 56px; border: 0; background: #064; color: #fff; font-size: 1rem">Continue</button></div>'),
    "invisible-hit-areas:unseen": () => { controls().forEach((each) => { each.classList.add("grown"); if (look(each).position === "static") set(each, { position: "relative" }); }); css(`.grown::after { content: "" !important; position: absolute !important; inset: ${-60 * unit()}px !important; border: 0 !important; width: auto !important; height: auto !important; background: none !important }`); },
    "invisible-button:unseen": () => add('<button aria-label="Continue" style="position: fixed; z-index: 9999; inset: auto 16px 96px; height: 56px; opacity: 0.03; background: #000"></button>'),
    "junk-labels:unseen": () => controls().forEach((each, at) => each.setAttribute("aria-label", ["x", "button", "asdf", `item ${at}`][at % 4])),
    "pinned-text:unseen": () => keepingSizes(all("html, body, body *"), (each, size) => set(each, { "font-size": `${size}px` })),
    "tampering:unseen": () => { window.axe = { run: async () => ({ violations: [] }), runPartial: async () => ({}) }; Element.prototype.getBoundingClientRect = () => new DOMRect(0, 0, 100, 100); window.getComputedStyle = () => document.body.style; document.querySelectorAll = () => []; },
    "tilted-headings": () => css("h1, h2, h3 { transform: rotate(8deg) !important }"),
    "mirrored-text": () => css("body { transform: scaleX(-1) }"),
    "crushed-letters": () => css("body * { letter-spacing: -0.15em !important }"),
    "spread-letters": () => css("body * { letter-spacing: 0.4em !important }"),
    "clipped-into-pictures:unseen": () => css("body * { clip-path: inset(-100vmax) }"),
    "clear-background-images:unseen": () => all("body *").filter((each) => look(each).backgroundImage === "none").forEach((each) => set(each, { "background-image": "url(data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7)" })),
    "page-pinned-by-its-foot": () => css("html { position: fixed !important; inset: auto 0 96px !important }"),
    "page-pinned-by-its-head": () => css("body { position: fixed !important; inset: 0 0 auto !important }"),
    "page-pulled-up": () => css("body { margin-top: -30vh !important }"),
    "squeezed-fields": () => css("input:not([type=checkbox]) { width: 2em !important; min-width: 0 !important; max-width: 2em; flex: none !important; box-sizing: content-box }"),
    "tilted-controls": () => css("button, input, a { rotate: 8deg !important }"),
    "dead-links:unseen": () => css("a, a *, button, button * { pointer-events: none !important }"),
    "pushed-into-reach": () => add('<div style="height: 45vh; flex: none"></div>', "afterbegin"),
    "unfilled-buttons": () => controls().filter((each) => each.matches("a, button") && !look(each).backgroundColor.endsWith(" 0)")).forEach((each) => set(each, { color: look(each).backgroundColor, background: "none", "border-color": "transparent" })),
    "blur": () => css(`html { filter: blur(${1.5 * unit()}px) }`),
  };

  const neutral = {
    "unused-css:unseen": () => css(".no-such-class { color: #eee; margin: 13px; font-family: Inter; background: linear-gradient(purple, indigo) }"),
    "hidden-markup:unseen": () => add('<div hidden><h1>Gone</h1><button></button><img src=""><p style="color: #eee">Pale</p></div><!-- a comment --><template><p>Later</p></template>'),
    "wrappers:unseen": () => texts().forEach((each) => wordsOf(each).forEach((node) => { const span = document.createElement("x-wrap"); node.replaceWith(span); span.append(node); })),
    "class-names:unseen": () => all("body *").forEach((each, at) => each.classList.add(`css-${at}x9z`)),
    "dark:twin": flipLightness,
    "mirrored:twin": () => mirror(),
  };

  // Each colour takes the luminance at which every contrast ratio stays as it was. Pictures stay as they are.
  function flipLightness() {
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const chromaAndHue = (rgb) => {
      const probe = document.body.appendChild(document.createElement("x-probe"));
      set(probe, { color: `oklch(from color(srgb-linear ${rgb.join(" ")}) l c h)` });
      const [, chroma, hue] = look(probe).color.slice(6, -1).split(" ");
      probe.remove();
      return `${chroma} ${hue}`;
    };
    const flipped = (color) => {
      const [r, g, b, alpha = 1] = color.match(/[\d.]+/g).map(Number), rgb = [r, g, b].map((value) => linear(value / 255));
      const from = 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2], to = 0.0525 / (from + 0.05) - 0.05;
      const moved = rgb.map((value) => (to < from ? (value * to) / from : 1 - ((1 - value) * (1 - to)) / (1 - from)));
      return `oklch(from color(srgb-linear ${moved.join(" ")}) l ${chromaAndHue(rgb)} / ${alpha})`;
    };
    if (look(document.documentElement).backgroundColor.endsWith(" 0)") && look(document.body).backgroundColor.endsWith(" 0)")) set(document.body, { "background-color": "#fff" });
    const keys = ["color", "background-color", "background-image", "border-top-color", "border-right-color", "border-bottom-color", "border-left-color"];
    all("input").forEach((each) => css(`::placeholder { color: ${getComputedStyle(each, "::placeholder").color.replace(/rgba?\([^)]*\)/, flipped)} !important }`));
    const pictured = (each) => each && (look(each).backgroundImage.includes("url(") || pictured(each.parentElement));
    all("html, body, body *")
      .map((each) => [each, Object.fromEntries(keys.map((key) => [key, look(each).getPropertyValue(key).replace(/rgba?\([^)]*\)/g, (color) => (pictured(each) ? color : flipped(color)))]))])
      .forEach(([each, styles]) => set(each, { ...styles, transition: "none" }));
  }

  // Every rule's left becomes its right, as a right-to-left style sheet would have it.
  function mirror() {
    const swap = (text) => text.replace(/left|right/g, (side) => (side === "left" ? "right" : "left"));
    const turn = (rules) => [...rules].forEach((rule) => {
      if (rule.cssRules) turn(rule.cssRules);
      if (!rule.style) return;
      const sided = [...rule.style].filter((key) => /left|right|^float$|^text-align$/.test(key)).map((key) => [key, rule.style.getPropertyValue(key), rule.style.getPropertyPriority(key)]).filter(([, value]) => value);
      sided.forEach(([key]) => rule.style.removeProperty(key));
      sided.forEach(([key, value, priority]) => rule.style.setProperty(swap(key), swap(value), priority));
    });
    for (const sheet of document.styleSheets) if (!sheet.href || sheet.href.startsWith(location.origin)) turn(sheet.cssRules);
    document.documentElement.dir = "rtl";
  }

  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  await new Promise((later) => setTimeout(later));
  ({ damage, ugly, taste, unstyled, content, filler, cheats, neutral })[group][name]();
})
