"""The ``doctor`` command."""

import asyncio
import platform
import shutil
import sys
from importlib.metadata import version

from rich.text import Text

from uxgauge.cli.output import complain, show, show_json
from uxgauge.model.errors import MeasureError


def doctor(*, json: bool = False) -> int:
    """Show what is installed, and try the browser. Exits with 3 if it does not start.

    Parameters
    ----------
    json
        Print the result alone, as JSON.
    """
    from uxgauge.capture.web.browser.launch import describe_browser
    from uxgauge.capture.web.probes.axe import axe_version

    facts: dict[str, str | None] = {
        "uxgauge": version("uxgauge"),
        "python": platform.python_version(),
        "playwright": version("playwright"),
        "axe-core": axe_version(),
        "browser": None,
    }
    if sys.platform == "darwin":
        facts |= {tool: shutil.which(tool) for tool in ("xcrun", "axe", "idb", "peekaboo")}
    problem = None
    try:
        facts["browser"] = asyncio.run(describe_browser())
    except MeasureError as error:
        problem = error
    if json:
        show_json(facts | {"error": problem and str(problem)})
    else:
        for name, fact in facts.items():
            show(Text.assemble((f"{name:<12}", "bold"), fact or ("missing", "red")), wrap=False)
    if problem:
        complain(str(problem))
    return problem.exit_code if problem else 0
