"""What is not measured twice: across runs, across the cells of a page, and after a crawl was cut short."""

import json
import time
from collections import Counter
from pathlib import Path

import pytest
from distributed import LocalCluster

from audits import HEAD, audit, audit_config, cell_of, defects_of, stored_text, worker_processes
from uxgauge import Gauge, MeasureError
from uxgauge.capture.web.pages import conditions
from uxgauge.capture.web.states.keyboard import rings
from uxgauge.cli.app import run as command
from uxgauge.reward import aggregate

SMALL = {"devices": ["320x240@1"], "keyboard": False}
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><circle r="{}"/></svg>'
MENU = """<header><button onclick="nextElementSibling.hidden ^= 1">Menu</button>
<p hidden style="color: #ccc">Signed in as Ada</p></header>"""
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".json": "application/json"}
PARTS = {
    "plain": ("", {}),
    "sheet": (
        "<link rel=stylesheet href=outer.css>",
        {"outer.css": "@import 'inner.css?v=3';", "inner.css": "b {{ order: {} }}"},
    ),
    "lazy": ("<button onclick=\"import('./lazy.js')\">More</button>", {"lazy.js": "// {}"}),
    "font": (
        "<style>@font-face { font-family: F; src: url(f.woff2) } h1 { font-family: F }</style>",
        {"f.woff2": "{}"},
    ),
    "picture": ("<img alt=Map src=map.svg>", {"map.svg": PICTURE}),
    "reply": ("<script>fetch('rows.json?page=1').then(reply => reply.json())</script>", {"rows.json": "[{}]"}),
}


def page(title, body=""):
    return f"{HEAD}<main><h1>{title}</h1><p>Two parcels arrive today.</p>{body}</main>"


def publish(version, put):
    for name, (markup, parts) in PARTS.items():
        put(f"{name}.html", page(name, markup))
        for file, text in parts.items():
            put(file, text.format(version))


def on_server(site):
    def put(name, text):
        site[f"/{name}"] = 200, {"Content-Type": TYPES.get(Path(name).suffix, "text/html")}, text

    return put


def reused(run):
    return json.loads((run.folder / "manifest.json").read_text())["reused"]


def reward_of(run):
    return (run.folder / "reward.json").read_bytes()


@pytest.mark.parametrize(("is_folder", "names"), [(False, list(PARTS)), (True, ["plain", "sheet"])])
def test_a_page_is_reused_until_any_byte_that_it_fetched_changes(is_folder, names, site, tmp_path):
    (folder := tmp_path / "site").mkdir()
    put = (lambda name, text: (folder / name).write_text(text)) if is_folder else on_server(site)
    pages = [folder / f"{name}.html" if is_folder else site.url(f"/{name}.html") for name in names]
    publish(20, put)
    base = audit(*pages, out=tmp_path / "base", explore=True, **SMALL)
    same = audit(*pages, out=tmp_path / "same", baseline=base.folder, explore=True, **SMALL)
    assert (reused(base), reused(same), reward_of(same)) == ([], names, reward_of(base))
    publish(30, put)
    assert reused(audit(*pages, out=tmp_path / "new", baseline=same.folder, explore=True, **SMALL)) == ["plain"]


def test_other_settings_fonts_or_files_and_no_reuse_measure_again(tmp_path, monkeypatch, capsys):
    (file := tmp_path / "plain.html").write_text(page("Plain", "<img alt=Map src='//cdn.invalid/map.png?key=1'>"))
    base = audit(file, out=tmp_path / "base", offline=True, **SMALL)
    flags = [
        str(file),
        "--offline",
        "--device=320x240@1",
        "--no-keyboard",
        "--no-perf",
        "--no-explore",
        "--no-variants",
    ]
    for more, is_reused in ([], True), (["--no-reuse"], False), (["--no-sources"], False):
        assert command(["audit", *flags, *more, f"--baseline={base.folder}", f"--out={tmp_path / 'new'}"]) == 0
        assert ("1 of 1 page is unchanged" in capsys.readouterr().out) == is_reused
    with monkeypatch.context() as patch:
        patch.setattr(conditions, "_FONT_FOLDERS", ())
        assert not reused(audit(file, out=tmp_path / "new", baseline=base.folder, offline=True, **SMALL))
    next(base.folder.glob("ax-snapshots/tree-*")).write_text("{}")
    assert not reused(audit(file, out=tmp_path / "new", baseline=base.folder, offline=True, **SMALL))


def test_an_unchanged_page_is_scored_again_only_with_other_weights_or_a_scorer_of_ones_own(tmp_path, monkeypatch):
    (file := tmp_path / "plain.html").write_text(page("Plain", "<p style='color: #ccc'>Pale</p>"))
    (own := tmp_path / "own").mkdir()
    (own / "mine.py").write_text(
        "from uxgauge import CategoryScore\nNAME, CATEGORY, WEIGHT = 'mine', 'G', 1\n"
        "def score(ctx):\n    return CategoryScore(NAME, CATEGORY, WEIGHT, 50, {})\n"
    )
    monkeypatch.chdir(tmp_path)
    base = audit(file, out=tmp_path / "base", perf=True, **SMALL)
    score, scored = aggregate._scored, []
    monkeypatch.setattr(aggregate, "_scored", lambda *given: scored.append(given) or score(*given))

    def again(**options):
        scored.clear()
        return audit(file, out=tmp_path / "new", baseline=base.folder, perf=True, **SMALL, **options)

    assert (reward_of(again()), scored) == (reward_of(base), [])
    assert again(scorers=[own]).report.by_category["mine"].mean == 50
    (tmp_path / "uxgauge.toml").write_text("weights.contrast = 0.01")
    assert reused(weighted := again()) and weighted.report.reward > base.report.reward
    (tmp_path / "uxgauge.toml").unlink()
    next(base.folder.glob("scores/*")).write_text("{")
    assert (reward_of(again()), len(scored)) == (reward_of(base), 1)


def test_what_cannot_be_asked_for_again_is_never_reused_and_no_query_is_stored(site, tmp_path):
    doubtful = {
        "socket": "<script>new WebSocket(`ws://${location.host}/live`)</script>",
        "post": "<script>fetch('/rows', {method: 'POST'})</script>",
        "query": "<script>fetch('/rows?who=ada.l%40example.com&n=81234567')</script>",
        "header": "<script>fetch('/rows', {headers: {'X-Api-Key': 'k7Qx2mZp9Lw4'}})</script>",
        "worker": "<script>new SharedWorker('/worker.js')</script>",
        "saves": "<button onclick=\"navigator.sendBeacon('/rows')\">Save</button>",
    }
    config = f'app.url = "{site.url()}"\n'
    for name, markup in {"plain": "", **doubtful}.items():
        site[f"/{name}"] = page(name, markup)
        config += f'scenarios.{name}.path = "/{name}"\n'
    site["/rows"], site["/worker.js"] = "[]", (200, {"Content-Type": "text/javascript"}, "onconnect = () => {}")
    run = audit_config(tmp_path, config + 'scenarios.saves.steps = [{ tap = "Save" }]', **SMALL)
    assert (run.report.errors, [each.name for each in (run.folder / "pages").iterdir()]) == ((), ["plain.json"])
    assert not [each for each in ("81234567", "k7Qx2mZp9Lw4") if each in stored_text(run)]


def test_cells_share_timings_downloads_and_axe_but_not_what_only_one_shows(site, tmp_path):
    def slow_sheet(_):
        time.sleep(0.1)
        return 200, {"Content-Type": "text/css"}, "@media (min-width: 400px) { #narrow { display: none } }"

    site["/slow.css"] = slow_sheet
    site["/"] = page("Parcels", "<link rel=stylesheet href=slow.css><img id=map src=data:,><button id=narrow></button>")
    phones = ["iPhone 17", "iPhone 17 Pro Max", "iPhone SE"]
    run = audit(site.url(), out=tmp_path, devices=phones, perf=True, keyboard=False, sources=False)
    found = [
        {(each.rule, each.locator) for each in defects_of(cell) if "axe" in each.rule} for cell in run.report.cells
    ]
    assert (
        found[0] == found[1] == {("axe-image-alt", "#map")} == found[2] - {("axe-button-name", "#narrow")} != found[2]
    )
    timings = [each["runtime"] for each in json.loads((run.folder / "manifest.json").read_text())["cells"]]
    assert timings[0] and timings == timings[:1] * 3
    assert (site.seen.count("127.0.0.1/"), site.seen.count("127.0.0.1/slow.css")) == (3, 1)


CRAWL = {"crawl": True, "explore": True, **SMALL}
SECTIONS = ["news", "shop", "help"]


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    """A folder whose start page lacks the menu that its other pages share, and its crawl by one process."""
    (folder := tmp_path_factory.mktemp("crawl") / "site").mkdir()
    (folder / "index.html").write_text(
        page("Home", "".join(f"<p><a href=/{each}/a.html>{each}</a>" for each in SECTIONS))
    )
    for name in SECTIONS:
        (folder / name).mkdir()
        (folder / name / "a.html").write_text(
            page(name, "<a href=/gone.html>Gone</a>").replace("<main>", f"{MENU}<main>")
        )
    run = audit(folder, out=folder.parent / "one", **CRAWL)
    in_menu = Counter(cell.scenario for cell in run.report.cells for each in defects_of(cell) if each.state)
    assert (run.report.crawl.measured, len(in_menu)) == (4, 1)
    assert defects_of(cell_of(run, "shop-a"), "dead-link")
    return folder, run


def test_processes_give_the_same_bytes_even_if_one_is_killed(crawled, tmp_path):
    killed = []

    def kill_a_worker(*_):
        killed.extend(each.kill() for each in ([] if killed else worker_processes()[:1]))

    run = audit(crawled[0], out=tmp_path, jobs=2, progress=kill_a_worker, **CRAWL)
    assert (reward_of(run), len(killed)) == (reward_of(crawled[1]), 1)


def test_a_cluster_gives_the_same_bytes_and_an_unfit_worker_is_refused(crawled, tmp_path, monkeypatch):
    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as dask:
        run = audit(crawled[0], out=tmp_path, scheduler=dask.scheduler_address, **CRAWL)
        assert reward_of(run) == reward_of(crawled[1])
        monkeypatch.setattr(conditions, "_FONT_FOLDERS", ())
        with pytest.raises(MeasureError, match="A worker has another set of fonts"):
            audit(crawled[0], out=tmp_path, scheduler=dask.scheduler_address, **CRAWL)


def test_an_interrupted_crawl_keeps_its_finished_pages(crawled, tmp_path):
    def interrupt(stage, name, done, total):
        if done == 3:
            raise OSError(28, "No space left on device")

    with pytest.raises(OSError, match="No space"):
        audit(crawled[0], out=tmp_path, progress=interrupt, **CRAWL)
    run = audit(crawled[0], out=tmp_path, **CRAWL)
    assert (len(reused(run)), reward_of(run)) == (3, reward_of(crawled[1]))
    assert not [each for each in tmp_path.iterdir() if each.name.startswith(".")]


def test_the_next_page_tries_a_shared_menu_once_the_first_has_lost_it(crawled, tmp_path):
    folder, base = crawled
    first = folder / "help" / "a.html"
    before = first.read_text()
    try:
        first.write_text(before.replace(MENU, ""))
        run = audit(folder, out=tmp_path, baseline=base.folder, **CRAWL)
    finally:
        first.write_text(before)
    assert reused(run) == ["index", "shop-a"]
    assert [cell.scenario for cell in run.report.cells if any(each.state for each in defects_of(cell))] == ["news-a"]


def test_a_run_that_is_only_scored_pictures_no_focus_ring_and_scores_the_same(tmp_path, monkeypatch):
    (file := tmp_path / "page.html").write_text(page("Parcels", "<button>Track</button> <a href=#top>Top</a>"))
    picture, pictured = rings.surroundings, []
    monkeypatch.setattr(rings, "surroundings", lambda *given: pictured.append(given) or picture(*given))
    with Gauge(devices=SMALL["devices"]) as gauge:
        scored, before = gauge.score(file), len(pictured)
        kept = gauge.score(file, out=tmp_path / "run")
    assert (before, len(pictured), scored.reward, scored.defects) == (0, 2, kept.reward, kept.defects)
