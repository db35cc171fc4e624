"""What an interrupt, a kill, a crash or a second audit leaves behind."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial

import psutil
import pytest

from audits import HEAD, audit, free_port
from uxgauge import InputError
from uxgauge.capture.web.browser.warm import WarmBrowser

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
PAGE = HEAD + "<h1>Inbox</h1><button>Write</button>"


def until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := holds()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)
    return result


def alive(processes):
    found = []
    for each in processes:
        with suppress(psutil.Error):
            found += [each] if each.status() != psutil.STATUS_ZOMBIE else []
    return found


def of_type(family, wanted):
    """Chromium's processes of one type. The browser's own has none."""
    found = []
    for each in family:
        with suppress(psutil.Error):
            command = " ".join(each.cmdline())
            is_browser = "--remote-debugging-pipe" in command and "--type=" not in command
            found += [each] if (f"--type={wanted}" in command if wanted else is_browser) else []
    return found


@pytest.fixture
def stuck(site, tmp_path):
    """An audit that has started the app's server and the browser, and whose page is still loading."""
    site["/never"], port = None, free_port()
    (tmp_path / "index.html").write_text(f'{PAGE}<main aria-busy="true"></main><img src="{site.url("/never")}">')
    serve = f'"{sys.executable}" -m http.server -b 127.0.0.1 {port}'
    (tmp_path / "uxgauge.toml").write_text(f"[app]\nurl = 'http://127.0.0.1:{port}'\nserve = '{serve}'\n")
    command = [sys.executable, "-m", "uxgauge", "audit", "--out", "run", "--device", "Desktop", "--timeout", "90"]
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background job ignores it
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=hear_ctrl_c
    ) as process:
        family = []
        try:
            until(lambda: site.seen)
            family = psutil.Process(process.pid).children(recursive=True)
            yield process, family
        finally:
            for each in (process, *alive(family)):
                with suppress(psutil.Error):
                    each.kill()


def test_ctrl_c_stops_everything_and_leaves_no_folder(stuck, tmp_path):
    process, family = stuck
    os.killpg(process.pid, signal.SIGINT)
    said = process.communicate(timeout=60)[1]
    assert (process.returncode, "Interrupted" in said, "Traceback" in said) == (130, True, False)
    until(lambda: not alive(family))
    assert not (tmp_path / "run").exists()


def test_a_second_audit_is_refused_and_a_kill_leaves_nothing_in_its_way(stuck, tmp_path):
    process, family = stuck
    (page := tmp_path / "page.html").write_text(PAGE)
    with pytest.raises(InputError, match="Another uxgauge is writing"):
        audit(page, out=tmp_path / "run")
    process.kill()
    until(lambda: not alive(family))
    assert not (tmp_path / "run" / "manifest.json").exists()
    assert audit(page, out=tmp_path / "run").report.reward
    assert not list((tmp_path / "run").glob(".*"))


def test_a_crashed_browser_is_exit_3(stuck, tmp_path):
    process, family = stuck
    for each in of_type(family, ""):
        each.kill()
    said = process.communicate(timeout=60)[1]
    assert (process.returncode, "The browser closed" in said) == (3, True), said
    until(lambda: not alive(family))
    assert not (tmp_path / "run").exists()


def test_a_crashed_page_is_named(site, tmp_path):
    def crash():
        until(lambda: "127.0.0.1/never" in site.seen)
        for each in of_type(psutil.Process().children(recursive=True), "renderer"):
            each.kill()

    site["/"], site["/never"] = f'{PAGE}<main aria-busy="true"></main><img src="/never">', None
    threading.Thread(target=crash, daemon=True).start()
    assert "crashed" in audit(site.url(), out=tmp_path, timeout=90).report.errors[0].error


def test_our_features_keep_all_that_playwright_turns_off():
    async def switches(browser):
        processes = of_type(psutil.Process().children(recursive=True), "")
        return re.findall(r"--disable-features=(\S+)", " ".join(processes[-1].cmdline()))

    with WarmBrowser() as browser:
        *others, ours = browser.run(switches)
    assert set(others[-1].split(",")) - set(ours.split(",")) == set()
