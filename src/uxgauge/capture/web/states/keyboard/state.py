"""Where Tab leads, and what a user sees of it. It runs in one cell of a scenario, and its facts hold for all."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge import runfolder
from uxgauge.capture.web.browser.protocol.world import World
from uxgauge.capture.web.probes import ignored, layout
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject, once_a_scenario
from uxgauge.capture.web.probes.sources import probe as sources
from uxgauge.capture.web.states.keyboard import loops
from uxgauge.capture.web.states.keyboard.arrows import Search
from uxgauge.capture.web.states.keyboard.covers import passing_covers
from uxgauge.capture.web.states.keyboard.dialogs import DialogWatch
from uxgauge.capture.web.states.keyboard.focus import JS, Focus, Handle
from uxgauge.capture.web.states.keyboard.indicators import MOST_LOOKS, Indicators
from uxgauge.capture.web.states.keyboard.naming import Targets
from uxgauge.capture.web.states.keyboard.pictures import Screenshot, numbered
from uxgauge.capture.web.states.keyboard.rings import Rings
from uxgauge.capture.web.states.keyboard.untouched import Untouched
from uxgauge.capture.web.states.keyboard.walk import Walk
from uxgauge.capture.web.states.state import State
from uxgauge.config.plan import Plan, Setup
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import METHOD, Covering, Keyboard, Loop, Picture, Stop, Target, Unreached
from uxgauge.model.wording import counted
from uxgauge.runfolder import StoredCell

MOST_LOOPS = 5
MOST_UNREACHED = 100
MOST_UNREACHED_PICTURES = 12
FEWEST_OTHER_KEYS = 40
PROBING_SECONDS = 120


class _Caught(Struct, frozen=True):
    stops: list[Handle]
    around: loops.Surroundings
    picture: Picture | None
    way_out: str


class _Probing:
    def __init__(self, subject: Subject, focus: Focus, dialogs: DialogWatch, first: Targets) -> None:
        self._subject, self._focus, self._dialogs, self._first = subject, focus, dialogs, first
        self._save = numbered(subject.folder, subject.stem, "keyboard")
        self._untouched = Untouched(focus)
        self._rings = Rings(focus, numbered(subject.folder, subject.stem, "focused"), first, subject.plan)
        self._walk = Walk(focus, self._save, self._rings)
        self._indicators = Indicators(focus, self._save, self._untouched)
        self._caught: list[_Caught] = []
        self._popup: tuple[list[Handle], loops.Surroundings] | None = None

    async def run(self) -> Keyboard:
        """The arrow keys and then Escape come last, since they change or close what the scenario has opened."""
        walk, watch = self._walk, self._dialogs
        await self._untouched.picture()
        await watch.try_to_leave()
        is_free = await self._go_forward()
        if is_free:
            await walk.back()
        stops = [each for each in walk.stops + walk.only_backwards if not self._focus.described[each].is_behind_dialog]
        unreached = await self._unreached()
        await self._indicators.measure(filter(self._can_show_focus, stops))
        await self._focus.hook("resume")
        names = {each: described.name for each, described in self._focus.described.items()}
        names |= {each.cover: "" for each in walk.hidden.values() if each.cover not in names}
        targets = await self._targets(names | {handle: name for handle, name, _ in unreached})
        pictures = await self._pictures(
            [each for each, *_ in unreached if each in targets and not targets[each].listed]
        )
        unreached = await self._beyond_other_keys([each for each in unreached if each[0] in targets], stops)
        if self._popup and not self._popup[1].has_button:
            await self._popup[0][0].call("focus")
            await self._try_to_leave(*self._popup)
        await watch.close()
        unreached = [each for each in unreached if not await each[0].call("hasClosed")]
        passing = await passing_covers(self._focus, walk.hidden)
        walk.hidden = {stop: each for stop, each in walk.hidden.items() if each.cover not in passing}
        self._note_what_was_left_out(is_cut_short=is_free and not walk.went_round)
        if not is_free and not self._popup and self._caught[-1].around.controls_outside:
            self._subject.notes.append("Tab is caught in a loop, so the tab stops behind that are not checked.")
        return Keyboard(
            method=METHOD,
            stops=tuple(self._stop(each, targets) for each in stops if each in targets),
            loops=tuple(self._loop(each, targets) for each in self._caught if any(map(targets.get, each.stops))),
            unreached=tuple(Unreached(targets[each], why, pictures.get(each)) for each, _, why in unreached),
            dialogs=watch.dialogs,
        )

    def _can_show_focus(self, stop: Handle) -> bool:
        """Not one that Tab leaves under a cover, nor one whose icon ``--offline`` may have blocked."""
        hidden = self._walk.hidden.get(stop)
        lacks_icon = self._focus.described[stop].is_empty and self._focus.tab.failures.blocked
        return not lacks_icon and (hidden is None or hidden.backwards)

    async def _go_forward(self) -> bool:
        """Goes on past each loop that has a way out, as an editor has. Says whether it ended outside any loop."""
        while loop := await self._walk.forward():
            around = await loops.surroundings_of(loop)
            if around.is_popup:
                self._popup = loop, around
                return False
            if await self._try_to_leave(loop, around) in ("", "Shift+Tab") or len(self._caught) == MOST_LOOPS:
                return False
        return True

    async def _try_to_leave(self, loop: list[Handle], around: loops.Surroundings) -> str:
        now = await self._focus.current()
        picture = (await Screenshot.of(self._focus.tab)).stored(now.rect, self._save) if now else None
        key = await loops.way_out(self._focus, loop, around.text)
        self._caught.append(_Caught(loop, around, picture, key))
        return key

    async def _unreached(self) -> list[tuple[Handle, str, Any]]:
        went_round = self._walk.went_round and not self._caught
        return [
            (Handle(world, number), name, reason)
            for world in self._focus.entered
            for number, name, reason in await world.call(JS, "unreached", went_round, MOST_UNREACHED)
        ]

    async def _beyond_other_keys(
        self, unreached: list[tuple[Handle, str, Any]], stops: Sequence[Handle]
    ) -> list[tuple[Handle, str, Any]]:
        """Without the guard, an arrow key could move a card or choose a value for good, so none is pressed."""
        presses = 0 if self._subject.plan.allow_writes else max(FEWEST_OTHER_KEYS, self._walk.most_stops)
        passed = [each for each, _, why in unreached if why not in ("hidden-input", "drops-focus")]
        in_reach = set(passed) - await Search(self._focus, presses).out_of_reach(passed, stops)
        return [each for each in unreached if each[0] not in in_reach]

    async def _pictures(self, controls: Sequence[Handle]) -> dict[Handle, Picture]:
        pictures = {}
        for control in [each for each in controls if each.world is self._focus.worlds[0]][:MOST_UNREACHED_PICTURES]:
            rect = Box(*await control.call("scrollTo"))
            pictures[control] = (await Screenshot.of(self._focus.tab)).stored(rect, self._save)
        return pictures

    async def _targets(self, names: Mapping[Handle, str]) -> dict[Handle, Target]:
        """As the first layout named them. Only for elements that came later is the page read again."""
        by_world: dict[World, list[Handle]] = defaultdict(list)
        for handle in names:
            by_world[handle.world].append(handle)
        ids: dict[Handle, int] = {}
        for world, handles in by_world.items():
            numbers = [each.number for each in handles]
            ids.update(zip(handles, await world.backend_ids(JS, "elements", numbers), strict=True))
        first = self._first
        found = {each: first.get(ids[each], name) for each, name in names.items()}
        if self._subject.tab.guard.unanswered:  # what has appeared may be there only because its write has no answer
            return {each: target for each, target in found.items() if target and first.was_laid_out(ids[each])}
        if not all(found.values()):
            now = await Targets.now(self._subject.tab, await self._subject.get(ignored.PROBE))
            found = {each: target or now.get(ids[each], names[each]) for each, target in found.items()}
        return {each: target for each, target in found.items() if target}

    def _stop(self, handle: Handle, targets: Mapping[Handle, Target]) -> Stop:
        described, hidden = self._focus.described[handle], self._walk.hidden.get(handle)
        frame = self._focus.worlds.index(handle.world)
        return Stop(
            target=targets[handle],
            box=described.box.rounded(),
            scroll_group=f"{frame} {described.scroll_group}"
            if described.in_sight and handle not in self._walk.only_backwards
            else None,
            tag=described.tag,
            tabindex=described.tabindex,
            form="" if described.form is None else f"{frame} {described.form}",
            right_to_left=described.right_to_left,
            indicator=self._indicators.found.get(handle),
            focused=self._rings.pictures.get(handle),
            covering=Covering(by=targets[hidden.cover], backwards=hidden.backwards, picture=hidden.picture)
            if hidden and hidden.cover in targets
            else None,
        )

    def _loop(self, caught: _Caught, targets: Mapping[Handle, Target]) -> Loop:
        return Loop(
            targets=tuple(targets[each] for each in caught.stops if each in targets),
            way_out=caught.way_out,
            has_help=loops.offers_help(self._focus, caught.stops),
            is_editor=all(self._focus.described[each].is_editor for each in caught.stops),
            controls_outside=caught.around.controls_outside,
            picture=caught.picture,
        )

    def _note_what_was_left_out(self, *, is_cut_short: bool) -> None:
        notes, indicators, walk = self._subject.notes, self._indicators, self._walk
        if is_cut_short:
            notes.append(
                f"The keyboard tried the first {counted(len(walk.stops), 'tab stop')} and the last "
                f"{len(walk.only_backwards)}. Those between them are not checked."
            )
        if is_cut_short and indicators.tried:
            notes.append(f"Focus is checked on {indicators.tried} of the tab stops, for all that look like them.")
        if indicators.left_out:
            notes.append(
                f"Focus is pictured for the {MOST_LOOKS} commonest kinds of control, which leaves out "
                f"{counted(indicators.left_out, 'tab stop')}."
            )


async def _gather(subject: Subject) -> Keyboard | None:
    """A page that cannot be probed keeps all its other measurements."""
    try:
        async with asyncio.timeout(PROBING_SECONDS):
            first = Targets.of_page(await subject.get(layout.PROBE))
            facts = await _Probing(subject, await Focus.follow(subject.tab), await subject.get(PROBE), first).run()
    except (Error, TimeoutError):
        subject.notes.append(
            "The keyboard is not checked: the page navigated or stopped answering when Tab was pressed."
        )
        return None
    await sources.add_keyboard(subject, facts)
    return facts


async def _watch_dialogs(subject: Subject) -> DialogWatch:
    watch = DialogWatch(subject.tab, numbered(subject.folder, subject.stem, "dialog"))
    subject.step_watchers.append(watch.look)
    return watch


def _keep(subject: Subject, facts: Keyboard | None, cell: StoredCell) -> StoredCell:
    path = f"{runfolder.SCREENS}/{subject.stem}-keyboard.json"
    return replace(cell, keyboard=subject.write_json(path, facts) if facts else None)


def _is_due(plan: Plan, setup: Setup) -> bool:
    return plan.keyboard and once_a_scenario(plan, setup)


PROBE = Probe(phase=Phase.LOADED, gather=_watch_dialogs, runs_in=_is_due)
STATE = State(phase=Phase.OPERATES, gather=_gather, keep=_keep, runs_in=_is_due)
