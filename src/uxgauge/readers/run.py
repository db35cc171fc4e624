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
from uxgauge.model.flows import FlowRun
from uxgauge.model.scores import REWARD_FORMAT, Reward
from uxgauge.model.screen import Layout, Screen
from uxgauge.model.source import Source
from uxgauge.readers.text import decode_json, decode_text, read_bytes
from uxgauge.runfolder import Manifest, RunFolder, StoredCell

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
    return decode_json(folder.read(manifest.flows), tuple[FlowRun, ...], folder.root / manifest.flows)


def read_stored_source(folder: RunFolder, manifest: Manifest) -> Source | None:
    return decode_json(folder.read(manifest.source), Source, folder.root / manifest.source) if manifest.source else None


def read_screen(
    folder: RunFolder, stored: StoredCell, flows: Sequence[FlowRun] = (), source: Source | None = None
) -> Screen:
    """Pictures are decoded when they are first asked for, and only the last few are kept."""
    layout = decode_json(folder.read(stored.screen), Layout, folder.root / stored.screen)
    picture = lru_cache(maxsize=4)(partial(read_picture, folder))
    return Screen(
        cell=stored.cell,
        layout=layout,
        shot=stored.shot,
        picture=picture,
        kind=stored.kind,
        runtime=stored.runtime,
        source=source.facts if source else None,
        flows=tuple(flow for flow in flows if flow.device == stored.cell.device),
    )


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
    return decode_json(data, Reward, path)


def read_findings(folder: RunFolder) -> tuple[Finding, ...]:
    lines = [line for line in decode_text(folder.read(runfolder.FINDINGS)).split("\n") if line.strip()]
    return tuple(decode_json(line.encode(), Finding, folder.root / runfolder.FINDINGS) for line in lines[1:])
