"""Text whose shape has been damaged: words that are broken apart, and letters that are turned or spread."""

import re
from collections.abc import Iterator

from uxgauge.measure.curves import ramp
from uxgauge.measure.squeezed import squeezed_panes
from uxgauge.measure.texts import line_height, texts
from uxgauge.measure.words import words_in
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, lineage
from uxgauge.rules.clipping import WORD_WIDTH, damage_extent
from uxgauge.rules.example_screens import on, paragraph, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.traits import USUAL_LOSS, Remedy, Sources
from uxgauge.rules.wording import named

UPRIGHT = Threshold(3, "Text that is turned by up to this many degrees is upright")
TURNED_LABELS = Threshold(3, "So many short labels may be turned, as a ribbon or the title of an axis is")
LABEL_WORDS = Threshold(4, "The most words of such a label")
TIGHTEST = Threshold(-0.08, "The least letter-spacing, in em")
WIDEST = Threshold(0.3, "The most letter-spacing, in em")
LOOSEST = Threshold(3, "The greatest line height, in em")
NARROWEST_PANE = Threshold(96, "A pane of running text that is at most this wide, in px, is squeezed")
_MAY_BREAK = re.compile(r"(?<=[-/\xad\u200b\u2010-\u2014])(?=\w)")


@rule(
    "broken-words",
    "broken",
    thresholds=[WORD_WIDTH, NARROWEST_PANE],
    fix="Give its column more width: let the layout stack, or drop padding that grows with the text.",
    sources=Sources("measure"),
    repair=Remedy.FIT_ELEMENT,
    intact=USUAL_LOSS,
    trouble_spot="narrow",
    judges=["fit"],
    fires={
        "One word runs over four lines of a narrow column": lambda: on(paragraph("Subscriptions", lines=4, width=30)),
        "A pane is squeezed to 80 px": lambda: on(paragraph(lines=16, width=80)),
    },
    passes={
        "A narrow column has one word on each line": lambda: on(paragraph("One word each", width=40)),
        "An emoji stands over a word": lambda: on(paragraph("\u2b50 Save", lines=2, width=40)),
        "A flag breaks after its hyphens": lambda: on(paragraph("--crawl", lines=2, width=40)),
        "A long address breaks in a wide column": lambda: on(paragraph("x" * 120)),
    },
)
def broken_words(screen: Screen) -> Iterator[Hit]:
    """A column is so narrow that it breaks words apart, or a pane is squeezed until its text cannot be read.

    A break after a hyphen, a dash or a slash is in order. A squeezed pane has a word or two on each of six lines or
    more, or shows less than half of its lines at a time. Labels, titles and table cells may be that narrow.
    """
    broken = list(_broken_apart(screen))
    yield from broken
    for element, width in squeezed_panes(screen, NARROWEST_PANE):
        if not any(hit.where is element for hit in broken):
            message = f"{named(element)} is squeezed into a pane of {width:.0f} px, which is too narrow to read."
            fix = "Let the panes stack on a narrow screen, or give this one a min-width."
            yield Hit(element, message, cause="squeezed", fix=fix)


def _broken_apart(screen: Screen) -> Iterator[Hit]:
    for element, words in texts(screen):
        lines = [line.box for line in words.lines if line.visible]
        if len(lines) < 2 or words.tilted or max(line.width for line in lines) > WORD_WIDTH * words.size:
            continue
        if Box.around(lines).width > 2 * WORD_WIDTH * words.size:  # it only happens to be at the end of a wide line
            continue
        parts = _MAY_BREAK.sub(" ", words.content).split()
        pieces = sum(max(1, len(words_in(part))) for part in parts)  # an emoji may have its own line
        if (share := 1 - pieces / len({round(line.y) for line in lines})) > 0:
            message = (
                f"{named(element)} breaks within its words, over {len(words.lines)} lines; words need to stay whole."
            )
            yield Hit(element, message, 0.5 + 1.5 * share, cause="narrow")


@rule(
    "distorted-text",
    "advice",
    in_states=True,
    thresholds=[UPRIGHT, TURNED_LABELS, LABEL_WORDS, TIGHTEST, WIDEST, LOOSEST],
    fix="Take the transform off it.",
    fires={
        "Mirrored text": lambda: on(text(turn=180)),
        "Letters that are 0.4 em apart": lambda: on(text(tracking=0.4)),
        "Lines that are 4 em apart": lambda: on(paragraph(line_height=4)),
    },
    passes={
        "A ribbon in a corner": lambda: on(text("Fork me", turn=45, tilted=True)),
        "Spaced capitals": lambda: on(text("NEWS", tracking=0.2)),
        "Double-spaced lines": lambda: on(paragraph(line_height=2)),
    },
)
def distorted_text(screen: Screen) -> Iterator[Hit]:
    """Text is turned, mirrored, crushed or pulled apart. Column heads and a chart's labels may be turned."""
    for element, words in texts(screen):
        share = max(ramp(words.tracking, TIGHTEST, -0.25), ramp(words.tracking, WIDEST, 1))
        if share and len(words.content) > 1:
            message = (
                f"{named(element)} has {words.tracking:+.2f} em between its letters; "
                f"words stay readable from {TIGHTEST:g} to {WIDEST:g}."
            )
            yield Hit(element, message, damage_extent(share), cause="tracked", fix="Set its letter-spacing to normal.")
        if element.origin == "dom" and not words.tilted and (height := line_height(words)) > LOOSEST:
            message = f"The lines of {named(element)} are {height:.1f} em apart; {LOOSEST:g} is the most."
            fix = "Set its line-height to about 1.5."
            yield Hit(element, message, damage_extent(1 - LOOSEST / height), cause="loose", fix=fix)
    yield from _turned(screen)


def _turned(screen: Screen) -> Iterator[Hit]:
    found = []
    for element, words in texts(screen):
        if words.turn > UPRIGHT and len(words.content) > 1:
            roles = {outer.role for outer in lineage(screen.elements, element)}
            is_label = words.turn <= 90 and len(words_in(words.content)) <= LABEL_WORDS and "heading" not in roles
            in_chart = any(outer.chart is not None for outer in lineage(screen.elements, element))
            if not (is_label and (in_chart or "columnheader" in roles)):
                message = (
                    f"{named(element)} is mirrored or turned by {words.turn:.0f} degrees; text needs to be upright."
                )
                found.append((Hit(element, message, damage_extent(ramp(words.turn, 0, 90)), cause="turned"), is_label))
    few = sum(is_label for _, is_label in found) <= TURNED_LABELS
    return (hit for hit, is_label in found if not (is_label and few))
