"""What a probe is, and what it is given."""

from __future__ import annotations

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as with_fields
from enum import IntEnum, auto
from typing import Any, Generic, Literal, TypeVar

from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.turns import Turn
from uxgauge.capture.web.loading.visit import Visit
from uxgauge.config.plan import Plan, Setup, slug
from uxgauge.model.screen import Cell, Layout, ScenarioKind
from uxgauge.readers.dom.page import Page
from uxgauge.readers.sources.project import Project
from uxgauge.runfolder import RunFolder, StoredCell

Artifact = TypeVar("Artifact")


class Phase(IntEnum):
    """What a probe needs of the page, and what it does to it. Probes run in this order."""

    LOADED = auto()
    """It needs the page as it has just loaded, before any step and any scrolling."""
    READS = auto()
    """It needs the page held still and as it was found, and leaves it so."""
    RESTYLES = auto()
    """It scrolls the still page or changes its styles. Its ``undo`` runs at the end of this phase."""
    RESIZES = auto()
    """It changes the viewport, lets the page's scripts answer that, and puts it back."""
    OPERATES = auto()
    """The page's scripts run again. It sends real input, which cannot be undone."""
    REVISITS = auto()
    """It leaves the page alone, and works in further tabs that are loaded from the first one's replies."""


def every_cell(plan: Plan, setup: Setup) -> bool:
    return True


def once_a_scenario(plan: Plan, setup: Setup) -> bool:
    """Picks the first of the widest cells, with the default text size if the matrix has it."""
    return setup == max(plan.setups, key=lambda each: (each.text_size == "default", each.device.width))


def narrowest_and_widest(plan: Plan, setup: Setup) -> bool:
    """Those two cells of a scenario, which may be one."""
    narrowest = min(plan.setups, key=lambda each: (each.text_size != "default", each.device.width))
    return setup == narrowest or once_a_scenario(plan, setup)


def with_variants(plan: Plan, setup: Setup) -> bool:
    return plan.variants and narrowest_and_widest(plan, setup)


@dataclass(frozen=True, eq=False, kw_only=True)
class Probe(Generic[Artifact]):
    """Gathers one kind of fact. A module in ``probes/`` that names one ``PROBE`` is found and run."""

    phase: Phase
    gather: Callable[[Subject], Coroutine[Any, Any, Artifact]]
    store: Callable[[Page, Artifact], Layout] | None = None
    """Puts the artifact into the cell's layout, where rules read it. Where the probe did not run, that stays None."""
    keep: Callable[[Subject, Artifact, StoredCell], StoredCell] | None = None
    """Writes what has a file or a field of its own in the run folder, once the cell has been measured."""
    holds_for: Literal["moment", "markup", "page"] = "moment"
    """How long its artifact stays true: until the layout changes, until the elements do, or for the whole visit."""
    runs_in: Callable[[Plan, Setup], bool] = every_cell
    undo: Callable[[Subject], Awaitable[None]] | None = None
    in_background: bool = False
    """It keeps the page's own process idle, so the others need not wait for it."""


@dataclass(kw_only=True)
class Subject:
    """One cell's live page, and what the probes have gathered from it at one moment."""

    tab: Tab
    plan: Plan
    folder: RunFolder
    secrets: Secrets
    cell: Cell
    kind: ScenarioKind = "content"
    ignore: Sequence[str] = ()
    project: Project | None = None
    """Where sources are looked up."""
    visit: Visit | None = None
    """None for a page that the caller owns."""
    turn: Turn = field(default_factory=Turn)
    at_rest: Subject | None = None
    """In a state, the cell's own page."""
    part: str = ""
    """In a state, the attribute that marks what it adds, if only that is to be judged."""
    covers_screen: bool = False
    fading_animations: frozenset[str] = frozenset()
    """The names of the endless CSS animations that only fade or change colour."""
    still_picture: bytes | None = None
    """The quick screenshot that showed the page to be still, before any probe changed it."""
    step_watchers: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    """They are awaited before each of the scenario's steps, and after the last."""
    notes: list[str] = field(default_factory=list)
    artifacts: dict[Probe[Any], Any] = field(default_factory=dict)
    """In the order in which they were gathered."""
    _to_undo: list[Callable[[Subject], Awaitable[None]]] = field(default_factory=list)
    _running: dict[Probe[Any], asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))

    async def get(self, probe: Probe[Artifact]) -> Artifact:
        """The artifact of a probe of the same or an earlier phase, which is run now if it has not run yet."""
        async with self._running[probe]:
            if probe not in self.artifacts:
                if probe.undo:
                    self._to_undo.append(probe.undo)
                self.artifacts[probe] = await probe.gather(self)
        artifact: Artifact = self.artifacts[probe]
        return artifact

    def afresh(self, *, same_markup: bool) -> Subject:
        """The same page at a later moment. Its probes run again, unless their artifacts still hold."""
        holding = ("page", "markup") if same_markup else ("page",)
        kept = {probe: artifact for probe, artifact in self.artifacts.items() if probe.holds_for in holding}
        return with_fields(self.apart(), artifacts=kept, still_picture=None, at_rest=self.at_rest or self)

    def apart(self) -> Subject:
        """For work that goes on beside this one's. Neither sees what the other gathers or notes from now on."""
        locks: dict[Probe[Any], asyncio.Lock] = defaultdict(asyncio.Lock)
        return with_fields(self, artifacts=dict(self.artifacts), notes=[], _to_undo=[], _running=locks)

    def with_artifacts(self, page: Page) -> Page:
        """The page with what the probes have gathered so far in its layout."""
        for probe, artifact in self.artifacts.items():
            if probe.store:
                page = replace(page, layout=probe.store(page, artifact))
        return page

    async def undo(self) -> None:
        while self._to_undo:
            await self._to_undo.pop()(self)

    @property
    def setup(self) -> Setup:
        return self.visit.setup if self.visit else self.tab.setup

    @property
    def stem(self) -> str:
        """The cell's name in the names of its files."""
        return "_".join((slug(self.cell.scenario), slug(self.cell.device), self.cell.content_size, self.cell.theme))

    def write_json(self, path: str, record: object) -> str:
        """Stores what came from the page, without the secrets."""
        return self.folder.write_json(path, self.secrets.masked(record))

    def write_picture(self, name: str, png: bytes) -> str:
        """Stores a picture among the cell's views. Returns the path that ``Screen.picture`` takes."""
        return self.folder.write(f"{runfolder.VIEWS}/{self.stem}/{name}.png", png)


def new_mark() -> str:
    """The name of an attribute for marking elements. The page cannot know it, so it can neither style nor forge it."""
    return f"data-{secrets.token_hex(6)}"
