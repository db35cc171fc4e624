"""Whether large areas of colour are easy on the eye, and pictures are drawn as they were made."""

from collections.abc import Iterator

from uxgauge.measure.areas import Area, areas
from uxgauge.measure.color import hex_of, oklch, toned_down
from uxgauge.measure.curves import plainness, ramp
from uxgauge.measure.paint import is_one_color
from uxgauge.measure.palette import hue_gap
from uxgauge.model.element import RGB, RGBA, Bitmap, Element
from uxgauge.model.screen import Screen
from uxgauge.rules.example_screens import on, surface
from uxgauge.rules.rule import Fact, Hit, Mend, Threshold, rule
from uxgauge.rules.tidiness.hits import MARKUP, together
from uxgauge.rules.traits import AS_MENDED, IN_MARKUP, NoneBecause, Remedy
from uxgauge.rules.wording import named

NEON = Threshold(0.18, "A colour glares from this product of its lightness and its chroma in OKLCH")
GLARING_SHARE = Threshold(0.35, "The share of a page that one such colour may fill, as a brand's does")
LOUD = Threshold(0.14, "The product from which two colours can clash")
CLASHING_HUES = Threshold(70, "The degrees of hue from which they do")
CLASHING_SHARE = Threshold(0.03, "The share of the page that each of them must fill, and 20% together")
STRETCHED = Threshold(1.12, "A picture is stretched from this ratio between its two scales")
ENLARGED = Threshold(2, "A picture is blurred from this many times the size of its file")
SMALLEST = Threshold(32, "A picture or a file with a shorter side, in px, is an icon or a texture")
SIZES = Fact("the sizes of its pictures' files", MARKUP.is_in)
"""They are gathered along with the markup."""
_LIME, _MAGENTA, _RED = (0, 255, 0, 1.0), (255, 0, 255, 1.0), (220, 20, 40, 1.0)
_SLIGHT_BLUR, _SPACER = 8, 4
_LOGO = 96
"""A picture with a shorter side, in px, may be a logo, which must not be cropped."""


def _loudness(color: RGB) -> float:
    """A screen cannot give cyan much chroma, although it glares like lime."""
    lightness, chroma, hue = oklch(color)
    return lightness * chroma * (1.4 if hue_gap(hue, 190) < 25 and lightness > 0.85 else 1)


def _painted(*fills: RGBA, height: float = 800) -> Screen:
    return on(
        *(surface(0, height / len(fills) * n, 400, height / len(fills), fill=each) for n, each in enumerate(fills))
    )


@rule(
    "glaring-colors",
    "advice",
    thresholds=[NEON, GLARING_SHARE, LOUD, CLASHING_HUES, CLASHING_SHARE],
    fix="Keep so vivid a colour for small accents.",
    sources=AS_MENDED,
    repair=Remedy.RESTYLE,
    fires={
        "A lime page": lambda: _painted(_LIME),
        "Bands of magenta and lime": lambda: _painted(_MAGENTA, _LIME, height=240),
    },
    passes={"A page in a brand's red": lambda: _painted(_RED), "A lime banner": lambda: _painted(_LIME, height=200)},
)
def glaring_colors(screen: Screen) -> Iterator[Hit]:
    """A neon colour fills much of the page, or two large areas in loud colours of far hues meet.

    One strong colour is a brand's own choice. Pictures and the steps of one gradient are left out.
    """
    loud = [each for each in areas(screen) if _loudness(each.color) >= LOUD and each.share >= CLASHING_SHARE]
    for area in loud:
        rival = next((each for each in loud if _clash(area, each)), None)
        loudness, name = _loudness(area.color), f"{hex_of(area.color)} fills {area.share:.0%} of the page"
        if rival:
            message = f"The colour {name}, and clashes with the {hex_of(rival.color)} beside it."
        elif loudness >= NEON and area.share >= GLARING_SHARE:
            message = f"The neon colour {name}; at most {GLARING_SHARE:.0%} should be so vivid."
        else:
            continue
        calm = hex_of(toned_down(area.color))
        extent = 0.5 + ramp(loudness, LOUD, 0.24) / 4 + ramp(area.share, 0, 0.5) / 4
        for element in area.elements:
            yield Hit(
                element,
                message,
                extent,
                1 / len(area.elements),
                cause=hex_of(area.color),
                fix=f"Fill it with a calmer shade, such as {calm}, and keep the vivid one for small accents.",
                peers=((rival.elements[0], rival.elements[0].box),) if rival else (),
                mend=Mend(("background-color",), {} if element.style.gradient else {"background-color": calm}),
            )


def _clash(one: Area, other: Area) -> bool:
    is_far = hue_gap(oklch(one.color)[2], oklch(other.color)[2]) >= CLASHING_HUES
    is_one_gradient = one.elements[0] is other.elements[0] and min(_loudness(one.color), _loudness(other.color)) < NEON
    return is_far and other.color in one.meets and one.share + other.share >= 0.2 and not is_one_gradient


def _bitmaps(screen: Screen) -> Iterator[tuple[Element, Bitmap]]:
    for each in screen.elements:
        is_large = each.visible and each.visible.short_side >= SMALLEST * screen.viewport.zoom
        if each.bitmap and is_large and not each.cover and min(*each.bitmap.natural, *each.bitmap.drawn) >= _SPACER:
            yield each, each.bitmap


def _picture(natural: tuple[int, int], **more: bool) -> Screen:
    return on(surface(16, 16, 300, 200, media="picture", bitmap=Bitmap(natural, (300, 200), **more)), markup=())


def _called(picture: Element) -> str:
    return f"The picture {named(picture)}" if picture.name else "The picture"


@rule(
    "stretched-picture",
    "advice",
    needs=[SIZES],
    thresholds=[STRETCHED, SMALLEST],
    fix="Set its object-fit to cover or contain, or its height to auto.",
    sources=AS_MENDED,
    repair=Remedy.RESTYLE,
    fires={"A square photo is drawn at 300 x 200": lambda: _picture((600, 600))},
    passes={"A photo of 600 x 400 is drawn at 300 x 200": lambda: _picture((600, 400))},
)
def stretched_picture(screen: Screen) -> list[Hit]:
    """A picture is drawn in other proportions than its file has. A placeholder of one colour is exempt."""
    found = []
    for element, bitmap in _bitmaps(screen):
        (width, height), (across, down) = bitmap.natural, bitmap.drawn
        ratio = max(wider := across / width / (down / height), 1 / wider)
        if ratio >= STRETCHED and min(bitmap.natural) >= SMALLEST and not is_one_color(screen, element.box):
            message = (
                f"{_called(element)} is {ratio - 1:.0%} too {'wide' if wider > 1 else 'tall'}: its file has "
                f"{width} x {height} px, and it is drawn at {across:.0f} x {down:.0f}."
            )
            mend = Mend(("height", "width"), {"object-fit": "contain" if min(across, down) < _LOGO else "cover"})
            found.append(Hit(element, message, plainness(ratio, STRETCHED, 0.15), cause="stretched", mend=mend))
    return together(found)


@rule(
    "blurred-picture",
    "advice",
    needs=[SIZES],
    thresholds=[ENLARGED],
    fix="Take the blur off it.",
    sources=IN_MARKUP,
    repair=NoneBecause("It takes a larger file."),
    fires={"A file of 90 x 60 is drawn at 300 x 200": lambda: _picture((90, 60))},
    passes={"The same as pixel art": lambda: _picture((90, 60), any_size=True)},
)
def blurred_picture(screen: Screen) -> list[Hit]:
    """A picture is drawn much larger than its file, or a filter slightly blurs one that has a name.

    Pixel art, a picture with a `srcset`, and a backdrop that lies under other content are exempt.
    """
    found = []
    for element, bitmap in _bitmaps(screen):
        scale = min(drawn / own for drawn, own in zip(bitmap.drawn, bitmap.natural, strict=True))
        if element.in_flow is False and not element.name:
            continue
        if scale >= ENLARGED and not (bitmap.any_size or is_one_color(screen, element.box)):
            message = f"{_called(element)} is drawn at {scale:.1f} times the size of its file, which blurs it."
            fix = f"Use a file of at least {bitmap.drawn[0]:.0f} x {bitmap.drawn[1]:.0f} px, or draw it smaller."
            found.append(Hit(element, message, plainness(scale, ENLARGED, 1), cause="enlarged", fix=fix))
        elif 1 <= bitmap.blur <= _SLIGHT_BLUR and element.name:
            message = f"{_called(element)} is blurred by a filter of {bitmap.blur:g} px."
            found.append(Hit(element, message, plainness(bitmap.blur, 1, 1), cause="filter"))
    return together(found)
