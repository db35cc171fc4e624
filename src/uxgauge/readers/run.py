"""A run folder that uxgauge wrote: its manifest, and a Screen for each cell."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from uxgauge import runfolder
from uxgauge.model.errors import InputError
from uxgauge.model.findings import Finding
from uxgauge.model.fixes import Fixes
from uxgauge.model.flows import FlowRun
from uxgauge.model.keyboard import Keyboard
from uxgauge.model.locations import CellSources
from uxgauge.model.omitted import StoredReward, restored
from uxgauge.model.scores import REWARD_FORMAT, Reward
from uxgauge.model.screen import Layout, Screen
from uxgauge.model.source import Source
from uxgauge.model.wording import shortened
from uxgauge.readers.text import decode_json, decode_text, read_bytes, read_json
from uxgauge.runfolder import Manifest, RunFolder, StoredCell
from uxgauge.upgrade.rewards import upgraded

if TYPE_CHECKING:
    from uxgauge.model.screen import Pixels


class _Version(Struct):
    format: int = 0


def read_manifest(folder: RunFolder) -> Manifest:
    path = folder.root / runfolder.MANIFEST
    if not path.is_file():
        raise InputError(f"{folder.root} is not a run folder: it has no {path.name}. To measure a site, use `audit`.")
    data = folder.read(runfolder.MANIFEST)
    if (version := decode_json(data, _Version, path).format) > runfolder.FORMAT:
        raise InputError(f"{path} has format {version}, and this uxgauge reads up to {runfolder.FORMAT}. Upgrade it.")
    return decode_json(data, Manifest, path)


def read_flows(folder: RunFolder, manifest: Manifest) -> tuple[FlowRun, ...]:
    if manifest.flows is None:
        return ()
    return read_json(folder.path(manifest.flows), tuple[FlowRun, ...])


def read_stored_source(folder: RunFolder, manifest: Manifest) -> Source | None:
    return read_json(folder.path(manifest.source), Source) if manifest.source else None


def read_screen(
    folder: RunFolder, stored: StoredCell, flows: Sequence[FlowRun] = (), source: Source | None = None
) -> Screen:
    """Pictures are decoded when they are first asked for, and only the last few are kept."""
    from uxgauge.measure.dialog import in_front  # it loads numpy, which `check` does without

    layout = in_front(read_layout(folder, stored.screen))
    picture = lru_cache(maxsize=4)(partial(read_picture, folder))
    return Screen(
        cell=stored.cell,
        layout=layout,
        shot=stored.shot,
        picture=picture,
        kind=stored.kind,
        runtime=stored.runtime,
        keyboard=read_keyboard(folder, stored.keyboard) if stored.keyboard else None,
        dead_links=stored.dead_links,
        source=source.facts if source else None,
        flows=tuple(flow for flow in flows if flow.device == stored.cell.device),
    )


def read_keyboard(folder: RunFolder, path: str) -> Keyboard:
    return read_json(folder.path(path), Keyboard)


def read_sources(folder: RunFolder, stored: StoredCell) -> CellSources:
    if stored.sources is None:
        return CellSources()
    return read_json(folder.path(stored.sources), CellSources)


def read_layout(folder: RunFolder, path: str) -> Layout:
    layout = read_json(folder.path(path), Layout)
    for each in (layout, *(sample.layout for sample in layout.samples)):
        _refuse_damaged(each, folder.root / path)
    return layout


def _refuse_damaged(layout: Layout, file: Path) -> None:
    elements = layout.elements
    if not (_is_forest([each.parent for each in elements]) and _is_forest([each.scroller for each in elements])):
        raise InputError(f"{file} is damaged: an element lies within itself, or within none that exists.")
    if layout.viewport.safe.short_side < 1:
        raise InputError(f"{file} is damaged: its viewport has no size.")


def _is_forest(outer: Sequence[int | None]) -> bool:
    """Whether each chain of indices ends. Scorers follow them without looking back."""
    rooted: set[int | None] = {None}
    for start in range(len(outer)):
        chain: set[int] = set()
        at: int | None = start
        while at is not None and at not in rooted:
            if at in chain or not 0 <= at < len(outer):
                return False
            chain.add(at)
            at = outer[at]
        rooted |= chain
    return True


def read_picture(folder: RunFolder, path: str) -> Pixels:
    import numpy as np
    from PIL import Image

    try:
        with Image.open(BytesIO(folder.read(path))) as image:
            return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{folder.root / path} is not a whole, readable image.") from error


def read_reward(path: Path) -> Reward:
    data = read_bytes(path)
    if (version := decode_json(data, _Version, path).format) > REWARD_FORMAT:
        raise InputError(f"{path} has format {version}, and this uxgauge reads up to {REWARD_FORMAT}. Upgrade it.")
    if not version:
        raise InputError(f"{path} is not a reward.json of uxgauge's: it has no format.")
    report = restored(decode_json(data, StoredReward, path))
    named = {cell for each in report.defects for cell in each.cells}
    if unknown := (named | {each.id for each in [report.worst_cell] if each}) - {each.id for each in report.cells}:
        raise InputError(f"{path} is damaged: it speaks of the cell {shortened(min(unknown), 80)}, which it lacks.")
    return upgraded(report)


def read_fixes(folder: RunFolder) -> Fixes | None:
    """None for a run that ``fix`` did not make."""
    path = folder.path(runfolder.FIXES)
    return read_json(path, Fixes) if path.is_file() else None


def read_findings(folder: RunFolder) -> tuple[Finding, ...]:
    lines = [line for line in decode_text(folder.read(runfolder.FINDINGS)).split("\n") if line.strip()]
    return tuple(decode_json(line.encode(), Finding, folder.root / runfolder.FINDINGS) for line in lines[1:])
