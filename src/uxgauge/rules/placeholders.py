"""Words that stand in for others: dummy text, and a field's placeholder in place of its label."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from msgspec.structs import replace

from uxgauge.measure.controls import usable_controls
from uxgauge.measure.passages import Passage, shown_passages
from uxgauge.measure.texts import texts
from uxgauge.measure.words import words_in
from uxgauge.model.element import Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, ancestors, lineage
from uxgauge.model.wording import shortened
from uxgauge.rules.example_screens import BLACK, button, on, paragraph, surface, text
from uxgauge.rules.rule import Fact, Hit, Threshold, rule
from uxgauge.rules.traits import IN_MARKUP, NEEDS_MARKUP

LATIN_SHARE = Threshold(0.25, "A text is lorem ipsum if this share of its words, and two or more, are typical of that")
LABEL_ABOVE = Threshold(32, "A text that ends within this many px above a field may be its label")
LABEL_BESIDE = Threshold(48, "A button or an icon within this many px of a lone field may say what it is for")

KNOWN_PLACEHOLDERS: Fact[Screen] = Fact(
    "its fields' placeholders", lambda screen: any(each.text and each.text.kind for each in screen.elements)
)
KNOWN_WORDS: Fact[Screen] = Fact(
    "the words of its texts", lambda screen: any(each.origin != "pixels" for each in screen.elements)
)

_LOREM_PHRASES = re.compile(
    "loremipsum|ipsumdolor|dolorsitamet|consectetu(?:e?r)adipi|eiusmodtempor|magnaaliqua|adminimveniam"
    "|duisauteirure|utperspiciatisunde|veroeosetaccusam"
)
_LOREM = """
    lorem ipsum amet consectetur consectetuer adipiscing adipisicing adipisci elit eiusmod incididunt aliqua veniam
    nostrud ullamco laboris aliquip consequat duis irure reprehenderit voluptate velit cillum fugiat pariatur excepteur
    occaecat cupidatat proident officia deserunt mollit laborum pellentesque vestibulum curabitur suspendisse phasellus
    maecenas praesent aliquam aliquet tincidunt ullamcorper scelerisque sollicitudin condimentum fermentum malesuada
    fringilla euismod vulputate venenatis hendrerit porttitor dapibus facilisis facilisi faucibus ultricies ultrices
    egestas bibendum blandit dignissim eleifend imperdiet lacinia laoreet lobortis mauris nullam pharetra placerat
    posuere pulvinar rhoncus sagittis sodales suscipit volutpat donec aenean fusce proin quisque vivamus nibh eget
    voluptatem voluptatum voluptatibus voluptas accusantium accusamus doloremque laudantium aperiam quisquam quaerat
    aspernatur consequuntur dolorem dolorum doloribus exercitationem laboriosam molestiae molestias blanditiis
    praesentium deleniti cupiditate mollitia distinctio eligendi assumenda repellendus repellat repudiandae recusandae
    perferendis asperiores perspiciatis reiciendis necessitatibus quibusdam numquam nesciunt sapiente delectus
"""
_LOREM_WORDS = frozenset(_LOREM.split())
_SEARCH = re.compile(r"search|filter|\bfind\b|such|recherch|busca|cerca|zoek|поиск|搜索|検索|검색", re.IGNORECASE)
_DUMMY = re.compile(
    r"\b(?:your|insert|add|put) (?:\w+ ){1,2}goes here\b|\b(?:text|title|headline|content|description|copy) goes here\b"
    r"|^\[?(?:insert|your) (?:text|title|headline|tagline|logo|content) here\]?\W*$"
    r"|^(?:dummy|filler) (?:text|copy|content)\W*$|\basdf(?:asdf|ghjkl?|\b)|^(?:test ){2,}test$|^(?-i:TODO|FIXME): ",
    re.IGNORECASE,
)


@rule(
    "placeholder-text",
    "advice",
    in_states=True,
    needs=[KNOWN_WORDS],
    thresholds=[LATIN_SHARE],
    fix="Write the real text, or take the element out.",
    sources=IN_MARKUP,
    fires={
        "Lorem ipsum": lambda: on(text("Lorem ipsum dolor sit amet")),
        "Its words in another order": lambda: on(text("Donec id elit non mi porta gravida at eget metus")),
        "One word in each element": lambda: on(text("Lorem"), text("ipsum", y=48)),
        "A note to the author": lambda: on(text("Your headline goes here")),
    },
    passes={
        "Spanish": lambda: on(text("El dolor de cabeza es un síntoma común")),
        "A column of tasks": lambda: on(text("TODO")),
    },
)
def placeholder_text(screen: Screen) -> Iterator[Hit]:
    """Dummy text was left in: lorem ipsum, "Your headline goes here", `asdf`, or a `TODO:` note.

    Lorem ipsum counts wherever it shows, also in code and in fields, and however it is split among elements.
    """
    shown = shown_passages(screen)
    in_phrase = _in_lorem_phrases(shown)
    for at, passage in enumerate(shown):
        quoted = "The field's value" if passage.kind == "typed" else f'"{shortened(passage.words, 32)}"'
        if at in in_phrase or _is_lorem(passage.words):
            yield Hit(passage.element, f"{quoted} is lorem ipsum.", cause="lorem")
        elif passage.kind == "prose" and _DUMMY.search(passage.words):
            yield Hit(passage.element, f"{quoted} is dummy text.", cause="dummy")


def _in_lorem_phrases(shown: list[Passage]) -> set[int]:
    """The texts in which a well-known phrase begins, with the letters of the whole screen read as one run."""
    letters = ["".join(words_in(each.words)) for each in shown]
    ends = list(accumulate(map(len, letters)))
    return {bisect_right(ends, match.start()) for match in _LOREM_PHRASES.finditer("".join(letters))}


def _is_lorem(passage: str) -> bool:
    words = words_in(passage)
    typical = [word for word in words if word in _LOREM_WORDS]
    return words == ["lorem"] or (len(set(typical)) > 1 and len(typical) >= LATIN_SHARE * len(words))


def _field(hint: str, y: float) -> Element:
    shown = text(hint, y=y + 12, kind="placeholder", in_field=True).text
    return button(hint, y=y, width=300, fill=None, kind="field", text=shown)


@rule(
    "placeholder-label",
    "fault",
    standard="WCAG 2.2, 3.3.2 Labels or Instructions",
    needs=[KNOWN_PLACEHOLDERS],
    thresholds=[LABEL_ABOVE, LABEL_BESIDE],
    fix="Put a visible <label> above the field, and keep the placeholder for an example.",
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    fires={
        "Two fields have only placeholders": lambda: on(_field("Email", 100), _field("Password", 160)),
        "A menu beside the field's card": lambda: on(
            text("Orders", y=112, x=330, width=60),
            surface(8, 60, 316, 200, border=BLACK),
            replace(_field("Email", 100), parent=2),
        ),
        "A paragraph of the next column passes the field": lambda: on(
            _field("Email", 100), paragraph(lines=12, x=324, width=70)
        ),
    },
    passes={
        "A label stands above the field": lambda: on(text("Email", y=74), _field("name@example.com", 100)),
        "A lone field has its button beside it": lambda: on(_field("Message", 100), button("Send", x=324, y=100)),
        "A search field": lambda: on(_field("Search orders", 100)),
    },
)
def placeholder_label(screen: Screen) -> Iterator[Hit]:
    """A field's only visible label is its placeholder, which goes away when the user types.

    Any text close above the field, before it in its row or floating within it counts as a label, and so does the head
    of its column in a table. Search fields are exempt. So is a field that stands alone, if a button or an icon beside
    it says what it is for.
    """
    fields = [each for each, control in usable_controls(screen) if control.kind == "field"]
    for field in fields:
        if field.text and field.text.kind == "placeholder" and not _is_search(field):
            others = [each for each in fields if each is not field]
            if not (_has_label(screen, field, others) or _is_explained_by_a_neighbour(screen, field, others)):
                hint = shortened(field.text.content, 32)
                yield Hit(field, f'The placeholder "{hint}" is the only visible label of its field.', cause="label")


def _is_search(field: Element) -> bool:
    hint = field.text.content if field.text else ""
    return field.role == "searchbox" or bool(_SEARCH.search(f"{hint} {field.name or ''}"))


def _has_label(screen: Screen, field: Element, others: list[Element]) -> bool:
    assert field.control
    if len(field.control.areas) > 1 and field.text and field.control.label != field.text.content:
        return True  # a <label> of its own shows words, wherever it is
    box = field.box
    panels = (each.box for each in ancestors(screen.elements, field) if each.style.painted)
    panel = next((each for each in panels if each.height > box.height + 2 * LABEL_ABOVE), screen.viewport.page)
    for element, words in texts(screen):
        if words.in_field or any(each.control and each is not field for each in lineage(screen.elements, element)):
            continue
        runs_past = words.lines[0].box.bottom < box.y - words.size and words.lines[-1].box.y > box.y
        if runs_past or _heads_several(screen, element, field, others):
            continue
        for line in (each.box for each in words.lines):
            in_row = box.y - line.height / 2 <= line.centre[1] <= box.bottom
            if in_row and line & panel and line.gap_to(box) < box.width and not _is_nearer(others, line, box):
                return True
            is_above = box.y - line.centre[1] >= 0 and line.x < box.right + LABEL_BESIDE and line.right > box.x
            if is_above and box.y - line.bottom <= LABEL_ABOVE and not _leads_to_another(others, line):
                return True
    return False


def _is_nearer(others: list[Element], line: Box, box: Box) -> bool:
    """Whether the line belongs to another field of the same row."""
    return any(
        each.box.gap_to(line) < line.gap_to(box) - 1 and each.box.y < box.bottom and each.box.bottom > box.y
        for each in others
    )


def _leads_to_another(others: list[Element], line: Box) -> bool:
    """Whether the line is the label before a field of its own row."""
    return any(
        each.box.y < line.centre[1] < each.box.bottom and 0 <= each.box.x - line.right < LABEL_BESIDE for each in others
    )


def _heads_several(screen: Screen, element: Element, field: Element, others: list[Element]) -> bool:
    """A form's heading is no label for the field that is next to it."""
    is_heading = any(each.role == "heading" for each in lineage(screen.elements, element))
    return is_heading and any(each.box.gap_to(field.box) < 2 * LABEL_ABOVE for each in others)


def _is_explained_by_a_neighbour(screen: Screen, field: Element, others: list[Element]) -> bool:
    if any(each.box.gap_to(field.box) < 2 * LABEL_ABOVE for each in others):
        return _is_in_a_column_of_twins(field, others)
    icons_and_buttons = (
        each
        for each in screen.elements
        if each.visible and (each.media or (each.control and each.control.kind == "button"))
    )
    return any(each.box.gap_to(field.box) < LABEL_BESIDE for each in icons_and_buttons)


def _is_in_a_column_of_twins(field: Element, others: list[Element]) -> bool:
    """Fields with one name or hint in one column are a table's cells, or the lines of one answer."""
    hint = field.text and field.text.content
    return any(abs(each.box.x - field.box.x) < 1 and each.control and each.control.label == hint for each in others)
