"""Each scorer on built screens, at the edges of its thresholds."""

from importlib.resources import files

import pytest

from screens import SCORERS, WORDS, article, grey, rules, scored, uses
from uxgauge import Box
from uxgauge.model.evidence import Violation
from uxgauge.report.causes import by_cause, fix_first
from uxgauge.rules.axe_fixes import FIXES
from uxgauge.testing import button, paragraph, surface, text


def test_the_sixteen_scorers_have_the_groups_and_weights_of_the_specification():
    groups = {}
    for scorer in SCORERS.values():
        groups[scorer.category] = round(groups.get(scorer.category, 0) + scorer.weight, 2)
    assert len(SCORERS) == 16
    assert groups == {"A": 0.15, "B": 0.30, "C": 0.12, "D": 0.22, "E": 0.09, "F": 0.12}


@pytest.mark.parametrize("name", sorted(SCORERS.keys() - {"perf", "layout_robustness"}))
def test_a_sound_screen_scores_well(name):
    styles = uses("spacing", [8, 16]) + uses("font-size", [12, 16, 32])
    assert scored(name, article(), styles=styles).value >= 90


@pytest.mark.parametrize(
    ("level", "size", "weight", "fails"),
    [
        (118, 16, 400, False),
        (119, 16, 400, True),
        (148, 24, 400, False),
        (149, 24, 400, True),
        (148, 23.9, 400, True),
        (148, 18.66, 700, False),
        (148, 18.66, 600, True),
    ],
)
def test_contrast_follows_aa_by_text_size(level, size, weight, fails):
    assert rules("contrast", [text(color=grey(level), size=size, weight=weight)]) == (
        {"low-contrast"} if fails else set()
    )


def test_contrast_exempts_disabled_text_but_not_blank_or_tiny_text():
    assert rules("contrast", [text(), text(y=50, color=grey(230), disabled=True)]) == set()
    assert rules("contrast", [text(), text(y=50, color=grey(255))]) == {"invisible-text"}
    assert rules("contrast", [text(size=11), text(y=50, size=9)]) == {"tiny-text"}


def test_the_gains_of_one_cause_add_up_to_what_fixing_it_yields():
    pale = [text(y=20 * row, color=grey(170)) for row in range(18)]
    rest = [text(y=400 + 20 * row, color=grey(200 if row % 2 else 0)) for row in range(10)]
    before = scored("contrast", pale + rest)
    after = scored("contrast", [text(y=20 * row, color=grey(118)) for row in range(18)] + rest)
    predicted = sum(defect.points for defect in before.defects if defect.cause == "#aaaaaa")
    assert predicted == pytest.approx(after.value - before.value, rel=0.01)


@pytest.mark.parametrize(
    ("width", "height", "touch", "small"),
    [
        (44, 44, True, False),
        (43, 44, True, True),
        (360, 34, True, False),
        (200, 34, True, True),
        (360, 28, True, True),
        (24, 24, False, False),
        (23, 24, False, True),
    ],
)
def test_target_sizes(width, height, touch, small):
    assert rules("touch_targets", [button(width=width, height=height)], touch=touch) == (
        {"small-target"} if small else set()
    )


def test_targets_are_crowded_when_small_and_close_or_overlapping():
    small = {"width": 24, "height": 24}
    assert "crowded-target" in rules("touch_targets", [button(**small), button(x=47, **small)])
    assert "crowded-target" not in rules("touch_targets", [button(**small), button(x=48, **small)])
    assert rules("touch_targets", [button(), button(x=40)]) == {"crowded-target"}


def test_seconds_match_a_calculation_by_hand():
    # The thumb rests at (200, 560). The target's centre is 300 pt above, so log2(1 + 300 / 100) is 2 bits.
    result = scored("interaction_cost", [button(x=150, y=210, width=100, height=100)])
    assert result.evidence["seconds"] == pytest.approx(1.35 + 2 * 0.144 + 0.28, abs=0.001)
    assert result.evidence["mode"] == "screen"


def test_an_ellipsis_is_cheaper_than_a_cut():
    cut, dotted = (scored("content_safety", [text(visible=Box(16, 16, 100, 19.2), ellipsis=e)]) for e in (False, True))
    assert [defect.rule for defect in (*cut.defects, *dotted.defects)] == ["clipped-text", "truncated-text"]
    assert cut.value < dotted.value < 100


def test_accessibility_needs_a_tree():
    assert not scored("accessibility", [text(exposed=None)], violations=None).available


def test_perf_meets_lighthouses_curve_points():
    assert scored("perf", [], runtime={"first_paint_ms": 1800}).value == pytest.approx(90)
    assert scored("perf", [], runtime={"largest_paint_ms": 2400}, touch=False).value == pytest.approx(50)
    assert not scored("perf", []).available


def test_an_empty_state_needs_a_way_to_start():
    assert "no-start" in rules("space_efficiency", [text("There are no messages in here yet")], kind="empty")


def test_hierarchy_wants_one_leader():
    assert "flat-type" in rules("visual_hierarchy", article()[1:])
    assert "competing-actions" in rules(
        "visual_hierarchy", [*article(), *(button(WORDS[n], x=60 * n, y=660) for n in range(5))]
    )


def test_a_hit_area_that_nothing_shows_is_not_counted_but_padding_to_a_fingers_size_is():
    own = Box(100, 700, 20, 20)
    small, blind, padded = (
        scored("touch_targets", [button(x=100, width=20, height=20, areas=areas)]).value
        for areas in ((own,), (own, own.grown(80, 80)), (own, own.grown(12, 12)))
    )
    assert blind <= small < padded


def test_fading_text_that_is_all_tiny_still_costs():
    weak, faded = (scored("contrast", article(size=5, color=grey(level))).value for level in (150, 235))
    assert faded < weak - 5


@pytest.mark.parametrize("name", ["touch_targets", "reachability", "interaction_cost"])
def test_a_dead_end_scores_zero_unless_it_is_for_reading_or_a_component(name):
    for elements in ([text("Dashboard")], [text(), button(enabled=False)]):
        assert (scored(name, elements).value, rules(name, elements)) == (0, {"dead-end"})
    assert scored(name, [text("Your order has been placed.")]).value == 100
    assert {scored(name, [text("Title")], kind=kind).value for kind in ("reading", "component")} == {100}


def test_reach_falls_with_height_and_scrolling_and_is_the_same_for_either_hand():
    def reach(**place):
        return scored("reachability", [button(**place)], height=4000, primary="Go").value

    values = [reach(y=y) for y in (640, 300, 10, 1600, 3500)]
    assert values == sorted(set(values), reverse=True)
    assert reach(x=16, y=100) == reach(x=336, y=100)
    assert not scored("reachability", [button()], touch=False).available


def test_the_main_action_is_named_or_is_the_one_submit_button_and_is_never_guessed():
    def primary(*elements, **options):
        evidence = scored("reachability", elements, **options).evidence
        return evidence["primary"], evidence["primary_from"]

    loud, plain = button("Save", y=16, width=300), button("Send", fill=None, submits=True)
    assert primary(loud) == (None, None)
    assert primary(loud, plain) == ("button-16-700", "form")
    assert primary(loud, plain, primary="save") == ("button-16-16", "config")
    assert primary(plain, button("Delete", x=200, submits=True)) == (None, None)


@pytest.mark.parametrize("name", ["reachability", "interaction_cost"])
def test_an_action_that_ends_a_long_text_is_in_reach_and_is_not_told_to_move(name):
    page = [*article()[:-1], paragraph(y=2400), button("Accept and send", y=2500, width=368, submits=True)]
    result = scored(name, page, height=2600)
    assert (result.value, result.defects) == (100, ())


@pytest.mark.parametrize("worse", [button(width=16, height=16), button(y=2000), button("", label="")])
def test_a_smaller_farther_or_unlabelled_control_costs_more(worse):
    options = {"height": 3000, "primary": "Go"}
    assert (
        scored("interaction_cost", [worse], **options).value < scored("interaction_cost", [button()], **options).value
    )


def test_moving_one_control_is_one_fix_for_both_scorers_that_ask_for_it():
    results = (
        scored(name, [button(y=2000)], height=3000, primary="Go") for name in ("interaction_cost", "reachability")
    )
    (cause,) = by_cause([each for result in results for each in result.defects])
    assert {each.rule for each in cause.defects} == {"far-control", "hard-to-reach"}


@pytest.mark.parametrize("name", sorted(SCORERS.keys() - {"perf", "layout_robustness"}))
@pytest.mark.parametrize("kind", ["content", "empty"])
def test_a_short_form_is_complete_at_its_own_size(name, kind):
    field = button("Email", y=380, width=368, fill=None, kind="field")
    form = [text("Sign in", y=320, size=28, weight=700), text("Email", y=356), field]
    assert scored(name, [*form, button("Sign in", y=444, width=368, submits=True)], kind=kind).value == 100


@pytest.mark.parametrize("step", [4, 5, 6, 8])
def test_any_one_scale_of_spacing_is_as_good_as_the_8_pt_grid(step):
    scale = uses("spacing", range(step, 12 * step, step))
    assert scored("rhythm", article(), styles=scale).value == 100
    assert scored("rhythm", article(), styles=scale + uses("spacing", [7, 11, 13, 17, 19, 23, 29])).value < 100


def test_a_matter_of_taste_costs_and_gives_its_reason_but_is_no_fix():
    result = scored("ai_patterns", [text(family="Inter")])
    assert (result.value, result.defects, result.evidence["tells"]) == (88, (), ["generic-font"])
    assert result.evidence["reasons"] == [
        "Inter sets 100% of the text; a generic typeface should set under a quarter. This takes 12.0 points."
    ]


def test_a_cards_header_and_an_icons_tile_are_no_cards_within_it():
    card = surface(8, 8, 384, 300, border=grey(200), radius=8)
    for x, width, is_nested in ((24, 352, True), (8, 384, False), (24, 48, False)):
        inner = surface(x, 8, width, 60, parent=1, fill=grey(230), radius=8)
        assert (scored("simplicity", [card, inner, text(x=40, width=20, parent=2)]).value < 100) == is_nested


def test_a_junk_name_costs_no_less_than_none():
    junk, none, real = (scored("accessibility", [text(), button(n, label="")]).value for n in ("button 3", "", "Send"))
    assert junk <= none < real


@pytest.mark.parametrize("name", sorted(SCORERS.keys() - {"content_safety", "layout_robustness"}))
def test_cut_text_reaches_no_other_scorer(name):
    whole, cut = ([*article(), text(y=670, visible=Box(16, 670, width, 19.2))] for width in (200, 100))
    assert scored(name, cut).value == scored(name, whole).value


def test_advice_that_gains_next_to_nothing_is_not_to_be_fixed_first():
    result = scored("touch_targets", [button(width=120, height=42), button(y=100, width=26, height=26)])
    assert [each.defects[0].locator for each in fix_first(by_cause(result.defects))] == ["button-16-100"]
    assert len(result.defects) == 2


def test_common_axe_rules_say_what_to_write_and_the_others_what_failed():
    found = [Violation(rule=name, impact="serious", target="p", advice="It blinks") for name in ("image-alt", "blink")]
    fixes = [each.fix for each in scored("accessibility", [text()], violations=found).defects]
    assert sorted(fixes) == [FIXES["image-alt"], "Resolve what axe found: It blinks."]
    source = files("uxgauge").joinpath("vendor/axe-core/axe.min.js").read_text(encoding="utf-8")
    assert [name for name in FIXES if f'{{id:"{name}"' not in source] == []


def test_a_page_outside_the_safe_area_is_not_broken_since_a_browser_keeps_it_inside():
    def levels(*elements, **options):
        return [each.level for each in scored("content_safety", elements, safe_top=62, **options).defects]

    assert levels(text(), css=False) == ["broken"]
    assert (levels(text(pin="fixed", anchor=1), css=True), levels(text(), css=True)) == (["fault"], ["advice"])
