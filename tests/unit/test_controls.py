"""Names, targets and comparisons, where it is in doubt what a control is or which boxes are one control."""

import pytest
from msgspec.structs import replace

from screens import reward_of
from uxgauge.comparison.verdict import compare_rewards
from uxgauge.model.keyboard import Target
from uxgauge.model.states import Condition, StateRecord
from uxgauge.rules.semantics import hidden_from_tree, junk_name
from uxgauge.rules.targets import small_target
from uxgauge.testing import button, screen, text


@pytest.mark.parametrize(
    ("name", "level"),
    [("+", "advice"), ("\u2212", "advice"), ("\u00bb", "advice"), ("\uf00d", None), ("button", None)],
)
def test_a_sign_that_is_spoken_is_at_most_advice(name, level):
    assert [hit.level for hit in junk_name.hits(screen([button(name, label="")]))] == [level]


def test_a_fix_names_no_attribute_where_the_cause_is_unknown():
    page = screen([button(exposed=False)])
    (hit,) = hidden_from_tree.hits(page)
    assert "aria-hidden" not in hidden_from_tree.defect(hit, page).fix


@pytest.mark.parametrize(("side", "level"), [(48, "advice"), (16, None)])
def test_only_a_large_enough_link_to_the_same_address_excuses_a_small_one(side, level):
    small = button("Bed", width=16, height=16, destination=0)
    page = screen([small, button("Next", x=32), button("Bed", y=100, width=side, height=side, destination=0)])
    assert [hit.level for hit in small_target.hits(page) if hit.where.locator == small.locator] == [level]


def _lost(before, after):
    rewards = (reward_of(screen([text("The garden", y=20), *each])) for each in (before, after))
    return [each.locator for each in compare_rewards(*rewards).lost_content]


def _labelled(**more):
    control = button("Three beds", y=300, width=200, **more)
    return replace(control, text=text("Three beds", y=310).text, key="beds")


PLAIN = replace(text("Three beds", y=310), key="words")


def test_what_an_earlier_release_took_for_a_control_is_not_lost_while_it_shows():
    bare = _labelled(semantic=False)
    assert _lost([bare], [PLAIN]) == []
    assert _lost([bare], []) == [bare.locator]


def test_a_real_control_that_became_a_text_is_lost_but_not_the_other_way_round():
    assert _lost([_labelled()], [PLAIN]) == [_labelled().locator]
    assert _lost([PLAIN], [_labelled()]) == []


def test_a_control_whose_role_is_now_known_is_not_lost():
    assert _lost([_labelled()], [_labelled(kind="toggle")]) == []


def test_the_label_of_a_hidden_input_is_not_lost_while_its_styled_twin_is_there():
    label, twin = replace(PLAIN, key="beds"), button("North", x=220, y=300)
    assert _lost([_labelled(kind="field"), twin], [label, twin]) == []
    assert _lost([_labelled(kind="field")], [label]) == [_labelled().locator]


def _with_menu(*entries, outcome="opened"):
    def tap(label, name, outcome):
        return StateRecord(Condition("opened", label), outcome, control=Target(f"#{name}", key=name, name=name))

    inner = (tap(f'Tap "Menu", then "{name}"', name, "changed") for name in entries)
    report = reward_of(screen([text("The garden", y=20)]))
    return replace(report, cells=(replace(report.cells[0], states=(tap('Tap "Menu"', "Menu", outcome), *inner)),))


@pytest.mark.parametrize(
    ("candidate", "is_said"),
    [
        (lambda: _with_menu("Theme"), True),
        (lambda: _with_menu("Theme", "Alerts", "Help"), False),
        (lambda: _with_menu("Theme", "Warnings"), False),
        (lambda: _with_menu(outcome="changed"), False),
    ],
)
def test_a_comparison_tells_of_a_control_that_a_menu_has_lost(candidate, is_said):
    notes = compare_rewards(_with_menu("Alerts", "Theme"), candidate()).notes
    assert any('Tap "Menu", then "Alerts".' in each for each in notes) == is_said
