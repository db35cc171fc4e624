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

    @property
    def generated(self) -> Generated | None:
        is_own = self.script and "/node_modules/" not in self.script
        return Generated(self.script, "", self.line, self.column) if is_own else None


async def frames_of(tab: Tab, paths: Sequence[Sequence[int]]) -> list[list[Frame]]:
    """For each element, from its own tag outward. A frame that is not known has no file."""
    answer = await tab.in_own_world(source_of(Path(__file__).with_suffix(".js")), json.dumps(paths))
    try:
        told = msgspec.json.decode(str(answer), type=list[list[_Told]])
    except (msgspec.DecodeError, UnicodeError):
        told = []
    if len(told) != len(paths):
        return [[] for _ in paths]
    mapped = await follow(tab, (each.generated for own in told for each in own if each.generated))

    def frame(each: _Told) -> Frame:
        component = shortened(each.component, LONGEST_NAME)
        if each.generated and (found := mapped.get(each.generated)):
            return Frame(found.source, found.line, found.column, component, found.text)
        return Frame(each.file, each.line, each.column, component)

    return [list(map(frame, own)) for own in told]
