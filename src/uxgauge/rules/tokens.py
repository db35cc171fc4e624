"""Whether the design is built from a few shared values."""

from collections import Counter
from collections.abc import Iterator

from uxgauge.measure.curves import excess, ramp
from uxgauge.measure.tokens import has_exact_styles, values_of
from uxgauge.model.screen import Screen
from uxgauge.model.styles import StyleKind
from uxgauge.model.wording import counted
from uxgauge.rules.example_screens import on, source, uses
from uxgauge.rules.facts import SOURCE
from uxgauge.rules.rule import Hit, Location, Rule, Threshold, rule
from uxgauge.rules.wording import listed

LITERALS = Threshold(0.2, "The share of the design values in source code that may be literals")


@rule(
    "literal-values",
    "advice",
    listed=False,
    needs=[SOURCE],
    thresholds=[LITERALS],
    fix="Name them in one theme.",
    fires={"Every padding is a number": lambda: on(source=source(styles=uses("spacing", [8, 12], times=1)))},
    passes={"Every padding has a name": lambda: on(source=source(styles=uses("spacing", [8, 12])))},
)
def literal_values(screen: Screen) -> Iterator[Hit]:
    """Design values in Swift source are written as literals, not taken from a theme."""
    found = screen.source.styles if screen.source else ()
    if literals := [use for use in found if not use.token]:
        (kind, value), count = Counter((use.kind, use.value) for use in literals).most_common(1)[0]
        share = len(literals) / len(found)
        yield Hit(
            Location(next(use.place for use in literals if (use.kind, use.value) == (kind, value)), "source"),
            f"{share:.0%} of the {len(found)} values in the source are literals; at most {LITERALS:.0%} should be.",
            ramp(share, LITERALS, 1),
            fix=f"Name them in one theme, first the {kind} {listed([value])}, which has {counted(count, 'use')}.",
        )


def _too_many(id: str, kind: StyleKind, plural: str, most: int) -> Rule[Screen]:
    def check(screen: Screen) -> Iterator[Hit]:
        values = {
            round(value) if isinstance(value, float) else value: found
            for value, found in values_of(screen, kind).items()
            if not str(value).startswith(".")  # one of the system's own text styles
        }
        if len(values) > most and has_exact_styles(screen):
            examples = "" if kind == "shadow" else f" ({listed(list(values), limit=10)})"
            message = f"The design uses {len(values)} {plural}{examples}; a system needs at most {most}."
            yield Hit(
                Location(list(values.values())[-1][0].place, "screen"), message, excess(len(values), most, half=most)
            )

    check.__doc__ = f"The design uses many {plural}."
    return rule(
        id,
        "advice",
        listed=False,
        thresholds=[Threshold(most, f"The {plural} that one design may have")],
        fix=f"Keep the {most} most used, and give the other elements the nearest of them.",
        fires={f"{most + 1} {plural}": lambda: on(styles=uses(kind, range(1, most + 2)))},
        passes={f"{most} {plural}": lambda: on(styles=uses(kind, range(1, most + 1)))},
    )(check)


many_font_sizes = _too_many("many-font-sizes", "font-size", "font sizes", 8)
many_typefaces = _too_many("many-typefaces", "font-family", "typefaces", 3)
many_radii = _too_many("many-radii", "radius", "corner radii", 5)
many_shadows = _too_many("many-shadows", "shadow", "shadows", 4)
