"""Says what the gates found, and turns that into an exit code."""

import sys
from collections.abc import Sequence

from uxgauge.cli.output import complain
from uxgauge.comparison.gates import failure_lines
from uxgauge.model.comparison import GateResult
from uxgauge.model.scores import Failure

MOST_WARNINGS = 10


def exit_code(result: GateResult) -> int:
    for warning in result.warnings[:MOST_WARNINGS]:
        complain(warning, label="warning")
    if (more := len(result.warnings) - MOST_WARNINGS) > 0:
        complain(f"And {more} more, which `check --json` lists.", label="warning")
    for failure in result.failures:
        complain("\n".join(filter(None, (failure.message, failure.next_step))), label="gate failed")
        if failure.waiver:
            print(f"\n{failure.waiver}\n", file=sys.stderr)  # as it is, so that it can be copied
    for error in result.errors:
        complain(error)
    return result.exit_code


def unmeasured(errors: Sequence[Failure]) -> int:
    return exit_code(GateResult(errors=tuple(failure_lines(errors))))
