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
    """What became of each defect or finding. The fixed, the removed and the not checked are the base's."""

    new: tuple[T, ...] = ()
    fixed: tuple[T, ...] = ()
    removed: tuple[T, ...] = ()
    """The faulty element or its page is gone, which is no repair."""
    unchanged: tuple[T, ...] = ()
    worsened: tuple[T, ...] = ()
    newly_checked: tuple[T, ...] = ()
    """The base was not checked for these, so they may have been there all along. They fail no gate."""
    not_checked: tuple[T, ...] = ()
    """The base's, for which the candidate was not checked. They may still be there."""


class BaseCauses(Struct, frozen=True, kw_only=True):
    """The causes of the base's defects. The last six say what became of them, and add up to ``causes``."""

    causes: int = 0
    places: int = 0
    waived: int = 0
    fixed: int = 0
    partly_fixed: int = 0
    removed: int = 0
    partly_removed: int = 0
    not_checked: int = 0
    kept: int = 0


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
    next_step: str = ""
    """What to do about it, in a sentence or two."""
    waiver: str = ""
    """Tables for ``uxgauge.toml`` that accept it. Empty where no waiver can, or where an earlier failure has them."""


class GateResult(Struct, frozen=True, kw_only=True):
    """The outcome of all the gates that were asked for."""

    failures: tuple[GateFailure, ...] = ()
    errors: tuple[str, ...] = ()
    """What could not be measured or checked."""
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Such as that the waivers and weights of ``./uxgauge.toml`` were applied."""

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
    steady_without: tuple[str, ...] = ()
    """What made ``steady_delta`` differ from ``delta`` here, such as ``waived defects``."""
    tolerance: float
    failures: tuple[GateFailure, ...]
    """A cause comes before its effects, and then the gravest first."""
    why_passed: str = ""
    """If it passed, a sentence that says why, and what was let through."""
    reward_misleads: bool = False
    """The reward rose only because content is gone, so no headline should show it."""
    unjudged: str = ""
    """How much of what is newly checked would fail the gate if it were new, such as ``2 faults``."""
    notes: tuple[str, ...] = ()
    by_category: dict[str, Change]
    cells: tuple[CellChange, ...]
    """Those that both runs have."""
    new_pages: tuple[str, ...] = ()
    """The scenarios that the base's app did not have. Their defects are judged, and their rewards are not."""
    gone_pages: tuple[str, ...] = ()
    """The base's scenarios that the candidate lacks. Their defects and findings count as removed."""
    findings: DefectChanges[FindingRef]
    defects: DefectChanges[Defect]
    base_defects: int = 0
    """How many the base has, without those of ``perf``: the fixed, the removed, the not checked and the ``kept``."""
    base_causes: BaseCauses = BaseCauses()
    worsening: dict[str, Worsening] = field(default_factory=dict)
    """For each worsened defect, by its id."""
    lost_content: tuple[Defect, ...] = ()
    """What seems to be lost by accident. Their cells are the candidate's, and their boxes the base's."""
    removals: tuple[Defect, ...] = ()
    """Likewise, what seems to have been removed on purpose. It passes, and earns nothing."""
    left_out: tuple[str, ...] = ()
    """What ``steady_delta`` leaves out in any cell, apart from ``perf``: scorers, and ``intact``."""
    weighted_mean: Change | None = None
    intact: Change | None = None
    base_name: str = ""
    candidate_name: str = ""

    @property
    def kept(self) -> int:
        """How many defects of the base the candidate still has, unchanged or worsened."""
        return self.base_defects - sum(map(len, (self.defects.fixed, self.defects.removed, self.defects.not_checked)))

    @property
    def waived(self) -> tuple[Defect, ...]:
        """What is new, worse or lost, and passes by a waiver."""
        return tuple(each for each in (*self.defects.new, *self.defects.worsened, *self.lost_content) if each.waived)

    @property
    def failing(self) -> tuple[Defect, ...]:
        """The defects that fail the gate, in the order of its failures. Advice is there if it made the reward fall."""
        known = {each.id: each for each in (*self.defects.new, *self.defects.worsened, *self.lost_content)}
        ids = dict.fromkeys(id for failure in self.failures for id in failure.defects)
        return tuple(known[each] for each in ids if each in known)
