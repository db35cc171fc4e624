"""What a rule is made of."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, Literal, Self, TypeVar

from msgspec import UNSET, Struct

from uxgauge.model.element import Element
from uxgauge.model.findings import Severity
from uxgauge.model.geometry import Box
from uxgauge.model.scores import LEVELS, WHOLE_SCREEN, Defect, Level
from uxgauge.model.screen import Screen
from uxgauge.model.source import Note
from uxgauge.model.states import Condition
from uxgauge.rules.traits import Loss, NoneBecause, Quality, Remedy, Sources, SpotKind

S = TypeVar("S")
"""What a rule looks at: a Screen, or for a rule about the whole matrix, the results of its cells."""

OWN = "our own choice"


class Threshold(float):
    """A number that decides whether a rule fires, with what it means and where it comes from."""

    meaning: str
    source: str

    def __new__(cls, value: float, meaning: str, source: str = OWN) -> Self:
        threshold = super().__new__(cls, value)
        threshold.meaning, threshold.source = meaning, source
        return threshold


@dataclass(frozen=True)
class Fact(Generic[S]):
    """Something that capture may not have gathered. A rule that needs it is then not checked."""

    name: str
    is_in: Callable[[S], bool]


class Location(Struct, frozen=True):
    """Where a defect is, if that is no element of the screen."""

    locator: str
    key: str = ""
    """An identity that unrelated edits leave alone; where empty, the locator serves."""


class Mend(Struct, frozen=True):
    """Which CSS is at fault in a hit of advice."""

    properties: tuple[str, ...]
    """Longhands. Without a ``style``, those in which it differs from its first peer are to be made the same."""
    style: Mapping[str, str] | None = None
    levels_up: int = 0
    """How far above the hit's element the box is that should get the style."""


class Hit(Struct, frozen=True):
    """One thing that a rule's check found."""

    where: Element | Note | Location | None
    """None for the screen as a whole."""
    message: str
    """The measured value and the required one."""
    extent: float = 1.0
    """How far it goes, where about 1 is a total failure."""
    weight: float = 1.0
    """How many ordinary elements it counts for, as a paragraph counts for more than a label."""
    cause: str = ""
    """Equal for the hits of a rule that one change fixes together."""
    fix: str = ""
    """In place of the rule's own."""
    box: Box | None = None
    """In place of the element's own."""
    level: Level | None = None
    """A lower level than the rule's, for a mild case."""
    member: str = ""
    """For a family of rules such as ``axe-*``, what takes the place of the star."""
    summary: str = ""
    """What that member asks, in place of the rule's own first sentence."""
    severity: Severity | None = None
    widths: tuple[int, int] | None = None
    picture: str = ""
    picture_box: Box | None = None
    state: Condition | None = None
    peers: tuple[tuple[Element, Box], ...] = ()
    """What it was compared with, the nearest first, each with the box to mark."""
    mend: Mend | None = None


@dataclass(frozen=True, eq=False)
class Definition(Generic[S]):
    """All that is known of a rule. As the decorator ``@rule(...)``, it makes a rule of a function that yields hits."""

    id: str
    level: Level
    """The highest level that its defects can have."""
    _: KW_ONLY
    fix: str
    fires: Mapping[str, Callable[[], S]]
    """Examples by their captions. They are its tests, and its entry in the reference."""
    passes: Mapping[str, Callable[[], S]]
    standard: str = ""
    needs: Sequence[Fact[S]] = ()
    thresholds: Sequence[Threshold] = ()
    native_fix: str = ""
    """The fix for an interface that is not written in CSS."""
    estimated_level: Level = "advice"
    """The highest level of a defect that rests on the segmentation of a screenshot alone."""
    listed: bool = True
    """False for a heuristic whose advice is too often useless. It costs points and gives its reason, but no defect."""
    sources: Sources | NoneBecause | None = None
    repair: Remedy | Mapping[str, Remedy] | NoneBecause | None = None
    """A family of rules gives it by member. Only advice may leave this and ``sources`` out."""
    intact: Loss | None = None
    """Each ``broken`` rule has it, and no other."""
    trouble_spot: SpotKind | None = None
    """With one, the sweep of widths runs this rule where it finds such a spot."""
    in_states: bool = False
    """Advice that holds for one element alone, so that states are held to it, as they are to all that can gate."""
    judges: Collection[Quality] = ()
    """It leaves an element undecided where a blocked file may have changed one of these."""
    follows: str = ""
    """The rule whose fix on the same element mends this one's defect too."""
    decided_by: Literal["uxgauge", "standard", "capture"] = "uxgauge"
    """Two releases agree on a standard's fault where both saw the element, and always on a fact of the capture."""

    def __post_init__(self) -> None:
        for name in ("sources", "repair") if self.level != "advice" else ():
            if getattr(self, name) is None:
                raise TypeError(f"The rule {self.id} can fail a gate, so it must give {name}, if only NoneBecause(…).")
        if (self.level == "broken") != (self.intact is not None):
            raise TypeError(f"The rule {self.id} must give intact if it is broken, and only then.")

    def __call__(self, check: Callable[[S], Iterable[Hit]]) -> Rule[S]:
        return Rule(**vars(self), check=check)


@dataclass(frozen=True, kw_only=True, eq=False)
class Rule(Definition[S]):
    """The docstring of ``check`` is the rule's documentation: a summary of one sentence, and then its method."""

    check: Callable[[S], Iterable[Hit]]

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.check) or "").partition("\n\n")[0].split())

    @property
    def method(self) -> str:
        return (inspect.getdoc(self.check) or "").partition("\n\n")[2]

    def missing(self, subject: S) -> list[str]:
        """The facts that it needs and that the subject lacks."""
        return [fact.name for fact in self.needs if not fact.is_in(subject)]

    def hits(self, subject: S) -> list[Hit]:
        """None where it cannot be checked. A screen is looked at only once."""
        memo = subject.memo if isinstance(subject, Screen) else {}
        if self not in memo:
            undecided = subject.layout.undecided if isinstance(subject, Screen) else ()
            keys = {key for rule, key in undecided if rule == self.id}
            hits = () if self.missing(subject) or "" in keys else self.check(subject)
            memo[self] = [
                hit
                for hit in hits
                if hit.extent > 0 and not (isinstance(hit.where, Element) and hit.where.identity in keys)
            ]
        found: list[Hit] = memo[self]
        return found

    def defect(self, hit: Hit, subject: S) -> Defect:
        """The hit as a defect that has no price yet."""
        where, box = hit.where, hit.box
        if isinstance(where, Element):
            place, box = Location(where.locator, where.identity), (box or where.box).rounded()
        else:
            place = Location(where.place, where.key) if isinstance(where, Note) else where or Location(WHOLE_SCREEN)
        estimated = isinstance(where, Element) and where.origin == "pixels"
        levels = (self.level, hit.level or self.level, self.estimated_level if estimated else self.level)
        native = isinstance(subject, Screen) and not subject.layout.css
        return Defect(
            rule=self.id.replace("*", hit.member),
            level=max(levels, key=LEVELS.index),
            locator=place.locator,
            key=place.key,
            message="The" + hit.message[3:] if hit.message.startswith("the ") else hit.message,
            fix=(native and self.native_fix) or hit.fix or self.fix,
            cause=hit.cause,
            extent=round(hit.extent, 4),
            box=box,
            estimated=estimated,
            severity=hit.severity,
            widths=hit.widths,
            picture=hit.picture,
            picture_box=hit.picture_box,
            state=hit.state or UNSET,
            peers=tuple(box.rounded() for _, box in hit.peers) or UNSET,
        )


rule = Definition
