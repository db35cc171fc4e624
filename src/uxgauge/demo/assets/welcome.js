// The onboarding. The page says in data-steps how many of these it shows.
import { button, make } from "./parts.js";

const STEPS = [
  ["Meet Wren", "Talk to the coding agent on your computer, from your phone."],
  ["Pair your computer", "Open the list of sessions and enter the code that your computer shows."],
  ["Stay in control", "Read every tool call as it happens, and stop the agent at any time."],
  ["Pick a theme", "Wren follows the appearance of your phone."],
  ["Turn on alerts", "Hear about it when a long task ends."],
  ["Tell us your role", "It helps us to write better tips."],
  ["Invite your team", "Sessions are better when they are shared."],
  ["Join the newsletter", "One letter a month, with what is new."],
  ["Rate the app", "You have not used it yet, but how was it?"],
].slice(0, Number(document.documentElement.dataset.steps));

function show(at) {
  const [title, text] = STEPS[at];
  const next = STEPS[at + 1]
    ? button({ class: "main" }, "Next", () => show(at + 1))
    : button({ class: "main" }, "Start", () => location.assign("empty.html"));
  const counter = make("p", {}, `Step ${at + 1} of ${STEPS.length}`);
  const step = make("section", { class: "welcome" }, counter, make("h1", {}, title), make("p", {}, text));
  document.body.replaceChildren(make("main", {}, step), make("footer", {}, next));
}

show(0);
