"""What each node inherits from the boxes around it: clipping, scrolling, pinning and fading."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.measure.popups import is_docked
from uxgauge.model.element import Scroll
from uxgauge.model.geometry import Box, Turn
from uxgauge.readers.dom.css import Css
from uxgauge.readers.dom.disclosures import Disclosures
from uxgauge.readers.dom.purpose import is_off_screen, is_scrolled_by_script, is_track
from uxgauge.readers.dom.tree import Node

PINHOLE = 2.0
"""A clip this small, in points, is how content is kept for screen readers alone."""
UNSEEN_OPACITY = 0.02
RIM, RIM_SHARE = 16, 0.15
"""A panel that was moved out of sight but for so many points, and at most this share of it, is closed."""


class Space(Struct, frozen=True):
    """The area that a box is placed in."""

    clip: Box | None
    """All that can be seen, with scrolling; None where nothing can."""
    clipper: Node | None = None
    scroller: Node | None = None
    anchor: Node | None = None
    displaced: bool = False
    """It was taken out of the flow or transformed since the clipper, as drawers and slides are."""
    paged: bool = False
    """It is on the track of a carousel, which cuts it sideways on purpose."""
    sheet: Node | None = None
    """What displaced it, unless that is a transform within the page, which a script may be about to undo."""
    folded: bool = False
    """A control says that it would show all that the clipper holds."""

    def cut(self, box: Box) -> Box | None:
        return box & self.clip if self.clip else None


class Placement(Struct, frozen=True):
    space: Space
    """Where the node itself is. The next three are for its descendants, by their ``position``."""
    in_flow: Space
    absolute: Space
    fixed: Space
    scroll: Scroll | None = None
    opacity: float = 1.0
    recolored: bool = False
    """The declared colour of its text does not tell the rendered one."""
    tilted: bool = False
    text_painter: Css | None = None
    """The style whose background shows through its glyphs."""
    turn: Turn = Turn()
    flipped: bool = False
    """Its back faces the user."""

    @property
    def seen(self) -> bool:
        return self.opacity > UNSEEN_OPACITY and self.space.clip is not None


def place(nodes: Sequence[Node], page: Box, layout_viewport: Box, disclosures: Disclosures) -> list[Placement]:
    """A placement for each node, by its index."""
    locked = _has_open_dialog(nodes) or any(_may_lock(each, layout_viewport) for each in disclosures.popups)
    top = Placement(Space(page), Space(page), Space(page), Space(layout_viewport))
    placements: list[Placement] = []
    for node in nodes:
        outer = placements[node.parent.index] if node.parent else top
        if node.is_root:
            outer = _document(node, outer, locked)
        if node.css is None or node.is_text:
            placements.append(replace(outer, space=outer.in_flow, scroll=None))
        else:
            placements.append(_disclosed(nodes, node, _placed(node, node.css, outer), disclosures))
    return placements


def _disclosed(nodes: Sequence[Node], node: Node, placement: Placement, disclosures: Disclosures) -> Placement:
    """Nothing shows in a box that is closed, whatever is left of its padding."""
    inner = placement.in_flow
    is_parked = node not in disclosures.popups and _shows_only_its_rim(nodes, node, placement.space)
    if node in disclosures.shut or is_parked:
        changed, placement = replace(inner, clip=None), replace(placement, scroll=None)
    elif inner.clipper is node and _is_folded(node, disclosures):
        changed = replace(inner, folded=True)
    else:
        return placement
    absolute, fixed = (changed if each is inner else each for each in (placement.absolute, placement.fixed))
    return replace(placement, in_flow=changed, absolute=absolute, fixed=fixed)


def _is_folded(clipper: Node, disclosures: Disclosures) -> bool:
    """The control may name the box that cuts, its wrapper, or the content in its flow that it cuts."""
    cut = (each for each in clipper.children if each.css and not (each.css.displaced or clipper.box.holds(each.box)))
    return not disclosures.folded.isdisjoint((clipper, clipper.parent, *cut))


def _shows_only_its_rim(nodes: Sequence[Node], node: Node, space: Space) -> bool:
    def is_rim(box: Box) -> bool:
        seen = space.cut(box)
        sides = ((seen.width, box.width), (seen.height, box.height)) if seen else ()
        return any(part <= min(RIM * node.scale, RIM_SHARE * whole) for part, whole in sides)

    if not (node.css and node.css.displaced and not node.css.inline and is_rim(node.box)):
        return False
    parts = nodes[node.index : node.last + 1]
    shows_words = any(line.share_in(space.clip or line) > 0.5 for each in parts for line in each.lines)
    return not shows_words and is_rim(Box.around(each.box for each in parts if each.box.area))


def body_of(root: Node) -> Node | None:
    return next((child for child in root.children if child.tag == "body" and child.css), None)


def hides_sideways(root: Node) -> bool:
    """The author forbade scrolling the page sideways."""
    css = _overflow_owner(root).css
    return css is not None and css["overflow-x"] in ("hidden", "clip")


def lies_off_screen(node: Node, box: Box, placements: Sequence[Placement]) -> bool:
    """Whether the screen's own edge, and no box within it, puts most of ``box`` out of reach by accident."""
    space = placements[node.index].space
    is_fixed = space.anchor is not None and space.anchor.css is not None and space.anchor.css.position == "fixed"
    screen = placements[0].fixed.clip if is_fixed else placements[0].in_flow.clip
    if screen is None or space.clip is None or space.paged or space.scroller or screen.holds(box):
        return False
    x, y = box.centre
    clip = space.clip.grown(1, 1)
    at_edge = (x > screen.right and clip.right > screen.right) or (x < screen.x and clip.x < screen.x)
    is_page = clip.holds(screen) and (y > screen.bottom or y < screen.y)
    return (is_page or (at_edge and (clip.y < y < clip.bottom))) and is_off_screen(node, box, screen)


def _has_open_dialog(nodes: Sequence[Node]) -> bool:
    """A dialog locks the page's scrolling only for as long as it is open."""
    return any(
        node.css and node.css.visible and node.css.opacity and node.box.area
        for node in nodes
        if node.tag == "dialog" or "dialog" in node.attributes.get("role", "") or "aria-modal" in node.attributes
    )


def _may_lock(popup: Node, screen: Box) -> bool:
    """A modal popup locks the page's scrolling as a dialog does. A sidebar that is open does not."""
    return bool(popup.box & screen) and not is_docked(popup.box, screen)


def _overflow_owner(root: Node) -> Node:
    """The element whose ``overflow`` governs the viewport and not its own box."""
    return root if root.css and any(root.css.clips) else body_of(root) or root


def _document(root: Node, outer: Placement, locked: bool) -> Placement:
    """The area of a page or a frame, less the directions in which its author forbade scrolling."""
    owner = _overflow_owner(root)
    window, content = (
        (outer.space.cut(root.parent.content_box) if root.parent else outer.fixed.clip),
        outer.in_flow.clip,
    )
    if not (window and content and owner.css):
        return outer
    wide, tall = (owner.css[name] not in ("hidden", "clip") for name in ("overflow-x", "overflow-y"))
    space = replace(outer.in_flow, clip=_widened(window, content, wide, tall or locked), clipper=root, displaced=False)
    fixed = replace(outer.space, clip=window, clipper=root) if root.parent else replace(outer.fixed, clipper=root)
    return replace(outer, in_flow=space, absolute=space, fixed=fixed)


def _placed(node: Node, css: Css, outer: Placement) -> Placement:
    space = {"absolute": outer.absolute, "fixed": outer.fixed}.get(css.position, outer.in_flow)
    if css.position in ("absolute", "fixed") or css.transformed:
        sheet = None if css.transformed and node.tag not in ("html", "body") else node
        space = replace(space, displaced=True, sheet=sheet)
    if css.position == "sticky" or (css.position == "fixed" and space.clipper and space.clipper.parent is None):
        space = replace(space, anchor=space.anchor if css.position == "sticky" and space.anchor else node)
    if css.clipped_away:
        space = Space(None)
    inner, scroll = _inside(node, css, space)
    if not inner.paged and is_track(node, inner.clip):
        inner = replace(inner, paged=True)
    flipped = outer.flipped != css.flipped
    opacity = 0.0 if flipped and css["backface-visibility"] == "hidden" else outer.opacity * css.opacity
    return Placement(
        space,
        inner,
        inner if css.position != "static" or css.holds_fixed else outer.absolute,
        inner if css.holds_fixed or css.clipped_away else outer.fixed,
        scroll,
        opacity,
        outer.recolored or css.recolors or (opacity < 1 and css.fill is not None),
        outer.tilted or css.tilted,
        css if css.paints_text else outer.text_painter,
        outer.turn.then(css.turn),
        flipped,
    )


def _inside(node: Node, css: Css, space: Space) -> tuple[Space, Scroll | None]:
    """The area within a box, and its scrolling if its content is larger than it."""
    framed = next((child for child in node.children if child.is_root and child.css), None)
    governs_viewport = node.is_root or (node.parent and node.parent.is_root and _overflow_owner(node.parent) is node)
    is_drawing = node.tag == "svg" and css["overflow-x"] != "visible"
    if space.clip is None or governs_viewport or not (framed or is_drawing or any(css.clips)):
        return space, None
    window = node.content_box if framed else node.box if is_drawing else node.window
    cuts_x, cuts_y = (True, True) if framed or is_drawing else css.clips
    seen = space.clip & _widened(window, space.clip, not cuts_x, not cuts_y)
    if seen is None or (cuts_x and window.width <= PINHOLE) or (cuts_y and window.height <= PINHOLE):
        # A card that lies wholly past its parent's edge is lost to that parent, whatever its own overflow.
        return (replace(space, clip=None) if window.short_side <= PINHOLE else space), None
    content = _scrollable(framed or node, window)
    wide = content.width > window.width + 1 and bool(framed or css["overflow-x"] in ("auto", "scroll"))
    tall = content.height > window.height + 1
    tall = tall and bool(framed or css["overflow-y"] in ("auto", "scroll") or is_scrolled_by_script(node))
    if not (wide or tall):
        return Space(seen, node, space.scroller, space.anchor, paged=space.paged), None
    scroll = Scroll(seen, _widened(seen, content, wide, tall))
    return Space(scroll.content, node, node, space.anchor, paged=space.paged), scroll


def _scrollable(node: Node, window: Box) -> Box:
    """Content that starts at the right or at the bottom overflows the other way, and scrolls by negative offsets."""
    if len(node.scroll) < 4 or node.css is None:
        return window
    left, top, width, height = (value * node.scale for value in node.scroll)
    flow = node.css["flex-direction"] if "flex" in node.css["display"] else ""
    if (node.css["direction"] == "rtl") != (flow == "row-reverse"):
        left += width - window.width
    if flow == "column-reverse":
        top += height - window.height
    return Box(window.x - left, window.y - top, width, height)


def _widened(box: Box, to: Box, sideways: bool, upright: bool) -> Box:
    across, down = to if sideways else box, to if upright else box
    return Box(across.x, down.y, across.width, down.height)
