"""Stores screenshots, with their trees if they have any, as the cells of a run folder."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

import numpy as np
from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.capture.secrets import Secrets
from uxgauge.config.plan import slug
from uxgauge.model.devices import Device
from uxgauge.model.errors import MeasureError
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Cell, Layout, ScenarioKind, Viewport
from uxgauge.model.tree import Tree
from uxgauge.readers.image import Picture
from uxgauge.readers.pixels.canvas import Canvas
from uxgauge.readers.pixels.layout import arranged, find_elements
from uxgauge.readers.run import read_layout
from uxgauge.readers.sizes import recognise
from uxgauge.readers.trees.fit import check_content, fitted, scale_for
from uxgauge.readers.trees.merge import outline, with_tree
from uxgauge.runfolder import RunFolder, StoredCell

MAY_BE_CUT = "Peekaboo may have cut the tree short, so text that it lacks is not reported as hidden."
BODY_SIZES = {"accessibility-medium": 28, "accessibility-large": 33, "enlarged": 33}
"""Apple's body text in points, where it is 17 by default. The sizes beyond these have 40 and more."""


@dataclass(frozen=True)
class Still:
    """A screenshot, and what is known of how it was taken."""

    picture: Picture
    device: Device
    note: str | None
    tree: Tree | None = None
    tree_name: object = "The tree"

    @classmethod
    def of(
        cls, picture: Picture, tree: Tree | None, scale: float | None = None, tree_name: object = "The tree"
    ) -> Still:
        height, width = picture.pixels.shape[:2]
        device, note = recognise(width, height, scale)
        if tree and tree.units == "desktop":
            scale = scale or scale_for(tree, width, height) or 1
            device, note = Device("Mac", round(width / scale), round(height / scale), scale, touch=False), None
        elif tree and note and not scale and (shown := scale_for(tree, width, height)):
            device, note = recognise(width, height, shown)
        return cls(picture, device, note, tree, tree_name)

    @property
    def viewport(self) -> Viewport:
        device, (height, width) = self.device, self.picture.pixels.shape[:2]
        page = Box(0, 0, width / device.scale, height / device.scale).rounded()
        first = page if abs(page.height - device.height) < 4 else Box(0, 0, page.width, device.height)
        return Viewport(
            box=first,
            page=page,
            scale=device.scale,
            touch=device.touch,
            safe_top=device.safe_top,
            safe_bottom=device.safe_bottom,
            scrolling_known=False,
        )

    @property
    def is_blank(self) -> bool:
        top, bottom = (round(inset * self.device.scale) for inset in (self.device.safe_top, self.device.safe_bottom))
        graded = self.picture.pixels[top : -bottom or None : 2, ::2]
        return not graded.size or bool((graded.max(axis=0).max(axis=0) - graded.min(axis=0).min(axis=0)).max() <= 4)

    @property
    def theme(self) -> str:
        margins = self.picture.pixels[::16, [8, -9]]
        return "dark" if np.median(margins.max(axis=2)) < 64 else "light"


class Stills:
    def __init__(self, folder: RunFolder, secrets: Secrets | None = None) -> None:
        self._folder, self._secrets = folder, secrets or Secrets()
        self._stored: dict[Cell, StoredCell] = {}
        self._stems: set[str] = set()

    def add(
        self, still: Still, cell: Cell, kind: ScenarioKind, runtime: Mapping[str, float] | None, *notes: str | None
    ) -> None:
        """Raises MeasureError for a blank screen, and InputError for a tree that does not belong to it."""
        if still.is_blank:
            raise MeasureError("The screenshot is blank: it is one plain colour.")
        viewport = still.viewport
        nodes = fitted(still.tree, viewport.page, viewport.scale, still.tree_name) if still.tree else None
        canvas = Canvas(still.picture.pixels, viewport.scale, lossy=still.picture.lossy)
        found = find_elements(canvas, viewport, is_component=kind == "component")
        is_whole = not still.tree or still.tree.is_whole
        if nodes:
            judged = [node for node in nodes if found.is_judged(node.box)]
            check_content(judged, found.elements, viewport.page, still.tree_name)
            found = replace(found, elements=with_tree(found.elements, nodes, canvas, viewport, is_whole=is_whole))
        cell, stem = self._unique(cell)
        shot = self._folder.write(f"{runfolder.SCREENSHOTS}/{stem}.png", still.picture.png)
        tree = f"{runfolder.SNAPSHOTS}/tree-{stem}.json"
        stored = StoredCell(
            cell=cell,
            kind=kind,
            shot=shot,
            screen=f"{runfolder.SCREENS}/{stem}.json",
            tree=self._folder.write_json(tree, self._secrets.masked(outline(nodes))) if nodes else None,
            runtime=dict(runtime) if runtime else None,
            notes=tuple(filter(None, (still.note, None if is_whole else MAY_BE_CUT, *notes))),
        )
        layout = replace(arranged(found, viewport, shot, has_tree=bool(nodes)), lossy=canvas.lossy)
        self._folder.write_json(stored.screen, self._secrets.masked(layout))
        self._stored[cell] = stored

    def _unique(self, cell: Cell) -> tuple[Cell, str]:
        """Two screenshots with one name are two cells."""
        own, number = cell, 1
        while own in self._stored or _stem(own, number) in self._stems:
            number += 1
            own = replace(cell, scenario=f"{cell.scenario}-{number}") if cell in self._stored else cell
        self._stems.add(_stem(own, number))
        return own, _stem(own, number)

    def finish(self) -> list[StoredCell]:
        """The cells in their order. A screen that was taken at two text sizes also tells how far its text grows."""
        for cell, large in self._stored.items():
            at_default = (self._stored.get(replace(cell, content_size=size)) for size in ("default", "large"))
            if cell.enlarged and (plain := next(filter(None, at_default), None)):
                layouts = {each.screen: read_layout(self._folder, each.screen) for each in (plain, large)}
                if all(sizes := list(map(_body_size, layouts.values()))):
                    growth = 1 + (sizes[1] / sizes[0] - 1) / (BODY_SIZES.get(cell.content_size, 40) / 17 - 1)
                    for path, layout in layouts.items():
                        self._folder.write_json(path, _with_growth(layout, round(growth, 2)))
        return list(self._stored.values())


def _stem(cell: Cell, number: int) -> str:
    parts = (slug(cell.scenario) or "screen", slug(cell.device), slug(cell.content_size), slug(cell.theme))
    return "_".join((*parts, *([str(number)] if number > 1 else [])))


def _body_size(layout: Layout) -> float:
    sizes = [each.text.size for each in layout.elements if each.text for _ in each.text.content[:80]]
    return median(sizes) if sizes else 0.0


def _with_growth(layout: Layout, growth: float) -> Layout:
    elements = (
        replace(each, text=replace(each.text, growth=growth)) if each.text else each for each in layout.elements
    )
    return replace(layout, elements=tuple(elements))
