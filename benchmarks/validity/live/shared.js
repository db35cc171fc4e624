// What the four apps have in common, with the seeded changes that need no library. changes.toml lists them all.
import "./page.css";
import "./changes.css";

export const is = (name) => document.documentElement.dataset.change === name;

export const LOADING = { status: "loading" };

export function worded(given) {
  const words = structuredClone(given);
  words.tabs = ["list", "usage", "help"];
  if (is("reworded-button")) words.add = "Create new";
  if (is("reworded-error")) words.missing = "This field cannot stay empty.";
  if (is("reworded-empty-state")) words.empty = "There is nothing here so far.";
  if (is("one-more-menu-item")) words.actions.splice(1, 0, "Follow");
  if (is("one-more-link")) words.links.push("Billing");
  if (is("one-more-question")) words.questions.push(["Can I get my data out?", "Yes. Ask us, and we send it within a day."]);
  if (is("one-more-field")) words.fields.push({ name: "reference", label: "Reference", type: "text" });
  if (is("reordered-tabs")) words.tabs = ["list", "help", "usage"];
  return words;
}

export async function json(url, method = "GET", body = undefined) {
  const headers = body && { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.json();
}

export async function loaded(request) {
  try {
    return { status: "ready", ...(await request()) };
  } catch {
    if (is("endless-spinner")) return LOADING;
    return { status: is("crash-on-failure") ? "ready" : "failed" };
  }
}

export const showsNothing = ({ status, rows }) =>
  (is("blank-on-failure") && status === "failed") || (is("blank-on-empty") && rows?.length === 0);

export function summary(rows, total, field, sentence) {
  if (is("crash-on-empty")) document.body.dataset.newest = rows[0].id;
  if (!rows.length && !is("nan-on-empty")) return "";
  const mean = Math.round(rows.reduce((sum, row) => sum + row[field], 0) / rows.length);
  return sentence.replace("TOTAL", total).replace("MEAN", mean);
}

export function usage(plan) {
  const renewal = is("undefined-in-tab") ? plan.renewsOn : plan.renews;
  const limit = is("tab-crashes") ? plan.limits.monthly : plan.limit;
  return `You are on the ${plan.name} plan, with room for ${limit} entries. Next renewal: ${renewal}`;
}

export function errorsOf(values, words) {
  const errors = {};
  for (const { name, type } of words.fields) {
    const value = values[name]?.trim();
    if (!value) errors[name] = words.missing;
    else if (type === "email" && !/^\S+@\S+\.\S+$/.test(value)) errors[name] = "Enter an address such as ana@example.com.";
  }
  return errors;
}

export function saveView(toast, settings = {}) {
  if (is("dead-button")) return;
  if (is("button-throws")) settings.views.push(location.pathname);
  toast("This view is now your start page.");
}

// The last action of a row's menu is a write.
export async function act(action, row, words, write, toast) {
  if (is("menu-item-throws") && action === words.actions[0]) row.flags.pinned = true;
  try {
    if (action === words.actions.at(-1)) await write(row);
    toast(`${action}: done.`);
  } catch {
    toast(words.notSaved);
  }
}

export function switchTheme(apply) {
  const next = localStorage.theme === "dark" ? "light" : "dark";
  localStorage.theme = next;
  apply(next === "dark");
}

if (is("mouse-only-menu")) {
  const swallow = (event) => {
    if (event.key === "Tab" || !event.target.closest(".row-menu")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["keydown", "keyup"]) addEventListener(type, swallow, true);
}

if (is("wrapper")) {
  const [app, wrapper] = [document.querySelector("#app"), document.createElement("div")];
  app.replaceWith(wrapper);
  wrapper.append(app);
}
