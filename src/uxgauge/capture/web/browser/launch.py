"""Finding and starting a Chromium-based browser."""

from __future__ import annotations

import asyncio
import os
import shutil
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

from uxgauge.capture.web.browser.lifetime import Footprint
from uxgauge.capture.web.browser.server import LOOPBACK
from uxgauge.model.errors import BrowserLost
from uxgauge.model.wording import shortened

if TYPE_CHECKING:
    from playwright.async_api import Browser, BrowserContext

STARTING_SECONDS, CLOSING_SECONDS = 60, 5
ENVIRONMENT = "UXGAUGE_BROWSER"
INSTALL_HINT = (
    f"Install Chrome, Chromium or Edge, run `{Path(sys.executable).name} -m playwright install chromium`, "
    f"or set {ENVIRONMENT} to a browser's path."
)

_HEADLESS_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
"""The same engine without the browser around it, which starts sooner and takes less memory."""
_COMMANDS = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "msedge")
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_APPS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_UNWANTED_FEATURES = (
    # Each context would load the address bar's pop-ups and a spare process, for a fifth of an audit's CPU time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Chromium heeds only the last such list, so those that Playwright turns off are named again.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("PreconnectToSearch", "SuppressFullscreenFromUnfocusedView", "TcpPortRandomizationWin"),
    *("msEdgeUpdateLaunchServicesPreferredVersion", "msForceBrowserSignIn"),
)
_ARGUMENTS = (
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    "--disable-site-isolation-trials",  # one process for all frames, so that one snapshot holds them all
    "--disable-lcd-text",  # coloured fringes on glyphs would count as colours
    "--font-render-hinting=none",
    "--disable-font-subpixel-positioning",  # or a font that is first used after an SVG image gets another baseline
    "--disable-partial-raster",  # a partly repainted tile can differ by a shade from a whole one
    "--disable-smooth-scrolling",
    "--disable-threaded-animation",  # the compositor can go on showing a moment of a fade that was sent to its end
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",  # the headless shell's name for the next
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-sync",
)
_NOWHERE = "proxy.invalid"
_SANDBOXED: WeakSet[Browser] = WeakSet()


def installed_browser(*, headed: bool = False) -> str | None:
    """The browser that ``UXGAUGE_BROWSER`` names, else an installed one. None leaves the choice to Playwright."""
    if named := os.environ.get(ENVIRONMENT):
        if found := shutil.which(str(Path(named).expanduser())):
            return found
        raise BrowserLost(f"{ENVIRONMENT} is {named!r}, which is not a program that can be run.")
    return next(filter(None, map(shutil.which, _candidates(headed))), None)


def _candidates(headed: bool) -> Iterator[str]:
    if not headed:
        yield from _HEADLESS_SHELLS
    yield from _COMMANDS
    for folder in ("/Applications", Path("~/Applications").expanduser()):
        yield from (f"{folder}/{name}.app/Contents/MacOS/{name}" for name in _MAC_APPS)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if folder := os.environ.get(variable, ""):
            yield from (str(Path(folder, app)) for app in _WINDOWS_APPS)


@asynccontextmanager
async def launch(
    *,
    headed: bool = False,
    only_hosts: Collection[str] | None = None,
    offline: bool = False,
    ignore_https_errors: bool = False,
) -> AsyncIterator[Browser]:
    """A running browser. Offline, it makes no connections of its own. With ``only_hosts`` it resolves no other name."""
    from playwright.async_api import async_playwright

    path = installed_browser(headed=headed)
    arguments = list(_ARGUMENTS)
    if ignore_https_errors:  # a context's own setting misses the script of a service worker
        arguments.append("--ignore-certificate-errors")
    if only_hosts is not None:
        allowed = "".join(f", EXCLUDE {host}" for host in dict.fromkeys((LOOPBACK, *only_hosts)))
        arguments += [f"--host-resolver-rules=MAP * ~NOTFOUND{allowed}", "--no-proxy-server"]
    elif offline:  # each context names a proxy of its own
        arguments += [f"--host-resolver-rules=MAP {_NOWHERE} ~NOTFOUND", f"--proxy-server={_NOWHERE}"]
    # When a call is cancelled or the browser dies, Playwright leaves failed futures that asyncio would print.
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: None)
    async with AsyncExitStack() as stack:
        stack.callback((footprint := Footprint()).remove)
        try:
            async with asyncio.timeout(STARTING_SECONDS):
                playwright = await async_playwright().start()
                stack.push_async_callback(_quietly, playwright.stop)
                start = partial(
                    playwright.chromium.launch,
                    executable_path=path,
                    headless=not headed,
                    args=[*arguments, footprint.argument],
                    **footprint.launch_options(playwright.chromium.launch),
                )
                browser = await _sandboxed(start) or await start(chromium_sandbox=False)
        except Exception as error:  # if Playwright's own process dies, it raises a bare Exception
            footprint.find_processes()
            footprint.kill_browser()
            raise _not_started(path, str(error) or f"it took over {STARTING_SECONDS} s") from error
        stack.callback(footprint.kill_browser)
        stack.push_async_callback(close_quietly, browser)
        footprint.find_processes()
        yield browser


def _not_started(path: str | None, message: str) -> BrowserLost:
    if "Executable doesn't exist" in message:
        return BrowserLost(f"No browser was found. {INSTALL_HINT}")
    cause = "there is no display for --headed" if "XServer" in message else first_line(message)
    return BrowserLost(f"The browser ({path or 'from Playwright'}) did not start: {cause}.")


async def _sandboxed(start: Callable[..., Awaitable[Browser]]) -> Browser | None:
    """None where the sandbox cannot be had: as root, in most containers, and where user namespaces are forbidden."""
    from playwright.async_api import Error

    if hasattr(os, "geteuid") and os.geteuid() == 0:
        return None
    try:
        browser = await start(chromium_sandbox=True)
    except Error:
        return None
    _SANDBOXED.add(browser)
    return browser


async def close_quietly(thing: Browser | BrowserContext) -> None:
    await _quietly(thing.close)


async def _quietly(close: Callable[[], Awaitable[None]]) -> None:
    """Ctrl-C reaches Playwright's own process too, so closing may fail or never be answered."""
    with suppress(Exception):
        await asyncio.wait_for(close(), CLOSING_SECONDS)


def first_line(message: str) -> str:
    """The gist of an error of Playwright's, without the name of the call and the call log."""
    line = message.strip().partition("\n")[0]
    call, _, rest = line.partition(": ")
    return shortened(rest if rest and " " not in call else line, 200).rstrip(".")


async def describe_browser() -> str:
    """The browser's version and place and whether it has its sandbox, once it has shown that it can open a page."""
    from uxgauge.capture.web.browser.protocol.health import while_it_answers

    async with launch() as browser:
        await while_it_answers(browser, browser.new_page())
        sandbox = "with" if browser in _SANDBOXED else "without"
        return f"Chromium {browser.version} ({installed_browser() or 'from Playwright'}), {sandbox} its sandbox"
