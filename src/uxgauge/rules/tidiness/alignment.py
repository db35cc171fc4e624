"""Whether things of one role share their edges, their baselines and the alignment of their text."""

from uxgauge.measure.peers import edges, looks
from uxgauge.measure.peers.odd import Odd
from uxgauge.model.screen import Screen
from uxgauge.rules.example_screens import grey, screen, surface, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.tidiness.examples import card, cards, line, page
from uxgauge.rules.tidiness.hits import MARKUP, NESTING, as_hits, the_others
from uxgauge.rules.traits import AS_MENDED, Remedy

THRESHOLDS = [
    Threshold(edges.LEAST_MISS, "The least miss that shows, in px"),
    Threshold(edges.LEAST_ESTIMATED, "The same in a screenshot, whose edges are estimates"),
    Threshold(edges.FARTHEST_TWIN, "What stands further out of line, in px, does so on purpose"),
    Threshold(edges.FARTHEST_HEADING, "The same for like headings of unlike sections"),
    Threshold(edges.FARTHEST_PEER, "The same for a peer with other classes"),
    Threshold(edges.MOST_TILT, "What is tilted by more degrees is so on purpose"),
]
_WAYS = {"top": ("above", "below", "down", "up"), "left": ("to the left of", "to the right of", "right", "left")}
_SIDES = {"left": "aligned left", "center": "centred", "right": "aligned right"}


def _say(odd: Odd) -> str:
    own, usual = float(odd.own), float(odd.usual)
    if odd.trait == "rotate":
        return f"is tilted by {abs(own):g} degrees, and its peers are not tilted alike"
    if odd.trait == "width":
        return f"is {usual - own:g} px narrower than {the_others(odd)}"
    return f"sits {abs(own):g} px {_WAYS[odd.trait][own > 0]} {the_others(odd)}"


def _advise(odd: Odd) -> str:
    if odd.trait in ("rotate", "width"):
        return "set it upright" if odd.trait == "rotate" else f"let it fill the {odd.usual} px of its column"
    return f"move it {_WAYS[odd.trait][2 + (float(odd.own) > 0)]} by {abs(float(odd.own)):g} px"


def tiles(*places: tuple[float, float]) -> Screen:
    """A screenshot of like tiles, each with a word."""
    boxes = [surface(x, y, 70, 70, fill=grey(220), origin="pixels") for x, y in places]
    words = [text(x=x + 8, y=y + 8, width=40, origin="pixels", parent=at + 1) for at, (x, y) in enumerate(places)]
    return screen([*boxes, *words], css=False)


@rule(
    "misaligned",
    "advice",
    needs=[NESTING],
    thresholds=THRESHOLDS,
    fix="Put it in line with its peers.",
    sources=AS_MENDED,
    repair=Remedy.LIKE_PEERS,
    fires={
        "One card sits 6 px below the other three": lambda: page(*cards(dy=6)),
        "One card is tilted": lambda: page(*cards(turn=2)),
        "A paragraph starts 5 px to the right of its heading": lambda: page(line("h1", 16), line("p", 60, x=21)),
        "In a screenshot, one tile sits 8 px low": lambda: tiles((16, 40), (106, 40), (196, 48), (286, 40)),
    },
    passes={
        "Every other card is 48 px lower": lambda: page(*(card(16 + 96 * n, 40 + 48 * (n % 2)) for n in range(4))),
        "A featured card is raised": lambda: page(*cards(dy=-8, classes=(1, 2), shadow="0 2px 8px")),
        "A list shows its levels by indents": lambda: page(
            *(line("li", 30 * n, x=16 + 16 * (n % 3)) for n in range(6))
        ),
    },
)
def misaligned(screen: Screen) -> list[Hit]:
    """Something just misses the line on which its peers stand, or is tilted among them.

    Peers in a row must share their top, middle, bottom or baseline. Those in a column must share an edge or their
    centre. In a screenshot or a native tree, peers are three or more boxes of one size and fill.
    """
    return as_hits(edges.off_line(screen), _say, _advise)


@rule(
    "mixed-alignment",
    "advice",
    needs=[MARKUP],
    fix="Align its text like that of its peers.",
    sources=AS_MENDED,
    repair=Remedy.LIKE_PEERS,
    fires={
        "Paragraphs are left, centred and right by turns": lambda: page(
            *(line("p", 16 + 40 * n, align=side) for n, side in enumerate(["left", "center", "right", "left"]))
        )
    },
    passes={
        "All text is centred": lambda: page(*(line("p", 16 + 40 * n, align="center") for n in range(4))),
        "A centred title stands over text that is aligned left": lambda: page(
            line("h1", 16, align="center"), line("p", 60), line("p", 100)
        ),
    },
)
def mixed_alignment(screen: Screen) -> list[Hit]:
    """Texts of one role are aligned to different sides. A closing note may be centred."""
    return as_hits(
        looks.unlike_sides(screen),
        lambda odd: f"is {_SIDES[str(odd.own)]}, unlike {the_others(odd)}",
        lambda odd: f"set its text-align to {odd.usual}",
    )
