"""The names that 0.1 gave to the command line's targets."""

from collections.abc import Sequence

from uxgauge.config.names import names_by_page
from uxgauge.config.plan import Scenario


def former_names(scenarios: Sequence[Scenario]) -> dict[str, str]:
    """For each one that has another name today."""
    names = zip(scenarios, names_by_page([each.source for each in scenarios]), strict=True)
    return {each.name: former for each, former in names if former != each.name}
