"""An agent's ``steps`` and ``mocks``, which are a scenario without a config file."""

import json
import tempfile
from pathlib import Path
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from uxgauge.config.load import steps_of
from uxgauge.config.plan import Mock, Plan
from uxgauge.config.schema import MockTable, StepTable
from uxgauge.config.validate import Invalid, Validator
from uxgauge.mcp.roots import Roots
from uxgauge.model.errors import InputError
from uxgauge.model.variables import verbatim


def with_scenario(plan: Plan, steps: list[dict[str, Any]], mocks: dict[str, Any], roots: Roots, scratch: Path) -> Plan:
    """A reply that is given in place is kept in ``scratch``."""
    if not (steps or mocks):
        return plan
    if plan.attach:
        raise InputError("An attached tab is measured as it stands, so `steps` and `mocks` do not go with `attach`.")
    if plan.home:
        raise InputError("A config has scenarios of its own. With `steps` or `mocks`, give a URL, a file or a folder.")
    try:
        taken = steps_of(Validator().checked(_verbatim(steps), list[StepTable], "audit.steps"), "audit")
        answered = tuple(_mock(pattern, given, roots, scratch) for pattern, given in mocks.items())
    except Invalid as error:
        raise InputError(str(error)) from error
    return replace(plan, scenarios=tuple(replace(each, steps=taken, mocks=answered) for each in plan.scenarios))


def _mock(pattern: str, given: Any, roots: Roots, scratch: Path) -> Mock:
    where = f"mocks.{pattern}"
    fields = dict(given) if isinstance(given, dict) else {"file": given}
    reply = fields.pop("json", UNSET)
    table: MockTable = Validator().checked(_verbatim(fields), MockTable, where)
    if reply is not UNSET and table.file:
        raise Invalid(where, "give either file or json.")
    if reply is not UNSET:
        with tempfile.NamedTemporaryFile("w", encoding="ascii", suffix=".json", dir=scratch, delete=False) as own:
            json.dump(reply, own)
        return Mock(pattern, Path(own.name), table.status)
    if (file := roots.inside(table.file) if table.file else None) and not file.is_file():
        raise Invalid(where, f"there is no file {file}.")
    return Mock(pattern, file, table.status)


def _verbatim(value: Any) -> Any:
    """A config fills in ``${NAME}``. Here that would let a page talk an agent into typing the server's secrets."""
    if isinstance(value, dict):
        return {key: _verbatim(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_verbatim, value))
    return verbatim(value) if isinstance(value, str) else value
