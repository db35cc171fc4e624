"""A checked description of one capture. Paths in it are absolute and variables are filled in."""

import re
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from uxgauge.config.attach import Attach
from uxgauge.config.crawl import CrawlPlan
from uxgauge.model.devices import Device
from uxgauge.model.errors import InputError
from uxgauge.model.flows import Action
from uxgauge.model.scores import Defect, Waiver
from uxgauge.model.screen import Cell, ScenarioKind
from uxgauge.model.states import ReplyChange

DEFAULT_TIMEOUT = 20.0
MOST_CELLS = 1000


class Step(Struct, frozen=True):
    action: Action
    target: str = ""
    """An accessible name, ``css=...``, or for ``press`` a key."""
    value: str = ""
    amount: float | None = None
    """The points to scroll or the seconds to wait, in place of a target."""
    optional: bool = False
    timeout: float | None = None
    """The seconds that it waits for its target, in place of the run's own timeout."""

    def typed(self, device: Device) -> str:
        """``{device}`` stands for the device, so that a flow that creates something can run on each."""
        return self.value.replace("{device}", slug(device.name))

    def __str__(self) -> str:
        """Never the value, which may be a secret."""
        return f'{self.action} "{self.target}"' if self.amount is None else f"{self.action} {self.amount:g}"


class Mock(Struct, frozen=True):
    pattern: str
    file: Path | None
    status: int = 200


class Serve(Struct, frozen=True):
    command: str
    folder: Path
    url: str | None
    timeout: float


class Launch(Struct, frozen=True, kw_only=True):
    """How a native app is brought to a scenario."""

    arguments: tuple[str, ...] = ()
    environment: tuple[tuple[str, str], ...] = ()
    link: str | None = None
    helper: Serve | None = None


class NativeApp(Struct, frozen=True, kw_only=True):
    platform: Literal["ios", "macos"]
    name: str
    """A bundle id on iOS, and the app's name on macOS."""
    bundle: Path | None = None
    source: Path | None = None


class Scenario(Struct, frozen=True):
    """One content state of the app."""

    name: str
    source: str | Path
    """A URL, an HTML file or a folder of static files."""
    kind: ScenarioKind = "content"
    path: str = ""
    """Resolved against the source, as a link would be."""
    steps: tuple[Step, ...] = ()
    expect: tuple[str, ...] = ()
    mocks: tuple[Mock, ...] = ()
    har: Path | None = None
    clock: datetime | None = None
    hide: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    launch: Launch = Launch()
    primary: str | None = None
    """The main action, named as the target of a step is."""
    hide_dev_tools: bool = True
    replies: tuple[ReplyChange, ...] = ()
    longer_text: bool = False
    switch: str = ""

    @property
    def is_variant(self) -> bool:
        return bool(self.replies or self.longer_text or self.switch)

    def cell(self, setup: "Setup") -> Cell:
        return Cell(setup.device.name, self.name, setup.text_size, setup.theme)


class Flow(Struct, frozen=True, kw_only=True):
    name: str
    start: Scenario
    steps: tuple[Step, ...]
    expect: tuple[str, ...] = ()
    weight: float = 1.0
    event: str = ""
    """Its name in the usage log."""
    onboarding: bool = False

    def stem(self, device: Device) -> str:
        """How the names of its pictures and snapshots begin."""
        return f"{'onboarding' if self.onboarding else 'flow'}_{slug(self.name)}_{slug(device.name)}"


class Login(Struct, frozen=True, kw_only=True):
    form: Scenario
    """The login page and the steps on it. Without steps, only its source counts."""
    storage_state: Path | None = None
    headers: tuple[tuple[str, str], ...] = ()


class UsageLog(Struct, frozen=True):
    file: Path
    column: str | None = None
    count_column: str | None = None


class Setup(Struct, frozen=True):
    """The conditions under which every scenario is captured once."""

    device: Device
    text_size: str = "default"
    theme: str = "light"


class Plan(Struct, frozen=True, kw_only=True):
    scenarios: tuple[Scenario, ...]
    setups: tuple[Setup, ...]
    flows: tuple[Flow, ...] = ()
    former_names: dict[str, str] = field(default_factory=dict)
    """For the manifest."""
    home: Scenario | None = None
    """A config's start page, with what it hides and ignores on every page."""
    crawl: CrawlPlan | None = None
    is_kept: bool = False
    """Whether the run is one that users keep. It then looks for further pages and for a dark theme to point to, and
    notes what each page fetched, so that it can be reused."""
    is_only_scored: bool = False
    """Whether the run is deleted once it is scored. It then takes no picture that only a report would show."""
    native: NativeApp | None = None
    attach: Attach | None = None
    """The open tab of the user's own browser, in place of scenarios and setups."""
    login: Login | None = None
    serve: Serve | None = None
    usage: UsageLog | None = None
    secrets: tuple[str, ...] = ()
    """Values from the environment that must reach no file."""
    waivers: tuple[Waiver, ...] = ()
    weights: dict[str, float] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """For the summary: where its waivers and weights come from, if that is not its own config."""
    widths: tuple[int, int] | None = None
    """The first and the last width of the sweep; None for no sweep."""
    project: Path | None = None
    """The folder in which the sources of defects are looked up; None for no look-up."""
    perf: bool = True
    keyboard: bool = True
    explore: bool = False
    variants: bool = False
    allow_writes: bool = False
    """Whether uxgauge's own taps, keys and resizes may send writes to the target's origin."""
    offline: bool = False
    sealed: bool = False
    """The page is not trusted: it reaches nothing but the files of its own folder. It needs ``offline`` too."""
    within: tuple[Path, ...] = ()
    """Where it is given, no file outside these folders is served."""
    headed: bool = False
    ignore_https_errors: bool = False
    timeout: float = DEFAULT_TIMEOUT
    """The seconds that a page may take to load."""
    is_trial: bool = False
    """It repeats an earlier capture in the same browser, whose replies answer its writes."""
    css: str = ""
    """CSS that is being tried. Every page gets it after its own sheets."""
    patched: dict[Path, bytes] = field(default_factory=dict)
    """Files that are being tried. A served folder gives them in place of those on the disk."""
    retakes: tuple[Defect, ...] = ()
    """Defects of a trial's audit that have pictures of their own. Their places are pictured again, though sound."""
    style_trees: bool = False
    """Whether to store the rules that match each element, from which repairs are worked out."""

    def __post_init__(self) -> None:
        if not 0 < self.timeout <= 3600:
            raise InputError(f"The timeout must be above 0 and at most 3600 seconds, not {self.timeout:g}.")
        if (cells := len(self.scenarios) * len(self.setups)) > MOST_CELLS:
            raise InputError(f"The matrix has {cells:,} cells, and the limit is {MOST_CELLS:,}. Split it into runs.")

    @property
    def revisits(self) -> bool:
        """Whether states load a page again, from its first replies."""
        return self.explore or self.variants

    @property
    def time_limit(self) -> float | None:
        """The seconds that one cell of an untrusted page may take in all."""
        return (30 if self.revisits else 3) * self.timeout if self.sealed else None

    @property
    def flow_setups(self) -> list[Setup]:
        """Flows are replayed once on each device, under its first setup."""
        first: dict[Device, Setup] = {}
        for setup in self.setups if self.flows else ():
            first.setdefault(setup.device, setup)
        return list(first.values())


def slug(name: str, limit: int = 60) -> str:
    """The name in lower case, with only letters, digits and hyphens, so that any file system takes it."""
    return re.sub(r"\W+", "-", name.lower()).encode()[:limit].decode(errors="ignore").strip("-")
