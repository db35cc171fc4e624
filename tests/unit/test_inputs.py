"""Targets, devices, the run folder and the static server."""

import errno
import http.client
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from uxgauge import InputError, runfolder
from uxgauge.api.capturing import plan_for
from uxgauge.capture.web.browser.server import serve
from uxgauge.capture.web.probes.timings import blocking_time, layout_shift
from uxgauge.config.matrix import matrix
from uxgauge.config.targets import scenarios_for
from uxgauge.model.devices import find_device
from uxgauge.runfolder import RunFolder


def setups(**choices):
    return [(setup.device.name, setup.text_size, setup.theme) for setup in matrix(**choices)]


def test_the_default_matrix_and_what_replaces_it():
    assert [setup[:2] for setup in setups()] == [
        ("iPhone 17", "default"),
        ("iPhone SE", "default"),
        ("Desktop", "default"),
        ("iPhone 17", "enlarged"),
    ]
    assert setups(devices=["iphone-se", "iPhone SE"], themes=["DARK"]) == [("iPhone SE", "default", "dark")]


def test_a_width_under_1024_is_a_touch_device():
    assert (find_device("1023X800@3").touch, find_device("1023x800@3").scale, find_device("1024x800").touch) == (
        True,
        3,
        False,
    )


@pytest.mark.parametrize(
    ("name", "reason"), [("iphon 17", "Did you mean 'iPhone 17'"), ("0x0", "each side"), ("400x800@9", "scale")]
)
def test_bad_devices(name, reason):
    with pytest.raises(InputError, match=reason):
        find_device(name)


def test_scenarios_are_named_after_their_pages():
    urls = ["http://a.test", "http://b.test/?key=secret", "http://a.test/inbox/empty.html", "localhost:3000/#/Set/up"]
    assert [(each.name, each.kind) for each in scenarios_for(urls)] == [
        ("index", "content"),
        ("index-2", "content"),
        ("inbox-empty", "empty"),
        ("set-up", "content"),
    ]


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("nowhere", "not a file or a folder"),
        (".", "no index.html"),
        ("a.txt", "not an HTML"),
        ("ftp://a", "ftp"),
        ("http://", "no host"),
    ],
)
def test_bad_targets(tmp_path, monkeypatch, target, reason):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").touch()
    with pytest.raises(InputError, match=reason):
        scenarios_for([target])


def test_out_refuses_a_folder_that_is_not_a_run(tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "A web app"}')
    with pytest.raises(InputError, match="not a run folder"):
        runfolder.destination(tmp_path, "id")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fill_up(path, data):
        path.write_text("ha")
        raise OSError(errno.ENOSPC, "No space left on device")

    RunFolder(tmp_path).write("reward.json", b"old")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(InputError, match=r"Cannot write .*reward.json: No space left"):
        RunFolder(tmp_path).write("reward.json", b"half of this")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_too_many_cells_are_refused():
    with pytest.raises(InputError, match=r"1,?000"):
        plan_for(["localhost:3000"], {"devices": [f"{width}x800" for width in range(320, 1321)]})


def test_a_path_cannot_lead_out_of_the_run(tmp_path):
    with pytest.raises(InputError, match="outside"):
        RunFolder(tmp_path / "run").read("../elsewhere")


@pytest.fixture
def built(tmp_path):
    files = {
        "site/index.html": '<link href="../shared.css">é',
        "site/about.html": "about",
        "site/.env": "hidden",
        "shared.css": "css",
        "private.txt": "private",
    }
    for name, content in files.items():
        RunFolder(tmp_path).write(name, content.encode())
    (tmp_path / "site" / "link.txt").symlink_to(tmp_path / "private.txt")
    return tmp_path / "site"


def fetch(url, path, accept="*/*", **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path, headers={"Accept": accept, **headers})
    answer = connection.getresponse()
    body = answer.read().decode()
    connection.close()
    return body if answer.status == 200 else answer.status


def test_a_folder_falls_back_to_its_index_for_routes_and_serves_nothing_outside(built):
    with serve(built) as url:
        assert fetch(url, "/about") == "about"
        assert fetch(url, "/some/route", accept="text/html").endswith("é")
        for path in ("/missing.png", "/../private.txt", "/%2e%2e/shared.css", "/link.txt", "/.env"):
            assert fetch(url, path) == 404, path


def test_the_server_is_on_loopback_and_answers_to_no_other_name(built):
    with serve(built) as url:
        assert urlsplit(url).hostname == "127.0.0.1"
        assert fetch(url, "/about", Host="rebound.example") >= 400


def test_a_file_reaches_assets_above_its_folder_and_nothing_else(built):
    with serve(built / "index.html") as url:
        assert url.endswith("/site/index.html")
        assert (fetch(url, "/shared.css"), fetch(url, "/private.txt")) == ("css", 404)


def test_blocking_time_and_layout_shift_follow_their_definitions():
    assert blocking_time([(0, 200), (300, 120), (500, 40)], first_paint=100) == 50 + 70
    assert layout_shift([(0, 0.1), (500, 0.1), (3000, 0.15)]) == pytest.approx(0.2)
