"""All the repairs that a run's facts suggest."""

from __future__ import annotations

from uxgauge.repair import controls, reading
from uxgauge.repair.changes import Repair
from uxgauge.repair.contrast import contrast_repairs
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.layout import layout_repairs
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.tidying import tidying_repairs
from uxgauge.report.causes import by_cause, fix_first


def candidates(run: RunFacts, origins: Origins | None = None, *, may_edit: bool = True) -> list[Repair]:
    """Without those for advice that would gain next to nothing. Without ``may_edit``, all their rules are new ones.

    With ``origins`` they are for a patch, which someone has to read, so they do no more than is needed.
    """
    wanted = {each.id for cause in fix_first(by_cause(run.report.defects)) for each in cause.defects}
    found = (
        *contrast_repairs(run, origins, may_edit=may_edit),
        *controls.link_repairs(run),
        *controls.focus_repairs(run),
        *layout_repairs(run, step_by_step=origins is not None),
        *controls.target_repairs(run, with_advice=origins is None),
        *reading.reading_repairs(run),
        *tidying_repairs(run),
    )
    return [each for each in found if each.changes and each.defects & wanted]
