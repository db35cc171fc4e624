"""Whether the base has the defect of a new page or element already, from the same declaration or component."""

import re
from collections import defaultdict
from collections.abc import Iterable

from uxgauge.model.census import Census
from uxgauge.model.locations import SourceLocation
from uxgauge.model.pairing import locator_pattern
from uxgauge.model.scores import LEVELS, Defect

COLOR_SLACK = 8
"""How far two readings of one colour in screenshots may be apart, in each channel."""
_COLOR = re.compile(r"#([0-9a-f]{6})\b")
_INCIDENTAL = re.compile(r"[\d.-]+|[0-9a-f]{12}")
"""The words of a cause that other text changes: a size, a range of widths, the key of what covers the element."""
_LANDMARKS = frozenset({"header", "footer", "nav", "aside", "main", "article", "form", "table", "dialog"})


class Precedents:
    """The defects of the base, as each of its cells measured them."""

    def __init__(self, defects: Iterable[Defect]) -> None:
        self._by_rule: dict[str, dict[object, Defect]] = defaultdict(dict)
        for each in defects:
            self._by_rule[each.rule].setdefault((each.id, each.locator, each.cause, each.level), each)

    def of(self, defect: Defect, page: Census, *, by_color: bool = True) -> Defect | None:
        """A milder defect is no precedent. ``page`` is what the defect's own cell shows.

        ``by_color`` lets a failing colour stand for a declaration that is not known.
        """
        known = self._by_rule[defect.rule].values()
        as_grave = (each for each in known if LEVELS.index(each.level) <= LEVELS.index(defect.level))
        alike = [each for each in as_grave if _has_same_origin(each, defect, page, by_color)]
        return min(alike, key=lambda each: each.id != defect.id, default=None)

    def of_same_declaration(self, defect: Defect) -> list[Defect]:
        """Those with the very same fault, such as one colour on one background."""
        own = _declaration(defect)
        known = self._by_rule[defect.rule].values() if own and defect.cause else ()
        return [each for each in known if (_declaration(each), each.cause) == (own, defect.cause)]


def _has_same_origin(old: Defect, now: Defect, page: Census, by_color: bool) -> bool:
    if old.estimated or now.estimated:
        is_in_its_place = bool(old.box and now.box and old.box.share_in(now.box) > 0.5)
        return _has_same_color(old, now, COLOR_SLACK) or (is_in_its_place and _kind(old) == _kind(now))
    declarations = _declaration(old), _declaration(now)
    if all(declarations) and declarations[0] == declarations[1]:
        return True
    if _kind(old) != _kind(now):
        return False
    if old.key == now.key != "" or _markup(old) & _markup(now):
        return True
    if all(declarations):
        return False
    return (by_color and _has_same_color(old, now, 0)) or _is_same_component(old, now, page)


def _declaration(defect: Defect) -> tuple[str, str, str] | None:
    """The one at fault. Its file and line say little: a page may hold a copy of its template's styles."""
    first = next((each for each in defect.sources if each.kind == "style"), None)
    return (first.selector, first.property, first.value) if first and first.selector else None


def _markup(defect: Defect) -> set[tuple[object, ...]]:
    """A component's line moves when its file is edited, so its name counts too."""

    def names(source: SourceLocation) -> Iterable[tuple[object, ...]]:
        if source.line is not None:
            yield source.file, source.line, source.column
        if source.component:
            yield source.file, source.component, _steps(defect)[-1]

    return {name for each in defect.sources if each.kind == "markup" for name in names(each)}


def _kind(defect: Defect) -> list[str]:
    return [word for word in defect.cause.split() if not _INCIDENTAL.fullmatch(word)]


def _has_same_color(old: Defect, now: Defect, slack: int) -> bool:
    """Where no declaration is known, a failing colour stands for it. Any text may be lost on any background."""
    one, other = (_COLOR.search(each.cause) for each in (old, now))
    if not (one and other) or now.level == "broken" or old.cause[: one.start()] != now.cause[: other.start()]:
        return False
    return all(abs(a - b) <= slack for a, b in zip(bytes.fromhex(one[1]), bytes.fromhex(other[1]), strict=True))


def _steps(defect: Defect) -> list[str]:
    return [each for each in locator_pattern(defect.locator).replace(":nth-of-type()", "").split() if each != ">"] or [
        ""
    ]


def _is_same_component(old: Defect, now: Defect, page: Census) -> bool:
    """A locator is only as long as its own page needs, so one element of a template has several."""
    before, after = _steps(old), _steps(now)
    if before == after or before[-1] != after[-1]:
        return before == after
    if "." in after[-1] or "#" in after[-1]:
        return True
    if page.has(old.key):  # the base's element is on this page too, in another place
        return False
    around = [{each for each in steps[:-1] if "." in each or each in _LANDMARKS} for steps in (before, after)]
    return bool(around[0] & around[1]) or not all(around)
