"""Pictures of the screen while keys are pressed, and what differs between two of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from itertools import count

from PIL import Image, ImageChops

from uxgauge import runfolder
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Picture
from uxgauge.runfolder import RunFolder

SURROUNDINGS = (240, 140)
"""The points beside and above an element that its stored picture shows."""

Save = Callable[[bytes], str]
"""Stores a PNG, and returns its path in the run folder."""


def numbered(folder: RunFolder, stem: str, name: str) -> Save:
    """Stores pictures among the views of a cell or a flow."""
    numbers = count(1)
    return lambda png: folder.write(f"{runfolder.VIEWS}/{stem}/{name}-{next(numbers)}.png", png)


async def surroundings(tab: Tab, rect: Box, save: Save) -> Picture | None:
    """As ``Screenshot.stored`` gives it, but without picturing the whole screen. None if the element is not on it."""
    metrics, device = await tab.layout_metrics(), tab.setup.device
    fixed, visual = metrics["cssLayoutViewport"], metrics["cssVisualViewport"]
    zoom = visual.get("scale", 1.0)
    box = _on_page(rect, (fixed["pageX"], fixed["pageY"]), zoom)
    screen = Box(visual["pageX"] * zoom, visual["pageY"] * zoom, device.width, device.height)
    if not (box & screen and (part := box.grown(*SURROUNDINGS) & screen)):
        return None
    frame = Box.between(*map(round, (part.x, part.y, part.right, part.bottom)))
    return Picture(save(await tab.part_screenshot(frame, metrics)), frame, box.rounded())


def _on_page(rect: Box, origin: tuple[float, float], zoom: float) -> Box:
    return Box((rect.x + origin[0]) * zoom, (rect.y + origin[1]) * zoom, rect.width * zoom, rect.height * zoom)


@dataclass(frozen=True)
class Screenshot:
    """The screen, at one pixel to the point. Rectangles are as the page's scripts measure them."""

    frame: Box
    png: bytes
    origin: tuple[float, float]
    """Where on the page the rectangles count from, in CSS pixels."""
    zoom: float

    @classmethod
    async def of(cls, tab: Tab) -> "Screenshot":
        metrics = await tab.layout_metrics()
        fixed, zoom = metrics["cssLayoutViewport"], metrics["cssVisualViewport"].get("scale", 1.0)
        return cls(*await tab.quick_screenshot(metrics=metrics), (fixed["pageX"], fixed["pageY"]), zoom)

    @cached_property
    def _image(self) -> Image.Image:
        return Image.open(BytesIO(self.png)).convert("RGB")

    def _on_page(self, rect: Box) -> Box:
        return _on_page(rect, self.origin, self.zoom)

    def _corners(self, box: Box) -> tuple[int, int, int, int]:
        part = ((box & self.frame) or Box(self.frame.x, self.frame.y, 0, 0)).moved(-self.frame.x, -self.frame.y)
        return round(part.x), round(part.y), round(part.right), round(part.bottom)

    def changed_pixels(
        self, other: "Screenshot", by: int, *, inside: Box | None = None, outside: Iterable[Box] = ()
    ) -> int:
        """How many pixels differ by more than ``by`` of 255 in some channel."""
        if self.png == other.png:
            return 0
        difference = ImageChops.difference(self._image, other._image)
        for rect in outside:
            difference.paste(0, self._corners(self._on_page(rect).grown(1, 1)))
        if inside:
            difference = difference.crop(self._corners(self._on_page(inside)))
        if not (changed := difference.getbbox()):
            return 0
        red, green, blue = difference.crop(changed).split()
        return sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[by + 1 :])

    def stored(self, rect: Box, save: Save) -> Picture:
        """The element and its surroundings, or the whole screen if the element is not on it."""
        box = self._on_page(rect)
        if not (part := box & self.frame):
            return Picture(save(self.png), self.frame, self.frame)
        corners, file = self._corners(part.grown(*SURROUNDINGS)), BytesIO()
        self._image.crop(corners).save(file, "PNG", compress_level=1)
        frame = Box.between(*corners).moved(self.frame.x, self.frame.y)
        return Picture(save(file.getvalue()), frame.rounded(), box.rounded())
