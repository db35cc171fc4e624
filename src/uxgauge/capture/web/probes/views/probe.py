"""Pictures of the whole page, taken as a user would see it: by scrolling.

Chromium's own full-page screenshot resizes the viewport, drops touch emulation and leaves other sites' frames blank,
and it cannot see into an element that scrolls. So each view is one scroll position, pictured with and without its
text. Lines that no view shows are judged by their declared colours.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.stillness import steady_screenshot
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import layout as layout_probe
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.views.check import looks_unpainted
from uxgauge.capture.web.probes.views.plan import WHOLE, Planner, Stop
from uxgauge.model.element import Element
from uxgauge.model.screen import Layout, View
from uxgauge.model.wording import counted
from uxgauge.readers.dom import preferences
from uxgauge.readers.dom.page import Page

_JS = Script.beside(__file__)
MAX_VIEWS = 16
SHARP_SCALE = 2.0
"""At this many pixels to the point, the strokes of small text cover whole pixels, and so show their true colour."""


class Views(Struct, frozen=True):
    views: tuple[View, ...]
    pictured: dict[int, dict[int, int]]
    """The index of the view that shows each line, by the element's index and the line's."""


class _Pair(Struct, frozen=True):
    stop: Stop
    """Where the scroller really stood, with the lines that were in sight there."""
    image: bytes
    bare: bytes | None
    doubtful: bool
    """One of the two pictures may have been taken before the view was painted."""


async def _gather(subject: Subject) -> Views:
    """It leaves the page's text erased."""
    page = await subject.get(layout_probe.PROBE)
    planner = Planner(page.layout)
    if len(stops := planner.stops()) > MAX_VIEWS:
        subject.notes.append(
            f"{MAX_VIEWS} of the page's {len(stops)} screens are pictured. Other text goes by its declared colours."
        )
    found = await _take(subject, page, planner, stops[:MAX_VIEWS], "", subject.still_picture)
    if undecided := _count_undecided(page.layout.elements, found.pictured):
        subject.notes.append(
            f"The contrast of {counted(undecided, 'text')} is undecided: no picture shows it, and its colours are not "
            "plain ones."
        )
    return found


async def pictured_at(subject: Subject, page: Page, stops: Sequence[Stop], name: str) -> Layout:
    """The layout of a page that a state has changed, with views at these stops. ``name`` starts their files."""
    found = await _take(subject, page, Planner(page.layout), stops, f"{name}-")
    await _undo(subject)
    return _store(page, found)


async def with_erased_known(tab: Tab, page: Page) -> Page:
    """Says of each text whether the pictures without text really lack it, which ``pictured_at`` takes for granted."""
    await tab.in_every_frame(_JS, "eraseText")
    snapshot = await tab.snapshot(preferences.PROPERTIES, with_boxes=False)
    await tab.in_every_frame(_JS, "restoreText")
    return preferences.with_erased(page, snapshot)


async def _take(
    subject: Subject, page: Page, planner: Planner, stops: Sequence[Stop], prefix: str, first: bytes | None = None
) -> Views:
    """``first`` is a quick screenshot of the first stop, where there is one already."""
    tab, save = subject.tab, subject.write_picture
    await tab.in_every_frame(_JS, "prepare", any(each.distance for each in stops))
    camera = _Camera(tab, page, planner, _Scroller(tab, page))
    pairs = await camera.take(dict(enumerate(stops)), steady=False, first=first)
    if doubtful := {number: stops[number] for number, pair in pairs.items() if pair.doubtful}:
        await tab.in_every_frame(_JS, "restoreText")
        pairs |= await camera.take(doubtful, steady=True)
    views = []
    pictured: dict[int, dict[int, int]] = defaultdict(dict)
    for number, pair in sorted(pairs.items()):
        box = page.layout.viewport.box.moved(0, pair.stop.distance).rounded()
        bare = save(f"{prefix}{number}-bare", pair.bare) if pair.bare else None
        views.append(View(box=box, image=save(f"{prefix}{number}", pair.image), bare=bare))
        for line in pair.stop.lines:
            pictured[line.element][line.number] = number
    return Views(tuple(views), dict(pictured))


def _count_undecided(elements: Sequence[Element], pictured: Mapping[int, Mapping[int, int]]) -> int:
    return sum(
        any(line.visible for line in element.text.lines)
        for at, element in enumerate(elements)
        if element.text and element.visible and not (element.text.color and element.text.background)
        if not (element.cover and element.cover.kind == "overlay")
        if pictured.get(at, {}).keys() <= {WHOLE}
    )


class _Camera:
    def __init__(self, tab: Tab, page: Page, planner: Planner, scroller: "_Scroller") -> None:
        self._tab, self._layout, self._planner, self._scroller = tab, page.layout, planner, scroller

    async def take(self, stops: Mapping[int, Stop], *, steady: bool, first: bytes | None = None) -> dict[int, _Pair]:
        """Pictures each stop with its text, then without. With ``steady``, each picture must come twice alike."""
        taken = [
            (number, await self._picture(stop, steady, None if number else first)) for number, stop in stops.items()
        ]
        await self._tab.in_every_frame(_JS, "eraseText")
        pairs = {}
        for number, (reached, image) in reversed(taken):
            again, bare = await self._picture(stops[number], steady)
            stop = self._as_reached(stops[number], reached)
            pairs[number] = self._compared(stop, image, bare) if again == reached else _Pair(stop, image, None, False)
        await self._scroller.go(Stop(None, 0, []))
        return pairs

    async def _picture(self, stop: Stop, steady: bool, known: bytes | None = None) -> tuple[float, bytes]:
        reached = await self._scroller.go(stop)
        texts = (self._layout.elements[line.element].text for line in stop.lines)
        scale = SHARP_SCALE if any(text and not (text.color or text.disabled) for text in texts) else 1.0
        if known and scale == 1:
            return reached, known
        png = await steady_screenshot(self._tab, scale) if steady else None
        return reached, png or (await self._tab.quick_screenshot(scale))[1]

    def _as_reached(self, stop: Stop, distance: float) -> Stop:
        if distance == stop.distance:
            return stop
        moved = replace(stop, distance=distance)
        return replace(moved, lines=[line for line in stop.lines if self._planner.shows(moved, line)])

    def _compared(self, stop: Stop, image: bytes, bare: bytes) -> _Pair:
        whole = [
            (text, line.box)
            for line in stop.lines
            if (text := self._layout.elements[line.element].text) and line.number != WHOLE
            if line.box.holds(text.lines[line.number].box)
        ]
        view = self._layout.viewport.box.moved(0, stop.distance)
        return _Pair(stop, image, bare, looks_unpainted(image, bare, view, whole))


def _store(page: Page, found: Views) -> Layout:
    elements = (_with_views(element, found.pictured.get(at, {})) for at, element in enumerate(page.layout.elements))
    return replace(page.layout, elements=tuple(elements), views=found.views)


async def _undo(subject: Subject) -> None:
    await subject.tab.in_every_frame(_JS, "restore")


def _with_views(element: Element, views: dict[int, int]) -> Element:
    element = replace(element, view=views[WHOLE]) if WHOLE in views else element
    if not (element.text and views):
        return element
    lines = tuple(replace(line, view=views.get(number)) for number, line in enumerate(element.text.lines))
    return replace(element, text=replace(element.text, lines=lines))


class _Scroller:
    """Moves one scroller at a time, and puts the one before back."""

    def __init__(self, tab: Tab, page: Page) -> None:
        self._tab, self._page = tab, page
        self._moved: tuple[int | None, float] = (None, 0.0)

    async def go(self, stop: Stop) -> float:
        """How far the scroller really stands from where it began. Its limits can hold it back."""
        scroller, distance = self._moved
        if scroller != stop.scroller:
            await self._scroll(scroller, -distance)
            distance = 0.0
        distance = round(distance + await self._scroll(stop.scroller, stop.distance - distance), 2)
        self._moved = stop.scroller, distance
        return distance

    async def _scroll(self, scroller: int | None, points: float) -> float:
        if not points:
            return 0.0
        node = self._page.nodes[scroller or 0]
        node = next((child for child in node.children if child.is_root), node)
        moved: float = await self._tab.call_on(node.backend_id, _JS, "scrollBy", points / node.scale)
        return moved * node.scale


PROBE = Probe(phase=Phase.RESTYLES, gather=_gather, store=_store, undo=_undo)
