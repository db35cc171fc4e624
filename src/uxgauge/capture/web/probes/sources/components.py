"""Where development builds of React, Vue and Svelte say that elements are written."""

import json
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import source_of
from uxgauge.capture.web.probes.sources.maps import Generated, follow
from uxgauge.model.wording import shortened
from uxgauge.readers.sources.markup import Frame

LONGEST_NAME = 80


class _Told(Struct, frozen=True):
    """It comes from the page's own world, so it is only a claim."""

    file: str = ""
    script: str = ""
    line: int = 0
    column: int = 0
    component: str = ""


class _Answer(Struct, frozen=True):
    frames: list[list[_Told]]
    maps: dict[str, str]
    """By their scripts; empty where the page does not have that script."""

    def generated(self, told: _Told) -> Generated | None:
        is_mapped = told.script and "/node_modules/" not in told.script and self.maps.get(told.script) != ""
        return Generated(told.script, self.maps.get(told.script, ""), told.line, told.column) if is_mapped else None


async def frames_of(tab: Tab, paths: Sequence[Sequence[int]]) -> list[list[Frame]]:
    """For each element, from its own tag outward. A frame that is not known has no file."""
    text = await tab.in_own_world(source_of(Path(__file__).with_suffix(".js")), json.dumps(paths))
    try:
        answer = msgspec.json.decode(str(text), type=_Answer)
    except (msgspec.DecodeError, UnicodeError):
        answer = _Answer([], {})
    if len(answer.frames) != len(paths):
        return [[] for _ in paths]
    mapped = await follow(tab, filter(None, (answer.generated(each) for own in answer.frames for each in own)))

    def frame(each: _Told) -> Frame:
        component = shortened(each.component, LONGEST_NAME)
        if (place := answer.generated(each)) and (found := mapped.get(place)):
            return Frame(found.source, found.line, found.column, component, found.text)
        return Frame(each.file, 0 if each.script else each.line, each.column, component)

    return [list(map(frame, own)) for own in answer.frames]
