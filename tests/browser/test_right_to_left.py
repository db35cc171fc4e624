"""A wide page that runs from right to left begins left of 0, and the browser counts some things from there."""

from io import BytesIO

import pytest
from PIL import Image

from audits import HEAD, audit
from tabs import in_tabs
from uxgauge.model.geometry import Box

NAVY = (17, 34, 51)
PAGE = f"""{HEAD}<style>html {{ direction: rtl }} body {{ margin: 0 }}</style>
<aside style="position: fixed; inset: 0 0 0 auto; width: 250px; translate: 260px">A closed drawer with its words</aside>
<main><div style="width: 100px; height: 100px; background: rgb{NAVY}"></div><h1>Parcels</h1>
<div id=wide style="width: calc(100% + 150px); background: #cde">Two parcels arrive today</div></main>"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "page.html").write_text(PAGE)
    return tmp_path / "page.html"


def test_a_closed_drawer_stays_closed(file, tmp_path):
    defects = audit(file, out=tmp_path / "run", devices=["Desktop"], keyboard=False).report.defects
    assert [(each.rule, each.locator) for each in defects if each.level == "broken"] == [
        ("horizontal-overflow", "#wide")
    ]


def test_a_picture_shows_the_place_that_it_is_said_to_show(file):
    async def pictures(tab):
        box, half = await tab.quick_screenshot(0.5)
        return box, half, await tab.part_screenshot(Box(300, 0, 100, 100), await tab.layout_metrics())

    [(box, *pngs)] = in_tabs([file.as_uri()], pictures)
    half, part = (Image.open(BytesIO(each)).convert("RGB") for each in pngs)
    assert (box, half.getpixel((175, 25)), part.getcolors()) == (Box(0, 0, 400, 700), NAVY, [(10_000, NAVY)])
