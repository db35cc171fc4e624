"""Checks axe's contrast violations against the pixels, and its other claims against the browser's own tree.

axe works from computed styles, so a filter, a blend mode or a canvas behind the text misleads it. A node whose pixels
pass is moved from ``violations`` to ``overruled`` in the stored report, with the reason. So is one that rests on a
blocked file.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from uxgauge.capture.web.probes import accessibility_tree, axe, layout, preferences
from uxgauge.capture.web.probes.blocked import ICON_MARK
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.model.scores import TWINS
from uxgauge.model.screen import Layout, Screen
from uxgauge.readers.dom import axe_claims
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.tree import Node
from uxgauge.readers.run import read_picture
from uxgauge.runfolder import StoredCell

_RULE, _LABEL_RULE = "color-contrast", "label-content-name-mismatch"
_BLOCKED = "It rests on a file that --offline blocked."
_DISABLED = "It belongs to a disabled control, which axe knows only by its attributes."


async def _gather(subject: Subject) -> dict[int, str]:
    """Why each overruled node is so, by its place in the list of axe's failing nodes."""
    checked = await subject.get(axe.PROBE)
    nodes = _nodes(checked.report)
    reasons = dict.fromkeys(_resting_on_blocked(await subject.get(layout.PROBE), checked.mark), _BLOCKED)
    page, tree = await subject.get(layout.PROBE), await subject.get(accessibility_tree.PROBE)
    popups = {node for node, each in zip(page.nodes, page.layout.elements, strict=False) if each.popup or each.live}
    reasons |= axe_claims.overruled(page.nodes[0], checked.violations, checked.mark, tree.exposed, popups)
    required = {number: _required_ratio(node) for number, (result, node) in enumerate(nodes) if result["id"] == _RULE}
    if required:
        await subject.get(preferences.PROBE)  # it tells which texts the pictures without text really lack
        page = subject.with_artifacts(await subject.get(layout.PROBE))
        texts = {number: at for number, at in _marked_texts(page, checked.mark) if number in required}
        read = _read_pixels(subject, page, texts)
        reasons |= {number: reason for number, ratio, reason in read if ratio >= required[number]}
        reasons |= {
            n: _DISABLED for n, at in texts.items() if (text := page.layout.elements[at].text) and text.disabled
        }
    return reasons


def _nodes(report: dict[str, Any]) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    return [(result, node) for result in report["violations"] for node in result["nodes"]]


def _resting_on_blocked(page: Page, mark: str) -> Iterator[int]:
    """The nodes that our own rule leaves undecided, and those for which axe took an icon's name for text."""
    violations, undecided = page.layout.violations or (), set(page.layout.undecided)
    owners = (
        {number: page.layout.elements[at].identity for number, at in _marked_texts(page, mark)} if undecided else {}
    )
    for number, each in enumerate(violations):
        if (TWINS.get(f"axe-{each.rule}"), owners.get(number, each.key)) in undecided:
            yield number
    for icon in (each for each in page.nodes if "name" in each.attributes.get(ICON_MARK, "").split()):
        for node in (icon, *icon.ancestors()):
            numbers = (int(each) for each in node.attributes.get(mark, "").split())
            rules = (_LABEL_RULE, _RULE) if node is icon else (_LABEL_RULE,)
            yield from (each for each in numbers if violations[each].rule in rules)


def _required_ratio(node: dict[str, Any]) -> float:
    """axe states it as ``4.5:1``."""
    return float(node["any"][0]["data"]["expectedContrastRatio"].partition(":")[0])


def _marked_texts(page: Page, mark: str) -> Iterator[tuple[int, int]]:
    """Each failing node's number, with the index of the element that has its text."""

    def with_wrappers(node: Node) -> Iterator[Node]:
        yield node
        for child in node.children:
            if child.css and child.css.inline and child not in owners:
                yield from with_wrappers(child)

    owners = {node: at for at, node in enumerate(page.nodes) if page.layout.elements[at].text}
    for owner, at in owners.items():
        for node in with_wrappers(owner):
            yield from ((int(number), at) for number in node.attributes.get(mark, "").split())


def _read_pixels(subject: Subject, page: Page, texts: dict[int, int]) -> Iterator[tuple[int, float, str]]:
    """The number, the ratio and the words for it, of each node whose text a picture shows."""
    from uxgauge.measure.color import hex_of
    from uxgauge.measure.contrast import readings

    wanted = set(texts.values())
    elements = (each if at in wanted else replace(each, text=None) for at, each in enumerate(page.layout.elements))
    only_these = replace(page.layout, elements=tuple(elements))  # the others stay, since indices point to them
    screen = Screen(cell=subject.cell, layout=only_these, shot="", picture=partial(read_picture, subject.folder))
    for number, at in texts.items():
        if (reading := readings(screen).get(at)) and reading.state == "measured" and reading.from_pixels:
            colors = f"{hex_of(reading.foreground)} on {hex_of(reading.background)}"
            yield number, reading.ratio, f"The rendered pixels pass: {reading.ratio:.2f}:1, {colors}."


def _keep(subject: Subject, reasons: dict[int, str], cell: StoredCell) -> StoredCell:
    report = subject.artifacts[axe.PROBE].report
    nodes, kept, overruled = _nodes(report), [], []
    for result in report["violations"]:
        own = {number: node for number, (of, node) in enumerate(nodes) if of is result}
        if left := [node for number, node in own.items() if number not in reasons]:
            kept.append(result | {"nodes": left})
        if gone := [node | {"reason": reasons[number]} for number, node in own.items() if number in reasons]:
            overruled.append(result | {"nodes": gone})
    return axe.keep_report(subject, report | {"violations": kept, "overruled": overruled}, cell) if reasons else cell


def _store(page: Page, overruled: dict[int, str]) -> Layout:
    kept = (each for number, each in enumerate(page.layout.violations or ()) if number not in overruled)
    return replace(page.layout, violations=tuple(kept))


PROBE = Probe(phase=Phase.RESTYLES, gather=_gather, store=_store, keep=_keep)
