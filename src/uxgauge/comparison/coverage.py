"""What both of two runs were checked for. Only that can be new, fixed, better or worse."""

from collections.abc import Sequence
from functools import cached_property

from uxgauge.comparison.site import KnownSite
from uxgauge.model.census import Census, KeySet
from uxgauge.model.content import ContentItem, unpacked
from uxgauge.model.scores import SPREAD, CellScore, Defect, Reward
from uxgauge.model.states import WHOLE_PAGE, Condition

DEAD_LINK = "dead-link"
"""Its cause is the dead address. A crawl lists those whether or not its release had the rule."""
RESIZED = 4
"""In points. Two releases may read one box a little differently."""


def changed_scorers(base: Reward, candidate: Reward) -> list[str]:
    """Those whose method differs between the two."""
    theirs = candidate.scorer_versions
    return [name for name, version in base.scorer_versions.items() if theirs.get(name, version) != version]


class Coverage:
    """What one cell was checked for, as seen from the run that it is compared with."""

    def __init__(self, cell: CellScore, own: Reward, other: Reward, site: KnownSite | None = None) -> None:
        """``site`` is given for a cell of the base."""
        self.cell, self._site = cell, site
        self.scorers = {each.name for each in cell.categories if each.available}
        self.changed_scorers = changed_scorers(own, other)
        self._unchecked = (set(other.rules) - set(own.rules)) | cell.not_checked.keys()
        self._blind_spots = set(cell.blind_spots).difference(*(each.blind_spots for each in other.cells))
        # While the other run lacks the same files, only a change of the page can have decided what this one could not.
        lacks_more = not KeySet(cell.blocked) <= KeySet("".join(each.blocked for each in _of_page(cell, other)))
        self._undecided = KeySet(cell.undecided if lacks_more else "")

    @cached_property
    def census(self) -> Census:
        return Census(self.cell.elements)

    @cached_property
    def items(self) -> dict[str, ContentItem]:
        """Its content, by key."""
        return {each.key: each for each in unpacked(self.cell.content)} if self.cell.content else {}

    def has_as_dead(self, defect: Defect) -> bool:
        return defect.rule == DEAD_LINK and self._site is not None and self._site.was_dead(defect.cause)

    def would_report(self, defect: Defect) -> bool:
        """Whether this run would tell of it in any way: as a defect, or in its crawl's list of dead links."""
        if defect.rule == DEAD_LINK and self._site:
            return self._site.would_list_as_dead(defect.cause)
        return self.would_find(defect)

    def would_find(self, defect: Defect) -> bool:
        """Whether this cell would have a defect of the other run, if the page were the same."""
        if not self._has_run(defect):
            return False
        decided_by = _rule_of(defect)[1]
        if defect.scorer not in self.changed_scorers or decided_by == "capture":
            return True
        return decided_by == "standard" and defect.level != "advice" and self.census.has(identity(defect))

    def had_it_whole(self, defect: Defect, later: "Coverage") -> bool:
        """For a broken defect whose rule ran here in another version: content at its place has changed its size."""
        if defect.level != "broken" or defect.estimated or not (defect.box and self._has_run(defect)):
            return False
        there = (each for each in later.items.values() if each.box & defect.box and each.key in self.items)
        sizes = ((each.box, self.items[each.key].box) for each in there)
        return any(max(abs(now.width - old.width), abs(now.height - old.height)) > RESIZED for now, old in sizes)

    def _has_run(self, defect: Defect) -> bool:
        """Whether its rule, in any version, looked where it is."""
        rule = _rule_of(defect)[0]
        if defect.scorer not in self.scorers or rule in self._unchecked:
            return False
        if f"{rule} " in self._undecided or f"{rule} {identity(defect)}" in self._undecided:
            return False
        if defect.state and not self._has_tried(defect.state):
            return False
        cause = defect.cause.partition(" ")[2] if defect.scorer == SPREAD else defect.cause  # after its range
        if (rule, cause) in self._blind_spots:
            return False
        if defect.scorer == SPREAD and defect.widths:
            first, last = self.cell.swept or (0, -1)
            if defect.widths[1] < first or last < defect.widths[0]:
                return False
        return True

    def _has_tried(self, state: Condition) -> bool:
        """Or would have, if its page had the way there."""
        left_out = (each.state.label for each in self.cell.states if each.not_tried)
        is_left_out = any(state.label.startswith(each) or (each == WHOLE_PAGE and state.steps) for each in left_out)
        return state.kind in self.cell.tried_kinds and not is_left_out


def _of_page(cell: CellScore, run: Reward) -> Sequence[CellScore]:
    """Its cells of the same page, or all where their names differ."""
    return [each for each in run.cells if each.scenario == cell.scenario] or run.cells


def _rule_of(defect: Defect) -> tuple[str, str | None]:
    """The id of its rule or of its rule's family, and what decides that rule."""
    from uxgauge.rules.catalog import find_rule  # rules need numpy, which `--help` does not

    found = find_rule(defect.rule)
    return (found.id, found.decided_by) if found else (defect.rule, None)


def identity(defect: Defect) -> str:
    return defect.key or defect.locator
