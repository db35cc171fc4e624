"""Which things count as peers, which differences have a reason, and what the others cost."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from screens import reward_of
from uxgauge.measure.peers.roles import peer_groups
from uxgauge.model.geometry import Box
from uxgauge.report.causes import by_cause, fix_first
from uxgauge.rules.catalog import all_rules
from uxgauge.rules.example_screens import GREEN, button, grey, on, screen, surface, text
from uxgauge.rules.tidiness.alignment import misaligned, mixed_alignment, tiles
from uxgauge.rules.tidiness.examples import card, cards, line, page, tag
from uxgauge.rules.tidiness.proximity import detached_heading, uneven_gaps
from uxgauge.rules.tidiness.repetition import unlike_boxes, unlike_text
from uxgauge.rules.tidiness.surfaces import glaring_colors
from uxgauge.testing import score

RULES = [each for each in all_rules() if ".tidiness." in each.check.__module__]
RED, BLUE = (200, 0, 0, 1.0), (0, 0, 200, 1.0)


def said(rule, built):
    return [(each.message, each.fix) for each in (rule.defect(hit, built) for hit in rule.hits(built))]


def fired(built):
    return {each.id for each in RULES if each.hits(built)}


def field(y, *, height=40, **style):
    return tag("input", replace(surface(16, y, 368, height, **{"border": grey(90), **style}), name=f"Field {y}"))


def test_cards_are_twins_through_their_wrappers_and_a_class_parts_them():
    built = page(*(tag("div", card(16 + 96 * n, 40), classes=(7, 8) if n == 3 else (7,)) for n in range(4)))
    groups = {(len(each.members), each.are_twins) for each in peer_groups(built) if each.members[0].noun == "card"}
    assert groups == {(3, True), (4, False)}


def test_the_odd_card_is_named_with_a_number_and_marked_beside_its_peers():
    built = page(*cards(dy=6))
    (defect,) = score("consistency", built).defects
    assert defect.message.endswith("sits 6 px below the other 3.")
    assert (defect.fix, defect.level, defect.box.x) == ("Move it up by 6 px.", "advice", 208)
    assert [each.x for each in defect.peers] == [112, 304, 16]


def test_it_is_among_the_first_fixes_however_untidy_the_rest_is():
    sizes = (line("li", 200 + 40 * n, size=16 + 3 * (n % 5), family="ABC"[n % 3]) for n in range(14))
    report = reward_of(page(*cards(dy=2), *sizes))
    assert "misaligned" in {each.defects[0].rule for each in fix_first(by_cause(report.defects))}


def test_what_lies_below_the_first_screen_counts_alike():
    low = [card(16 + 96 * n, 2000 + 6 * (n == 2)) for n in range(4)]
    assert score("consistency", page(*low, height=2400)).value == score("consistency", page(*cards(dy=6))).value < 90


@given(st.integers(0, 39), st.integers(1, 20))
def test_a_card_that_is_further_out_of_line_never_costs_less(offset, more):
    near, far = (score("consistency", page(*cards(dy=each))).value for each in (offset, min(offset + more, 40)))
    assert far <= near


@given(st.integers(0, 30), st.sampled_from(["left", "center", "right"]), st.sampled_from(["Georgia", "Lato"]))
def test_a_choice_that_is_made_throughout_is_free(radius, align, family):
    lines = (line("p", 200 + 40 * n, align=align, family=family) for n in range(4))
    assert not fired(page(*(card(16 + 96 * n, 40, radius=radius) for n in range(4)), *lines))


@pytest.mark.parametrize(("odd", "is_unlike"), [("-apple-system", False), ("Lato", True)])
def test_the_names_of_the_system_font_are_one_typeface(odd, is_unlike):
    lines = (line("p", 16 + 40 * n, family=odd if n == 2 else "system-ui") for n in range(4))
    assert bool(unlike_text.hits(page(*lines))) == is_unlike


def test_a_longer_list_of_the_same_slip_costs_little_more():
    def value(count):
        items = (line("li", 16 + 30 * n, size=18 if n % 4 == 1 else 16) for n in range(count))
        return score("consistency", page(*items, height=2000)).value

    assert 0 < value(40) - value(44) < 1.5


@pytest.mark.parametrize(
    "built",
    [
        pytest.param(
            lambda: page(*(line("li", 16 + 30 * n, color=color, words=1) for n, color in enumerate([RED, GREEN] * 3))),
            id="two colours may be two states",
        ),
        pytest.param(
            lambda: page(
                *(tag("li", text(f"{n}%", y=16 + 30 * n, color=each)) for n, each in enumerate([RED, GREEN, BLUE]))
            ),
            id="colours stand for figures",
        ),
        pytest.param(
            lambda: page(
                *(tag("li", line("p", y), line("p", y + 24, size=24), line("p", y + 58)) for y in (16, 146, 276))
            ),
            id="each entry has the same large line",
        ),
        pytest.param(
            lambda: page(*(card(16 + 80 * n, 40, radius=8 * (n in (0, 3))) for n in range(4))),
            id="joined segments are round only at the ends",
        ),
        pytest.param(
            lambda: page(
                *(card(x, y) for x, y in ((16, 40), (112, 40))),
                *(card(x, y) for x, y in ((16, 156), (112, 156))),
            ),
            id="a grid",
        ),
        pytest.param(
            lambda: page(*(tag("div", surface(16 + 30 * n, 40 + 3 * n, 20, 90, fill=GREEN)) for n in range(5))),
            id="the marks of a chart",
        ),
        pytest.param(
            lambda: page(line("p", 16), line("p", 50), line("p", 84, words=2, align="right")),
            id="a signature",
        ),
        pytest.param(
            lambda: page(
                tag(
                    "h2", text(x=32, weight=700), box=Box(16, 8, 368, 36), borders=(0, 0, 1, 0), padding=(8, 16, 8, 16)
                ),
                line("p", 60, x=32),
                line("p", 100, x=32),
            ),
            id="the rule under a heading is wider than the text",
        ),
        pytest.param(
            lambda: page(
                *(
                    tag("span", text(x=16 + 90 * (n % 4), y=40 * (n // 4), width=70, size=14 + n % 3 * 2), classes=(1,))
                    for n in range(12)
                )
            ),
            id="a cloud of tags",
        ),
    ],
)
def test_what_designers_do_on_purpose_is_no_defect(built):
    assert not fired(built())


def test_a_field_with_the_browsers_look_never_sets_the_norm():
    def bare(y):
        return tag("input", replace(button(y=y, height=21, fill=grey(239), kind="field"), name="Bare"))

    built = page(tag("form", field(16, radius=6), bare(80), bare(130)))
    assert [fix for _, fix in said(unlike_boxes, built)] == [
        "Give it their font, padding and border, and their height of 40 px."
    ] * 2


def test_a_label_belongs_with_the_field_under_it():
    def form(above, below):
        return page(tag("form", field(16), line("label", 56 + above), field(75.2 + above + below)))

    assert "is 24 px from its own content, but 4 px" in said(detached_heading, form(4, 24))[0][0]
    assert not said(detached_heading, form(24, 4))


def test_the_cells_of_a_column_are_peers_and_those_of_a_row_are_not():
    def table(odd_row):
        def row(n):
            last = line("td", 16 + 40 * n, x=200, words=1, width=40, align="left" if n == odd_row else "right")
            return tag("tr", line("td", 16 + 40 * n, width=60, words=1, size=20), last, display="table")

        return page(tag("table", *map(row, range(4))))

    assert not said(mixed_alignment, table(None)) and not said(unlike_text, table(None))
    assert [fix for _, fix in said(mixed_alignment, table(2))] == ["Set its text-align to right."]


def test_a_screenshot_has_its_geometry_and_colours_judged_and_the_rest_not_checked():
    built = tiles((16, 40), (106, 40), (196, 48), (286, 40))
    (cell,) = reward_of(built).cells
    assert {"unlike-text", "weak-heading"} <= cell.not_checked.keys()
    assert not {"misaligned", "uneven-gaps", "glaring-colors"} & cell.not_checked.keys()
    assert [misaligned.defect(hit, built).estimated for hit in misaligned.hits(built)] == [True]
    assert not fired(tiles((16, 40), (106, 41), (197, 42), (286, 40))), "its edges are only estimates"


def test_the_controls_of_a_native_tree_are_peers():
    def bar(*places):
        return screen(
            (replace(button(x=x, y=y, origin="tree"), style=surface(0, 0, 1, 1).style) for x, y in places), css=False
        )

    assert not fired(bar((16, 700), (96, 700), (176, 700), (256, 700)))
    assert misaligned.hits(bar((16, 700), (96, 706), (176, 700), (256, 700)))
    assert uneven_gaps.hits(bar((16, 700), (96, 700), (176, 700), (266, 700)))


def test_a_run_without_markup_is_not_checked_rather_than_passed():
    assert misaligned.missing(on(text())) == ["the nesting of its markup"]


def test_cards_in_many_colours_do_not_clash_where_they_do_not_meet():
    tones = [(255, 0, 0, 1.0), (0, 255, 0, 1.0), (255, 0, 255, 1.0)]
    apart, touching = (
        on(*(surface(0, step * n, 400, 150, fill=tone) for n, tone in enumerate(tones))) for step in (180, 150)
    )
    assert (bool(glaring_colors.hits(apart)), bool(glaring_colors.hits(touching))) == (False, True)
