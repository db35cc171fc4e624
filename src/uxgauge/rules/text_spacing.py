"""Whether a reader may space the text out, as people with dyslexia or low vision do."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from uxgauge.model.geometry import Box
from uxgauge.model.screen import LockedSpacing, Sample, Screen, Suspect, TextSpacing
from uxgauge.rules import clipping, overlap
from uxgauge.rules.example_screens import on, text
from uxgauge.rules.rule import Fact, Hit, Threshold, rule
from uxgauge.rules.samples import confirmed, screen_of
from uxgauge.rules.traits import NoneBecause, Remedy

_SOURCE = "WCAG 2.2, 1.4.12"
LINE_HEIGHT = Threshold(1.5, "The line height that a reader may set, in em", _SOURCE)
LETTER_SPACING = Threshold(0.12, "The letter spacing that a reader may set, in em", _SOURCE)
WORD_SPACING = Threshold(0.16, "The word spacing that a reader may set, in em", _SOURCE)
PARAGRAPH_SPACING = Threshold(2, "The space after a paragraph that a reader may set, in em", _SOURCE)
SPACING = {"line-height": LINE_HEIGHT, "letter-spacing": LETTER_SPACING, "word-spacing": WORD_SPACING}
LOSSES = (clipping.clipped_text, overlap.overlap)
"""The rules that tell that text was lost."""

SPACED_LAYOUT: Fact[Screen] = Fact(
    "the page with wider text spacing", lambda screen: screen.layout.text_spacing is not None
)


def _spaced(*locked: LockedSpacing, **change: Any) -> Screen:
    sample = Sample(on(text(**change)).layout, (Suspect(clipping.clipped_text.id, text().identity),))
    return on(text(), text_spacing=TextSpacing(locked, sample))


@rule(
    "text-spacing",
    "fault",
    standard="WCAG 2.2, 1.4.12 Text Spacing",
    needs=[SPACED_LAYOUT],
    thresholds=[LINE_HEIGHT, LETTER_SPACING, WORD_SPACING, PARAGRAPH_SPACING],
    fix="Let its box grow with the text: use min-height and min-width in place of a fixed size, and let it wrap.",
    sources=NoneBecause("Lost text has those of the rule that finds it. A locked spacing is not looked up."),
    repair=Remedy.FIT_SPACED_TEXT,
    fires={
        "Wider spacing pushes half of a line out of its box": lambda: _spaced(visible=Box(16, 16, 100, 19.2)),
        "A style attribute sets letter-spacing: 0 !important": lambda: _spaced(
            LockedSpacing(text().identity, "letter-spacing", 0)
        ),
    },
    passes={"The box grows with its text": lambda: _spaced(width=260)},
)
def text_spacing(screen: Screen) -> Iterator[Hit]:
    """Text is lost when a reader widens its spacing, or the page does not let them.

    The page is laid out again with the standard's four spacings. Text that `clipped-text` or `overlap` then finds,
    and did not find before, is lost. An ellipsis is no loss. A spacing is locked where a `style` attribute sets it
    too low with `!important`, which no style sheet can override. A cell with enlarged text is not spaced out as well.
    """
    if (spacing := screen.layout.text_spacing) is None:
        return
    elements = {each.identity: each for each in reversed(screen.elements)}
    for locked in spacing.locked:
        if element := elements.get(locked.key):
            message = (
                f"A style attribute locks its {locked.name} at {locked.ems:.2g} em; "
                f"a reader must be able to set {SPACING[locked.name]:g} em."
            )
            yield Hit(element, message, 0.5, cause=locked.name, fix=f"Take !important off its {locked.name}.")
    if sample := spacing.sample:
        lost: dict[str, Hit] = {}
        for suspect, hit in confirmed(sample, screen_of(sample, screen), LOSSES):
            if hit.level != "advice":
                lost.setdefault(suspect.key, hit)
        for key, hit in lost.items():
            if not hit.picture and key in elements:  # the cell's own screenshots have it in another place
                hit = replace(hit, box=elements[key].box)
            what = "t" + hit.message[1:] if hit.message.startswith("The ") else hit.message
            yield replace(hit, message=f"With wider text spacing, {what}", fix="", cause=f"lost {hit.cause}")
