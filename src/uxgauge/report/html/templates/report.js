// Shows one view at a time, ties each defect to its outline, and gives the focus back when the reader goes back.
const departures = new Map(); // for each entry of the history that was left by a link: what was pressed, and where on the screen it was
const callout = Object.assign(document.createElement("a"), { className: "callout" });
const NEAR = 20; // a click this many pixels from an outline still means it

// In a large report, a cell's markup is stored compressed until it is first shown.
async function unpack(view) {
  const bytes = Uint8Array.from(atob(view.dataset.packed), (character) => character.charCodeAt(0));
  const markup = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  if (view.dataset.packed) view.innerHTML = markup;
  delete view.dataset.packed;
}

async function navigate(departure, { focus = true } = {}) {
  const id = location.hash.slice(1);
  const views = [...document.querySelectorAll(".view")];
  const packed = views.find((view) => view.dataset.packed && `${id}-`.startsWith(`${view.id}-`));
  if (packed) await unpack(packed);
  if (id !== location.hash.slice(1)) return;
  const target = document.getElementById(id)?.closest(".view") ? document.getElementById(id) : views[0];
  for (const view of views) view.classList.toggle("current", view.contains(target));
  if (target.matches("details.filtered, .outline.filtered")) resetFilters(target.closest(".view"));
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (departure) {
    if (departure.row) select(departure.row);
    if (target.matches(".outline")) showCallout(target);
    if (departure.pane) departure.pane.scrollTop = departure.paneScroll;
    scrollBy(0, topOf(departure.pressed) - departure.top); // what opened since has moved it
    (departure.pane ?? departure.pressed).focus({ preventScroll: true });
  } else if (target.matches(".outline")) {
    showCallout(target);
    target.scrollIntoView({ block: "center" });
    callout.focus();
  } else {
    if (target.matches("[data-rule]")) select(target);
    if (target.matches(".view")) scrollTo(0, 0);
    else target.scrollIntoView();
    const heading = target.querySelector("summary, h1, h2");
    if (!heading.matches("summary")) heading.tabIndex = -1;
    if (focus) heading.focus({ preventScroll: true });
  }
}

// An outline goes by its picture, since its own edges change with its stroke.
function topOf(element) {
  return (element.ownerSVGElement ?? element).getBoundingClientRect().top;
}

function rowsOf(outline) {
  return [...document.querySelectorAll(`[data-outline="${outline.id}"]:not(.filtered)`)];
}

function select(row) {
  for (const each of document.querySelectorAll(".selected")) each.classList.remove("selected");
  callout.remove();
  row.classList.add("selected");
  const outline = document.getElementById(row.dataset.outline);
  if (!outline) return;
  outline.classList.add("selected");
  const pane = outline.closest(".page"); // it scrolls by itself only where it stands beside the list
  const [inner, outer] = [outline.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > Math.min(outer.bottom, innerHeight)) {
    pane.scrollTop += inner.top - outer.top - pane.clientHeight / 3;
  }
}

// The way back from an outline: a link that lies next to it.
function showCallout(outline) {
  const rows = rowsOf(outline);
  const row = rows.find((each) => each.matches(".selected")) ?? rows[0];
  select(row);
  const [box, frame] = [outline.getBBox(), outline.ownerSVGElement.viewBox.baseVal];
  const below = box.y + box.height < frame.height * 0.8;
  callout.textContent = `Back to ${row.dataset.rule} in the list`;
  callout.href = `#${row.id}`;
  callout.style.top = below ? `${(100 * (box.y + box.height)) / frame.height}%` : "";
  callout.style.bottom = below ? "" : `${100 - (100 * Math.max(box.y, frame.height * 0.2)) / frame.height}%`;
  outline.closest(".shot").append(callout);
}

function outlineAt({ target, clientX: x, clientY: y }) {
  if (target.matches(".outline")) return target;
  const distance = (outline) => {
    const box = outline.getBoundingClientRect();
    return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
  };
  const outlines = [...target.closest(".shot").querySelectorAll(".outline:not(.filtered)")];
  return outlines.filter((each) => distance(each) <= NEAR).sort((a, b) => distance(a) - distance(b))[0];
}

function filter(view) {
  const { level, rule } = view.querySelector(".filters").elements;
  const levels = new Map(); // for each outline that stays, the level of its first defect
  let shown = 0;
  for (const row of view.querySelectorAll("[data-rule]")) {
    const keep = [level, rule].every((field) => !field.value || field.value === row.dataset[field.name]);
    row.classList.toggle("filtered", !keep);
    if (keep && !levels.has(row.dataset.outline)) levels.set(row.dataset.outline, row.dataset.level);
    shown += keep;
  }
  for (const outline of view.querySelectorAll(".outline")) {
    outline.classList.toggle("filtered", !levels.has(outline.id));
    outline.dataset.level = levels.get(outline.id);
  }
  view.querySelector(".shown").textContent = shown;
  callout.remove();
}

function resetFilters(view) {
  view.querySelector(".filters").reset();
  filter(view);
}

// The first press on a column's heading puts its worst rows on top, and the next one turns the order round.
function sort(heading) {
  const table = heading.closest("table");
  const order = { ascending: "descending", descending: "ascending" }[heading.ariaSort] ?? heading.dataset.first;
  const value = (row) => row.cells[heading.cellIndex].textContent;
  const compare = (a, b) => (heading.cellIndex ? a - b : a.localeCompare(b, "en", { numeric: true }));
  const rows = [...table.tBodies[0].rows].sort((a, b) => compare(value(a), value(b)) * (order === "ascending" ? 1 : -1));
  for (const each of table.tHead.rows[0].cells) each.ariaSort = each === heading ? order : null;
  table.tBodies[0].append(...rows);
}

// Each row keeps its place in the lists: the first few, and then those that are folded away.
function orderFixes(byPages) {
  const rows = [...document.querySelectorAll("[data-rank]")];
  const lists = rows.map((row) => row.parentElement);
  rows.sort((a, b) => (byPages ? b.dataset.pages - a.dataset.pages : 0) || a.dataset.rank - b.dataset.rank);
  for (let at = rows.length - 1; at >= 0; at--) lists[at].prepend(rows[at]);
}

// A run folder can be moved, so only the page's own address tells where the patch is.
function namePatch() {
  const command = document.querySelector("#apply pre code");
  if (!command || location.protocol !== "file:") return;
  const path = decodeURIComponent(new URL("fixes.patch", location.href).pathname).replace(/^\/([A-Za-z]:)/, "$1");
  command.textContent = `git apply ${/^[\w/:.-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`}`;
}

function leave(pressed, hash) {
  if (hash === location.hash) return navigate();
  const entry = `${performance.timeOrigin}/${departures.size}`;
  const pane = pressed.matches(".outline") ? pressed.closest(".page") : null;
  const [top, row] = [topOf(pressed), pressed.closest("[data-rule]")];
  departures.set(entry, { pressed, top, row, pane, paneScroll: pane?.scrollTop });
  history.replaceState(entry, "");
  location.hash = hash;
}

async function copy(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code);
  const copied = await navigator.clipboard?.writeText(code.textContent).then(() => true, () => false);
  button.firstChild.data = copied ? "Copied" : "Selected";
  button.addEventListener("blur", () => (button.firstChild.data = "Copy"), { once: true });
}

addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[href^='#']");
  if (link) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    leave(link, link.hash);
  } else if (target.matches(".sortable button")) {
    sort(target.parentElement);
  } else if (target.matches(".selector button")) {
    copy(target);
  } else if (target.closest("[data-rule] > summary")) {
    select(target.closest("details"));
  } else if (target.closest(".shot")) {
    const outline = outlineAt(event);
    if (outline) leave(outline, `#${rowsOf(outline)[0].id}`);
  }
});
addEventListener("change", ({ target }) => (target.name === "order" ? orderFixes(Boolean(target.value)) : filter(target.closest(".view"))));
addEventListener("hashchange", () => navigate(departures.get(history.state)));
history.scrollRestoration = "manual";
document.documentElement.classList.add("scripted");
addEventListener("DOMContentLoaded", () => {
  namePatch();
  navigate(undefined, { focus: false });
});
