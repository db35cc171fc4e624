"""Whether headings lead and step down by level, and whether emphasis is rare."""

from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.measure.color import difference
from uxgauge.measure.curves import plainness, ramp
from uxgauge.measure.peers.headings import Heading, headings
from uxgauge.measure.peers.looks import unlike_type
from uxgauge.measure.peers.parts import PROSE, Part, parts
from uxgauge.measure.peers.traits import typeface
from uxgauge.measure.texts import LINE_CHARACTERS, body_size, is_code
from uxgauge.measure.words import words_in
from uxgauge.model.element import Text
from uxgauge.model.screen import Screen
from uxgauge.rules.example_screens import GREEN
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.tidiness.examples import line, page
from uxgauge.rules.tidiness.hits import MARKUP, called, restyled, together
from uxgauge.rules.traits import AS_MENDED, Remedy

LEADS = Threshold(1.12, "A heading that is this many times as large as its text stands out by size alone")
OTHER_COLOR = Threshold(0.15, "The distance in OKLab from which a heading stands out by its colour")
OUTGROWS = Threshold(1.1, "A lower heading outgrows a higher one from this many times its size")
LEAST_STRESSED = Threshold(3, "Fewer stressed texts than this are never too many")
_DEFAULT_PX = 16


def _size(screen: Screen, points: float) -> tuple[int, str]:
    """In px, and as CSS that follows the user's text size."""
    px = round(points / screen.viewport.zoom)
    return px, f"{px / _DEFAULT_PX / (2 if screen.cell.enlarged else 1):g}rem"


@rule(
    "weak-heading",
    "advice",
    needs=[MARKUP],
    thresholds=[LEADS, OTHER_COLOR],
    fix="Make it larger or bolder than its text.",
    sources=AS_MENDED,
    repair=Remedy.RESTYLE,
    fires={"A heading is set like its paragraph": lambda: page(line("h2", 16), line("p", 50))},
    passes={
        "It is bold": lambda: page(line("h2", 16, weight=700), line("p", 50)),
        "It is green": lambda: page(line("h2", 16, color=GREEN), line("p", 50)),
        "It names a large figure": lambda: page(
            line("h2", 16), line("p", 50, size=32, words=1), line("p", 120, words=20)
        ),
    },
)
def weak_heading(screen: Screen) -> list[Hit]:
    """A heading looks like the text that it heads.

    A larger size, more weight, capitals, another typeface, slant or colour, a rule or a box each set it apart. A
    subtitle, and the caption of a large figure, are exempt. One that is smaller than its twins is
    `unlike-text`.
    """
    unlike = {odd.part for odd in unlike_type(screen) if odd.trait == "font-size" and float(odd.own) < float(odd.usual)}
    return together(hit for each in headings(screen) if each.text not in unlike for hit in _weak(screen, each))


def _weak(screen: Screen, heading: Heading) -> Iterator[Hit]:
    own, body, part = heading.words, heading.body and heading.body.words, heading.part
    if not (heading.body and body) or body.size > 1.25 * body_size(screen):
        return
    if heading.is_subtitle and not (part.parent and heading.body.parent is part.parent and heading.superior):
        return
    shared = set(heading.body.lineage())
    around = [*(each for each in part.lineage() if each not in shared), *part.subtree()]
    is_framed = any(each.is_boxed or any(each.tag.borders) for each in around)
    is_lettered = own.content.isupper() or own.italic != body.italic or not _is_one_typeface(own, body)
    ratio, heavier = own.size / body.size, own.weight - body.weight
    if is_framed or is_lettered or heading.text.tag.underlined or _is_tinted(own, body) or own.weight >= 600:
        return
    if (lead := ratio + max(heavier, 0) / 2000) < LEADS:
        px, size = _size(screen, max(own.size, body.size * {1: 1.75, 2: 1.375}.get(part.tag.level, 1.125)))
        yield from restyled(
            heading.text,
            f"{called(part)} looks like the text under it: {own.size / screen.viewport.zoom:.0f} px at weight "
            f"{own.weight}, against {body.size / screen.viewport.zoom:.0f} px at {body.weight}.",
            0.6 + 0.4 * ramp(lead, LEADS, 1),
            {"font-size": size, "font-weight": "600"},
            heading.body,
            fix=f"Set it at {px} px and a weight of 600.",
        )


def _is_one_typeface(own: Text, body: Text) -> bool:
    """The cuts of one typeface for display and for text begin with its name."""
    return (typeface(own) or "")[:5] == (typeface(body) or "")[:5]


def _is_tinted(own: Text, body: Text) -> bool:
    if not (own.color and body.color):
        return True
    return difference(own.color[:3], body.color[:3]) + abs(own.color[3] - body.color[3]) / 2 >= OTHER_COLOR


def _outline(*sizes: float) -> Screen:
    levels = (line(f"h{n + 1}", 16 + 120 * n, size=size, weight=700) for n, size in enumerate(sizes))
    return page(*(each for n, heading in enumerate(levels) for each in (heading, line("p", 70 + 120 * n))))


@rule(
    "inverted-headings",
    "advice",
    needs=[MARKUP],
    thresholds=[OUTGROWS],
    fix="Let the sizes of headings step down by level.",
    sources=AS_MENDED,
    repair=Remedy.RESTYLE,
    fires={"An h2 of 30 px stands under an h1 of 22": lambda: _outline(22, 30)},
    passes={"Headings of 32, 24 and 20 px": lambda: _outline(32, 24, 20)},
)
def inverted_headings(screen: Screen) -> list[Hit]:
    """A heading is larger than the heading of a higher level that it stands under.

    Within one text, an h1 or an h2 must also be stronger than the headings under it. A title in a bar or a card of its
    own, a small line straight above a headline, a large figure and the titles in a list of teasers are exempt.
    """
    found: list[Hit] = []
    for each in headings(screen):
        if not (higher := each.superior) or not any(map(str.isalpha, each.words.content[:2])):
            continue
        is_overline = higher.words.content.isupper() or (each.is_subtitle and higher.part.tag.level > 1)
        is_a_teaser = each.text.is_control or (higher.part.tag.level > 1 and each.part.parent is not higher.part.parent)
        ratio = each.words.size / higher.words.size
        is_in_one_flow = each.part.parent is higher.part.parent and higher.part.tag.level <= 2 and not each.is_subtitle
        is_as_strong = (
            ratio >= 1 and each.words.weight >= higher.words.weight and not _is_tinted(each.words, higher.words)
        )
        if (ratio >= OUTGROWS or (is_in_one_flow and is_as_strong)) and not (is_overline or is_a_teaser):
            px, size = _size(screen, 1.25 * each.words.size)
            found += restyled(
                higher.text,
                f"{called(higher.part)} is an {higher.part.tag.name} of {_size(screen, higher.words.size)[0]} px, but "
                f"an {each.part.tag.name} under it has {_size(screen, each.words.size)[0]} px.",
                plainness(ratio, 1, 0.15),
                {"font-size": size},
                each.part,
                fix=f"Set it at {px} px, or make the lower heading smaller.",
            )
    return together({id(each.where): each for each in sorted(found, key=lambda each: each.extent)}.values())


class _Stress(Struct, frozen=True):
    name: str
    among: Callable[[Part, Text], bool]
    is_on: Callable[[Part, Text], bool]
    usual: float
    """The share of those texts that may have it."""
    undo: Mapping[str, str]


def _is_plain(part: Part, words: Text) -> bool:
    is_special = any(each.tag.level or (each.is_control and each.tag.name != "label") for each in part.lineage())
    return not (is_special or words.in_field or is_code(words))


def _is_body(part: Part, words: Text) -> bool:
    titles = ("th", "dt", "label", "legend", "caption", "summary")
    is_a_name = part.region and part.region.tag.name in ("form", "nav", "footer") and part.noun != "paragraph"
    return _is_plain(part, words) and not is_a_name and not any(each.tag.name in titles for each in part.lineage())


def _is_outlined(part: Part, _: Text) -> bool:
    return bool(part.element and part.element.style.border and not part.element.style.filled)


_STRESSES = (
    _Stress("bold", _is_body, lambda _, words: words.weight >= 600, 0.5, {"font-weight": "400"}),
    _Stress("underlined", _is_plain, lambda part, _: part.tag.underlined, 0.15, {"text-decoration-line": "none"}),
    _Stress(
        "boxed",
        lambda part, _: part.noun in PROSE and not part.is_control,
        _is_outlined,
        0.15,
        {"border-style": "none"},
    ),
)


def _stressed(count: int, **look: object) -> Screen:
    return page(*(line("p", 16 + 40 * n, **(look if n < count else {})) for n in range(6)))  # type: ignore[arg-type]


@rule(
    "overused-emphasis",
    "advice",
    needs=[MARKUP],
    thresholds=[
        LEAST_STRESSED,
        *(Threshold(each.usual, f"The share of the text that may be {each.name}") for each in _STRESSES),
    ],
    fix="Stress only the few words that matter most.",
    sources=AS_MENDED,
    repair=Remedy.RESTYLE,
    fires={
        "Five of six paragraphs are bold": lambda: _stressed(5, weight=700),
        "Three of six are underlined": lambda: _stressed(3, underlined=True),
    },
    passes={
        "One of six paragraphs is bold": lambda: _stressed(1, weight=700),
        "Three large titles are bold": lambda: page(
            *(line("p", 16 + 60 * n, words=8, size=24, weight=700) for n in range(3)),
            *(line("p", 300 + 30 * n, words=8) for n in range(4)),
        ),
    },
)
def overused_emphasis(screen: Screen) -> Iterator[Hit]:
    """So much of the text is bold, underlined or boxed that none of it stands out.

    Headings, links, buttons and code are left out, and large text and labels may be bold. Each text counts up to a
    line's worth of characters.
    """
    titles = {each for each in parts(screen) if each.words and each.words.size >= LEADS * body_size(screen)}
    for stress in _STRESSES:
        judged = (each for each in parts(screen) if stress.name != "bold" or each not in titles)
        among = {each: each.words.content for each in judged if each.words and stress.among(each, each.words)}
        found = [each for each in among if each.words and stress.is_on(each, each.words)]
        own, total = (sum(min(len(among[each]), LINE_CHARACTERS) for each in some) for some in (found, among))
        is_all = own == total and len(found) >= 2 * LEAST_STRESSED
        may_be_titles = not (is_all or any(len(words_in(among[each])) >= 5 for each in found))
        is_a_style = sum(each.noun != "heading" for each in found) < 2 or (may_be_titles and stress.name == "bold")
        if len(found) >= LEAST_STRESSED and own > stress.usual * total and not is_a_style:
            share = own / total
            for part in found:
                message = (
                    f"{called(part)} is {stress.name}, like {share:.0%} of the page's text, so nothing stands out."
                )
                fix = f"Set its {' '.join(f'{name} to {value}' for name, value in stress.undo.items())}."
                for hit in restyled(part, message, 0.5 + ramp(share, stress.usual, 1) / 2, stress.undo, fix=fix):
                    yield replace(hit, cause=stress.name, weight=1 / len(found))
