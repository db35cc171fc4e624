"""The shape of ``uxgauge.toml``. It validates the file, and gives editors their JSON Schema."""

from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from uxgauge.config.crawl import MAX_PAGES, PER_TEMPLATE
from uxgauge.model.screen import ScenarioKind

Text = Annotated[str, Meta(min_length=1)]
Target = Annotated[str, Meta(min_length=1, description="An accessible name or label, or css=SELECTOR.")]
Expect = Annotated[list[Text], Meta(description="Texts, or css=SELECTOR, that must become visible.")]
Hide = Annotated[list[Text], Meta(description="CSS selectors of what to take off the page, such as a cookie banner.")]
Ignore = Annotated[list[Text], Meta(description="CSS selectors of what stays but is not judged, such as an advert.")]
Switch = Annotated[
    str,
    Meta(
        pattern=r"""^((html|body)(\.[\w-]+|\[[\w-]+(="[\w -]*")?\])|localStorage\[[\w.:-]+="[\w -]*"\])$""",
        description='What turns a theme on: html.dark, body[data-theme="dark"] or localStorage[theme="dark"].',
    ),
]
Patterns = Annotated[list[Text], Meta(description="Paths such as /blog/*. Each also matches all that lies below it.")]


class Table(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class StepTable(Table):
    """One of tap, hover, fill, select, press, scroll and wait."""

    tap: Target | None = None
    hover: Target | None = None
    fill: Target | None = None
    select: Target | None = None
    press: Annotated[Text, Meta(description="A key, such as Enter or Control+K.")] | None = None
    scroll: Target | Annotated[float, Meta(ge=-1e6, le=1e6, description="Points; negative is up.")] | None = None
    wait: Target | Annotated[float, Meta(ge=0, le=120, description="Seconds.")] | None = None
    value: str | int | None = field(name="with", default=None)
    optional: bool = False
    timeout: Annotated[float, Meta(gt=0, le=3600, description="Seconds to wait for its target.")] | None = None


class MockTable(Table):
    """A mocked response."""

    file: Text | None = None
    status: Annotated[int, Meta(ge=200, le=599)] = 200


class ReplyTable(Table, kw_only=True):
    """A change to the server's own reply."""

    request: Annotated[str, Meta(pattern="^/", description="A path, in which * stands for any one step.")]
    method: Text = "GET"
    operation: Annotated[str, Meta(description="The name of a GraphQL query, or its first field.")] = ""
    status: Annotated[int, Meta(ge=400, le=599, description="The request fails with this.")] | None = None
    set: Annotated[
        dict[str, str | int | float | bool | list[Any]], Meta(description="New values by places such as items.0.name.")
    ] = field(default_factory=dict)
    clear: Annotated[list[Text], Meta(description="The places that become null.")] = field(default_factory=list)


class AppTable(Table):
    """Where the app is: a url, or a folder of static files."""

    url: Text | None = None
    folder: Text | None = None
    serve: Annotated[Text, Meta(description="A command that is started, awaited at url, and stopped.")] | None = None
    serve_timeout: Annotated[float, Meta(gt=0, le=3600, description="Seconds.")] = 60
    hide_dev_tools: Annotated[bool, Meta(description="Hide the buttons and badges of development tools.")] = True
    explore: Annotated[bool, Meta(description="Open and use the page's controls.")] = True
    variants: Annotated[bool, Meta(description="Try other data, longer text and the dark theme.")] = True
    allow_writes: Annotated[bool, Meta(description="Really press every button, and change the app's data.")] = False
    hide: Hide = field(default_factory=list)
    ignore: Ignore = field(default_factory=list)


class Launching(Table):
    """How a native app is started."""

    arguments: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    helper: Annotated[Text, Meta(description="A command, such as a mock server, that runs meanwhile.")] | None = None
    helper_url: Annotated[Text, Meta(description="Awaited before the app is started.")] | None = None


class IosTable(Launching, kw_only=True):
    """An iOS app in the simulator."""

    bundle_id: Text
    app: Annotated[Text, Meta(description="A built .app to install first.")] | None = None
    source: Annotated[Text, Meta(description="The folder of its Swift source.")] | None = None


class MacosTable(Launching, kw_only=True):
    """A macOS app, driven through Peekaboo."""

    app: Annotated[Text, Meta(description="Its name, or the path of a built .app.")]
    source: Annotated[Text, Meta(description="The folder of its Swift source.")] | None = None


class MatrixTable(Table):
    """Every scenario is captured in each combination of these."""

    devices: list[Text] = field(default_factory=list)
    themes: list[Text] = field(default_factory=list)
    text_sizes: list[Text] = field(default_factory=list)
    keyboard: Annotated[bool, Meta(description="Whether Tab is pressed through each scenario of a web app.")] = True
    widths: (
        Annotated[bool | Text | list[int], Meta(description='The sweep of widths: "320-1440", or false.')] | None
    ) = None


class CrawlTable(Table):
    """With this table, the site's other pages are found and measured too."""

    max_pages: Annotated[int, Meta(ge=1, description="The most pages that are measured.")] = MAX_PAGES
    per_template: Annotated[int, Meta(ge=1, description="The most pages of one template.")] = PER_TEMPLATE
    include: Patterns = field(default_factory=list)
    exclude: Patterns = field(default_factory=list)


class LoginTable(Table):
    """Done once, and carried into every cell and flow."""

    path: str = ""
    steps: list[StepTable] = field(default_factory=list)
    expect: Expect = field(default_factory=list)
    storage_state: Annotated[Text, Meta(description="A file that Playwright's storageState wrote.")] | None = None
    headers: Annotated[dict[str, str], Meta(description="Sent to the app's origin only.")] = field(default_factory=dict)


class ScenarioTable(Launching):
    """One content state of the app."""

    path: str = ""
    link: Annotated[Text, Meta(description="A deep link to open in a native app.")] | None = None
    kind: ScenarioKind | None = None
    primary: Annotated[Text, Meta(description="The main action, by its name or as css=SELECTOR.")] | None = None
    steps: list[StepTable] = field(default_factory=list)
    expect: Expect = field(default_factory=list)
    mocks: dict[str, Text | MockTable] = field(default_factory=dict)
    replies: list[ReplyTable] = field(default_factory=list)
    longer_text: Annotated[bool, Meta(description="Lengthen the page's words, as a translation does.")] = False
    switch: Switch | None = None
    har: Text | None = None
    clock: Annotated[datetime, Meta(description="The time at which the page's clock stands still.")] | None = None
    hide: Hide = field(default_factory=list)
    ignore: Ignore = field(default_factory=list)


class FlowTable(Table, kw_only=True):
    """A task that is replayed and priced on each device. It starts from a scenario or from a path."""

    scenario: Text | None = None
    path: str | None = None
    steps: Annotated[list[StepTable], Meta(min_length=1)]
    expect: Expect = field(default_factory=list)
    weight: Annotated[float, Meta(ge=0, le=1e12, description="How often it is used, against the other flows.")] = 1
    event: Annotated[Text, Meta(description="Its name in the usage log, if that differs.")] | None = None
    onboarding: bool = False


class UsageTable(Table, kw_only=True):
    """A CSV or JSON Lines log whose counts replace the flows' weights."""

    log: Text
    column: Text | None = None
    count_column: Text | None = None


class WaiverTable(Table, kw_only=True):
    """A defect that has been accepted."""

    rule: Text
    locator: Text | Annotated[list[Text], Meta(min_length=1)] | None = None
    reason: Text


class ConfigFile(Table, kw_only=True):
    """The settings of uxgauge."""

    app: AppTable | None = None
    ios: IosTable | None = None
    macos: MacosTable | None = None
    matrix: MatrixTable = field(default_factory=MatrixTable)
    crawl: CrawlTable | bool = False
    login: LoginTable | None = None
    scenarios: dict[str, ScenarioTable] = field(default_factory=dict)
    flows: dict[str, FlowTable] = field(default_factory=dict)
    usage: UsageTable | None = None
    weights: dict[str, Annotated[float, Meta(ge=0, le=1000)]] = field(default_factory=dict)
    waive: list[WaiverTable] = field(default_factory=list)


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(ConfigFile)}
