"""The flat tables of ``DOMSnapshot.captureSnapshot`` as one tree, through frames and shadow roots, in page points."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from uxgauge.model.geometry import Box
from uxgauge.model.text import well_formed
from uxgauge.readers.dom.css import PROPERTIES, Css

Snapshot = Mapping[str, Any]
IGNORED = "#ignored"
"""The tag of an element that the config excludes. It keeps its space, as a picture would, and nothing else."""
SVG_TEXTS = frozenset({"text", "tspan", "textpath"})
_ELEMENT, _TEXT = 1, 3
_NOT_CONTENT = frozenset({"head", "script", "style", "template", "noscript", "::marker"})


@dataclass(eq=False, slots=True)
class Node:
    """An element, a pseudo-element or a text. ``css`` is None where it is not laid out."""

    tag: str
    backend_id: int
    parent: Node | None
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Node] = field(default_factory=list)
    index: int = 0
    """Its place in the order of the tree. ``last`` is the place of its last descendant."""
    last: int = 0
    css: Css | None = None
    box: Box = field(default_factory=lambda: Box(0, 0, 0, 0))
    scale: float = 1.0
    """Points to the CSS pixel, after the phone's zoom and every transform."""
    layer: int = 0
    text: str = ""
    """A text as it is written, or a field's value. ``drawn`` is the text as it is laid out."""
    drawn: str = ""
    lines: list[Box] = field(default_factory=list)
    laid_out: int = 0
    """The UTF-16 units of ``drawn`` that have lines. A line clamp leaves the rest without any."""
    client: list[float] = field(default_factory=list)
    scroll: list[float] = field(default_factory=list)
    in_shadow: bool = False
    clickable: bool = False
    selected: bool = False

    @property
    def is_text(self) -> bool:
        return self.tag == "#text"

    @property
    def is_pseudo(self) -> bool:
        return self.tag.startswith("::")

    @property
    def is_root(self) -> bool:
        """The top element of the page or of a frame."""
        return self.parent is None or self.parent.tag in ("iframe", "frame", "object", "embed")

    @property
    def window(self) -> Box:
        """Its padding box."""
        if len(self.client) < 4:
            return self.box
        left, top, width, height = (value * self.scale for value in self.client)
        return Box(self.box.x + left, self.box.y + top, width, height)

    @property
    def content_box(self) -> Box:
        top, right, bottom, left = (side * self.scale for side in self.css.padding) if self.css else (0, 0, 0, 0)
        window = self.window
        return Box.between(window.x + left, window.y + top, window.right - right, window.bottom - bottom)

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def subtree(self, until: Callable[[Node], object] = lambda _: False) -> Iterator[Node]:
        """It and its descendants, without what lies in a descendant for which ``until`` holds."""
        waiting = [self]
        while waiting:
            yield (each := waiting.pop())
            if each is self or not until(each):
                waiting += each.children[::-1]


def read_tree(snapshot: Snapshot, zoom: float, ignored_mark: str) -> list[Node]:
    """Every node in the order of the tree, so that a parent always comes before its children."""
    # Scripts can make strings with half a surrogate pair, which no file can hold. The index -1 stands for no string.
    strings = map(well_formed, snapshot["strings"])
    snapshot = {**snapshot, "strings": [*strings, ""]}
    styles: dict[tuple[int, ...], Css] = {}
    pending: list[tuple[int, Node | None]] = [(0, None)]
    stack: list[Node] = []
    while pending:
        number, host = pending.pop()
        if host and snapshot["strings"][snapshot["documents"][number]["documentURL"]].startswith("chrome-error:"):
            continue
        document = _Document(snapshot, number, host, zoom, styles)
        pending.extend(document.frames)
        (host.children if host else stack).extend(document.roots)
    nodes: list[Node] = []
    while stack:
        node = stack.pop()
        if ignored_mark in node.attributes and node.parent:
            node.tag, node.attributes, node.children, node.clickable = IGNORED, {}, [], False
        node.children = _rendered_children(node)
        node.index = node.last = len(nodes)
        nodes.append(node)
        stack.extend(reversed(node.children))
    for node in reversed(nodes):
        if node.parent:
            node.parent.last = max(node.parent.last, node.last)
    _lift_over_negative_layers(nodes)
    return nodes


def _lift_over_negative_layers(nodes: list[Node]) -> None:
    """A negative ``z-index`` paints under the content of its stacking context, but the snapshot numbers it after."""
    lifted: dict[int, tuple[Node, int]] = {}
    for node in nodes:
        has_own_layer = node.parent and node.layer != node.parent.layer  # a static box ignores its z-index
        if has_own_layer and node.css and not node.is_text and node.css["z-index"].startswith("-"):
            around = [outer for outer in node.ancestors() if outer.css and outer.layer < node.layer]
            if context := max(reversed(around), key=lambda outer: outer.layer, default=None):
                top = max(part.layer for part in nodes[node.index : node.last + 1])
                lifted[context.layer] = context, max(top, lifted.get(context.layer, (context, 0))[1])
    for node in nodes:
        context, top = lifted.get(node.layer, (node, 0))
        node.layer = 2 * node.layer if node is context else 2 * top + 1


def _rendered_children(node: Node) -> list[Node]:
    """The browser lays out what a closed box holds as soon as a script asks for its size, but never paints it."""
    if node.tag == "details" and "open" not in node.attributes:
        return [child for child in node.children if child.tag == "summary"][:1]
    skips = node.css and not (node.is_text or node.css.inline) and node.css["content-visibility"] == "hidden"
    return [] if skips else node.children


class _Document:
    """The nodes of one frame, moved from the frame's own coordinates into the page's."""

    def __init__(
        self, snapshot: Snapshot, number: int, host: Node | None, zoom: float, styles: dict[tuple[int, ...], Css]
    ) -> None:
        self._strings: list[str] = snapshot["strings"]
        self._styles = styles
        document = snapshot["documents"][number]
        self._scale = host.scale if host else zoom
        self._x = host.content_box.x - document["scrollOffsetX"] * self._scale if host else 0.0
        self._y = host.content_box.y - document["scrollOffsetY"] * self._scale if host else 0.0
        self.roots: list[Node] = []
        nodes = self._read_nodes(document["nodes"], host)
        self._read_layout(document, nodes)
        for node in list(nodes.values()):
            inherited = node.parent.scale if node.parent and node.parent is not host else self._scale
            node.scale = inherited * (node.css.magnification if node.css and not node.is_text else 1.0)
            for child in node.children:
                child.scale = node.scale
        framed = _sparse(document["nodes"], "contentDocumentIndex")
        self.frames = [(inner, nodes[at]) for at, inner in framed.items() if at in nodes and nodes[at].css]

    def _read_nodes(self, table: Snapshot, host: Node | None) -> dict[int, Node]:
        strings = self._strings
        values = _sparse(table, "inputValue") | _sparse(table, "textValue")
        shadowed = _sparse(table, "shadowRootType")
        clickable, selected = (set(table.get(name, {}).get("index", ())) for name in ("isClickable", "optionSelected"))
        selected |= set(table.get("inputChecked", {}).get("index", ()))
        nodes: dict[int, Node] = {}
        for at, (kind, above) in enumerate(zip(table["nodeType"], table["parentIndex"], strict=True)):
            tag = strings[table["nodeName"][at]].lower()
            if kind not in (_ELEMENT, _TEXT) or tag in _NOT_CONTENT or not (above == 0 or above in nodes):
                continue
            node = nodes[at] = Node(tag, table["backendNodeId"][at], nodes.get(above, host))
            pairs = [strings[string] for string in table["attributes"][at]]
            node.attributes = dict(zip(pairs[::2], pairs[1::2], strict=True))
            node.text = strings[values.get(at, table["nodeValue"][at])]
            node.in_shadow, node.clickable, node.selected = at in shadowed, at in clickable, at in selected
            (nodes[above].children if above else self.roots).append(node)
        return nodes

    def _read_layout(self, document: Snapshot, nodes: dict[int, Node]) -> None:
        table = document["layout"]
        lines: dict[int, list[Box]] = {}
        ends: dict[int, int] = {}
        columns = (document["textBoxes"][name] for name in ("layoutIndex", "bounds", "start", "length"))
        for row, bounds, start, length in zip(*columns, strict=True):
            lines.setdefault(row, []).append(self._box(bounds))
            ends[row] = max(ends.get(row, 0), start + length)
        for row, at in enumerate(table["nodeIndex"]):
            if (node := nodes.get(at)) is None or len(table["styles"][row]) != len(PROPERTIES):
                continue
            drawn = self._strings[table["text"][row]]
            if node.css and not node.is_text:  # a further row is the text of a pseudo-element
                node.children.append(node := Node("#text", node.backend_id, node, text=drawn))
            if node.css is None:
                node.css = self._css(tuple(table["styles"][row]))
                node.box, node.layer = self._box(table["bounds"][row]), table["paintOrders"][row]
                node.client, node.scroll = table["clientRects"][row], table["scrollRects"][row]
            node.laid_out += ends.get(row, 0)
            node.drawn += drawn
            # The lines of SVG text are scaled twice, while its own box is right.
            is_drawn = node.is_text and node.parent and node.parent.tag in SVG_TEXTS
            node.lines += [node.box] if is_drawn and row in lines else lines.get(row, ())

    def _css(self, key: tuple[int, ...]) -> Css:
        if key not in self._styles:
            self._styles[key] = Css([self._strings[string] for string in key])
        return self._styles[key]

    def _box(self, bounds: list[float]) -> Box:
        x, y, width, height = (value * self._scale for value in bounds)
        return Box(self._x + x, self._y + y, width, height).rounded()


def _sparse(table: Snapshot, name: str) -> dict[int, int]:
    column = table.get(name) or {"index": (), "value": ()}
    return dict(zip(column["index"], column["value"], strict=True))
