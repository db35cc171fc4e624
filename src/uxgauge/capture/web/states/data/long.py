"""Which values can be long, and long values that real people and things have."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from msgspec.structs import replace

from uxgauge.capture.web.states.data.shown import Shown
from uxgauge.capture.web.states.replies import DataReply, Path, is_nameable, place_of
from uxgauge.model.states import ReplyChange

FIRST_NAME, SURNAME = "Alexandria-Josephine", "Montgomery-Featherstone"
PERSON = f"Alexandria Josephine {SURNAME}"
EMAIL = "alexandria.montgomery.featherstone@purchasing.eu.example.com"
HANDLE = "alexandria_montgomery_feather"
THING = "Northern Regional Distribution and Customer Service Centre"
SLUG = "northern-regional-distribution-and-service"
TITLE = "Review of the quarterly delivery schedule for the northern warehouses, with notes on what has changed"
STREET = "Apartment 1204, Building C, 18250 Northwest Commonwealth Boulevard"
CITY = "Sankt Johann im Pongau-Alpendorf"
MOST_CHANGES = 40

_PEOPLE = (
    r"(?:author|owner|customer|assignee|reporter|user|member|contact|sender|recipient|employee|person|people|guest"
    r"|patient|client|requester|viewer|from|to|cc|me)s?"
)
_BY_KEY = [
    (r"(?:first|given) ?name", FIRST_NAME),
    (r"(?:last|family|sur) ?name", SURNAME),
    (rf"(?:full|display|real) ?name|{_PEOPLE}(?: name)?|(?:created|assigned|updated) (?:by|to)", PERSON),
    (r"user ?name|handle|nickname", HANDLE),
    (r"(?:\w+ )?(?:title|subject|headline|summary|description|caption|excerpt)|text|message|comment|note|task", TITLE),
    (r"(?:\w+ )?(?:address|street)(?: line)? ?1?", STREET),
    (r"city|town", CITY),
    (r"(?:\w+ )?name|company|organi[sz]ation|venue|location|project|product|vendor|supplier", THING),
]
_OF_A_FIXED_SET = re.compile(
    r"\b(?:status|state|type|kind|role|categor|priorit|level|plan|tier|countr|currenc|language|locale|unit|column|field"
    r"|menu|nav|tab|route|option|permission|colou?r|icon|day|month|stage|lane|metric|stat|kpi|config|setting|class|method"
    r"|chart|label)"
    r"(?:y|ie|e)?s?(?: name)?$"
)
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_A_NAME = re.compile(r"[A-Z][^\d]* [^\d]+")
_NOT_WORDS = re.compile(r"://|^[/#.]|^\S*\.\w{1,4}$|^\d{4}-\d\d|^[\W\d]*$|^[A-Z\d_-]+$|^[\da-f-]{8,}$|^\S+[/:]\S+$")
"""An address, a file, a date, a number, a constant or an id."""


def lengthened(replies: Sequence[DataReply], shown: Shown) -> tuple[ReplyChange, ...]:
    """Each field gets its long value in one row, the first that shows it, so that values that must differ still do."""
    references = _references(replies)
    values: dict[ReplyChange, dict[str, Any]] = defaultdict(dict)
    for reply in (each for each in replies if each.purpose != "settings"):
        fields: dict[Path, list[tuple[Path, str]]] = defaultdict(list)
        for path, value in reply.values:
            if isinstance(value, str) and path and isinstance(path[-1], str):
                fields[tuple(0 if isinstance(step, int) else step for step in path)].append((path, value))
        for field, own in fields.items():
            if not is_nameable(field) or len(values.get(reply.request, ())) >= MOST_CHANGES:
                continue
            for path, value in own:
                new = _long_value(reply.key_words(path), value, [each for _, each in own])
                if len(new) > len(value) and value not in references and shown.find(value):
                    values[reply.request].setdefault(place_of(path), new)
                    break
    return tuple(replace(request, set=own) for request, own in values.items())


def _references(replies: Sequence[DataReply]) -> set[str]:
    """Strings that something is looked up by: the keys of objects, ids, and the parts of requests."""
    found = {unquote(part) for reply in replies for part in re.split(r"[/?&=]", reply.url)}
    for reply in replies:
        for path, value in reply.values:
            key = path[-1] if path else 0
            if isinstance(key, str):
                found.add(key)
                if isinstance(value, str) and re.search(r"(?:^|_)(?:id|key|slug|code|ref)$|[a-z]Id$", key):
                    found.add(value)
    return found


def _long_value(keys: Sequence[str], value: str, others: Sequence[str]) -> str:
    """Empty where the value is not known to be free text."""
    if _EMAIL.fullmatch(value):
        return EMAIL
    *outer, key = keys
    holder = next(
        (each for each in reversed(outer) if each not in ("data", "items", "results", "edges", "node", "nodes")), ""
    )
    if _NOT_WORDS.search(value) or _OF_A_FIXED_SET.search(key) or _OF_A_FIXED_SET.search(holder):
        return ""
    new = next((each for pattern, each in _BY_KEY if re.fullmatch(pattern, key)), "")
    if not new and len(set(others)) == len(others) > 2 and all(map(_A_NAME.fullmatch, others)):
        new = THING
    if new == THING and key == "name" and re.search(rf"\b{_PEOPLE}$", holder):
        new = PERSON
    if new in (THING, TITLE) and 2 * len(set(others)) <= len(others) > 3:
        return ""
    if all(" " not in each for each in others) and value == value.lower():
        return {THING: SLUG, PERSON: HANDLE, HANDLE: HANDLE}.get(new, "")
    return new
