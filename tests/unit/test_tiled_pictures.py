from PIL import Image

from drawn import phone, png
from uxgauge.capture.web.probes.views.check import looks_tiled


def test_a_small_frame_that_was_repeated_is_noticed():
    small, tiled = phone(scale=1)[0], Image.new("RGB", (3 * 402, 3 * 874))
    for tile in range(9):
        tiled.paste(small, (tile % 3 * 402, tile // 3 * 874))
    assert looks_tiled(png(tiled), 402)


def test_a_sharp_a_small_and_a_striped_picture_are_not_tiled():
    stripes = Image.linear_gradient("L").resize((3 * 402, 3 * 874)).convert("RGB")
    assert not any(looks_tiled(png(each), 402) for each in (phone()[0], phone(scale=1)[0], stripes))
