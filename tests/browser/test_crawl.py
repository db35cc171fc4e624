import json
import re
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from audits import HEAD, audit, audit_config, stored_text
from uxgauge import InputError
from uxgauge.capture.web.browser.launch import installed_browser
from uxgauge.capture.web.crawl import crawler, listings, scope
from uxgauge.cli.app import run as command

SMALL = {"devices": ["320x240@1"], "keyboard": False}
HEADER = '<header><a id="pale" href="/" style="color: #ccc">Parcels</a></header>'
TOKEN = "tok-4f9a81c2d7e3"


def page(title, body="", *links):
    anchors = "".join(each if "<" in each else f'<a href="{each}">More</a> ' for each in links)
    return f"{HEAD}{HEADER}<main><h1>{title}</h1>{body}<nav>{anchors}</nav></main>"


def fates(run):
    return {each.address: each.status for each in run.report.crawl.pages}


def test_a_site_behind_a_login(site, other_site, tmp_path, monkeypatch):
    def guarded(answer):
        return lambda headers: answer if headers["Authorization"] == f"Bearer {TOKEN}" else (403, {}, "")

    harmful = ["/logout", '<a href="/s/9">Sign out</a>', '<a href="/p/1/x" data-method="delete">X</a>', "/terms.pdf"]
    harmful += ['<a href="/file" download>Get</a>', "/private/a", f"/next?token={TOKEN}", other_site.url()]
    products, months = [f"/p/{number}" for number in range(1, 8)], count()
    site["/"] = guarded(
        page("Home", "", *harmful, *products, "/gone", "/blank", "/bye", "/away", "/staff", "/month?n=0")
    )
    for address in products:
        site[address] = guarded(page(address, '<div class="price">9</div>'))
    site["/blank"] = guarded(HEAD)
    site["/staff"] = (302, {"Location": "/login?next=/staff"}, "")
    site["/bye"], site["/away"] = (302, {"Location": "/logout"}, ""), (302, {"Location": other_site.url()}, "")
    site["/month"] = lambda _: page(f"Month {(n := next(months))}", "<table><td>1</table>", f"/month?n={n + 1}")
    site["/robots.txt"] = "User-agent: *\nDisallow: /forbidden"
    site["/sitemap.xml"] = f"<sitemapindex><sitemap><loc>{site.url('/more.xml')}</loc></sitemap></sitemapindex>"
    site["/more.xml"] = "<urlset>{}</urlset>".format(
        "".join(f"<url><loc>{site.url(each)}</loc></url>" for each in ("/orphan", "/forbidden", "/s/9"))
    )
    site["/orphan"] = guarded(page("Orphan", "<form><input name=children type=hidden><button>Send</button></form>"))
    monkeypatch.setenv("ACCESS", TOKEN)
    for module in (crawler, listings, scope):
        monkeypatch.setattr(module, "is_loopback", lambda origin: False)
    config = f"""app.url = "{site.url()}"
    login.headers.Authorization = "Bearer ${{ACCESS}}"
    crawl = {{ per_template = 2, max_pages = 5, exclude = "/private" }}"""
    steps = []
    run = audit_config(tmp_path, config, **SMALL, progress=lambda *step: steps.append(step))

    counts = [(done + 1, total) for stage, _, done, total in steps if stage == "Capturing"]
    assert counts[0] == (1, 1) and counts[-1] == (len(counts), len(counts)), "it counts the pages that it has found"
    assert counts[1][1] >= 5
    asked = [each.removeprefix("127.0.0.1") for each in site.seen]
    never = ("/logout", "/s/", "/p/1/x", "/terms", "/file", "/private", "/next", "/login", "/forbidden")
    assert [each for each in asked if each.startswith(never)] == other_site.seen == []
    assert sum(each.startswith("/month") for each in asked) < 8
    crawl = run.report.crawl
    assert [each.address for each in crawl.with_status("measured")] == ["/", "/orphan", "/p/1", "/p/2", "/month?n=0"]
    assert crawl.skipped_because["Enough pages of its template were measured."] == 5
    assert [(each.address, each.linked_from) for each in crawl.with_status("dead")] == [("/gone", ("/",))]
    assert [each.address for each in crawl.with_status("failed")] == ["/blank"]
    assert (run.gate.exit_code, list(run.folder.rglob("*blank*"))) == (0, [])
    assert TOKEN not in stored_text(run)

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=installed_browser()).new_page()
        tab.goto((run.folder / "report.html").as_uri())
        assert tab.locator("#fixes summary", has_text="low-contrast").all_inner_texts()[0].count("on 5 pages") == 1
        expect(tab.locator(".headline")).to_be_in_viewport()
        tab.get_by_role("combobox", name="Order").select_option("pages")
        pages = tab.locator("[data-pages]").evaluate_all("all => all.map(each => +each.dataset.pages)")
        assert pages == sorted(pages, reverse=True) and pages[0] > pages[-1]
        (pale := tab.locator("[data-pages]", has_text="low-contrast").first).locator("summary").click()
        assert pale.locator(".on-pages a").all_inner_texts() == ["/", "/month?n=0", "/orphan", "/p/1", "/p/2"]
        pale.get_by_role("link", name="/orphan", exact=True).click()
        expect(tab.locator("h1:visible")).to_contain_text("orphan")
        tab.get_by_role("link", name="Pages", exact=True).click()
        assert "/gone, linked from /" in tab.locator("#pages").inner_text()
        for first in ("/", "/p/2"):
            tab.get_by_role("button", name="Page").click()
            assert tab.locator("#pages tbody th").first.inner_text() == first


class Account:
    """An app whose sessions a link can end, on the server alone."""

    def __init__(self, site):
        self.session, self.logins, self.may_log_in = "", 0, True
        site["/login"] = (
            f'{HEAD}<form method="post" action="/enter"><input type="password" aria-label="Word"><button>Go'
        )
        site["/enter"] = self.enter
        self.config = f"""app.url = "{site.url()}"
        login = {{ path = "/login", steps = [{{ tap = "Go" }}] }}
        [crawl]"""

    def enter(self, _):
        self.logins += 1
        self.session = f"s{self.logins}" * self.may_log_in
        return (303, {"Location": "/", "Set-Cookie": f"id={self.session}"}, "")

    def leave(self, answer):
        return lambda _: setattr(self, "session", "") or answer

    def only(self, answer, refusal=(302, {"Location": "/login"}, "")):
        return lambda headers: answer if self.session and headers["Cookie"] == f"id={self.session}" else refusal


def test_a_crawl_asks_for_no_action_and_stores_no_token(site, tmp_path):
    token, session = "Qm8fZ2kLp0Xa7Rw2Hn5Yb8Cd", "7F3A9C1E5B8D2046A1C3"
    site["/"] = page("Home", f"<p>Share /x/{token}</p>", f"/x/{token}", f"/bills;jsessionid={session}", "/b/1/maksa")
    site["/look.css"] = (200, {"Content-Type": "text/css"}, ".z { padding: 8px; background: #cde }")
    rows = "".join(f'<tr><td><a href="/b/{at}">Bill {at}</a><td><a href="/m/{at}">Maksa</a>' for at in (1, 2))
    site["/bills"] = page(
        "Bills", f'<link rel="stylesheet" href="/look.css"><a class="z" href="/t">Tee</a><table>{rows}'
    )
    site["/b/1"] = site["/b/2"] = site["/b/1/maksa"] = page("Bill")
    run = audit(site.url(), out=tmp_path / "run", crawl=True, **SMALL)
    assert [at for at, fate in fates(run).items() if fate == "measured"] == ["/", "/bills", "/b/1", "/b/2"]
    assert {"/t", "/m/1", "/m/2", "/b/1/maksa", "/x/*"} < fates(run).keys()
    assert [each for each in site.seen if re.search("/t$|/m/|maksa|/x/|;", each)] == []
    assert re.findall(f"(?i){token[:12]}|{session}", stored_text(run) + str([*run.folder.rglob("*")])) == []

    vouched = audit(site.url(), out=tmp_path / "run", include=["/b/1/maksa", "/m/*", "/bills"], **SMALL)
    assert (fates(vouched)["/b/1/maksa"], fates(vouched)["/m/1"]) == ("measured", "skipped")


@pytest.mark.parametrize("answer", [(302, {"Location": "/login"}, ""), f"{HEAD}<h1>Näkemiin</h1>"])
def test_a_crawl_logs_in_again_and_leaves_that_link_alone(site, tmp_path, answer):
    account, links = Account(site), ("/a-ulos", "/bills", "/same", "/staff")
    site["/same"] = account.only(page("Bills", "", "/a-ulos"))
    site["/"], site["/a-ulos"] = account.only(page("Home", "", *links)), account.leave(answer)
    site["/bills"], site["/staff"] = account.only(page("Bills", "", "/a-ulos")), (302, {"Location": "/login"}, "")
    run = audit_config(tmp_path, account.config, **SMALL)
    assert fates(run) == dict.fromkeys(links, "skipped") | dict.fromkeys(["/", "/bills", "/same"], "measured")
    assert (run.gate.exit_code, account.logins, site.seen.count("127.0.0.1/a-ulos")) == (0, 2, 1)


def test_a_route_whose_script_logs_out_is_noticed_too(site, tmp_path):
    account = Account(site)
    site["/me"], site["/out"] = account.only("", (401, {}, "")), account.leave("")
    site["/"] = f"""{HEAD}<main></main><script type="module">
    if (location.hash == "#/a-ulos") await fetch("/out", {{method: "POST"}})
    document.querySelector("main").innerHTML = !(await fetch("/me")).ok
      ? '<h1>Tervetuloa</h1><input type=password title=Word>'
      : `<h1>At ${{location.hash}}</h1><a href="#/a-ulos">Ulos</a> <a href="#/bills">Bills</a>`</script>"""
    run = audit_config(tmp_path, account.config, **SMALL)
    assert fates(run) == {"/": "measured", "/#/bills": "measured", "/#/a-ulos": "skipped"}
    assert (run.gate.exit_code, "Tervetuloa" in stored_text(run)) == (0, False)


def test_a_login_that_cannot_be_had_again_is_exit_3(site, tmp_path):
    account = Account(site)
    site["/"] = account.only(page("Home", "", "/a-ulos", "/bills"))
    site["/a-ulos"] = lambda _: vars(account).update(session="", may_log_in=False) or page("Näkemiin")
    run = audit_config(tmp_path, account.config, **SMALL)
    assert (run.gate.exit_code, len(run.report.cells)) == (3, 1)
    assert "The login was lost" in run.gate.errors[0]


def test_a_new_dead_link_fails_the_gate_and_a_known_one_does_not(site, tmp_path):
    site["/"], site["/moved"] = page("Home", "", "/old"), (301, {"Location": "/nowhere"}, "")
    base = audit(site.url(), out=tmp_path / "base", crawl=True, **SMALL)
    assert audit(site.url(), out=tmp_path / "same", crawl=True, baseline=base.folder, **SMALL).gate.passed
    site["/"] = page("Home", "", "/old", '<a id="terms" href="/moved">Terms</a>')
    run = audit(site.url(), out=tmp_path / "run", crawl=True, baseline=base.folder, **SMALL)
    failing = (each for each in run.comparison.failing if each.level != "advice")
    assert [(each.rule, each.level, each.locator) for each in failing] == [("dead-link", "broken", "#terms")]


def test_a_new_page_that_fails_to_load_fails_the_gate(site, tmp_path):
    site["/"], site["/old"], site["/staff"] = page("Home", "", "/old"), (500, {}, ""), (403, {}, "")
    base = audit(site.url(), out=tmp_path / "base", crawl=True, **SMALL)
    site["/"], site["/new"], site["/blank"] = page("Home", "", "/old", "/new", "/blank", "/staff"), (500, {}, ""), HEAD
    gate = audit(site.url(), out=tmp_path / "run", crawl=True, baseline=base.folder, **SMALL).gate
    assert {each.rule: each.message for each in gate.failures}["broken-page"].startswith("2 pages newly failed")


def test_a_route_that_shows_the_apps_screen_for_unknown_pages_is_dead(site, tmp_path):
    site["/"] = f"""{HEAD}<a href="#/bils">Bills</a> <a href="#/404">Our error page</a><main></main><script>
    document.querySelector("main").innerHTML = location.hash ? `<h1>Not found: ${{location.hash}}</h1>` : "<h1>Home"
    </script>"""
    run = audit(site.url(), out=tmp_path, crawl=True, **SMALL)
    assert fates(run) == {"/": "measured", "/#/404": "measured", "/#/bils": "dead"}


def test_a_folder_has_no_actions(tmp_path):
    (folder := tmp_path / "site").mkdir()
    (folder / "index.html").write_text(page("Home", "", "/5/delete/", '<a class="btn" href="/logout">Log out</a>'))
    for name in ("5/delete", "logout"):
        (folder / name).mkdir(parents=True)
        (folder / name / "index.html").write_text(page(name))
    assert set(fates(audit(folder, out=tmp_path / "run", crawl=True, **SMALL)).values()) == {"measured"}


def test_a_folder_and_its_baseline(tmp_path, capsys):
    (folder := tmp_path / "site").mkdir()
    dark = "<style>@media (prefers-color-scheme: dark) { body { background: #000 } }</style>"
    (folder / "index.html").write_text(page("Home", dark, "/missing/", "/gone.pdf"))
    (folder / "404.html").write_text(f'{HEAD}<h1>Not found</h1><a href="/project/b.html">Back</a>')
    for name in "bc":
        (folder / f"{name}.html").write_text(page(name))
    base = audit(folder, out=tmp_path / "base", max_pages=2, **SMALL)
    assert fates(base) == {
        **dict.fromkeys(["/", "/b.html"], "measured"),
        **dict.fromkeys(["/404.html", "/c.html"], "skipped"),
        **dict.fromkeys(["/missing/", "/gone.pdf"], "dead"),
    }

    (folder / "a.html").write_text(page("a"))
    again = audit(folder, out=tmp_path / "again", max_pages=2, baseline=base.folder / "reward.json", **SMALL)
    assert ([each.scenario for each in again.report.cells], again.gate.passed) == (["index", "b"], True)

    (folder / "b.html").unlink()
    flags = ["audit", str(folder), "--device=320x240@1", "--no-perf", "--no-keyboard", f"--out={tmp_path / 'lost'}"]
    assert command([*flags, f"--baseline={base.folder}"]) == 1
    assert "lacks 1 page of the base" in capsys.readouterr().err
    hint = "This run did not measure 4 more pages (add --crawl) and a dark theme (add --theme light --theme dark)."
    for name in ("audit", "fix"):
        assert command([name, *flags[1:], "--no-variants"]) == 0
        assert capsys.readouterr().out.splitlines()[-1] == f"Hint  {hint}"


def test_a_folder_needs_no_start_page(tmp_path):
    (folder := tmp_path / "site").mkdir()
    assert audit(folder, out=tmp_path / "run", crawl=True, **SMALL).gate.exit_code == 3
    (folder / "a.html").write_text(f"{HEAD}<h1>Parcels</h1>")
    assert fates(audit(folder, out=tmp_path / "run", crawl=True, **SMALL)) == {"/a.html": "measured"}


@pytest.mark.parametrize("is_folder", [True, False])
def test_routes_that_only_a_navigation_gets(site, tmp_path, is_folder):
    app = f"""{HEAD}<main></main><script>document.querySelector("main").innerHTML =
      `<h1>At ${{location.pathname}}</h1><a href="/users">Users</a> <a href="/old.html">Old</a>`</script>"""
    (folder := tmp_path / "dist").mkdir()
    (folder / "index.html").write_text(app)
    site["/"], site["/users"] = app, lambda headers: app if headers["Sec-Fetch-Mode"] == "navigate" else (404, {}, "")
    found = fates(audit(folder if is_folder else site.url(), out=tmp_path / "run", crawl=True, **SMALL))
    assert found == {"/": "measured", "/users": "measured", "/old.html": "dead"}


def test_hash_routes_that_a_script_draws(site, tmp_path):
    site["/"] = f"""{HEAD}<main></main><script>
    if (matchMedia("(prefers-color-scheme: dark)").matches) document.body.style.background = "#000"
    const route = location.hash.replace("#/home", "")
    document.querySelector("main").innerHTML = `<h1>At ${{route}}</h1><a href="#/home">Home</a>
      <a href="#/users">Users</a> <a href="#/logout">Bye</a> <a href="#top">Top</a>`</script>"""
    found = fates(audit(site.url(), out=tmp_path, crawl=True, **SMALL))
    assert json.loads((tmp_path / "manifest.json").read_text())["unmeasured"]["dark_theme"]
    assert found == {"/": "measured", "/#/users": "measured", "/#/home": "skipped", "/#/logout": "skipped"}


def test_a_storybooks_stories_are_components(site, tmp_path):
    kinds = {"button--docs": "docs", "button--delete": "story", "button--throws": "story"}
    entries = {name: {"id": name, "title": "Button", "type": kind} for name, kind in kinds.items()}
    site["/"], site["/index.json"] = page("Storybook"), json.dumps({"v": 5, "entries": entries})
    site["/iframe.html"] = 301, {"Location": "/iframe"}, ""  # as `npx serve` answers
    site["/iframe"] = f"""{HEAD}<button id="error-message">Delete</button>
    <script>document.body.classList.toggle("sb-show-errordisplay", location.search.includes("throws"))</script>"""
    run = audit(site.url(), out=tmp_path, crawl=True, **SMALL)
    assert [(each.scenario, each.status, each.kind) for each in run.report.crawl.pages] == [
        ("button-delete", "measured", "component"),
        ("", "failed", "component"),
    ]
    assert [each.scenario for each in run.report.cells] == ["button-delete"]
    site["/index.json"] = json.dumps({"v": 5, "entries": {n: {"id": f"a--{n}", "title": "A"} for n in range(1001)}})
    with pytest.raises(InputError, match="1,001 stories would make 1,001 cells"):
        audit(site.url(), out=tmp_path, crawl=True, **SMALL)
