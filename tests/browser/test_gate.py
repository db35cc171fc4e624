"""The gate on real changes to one page. Each version is captured once, and the baseline is its bare reward.json."""

import re
import shutil

import msgspec
import pytest
from msgspec.structs import replace

import uxgauge
from audits import AT_REST, HEAD, PAGES, audit
from uxgauge.api.capturing import capture_plan, plan_for
from uxgauge.api.workbench import Workbench
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.cli.app import run as command
from uxgauge.comparison.verdict import compare_rewards
from uxgauge.model.content import packed, unpacked
from uxgauge.readers.run import read_reward
from uxgauge.rules.causes import causes_of

SHOP = (PAGES / "shop.html").read_text(encoding="utf-8")


def styled(css):
    return "</style>", f"  {css}\n</style>"


def without(pattern):
    return re.search(pattern, SHOP, re.DOTALL)[0], ""


SELECT = '<select class="sort" id="in" aria-label="Show"><option>In stock</option></select>'
CHANGES = {
    "base": [],
    "removed": [without('<a href="#help">Help</a>'), without('<p><button class="pale".*?</p>')],
    "harmless": [
        ("</select>", f"</select>{SELECT}"),
        ('<p><button class="pale"', '<p><button type="button">Share</button></p><p><button class="pale"'),
        styled("@media (max-width: 600px) { #end { display: none } }"),
        without('<button type="button">Cancel</button>'),
    ],
    "brand": [("--brand: #1a56b0", "--brand: #4f46e5")],
    "accidents": [
        styled(".plan:first-child button { visibility: hidden }"),
        without("<button>Send the order</button>"),
        without(r'document.querySelector\("canvas"\).*?;'),
        without("<svg.*?</svg>"),
    ],
    "gutted": [without('<p class="terms">.*?</section>')],
    "thrown": [('{ offer: "Free trowel" }', "null")],
    "nowrap": [(".plan p { margin: 8px 0; }", ".plan p { margin: 8px 0; white-space: nowrap; }")],
    "token": [("--muted: #555555", "--muted: #b0b0b0")],
    "clipped": [(".terms { margin: 16px 0; }", ".terms { margin: 16px 0; height: 36px; overflow: hidden; }")],
    "advice": [styled("#help p, .terms { font-size: 9px; line-height: 1 }")],
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Has a site and a run folder for each version."""
    root = tmp_path_factory.mktemp("gate")
    with WarmBrowser() as browser:
        for name, edits in CHANGES.items():
            html = SHOP
            for old, new in edits:
                assert old in html
                html = html.replace(old, new, 1)
            (site := root / "sites" / name).mkdir(parents=True)
            (site / "index.html").write_text(html, encoding="utf-8")
            plan = plan_for([site], {"devices": ["375x667@1"], "perf": False, "keyboard": False, **AT_REST})
            uxgauge.score(capture_plan(plan, root / name, None, browser))
    shutil.copy(root / "base" / "reward.json", root / "base.json")
    return root


@pytest.fixture
def compared(runs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name, **options: uxgauge.compare(runs / "base.json", runs / name, **options)


def said(defects):
    """What each message names, and the reason that it gives."""
    found = (
        re.fullmatch(r"The base shows the (.*), and the candidate does not\. ?(.*)", each.message) for each in defects
    )
    return {each[1]: each[2] for each in found}


def test_a_removal_passes_is_listed_and_earns_nothing(compared):
    comparison = compared("removed")
    assert (comparison.passed, comparison.verdict, comparison.lost_content) == (True, "unchanged", ())
    assert set(said(comparison.removals)) == {'link "Help"', 'button "Share"'}
    assert comparison.delta > 0.5 > 0 >= comparison.steady_delta
    assert (comparison.reward_misleads, comparison.defects.fixed) == (True, ())
    assert "with 2 removals" in comparison.summary


def test_a_program_is_held_to_every_removal(runs, compared, tmp_path):
    baseline = runs / "base.json"
    held = uxgauge.score(runs / "removed", baseline=baseline, reference=baseline, out=tmp_path / "run").comparison
    with Workbench() as bench:
        for comparison in (held, bench.compare(str(baseline), str(runs / "removed"))[1]):
            assert (comparison.failures[0].rule, len(comparison.lost_content), comparison.removals) == (
                "lost-content",
                2,
                (),
            )


def test_twins_and_an_element_like_its_neighbour_change_nothing(compared):
    comparison = compared("harmless")
    assert (comparison.failures, comparison.lost_content, comparison.defects.fixed) == ((), (), ())
    assert [each for each in comparison.defects.new if each.level != "advice"] == []
    assert "#in" in {each.locator for each in comparison.defects.unchanged if each.level == "fault"}


def test_another_brand_colour_is_not_better(runs, compared):
    from_indigo = uxgauge.compare(runs / "brand", runs / "base")
    assert (from_indigo.steady_delta > 0.5, from_indigo.verdict) == (True, "unchanged")


def test_a_fall_that_no_defect_explains_names_its_scorer_and_the_tolerance_that_accepts_it(compared):
    (failure,) = compared("brand").failures
    assert re.search(r"ai_patterns fell most, by \d+ of 100\. \w", failure.message)
    assert compared("brand", tolerance=float(re.search(r"--tolerance ([\d.]+\d)", failure.next_step)[1])).passed


@pytest.mark.parametrize("is_earlier", [False, True])
def test_what_is_lost_by_accident_fails_and_says_why(runs, compared, tmp_path, is_earlier):
    base = read_reward(runs / "base.json")
    if is_earlier:  # without the facts that the last release did not record
        items = [
            replace(each, can_submit=None, component=None, in_series=False) for each in unpacked(base.cells[0].content)
        ]
        base = replace(base, declarations="", cells=(replace(base.cells[0], unseen=None, content=packed(items)),))
    (tmp_path / "base.json").write_bytes(msgspec.json.encode(base))
    assert said(uxgauge.compare("base.json", runs / "accidents").lost_content) == {
        'button "Choose"': "It is still in the markup, but cannot be seen or used.",
        'button "Send the order"': "Its form has no way left to submit.",
        'picture or chart "Orders"': "It is blank.",
        'picture or chart "Map"': "It is a large one.",
    }
    assert uxgauge.compare("base.json", runs / "accidents", allow_removal=True).passed
    assert uxgauge.compare("base.json", runs / "removed").passed
    assert uxgauge.compare("base.json", runs / "harmless").passed


@pytest.mark.parametrize(("name", "rule"), [("nowrap", "horizontal-overflow"), ("clipped", "clipped-text")])
def test_a_baseline_of_other_scorer_versions_still_shows_what_has_newly_broken(runs, name, rule):
    def earlier(run):
        report = read_reward(runs / run / "reward.json")
        return replace(report, scorer_versions=dict.fromkeys(report.scorer_versions, "0"))

    candidate = read_reward(runs / name / "reward.json")
    assert rule in {each.rule for each in compare_rewards(earlier("base"), candidate).failing}
    blind = replace(earlier(name), defects=tuple(each for each in candidate.defects if each.level != "broken"))
    assert compare_rewards(blind, candidate).passed  # the page is the same, and that version did not find it


def test_a_quarter_of_the_page_may_not_go(compared):
    assert re.search(r"In all, \d\d% of the page is gone", compared("gutted").failures[0].message)


def test_a_new_error_leads_and_what_went_with_it_follows(compared):
    comparison = compared("thrown")
    error, lost = comparison.failures[:2]
    assert "TypeError" in error.message and error.message in comparison.summary
    assert (lost.rule, "It went with a new error" in lost.message) == ("lost-content", True)
    assert "--allow-removal" not in msgspec.json.encode(comparison).decode()


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("nowrap", "the new `white-space: nowrap` of `.plan p` (index.html:16)"),
        ("token", "`--muted: #b0b0b0` of `:root` (index.html:6, was #555555)"),
    ],
)
def test_one_changed_declaration_is_one_cause_and_is_named(compared, name, named):
    comparison = compared(name)
    assert len(comparison.failing) > 1
    assert [cause[0].changed.named for cause in causes_of(comparison.failing)] == [named]
    assert re.match(r"1 new (fault|broken defect)", comparison.failures[0].message) and named in comparison.summary


def test_a_fall_from_advice_names_its_cause(compared):
    comparison = compared("advice")
    assert [each.rule for each in comparison.failures] == ["reward-drop"]
    named = {each.rule: each.changed.source.property for each in comparison.failing}
    assert named == {"tiny-text": "font-size", "tight-lines": "line-height"}
    assert "It counts 2 new pieces of advice in 3 places" in comparison.summary


@pytest.mark.parametrize("name", ["accidents", "gutted", "thrown", "nowrap", "token", "clipped", "advice"])
def test_the_printed_waivers_make_the_gate_pass(runs, compared, tmp_path, capsys, name):
    arguments = ["compare", str(runs / "base.json"), str(runs / name / "reward.json")]
    assert all(each.next_step for each in compared(name).failures)
    assert command(arguments) == 1
    tables = re.findall(r"^\[\[waive]]$.*?^reason = .*?$", capsys.readouterr().err, re.DOTALL | re.MULTILINE)
    (tmp_path / "uxgauge.toml").write_text("\n".join(tables), encoding="utf-8")
    assert command(arguments) == 0
    output = capsys.readouterr()
    assert "from ./uxgauge.toml" in output.out and "matches nothing" not in output.err
    assert "no fault is new" not in compared(name).why_passed


def test_a_file_of_waivers_and_weights_applies_to_a_named_target(runs, compared, tmp_path, capsys):
    config = '[weights]\ncontrast = 0.5\n[[waive]]\nrule = "clipped-text"\nlocator = ".terms"\nreason = "Known"'
    (tmp_path / "uxgauge.toml").write_text(config, encoding="utf-8")
    options = {"devices": ["375x667@1"], "keyboard": False, "baseline": runs / "base.json"}
    audited = audit(runs / "sites" / "clipped", out=tmp_path / "run", **options)
    scored = uxgauge.score(runs / "clipped", out=tmp_path / "scored", baseline=runs / "base.json")
    for comparison in (audited.comparison, scored.comparison, compared("clipped"), compared("clipped/reward.json")):
        assert (comparison.failures, {each.rule for each in comparison.waived}) == ((), {"clipped-text"})
        assert comparison.notes[0] == "Applied 1 waiver and 1 weight from ./uxgauge.toml."
        assert comparison.candidate == pytest.approx(audited.report.reward, abs=0.01)
    assert audited.report.by_category["contrast"].weight == 0.5
    assert (command(["score", str(tmp_path / "scored")]), command(["audit"])) == (0, 2)
    output = capsys.readouterr()
    assert "Applied 1 waiver" in output.out and "name what to measure" in output.err


@pytest.mark.parametrize("name", CHANGES)
def test_every_defect_of_the_base_is_accounted_for(runs, compared, name):
    comparison = compared(name)
    listed = (*comparison.defects.fixed, *comparison.defects.removed, *comparison.defects.not_checked)
    assert comparison.kept + len(listed) == len(read_reward(runs / "base.json").defects)
    assert 0 < comparison.kept <= len(comparison.defects.unchanged) + len(comparison.defects.worsened)


def test_a_deleted_page_can_be_accepted_and_fixes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (site := tmp_path / "site").mkdir()
    home = f"{HEAD}<main><h1>Seeds</h1><p>We send seeds for the season each month, with a card.</p>{{}}</main>"
    (site / "index.html").write_text(home.format('<a href="old.html">Old</a>'), encoding="utf-8")
    (site / "old.html").write_text(f"{HEAD}<h2>Old</h2><table><tr><td><input></table><script>null.x</script>", "utf-8")
    options = {"devices": ["375x667@1"], "keyboard": False, "crawl": True}
    base = audit(site, out=tmp_path / "base", **options)
    (site / "old.html").unlink()
    (site / "index.html").write_text(home.format(""), encoding="utf-8")
    run = audit(site, out=tmp_path / "run", baseline=base.folder / "reward.json", **options)
    assert ([each.rule for each in run.gate.failures], run.gate.errors) == (["lost-cell"], ())
    assert "--allow-removal" in run.gate.failures[0].next_step
    allowed = uxgauge.compare(base.folder, run.folder, allow_removal=True)
    assert (allowed.verdict, allowed.gone_pages, allowed.findings.fixed) == ("unchanged", ("old",), ())
    assert "error-uncaught-exception" in {each.check_id for each in allowed.findings.removed}
    assert "axe-label" in {each.rule for each in allowed.defects.removed}
    assert command(["compare", "base", "run", "--allow-removal"]) == 0
    assert (run.folder / "report.html").read_bytes() == (run.folder / "comparison.html").read_bytes()
