"""Whether all the content can be seen: nothing cut off, piled up, pushed aside or stuck under chrome.

Over the whole scrollable page it finds text that a box or the screen's edge cuts (`clipped-text`), text cut on purpose
with an ellipsis or a line clamp (`truncated-text`, a quarter of the cost), text that lies on other text or under
another box (`overlap`), words that a narrow column breaks apart (`broken-words`), a page that scrolls sideways or that
the phone shrinks to fit (`horizontal-overflow`), and text or controls that no scrolling frees from a fixed bar, an
overlay or the safe area (`under-chrome`).

What can be scrolled into sight is not clipped. Text for screen readers alone, closed drawers, waiting slides and what
an open dialog or menu covers are exempt. A screen without text scores 0.
"""

from collections.abc import Iterator

from uxgauge.measure.collisions import broken_share, clipped_share, colliding_texts, sideways_overflow, under_safe_area
from uxgauge.measure.content import is_language, padding, texts
from uxgauge.measure.contrast import readings
from uxgauge.measure.curves import excess
from uxgauge.model.element import Element
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen, ancestors, lineage
from uxgauge.reward.context import Context
from uxgauge.reward.grading import Fault, Part, Scorecard, defect, named, no_text, shortfall, tally

NAME = "content_safety"
CATEGORY = "A"
WEIGHT = 0.05
CARD = Scorecard(NAME, CATEGORY, WEIGHT)

TRUNCATED = 0.25
NOTICEABLY_COVERED = 0.1
TRANSIENT_ROLES = frozenset({"dialog", "alertdialog", "menu", "listbox", "tooltip"})
HALF = 15


def score(ctx: Context) -> CategoryScore:
    screen = ctx.screen
    faults = [*_clipped(screen), *_broken(screen), *_collisions(screen), *_covered(screen), *_under_safe_area(screen)]
    population = sum(bool(element.text) and id(element) not in padding(screen) for element in screen.elements)
    parts = [tally(faults, population, HALF), *_sideways(screen), *_overlays(screen), *_unseen(screen)]
    rules = [each.rule for part in parts for each in part.defects]
    return CARD.graded(
        parts if texts(screen) else [*parts, no_text()],
        texts=population,
        zoom=screen.viewport.zoom,
        faults={rule: rules.count(rule) for rule in sorted(set(rules))},
    )


def _clipped(screen: Screen) -> Iterator[Fault]:
    for element in screen.elements:
        text = element.text
        if text is None or text.tilted or not (share := clipped_share(text)) or not is_language(screen, element, text):
            continue
        severity = 0.5 + 0.5 * share
        if text.ellipsis:
            message = f"{named(element)} is truncated: {share:.0%} of it is hidden."
            fix = "Let it wrap or give it more room, unless the whole text is one tap away."
            yield Fault(defect("truncated-text", element, message, fix, cause=str(text.size)), TRUNCATED * severity)
        else:
            message = f"{named(element)} is cut off: {max(share, 0.01):.0%} of it cannot be seen or scrolled to."
            fix = "Let the box grow with its text (min-height, wrapping), or let it scroll."
            yield Fault(defect("clipped-text", element, message, fix, cause=str(text.size)), severity)


def _broken(screen: Screen) -> Iterator[Fault]:
    for element, text in texts(screen):
        if share := broken_share(text):
            message = (
                f"{named(element)} breaks within its words, over {len(text.lines)} lines; words need to stay whole."
            )
            fix = "Give its column more width: let the layout stack, or drop padding that grows with the text."
            yield Fault(defect("broken-words", element, message, fix, cause="narrow"), 0.5 + 1.5 * share)


def _collisions(screen: Screen) -> Iterator[Fault]:
    for element, other, share in colliding_texts(screen):
        if other is element:
            message = f"The lines of {named(element)} run into each other by {share:.0%} of their height."
            fix = "Set its line-height to at least 1.2, without a unit."
        else:
            message = f"{named(element)} lies on {named(other)} over {share:.0%} of a line; texts need their own room."
            fix = "Put both in the normal flow, so that one pushes the other aside."
        yield Fault(defect("overlap", element, message, fix), 0.5 + 0.5 * share)


def _is_transient(screen: Screen, element: Element) -> bool:
    return any(outer.role in TRANSIENT_ROLES for outer in lineage(screen.elements, element))


def _covered(screen: Screen) -> Iterator[Fault]:
    for element in screen.elements:
        cover = element.cover
        if cover is None or cover.kind == "overlay" or cover.share < NOTICEABLY_COVERED:
            continue
        above = screen.elements[cover.by]
        in_covered_control = any(outer.control and outer.cover for outer in ancestors(screen.elements, element))
        if _is_transient(screen, above) or (element.text and not is_language(screen, element, element.text)):
            continue
        if cover.kind == "chrome" and not in_covered_control:
            message = f"{named(element)} stays {cover.share:.0%} under {above.locator}, however the user scrolls."
            fix = f"Pad the content by the size of {above.locator}, or make that sticky instead of fixed."
            yield Fault(defect("under-chrome", element, message, fix, cause=above.identity), 0.5 + 0.5 * cover.share)
        elif cover.kind == "sibling" and element.text and not _is_stacked(screen, element, above):
            message = f"{named(element)} is {cover.share:.0%} covered by {above.locator}."
            fix = f"Move {above.locator} off the text, or leave room for it."
            yield Fault(defect("overlap", element, message, fix, cause=above.identity), 0.5 + 0.5 * cover.share)


def _is_stacked(screen: Screen, element: Element, above: Element) -> bool:
    """Panels of one size that lie exactly on each other show one at a time, and a styled control hides its input."""
    if element.visible:
        return False
    twin = any(
        o.box.holds(above.box, 2) and above.box.holds(o.box, 2) and o.style.filled and o.parent == above.parent
        for o in lineage(screen.elements, element)
    )
    return twin or element.exposed is False or bool(element.control)


def _under_safe_area(screen: Screen) -> Iterator[Fault]:
    for element, edge, share in under_safe_area(screen):
        what = "status bar" if edge == "top" else "home indicator"
        message = f"{named(element)} stays {share:.0%} under the {what}; it needs to be inside the safe area."
        fix = f"Add env(safe-area-inset-{edge}) to the padding of its bar."
        yield Fault(defect("under-chrome", element, message, fix, cause=edge), 0.5 + 0.5 * share)


def _unseen(screen: Screen) -> Iterator[Part]:
    placed = ((screen.elements[at], reading) for at, reading in readings(screen).items())
    blank = [
        each
        for each, reading in placed
        if reading.state == "blank" and each.exposed is not False and not (each.text and each.text.disabled)
    ]
    if blank:
        share = len(blank) / (len(blank) + len(texts(screen)))
        message = f"{share:.0%} of the texts, such as {named(blank[0])}, have their ground's colour; none should."
        yield shortfall(
            share, defect("invisible-text", blank[0], message, "Give them a visible colour.", cause="unseen")
        )


def _sideways(screen: Screen) -> Iterator[Part]:
    if (overflow := sideways_overflow(screen)) is None:
        return
    zoom = screen.viewport.zoom
    how = f"the phone shrinks it to {zoom:.0%}" if zoom < 1 else "it scrolls sideways"
    message = f"The page is {overflow.width:.0f} px wide in a {overflow.room:.0f} px window, so {how}."
    fix = "Let it shrink or wrap (max-width: 100%, overflow-wrap: anywhere), or scroll it within its own box."
    if zoom < 1:
        fix = 'Set <meta name="viewport" content="width=device-width, initial-scale=1">, and drop fixed widths.'
    lost = 0.1 + 0.7 * excess(overflow.width / overflow.room, 1, half=0.4)
    yield shortfall(lost, defect("horizontal-overflow", overflow.culprit, message, fix))


def _overlays(screen: Screen) -> Iterator[Part]:
    """A sheet over the whole screen is in order when it belongs to a dialog."""
    covers = [element.cover.by for element in screen.elements if element.cover and element.cover.kind == "overlay"]
    if covers and not any(element.shown and element.role in TRANSIENT_ROLES for element in screen.elements):
        overlay = screen.elements[max(covers)]
        message = f"{overlay.locator} covers the whole screen and shuts off the page, but is no dialog."
        yield shortfall(
            0.5, defect("under-chrome", overlay, message, "Remove it, or make it a dialog that can be closed.")
        )
