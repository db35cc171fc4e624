"""Where focus goes next: along the page, and into and out of dialogs."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from msgspec.structs import replace

from uxgauge.model.keyboard import Dialog, Stop, Target
from uxgauge.model.screen import Screen
from uxgauge.model.wording import shortened
from uxgauge.rules.facts import KEYBOARD
from uxgauge.rules.keyboard.stops import a_stop, counts, facts_of, hit_on, name_of, probed
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.samples import in_state
from uxgauge.rules.traits import IN_MARKUP, NEEDS_MARKUP, Question, Sources
from uxgauge.rules.use import uses

FOCUS_ORDER = "WCAG 2.2, 2.4.3 Focus Order"
ALIGNED = Threshold(4, "Stops whose edges or middles are within this many pixels are in one column or one row")
SHORTEST_RUN = Threshold(3, "A row or a column needs this many stops to have an order. Two may swap places")
_FIELDS = ("input", "select", "textarea")


def _in_row(one: Stop, other: Stop) -> bool:
    return abs(one.box.centre[1] - other.box.centre[1]) <= ALIGNED and not one.box.grown(-1, 0) & other.box


def _in_column(one: Stop, other: Stop) -> bool:
    return abs(one.box.x - other.box.x) <= ALIGNED and not one.box.grown(0, -1) & other.box


def _comes_before(one: Stop, other: Stop) -> bool:
    """To a reader: it is above the other, or before it in its line."""
    a, b = one.box, other.box
    if a.y < b.centre[1] < a.bottom or b.y < a.centre[1] < b.bottom:
        return a.x >= b.right - 1 if one.right_to_left else a.right <= b.x + 1
    return a.bottom <= b.y + 1


def _jumps_ahead(stops: Sequence[Stop]) -> Iterator[tuple[Stop, Stop, bool]]:
    """Each stop that its tabindex puts before one that a reader meets first, and whether the two belong together."""
    for at, stop in enumerate(stops):
        if not stop.tabindex:
            continue
        passed = [
            each
            for each in stops[at + 1 :]
            if each.scroll_group == stop.scroll_group
            and each.tabindex != stop.tabindex
            and _comes_before(each, stop)
            and (each.box.bottom > stop.box.y + 1 or (each.box.x < stop.box.right and stop.box.x < each.box.right))
        ]
        fields = [each for each in passed if each.tag in _FIELDS and each.form == stop.form]
        if passed:
            yield stop, (fields or passed)[0], bool(fields)


def _runs_backwards(stops: Sequence[Stop]) -> Iterator[tuple[Stop, Stop, bool]]:
    """For each row or column of like stops, the first step against its direction, and whether they are fields."""

    def line_of(pair: tuple[Stop, Stop]) -> str:
        one, other = pair
        is_alike = one.tag == other.tag or (one.tag in _FIELDS and other.tag in _FIELDS)
        if one.scroll_group != other.scroll_group or one.tabindex or other.tabindex or not is_alike:
            return ""
        return "row" if _in_row(one, other) else "column" if _in_column(one, other) else ""

    for line, run in groupby(pairwise(stops), line_of):
        steps = list(run)
        if line and len(steps) + 1 >= SHORTEST_RUN:
            yield from [(one, other, one.tag in _FIELDS) for one, other in steps if _comes_before(other, one)][:1]


def _fields(*tops: float, **more: Any) -> list[Stop]:
    return [a_stop(f"Field{top}", y=top, tag="input", **more) for top in tops]


@rule(
    "focus-order",
    "fault",
    standard=FOCUS_ORDER,
    needs=[KEYBOARD],
    thresholds=[ALIGNED, SHORTEST_RUN],
    fix="Put the markup in the order in which it is shown, and do not reorder it with CSS.",
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    fires={
        'The last field of a form has tabindex="1"': lambda: probed(*_fields(200, tabindex=1), *_fields(0, 100)),
        "CSS shuffles three fields": lambda: probed(*_fields(0, 200, 100)),
    },
    passes={
        "Two columns, one after the other": lambda: probed(*_fields(0, 100, 200), *_fields(0, 100, 200, x=200)),
        "Two buttons that CSS swaps": lambda: probed(a_stop("Save", x=200), a_stop("Cancel")),
    },
)
def focus_order(screen: Screen) -> Iterator[Hit]:
    """Tab goes against the order in which the controls are shown.

    Either a positive `tabindex` puts a stop before one above it, or Tab steps backwards within a row or a column of
    like controls. It is a fault where it passes over a form's fields. Among links and buttons it is advice, since their
    order may not matter.
    """
    stops = [stop for stop in facts_of(screen).stops if stop.scroll_group is not None]
    for stop, passed, among_fields in (*_jumps_ahead(stops), *_runs_backwards(stops)):
        if counts(screen, stop.target) and counts(screen, passed.target):
            why = f', because of tabindex="{stop.tabindex}"' if stop.tabindex else ""
            yield hit_on(
                screen,
                stop.target,
                f"{name_of(stop.target)} gets focus before {name_of(passed.target)}, which is shown before it{why}.",
                cause="tabindex" if stop.tabindex else "",
                fix="Remove the positive tabindex, and put the markup in the order shown." if stop.tabindex else "",
                level=None if among_fields else "advice",
            )


def _opened(**more: Any) -> Screen:
    return probed(dialogs=(Dialog(target=Target("#confirm", name="Delete it?"), **{"took_focus": True, **more}),))


def _dialog_faults(dialog: Dialog) -> Iterator[tuple[str, str, str]]:
    """What is wrong, how to say it, and how to fix it."""
    native = "A <dialog> that is opened with showModal() does this by itself."
    if not dialog.took_focus:
        yield "in", "opens, and focus stays behind it", f"Move focus into it when it opens. {native}"
    if dialog.leaks_to is not None:
        behind = f'"{shortened(dialog.leaks_to, 32)}"' if dialog.leaks_to else "the page"
        yield "stays", f"lets Tab out to {behind} behind it", f"Make the page inert while it is open. {native}"
    if dialog.returned_focus is False:
        yield "back", "closes, and focus is lost", f"Give focus back to the control that opened it. {native}"


@rule(
    "dialog-focus",
    "fault",
    standard=FOCUS_ORDER,
    needs=[KEYBOARD],
    fix="Use a <dialog>, and open it with showModal().",
    # A dialog that only a flow opens is not looked up.
    sources=Sources(likely=lambda screen: (Question(each.target.locator) for each in facts_of(screen).dialogs)),
    repair=NEEDS_MARKUP,
    fires={
        "Focus stays on the button that opened it": lambda: _opened(took_focus=False),
        "Tab reaches a link behind it": lambda: _opened(leaks_to="Home"),
        "Nothing has focus once it has closed": lambda: _opened(returned_focus=False),
    },
    passes={"Focus moves in, stays in and returns": lambda: _opened(returned_focus=True)},
)
def dialog_focus(screen: Screen) -> Iterator[Hit]:
    """Focus does not move into a modal dialog, does not stay in it, or is lost when it closes.

    It applies to the dialogs that exploring opens, and to those of a scenario's or a flow's steps. A flow's dialog is
    closed by its own steps, and the others with Escape. Focus may return to any element, and is not expected to if the
    opener has gone. A menu or a list is no dialog, even with `aria-modal`.
    """
    found: dict[str, Hit] = {}
    of_steps = (*facts_of(screen).dialogs, *(each for flow in screen.flows for each in flow.dialogs))
    explored = ((use.dialog, state) for state, use in uses(screen) if use.dialog)
    for dialog, state in (*((each, None) for each in of_steps), *explored):
        target = dialog.target
        name = f'The dialog "{shortened(target.name, 32)}"' if target.name else "A dialog"
        for fault, words, fix in _dialog_faults(dialog):
            key = f"{target.key or target.locator} {fault}"
            hit = hit_on(screen, replace(target, key=key), f"{name} {words}.", dialog.picture, fix=fix)
            found.setdefault(key, in_state(hit, state) if state else hit)
    yield from found.values()
