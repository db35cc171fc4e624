"""Which lists can be emptied, and what else must then change so that a server could have sent it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from msgspec.structs import replace

from uxgauge.capture.web.states.data.shown import Shown, ShownText
from uxgauge.capture.web.states.replies import DataReply, Path, is_nameable, place_of, values_in, words_of
from uxgauge.model.states import ReplyChange

FIRST_VALUES = 60
_CONFIGURES = re.compile(
    r"\b(?:columns?|cols|fields|headers|menus?|nav|navigation|routes|tabs|breadcrumbs?|languages|locales|currencies"
    r"|countries|timezones|permissions|roles|scopes|features|plugins|options|choices|enum|statuses|states|stages|lanes"
    r"|types|kinds|priorities|levels|themes|steps|units|days|weekdays|months|hours|labels|series|datasets|plans|tiers"
    r"|stats|kpis|metrics|widgets|sections|charts|panels|filters|directions)$"
)
_WITHIN_SETTINGS = re.compile(r"\b(?:config|configuration|settings|schema|layout|meta|metadata)$")
_WRAPS = re.compile(r"data|items|results?|rows|list|records|entries|content|edges|nodes|values?|hits|objects")
_TOTAL = re.compile(r"\b(?:total|count|subtotal|sum|num|unread)\b|^(?:pages|length|found|hits)$")
_NOT_A_TOTAL = re.compile(r"\b(?:per|max|limit|size|page count)\b")
_PAGING = re.compile(r"meta|metadata|pagination|paging|page|page info|links|info|summary|totals")
_ONWARD = re.compile(r"^(?:has )?(?:next|more)\b|^end cursor$|^start cursor$")
_ID = re.compile(r"\b(?:id|uuid|pk|slug|number|sku|email)$")
_POINTS = re.compile(r"\b(?:selected|current|default|active|featured|pinned)\b")


@dataclass(eq=False)
class _Rows:
    reply: DataReply
    path: Path
    rows: list[Any]

    @property
    def name(self) -> str:
        """Such as "orders", also for the ``items`` of /api/orders."""
        return next((each for each in self.reply.key_words(self.path)[::-1] if not _WRAPS.fullmatch(each)), "")

    def holds(self, reply: DataReply, path: Path) -> bool:
        return reply is self.reply and path[: len(self.path)] == self.path


def emptied(replies: Sequence[DataReply], shown: Shown) -> tuple[ReplyChange, ...]:
    """All lists at once, as a new account has them. One alone may be what the rows of another refer to."""
    lists = [each for reply in replies if reply.purpose == "data" for each in _drawn_lists(reply, shown)]
    while needed := [each for each in lists if _is_referred_to(each, lists, replies)]:
        lists = [each for each in lists if each not in needed]
    values: dict[ReplyChange, dict[str, Any]] = {}
    for each in lists:
        own = values.setdefault(each.reply.request, {})
        own[place_of(tuple("*" if isinstance(step, int) else step for step in each.path))] = []
        for reply, path, value in _totals(each, lists, replies):
            values.setdefault(reply.request, {})[place_of(path)] = value
    return tuple(
        replace(
            request,
            set={place: value for place, value in own.items() if value is not None},
            clear=tuple(place for place, value in own.items() if value is None),
        )
        for request, own in values.items()
    )


def _drawn_lists(reply: DataReply, shown: Shown) -> list[_Rows]:
    """The outermost. A board's columns stay, and the cards in them go."""
    found: list[_Rows] = []
    fixed: list[Path] = []
    for path, value in reply.values:
        if not (isinstance(value, list) and value and is_nameable(path)) or any(
            each.holds(reply, path) for each in found
        ):
            continue
        rows = _Rows(reply, path, value)
        outer = tuple(path[:at] for at, step in enumerate(path) if isinstance(step, int))
        is_batch = bool(reply.request.operation) and not path
        if is_batch or _CONFIGURES.search(rows.name) or _are_sections(value):
            fixed.append(path)
        elif set(outer) <= set(fixed) and not (path and isinstance(path[-1], int)):
            is_setting = any(map(_WITHIN_SETTINGS.search, reply.key_words(path)[1:]))
            found += [rows] * (not is_setting and _is_drawn(value, shown))
    return found


def _are_sections(rows: Sequence[Any]) -> bool:
    """Parts of a report, such as its tables, have no id and hold rows of their own."""
    records = [each for each in rows if isinstance(each, dict)]
    has_id = any(_ID.search(words_of(key)) for each in records for key in each)
    inner = (value for each in records for value in each.values() if isinstance(value, list) and value)
    return not has_id and any(isinstance(each[0], dict | list) for each in inner)


def _is_drawn(rows: Sequence[Any], shown: Shown) -> bool:
    """Two rows each show something of their own. A list of one may only wrap a record, unless it is drawn as a row."""
    seen: list[ShownText] = []
    values: set[str] = set()
    for row in islice(rows, 200):
        own = (value for _, value in islice(values_in(row), FIRST_VALUES) if isinstance(value, str))
        found = {value: text for value in own if (text := shown.find(value)) and not text.is_choice}
        if new := [text for value, text in found.items() if value not in values and text not in seen]:
            seen.append(max(new, key=lambda each: each.in_row))
        values |= found.keys()
        if len(seen) > 1:
            return True
    return len(rows) == 1 and isinstance(rows[0], dict) and any(each.in_row for each in seen)


def _staying(lists: Sequence[_Rows], replies: Sequence[DataReply]) -> Iterator[tuple[DataReply, Path, Any]]:
    for reply in replies:
        own = [each for each in lists if each.reply is reply]
        yield from (
            (reply, path, value) for path, value in reply.values if not any(each.holds(reply, path) for each in own)
        )


def _is_referred_to(rows: _Rows, lists: Sequence[_Rows], replies: Sequence[DataReply]) -> bool:
    """Whether data that stays names one of its rows, or is one of them, as the user is one of the members."""
    records = [each.get("node", each) for each in rows.rows if isinstance(each, dict)]
    by_id = {
        str(each[key]): each
        for each in records
        if isinstance(each, dict)
        for key in ("id", "_id", "uuid")
        if key in each
    }
    singular = re.sub(r"(?:ies|es|s)$", "", rows.name.rpartition(" ")[2])
    for reply, path, value in _staying(lists, replies) if by_id else ():
        key = reply.key_words(path)[-1]
        if isinstance(value, dict) and (row := by_id.get(str(value.get("id")))):
            is_same = any(
                isinstance(each, str) and row.get(name) == each
                for name, each in value.items()
                if "name" in name or name in ("email", "title")
            )
            if is_same and reply.purpose == "login":
                return True
        elif (
            isinstance(value, str | int)
            and str(value) in by_id
            and key not in ("id", "uuid")
            and not _is_of_paging(reply, path)
        ):
            is_key = re.search(r"\bids?$", key) or isinstance(value, str)
            if (
                is_key
                and (singular in key or _POINTS.search(key) or len(str(value)) > 8)
                and not _asks_for(reply, by_id)
            ):
                return True
    return False


def _is_of_paging(reply: DataReply, path: Path) -> bool:
    return bool(re.search(r"\b(?:page|cursor|next|last|first)\b", reply.key_words(path)[-1]))


def _asks_for(reply: DataReply, ids: dict[str, Any]) -> bool:
    """A page asks for the details of a row only while it has the row."""
    return not ids.keys().isdisjoint(re.split(r"[/?&=]", reply.url))


def _totals(rows: _Rows, lists: Sequence[_Rows], replies: Sequence[DataReply]) -> Iterator[tuple[DataReply, Path, Any]]:
    """Those beside the list, and those in other replies that count the same rows."""
    counts, singular = {len(rows.rows)}, rows.name.rpartition(" ")[2].removesuffix("s")
    numbers = [
        each for each in _staying(lists, replies) if each[1] and each[0].purpose != "settings" and is_nameable(each[1])
    ]
    for reply, path, value in sorted(numbers, key=lambda each: each[0] is not rows.reply):
        key, holder = words_of(path[-1]), path[:-1]
        holder = holder[:-1] if holder and _PAGING.fullmatch(words_of(holder[-1])) else holder
        is_beside = reply is rows.reply and rows.path[: len(holder)] == holder
        is_total = _TOTAL.search(key) and not _NOT_A_TOTAL.search(key)
        if isinstance(value, bool):
            if value and is_beside and _ONWARD.search(key):
                yield reply, path, False
        elif isinstance(value, int | float) and value:
            if is_beside and is_total:
                counts.add(int(value))
                yield reply, path, 0
            elif is_beside and key in ("last page", "page count"):
                yield reply, path, 1
            elif is_beside and _ONWARD.search(key):
                yield reply, path, None
            elif value in counts and not any(isinstance(each, int) for each in path) and (is_total or singular in key):
                yield reply, path, 0
        elif isinstance(value, str) and is_beside and _ONWARD.search(key):
            yield reply, path, None
