"""What a scorer returns, and the records of ``reward.json``."""

from typing import Any, Literal, get_args

from msgspec import UNSET, Struct, UnsetType, field

from uxgauge.model.crawl import Crawl
from uxgauge.model.findings import Finding, Severity
from uxgauge.model.geometry import Box
from uxgauge.model.locations import ChangedDeclaration, SourceLocation
from uxgauge.model.screen import Cell
from uxgauge.model.states import Condition, StateRecord

REWARD_FORMAT = 1
WHOLE_SCREEN = "screen"
"""The locator of a defect that belongs to no single element."""
FAILED_REQUEST = "A request failed: "
"""How each sentence about a failed request for data begins, in a cell's notes and at the end of an error."""

NOISY = "perf"
"""The scorer that differs between two captures of one page. No gate counts it."""
SPREAD = "layout_robustness"
LOST_CONTENT = "lost-content"
"""A comparison finds its defects, so a run alone cannot tell whether its waiver is stale."""
TWINS = {
    "axe-color-contrast": "low-contrast",
    "axe-link-in-text-block": "color-only-link",
    "axe-target-size": "small-target",
    "axe-avoid-inline-spacing": "text-spacing",
}
"""axe's rules that find the same fault as one of ours."""

Level = Literal["broken", "fault", "advice"]
"""A bug that anyone would see, a miss of a published standard, or a design heuristic."""
LEVELS: tuple[Level, ...] = get_args(Level)

GROUPS = {
    "A": "Space",
    "B": "Ergonomics",
    "C": "Clarity",
    "D": "Legibility",
    "E": "Response",
    "F": "Craft",
}


class Defect(Struct, frozen=True, kw_only=True):
    """One located cause of lost points.

    A scorer gives ``rule``, ``locator``, ``message`` and ``fix``, and may give ``level``, ``box``, ``key``, ``cause``,
    ``points`` and ``estimated``. Aggregation fills in the rest.
    """

    id: str = ""
    scorer: str = ""
    rule: str
    level: Level = "advice"
    locator: str = WHOLE_SCREEN
    cells: tuple[str, ...] = ()
    message: str
    """The measured value and the required one."""
    fix: str
    gain: float = 0.0
    """The reward points that it costs. The gains of defects with one cause add up to what fixing that cause yields."""
    estimated: bool = False
    """It rests on pixel segmentation alone."""
    cause: str = ""
    """Equal for the defects of a rule that one change fixes together, such as all texts of one colour."""
    points: float = 0.0
    """What it costs on its scorer's own scale, in the cell where it costs most. ``box`` is from that cell too."""
    extent: float | None = None
    """How far it goes, on its rule's own scale, where about 1 is a total failure. Other defects do not change it."""
    box: Box | None = None
    peers: tuple[Box, ...] | UnsetType = UNSET
    """The boxes of what it was compared with, such as the other cards of its row."""
    key: str = ""
    """What ``id`` is made from, in place of the locator."""
    severity: Severity | None = None
    """That of the rubric's finding, where this is one of its nodes."""
    waived: str = ""
    """The reason of the waiver that covers it."""
    widths: tuple[int, int] | None = None
    """The first and the last width of the window at which it shows, where a sweep of widths found it."""
    picture: str = ""
    """Its own picture in the run folder, where no screenshot of the cell shows it."""
    picture_box: Box | None = None
    """The part of the page that this picture shows, in the same points as ``box``."""
    state: Condition | UnsetType = UNSET
    """The state in which it shows, if the page at rest lacks it and it has neither ``widths`` nor a rule of its own."""
    sources: tuple[SourceLocation, ...] = ()
    """Each declaration at fault, followed by the variables that it uses; then the element's markup."""
    changed: ChangedDeclaration | UnsetType = UNSET
    """In a comparison, the declaration whose change made it new or worse, where that is known."""


class CategoryScore(Struct, frozen=True):
    """One scorer's result for one cell. ``available=False`` says that the instrument is missing, not the thing."""

    name: str
    category: str
    weight: float
    value: float
    evidence: dict[str, Any] = field(default_factory=dict)
    available: bool = True
    defects: tuple[Defect, ...] = ()


class Amounts(Struct, frozen=True, kw_only=True):
    """How much a cell offers, so that a comparison can tell a repair from a removal."""

    characters: int
    controls: int
    pinned_text: float | None = None
    """The share of the text that ignores the user's text size."""


class SweepResult(Struct, frozen=True):
    """What the sweep of widths found in one scenario. Its defects have no id and no price yet."""

    widths: tuple[int, int]
    tried: int
    defects: tuple[Defect, ...]


class Peer(Struct, frozen=True):
    """A cell's results from the scorers that look at one cell at a time."""

    cell: Cell
    amounts: Amounts
    categories: tuple[CategoryScore, ...]
    intact: float = 1.0
    sweep: SweepResult | None = None
    """Only one cell of a scenario has it."""


class CellRef(Struct, frozen=True, kw_only=True):
    id: str
    device: str
    scenario: str
    content_size: str
    theme: str
    shot: str
    reward: float


class CellScore(CellRef, frozen=True, kw_only=True):
    weighted_mean: float | None = None
    """The weighted mean of its scorers. None where it is not known."""
    intact: float = 1.0
    """What its broken defects leave, from 0 to 1. The reward is the product of the two."""
    amounts: Amounts
    notes: tuple[str, ...] = ()
    """What capture could not cover in this cell."""
    not_checked: dict[str, str] = field(default_factory=dict)
    """Each rule that could not run on this cell, with the facts that it lacked."""
    blind_spots: tuple[tuple[str, str], ...] = ()
    """Each rule and cause that the release which captured the cell may have missed."""
    blocked: str = ""
    """A digest of the files that ``--offline`` kept from the page, but for images and scripts."""
    undecided: str = ""
    """A digest of each rule and element that could not be judged without a blocked file."""
    elements: str = ""
    """A digest of what the cell shows, so that a comparison can tell whether a faulty element is still there."""
    swept: tuple[int, int] | None = None
    """The first and the last width of the sweep of its scenario, if there was one."""
    tried_kinds: tuple[str, ...] = ()
    """The kinds of state that were looked for."""
    states: tuple[StateRecord, ...] = ()
    former_id: str | None = None
    """See ``upgrade.cells``."""
    file: str | None = None
    """The stem of the user's screenshot."""
    content: str | None = None
    """Its controls, headings, passages and pictures, as ``model.content`` packs them."""
    unseen: str | None = None
    """A digest of what its markup has and a user cannot see or use. None where that is not known."""
    categories: tuple[CategoryScore, ...]


class CategoryMean(Struct, frozen=True):
    category: str
    weight: float
    mean: float
    n: int


class FindingRef(Struct, frozen=True, kw_only=True):
    """A finding without what differs between two runs of the same app."""

    fingerprint: str
    severity: Severity
    check: str
    check_id: str = field(name="checkId")
    locator: str
    title: str
    waived: str = ""
    cells: tuple[str, ...] = ()
    """The cells and flows that logged it, where it is from the console."""

    @classmethod
    def of(cls, finding: Finding) -> "FindingRef":
        return cls(**{name: getattr(finding, name) for name in cls.__struct_fields__ if hasattr(finding, name)})


def axe_rule_of(defect: Defect) -> str:
    """The axe finding that this defect is a node of, if any. A defect of our own rule may stand for axe's node."""
    twins = (theirs for theirs, ours in TWINS.items() if ours == defect.rule and defect.level != "advice")
    return defect.rule if defect.severity else next(twins, "")


class Waiver(Struct, frozen=True, kw_only=True):
    """Exempts defects and findings from the gates and from the fix list, but never from the reward."""

    rule: str
    locator: str | None = None
    reason: str
    matched: int = 0


class Failure(Struct, frozen=True):
    """Why a cell, named by its id, has no score."""

    cell: str
    error: str


class Reward(Struct, frozen=True, kw_only=True):
    """The whole of ``reward.json``. ``reward`` is None where any cell could not be measured."""

    format: int = REWARD_FORMAT
    reward: float | None
    weighted_mean: float | None = None
    """The mean of the cells' weighted means."""
    intact: float = 1.0
    """The share of that which the broken defects leave."""
    errors: tuple[Failure, ...] = ()
    by_category: dict[str, CategoryMean]
    worst_cell: CellRef | None
    worst_category: str | None
    measured_weight: float
    scorer_versions: dict[str, str]
    rules: tuple[str, ...] = ()
    """The built-in rules of the release that wrote it."""
    findings: tuple[FindingRef, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    crawl: Crawl | None = None
    declarations: str = ""
    """All that may apply to its pages, packed as a cell's content is. Empty where sources were not looked up."""
    defects: tuple[Defect, ...]
    cells: tuple[CellScore, ...]

    @classmethod
    def empty(cls, findings: tuple[FindingRef, ...]) -> "Reward":
        """For a run that has findings and was never scored."""
        nothing: dict[str, Any] = {"by_category": {}, "scorer_versions": {}, "worst_cell": None, "worst_category": None}
        return cls(reward=None, measured_weight=0, findings=findings, defects=(), cells=(), **nothing)
