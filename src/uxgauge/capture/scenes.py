"""What an onboarding's screen shows, from the outline of its accessibility tree."""

from collections.abc import Iterator, Mapping
from typing import Any

from uxgauge.model.flows import Scene

MOST_NAMES = 200
_DIALOGS = ("dialog", "alertdialog")


def scene_of(tree: Mapping[str, Any], route: str, in_dialog: bool | None, snapshot: str) -> Scene:
    """``in_dialog`` is of the step's target. Without a target, any open dialog counts."""
    nodes = list(_outside_dialogs(tree))[1:]
    return Scene(
        route=route,
        headings=tuple(node["name"] for node in nodes if node["role"] == "heading"),
        names=tuple(dict.fromkeys(node["name"] for node in nodes if node["name"]))[:MOST_NAMES],
        in_dialog=any(node["role"] in _DIALOGS for node in nodes) if in_dialog is None else in_dialog,
        snapshot=snapshot,
    )


def _outside_dialogs(node: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield node
    for child in () if node["role"] in _DIALOGS else node.get("children", ()):
        yield from _outside_dialogs(child)
