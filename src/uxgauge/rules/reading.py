"""Running text that is tiring to read."""

from collections.abc import Iterator

from uxgauge.measure.curves import excess, ramp
from uxgauge.measure.texts import is_code, line_count, line_height, passages, texts
from uxgauge.measure.words import words_in
from uxgauge.model.element import Element, Text
from uxgauge.model.screen import Screen, lineage
from uxgauge.rules.example_screens import WORDS, on, paragraph, text
from uxgauge.rules.rule import Fact, Hit, Threshold, rule
from uxgauge.rules.traits import Remedy, Sources
from uxgauge.rules.wording import named

VISUAL_PRESENTATION = "WCAG 2.2, 1.4.8 Visual Presentation (AAA)"
LONGEST_LINE = Threshold(110, "The most characters on a line. The standard asks for 80, and many good pages have 100")
NARROWEST_LINE = Threshold(16, "The fewest characters that the lines of a paragraph should hold")
PARAGRAPH_LINES = Threshold(4, "A text of this many lines is a paragraph, wherever it stands")
TIGHTEST = Threshold(1.22, "The least line height of running text, in em. A browser's default is about 1.15")
LOOSEST = Threshold(2.4, "The greatest line height of a text that wraps, in em. Double spacing is 2")
TIGHTEST_PAIR = Threshold(1.12, "The least line height of a text of two lines, such as a caption or a hint")
LEAD_SIZE = Threshold(20, "Text of this size, in px, is a title or a lead, which may be set tighter and narrower")
LONG_RUN = Threshold(120, "The characters from which capitals, or twice as many from which italics, tire the reader")
_LONG = " ".join(WORDS[:50])

SETTING: Fact[Screen] = Fact(
    "how its texts are set", lambda screen: any(each.text and each.text.kind for each in screen.elements)
)


def _prose(screen: Screen) -> Iterator[tuple[Element, Text]]:
    """Passages whose characters are known, without code."""
    return ((each, words) for each, words in passages(screen) if each.origin == "dom" and not is_code(words))


def _widest_line(words: Text) -> float:
    """In characters, of the lines that show."""
    rows: dict[int, float] = {}
    for line in (line for line in words.lines if line.visible):
        rows[round(line.box.y)] = rows.get(round(line.box.y), 0.0) + line.box.width
    whole = sum(line.box.width for line in words.lines)
    return (words.length or len(words.content)) * max(rows.values(), default=0) / (whole or 1)


def _weight(words: Text) -> float:
    """Two lines are hardly running text, so it counts in full only from a paragraph on."""
    return min(1.0, (line_count(words) - 1) / PARAGRAPH_LINES)


@rule(
    "long-line",
    "advice",
    standard=VISUAL_PRESENTATION,
    thresholds=[LONGEST_LINE],
    fix="Limit the width of running text, as with max-width: 70ch.",
    sources=Sources("measure"),
    repair=Remedy.LINE_LENGTH,
    fires={"Two lines of 140 characters": lambda: on(paragraph(_LONG, lines=2))},
    passes={"Four lines of 70 characters": lambda: on(paragraph(_LONG, lines=4))},
)
def long_line(screen: Screen) -> Iterator[Hit]:
    """Lines of running text are so long that the eye loses the start of the next."""
    for element, words in _prose(screen):
        if line_count(words) > 1 and (length := _widest_line(words)) > LONGEST_LINE:
            message = f"{named(element)} has lines of {length:.0f} characters; about 80 read best."
            yield Hit(
                element,
                message,
                ramp(length, 0.9 * LONGEST_LINE, 2 * LONGEST_LINE),
                _weight(words),
                cause=f"{words.size:g}",
            )


@rule(
    "narrow-column",
    "advice",
    thresholds=[NARROWEST_LINE, PARAGRAPH_LINES, LEAD_SIZE],
    fix="Give its column more width, or let the columns stack on a narrow screen.",
    sources=Sources("measure"),
    fires={"A paragraph with two words on each line": lambda: on(paragraph(lines=12, width=80))},
    passes={"A paragraph with eight words on each line": lambda: on(paragraph())},
)
def narrow_column(screen: Screen) -> Iterator[Hit]:
    """A paragraph is squeezed into a column of a word or two. Table cells and enlarged text are exempt."""
    for element, words in _prose(screen):
        is_spaced = len(words_in(words.content)) <= 2 * len(words.content.split())  # not Chinese, Japanese or Thai
        if line_count(words) > PARAGRAPH_LINES and is_spaced and words.size < LEAD_SIZE and not screen.cell.enlarged:
            in_table = any("cell" in (outer.role or "") for outer in lineage(screen.elements, element))
            if (length := _widest_line(words)) < NARROWEST_LINE and not in_table:
                message = f"{named(element)} has only {length:.0f} characters a line, over {line_count(words)} lines."
                yield Hit(element, message, ramp(length, NARROWEST_LINE + 4, 0), cause=f"{words.size:g}")


@rule(
    "tight-lines",
    "advice",
    in_states=True,
    standard=VISUAL_PRESENTATION,
    thresholds=[TIGHTEST, TIGHTEST_PAIR, LEAD_SIZE],
    fix="Set its line-height to about 1.5, without a unit.",
    sources=Sources("line-height"),
    repair=Remedy.LINE_HEIGHT,
    fires={"A paragraph with a line height of 1.15": lambda: on(paragraph(line_height=1.15))},
    passes={
        "A paragraph with a line height of 1.3": lambda: on(paragraph(line_height=1.3)),
        "A caption of two lines with a line height of 1.15": lambda: on(paragraph(lines=2, line_height=1.15)),
        "A table's cell of two lines with a line height of 1": lambda: on(
            paragraph(lines=2, line_height=1, in_table=True)
        ),
        "A title of 32 px with a line height of 1.1": lambda: on(paragraph(line_height=1.1, size=32)),
    },
)
def tight_lines(screen: Screen) -> Iterator[Hit]:
    """The lines of running text stand too close together. Headings and large text are exempt.

    So is a table's cell of a few lines, which is scanned and not read.
    """
    for element, words in _prose(screen):
        if words.in_table and line_count(words) < PARAGRAPH_LINES:
            continue
        least = TIGHTEST if line_count(words) > 2 else TIGHTEST_PAIR
        if words.size < LEAD_SIZE and not words.tilted and 0 < (height := line_height(words)) < least:
            message = f"{named(element)} has a line height of {height:.2f}; running text reads best at about 1.5."
            yield Hit(
                element, message, ramp(height, TIGHTEST + 0.25, TIGHTEST - 0.25), _weight(words), cause=f"{height:.1f}"
            )


@rule(
    "loose-lines",
    "advice",
    listed=False,
    thresholds=[LOOSEST],
    fix="Set its line-height to about 1.5, without a unit.",
    fires={"A paragraph with a line height of 4": lambda: on(paragraph(line_height=4))},
    passes={"A paragraph with a line height of 2": lambda: on(paragraph(line_height=2))},
)
def loose_lines(screen: Screen) -> Iterator[Hit]:
    """The lines of a text stand so far apart that they no longer read as one text."""
    for element, words in texts(screen):
        if element.origin == "dom" and not is_code(words) and (height := line_height(words)) > LOOSEST:
            message = f"{named(element)} has a line height of {height:.1f}; text reads best at about 1.5."
            yield Hit(element, message, excess(height, LOOSEST, half=1), _weight(words))


@rule(
    "hard-to-read",
    "advice",
    standard=VISUAL_PRESENTATION,
    needs=[SETTING],
    thresholds=[LONG_RUN, PARAGRAPH_LINES],
    fix="Set it in upright mixed case, aligned to the start of the line.",
    sources=Sources("lettering"),
    fires={
        "A paragraph in capitals": lambda: on(paragraph(_LONG.upper())),
        "A long paragraph in italics": lambda: on(paragraph(_LONG, italic=True)),
        "A justified paragraph": lambda: on(paragraph(lines=4, justified=True)),
    },
    passes={
        "A label in capitals": lambda: on(text("READ THIS BEFORE YOU START")),
        "A short quotation in italics": lambda: on(paragraph(italic=True)),
    },
)
def hard_to_read(screen: Screen) -> Iterator[Hit]:
    """A long run of text is set in capitals or italics, or is justified."""
    for element, words in _prose(screen):
        length = words.length or len(words.content)
        looks = {
            "set in capitals": sum(map(str.isupper, words.content)) >= LONG_RUN / 2 and words.content.isupper(),
            "set in italics": words.italic and length >= 2 * LONG_RUN,
            "justified": words.justified and line_count(words) >= PARAGRAPH_LINES,
        }
        for look in [look for look, found in looks.items() if found and length >= LONG_RUN][:1]:
            message = f"{named(element)} has {length} characters that are {look}, which slows reading."
            yield Hit(element, message, cause=look)
