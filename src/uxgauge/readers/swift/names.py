"""What a name in the source refers to, as far as that can be told without a compiler."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from uxgauge.readers.swift.syntax import Chain, Declaration


class Names:
    def __init__(self, declarations: Iterable[Declaration]) -> None:
        self.declarations = list(declarations)
        self._by_name: dict[str, list[Declaration]] = defaultdict(list)
        self._by_owner: dict[str, list[Declaration]] = defaultdict(list)
        self._by_both: dict[tuple[str, str], list[Declaration]] = defaultdict(list)
        for each in self.declarations:
            self._by_owner[each.owner].append(each)
            self._by_both[each.owner, each.name].append(each)
            if not each.member:
                self._by_name[each.name].append(each)

    def members(self, owner: str) -> list[Declaration]:
        return self._by_owner.get(owner, [])

    def resolve(self, chain: Chain, within: Declaration) -> Declaration | None:
        """The property or function that the chain starts with: ``pad``, ``Theme.Space.pad`` or ``.pad``."""
        links = chain.links[1:] if chain.links[0].name in ("self", "Self") and chain.links[1:] else chain.links
        for outer, inner in pairwise(links):
            if outer.called or not outer.name[:1].isupper():
                break
            if found := self._by_both.get((outer.name, inner.name)):
                return found[0]
        name = links[0].name
        if chain.implicit:
            return next((each for each in self._by_name.get(name, ()) if "static" in each.annotation), None)
        scope = within.member or within.name
        own = [each for each in self._by_both.get((within.owner, name), ()) if each is not within]
        in_scope = [each for member in (scope, "") for each in own if each.member == member]
        at_top = (each for each in self._by_name.get(name, ()) if each.file == within.file and each.top_level)
        return in_scope[0] if in_scope else next(at_top, None)
