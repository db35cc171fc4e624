"""Digests of all that a page's facts depend on, apart from what its servers send."""

import os
import platform
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace
from playwright.async_api import Browser

from uxgauge import runfolder
from uxgauge.capture.web.browser.launch import installed_browser
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.capture.web.pages.cells import looks_for_dark_theme
from uxgauge.capture.web.pages.facts import digest
from uxgauge.config.plan import Scenario
from uxgauge.readers.text import read_bytes

_FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.fonts", "~/.local/share/fonts", "$XDG_DATA_HOME/fonts"),
    *("/etc/fonts", "~/.config/fontconfig", "$FONTCONFIG_PATH"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)


def installation(browser: Browser) -> dict[str, str]:
    """What must be the same for two processes to give the same facts, by its name in a message."""
    program = Path(installed_browser() or "").name
    return {
        "uxgauge": _code(),
        "browser": f"{browser.version} {program} {platform.system()} {platform.machine()}",
        "set of fonts": _fonts(),
    }


@cache
def _code() -> str:
    """Two installations from Git can have one version number."""
    files = sorted(each for each in Path(runfolder.__file__).parent.rglob("*") if each.suffix in (".py", ".js"))
    return digest(b"".join(each.read_bytes() for each in files))


def _fonts() -> str:
    folders = (Path(os.path.expandvars(each)).expanduser() for each in _FONT_FOLDERS)
    files = (each for folder in folders if folder.is_absolute() for each in folder.rglob("*") if each.is_file())
    listed = sorted((each.name, each.stat().st_size) for each in files)
    return digest(repr((listed, os.environ.get("FONTCONFIG_FILE"))).encode())


def conditions(session: CaptureSession, scenario: Scenario, installed: dict[str, str], *, is_found: bool) -> str | None:
    """None where the page must always be measured. ``is_found`` says that a crawl has found it.

    A secret is left out of the digest, from which a short one could be guessed. So a page whose settings hold one is
    measured, unless that is only a cookie or a header, whose effect shows in what the server sends.
    """
    plan, login, origin = session.plan, session.login, session.served_origin(scenario)
    if plan.allow_writes or scenario.har or scenario.replies:
        return None
    settings = replace(
        plan,
        **dict.fromkeys(("scenarios", "flows", "secrets", "waivers", "within", "notes"), ()),
        **dict.fromkeys(("home", "crawl", "login", "serve", "usage", "project"), None),
        former_names={},
        weights={},
    )
    state = (login and login.state) or {}
    own = (
        (installed, settings, replace(scenario, source=session.url_of(scenario))),
        (is_found, bool(plan.crawl), bool(plan.project), looks_for_dark_theme(plan, scenario)),
        sorted({each.locator or "" for each in plan.waivers}),
        (state.get("origins"), login and login.session_storage),
    )
    text = msgspec.json.encode(own, enc_hook=lambda file: digest(read_bytes(file))).decode()
    typed = " ".join(step.value for step in scenario.steps)
    if session.secrets.are_in(text) or session.secrets.mask(typed) != typed:
        return None
    cookies = sorted((each["name"], each["value"]) for each in state.get("cookies", ()) if not each.get("httpOnly"))
    return digest((text.replace(origin, "") + session.secrets.mask(repr(cookies))).encode())
