// The same app, with the faults that hurried work tends to have.
import { make } from "./app.js";

const header = document.querySelector("header");
const menu = header.querySelector(".menu");
menu.removeAttribute("aria-label");
header.querySelector("h1").prepend("✨ ");
header.append(make("span", { class: "badge" }, "AI powered"));

const tools = ["📎", "🎤", "🚀"].map((emoji) => make("div", { class: "extra" }, emoji));
document.querySelector("footer form").prepend(...tools);

for (const turn of document.querySelectorAll(".transcript > *")) {
  const card = make("div", { class: "card" });
  turn.replaceWith(card);
  card.append(turn, make("small", {}, "just now"));
}

setTimeout(() => window.analytics.track("session opened"));
