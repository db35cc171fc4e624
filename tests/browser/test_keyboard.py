"""Real keys on real pages. In keyboard.html, an element's id says what is wrong with it."""

import pytest

import uxgauge
from audits import HEAD, PAGES, audit, audit_config, cell_of, defects_of, ids_in, ids_with
from uxgauge.api.reporting import shown_run
from uxgauge.api.results import Results
from uxgauge.capture.web.states.keyboard import walk
from uxgauge.capture.web.states.keyboard.loops import advised_keys
from uxgauge.report.html.screens import CellPictures
from uxgauge.runfolder import RunFolder

RULES = ("invisible-focus", "obscured-focus", "keyboard-trap", "unreachable-control", "focus-order", "dialog-focus")
WIDE, NARROW = "1024x600@1", "375x600@2"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return audit(PAGES / "keyboard.html", out=tmp_path_factory.mktemp("keyboard"), devices=[WIDE, NARROW])


@pytest.mark.parametrize(
    ("rule", "prefix"), [("invisible-focus", "unseen"), ("unreachable-control", "lost"), ("focus-order", "early")]
)
def test_each_rule_finds_its_elements_and_no_others(run, rule, prefix):
    expected = ids_in("keyboard", prefix) - {"lost-group"}
    assert ids_with(run.report.cells[0], rule) - {"lost-group"} == expected


def test_a_sticky_header_is_one_defect_with_a_picture(run):
    (defect,) = defects_of(run.report.cells[0], "obscured-focus")
    assert "#bar" in defect.message and "Shift+Tab" in defect.message
    assert (run.folder / defect.picture).is_file() and defect.picture_box.holds(defect.box)


def test_the_report_has_a_picture_for_each_defect(run):
    cell = run.report.cells[0]
    pictures = CellPictures(shown_run(Results(run.report, RunFolder(run.folder), run.folder)).pictures, cell)
    assert [each.locator for each in defects_of(cell, *RULES) if not pictures.of_defect(each)] == []


def test_a_defect_counts_in_every_cell_that_shows_its_element(run):
    wide, narrow = ({each.id: each.locator for each in defects_of(cell, *RULES)} for cell in run.report.cells)
    assert narrow.keys() < wide.keys()
    assert [wide[id] for id in wide.keys() - narrow.keys()] == ["#unseen-wide-only"]


def test_a_positive_tabindex_is_reported_once(run):
    assert not defects_of(run.report.cells[0], "axe-tabindex", "keyboard-trap")


def test_traps(tmp_path):
    swallows = "onkeydown=\"if (event.key === 'Tab'{}) event.preventDefault()\""
    leaves = "<script>onkeydown = (event) => { if (event.ctrlKey && event.key === 'm') after.focus() }</script>"
    tipped = """<button id=one>One</button><button id=two>Two</button><script>let tip = true;
    one.onfocus = () => { tip = true };
    one.onkeydown = (event) => { if (event.key === "Tab") event.preventDefault(), two.focus();
      if (event.key === "Escape") tip ? (tip = false) : requestAnimationFrame(() => after.focus()) };
    two.onkeydown = (event) => { if (event.key === "Tab") event.preventDefault(), one.focus() }</script>"""
    pages = {
        "second-escape": tipped,
        "cancels": f"<button id=caught {swallows.format('')}>In</button>{leaves}",
        "pulls-back": '<button id=caught onblur="setTimeout(() => this.focus(), 200)">In</button>',
        "one-way": f"<button id=caught {swallows.format(' && !event.shiftKey')}>In</button>",
        "advised": f"<p>Press Ctrl+M to leave.</p><button {swallows.format('')}>In</button>{leaves}",
        "banner": f"<div style='position: fixed; bottom: 0'><button {swallows.format('')}>Accept</button></div>",
    }
    for name, body in pages.items():
        (tmp_path / f"{name}.html").write_text(f"{HEAD}<a href='#a'>Before</a> {body} <a id=after href='#b'>After</a>")
    done = audit(*(tmp_path / f"{name}.html" for name in pages), out=tmp_path / "run", devices=[NARROW])
    found = {name: [(each.locator, each.level) for each in defects_of(cell_of(done, name), *RULES)] for name in pages}
    assert found == {
        "cancels": [("#caught", "broken")],
        "pulls-back": [("#caught", "broken")],
        "one-way": [("#caught", "advice")],
        "second-escape": [],
        "advised": [],
        "banner": [],
    }
    noted = [name for name in pages if any("caught in a loop" in note for note in cell_of(done, name).notes)]
    assert noted == ["cancels", "pulls-back", "one-way"]


def test_only_a_shortcut_for_leaving_is_pressed():
    text = "Press Ctrl+S to save. Use Alt + Shift + F to move focus out.\nCtrl+Enter or F6 will exit."
    assert advised_keys(text) == ["Alt+Shift+f", "F6"]


DIALOGS = """
<a href="#home">Home</a> <button onclick="sound.showModal()">Sound</button>
<button onclick="bare.hidden = false">Bare</button>
<dialog id=sound aria-label=Sound><form method=dialog>
<input aria-label=Name onblur="this.value || (document.body.innerHTML = 'It was left empty')"><button>Done</button>
</form></dialog>
<div id=bare hidden style="position: fixed; inset: 0; background: #0008"
  onkeydown="this.hidden = event.key == 'Escape'">
<div style="margin: 200px 40px; padding: 60px; background: #fff">
<button onclick="bare.hidden = true">Close</button></div>
</div>"""


@pytest.mark.parametrize(
    "opens",
    [
        '[scenarios.open]\nsteps = [{ tap = "Bare" }]',
        '[flows.bare]\nsteps = [{ tap = "Bare" }, { tap = "Close" }]\n'
        '[flows.sound]\nsteps = [{ tap = "Sound" }, { fill = "Name", with = "Jo" }, { tap = "Done" }]',
    ],
    ids=["scenario", "flows"],
)
def test_a_dialog_takes_focus_keeps_it_and_gives_it_back(tmp_path, opens):
    (tmp_path / "index.html").write_text(HEAD + DIALOGS)
    done = audit_config(tmp_path, f'[app]\nfolder = "."\n{opens}', devices=[NARROW])
    found = defects_of(done.report.cells[0], *RULES, "flow-failed")
    assert {each.locator for each in found} == {"#bare"}
    assert sorted(each.message for each in found) == [
        "A dialog closes, and focus is lost.",
        'A dialog lets Tab out to "Home" behind it.',
        "A dialog opens, and focus stays behind it.",
    ]
    assert all((done.folder / each.picture).is_file() for each in found)


def test_a_long_page_says_what_was_left_out_and_nothing_is_activated(site, tmp_path, monkeypatch):
    monkeypatch.setattr(walk, "MOST_STOPS", 10)
    links = "".join(f"<p><a href='/{at}'>Link {at}</a>" for at in range(40))
    site["/"] = f"{HEAD}{links}<p><a id=last href=/x style='outline: 0'>Last</a>"
    (cell,) = audit(site.url(), out=tmp_path, devices=[NARROW]).report.cells
    assert ids_with(cell, *RULES) == {"last"}
    assert any("first 10 tab stops and the last" in note for note in cell.notes)
    assert {each.partition("/")[2] for each in site.seen} <= {"", "favicon.ico"}


def test_a_link_whose_icon_was_blocked_is_not_faulted(tmp_path):
    icons = "<link rel=stylesheet href='https://icons.invalid/all.css'><a id=icon href=#a><i class=icon></i></a>"
    (tmp_path / "index.html").write_text(f"{HEAD}{icons}<button id=bare style='outline: 0'>Go</button>")
    (cell,) = audit(tmp_path / "index.html", out=tmp_path / "run", devices=[NARROW], offline=True).report.cells
    assert ids_with(cell, *RULES) == {"bare"}


def test_it_can_be_turned_off(tmp_path):
    (tmp_path / "index.html").write_text(f"{HEAD}<button style='outline: 0'>Go</button>")
    with uxgauge.Gauge(devices=[NARROW], keyboard=False) as gauge:
        reports = [gauge.score(tmp_path / "index.html")]
    reports.append(audit_config(tmp_path, '[app]\nfolder = "."\n[matrix]\nkeyboard = false', devices=[NARROW]).report)
    for report in reports:
        assert set(RULES) <= report.cells[0].not_checked.keys() and not defects_of(report.cells[0], *RULES)


def test_a_scripted_animation_is_brought_to_its_end_before_focus_is_pictured(tmp_path):
    (page := tmp_path / "fades.html").write_text(f"""{HEAD}<style>a {{ outline: none; padding: 20px }}</style>
        <a id="frames" class="frames" href="#a">Frames</a> <a id="interval" class="interval" href="#b">Interval</a>
        <a id="unseen" href="#c">Never</a><script>
        const tickers = {{
          frames: (step) => requestAnimationFrame(() => step() && tickers.frames(step)),
          interval(step) {{ const id = setInterval(() => step() || clearInterval(id), 13) }},
        }};
        for (const [id, tick] of Object.entries(tickers)) {{
          const link = document.getElementById(id);
          link.onblur = () => (link.style.background = "");
          link.onfocus = () => {{
            const began = Date.now();
            tick(() => {{
              const shown = Math.max(0, (Date.now() - began - 600) / 300);
              if (link.matches(":focus")) link.style.background = `rgb(255 220 0 / ${{shown}})`;
              return shown < 1;
            }});
          }};
        }}</script>""")
    assert ids_with(audit(page, out=tmp_path / "run").report.cells[0], *RULES) == {"unseen"}
