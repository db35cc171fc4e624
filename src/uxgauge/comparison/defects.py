"""What became of each defect. Cells are matched one pair at a time, and their answers are then merged by id."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from uxgauge.comparison.controls import DEAD_CONTROL, is_out_of_reach, with_past
from uxgauge.comparison.coverage import DEAD_LINK, Coverage, identity
from uxgauge.comparison.precedents import Precedents
from uxgauge.measure.curves import overflow_ratio
from uxgauge.model.comparison import DefectChanges, Worsening
from uxgauge.model.geometry import Box
from uxgauge.model.pairing import locator_pattern, paired
from uxgauge.model.scores import LEVELS, NOISY, TWINS, Defect, Reward

WORSE_BY = 0.15
"""The growth of a defect's extent that makes it clearly worse, such as a contrast that falls by a quarter.

Other words change how much is cut off or can be hit, so a reworded element may grow twice as much.
"""

WIDER_BY = 100
"""A failure of one element that takes this many more widths of the window, in px, is clearly worse too."""
OVERFLOW = "horizontal-overflow"

State = Literal["new", "worsened", "newly_checked", "unchanged", "kept", "removed", "fixed"]
"""Where cells disagree about a defect, the first of these holds. One that is ``kept`` is the base's, and is still there
although the candidate does not list it."""


class Outcome(NamedTuple):
    """What became of a defect in one cell."""

    state: State
    defect: Defect
    before: Defect | None = None
    is_on_new_element: bool = False

    @property
    def is_news(self) -> bool:
        return self.state in ("new", "worsened")

    @property
    def is_repair(self) -> bool:
        """It is fixed, or clearly milder."""
        return self.state == "fixed" or (
            self.state == "unchanged" and _is_worse(self.defect, self.before or self.defect)
        )


def is_of_whole_screen(defect: Defect) -> bool:
    """Such advice has no cause of its own. Its locator is only an example, which may differ between two runs."""
    return defect.level == "advice" and not (defect.cause or defect.state)


def without_credit(outcome: Outcome, removed: Sequence[Box]) -> Outcome:
    """A defect is not fixed by removing what it counted, lay on or was compared with. ``removed`` is where that was."""
    if outcome.state != "fixed" or not removed or (defect := outcome.defect).state:
        return outcome
    boxes = [box for box in (defect.box, *(defect.peers or ())) if box and not defect.widths]
    if is_of_whole_screen(defect) or any(box & each for box in boxes for each in removed):
        return outcome._replace(state="removed")
    return outcome


def defects_by_cell(report: Reward) -> dict[str, list[Defect]]:
    """Each defect as each of its cells measured it. What the sweep of widths found counts for its whole scenario."""
    own: dict[str, dict[str, Defect]] = defaultdict(dict)
    for cell in report.cells:
        for each in sorted((each for result in cell.categories for each in result.defects), key=_is_swept):
            own[each.id].setdefault(cell.id, each)
    found: dict[str, list[Defect]] = defaultdict(list)
    for defect in (each for each in report.defects if each.scorer != NOISY):
        for name, each in (dict.fromkeys(defect.cells, defect) | own[defect.id]).items():
            found[name].append(each)
    return found


def _is_swept(defect: Defect) -> bool:
    return defect.widths is not None


def cell_outcomes(
    before: Sequence[Defect], after: Sequence[Defect], base: Coverage, candidate: Coverage
) -> Iterator[Outcome]:
    """A defect is known by its element's words, else by its place, else by its cause."""

    def cause_unless_kept(defect: Defect) -> tuple[str, str] | None:
        """An element that both cells show was not reworded, so it cannot be another one's counterpart."""
        kept = base.census.has(identity(defect)) and candidate.census.has(identity(defect))
        return None if kept or defect.rule == DEAD_CONTROL else (defect.rule, defect.cause)

    def among_twins(defect: Defect) -> tuple[str, str, str] | None:
        """Keys number the elements that have the same words, so one more or one fewer gives the others new keys."""
        item = (base if id(defect) in earlier else candidate).items.get(defect.key)
        return (defect.rule, defect.cause, item.words) if item and item.words in renumbered else None

    earlier = set(map(id, before))
    counts = [Counter(each.words for each in cell.items.values() if each.words) for cell in (base, candidate)]
    renumbered = {words for words in counts[0] & counts[1] if counts[0][words] != counts[1][words]}
    gone, pairs, came = paired(
        before,
        after,
        lambda each: each.id,
        lambda each: (each.rule, each.key) if each.key else None,
        among_twins,
        lambda each: (each.rule, each.locator, each.cause if each.rule == DEAD_LINK else ""),
        lambda each: (each.rule, each.cause, each.state.label) if each.state and not each.key else None,
        lambda each: (each.rule, each.cause, locator_pattern(each.locator)) if each.rule != DEAD_CONTROL else None,
        cause_unless_kept,
        # Overflow is the page's, whichever element sticks out farthest. Its range tells one from another.
        lambda each: (each.rule, each.widths and each.widths[0]) if each.rule == OVERFLOW else None,
        lambda each: each.rule if is_of_whole_screen(each) else None,
    )
    for now in list(came):
        is_added = bool(now.key) and not base.census.has(now.key)
        alike = (each for each in gone if _is_in_its_place(each, now) or (is_added and _is_renumbered(each, now)))
        if (now.estimated or is_added) and (old := next(alike, None)):
            gone.remove(old)
            came.remove(now)
            pairs.append((old, now))
    siblings: dict[tuple[str, str], list[Defect]] = defaultdict(list)
    for old, now in pairs:
        if candidate.would_find(old) and base.would_find(now) and _is_worse(old, now):
            yield Outcome("worsened", now, old)
        else:
            siblings[now.rule, locator_pattern(now.locator)].append(now)
            yield Outcome("unchanged", now, old)
    precedents = Precedents(before if came else ())
    known = {(now.rule, now.key) for _, now in pairs if now.key}
    neighbours: dict[object, list[Defect]] = defaultdict(list)
    for _, now in pairs:
        neighbours[_component(now, candidate)].append(now)

    def has_precedent(now: Defect) -> bool:
        if now.state and now.cause:
            return precedents.of(now, candidate.census) is not None
        if not _is_added(now, base, candidate):
            return now.level != "broken" and any(not _is_worse(old, now) for old in precedents.of_same_declaration(now))
        alike = neighbours[component] if (component := _component(now, candidate)) else []
        if _repeats(now, (*siblings[now.rule, locator_pattern(now.locator)], *alike)):
            return True
        old = precedents.of(now, candidate.census, by_color=False) if now.key and not now.estimated else None
        return old is not None and now.rule not in (DEAD_LINK, OVERFLOW) and not _is_worse(old, now)

    for now in came:
        is_known = (TWINS.get(now.rule), now.key) in known  # axe left it undecided before, and our own rule did not
        if base.has_as_dead(now):
            yield Outcome("unchanged", now)
        elif not (base.would_report(now) or base.had_it_whole(now, candidate)):
            yield Outcome("newly_checked", now)
        elif (died := with_past(now, base.cell, candidate.cell)) is not now:
            yield Outcome("new", died)
        elif is_known or has_precedent(now):
            yield Outcome("unchanged", now)
        else:
            yield Outcome("new", now, is_on_new_element=_is_new_element(now, base, candidate))
    for old in gone:
        if _has_twin(old, after):
            yield Outcome("kept", old)
        elif not old.state and base.census.lost(identity(old), old.locator, candidate.census):
            yield Outcome("removed", old)
        elif candidate.would_find(old):
            yield Outcome("removed" if is_out_of_reach(old, base.cell, candidate.cell) else "fixed", old)


def _component(defect: Defect, cell: Coverage) -> tuple[str, int] | None:
    item = cell.items.get(defect.key)
    return (defect.rule, item.component) if item and item.component is not None else None


def _is_new_element(defect: Defect, base: Coverage, candidate: Coverage) -> bool:
    """So is all that a new control opens. A screenshot's elements have no names, so all changed ones look new."""
    if defect.state and defect.state.steps:
        return all(each.state.label != defect.state.label for each in base.cell.states if each.outcome == "opened")
    is_named = bool(defect.key and base.cell.elements) and not defect.estimated
    return is_named and not base.census.has(defect.key) and candidate.census.has(defect.key)


def _has_twin(defect: Defect, others: Iterable[Defect]) -> bool:
    """One of axe's nodes goes from the list, without being fixed, once our own rule reports that element."""
    own = (each for each in others if each.rule == TWINS[defect.rule]) if defect.rule in TWINS else ()
    return any(each.key == defect.key or (each.box and defect.box and each.box & defect.box) for each in own)


def _is_in_its_place(old: Defect, now: Defect) -> bool:
    """Segmentation may give the same text another outline and colour, and so another name."""
    if not (old.estimated and now.estimated and old.rule == now.rule and old.box and now.box):
        return False
    return max(old.box.share_in(now.box), now.box.share_in(old.box)) > 0.5


def _is_renumbered(old: Defect, now: Defect) -> bool:
    """A part of a twin, such as a button's label, which is no item of the content. Its message quotes its words."""
    return '"' in now.message and (old.rule, old.cause, old.message) == (now.rule, now.cause, now.message)


def _is_worse(old: Defect, now: Defect) -> bool:
    if LEVELS.index(now.level) < LEVELS.index(old.level):
        return True
    if old.key == now.key and old.widths and now.widths and _span(now.widths) - _span(old.widths) >= WIDER_BY:
        return True
    limit = WORSE_BY if old.key == now.key else 2 * WORSE_BY
    if old.extent is None or now.extent is None:
        return False
    if now.rule == OVERFLOW and overflow_ratio(now.extent) >= (1 + limit) * overflow_ratio(old.extent):
        return True  # its extent levels off, so a page that is much wider gains little of it
    return now.extent - old.extent >= limit


def _span(widths: tuple[int, int]) -> int:
    return widths[1] - widths[0]


def _is_added(defect: Defect, base: Coverage, candidate: Coverage) -> bool:
    """Other data may bring a known fault to another row. A row that was whole and is now broken is news."""
    reworded = base.census.reworded(identity(defect), defect.locator, candidate.census)
    return not base.census.has(identity(defect)) and not (reworded and defect.level == "broken")


def _repeats(defect: Defect, siblings: Iterable[Defect]) -> bool:
    return any(each.cause == defect.cause and not _is_worse(each, defect) for each in siblings)


def merged(
    outcomes: Iterable[Outcome], base: Reward, candidate: Reward, gone_cells: Collection[str]
) -> tuple[DefectChanges[Defect], dict[str, Worsening]]:
    """One answer for each defect. A new or worsened one is given as in a cell where it is so.

    ``gone_cells`` are those of the base's pages that the candidate lacks.
    """
    ours: dict[str, list[Outcome]] = defaultdict(list)
    theirs: dict[str, list[Outcome]] = defaultdict(list)
    for each in outcomes:
        (theirs if each.state in ("kept", "removed", "fixed") else ours)[each.defect.id].append(each)
        if each.before:
            theirs[each.before.id].append(each)
    groups: dict[str, list[Defect]] = defaultdict(list)
    worsening = {}
    for defect in (each for each in candidate.defects if each.scorer != NOISY):
        seen = ours[defect.id] or [Outcome("newly_checked", defect)]
        state, here, before, _ = min(seen, key=_rank)
        if state in ("new", "worsened"):
            defect = replace(here, gain=defect.gain, cells=tuple(dict.fromkeys((here.cells[0], *defect.cells))))
        if state == "worsened" and before:
            worsening[defect.id] = Worsening(before, f"Before: {before.message}")
        elif state == "new" and (before := next((each.before for each in seen if each.before), None)):
            state, worsening[defect.id] = "worsened", Worsening(before, f"The base did not have it in {here.cells[0]}.")
        elif state == "newly_checked" and any(each.before for each in seen):
            state = "unchanged"
        groups[state].append(defect)
    still_listed = {each.id for each in candidate.defects}
    for defect in (each for each in base.defects if each.scorer != NOISY):
        if theirs[defect.id]:
            if (state := min(theirs[defect.id], key=_rank).state) in ("removed", "fixed"):
                groups[state].append(defect)
        elif defect.id not in still_listed:
            groups["removed" if all(cell in gone_cells for cell in defect.cells) else "not_checked"].append(defect)
    return DefectChanges(**{state: tuple(each) for state, each in groups.items()}), worsening


def _rank(outcome: Outcome) -> tuple[bool, int, int, float]:
    """A change that fails the gate comes before one that is only advice."""
    state, defect, *_ = outcome
    fails = state in ("new", "worsened") and defect.level != "advice"
    return not fails, get_args(State).index(state), LEVELS.index(defect.level), -defect.points
