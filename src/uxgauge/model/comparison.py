"""How a candidate differs from its base."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct, field

from uxgauge.model.errors import MeasureError
from uxgauge.model.scores import Defect, FindingRef

T = TypeVar("T")
Verdict = Literal["better", "worse", "unchanged"]
GATE_FAILED = 1


class Change(Struct, frozen=True):
    base: float
    candidate: float
    delta: float

    @classmethod
    def of(cls, base: float, candidate: float) -> "Change":
        return cls(round(base, 4), round(candidate, 4), round(candidate - base, 4) + 0.0)


class CellChange(Struct, frozen=True, kw_only=True):
    id: str
    base_id: str
    base: float
    candidate: float
    delta: float
    steady_delta: float
    weighted_mean: Change | None = None
    intact: Change | None = None
    """Both are None where either cell's weighted mean is not known."""


class DefectChanges(Struct, Generic[T], frozen=True, kw_only=True):
    """What became of each defect or finding. The fixed and the removed are the base's, the rest the candidate's."""

    new: tuple[T, ...] = ()
    fixed: tuple[T, ...] = ()
    removed: tuple[T, ...] = ()
    """The faulty element itself is gone, which is no repair."""
    unchanged: tuple[T, ...] = ()
    worsened: tuple[T, ...] = ()
    newly_checked: tuple[T, ...] = ()
    """The base was not checked for these, so they may have been there all along. They fail no gate."""


class Worsening(Struct, frozen=True):
    before: Defect
    """As the base has it."""
    reason: str


GateRule = Literal[
    "new-defect",
    "broken-page",
    "lost-content",
    "worsened",
    "new-finding",
    "reward-drop",
    "cell-drop",
    "lost-cell",
    "lost-scorer",
    "removal",
    "fail-on",
    "min",
]


class GateFailure(Struct, frozen=True):
    rule: GateRule
    message: str
    defects: tuple[str, ...] = ()
    """The ids of the defects that cause it."""


class GateResult(Struct, frozen=True, kw_only=True):
    """The outcome of all the gates that were asked for."""

    failures: tuple[GateFailure, ...] = ()
    errors: tuple[str, ...] = ()
    """What could not be measured or checked."""
    warnings: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return not (self.failures or self.errors)

    @property
    def exit_code(self) -> int:
        return MeasureError.exit_code if self.errors else GATE_FAILED if self.failures else 0


class Comparison(Struct, frozen=True, kw_only=True):
    verdict: Verdict
    passed: bool
    summary: str
    """One line: the verdict with its reason, then the rewards and the counts."""
    base: float
    candidate: float
    delta: float
    steady_delta: float
    """What the gate judges: the change over the cells and scorers that both runs have, without ``perf``."""
    tolerance: float
    failures: tuple[GateFailure, ...]
    unjudged: str = ""
    """How much of what is newly checked would fail the gate if it were new, such as ``2 faults``."""
    notes: tuple[str, ...] = ()
    by_category: dict[str, Change]
    cells: tuple[CellChange, ...]
    """Those that both runs have."""
    new_pages: tuple[str, ...] = ()
    """The scenarios that the base's app did not have. Their defects are judged, and their rewards are not."""
    findings: DefectChanges[FindingRef]
    defects: DefectChanges[Defect]
    worsening: dict[str, Worsening] = field(default_factory=dict)
    """For each worsened defect, by its id."""
    lost_content: tuple[Defect, ...] = ()
    """What the base shows and the candidate lacks. Their cells are the candidate's, and their boxes the base's."""
    left_out: tuple[str, ...] = ()
    """What ``steady_delta`` leaves out in any cell, apart from ``perf``: scorers, and ``intact``."""
    weighted_mean: Change | None = None
    intact: Change | None = None
    base_name: str = ""
    candidate_name: str = ""

    @property
    def failing(self) -> tuple[Defect, ...]:
        """The defects that fail the gate, in the order of its failures."""
        known = {each.id: each for each in (*self.defects.new, *self.defects.worsened, *self.lost_content)}
        ids = dict.fromkeys(id for failure in self.failures for id in failure.defects)
        return tuple(known[each] for each in ids if each in known)
