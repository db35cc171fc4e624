"""Asks the live page which declarations win for some of its elements."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from string import punctuation
from urllib.parse import quote, urljoin

import msgspec
from msgspec import Struct

from uxgauge.capture.web.browser.protocol.resources import Loaded
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes.probe import new_mark
from uxgauge.readers.sources.markup import Live
from uxgauge.readers.sources.project import File, Project, with_plain_lines
from uxgauge.readers.sources.selectors import needed_classes
from uxgauge.readers.sources.styles import Served
from uxgauge.readers.sources.stylesheet import Block, Declaration, Import
from uxgauge.readers.sources.tags import LONGEST_TEXT, NAMING
from uxgauge.rules.traits import Question

_JS = Script.beside(__file__, Path(__file__).with_name("elements.js"), Path(__file__).with_name("aspects.js"))
DEEPEST_IMPORT = 8
_CASCADING = ("@media", "@supports", "@container", "@layer", "@scope")
_UNASKED = re.compile("--tw-|transition|animation|cursor|box-sizing|align-[ic]|justify-|z-index|content|display")
"""Tailwind's own variables are no one's to change. The others are common, and no aspect needs them."""
_Placed = tuple[Served, Block, tuple[str, ...]]
"""A block, with its sheet and all the rules and conditions around it."""


class _Sheet(Struct, frozen=True):
    url: str
    text: str | None
    media: str
    file: str
    document: str
    rules: int


class _Opened(Struct, frozen=True):
    classes: frozenset[str]
    sheets: list[_Sheet]


class Winner(Struct, frozen=True):
    number: int | None
    """Its index in ``Cascade.declared``; None where it is in a ``style`` attribute."""
    property: str
    value: str
    important: bool
    decides: str
    element: int
    """The one that it applies to, which may lie around the one that was asked about."""


class Answer(Struct, frozen=True):
    element: int | None
    winners: list[Winner]


class _Answered(Struct, frozen=True):
    answers: list[Answer]
    elements: list[tuple[Live, list[int]]]


class Declared(Struct, frozen=True):
    served: Served
    block: Block
    declaration: Declaration
    within: tuple[str, ...]
    """As the block's, after the conditions under which its sheet is linked or imported."""


class Cascade(Struct, frozen=True):
    answers: list[Answer]
    """One for each question."""
    elements: list[tuple[Live, list[int]]]
    """Each with the path to it from the document."""
    declared: list[Declared]
    classes: frozenset[str]


class Sheets:
    """The sheets of one page. Each is read once, however often the page is asked."""

    def __init__(self, tab: Tab, project: Project) -> None:
        self._tab, self._project, self._loaded = tab, project, Loaded(tab)
        self._served: dict[_Sheet, Served] = {}
        self._imported: dict[str, Served] = {}
        self._pages: dict[str, File | None] = {}

    async def ask(self, questions: Sequence[Question], *, focused: bool) -> Cascade:
        classes, sheets = await self._open(questions)
        declared: list[Declared] = []
        mirrors = [list(_mirror(blocks, declared)) for blocks in sheets]
        encoded = msgspec.json.encode(mirrors).decode()
        answer = await self._tab.call(_JS, "answer", encoded, new_mark() * focused, NAMING, LONGEST_TEXT)
        answered = msgspec.json.decode(answer, type=_Answered)
        return Cascade(answered.answers, answered.elements, declared, classes)

    async def all_declared(self) -> list[Declared]:
        """All that may apply to the page, at any width."""
        _, sheets = await self._open([Question("html", (("color", "html", ""),))])
        blocks = (each for own in sheets for each in own)
        return [
            Declared(served, block, each, within) for served, block, within in blocks for each in block.declarations
        ]

    async def _open(self, questions: Sequence[Question]) -> tuple[frozenset[str], list[list[_Placed]]]:
        """The page's classes, and of each sheet that bears on the questions, the blocks that may apply with those."""
        asked = [(each.locator, each.aspects) for each in questions]
        opened = msgspec.json.decode(await self._tab.call(_JS, "open", asked), type=_Opened)
        sheets = []
        for at, sheet in enumerate(opened.sheets):
            within = (f"@media {sheet.media}",) if sheet.media else ()
            blocks = await self._blocks(await self._read(at, sheet), within, sheet.url or sheet.document, frozenset())
            sheets.append([each for each in blocks if any(needs <= opened.classes for needs in _needs(each[2]))])
        return opened.classes, sheets

    async def page(self, url: str) -> File | None:
        """The file of a document, if it was served as it is."""
        if url not in self._pages:
            text = await self._loaded.text(url) if url else ""
            self._pages[url] = self._project.served(url, text) if text else None
        return self._pages[url]

    async def _read(self, at: int, sheet: _Sheet) -> Served:
        if sheet not in self._served or not sheet.document:
            file = File(
                "served.css", with_plain_lines(await self._loaded.text(sheet.url) if sheet.url else sheet.text or "")
            )
            if sheet.rules > file.styles.rules:  # a script has added to it
                return Served(File("served.css", await self._tab.call(_JS, "serialized", at)), "", None)
            named = (
                self._project.named(sheet.file)
                if sheet.file
                else None
                if sheet.url
                else await self.page(sheet.document)
            )
            is_in_template = not (sheet.url or sheet.file or (named and self._project.is_authored(named)))
            self._served[sheet] = Served(file, sheet.url, named, is_in_template)
        return self._served[sheet]

    async def _blocks(
        self, served: Served, within: tuple[str, ...], base: str, importers: frozenset[str]
    ) -> list[_Placed]:
        """With those of the sheets that it imports, in the order of the cascade."""
        blocks = []
        for part in served.sheet.styles.parts:
            if not isinstance(part, Import):
                blocks.append((served, part, within + part.within))
            elif (url := _resolved(base, part.url)) not in importers and len(importers) < DEEPEST_IMPORT:
                if url not in self._imported:
                    text = with_plain_lines(await self._loaded.text(url))
                    self._imported[url] = Served(File("served.css", text), url, None)
                blocks += await self._blocks(self._imported[url], within + part.within, url, importers | {url})
        return blocks


def _resolved(base: str, url: str) -> str:
    """As the browser writes it; empty for an address that is not valid."""
    try:
        return quote(urljoin(base, url), safe=punctuation)
    except ValueError:
        return ""


def _mirror(blocks: Sequence[_Placed], declared: list[Declared]) -> Iterator[object]:
    """The blocks as the page's script takes them. Their declarations are added to ``declared``."""
    for served, block, within in blocks:
        own = [each for each in block.declarations if not _UNASKED.match(each.property)]
        if own or not block.declarations:
            yield (
                within,
                [(at, each.property, each.value, each.important) for at, each in enumerate(own, len(declared))],
            )
            declared += (Declared(served, block, each, within) for each in own)


@lru_cache(maxsize=20_000)
def _needs(within: tuple[str, ...]) -> list[frozenset[str]]:
    """The sets of classes of which a page needs one. There is none for what is no style rule, such as a keyframe."""
    if any(each.startswith("@") and not each.lower().startswith(_CASCADING) for each in within):
        return []
    selector = next((each for each in within if not each.startswith("@")), None)
    return [frozenset()] if selector is None else needed_classes(selector)
