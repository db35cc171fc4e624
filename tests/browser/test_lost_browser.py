"""A browser that dies or freezes. ``benchmarks/kills.py`` tries many more moments."""

import sys

import psutil
import pytest

import uxgauge
from audits import HEAD, audit, free_port
from uxgauge.capture.web.browser.protocol import health

if sys.platform == "win32":
    pytest.skip("it sends POSIX signals", allow_module_level=True)

from kill_trials import trial


@pytest.mark.parametrize(
    ("work", "moment", "outcome"),
    [("audit", "[2/2]", "exit 3 with 1 scored"), ("batch", 0.5, "exit 0 with 2 scored")],
)
def test_a_killed_browser_loses_no_measured_cell_and_leaves_nothing(work, moment, outcome):
    result = trial(work, moment)
    assert (result.outcome, result.faults, result.seconds_after is not None) == (outcome, [], True)


def test_a_gauge_replaces_a_frozen_browser_and_then_says_that_it_is_closed(site, monkeypatch):
    before, frozen = set(psutil.Process().children(recursive=True)), []

    def freeze_the_first(_):
        for each in () if frozen else set(psutil.Process().children(recursive=True)) - before:
            if "--uxgauge=" in " ".join(each.cmdline()):
                each.suspend()
                frozen.append(each)
        return f"{HEAD}<h1>Inbox</h1><button>Write</button>"

    site["/"] = freeze_the_first
    monkeypatch.setattr(health, "ANSWER_SECONDS", 5)
    with uxgauge.Gauge(devices=["320x480@1"]) as gauge:
        assert gauge.score(site.url()).reward
        assert (frozen != [], psutil.wait_procs(frozen, timeout=5)[1]) == (True, [])
    with pytest.raises(uxgauge.InputError, match="is closed"):
        gauge.score(site.url())


def test_an_unreachable_page_is_named_without_its_secrets(tmp_path):
    address = f"http://127.0.0.1:{free_port()}/inbox"
    assert f"unreachable at {address}: " in audit(f"{address}?token=abc", out=tmp_path).report.errors[0].error
