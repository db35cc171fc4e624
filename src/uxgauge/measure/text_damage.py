"""Finds the text that one screenshot shows whole, and another shows overprinted, cut, or not at all.

No word is read. A line is known again by its profile: how much its glyphs fill each point of its width.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import median
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from uxgauge.measure.memo import per_screen
from uxgauge.measure.thumbnails import Difference, thumbnail_of
from uxgauge.model.content import ContentItem
from uxgauge.model.element import Element, Flaw
from uxgauge.model.geometry import Box
from uxgauge.model.pairing import paired
from uxgauge.model.screen import Screen

ALIKE, ALIKE_STRETCHED = 0.9, 0.8
"""The correlation from which two profiles are of the same words: at one size, and at two."""
GROWN = 1.12
"""Text that is this many times larger in the median was taken at a larger text size."""
LONGER = 1.3
"""How many times more space a translation may take."""
SHORTEST, LONG_LINE = 2, 8
"""In em. A shorter line is a counter or a mark, and a long one that ends in dots is no "Save as…"."""
LOST_ENDING = 1.7
"""In em. A word that loses less, between two of its letters, may have been reworded, as "Downloading" is."""
SLICED = 0.18
"""The least height that a slice takes, in em."""
NEAR, SMALLEST = 1.5, 9
MOST_LINES = 400


class Harm(Struct, frozen=True):
    kind: Literal["overprint", "sliced", "cut", "ellipsis", "lost"]
    item: ContentItem
    """As it is now; what is lost, as it was."""
    same_words: bool = True
    """Its whole counterpart was found. Otherwise it is only known that the earlier screenshot has no such flaw."""

    @property
    def rule(self) -> str:
        return {"overprint": "overlap", "lost": "lost-content"}.get(self.kind, "clipped-text")

    @property
    def is_broken(self) -> bool:
        return self.same_words and self.kind != "ellipsis"

    def described(self, earlier: str, later: str) -> str:
        if self.kind == "lost":
            return f"{earlier} shows {self.item.named}, and {later} does not."
        how = {"overprint": "printed over other text", "ellipsis": "truncated"}.get(self.kind, "cut off")
        return f"{earlier} shows {self.item.named} whole, and in {later} it is {how}."


@per_screen
def marks(screen: Screen) -> tuple[ContentItem, ...]:
    """Each line and each graphic that segmentation found, since damaged text is often taken for a graphic."""
    found = []
    for each in screen.elements:
        for line in each.text.lines if each.text else ():
            if each.text and line.glyph_box:
                mark = _mark(
                    each, line.glyph_box, [flaw for flaw in each.flaws if flaw.box & line.glyph_box], line.profile
                )
                caption = each.text.system_style == "caption"
                unsure = each.text.size < SMALLEST or (line.view is not None and not caption)
                found.append(replace(mark, unsure=unsure, caption=caption))
        if each.media and each.origin != "dom":
            found.append(_mark(each, each.box, each.flaws, ""))
    return tuple(found) if screen.layout.css else (*found, thumbnail_of(screen))


def _mark(element: Element, box: Box, flaws: Sequence[Flaw], profile: str) -> ContentItem:
    text, estimated = element.text, element.origin == "pixels"
    return ContentItem(
        kind="mark",
        key=element.identity,
        locator=element.locator,
        box=box,
        words=text.content[:80] if text and not estimated else "",
        font_size=text.size if text else 0.0,
        estimated=estimated,
        profile=profile,
        flaws=tuple(flaws),
    )


@per_screen
def harms_against_reference(screen: Screen) -> list[Harm]:
    return Change(screen.reference or (), marks(screen)).harms()


class Change:
    """The marks of two screenshots of one screen. A web page has none."""

    def __init__(self, before: Sequence[ContentItem], after: Sequence[ContentItem]) -> None:
        self._difference = Difference.of(before, after)
        self._before, self._after = (
            [each for each in items if each.kind == "mark" and not each.thumbnail] for items in (before, after)
        )
        self._lines = [each for each in self._before if each.profile][:MOST_LINES]
        gone, self._kept, came = paired(
            self._before,
            self._after,
            lambda each: (each.profile, each.box, _kinds(each)),
            lambda each: (each.profile, round(each.box.height), _kinds(each)) if each.profile else None,
        )
        self._came = came[: 4 * MOST_LINES]
        self._gone = []
        for old in gone[: 4 * MOST_LINES]:
            twins = (now for now in self._came if _is_same(old, now))
            if twin := min(twins, key=lambda now: old.box.gap_to(now.box), default=None):
                self._kept.append((old, twin))
                self._came.remove(twin)
            elif self._is_untouched(old.box):
                self._kept.append((old, old))
            elif old.profile:
                self._gone.append(old)
        self._came = [now for now in self._came if not self._is_untouched(now.box.grown(now.box.height, 0))]

    def _is_untouched(self, box: Box) -> bool:
        """Only lossy compression has changed what is there."""
        return self._difference is not None and self._difference.spares(box)

    @cached_property
    def growth(self) -> float:
        before, after = (
            [each.font_size for each in items for _ in each.profile] for items in (self._lines, self._after)
        )
        return median(after) / median(before) if before and after and self.has_other_words else 1.0

    @property
    def has_other_words(self) -> bool:
        """Most lines differ, as they do in another language or at another text size."""
        return 2 * len(self._gone) > len(self._lines) and any(each.profile for each in self._came)

    def may_hide(self, item: ContentItem) -> bool:
        """Larger or translated text may have pushed it below the screen, or changed how it is segmented."""
        if not self.has_other_words:
            return False
        bottom = max(each.box.bottom for each in self._after)
        return item.estimated or item.box.bottom * max(LONGER, self.growth**2) > bottom

    def still_shows(self, item: ContentItem) -> bool:
        """All that was drawn in it is still there, although segmentation may now take it for something else."""
        inside = {id(each) for each in self._before if each.box.share_in(item.box) > 0.5}
        return self._is_untouched(item.box) or (bool(inside) and inside <= {id(old) for old, _ in self._kept})

    def harms(self) -> list[Harm]:
        """Without what the later screenshot gives away by itself."""
        if not self._lines:
            return []
        held = (old for old in self._gone if old.box.width >= SHORTEST * old.font_size and not old.unsure)
        found = [harm for old in held if (harm := self._harm_to(old))]
        found += self._new_cuts()
        plain = [flaw.box for each in self._after for flaw in each.flaws if flaw.certain]
        kept: list[Harm] = []
        for harm in found:
            if not any(harm.item.box & box for box in (*plain, *(each.item.box for each in kept))):
                kept.append(harm)
        return kept

    def _harm_to(self, old: ContentItem) -> Harm | None:
        em = old.font_size
        there = [each for each in self._came if each.box & old.box.grown(0, -1) and each.box.height < 4 * em]
        for now in self._came:
            is_cut = any(flaw.kind == "cut" and not flaw.may_scroll for flaw in now.flaws)
            if (is_cut or (now in there and self._stands_still(old))) and _is_cut_from(old, now):
                rest = (each.box & old.box for each in there if each is not now and each.box.height < 1.5 * em)
                is_split = sum(box.width for box in rest if box) > 0.4 * (old.box.width - now.box.width)
                if not is_split:
                    return None if (_kinds(old) & _kinds(now)) - {"sliced"} else Harm("cut", now)
        if not self._stands_still(old):
            return None
        if not there:
            is_bare = not any(each.box & old.box or _may_replace(old, each, self._came) for each in self._after)
            may_go = old.caption or self.has_other_words or self._ends_a_list(old)
            return Harm("lost", old) if is_bare and old.estimated and not may_go else None
        extent, main = Box.around(each.box for each in there), max(there, key=lambda each: each.box.area)
        new = {kind for each in there for kind in _kinds(each)}
        new -= {kind for each in self._before if each.box & extent for kind in _kinds(each)}
        if "overprint" in new and extent.holds(old.box, em) and not self.has_other_words:
            return Harm("overprint", main)
        return Harm("sliced", main) if _is_slice_of(old, there, "sliced" in new) else None

    def _stands_still(self, old: ContentItem) -> bool:
        """The nearest unchanged lines above and below it have not moved, so nothing has scrolled."""
        lines = [pair for pair in self._kept if pair[0].profile]
        for way in (1, -1):
            side = (pair for pair in lines if way * (pair[0].box.centre[1] - old.box.centre[1]) > old.box.height / 2)
            nearest = min(side, key=lambda pair: way * pair[0].box.centre[1], default=None)
            if nearest and abs(nearest[0].box.centre[1] - nearest[1].box.centre[1]) > NEAR:
                return False
        return True

    def _ends_a_list(self, old: ContentItem) -> bool:
        """It is among the last of rows that are evenly apart, which come and go with the data."""
        column = (each for each in self._lines if abs(each.box.x - old.box.x) < 3 and each.font_size == old.font_size)
        rows = sorted(column, key=lambda each: each.box.y)
        kept = [each.box.y for each in rows if each not in self._gone]
        if len(kept) < 2 or kept[-1] > old.box.y:
            return False
        pitch, place = kept[-1] - kept[-2], sum(kept[-1] < each.box.y <= old.box.y for each in rows)
        return place <= min(3, len(kept)) and abs(old.box.y - kept[-1] - place * pitch) < 0.2 * pitch

    def _new_cuts(self) -> Iterator[Harm]:
        for now in self._came:
            for flaw in (each for each in now.flaws if each.kind != "overprint" and not each.may_scroll):
                if now.profile and flaw.kind == "ellipsis" and any(_goes_on(old, now) for old in self._gone):
                    yield Harm("ellipsis", now)
                elif flaw.kind == "sliced" and any(
                    _is_slice_of(old, [now], None) for old in self._gone if not old.unsure
                ):
                    yield Harm("sliced", now)
                elif flaw.kind != "sliced" and self._is_without_precedent(now, flaw):
                    yield Harm(flaw.kind, now, same_words=False)

    def _is_without_precedent(self, now: ContentItem, flaw: Flaw) -> bool:
        """At a larger size everything moves, so any flaw of its kind could be the same one."""
        reach = np.inf if self.growth >= GROWN else 4 * now.box.height
        earlier = (each for each in self._before if flaw.kind in _kinds(each))
        is_likely = self.has_other_words or (flaw.kind == "ellipsis" and now.box.width > LONG_LINE * now.font_size)
        return is_likely and not any(abs(each.box.y - now.box.y) < reach for each in earlier)


def _kinds(item: ContentItem) -> frozenset[str]:
    return frozenset(flaw.kind for flaw in item.flaws)


def _profile(item: ContentItem) -> np.ndarray:
    return np.frombuffer(item.profile.encode(), np.uint8).astype(np.float32) - ord("0")


def _correlation(one: np.ndarray, other: np.ndarray) -> float:
    """The correlation of their common length. They are blurred first, since text may move by a part of a point."""
    if (length := min(len(one), len(other))) < 8:
        return 0.0
    a, b = (np.convolve(each[:length], (1, 2, 1), "valid") for each in (one, other))
    a, b = a - a.mean(), b - b.mean()
    return float(a @ b / max(np.sqrt((a @ a) * (b @ b)), 1e-6))


def _is_same(old: ContentItem, now: ContentItem) -> bool:
    if not (old.profile and now.profile):
        return not (old.profile or now.profile) and old.box.holds(now.box, 4) and now.box.holds(old.box, 4)
    if abs(old.box.width - now.box.width) > NEAR or abs(old.box.height - now.box.height) > NEAR:
        return False
    return _correlation(_profile(old), _profile(now)) >= (ALIKE if _kinds(now) <= _kinds(old) else 0.98)


def _may_replace(old: ContentItem, now: ContentItem, came: Sequence[ContentItem]) -> bool:
    """New words anywhere, or a new graphic close by."""
    return now in came and (bool(now.profile) or old.box.gap_to(now.box) < 2 * old.font_size)


def _is_cut_from(old: ContentItem, now: ContentItem) -> bool:
    """It is the start or the end of the same line, and stops within a letter, or far from the end of the words."""
    em, whole, part = old.font_size, _profile(old), _profile(now)
    if not 1.2 * em <= len(part) <= len(whole) - 0.5 * em:
        return False
    for way in (1, -1):
        if _correlation(whole[::way], part[::way][:-1]) >= ALIKE:
            beyond = whole[::way][len(part) - 1 :]
            in_a_letter = beyond[:2].min() > 0 and beyond[1:3].sum() > 2
            in_a_word = np.argmax(beyond[1:] > 0) < 0.2 * em
            if in_a_letter or (in_a_word and len(beyond) >= LOST_ENDING * em):
                return True
    return False


def _is_slice_of(old: ContentItem, parts: Sequence[ContentItem], looks_sliced: bool | None) -> bool:
    """As wide as the line was, but lower. None for a part that looks sliced and may have moved up or down."""
    em, box, extent = old.font_size, old.box, Box.around(each.box for each in parts)
    slack = 0.5 * em if looks_sliced or len(parts) > 1 or not parts[0].profile else NEAR + 0.1 * em
    height = extent.height - (not any(each.profile for each in parts))  # a graphic's box is rounded outwards
    if max(abs(extent.x - box.x), abs(extent.right - box.right)) > slack or height > box.height - SLICED * em:
        return False
    if looks_sliced is None:
        return _correlation(_profile(old), _profile(parts[0])) >= 0.6
    if not looks_sliced and max(each.font_size for each in parts) >= em:  # only a speck beside it has gone
        return False
    return box.holds(extent, slack) and min(abs(extent.y - box.y), abs(extent.bottom - box.bottom)) <= 2 * NEAR


def _goes_on(old: ContentItem, now: ContentItem) -> bool:
    """The earlier line has the words before the dots, and more. Larger text is also set tighter."""
    whole, part = _profile(old), _profile(now)[: -round(now.font_size)]
    if "ellipsis" in _kinds(old) or len(part) < SHORTEST * now.font_size:
        return False
    ratio = now.font_size / old.font_size
    for stretch in ratio * np.linspace(0.88, 1.08, 41):
        stretched = np.interp(np.arange(0, len(whole) - 1, 1 / stretch), np.arange(len(whole)), whole)
        if len(stretched) > len(part) + now.font_size and _correlation(stretched, part) >= ALIKE_STRETCHED:
            return True
    return False
