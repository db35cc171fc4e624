"""Follows source maps, with trace-mapping, in our isolated world."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script
from uxgauge.readers.sources.styles import Mapped

_VENDOR = Path(__file__).parents[4] / "vendor" / "trace-mapping"
_JS = Script.beside(
    __file__, *(_VENDOR / f"{name}.umd.js" for name in ("resolve-uri", "sourcemap-codec", "trace-mapping"))
)


class Generated(NamedTuple):
    """A place in what was served."""

    url: str
    map_url: str
    """Empty for a script, which is then fetched to find it."""
    line: int
    column: int


class _Traced(Struct, frozen=True):
    places: list[tuple[str, int, int] | None]
    texts: dict[str, str | None]


async def follow(tab: Tab, places: Iterable[Generated], later: Iterable[Generated] = ()) -> dict[Generated, Mapped]:
    """Without those that no map leads from. Reading a map is slow, so the ``later`` places are followed with them."""
    known, wanted = tab.known.mapped, list(places)
    async with tab.known.following_maps:
        if new := [each for each in wanted if each not in known]:
            files = {each.url for each in new}
            new += (each for each in later if each.url in files and each not in known)
            known |= dict.fromkeys(new) | await _trace(tab, new)
    return {each: known[each] for each in wanted if known[each]}


async def _trace(tab: Tab, places: Iterable[Generated]) -> dict[Generated, Mapped]:
    by_map: dict[tuple[str, str], list[Generated]] = defaultdict(list)
    for place in dict.fromkeys(places):
        by_map[place.url, place.map_url].append(place)
    if not by_map:
        return {}
    requests = [(*name, [(each.line, each.column) for each in own]) for name, own in by_map.items()]
    try:
        answers = msgspec.json.decode(await tab.call(_JS, "trace", requests), type=list[_Traced])
    except msgspec.DecodeError:
        return {}
    return {
        place: Mapped(*found, answer.texts.get(found[0]))
        for own, answer in zip(by_map.values(), answers, strict=True)
        for place, found in zip(own, answer.places, strict=True)
        if found
    }
