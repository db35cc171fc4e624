"""The records of ``fixes.json``."""

from typing import Literal

from msgspec import Struct

from uxgauge.model.locations import SourceLocation
from uxgauge.model.scores import Level

FIXES_FORMAT = 1
Proof = Literal["patch", "css"]


class Proposal(Struct, frozen=True, kw_only=True):
    summary: str
    """What to change, in a sentence."""
    level: Level
    """That of its gravest defect."""
    rules: tuple[str, ...]
    defects: tuple[str, ...]
    """Their ids in ``reward.json``."""


class Fix(Proposal, frozen=True, kw_only=True):
    """A repair that was kept. Its ``defects`` were gone in the proof, or were no longer more than advice."""

    gain: float
    """Its share of the measured rise of the reward, by what its defects had cost."""
    css: str
    patch: Literal["in-place", "added", "none"] = "none"
    """Whether ``fixes.patch`` changes the declarations at fault, adds rules, or lacks it."""
    sources: tuple[SourceLocation, ...] = ()
    """The declarations, the rules and the classes that the patch changes."""
    added: tuple[SourceLocation, ...] = ()
    """The rules that the patch adds, at their lines in the patched files."""


class DroppedFix(Proposal, frozen=True, kw_only=True):
    css: str
    reason: str


class ManualFix(Proposal, frozen=True, kw_only=True):
    """Broken or faulty elements that no kept repair mends. The summary says what to write."""

    locators: tuple[str, ...]
    sources: tuple[SourceLocation, ...] = ()


class Fixes(Struct, frozen=True, kw_only=True):
    """The whole of ``fixes.json``. The rewards are None where the app could not be measured."""

    format: int = FIXES_FORMAT
    base: float | None
    reward: float | None
    """As measured with all the kept repairs together, and with the timings of the audit."""
    gain: float = 0.0
    trials: int = 0
    """How often the whole matrix was captured with repairs."""
    proof: Proof = "css"
    """Whether the trial that proved the fixes ran the patched files, or the app as it is with added CSS."""
    fixes: tuple[Fix, ...] = ()
    dropped: tuple[DroppedFix, ...] = ()
    manual: tuple[ManualFix, ...] = ()
    patched: tuple[str, ...] = ()
    """The files that ``fixes.patch`` changes or adds, from the project's folder."""
    notes: tuple[str, ...] = ()
