"""Finds the lines at which a patch adds a repair's rules."""

import difflib
from collections.abc import Iterator, Mapping

from uxgauge.model.locations import SourceLocation
from uxgauge.model.text import decode_text
from uxgauge.repair.changes import Change
from uxgauge.repair.patch.diff import Draft


def added_at(change: Change, drafts: Mapping[str, Draft]) -> Iterator[SourceLocation]:
    """Its selector's line in each patched file that gets the rule."""
    for path, draft in sorted(drafts.items()):
        old, new = ([line.strip() for line in text.split("\n")] for text in (draft.text, decode_text(draft.new)))
        edits = difflib.SequenceMatcher(a=old, b=new).get_opcodes()
        for at in (at for kind, _, _, start, end in edits if kind != "equal" for at in range(start, end)):
            if new[at] in (f"{change.selector} {{", f"{change.selector},") and _sets(new[at:], change):
                yield SourceLocation(
                    kind="style",
                    file=path,
                    line=at + 1,
                    property=change.property,
                    value=change.value,
                    selector=change.selector,
                )
                break


def _sets(lines: list[str], change: Change) -> bool:
    """Whether the rule that these lines begin with has the declaration."""
    body = lines[: next((at for at, line in enumerate(lines) if line.startswith("}")), None)]
    return any(line.startswith(f"{change.property}: {change.value}") for line in body)
