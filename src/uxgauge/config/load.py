"""Reads ``uxgauge.toml`` into a plan."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from datetime import UTC
from pathlib import Path
from typing import get_args

from msgspec import Struct, field
from msgspec.structs import fields, replace

from uxgauge.config import schema
from uxgauge.config.crawl import CrawlPlan
from uxgauge.config.matrix import Platform, matrix
from uxgauge.config.plan import Flow, Launch, Login, Mock, NativeApp, Plan, Scenario, Serve, Step, UsageLog, slug
from uxgauge.config.validate import Invalid, Validator, suggestion
from uxgauge.config.widths import WidthsChoice, swept_widths
from uxgauge.model.errors import InputError
from uxgauge.model.flows import Action
from uxgauge.model.scores import Waiver
from uxgauge.model.states import ReplyChange
from uxgauge.model.text import decode_text
from uxgauge.model.urls import host_of
from uxgauge.model.wording import counted, in_words

DEFAULT_NAME = "uxgauge.toml"
LARGEST_FILE = 1_000_000
HELPER_TIMEOUT = 60
_WEB_KEYS = ("path", "mocks", "replies", "longer_text", "switch", "har", "clock", "hide", "ignore")
_NATIVE_KEYS = ("arguments", "environment", "link", "helper", "helper_url")


def load_plan(
    path: Path,
    devices: Sequence[str] = (),
    themes: Sequence[str] = (),
    text_sizes: Sequence[str] = (),
    widths: WidthsChoice = None,
) -> Plan:
    """The plan that the file describes. Each of the given choices replaces the file's own."""
    validator = Validator()
    try:
        file: schema.ConfigFile = validator.checked(_parsed(path), schema.ConfigFile)
        plan = _Builder(file, path.resolve().parent).plan()
    except Invalid as error:
        raise InputError(f"{path}: {error}") from error
    own = file.matrix
    setups = matrix(devices or own.devices, themes or own.themes, text_sizes or own.text_sizes, _platform(file))
    choice = own.widths if widths is None else widths
    swept = swept_widths(choice, own_devices=bool(devices or own.devices), native=bool(plan.native))
    return replace(plan, setups=setups, widths=swept, secrets=tuple(validator.secrets))


class Settings(Struct, frozen=True):
    """What a project's config says of any page, also of one that it does not describe."""

    waivers: tuple[Waiver, ...] = ()
    weights: dict[str, float] = field(default_factory=dict)

    @property
    def notes(self) -> tuple[str, ...]:
        """For the summary. There is none where there is nothing to apply."""
        amounts = [counted(len(own), noun) for noun, own in (("waiver", self.waivers), ("weight", self.weights)) if own]
        return (f"Applied {in_words(amounts)} from ./{DEFAULT_NAME}.",) if amounts else ()


def project_settings() -> Settings:
    """Those of the working folder's config. Its other tables are not read, so they may need what is not there now."""
    if not (path := Path(DEFAULT_NAME)).is_file():
        return Settings()
    others = {each.encode_name for each in fields(schema.ConfigFile)} - {"waive", "weights"}
    try:
        tables = {key: value for key, value in _parsed(path).items() if key not in others}
        file: schema.ConfigFile = Validator().checked(tables, schema.ConfigFile)
    except Invalid as error:
        raise InputError(f"{path}: {error}") from error
    return Settings(waivers_of(file.waive), file.weights)


def waivers_of(tables: Iterable[schema.WaiverTable]) -> tuple[Waiver, ...]:
    return tuple(
        Waiver(rule=each.rule, locator=locator, reason=each.reason)
        for each in tables
        for locator in (each.locator if isinstance(each.locator, list) else [each.locator])
    )


def _platform(file: schema.ConfigFile) -> Platform:
    return "ios" if file.ios else "macos" if file.macos else "web"


def _parsed(path: Path) -> dict[str, object]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Invalid("", f"a config may have at most {LARGEST_FILE:,} bytes.")
        return tomllib.loads(re.sub(r"\r\n?", "\n", decode_text(path.read_bytes())))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Invalid("", f"this is not valid TOML: {error}.") from error


class _Builder:
    def __init__(self, file: schema.ConfigFile, folder: Path) -> None:
        self._file, self._folder = file, folder
        if (file.waive or file.weights) and replace(file, waive=[], weights={}) == schema.ConfigFile():
            raise Invalid("", "this has no [app], so name what to measure, as in `uxgauge audit dist`.")
        if [bool(file.app), bool(file.ios), bool(file.macos)].count(True) != 1:
            raise Invalid("app", "this is missing." if _platform(file) == "web" else "give one of app, ios and macos.")
        self._app, self._native = file.app or schema.AppTable(), file.ios or file.macos
        _check_platform(file)
        if self._native:
            self._home = Scenario("index", "", launch=self._launch(self._native, _platform(file), Launch()))
        else:
            self._home = Scenario(
                "index",
                self._source(),
                hide=tuple(self._app.hide),
                ignore=tuple(self._app.ignore),
                hide_dev_tools=self._app.hide_dev_tools,
            )

    def plan(self) -> Plan:
        file, app, usage = self._file, self._app, self._file.usage
        _check_names("scenarios", file.scenarios)
        _check_names("flows", file.flows)
        for key in ("devices", "themes", "text_sizes"):
            try:
                matrix(**{key: getattr(file.matrix, key)}, platform=_platform(file))
            except InputError as error:
                raise Invalid(f"matrix.{key}", str(error)) from error
        try:
            swept_widths(file.matrix.widths, own_devices=False, native=bool(self._native))
        except InputError as error:
            raise Invalid("matrix.widths", str(error)) from error
        if usage and not file.flows:
            raise Invalid("usage", "a usage log weighs flows, and there are none.")
        scenarios = {name: self._scenario(name, table) for name, table in file.scenarios.items()}
        return Plan(
            scenarios=tuple(scenarios.values()) or (self._home,),
            setups=(),
            flows=tuple(self._flow(name, table, scenarios) for name, table in file.flows.items()),
            home=self._home,
            crawl=_crawl(file.crawl),
            native=self._native_app(),
            login=self._login(file.login) if file.login else None,
            serve=Serve(app.serve, self._folder, app.url, app.serve_timeout) if app.serve and app.url else None,
            usage=UsageLog(self._existing(usage.log, "usage.log"), usage.column, usage.count_column) if usage else None,
            waivers=waivers_of(file.waive),
            weights=file.weights,
            keyboard=file.matrix.keyboard,
            explore=app.explore,
            variants=app.variants,
            allow_writes=app.allow_writes,
        )

    def _native_app(self) -> NativeApp | None:
        if (table := self._native) is None:
            return None
        where, is_ios = _platform(self._file), isinstance(table, schema.IosTable)
        bundle = (
            self._place(table.app) if table.app and (is_ios or "/" in table.app or table.app.endswith(".app")) else None
        )
        source = self._place(table.source) if table.source else None
        for key, folder in (("app", bundle), ("source", source)):
            if folder and not folder.is_dir():
                raise Invalid(f"{where}.{key}", f"{folder} is not a folder.")
        name = table.bundle_id if isinstance(table, schema.IosTable) else bundle.stem if bundle else table.app
        return NativeApp(platform="ios" if is_ios else "macos", name=name, bundle=bundle, source=source)

    def _launch(self, table: schema.Launching, where: str, shared: Launch) -> Launch:
        """A scenario's arguments and environment add to the app's, and its helper replaces the app's."""
        if table.helper_url and not (table.helper and re.match(r"https?://[^/]", table.helper_url)):
            raise Invalid(f"{where}.helper_url", "this must be the http or https URL of this table's helper.")
        return Launch(
            arguments=(*shared.arguments, *table.arguments),
            environment=(*shared.environment, *table.environment.items()),
            link=table.link if isinstance(table, schema.ScenarioTable) else None,
            helper=Serve(table.helper, self._folder, table.helper_url, HELPER_TIMEOUT)
            if table.helper
            else shared.helper,
        )

    def _source(self) -> str | Path:
        app = self._app
        if app.url and not app.folder:
            if not (re.match(r"https?://", app.url, re.IGNORECASE) and host_of(app.url)):
                raise Invalid("app.url", "this must be a URL that starts with http:// or https://.")
            return app.url
        if app.url or not app.folder:
            raise Invalid("app", "give either url or folder.")
        if app.serve:
            raise Invalid("app.serve", "this needs a url to wait for, in place of folder.")
        if not (folder := self._place(app.folder)).is_dir():
            raise Invalid("app.folder", f"{folder} is not a folder.")
        return folder

    def _scenario(self, name: str, table: schema.ScenarioTable) -> Scenario:
        where = f"scenarios.{name}"
        return replace(
            self._home,
            name=name,
            kind=table.kind or ("empty" if name.lower() == "empty" else "content"),
            primary=table.primary,
            path=_path(table.path, where),
            steps=steps_of(table.steps, where),
            expect=tuple(table.expect),
            mocks=tuple(self._mock(pattern, mock, f"{where}.mocks.{pattern}") for pattern, mock in table.mocks.items()),
            replies=tuple(_reply(each, f"{where}.replies[{at}]") for at, each in enumerate(table.replies, 1)),
            longer_text=table.longer_text,
            switch=table.switch or "",
            har=self._existing(table.har, f"{where}.har") if table.har else None,
            clock=table.clock and table.clock.replace(tzinfo=table.clock.tzinfo or UTC),
            hide=(*self._home.hide, *table.hide),
            ignore=(*self._home.ignore, *table.ignore),
            launch=self._launch(table, where, self._home.launch),
        )

    def _mock(self, pattern: str, mock: str | schema.MockTable, where: str) -> Mock:
        table = schema.MockTable(file=mock) if isinstance(mock, str) else mock
        return Mock(pattern, self._existing(table.file, where) if table.file else None, table.status)

    def _flow(self, name: str, table: schema.FlowTable, scenarios: dict[str, Scenario]) -> Flow:
        where = f"flows.{name}"
        if table.scenario and table.path is not None:
            raise Invalid(where, "give either scenario or path.")
        if table.scenario and table.scenario not in scenarios:
            problem = f"there is no scenario {table.scenario!r}. {suggestion(table.scenario, scenarios)}"
            raise Invalid(f"{where}.scenario", problem)
        steps = steps_of(table.steps, where)
        if all(step.action == "wait" for step in steps):
            raise Invalid(f"{where}.steps", "a flow needs a step that the user takes, such as a tap.")
        return Flow(
            name=name,
            start=scenarios[table.scenario]
            if table.scenario
            else replace(self._home, path=_path(table.path or "", where)),
            steps=steps,
            expect=tuple(table.expect),
            weight=table.weight,
            event=table.event or name,
            onboarding=table.onboarding,
        )

    def _login(self, table: schema.LoginTable) -> Login:
        if not (table.steps or table.storage_state or table.headers):
            raise Invalid("login", "give steps, storage_state or headers.")
        for name, value in table.headers.items():
            if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII) or not value.strip().isprintable():
                raise Invalid(f"login.headers.{name}", "this is not a valid header: check for spaces and line breaks.")
        steps = steps_of(table.steps, "login")
        return Login(
            form=replace(
                self._home, name="login", path=_path(table.path, "login"), steps=steps, expect=tuple(table.expect)
            ),
            storage_state=self._existing(table.storage_state, "login.storage_state") if table.storage_state else None,
            headers=tuple((name, value.strip()) for name, value in table.headers.items()),
        )

    def _place(self, path: str) -> Path:
        return (self._folder / Path(path.replace("\\", "/").replace("\0", "")).expanduser()).resolve()

    def _existing(self, path: str, where: str) -> Path:
        if not (file := self._place(path)).is_file():
            raise Invalid(where, f"there is no file {file}.")
        return file


def _crawl(given: schema.CrawlTable | bool) -> CrawlPlan | None:
    if isinstance(given, bool):
        return CrawlPlan() if given else None
    try:
        return CrawlPlan(
            max_pages=given.max_pages,
            per_template=given.per_template,
            include=tuple(given.include),
            exclude=tuple(given.exclude),
        )
    except InputError as error:
        raise Invalid("crawl", str(error)) from error


def _check_platform(file: schema.ConfigFile) -> None:
    """A key that the platform has no use for would otherwise be passed over in silence."""
    foreign, owner = (_NATIVE_KEYS, "ios or macos") if file.app else (_WEB_KEYS, "a web app")
    tables: dict[str, object] = {f"scenarios.{name}": table for name, table in file.scenarios.items()}
    for where, table in (tables | {f"flows.{name}": table for name, table in file.flows.items()}).items():
        if key := next((key for key in foreign if getattr(table, key, None)), None):
            raise Invalid(f"{where}.{key}", f"this is only for {owner}.")
        if not file.app and any(step.hover for step in getattr(table, "steps", ())):
            raise Invalid(f"{where}.steps", "hover is only for a web app.")
    if file.login and not file.app:
        raise Invalid("login", "this is only for a web app. Log in by launch arguments, or by a scenario's steps.")


def _check_names(section: str, names: Iterable[str]) -> None:
    """Names become file names, so they must differ on any file system."""
    seen: dict[str, str] = {}
    for name in names:
        if not slug(name) or "/" in name or not name.isprintable():
            raise Invalid(f"{section}.{name}", "a name needs a letter or a digit, and cannot have a slash.")
        if (other := seen.setdefault(slug(name), name)) != name:
            raise Invalid(f"{section}.{name}", f"this name is too like {other!r}.")


def _path(path: str, where: str) -> str:
    if re.match(r"[a-z][a-z\d+.-]*:", path, re.IGNORECASE) and not re.match(r"https?://", path, re.IGNORECASE):
        raise Invalid(f"{where}.path", "this must be a path such as /inbox, or an http or https URL.")
    return path


def _reply(table: schema.ReplyTable, where: str) -> ReplyChange:
    if bool(table.status) == bool(table.set or table.clear):
        raise Invalid(where, "give either status, or set and clear.")
    method, status = table.method.upper(), table.status or 0
    return ReplyChange(table.request, method, table.operation, status, table.set, tuple(table.clear))


def steps_of(tables: Sequence[schema.StepTable], where: str) -> tuple[Step, ...]:
    return tuple(_step(table, f"{where}.steps[{at}]") for at, table in enumerate(tables, 1))


def _step(table: schema.StepTable, where: str) -> Step:
    given = [action for action in get_args(Action) if getattr(table, action) is not None]
    if len(given) != 1:
        raise Invalid(where, f"a step has exactly one of {', '.join(get_args(Action))}.")
    action, target = given[0], getattr(table, given[0])
    if (action in ("fill", "select")) != (table.value is not None):
        raise Invalid(where, f"{action} needs `with`." if table.value is None else f"{action} takes no `with`.")
    if isinstance(target, str):
        value = "" if table.value is None else str(table.value)
        return Step(action, target, value, optional=table.optional, timeout=table.timeout)
    return Step(action, amount=target, optional=table.optional)
