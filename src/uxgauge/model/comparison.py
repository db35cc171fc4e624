"""How a candidate differs from its base."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from uxgauge.model.scores import Defect, FindingRef

T = TypeVar("T")
Verdict = Literal["better", "worse", "unchanged"]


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


class Fates(Struct, Generic[T], frozen=True, kw_only=True):
    new: tuple[T, ...] = ()
    fixed: tuple[T, ...] = ()
    removed: tuple[T, ...] = ()
    """The faulty element itself is gone, which is no repair."""
    unchanged: tuple[T, ...] = ()


class GateFailure(Struct, frozen=True):
    rule: Literal["reward-drop", "cell-drop", "new-finding", "lost-cell", "lost-scorer", "removal"]
    message: str


class Comparison(Struct, frozen=True, kw_only=True):
    verdict: Verdict
    passed: bool
    summary: str
    base: float
    candidate: float
    delta: float
    steady_delta: float
    """What the gate judges: the change over the cells and scorers that both runs have, without ``perf``."""
    tolerance: float
    failures: tuple[GateFailure, ...]
    notes: tuple[str, ...] = ()
    by_category: dict[str, Change]
    cells: tuple[CellChange, ...]
    findings: Fates[FindingRef]
    defects: Fates[Defect]
