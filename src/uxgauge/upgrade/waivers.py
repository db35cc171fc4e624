"""The waivers that have outlived their defects, or their rule."""

from collections.abc import Iterator

from uxgauge.model.scores import LOST_CONTENT, Reward
from uxgauge.upgrade.rewards import RULES_OF_0_1


def stale_waivers(report: Reward) -> Iterator[str]:
    gone = RULES_OF_0_1.difference(report.rules)
    for each in (each for each in report.waivers if not each.matched and each.rule != LOST_CONTENT):
        why = " That rule no longer exists, so delete the waiver." if each.rule.strip().lower() in gone else ""
        yield f"The waiver of {each.rule}{f' on {each.locator}' if each.locator else ''} matches nothing.{why}"
