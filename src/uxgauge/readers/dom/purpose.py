"""Tells what an author put out of sight on purpose from what got there by accident."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from uxgauge.model.geometry import Box
from uxgauge.readers.dom.tree import Node

MOSTLY, CLEAR = 0.5, 0.1
PARKED_FROM = 900
"""What lies this many points past the screen's edge was parked there, as text for screen readers is."""
PANE_SHARE = 0.8
"""A box this wide, as a share of the screen, that waits wholly to the side is the app's next pane."""
SLIDE_SHARE = 0.15
SPECK = 2
"""A box this thin, in points, is no slide. It may be the guard with which a dialog keeps its focus."""
PAGER_GAP, ARROW_SIDE, DOT_SIDE = 80, 72, 20
"""In points: how far a carousel's pager is from its slides at most, and how large its arrows and its dots are."""
_PAGING = re.compile(r"\b(?:next|prev|previous|slide|carousel)\b", re.IGNORECASE)
_PICTURES = frozenset({"img", "svg", "canvas", "video"})
_SCROLLED = frozenset({"ps", "ps-container", "mCustomScrollBox", "jspContainer"})
_SCROLLING_PARTS = frozenset({"scroller", "scroll-content", "iScrollVerticalScrollbar"})
"""The names that scrollbar libraries give to the box that they scroll, and to what they put in it."""


def is_track(node: Node, clip: Box | None) -> bool:
    """A row of slides, of which some wait past the clip: a script or an animation moves it, or it has a pager."""
    if clip is None or node.css is None:
        return False
    slides = [each.box for each in node.children if each.css and not each.is_text and each.box.short_side > SPECK]
    if all(clip.x - 1 <= box.x and box.right <= clip.right + 1 for box in (node.box, *slides)):
        return False
    if node.css.looping or len(slides) < 2:
        return node.css.looping
    if node.css.transformed and any(slide.x >= clip.right - 1 or slide.right <= clip.x + 1 for slide in slides):
        return True
    first = slides[0]
    alike = all(abs(slide.width - first.width) < 2 and slide.y < first.bottom for slide in slides)
    return alike and first.width >= SLIDE_SHARE * clip.width and _has_pager(node, Box.around(slides) & clip)


def _has_pager(track: Node, window: Box | None) -> bool:
    """Dots or arrows beside the track, or the role of a carousel around it."""
    around = list(islice(track.ancestors(), 3))
    if any(_PAGING.search(each.attributes.get("aria-roledescription", "")) for each in (track, *around)):
        return True
    beside = (each for each in _within(around[-1], without=track) if each.css and each.box.area) if around else ()
    return window is not None and sum(_pages(each) for each in beside if each.box.gap_to(window) <= PAGER_GAP) >= 2


def _pages(node: Node) -> bool:
    assert node.css
    side, words = max(node.box.width, node.box.height) / node.scale, _words(node)
    if node.tag in ("button", "a") or node.attributes.get("role") in ("button", "tab"):
        return bool(_PAGING.search(f"{words} {node.attributes.get('aria-label', '')}")) or (
            side <= ARROW_SIDE and len(words) <= 1
        )
    return side <= DOT_SIDE and not words and not node.is_text and node.css.painted


def is_scrolled_by_script(node: Node) -> bool:
    """A library that draws its own scrollbar hides the box's overflow, and moves the content itself."""
    parts = (name for each in (*node.children[:2], *node.children[-2:]) for name in _names(each))
    is_wrapped = node.parent is not None and "slimScrollDiv" in _names(node.parent)
    return is_wrapped or bool(_SCROLLED.intersection(_names(node)) or _SCROLLING_PARTS.intersection(parts))


def _names(node: Node) -> list[str]:
    return [node.attributes.get("id", ""), *node.attributes.get("class", "").split()]


def is_off_screen(node: Node, box: Box, screen: Box) -> bool:
    """Whether most of a box lies past the screen's edge by accident, unlike a closed drawer or a skip link."""
    if box.share_in(screen) >= MOSTLY or box.gap_to(screen) > PARKED_FROM:
        return False
    for each in (node, *node.ancestors()):
        if "inert" in each.attributes or each.attributes.get("aria-hidden") == "true":
            return False
        if each.css is None or each.is_text or each.is_root or each.tag == "body" or each.css.inline:
            continue
        share, sideways = each.box.share_in(screen), not screen.x <= each.box.centre[0] <= screen.right
        if share < MOSTLY and each.css.displaced and not (sideways and each is node and _is_misplaced(node)):
            is_too_large = each.box.width > screen.width or each.box.height > screen.height
            if each.css.looping or not (is_too_large and screen.share_in(each.box) > 0.1):
                return False
        if not share and sideways and each is not node and each.box.width >= PANE_SHARE * screen.width:
            return False
    return True


def _is_misplaced(node: Node) -> bool:
    """A lone button or link at a place that only a wider screen has. A skip link leads within the page."""
    assert node.css
    leads_away = node.tag == "a" and "#" not in node.attributes.get("href", "#")
    stays = node.css.position != "fixed" and not node.css.transformed
    return stays and (node.tag == "button" or leads_away) and not re.match(r"skip|jump", _words(node), re.IGNORECASE)


def fades_out(clipper: Node) -> bool:
    """It has a gradient for a mask, or a gradient from clear to opaque lies on the edge at which it cuts."""
    if clipper.css and "gradient" in clipper.css["mask-image"]:
        return True
    if clipper.is_root or clipper.parent is None or clipper.tag == "body":
        return False
    window, near = clipper.window, (*clipper.children[-3:], *clipper.parent.children[-3:])
    for veil in (part for each in near for part in (each, *each.children[-2:])):
        if veil.css and not veil.is_text and veil.css.position == "absolute" and (common := veil.box & window):
            alphas = [tone[3] for tone in veil.css.gradient]
            ends_below = common.bottom > window.bottom - 2 and common.y > window.y + 2
            ends_beside = common.right > window.right - 2 and common.x > window.x + 2
            if alphas and min(alphas) < CLEAR and max(alphas) > 1 - CLEAR and (ends_below or ends_beside):
                return True
    return False


def has_picture_instead(holder: Node) -> bool:
    """An image, an icon or a spinner shows in place of the words that it holds."""
    return any(
        each.tag in _PICTURES
        or (each.css.image or each.css.has("mask-image"))
        or (each.is_pseudo and _shows(each))
        or (each is not holder and each.css.painted and not _words(each))
        for each in islice(_within(holder), 20)
        if each.css and each.box.area and not each.is_text
    )


def _shows(pseudo: Node) -> bool:
    has_text = any(
        part.drawn.strip() and part.css and part.css.text_fill and part.css.text_fill[3] for part in pseudo.children
    )
    return has_text or bool(pseudo.css and (pseudo.css.painted or any(pseudo.css.borders)))


def is_clear_on_purpose(owner: Node, controls: Sequence[Node]) -> bool:
    """For transparent text: the name of an icon, a skeleton's filler, or the selectable layer over a picture."""
    assert owner.css
    return owner.css.looping or owner.css.position == "absolute" or any(map(has_picture_instead, (owner, *controls)))


def _words(node: Node) -> str:
    return "".join(each.drawn for each in islice(_within(node), 20) if each.is_text).strip()


def _within(node: Node, without: Node | None = None) -> Iterator[Node]:
    stack = [node]
    while stack:
        if (each := stack.pop()) is not without:
            yield each
            stack.extend(reversed(each.children))
