import pytest
from msgspec.structs import replace

from screens import grey
from uxgauge import InputError
from uxgauge.measure.counterparts import lost_items
from uxgauge.measure.inventory import inventory
from uxgauge.model.content import packed, unpacked
from uxgauge.testing import button, screen, surface, text

STORY = "Parcels that arrive before noon are sorted the same day, and the rest wait for the morning van."
NAMES = ["Ada", "Bea", "Cyd", "Dov", "Eli", "Fay"]


def at(locator, element):
    return replace(element, locator=locator, key=f"{element.name or (element.text and element.text.content)}")


TITLE = at("h1", text("Your parcels", size=32, role="heading"))
PASSAGE = at("p", text(STORY, y=80))
CHART = at("canvas", surface(16, 120, 300, 150, media="picture", name="Deliveries"))
SEND = at("button", button("Send", y=300))
PAGE = [TITLE, PASSAGE, CHART, SEND]


def lost(before, after):
    return [each.words for each in lost_items(inventory(screen(before)), inventory(screen(after)))]


def changed(old, *new):
    return [each for element in PAGE for each in (new if element is old else [element])]


@pytest.mark.parametrize(
    "after",
    [
        PAGE,
        changed(TITLE, at("h1", text("Deliveries this week", size=32, role="heading"))),
        changed(TITLE, at("div.title", text("Your parcels", size=28))),
        changed(SEND, at("footer a", button("Send", y=700, kind="link"))),
        changed(SEND, at("footer button", button("Submit", y=20, x=300))),
        changed(SEND, at("button", button("Send", y=300, enabled=False))),
        changed(CHART, at("img", surface(16, 120, 200, 120, media="picture", name="A van"))),
        changed(PASSAGE, at("p.one", text(STORY[:56], y=60)), at("p.two", text(STORY[56:], y=90))),
        changed(PASSAGE, PASSAGE, at("p.more", text("One more note", y=100))),
    ],
)
def test_what_is_reworded_moved_or_added_to_is_not_lost(after):
    assert lost(PAGE, after) == []


def test_two_joined_paragraphs_are_not_lost():
    assert lost(changed(PASSAGE, at("p.one", text(STORY[:56], y=60)), at("p.two", text(STORY[56:], y=90))), PAGE) == []


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (changed(CHART), "Deliveries"),
        (changed(CHART, at("canvas", surface(16, 120, 60, 48, media="picture", name="Deliveries"))), "Deliveries"),
        (changed(SEND), "Send"),
        (changed(SEND, at("button", text("Send", y=300))), "Send"),
        (changed(SEND, at("button", button("Send", y=300, width=2, height=2))), "Send"),
        (changed(SEND, at("input", button("Name", y=300, kind="field"))), "Send"),
        (changed(TITLE), "Your parcels"),
        (changed(PASSAGE, at("p", text("Sorted.", y=80))), STORY),
        (changed(PASSAGE, at("p", text(STORY, y=80, color=grey(255)))), STORY),
        (changed(PASSAGE, at("p", text(STORY, y=80, size=2))), STORY),
        (changed(PASSAGE, replace(PASSAGE, visible=None)), STORY),
    ],
)
def test_what_is_deleted_hidden_or_shrunk_is_lost(after, words):
    assert lost(PAGE, after) == [words]


def test_a_chart_that_is_no_longer_drawn_is_lost_and_one_that_never_was_is_not():
    empty, bar = replace(CHART, canvas=True), surface(40, 150, 20, 100, fill=grey(60))
    assert lost([TITLE, empty, bar], [TITLE, empty]) == ["Deliveries"]
    assert lost([TITLE, empty, bar], [TITLE, empty, bar]) == lost([TITLE, empty], [TITLE, empty]) == []
    assert lost([TITLE, empty], [TITLE]) == []
    assert lost([TITLE, CHART], [TITLE, empty]) == [], "the base does not tell whether it was drawn"


def rows(names, step="tr", actions=True, **more):
    found = []
    for number, name in enumerate(names, 1):
        row = step.format(number) if "{" in step else f"main > {step}:nth-of-type({number})"
        found.append(at(f"{row} b", text(name, y=60 * number, **more)))
        found += [at(f"{row} a", button("Edit", x=300, y=60 * number, **more))] if actions else []
    return found


@pytest.mark.parametrize("step", ["tr", "li.item", "div.card", "#user-{}"])
@pytest.mark.parametrize("names", [NAMES[1:], NAMES[::2], ["Gus", "Hal", "Ivy", "Jon"], NAMES[::-1], [*NAMES, "Gus"]])
def test_a_few_rows_are_not_lost(step, names):
    assert lost(rows(NAMES, step), rows(names, step)) == []


def test_most_of_a_list_a_column_and_one_rows_control_are_lost():
    assert len(lost(rows(NAMES), rows(NAMES[:2]))) == 8
    assert lost(rows(NAMES), rows(NAMES, actions=False)) == ["Edit"] * 6
    assert lost(rows(NAMES), rows(NAMES)[:-1]) == ["Edit"]


def test_sections_and_a_menus_entries_are_no_rows():
    assert lost(rows(NAMES, "section"), rows(NAMES[:-1], "section")) == ["Fay", "Edit"]
    menu = surface(0, 0, 400, 800, role="navigation")
    assert lost([menu, *rows(NAMES, "li", parent=1)], [menu, *rows(NAMES[:-1], "li", parent=1)]) == ["Fay", "Edit"]
    tabs = [replace(each, role="tab") for each in rows(NAMES, "li") if each.control]
    assert lost([TITLE, *tabs], [TITLE, *tabs[:-1]]) == ["Edit"]


def test_the_links_of_a_menu_without_a_landmark_are_no_rows():
    def links(names, name):
        steps = (f"ul > li:nth-of-type({n}) a.{name}" for n in range(1, len(names) + 1))
        return [at(step, button(names[n], y=60 * n, kind="link")) for n, step in enumerate(steps)]

    assert lost(links(NAMES, "nav-link"), links(NAMES[:-1], "nav-link")) == ["Fay"]
    assert lost(links(NAMES, "post-link"), links(NAMES[:-1], "post-link")) == []


def test_buttons_with_numbered_ids_are_no_rows():
    buttons = [at(f"#b{n}", button(name, y=60 * n)) for n, name in enumerate(NAMES)]
    assert lost(buttons, buttons[:-1]) == ["Fay"]


def test_a_row_that_is_only_hidden_is_lost():
    before, after = (inventory(screen(rows(names, actions=False))) for names in (NAMES, NAMES[:-1]))
    assert (lost_items(before, after), lost_items(before, after, hidden={"Fay"})) == ([], [before[-1]])


def test_an_inventory_is_stored_whole_and_a_damaged_one_refused():
    items = inventory(screen(PAGE))
    assert unpacked(packed(items)) == items
    with pytest.raises(InputError, match="damaged"):
        unpacked(packed(items)[:-12])
