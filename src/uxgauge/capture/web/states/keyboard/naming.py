"""Gives live elements the locators and keys that the screen's own elements have."""

from collections import defaultdict
from collections.abc import Iterator

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.model.keyboard import Target
from uxgauge.model.wording import shortened
from uxgauge.readers.dom import css
from uxgauge.readers.dom.locators import Names
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.tree import IGNORED, Node, read_tree


class Targets:
    """The elements of a page at one moment, by the browser's ids for them."""

    def __init__(self, nodes: list[Node], listed: frozenset[str] = frozenset()) -> None:
        self._nodes = {node.backend_id: node for node in nodes if not node.is_text and node.tag != IGNORED}
        self._names, self._listed = Names(nodes), listed

    @classmethod
    def of_page(cls, page: Page) -> "Targets":
        root = next(node for node in page.nodes if node.index == 0)
        return cls(list(_tree(root)), frozenset(each.locator for each in page.layout.elements))

    @classmethod
    async def now(cls, tab: Tab, ignored_mark: str = "") -> "Targets":
        return cls(read_tree(await tab.snapshot(css.PROPERTIES, with_boxes=True), 1.0, ignored_mark))

    def get(self, backend_id: int, name: str) -> Target | None:
        """None for one that was not there, or that the config ignores."""
        if (node := self._nodes.get(backend_id)) is None:
            return None
        locator = self._names.locator(node)
        return Target(locator, self._names.key(node), name, locator in self._listed)

    def links(self) -> dict[str, list[Target]]:
        """By their ``href``. Those in a closed menu count too."""
        found: dict[str, list[Target]] = defaultdict(list)
        for node in self._nodes.values():
            if node.tag in ("a", "area") and "href" in node.attributes:
                words = " ".join(each.text for each in _tree(node) if each.is_text)
                name = shortened(node.attributes.get("aria-label") or words, 60)
                found[node.attributes["href"]] += filter(None, [self.get(node.backend_id, name)])
        return dict(found)

    def was_laid_out(self, backend_id: int) -> bool:
        return self._nodes[backend_id].css is not None


def _tree(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)
