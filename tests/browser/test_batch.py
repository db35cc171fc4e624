import json
import os
import shutil
import signal
from concurrent.futures import Future
from types import SimpleNamespace

import distributed
import pytest
from distributed import LocalCluster

from audits import HEAD, worker_processes
from drawn import phone, saved
from uxgauge import InputError, MeasureError
from uxgauge.batch import Settings, run_batch
from uxgauge.batch.inputs import files_of, find_inputs
from uxgauge.cli.app import run as command

QUICK = Settings(devices=("375x667@1",), timeout=4)
PAGE = (
    HEAD
    + "<link rel=stylesheet href=%s><main><h1>Your parcels this week</h1><p>Two arrive today</p><button>Track</button>"
)


def lines(out):
    return {line["input"]: line for line in map(json.loads, (out / "results.jsonl").read_text().splitlines())}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    root = tmp_path_factory.mktemp("batch")
    (folder := root / "pages" / "site").mkdir(parents=True)
    for place in (root, folder):
        (place / "pale.css").write_text("p { color: #ccc }")
    for name, sheet in {"plain": "none.css", "outside": "../pale.css", "site/pale": "../site/pale.css"}.items():
        (root / "pages" / f"{name}.html").write_text(PAGE % sheet)
    saved(root / "pages" / "shot.png", phone(scale=1)[0])
    return root / "pages"


@pytest.fixture(scope="module")
def local(pages):
    """A worker is killed after the first result."""
    killed = []

    def kill_a_worker(*_):
        if not killed:
            killed.append(worker_processes()[0].kill())

    summary = run_batch(pages, out=pages.parent / "local", jobs=2, settings=QUICK, progress=kill_a_worker)
    assert (summary.unfinished, summary.errors, len(killed)) == ({}, 0, 1)
    return lines(pages.parent / "local")


def test_each_input_has_a_line_and_reaches_only_its_own_folder(local):
    assert local.keys() == {"outside.html", "plain.html", "shot.png", "site/pale.html"}
    assert local["plain.html"]["reward"] == local["outside.html"]["reward"] > local["site/pale.html"]["reward"] > 0
    assert [local[name]["missing"] for name in ("plain.html", "site/pale.html")] == [["none.css"], []]


def test_a_rerun_resumes_and_bad_pages_get_their_own_lines(local, pages, tmp_path, capsys):
    folder = shutil.copytree(pages, tmp_path / "pages")
    (folder / "blank.html").write_text(HEAD)
    (folder / "hangs.html").write_text(HEAD + "<h1>Hello</h1><script>for (;;);</script>")
    (folder / "shot.png").write_bytes(b"no picture")
    (tmp_path / "results.jsonl").write_text((pages.parent / "local" / "results.jsonl").read_text() + '{"input":"cut')
    assert (
        command(["batch", str(folder), "--out", str(tmp_path), "--device", "375x667@1", "--timeout", "4", "--json"])
        == 0
    )
    printed, found = capsys.readouterr(), lines(tmp_path)
    assert (json.loads(printed.out)["resumed"], "[3/3] ETA" in printed.err) == (3, True)
    for name, said in {"blank.html": "blank", "hangs.html": "4 s", "shot.png": "shot.png is not a whole"}.items():
        assert (found[name]["reward"], said in found[name]["error"]) == (0, True)


def test_a_cluster_gives_the_same_scores_even_if_a_worker_is_killed(local, pages, tmp_path):
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as dask:
        victims = [next(iter(dask.workers.values())).pid]

        def kill_a_worker(*_):
            while victims:
                os.kill(victims.pop(), signal.SIGTERM)

        run_batch(pages, out=tmp_path, scheduler=dask.scheduler_address, settings=QUICK, progress=kill_a_worker)
    assert (lines(tmp_path), victims) == (local, [])


def test_without_a_browser_no_page_is_blamed(pages, tmp_path, monkeypatch):
    monkeypatch.setenv("UXGAUGE_BROWSER", "/no/such/browser")
    summary = run_batch(pages / "site", out=tmp_path, jobs=1)
    assert (lines(tmp_path), "UXGAUGE_BROWSER" in summary.unfinished["pale.html"]) == ({}, True)


def test_a_job_carries_what_its_page_names_and_nothing_else(tmp_path):
    (folder := tmp_path / "pages").mkdir()
    files = {
        "a.html": '<link href="/css/my style.css?v=1"><a href="b.html">B</a><img src=.secret.png><img src="link.png">',
        "css/my style.css": "p { background: url(../logo.png) }",
        **dict.fromkeys(("b.html", "logo.png", "shot.png", ".secret.png", "../other.png"), ""),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)
    (folder / "link.png").symlink_to(tmp_path / "other.png")
    assert [name for name, _ in files_of(folder / "a.html")] == ["a.html", "css/my style.css", "logo.png"]
    assert [each.name for each in find_inputs(folder)] == ["a.html", "b.html", "link.png", "shot.png"]
    with pytest.raises(InputError, match="link to another place"):
        files_of(folder / "link.png")


@pytest.mark.parametrize(
    ("markup", "sent"),
    [
        ('<link href="../css/a (1), b.css">', ["site/css/a (1), b.css", "site/logo.png"]),
        ('<link href="/css/a%20(1),%20b.css">', ["css/a (1), b.css", "logo.png", "site/logo.png"]),
        ("<style>@import url(../css/a\\ \\(1\\),\\ b.css)</style>", ["site/css/a (1), b.css", "site/logo.png"]),
        ('<base href="../"><img src="logo.png">', ["site/logo.png"]),
        ('<img src="../Tom\'s &amp; Ann.png"><script src=/bundle></script>', ["site/Tom's & Ann.png", "bundle"]),
    ],
)
def test_a_page_gets_its_files_from_anywhere_in_the_batch(tmp_path, markup, sent):
    files = {"blog/post.html": markup, "css/a (1), b.css": "p { background: url(../logo.png) }"}
    for name, content in (files | dict.fromkeys(("logo.png", "Tom's & Ann.png", "bundle"), "")).items():
        (tmp_path / "site" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "site" / name).write_text(content)
    page, *others = (name for name, _ in files_of(tmp_path / "site/blog/post.html", tmp_path))
    assert (page, set(others)) == ("site/blog/post.html", set(sent))


def test_a_results_file_of_someone_elses_is_left_alone(pages, tmp_path):
    (tmp_path / "results.jsonl").write_text("mine")
    with pytest.raises(InputError, match="left alone"):
        run_batch(pages, out=tmp_path)


def test_a_lost_scheduler_ends_the_batch(pages, tmp_path, monkeypatch):
    class Client(distributed.Client):
        def get_executor(self, **_):
            def submit(*_):
                self.close()
                return Future()  # as with a dead scheduler, it never ends

            return SimpleNamespace(submit=submit)

    monkeypatch.setattr(distributed, "Client", Client)
    local = LocalCluster(n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None)
    with local, pytest.raises(MeasureError, match="was lost"):
        run_batch(pages, out=tmp_path, scheduler=local.scheduler_address, jobs=1, settings=QUICK)
