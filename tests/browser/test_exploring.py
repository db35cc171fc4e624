"""With no config, the page's controls are used, and what they open is judged."""

import re
import tomllib

import pytest

import uxgauge
from audits import HEAD, PAGES, audit, audit_config, defects_of, ids_in, ids_with, stored_text
from sites import serving
from uxgauge.capture.web.states.opened import hands
from uxgauge.cli.app import run as command
from uxgauge.model.states import SHARED, ReplyChange, StateStep
from uxgauge.report.controls import tally

DESKTOP = ["1024x900@1"]
STYLE = "<style>body, button { font: 16px/1.5 sans-serif } button { min-height: 44px }</style>"
PALE = '<p id="pale" style="color: #bbb" hidden>Parcels leave on Mondays.</p>'
SHOWS = 'onclick="pale.hidden = !pale.hidden"'


def explore(*targets, out, **options):
    return audit(*targets, out=out, **{"devices": DESKTOP, "explore": True, **options})


def page(body):
    return f"{HEAD}{STYLE}<main><h1>Parcels</h1><p>Two are on their way.</p>{body}</main>"


def outcomes(cell):
    return {each.state.label: each.not_tried or each.outcome for each in cell.states}


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    with serving() as site:
        site["/"] = (PAGES / "explored.html").read_text(encoding="utf-8")
        return site, explore(site.url(), out=tmp_path_factory.mktemp("explored") / "run")


@pytest.mark.parametrize(
    "rule", ["control-throws", "dead-control", "keyboard-inoperable", "dialog-focus", "leaked-value", "low-contrast"]
)
def test_each_bug_behind_a_tap_is_found_and_nothing_else(team, rule):
    (cell,) = team[1].report.cells
    assert ids_with(cell, rule) == ids_in("explored", rule)


def test_each_defect_has_its_picture_and_the_way_there(team):
    run = team[1]
    found = {each.rule: each for each in run.report.defects if each.state}
    assert all((run.folder / each.picture).is_file() for each in found.values())
    assert found["clipped-text"].state.label == 'Tap "Actions for Dee"'
    assert re.search(r"ReferenceError: report is not defined at index\.html:19\b", found["control-throws"].message)
    assert "source maps" not in found["control-throws"].fix
    errors = next(each for each in run.report.defects if each.locator == "#low-contrast-error")
    assert errors.state.steps == (StateStep(tap="Invite member"), StateStep(tap="Send invite"))
    assert errors.message.startswith('Tap "Invite member", then "Send invite": ')


def test_what_would_leave_or_write_is_refused_and_counts_as_an_effect(team):
    site, run = team
    tried = outcomes(run.report.cells[0])
    assert (site.writes, [each for each in site.seen if "favicon" not in each]) == ([], ["127.0.0.1/"])
    expected = {"Start over": "asked", "Preview": "asked", "Go on": "left", "Copy": "changed", "Previous": "idle"}
    assert {name: tried[f'Tap "{name}"'] for name in expected} == expected
    assert tried['Tap "Like", and its write fails'] == tried['Tap "Delete", and its write fails'] == "held"
    assert not {'Tap "Another page"', 'Tap "Actions for Ben"', 'Tap "Actions for Cy"'} & tried.keys()


def test_a_secret_that_a_tap_reveals_reaches_no_file(team):
    assert outcomes(team[1].report.cells[0])['Tap "Reveal key"'] == "opened"
    assert "9fQ2xL7pR4vT8mZ1bN6cW3" not in stored_text(team[1])


def test_the_summary_counts_and_the_report_shows_the_states(team):
    run = team[1]
    assert tally(run.report) == "Tried 26 controls; 8 opened something."
    assert "Tap &#34;Invite member&#34;, then &#34;Send invite&#34;</small>" in (run.folder / "report.html").read_text()
    assert uxgauge.score(run.folder).report == run.report


def test_a_control_that_worked_in_the_base_is_broken_whatever_it_says_now(site, tmp_path):
    def run(name, button, **options):
        site["/"] = page(f'<button id="more" {button}</button><button id="never">Print</button>{PALE}')
        return explore(site.url(), out=tmp_path / name, keyboard=False, **options)

    base, reworded = run("base", f"{SHOWS}>More"), run("reworded", f"{SHOWS}>Details")
    assert {each.id for each in base.report.defects if each.state} == {
        each.id for each in reworded.report.defects if each.state
    }
    assert uxgauge.compare(base.folder, reworded.folder).passed
    dead = run("dead", ">Details", baseline=base.folder, reference=base.folder)
    changes = dead.comparison.defects
    assert [(each.locator, each.level) for each in changes.new if each.rule == "dead-control"] == [("#more", "broken")]
    assert ([each.rule for each in changes.removed], dead.gate.passed) == (["low-contrast"], False)
    assert ids_with(dead.report.cells[0], "lost-content") == {"more"}
    assert dead.report.reward < base.report.reward
    at_rest = run("at-rest", f"{SHOWS}>More", explore=False)
    comparison = uxgauge.compare(at_rest.folder, base.folder)
    assert (comparison.passed, comparison.unjudged) == (True, "1 fault")


def test_a_form_whose_write_fails_must_say_so_and_its_error_is_ours(site, tmp_path):
    form = '<form onsubmit="send(event)"><input aria-label="{0}" required><button id="{0}">Send {0}</button></form>'
    site["/"] = (
        page(form.format("quiet") + form.format("honest") + '<p id="said"></p>')
        + """<script>
      async function send(event) {
        event.preventDefault();
        const reply = await fetch("/api", {method: "POST", body: event.target[0].value});
        if (event.submitter.id === "honest") said.textContent = "It was not sent.";
        await reply.json();
      }</script>"""
    )
    run = explore(site.url(), out=tmp_path / "run", keyboard=False)
    assert ids_with(run.report.cells[0], "silent-failure") == {"quiet"}
    assert (defects_of(run.report.cells[0], "control-throws", "dead-control"), site.writes) == ([], [])
    (silent,) = defects_of(run.report.cells[0], "silent-failure")
    assert silent.state.replies == (ReplyChange("/api", "POST", status=503),)
    assert "every button is really pressed" in tally(run.report)
    explore(site.url(), out=tmp_path / "run", keyboard=False, allow_writes=True)
    assert set(site.writes) == {("/api", "Sam Rivera")}


def test_a_shared_header_is_tried_once_and_a_stuck_page_loses_one_try(site, tmp_path, monkeypatch):
    monkeypatch.setattr(hands, "ANSWER_SECONDS", 4)
    header = f"<header><button {SHOWS}>Account</button>{PALE}</header><main>"
    site["/"] = page("").replace("<main>", header)
    site["/b"] = page('<button onclick="for (;;);">Hang</button><button>Print</button>').replace("<main>", header)
    first, second = explore(site.url(), site.url("/b"), out=tmp_path / "run", keyboard=False).report.cells
    assert outcomes(first)['Tap "Account"'] == "opened"
    taps = {label: outcome for label, outcome in outcomes(second).items() if label.startswith("Tap")}
    assert taps == {'Tap "Account"': SHARED, 'Tap "Hang"': "The page stopped answering.", 'Tap "Print"': "nothing"}


def test_fix_proves_a_repair_in_a_state_and_a_waiver_reaches_into_one(tmp_path):
    body = f"<style>\n  .note {{ color: #bbb }}\n</style><button {SHOWS}>More</button>{PALE}"
    (tmp_path / "index.html").write_text(page(body.replace('style="color: #bbb"', 'class="note"')))
    fixed = uxgauge.fix(tmp_path / "index.html", out=tmp_path / "fix", devices=DESKTOP, perf=False, variants=False)
    (pale,) = defects_of(fixed.audit.report.cells[0], "low-contrast")
    assert (pale.sources[0].file, pale.sources[0].property) == ("index.html", "color")
    assert re.search(r"\n\+.*\.note \{ color: #[0-7]", (fixed.folder / "fixes.patch").read_text())
    config = '[app]\nfolder = "."\n[[waive]]\nrule = "low-contrast"\nlocator = "main .note"\nreason = "Known"'
    waived = audit_config(tmp_path, config, explore=True, keyboard=False)
    assert [each.waived for each in waived.report.defects if each.rule == "low-contrast"] == ["Known"]


def test_init_writes_the_states_as_scenarios_that_work(site, tmp_path, monkeypatch):
    site["/"] = page(f"<button {SHOWS}>More</button>{PALE}")
    monkeypatch.chdir(tmp_path)
    assert command(["init", site.url()]) == 0
    starter, _, found = (tmp_path / "uxgauge.toml").read_text().rpartition("of its own.\n")
    config = f"{starter}\n{found.replace('# ', '')}"
    assert tomllib.loads(config)["scenarios"]["more"] == {"steps": [{"tap": "More"}]}
    home, opened = audit_config(tmp_path, config, widths=False, keyboard=False).report.cells
    assert (ids_with(home, "low-contrast"), ids_with(opened, "low-contrast")) == (set(), {"pale"})


def test_the_page_behind_a_dialog_that_comes_with_it_is_explored(site, tmp_path):
    cookies = '<dialog id="ask"><p>We use cookies.</p><button onclick="ask.close()">Accept</button></dialog>'
    site["/"] = page(f"<button {SHOWS}>More</button>{PALE}{cookies}<script>ask.showModal()</script>")
    run = explore(site.url(), out=tmp_path / "run", keyboard=False)
    assert [each.state.label for each in defects_of(run.report.cells[0], "low-contrast")] == [
        'Tap "Accept", then "More"'
    ]


def test_drawing_is_an_effect_a_focus_ring_is_none_and_a_canvas_is_not_blank(site, tmp_path):
    site["/"] = f"""{HEAD}{STYLE}<canvas id="board"></canvas>
      <button onclick="ask.showModal()">Ask</button><dialog id="ask"><p>Go on?</p><button id="no">No</button></dialog>
      <button id="dead">Share</button><button onclick="board.getContext('2d').fillRect(0, 0, 50, 50)">Draw</button>
      <button onclick="document.body.replaceChildren(board)">Start</button>
      <button id="wipe" onclick="document.body.replaceChildren()">Continue</button>"""
    (cell,) = explore(site.url(), out=tmp_path / "run").report.cells
    assert ids_with(cell, "dead-control", "control-throws") == {"no", "dead", "wipe"}


def test_a_control_behind_two_slots_is_tried_and_words_in_a_slot_or_a_span_are_judged(site, tmp_path):
    shadow = '<template shadowrootmode="open">{}</template>'
    inner = f"<x-inner>{shadow.format('<div><slot></slot></div>')}<slot></slot></x-inner>"
    label = f'<x-label id="label">{shadow.format("<div><slot></slot></div>")}More</x-label>'
    site["/"] = page(
        "<style>button:hover { color: #eee }</style>"
        f'<x-outer>{shadow.format(inner)}<button onclick="total.hidden = !total.hidden">{label}</button></x-outer>'
        '<p id="sum">In all: <span id="total" hidden>$NaN</span></p>'
    )
    (cell,) = explore(site.url(), out=tmp_path / "run", keyboard=False).report.cells
    found = {each.rule: each.state.label for each in defects_of(cell) if each.state}
    assert found.pop("leaked-value") == 'Tap "More"'
    assert list(found.values()) == ['Hover over "More"']


def test_a_popup_fails_only_if_no_key_reaches_its_items(site, tmp_path):
    def popup(name, role, item):
        toggle = "const own = this.nextElementSibling; own.hidden = !own.hidden"
        box = f'<div role="{role}" aria-label="{name}" hidden style="position: absolute; background: #fff">{item}</div>'
        return f'<div><button id="{name}" aria-haspopup="{role}" onclick="{toggle}">{name}</button>{box}</div>'

    site["/"] = page(
        popup("mouse", "menu", '<div role="menuitem" onclick="this.parentNode.hidden = true">Rename</div>')
        + popup("panel", "dialog", '<x-button role="button" tabindex="0" aria-pressed="true">Pinned</x-button>')
    )
    (cell,) = explore(site.url(), out=tmp_path / "run").report.cells
    assert ids_with(cell, "keyboard-inoperable") == {"mouse"}


def test_a_read_behind_a_delete_button_is_held_back(site, tmp_path):
    sure = '<p id="sure" hidden>For good? <button onclick="fetch(`/api/x?n=3`)">Yes</button></p>'
    site["/"] = page(f'<button onclick="sure.hidden = false">Delete parcel</button>{sure}')
    (cell,) = explore(site.url(), out=tmp_path / "run").report.cells
    assert outcomes(cell)['Tap "Delete parcel", then "Yes", and its write fails'] == "held"
    assert not [each for each in site.seen if "/api/" in each]


def test_a_tap_that_a_phone_gives_to_the_next_control_blames_nothing(site, tmp_path):
    icon = '<div id="icon" style="cursor: pointer; width: 8px">*</div>'
    minified = f"<script>{'void 0;' * 100}save.onclick=()=>missing()</script>"
    site["/"] = page(f'<div style="display: flex">{icon}<button id="save">Save</button></div>{minified}')
    (cell,) = explore(site.url(), out=tmp_path / "run", devices=["iPhone SE"], keyboard=False).report.cells
    assert ids_with(cell, "control-throws") == {"save"}
    assert "build it with source maps" in defects_of(cell, "control-throws")[0].fix
    assert "beside it" in outcomes(cell)['Tap "*"']
