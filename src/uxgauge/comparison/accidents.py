"""Tells content that was lost by accident from content that its author removed."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from uxgauge.comparison.pairing import CellPair
from uxgauge.model.census import KeySet
from uxgauge.model.content import ContentItem
from uxgauge.model.pairing import locator_pattern

MOST_REMOVED = 0.25
"""The share of a page that may go at once."""
LARGE_PICTURE = 200 * 200
"""In square points."""
NEAR_A_FIELD = 96
"""In points: how far a button is from its fields, where the markup does not say that they belong together."""
HIDDEN = "It is still in the markup, but cannot be seen or used."
_FINDS = re.compile("search|filter", re.IGNORECASE)
_INPUTS = ("field", "toggle")


class Accidents:
    """For one pair of cells. ``missing`` are those items of ``before`` that have no counterpart in ``after``."""

    def __init__(
        self,
        pair: CellPair,
        before: Sequence[ContentItem],
        after: Sequence[ContentItem],
        missing: Sequence[ContentItem],
    ) -> None:
        self._before, self._after = ([each for each in items if each.kind != "mark"] for items in (before, after))
        self._offered = _by_offer(self._before), _by_offer(self._after)
        self._missing = [each for each in missing if not self.has_twin(each)]
        self._was_unseen, self._unseen = (KeySet(cell.unseen or "") for cell in pair)
        self._now = {each.key: each for each in self._after}
        old_keys = {each.key for each in self._before}
        self._came = [each for each in self._after if each.key not in old_keys]

    def has_twin(self, item: ContentItem) -> bool:
        """Another item still offers the same. The buttons of two cards have the same words, and are no twins."""
        name = _offer(item)
        twins = [each for each in self._offered[1][name] if not each.blank]
        peers = [each for each in self._offered[0][name] if each is not item]
        if item.component is None:  # an earlier release, or an app's tree, has only the locators to go by
            return bool(twins and peers) and not any(_is_in_another_row(each, item) for each in peers)
        return bool(twins and peers) and not item.in_series

    def reason(self, item: ContentItem) -> str:
        """Why its loss looks like an accident, as a sentence. Empty if it does not."""
        if self.has_twin(item):
            return ""
        if (now := self._now.get(item.key)) and now.blank:
            return "It is blank."
        if self._is_hidden(item):
            return HIDDEN
        if item.kind == "button" and any(each.kind == "passage" and each.words == item.words for each in self._came):
            return "It is now plain text."
        if item.kind == "button" and self._was_the_way_to_submit(item):
            return "Its form has no way left to submit."
        if item.kind == "picture" and item.box.area >= LARGE_PICTURE:
            return "It is a large one."
        return f"In all, {self._share_gone:.0%} of the page is gone." if self._share_gone > MOST_REMOVED else ""

    def _is_hidden(self, item: ContentItem) -> bool:
        is_folded_away = item.in_menu and any(each.kind in ("button", "toggle") for each in self._came)
        return item.key in self._unseen and self._has_more_unseen and not is_folded_away

    @cached_property
    def _has_more_unseen(self) -> bool:
        """Keys number the twins, so a hidden copy takes the key of a deleted element. No more is hidden then."""
        return len(self._unseen) + sum(each.key in self._was_unseen for each in self._came) > len(self._was_unseen)

    def _was_the_way_to_submit(self, button: ContentItem) -> bool:
        fields = [(old, self._now[old.key]) for old in self._before if old.kind in _INPUTS and old.key in self._now]
        if stranded := [old for old, now in fields if old.can_submit and now.can_submit is False]:
            buttons = (each for each in self._missing if each.kind == "button")
            return button is min(buttons, key=lambda each: each.box.gap_to(stranded[-1].box))
        near = [
            (old, now)
            for old, now in fields
            if old.box.gap_to(button.box) <= NEAR_A_FIELD and old.box.y < button.box.bottom and not now.can_submit
        ]
        if any(old.can_submit is None and now.can_submit is False for old, now in near):
            return True  # an earlier release did not record it
        # A script sends these fields, so any button by them may be the way.
        typed = [now for _, now in near if now.kind == "field" and not _FINDS.search(f"{now.words} {now.locator}")]
        left = (each for each in self._after if each.kind == "button")
        return bool(typed) and not any(each.box.gap_to(one.box) <= NEAR_A_FIELD for each in left for one in typed)

    @cached_property
    def _share_gone(self) -> float:
        """The mean of the shares of its text and of its area. What came in their place makes up for it."""
        whole, gone, left = map(_amounts, (self._before, self._missing, self._after))
        return fmean(min(gone[name], total - left[name]) / total for name, total in whole.items() if total)


def _amounts(items: Sequence[ContentItem]) -> Counter[str]:
    return Counter(text=sum(each.characters for each in items), area=round(sum(each.box.area + 1 for each in items)))


def _offer(item: ContentItem) -> tuple[str, str]:
    return "link" if item.kind == "button" else item.kind, item.words.casefold()


def _by_offer(items: Sequence[ContentItem]) -> dict[tuple[str, str], list[ContentItem]]:
    """Two fields with one label hold two values, so they are no twins."""
    found = defaultdict(list)
    for each in (each for each in items if each.words and each.kind not in _INPUTS):
        found[_offer(each)].append(each)
    return found


def _is_in_another_row(one: ContentItem, other: ContentItem) -> bool:
    """Their locators differ only in a number, and not in that of their last step alone, as two siblings' do."""
    are_siblings = one.locator.rpartition(" ")[0] == other.locator.rpartition(" ")[0]
    return locator_pattern(one.locator) == locator_pattern(other.locator) and not are_siblings
