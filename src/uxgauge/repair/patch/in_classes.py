"""Gives an element a style with Tailwind's classes, in the string that has its others."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from uxgauge.repair.changes import NewStyle, spellings
from uxgauge.repair.origins.classes import ClassList
from uxgauge.repair.origins.edit import Edit
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.patch.placed import Placed
from uxgauge.repair.tree import Node

BREAKPOINTS = {639: "sm", 767: "md", 1023: "lg"}
"""By the last width below each."""
_UNIT = 4
_CLASSES = {
    ("display", "inline-block"): "inline-block",
    ("align-content", "center"): "content-center",
    ("max-width", "100%"): "max-w-full",
    ("max-width", "70ch"): "max-w-prose",
    ("min-width", "0"): "min-w-0",
    ("height", "auto"): "h-auto",
    ("object-fit", "contain"): "object-contain",
    ("object-fit", "cover"): "object-cover",
    ("flex-wrap", "wrap"): "flex-wrap",
    ("white-space", "pre-wrap"): "whitespace-pre-wrap",
    ("white-space", "normal"): "whitespace-normal",
    ("overflow-wrap", "anywhere"): "[overflow-wrap:anywhere]",
    ("grid-template-columns", "minmax(0, 1fr)"): "grid-cols-1",
    ("grid-column", "auto"): "col-auto",
    ("line-height", "1.5"): "leading-normal",
    ("text-decoration-line", "underline"): "underline",
}
_FAMILIES = re.compile(r"(min-[wh]|max-w|h|leading|opacity|object|whitespace|grid-cols|col)-")
_HIDES_THE_RING = re.compile(r"(focus(-visible)?:)?outline-(none|hidden|0)")


def in_class_list(aim: NewStyle, node: Node, origins: Origins) -> tuple[Placed, str] | None:
    """With a summary. None where Tailwind has no plain way to say it."""
    if node.is_pseudo or aim.theme.name or (variant := _variant(aim.media)) is None:
        return None
    if "outline" in aim.style:
        return _ring_back(node, origins)
    style, edits, said = dict(aim.style), list[Edit](), list[str]()
    if style.keys() == {"height", "min-height"}:
        old = _class_for(node, "height", origins)
        if variant or not (old and old.startswith("h-") and (origins.tailwind > 3 or "[" in old)):
            return None
        steps = [(old, f"min-{old}")]
    elif (steps := list(_steps(style, node, variant, origins))) and not all(new for _, new in steps):
        return None
    anchor = next((old for old, _ in steps if old), "")
    where = origins.classes.list_of(node, anchor)
    if not (where and steps and origins.may_patch(where.file)) or any(old and not where.has(old) for old, _ in steps):
        return None
    for old, new in dict.fromkeys(steps):
        edits.append(where.swapped(old, new) if old else where.extended(new))
        said.append(f"change {old} to {new}" if old else f"add {new}")
    summary = f"In {where.place}, {' and '.join(said)}.".replace(" and add ", " ")
    return _placed(edits, where, node), summary


def _variant(media: str) -> str | None:
    found = re.fullmatch(r"\(max-width: (\d+)px\)", media)
    name = BREAKPOINTS.get(int(found[1])) if found else None
    return f"max-{name}:" if name else None if media else ""


def _steps(style: dict[str, str], node: Node, variant: str, origins: Origins) -> Iterator[tuple[str, str]]:
    """Each class to take out, if any, and the one to put in, which is empty if there is none."""
    for name, value in style.items():
        old = _class_for(node, name, origins)
        if old is None:
            yield "", ""
        elif name in ("min-height", "min-width") and value.endswith("px") and not variant:
            yield _larger(node, name.removeprefix("min-"), float(value[:-2]), origins)
        elif name == "opacity" and old.startswith("opacity-"):
            yield old, f"opacity-{10 * math.ceil(10 * float(value))}"
        elif old.startswith("max-w-") and value == "100%":
            yield "", ""
        else:
            new = _CLASSES.get((name, value), "")
            is_rival = not variant and (_FAMILIES.match(old) or old in ("inline", "flex-nowrap", "no-underline"))
            yield old if is_rival else "", new and variant + new * (old != "truncate")


def _larger(node: Node, side: str, least: float, origins: Origins) -> tuple[str, str]:
    """A size that is set grows. A box that is drawn at its size, as a checkbox is, is its owner's to enlarge."""
    is_drawn = node.tag == "input" or node.has_fill or node.px("border-bottom-width")
    if is_drawn and not any(each.facts.text for each in node.subtree()):
        return "", ""
    old, units = _class_for(node, side, origins) or "", math.ceil(least / _UNIT)
    if found := re.fullmatch(r"(h|w|size)-[\d.]+", old):
        return old, f"{found[1]}-{units}"
    has_scale = origins.tailwind > 3 or origins.classes.uses(r"min-[wh]-[1-9]")
    return _class_for(node, f"min-{side}", origins) or "", f"min-{side[0]}-{units if has_scale else f'[{least:g}px]'}"


def _class_for(node: Node, name: str, origins: Origins) -> str | None:
    """The plain class that sets the property now, if any. None where a new class would not win."""
    won = node.winner(*spellings(name))
    if won is None:
        return ""
    if own := origins.utility(won):
        return None if ":" in own.partition("[")[0] else own
    is_weaker = won.rule.layer is not None or (origins.tailwind == 3 and won.match.specificity < 100)
    return "" if is_weaker and won.rule.selector else None


def _ring_back(node: Node, origins: Origins) -> tuple[Placed, str] | None:
    """The browser's own ring shows only for the keyboard."""
    old = origins.utility(won) if (won := node.focus_outline) else None
    if (
        not (old and _HIDES_THE_RING.fullmatch(old))
        or sum(map(bool, map(_HIDES_THE_RING.fullmatch, node.facts.classes))) > 1
    ):
        return None
    where = origins.classes.list_of(node, old)
    if not (where and origins.may_patch(where.file)):
        return None
    summary = f"In {where.place}, take out {old}, so that the focus ring shows."
    return _placed([where.swapped(old, "")], where, node), summary


def _placed(edits: list[Edit], where: ClassList, node: Node) -> Placed:
    return Placed(tuple(dict.fromkeys(edits)), nodes=(node,), name=where.place)
