"""Finds the shortest selectors that reach the elements to be changed, and none that the change would harm."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct

from uxgauge.readers.dom.locators import is_stable
from uxgauge.readers.sources.selectors import classes_in, written_class
from uxgauge.repair.tree import Declaration, Node, Tree

ID, CLASS, TAG = 10_000, 100, 1
MOST_CLASSES, MOST_ANCESTORS = 3, 8
MOST_COMPARED = 6
"""Of the first so many selectors that are fit, the one that reaches most targets is taken."""
_STATES = frozenset({"active", "show", "open", "collapsed", "selected", "current", "disabled", "focus", "hover"})
_UTILITY = re.compile(
    r"\.((bg|text|font|fw|fs|d|[mp][trblxyse]?|(min-|max-)?[wh]|size|gap|space|align|items|justify|self|flex|grid|float"
    r"|position|overflow|whitespace|leading|tracking|border|shadow|rounded|cursor|transition|outline|ring|is|has)-"
    r"|.*-\d+$|(flex|grid|block|inline.*|hidden|relative|absolute|fixed|sticky|border|rounded|shadow|truncate|group"
    r"|peer|container|col|clearfix|(upper|lower)case|capitalize|italic|underline|small|sr-only|visually-hidden)$)"
)
"""Classes of Tailwind, Bootstrap and the like that say how an element looks, and not what it is."""
_PLAIN_TAG = re.compile(r"[a-zA-Z][\w-]*")


class Step(Struct, frozen=True):
    """A compound selector, and how it follows the one before."""

    names: tuple[str, ...]
    """A tag, which comes first, ``.classes`` and an ``#id``."""
    rank: int = 0
    is_child: bool = False

    def fits(self, node: Node) -> bool:
        return node.names.issuperset(self.names) and self.rank in (0, node.facts.rank)

    def __str__(self) -> str:
        text = "".join(name if name[0] in ".#" or _PLAIN_TAG.fullmatch(name) else "*" for name in self.names)
        return "> " * self.is_child + text + (f":nth-of-type({self.rank})" if self.rank else "")


class Selector(Struct, frozen=True):
    steps: tuple[Step, ...]
    pseudo: str = ""

    def __str__(self) -> str:
        return " ".join(map(str, self.steps)) + self.pseudo

    @property
    def specificity(self) -> int:
        names = (name for step in self.steps for name in step.names)
        ranks = sum(CLASS for step in self.steps if step.rank)
        return sum({"#": ID, ".": CLASS}.get(name[0], TAG) for name in names) + ranks + TAG * bool(self.pseudo)

    def matched(self, trees: Sequence[Tree]) -> Iterator[Node]:
        for tree in trees:
            for node in tree.named(self.steps[-1].names[-1]):
                if self._fits(node, len(self.steps) - 1) and (
                    found := node.pseudo(self.pseudo) if self.pseudo else node
                ):
                    yield found

    def _fits(self, node: Node, at: int) -> bool:
        if not self.steps[at].fits(node):
            return False
        around = islice(node.lineage(), 1, 2 if self.steps[at].is_child else None)
        return at == 0 or any(self._fits(each, at - 1) for each in around)


def selectors_for(
    targets: Sequence[Node],
    trees: Sequence[Tree],
    accepts: Callable[[Node], bool],
    *,
    is_name: Callable[[str], bool] | None = None,
) -> dict[Selector, list[Node]]:
    """Each selector with all that it matches in these trees: targets, and other nodes that ``accepts`` allows.

    With ``is_name``, a selector is keyed on classes and ids that pass it, and on nothing else. A target that no
    selector tells from an unfit element is left out.
    """
    wanted, found = {each.path for each in targets}, dict[Selector, list[Node]]()
    left = set(wanted)
    for target in targets:
        options = (each for each in _options(target) if not is_name or _is_keyed(each, target, is_name))
        fit = (each for each in options if all(node.path in wanted or accepts(node) for node in each.matched(trees)))
        reach = {each: list(each.matched(trees)) for each in islice(fit, MOST_COMPARED if target.path in left else 0)}
        if best := max(reach, key=lambda each: len(left & {node.path for node in reach[each]}), default=None):
            found[best] = reach[best]
            left -= {each.path for each in reach[best]}
    return found


def is_telling(name: str) -> bool:
    """Whether a ``.class`` or an ``#id`` says what an element is. A utility and a generated name do not."""
    own = name[1:]
    return is_stable(own) and written_class(own) == own and own not in _STATES and not _UTILITY.match(name)


def is_repeatable(own: Declaration) -> bool:
    """Whether its rule may be written again in another sheet: it is no utility, and no build has named it."""
    names = classes_in(own.selector)
    is_scoped = re.search(r"\[(data-(v|astro-cid)-|_ng)", own.selector)
    is_utility = "@layer utilities" in own.conditions
    return not (is_scoped or is_utility) and all(is_telling(f".{each}") or each in _STATES for each in names)


def _is_keyed(selector: Selector, target: Node, is_name: Callable[[str], bool]) -> bool:
    """A name on the box around the whole page narrows nothing, and a ``div`` says nothing of an element."""
    first, last = selector.steps[0], selector.steps[-1]
    if selector.steps == (Step(("html",)),):
        return True
    names = [name for step in selector.steps for name in step.names if name[0] in ".#"]
    if any(step.rank for step in selector.steps) or len(selector.steps) > 2 or not (names and all(map(is_name, names))):
        return False
    if last.names[-1][0] in ".#":
        return True
    outer = next(each for each in islice(target.lineage(), 1, None) if first.fits(each))
    is_alone = (sum(other.is_shown for other in each.parent.children) == 1 for each in outer.lineage() if each.parent)
    return last.names != ("div",) and not all(is_alone)


def _options(target: Node) -> Iterator[Selector]:
    """From the most general: by what it is, then by where it is, and last by counting."""
    node, pseudo = (target.parent, target.tag) if target.is_pseudo and target.parent else (target, "")
    own, utilities = _steps(node)
    around = [(each, *_steps(each)) for each in islice(node.lineage(), 1, MOST_ANCESTORS + 1) if each.parent]
    bare = Step((node.tag,))
    last = [*own[:1], *utilities[:1], bare]
    within = [(outer, step) for _, telling, _ in around for outer in telling for step in last]
    in_utilities = [(outer, step) for _, _, plain in around for outer in plain for step in last]
    children = [
        (outer, Step(step.names, is_child=True))
        for each, telling, _ in around[:1]
        for outer in (*telling, Step((each.tag,)))
        for step in last
    ]
    alone = [(each,) for each in (*own, *([] if node.tag in ("div", "span") or own else [bare]))]
    for steps in chain(alone, within, [(each,) for each in utilities], children, in_utilities, _paths(node)):
        yield Selector(steps, pseudo)


def _steps(node: Node) -> tuple[list[Step], list[Step]]:
    """Those that say what it is, and those made of its utility classes."""
    classes = dict.fromkeys(f".{name}" for name in node.facts.classes if is_stable(name) and name not in _STATES)
    ranked = sorted(classes, key=lambda name: len(node.tree.named(name)))
    utilities = [name for name in ranked if _UTILITY.match(name)]
    telling, plain = (
        [Step((name,)) for name in ranked if name not in utilities][:MOST_CLASSES],
        utilities[:MOST_CLASSES],
    )
    named = [Step((f"#{node.facts.id}",))] if is_stable(node.facts.id) else []
    together = [Step((node.tag, *ranked[:MOST_CLASSES]))] if len(ranked) > 1 else []
    return [*telling, *named], [*(Step((node.tag, name)) for name in plain), *together]


def _paths(node: Node) -> Iterator[tuple[Step, ...]]:
    """The way to it from each ancestor that has a name, and last from the root."""
    path: tuple[Step, ...] = ()
    for each in node.lineage():
        telling = _steps(each)[0]
        if path:
            yield from ((step, *path) for step in telling)
        alike = sum(other.tag == each.tag for other in each.parent.children) if each.parent else 1
        names = (each.tag, *(telling[0].names if telling else ()))
        path = (Step(names, each.facts.rank if alike > 1 else 0, is_child=each.parent is not None), *path)
    yield path
