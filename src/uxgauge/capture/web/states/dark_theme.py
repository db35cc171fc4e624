"""The page's dark theme, where it has one: by the user's preference, or by a switch of its own."""

import re
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.scenario_setup import store_switch
from uxgauge.capture.web.loading.stillness import finish_animations
from uxgauge.capture.web.probes.probe import Phase, Subject, with_variants
from uxgauge.capture.web.probes.style_tree import read_style_tree
from uxgauge.capture.web.states.judging import try_state
from uxgauge.capture.web.states.restyling import DARK_THEME
from uxgauge.capture.web.states.revisit import revisit
from uxgauge.capture.web.states.state import State, storing
from uxgauge.model.errors import MeasureError
from uxgauge.model.screen import TriedState
from uxgauge.model.states import Condition
from uxgauge.rules.catalog import rules_judging

LABEL = "In the dark theme"
PREFERRED = Condition("theme", LABEL, theme="dark")
MOSTLY = 0.5
_PLAIN_KEY = re.compile(r"[A-Za-z_.:-]{1,60}")


class _Look(Struct, frozen=True):
    dark: float
    """The share of the screen."""
    colors: int


class _Asked(Struct, frozen=True):
    """Where the page's scripts have looked for the user's wish. It comes from their world, so it is only a claim."""

    media: bool = False
    keys: tuple[str, ...] = ()
    """Of storage."""


async def _gather(subject: Subject) -> list[TriedState]:
    assert subject.visit
    if subject.cell.theme == "dark" or subject.visit.scenario.is_variant:
        return []
    light, asked = await _look(subject.tab), await _asked(subject.tab)
    tried = await (_by_loading(subject, light, PREFERRED) if asked.media else _by_preference(subject, light))
    if tried is None and light.dark < 1:
        tried = await _by_switch(subject, light, asked)
        if (tried is None or tried.sample) and (stored := _stored_switch(asked)):  # a script may paint the rest
            tried = await _by_loading(subject, light, stored) or tried
    return [tried] if tried else []


async def _look(tab: Tab) -> _Look:
    return msgspec.convert(await tab.call(DARK_THEME, "look"), _Look)


async def _asked(tab: Tab) -> _Asked:
    with suppress(Error, msgspec.ValidationError):
        return msgspec.convert(await tab.page.evaluate("window[Symbol.for('uxgauge theme')]"), _Asked)
    return _Asked()


async def _judged(subject: Subject, condition: Condition, *, same_markup: bool = True) -> TriedState:
    tried = await try_state(subject, condition, rules_judging("contrast"), same_markup=same_markup)
    if subject.plan.style_trees and not tried.sample:
        return replace(tried, style_tree=await read_style_tree(subject.tab))
    return tried


async def _by_preference(subject: Subject, light: _Look) -> TriedState | None:
    """A page that changes only some colours may leave light text on white. If it does not, it has no dark theme."""
    tab, own = subject.tab, subject.tab.setup
    try:
        await tab.page.emulate_media(color_scheme="dark")
        tab.setup = replace(own, theme="dark")
        if (look := await _look(tab)) == light:
            return None
        tried = await _judged(subject, PREFERRED)
        return tried if tried.sample or look.dark > light.dark else None
    finally:
        tab.setup = own
        await tab.page.emulate_media(color_scheme="light")
        await finish_animations(tab)


async def _by_loading(subject: Subject, light: _Look, condition: Condition) -> TriedState | None:
    """A script may ask for the user's wish only once, and what it does then can be seen only by loading."""
    setup = replace(subject.setup, theme=condition.theme or "light")
    try:
        async with revisit(subject, setup=setup, prepare=lambda tab: store_switch(tab, condition.switch)) as again:
            if (await _look(again.tab)).dark <= light.dark:
                return None
            return await _judged(again, condition, same_markup=False)
    except (MeasureError, Error):
        return None if condition.switch else TriedState(condition, not_tried="The page did not load again.")


def _stored_switch(asked: _Asked) -> Condition | None:
    """The value is a guess, which holds if the page then turns dark."""
    for key in (each for each in asked.keys if _PLAIN_KEY.fullmatch(each)):
        value = "true" if re.search("dark|night", key, re.IGNORECASE) else "dark"
        return Condition("theme", LABEL, switch=f'localStorage[{key}="{value}"]')
    return None


async def _by_switch(subject: Subject, light: _Look, asked: _Asked) -> TriedState | None:
    """A library's style sheet may have a dark theme that the page never offers, so the page must show that it does."""
    tab = subject.tab
    if not (asked.keys or await tab.call(DARK_THEME, "hasThemeControl")):
        return None
    for switch in await tab.call(DARK_THEME, "switches"):
        try:
            await tab.call(DARK_THEME, "turnOn", switch)
            if (await _look(tab)).dark > max(light.dark, MOSTLY if light.dark else 0):
                return await _judged(subject, Condition("theme", LABEL, switch=switch))
        finally:
            await tab.call(DARK_THEME, "turnOff")
    return None


STATE = State(phase=Phase.RESIZES, gather=_gather, store=storing("theme"), runs_in=with_variants)
