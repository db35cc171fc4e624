"""Whether a view has a label or a role: from its own modifiers, from a stack around it, or wherever it is used."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from uxgauge.readers.swift.names import Names
from uxgauge.readers.swift.syntax import Chain, Declaration, Link, Value, chains, outcomes

Need = Literal["label", "role"]

_MOST_HOPS = 6
_HANDS_DOWN = re.compile(r"(?:Lazy)?[VHZ]Stack|ForEach|Group|ViewThatFits|AnyView|overlay|background|modifier")
"""A modifier on one of these reaches the views in it. One on a list, a menu or a sheet's owner does not."""
_NO_ROLE = frozenset(
    {"isHeader", "isImage", "isModal", "isSelected", "isStaticText", "isSummaryElement", "updatesFrequently"}
)
_SCREENS_ACTIONS = frozenset({"escape", "magicTap"})


class _ChainLink(NamedTuple):
    chain: Chain
    link: int
    within: Declaration


class Semantics:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._at_every_use: dict[tuple[int, Need], bool] = {}
        self._by_itself: dict[tuple[int, Need], bool] = {}

    def has(self, need: Need, chain: Chain, within: Declaration) -> bool:
        return self._is_given(need, _ChainLink(chain, 0, within), 0)

    def is_modified(self, need: Need, chain: Chain, within: Declaration, start: int = 0, hops: int = 0) -> bool:
        """By the chain's own modifiers from ``start`` on, or by the project's own view or modifier that it names."""
        if any(_gives(need, link) for link in chain.links[start:]):
            return True
        known = self._behind(chain, within, start) if hops < _MOST_HOPS else ()
        return any(self._gives_itself(need, each, hops + 1) for each in known)

    def _gives_itself(self, need: Need, view: Declaration, hops: int) -> bool:
        if (key := (id(view), need)) not in self._by_itself:
            self._by_itself[key] = False
            results = (each for each in outcomes(view.body) if isinstance(each, Chain))
            self._by_itself[key] = any(self.is_modified(need, each, view, 0, hops) for each in results)
        return self._by_itself[key]

    def _behind(self, chain: Chain, within: Declaration, start: int) -> Iterator[Declaration]:
        links = chain.links[start:]
        types = [each.links[0].name for link in links if link.name == "modifier" for each in chains(link.get(""))]
        if start == 0:
            types.append(chain.links[0].name)
            yield from filter(None, [self._names.resolve(chain, within)])
        yield from (each for name in types for each in self._names.members(name) if each.name == "body")
        called = {link.name for link in links if link.called}
        yield from (each for each in self._names.members("View") if each.name in called and not each.member)

    def _is_given(self, need: Need, place: _ChainLink, hops: int) -> bool:
        chain, start, within = place
        while not self.is_modified(need, chain, within, start):
            if (outer := self._outer.get(id(chain))) is None:
                return hops < _MOST_HOPS and self._is_given_at_every_use(need, within, hops + 1)
            chain, start = outer.chain, outer.link + 1
            children = _children_are(chain.links[start:])
            if not _HANDS_DOWN.fullmatch(chain.links[outer.link].name) or children == "contain":
                return False
            if children and need == "label":  # it is read out as a part of the whole, or not at all
                return True
        return True

    def _is_given_at_every_use(self, need: Need, view: Declaration, hops: int) -> bool:
        if (key := (id(view), need)) not in self._at_every_use:
            self._at_every_use[key] = False
            uses = [each._replace(link=each.link + 1) for each in self._uses(view)]
            self._at_every_use[key] = bool(uses) and all(self._is_given(need, each, hops) for each in uses)
        return self._at_every_use[key]

    def _uses(self, view: Declaration) -> Iterator[_ChainLink]:
        is_type, is_modifier = view.name == "body", view.owner == "View" and not view.member
        for each in self._named.get(view.owner if is_type else view.name, ()):
            if is_type or is_modifier:
                is_use = each.chain.links[each.link].called
            else:
                is_use = self._names.resolve(each.chain, each.within) is view
            if is_use:
                yield each

    @cached_property
    def _named(self) -> dict[str, list[_ChainLink]]:
        found = defaultdict(list)
        for within in self._names.declarations:
            for chain in chains(within.body):
                for at, link in enumerate(chain.links):
                    found[link.name].append(_ChainLink(chain, at, within))
        return dict(found)

    @cached_property
    def _outer(self) -> dict[int, _ChainLink]:
        """For each chain that is an argument, the call that takes it."""
        places = (each for own in self._named.values() for each in own)
        return {
            id(inner): each
            for each in places
            for _, argument in each.chain.links[each.link].arguments
            for inner in outcomes(argument)
            if isinstance(inner, Chain)
        }


def _gives(need: Need, link: Link) -> bool:
    name, value = link.name, link.get("")
    if name == "accessibility" and link.arguments:  # the older spelling, as in accessibility(addTraits:)
        label, value = link.arguments[0]
        name += label[:1].upper() + label[1:]
    if name == "accessibilityRepresentation" or (name == "accessibilityHidden" and value == 1.0):
        return True
    if need == "label":
        return name == "accessibilityLabel"
    if name == "accessibilityAddTraits":
        return not _words(value) <= _NO_ROLE
    return name in ("accessibilityAction", "accessibilityActions") and not (
        isinstance(value, Chain) and _words(value) & _SCREENS_ACTIONS
    )


def _words(value: Value | None) -> set[str]:
    """The names that a value may come to, without those in its conditions."""
    return {each.links[-1].name for each in outcomes(value) if isinstance(each, Chain)}


def _children_are(links: list[Link]) -> str:
    """What ``accessibilityElement(children:)`` makes of them; empty without it."""
    found = next((link for link in links if link.name == "accessibilityElement"), None)
    return min(_words(found.get("children")), default="ignore") if found else ""
