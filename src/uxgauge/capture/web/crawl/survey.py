"""What a page links to and how it is built, for a crawl and for the hint at what a run left out."""

from typing import Literal

import msgspec
from msgspec import Struct

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script

SURVEY = Script.beside(__file__)
SHELL_TEXT = 200


class Link(Struct, frozen=True):
    url: str
    label: str = ""
    href: str = ""
    """As the markup has it."""
    place: Literal["menu", "title", "prose", ""] = ""
    row: int | None = None
    """Equal for the links of one row of a table or item of a list."""
    is_button: bool = False
    """It looks like one."""
    downloads: bool = False
    acts: bool = False
    """Its attributes ask for another method than GET, or for a confirmation."""


class Survey(Struct, frozen=True):
    url: str
    links: tuple[Link, ...]
    structure: frozenset[str] = frozenset()
    """The kinds of element that lay its content out."""
    scripted: bool = False
    asks_for_password: bool = False
    characters: int = 0
    text_hash: int = 0
    says_not_found: bool = False
    story_error: str = ""
    """What Storybook shows in place of a story."""

    @property
    def is_shell(self) -> bool:
        """Its HTML does not show what the page will look like."""
        return self.scripted and self.characters < SHELL_TEXT

    @property
    def fingerprint(self) -> int:
        """Equal for two pages with the same text and structure."""
        return hash((self.characters, self.text_hash, self.structure))


async def survey(tab: Tab, *, only_links: bool = False) -> Survey:
    return msgspec.convert(await tab.call(SURVEY, "links" if only_links else "rendered"), Survey)


async def has_dark_theme(tab: Tab) -> bool:
    """Whether the page's colours follow the user's preference. It may leave the page dark."""
    if await tab.call(SURVEY, "picksTheme"):
        return True
    light = await tab.call(SURVEY, "colors")
    await tab.page.emulate_media(color_scheme="dark")
    return bool(await tab.call(SURVEY, "colors") != light)
