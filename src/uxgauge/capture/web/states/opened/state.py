"""Tries each different control of a page, and those within what it opens."""

import asyncio
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.errors import PageError
from uxgauge.capture.web.loading.visit import MEASURING_SECONDS
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Phase, Subject, narrowest_and_widest, new_mark
from uxgauge.capture.web.probes.sources import probe as sources
from uxgauge.capture.web.states import thrown
from uxgauge.capture.web.states.concealing import conceal_secrets
from uxgauge.capture.web.states.judging import in_reach, judge, keep_waived
from uxgauge.capture.web.states.keyboard.pictures import Screenshot, numbered
from uxgauge.capture.web.states.opened import verdicts
from uxgauge.capture.web.states.opened.hands import Made
from uxgauge.capture.web.states.opened.keys import ByKeys, use_keys
from uxgauge.capture.web.states.opened.moves import Path, way_to
from uxgauge.capture.web.states.opened.place import NotLoaded, Place
from uxgauge.capture.web.states.opened.queue import DEEPEST, Queue
from uxgauge.capture.web.states.state import State, storing
from uxgauge.measure.dialog import in_front
from uxgauge.model.element import Element
from uxgauge.model.errors import MeasureError
from uxgauge.model.geometry import Box
from uxgauge.model.locations import ANY_RULE, SourceLocation
from uxgauge.model.screen import TriedState
from uxgauge.model.states import WHOLE_PAGE, Condition, Outcome, StateStep, Thrown, Use
from uxgauge.rules.catalog import rules_judging, state_rules
from uxgauge.rules.facts import AXE
from uxgauge.rules.leaks import leaked_value
from uxgauge.rules.semantics import missing_role
from uxgauge.rules.traits import Question
from uxgauge.rules.use import control_throws

MOST_TRIES = {"opened": 120, "hover": 40}
"""In one cell, for each kind of state."""
FAILED_WRITE = ", and its write fails"
MOST_STUCK = 3
"""After so many tries in which the page stopped answering, the rest are given up."""


class _Shown(Struct, frozen=True):
    tried: TriedState
    added: list[Element]


def _kind(path: Path) -> str:
    return "hover" if path[-1].how == "hover" else "opened"


def _outcome(made: Made) -> Outcome:
    """As far as one look tells."""
    effects: tuple[Outcome, ...] = ("left", "opened", "held", "asked")
    for effect in effects:
        if effect in made.effects or (effect == "opened" and made.opened_at_once):
            return effect
    return "idle" if made.is_unchanged and not made.effects - {"disabled"} else "changed"


class _Exploring:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._place, self._queue = subject, Place(subject), Queue(subject)
        self._steps: dict[Path, tuple[StateStep, ...]] = {(): ()}
        self._judged: dict[float, _Shown] = {}
        self._is_shut_off = False
        self._dead: set[Path] = set()
        self._confirmed: set[PageError] = set()
        self._save = numbered(subject.folder, subject.stem, "control")

    async def run(self) -> list[TriedState]:
        tried, queue, counts, why = [], self._queue, Counter[str](), ""
        try:
            await self._begin()
            while queue.waiting:
                counts[kind := _kind(path := queue.waiting.popleft())] += 1
                if why or counts[kind] > MOST_TRIES[kind]:
                    queue.left_out.append((path, why or f"The limit is {MOST_TRIES[kind]} tries."))
                    continue
                try:
                    async with asyncio.timeout(MEASURING_SECONDS):
                        tried.append(await self._try(path))
                except (Error, MeasureError, TimeoutError) as error:
                    counts["stuck"] += 1
                    reason = str(error) if isinstance(error, NotLoaded) else "The page stopped answering."
                    why = reason if isinstance(error, NotLoaded) or counts["stuck"] == MOST_STUCK else ""
                    queue.left_out.append((path, reason))
                    await self._place.close()
        except (Error, MeasureError):
            tried.append(TriedState(Condition("opened", WHOLE_PAGE), not_tried=NotLoaded.REASON))
        finally:
            await self._place.close()
        return tried + [self._not_tried(*each) for each in queue.left_out]

    async def _begin(self) -> None:
        page = await self._subject.get(layout.PROBE)
        assert self._subject.visit
        self._is_shut_off = not self._subject.visit.scenario.steps and bool(in_front(page.layout).viewport.dialog)
        chosen = self._queue.choose(in_reach(page), None)
        shared = await self._queue.taken_by_others(chosen)
        hands = await self._place.go_to(()) if any(each not in shared for _, each in chosen) else None
        locators = [each.element.locator for _, each in chosen]
        if hands and not all(await hands.call("identify", locators)) and await self._place.scroll_through():
            hands = await self._place.go_to(())
        await self._queue.add(hands, (), chosen, page.layout.elements, shared)

    def _condition(self, path: Path, made: Made | None = None) -> Condition:
        own = made.steps if made else (StateStep(tap=path[-1].in_steps),)
        steps = self._steps[path] = (*self._steps[path[:-1]], *own)
        failed = made.failed if made else ()
        return Condition(_kind(path), way_to(path) + FAILED_WRITE * bool(failed), steps, replies=failed)

    def _not_tried(self, path: Path, why: str) -> TriedState:
        return TriedState(replace(self._condition(path), steps=()), not_tried=why, control=path[-1].target)

    async def _try(self, path: Path) -> TriedState:
        if isinstance(made := await self._place.make(path, self._dead), str):
            return self._not_tried(path, made)
        if "strayed" in made.effects:
            return self._not_tried(path, "A tap on it goes to the control beside it.")
        move, condition = path[-1], self._condition(path, made)
        tried = TriedState(condition, outcome=_outcome(made), control=move.target)
        error, is_blank = verdicts.own_error(self._subject, made), verdicts.is_blank(made)
        if (error or is_blank) and (error in self._confirmed or await verdicts.recurs(self._subject, path, error)):
            self._confirmed |= {error} if error else set()
            where = await thrown.located(self._place.hands.subject, error) if error else (None, [])
            return await self._at_fault(path, replace(tried, outcome="threw"), where, blanked=is_blank)
        goes_on = self._goes_on_filled(path, made)
        judged = await self._judge(path, made, condition)
        if judged:
            tried = replace(tried, sample=judged.tried.sample, view=judged.tried.view)
        if tried.outcome == "idle" and move.may_be_dead and not made.effects:
            tried = replace(tried, outcome=await self._second_look(path, made))
        if goes_on or (tried.outcome == "nothing" and move.how == "tap" and made.reached.empty_fields):
            self._queue.waiting.appendleft((*path[:-1], replace(move, how="filled")))
            tried = replace(tried, outcome="idle") if tried.outcome == "nothing" else tried
        if tried.outcome == "nothing" and verdicts.may_have_no_work(move):
            return replace(tried, outcome="idle")
        if tried.outcome == "nothing" and not made.reached.submits:  # that its fields were filled is beside the point
            tried = replace(tried, condition=self._condition((*path[:-1], replace(move, how="tap"))))
        keys = await self._by_keys(path, made, judged)
        if tried.outcome == "nothing" or keys.fails or keys.dialog or made.told_of_failure is False:
            return await self._at_fault(path, tried, keys=keys, told=made.told_of_failure)
        return tried

    def _goes_on_filled(self, path: Path, made: Made) -> bool:
        """A dialog may have fields and a button for them, but no form."""
        reached, move = made.reached, path[-1]
        stays = not (made.seen.floats or made.seen.frees_page or self._place.has_closed(made.seen))
        is_its_action = reached.in_dialog and move.is_plain and stays and reached.empty_fields > 0
        return move.how == "tap" and (is_its_action or (reached.submits and reached.fields > 0))

    async def _judge(self, path: Path, made: Made, condition: Condition) -> _Shown | None:
        """What an earlier try has added in the same place is not judged again."""
        seen, hands = made.seen, self._place.hands
        if self._is_shut_off and seen.frees_page and "left" not in made.effects:
            return await self._judge_page_behind(path, condition)
        if "left" in made.effects or not (seen.adds or seen.fades) or self._place.has_closed(seen):
            return None
        if known := self._judged.get(seen.digest):
            return replace(known, tried=TriedState(condition))
        rules = state_rules() if seen.adds else rules_judging("contrast")
        # What a page shows of a failure that we made up is no leak of its own.
        rules = [each for each in rules if not (each is leaked_value and made.failed)]
        rules = [each for each in rules if AXE not in each.needs or seen.has_new_markup or seen.floats]
        await hands.call("mark", mark := new_mark())
        await hands.tab.hooks("freeze")
        judged = await judge(hands.subject, condition, rules, part=mark)
        if len(path) < DEEPEST and not (path[-1].is_last or made.failed):
            chosen = self._queue.choose(judged.added, seen.texts[:3])
            await self._queue.add(hands, path, chosen, judged.page.layout.elements)
        self._judged[seen.digest] = known = _Shown(judged.tried, [each for each, _ in judged.added])
        return known

    async def _judge_page_behind(self, path: Path, condition: Condition) -> _Shown:
        """The first way out of a dialog that comes with the page, such as one about cookies, leads to all of it."""
        self._is_shut_off, hands = False, self._place.hands
        await hands.tab.hooks("freeze")
        judged = await judge(hands.subject, condition, state_rules())
        await self._queue.add(hands, path, self._queue.choose(judged.added, None), judged.page.layout.elements)
        return _Shown(judged.tried, [])

    async def _second_look(self, path: Path, made: Made) -> Outcome:
        """For a button that seems to have done nothing."""
        place = self._place
        has_effect = await place.hands.had_effect(made)
        place.disturb()
        if has_effect:
            return "changed"
        if made.errors or verdicts.lacks_scripts(self._subject):
            return "idle"
        if not place.has_tapped_only(path, self._dead):
            await place.close()
            if isinstance(again := await place.make(path), str):
                return "idle"
            return await self._second_look(path, again) if _outcome(again) == "idle" else "changed"
        if await place.hands.has_painted(made):
            return "changed"
        beside = self._queue.neighbours(replace(path[-1], how="tap"))
        if await verdicts.works_after(place, path, [each for each in beside if (*path[:-1], each) not in self._dead]):
            return "idle"
        self._dead.add(path)
        return "nothing"

    async def _by_keys(self, path: Path, made: Made, judged: _Shown | None) -> ByKeys:
        """For what opens something, and for any control that the browser does not give its keys to."""
        move, seen = path[-1], made.seen
        is_keyed = move.is_native and seen.is_on_click and not (seen.floats or seen.is_modal)
        opens = made.opened_at_once and not (seen.is_tip or is_keyed)
        works = opens or not (move.is_native or made.is_unchanged or seen.adds)
        is_due = move.how == "tap" and not (move.is_last or move.is_typed_into or made.reached.submits)
        if not (self._subject.plan.keyboard and is_due and works) or made.effects & {"left", "held", "asked"}:
            return ByKeys()
        if not (made.reached.takes_tab or seen.is_modal or seen.floats):
            return ByKeys()
        sample, added = (judged.tried.sample, judged.added) if judged else (None, [])
        lacks_roles = sample is not None and any(each.rule == missing_role.id for each in sample.suspects)
        has_items = not lacks_roles and any(
            each.control and each.control.enabled and each.control.semantic for each in added
        )
        keys = await use_keys(self._place, path, made, self._save, has_items=has_items)
        return keys if keys.dialog is None or keys.dialog.picture else replace(keys, dialog=None)

    async def _at_fault(
        self,
        path: Path,
        tried: TriedState,
        error: tuple[Thrown | None, list[SourceLocation]] = (None, []),
        *,
        blanked: bool = False,
        keys: ByKeys | None = None,
        told: bool | None = None,
    ) -> TriedState:
        """Pictures the control before it is used, and looks up its source."""
        keys, label, locator = keys or ByKeys(), tried.condition.label, path[-1].target.locator
        if keys.dialog:
            await self._place.go_to(path)
            await self._look_up(Question(keys.dialog.target.locator, rule=ANY_RULE, state=label))
        hands = await self._place.go_to(path[:-1])
        use = Use(error=error[0], blanked=blanked, keys_fail=keys.fails, dialog=keys.dialog, told_of_failure=told)
        if not isinstance(await hands.reach(path[-1], len(path) - 1), str):
            await conceal_secrets(hands.subject)
            rect = Box(*await hands.call("box"))
            use = replace(use, picture=(await Screenshot.of(hands.tab)).stored(rect, self._save))
            await self._look_up(Question(locator, rule=ANY_RULE, state=label))
        if error[1] and (lookup := await hands.subject.get(sources.PROBE)):
            lookup.add(Question(locator, rule=control_throws.id, state=label), error[1])
        return replace(tried, use=use)

    async def _look_up(self, question: Question) -> None:
        now = self._place.hands.subject.afresh(same_markup=False)
        await keep_waived(now)
        if lookup := await now.get(sources.PROBE):
            await lookup.ask([question])


async def _gather(subject: Subject) -> list[TriedState]:
    return await _Exploring(subject).run()


STATE = State(
    phase=Phase.REVISITS,
    gather=_gather,
    store=storing("opened", "hover"),
    in_background=True,
    runs_in=lambda plan, setup: plan.explore and narrowest_and_widest(plan, setup),
)
