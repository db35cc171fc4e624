import json

import msgspec
import pytest
from msgspec.structs import replace

import uxgauge
from drawn import phone, saved
from screens import SCORERS, article, grey
from uxgauge import Box, Context, InputError, Reward
from uxgauge.cli.app import run as command
from uxgauge.comparison.verdict import compare_rewards
from uxgauge.comparison.waivers import with_waivers
from uxgauge.model.comparison import DefectChanges
from uxgauge.model.evidence import Violation
from uxgauge.model.scores import FindingRef, Waiver
from uxgauge.model.screen import Cell
from uxgauge.report.causes import by_cause
from uxgauge.reward.aggregate import Subject, aggregate
from uxgauge.reward.discovery import reweighted
from uxgauge.rules.example_screens import paragraph
from uxgauge.testing import button, screen, surface, text

PALE = text("Pale words", y=680, color=grey(200), key="pale")
TINY = article(size=7)


def reward(*cells, findings=(), **options):
    """Each cell is a list of elements. Findings are given as a check id, a locator and a severity."""
    subjects = []
    for number, elements in enumerate(cells):
        built = screen(elements, cell=Cell("phone", f"s{number}"), **options)
        subjects.append(Subject(Context.of(built), "shot.png"))
    refs = (
        FindingRef(
            fingerprint=f"{rule}{where}",
            severity=severity,
            check="c",
            check_id=rule,
            locator=where,
            title=f"{rule} {where}",
        )
        for rule, where, severity in findings
    )
    return replace(aggregate(subjects, list(SCORERS.values())), findings=tuple(refs))


def failures(base, candidate, **options):
    return [each.rule for each in compare_rewards(base, candidate, **options).failures]


def fates_of(rule, comparison):
    return [
        fate
        for fate in DefectChanges.__struct_fields__
        for each in getattr(comparison.defects, fate)
        if each.rule == rule
    ]


@pytest.mark.parametrize(
    ("after", "fate"),
    [
        ([PALE], "unchanged"),
        ([replace(PALE, key="other words")], "unchanged"),
        ([text("Pale words", y=680, key="pale")], "fixed"),
        ([text("Reworded and dark", y=680, key="reworded")], "fixed"),
        ([], "removed"),
        ([text("Pale words", y=680, key="pale", color=grey(255))], "removed"),
    ],
)
def test_what_became_of_a_defect(after, fate):
    assert fates_of("low-contrast", compare_rewards(reward([*article(), PALE]), reward([*article(), *after]))) == [fate]


def test_a_gain_passes_and_a_drop_past_the_tolerance_fails():
    good, bad = reward(article()), reward(article(color=grey(190)))
    assert [compare_rewards(*pair).verdict for pair in ((bad, good), (good, good), (good, bad))] == [
        "better",
        "unchanged",
        "worse",
    ]


def test_a_new_fault_fails_whatever_the_mean_does_and_advice_only_through_the_tolerance():
    good = reward(article())
    assert failures(good, reward(article(color=grey(190))), tolerance=50) == ["new-defect"]
    assert (failures(good, reward(TINY)), failures(good, reward(TINY), tolerance=50)) == (["reward-drop"], [])


def test_the_first_line_gives_the_reason():
    comparison = compare_rewards(reward(article()), reward([*article(), PALE]))
    assert comparison.summary.startswith(
        'Worse. The gate fails: 1 new fault, low-contrast: "Pale words" has a contrast'
    )
    assert [each.key for each in comparison.failing] == ["pale"]


@pytest.mark.parametrize(
    ("after", "fate"), [(228, "worsened"), (153, "worsened"), (135, "unchanged"), (120, "unchanged")]
)
def test_a_known_defect_that_gets_clearly_worse_fails(after, fate):
    base, later = (reward([*article(), text("Note", y=680, color=grey(level))]) for level in (126, after))
    comparison = compare_rewards(base, later, tolerance=50)
    assert (fates_of("low-contrast", comparison), comparison.passed) == ([fate], fate == "unchanged")
    assert all("4.05:1" in each.reason for each in comparison.worsening.values())


def test_a_known_defect_that_reaches_another_cell_has_worsened():
    dark = text("Pale words", y=680, key="pale")
    comparison = compare_rewards(reward([PALE], [dark]), reward([PALE], [PALE]), tolerance=50)
    assert [each.cells[0] for each in comparison.failing] == ["phone/s1/default/light"]
    assert [each.rule for each in comparison.failures] == ["worsened"]


def table(*rows, place="tr:nth-of-type({}) > td"):
    """Each row is a name and a grey."""
    built = (text(name, y=40 * number, color=grey(level), key=name) for number, (name, level) in enumerate(rows, 1))
    return [replace(each, locator=place.format(number)) for number, each in enumerate(built, 1)]


ADA, BEA, CYD = ("Ada", 150), ("Bea", 150), ("Cyd", 0)


@pytest.mark.parametrize(
    ("after", "new"),
    [
        (table(("Dov", 150), ADA, BEA, CYD), []),
        (table(ADA, BEA, CYD, ("Dov", 150)), []),
        (table(("Dov", 0), ("Eli", 150), ("Fay", 150), ("Gus", 150)), []),
        (table(CYD, ("Eli", 150), ("Fay", 150), place="aside td:nth-of-type({})"), []),
        (table(ADA, BEA, ("Cyd", 150)), ["Cyd"]),
        (table(ADA, BEA, CYD, ("Dov", 220)), ["Dov"]),
        ([*table(ADA, BEA, CYD), replace(text("Note", y=600, color=grey(150), key="Note"), locator="p")], ["Note"]),
    ],
)
def test_one_more_row_with_its_siblings_fault_is_not_new_nor_a_reworded_and_moved_one(after, new):
    assert [each.key for each in compare_rewards(reward(table(ADA, BEA, CYD)), reward(after)).failing] == new


def cut(*rows):
    """A table whose texts are cut off."""
    built = (text(name, y=40 * at, key=name, visible=Box(16, 40 * at, 90, 19.2)) for at, name in enumerate(rows, 1))
    return [replace(each, locator=f"tr:nth-of-type({number}) > td") for number, each in enumerate(built, 1)]


def test_the_steady_change_has_intact_in_it():
    whole, broken = reward([text("Ada", y=40, key="Ada")]), reward(cut("Ada"))
    for comparison in (compare_rewards(whole, broken), compare_rewards(broken, whole)):
        assert abs(comparison.delta) > 2 * abs(comparison.weighted_mean.delta) > 0
        assert comparison.steady_delta == pytest.approx(comparison.delta, abs=0.001)


def test_what_is_excused_does_not_fail_through_the_reward():
    one, two = reward(cut("Ada")), reward(cut("Ada", "Bea"))
    whole = reward([*cut("Ada"), text("Bea", y=80, key="Bea")])
    waived = with_waivers(two, [Waiver(rule="clipped-text", reason="Known")], {})
    for comparison in (compare_rewards(one, two), compare_rewards(whole, waived)):
        assert (comparison.delta < -2, comparison.failures) == (True, ())
    assert failures(whole, two) == ["new-defect", "reward-drop"]


def renamed(report, old, new):
    return msgspec.json.decode(msgspec.json.encode(report).replace(old.encode(), new.encode()), type=Reward)


def test_two_runs_of_one_page_are_paired_whatever_their_names():
    cells = [Cell(device, "before", "default", theme) for device in ("phone", "desktop") for theme in ("light", "dark")]
    subjects = [Subject(Context.of(screen([*article(), PALE], cell=cell)), "shot.png") for cell in cells]
    base = aggregate(subjects, list(SCORERS.values()))
    comparison = compare_rewards(base, renamed(base, "before", "after"))
    assert [each.id.replace("after", "before") for each in comparison.cells] == [each.id for each in cells]
    assert (comparison.passed, comparison.defects.new) == (True, ())


def test_cells_are_paired_by_the_names_that_the_first_release_gave_them():
    base = reward(article(), [*article(), PALE])
    later = renamed(base, "/s", "/tab-")
    cells = tuple(replace(cell, former_id=old.id) for old, cell in zip(base.cells, later.cells, strict=True))
    assert (failures(base, replace(later, cells=cells)), failures(base, later)) == ([], ["lost-cell"])


def without_rule(report):
    return replace(report, rules=tuple(each for each in report.rules if each != "low-contrast"))


def without_facts(report):
    cells = (replace(cell, not_checked={**cell.not_checked, "low-contrast": "pixels"}) for cell in report.cells)
    return replace(report, cells=tuple(cells))


@pytest.mark.parametrize("unchecked", [without_rule, without_facts])
def test_what_only_one_run_checked_is_neither_new_nor_fixed_and_moves_no_gate(unchecked):
    good, bad = unchecked(reward(article())), reward(article(color=grey(190)))
    worse, better = compare_rewards(good, bad), compare_rewards(bad, good)
    assert (worse.passed, set(fates_of("low-contrast", worse)), worse.left_out) == (
        True,
        {"newly_checked"},
        ("contrast",),
    )
    assert (better.verdict, set(fates_of("low-contrast", better))) == ("unchanged", {"not_checked"})


@pytest.mark.parametrize(("method", "fate"), [(1, "newly_checked"), (2, "new")])
def test_what_an_earlier_capture_could_not_see_is_not_new(method, fate):
    base, candidate = reward([paragraph()], method=method), reward([paragraph(lines=16, width=80)], method=2)
    assert fates_of("broken-words", compare_rewards(base, candidate)) == [fate]


def test_an_upgraded_scorer_fails_only_for_what_the_base_is_known_to_have_checked():
    base = reward([*article(), text("Pale words", y=680, key="pale")])
    base = replace(base, scorer_versions=dict.fromkeys(base.scorer_versions, "0"))
    unseen = text("An axis", y=660, color=grey(200), key="axis")
    comparison = compare_rewards(base, reward([*article(), PALE, unseen]))
    assert ([each.key for each in comparison.failing], comparison.steady_delta) == (["pale"], 0)
    assert "axis" in {each.key for each in comparison.defects.newly_checked}


@pytest.mark.parametrize(
    ("limits", "extra", "expected"),
    [
        ({"fail_on": "fault"}, [PALE], ["fail-on"]),
        ({"fail_on": "broken"}, [PALE], []),
        ({"fail_on": "BROKEN"}, [text("Cut off", y=680, visible=Box(16, 680, 90, 19.2))], ["fail-on"]),
        ({"fail_on": "fault", "min": 50}, TINY[-2:-1], []),
        ({"fail_on": "high", "min": 100}, [PALE], ["min"]),
    ],
)
def test_the_gates_without_a_baseline(limits, extra, expected):
    report = reward([*article()[:-2], *extra])
    result = uxgauge.gate(report, **limits)
    assert ([each.rule for each in result.failures], result.exit_code) == (expected, len(expected))
    waived = with_waivers(report, [Waiver(rule=name, reason="Known") for name in SCORERS], {})
    assert uxgauge.gate(waived, fail_on=limits["fail_on"]).passed


def test_a_drop_in_one_cell_that_the_mean_hides():
    assert failures(reward(article(), TINY), reward(TINY, article())) == ["cell-drop"]


def test_a_lost_cell_fails_and_so_does_a_fault_in_an_added_one():
    one, two = reward(article()), reward(article(), article(color=grey(190)))
    assert (failures(two, one), failures(one, two)) == (["lost-cell"], ["new-defect"])


def test_timings_never_fail_the_gate_but_losing_their_scorer_does():
    fast, slow = (reward(article(), article(), runtime={"first_paint_ms": time}) for time in (100, 9000))
    comparison = compare_rewards(fast, slow)
    assert (comparison.delta < -3, comparison.passed, comparison.defects.new) == (True, True, ())
    assert "perf fell" in comparison.notes[0]
    assert failures(fast, reward(article(), article())) == ["lost-scorer"]


def test_removal_fails_unless_it_is_allowed():
    base, less = reward([*article(), button("Other", y=660, width=100)]), reward(article())
    assert (failures(base, less, tolerance=9), failures(base, less, tolerance=9, allow_removal=True)) == (
        ["lost-content"],
        [],
    )
    waived = with_waivers(less, [Waiver(rule="lost-content", locator="button-*", reason="Retired")], {})
    assert (failures(base, waived, tolerance=9), uxgauge.gate(waived).warnings) == ([], ())
    no_inventory = replace(base, cells=(replace(base.cells[0], content=None),))
    assert failures(no_inventory, less, tolerance=9) == ["removal"]


def test_a_defect_is_not_fixed_by_removing_what_it_counted_or_lay_on():
    def fates(rule, before, after):
        return set(fates_of(rule, compare_rewards(reward(before), reward(after), strict=False)))

    actions = [
        button(name, x=16 + 100 * at, y=660, width=90, key=name) for at, name in enumerate(("Book", "Ask", "Pay"))
    ]
    actions = [replace(each, locator=f"#{each.key}") for each in actions]
    apart = [*actions[:2], replace(button("Pay", y=10, x=300, width=90, key="Pay"), locator="#Pay")]
    assert (fates("competing-actions", actions, actions[:2]), fates("competing-actions", actions, apart)) == (
        {"removed"},
        {"fixed"},
    )
    pair = [replace(text(f"{name} words", y=680, key=name), locator=f"#{name}") for name in ("Upper", "Lower")]
    assert [fates("overlap", pair, [each]) for each in pair] == [{"removed"}] * 2
    assert fates("low-contrast", [PALE, apart[2]], [text("Pale words", y=680, key="pale")]) == {"fixed"}


@pytest.mark.parametrize(
    ("blocked", "fate"),
    [
        ("https://cdn.example/theme.css", "newly_checked"),
        ("https://cdn.example/jquery.js", "unchanged"),
        ("https://fonts.example/css2", "new"),
    ],
)
def test_a_default_font_is_new_only_if_the_base_had_a_font_to_load(blocked, fate):
    page = [text(family="Lato", drawn_family="Times New Roman")]
    comparison = compare_rewards(reward(page, blocked=(blocked,)), reward(page, blocked=()))
    assert (fates_of("default-font", comparison), comparison.passed) == ([fate], fate != "new")


@pytest.mark.parametrize(("blocked", "fate"), [((), "newly_checked"), (("https://cdn.example/a.css",), "new")])
def test_what_a_blocked_file_left_undecided_is_not_new_once_the_file_is_there(blocked, fate):
    base = reward([*article(), PALE], blocked=("https://cdn.example/a.css",), undecided=(("low-contrast", "pale"),))
    assert fates_of("low-contrast", compare_rewards(base, reward([*article(), PALE], blocked=blocked))) == [fate]


def test_a_removal_does_not_pay_for_new_advice():
    def page(*tiny, kept="ab"):
        notes = (
            text(f"Note {name}", y=600 + 40 * at, key=name, size=7 if name in tiny else 16)
            for at, name in enumerate("ab")
        )
        return reward([*article(), *(replace(each, locator=f"p.{each.key}") for each in notes if each.key in kept)])

    comparison = compare_rewards(page("a"), page("b", kept="b"), allow_removal=True)
    assert fates_of("tiny-text", comparison) == ["new", "removed"]
    assert comparison.steady_delta < min(0, comparison.delta)


def test_a_chart_that_has_other_labels_in_each_cell_is_lost_once():
    def charted(*keys):
        chart = replace(surface(16, 620, 300, 150, media="picture"), locator="svg.sales")
        pages = [[*article(), *([replace(chart, key=key)] if key else [])] for key in keys]
        built = (screen(page, cell=Cell(f"phone {number}", "home")) for number, page in enumerate(pages))
        return aggregate([Subject(Context.of(each), "shot.png") for each in built], list(SCORERS.values()))

    lost = compare_rewards(charted("Jan Mar", "Jan Feb Mar"), charted("", "")).lost_content
    assert [(each.locator, len(each.cells)) for each in lost] == [("svg.sales", 2)]


def test_what_is_lost_together_is_one_cause():
    block = [text(f"Line {name}", y=y, size=13) for name, y in (("one", 100), ("two", 130), ("far below", 700))]
    lost = compare_rewards(reward([button("Send", y=400), *block]), reward([button("Send", y=400)])).lost_content
    assert [len(each.defects) for each in by_cause(lost)] == [2, 1]


def with_nodes(*nodes):
    violations = [Violation(rule="image-alt", impact="critical", target=node, locator=node, key=node) for node in nodes]
    return reward(article(), violations=violations, findings=[("axe-image-alt", nodes[0], "critical")])


def test_axe_findings_are_judged_over_all_nodes():
    fixed_first = compare_rewards(with_nodes("#a", "#b"), with_nodes("#b"))
    assert (fixed_first.passed, fixed_first.findings.new, fates_of("axe-image-alt", fixed_first)) == (
        True,
        (),
        ["fixed", "unchanged"],
    )
    assert failures(with_nodes("#a"), with_nodes("#a", "#b"), tolerance=9) == ["new-finding"]


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([("error", "/app.3f9a1c7e.js:12", "high")], []),
        ([("error", "/app.B2kq9XzL.js:40", "high")], []),
        ([("error", "/app.3f9a1c7e.js:12", "critical")], ["new-finding"]),
        ([("error", "/other.js", "high")], ["new-finding"]),
        ([("error", "/other.js", "medium")], []),
    ],
)
def test_only_a_new_grave_finding_fails(after, expected):
    base = reward(article(), findings=[("error", "/app.3f9a1c7e.js:12", "high")])
    assert failures(base, reward(article(), findings=after)) == expected


def test_a_waiver_exempts_from_the_gate_and_the_fix_list_but_not_from_the_reward():
    plain = with_nodes("#a", "#b")
    waivers = [Waiver(rule="axe-image-alt", locator="#b", reason="Legacy"), Waiver(rule="overlap", reason="Old")]
    waived = with_waivers(plain, waivers, {})
    assert (waived.reward, [each.matched for each in waived.waivers]) == (plain.reward, [1, 0])
    assert failures(with_nodes("#a"), waived, tolerance=9) == []
    assert "#b" not in {each.locator for cause in by_cause(waived.defects) for each in cause.defects}
    assert waived.findings[0].waived == "", "its other node is not waived"


def test_a_known_fault_is_not_new_once_axe_sees_it_too():
    page = [*article(), PALE]
    node = Violation(rule="color-contrast", impact="serious", target="x", locator=PALE.locator, key=PALE.key)
    seen = reward(page, violations=[node], findings=[("axe-color-contrast", "x", "high")])
    assert failures(reward(page, violations=[]), seen) == []
    assert "axe-color-contrast" not in {each.rule for each in seen.defects}
    assert with_waivers(seen, [Waiver(rule="low-contrast", locator=PALE.locator, reason="Old")], {}).findings[0].waived


@pytest.mark.parametrize(("before", "after", "fate"), [(504, 597, "worsened"), (504, 530, "unchanged")])
def test_a_page_that_overflows_much_further_is_worse(before, after, fate):
    base, candidate = (
        reward([*article(), surface(0, 0, width, 20, fill=grey(0))], page=Box(0, 0, width, 800))
        for width in (before, after)
    )
    assert fates_of("horizontal-overflow", compare_rewards(base, candidate)) == [fate]


def test_faults_of_one_colour_are_one_row_without_axes_own():
    pale = article(color=grey(170))
    nodes = [
        Violation(rule="color-contrast", impact="serious", target="x", locator=each.locator) for each in pale[1:-1]
    ]
    top = by_cause(reward(pale, violations=nodes).defects)[0]
    assert (len(top.places), len(top.defects), top.defects[0].fix) == (
        16,
        16,
        "Change the text's colour from #aaaaaa to #767676.",
    )
    assert top.gain == pytest.approx(
        reward(article(color=grey(118))).reward - reward(pale, violations=nodes).reward, rel=0.1
    )


@pytest.mark.parametrize(
    ("weights", "said"),
    [
        ({"contrst": 1}, "Did you mean 'contrast'"),
        ({"layout_robustness": 0.5}, "at most 0.075"),
        (dict.fromkeys(SCORERS, 0), "no scorer"),
    ],
)
def test_weights_that_cannot_hold_are_refused(weights, said):
    with pytest.raises(InputError, match=said):
        reweighted(list(SCORERS.values()), weights)


@pytest.fixture
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, ink in (("good", "#222222"), ("pale", "#bbbbbb")):
        uxgauge.score(saved(tmp_path / f"{name}.png", phone(ink=ink, scale=1)[0]), out=name)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["compare", "pale", "good"], 0, "Better"),
        (["compare", "good", "pale/reward.json"], 1, "the reward fell"),
        (["compare", "--baseline-json", "good/reward.json", "--candidate-json", "good/reward.json"], 0, "Unchanged"),
        (["compare", "good", "pale", "--format", "markdown"], 1, "### What fails the gate"),
        (["compare", "good", "pale", "--tolerance", "60", "--json"], 1, '"rule": "new-defect"'),
        (["score", "good", "--fail-on", "nits"], 2, "low, broken, fault"),
        (["check", "good", "--fail-on", "broken"], 2, "use `score` or `audit`"),
        (["score", "pale.png", "--baseline", "good/reward.json", "--json"], 1, '"verdict": "worse"'),
        (["score", "pale.png", "--baseline", "good", "--out", "good"], 1, "the reward fell"),
        (["compare", "good"], 2, "Give a base and a candidate"),
        (["compare", "good", "good/manifest.json"], 2, "manifest.json is not in the expected form"),
        (["compare", "good", "pale", "--tolerance", "nan"], 2, "tolerance must be"),
    ],
)
def test_the_commands(runs, capsys, arguments, code, said):
    assert (command(arguments), said in "".join(capsys.readouterr())) == (code, True)


def test_runs_of_other_scorer_versions_are_scored_again_and_bare_reports_compared_without_them(runs, tmp_path):
    stored = tmp_path / "good" / "reward.json"
    old = json.loads(stored.read_text()) | {"reward": 1.0}
    old["scorer_versions"]["contrast"] = "0"
    stored.write_text(json.dumps(old))
    comparison = uxgauge.compare("good", "pale")
    assert (comparison.verdict, "scored again" in comparison.notes[0]) == ("worse", True)
    assert json.loads(stored.read_text()) == old
    bare = uxgauge.compare(stored, "pale")
    assert ("contrast" in bare.left_out, "contrast" in bare.by_category, bare.base) == (True, False, 1.0)
    assert "cannot be scored again: contrast." in bare.notes[0]
