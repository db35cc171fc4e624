"""The text of a page, line by line: text nodes, generated content, and what form fields show."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.model.element import RGBA, Text, TextLine
from uxgauge.model.geometry import Box
from uxgauge.model.wording import shortened
from uxgauge.readers.dom.css import Css, colors_in, length, marked_color
from uxgauge.readers.dom.drawings import Lettering, is_template, lettering_of
from uxgauge.readers.dom.purpose import fades_out, has_picture_instead, is_clear_on_purpose
from uxgauge.readers.dom.roles import input_type
from uxgauge.readers.dom.spaces import Placement, lies_off_screen
from uxgauge.readers.dom.tree import Node
from uxgauge.readers.dom.writing import as_written, field_kind, kind_of

CONTENT_LIMIT = 2000
_ICON_FONT = re.compile(r"icon|awesome|material symbols|glyph", re.IGNORECASE)
_SHOWS_NO_TEXT = frozenset({"checkbox", "radio", "range", "color", "image", "hidden", "file"})
_SLIVER = 1
"""A narrower part of a line, in points, is left by rounding, as after ``text-indent: 100%``."""
_LOST_WITHIN = 4
"""Text farther out than this many of the clip's own lengths was put there on purpose."""


class Run(Struct, frozen=True):
    """The text that one element shows, with the nodes that it is made of. Glyphs of an icon font have no ``text``."""

    text: Text | None
    parts: list[Node]
    off_screen: bool = False
    in_drawing: bool = False


def find_texts(
    nodes: Sequence[Node],
    placements: Sequence[Placement],
    keep: Collection[Node],
    disabled: Collection[Node],
    mark: str,
) -> dict[Node, Run]:
    """The text of each element that has some. A wrapper without effect passes its text up, unless it is in ``keep``."""
    owned: dict[Node, list[Node]] = defaultdict(list)
    drawing_until = -1
    for node in nodes:
        if node.tag == "svg":
            drawing_until = max(drawing_until, node.last)
        shown = node.is_text and node.lines and node.css and node.css.visible and node.css.font_size
        shown = shown and placements[node.index].seen and _has_glyphs(node.drawn)
        if shown and (node.index > drawing_until or not is_template(node)):
            owned[_owner(node, keep)].append(node)
    cutting = {
        placements[part.index].space.clipper
        for parts in owned.values()
        for part in parts
        if any(0 < line.share_in(placements[part.index].space.clip or line) < 0.9 for line in part.lines)
    }
    spaces = ((placements[part.index].space, part) for parts in owned.values() for part in parts)
    showing = {space.sheet for space, part in spaces if space.sheet and any(map(space.cut, part.lines))}
    runs = {}
    for owner, parts in owned.items():
        placement, lettering = placements[parts[0].index], lettering_of(parts[0], mark, nodes[0].scale)
        lines = tuple(_lines(parts, placement))
        if not lines or (lettering is None and _is_a_name_only(owner, placement, keep)):
            continue
        in_sight = any(line.visible for line in lines)
        may_be_lost = not (in_sight or lettering)
        off_screen = may_be_lost and lies_off_screen(parts[0], lines[0].box, placements)
        if in_sight or off_screen or (may_be_lost and _is_lost(lines[0].box, owner, placement, cutting, showing)):
            # Text that scrolls within its own element is an element apart, since the two do not move together.
            holder = parts[0] if placements[owner.index].scroll else owner
            text = _text(parts, lines, placement, owner in disabled)
            text = _as_drawn(text, parts[0], lettering, placement) if text and lettering else text
            runs[holder] = Run(text, parts, off_screen, lettering is not None)
    for node in nodes:
        if text := _field_text(node, placements[node.index], node in disabled, mark):
            runs[node] = Run(text, [node])
    return runs


def _has_glyphs(text: str) -> bool:
    return any(not character.isspace() and unicodedata.category(character) != "Cf" for character in text)


def _is_a_name_only(owner: Node, placement: Placement, controls: Collection[Node]) -> bool:
    """Its text is transparent on purpose."""
    css = owner.css
    if not (css and css.text_fill and css.text_fill[3] == 0) or placement.text_painter or css.has("text-shadow"):
        return False
    around = [outer for outer in owner.ancestors() if outer in controls]
    return not length(css["-webkit-text-stroke-width"]) and is_clear_on_purpose(owner, around)


def _owner(text: Node, keep: Collection[Node]) -> Node:
    boxes = (ancestor for ancestor in text.ancestors() if ancestor.css)
    owner = next(boxes)
    for outer in boxes:
        if owner in keep or not (owner.css and outer.css and _is_mere_wrapper(owner.css, outer.css)):
            break
        owner = outer
    return owner


def _is_mere_wrapper(inner: Css, outer: Css) -> bool:
    same = ("-webkit-text-fill-color", "font-size", "font-weight", "font-family", "text-shadow", "fill")
    plain = inner.inline and inner.position == "static" and inner.opacity == 1
    return (
        plain and not (inner.painted or inner.paints_text or inner.recolors) and all(inner[p] == outer[p] for p in same)
    )


def _lines(parts: Sequence[Node], placement: Placement) -> Iterator[TextLine]:
    boxes: list[Box] = []
    for box in (line for part in parts for line in part.lines if line.area):
        if boxes and abs(box.y - boxes[-1].y) < 1 and box.gap_to(boxes[-1]) < 0.4 * box.height:
            boxes[-1] = Box.around((boxes[-1], box)).rounded()
        else:
            boxes.append(box)
    is_reel = bool(boxes) and _is_on_a_reel(parts[0], boxes[0], placement)
    for box in boxes:
        visible = placement.space.cut(box)
        if visible and visible.width < min(box.width, _SLIVER):
            visible = None
        if is_reel and not (visible and visible.height > box.height / 4):
            continue
        if not placement.space.paged:
            yield TextLine(box, visible)
        elif visible:
            yield TextLine(Box(visible.x, box.y, visible.width, box.height), visible)
    clipper, last = placement.space.clipper, parts[-1]
    if boxes and clipper and clipper.css and clipper.css.has("-webkit-line-clamp") and last.laid_out:
        units = last.drawn.rstrip().encode("utf-16-le")
        if (share := len(units) / 2 / last.laid_out - 1) > 0:  # one unseen line stands for all that the clamp dropped
            width = share * sum(line.width for line in last.lines)
            yield TextLine(Box(boxes[-1].x, clipper.box.bottom, width, boxes[-1].height).rounded(), None)


def _is_on_a_reel(part: Node, line: Box, placement: Placement) -> bool:
    """Words or digits that a transform or an animation rolls through a window of one line."""
    clipper = placement.space.clipper
    if clipper is None or clipper.window.height >= 2 * line.height:
        return False
    within = takewhile(lambda outer: outer is not clipper, part.ancestors())
    return any(
        outer.css and (outer.css.looping or outer.css.transformed) and outer.box.height > 1.5 * clipper.window.height
        for outer in within
    )


def _is_lost(
    line: Box, owner: Node, placement: Placement, cutting: Collection[Node | None], showing: Collection[Node]
) -> bool:
    """Whether wholly clipped text overflowed by accident, unlike that of a closed drawer or a waiting slide.

    ``cutting`` has the boxes that cut through a line, and ``showing`` the displaced ones that show some text.
    """
    space = placement.space
    if space.clip is None or space.clip.short_side < line.height / 2:
        return False
    if any("inert" in node.attributes or node.attributes.get("aria-hidden") == "true" for node in owner.ancestors()):
        return False
    if space.clipper and space.clip.height < _LOST_WITHIN * line.height and _shows_only_a_picture(space.clipper):
        return False
    in_column = line.x < space.clip.right and line.right > space.clip.x
    below = in_column and line.y >= space.clip.bottom - 1
    off_the_page = in_column and space.clipper is not None and space.clipper.is_root
    above = off_the_page and 0 <= space.clip.y + 1 - line.bottom < _LOST_WITHIN * space.clip.height
    if space.displaced:
        return space.sheet in showing and off_the_page and (below or above)
    return below or above or (space.clipper in cutting and line.gap_to(space.clip) < _LOST_WITHIN * space.clip.width)


def _shows_only_a_picture(box: Node) -> bool:
    """The old way to put a logo or an icon in place of its name: the words are pushed out of the box."""
    return sum(bool(child.css) for child in box.children) <= 2 and has_picture_instead(box)


def _as_drawn(text: Text, first: Node, lettering: Lettering, placement: Placement) -> Text:
    """SVG text has its own paint, and the drawing scales and turns it."""
    assert first.css
    on_a_path = any(outer.tag == "textpath" for outer in first.ancestors())
    return replace(
        text,
        size=round(first.css.font_size * lettering.scale, 2),
        color=_painted_color(lettering.color, placement),
        haloed=text.haloed or lettering.outlined,
        tilted=text.tilted or on_a_path or lettering.turn.off_upright > 1,
        turn=lettering.turn.off_upright,
        erased=first.css.has("fill"),
    )


def _text(parts: Sequence[Node], lines: tuple[TextLine, ...], placement: Placement, disabled: bool) -> Text | None:
    first = parts[0]
    content = " ".join(part.drawn for part in parts)
    assert first.css
    private = all(unicodedata.category(character) in ("Co", "Cf", "Mn") for character in "".join(content.split()))
    if private or _ICON_FONT.search(first.css.font_family):
        return None
    painter = placement.text_painter if first.css.text_fill and first.css.text_fill[3] < 1 else None
    outlined = length(first.css["-webkit-text-stroke-width"]) > 0
    hollow = first.css.text_fill is None or (first.css.text_fill[3] == 0 and (outlined or first.css.has("text-shadow")))
    return Text(
        content=shortened(content, CONTENT_LIMIT),
        kind=kind_of(parts),
        written=written if (written := as_written(parts)[:CONTENT_LIMIT]) != shortened(content, CONTENT_LIMIT) else "",
        lines=lines,
        size=round(first.css.font_size * first.scale, 2),
        weight=first.css.font_weight,
        family=first.css.font_family,
        color=None if painter or hollow else _painted_color(first.css.text_fill, placement),
        ellipsis=_is_cut_on_purpose(first, lines, placement),
        disabled=disabled,
        haloed=outlined or first.css.has("text-shadow"),
        gradient=bool(painter and len(set(painter.gradient)) > 1),
        tilted=placement.tilted,
        turn=placement.turn.off_upright,
        tracking=first.css.tracking,
        italic=first.css["font-style"] != "normal",
        justified=first.css["text-align"] == "justify",
        length=len(content) if len(content) > CONTENT_LIMIT else None,
        in_table=len(lines) > 1 and any(map(_is_a_cell, first.ancestors())),
        erased=not (painter or hollow or _has_shadow_of_its_own_color(first.css)),
    )


def _is_a_cell(node: Node) -> bool:
    return node.tag in ("td", "th") or node.attributes.get("role") in ("cell", "gridcell", "columnheader", "rowheader")


def _has_shadow_of_its_own_color(css: Css) -> bool:
    """It makes the letters bolder or lets them glow. It stays where they are erased, but is not their background."""
    return any(css.text_fill and each[:3] == css.text_fill[:3] for each in colors_in(css["text-shadow"]))


def _painted_color(declared: RGBA | None, placement: Placement) -> RGBA | None:
    if declared is None or placement.recolored:
        return None
    return (*declared[:3], round(declared[3] * placement.opacity, 3))


def _is_cut_on_purpose(part: Node, lines: Sequence[TextLine], placement: Placement) -> bool:
    """An ellipsis explains a cut at the side. A line clamp, or a box exactly one line tall, explains one below.

    A mask or an overlay that fades the text out explains either, and so does a control that would unfold it.
    """
    clipper, clip = placement.space.clipper, placement.space.clip
    if not (clipper and clipper.css and clip) or all(clip.holds(line.box) for line in lines):
        return False
    if placement.space.folded or fades_out(clipper):
        return True
    one_line = bool(lines[0].visible) and abs(length(clipper.css["line-height"]) * clipper.scale - clip.height) < 1
    clamped = clipper.css.has("-webkit-line-clamp") or one_line
    block = next((node.css for node in part.ancestors() if node.css and not node.css.inline), clipper.css)
    dotted = block["text-overflow"] != "clip" and block.clips[0]
    cut_sideways = any(line.visible and line.visible.width < line.box.width - 1 for line in lines)
    cut_upright = any(not clip.y <= line.box.y + 0.75 * line.box.height <= clip.bottom for line in lines)
    return (dotted or not cut_sideways) and (clamped or not cut_upright) and (dotted or clamped)


def _field_text(node: Node, placement: Placement, disabled: bool, mark: str) -> Text | None:
    """The snapshot has no boxes for the inside of a field, so its first line is placed by the field's own box."""
    if node.tag not in ("input", "textarea", "select") or input_type(node) in _SHOWS_NO_TEXT:
        return None
    if not (node.css and node.css.visible and placement.seen):
        return None
    content, color = _shown_value(node), _painted_color(node.css.text_fill, placement)
    if not content and mark in node.attributes:
        content, color = (
            node.attributes.get("placeholder", ""),
            _painted_color(marked_color(node.attributes[mark]), placement),
        )
    size, inner = node.css.font_size * node.scale, node.content_box
    height = min(1.2 * size, node.window.height)
    top = inner.y if node.tag == "textarea" else inner.centre[1] - height / 2
    line = placement.space.cut(Box(inner.x, top, inner.width, height).rounded())
    if not (line and content.strip()) or (color and color[3] == 0):
        return None
    return Text(
        content=shortened(content, 80),
        kind=field_kind(node),
        lines=(TextLine(line, line),),
        size=round(size, 2),
        weight=node.css.font_weight,
        family=node.css.font_family,
        color=color,
        disabled=disabled,
        turn=placement.turn.off_upright,
        tracking=node.css.tracking,
        in_field=True,
    )


def _shown_value(node: Node) -> str:
    if node.tag == "select":
        options = (option for child in node.children for option in (child, *child.children) if option.selected)
        return next((" ".join(part.text for part in option.children) for option in options), "")
    if input_type(node) == "password":
        return "•" * 8 if node.text else ""
    return node.text
