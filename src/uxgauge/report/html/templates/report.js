// A link may lead into a closed <details>. Not every browser opens it by itself.
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  for (let box = target.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  target.scrollIntoView();
  target.querySelector(":scope > summary")?.focus({ preventScroll: true });
}
addEventListener("hashchange", reveal);
addEventListener("click", (event) => event.target.closest("a")?.getAttribute("href") === location.hash && reveal());
reveal();
