"""The variants that need no new load: longer words, and the switch of a theme. A scenario can ask for both."""

from pathlib import Path

from uxgauge.capture.web.loading.visit import Visit
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.states.replies import data_strings, replies_in

LONGER_TEXT = Script(Path(__file__).with_name("longer_text.js"))
DARK_THEME = Script(Path(__file__).with_name("dark_theme.js"))


async def put_in_variant(here: Visit) -> None:
    tab, scenario = here.tab, here.scenario
    if scenario.switch:
        await tab.call(DARK_THEME, "turnOn", scenario.switch)
    if scenario.longer_text:
        await lengthen(here)


async def lengthen(here: Visit) -> bool:
    """Whether the page has any words for it. Nobody translates what came as data."""
    return bool(await here.tab.call(LONGER_TEXT, "lengthen", data_strings(replies_in(here.recording))))
