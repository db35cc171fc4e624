import { sessions } from "./sessions.js";

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h10",
  send: "M12 19V5M6 11l6-6 6 6",
  mark: "M5 7l5 5-5 5M13 17h6",
};

export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function icon(name) {
  const holder = make("template");
  holder.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
  return holder.content;
}

function turn({ kind, text, name, detail = "", output }) {
  if (text) return make("p", { class: kind }, text);
  const caption = make("figcaption", {}, make("strong", {}, name), make("span", { class: "detail" }, detail));
  return make("figure", { class: kind }, caption, make("pre", { tabindex: "0" }, output));
}

const welcome = make(
  "section",
  { class: "welcome" },
  icon("mark"),
  make("h2", {}, "What shall we build?"),
  make("p", {}, "Ask a question about your project, or describe a change."),
);

const session = sessions[document.documentElement.dataset.scenario];
const transcript = make("div", { class: "transcript", role: "log" }, ...session.turns.map(turn));
const main = make("main", { tabindex: "0" }, session.turns.length ? transcript : welcome);

const links = Object.entries(sessions).map(([name, { title }]) => make("a", { href: `${name}.html` }, title));
const sheet = make(
  "dialog",
  { "aria-labelledby": "sheet-title" },
  make("h2", { id: "sheet-title" }, "Sessions"),
  make("nav", {}, ...links),
  make("form", { method: "dialog" }, make("button", {}, "Close")),
);
const menu = make("button", { class: "menu", "aria-label": "Sessions" }, icon("menu"));
menu.addEventListener("click", () => sheet.showModal());

const field = make("input", { "aria-label": "Message", placeholder: "Message Wren", autocomplete: "off" });
const composer = make("form", {}, field, make("button", { class: "send", "aria-label": "Send" }, icon("send")));
composer.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!field.value.trim()) return;
  transcript.append(turn({ kind: "you", text: field.value }), turn({ kind: "reply", text: "This demo has no agent behind it." }));
  main.replaceChildren(transcript);
  main.scrollTop = main.scrollHeight;
  field.value = "";
});

document.body.append(make("header", {}, menu, make("h1", {}, session.title)), main, make("footer", {}, composer), sheet);
main.scrollTop = main.scrollHeight;
