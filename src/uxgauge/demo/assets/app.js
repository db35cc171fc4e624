import { button, make, openSheet } from "./parts.js";
import { sessions } from "./sessions.js";

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h10",
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M8 8h8v8H8z",
  model: "M4 8h9M17 8h3M4 16h3M11 16h9M15 6v4M9 14v4",
  mark: "M5 7l5 5-5 5M13 17h6",
};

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

function say(kind, text) {
  transcript.append(turn({ kind, text }));
  main.replaceChildren(transcript);
  main.scrollTop = main.scrollHeight;
}

// The flawed variant asks before it does anything.
export const settings = { confirm: (action) => action() };

function pair() {
  const code = make("input", { "aria-label": "Pairing code", placeholder: "Pairing code", inputmode: "numeric" });
  openSheet("Pair a computer", make("nav", {}, code), button({ class: "main" }, "Pair", () => say("reply", "Paired with your computer.")));
}

const menu = button({ class: "menu", "aria-label": "Sessions" }, icon("menu"), () => {
  const links = Object.entries(sessions).map(([name, { title }]) => make("a", { href: `${name}.html` }, title));
  openSheet("Sessions", make("nav", {}, ...links, button({}, "Pair a computer", pair)), button({ class: "close" }, "Close"));
});

const model = button({ class: "model", "aria-label": "Model" }, icon("model"), () => {
  const choose = (name) => button({}, name, () => settings.confirm(() => say("reply", `Now using the ${name} model.`)));
  openSheet("Model", make("nav", {}, ...["Quick", "Balanced", "Thorough"].map(choose)), button({ class: "close" }, "Close"));
});

const field = make("input", { "aria-label": "Message", placeholder: "Message", autocomplete: "off" });
const send = make("button", { class: "main", "aria-label": "Send" }, icon("send"));
const stop = button({ class: "main", "aria-label": "Stop" }, icon("stop"), () => settings.confirm(() => finish("Stopped.")));
let working;

function finish(text) {
  clearTimeout(working);
  stop.replaceWith(send);
  say("reply", text);
}

const composer = make("form", {}, model, field, send);
composer.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!field.value.trim() || stop.isConnected) return;
  say("you", field.value);
  field.value = "";
  send.replaceWith(stop);
  working = setTimeout(finish, 4000, "This demo has no agent behind it.");
});

document.body.append(make("header", {}, menu, make("h1", {}, session.title)), main, make("footer", {}, composer));
main.scrollTop = main.scrollHeight;
if (location.hash === "#working") send.replaceWith(stop);
