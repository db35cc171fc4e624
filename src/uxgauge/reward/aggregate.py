"""Runs the scorers over the matrix, and folds their results into one reward."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace as with_fields
from functools import partial
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.measure.amounts import amounts, visible_elements
from uxgauge.measure.inventory import inventory, unseen
from uxgauge.measure.main_action import main_action
from uxgauge.measure.text_damage import marks
from uxgauge.model.census import census, key_set
from uxgauge.model.content import packed
from uxgauge.model.errors import MeasureError
from uxgauge.model.findings import Finding
from uxgauge.model.scores import (
    LEVELS,
    SPREAD,
    CategoryMean,
    CategoryScore,
    CellRef,
    CellScore,
    Defect,
    Failure,
    FindingRef,
    Reward,
    SweepResult,
)
from uxgauge.model.screen import Screen
from uxgauge.model.weights import measured_weight, weighted_mean
from uxgauge.reward.context import Context, Peer
from uxgauge.reward.discovery import Scorer
from uxgauge.reward.intact import Damage, ScreenSummary
from uxgauge.reward.reference import ReferenceCell
from uxgauge.reward.run_scorer import DIGITS, run_scorer
from uxgauge.reward.sweep import sweep_of, with_cells_ids
from uxgauge.rules.widths import judge_sweep
from uxgauge.upgrade.blind_spots import blind_spots

GAIN_DIGITS = 6
OTHER_WIDTHS = "other-widths"
"""Stands in ``not_checked`` for the rules that the sweep runs, which did check the cell's own width."""


class Scored(Struct, frozen=True):
    """What is kept of a cell once its screen has been let go."""

    peer: Peer
    summary: ScreenSummary
    cell: CellScore
    """Still without its results."""


class Subject(Struct, frozen=True):
    """A cell to score. Its context is a template: what a copy of it reads is dropped with the copy."""

    context: Context
    shot: str
    notes: tuple[str, ...] = ()
    reference: ReferenceCell | None = None
    recall: Callable[[Callable[[], Scored]], Scored] = lambda score: score()
    """It gets the function that scores the cell, and may know its result already."""


def aggregate(
    subjects: Sequence[Subject],
    scorers: Sequence[Scorer],
    *,
    findings: Iterable[Finding] = (),
    failures: Iterable[Failure] = (),
    begin: Callable[[str], None] = lambda cell: None,
) -> Reward:
    """The reward of the matrix. Where any cell has failed, in capture or here, it is None and the rest is kept."""
    errors = list(failures)
    drafts: list[Scored] = []
    contexts: list[Context] = []
    for subject in subjects:
        begin(subject.context.cell.id)
        try:
            drafts.append(subject.recall(partial(_scored, subject, scorers)))
            contexts.append(subject.context)
        except MeasureError as error:
            errors.append(Failure(subject.context.cell.id, str(error)))

    swept = [draft.peer for draft in drafts if draft.peer.sweep]
    drafts = [_with_sweep(draft, sweep_of(draft.peer.cell, swept)) for draft in drafts]
    peers = tuple(draft.peer for draft in drafts)
    cells = []
    for draft, template in zip(drafts, contexts, strict=True):
        context = with_fields(template, peers=peers)
        own = {result.name: result for result in draft.peer.categories}
        try:
            results = tuple(own.get(scorer.name) or run_scorer(scorer, context) for scorer in scorers)
            cells.append(_priced(draft, results, len(drafts)))
        except MeasureError as error:
            errors.append(Failure(draft.cell.id, str(error)))

    cells = with_cells_ids(cells, {draft.cell.id: draft.summary.view.width for draft in drafts})
    reward = round(fmean(cell.reward for cell in cells), DIGITS) if cells and not errors else None
    mean = None if reward is None else round(fmean(cell.weighted_mean or 0.0 for cell in cells), DIGITS)
    by_category = _by_category(cells, scorers)
    worst = min(cells, key=lambda cell: cell.reward, default=None)
    total_weight = math.fsum(scorer.weight for scorer in scorers)
    return Reward(
        reward=reward,
        weighted_mean=mean,
        intact=round(reward / mean, GAIN_DIGITS) if reward is not None and mean else 1.0,
        errors=tuple(errors),
        by_category=by_category,
        worst_cell=worst and CellRef(**{name: getattr(worst, name) for name in CellRef.__struct_fields__}),
        worst_category=min(by_category, key=lambda name: by_category[name].mean, default=None),
        measured_weight=round(math.fsum(mean.weight for mean in by_category.values()) / total_weight, DIGITS),
        scorer_versions={scorer.name: scorer.version for scorer in scorers},
        rules=tuple(sorted({rule.id for scorer in scorers for rule in scorer.rules})),
        findings=tuple(map(FindingRef.of, findings)),
        defects=_merged(cells),
        cells=tuple(cells),
    )


def _not_checked(context: Context, scorers: Sequence[Scorer]) -> dict[str, str]:
    rules = (rule for scorer in scorers if not scorer.across_cells for rule in scorer.rules)
    lacking = {rule.id: " and ".join(missing) for rule in rules if (missing := rule.missing(context.screen))}
    return lacking | ({OTHER_WIDTHS: "a sweep of widths"} if context.screen.layout.css else {})


def _scored(subject: Subject, scorers: Sequence[Scorer]) -> Scored:
    context = with_fields(subject.context)
    results = tuple(run_scorer(scorer, context) for scorer in scorers if not scorer.across_cells)
    cell, screen = context.cell, context.screen
    summary = ScreenSummary.of(screen, subject.reference)
    record = CellScore(
        id=cell.id,
        device=cell.device,
        scenario=cell.scenario,
        content_size=cell.content_size,
        theme=cell.theme,
        shot=subject.shot,
        reward=0.0,
        amounts=amounts(screen),
        notes=subject.notes + _missing_primary(screen),
        not_checked=_not_checked(context, scorers),
        blind_spots=tuple(blind_spots(screen)),
        blocked=key_set(url for url in screen.layout.blocked or () if not url.endswith(".js")),
        undecided=key_set(map(" ".join, screen.layout.undecided)),
        elements=census((each.identity, each.locator) for each in visible_elements(screen)),
        content=packed(inventory(screen) + marks(screen)),
        unseen=None if (hidden := unseen(screen)) is None else key_set(hidden),
        tried_kinds=screen.layout.tried_kinds,
        states=tuple(each.record for each in screen.layout.states),
        categories=(),
    )
    sweep = judge_sweep(screen) if any(scorer.prices_sweep for scorer in scorers) else None
    return Scored(Peer(cell, record.amounts, results, sweep=sweep), summary, record)


def _with_sweep(draft: Scored, sweep: SweepResult | None) -> Scored:
    """The spread across cells must see each one's whole ``intact``, which the sweep of its scenario lowers too."""
    own = [defect for result in draft.peer.categories for defect in result.defects]
    swept = [replace(each, id=str(at), scorer=SPREAD) for at, each in enumerate(sweep.defects if sweep else ())]
    peer = replace(draft.peer, intact=Damage([*own, *swept], draft.summary).intact)
    if sweep is None:
        return replace(draft, peer=peer)
    not_checked = {rule: facts for rule, facts in draft.cell.not_checked.items() if rule != OTHER_WIDTHS}
    return replace(draft, peer=peer, cell=replace(draft.cell, swept=sweep.widths, not_checked=not_checked))


def _missing_primary(screen: Screen) -> tuple[str, ...]:
    if screen.primary is None or ((action := main_action(screen)) and action.known_from == "config"):
        return ()
    return (f'The primary action "{screen.primary}" of the config is no usable control here.',)


def _priced(draft: Scored, results: Sequence[CategoryScore], cells: int) -> CellScore:
    """The cell with its reward, and each defect with what mending it gains, in its scorer and in ``intact``."""
    damage = Damage((defect for result in results for defect in result.defects), draft.summary)
    weight, mean = measured_weight(results), weighted_mean(results)

    def with_gains(result: CategoryScore) -> CategoryScore:
        rate = result.weight / weight if weight else 0.0
        causes: dict[object, list[Defect]] = defaultdict(list)
        for defect in result.defects:
            causes[(defect.rule, defect.cause) if defect.cause else defect.id].append(defect)
        gains = {}
        for group in causes.values():
            mended, lost = damage.without(group), math.fsum(map(damage.of, group))
            for each in group:
                own = (mended - damage.intact) * mean * damage.of(each) / lost if lost else 0.0
                gains[each.id] = round((mended * rate * each.points + own) / cells, GAIN_DIGITS)
        return replace(result, defects=tuple(replace(each, gain=gains[each.id]) for each in result.defects))

    return replace(
        draft.cell,
        reward=round(mean * damage.intact, DIGITS),
        weighted_mean=round(mean, DIGITS),
        intact=round(damage.intact, GAIN_DIGITS),
        categories=tuple(map(with_gains, results)),
    )


def _by_category(cells: Sequence[CellScore], scorers: Sequence[Scorer]) -> dict[str, CategoryMean]:
    means = {}
    for at, scorer in enumerate(scorers):
        if values := [cell.categories[at].value for cell in cells if cell.categories[at].available]:
            means[scorer.name] = CategoryMean(scorer.category, scorer.weight, round(fmean(values), DIGITS), len(values))
    return means


def _merged(cells: Sequence[CellScore]) -> tuple[Defect, ...]:
    """One defect for each id, in the words of the cell where it is worst, which comes first in its ``cells``."""
    sightings: dict[str, list[Defect]] = defaultdict(list)
    for cell in cells:
        for result in cell.categories:
            for defect in result.defects:
                sightings[defect.id].append(defect)
    merged = []
    for seen in sightings.values():
        own = [defect for defect in seen if not defect.widths] or seen  # the sweep only adds its range to a cell's
        worst = min(own, key=lambda defect: (LEVELS.index(defect.level), -defect.points))
        where = tuple(dict.fromkeys(cell for defect in (worst, *own) for cell in defect.cells))
        widths = worst.widths or next((defect.widths for defect in seen if defect.widths), None)
        gain = round(math.fsum(defect.gain for defect in seen), GAIN_DIGITS)
        merged.append(replace(worst, cells=where, widths=widths, gain=gain))
    return tuple(sorted(merged, key=lambda defect: (-defect.gain, defect.id)))
