"""Loads the page again with each change to its replies, and judges what comes of it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.errors import Errors, PageError
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.settle import route_of
from uxgauge.capture.web.loading.visit import MEASURING_SECONDS
from uxgauge.capture.web.page.scripts import page_function
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject, once_a_scenario, with_variants
from uxgauge.capture.web.probes.sources import probe as sources
from uxgauge.capture.web.states.data.aftermath import OURS, aftermath, has_lost_text, telling_error
from uxgauge.capture.web.states.data.empty import emptied
from uxgauge.capture.web.states.data.failing import failures
from uxgauge.capture.web.states.data.long import lengthened
from uxgauge.capture.web.states.data.shown import Shown
from uxgauge.capture.web.states.judging import Judged, judge, try_state
from uxgauge.capture.web.states.replies import replies_in
from uxgauge.capture.web.states.revisit import revisit
from uxgauge.capture.web.states.state import State, storing
from uxgauge.capture.web.states.thrown import located, words_of
from uxgauge.measure.dialog import in_front
from uxgauge.model.errors import MeasureError, StepFailed
from uxgauge.model.screen import Sample, Screen, Suspect, TriedState
from uxgauge.model.states import Condition, ReplyChange, Thrown
from uxgauge.model.wording import counted, in_words, shortened
from uxgauge.rules import space
from uxgauge.rules.catalog import rules_judging, state_rules
from uxgauge.rules.clipping import truncated_text
from uxgauge.rules.data_states import blank_state, silent_failure
from uxgauge.rules.facts import AXE, TREE
from uxgauge.rules.leaks import leaked_value
from uxgauge.rules.rule import Rule
from uxgauge.rules.samples import without_pixels, worst_hits
from uxgauge.rules.traits import Question

MOST_FAILURES = 6
MOST_NAMED = 2
_PASSING = Path(__file__).with_name("passing.js")
_OF_AN_EMPTY_STATE = (space.no_start, space.busy_empty_state)


@dataclass(frozen=True)
class _AtRest:
    shown: Shown
    url: str
    errors: frozenset[str]
    keys: frozenset[str]
    """The identities of its elements."""


async def _at_rest(subject: Subject) -> _AtRest | None:
    """None for a page that has fetched no JSON."""
    if not (subject.visit and replies_in(subject.visit.recording)) or subject.visit.scenario.is_variant:
        return None
    errors = frozenset(map(words_of, await Errors.so_far(subject.tab)))
    keys = frozenset(each.identity for each in (await subject.get(layout.PROBE)).layout.elements)
    return _AtRest(await Shown.of(subject.tab), subject.tab.page.url, errors, keys)


PROBE = Probe(phase=Phase.READS, gather=_at_rest, runs_in=with_variants)


async def _gather(subject: Subject) -> list[TriedState]:
    """Each request fails in the widest cell. The narrowest tries one, for the look of the message."""
    if not (subject.visit and (rest := await subject.get(PROBE))):
        return []
    replies, tried = replies_in(subject.visit.recording), []
    if changes := await asyncio.to_thread(emptied, replies, rest.shown):
        lists = [each for each in changes if [] in each.set.values()]
        tried.append(
            await _try(subject, rest, Condition("data", f"With no rows from {_named(lists)}", replies=changes))
        )
    if changes := await asyncio.to_thread(lengthened, replies, rest.shown):
        condition = Condition("data", f"With long values from {_named(changes)}", replies=changes)
        tried.append(await _try(subject, rest, condition, is_long=True))
    failing = await asyncio.to_thread(failures, replies, rest.shown)
    for at, change in enumerate(failing if once_a_scenario(subject.plan, subject.setup) else failing[:1]):
        condition = Condition("data", f"When {_named([change])} answers {change.status}", replies=(change,))
        if at < MOST_FAILURES:
            tried.append(await _try(subject, rest, condition))
        else:
            tried.append(TriedState(condition, not_tried=f"Only {MOST_FAILURES} requests of a page are made to fail."))
    return tried


def _named(changes: Sequence[ReplyChange]) -> str:
    names = [shortened(each.name, 80) for each in changes]
    return in_words(
        names[:MOST_NAMED] + [counted(len(names) - MOST_NAMED, "other request")] * (len(names) > MOST_NAMED)
    )


async def _try(subject: Subject, rest: _AtRest, condition: Condition, *, is_long: bool = False) -> TriedState:
    async def prepare(tab: Tab) -> None:
        if condition.replies[0].status:
            await tab.page.context.add_init_script(f"{page_function(_PASSING)}()")

    try:
        async with (
            asyncio.timeout(MEASURING_SECONDS),
            revisit(subject, replies=condition.replies, prepare=prepare) as again,
        ):
            assert again.visit
            if not again.visit.changes.made:
                return TriedState(condition, not_tried="The reply did not come the same way again.")
            if is_long:
                return await try_state(
                    again, condition, [each for each in rules_judging("fit") if each is not truncated_text]
                )
            return await _without_data(again, rest, condition)
    except (MeasureError, Error, TimeoutError) as error:
        needs_data = isinstance(error.__cause__, StepFailed)
        return TriedState(
            condition,
            not_tried="The scenario's steps need the usual data." if needs_data else "The page did not load again.",
        )


async def _without_data(again: Subject, rest: _AtRest, condition: Condition) -> TriedState:
    tab, has_failed = again.tab, bool(condition.replies[0].status)
    now = await Shown.of(tab)
    error = telling_error([each for each in await Errors.so_far(tab) if words_of(each) not in rest.errors])
    thrown = await _located(again, error, condition) if error else None
    after = aftermath(rest.shown, now, await _passing(tab) if has_failed else (), thrown, has_failed=has_failed)
    judged = await judge(again, condition, _rules(with_axe=not now.things <= rest.shown.things))
    judged = replace(judged, tried=_due_to_data(judged, rest, has_failed=has_failed))
    tried = judged.tried
    if route_of(tab.page.url) != route_of(rest.url) and after.left != "nothing":
        return replace(tried, outcome="left", sample=None)
    if not has_lost_text(rest.shown, now):  # it had the data from elsewhere
        return tried
    if not has_failed and after.left in ("little", "headings") and not thrown and after.says != "loading":
        tried = _as_empty_state(judged)
    return replace(tried, aftermath=after, outcome="threw" if thrown else "seen")


async def _located(again: Subject, error: PageError, condition: Condition) -> Thrown:
    thrown, places = await located(again, error)
    if lookup := await again.get(sources.PROBE):
        for rule in (blank_state, silent_failure):
            lookup.add(Question(condition.replies[0].name, rule=rule.id, state=condition.label), places)
    return thrown


def _rules(*, with_axe: bool) -> list[Rule[Screen]]:
    """axe is slow to load, and has little to say of a page that has no new control or picture."""
    return [each for each in state_rules() if with_axe or not (AXE in each.needs or TREE in each.needs)]


async def _passing(tab: Tab) -> list[str]:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(await tab.page.evaluate("[...(window[Symbol.for('uxgauge said')] ?? [])]"), list[str])
    return []


def _due_to_data(judged: Judged, rest: _AtRest, *, has_failed: bool) -> TriedState:
    """Other data can move what was there before, but no more. And a page may quote our failure as it came."""
    if (sample := judged.tried.sample) is None:
        return judged.tried
    texts = (
        each for each in judged.page.layout.elements if has_failed and each.text and OURS.search(each.text.content)
    )
    ours, of_fit = {(leaked_value.id, each.identity) for each in texts}, {each.id for each in rules_judging("fit")}
    new = (each for each in sample.suspects if each.rule in of_fit or each.key not in rest.keys)
    suspects = tuple(each for each in new if (each.rule, each.key) not in ours)
    return replace(judged.tried, sample=replace(sample, suspects=suspects))


def _as_empty_state(judged: Judged) -> TriedState:
    """The lists were most of the content. The rules for an empty state need the whole screen."""
    tried, whole = judged.tried, in_front(judged.page.layout)
    screen = without_pixels(whole)
    hits = worst_hits(
        Screen(cell=screen.cell, layout=whole, shot="", picture=screen.picture, kind="empty"), _OF_AN_EMPTY_STATE
    )
    if not (hits and tried.view):
        return tried
    own = tried.sample or Sample(replace(whole, views=(tried.view,), violations=()), ())
    laid_out = replace(own.layout, elements=whole.elements)
    return replace(tried, sample=Sample(laid_out, (*own.suspects, *(Suspect(*name) for name in hits)), "empty"))


STATE = State(phase=Phase.REVISITS, gather=_gather, store=storing("data"), runs_in=with_variants)
