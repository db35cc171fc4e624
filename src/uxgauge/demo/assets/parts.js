export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Shows a sheet over the page. Any of its buttons closes it.
export function openSheet(title, ...content) {
  const sheet = make("dialog", { "aria-label": title }, make("h2", {}, title), ...content);
  sheet.addEventListener("click", (event) => event.target.closest("button") && sheet.close(), true);
  sheet.addEventListener("close", () => sheet.remove());
  document.body.append(sheet);
  sheet.showModal();
}

export function button(attributes, content, onClick = () => {}) {
  const element = make("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", onClick);
  return element;
}
