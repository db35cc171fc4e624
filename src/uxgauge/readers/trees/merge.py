"""Lays a tree over a segmented screenshot. The tree gives roles, names and hit areas, and the pixels give the looks."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from uxgauge.model.devices import TOUCH_TARGET
from uxgauge.model.element import Control, Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Viewport
from uxgauge.model.tree import TreeNode
from uxgauge.model.wording import shortened
from uxgauge.readers.pixels.canvas import Canvas
from uxgauge.readers.pixels.shapes import LARGEST_ICON

_BARS = frozenset({"navigationbar", "tabbar", "toolbar"})
_SYSTEM_DRAWN = _BARS | {"keyboard", "dialog", "searchfield", "segmentedcontrol", "radiogroup", "stepper", "datepicker"}
_SPEAKS_FOR_ALL = frozenset({"image", "map", "webview", "keyboard", "textview", "withheld"})
"""What is drawn within one of these has no node of its own. A ``withheld`` node says what may be a field's value."""
BAR_HEIGHT, BAR_BUTTON = 56, 34
"""Apple's buttons in a navigation bar are 36 pt tall. A flat tree does not show that they are in one."""


def with_tree(
    elements: Sequence[Element], nodes: Sequence[TreeNode], canvas: Canvas, viewport: Viewport, *, is_whole: bool = True
) -> list[Element]:
    merged = _Merge(nodes, canvas, viewport).merged(elements)
    return [each if is_whole or each.exposed is not False else replace(each, exposed=None) for each in merged]


class _Merge:
    def __init__(self, nodes: Sequence[TreeNode], canvas: Canvas, viewport: Viewport) -> None:
        self._all, self._canvas, self._viewport = nodes, canvas, viewport
        graded = Box.between(0, viewport.safe_top, viewport.page.right, viewport.page.bottom - viewport.safe_bottom)
        self._names = spoken_names(nodes)
        self._shown = [at for at, node in enumerate(nodes) if not node.hidden and node.box.share_in(graded) > 0.5]
        self._has_roles = any(node.role != "unknown" for node in nodes)
        self._window = Box.around(node.box for node in nodes if node.box.area > 0)
        parents = {node.parent for node in nodes}
        self._opaque = [
            node.box
            for at, node in enumerate(nodes)
            if node.role in _SPEAKS_FOR_ALL or (node.role in _BARS and at not in parents) or node.control == "field"
        ]
        self._system = [node.box for node in nodes if node.role in _SYSTEM_DRAWN and not node.hidden]

    def merged(self, elements: Sequence[Element]) -> Iterator[Element]:
        inside = [each for each in elements if each.box.share_in(self._window) > 0.5]
        controls = self._controls()
        faces = {at: face for at in controls if (face := self._face(self._all[at].box, inside))}
        for at in controls:
            yield self._control(at, faces.get(at), inside)
        pictures = [
            node.box
            for node in (self._all[at] for at in self._shown)
            if node.role == "image" and node.box.short_side > LARGEST_ICON and self._canvas.has_marks(node.box)
        ]
        for box in pictures:
            yield Element(locator="", box=box, visible=box & self._viewport.page, origin="tree", media="picture")
        for each in inside:
            in_picture = each.media and any(each.box.share_in(box) > 0.8 for box in pictures)
            if in_picture or any(each is face for face in faces.values()):
                continue
            if each.text:
                yield self._text(each, inside)
            elif not each.control:
                yield each
            elif guess := self._guessed(each, [self._all[at].box for at in controls]):
                yield guess

    def _controls(self) -> list[int]:
        """Not a twin of the control around it, nor one as large as the screen, nor a cell that only holds controls."""
        found: list[int] = []
        holders = {node.parent for node in self._all if node.control and node.enabled and not node.hidden}
        for at in self._shown:
            node = self._all[at]
            twin = any(
                self._all[other].box.holds(node.box, 1) and node.box.holds(self._all[other].box, 1) for other in found
            )
            is_holder = node.role == "cell" and at in holders and not node.name
            if node.control and not (twin or is_holder) and node.box.area < 0.8 * self._viewport.box.area:
                found.append(at)
        return found

    def _face(self, box: Box, elements: Sequence[Element]) -> Element | None:
        painted = (each for each in elements if each.style.painted)
        return next((each for each in painted if min(each.box.share_in(box), box.share_in(each.box)) > 0.6), None)

    def _control(self, at: int, face: Element | None, elements: Sequence[Element]) -> Element:
        node, name = self._all[at], self._names[at]
        assert node.control
        within = [each for each in elements if (each.text or each.media) and each.box.share_in(node.box) > 0.5]
        control = Control(
            kind=node.control,
            areas=(node.box,),
            label=name if any(each.text for each in within) else "",
            enabled=node.enabled,
            in_sentence=node.role == "link" and any(self._is_text_around(other, node) for other in self._shown),
            system=self._is_system(node) or self._is_cut(node),
            semantic=True,
        )
        element = Element(
            locator=_locator(node, name),
            key=f"{node.role} {node.identifier or name}",
            box=node.box,
            visible=node.box & self._viewport.page,
            origin="tree",
            role=node.role,
            name=name,
            exposed=True,
            control=control,
            media="icon" if not (within or face) and self._canvas.has_marks(node.box.grown(-2, -2)) else None,
        )
        return replace(element, style=face.style) if face else element

    def _is_text_around(self, at: int, link: TreeNode) -> bool:
        other = self._all[at]
        return other.role in ("text", "textview") and link.box.share_in(other.box) > 0.8 and other.name != link.name

    def _is_system(self, node: TreeNode) -> bool:
        in_top_bar = (
            0 < self._viewport.safe_top <= node.box.y + 8 and node.box.bottom <= self._viewport.safe_top + BAR_HEIGHT
        )
        return (
            node.control == "toggle"
            or node.role == "key"
            or (in_top_bar and BAR_BUTTON <= node.box.height < TOUCH_TARGET and node.box.width >= BAR_BUTTON)
            or any(node.box.share_in(box) > 0.9 for box in self._system)
        )

    def _is_cut(self, node: TreeNode) -> bool:
        """Android gives only the part that is scrolled into sight, so its whole size is not known."""
        outer = node
        while outer.parent is not None and not (outer := self._all[outer.parent]).scrolls:
            pass
        at_end = min(abs(node.box.y - outer.box.y), abs(node.box.bottom - outer.box.bottom)) < 0.5
        return outer.scrolls and at_end and node.box.width > 2 * node.box.height and outer.box.height > 2 * TOUCH_TARGET

    def _holder(self, box: Box) -> int | None:
        """The smallest node that says something, and lies over the box."""
        over = (at for at in self._shown if self._all[at].name and box.share_in(self._all[at].box.grown(4, 4)) > 0.5)
        speaking = (at for at in over if self._all[at].role not in ("application", "window"))
        return min(speaking, key=lambda at: self._all[at].box.area, default=None)

    def _is_unknown(self, box: Box) -> bool:
        scrolled_half_out = (node for node in self._all if node.name and node.role not in ("application", "window"))
        return any(box.share_in(each) > 0.5 for each in (*self._opaque, *(node.box for node in scrolled_half_out)))

    def _text(self, element: Element, elements: Sequence[Element]) -> Element:
        assert element.text
        if (at := self._holder(element.box)) is None:
            return replace(element, exposed=None if self._is_unknown(element.box) else False)
        node = self._all[at]
        disabled = any(not each.enabled and each.control and each.box.holds(node.box) for each in self._all)
        text = replace(element.text, disabled=disabled)
        alone = not any(each.text and each is not element and each.box.share_in(node.box) > 0.5 for each in elements)
        if not (alone and 0.4 < len(node.name) / len(text.content) < 2.5) or node.control == "field":
            return replace(element, exposed=True, text=text)
        role = "heading" if node.role == "heading" else "text"
        named = replace(node, role=role)
        return replace(
            element,
            locator=_locator(named, node.name),
            key=f"{role} {node.name}",
            origin="tree",
            role=role,
            exposed=True,
            text=replace(text, content=node.name),
        )

    def _guessed(self, element: Element, real: Sequence[Box]) -> Element | None:
        """A control that the pixels suggest stands only where the tree cannot know better."""
        box = element.box
        if not any(box & other for other in real) and (
            not self._has_roles or any(box.share_in(each) > 0.5 for each in self._opaque)
        ):
            at = self._holder(box.grown(-box.width / 4, -box.height / 4))
            if at is None or self._has_roles:
                return element
            return replace(
                element, name=self._all[at].name, exposed=True, locator=_locator(self._all[at], self._all[at].name)
            )
        return replace(element, control=None) if element.style.painted else None


def spoken_names(nodes: Sequence[TreeNode]) -> list[str]:
    """A control without a name of its own is read out by what it holds, as in Compose."""
    names = [node.name for node in nodes]
    for node in nodes:
        at = node.parent
        while node.name and at is not None and not nodes[at].control:
            at = nodes[at].parent
        if node.name and at is not None and not names[at]:
            names[at] = node.name
    return names


def _locator(node: TreeNode, name: str) -> str:
    role = "element" if node.role == "unknown" else node.role
    if node.identifier and node.control:
        return f"{role}#{shortened(node.identifier, 80)}"
    return f'{role} "{shortened(name, 48)}"' if name else f"{role} at {node.box.x:.0f},{node.box.y:.0f}"


def outline(nodes: Sequence[TreeNode]) -> dict[str, Any]:
    """The tree as a run folder stores it: ``role``, ``name``, ``box`` and ``children``, without mere wrappers."""
    top: dict[str, Any] = {"role": "screen", "name": ""}
    entries: list[tuple[dict[str, Any], int]] = []
    for node in nodes:
        into, depth = (top, 0) if node.parent is None else entries[node.parent]
        if not node.hidden and (node.name or node.control or node.role == "dialog"):
            into.setdefault("children", []).append(entry := {"role": node.role, "name": node.name, "box": node.box})
            into, depth = (entry, depth + 1) if depth < 60 else (into, depth)
        entries.append((into, depth))
    return top
