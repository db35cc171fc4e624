"""Which of a page's controls are worth a try: each different one, and the first and the last of like ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from uxgauge.model.element import Element
from uxgauge.model.wording import one_line
from uxgauge.readers.dom.locators import is_stable
from uxgauge.readers.dom.roles import input_type, written_role
from uxgauge.readers.dom.tree import Node

DEEPEST_ROW = 10
"""A control is at most so many levels within its row."""
MOST_RECORDS, MOST_SIBLINGS = 8, 30
"""Past these, controls are alike whatever their names: those of rows that hold other text too, and any others."""
_LIKE_ROLES = frozenset({"row", "option", "gridcell", "radio", "menuitemradio"})
_OPENS = ("aria-haspopup", "aria-expanded", "aria-controls", "list")
_ON_THIS_PAGE = re.compile(r"(?:#(?![/!]/?.).*|javascript:.*)?", re.IGNORECASE | re.DOTALL)
_AROUND_CONTENT = frozenset({"nav", "aside", "footer", "navigation", "banner", "contentinfo"})
_CONTENT = frozenset({"main", "article", "dialog", "alertdialog"})


class Choice(Struct, frozen=True, eq=False):
    element: Element
    node: Node
    kind: Hashable = None
    """Equal for the controls of like rows, also in another state. None for a control that is in no such row."""
    is_last: bool = False
    """It is the last of like ones, whose first is tried too."""


def name_of(element: Element) -> str:
    return one_line(element.name or (element.control.label if element.control else ""))


def to_tap(found: Sequence[tuple[Element, Node]]) -> list[Choice]:
    """In the order of the markup."""
    usable = sorted((each for each in _usable(found) if _stays_on_page(*each)), key=lambda each: each[1].index)
    kinds: dict[Node, Hashable] = {}
    middles, lasts = set[Node](), set[Node]()
    for kind, (first, *others) in _like_ones(usable):
        kinds |= dict.fromkeys((first, *others), kind)
        middles.update(others[:-1])
        lasts.add(others[-1])
    return [Choice(each, node, kinds.get(node), node in lasts) for each, node in usable if node not in middles]


def to_hover(found: Sequence[tuple[Element, Node]]) -> list[Choice]:
    """The first of each look that has words."""
    first: dict[Hashable, Choice] = {}
    for element, node in sorted(_usable(found), key=lambda each: each[1].index):
        if element.control and element.control.label and element.control.kind != "field" and node.css:
            classes = tuple(each.attributes.get("class", "") for each in (node, node.parent) if each)
            name = node.attributes.get("id", "")
            look = (
                node.tag,
                name if is_stable(name) and not name[-1].isdigit() else "",
                classes,
                node.css.text_fill,
                element.style.fill,
            )
            first.setdefault(look, Choice(element, node, look))
    return list(first.values())


def shared_places(nodes: Sequence[Node]) -> dict[Node, Hashable]:
    """For those that are in the site's header, navigation or footer, what is equal for them on every page."""
    root = [nodes[0], *nodes[0].ancestors()][-1] if nodes else None
    laid_out = [each for each in root.subtree() if each.css] if root else []
    has_main = any("main" in _names(each) for each in laid_out)
    top = next((each for each in laid_out if each.tag == "header"), None)
    found: dict[Node, Hashable] = {}
    for node in nodes:
        around = list(node.ancestors())
        names = {name for each in around for name in _names(each)}
        if not names & _CONTENT and (has_main or top in around or names & _AROUND_CONTENT):
            found[node] = tuple(each.tag for each in around)
    return found


def _names(node: Node) -> set[str]:
    return {node.tag, written_role(node)}


def _words_in(node: Node, apart_from: Node | None = None) -> list[str]:
    parts = node.subtree(until=lambda each: each is apart_from)
    return [word for each in parts if each.is_text for word in each.drawn.lower().split()]


def _usable(found: Sequence[tuple[Element, Node]]) -> Iterator[tuple[Element, Node]]:
    for element, node in found:
        is_covered = element.cover is not None and element.cover.kind == "overlay"
        if element.control and element.control.enabled and element.visible and not is_covered:
            yield element, node


def _stays_on_page(element: Element, node: Node) -> bool:
    """A link that leads away is left alone, and so is a field that only takes typing."""
    assert element.control
    opens = any(name in node.attributes for name in _OPENS)
    if node.tag in ("video", "audio") or input_type(node) in ("range", "color") or element.role == "slider":
        return False
    if element.control.kind == "field":
        return node.tag == "select" or element.role == "combobox" or opens or "readonly" in node.attributes
    address = node.attributes.get("href") if node.tag in ("a", "area") or "-" in node.tag else None
    if address is None or opens:
        return True
    has_script = "role" in node.attributes or any(name.startswith(("data-", "on")) for name in node.attributes)
    only_scrolls = re.fullmatch(r"#\w.*", address.strip()) and not has_script
    return bool(_ON_THIS_PAGE.fullmatch(address.strip())) and not only_scrolls


def _like_ones(usable: Sequence[tuple[Element, Node]]) -> Iterator[tuple[Hashable, list[Node]]]:
    """Those at the same place in siblings of one tag, if they do the same to different rows."""
    ranks: dict[Node, int] = {}
    places: dict[Hashable, list[tuple[Element, Node, Node]]] = defaultdict(list)
    for element, node in usable:
        path: tuple[tuple[str, int], ...] = ()
        for row in islice((node, *node.ancestors()), DEEPEST_ROW):
            if row.parent:
                places[row.parent, row.tag, path].append((element, node, row))
                path = (*path, (row.tag, _rank(row, ranks)))
    for members in (each for each in places.values() if len(each) > 1):
        element, node, row = members[0]
        is_record = any(_words_in(own, each) for _, each, own in members[:MOST_RECORDS] if own is not each)
        is_listed = row.tag == "tr" or {written_role(row), element.role} & _LIKE_ROLES
        are_alike = is_listed or len(members) > (MOST_RECORDS if is_record else MOST_SIBLINGS)
        by_name: dict[str, list[Node]] = defaultdict(list)
        for member in members:
            by_name["" if are_alike else _without_data(*member)].append(member[1])
        kind = row.tag, node.tag, node.attributes.get("class", ""), _without_data(*members[0]) * is_record
        yield from (((kind, name) if is_record else None, own) for name, own in by_name.items() if len(own) > 1)


def _rank(node: Node, ranks: dict[Node, int]) -> int:
    """Its place among the siblings of its tag."""
    if node not in ranks and node.parent:
        seen = Counter[str]()
        for each in node.parent.children:
            ranks[each] = seen[each.tag]
            seen[each.tag] += 1
    return ranks.get(node, 0)


def _without_data(element: Element, node: Node, row: Node) -> str:
    """ "Actions for Ada" in Ada's row is "actions for". A control with no name goes by its icon."""
    if not (name := name_of(element).lower()):
        icon = (each.attributes.get(key, "") for each in node.subtree() for key in ("class", "d", "src", "href"))
        return " ".join((*icon, node.attributes.get("id", "").strip("0123456789")))
    data = {word.strip(".,:") for word in _words_in(row, node)} if row is not node else set()
    return " ".join(re.sub(r"\d+", "0", word) for word in name.split() if word.strip(".,:") not in data)
