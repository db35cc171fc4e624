"""The ``explain`` command."""

import inspect
from difflib import get_close_matches
from pathlib import Path

from rich.text import Text

from uxgauge.cli.output import show, show_json
from uxgauge.model.errors import InputError
from uxgauge.model.scores import GROUPS
from uxgauge.rubric import axe_violations, console_errors, liquid_glass, onboarding_steps


def explain(name: str | None = None, /, *, scorers: list[Path] | None = None, json: bool = False) -> int:
    """Print the method of a scorer or a check. Without a name, list them all.

    Parameters
    ----------
    name
        A scorer, such as contrast, or a check, such as console-errors.
    scorers
        A folder of further scorer modules. Repeatable.
    json
        Print the result alone, as JSON.
    """
    from uxgauge.reward.discovery import discover

    topics = {
        scorer.name: (
            f"scorer, group {scorer.category} {GROUPS.get(scorer.category, '')}".strip()
            + f", weight {scorer.weight:g}",
            scorer.method,
        )
        for scorer in discover(scorers or ())
    }
    topics |= {
        check.NAME: ("check of rubric v1", inspect.getdoc(check) or "")
        for check in (onboarding_steps, axe_violations, console_errors, liquid_glass)
    }
    chosen = list(topics) if name is None else [_find(name, list(topics))]
    if json:
        records = [{"name": each, "kind": topics[each][0], "method": topics[each][1]} for each in chosen]
        show_json(records if name is None else records[0])
        return 0
    for each in chosen:
        kind, method = topics[each]
        paragraphs = [" ".join(paragraph.split()) for paragraph in method.split("\n\n")]
        if name is None:
            show(Text.assemble((f"{each:<21}", "bold"), paragraphs[0]))
        else:
            show(Text.assemble((each, "bold"), (f"  {kind}\n\n", "dim"), "\n\n".join(paragraphs)))
    return 0


def _find(name: str, known: list[str]) -> str:
    folded = {each.lower().replace("-", "_"): each for each in known}
    wanted = name.lower().replace("-", "_")
    if wanted in folded:
        return folded[wanted]
    close = get_close_matches(wanted, folded, n=1)
    hint = f"Did you mean {folded[close[0]]}?" if close else "`uxgauge explain` lists them."
    raise InputError(f"There is no scorer or check named {name!r}. {hint}")
