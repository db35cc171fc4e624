"""Whether things of one role look alike."""

from uxgauge.measure.peers import looks
from uxgauge.measure.peers.odd import Odd
from uxgauge.model.screen import Screen
from uxgauge.model.wording import shortened
from uxgauge.rules.example_screens import GREEN, grey
from uxgauge.rules.rule import Hit, rule
from uxgauge.rules.tidiness.examples import cards, line, page
from uxgauge.rules.tidiness.hits import MARKUP, as_hits, the_others
from uxgauge.rules.traits import AS_MENDED, Remedy

_UNITS = {"font-weight": "", "line-height": "", "letter-spacing": " em"}
_NAMES = {"font-family": "typeface", "color": "colour", "background-color": "fill", "padding-top": "top padding"}
_NAMES |= {"padding-left": "side padding", "box-shadow": "shadow"}


def _value(trait: str, value: str | float) -> str:
    return shortened(value, 48) if isinstance(value, str) else f"{value:g}{_UNITS.get(trait, ' px')}"


def _say(odd: Odd) -> str:
    if odd.trait == "look":
        return f"keeps the browser's default look, at a height of {odd.own} px, beside styled ones of {odd.usual}"
    others = f"{the_others(odd)} {'has' if len(odd.peers) == 1 else 'have'}"
    name = _NAMES.get(odd.trait, odd.trait)
    return f"has the {name} {_value(odd.trait, odd.own)}, while {others} {_value(odd.trait, odd.usual)}"


def _advise(odd: Odd) -> str:
    if odd.trait == "look":
        return f"give it their font, padding and border, and their height of {odd.usual} px"
    return f"set its {odd.trait} to {_value(odd.trait, '999px' if odd.usual == 'pill' else odd.usual)}"


def _list(**odd: object) -> Screen:
    return page(*(line("li", 16 + 32 * n, **({"family": "Lato"} | (odd if n == 2 else {}))) for n in range(4)))  # type: ignore[arg-type]


@rule(
    "unlike-text",
    "advice",
    needs=[MARKUP],
    fix="Set it like its peers.",
    sources=AS_MENDED,
    repair=Remedy.LIKE_PEERS,
    fires={
        "One item of a list is in another typeface": lambda: _list(family="Georgia"),
        "One item is 2 px larger": lambda: _list(size=18),
        "Four headings have four colours": lambda: page(
            *(line("h2", 16 + 60 * n, color=(60 * n, 0, 200 - 50 * n, 1.0)) for n in range(4))
        ),
    },
    passes={
        "One item is bold and green, as the current one is": lambda: _list(weight=700, color=GREEN),
        "One item is larger, and its markup says that it is chosen": lambda: _list(size=18, states=(1,)),
        "The last paragraph is a small grey note": lambda: page(
            line("p", 16), line("p", 50), line("p", 84, size=13, color=grey(90))
        ),
    },
)
def unlike_text(screen: Screen) -> list[Hit]:
    """Texts of one role differ in typeface, size, weight, colour, slant, case, underline or spacing.

    They are compared if they have the same tags, classes and states, and so have the boxes around them. Other peers
    must share only their typeface, and must not nearly share their size. One item may look chosen, colours may stand
    for values, and the first and the last paragraph of a text may be set apart.
    """
    return as_hits(looks.unlike_type(screen), _say, _advise)


@rule(
    "unlike-boxes",
    "advice",
    needs=[MARKUP],
    fix="Style it like its peers.",
    sources=AS_MENDED,
    repair=Remedy.LIKE_PEERS,
    fires={"One of four cards has square corners": lambda: page(*cards(radius=0))},
    passes={
        "All four cards have round corners": lambda: page(*cards()),
        "One card is filled and has a shadow, as a featured one is": lambda: page(
            *cards(fill=GREEN, shadow="0 2px 8px")
        ),
    },
)
def unlike_boxes(screen: Screen) -> list[Hit]:
    """Cards, buttons or fields of one role differ in their corners, border, shadow, fill, padding or height.

    Those with other classes must share only their corners, and must not nearly share their height, where they stand
    side by side or in one form. One may look chosen. Segments that are joined into one shape are exempt. A
    field that keeps the browser's look among styled ones always counts.
    """
    return as_hits(looks.unlike_boxes(screen), _say, _advise)
