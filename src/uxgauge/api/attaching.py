"""From ``--attach`` to a plan. All that would change the user's browser is refused."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from msgspec.structs import replace

from uxgauge.config.attach import Attach
from uxgauge.config.load import load_plan, project_settings
from uxgauge.config.plan import DEFAULT_TIMEOUT, Plan
from uxgauge.config.project import project_of
from uxgauge.config.targets import Target, is_config, scenarios_for
from uxgauge.model.errors import InputError
from uxgauge.model.urls import origin_of

AS_IT_STANDS = "An attached tab is measured as it stands"
_FLAGS = {"devices": "--device", "themes": "--theme", "text_sizes": "--text-size"}
_CHANGING = (
    *(*_FLAGS, "widths", "crawl", "max_pages", "include", "exclude", "explore", "variants"),
    *("allow_writes", "offline", "headed", "ignore_https_errors"),
)
_SCENARIO_KEYS = ("steps", "mocks", "replies", "har", "clock", "longer_text", "switch")


def attach_plan(endpoint: str, targets: Sequence[Target], options: Mapping[str, object]) -> Plan:
    """A target only picks the tab. It gets the project's waivers and weights, or those of a config that is named."""
    if name := next((each for each in _CHANGING if options.get(each)), None):
        raise InputError(f"{AS_IT_STANDS}, so {_FLAGS.get(name, '--' + name.replace('_', '-'))} does not go with it.")
    if len(targets) > 1:
        raise InputError("Only one tab is measured at a time. Give at most one target, to pick that tab.")
    attach, timeout = Attach(_address(str(endpoint))), options.get("timeout", DEFAULT_TIMEOUT)
    assert isinstance(timeout, int | float)
    plan = Plan(scenarios=(), setups=(), attach=attach, project=project_of(()), timeout=timeout)
    if targets and is_config(targets[0]):
        plan = _with_config(plan, attach, Path(targets[0]))
    else:
        source, settings = scenarios_for(targets)[0].source if targets else "", project_settings()
        attach = replace(attach, tab=source.as_uri() if isinstance(source, Path) else source)
        plan = replace(plan, attach=attach, waivers=settings.waivers, weights=settings.weights, notes=settings.notes)
    return plan if options.get("sources", True) else replace(plan, project=None)


def _with_config(plan: Plan, attach: Attach, file: Path) -> Plan:
    config = load_plan(file)
    keys = [f"scenarios.{each.name}.{key}" for each in config.scenarios for key in _SCENARIO_KEYS if getattr(each, key)]
    keys += [key for key in ("flows", "login", "native") if getattr(config, key)]
    if keys:
        what = "a native app" if config.native else keys[0]
        raise InputError(f"{file}: {AS_IT_STANDS}, so {what} does not go with it.")
    home = config.home or config.scenarios[0]
    site = origin_of(home.source) if isinstance(home.source, str) else ""
    return replace(
        plan,
        attach=replace(attach, tab=site, ignore=(*home.hide, *home.ignore)),
        project=file.resolve().parent,
        secrets=config.secrets,
        waivers=config.waivers,
        weights=config.weights,
    )


def _address(endpoint: str) -> str:
    """A port or a host with its port stands for its http address. The error never quotes it: it may hold a token."""
    given = endpoint.strip()
    if re.fullmatch(r"\d+", given):
        given = f"127.0.0.1:{given}"
    try:
        url = urlsplit(given if "://" in given else f"http://{given}")
        if url.scheme in ("http", "https", "ws", "wss") and url.hostname and (url.port or "://" in given):
            return url._replace(fragment="").geturl()
    except ValueError:
        pass
    raise InputError("--attach takes a DevTools address: a port such as 9222, or an http, https, ws or wss URL.")
