"""What breaks at other widths than the cells' own. The rules are those of a cell, and a defect keeps its rule's id."""

from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.measure.overflow import sideways_overflow
from uxgauge.model.element import Element
from uxgauge.model.scores import Defect, Level, SweepResult
from uxgauge.model.screen import Screen, lineage
from uxgauge.rules import clipping, distortion
from uxgauge.rules.catalog import swept_rules
from uxgauge.rules.rule import Hit, Rule
from uxgauge.rules.samples import confirmed, screen_of
from uxgauge.rules.wording import named

REFLOW_WIDTH = 320
"""WCAG 2.2, 1.4.10: content must fit this width, which is a window of 1280 px at 400% zoom."""
NARROWEST_PHONE = 360
"""Hardly a phone in use is narrower. What fails only below it misses WCAG, but few would ever see it."""
_TABLE_ROLES = frozenset({"table", "grid", "row", "cell", "gridcell", "columnheader", "rowheader"})


def judge_sweep(screen: Screen) -> SweepResult | None:
    """None if this cell was not swept. The defects are in the order of their ranges, and have no price yet."""
    if (sweep := screen.layout.sweep) is None:
        return None
    return SweepResult(sweep.widths, sweep.tried, tuple(sorted(_defects(screen), key=lambda each: each.widths or ())))


def _defects(cell: Screen) -> Iterator[Defect]:
    rules = {rule.id: rule for rule in swept_rules()}
    for sample in cell.layout.sweep.samples if cell.layout.sweep else ():
        screen = screen_of(sample, cell)
        for suspect, hit in confirmed(sample, screen, rules.values()):
            if widths := suspect.widths:
                rule = rules[suspect.rule]
                level, standard = _level(rule, hit, screen, widths)
                message = _message(rule, hit, screen, widths) + standard
                cause = f"{widths[0]}-{widths[1]} {hit.cause}"
                yield rule.defect(replace(hit, message=message, widths=widths, level=level, cause=cause), screen)


def _level(rule: Rule[Screen], hit: Hit, screen: Screen, widths: tuple[int, int]) -> tuple[Level | None, str]:
    """A lower level for what only the narrowest windows show, and a sentence on the standard where one is missed."""
    first, last = widths
    is_exempt = rule is clipping.horizontal_overflow and _is_table(hit, screen)  # a table needs its two dimensions
    misses_reflow = first <= REFLOW_WIDTH <= last and not is_exempt and rule is not distortion.broken_words
    misses_reflow &= hit.level != "advice"
    level = hit.level if last >= NARROWEST_PHONE else "fault" if misses_reflow else "advice"
    return level, f" WCAG 1.4.10 asks that a page fits {REFLOW_WIDTH} px." if misses_reflow else ""


def _is_table(hit: Hit, screen: Screen) -> bool:
    around = lineage(screen.elements, hit.where) if isinstance(hit.where, Element) else ()
    return any(each.role in _TABLE_ROLES for each in around)


def _name(hit: Hit, screen: Screen) -> str:
    if not isinstance(element := hit.where, Element):
        return "the page"
    if _is_table(hit, screen):
        return "the table"
    return named(element) if element.text or element.control or element.media else element.locator


def _message(rule: Rule[Screen], hit: Hit, screen: Screen, widths: tuple[int, int]) -> str:
    first, last = widths
    what = hit.message.removesuffix(".")
    if rule is clipping.horizontal_overflow and (overflow := sideways_overflow(screen)):
        what = f"{_name(hit, screen)} runs {overflow.width - overflow.window_width:.0f} px past the screen"
    elif what.startswith("The "):
        what = "t" + what[1:]
    if first == last:
        return f"At {first} px, {what}."
    return f"From {first} to {last} px, {what} (measured at {screen.viewport.box.width:.0f} px)."
