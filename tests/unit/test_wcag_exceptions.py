"""What WCAG excuses is advice at most, and what only looks like it stays a fault."""

import pytest
from msgspec.structs import replace

from uxgauge.model.element import Style
from uxgauge.model.evidence import Violation
from uxgauge.rules.axe import axe_violation
from uxgauge.rules.example_screens import WHITE, button, on, surface, text
from uxgauge.rules.targets import crowded_target, small_target


def levels(rule, *elements, **options):
    screen = on(*elements, touch=False, **options)
    return {rule.defect(hit, screen).level for hit in rule.hits(screen)}


def column(**more):
    return [button(str(row), y=20 * row, width=16, height=19, **more) for row in range(1, 5)]


@pytest.mark.parametrize(
    ("rows", "x", "level"),
    [((1, 2, 3, 4), 48, "advice"), ((1, 2, 4), 48, "advice"), ((2,), 48, "fault"), ((1, 2, 3, 4), 180, "fault")],
    ids=["beside code", "with a blank line", "on one line by chance", "far from the text"],
)
def test_line_numbers_are_bound_by_their_lines(rows, x, level):
    numbers = [replace(each, style=Style()) for each in column()]
    assert levels(small_target, *numbers, *(text(x=x, y=20 * row) for row in rows)) == {level}


def test_only_one_rule_has_the_fault():
    assert (levels(small_target, *column()), levels(crowded_target, *column())) == ({"fault"}, {"advice"})


def test_controls_of_the_browsers_size_are_no_fault():
    assert levels(small_target, *column(unstyled=True)) == {"advice"}


def test_a_disabled_control_is_no_target_but_one_that_taps_pass_through_is():
    assert levels(small_target, *column(enabled=False)) == set()
    assert levels(small_target, *column(enabled=False, dead=True))


def test_a_menu_does_not_crowd_what_it_lies_over():
    under = button(x=90, y=100, width=20, height=20)
    menu = surface(100, 80, 200, 200, fill=WHITE, layer=5)
    item = button(x=100, y=90, width=200, layer=5, parent=2)
    assert levels(small_target, under, menu, item) == {"advice"}
    assert not levels(crowded_target, under, menu, item)


@pytest.mark.parametrize(
    ("values", "level"),
    [('aria-controls="list"', "advice"), ('aria-controls="list", aria-expanded="yes"', "fault")],
)
def test_a_pointer_to_what_is_not_rendered_is_advice(values, level):
    said = f"Invalid ARIA attribute values: {values}"
    node = Violation(rule="aria-valid-attr-value", impact="critical", target="input", advice=said)
    assert levels(axe_violation, violations=[node]) == {level}
