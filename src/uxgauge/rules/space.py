"""How a screen uses its room. No amount of content is owed: a short form is complete at its own size."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from uxgauge.measure.controls import usable_controls
from uxgauge.measure.coverage import bars, coverage, empty_bands, mask_of
from uxgauge.measure.curves import excess, ramp
from uxgauge.measure.memo import per_screen
from uxgauge.measure.spacing import cards, surfaces
from uxgauge.measure.texts import FILLER_RUN, filler, line_count, passages, texts
from uxgauge.model.element import Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, lineage
from uxgauge.rules.example_screens import GREEN, WORDS, button, grey, on, paragraph, screen, surface, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.wording import and_others, named

LARGEST_GAP = Threshold(0.4, "The share of the screen's height that an empty band within a page may take")
FAR_APART = Threshold(80, "A line with more space than this both above and below it, in pt, stands alone")
ONE_LINE = Threshold(40, "A row of content of up to this height, in pt, is a line")
MOST_ALONE = Threshold(2, "The lines of a page that may stand alone")
LEAST_MARGIN = Threshold(10, "The least distance of content from the side of the screen, in pt. A browser leaves 8")
LEAST_INSET = Threshold(4, "The least distance of text from the side of its card, in pt")
LOPSIDED = Threshold(0.4, "The most by which a wide screen's two side margins may differ, as a share of its width")
LEAST_WIDTH = Threshold(
    0.55, "The share of a phone's width that a paragraph should use, with whatever stands beside it"
)
CALM_FILL = Threshold(0.5, "The share of an empty state that text and controls may fill")
LEAN_CHROME = Threshold(0.3, "The share of the screen that bars may take")
LEAN_WIDE_CHROME = Threshold(0.38, "The same under a pointer, where a sidebar is usual")
COLUMN = Threshold(720, "Sidebars that leave this many px for the content do not count")
COPIES = Threshold(FILLER_RUN, "One text this many times in a row is filler")
PHONE_WIDTH = 500
_BAND = 128


def _lines(top: float, count: int = 8) -> list[Element]:
    return [text(WORDS[row], y=top + 40 * row) for row in range(count)]


@rule(
    "dead-zone",
    "advice",
    thresholds=[LARGEST_GAP],
    fix="Close up the space: look for a fixed height, a margin or an empty box.",
    fires={
        "A long page starts with an empty screen": lambda: screen(_lines(700), height=1100),
        "Two sections lie a screen apart": lambda: screen(_lines(16) + _lines(1200, 30), height=2500),
    },
    passes={
        "A short form in the middle of its screen": lambda: screen(_lines(380, 2)),
        "A short page keeps its footer at the bottom": lambda: screen(_lines(16, 2) + _lines(820, 1), height=900),
    },
)
def dead_zone(screen: Screen) -> Iterator[Hit]:
    """A page that scrolls has a large empty band above or within its content.

    The space between a short page and its footer is in order.
    """
    view, page = screen.viewport.box, screen.viewport.page
    if page.height > view.height + 1 and screen.viewport.dialog is None:
        bands = empty_bands(screen)
        within = [band for band in bands if band.y == page.y or page.bottom - band.bottom > view.height / 2]
        if (
            band := max(within, key=lambda each: each.height, default=None)
        ) and band.height > LARGEST_GAP * view.height:
            share = band.height / view.height
            message = f"An empty band of {band.height:.0f} pt, {share:.0%} of the screen, keeps the content below away."
            yield Hit(None, message, excess(share, LARGEST_GAP, half=0.3), box=band)


@rule(
    "scattered",
    "advice",
    listed=False,
    thresholds=[FAR_APART, ONE_LINE, MOST_ALONE],
    fix="Bring together what belongs together: look for a large line-height, margin or padding.",
    fires={"Each line stands 140 pt from the next": lambda: screen(text(WORDS[n], y=160 * n) for n in range(5))},
    passes={"Two groups of lines, far apart": lambda: screen(_lines(16, 3) + _lines(500, 3))},
)
def scattered(screen: Screen) -> Iterator[Hit]:
    """Several lines stand alone, far from whatever is above and below them, so that nothing reads as a group."""
    if screen.layout.css and screen.viewport.dialog is None:
        zoom, bands = screen.viewport.zoom, empty_bands(screen, by_lines=True)
        alone = sum(
            min(above.height, below.height) > FAR_APART * zoom and below.y - above.bottom <= ONE_LINE * zoom
            for above, below in pairwise(bands)
        )
        message = f"{alone} lines stand alone, with over {FAR_APART:g} pt of space above and below each."
        yield Hit(None, message, excess(alone, MOST_ALONE, half=4))


@rule(
    "no-margin",
    "advice",
    thresholds=[LEAST_MARGIN],
    fix="Give the page's container 16 px or more of padding at each side.",
    fires={"Text 8 px from the side of the screen": lambda: on(text(x=8))},
    passes={"Text 12 px from the side of the screen": lambda: on(text(x=12))},
)
def no_margin(screen: Screen) -> Iterator[Hit]:
    """Text or controls stand at the very side of the screen. Bars, scrolling rows and painted boxes are exempt."""
    page, zoom = screen.viewport.page, screen.viewport.zoom
    framed = {id(each) for each in (*surfaces(screen), *bars(screen)) if not each.control}
    boxes = [(e, Box.around(line.box for line in words.lines)) for e, words in texts(screen) if not words.in_field]
    boxes += [(each, each.box) for each, _ in usable_controls(screen) if each.style.painted]
    found = [
        (margin, element)
        for element, box in boxes
        if -0.5 <= (margin := min(box.x - page.x, page.right - box.right) / zoom) < LEAST_MARGIN
        and element.origin == "dom"
        and element.anchor is None
        and element.scroller is None
        and box.width < page.width - 1
        and not any(id(outer) in framed for outer in lineage(screen.elements, element))
    ]
    if found and screen.kind != "component":
        margin, first = min(found, key=lambda pair: pair[0])
        message = (
            f"{named(first)} stands {max(margin, 0):.0f} pt from the side of the screen; content needs a margin."
            + and_others(found)
        )
        yield Hit(first, message, excess(len(found), 0, half=1) * (1 - 0.1 * ramp(margin, 0, LEAST_MARGIN)))


@rule(
    "cramped-text",
    "advice",
    thresholds=[LEAST_INSET],
    fix="Pad its card by 8 pt or more.",
    fires={"Text touches its card's outline": lambda: on(surface(15, 8, 300, 90, border=grey(0)), text(parent=1))},
    passes={"Text 8 pt within its card": lambda: on(surface(8, 8, 300, 90, border=grey(0)), text(parent=1))},
)
def cramped_text(screen: Screen) -> Iterator[Hit]:
    """Text touches the side of its card."""
    carded, found = {id(element) for element in cards(screen)}, []
    for element, words in texts(screen):
        lines = [line.box for line in words.lines if line.visible == line.box]
        frame = next((outer for outer in lineage(screen.elements, element) if id(outer) in carded), None)
        if lines and frame and element.origin == "dom" and not (words.in_field or frame.scroll):
            extent = Box.around(lines)
            insets = (extent.x - frame.box.x, frame.box.right - extent.right)
            # The end of a line may run near the side by chance, so its box must do so too.
            is_unpadded = min(element.box.x - frame.box.x, frame.box.right - element.box.right) < LEAST_INSET
            if is_unpadded and -0.5 <= min(insets) < LEAST_INSET * screen.viewport.zoom:
                found.append(element)
    if found:
        message = f"{named(found[0])} touches the side of its card.{and_others(found)}"
        yield Hit(found[0], message, excess(len(found), 0, half=6))


@rule(
    "unused-width",
    "advice",
    thresholds=[LEAST_WIDTH],
    fix="Let its column use the width of the screen: look for a fixed or a relative width, or for wide padding.",
    fires={"A paragraph keeps to 40% of a phone": lambda: on(paragraph(width=160))},
    passes={
        "It shares its row with a picture": lambda: on(paragraph(width=160), surface(200, 16, 180, 90, media="picture"))
    },
)
def unused_width(screen: Screen) -> Iterator[Hit]:
    """On a phone, a paragraph wraps in a narrow column while the rest of its row is empty."""
    view, found = screen.viewport.content, []
    if (
        screen.viewport.touch
        and view.width < min(view.height, PHONE_WIDTH)
        and not screen.cell.enlarged
        and screen.kind != "component"
    ):
        things = [
            each.visible for each in screen.elements if each.visible and (each.text or each.media or each.control)
        ]
        for element, words in passages(screen):
            if line_count(words) > 2 and element.box.width < LEAST_WIDTH * view.width and not element.inline:
                row = [box for box in things if box.y < element.box.bottom and box.bottom > element.box.y]
                if (share := Box.around([element.box, *row]).width / view.width) < LEAST_WIDTH:
                    found.append((share, element))
    if found:
        share, first = found[0]
        message = f"{named(first)} wraps within {share:.0%} of the screen's width, and nothing stands beside it."
        yield Hit(first, message, excess(sum(ramp(each, LEAST_WIDTH + 0.15, 0) for each, _ in found), 0, half=1))


@rule(
    "unbalanced",
    "advice",
    thresholds=[LOPSIDED],
    fix="Put the content in a centred column, as with max-width and margin-inline: auto.",
    fires={"All of a wide screen's content is in its left third": lambda: on(text(), width=1440, touch=False)},
    passes={"A narrow column in the middle": lambda: on(text(x=620), width=1440, touch=False)},
)
def unbalanced(screen: Screen) -> Iterator[Hit]:
    """On a wide screen, everything keeps to one side. Lines that merely run across the whole window do not count."""
    page = screen.viewport.page
    if screen.viewport.touch or screen.viewport.dialog or screen.kind == "component":
        return
    boxes = [line.visible for _, words in texts(screen) for line in words.lines if line.box.width < page.width / 2]
    boxes += [each.visible for each in screen.elements if each.media or each.control]
    boxes += [each.visible for each in surfaces(screen) if each.box.height > LEAST_MARGIN]
    if found := [box for box in boxes if box]:
        extent = Box.around(found)
        near, far = sorted((extent.x - page.x, page.right - extent.right))
        message = f"The content keeps {near:.0f} px from one side of the screen, and {far:.0f} px from the other."
        yield Hit(None, message, ramp((far - near) / page.width, LOPSIDED, 1.5 * LOPSIDED), box=extent.rounded())


@rule(
    "busy-empty-state",
    "advice",
    listed=False,
    thresholds=[CALM_FILL],
    fix="Keep one message and one action.",
    fires={
        "An empty state that is full of text": lambda: screen(
            (text(WORDS[row], x=0, y=20 * row, width=400) for row in range(40)), kind="empty"
        )
    },
    passes={"One line and a button": lambda: on(text(), button(), kind="empty")},
)
def busy_empty_state(screen: Screen) -> Iterator[Hit]:
    """An empty state is crowded."""
    if screen.kind == "empty":
        marks = float(coverage(screen).marks.mean())
        message = f"Text and controls fill {marks:.0%} of this empty state; a calm one fills at most {CALM_FILL:.0%}."
        yield Hit(None, message, ramp(marks, CALM_FILL, 1))


@rule(
    "no-start",
    "advice",
    fix="Show the first action as a button or a field.",
    fires={"An empty state with only a message": lambda: on(text(), kind="empty")},
    passes={"One line and a button": lambda: on(text(), button(), kind="empty")},
)
def no_start(screen: Screen) -> Iterator[Hit]:
    """An empty state shows no control to start with."""
    if screen.kind == "empty" and not any(element.shown for element, _ in usable_controls(screen)):
        yield Hit(None, "This empty state shows no control on its first screen; it needs one to start with.")


def chrome_share(screen: Screen) -> float:
    return float(mask_of(screen.viewport.content, (bar.shown for bar in _in_the_way(screen))).mean())


def _in_the_way(screen: Screen) -> list[Element]:
    """On a wide screen, sidebars take only the room that a column of text would leave empty."""
    view = screen.viewport.box
    upright = [bar for bar in bars(screen) if bar.shown and bar.shown.height > bar.shown.width]
    left = view.width * (1 - mask_of(view, (bar.shown for bar in upright)).any(axis=0).mean())
    return [bar for bar in bars(screen) if left < COLUMN or not any(bar is each for each in upright)]


@rule(
    "heavy-chrome",
    "advice",
    thresholds=[LEAN_CHROME, LEAN_WIDE_CHROME, COLUMN],
    fix="Make the bars thinner, merge them, or let them scroll away.",
    fires={"A fixed bar of 300 pt": lambda: on(surface(0, 0, 400, 300, fill=GREEN, pin="fixed", anchor=1, layer=1))},
    passes={"A fixed bar of 60 pt": lambda: on(surface(0, 0, 400, 60, fill=GREEN, pin="fixed", anchor=1, layer=1))},
)
def heavy_chrome(screen: Screen) -> Iterator[Hit]:
    """Bars that stay in place take much of the screen. A header that scrolls away is no such bar."""
    if _in_the_way(screen) and screen.kind != "component" and screen.viewport.dialog is None:
        share, most = chrome_share(screen), LEAN_CHROME if screen.viewport.touch else LEAN_WIDE_CHROME
        largest = max(_in_the_way(screen), key=lambda bar: bar.shown.area if bar.shown else 0)
        message = f"Bars take {share:.0%} of the screen; they should take at most {most:.0%}."
        yield Hit(largest, message, ramp(share, most, 0.8))


@rule(
    "filler",
    "advice",
    thresholds=[COPIES],
    fix="Replace the copies with real content, or remove them.",
    fires={"One sentence six times in a row": lambda: screen(text(y=30 * row) for row in range(6))},
    passes={
        "One sentence five times in a row": lambda: screen(text(y=30 * row) for row in range(5)),
        "Six rows that each end in the same word": lambda: screen(
            [text(WORDS[row], y=30 * row) for row in range(6)] + [text("Edit", x=250, y=30 * row) for row in range(6)]
        ),
    },
)
def repeated(screen: Screen) -> Iterator[Hit]:
    """One text is said again and again, with nothing between. Numbers and the parts of a list's rows are exempt."""
    copies = [
        each
        for each in filler(screen)
        if each.origin == "dom" and each.text and any(map(str.isalpha, each.text.content))
        if not any("cell" in (outer.role or "") for outer in lineage(screen.elements, each))
        if not _is_in_a_row(screen, each)
    ]
    if copies:
        message = f"{named(copies[0])} is said {len(copies)} more times in a row; once is enough."
        yield Hit(copies[0], message, excess(len(copies), 0, half=16))


def _is_in_a_row(screen: Screen, element: Element) -> bool:
    """Other words stand beside it. Positioned boxes are painted last, and so seem to follow each other."""
    assert element.text
    middle = element.box.centre[1]
    return any(
        words.content != element.text.content and words.lines[0].box.y <= middle <= words.lines[0].box.bottom
        for words in _texts_near(screen).get(int(middle // _BAND), ())
    )


@per_screen
def _texts_near(screen: Screen) -> dict[int, list[Text]]:
    found: dict[int, list[Text]] = defaultdict(list)
    for _, words in texts(screen):
        for band in {int(edge // _BAND) for line in words.lines[:1] for edge in (line.box.y, line.box.bottom)}:
            found[band].append(words)
    return found
