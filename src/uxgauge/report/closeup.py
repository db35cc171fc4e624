"""One defect in full, with a picture of its place."""

from collections.abc import Sequence
from io import BytesIO

from msgspec import Struct
from PIL import Image, ImageDraw

from uxgauge.model.errors import InputError
from uxgauge.model.locations import SourceLocation
from uxgauge.model.scores import Defect, Level, Reward
from uxgauge.model.wording import shortened
from uxgauge.report.causes import Cause, by_cause
from uxgauge.report.html.album import Pictures
from uxgauge.report.html.screens import CellPictures, Spot

LONGEST_TEXT, MOST_OTHERS, MOST_CELLS = 600, 10, 8
LONGEST_SIDE = 1024
"""In pixels. A model shrinks a larger picture anyway."""
ZOOM, MARK, PEER_MARK, MARK_GAP = 2, "#e5002b", "#7a5af0", 3


class Closeup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    rule: str
    level: Level
    locator: str
    cells: tuple[str, ...]
    message: str
    fix: str
    gain: float
    """What fixing its cause yields, with all the elements that have it."""
    widths: tuple[int, int] | None = None
    sources: tuple[SourceLocation, ...]
    elements: int
    others: dict[str, str]
    """The ids and the locators of the first other elements with the same cause."""


def find_defect(report: Reward, name: str) -> tuple[Defect, Cause]:
    """By its id, or the first of a rule."""
    causes = by_cause(report.defects)
    for cause in causes:
        for defect in cause.defects:
            if name in (defect.id, defect.rule):
                return defect, cause
    raise InputError(f"The run has no defect with the id or the rule {shortened(name, 80)!r}.")


def closeup(defect: Defect, cause: Cause) -> Closeup:
    others: Sequence[Defect] = [each for each in cause.places if each.locator != defect.locator]
    return Closeup(
        id=defect.id,
        rule=defect.rule,
        level=defect.level,
        locator=shortened(defect.locator, LONGEST_TEXT),
        cells=defect.cells[:MOST_CELLS],
        message=shortened(defect.message, LONGEST_TEXT),
        fix=shortened(defect.fix, LONGEST_TEXT),
        gain=round(cause.gain, 2),
        widths=defect.widths,
        sources=defect.sources,
        elements=len(cause.places),
        others={each.id: shortened(each.locator, LONGEST_TEXT // 3) for each in others[:MOST_OTHERS]},
    )


def marked_crop(report: Reward, defect: Defect, pictures: Pictures) -> bytes:
    """A PNG of its place with a mark. Where it has no place, that is the cell's first screen."""
    views = [CellPictures(pictures, each) for each in report.cells if each.id == defect.cells[0]]
    spot: Spot | None = views[0].of_defect(defect)
    picture = spot.picture if spot else views[0].first
    image = pictures.open(picture.path)
    if spot:
        scale, window = image.width / picture.box.width, spot.crop
        corners = (window.x * scale, window.y * scale, min(window.right * scale, image.width))
        area = (*corners, min(window.bottom * scale, image.height))
        image = image.resize((round(window.width * ZOOM), round(window.height * ZOOM)), box=area)
        peers = ((each, PEER_MARK, ZOOM) for each in spot.peers if each & window)
        if spot.pointed and spot.arrow:
            ImageDraw.Draw(image).polygon([((x - window.x) * ZOOM, (y - window.y) * ZOOM) for x, y in spot.arrow], MARK)
        for box, color, width in () if spot.pointed else (*peers, (spot.box, MARK, 2 * ZOOM)):
            mark = (box.grown(MARK_GAP, MARK_GAP) & window or window).moved(-window.x, -window.y)
            edges = [each * ZOOM for each in (mark.x, mark.y, mark.right, mark.bottom)]
            ImageDraw.Draw(image).rectangle(edges, outline=color, width=width)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()
