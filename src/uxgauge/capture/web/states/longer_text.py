"""The page with longer words, as a translation makes them."""

from msgspec.structs import replace

from uxgauge.capture.web.probes.probe import Phase, Subject, with_variants
from uxgauge.capture.web.states.judging import try_state
from uxgauge.capture.web.states.restyling import LONGER_TEXT, lengthen
from uxgauge.capture.web.states.state import State, storing
from uxgauge.model.screen import TriedState
from uxgauge.model.states import Condition
from uxgauge.rules.catalog import rules_judging
from uxgauge.rules.clipping import truncated_text
from uxgauge.rules.distortion import broken_words

CONDITION = Condition("text", "With longer text, as in a translation", longer_text=True)


async def _gather(subject: Subject) -> list[TriedState]:
    assert subject.visit
    tab = subject.tab
    if subject.visit.scenario.is_variant:
        return []
    try:
        if not await lengthen(subject.visit):
            return []
        await tab.hooks("catchUp")  # a bar may move what no longer fits into a menu
        rules = [each for each in rules_judging("fit") if each not in (truncated_text, broken_words)]
        tried = await try_state(subject, CONDITION, rules, same_markup=True)
    finally:
        await tab.call(LONGER_TEXT, "restore")
        await tab.hooks("catchUp")
        await tab.hooks("freeze")
    return [replace(tried, advice_only=not await tab.call(LONGER_TEXT, "declaresLanguages"))]


STATE = State(phase=Phase.RESIZES, gather=_gather, store=storing("text"), runs_in=with_variants)
