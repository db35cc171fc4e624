"""Tells a secret from a setting, by its name and by its look."""

import re
from itertools import pairwise
from urllib.parse import unquote

SHORTEST_TOKEN = 8
"""A shorter value is a setting, such as ``dark``."""
_SECRET_NAME = re.compile(r"pass|pwd|secret|token|key|auth|cookie|credential|session", re.IGNORECASE)
_SECRET_FIELD = re.compile(r"csrf|xsrf|jwt|nonce|signature|(?:^|[\W_])(?:sid|sig|code|otp|pin|pw)$", re.IGNORECASE)
_WORD = r"(?:[a-z]{1,15}(?:[A-Z][a-z]{2,14})*|(?:[A-Z][a-z]{2,14})+|[A-Z]{1,15})"
_WORDS = re.compile(rf"[/#]*{_WORD}(?:[-_./]{_WORD})*/?")
_SYLLABLES = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}")
_JWT = re.compile(r"\beyJ[\w-]{8,}")
UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_UUID = re.compile(UUID, re.IGNORECASE)
_LEADS_TO_TOKEN = re.compile(
    r"[\w-]*(?:invit|token|secret|magic|reset|confirm|verif|activat|unsubscribe|accept)[\w-]*|shared?|join|key", re.I
)


def is_secret_variable(name: str) -> bool:
    return bool(_SECRET_NAME.search(name))


def is_secret_field(name: str) -> bool:
    """For the name of a cookie, a stored value, a form field or a URL's parameter."""
    return is_secret_variable(name) or bool(_SECRET_FIELD.search(name))


def reads_as_words(value: str) -> bool:
    """As ``Dashboard``, ``lastWeek`` or ``/admin/users`` do, and a random token does not."""
    return len(value) <= 60 and bool(_WORDS.fullmatch(value))


def looks_random(value: str, *, mixed: int, plain: int) -> bool:
    """``mixed`` is its least length in both letter cases, and ``plain`` that of an unbroken run in one."""
    if _JWT.search(value):
        return True
    runs = (run for run in re.findall(r"[A-Za-z0-9]+", value) if len(run) >= plain)
    if any(run.isdigit() or len(re.findall(r"\d+", run)) >= 3 for run in runs):
        return True
    if len(value) < mixed or not re.fullmatch(r"(?=.*[a-z])(?=.*[A-Z])[\w+/=.~:-]+", value, re.ASCII):
        return False
    changes = len(re.findall(r"(?<=[a-z])[A-Z\d]|(?<=[A-Z])(?:\d|[A-Z](?=[a-z]))|(?<=\d)[A-Za-z]", value))
    in_words = sum(len(each) for each in _SYLLABLES.findall(value) if re.search("[aeiouy]", each, re.IGNORECASE))
    return changes >= len(value) * (1 / 6 if in_words < len(value) / 2 else 1 / 3)


def tokens_in(url: str) -> list[str]:
    """The parts of a URL or of an address that could let someone in, as they are written there."""
    document, _, fragment = re.sub(r"^[a-z]+://[^/?#]*", "", url, flags=re.IGNORECASE).partition("#")
    found = []
    for path, _, query in (document.partition("?"), fragment.partition("?")):
        if re.match(r"[\w.-]+=", path):  # a fragment such as a login service hands back
            path, query = "", f"{path}&{query}"
        steps = [each.split(";") for each in path.split("/")]
        found += [step for (before, *_), (step, *_) in pairwise([[""], *steps]) if _is_token_step(step, before)]
        parameters = (*(each for _, *own in steps for each in own), *re.split("[&;]", query))
        for name, equals, value in (each.partition("=") for each in parameters):
            if _is_token_parameter(name * bool(equals), unquote(value if equals else name)):
                found.append(value if equals else name)
    return found


def _is_token_step(step: str, before: str) -> bool:
    """A record's id is random too. A UUID and an id in one letter case of up to 26 characters pass for such."""
    value = unquote(step)
    if _LEADS_TO_TOKEN.fullmatch(before) and len(value) >= SHORTEST_TOKEN:
        return bool(_UUID.fullmatch(value) or len(re.findall(r"\d+", value)) >= 2) or _is_opaque(value)
    is_file = re.search(r"\.[a-z][a-z\d]{1,4}$", value) and not _JWT.search(value)  # it may have a build's hash
    return not is_file and looks_random(value, mixed=16, plain=27)


def _is_token_parameter(name: str, value: str) -> bool:
    if is_secret_field(name) and len(value) >= SHORTEST_TOKEN and not all(map(reads_as_words, re.split("[+ ]", value))):
        return True
    if re.match(r"/|https?://", value) and tokens_in(value):
        return True
    if re.search(r"(?:^|_)(?:id|pk|uuid)s?(?:_|$)|[a-z]Ids?$", name):
        return looks_random(value, mixed=16, plain=27)
    return bool(_UUID.fullmatch(value)) or _is_opaque(value)


def _is_opaque(value: str) -> bool:
    return looks_random(value, mixed=12, plain=16)
