"""Finds what one screen offers and another lacks. Reworded or moved is not lost, nor are a few rows of a list."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from uxgauge.measure.text_damage import Change
from uxgauge.measure.words import words_in
from uxgauge.model.content import ContentItem
from uxgauge.model.geometry import Box
from uxgauge.model.pairing import locator_pattern, paired

SHRUNK = 1 / 3
"""A long text cut to under this share of its length, or a picture to under this share of its sides, is not the same."""
LONG_TEXT = 60
RESAID = 0.8
"""A text lives on in others that gained this share of its words, as when two paragraphs are joined."""
FEW_ROWS = 3
"""A list may lose this many rows, up to half of them; and a long one, a quarter."""
_FAMILIES = {"link": "button", "heading": "passage"}
"""Kinds that can stand in for each other."""
_CONTROLS = ("button", "link", "field", "toggle")
_LABEL_GAP = 64
"""In points: how far a control is from its label at most."""
_ROW_TAGS = ("li", "tr", "article", "dt", "dd")
_STEP = re.compile(r"(?<![^ ])(?:(?P<tag>[\w*-]+)(?:\.[\w-]+)?:nth-of-type\(\d+\)|(?P<id>#[\w-]*?)\d+)(?= |$)")
"""A step of a locator that counts: by its place among its siblings, or by a number in its id."""
_ENTRY = re.compile(r"[.#](?:[\w-]*[-_])?(?:(?:side|sub|top)?nav(?:bar|igation)?|menu|sidebar)[-_]*(?:item|link)", re.I)
"""The class of a menu's entry, such as ``nav-link``. Many menus have no landmark around them."""

Rows = dict[str, list[ContentItem]]
Pairs = list[tuple[ContentItem, ContentItem]]


def lost_items(
    before: Sequence[ContentItem], after: Sequence[ContentItem], hidden: Container[str] = ()
) -> list[ContentItem]:
    """The items of ``before`` that have no counterpart in ``after``, in their order.

    ``hidden`` has the keys of what is still in the markup. Other data does not account for those.
    """
    change = Change(before, after)
    before, after = ([each for each in items if each.kind != "mark"] for items in (before, after))
    gone, same, came = paired(
        before,
        after,
        lambda each: (_family(each), each.words, each.box),
        lambda each: (_family(each), each.words, each.locator) if each.words else (each.kind, each.key),
        lambda each: (_family(each), each.words) if each.words else None,
        lambda each: (_family(each), each.key),
    )
    follows = dict(_predecessors(before, after, same))
    gone, changed, came = paired(
        gone,
        came,
        lambda each: (_family(each), each.locator),
        lambda each: (_family(each), locator_pattern(each.locator)),
        lambda each: (_family(each), follows[id(each)]),
        lambda each: (each.kind, each.font_size or round(each.box.height)),
    )
    pairs = same + changed
    gone += [old for old, now in pairs if _is_shrunk(old, now) or (old.blank is False and now.blank)]
    gained = Counter(word for each in (*came, *(now for _, now in changed)) for word in words_in(each.words))
    gone = [each for each in gone if not _is_resaid(each, gained)]
    in_rows = set(_in_removed_rows(gone, before, after, pairs) if gone else ())
    lost = {id(each) for each in gone if id(each) not in in_rows or each.key in hidden}
    missed = (each for each in before if id(each) in lost and not each.blank and not change.may_hide(each))
    return [each for each in missed if not (each.estimated and change.still_shows(each))]


def still_shows(item: ContentItem, after: Sequence[ContentItem]) -> bool:
    """Whether some of its words are in the same place, as an item of any kind."""
    words = set(words_in(item.words))
    return any(not words or words & set(words_in(each.words)) for each in after if each.box & item.box)


def is_another_control(item: ContentItem, after: Sequence[ContentItem]) -> bool:
    """Whether it is now read as a control of another kind, or as the label of the styled twin of a hidden input."""
    here = [each for each in after if each.box & item.box]
    controls = [each for each in here if each.kind in _CONTROLS]
    words = set(words_in(item.words))
    if item.kind in ("field", "toggle") and any(each.key == item.key for each in here):
        return any(each.kind in _CONTROLS and each.box.gap_to(item.box) <= _LABEL_GAP for each in after)
    if item.kind in _CONTROLS:
        is_toggle = item.kind == "toggle" and bool(words)
        return any(each.key == item.key or (is_toggle and each.words == item.words) for each in controls)
    return item.kind == "passage" and any(words and words <= set(words_in(each.words)) for each in controls)


def _family(item: ContentItem) -> str:
    return _FAMILIES.get(item.kind, item.kind)


def _predecessors(
    before: Sequence[ContentItem], after: Sequence[ContentItem], same: Pairs
) -> Iterator[tuple[int, int]]:
    """For each item's ``id``, the number of the last unchanged pair before it."""
    numbers = {id(each): number for number, pair in enumerate(same) for each in pair}
    for items in (before, after):
        last = -1
        for each in items:
            yield id(each), (last := numbers.get(id(each), last))


def _is_shrunk(old: ContentItem, now: ContentItem) -> bool:
    if old.kind == "picture":
        return now.box.area < SHRUNK**2 * old.box.area
    return old.characters >= LONG_TEXT and now.characters < SHRUNK * old.characters


def _is_resaid(item: ContentItem, gained: Counter[str]) -> bool:
    words = Counter(words_in(item.words)) if _family(item) == "passage" else Counter()
    return bool(words) and (words & gained).total() >= RESAID * words.total()


def _may_be_data(item: ContentItem) -> bool:
    """A menu's entries are not, unless they are the numbers of pages."""
    is_entry = item.in_menu or (_family(item) == "button" and bool(_ENTRY.search(item.locator)))
    return not is_entry or item.words.isdigit()


def _lists(items: Sequence[ContentItem]) -> dict[str, Rows]:
    """Each list's rows with their items."""
    found: dict[tuple[str, str], Rows] = defaultdict(lambda: defaultdict(list))
    for item in filter(_may_be_data, items):
        if item.row:
            found["", "li"][item.row].append(item)
        for step in _STEP.finditer(item.locator):
            found[item.locator[: step.start()], step["tag"] or step["id"]][item.locator[: step.end()]].append(item)
    return {within + tag: rows for (within, tag), rows in found.items() if tag in _ROW_TAGS or _are_alike(tag, rows)}


def _are_alike(tag: str, rows: Rows) -> bool:
    """Whether boxes that the markup does not call a list are one. Paragraphs, sections, fields and buttons are not."""
    shapes = Counter(tuple(sorted(each.kind for each in row)) for row in rows.values())
    shape, count = shapes.most_common(1)[0]
    is_plain = tag in ("div", "a", "span", "figure") or "-" in tag or tag.startswith("#")
    are_actions = shape == ("button",) and not any(each.words.isdigit() for row in rows.values() for each in row)
    is_data = "field" not in shape and not are_actions
    return is_plain and is_data and count >= (3 if len(shape) > 1 else 4) and count > len(rows) / 2


def _in_removed_rows(
    gone: Sequence[ContentItem], before: Sequence[ContentItem], after: Sequence[ContentItem], pairs: Pairs
) -> Iterator[int]:
    """The ``id`` of each missing item that a few rows fewer, or an empty cell in a row, account for."""
    partners = {id(old): id(now) for old, now in pairs}
    later = _lists(after)
    for name, rows in _lists(before).items():
        members = [each for row in rows.values() for each in row]
        area = Box.around(each.box for each in members)
        # What only one row has gets a locator that does not name the row, so its place must tell.
        missing = [each for each in gone if _may_be_data(each) and each.box.share_in(area) > 0.5]
        kept = {partners[id(each)] for each in members if id(each) in partners}
        if not (missing and kept):
            continue
        removed = len(rows) - _rows_holding(kept, name, later)
        few = max(min(FEW_ROWS, len(rows) // 2), len(rows) // 4)
        if 0 < removed <= few and len(missing) <= removed * (1 + max(map(len, rows.values()))):
            yield from map(id, missing)
        elif name.endswith(_ROW_TAGS) and len(missing) <= few:
            yield from (id(each) for each in missing if each.kind == "passage" and each.characters < LONG_TEXT)


def _rows_holding(kept: set[int], name: str, lists: dict[str, Rows]) -> int:
    """The rows of the list that has most of these items. A list of one row does not show as a list."""
    held = {key: sum(id(each) in kept for row in rows.values() for each in row) for key, rows in lists.items()}
    best = max(held, key=lambda key: (held[key], key == name, len(key)), default=None)
    return len(lists[best]) if best is not None and held[best] else 1
