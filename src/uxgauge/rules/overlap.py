"""Text and controls that lie under something else."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

from uxgauge.measure.covers import Covered, under_pictures
from uxgauge.measure.occlusion import FROSTED, OPAQUE, WHOLLY, core
from uxgauge.measure.overflow import under_safe_area
from uxgauge.measure.own_icons import texts_on_icons
from uxgauge.measure.popups import DIALOG_ROLES, POPUP_ROLES, floats_over, is_laid_over, is_live, is_toast, popups
from uxgauge.measure.scrolling import ScrollRelations, is_fixed
from uxgauge.measure.texts import has_copy, is_decoration, is_language, is_transparent, is_watermark, texts
from uxgauge.model.element import Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.scores import Level
from uxgauge.model.screen import Screen, ancestors, lineage
from uxgauge.rules.clipping import HEIGHT_SLACK, SIDE_SLACK, damage_extent
from uxgauge.rules.damaged_text import damaged
from uxgauge.rules.example_screens import BLACK, WHITE, button, on, paragraph, surface, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.traits import USUAL_LOSS, Aspect, Remedy, Sources
from uxgauge.rules.wording import named

NOTICEABLY_COVERED = Threshold(0.1, "The share of a text or a control from which a cover counts")
SHADOW_COPY = Threshold(0.7, "A copy of a text that shares this much of its box is its shadow or outline")
GRAZE = Threshold(0.3, "Lines that meet by less than this, in em, only graze each other, which is advice")
PLAINLY_COVERED = Threshold(0.25, "A cover that hides less than this share, and under three letters, is advice")
DRAWER_SHARE = Threshold(0.6, "A fixed panel that is taller than this share of the screen is a drawer")
STACKED = Threshold(0.7, "Panels that share this much of their boxes are a stack, of which one shows")
TRANSIENT_ROLES = DIALOG_ROLES | POPUP_ROLES
FEW_LETTERS = 3
_BAND, _MOST_IN_BAND = 32, 200


def _locator_of(key: str, screen: Screen) -> str | None:
    return next((each.locator for each in screen.elements if each.identity == key), None)


def _text_under(element: Element, screen: Screen) -> str | None:
    lines = [line.box for line in element.text.lines] if element.text else []
    shared = {
        each.locator: sum(both.area for line in each.text.lines for own in lines if (both := line.box & own))
        for each in screen.elements
        if each.text and each is not element and each.box.grown(element.box.width, element.box.height) & element.box
    }
    return max((each for each in shared if shared[each]), key=lambda each: shared[each], default=None)


def _placement_of_both(element: Element, cause: str, screen: Screen) -> list[Aspect]:
    own, other = element.locator, _locator_of(cause, screen) or _text_under(element, screen)
    return [("placed", own, other), ("placed", other, own)] if other else [("line-height", own, "")]


@rule(
    "overlap",
    "broken",
    thresholds=[SIDE_SLACK, HEIGHT_SLACK, SHADOW_COPY, GRAZE, NOTICEABLY_COVERED, PLAINLY_COVERED, STACKED],
    estimated_level="broken",
    fix="Put both in the normal flow, so that one pushes the other aside.",
    native_fix="Put both in one stack, without a fixed frame or an offset, so that one pushes the other aside.",
    sources=Sources(_placement_of_both),
    repair=Remedy.SEPARATE,
    intact=USUAL_LOSS,
    trouble_spot="collision",
    judges=["fit"],
    fires={
        "One text lies on another": lambda: on(text(), text("Other words", x=60, y=20)),
        "The lines of a paragraph run into each other": lambda: on(paragraph(line_height=0.5)),
        "A box lies on half of a text": lambda: on(text(), surface(116, 0, 200, 60, fill=BLACK, layer=1)),
        "A picture lies on half of a text": lambda: on(text(), surface(116, 0, 200, 60, media="picture", layer=1)),
    },
    passes={
        "A photo lies on the initials that stand in for it": lambda: on(
            text("JS", x=30, y=30, width=20), surface(16, 16, 48, 48, media="picture", layer=1)
        ),
        "A copy of a text, as its shadow": lambda: on(text(), text(x=17, y=17)),
        "An open menu lies on a text": lambda: on(text(), surface(116, 0, 200, 60, fill=BLACK, layer=1, role="menu")),
    },
)
def overlap(screen: Screen) -> Iterator[Hit]:
    """Text lies on other text, or under a box or a picture.

    A picture counts only where the pixels show that the glyphs are gone. An icon in the element's own background, such
    as the arrow of a select, counts where glyphs are drawn on it. What an open dialog, menu, popover or tooltip covers
    is exempt, and so are watermarks, stacked panels and a text under its own copy. Under any other raised box of
    controls, or a floating panel with an edge and content of its own, it is advice. So it is under a layer that fills
    the screen and has words on it, a drawer, a box with a Close button, a placed box with content that hides the whole
    text, and the next avatar of a row. In a screenshot, it is found by the knots that two texts make of their strokes.
    """
    yield from damaged(screen, "overlap")
    for element, other, share, level in _piled(screen):
        if other is element:
            message = f"The lines of {named(element)} run into each other by {share:.0%} of their height."
            fix = "Set its line-height to at least 1.2, without a unit."
            yield Hit(element, message, damage_extent(share), fix=fix, level=level)
        else:
            message = f"{named(element)} lies on {named(other)} over {share:.0%} of a line; texts need their own room."
            yield Hit(element, message, damage_extent(share), level=level)
    covers = [each for each in _covered(screen, "sibling") if each[0].text and not _is_stacked(screen, *each[:2])]
    covers += [(each.element, each.picture, each.share) for each in _pictured_over(screen) if not each.pinned]
    for element, above, share in (each for each in covers if not has_copy(screen, each[0])):
        message = f"{named(element)} is {share:.0%} covered by {above.locator}."
        fix = f"Move {above.locator} off the text, or leave room for it."
        is_meant = _is_a_popup(screen, above) or floats_over(screen, above, element)
        is_meant = is_meant or is_laid_over(screen, above, element, share) or _is_fanned(screen, element, above)
        is_meant = is_meant or (above.box.holds(screen.viewport.box, 2) and _has_words_on_it(screen, above))
        level = "advice" if is_meant else _level(element, share)
        yield Hit(element, message, damage_extent(share), cause=above.identity, fix=fix, level=level)
    for element, icon in texts_on_icons(screen):
        message = f"The icon in the background of {named(element)} lies on its text."
        fix = f"Give it {icon.width / screen.viewport.zoom:.0f} px or more of extra padding on the icon's side."
        yield Hit(element, message, damage_extent(icon.width / element.box.width), cause="own icon", fix=fix)


def _fixed(y: float, height: float, index: int) -> Element:
    return surface(0, y, 400, height, fill=BLACK, pin="fixed", anchor=index, layer=2)


def _announced(parent: int) -> Element:
    return text("Saved", x=100, y=740, color=WHITE, live=True, parent=parent, anchor=parent, layer=2)


def _pinning_of_cover(element: Element, cause: str, screen: Screen) -> list[Aspect]:
    return [("pinned", _locator_of(cause, screen) or element.locator, "")]


@rule(
    "under-chrome",
    "broken",
    standard="Apple's Human Interface Guidelines, Layout, for the safe area",
    thresholds=[NOTICEABLY_COVERED, PLAINLY_COVERED, DRAWER_SHARE],
    fix="Remove it, or make it a dialog that can be closed.",
    native_fix="Keep it inside the safe area.",
    sources=Sources(_pinning_of_cover),
    repair=Remedy.STICKY_BAR,
    intact=USUAL_LOSS,
    trouble_spot="collision",
    judges=["fit"],
    fires={
        "A fixed bar covers the last button of a page": lambda: on(button(y=740), _fixed(720, 80, 2)),
        "A fixed banner covers the button of a fixed bar": lambda: on(
            button(y=740, pin="fixed", anchor=1), _fixed(720, 80, 2)
        ),
        "A frosted bar covers the last button of a page": lambda: on(
            button(y=740), surface(0, 720, 400, 80, fill=(0, 0, 0, 0.8), pin="fixed", anchor=2, layer=2)
        ),
        "A title lies under the status bar": lambda: on(text(), safe_top=62),
        "A sheet that is no dialog shuts off the page": lambda: on(button(), _fixed(0, 800, 2)),
    },
    passes={
        "Scrolling frees the button from the bar": lambda: on(button(y=740), _fixed(720, 80, 2), height=1000),
        "A toast covers the last button of a page": lambda: on(
            button(y=740), surface(8, 720, 384, 72, fill=BLACK, pin="fixed", anchor=2, layer=2), _announced(2)
        ),
        "A canvas of confetti lies over the page, and lets taps through": lambda: on(
            button(), surface(0, 0, 400, 800, media="picture", solid=False, pin="fixed", anchor=2, layer=2)
        ),
    },
)
def under_chrome(screen: Screen) -> Iterator[Hit]:
    """No scrolling frees a text or a control from a fixed bar, an overlay or the device's safe area.

    Scrolling counts in every direction and every scroller, and what is covered may be fixed itself. What a toast or an
    open popup covers is exempt. It is advice under an open drawer, a floating box of several controls, and a bar with a
    Close button or a live message. So it is for plain text under a narrow floating panel, and for a pinned icon button
    that is wholly hidden. A browser's own bars keep a page in the safe area, so on the web a pinned bar outside it is a
    fault, and the rest advice.
    """
    stuck = [(*each, _level(each[0], each[2])) for each in _covered(screen, "chrome")]
    for each in _pictured_over(screen):
        if each.pinned:  # without pixels, only the middle of a picture is sure to be opaque
            is_sure = each.confirmed or each.share >= WHOLLY
            stuck.append(
                (each.element, each.picture, each.share, _level(each.element, each.share) if is_sure else "advice")
            )
    for element, above, share, level in stuck:
        is_told = any(outer.control and outer.cover for outer in ancestors(screen.elements, element))
        if not (is_told or is_toast(screen, above)):
            message = f"{named(element)} stays {share:.0%} under {above.locator}, however the user scrolls."
            fix = f"Pad the content by the size of {above.locator}, or make that sticky instead of fixed."
            if element.anchor is not None and element.scroller is None:
                fix = f"Put it and {above.locator} in one fixed box, so that one pushes the other aside."
            is_meant = _goes_away(screen, element, above) or is_laid_over(screen, above, element, share)
            level = "advice" if is_meant or _is_tucked_away(element, share) else level
            yield Hit(element, message, damage_extent(share), cause=above.identity, fix=fix, level=level)
    for element, edge, share in under_safe_area(screen):
        what = "status bar" if edge == "top" else "home indicator"
        message = f"{named(element)} stays {share:.0%} under the {what}; it needs to be inside the safe area."
        fix = f"Add env(safe-area-inset-{edge}) to the padding of its bar."
        in_app: Level | None = None
        if screen.layout.css:
            message = f"In an installed app or a web view, {message}"
            in_app = "fault" if element.anchor is not None else "advice"
        yield Hit(element, message, damage_extent(share), cause=edge, fix=fix, level=in_app)
    covers = [element.cover.by for element in screen.elements if element.cover and element.cover.kind == "overlay"]
    if covers and not any(element.shown and element.role in TRANSIENT_ROLES for element in screen.elements):
        overlay = screen.elements[max(covers)]
        message = f"{overlay.locator} covers the whole screen and shuts off the page, but is no dialog."
        is_meant = _has_words_on_it(screen, overlay) or not (overlay.solid or overlay.style.opacity >= OPAQUE)  # a tint
        yield Hit(overlay, message, level="advice" if is_meant else None)


def _has_words_on_it(screen: Screen, layer: Element) -> bool:
    """Words show in front of it, as on a start screen, a page of help or the backdrop of a dialog."""
    in_front = (each for each, _ in texts(screen) if each.shown and not each.cover)
    is_on_it = (each.layer > layer.layer or layer in lineage(screen.elements, each) for each in in_front)
    return any(is_on_it)


def _level(element: Element, share: float) -> Level | None:
    """Advice where a cover takes only a little of a control, a letter or two of a text, or decoration."""
    letters = share * len(element.text.content) if element.text and not element.text.in_field else 0
    least = PLAINLY_COVERED if letters else 2 * PLAINLY_COVERED
    return "advice" if (share < least and letters < FEW_LETTERS) or is_decoration(element) else None


def _is_a_popup(screen: Screen, above: Element) -> bool:
    """An open menu without a menu's role: a raised box, out of the flow, that holds several controls."""
    elements = screen.elements
    is_raised = any(outer.style.shadow and outer.in_flow is False for outer in islice(lineage(elements, above), 2))
    held = (each for each in elements if each.control and any(outer is above for outer in ancestors(elements, each)))
    return is_raised and len(list(islice(held, 2))) == 2


def _is_fanned(screen: Screen, element: Element, above: Element) -> bool:
    """Initials lie under the next round box of their size, as in a row of avatars."""
    if not element.text or len(element.text.content) > FEW_LETTERS or 2 * above.style.radius < above.box.short_side - 1:
        return False
    return any(
        abs(each.box.width - above.box.width) + abs(each.box.height - above.box.height) <= 2 and each.style.radius
        for each in islice(lineage(screen.elements, element), 2)
    )


def _goes_away(screen: Screen, element: Element, above: Element) -> bool:
    is_operated = any(outer.control for outer in lineage(screen.elements, element))
    is_narrow = above.box.width < DRAWER_SHARE * screen.viewport.box.width
    if is_live(screen.elements, above) or (is_narrow and not is_operated and floats_over(screen, above, element)):
        return True
    is_tall = above.box.height > DRAWER_SHARE * screen.viewport.box.height
    return is_tall and is_fixed(screen.elements, element)


def _is_tucked_away(element: Element, share: float) -> bool:
    """A pinned icon button that another bar hides wholly, as the app bar hides the handle of a closed drawer."""
    is_icon = bool(element.control and element.control.kind == "button" and not element.control.label)
    return is_icon and element.anchor is not None and share >= WHOLLY


def _piled(screen: Screen) -> list[tuple[Element, Element, float, Level | None]]:
    """Each text whose glyphs lie on those of another, or of its own next line, with the share of the smaller line.

    Segmentation cannot part two texts that lie on each other, so its lines are left out here.
    """
    relations = ScrollRelations(screen.elements, screen.viewport)
    bands: dict[int, list[tuple[Element, Text, Box]]] = defaultdict(list)
    hidden = {id(each.element) for each in under_pictures(screen) if each.confirmed}
    for element, words in texts(screen):
        is_apart = element.cover or id(element) in hidden or is_watermark(element)
        for line in () if words.in_field or words.tilted or is_apart or element.origin != "dom" else words.lines:
            if box := line.visible and core(line.box, words.size) & line.visible:
                for band in range(int(box.y // _BAND), int(box.bottom // _BAND) + 1):
                    bands[band].append((element, words, box))
    worst: dict[int, tuple[Element, Element, float, Level | None]] = {}
    for members in bands.values():
        for (one, a, box), (other, b, other_box) in combinations(members[:_MOST_IN_BAND], 2):
            common, size = box & other_box, min(a.size, b.size)
            if common is None or common.width < 2 * SIDE_SLACK * size or common.height < HEIGHT_SLACK * size:
                continue
            is_copy = one is not other and a.content == b.content
            if is_copy and common.area > SHADOW_COPY * max(box.area, other_box.area):
                continue
            if relations.move_together(one, other) and not _is_on_a_popup(screen, other, one):
                grazes = common.height < GRAZE * size or common.width < size
                level: Level | None = "advice" if grazes or is_decoration(one) or is_decoration(other) else None
                found = (other, one, common.area / min(box.area, other_box.area), level)
                worst[id(other)] = max(worst.get(id(other), found), found, key=lambda each: (not each[3], each[2]))
    return list(worst.values())


def _is_on_a_popup(screen: Screen, upper: Element, lower: Element) -> bool:
    """A popup's own fill lies between the two texts, though it may let a little through, as that of a tooltip does."""
    if (popup := _popup_of(screen, upper)) in (None, _popup_of(screen, lower)):
        return False
    parts = next(each.parts for each in popups(screen) if id(each.frame) == popup)
    return any(each.style.opacity >= FROSTED or each.style.blur for each in parts)


def _covered(screen: Screen, kind: str) -> Iterator[tuple[Element, Element, float]]:
    """Each element with this kind of cover, what lies over it, and the share that is hidden."""
    for element in screen.elements:
        if (cover := element.cover) and cover.share >= NOTICEABLY_COVERED:
            above = screen.elements[cover.by]
            is_other_bar = cover.kind == "sibling" and above.anchor != element.anchor
            if ("chrome" if is_other_bar else cover.kind) == kind and _counts(screen, element, above):
                yield element, above, cover.share


def _counts(screen: Screen, element: Element, above: Element) -> bool:
    """A banner along the edge of the screen stays, although it often has a dialog's role."""
    view = screen.viewport.box
    for outer in lineage(screen.elements, above):
        if outer.role in TRANSIENT_ROLES and not any(each is outer for each in lineage(screen.elements, element)):
            is_banner = outer.box.width > WHOLLY * view.width and outer.box.height < DRAWER_SHARE * view.height / 2
            if not (is_banner and outer.role == "dialog" and element.control and element.anchor is not None):
                return False
    if _popup_of(screen, above) not in (None, _popup_of(screen, element)):
        return False
    return not element.text or (is_language(screen, element, element.text) and not is_transparent(element.text))


def _popup_of(screen: Screen, element: Element) -> int | None:
    """The ``id`` of the innermost open popup that it is part of."""
    frames = {id(each.frame) for each in popups(screen)}
    return next((id(outer) for outer in lineage(screen.elements, element) if id(outer) in frames), None)


def _pictured_over(screen: Screen) -> Iterator[Covered]:
    """Words in the middle of a picture that hides them all stand in for it until it has loaded."""
    for each in under_pictures(screen):
        assert each.element.text
        words, picture = Box.around(line.box for line in each.element.text.lines), each.picture.box
        is_centred = picture.holds(words) and math.dist(words.centre, picture.centre) < picture.short_side / 8
        is_stand_in = is_centred or (picture.holds(words) and _is_a_layer_of(screen, each.element, each.picture))
        letters = each.share * len(each.element.text.content)
        is_noticeable = each.share >= NOTICEABLY_COVERED or letters >= FEW_LETTERS
        if is_noticeable and not is_stand_in and _counts(screen, each.element, each.picture):
            yield each


def _is_a_layer_of(screen: Screen, element: Element, above: Element) -> bool:
    """What is above fills the element's box, or one around it, as a cover that lifts under the pointer does."""
    return any(above.box.holds(o.box, 2) and o.box.holds(above.box, 2) for o in lineage(screen.elements, element))


def _is_stacked(screen: Screen, element: Element, above: Element) -> bool:
    """Panels of about one size that lie on each other show one at a time, and a styled control hides its input."""
    if element.visible:
        return False
    twin = any(
        min(o.box.share_in(above.box), above.box.share_in(o.box)) >= STACKED
        and o.style.filled
        and o.parent == above.parent
        for o in lineage(screen.elements, element)
    )
    return twin or element.exposed is False or bool(element.control)
