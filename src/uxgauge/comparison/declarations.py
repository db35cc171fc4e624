"""The declarations that differ between two runs, and which of them caused a defect."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from uxgauge.model.content import unpacked_as
from uxgauge.model.locations import ChangedDeclaration, SourceLocation
from uxgauge.model.scores import LOST_CONTENT, TWINS, Defect, Reward
from uxgauge.rules.traits import Sources

Effect = Literal["color", "layout", "either"]
_COLORS = re.compile(r"color|background|border(?!.*(?:width|spacing))|fill|stroke|outline|text-decoration|.*shadow")
_COLOR_VALUE = re.compile(r"#|(?:rgb|hsl|hwb|(?:ok)?l(?:ab|ch)|color(?:-mix)?)a?\(", re.IGNORECASE)
_Slot = tuple[tuple[str, ...], str, str]


class StyleChanges:
    """Empty unless both runs list their declarations."""

    def __init__(self, base: Reward, candidate: Reward) -> None:
        self._changes: dict[_Slot, ChangedDeclaration] = {}
        if base.declarations and candidate.declarations and base.declarations != candidate.declarations:
            before, after = (
                unpacked_as(each.declarations, tuple[SourceLocation, ...], "`declarations`")
                for each in (base, candidate)
            )
            self._changes = {_slot(each.source): each for each in _changes(before, after)}

    def blamed(self, defect: Defect, *, has_same_content: bool) -> Defect:
        """With the changed declaration among its sources, if there is one.

        Where its cell has no new content, and only one rule changed in a way that bears on the defect, it is that.
        """
        own = {_slot(each): each for each in defect.sources if each.kind == "style"}
        change = next((each for slot, each in self._changes.items() if slot in own and not each.removed), None)
        if change:  # the defect's own source has its place even where a build made the sheet
            change = replace(change, source=own[_slot(change.source)])
        elif not (has_same_content and (change := self._only_one_for(defect))):
            return defect
        if change.removed or not change.source.file:
            return replace(defect, changed=change)
        others = (each for each in defect.sources if _slot(each) != _slot(change.source))
        return replace(defect, changed=change, sources=(change.source, *others))

    def _only_one_for(self, defect: Defect) -> ChangedDeclaration | None:
        wanted = _effect_needed(defect)
        fitting = [each for each in self._changes.values() if wanted and _may_have(each.source, wanted)]
        return fitting[0] if len(set(map(_block, fitting))) == 1 else None


def _changes(before: Sequence[SourceLocation], after: Sequence[SourceLocation]) -> Iterator[ChangedDeclaration]:
    """The new and the changed first. One that only has another selector now, such as a hashed one, is no change."""
    came, gone = _only_in(after, before), _only_in(before, after)
    earlier = {_slot(each): each.value for each in gone}
    later = set(map(_slot, came))
    moved = _texts(each for each in came if _slot(each) not in earlier) & _texts(
        each for each in gone if _slot(each) not in later
    )
    for each in came:
        if _slot(each) in earlier or (each.conditions, each.property, each.value) not in moved:
            yield ChangedDeclaration(source=each, before=earlier.get(_slot(each), ""))
    for each in gone:
        if _slot(each) not in later and (each.conditions, each.property, each.value) not in moved:
            yield ChangedDeclaration(source=each, removed=True)


def _only_in(ours: Sequence[SourceLocation], theirs: Sequence[SourceLocation]) -> list[SourceLocation]:
    """A formatter or a minifier changes only spaces, quotes and letter case."""
    values: dict[_Slot, set[str]] = defaultdict(set)
    for each in theirs:
        values[_slot(each)].add(_plain(each.value))
    return [each for each in ours if _plain(each.value) not in values[_slot(each)]]


def _plain(text: str) -> str:
    return re.sub(r"[\s\"']", "", text).lower()


def _texts(declarations: Iterable[SourceLocation]) -> set[tuple[tuple[str, ...], str, str]]:
    return {(each.conditions, each.property, each.value) for each in declarations}


def _slot(source: SourceLocation) -> _Slot:
    return source.conditions, source.selector, source.property


def _block(change: ChangedDeclaration) -> tuple[object, ...]:
    """Each variable and each colour stands alone."""
    source = change.source
    stands_alone = source.property.startswith("--") or _effect(source) == "color"
    return source.conditions, source.selector, stands_alone and source.property


def _effect(source: SourceLocation) -> Effect:
    if source.property.startswith("--"):
        return "color" if _COLOR_VALUE.match(source.value) else "either"
    return "either" if source.property == "opacity" else "color" if _COLORS.match(source.property) else "layout"


def _may_have(source: SourceLocation, effect: Effect) -> bool:
    return "either" in (effect, own := _effect(source)) or own == effect


def _effect_needed(defect: Defect) -> Effect | None:
    """None for what comes from the markup or from a script."""
    from uxgauge.rules.catalog import find_rule  # rules need numpy, which `--help` does not

    rule = find_rule(TWINS.get(defect.rule, defect.rule))
    if rule and rule.judges:
        return "color" if "contrast" in rule.judges else "layout"
    has_styles = rule and isinstance(rule.sources, Sources) and bool(rule.sources.aspects or rule.sources.likely)
    return "either" if has_styles or defect.rule == LOST_CONTENT or (rule and rule.level == "advice") else None
