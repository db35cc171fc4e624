"""A whole page as the layout of a screen."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.measure.occlusion import resolve_occlusion
from uxgauge.model.devices import Device
from uxgauge.model.element import Element, Style, Text
from uxgauge.model.evidence import Violation
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Layout, Viewport
from uxgauge.readers.dom.ax import Accessible, hidden_by
from uxgauge.readers.dom.controls import Controls
from uxgauge.readers.dom.css import marked_color
from uxgauge.readers.dom.disclosures import find_disclosures, is_announced
from uxgauge.readers.dom.drawings import chart_colors
from uxgauge.readers.dom.locators import Names
from uxgauge.readers.dom.markup import read_markup
from uxgauge.readers.dom.roles import input_type
from uxgauge.readers.dom.spaces import body_of, hides_sideways, place
from uxgauge.readers.dom.styles import canvas_of, style_of, style_uses
from uxgauge.readers.dom.texts import find_texts
from uxgauge.readers.dom.tree import IGNORED, Node, Snapshot, read_tree
from uxgauge.readers.dom.unseen import unseen_nodes

BACKDROP = "::backdrop"
PICTURE_FROM = 48
"""An image with a shorter side than this many points is an icon."""
_MEDIA = frozenset({"img", "svg", "canvas", "video", "object", "embed", "progress", "meter", IGNORED})
_WIDGETS = frozenset({"checkbox", "radio", "range", "color", "file", "image"})
_KEPT_ROLES = frozenset({"heading", "dialog", "alertdialog", "menu", "listbox", "tooltip", "navigation", "progressbar"})
_KEPT_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "dialog", "nav"})


class Observation(Struct, frozen=True, kw_only=True):
    """What the browser told of a page at one moment."""

    snapshot: Snapshot
    metrics: Snapshot
    """As ``Tab.layout_metrics`` gives them."""
    accessible: Mapping[int, Accessible]
    violations: Sequence[Violation] | None
    device: Device
    theme: str
    covers_screen: bool
    """The page asked for ``viewport-fit=cover``, so the safe area is its own concern."""
    pseudo_mark: str
    violation_mark: str
    ignored_mark: str


class Page(Struct, frozen=True):
    layout: Layout
    nodes: list[Node]
    """The node of each element."""


def read_page(seen: Observation, *, is_whole: bool) -> Page:
    """Without ``is_whole``, it lacks the markup, the style uses and what is unseen, as an excerpt does anyway."""
    zoom = round(seen.metrics["cssVisualViewport"].get("scale", 1.0), 4)
    nodes = read_tree(seen.snapshot, zoom, seen.ignored_mark)
    viewport, layout_viewport = _viewports(seen, nodes[0], zoom)
    reader = _Reader(seen, nodes, viewport, layout_viewport)
    drafts = {node: element for node in nodes if (element := reader.element(node))}
    drafts |= dict(_backdrops(drafts, seen.pseudo_mark, layout_viewport))
    markup = None
    if is_whole:
        markup, tags = read_markup(nodes, drafts, (seen.pseudo_mark, seen.violation_mark))
        drafts = {node: replace(element, tag=tags.get(node)) for node, element in drafts.items()}
    order = sorted(drafts, key=lambda node: (drafts[node].layer, node.index))
    elements = resolve_occlusion(reader.linked(order, drafts), viewport)
    violations = None if seen.violations is None else reader.located(seen.violations)
    layout = Layout(method=2, viewport=viewport, elements=elements, markup=markup, violations=violations)
    if is_whole:
        shown = {node for node, each in drafts.items() if each.text or each.control or each.media}
        unseen = tuple(map(reader.names.key, unseen_nodes(nodes, shown, reader.disclosures.folded)))
        styles = style_uses(nodes, reader.placements, dict(zip(order, elements, strict=True)), reader.names, viewport)
        layout = replace(layout, unseen=unseen, styles=styles)
    return Page(layout, order)


def _backdrops(drafts: Mapping[Node, Element], mark: str, box: Box) -> list[tuple[Node, Element]]:
    """The sheet under each modal dialog, which the snapshot leaves out."""
    found = []
    for node, dialog in drafts.items():
        if node.tag == "dialog" and mark in node.attributes:
            tone = marked_color(node.attributes[mark])
            sheet = Element(
                locator=f"{dialog.locator}::backdrop",
                key=f"{dialog.key}::backdrop",
                box=box,
                visible=box,
                style=Style(fill=tone if tone and tone[3] else None),
                layer=dialog.layer - 1,
                pin="fixed",
            )
            found.append((Node(BACKDROP, node.backend_id, None, index=node.index), sheet))
    return found


def _viewports(seen: Observation, root: Node, zoom: float) -> tuple[Viewport, Box]:
    """The viewport that the user sees, and the one that fixed boxes are placed in, which a wide page enlarges."""
    device, (visual, fixed, content) = (
        seen.device,
        (seen.metrics[name] for name in ("cssVisualViewport", "cssLayoutViewport", "cssContentSize")),
    )
    first = Box(visual["pageX"] * zoom, visual["pageY"] * zoom, device.width, device.height).rounded()
    width, height = content["width"] * zoom, content["height"] * zoom
    if hides_sideways(root) and not device.touch:  # a phone lets the user pan all the same
        width = min(width, device.width)
    body = body_of(root) or root
    overhang = width - root.window.width if body.css and body.css["direction"] == "rtl" else 0.0
    page = Box.around((first, Box(-overhang, 0, width, height))).rounded()
    fixed_area = Box(
        fixed["pageX"] * zoom, fixed["pageY"] * zoom, fixed["clientWidth"] * zoom, fixed["clientHeight"] * zoom
    )
    viewport = Viewport(
        box=first,
        page=page,
        scale=device.scale,
        touch=device.touch,
        safe_top=device.safe_top if seen.covers_screen else 0,
        safe_bottom=device.safe_bottom if seen.covers_screen else 0,
        zoom=zoom,
        hides_overflow=hides_sideways(root),
    )
    return viewport, fixed_area


class _Reader:
    def __init__(self, seen: Observation, nodes: list[Node], viewport: Viewport, layout_viewport: Box) -> None:
        self._seen, self._nodes, self._viewport = seen, nodes, viewport
        self.disclosures = find_disclosures(nodes, seen.pseudo_mark)
        self.placements = place(nodes, viewport.page, layout_viewport, self.disclosures)
        self.names = Names(nodes)
        self._controls = Controls(nodes, self.placements, viewport.touch, seen.accessible)
        self._runs = find_texts(nodes, self.placements, self._controls.found, self._controls.disabled, seen.pseudo_mark)
        self._canvas, self._canvas_source = canvas_of(nodes[0], self.placements, seen.theme)
        self._drawing_until = -1

    def element(self, node: Node) -> Element | None:
        """The node as an element, if it has an effect on the user. Call it in the order of the tree."""
        if node.parent is None:
            page = self._viewport.page
            return Element(locator=node.tag, key=node.tag, box=page, visible=page, style=self._canvas, layer=-1)
        placement, run, operable = self.placements[node.index], self._runs.get(node), self._controls.found.get(node)
        if node.css is None or (node.is_text and not run) or not placement.seen:
            return None
        drawn = node.css.visible and not node.is_text and node.index > self._drawing_until
        if node.tag == "svg":
            self._drawing_until = max(self._drawing_until, node.last)
        box = Box.around(line.box for line in run.text.lines) if run and run.text and not node.box.area else node.box
        visible = placement.space.cut(box)
        style = (
            style_of(node, placement)
            if drawn and visible and node is not self._canvas_source and node.tag != IGNORED
            else Style()
        )
        media = "icon" if run and not run.text else _media(node) if drawn and visible else None
        pin = node.css.position if placement.space.anchor is node else None
        role = node.attributes.get("role", "")
        meaningful = node.css.visible and visible and (role in _KEPT_ROLES or node.tag in _KEPT_TAGS)
        is_popup = node in self.disclosures.popups
        if not (run or operable or media or style.painted or placement.scroll or pin or meaningful or is_popup):
            return None
        accessible = self._seen.accessible.get((operable.source if operable else node).backend_id)
        areas = operable.control.areas if operable and (visible or not operable.off_screen) else ()
        reach = [*areas, *(_lines(run.text) if run and run.text else ())]
        exposed = bool(accessible) if operable and operable.control.semantic else self._exposed(node)
        return Element(
            locator=self.names.locator(operable.source if operable else node),
            key=self.names.key(node),
            box=box,
            visible=visible or (Box.around(reach) if reach else None),
            role=accessible.role if accessible else role or None,
            name=(accessible.name or (operable.name if operable else "")) if accessible else None,
            exposed=exposed,
            hidden_by=hidden_by(operable.source if operable else node) if exposed is False else None,
            text=run.text if run else None,
            control=operable.control if operable else None,
            media=media,
            style=style,
            inline=node.css.inline and not media,
            layer=node.layer,
            solid=node.css.visible and node.css["pointer-events"] != "none",
            scroll=placement.scroll,
            pin="fixed" if pin == "fixed" else "sticky" if pin else None,
            popup=is_popup,
            live=is_announced(node, placement.space.anchor),
            off_screen=operable.off_screen if operable else bool(run and run.off_screen),
            chart=chart_colors(node, self._nodes, self.placements) if media == "picture" else None,
            canvas=media == "picture" and self._is_canvas(node),
        )

    def _is_canvas(self, node: Node) -> bool:
        if node.tag != "svg":
            return node.tag == "canvas"
        return not any(part.css and part.box.area for part in self._nodes[node.index + 1 : node.last + 1])

    def _exposed(self, node: Node) -> bool | None:
        """A control speaks for what it holds, so the text in an exposed one counts as exposed."""
        accessible = self._seen.accessible
        if (run := self._runs.get(node)) is None:
            return node.backend_id in accessible if node in self._controls.found else None
        if run.in_drawing or node.is_pseudo or any(part.parent and part.parent.is_pseudo for part in run.parts):
            return None
        speakers = (found.source for outer in (node, *node.ancestors()) if (found := self._controls.found.get(outer)))
        return any(part.backend_id in accessible for part in run.parts) or any(
            source.backend_id in accessible and accessible[source.backend_id].name for source in speakers
        )

    def linked(self, order: Sequence[Node], drafts: Mapping[Node, Element]) -> list[Element]:
        """The elements in the given order, each with the index of its parent, its scroller and its anchor."""
        index: dict[Node | None, int] = {node: at for at, node in enumerate(order)}
        nearest: dict[Node | None, int | None] = {None: None}
        displaced: set[Node | None] = set()
        lifted: set[Node | None] = set()
        for node in self._nodes:
            nearest[node] = index.get(node, nearest[node.parent])
            is_moved = node.css and not node.is_text and node.css.displaced
            if is_moved or (node.parent in displaced and node.parent not in index):
                displaced.add(node)
            is_lifted = node.css and not node.is_text and node.css.position in ("absolute", "fixed")
            if is_lifted or (node.parent in lifted and node.parent not in index):
                lifted.add(node)
        return [
            replace(drafts[node], parent=0, anchor=index[node])
            if node.tag == BACKDROP
            else replace(
                drafts[node],
                parent=nearest[node.parent],
                in_flow=node not in displaced,
                shifted=node in displaced and node not in lifted,
                scroller=index.get(self.placements[node.index].space.scroller),
                anchor=index.get(self.placements[node.index].space.anchor),
            )
            for node in order
        ]

    def located(self, violations: Sequence[Violation]) -> tuple[Violation, ...]:
        mark = self._seen.violation_mark
        marked = {number: node for node in self._nodes for number in node.attributes.get(mark, "").split()}
        return tuple(
            replace(violation, locator=self.names.locator(node), key=self.names.key(node), box=_extent(node))
            if (node := marked.get(str(number)))
            else violation
            for number, violation in enumerate(violations)
        )


def _lines(text: Text) -> list[Box]:
    return [line.visible for line in text.lines if line.visible]


def _extent(node: Node) -> Box | None:
    return node.box if node.box.area and node.tag not in ("html", "body") else None


def _media(node: Node) -> Literal["picture", "icon"] | None:
    assert node.css
    pictured = (node.css.image or node.css.has("mask-image")) and not any(child.css for child in node.children)
    if node.tag in _MEDIA or (pictured and node.tag not in ("input", "select", "textarea")):
        return "picture" if node.box.short_side >= PICTURE_FROM else "icon"
    return "icon" if input_type(node) in _WIDGETS else None
