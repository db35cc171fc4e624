"""Places each defect on the picture that shows it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from uxgauge.model.geometry import Box
from uxgauge.model.scores import CellScore, Defect
from uxgauge.model.screen import Layout
from uxgauge.report.html.album import Album, Picture, Pictures

MOST_VIEWS, MOST_OUTLINES = 4, 60
CROP = Box(0, 0, 300, 150)


@dataclass
class Shot:
    picture: Picture
    outlines: list[tuple[Defect, Box]] = field(default_factory=list)
    """With boxes from the picture's own corner."""


def shots_of(cell: CellScore, defects: Iterable[Defect], source: Pictures, album: Album) -> list[Shot]:
    """The first screen, then the scroll positions with the costliest defects. Give those in the order of their cost."""
    layout = source.layout(cell.id)
    first = layout.viewport.box if layout.css else layout.viewport.page
    shots = {0: Shot(album.add(source, cell.shot, first))}
    views = _Views(layout, first)
    outlined = 0
    for defect in defects:
        at = views.showing(defect)
        if defect.box is None or at is None or outlined >= MOST_OUTLINES:
            continue
        if at not in shots and len(shots) < MOST_VIEWS:
            shots[at] = Shot(album.add(source, layout.views[at].image, layout.views[at].box, sharpness=1))
        if at in shots and (part := defect.box & (frame := shots[at].picture.box)):
            shots[at].outlines.append((defect, part.moved(-frame.x, -frame.y).rounded()))
            outlined += 1
    for shot in shots.values():
        shot.outlines.sort(
            key=lambda outline: -outline[1].area
        )  # so that a small one can be reached within a large one
    return sorted(shots.values(), key=lambda shot: (shot is not shots[0], shot.picture.box.y))


class _Views:
    def __init__(self, layout: Layout, first: Box) -> None:
        self._boxes = [first, *(view.box for view in layout.views[1:])]
        self._by_key = {each.identity: each for each in layout.elements}

    def showing(self, defect: Defect) -> int | None:
        """A text knows its view. Anything else goes by its box, unless it is known to be out of sight at first."""
        if (box := defect.box) is None:
            return None
        element = self._by_key.get(defect.key)
        for line in element.text.lines if element and element.text else ():
            if line.view is not None and line.box & box:
                return line.view
        start = 1 if element and not element.shown and len(self._boxes) > 1 else 0
        best = max(range(start, len(self._boxes)), key=lambda at: box.share_in(self._boxes[at]))
        return best if box & self._boxes[best] else None


def crop_of(defect: Defect, shots: Sequence[Shot]) -> tuple[Picture, Box, Box] | None:
    """The picture, the window around the defect, and its outline."""
    for shot in shots:
        for box in (box for other, box in shot.outlines if other.id == defect.id):
            frame = shot.picture.box
            width = min(frame.width, max(CROP.width, box.width + 32, (box.height + 32) * CROP.width / CROP.height))
            height = min(frame.height, width * CROP.height / CROP.width)
            x = min(max(box.centre[0] - width / 2, 0), frame.width - width)
            y = min(max(min(box.centre[1] - height / 2, box.y - 16), 0), frame.height - height)
            return shot.picture, Box(x, y, width, height).rounded(), box
    return None
