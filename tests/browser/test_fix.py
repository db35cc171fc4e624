"""`uxgauge fix` on a page with one case of each kind. An element's id says whether it must be mended or kept."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import uxgauge
from audits import AT_REST, HEAD, PAGES, free_port, ids_in
from uxgauge.cli.app import run as run_command

CONFIG = """
[app]
folder = "."
[matrix]
devices = ["375x667@1"]
themes = ["light", "dark"]
[[waive]]
rule = "low-contrast"
locator = ".brand"
reason = "The logo's colour"
[[waive]]
rule = "axe-color-contrast"
locator = ".brand"
reason = "The logo's colour"
"""


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """It lies below its repository's root, and its sheet is saved as Windows does."""
    subprocess.run(["git", "init", "--quiet"], cwd=(root := tmp_path_factory.mktemp("repository")), check=True)
    shutil.copytree(PAGES / "repairs", app := root / "my app")
    (app / "app.css").write_text((app / "app.css").read_text(), encoding="utf-8-sig", newline="\r\n")
    (app / "uxgauge.toml").write_text(CONFIG)
    return app


@pytest.fixture(scope="module")
def fixed(project, tmp_path_factory):
    before = files_in(project)
    run = uxgauge.fix(project / "uxgauge.toml", out=tmp_path_factory.mktemp("run"), perf=False, **AT_REST)
    assert files_in(project) == before
    return run


def test_every_case_is_mended_and_the_gains_add_up(fixed):
    defects = {each.id: each for each in fixed.audit.report.defects}
    mended = {defects[name].locator for each in fixed.fixes.fixes for name in each.defects}
    assert {f"#{name}" for name in ids_in("repairs/index", "mended")} <= mended
    assert not any("kept" in each for each in mended)
    assert {"horizontal-overflow", "invisible-focus"} <= {rule for each in fixed.fixes.fixes for rule in each.rules}
    assert sum(each.gain for each in fixed.fixes.fixes) == pytest.approx(
        fixed.fixes.reward - fixed.fixes.base, abs=0.01
    )
    assert (fixed.fixes.trials, fixed.fixes.dropped, fixed.fixes.proof) == (1, (), "patch")


def test_the_changes_are_the_smallest(fixed):
    css = " ".join((fixed.folder / "fixes.css").read_text().split())
    assert re.search(r":root \{ --muted: #7\w+; \}.*dark\) \{ :root \{ --muted: #bdc1c6", css)
    assert re.search(r"@media \(prefers-color-scheme: dark\) \{ [^{]*\.night \{ color", css)
    assert re.search(r"\.offer \{ color", css) and "brand" not in css
    assert re.search(r"\.shaded \{ color", css) and "rgba" not in css  # its green stays
    assert "!important" not in css  # the style attribute is changed in the page


def test_what_css_cannot_mend_has_its_line_and_what_to_write(fixed, project):
    manual = next(each for each in fixed.fixes.manual if "axe-button-name" in each.rules)
    line = (project / manual.sources[0].file).read_text().splitlines()[manual.sources[0].line - 1]
    assert "aria-label" in manual.summary and "mended-icon" in line


def test_the_report_shows_before_and_after_and_a_later_run_clears_the_fixes(fixed, tmp_path):
    html = uxgauge.render(fixed.folder)
    rows = re.findall(r'<details id="proven-.*?</details>', html, re.DOTALL)
    assert len(rows) == len(fixed.fixes.fixes) >= 10 and 'aria-label="After the fixes"' in html
    for row, fix in zip(rows, fixed.fixes.fixes, strict=True):
        assert re.search(r'aria-label="Before.*aria-label="After.*(app\.css|index\.html):\d+', row, re.DOTALL), (
            fix.summary
        )
    assert uxgauge.compare(fixed.folder, fixed.folder / "fixed").verdict == "better"
    shutil.copytree(fixed.folder, again := tmp_path / "run")
    uxgauge.score(fixed.folder / fixed.audit.report.cells[0].shot, out=again)
    assert not list(again.glob("fix*"))


def test_git_applies_the_patch_and_a_fresh_audit_confirms_it(fixed, project, tmp_path):
    shutil.copytree(project.parent, tmp_path / "copy")
    app = tmp_path / "copy" / project.name
    subprocess.run(["git", "apply", "--whitespace=nowarn", fixed.folder / "fixes.patch"], cwd=app, check=True)
    sheet = (app / "app.css").read_bytes()
    assert sheet.startswith(b"\xef\xbb\xbf:root {\r\n  --muted: #7") and sheet.count(b"\n") == sheet.count(b"\r\n")
    assert re.search(rb"\.send \{ color: #fff; background: #[123]\w+; border-radius", sheet)
    assert b"  width: 600px;\r\n  max-width: " in sheet and b".terms { line-height: 1.5 }" in sheet
    fresh = uxgauge.audit(app / "uxgauge.toml", out=tmp_path / "run", perf=False, baseline=fixed.folder, **AT_REST)
    assert fresh.gate.passed and fresh.report.reward == pytest.approx(fixed.fixes.reward, abs=0.01)


def test_a_harmful_repair_is_dropped_and_a_url_gets_css_alone(site, tmp_path, capsys, monkeypatch):
    """The box may not grow, since its text would then run under the label that is positioned below it."""
    site["/"] = HEAD + (
        "<main><h1>Parcels</h1><p class=hint style='color: #bbb'>Two arrive today</p>"
        "<div style='position: relative; line-height: 24px'>"
        f"<div class=box style='height: 36px; overflow: hidden'>{'The driver rings twice and waits. ' * 6}</div>"
        "<p style='position: absolute; top: 48px; margin: 0'>Signed by the neighbour at number nine</p></div></main>"
    )
    monkeypatch.chdir(tmp_path)
    flags = ["--device", "375x667@1", "--no-perf", "--no-keyboard", "--out", "run", "--json"]
    assert run_command(["fix", site.url(), *flags]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == json.loads((tmp_path / "run/fixes.json").read_text())
    assert [(each["rules"][0], each["patch"]) for each in printed["fixes"]] == [("low-contrast", "none")]
    assert [(each["rules"], "overlap" in each["reason"]) for each in printed["dropped"]] == [(["clipped-text"], True)]
    assert (tmp_path / "run/fixes.patch").read_bytes() == b"" and "fixes.css" in printed["notes"][0]
    assert ".box" not in (tmp_path / "run/fixes.css").read_text()


def test_a_menu_over_a_photo_keeps_one_colour_where_a_part_of_the_photo_is_plain(tmp_path):
    photo = "linear-gradient(90deg, #808080 150px, #666 170px, #888 200px, #666 230px, #888 260px)"
    (page := tmp_path / "index.html").write_text(
        f"""{HEAD}<style>nav {{ position: absolute; top: 0 }} nav a {{ color: #fff; display: inline-block; width: 120px;
        padding: 16px; font: 16px sans-serif }}</style><div style="height: 120px; background: {photo}"></div>
        <nav><a href="/a">Our bread</a><a href="/b">Opening hours</a></nav><h1>Bakery</h1>"""
    )
    run = uxgauge.fix(page, out=tmp_path / "run", devices=["360x640@1"], perf=False, keyboard=False)
    assert [each.summary.split()[0] for each in run.fixes.fixes if "low-contrast" in each.rules] == ["Lay"]


def test_a_label_that_becomes_a_text_of_its_own_by_its_new_colour_counts_as_mended(tmp_path):
    (page := tmp_path / "index.html").write_text(
        f"""{HEAD}<style>h1 {{ margin: 0 }}</style><h1>Visits</h1><div class="plot"><svg width="300" height="80">
        <text x="10" y="40" fill="#aaa"><tspan>Monday</tspan></text></svg></div>"""
    )
    run = uxgauge.fix(page, out=tmp_path / "run", devices=["360x640@1"], perf=False, keyboard=False, **AT_REST)
    assert [each.summary for each in run.fixes.fixes] == ["Change the fill of .plot tspan from #aaaaaa to #757575."]


THEMED = """<style>
:root { --paper: #fff; --ink: #111; --soft: #aaa }
.dark { --paper: #16181d; --ink: #eee; --soft: #bbb }
body, dialog { background: var(--paper); color: var(--ink); font: 16px sans-serif }
button { min-height: 44px }
.hint { color: #b4b8c0 }
.aside { color: var(--soft) }
</style>
<script>if (matchMedia("(prefers-color-scheme: dark)").matches) document.documentElement.className = "dark"</script>
<main><h1>Timer</h1><button aria-haspopup="dialog" onclick="options.showModal()">Options</button></main>
<dialog id="options" aria-label="Options"><p class="hint">Minutes of work</p><p class="aside">Minutes of rest</p>
<form method="dialog"><button>Close</button></form></dialog>"""


@pytest.mark.parametrize(("switch", "rules"), [("dark", [":root:not(.dark) .hint {"]), ("x1f9k", [])])
def test_a_colour_in_a_dialog_changes_only_in_the_theme_in_which_it_was_seen(tmp_path, switch, rules):
    """A generated class is no switch to write a rule for. A token that the dark theme has its own of may change."""
    (app := tmp_path / "app").mkdir()
    html = THEMED.replace(".dark", f".{switch}").replace('"dark"', f'"{switch}"')
    (page := app / "index.html").write_text(f"{HEAD}\n{html}")
    run = uxgauge.fix(page, out=tmp_path / "run", devices=["360x640@1"], perf=False, keyboard=False)
    subprocess.run(["git", "apply", run.folder / "fixes.patch"], cwd=app, check=True)
    after = page.read_text()
    assert ".hint { color: #b4b8c0 }" in after and "--soft: #bbb" in after and "--soft: #7" in after
    assert re.findall(r".+ \.hint \{", after) == rules
    assert sum("low-contrast" in each.rules for each in run.fixes.manual) == (not rules)


BUILD = """
import pathlib, re
source = pathlib.Path("src/theme.scss").read_text()
for name, value in re.findall(r"(\\$\\w+): (.*);", source):
    source = source.replace(f"{name}: {value};", "").replace(name, value)
pathlib.Path("dist/theme.css").write_text(source)
pathlib.Path("node_modules/.cache/built").write_text(source)
"""
SOURCE = "$soft: #aaa;\n.note { color: $soft }\n"


@pytest.mark.parametrize(
    ("builds", "proof", "said"), [(True, "patch", "patched copy"), (False, "css", "may serve an earlier build")]
)
def test_the_patch_is_proven_on_a_copy_if_the_serve_command_builds_it(tmp_path, builds, proof, said):
    """The second paragraph has no place in the files, so it is not counted as mended."""
    port, python = free_port(), shlex.quote(sys.executable)
    command = f"{python} build.py && " * builds + f"{python} -m http.server -b 127.0.0.1 -d dist {port}"
    files = {
        "uxgauge.toml": f'[app]\nurl = "http://127.0.0.1:{port}"\nserve = {json.dumps(command)}',
        "build.py": BUILD,
        "src/theme.scss": SOURCE,
        "node_modules/.cache/built": "\n.note { color: #aaa }\n",
        "dist/theme.css": "\n.note { color: #aaa }\n",
        "dist/index.html": f'{HEAD}<link rel="stylesheet" href="theme.css"><h1>Bakery</h1><p class="note">Rye bread</p>'
        '<p id="late">Wheat</p><script>late.style.color = "#bbb"</script>',
    }
    for name, text in files.items():
        (tmp_path / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "app" / name).write_text(text)
    quick = {"devices": ["360x640@1"], "perf": False, "keyboard": False, **AT_REST}
    run = uxgauge.fix(tmp_path / "app/uxgauge.toml", out=tmp_path / "run", **quick)
    assert {name: (tmp_path / "app" / name).read_text() for name in files} == files
    assert (run.fixes.proof, run.fixes.patched) == (proof, ("src/theme.scss",)) and said in run.fixes.notes[0]
    assert "-$soft: #aaa;\n+$soft: #757575;\n" in (run.folder / "fixes.patch").read_text()
    assert [each.locators for each in run.fixes.manual if "low-contrast" in each.rules] == [("#late",)]
