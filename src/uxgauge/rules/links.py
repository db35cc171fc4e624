"""Links that lead nowhere, or that cannot be told from plain text."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.measure.color import hex_of, ratio
from uxgauge.measure.contrast import readings_by_id
from uxgauge.measure.words import words_in
from uxgauge.model.element import RGBA, Control, Element
from uxgauge.model.keyboard import Target
from uxgauge.model.links import DeadLink
from uxgauge.model.screen import Screen, ancestors
from uxgauge.model.wording import shortened
from uxgauge.rules.example_screens import BLACK, on, text
from uxgauge.rules.rule import Fact, Hit, Location, Threshold, rule
from uxgauge.rules.traits import IN_MARKUP, NEEDS_MARKUP, Loss, NoneBecause, Remedy
from uxgauge.rules.wording import named

USE_OF_COLOR = "WCAG 2.2, 1.4.1 Use of Color"
LINK_RATIO = Threshold(3, "The least contrast between a link that only its colour shows and its text", USE_OF_COLOR)
PLAIN_WORDS = Threshold(4, "A link stands in running text if so many plain words are around it")
FULL_LINE = 0.8
"""A link that takes this share of a line leaves no space for the next word."""
LINK_LOOK: Fact[Screen] = Fact("the look of its links", lambda screen: _has_link_look(screen))
CRAWL: Fact[Screen] = Fact("a crawl", lambda screen: screen.dead_links is not None)


@rule(
    "dead-link",
    "broken",
    needs=[CRAWL],
    fix="Correct the link's address, bring the page back, or redirect the old address to the new one.",
    sources=NoneBecause("A link is known to be dead only after its page has been captured."),
    repair=NEEDS_MARKUP,
    intact=Loss(0.02),
    fires={"A link answers 404": lambda: on(text(), dead_links=(DeadLink(Target("a", "a", "Terms"), "/terms"),))},
    passes={"Every link answers": lambda: on(text(), dead_links=())},
)
def dead_link(screen: Screen) -> Iterator[Hit]:
    """A link to the same site answers 404 or 410, or names no file of the folder.

    A link in a closed menu counts too. A link that the crawl does not ask for, such as an action, is not checked.
    """
    elements = {each.identity: each for each in screen.elements} if screen.dead_links else {}
    for dead in screen.dead_links or ():
        link = dead.link
        name = f'The link "{link.name}"' if link.name else "A link"
        message = f"{name} leads to {shortened(dead.address, 120)}, which does not exist."
        yield Hit(elements.get(link.key) or Location(link.locator, link.key), message, cause=dead.address)


def _has_link_look(screen: Screen) -> bool:
    """A screenshot or a native tree does not say how a link is styled, and nor do some stored runs."""
    links = [each.control for each in screen.elements if each.control and each.control.kind == "link" and each.inline]
    return screen.layout.css and (not links or any(each.set_apart is not None for each in links))


def _in_a_sentence(color: RGBA, *, set_apart: bool = False, words: str = "Before you order, read the") -> Screen:
    link = text("terms", x=220, width=50, color=color, parent=1, inline=True)
    control = Control(kind="link", areas=(link.box,), label="terms", set_apart=set_apart)
    return on(text(words), replace(link, control=control))


@rule(
    "color-only-link",
    "fault",
    standard=USE_OF_COLOR,
    needs=[LINK_LOOK],
    thresholds=[LINK_RATIO, PLAIN_WORDS],
    fix="Underline the link, so that it differs from the text around it by more than colour.",
    sources=IN_MARKUP,
    repair=Remedy.UNDERLINE,
    fires={
        "A dark blue link in black text has no underline": lambda: _in_a_sentence((20, 40, 120, 1.0)),
        "A link looks exactly like its text, which is advice": lambda: _in_a_sentence(BLACK),
    },
    passes={
        "The same link is underlined": lambda: _in_a_sentence((20, 40, 120, 1.0), set_apart=True),
        "A bright link has 3:1 against its text": lambda: _in_a_sentence((0, 110, 230, 1.0)),
        "A link follows a short label": lambda: _in_a_sentence((20, 40, 120, 1.0), words="Author:"),
    },
)
def color_only_link(screen: Screen) -> Iterator[Hit]:
    """Only its colour tells a link from the running text around it, and that colour is close to the text's.

    An underline, a border, a fill, an icon, and another weight, size or typeface all tell it apart. Links in headings
    are exempt. A link in exactly the colour of its text is advice, since WCAG's criterion is about the use of colour.
    """
    colors = {at: each.foreground for at, each in readings_by_id(screen).items() if each.state == "measured"}
    for link in screen.elements:
        if not (link.control and link.control.enabled and link.control.set_apart is False and id(link) in colors):
            continue
        holder = _running_text_around(screen, link)
        if holder and id(holder) in colors and (contrast := ratio(colors[id(link)], colors[id(holder)])) < LINK_RATIO:
            own, plain = hex_of(colors[id(link)]), hex_of(colors[id(holder)])
            message = (
                f"Only its colour shows that {named(link)} is a link: {own} in text of {plain} has "
                f"{math.floor(contrast * 100) / 100:.2f}:1, and it needs {LINK_RATIO:g}:1."
            )
            if own == plain:
                message = f"Nothing shows that {named(link)} is a link: it looks like the text around it."
            yield Hit(link, message, 0.7, cause=own, level="advice" if own == plain else None)


def _running_text_around(screen: Screen, link: Element) -> Element | None:
    """The nearest text around the link, if that has enough words and goes on right beside it."""
    around = list(ancestors(screen.elements, link))
    holder = next((each for each in around if each.text), None)
    if not (holder and holder.text and link.text) or any(each.role == "heading" or each.control for each in around):
        return None
    beside = [line.box.grown(link.text.size, -line.box.height / 4) for line in link.text.lines]
    touches = any(line.box & box for line in holder.text.lines for box in beside)
    wraps = link.control and link.control.in_sentence and link.box.width > FULL_LINE * holder.box.width
    return holder if (touches or wraps) and len(words_in(holder.text.content)) >= PLAIN_WORDS else None
