"""The one model that scorers read, whichever platform it came from."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from uxgauge.model.content import ContentItem
from uxgauge.model.element import Element, Scroll
from uxgauge.model.evidence import Violation
from uxgauge.model.flows import FlowRun
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Keyboard, Picture, Target
from uxgauge.model.links import DeadLink
from uxgauge.model.markup import Tag
from uxgauge.model.source import SourceFacts
from uxgauge.model.states import Aftermath, Condition, Outcome, StateRecord, Use
from uxgauge.model.style_tree import StyleTree
from uxgauge.model.styles import StyleUse

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Pixels = NDArray[np.uint8]

ScenarioKind = Literal["content", "empty", "reading", "component"]
LOCALE = re.compile(r"[a-z]{2}(?:-(?:Han[st]|[A-Z]{2}|419))*")


def localised(screen: str, locale: str | None) -> str:
    """The scenario of one screen in one language, such as ``Home (de-DE)``."""
    return f"{screen} ({locale})" if locale else screen


def screen_and_locale(scenario: str) -> tuple[str, str | None]:
    named = re.fullmatch(rf"(.+) \(({LOCALE.pattern})\)", scenario)
    return (named[1], named[2]) if named else (scenario, None)


class Cell(Struct, frozen=True):
    """One place in the matrix."""

    device: str
    scenario: str
    content_size: str = "default"
    theme: str = "light"

    @property
    def id(self) -> str:
        return f"{self.device}/{self.scenario}/{self.content_size}/{self.theme}"

    @property
    def screen(self) -> str:
        """The scenario without its locale."""
        return screen_and_locale(self.scenario)[0]

    @property
    def enlarged(self) -> bool:
        return self.content_size == "enlarged" or self.content_size.startswith("accessibility")


class Viewport(Struct, frozen=True, kw_only=True):
    box: Box
    """The first screen, as a part of the page."""
    page: Box
    """All that can be scrolled to."""
    scale: float
    touch: bool
    safe_top: float = 0.0
    safe_bottom: float = 0.0
    zoom: float = 1.0
    """Under 1 where the device shrinks a wide page to fit."""
    scrolling_known: bool = True
    """A screenshot does not show whether there is more to scroll to."""
    hides_overflow: bool = False
    """The page forbids scrolling sideways, which a phone may allow all the same."""
    dialog: Box | None = None
    """The open modal dialog or popup, which is then all that the screen holds."""

    @property
    def scroll(self) -> Scroll:
        return Scroll(self.box, self.page)

    @property
    def safe(self) -> Box:
        """The first screen without the status bar and the home indicator."""
        return Box.between(self.box.x, self.box.y + self.safe_top, self.box.right, self.box.bottom - self.safe_bottom)

    @property
    def content(self) -> Box:
        """The part of the first screen that is judged: an open modal dialog, else the safe area."""
        return self.dialog or self.safe


class View(Struct, frozen=True, kw_only=True):
    """A picture of the screen at one scroll position."""

    box: Box
    """The part of the page that it shows, for the lines that name this view."""
    image: str
    bare: str | None = None
    """The same picture without its text, which tells exactly what lies behind each glyph."""


class Suspect(Struct, frozen=True):
    """A failure that capture expects a rule to find in a sample. Scoring asks the rule again, with pixels."""

    rule: str
    key: str
    """Its element's identity; empty where it is the page's."""
    widths: tuple[int, int] | None = None
    """The first and the last width of the window at which it was seen."""


class Sample(Struct, frozen=True):
    """The page under other conditions than its cell's. Only what lies around the suspects is kept."""

    layout: Layout
    suspects: tuple[Suspect, ...]
    kind: ScenarioKind | None = None
    """In place of its cell's."""


class Sweep(Struct, frozen=True):
    """The page in a window of every width from ``widths[0]`` to ``widths[1]``."""

    widths: tuple[int, int]
    tried: int
    samples: tuple[Sample, ...] = ()


class LockedSpacing(Struct, frozen=True):
    """A spacing of an element's text that a reader's style sheet cannot widen."""

    key: str
    name: str
    """That of the CSS property."""
    ems: float


class TextSpacing(Struct, frozen=True):
    """The page with the wider spacing of WCAG 1.4.12. It has a sample only if some text seems to be lost."""

    locked: tuple[LockedSpacing, ...] = ()
    sample: Sample | None = None


class TriedState(Struct, frozen=True, omit_defaults=True):
    """A state that has a sample only if it seems to have defects that the page at rest lacks."""

    condition: Condition
    sample: Sample | None = None
    outcome: Outcome = "seen"
    not_tried: str = ""
    """Why it was left out."""
    view: View | None = None
    control: Target | None = None
    use: Use | None = None
    aftermath: Aftermath | None = None
    advice_only: bool = False
    """No user may ever meet it, so its defects are at most advice."""
    style_tree: StyleTree | None = None
    """Only ``fix`` gathers it, for a dark theme without a sample, which a repair of the light one must not harm."""

    @property
    def record(self) -> StateRecord:
        outcome, picture = None if self.not_tried else self.outcome, self.view.image if self.view else ""
        return StateRecord(self.condition, outcome, self.not_tried, self.control, picture)


class Layout(Struct, frozen=True, kw_only=True):
    """All of a screen but its pixels: the part that a run folder stores as JSON."""

    viewport: Viewport
    elements: tuple[Element, ...]
    """In paint order."""
    markup: tuple[Tag, ...] | None = None
    unseen: tuple[str, ...] | None = None
    """The keys of the texts, controls and pictures that the markup has, and that are not among the elements."""
    styles: tuple[StyleUse, ...] | None = None
    views: tuple[View, ...] = ()
    violations: tuple[Violation, ...] | None = None
    css: bool = True
    """Its looks are written in CSS, so a fix may speak of that."""
    lossy: bool = False
    """It was read from a JPEG or a lossy WebP."""
    method: int = 1
    """It rises when web capture comes to see more. ``upgrade/blind_spots.py`` says what each earlier one missed."""
    sweep: Sweep | None = None
    text_spacing: TextSpacing | None = None
    states: tuple[TriedState, ...] = ()
    """All but the widths and the text spacing."""
    tried_kinds: tuple[str, ...] = ()
    """The kinds of state that were looked for, also where the page has none."""
    blocked: tuple[str, ...] | None = None
    """What ``--offline`` kept from the page, but for images. None where images and fonts were not checked."""
    undecided: tuple[tuple[str, str], ...] = ()
    """What a rule cannot judge without a blocked file: its id, and an element's identity, or "" for all."""
    style_trees: tuple[StyleTree, ...] | None = None
    """Only ``fix`` gathers them: the cell's own, then one for each sample of the sweep. A state's has its own."""
    retakes: dict[str, Picture] = {}
    """In a trial of ``fix``, the place of a defect that showed only in a state or at another width, by its id."""

    @property
    def samples(self) -> list[Sample]:
        """Of all its states."""
        lone = (each.sample for each in (self.text_spacing, *self.states) if each and each.sample)
        return [*(self.sweep.samples if self.sweep else ()), *lone]


@dataclass(frozen=True, eq=False, kw_only=True)
class Screen:
    """One cell, as a user meets it."""

    cell: Cell
    layout: Layout
    shot: str
    picture: Callable[[str], Pixels]
    """Gives the sRGB pixels, as rows x columns x 3, of ``shot`` or of a picture that a view names."""
    kind: ScenarioKind = "content"
    primary: str | None = None
    """The name of the main action, where the config gives one."""
    runtime: Mapping[str, float] | None = None
    flows: tuple[FlowRun, ...] = ()
    """The flows that were replayed on this cell's device."""
    keyboard: Keyboard | None = None
    """What pressing keys showed, in whichever cell of this scenario was probed."""
    dead_links: tuple[DeadLink, ...] | None = None
    """None unless a crawl has checked its page's links."""
    source: SourceFacts | None = None
    """What the app's own source code says. It describes the whole app, not only this screen."""
    reference: tuple[ContentItem, ...] | None = None
    """What the same cell of a reference run offers."""
    reference_states: tuple[StateRecord, ...] = ()
    memo: dict[object, Any] = field(default_factory=dict, repr=False)

    @property
    def viewport(self) -> Viewport:
        return self.layout.viewport

    @property
    def elements(self) -> tuple[Element, ...]:
        return self.layout.elements

    @property
    def styles(self) -> tuple[StyleUse, ...]:
        """The design values: from the source code where there is some, else as rendered."""
        return (self.source and self.source.styles) or self.layout.styles or ()

    @cached_property
    def pixels(self) -> Pixels:
        """The first screen, at the device's own resolution. A screenshot of a whole page goes on below it."""
        return self.picture(self.shot)


def lineage(elements: Sequence[Element], element: Element) -> Iterator[Element]:
    """The element itself, then each one around it, from the nearest outward."""
    yield element
    yield from ancestors(elements, element)


def ancestors(elements: Sequence[Element], element: Element) -> Iterator[Element]:
    while element.parent is not None:
        element = elements[element.parent]
        yield element
