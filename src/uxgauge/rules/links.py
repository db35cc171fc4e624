"""Links that lead nowhere."""

from collections.abc import Iterator

from uxgauge.model.keyboard import Target
from uxgauge.model.links import DeadLink
from uxgauge.model.screen import Screen
from uxgauge.model.wording import shortened
from uxgauge.rules.example_screens import on, text
from uxgauge.rules.rule import Fact, Hit, Location, rule
from uxgauge.rules.traits import NEEDS_MARKUP, Loss, NoneBecause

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
