"""What became of each cause of the base's defects."""

from collections import Counter

from uxgauge.model.comparison import BaseCauses, DefectChanges
from uxgauge.model.scores import NOISY, Defect, Reward
from uxgauge.rules.causes import causes_of, places_of


def base_causes(base: Reward, changes: DefectChanges[Defect]) -> BaseCauses:
    """They are grouped as in the base's own report, where what is waived stands apart."""
    own = [each for each in base.defects if each.scorer != NOISY]
    waived = causes_of(each for each in own if each.waived)
    causes = [*causes_of(each for each in own if not each.waived), *waived]
    states = {each.id: state for state in ("not_checked", "removed", "fixed") for each in getattr(changes, state)}
    fates = Counter(_fate({states.get(each.id, "kept") for each in cause}) for cause in causes)
    return BaseCauses(causes=len(causes), places=len(places_of(own)), waived=len(waived), **fates)


def _fate(states: set[str]) -> str:
    if "fixed" in states:
        return "fixed" if states <= {"fixed", "removed"} else "partly_fixed"
    if "removed" in states:
        return "removed" if len(states) == 1 else "partly_removed"
    return "kept" if "kept" in states else "not_checked"
