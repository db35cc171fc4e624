"""How a page answers the user's settings, from a second snapshot taken with another text size and reduced motion."""

from collections.abc import Collection

from msgspec.structs import replace

from uxgauge.model.element import Element
from uxgauge.readers.dom.css import color, length, numbers
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.tree import Node, Snapshot

PROPERTIES = (
    "font-size",
    "-webkit-text-fill-color",
    "animation-name",
    "animation-iteration-count",
    "animation-duration",
)
_NOTICEABLE_SECONDS = 0.05
"""The usual way to honour reduced motion is to cut every duration to almost nothing."""


def with_preferences(page: Page, snapshot: Snapshot, *, enlarged: bool, stationary: Collection[str]) -> Page:
    """``enlarged`` says that the page was captured with large text, so that the snapshot has the default size."""
    styles = _styles(snapshot)
    moving = {node for node, (_, _, *animation) in styles.items() if _moves(animation, stationary)}
    elements = []
    for element, node in zip(page.layout.elements, page.nodes, strict=True):
        if node.backend_id in styles:
            element = _with_text_facts(element, node, styles[node.backend_id], enlarged)
        elements.append(replace(element, ignores_reduced_motion=bool(moving) and _is_moved(node, moving)))
    return replace(page, layout=replace(page.layout, elements=tuple(elements)))


def with_erased(page: Page, snapshot: Snapshot) -> Page:
    """Only which texts were erased as the snapshot was taken."""
    styles = _styles(snapshot)
    elements = (
        replace(each, text=replace(each.text, erased=each.text.erased and _is_erased(styles[node.backend_id])))
        if each.text and node.backend_id in styles
        else each
        for each, node in zip(page.layout.elements, page.nodes, strict=True)
    )
    return replace(page, layout=replace(page.layout, elements=tuple(elements)))


def _styles(snapshot: Snapshot) -> dict[int, list[str]]:
    return {
        document["nodes"]["backendNodeId"][at]: [snapshot["strings"][string] for string in row]
        for document in snapshot["documents"]
        for at, row in zip(document["layout"]["nodeIndex"], document["layout"]["styles"], strict=True)
        if len(row) == len(PROPERTIES)
    }


def _is_erased(style: list[str]) -> bool:
    return (fill := color(style[1])) is not None and fill[3] == 0


def _with_text_facts(element: Element, node: Node, style: list[str], enlarged: bool) -> Element:
    if element.text is None or node.css is None:
        return element
    before, after = node.css.font_size, length(style[0])
    growth = round(before / after if enlarged else after / before, 2) if before and after else None
    erased = element.text.erased and _is_erased(style)
    return replace(element, text=replace(element.text, growth=growth, erased=erased))


def _moves(animation: list[str], stationary: Collection[str]) -> bool:
    names, counts, durations = animation
    moves = any(name != "none" and name not in stationary for name in names.split(", "))
    return moves and "infinite" in counts and max(numbers(durations), default=0) > _NOTICEABLE_SECONDS


def _is_moved(node: Node, moving: Collection[int]) -> bool:
    return any(each.backend_id in moving for each in (node, *node.ancestors()))
