"""The ``mcp`` command."""

from contextlib import closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from uxgauge.model.errors import InputError

_NOT_GIVEN = Path()
"""Told apart from `--project .` by its identity."""


def mcp(
    *,
    project: Path = _NOT_GIVEN,
    answer_within: float = 45,
    allow_serve: bool = False,
    offline: bool = False,
    ignore_https_errors: bool = False,
    scorers: list[Path] | None = None,
) -> int:
    """Serve a coding agent over MCP, on standard input and output: audit, compare, show, explain and try_css.

    Parameters
    ----------
    project
        The only folder whose files are opened, which gets the runs. By default, the client's roots.
    answer_within
        The seconds after which a call says that its work goes on (45).
    allow_serve
        Let a config start its `serve` command, or a native app and its helper.
    offline
        Block requests to every host but the target's, in every audit.
    ignore_https_errors
        Accept a certificate that the browser does not trust.
    scorers
        A folder of further scorer modules. Repeatable.
    """
    if find_spec("mcp") is None:
        raise InputError("This needs the MCP SDK. Install uxgauge with its extra `mcp`, as uxgauge[mcp].")
    if not project.is_dir():
        raise InputError(f"The project {project} is not a folder.")
    if not answer_within > 0:
        raise InputError("--answer-within must be above 0.")
    from uxgauge.api.workbench import Workbench
    from uxgauge.mcp.server import server_for
    from uxgauge.mcp.workplace import Workplace

    folders = [each.resolve() for each in scorers or ()]
    options = {"allow_serve": allow_serve, "offline": offline, "ignore_https_errors": ignore_https_errors}
    given = None if project is _NOT_GIVEN else project
    with closing(Workplace(partial(Workbench, scorers=folders, **options), given, answer_within)) as place:
        server_for(place, allow_serve=allow_serve).run("stdio")
    return 0
