"""The cells that only the base has: those of pages that are gone, and those that the candidate did not measure."""

from collections.abc import Sequence

from msgspec import Struct

from uxgauge.comparison.pairing import CellPair
from uxgauge.comparison.site import KnownSite
from uxgauge.model.scores import CellScore, Reward
from uxgauge.model.screen import screen_and_locale


class MissingCells(Struct, frozen=True):
    gone: dict[str, str]
    """The scenario of each cell of a page that is gone, by the cell's id."""
    lost: list[CellScore]
    """The others."""

    @classmethod
    def of(
        cls, base: Reward, candidate: Reward, pairs: Sequence[CellPair], site: KnownSite, is_part: bool
    ) -> "MissingCells":
        """A candidate that ``is_part`` lacks cells on purpose."""
        paired = {old.id for old, _ in pairs}
        unpaired = [] if is_part else [each for each in base.cells if each.id not in paired]
        kept = {screen_and_locale(each.scenario)[0] for each in (*candidate.cells, *(old for old, _ in pairs))}
        if len({each.scenario for each in base.cells}) == len({each.scenario for each in candidate.cells}) == 1:
            return cls({}, unpaired)  # one page each is the same page, whatever its name
        absent = {each.scenario for each in unpaired if screen_and_locale(each.scenario)[0] not in kept}
        gone = {each for each in absent if not site.still_has(each)}
        return cls(
            {each.id: each.scenario for each in unpaired if each.scenario in gone},
            [each for each in unpaired if each.scenario not in gone],
        )

    @property
    def gone_pages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.gone.values()))
