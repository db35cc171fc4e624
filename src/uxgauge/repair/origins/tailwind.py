"""What Tailwind's classes mean: their variants, and the scales that their colours are on."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from uxgauge.model.element import RGBA
from uxgauge.readers.dom import css
from uxgauge.readers.sources.project import Project
from uxgauge.readers.sources.selectors import classes_in
from uxgauge.repair.tree import Applied, Tree

Scale = dict[int, RGBA]
"""By the shade, such as 500."""
SHADES = (25, 50, *range(100, 1000, 100), 950)
_VENDOR = Path(__file__).parents[2] / "vendor" / "tailwind"
_COLOR = re.compile(
    r"(?P<variants>(?:(?:[^:\[]|\[[^\]]*\])+:)*)(?P<kind>!?(?:text|bg|border(?:-[trblxyse])?|fill|stroke|placeholder))"
    r"-(?P<name>[^/!]+)(?:/(?P<alpha>\d+))?(?P<end>!?)"
)
_GROUP = re.compile(r"""([\w-]+)["']?\s*:\s*\{([^{}]*)\}""")
_SHADE = re.compile(r"""(\d+)["']?\s*:\s*["']([^"']+)["']""")
_ROUNDING = 2


class ColorClass(NamedTuple):
    """Such as ``dark:hover:text-red-200/80``."""

    variants: str
    kind: str
    name: str
    alpha: str | None
    end: str

    @classmethod
    def of(cls, name: str) -> ColorClass | None:
        found = _COLOR.fullmatch(name)
        return cls(**found.groupdict()) if found else None

    @property
    def family(self) -> str:
        return self.name.rpartition("-")[0]

    @property
    def shade(self) -> int | None:
        last = self.name.rpartition("-")[2]
        return int(last) if self.family and last.isdecimal() else None

    @property
    def is_dark(self) -> bool:
        return "dark" in self.variants.split(":")

    def __str__(self) -> str:
        return f"{self.variants}{self.kind}-{self.name}{f'/{self.alpha}' if self.alpha else ''}{self.end}"


def version_in(tree: Tree) -> int | None:
    """None for a page without Tailwind. Only version 4 keeps its layers in the sheet that it builds."""
    rules = tree.facts.rules
    if any("@layer utilities" in each.conditions for each in rules):
        marks = (name.startswith(("--tw-", "--spacing", "--default-")) for each in rules for name in each.declarations)
        return 4 if any(marks) else None
    return 3 if any(name.startswith("--tw-") for each in rules for name in each.declarations) else None


def class_of(applied: Applied) -> str | None:
    """The element's class that a utility's rule is made for."""
    node = applied.node.parent if applied.node.is_pseudo and applied.node.parent else applied.node
    names = [each for each in classes_in(applied.rule.selector) if each in node.facts.classes]
    return max(names, key=len, default=None)


def scale_of(own: ColorClass, shown: RGBA, project: Project) -> Scale | None:
    """The scale that the class is on. The colour on the page must bear it out, since a project may redefine any."""
    if own.shade is None:
        return None
    themed = _in_project(own.family, project)
    defaults = [each[own.family] for each in _defaults() if own.family in each]
    aliased = (scale for each in _defaults() for scale in each.values())
    scales: Iterator[Scale] = iter((*(each | themed for each in defaults), themed, *aliased))

    def is_shown(scale: Scale) -> bool:
        color = scale.get(own.shade or 0)
        return color is not None and all(abs(a - b) <= _ROUNDING for a, b in zip(color[:3], shown[:3], strict=True))

    return next(filter(is_shown, scales), None)


def _in_project(family: str, project: Project) -> Scale:
    """From ``@theme``, or from the config of version 3."""
    values = {
        shade: each.declaration.value for shade in SHADES for each in project.declarations(f"--color-{family}-{shade}")
    }
    for config in filter(None, (project.file(f"tailwind.config.{end}") for end in ("js", "ts", "mjs", "cjs"))):
        groups = (each[2] for each in _GROUP.finditer(config.text) if each[1] == family)
        values |= {int(shade): value for group in groups for shade, value in _SHADE.findall(group)}
    return _scale(values)


def _scale(values: dict[int, str]) -> Scale:
    colors = {shade: css.color(value.upper()) for shade, value in values.items() if "var(" not in value}
    return {shade: color for shade, color in colors.items() if color}


@cache
def _defaults() -> list[dict[str, Scale]]:
    versions = (json.loads(each.read_bytes()) for each in sorted(_VENDOR.glob("colors-*.json")))
    return [
        {name: _scale({int(shade): value for shade, value in scale.items()}) for name, scale in each.items()}
        for each in versions
    ]
