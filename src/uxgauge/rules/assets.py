"""Images and fonts that did not load."""

from collections.abc import Iterator

from uxgauge.model.assets import Missing
from uxgauge.model.element import Element
from uxgauge.model.screen import Screen
from uxgauge.rules.example_screens import on, surface, text
from uxgauge.rules.rule import Fact, Hit, Threshold, rule
from uxgauge.rules.traits import IN_MARKUP, Loss, NoneBecause
from uxgauge.rules.wording import named

SMALLEST_IMAGE = Threshold(8, "An image with a side under this many px is a spacer or a tracker, and shows nothing")
MILD = 0.5

LOADING: Fact[Screen] = Fact("a check of its images and fonts", lambda screen: screen.layout.blocked is not None)


def _lacking(screen: Screen, *kinds: str) -> Iterator[tuple[Element, Missing]]:
    for element in screen.elements:
        if element.visible and not (element.cover and element.cover.kind == "overlay"):
            yield from ((element, each) for each in element.missing if each.kind in kinds)


def _image(width: float, height: float, name: str) -> Screen:
    return on(surface(16, 16, width, height, media="picture", missing=(Missing("image", name),)), blocked=())


@rule(
    "broken-image",
    "broken",
    needs=[LOADING],
    thresholds=[SMALLEST_IMAGE],
    fix="Correct the image's address, or ship the file. Where an image is optional, show a fallback.",
    sources=IN_MARKUP,
    repair=NoneBecause("It takes the missing file, or another address."),
    intact=Loss(0.12),
    fires={"A logo's file is missing": lambda: _image(160, 48, "logo.png")},
    passes={"A tracking pixel fails": lambda: _image(1, 1, "pixel.gif")},
)
def broken_image(screen: Screen) -> Iterator[Hit]:
    """An image in sight could not be loaded or decoded, or has no source.

    A CSS background is broken if it is all that its element shows. One behind content, or over a colour, is advice.
    So is an image with neither a source nor a name, which draws nothing while it waits for a script.
    What `--offline` blocked is a note on the cell.
    """
    for element, image in _lacking(screen, "image", "background"):
        if element.visible and element.visible.short_side >= SMALLEST_IMAGE:
            has_more = image.kind == "background" and bool(element.style.fill or not element.media)
            what = "background image" if image.kind == "background" else "image"
            message = f'The {what} "{image.name}" did not load.' if image.name else "The image has no source."
            is_mild = has_more or not (image.name or element.name)
            yield Hit(element, message, MILD if is_mild else 1, cause=image.name, level="advice" if is_mild else None)


@rule(
    "broken-font",
    "broken",
    needs=[LOADING],
    fix="Load the icon font, and check that it has this icon. An inline SVG needs no font.",
    sources=IN_MARKUP,
    repair=NoneBecause("It takes the missing font, or another icon."),
    intact=Loss(0.1),
    fires={
        "An icon is an empty box": lambda: on(text(missing=(Missing("glyphs", "U+F015"),)), blocked=()),
        "An icon shows as its name": lambda: on(text("menu", missing=(Missing("icon", "menu"),)), blocked=()),
    },
    passes={"The machine draws another font": lambda: on(text(family="Segoe UI", drawn_family="Arial"), blocked=())},
)
def broken_font(screen: Screen) -> Iterator[Hit]:
    """An icon font's glyph is drawn as an empty box, or as the icon's name.

    A web font for text that fails to load is advice, once for each family, since its fallback can be read. A font that
    `--offline` blocked, and a script or an emoji for which the machine has no font, are notes on the cell.
    """
    families = set()
    for element, lack in _lacking(screen, "glyphs", "icon", "font"):
        if lack.kind == "glyphs":
            where = f"{named(element)} has" if element.text else "The icon is"
            yield Hit(element, f"{where} a missing glyph: no font that loaded has {lack.name}.", cause=lack.kind)
        elif lack.kind == "icon":
            yield Hit(element, f'The icon "{lack.name}" shows as its name, not as a picture.', cause=lack.kind)
        elif lack.name not in families:
            families.add(lack.name)
            message = f'The web font "{lack.name}" did not load, so its text is drawn in a fallback.'
            yield Hit(
                element, message, MILD, fix="Correct the src of its @font-face, or ship the file.", level="advice"
            )
