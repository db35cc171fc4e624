"""What became of a page whose lists were empty or whose request failed, beside the same page at rest."""

import re
from collections.abc import Iterable, Sequence

from uxgauge.capture.web.browser.protocol.errors import PageError
from uxgauge.capture.web.loading.error_screen import SAYS_ERROR
from uxgauge.capture.web.states.data.shown import Shown, ShownText
from uxgauge.model.states import Aftermath, Left, Says, Thrown

LITTLE = 0.5
OURS = re.compile(r"\b500\b|internal server error", re.IGNORECASE)
_OF_A_PROGRAM = re.compile(
    r"\b(?:Type|Range|Reference)Error\b|Cannot (?:read|destructure|convert)\b|is not (?:a function|iterable|defined)"
    r"|Reduce of empty array|Invalid (?:time value|array length)|client-side exception"
)
_TELLS_OF_TROUBLE = re.compile(
    r"unavailable|not available|problem|trouble|sorry|oops|offline|unable|\b(?:could|can|did) ?(?:no|n')?t\b",
    re.IGNORECASE,
)
_NO_DATA = re.compile(
    r"^\W*(?:no|0|nothing|none)\b|\b(?:empty|yet|there (?:are|is) no|have no|caught up|find any|found)\b", re.IGNORECASE
)


def aftermath(
    at_rest: Shown, now: Shown, passing: Sequence[str], error: Thrown | None, *, has_failed: bool
) -> Aftermath:
    """``passing`` has the texts that came and went."""
    return Aftermath(
        left=left_of(at_rest, now),
        says=_says(at_rest, now, passing, has_failed=has_failed),
        error=error,
        error_is_ours=bool(error and not _OF_A_PROGRAM.search(error.text)),
    )


def telling_error(errors: Sequence[PageError]) -> PageError | None:
    """A program's own comes first. Any other that the page has caught and logged is dealt with."""
    own = (each for each in errors if _OF_A_PROGRAM.search(each.text))
    return next(own, None) or next((each for each in errors if not each.is_logged), None)


def has_lost_text(at_rest: Shown, now: Shown) -> bool:
    return not {each.text for each in at_rest.texts} <= {each.text for each in now.texts}


def left_of(at_rest: Shown, now: Shown) -> Left:
    content = [each for each in now.texts if each.is_content]
    if not (now.texts or now.things):
        return "nothing"
    if not (content or now.other_content):
        return "frame" if at_rest.other_content or any(each.is_content for each in at_rest.texts) else "most"
    if all(each.is_heading for each in content) and not now.other_content:
        return "headings"
    return (
        "little" if _length(content) < LITTLE * _length(each for each in at_rest.texts if each.is_content) else "most"
    )


def _length(texts: Iterable[ShownText]) -> int:
    return sum(len(each.text) for each in texts)


def _without_numbers(text: str) -> str:
    return re.sub(r"[\W\d]+", " ", re.sub(r"\b(?:NaN|undefined|null)\b", "", text)).strip()


def _says(at_rest: Shown, now: Shown, passing: Sequence[str], *, has_failed: bool) -> Says:
    """A text that differs only in its numbers says nothing new."""
    known = {"", *(_without_numbers(each.text) for each in at_rest.texts)}
    new = [each for each in now.texts if _without_numbers(each.text) not in known]
    words = [each.text.replace("\u2019", "'") for each in new]
    if any(map(_OF_A_PROGRAM.search, words)):
        return "crash"
    gone = [each.replace("\u2019", "'") for each in passing if _without_numbers(each) not in known]
    told = (each for each in (*words, *gone) if not re.match(r"\W*no \w+", each, re.IGNORECASE))
    is_alert = any(each.is_alert and not _NO_DATA.search(each.text) for each in new)
    if has_failed and (is_alert or any(map(_is_of_failure, told))):
        return "failure"
    if not has_failed and any(map(SAYS_ERROR.search, words)) and not any(map(_NO_DATA.search, words)):
        return "failure"
    if now.loading > at_rest.loading:
        return "loading"
    return "no data" if any(map(_NO_DATA.search, words)) else "other" if words else "nothing"


def _is_of_failure(text: str) -> bool:
    return bool(SAYS_ERROR.search(text) or OURS.search(text) or _TELLS_OF_TROUBLE.search(text))
