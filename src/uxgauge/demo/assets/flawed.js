// The same app, with the faults that hurried work tends to have.
import { settings } from "./app.js";
import { button, make, openSheet } from "./parts.js";

settings.confirm = (action) => openSheet("Are you sure?", button({ class: "main" }, "Yes", action));

const header = document.querySelector("header");
header.querySelector(".menu").removeAttribute("aria-label");
header.querySelector("h1").prepend("✨ ");
header.append(make("span", { class: "badge" }, "AI powered"));

// This one shows only behind a tap: the sheet opens, and then its handler throws.
document.querySelector("footer .model").addEventListener("click", () => settings.usage.count("model"));

const tools = ["📎", "🎤", "🚀"].map((emoji) => make("div", { class: "extra" }, emoji));
document.querySelector("footer form").prepend(...tools);

for (const turn of document.querySelectorAll(".transcript > *")) {
  const card = make("div", { class: "card" });
  turn.replaceWith(card);
  card.append(turn, make("small", {}, "just now"));
}

setTimeout(() => window.analytics.track("session opened"));
