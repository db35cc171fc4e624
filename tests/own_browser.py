"""A browser that stands for the user's own: the test starts it, with a debugging port on loopback."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from uxgauge.capture.web.browser.launch import installed_browser


@contextmanager
def users_browser(profile, *arguments):
    """Its context, its port, and the path of its socket. It emulates no device."""
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=installed_browser(),
            no_viewport=True,
            args=["--remote-debugging-port=0", "--window-size=640,480", *arguments],
        )
        try:
            yield context, *(profile / "DevToolsActivePort").read_text(encoding="utf-8").split()
        finally:
            context.close()
