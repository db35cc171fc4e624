"""The size at which an ``img`` draws its file."""

import re

from uxgauge.model.element import Bitmap
from uxgauge.readers.dom.tree import Node

_BLUR = re.compile(r"blur\(([\d.]+)px\)")


def bitmap_of(image: Node, natural: tuple[int, int]) -> Bitmap:
    assert image.css
    room, fit = image.content_box, image.css["object-fit"]
    across, down = (
        side / (image.scale or 1) / own for side, own in zip((room.width, room.height), natural, strict=True)
    )
    scales = {"cover": max(across, down), "contain": min(across, down), "scale-down": min(across, down, 1), "none": 1}
    has_choice = "srcset" in image.attributes or bool(image.parent and image.parent.tag == "picture")
    blur = _BLUR.search(image.css["filter"])
    return Bitmap(
        natural,
        (round(natural[0] * scales.get(fit, across), 1), round(natural[1] * scales.get(fit, down), 1)),
        any_size=has_choice or image.css["image-rendering"] in ("pixelated", "crisp-edges"),
        blur=float(blur[1]) if blur else 0.0,
    )
