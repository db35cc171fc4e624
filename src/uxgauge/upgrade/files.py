"""The files of a run folder that 0.1 or 0.2 wrote. Their manifests have no list of them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import MsgspecError, Struct, json

from uxgauge import runfolder
from uxgauge.config.plan import slug
from uxgauge.model.errors import InputError
from uxgauge.runfolder import RunFolder

_OF_A_CELL = (
    rf"{runfolder.SCREENSHOTS}/(.+)\.png",
    rf"{runfolder.SNAPSHOTS}/(?:axe|tree)-(.+)\.json",
    rf"{runfolder.SCREENS}/(.+?)(?:-keyboard|-sources)?\.json",
    rf"{runfolder.VIEWS}/(.+)/(?:(?:at-\d+|spaced|keyboard|dialog)-)?\d+(?:-bare)?\.png",
)
_OF_A_FLOW = (
    rf"{runfolder.SCREENSHOTS}/(.+)_(?:\d\d+|end)\.png",
    rf"{runfolder.SNAPSHOTS}/(.+)_(?:\d\d+|end)\.json",
    rf"{runfolder.VIEWS}/(.+)/dialog-\d+\.png",
)
_FLOW_NAME = "flows."


class _Cell(Struct):
    shot: str
    screen: str
    tree: str | None = None


class _Failure(Struct):
    cell: str


class _Flow(Struct):
    name: str
    device: str


class _Names(Struct):
    flows: str | None = None
    cells: tuple[_Cell, ...] = ()
    failures: tuple[_Failure, ...] = ()


def holds_replaced_run(draft: Path) -> bool:
    """Those releases kept the run that they were replacing in their draft, where a killed process left it."""
    return (draft / ".replaced").exists()


def files_by_name(folder: RunFolder, present: list[str]) -> Iterator[str]:
    """They are known by the names of the run's cells and flows, failed ones too."""
    names = _Names()
    with suppress(InputError, MsgspecError, ValueError):
        names = json.decode(folder.read(runfolder.MANIFEST), type=_Names)
    yield runfolder.CONSOLE
    yield from filter(None, (path for each in names.cells for path in (each.shot, each.screen, each.tree)))
    if runfolder.FIXES in present:
        yield from (runfolder.FIXES, runfolder.FIXES_CSS, runfolder.FIXES_PATCH)
    cells, flows = {PurePosixPath(each.shot).stem for each in names.cells}, list[_Flow]()
    with suppress(InputError, MsgspecError, ValueError):
        flows += json.decode(folder.read(names.flows), type=list[_Flow]) if names.flows else ()
    for failure in names.failures:
        device, _, rest = failure.cell.partition("/")
        if rest.startswith(_FLOW_NAME):
            flows.append(_Flow(rest.removeprefix(_FLOW_NAME), device))
        scenario, *setup = rest.rsplit("/", 2)
        cells.add("_".join((slug(scenario), slug(device), *setup)))
    walks = {f"{kind}_{slug(each.name)}_{slug(each.device)}" for each in flows for kind in ("flow", "onboarding")}
    for stems, patterns in ((cells, _OF_A_CELL), (walks, _OF_A_FLOW)):
        matches = (re.fullmatch(pattern, path) for pattern in patterns for path in present)
        yield from (match[0] for match in matches if match and match[1] in stems)
