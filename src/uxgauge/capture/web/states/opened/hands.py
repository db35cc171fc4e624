"""Uses one control of a live page with real input, and says what came of it."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus

from msgspec import Struct, convert
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.browser.guard import HELD_STATUS
from uxgauge.capture.web.browser.protocol import pointer
from uxgauge.capture.web.browser.protocol.activity import Activity
from uxgauge.capture.web.browser.protocol.errors import Errors, PageError
from uxgauge.capture.web.browser.protocol.network import Paused
from uxgauge.capture.web.loading.settle import route_of
from uxgauge.capture.web.page.scripts import Script, page_function
from uxgauge.capture.web.probes.probe import Subject
from uxgauge.capture.web.states.keyboard.pictures import Screenshot
from uxgauge.capture.web.states.opened.moves import Move
from uxgauge.capture.web.states.replies import request_of
from uxgauge.model.geometry import Box
from uxgauge.model.states import ReplyChange, StateStep

_JS = Script.beside(__file__)
_EFFECTS = page_function(Path(__file__).with_name("effects.js"))
MOST_ROUNDS = 4
"""Of requests that follow from each other's replies, and of retries of a write."""
RING = 12
"""How far the look of focus or hover reaches beyond its element, in CSS pixels."""
SOCKET_SECONDS = 0.5
UNSEEN_WORK_SECONDS = 0.3
"""For work that shows neither as a timer nor as a request, such as reading a database."""
ANSWER_SECONDS = 60
"""A page that takes longer over one input has stopped answering."""
_SAYS_IT_WORKED = re.compile(r"\b(?:success\w*|saved|sent|thanks?|created|added|updated|submitted|done)\b", re.I)
_SAYS_IT_FAILED = re.compile(r"\b(?:not|no|fail\w*|error|unable|wrong|again|sorry|problem)\b|n['\u2019]t\b", re.I)


class Reached(Struct, frozen=True):
    point: tuple[float, float]
    signature: float
    submits: bool
    fields: int
    empty_fields: int
    in_dialog: bool
    takes_tab: bool


class Seen(Struct, frozen=True):
    """The page now, against the page before the control was used."""

    signature: float
    adds: bool
    opens: bool
    """What it adds is more than other words in old places."""
    floats: bool
    is_tip: bool
    """What it adds floats and holds no control, as a tooltip or a toast."""
    fades: bool
    digest: float
    """Equal where two tries add the same, in the same place."""
    texts: tuple[str, ...]
    kept: float
    """The number of its texts, as a share of those before."""
    has_new_markup: bool
    """False where it adds only more of what was there, such as other rows."""
    is_on_click: bool
    is_blank: bool
    is_modal: bool
    frees_page: bool
    """A modal dialog was open, and none is now."""
    effects: frozenset[str]


class Made(Struct, frozen=True, kw_only=True):
    reached: Reached
    seen: Seen
    steps: tuple[StateStep, ...]
    effects: frozenset[str]
    """Those that the page's look does not show, such as ``request``, ``held``, ``asked``, ``left`` or ``routed``."""
    is_unchanged: bool
    """The page looks as it did just before the input."""
    errors: tuple[PageError, ...] = ()
    """Those from before any write was answered with a failure."""
    opened_at_once: bool = False
    failed: tuple[ReplyChange, ...] = ()
    """Its writes that were answered with a failure."""
    told_of_failure: bool | None = None
    shot: Screenshot | None = None
    """From before the input, if it was asked for."""


class _Prepared(Struct, frozen=True):
    steps: tuple[StateStep, ...]
    point: tuple[float, float] | None
    signature: float


class Hands:
    def __init__(self, subject: Subject, activity: Activity, errors: Errors) -> None:
        self.subject, self.tab, self.errors, self._activity = subject, subject.tab, errors, activity
        self._route = route_of(self.tab.page.url)
        self._own_errors: set[str] = set()
        self._held = 0
        self._path: list[Move] = []

    @classmethod
    async def on(cls, subject: Subject, *, in_real_time: bool = False) -> Hands:
        """Otherwise the page stays frozen but for its answers to input, whose timers run at once."""
        tab = subject.tab
        hands = cls(subject, await Activity.watch(tab), await Errors.watch(tab))
        await tab.page.evaluate(f"{_EFFECTS}()")
        if in_real_time:
            await tab.hooks("resume")
        await hands.call("start", in_real_time)
        await hands._activity.replies()
        hands._own_errors = {each.text for each in hands.errors.take()}
        return hands

    async def call(self, function: str, *arguments: object) -> Any:
        return await asyncio.wait_for(self.tab.call(_JS, function, *arguments), ANSWER_SECONDS)

    async def identity(self, backend_id: int) -> tuple[str, str] | None:
        """For a control that no selector finds, as one behind two slots. None for one in a frame."""
        with suppress(Error):
            found: tuple[str, str] | None = await (await self.tab.main_world()).call_on(backend_id, _JS, "identity")
            return found
        return None

    async def reach(self, move: Move, depth: int) -> Reached | str:
        """A string says why the control cannot be used. Behind "Delete", even a read may do the deed."""
        self._path[depth:] = [move]
        self.tab.guard.holds_reads = any(each.destroys and each.how != "hover" for each in self._path)
        wanted = {"locator": move.target.locator, "tag": move.tag, "words": move.words}
        found: Reached | str = convert(await self.call("reach", wanted, depth), Reached | str)
        self.take_effects()
        self.errors.take()
        return found

    async def make(self, move: Move, depth: int, *, with_picture: bool = False) -> Made | str:
        if isinstance(reached := await self.reach(move, depth), str):
            return reached
        prepared = _Prepared((), reached.point, reached.signature)
        if move.how == "filled" or (move.how == "tap" and reached.submits and reached.fields):
            prepared = convert(await self.call("prepare", move.how == "filled"), _Prepared)
        shot = await Screenshot.of(self.tab) if with_picture else None
        step = await self._act(move, prepared.point)
        seen = await self.outcome()
        made = Made(
            reached=reached,
            seen=seen,
            steps=(*prepared.steps, *filter(None, [step])),
            effects=frozenset(self.take_effects(seen) | ({"disabled"} if step is None else set())),
            is_unchanged=seen.signature == prepared.signature,
            errors=tuple(each for each in self.errors.take() if each.text not in self._own_errors),
            opened_at_once=seen.opens,
            shot=shot,
        )
        return await self._with_failures(made) if self.tab.guard.unanswered else made

    async def _act(self, move: Move, point: tuple[float, float] | None) -> StateStep | None:
        """None where there is nothing to do, as on a button that waits for its form."""
        if move.how == "select":
            label = await self.call("choose")
            return None if label is None else StateStep(select=move.in_steps, value=label)
        if point is None:
            return None
        if move.how == "hover":
            await pointer.move_to(self.tab, *point)
            return StateStep(hover=move.in_steps)
        await self.tap(point)
        return StateStep(tap=move.in_steps)

    async def tap(self, point: Sequence[float]) -> None:
        await asyncio.wait_for(pointer.tap(self.tab, *point), ANSWER_SECONDS)
        if self.tab.setup.device.touch:
            await self.call("clicked")

    async def outcome(self, function: str = "outcome") -> Seen:
        """Once the page has answered the input, and has had the replies that it asked for."""
        seen = await self.call(function)
        if self.subject.plan.allow_writes and "socket" in self._activity.effects:
            await self.tab.hooks("resumeFeeds")
            await asyncio.sleep(SOCKET_SECONDS)
            seen = await self.call("outcome")
        for _ in range(MOST_ROUNDS):
            if not await self._activity.replies():
                break
            seen = await self.call("outcome")
        return convert(seen, Seen)

    async def await_replies(self) -> None:
        if "request" in self._activity.effects:
            await self.outcome()

    def take_effects(self, seen: Seen | None = None) -> set[str]:
        """Those since the last call, with the ones that ``seen`` has."""
        effects, guard = self._activity.take() | (seen.effects if seen else set()) - {"click"}, self.tab.guard
        if guard.held["holding"] > self._held or ("socket" in effects and not self.subject.plan.allow_writes):
            effects.add("held")
        self._held = guard.held["holding"]
        return effects | ({"left", "routed"} if route_of(self.tab.page.url) != self._route else set())

    async def _with_failures(self, made: Made) -> Made:
        """Answers the writes that were held back, as a server that is down would."""
        seen, typed = made.seen, [each.value for each in made.steps if each.fill and each.value]
        writes: list[Paused] = []
        for _ in range(MOST_ROUNDS):
            if failed := await self.tab.guard.fail_waiting():
                writes += failed
                await self._activity.replies()
                seen = await self.outcome()
        requests = {replace(request_of(each.method, each.url, each.body), status=HELD_STATUS) for each in writes}
        made = replace(made, failed=tuple(sorted(requests, key=lambda each: each.name)))
        bodies = [unquote_plus(each.body.decode(errors="replace")) for each in writes]
        if not any(value in body for value in typed for body in bodies):
            return replace(made, seen=seen, effects=made.effects | self.take_effects(seen))
        if not (said := [each for each in seen.texts if each not in made.seen.texts]):
            seen = await self.outcome("waitLong")
            said = [each for each in seen.texts if each not in made.seen.texts]
        effects = self.take_effects(seen)
        is_wrong = any(map(_SAYS_IT_WORKED.search, said)) and not any(map(_SAYS_IT_FAILED.search, said))
        told = "asked" in effects or (bool(said) and not is_wrong)
        is_open = bool(self.tab.guard.unanswered) or "left" in effects  # it tries again, or answers on another page
        return replace(made, seen=seen, effects=made.effects | effects, told_of_failure=None if is_open else told)

    async def had_effect(self, made: Made) -> bool:
        """For a try that has left the page's look as it was: whether anything at all happened, even a while later."""
        await asyncio.sleep(UNSEEN_WORK_SECONDS)
        later = await self.outcome("waitLong")
        if later.signature != made.seen.signature or self.take_effects(later) or self.errors.take():
            return True
        await pointer.move_away(self.tab)
        return bool(await self.call("hadEffect"))

    async def has_painted(self, made: Made) -> bool:
        """After ``had_effect``: whether pixels have changed, but for the control and what had focus or hover."""
        own = [Box(*each).grown(RING, RING) for each in await self.call("touched")]
        return bool(made.shot and (await Screenshot.of(self.tab)).changed_pixels(made.shot, 0, outside=own))
