"""What to ask the browser about a page's fonts, and what its answers mean for each element."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from unicodedata import category
from urllib.parse import unquote_plus

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.measure.words import words_in
from uxgauge.model.assets import Missing
from uxgauge.model.element import Element
from uxgauge.model.screen import Layout
from uxgauge.model.wording import counted, in_words, shortened
from uxgauge.readers.dom.blocked import may_hold_icons
from uxgauge.readers.dom.class_names import says
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.tree import Node

SAMPLE_LETTERS = 12
MOST_CHARACTERS = 2000
"""Of each font, so many different characters outside ASCII are checked, the private ones first."""
WIDEST_ICON = 1.9
"""In em. A ligature that became its icon is one em wide."""
_LIGATURE_FONT = re.compile(r"\bmaterial[ -](?:icons?|symbols)\b|\bgoogle[ -]symbols\b", re.IGNORECASE)
_ICON_MARK = re.compile(r"icon|awesome|symbol|material|glyph|\b(?:fa[a-z]?|bi|mdi)\b", re.IGNORECASE)
_ICON_WORDS = (
    *("icon", "icons", "iconfont", "glyph", "glyphicon", "dashicons", "octicon", "codicon", "symbol", "symbols"),
    *("fontawesome", "fa", "fab", "fad", "fal", "far", "fas", "bi", "mdi"),
)
_ICON_NAME = re.compile(r"[a-z0-9]+(?:_[a-z0-9]+)*")
_DRAWN = ("L", "N", "P", "S", "Co", "Cn")
"""The Unicode categories that have a glyph of their own. What is unassigned here may be newer than Python."""
_APPLE_LOGO = "\uf8ff"
"""The one private character that pages use without a font of their own."""


class Font(Struct, frozen=True):
    root: Node
    """Each frame has its own web fonts."""
    stack: str
    style: str


class Question(Struct, frozen=True):
    stack: str
    style: str
    sample: str
    characters: str


class Answer(Struct, frozen=True):
    drawn: str
    """The first family of the stack that draws the sample. A machine's substitute answers to the name it stands for."""
    declared: bool
    """The stack's first family has a ``@font-face``."""
    failed: bool
    boxes: str
    """The characters that no font has."""


class Loading(Struct, frozen=True):
    """The URLs that failed, and those that ``--offline`` blocked, each with its resource type."""

    failed: Mapping[str, str]
    blocked: Mapping[str, str]


class Fonts(Struct, frozen=True):
    drawn: Mapping[Node, str]
    missing: Mapping[Node, tuple[Missing, ...]]
    notes: tuple[str, ...]


Texts = Mapping[Node, Sequence[tuple[Node, Font]]]
"""For the node of each element in sight, the nodes that hold its characters."""


def text_nodes(page: Page) -> Texts:
    elements = set(page.nodes)
    found = {}
    for node, element in zip(page.nodes, page.layout.elements, strict=True):
        if element.visible and (element.text or element.media == "icon"):
            root = next(outer for outer in (node, *node.ancestors()) if outer.is_root)
            parts = [node] if element.text and element.text.in_field else _own_texts(node, elements)
            found[node] = [
                (part, Font(root, css["font-family"], f"{css['font-style'].split()[0]} {css.font_weight}"))
                for part in parts
                if (css := part.css) and css.visible
            ]
    return found


def _own_texts(owner: Node, elements: Collection[Node]) -> Iterator[Node]:
    stack = [owner]
    while stack:
        if (node := stack.pop()).is_text and node.lines and node.drawn.strip():
            yield node
        stack.extend(child for child in reversed(node.children) if child not in elements)


def questions(texts: Texts) -> dict[Node, dict[Font, Question]]:
    """One for each font that is used, by the root of its frame."""
    used: dict[Font, Counter[str]] = defaultdict(Counter)
    for parts in texts.values():
        for part, font in parts:
            used[font].update(part.drawn)
    asked: dict[Node, dict[Font, Question]] = defaultdict(dict)
    for font, counts in used.items():
        visible = [each for each, _ in counts.most_common() if category(each).startswith(_DRAWN)]
        rare = sorted((each for each in visible if not each.isascii()), key=lambda each: not _is_private(each))
        sample = "".join(visible[:SAMPLE_LETTERS]) or "sample"
        asked[font.root][font] = Question(font.stack, font.style, sample, "".join(rare[:MOST_CHARACTERS]))
    return asked


def _is_private(character: str) -> bool:
    return category(character) == "Co"


def read_fonts(texts: Texts, answers: Mapping[Font, Answer], loading: Loading) -> Fonts:
    drawn: dict[Node, str] = {}
    missing: dict[Node, dict[Missing, None]] = defaultdict(dict)
    blocked: set[str] = set()
    unwritable: set[str] = set()
    blocked_urls = unquote_plus(" ".join(loading.blocked)).lower()
    for node, parts in texts.items():
        for part, answer in ((part, answers[font]) for part, font in parts if font in answers):
            assert part.css
            drawn.setdefault(node, answer.drawn)
            if answer.drawn != (family := part.css.font_family) and family.lower() in blocked_urls:
                blocked.add(family)
            boxes = set(part.drawn).intersection(answer.boxes)
            unwritable |= {each for each in boxes if not _is_private(each) or each == _APPLE_LOGO}
            if not (lack := _lack(part, answer, boxes - unwritable)):
                continue
            if _may_be_blocked(part, answer, loading):
                blocked.add(family if answer.declared else "an icon font")
            elif lack.kind != "font" or "font" in loading.failed.values():  # else it has only local() sources
                missing[node][lack] = None
    return Fonts(drawn, {node: tuple(lacks) for node, lacks in missing.items()}, _notes(blocked, unwritable))


def _lack(part: Node, answer: Answer, boxes: Collection[str]) -> Missing | None:
    assert part.css
    if answer.failed:  # a font of this machine may have something else at an icon's place
        boxes = set(filter(_is_private, part.drawn))
    if boxes:
        return Missing("glyphs", " ".join(f"U+{ord(each):04X}" for each in sorted(boxes)[:3]))
    if _shows_icon_name(part, answer):
        return Missing("icon", shortened(part.drawn, 40))
    return Missing("font", shortened(part.css.font_family, 40)) if answer.failed else None


def _shows_icon_name(part: Node, answer: Answer) -> bool:
    """Its class still tells an icon where the style sheet that names the font is missing too."""
    assert part.css and part.parent
    marks = f"{part.css.font_family} {part.parent.attributes.get('class', '')}"
    if not (_ICON_NAME.fullmatch(part.text.strip()) and part.is_text and _LIGATURE_FONT.search(marks)):
        return False
    is_wide = sum(line.width for line in part.lines) > WIDEST_ICON * part.css.font_size * part.scale
    return is_wide or not (answer.declared or _LIGATURE_FONT.search(answer.drawn)) or answer.failed


def _may_be_blocked(part: Node, answer: Answer, loading: Loading) -> bool:
    """A page does not say which request was for which font, so any blocked one that could be is an excuse."""
    assert part.css
    family = part.css.font_family
    if answer.failed:
        blocked = " ".join(url for url, kind in loading.blocked.items() if kind == "font").lower()
        is_named = any(word in blocked for word in words_in(family) if len(word) > 3)
        return is_named or bool(blocked and "font" not in loading.failed.values())
    if answer.declared and _ICON_MARK.search(family):  # it has loaded, and only another part of it can be missing
        sources = (url for url, kind in loading.blocked.items() if kind in ("stylesheet", "script"))
        return any(map(_ICON_MARK.search, sources))
    outer = list(islice(part.ancestors(), 2))
    has_own_font = answer.drawn != family and any(each.css and each.css.font_family != family for each in outer)
    is_marked = _ICON_MARK.search(family) or any(says(each.attributes.get("class", ""), *_ICON_WORDS) for each in outer)
    is_text_font = any(each.tag == "body" and each.css and each.css.font_family == family for each in part.ancestors())
    is_named = not is_text_font and family.lower() in unquote_plus(" ".join(loading.blocked)).lower()
    return is_named or (may_hold_icons(loading.blocked) and (has_own_font or bool(is_marked)))


def _notes(blocked: Collection[str], unwritable: Collection[str]) -> tuple[str, ...]:
    notes = []
    if blocked:
        names = in_words([shortened(name, 40) for name in sorted(blocked)[:5]])
        notes.append(f"--offline seems to have blocked {names}, so a stand-in is drawn, which causes no defect.")
    if unwritable:
        count, first = counted(len(unwritable), "character"), ord(min(unwritable))
        notes.append(f"This machine has no font for {count}, such as U+{first:04X}. Install one to judge that text.")
    return tuple(notes)


def with_fonts(page: Page, fonts: Fonts) -> Layout:
    def completed(node: Node, element: Element) -> Element:
        if node not in fonts.drawn:
            return element
        text = element.text and replace(element.text, drawn_family=fonts.drawn[node])
        return replace(element, text=text, missing=(*element.missing, *fonts.missing.get(node, ())))

    elements = tuple(map(completed, page.nodes, page.layout.elements))
    drawn: dict[object, str] = {
        each.text.family: each.text.drawn_family for each in elements if each.text and each.text.drawn_family
    }
    styles = page.layout.styles and tuple(
        replace(use, value=drawn.get(use.value, use.value)) if use.kind == "font-family" else use
        for use in page.layout.styles
    )
    return replace(page.layout, elements=elements, styles=styles)
