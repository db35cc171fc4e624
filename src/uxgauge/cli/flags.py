"""The flags that several commands share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from uxgauge.api import CaptureOptions
from uxgauge.comparison.verdict import TOLERANCE
from uxgauge.config.plan import DEFAULT_TIMEOUT
from uxgauge.model.errors import InputError


@Parameter(name="*", group="Output")
@dataclass(kw_only=True)
class OutputFlags:
    out: Path | None = None
    """The run folder. By default, a new one under .uxgauge/runs."""
    json: bool = False
    """Print the result alone, as JSON."""


@Parameter(name="*", group="Output")
@dataclass(kw_only=True)
class ResultFlags(OutputFlags):
    brief: bool = False
    """Print at most 4 KB of JSON, for a coding agent: the verdict, the reward, counts, and the top or new defects."""


@Parameter(name="*", group="Capture")
@dataclass(kw_only=True)
class CaptureFlags:
    attach: str | None = None
    """Measure the open tab of a running Chromium, by its DevTools port or URL, and leave it as it was."""
    device: Annotated[list[str], Parameter(json_list=False)] = field(default_factory=list)
    """A name, or WxH[@SCALE]. Repeatable; it replaces the default matrix."""
    theme: Annotated[list[str], Parameter(json_list=False)] = field(default_factory=list)
    """light or dark. Repeatable."""
    text_size: Annotated[list[str], Parameter(json_list=False)] = field(default_factory=list)
    """default or enlarged (200%). Repeatable."""
    widths: str | None = None
    """MIN-MAX: try every width in this range (320-1440). With --device, widths are swept only if this is given."""
    no_widths: bool = False
    """Do not sweep the widths."""
    crawl: Annotated[bool | None, Parameter(negative="--no-crawl")] = None
    """Find the site's other pages, and measure up to three of each template."""
    max_pages: int | None = None
    """The most pages that a crawl measures (50)."""
    include: Annotated[list[str], Parameter(json_list=False)] = field(default_factory=list)
    """Crawl only the paths that match this, such as /docs/*. Repeatable."""
    exclude: Annotated[list[str], Parameter(json_list=False)] = field(default_factory=list)
    """Keep the crawl out of the paths that match this. Repeatable."""
    no_perf: bool = False
    """Take no timings, so that an unchanged page gives an identical reward.json."""
    no_keyboard: bool = False
    """Press no keys, and leave the keyboard's rules unchecked."""
    no_sources: bool = False
    """Do not look up the file and the line of each defect."""
    explore: Annotated[bool | None, Parameter(negative="--no-explore")] = None
    """Open and use the page's controls, as is the default."""
    variants: Annotated[bool | None, Parameter(negative="--no-variants")] = None
    """Try other data, longer text and the dark theme, as is the default."""
    allow_writes: bool = False
    """Let writes reach the target's origin. Every button is then really pressed: use a throwaway back end."""
    offline: bool = False
    """Block requests to every host but the target's."""
    timeout: float = DEFAULT_TIMEOUT
    """The seconds that a page may take to load (20)."""
    headed: bool = False
    """Show the browser's window."""
    ignore_https_errors: bool = False
    """Accept a certificate that the browser does not trust."""

    def options(self, out: Path | None) -> CaptureOptions:
        if self.no_widths and self.widths is not None:
            raise InputError("Give either --widths or --no-widths.")
        return CaptureOptions(
            out=out,
            attach=self.attach,
            devices=self.device,
            themes=self.theme,
            text_sizes=self.text_size,
            widths=False if self.no_widths else self.widths,
            crawl=self.crawl,
            max_pages=self.max_pages,
            include=self.include,
            exclude=self.exclude,
            perf=not self.no_perf,
            keyboard=not self.no_keyboard,
            sources=not self.no_sources,
            explore=self.explore,
            variants=self.variants,
            allow_writes=self.allow_writes,
            offline=self.offline,
            headed=self.headed,
            ignore_https_errors=self.ignore_https_errors,
            timeout=self.timeout,
        )


@Parameter(name="*", group="Speed")
@dataclass(kw_only=True)
class SpeedFlags:
    no_reuse: bool = False
    """Measure again the pages that have not changed since the baseline."""
    jobs: int | None = None
    """How many pages of a crawl are measured at once. By default, as many as the cores and the memory allow."""
    scheduler: str | None = None
    """The address of a running Dask scheduler, whose workers then measure the pages of a crawl."""

    def options(self) -> dict[str, Any]:
        return {"reuse": not self.no_reuse, "jobs": self.jobs, "scheduler": self.scheduler}


@Parameter(name="*", group="Screenshots")
@dataclass(kw_only=True)
class FileFlags:
    matrix_json: Path | None = None
    """A JSON array of rows with shot, device, scenario and scale, in place of INPUT."""
    tree: Path | None = None
    """The screenshot's accessibility tree. By default, a .json or .xml of the same name."""
    source: Path | None = None
    """The app's SwiftUI source."""
    runtime: list[Path] = field(default_factory=list)
    """Timings, as JSON or as a table from xctrace export. Repeatable."""
    scenario: str | None = None
    """The scenario's name, such as empty. By default, the file's."""
    scale: float | None = None
    """Pixels to the point. By default, from the size."""
    recursive: bool = False
    """Read a folder's subfolders too. Without this they are read only where it has no image of its own."""


@Parameter(name="*", group="Scoring")
@dataclass(kw_only=True)
class ScoreFlags:
    scorers: list[Path] = field(default_factory=list)
    """A folder of further scorer modules. Repeatable."""
    min: float | None = None
    """Exit with 1 if the reward is under this."""
    fail_on: str | None = None
    """Exit with 1 on a defect that is broken, or a fault; or on a finding that is critical, high, medium or low."""
    baseline: str | None = None
    """A run folder, a reward.json or `latest` to compare with. Exit with 1 if the gate fails."""
    reference: str | None = None
    """A run folder or a reward.json. What it shows and this run lacks is lost-content, and lowers the reward."""
    tolerance: float = TOLERANCE
    """The points by which the reward may fall from the baseline's (0.5)."""
    allow_removal: bool = False
    """Let the run lack pages of the baseline, and content that seems to be lost by accident."""

    def options(self) -> dict[str, Any]:
        return dict(vars(self))
