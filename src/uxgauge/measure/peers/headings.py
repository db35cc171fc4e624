"""Each heading with the text that it heads, and with the heading that it stands under."""

from msgspec import Struct

from uxgauge.measure.memo import per_screen
from uxgauge.measure.peers.parts import Part, is_above, parts
from uxgauge.measure.words import words_in
from uxgauge.model.element import Text
from uxgauge.model.screen import Screen

_MOST_LOOKED_AT = 60


class Heading(Struct, frozen=True):
    part: Part
    text: Part
    """The part of it that has its largest words."""
    words: Text
    body: Part | None
    """The first text under it that is no heading and no control."""
    superior: "Heading | None"
    """The last heading of a higher level, if this one is part of the same text."""
    is_subtitle: bool
    """It comes straight after another heading."""


@per_screen
def headings(screen: Screen) -> list[Heading]:
    """Without those in menus, footers, tables and controls, where a heading's tag says little about its look."""
    every, found = parts(screen), list[Heading]()
    last_text: Part | None = None
    for part in every:
        is_in_content = not part.region or part.region.tag.name in ("form", "dialog")
        if part.tag.level and is_in_content and not any(each.is_control for each in part.lineage()):
            runs = [each for each in part.subtree() if each.words]
            if (text := max(runs, key=lambda each: each.words.size if each.words else 0, default=None)) and text.words:
                higher = next(
                    (
                        each
                        for each in reversed(found)
                        if each.part.tag.level < part.tag.level and not _is_a_tagline(each)
                    ),
                    None,
                )
                superior = higher if higher and _is_one_text(higher.part, part) else None
                follows = bool(last_text and _heading_of(last_text))
                found.append(Heading(part, text, text.words, _body(every, part), superior, follows))
        last_text = part if part.words else last_text
    return found


def _is_a_tagline(heading: Heading) -> bool:
    return heading.is_subtitle and heading.words.weight < 500


def _heading_of(part: Part) -> Part | None:
    return next((each for each in part.lineage() if each.tag.level), None)


def _body(every: list[Part], heading: Part) -> Part | None:
    for each in every[heading.order + 1 : heading.order + _MOST_LOOKED_AT]:
        if each.words and _heading_of(each) is not heading and is_above(heading.tag.box, each.seen):
            if _heading_of(each):
                return None
            if not (each.is_control or each.in_sentence) and any(
                map(str.isalpha, "".join(words_in(each.words.content)))
            ):
                return each
    return None


def _is_one_text(higher: Part, lower: Part) -> bool:
    """The higher one has no bar or card of its own, and stands above the lower one."""
    around = set(lower.lineage())
    own = [each for each in higher.lineage() if each not in around]
    is_apart = any(each.is_boxed or each.tag.lifted or each.tag.name == "header" for each in own)
    return not is_apart and is_above(higher.tag.box, lower.tag.box)
