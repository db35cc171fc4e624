"""The part of a layout around some of its elements, which is all that has to be stored to judge those."""

from collections.abc import Collection

from msgspec.structs import replace

from uxgauge.measure.dialog import relinked
from uxgauge.model.screen import Layout, lineage


def excerpt(layout: Layout, keys: Collection[str]) -> Layout:
    """The elements with these keys, what lies level with them, what covers them, what is pinned, and their holders."""
    elements = layout.elements
    rows = [each.box for each in elements if each.identity in keys]
    covers = {id(elements[each.cover.by]) for each in elements if each.identity in keys and each.cover}
    kept = {
        id(outer)
        for each in elements
        if each.parent is None
        or each.anchor is not None
        or any(each.box.y <= row.bottom and row.y <= each.box.bottom for row in rows)
        or any(id(outer) in covers for outer in lineage(elements, each))
        for outer in lineage(elements, each)
    }
    moved = {old: new for new, old in enumerate(at for at, each in enumerate(elements) if id(each) in kept)}
    chosen = tuple(relinked(elements, elements[at], moved, layout.viewport.page) for at in moved)
    return replace(layout, elements=chosen, markup=None, unseen=None, styles=None, violations=None)
