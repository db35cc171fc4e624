"""Whether space says what belongs together."""

from collections.abc import Iterator

from uxgauge.measure.curves import plainness
from uxgauge.measure.peers import gaps
from uxgauge.model.screen import Screen
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.tidiness.alignment import tiles
from uxgauge.rules.tidiness.examples import card, cards, line, page, tag
from uxgauge.rules.tidiness.hits import MARKUP, NESTING, as_hits, called, restyled, together
from uxgauge.rules.traits import AS_MENDED, Remedy

WIDEST_STEP = Threshold(gaps.WIDEST_STEP, "A gap that is wider than the others by more than this, in px, parts groups")
WIDER = Threshold(1.25, "The gap that should be the smaller is too wide from this many times the other")
SLACK = Threshold(4, "And from this many px more")


def _too_wide(screen: Screen, inner: float, outer: float) -> float:
    """The extent to which a gap within a group exceeds the one around it."""
    return plainness((inner - WIDER * outer) / screen.viewport.zoom, SLACK, 6)


def _on_the_grid(length: float) -> int:
    return 4 * max(1, round(length / 4))


@rule(
    "uneven-gaps",
    "advice",
    needs=[NESTING],
    thresholds=[WIDEST_STEP],
    fix="Give them one gap.",
    sources=AS_MENDED,
    repair=Remedy.LIKE_PEERS,
    fires={
        "The last of four cards is 7 px further away": lambda: page(*cards(3, dx=7)),
        "The same from right to left": lambda: page(*reversed(cards(3, dx=7))),
        "Four like lines, each at another distance": lambda: page(*(line("li", y) for y in (16, 43, 81, 130))),
        "In a screenshot, one tile is 9 px further down": lambda: tiles((16, 40), (16, 126), (16, 221), (16, 307)),
    },
    passes={
        "Like lines in two groups": lambda: page(*(line("li", y) for y in (16, 43, 100, 127))),
        "Cards of different widths, at one distance": lambda: page(
            card(16, 40), card(112, 40, width=120), card(248, 40)
        ),
        "Such cards from right to left": lambda: page(
            card(300, 40), card(194, 40, width=90), card(108, 40, width=70), card(16, 40, width=76)
        ),
    },
)
def uneven_gaps(screen: Screen) -> list[Hit]:
    """Things of one role follow each other at different distances.

    They are even if their boxes, what they show, or their centres are evenly spaced. The items of a menu may have a
    second, much wider gap, which parts them into groups.
    """
    return as_hits(
        gaps.uneven(screen),
        lambda odd: f"is {odd.own} px from the one before it, while the usual gap is {odd.usual} px",
        lambda odd: f"make the gap {odd.usual} px",
    )


def _sections(above: float, below: float) -> Screen:
    heading = 60 + 19.2 + above
    return page(line("h2", 16, size=20), line("p", 60), line("h2", heading, size=20), line("p", heading + 24 + below))


@rule(
    "detached-heading",
    "advice",
    needs=[MARKUP],
    thresholds=[WIDER, SLACK],
    fix="Put more space above it than below it.",
    sources=AS_MENDED,
    repair=Remedy.ATTACH,
    fires={"A heading has 8 px above it and 32 below": lambda: _sections(8, 32)},
    passes={
        "A heading has 32 px above it and 8 below": lambda: _sections(32, 8),
        "A heading has 16 px on both sides": lambda: _sections(16, 16),
    },
)
def detached_heading(screen: Screen) -> list[Hit]:
    """A heading or a field's label is nearer to what comes before it than to its own content.

    A heading under a divider, a picture or a small line such as a date is exempt.
    """
    return together(hit for each in gaps.captions(screen) for hit in _detached(screen, each))


def _detached(screen: Screen, spaced: gaps.Spaced) -> Iterator[Hit]:
    above, below = (gap / screen.viewport.zoom for gap in (spaced.gap_above, spaced.gap_below))
    if extent := _too_wide(screen, spaced.gap_below, spaced.gap_above):
        top, bottom = _on_the_grid(min(max(below, 16), 48)), 8 if spaced.part.tag.level else 4
        yield from restyled(
            spaced.part,
            f"{called(spaced.part)} is {below:.0f} px from its own content, but {above:.0f} px from what is above.",
            extent,
            {"margin-top": f"{top}px", "margin-bottom": f"{bottom}px"},
            spaced.below.end(0),
            spaced.above.end(-1),
            fix=f"Give it {top} px of space above, and {bottom} px below.",
        )


def _entries(within: float, between: float) -> Screen:
    tops = (16 + n * (38.4 + within + between) for n in range(3))
    return page(*(tag("li", line("b", y), line("p", y + 19.2 + within)) for y in tops))


@rule(
    "loose-group",
    "advice",
    needs=[MARKUP],
    thresholds=[WIDER, SLACK],
    fix="Put more space between the items than within them.",
    sources=AS_MENDED,
    repair=Remedy.RESTYLE,
    fires={"Entries are 6 px apart, and their two lines 20": lambda: _entries(20, 6)},
    passes={"Entries are 20 px apart, and their two lines 6": lambda: _entries(6, 20)},
)
def loose_group(screen: Screen) -> list[Hit]:
    """The items of a list are closer to each other than their own parts are, and no line or box parts them."""
    detached = {each.part for each in gaps.captions(screen) if _too_wide(screen, each.gap_below, each.gap_above)}
    found: list[Hit] = []
    for item, before, between, within in gaps.list_items(screen):
        if (extent := _too_wide(screen, within, between)) and item.end(0) not in detached:
            between, within = between / screen.viewport.zoom, within / screen.viewport.zoom
            wanted = _on_the_grid(1.5 * within)
            message = f"{called(item)} is {between:.0f} px from the one above, but has a gap of {within:.0f} px in it."
            fix = f"Put {wanted} px between the items, or bring their parts closer."
            found += restyled(item, message, extent, {"margin-top": f"{wanted}px"}, before, fix=fix)
    return together(found)
