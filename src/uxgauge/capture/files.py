"""Makes the cells of a run from screenshots that the user already has."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from uxgauge.capture.result import Captured
from uxgauge.capture.stills import Still, Stills
from uxgauge.model.errors import MeasureError
from uxgauge.model.scores import Failure
from uxgauge.model.screen import Cell, ScenarioKind, screen_and_locale
from uxgauge.model.wording import one_line
from uxgauge.readers.components import component_device, is_component
from uxgauge.readers.frames import unframed
from uxgauge.readers.image import read_image
from uxgauge.readers.shots import Shot
from uxgauge.readers.text import read_bytes
from uxgauge.readers.trees.formats import read_tree
from uxgauge.runfolder import RunFolder


def capture_files(shots: Sequence[Shot], folder: RunFolder, begin: Callable[[str], None]) -> Captured:
    stills, failures, files = Stills(folder), [], []
    for shot in shots:
        begin(shot.image.name)
        picture, frame_note = unframed(read_image(read_bytes(shot.image), shot.image), shot.image)
        tree = read_tree(read_bytes(shot.tree), shot.tree) if shot.tree else None
        kind = "component" if is_component(picture, shot) else _kind(shot.scenario)
        if kind == "component" and tree is None:
            still = Still(picture, *component_device(picture, shot.scale))
        else:
            still = Still.of(picture, tree, shot.scale, shot.tree)
        device, scenario = one_line(shot.device or still.device.name), one_line(shot.scenario)
        cell = Cell(device, scenario, one_line(shot.content_size), one_line(shot.theme or still.theme))
        try:
            stills.add(still, cell, kind, shot.runtime, frame_note, shot.note)
            files.append(shot.file and one_line(shot.file))
        except MeasureError as error:
            failures.append(Failure(cell.id, str(error)))
    cells = stills.finish()
    has_several = len({each.cell.scenario for each in cells}) > 1  # a lone screen's ids must not depend on its name
    cells = [
        replace(each, file=file, id_scope=each.cell.scenario if has_several else "")
        for each, file in zip(cells, files, strict=True)
    ]
    return Captured("", cells, None, failures)


def _kind(scenario: str) -> ScenarioKind:
    words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", screen_and_locale(scenario)[0])]
    return (
        "empty"
        if "empty" in words and "non" not in words and "not" not in words
        else "reading"
        if words == ["reading"]
        else "content"
    )
