// Called on an element. Scrolls it, or its document if it is the root, and returns how far it really went.
function scrollBy(distance) {
  const page = this.ownerDocument;
  const box = this === page.documentElement ? (page.scrollingElement ?? this) : this;
  const start = box.scrollTop;
  box.scrollTo({ top: start + distance, behavior: "instant" });
  return box.scrollTop - start;
}
