"""Marks what iOS draws in its own way, so that the app is not charged for it. Lengths are in points."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from uxgauge.measure.color import over
from uxgauge.model.element import RGB, RGBA, Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Viewport
from uxgauge.readers.pixels.canvas import Canvas, distance

SECONDARY: tuple[RGBA, ...] = ((60, 60, 67, 0.6), (235, 235, 245, 0.6), (142, 142, 147, 1.0))
"""secondaryLabel in light and in dark, and systemGray."""
TERTIARY: tuple[RGBA, ...] = ((60, 60, 67, 0.3), (235, 235, 245, 0.3))
"""tertiaryLabel, which is also the colour of placeholders and of disabled buttons."""
NEUTRAL_SECONDARY: tuple[RGBA, ...] = ((0, 0, 0, 0.5),)
NEUTRAL_TERTIARY: tuple[RGBA, ...] = ((255, 255, 255, 0.25),)
"""SwiftUI's own levels of the primary colour, which Settings uses too."""
TINTS: tuple[RGB, ...] = (
    *((0, 122, 255), (10, 132, 255), (0, 136, 255), (0, 145, 255)),
    *((255, 59, 48), (255, 69, 58), (255, 56, 60), (255, 66, 69)),
)
"""systemBlue and systemRed, for buttons and destructive ones: in light and in dark, before iOS 26 and since."""
GREY_SLACK, TINT_SLACK = 5, 16
"""How far a measured colour may be off, of 255."""
BACKGROUNDS = (224, 72)
"""The darkest of the system's light backgrounds and fills, and the brightest of its dark ones."""
TITLE_SIZES = (14.5, 19)
TITLE_DEPTH = 80
"""How far below the safe area's top a bar's title may lie. In a sheet it is lower than on a page."""
TAB_BAR = 70
UNSELECTED = (115, 165)
"""The greys of a tab that is not selected."""
WHEEL_ROWS = (24, 38)
KEY_HEIGHTS = (30, 90)
SUGGESTIONS = 60
"""The height of a keyboard above its first row of keys."""


def with_system_styles(elements: Sequence[Element], viewport: Viewport, *, lossy: bool) -> list[Element]:
    """What is passing under a tab bar is left out, since the bar blurs or fades it."""
    labels = [(each, each.text) for each in elements if each.text and len(each.text.lines) == 1]
    captions = _tab_captions(elements, viewport)
    changes: dict[int, dict[str, object]] = defaultdict(dict)
    for each in _in_system_colors(elements, lossy=lossy) + _in_wheels(labels):
        changes[id(each)]["system_color"] = True
    for each in captions:
        changes[id(each)]["system_style"] = "caption"
        if each.text and _is_unselected(each.text):
            changes[id(each)]["system_color"] = True
    for each, text in labels:
        if _is_title(each.box, text, viewport):
            changes[id(each)]["system_style"] = "title"
    floor = min((each.box.y - TAB_BAR + 16 for each in captions), default=viewport.page.bottom + 1)
    return [
        replace(each, text=replace(each.text, **changes[id(each)])) if each.text and id(each) in changes else each
        for each in elements
        if not each.text or each.box.y < floor - each.text.size / 2 or _is_in_bar(each, captions)
    ]


def _is_unselected(caption: Text) -> bool:
    """The app chooses only the tint of the selected tab."""
    foreground = caption.color[:3] if caption.color else (0, 0, 0)
    return max(foreground) - min(foreground) <= 8 and UNSELECTED[0] <= foreground[1] <= UNSELECTED[1]


def _is_in_bar(element: Element, captions: Sequence[Element]) -> bool:
    return abs(element.box.centre[1] - captions[0].box.centre[1]) < 3 and element.box.height < 18


def _in_system_colors(elements: Sequence[Element], *, lossy: bool) -> list[Element]:
    """The palest colour is for a few hints. A screen that is mostly set in it has no excuse."""
    texts = [(each, each.text) for each in elements if each.text]
    hints = [
        each for each, text in texts if len(text.lines) == 1 and _has_grey(text, TERTIARY, NEUTRAL_TERTIARY, lossy)
    ]
    others = [each for each, text in texts if _has_grey(text, SECONDARY, NEUTRAL_SECONDARY, lossy) or _has_tint(text)]
    return others + (hints if 2 * len(hints) <= len(texts) else [])


def _is_system_background(color: RGB) -> bool:
    return max(color) - min(color) <= 12 and (min(color) >= BACKGROUNDS[0] or max(color) <= BACKGROUNDS[1])


def _has_grey(text: Text, greys: Sequence[RGBA], neutrals: Sequence[RGBA], lossy: bool) -> bool:
    """Most are slightly blue, which tells them from text that was merely faded; the neutral ones must be exact."""
    if not (text.color and text.background and _is_system_background(text.background)):
        return False
    foreground, background = text.color[:3], text.background
    if any(distance(foreground, over(grey, background)) <= 1 + 5 * lossy for grey in neutrals):
        return True
    is_bluish = lossy or foreground[2] - foreground[0] >= 1
    return is_bluish and any(distance(foreground, over(grey, background)) <= GREY_SLACK + 2 * lossy for grey in greys)


def _has_tint(text: Text) -> bool:
    """Tinted on one of the system's backgrounds, or white on the tint."""
    if not (text.color and text.background):
        return False
    foreground, background = text.color[:3], text.background
    tinted = (
        background
        if sum(foreground) / 3 > 255 - TINT_SLACK
        else foreground
        if _is_system_background(background)
        else None
    )
    return tinted is not None and any(distance(tinted, tint) <= TINT_SLACK for tint in TINTS)


def _is_title(box: Box, text: Text, viewport: Viewport) -> bool:
    is_centred = abs(box.centre[0] - viewport.page.centre[0]) < 24 or viewport.page.width > 700
    is_in_bar = viewport.safe_top > 0 and box.bottom < viewport.safe_top + TITLE_DEPTH
    return is_in_bar and is_centred and TITLE_SIZES[0] <= text.size <= TITLE_SIZES[1]


def _tab_captions(elements: Sequence[Element], viewport: Viewport) -> list[Element]:
    """A row of small labels at the bottom, of which two or more have an icon above them."""
    low = [each for each in elements if each.box.bottom > viewport.safe.bottom - TAB_BAR]
    small = [each for each in low if each.text and each.text.size <= 12.5 and each.box.width < 110]
    icons = [each.box for each in low if not each.text and 12 <= each.box.height <= 44]
    under_icons = [
        each
        for each in small
        if any(abs(icon.centre[0] - each.box.centre[0]) < 8 and -3 <= each.box.y - icon.bottom < 12 for icon in icons)
    ]
    rows = ([other for other in under_icons if abs(other.box.y - each.box.y) < 3] for each in under_icons)
    row = max(rows, key=len, default=[])
    is_bar = len(row) >= 2 and row[0].box.bottom > viewport.safe.bottom - 20
    return [each for each in small if abs(each.box.y - row[0].box.y) < 3] if is_bar else []


def _in_wheels(labels: Sequence[tuple[Element, Text]]) -> list[Element]:
    """A picker's wheel fades its rows, and draws them closer, the farther they are from the chosen one."""

    def strength(text: Text) -> int:
        return distance(text.color[:3], text.background) if text.color and text.background else 0

    found = []
    for chosen, text in (each for each in labels if 19 <= each[1].size <= 26):
        x, y = chosen.box.centre
        column = [(each, own) for each, own in labels if each.box.x - 12 < x < each.box.right + 12]
        faded = [each for each, own in column if strength(own) < 0.7 * strength(text)]
        for way in (1, -1):
            steps = sorted(step for each in faded if 0 < (step := way * (each.box.centre[1] - y)) < 3 * WHEEL_ROWS[1])
            if len(steps) >= 2 and WHEEL_ROWS[0] <= steps[0] <= WHEEL_ROWS[1] and steps[1] < 1.95 * steps[0]:
                found += [
                    each for each, _ in labels if each is not chosen and abs(each.box.centre[1] - y) < 3 * steps[0]
                ]
    return found


def keyboard(canvas: Canvas, surfaces: Sequence[Box], page: Box) -> Box | None:
    """Rows of equal keys across the lower part of the screen: two of letters, or three of a number pad."""
    keys = [each for each in surfaces if KEY_HEIGHTS[0] <= each.height <= KEY_HEIGHTS[1] and each.y > 0.4 * page.height]
    rows: list[Box] = []
    for key in sorted(keys, key=lambda each: each.y):
        row = [each for each in keys if abs(each.y - key.y) < 2 and abs(each.width - key.width) < 2]
        span = Box.around(row)
        is_letters = len(row) >= 6 and key.height >= 0.8 * key.width and span.width > 0.65 * page.width
        is_digits = len(row) == 3 and key.height < 52 and 3 * key.width > 0.9 * page.width
        if (is_letters or is_digits) and not any(span & other for other in rows):
            rows.append(span)
    if len(rows) < 2 or max(each.width for each in rows) < 0.8 * page.width or rows[-1].bottom < 0.8 * page.height:
        return None
    _, top, _, _ = canvas.rect(rows[0].grown(0, 3))
    column = canvas.pixels[top::-1, round(0.15 * canvas.width)][: round(SUGGESTIONS * canvas.scale)].tolist()
    height = max(at for at, color in enumerate(column) if distance(color, column[0]) <= 4) / canvas.scale
    return Box.between(0, rows[0].y - 3 - height, page.right, page.bottom)
