"""Makes sure of the two gravest things that can be said of a control: that it throws, and that it does nothing."""

import asyncio
import re
from collections.abc import Sequence

from uxgauge.capture.web.browser.protocol.errors import PageError
from uxgauge.capture.web.probes.probe import Subject
from uxgauge.capture.web.states.opened.hands import Made
from uxgauge.capture.web.states.opened.moves import Move, Path
from uxgauge.capture.web.states.opened.place import Place
from uxgauge.capture.web.states.thrown import words_of

REAL_SECONDS = 2.0
"""How long a page that runs in real time has to throw again."""
MOSTLY_GONE = 0.5
_A_BUG = re.compile(r"Cannot (?:read|set|destructure)\b|is not (?:a function|a constructor|defined|iterable)")
_NEEDS_WORK = re.compile(r"\W*(?:clear|reset|undo|redo|stop|pause)\b", re.IGNORECASE)
_OF_THE_BROWSER = ("AbortError", "NetworkError", "NotAllowedError", "NotSupportedError", "SecurityError")
"""This browser refuses and lacks what a user's does not, such as sound without a gesture, and some codecs."""


def may_have_no_work(move: Move) -> bool:
    """By its name, it acts on what the user has made or started, and a fresh page has nothing of that."""
    return bool(_NEEDS_WORK.match(move.target.name))


def lacks_scripts(subject: Subject) -> bool:
    return "script" in subject.tab.failures.blocked.values()


def own_error(subject: Subject, made: Made) -> PageError | None:
    """The first that uxgauge has not caused. A logged one counts if it is a bug by its kind, or by what came of it."""
    if made.effects & {"asked", "left", "failed", "socket"}:
        return None
    is_grave = (made.is_unchanged and not made.effects) or made.seen.kept < MOSTLY_GONE
    errors = (each for each in made.errors if not each.is_logged or _A_BUG.search(each.text) or is_grave)
    if lacks_scripts(subject):
        errors = (each for each in errors if not _A_BUG.search(each.text))
    return next((each for each in errors if each.name not in _OF_THE_BROWSER), None)


def is_blank(made: Made) -> bool:
    return made.seen.is_blank and not made.effects & {"asked", "left", "failed", "held"}


async def recurs(subject: Subject, path: Path, error: PageError | None) -> bool:
    """On a fresh page whose timers take their time, so that neither an earlier try nor our haste is the cause.

    Without an error, it asks whether the page goes blank again.
    """
    place = Place(subject, in_real_time=True)
    try:
        if isinstance(made := await place.make(path), str):
            return False
        if error is None or words_of(error) not in map(words_of, made.errors):
            await asyncio.sleep(REAL_SECONDS)
        if error is None:
            return (await place.hands.outcome()).is_blank
        later = () if "held" in made.effects else place.hands.errors.take()
        return words_of(error) in map(words_of, (*made.errors, *later))
    finally:
        await place.close()


async def works_after(place: Place, path: Path, neighbours: Sequence[Move]) -> bool:
    """Whether it does something once a control beside it has, as "Previous" does after "Next"."""
    for neighbour in neighbours:
        first = await place.make((*path[:-1], neighbour))
        if isinstance(first, str) or first.is_unchanged or first.seen.floats or first.seen.is_modal:
            continue
        if place.has_closed(first.seen) or first.effects & {"left", "held"}:
            continue
        made = await place.make((*path[:-1], neighbour, path[-1]))
        if not isinstance(made, str) and (made.effects or not (made.is_unchanged or first.seen.is_tip)):
            return True
    return False
