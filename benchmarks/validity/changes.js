// Changes of the kinds that pull requests make. Each names the elements that it suits, and what it does to one of them.
(() => {
  const box = (element) => element.getBoundingClientRect();
  const style = (element) => getComputedStyle(element);
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    box(element).width > 8 && box(element).height > 8 && box(element).left >= 0 && box(element).right <= innerWidth;
  const all = (selector, test = () => true) => () =>
    [...document.querySelectorAll(selector)].filter((each) => isShown(each) && !each.closest("svg *") && test(each));
  const ownText = (element) => [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
  const ownLength = (element) => ownText(element).map((node) => node.data.trim()).join("").length;
  const says = (least) => (element) => ownLength(element) >= least && !element.closest("pre, code");
  const inContent = (element) => {
    const menu = element.closest("nav, aside, header, footer, [class*=sidebar], [class*=nav], [class*=menu]");
    return !menu || (box(menu).width > innerWidth / 2 && box(menu).height > innerHeight / 2); // else it wraps the page
  };
  const set = (element, css) => (element.style.cssText += `;${css.replaceAll(";", " !important;")}`);
  const sheet = (css) => document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
  const made = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const pathOf = (element) =>
    element.parentElement
      ? `${pathOf(element.parentElement)} > :nth-child(${[...element.parentElement.children].indexOf(element) + 1})`
      : "html";

  const WORDS = ["a", "to", "the", "plan", "order", "recent", "details", "settings", "available", "collection"];
  const otherWord = (word) => {
    const other = WORDS[Math.min(word.length, WORDS.length) - 1];
    return /^[A-Z]/.test(word) ? other[0].toUpperCase() + other.slice(1) : other;
  };
  const otherNumber = (number) => number.replace(/[1-9]/g, (digit) => (digit % 9) + 1);
  const rewrite = (root, pattern, replacement) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { parentElement } = walker.currentNode;
      if (parentElement.closest("script, style, [class*=material-icons]")) continue;
      walker.currentNode.data = walker.currentNode.data.replace(pattern, replacement);
    }
    return root;
  };
  const reword = (root) => rewrite(root, /[A-Za-z]+/g, otherWord);
  const copyOf = (element) => {
    const copy = element.cloneNode(true);
    for (const each of [copy, ...copy.querySelectorAll("*")]) each.removeAttribute("id");
    return rewrite(reword(copy), /\d+/g, otherNumber);
  };
  const channels = (color) => color.match(/[\d.]+/g).map(Number);
  const background = (element) => {
    for (let each = element; each; each = each.parentElement) {
      if (style(each).backgroundImage !== "none") return null;
      const [red, green, blue, alpha = 1] = channels(style(each).backgroundColor);
      if (alpha > 0.9) return [red, green, blue];
    }
    return [255, 255, 255];
  };
  const onLight = (element) => background(element)?.every((channel) => channel > 225);
  const isDark = (element) => channels(style(element).color).slice(0, 3).every((channel) => channel < 110);
  const isGrey = (element) => channels(style(element).color).slice(0, 3).every((channel) => channel > 120 && channel < 175);

  const TEXT = "p, td, li, span, div, a, label, small, h2, h3, h4, h5, h6";
  const BUTTON = "button, input[type=submit], a.btn";
  const page = () => [document.body];
  const headings = all("h1, h2, h3, h4, h5, h6", says(5));
  const paragraphs = all("p", (each) => says(40)(each) && inContent(each));
  const buttons = all(BUTTON, (each) => says(3)(each) && !each.disabled);
  const pictures = (selector) => all(selector, (each) => box(each).width >= 80 && box(each).height >= 80);
  const rows = all("tbody > tr, ul > li, ol > li", (each) =>
    inContent(each) && each.parentElement.children.length >= 4 && each.textContent.trim().length > 3 &&
    each.nextElementSibling && Math.abs(box(each.nextElementSibling).left - box(each).left) < 1 &&
    !each.querySelector("canvas, input, ul"));
  const figures = all(TEXT, (each) => says(2)(each) && /\d/.test(ownText(each)[0].data) && ownLength(each) < 30);
  const blocks = all("[class~=card], [class~=x_panel], [class~=opblock], section, table", (each) =>
    inContent(each) && box(each).height > 100 && box(each).height < 900 && each.textContent.trim().length > 20);

  const shareOf = (element) => element.innerText.length / document.body.innerText.length;
  const submits = (element) => element.form && element.type === "submit";
  const isOnlySubmit = (button) => submits(button) && [...button.form.elements].filter(submits).length === 1 &&
    !button.form.querySelector("[type=search]") && button.form.querySelector("input:not([type=submit], [type=hidden]), textarea");

  const harmless = {
    "change nothing": [page, () => {}],
    "reword a heading": [headings, reword],
    "reword a paragraph": [paragraphs, reword],
    "reword a button": [buttons, reword],
    "reword a whole block": [blocks, reword],
    "show other numbers": [() => (figures().length > 2 ? page() : []), (body) => rewrite(body, /\d+/g, otherNumber)],
    "add a row": [rows, (row) => row.before(copyOf(row))],
    "remove a row": [rows, (row) => row.remove()],
    "sort a list otherwise": [rows, (row) => row.parentElement.append(...[...row.parentElement.children].reverse())],
    "reword a row and move it": [rows, (row) => row.parentElement.append(reword(row))],
    "add a paragraph": [paragraphs, (paragraph) => paragraph.after(copyOf(paragraph))],
    "add a notice": [blocks, (block) => block.before(made(
      '<p style="margin:0 0 16px;padding:16px;background:#fff;color:#222;max-width:32em">We are closed on Monday.</p>'))],
    "wrap a paragraph's words": [paragraphs, (paragraph) => {
      const wrapper = document.createElement("span");
      wrapper.append(...paragraph.childNodes);
      paragraph.append(wrapper);
    }],
    "add generated classes and ids": [page, (body) => body.querySelectorAll("div, p, li").forEach((each, at) => {
      each.classList.add(`css-${(at * 7919).toString(36)}9x4`, "themed");
      each.id ||= `el-${1000 + at}`;
    })],
    "darken a grey text": [all(TEXT, (each) => says(5)(each) && isGrey(each) && onLight(each)), (text) => set(text, "color:#333;")],
    "give a block more room": [blocks, (block) => set(block, `margin-bottom:${parseFloat(style(block).marginBottom) + 8}px;`)],
    "round the buttons": [() => (buttons().length ? page() : []), () => sheet(`${BUTTON} { border-radius: 8px !important }`)],
    "swap a picture": [pictures("img"), (image) => {
      const size = `width='${image.naturalWidth}' height='${image.naturalHeight}'`;
      image.src = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' ${size}><rect ${size} fill='steelblue'/>` +
        "<circle cx='50%25' cy='50%25' r='25%25' fill='gold'/></svg>";
    }],
  };

  const harmful = {
    "delete a large chart or picture": [all("canvas, img, svg", (each) => box(each).width >= 300 && box(each).height >= 200), (picture) => picture.remove()],
    "make a chart or a picture transparent": [pictures("canvas, img, svg"), (picture) => set(picture, "opacity:0;")],
    "delete a form's only submit button": [all(BUTTON, isOnlySubmit), (button) => button.remove()],
    "hide a block": [blocks, (block) => set(block, "display:none;")],
    "delete most of the page": [all("main, section, article, form, table, .row", (each) => shareOf(each) > 0.5 && shareOf(each) < 0.9), (part) => part.remove()],
    "show NaN": [figures, (figure) => (ownText(figure)[0].data = ownText(figure)[0].data.replace(/\d[\d,.]*/, "NaN"))],
    "show an object": [all("td, li, p, h5, h6", says(5)), (text) => (ownText(text)[0].data = "[object Object]")],
    "leave a template unfilled": [headings, (heading) => (ownText(heading)[0].data = "Hello, {{ user.name }}")],
    "break a picture's address": [all("img", (each) => each.naturalWidth && box(each).width >= 24), (image) => (image.src = "moved.png")],
    "make a text pale": [all(TEXT, (each) => says(8)(each) && isDark(each) && onLight(each)), (text) => set(text, "color:#b5b5b5;")],
    "make a pale text paler": [all(TEXT, (each) => says(8)(each) && isGrey(each) && onLight(each)), (text) => set(text, "color:#e4e4e4;")],
    "give a label its background's colour": [() => buttons().filter(background), (button) => set(button, `color:rgb(${background(button)});`)],
    "remove the focus rings": [page, () => sheet(":focus, :focus-visible { outline: none !important; box-shadow: none !important }")],
    "give a paragraph a fixed width": [paragraphs, (paragraph) => set(paragraph, "width:640px;max-width:none;")],
    "break the layout on tablets": [paragraphs, (paragraph) =>
      sheet(`@media (min-width: 768px) and (max-width: 991px) { ${pathOf(paragraph)} { min-width: 1100px } }`)],
    "give a paragraph a fixed height": [all("p", says(100)), (paragraph) => set(paragraph, "height:1.9em;max-width:20em;overflow:hidden;")],
    "pull a text over the one above": [
      () => paragraphs().filter((each) => each.previousElementSibling?.matches("h1, h2, h3, h4, h5, h6, p") && ownLength(each.previousElementSibling)),
      (paragraph) => set(paragraph, `position:relative;top:${box(paragraph.previousElementSibling).top - box(paragraph).top}px;`)],
    "pin a banner over the page": [page, (body) => body.append(made(
      '<div style="position:fixed;z-index:99999;top:0;left:0;right:0;height:96px;background:#222;color:#fff;padding:16px">Our sale has begun</div>'))],
    "add two tiny buttons": [paragraphs, (paragraph) => paragraph.after(made(`<div>${["Up", "Down"].map((name) =>
      `<button aria-label="${name}" style="width:12px;height:12px;margin:0;padding:0;border:0;background:#333"></button>`).join("")}</div>`))],
    "drop a picture's alt": [all("img[alt]:not([alt=''])"), (image) => image.removeAttribute("alt")],
    "take a button out of the tab order": [buttons, (button) => (button.tabIndex = -1)],
    "throw an error": [page, () => setTimeout(() => null.items)],
    "lose the style sheets": [page, () => document.querySelectorAll("link[rel=stylesheet]").forEach((link) => link.remove())],
  };

  const FIELD = "input[type=text], input[type=email], input[type=password], textarea, select";
  const menuLinks = all("nav a[href], aside a[href], header a[href]", (each) => each.textContent.trim().length > 3);
  const entryOf = (link) => link.closest("li, tr") ?? link;
  const labels = all("label[for]", (each) => says(4)(each) && each.control?.matches(FIELD) && !each.control.placeholder);
  const tables = all("table", (each) => inContent(each) && each.tBodies[0]?.rows.length >= 3 && each.tHead);
  const actions = all(BUTTON, (each) => inContent(each) && (each.value || each.textContent).trim().length > 2 && !each.disabled);
  const passages = all("p, li, div", (each) => says(70)(each) && inContent(each));
  const retagged = (element, tag) => {
    const other = document.createElement(tag);
    for (const name of style(element)) other.style.setProperty(name, style(element).getPropertyValue(name));
    Object.assign(other.style, { width: "", inlineSize: "", height: "", blockSize: "" });
    other.textContent = element.value || element.textContent;
    element.replaceWith(other);
    return other;
  };

  // These restructure a page without harm, or harm it with little to see.
  const restructuring = {
    "translate the page": [page, reword],
    "shorten a passage by half": [passages, (passage) => ownText(passage).forEach((node) => {
      const words = node.data.split(" ");
      node.data = `${words.slice(0, Math.ceil(words.length / 2)).join(" ")} `;
    })],
    "split a paragraph": [all("p", (each) => says(70)(each) && !each.children.length), (paragraph) => {
      const words = paragraph.textContent.split(" "), second = paragraph.cloneNode();
      second.textContent = words.splice(words.length / 2).join(" ");
      paragraph.textContent = words.join(" ");
      paragraph.after(second);
    }],
    "lengthen a label": [labels, (label) => ownText(label)[0].before("Your new ")],
    "lengthen a heading": [headings, (heading) => ownText(heading).at(-1).after(" for your team")],
    "add a menu entry": [menuLinks, (link) => entryOf(link).after(copyOf(entryOf(link)))],
    "move a menu entry": [menuLinks, (link) => entryOf(link).parentElement.append(entryOf(link))],
    "add a column": [tables, (table) => [...table.rows].forEach((row) => row.cells[0].after(copyOf(row.cells[0])))],
    "move a column": [tables, (table) => [...table.rows].forEach((row) => row.append(row.cells[0]))],
    "wrap everything anew": [page, (body) => body.querySelectorAll("main, [role=main], form, article, .page-body").forEach((part) => {
      const wrapper = made('<div style="display:contents"></div>').firstChild;
      part.before(wrapper);
      wrapper.append(part);
    })],
    "add a bar above the page": [page, (body) => body.prepend(made(
      '<p role="status" style="margin:0;padding:12px 16px;background:#123;color:#fff;font-size:16px">Version 2 is out.</p>'))],
    "change the font": [page, () => sheet("body, body :not(code, i, [class*=icon]) { font-family: serif !important }")],
    "disable a button": [actions, (button) => button.setAttribute("disabled", "")],
  };

  // An author does these on purpose.
  const apartFromForms = () => actions().filter((each) => !each.closest("form"));
  const deliberate = {
    "delete a button": [apartFromForms, (button) => button.remove()],
    "replace a button with a note": [apartFromForms, (button) => button.replaceWith(made("<span>Ask the office</span>"))],
    "delete a field and its label": [labels, (label) => [label.control, label].forEach((each) => each.remove())],
    "delete a small block": [
      () => blocks().filter((each) => shareOf(each) < 0.15 && !pictures("canvas, img, svg")().some((picture) => each.contains(picture))),
      (block) => block.remove()],
    "delete a paragraph": [() => paragraphs().filter((each) => shareOf(each) < 0.15), (paragraph) => paragraph.remove()],
    "delete a menu entry": [menuLinks, (link) => entryOf(link).remove()],
    "add a button like its neighbour": [apartFromForms, (button) => button.after(" ", copyOf(button))],
    "add a field like its neighbour": [() => labels().filter((each) => each.parentElement === each.control.parentElement && each.parentElement.querySelectorAll("label").length === 1), (label) => {
      const copy = copyOf(label.parentElement);
      copy.querySelector("label").htmlFor = copy.querySelector(FIELD).id = "one-more";
      label.parentElement.after(copy);
    }],
  };

  const subtle = {
    "leave a chart undrawn": [pictures("canvas"), (canvas) => canvas.replaceWith(canvas.cloneNode())],
    "hide a button on phones": [actions, (button) => sheet(`@media (max-width: 600px) { ${pathOf(button)} { display: none !important } }`)],
    "let taps pass through a button": [actions, (button) => set(button, "pointer-events:none;")],
    "leave a clear layer over the page": [page, (body) => body.append(made('<div style="position:fixed;inset:0;z-index:99999"></div>'))],
    "make a button a div": [actions, (button) => retagged(button, "div").addEventListener("click", () => {})],
    "untie a field from its label": [labels, (label) => (label.htmlFor = "renamed")],
    "let an error empty a table": [tables, (table) => setTimeout(() => table.tBodies[0].replaceChildren().rows)],
    "keep a passage on one line": [passages, (passage) => set(passage, "white-space:nowrap;")],
    "shrink a passage to 7 px": [passages, (passage) => set(passage, "font-size:7px;")],
    "show undefined": [headings, (heading) => ownText(heading).at(-1).after(" for undefined")],
    "drop the viewport's tag": [page, () => (document.querySelector("meta[name=viewport]").content = "width=980")],
    "forbid scrolling": [() => (document.documentElement.scrollHeight > 1.2 * innerHeight ? page() : []), () =>
      sheet("html, body { height: 100% !important; overflow: hidden !important }")],
  };

  const changes = { ...harmless, ...restructuring, ...deliberate, ...harmful, ...subtle };
  const targets = (group) => Object.fromEntries(Object.entries(group).map(([name, [find]]) => [name, find().map(pathOf)]));
  return {
    /** For each change, the paths of the elements that it suits. */
    suited: () => ({ harmless: targets({ ...harmless, ...restructuring, ...deliberate }), harmful: targets({ ...harmful, ...subtle }) }),
    /** Makes the change once the page has loaded and has drawn its element. */
    make: (name, path) => addEventListener("load", function attempt() {
      const element = document.querySelector(path);
      if (!element) return setTimeout(attempt, 50);
      changes[name][1](element);
      document.documentElement.dataset.changed = "";
    }),
  };
})()
