"""Whether the interface keeps to a few colours. Photos, illustrations and highlighted code are content."""

from collections.abc import Iterator

from uxgauge.measure.color import hex_of, oklch
from uxgauge.measure.curves import excess
from uxgauge.measure.palette import hue_families, interface_colors
from uxgauge.measure.texts import is_code, line_count, passages
from uxgauge.model.screen import Screen
from uxgauge.model.wording import counted
from uxgauge.rules.example_screens import GREEN, article, on, paragraph, screen, surface, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.wording import listed, named

MOST_COLORS = Threshold(10, "The colours of text and surfaces that one screen may have")
MOST_HUES = Threshold(4, "The families of hue that one screen may have: an accent, and three that carry meaning")
LOUD = Threshold(0.12, "The chroma in OKLCH from which the colour of running text is vivid")
SOUND = {"Black on white, with one green button": lambda: screen(article())}
_TONES = [(220, 40, 40, 1.0), (240, 200, 0, 1.0), (40, 80, 230, 1.0), GREEN, (200, 0, 200, 1.0), (0, 190, 210, 1.0)]


@rule(
    "many-colors",
    "advice",
    listed=False,
    thresholds=[MOST_COLORS],
    fix="Draw text and surfaces from a few neutrals and one accent.",
    fires={
        "Twelve colours of text": lambda: screen(
            text(y=30 * n, color=(50 * (n % 4), 0, 90 * (n // 4), 1.0)) for n in range(12)
        )
    },
    passes=SOUND,
)
def many_colors(screen: Screen) -> Iterator[Hit]:
    """Text and surfaces have many different colours."""
    colors = interface_colors(screen)
    message = f"The screen has {len(colors)} colours ({listed(list(map(hex_of, colors)))}); {MOST_COLORS:g} would do."
    yield Hit(None, message, excess(len(colors), MOST_COLORS, half=10))


@rule(
    "rainbow",
    "advice",
    listed=False,
    thresholds=[MOST_HUES],
    fix="Keep one accent, and hues that carry meaning.",
    fires={"Six stripes": lambda: screen(surface(0, 130 * n, 400, 130, fill=tone) for n, tone in enumerate(_TONES))},
    passes={
        **SOUND,
        "Six photos": lambda: screen(
            surface(0, 130 * n, 400, 130, fill=tone, media="picture") for n, tone in enumerate(_TONES)
        ),
    },
)
def rainbow(screen: Screen) -> Iterator[Hit]:
    """Many hues compete."""
    hues = hue_families(interface_colors(screen))
    message = f"{len(hues)} hues compete ({listed(list(map(hex_of, hues)))}); at most {MOST_HUES:g} should."
    yield Hit(None, message, excess(len(hues), MOST_HUES, half=4))


@rule(
    "overused-accent",
    "advice",
    listed=False,
    thresholds=[LOUD],
    fix="Set running text in a neutral colour.",
    fires={"Three paragraphs in red": lambda: screen(paragraph(y=100 * n, color=_TONES[0]) for n in range(3))},
    passes={"One error message in red": lambda: on(text(color=_TONES[0]))},
)
def overused_accent(screen: Screen) -> Iterator[Hit]:
    """Several paragraphs are in a vivid colour. Links and single lines, such as error messages, are exempt."""
    found = [
        element
        for element, words in passages(screen)
        if line_count(words) > 1 and words.color and oklch(words.color[:3])[1] >= LOUD and not is_code(words)
    ]
    if found:
        message = f"A vivid colour sets {counted(len(found), 'paragraph')}, such as {named(found[0])}."
        yield Hit(found[0], message, excess(len(found), 1, half=4))
