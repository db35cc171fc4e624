"""Every rule, on the examples in its own definition."""

import json
import sys

import pytest
from msgspec.structs import replace

from screens import SCORERS
from uxgauge.cli.app import run
from uxgauge.model.geometry import Box
from uxgauge.model.scores import LEVELS, LOST_CONTENT, TWINS
from uxgauge.rules import clipping, targets
from uxgauge.rules.catalog import all_rules, find_rule, remedy_for
from uxgauge.rules.rule import Definition, Threshold
from uxgauge.rules.traits import IN_MARKUP, NEEDS_MARKUP, USUAL_LOSS, Remedy
from uxgauge.testing import button, screen, surface, text


def examples(kind):
    return [
        pytest.param(rule, build, id=f"{rule.id}: {caption}")
        for rule in all_rules()
        for caption, build in getattr(rule, kind).items()
    ]


@pytest.mark.parametrize(("rule", "build"), examples("fires"))
def test_it_fires(rule, build):
    defects = [rule.defect(hit, subject) for subject in [build()] for hit in rule.hits(subject)]
    assert defects
    for each in defects:
        assert each.message.endswith(".") and each.fix.endswith(".")
        assert LEVELS.index(each.level) >= LEVELS.index(rule.level)


@pytest.mark.parametrize(("rule", "build"), examples("passes"))
def test_it_is_checked_and_passes(rule, build):
    subject = build()
    assert (rule.missing(subject), rule.hits(subject)) == ([], [])


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)
def test_its_definition_is_whole(rule):
    assert rule.fires and rule.passes, "it needs both kinds of example"
    assert rule.summary.endswith(".")
    assert rule.standard or rule.level != "fault", "a fault cites its standard"
    assert any(rule in scorer.rules for scorer in SCORERS.values()), "no scorer prices it"
    assert find_rule(rule.id) is rule, "another rule has its id"
    assert not rule.follows or find_rule(rule.follows)
    assert not rule.trouble_spot or "fit" in rule.judges, "a blocked font changes what the sweep finds"


@pytest.mark.parametrize("rule", [each for each in all_rules() if each.level != "advice"], ids=lambda rule: rule.id)
def test_a_rule_that_can_gate_costs_points(rule):
    built = next(iter(rule.fires.values()))()
    cards = (sys.modules[each.score.__module__].CARD for each in SCORERS.values() if rule in each.rules)
    parts = (part for card in cards for price in card.prices if rule in price.rules for part in price.parts(built))
    assert sum(each.points for part in parts for each in part.defects if find_rule(each.rule) is rule) > 0


@pytest.mark.parametrize(
    ("level", "given", "lacking"),
    [
        ("fault", {"repair": NEEDS_MARKUP}, "sources"),
        ("fault", {"sources": IN_MARKUP}, "repair"),
        ("broken", {"sources": IN_MARKUP, "repair": NEEDS_MARKUP}, "intact"),
        ("advice", {"intact": USUAL_LOSS}, "intact"),
    ],
)
def test_a_rule_that_is_not_whole_cannot_be_defined(level, given, lacking):
    with pytest.raises(TypeError, match=f"long-heading .*must give {lacking}"):
        Definition("long-heading", level, fix="Shorten it.", fires={}, passes={}, **given)


def test_the_ids_that_the_model_names_are_rules():
    """`check` reads these without numpy, so it cannot ask the rules."""
    assert all(map(find_rule, [*TWINS, *TWINS.values(), LOST_CONTENT]))


def test_a_member_of_a_family_has_a_repair_of_its_own():
    names = ("axe-target-size", "axe-image-alt", "small-target", "missing-name", "a-users-rule")
    assert list(map(remedy_for, names)) == [Remedy.TARGET_SIZE, None, Remedy.TARGET_SIZE, None, None]


def test_each_threshold_belongs_to_a_rule():
    listed = {id(each) for rule in all_rules() for each in rule.thresholds}
    modules = {sys.modules[rule.check.__module__] for rule in all_rules()}
    found = {name: each for module in modules for name, each in vars(module).items() if isinstance(each, Threshold)}
    assert [name for name, each in found.items() if id(each) not in listed] == []


@pytest.mark.parametrize(
    ("neighbour", "level"),
    [
        (button(x=39, width=20, height=20), "fault"),  # the two circles of 24 px meet
        (button(x=40, width=20, height=20), "advice"),
        (button(x=37, y=690), "fault"),  # its circle reaches a large button
        (button(x=38, y=690), "advice"),
        (button(x=36, width=20, height=20, kind="link", in_sentence=True), "advice"),
    ],
)
def test_a_small_target_is_a_fault_only_where_wcag_fails(neighbour, level):
    built = screen([button(width=20, height=20), neighbour])
    assert targets.small_target.defect(targets.small_target.hits(built)[0], built).level == level


def test_an_overflow_quotes_the_words_that_stick_out():
    def said(element):
        built = screen([surface(0, 0, 400, 800), replace(element, parent=0)], page=Box(0, 0, 600, 800))
        return clipping.horizontal_overflow.hits(built)[0].message

    assert said(text("25:00", x=0, width=600)).endswith('scrolls sideways. "25:00" sticks out farthest.')
    assert said(surface(0, 0, 600, 80)).endswith("scrolls sideways.")


def test_what_is_estimated_from_pixels_is_only_advice():
    built = screen([button(x=x, width=10, height=10, origin="pixels") for x in (16, 28)] + [text()])
    assert {targets.small_target.defect(hit, built).level for hit in targets.small_target.hits(built)} == {"advice"}


def test_explain_gives_a_rule_and_lists_them_all(capsys):
    assert run(["explain", "Low_Contrast"]) == 0
    assert "4.5 (WCAG 2.2, 1.4.3" in capsys.readouterr().out
    assert run(["explain", "axe-image-alt", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["id"] == "axe-*"
    assert run(["explain", "--rules", "--json"]) == 0
    listed = {each["id"]: each for each in json.loads(capsys.readouterr().out)}
    assert listed.keys() == {rule.id for rule in all_rules()}
    assert [listed["small-target"][name] for name in ("level", "scorer")] == ["fault", "touch_targets"]
    assert run(["explain", "low-contrst"]) == 2
    assert "Did you mean low-contrast?" in capsys.readouterr().err
