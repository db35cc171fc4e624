"""What a user meets who has only a keyboard."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from msgspec.structs import replace

from uxgauge.measure.memo import per_screen
from uxgauge.model.element import Element
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Covering, Dialog, Indicator, Keyboard, Loop, Picture, Stop, Target, Unreached
from uxgauge.model.screen import Screen
from uxgauge.model.wording import counted, shortened
from uxgauge.rules.example_screens import button, on
from uxgauge.rules.facts import KEYBOARD
from uxgauge.rules.rule import Hit, Location, Threshold, rule
from uxgauge.rules.samples import in_state
from uxgauge.rules.traits import IN_MARKUP, NEEDS_MARKUP, Loss, Question, Remedy, Sources
from uxgauge.rules.use import uses

FOCUS_ORDER = "WCAG 2.2, 2.4.3 Focus Order"
ALIGNED = Threshold(4, "Stops whose edges or middles are within this many pixels are in one column or one row")
SHORTEST_RUN = Threshold(3, "A row or a column needs this many stops to have an order. Two may swap places")
_FIELDS = ("input", "select", "textarea")
_UNREACHED = {
    "tabindex": ("has a negative tabindex, so Tab passes it", 'Remove its tabindex="-1".'),
    "hidden-input": (
        "is the label of an input that is not rendered, so Tab passes it",
        "Hide the input with opacity: 0 or a visually-hidden class, not with display: none, and show its focus.",
    ),
    "group": (
        "is in a group of which no member takes focus",
        'Give the group\'s current member tabindex="0", and move among the members with the arrow keys.',
    ),
    "drops-focus": ("gives up focus as soon as it gets it", "Remove the script that calls blur() on it."),
    "skipped": ("is skipped by a script when Tab is pressed", "Let the browser move focus when Tab is pressed."),
}


def _facts(screen: Screen) -> Keyboard:
    return screen.keyboard or Keyboard()


@per_screen
def _elements(screen: Screen) -> dict[str, Element]:
    """By locator and by key. A label that stands in for its input has the input's locator and a key of its own."""
    return {name: each for each in screen.elements for name in (each.locator, each.identity)}


def _element(screen: Screen, target: Target) -> Element | None:
    return _elements(screen).get(target.key) or _elements(screen).get(target.locator)


def _counts(screen: Screen, target: Target) -> bool:
    """This cell shows it too, and nothing lies over it for good, which is another rule's fault."""
    element = _element(screen, target)
    return element.cover is None if element else not target.listed


def _stops(screen: Screen) -> list[Stop]:
    return [stop for stop in _facts(screen).stops if _counts(screen, stop.target)]


def _is_under_a_sibling(screen: Screen, stop: Stop) -> bool:
    """That may be meant, as with the faces of a card. Then the fault is that Tab goes there."""
    element = _element(screen, stop.target)
    is_covered = bool(element and element.cover and element.cover.kind == "sibling")
    return is_covered and stop.indicator is not None and not stop.indicator.in_sight


def _named(target: Target) -> str:
    return f'"{shortened(target.name, 32)}"' if target.name else f"the element {shortened(target.locator, 60)}"


def _hit(screen: Screen, target: Target, message: str, picture: Picture | None = None, **more: Any) -> Hit:
    place = Location(target.locator, target.key)
    if picture:
        return Hit(place, message, box=picture.box, picture=picture.image, picture_box=picture.frame, **more)
    element = _element(screen, target)
    return Hit(place, message, box=element.box.rounded() if element else None, **more)


def _stop(name: str = "Save", x: float = 16, y: float = 16, **more: Any) -> Stop:
    return Stop(target=Target(f"#{name.lower()}", name=name), box=Box(x, y, 80, 40), **more)


def _probed(*stops: Stop, **more: Any) -> Screen:
    return on(keyboard=Keyboard(stops=stops, **more))


def _caught(**more: Any) -> Screen:
    return _probed(loops=(Loop(targets=(_stop().target,), controls_outside=3, **more),))


def _opened(**more: Any) -> Screen:
    return _probed(dialogs=(Dialog(target=Target("#confirm", name="Delete it?"), **{"took_focus": True, **more}),))


def _unchanged_by_focus(screen: Screen) -> Iterator[Question]:
    for stop in _facts(screen).stops:
        if stop.indicator and not stop.indicator.changed_pixels:
            yield Question(stop.target.locator, (("outline", stop.target.locator, ""),) * stop.indicator.in_sight)


@rule(
    "invisible-focus",
    "fault",
    standard="WCAG 2.2, 2.4.7 Focus Visible",
    needs=[KEYBOARD],
    fix="Give it a visible :focus-visible style, such as outline: 2px solid, or stop removing its outline.",
    sources=Sources(likely=_unchanged_by_focus),
    repair=Remedy.FOCUS_RING,
    fires={
        "A button with outline: none": lambda: _probed(_stop(indicator=Indicator(changed_pixels=0))),
        "A link in a closed drawer": lambda: _probed(_stop(indicator=Indicator(changed_pixels=0, in_sight=False))),
    },
    passes={"A button that gets a shadow": lambda: _probed(_stop(indicator=Indicator(changed_pixels=480)))},
)
def invisible_focus(screen: Screen) -> Iterator[Hit]:
    """Tab gives an element focus, and nothing on the screen changes.

    The screen is pictured with focus on the element and without. Any change counts, also on another element. So does a
    change from the element's look before any focus, since a ring may stay when focus leaves. One stop is pictured for
    all with the same tag, classes and focus styles, and a second one before they are faulted. A text field passes by
    its caret, and the browser's own ring passes wherever nothing clips it. So does a control whose words or fill
    plainly change colour, or that gets an outline or a sharp shadow against a plain background. An open menu, list or
    dialog that holds focus itself needs no ring. A stop is out of sight in a closed box of which only the padding
    shows, on the back of a card, under a sibling, and in the part of a pinned bar that is off the screen.
    """
    for stop in _facts(screen).stops:
        if not (_counts(screen, stop.target) or _is_under_a_sibling(screen, stop)):
            continue
        if (indicator := stop.indicator) is None or indicator.changed_pixels:
            continue
        if indicator.in_sight:
            message = f"{_named(stop.target)} looks the same with keyboard focus as without; focus must be visible."
            yield _hit(screen, stop.target, message, indicator.picture, cause="indicator")
        else:
            message = f"{_named(stop.target)} gets keyboard focus while it cannot be seen; focus must be visible."
            fix = "Show it or its stand-in when it has focus. If it is closed, use visibility: hidden or inert."
            fix += " If it is in a pinned bar that is taller than the screen, let that bar scroll."
            yield _hit(screen, stop.target, message, indicator.picture, cause="out of sight", fix=fix)


def _covered_with_focus(screen: Screen) -> Iterator[Question]:
    for stop in _facts(screen).stops:
        if stop.covering:
            yield Question(stop.target.locator, (("pinned", stop.covering.by.locator, ""),))


@rule(
    "obscured-focus",
    "fault",
    standard="WCAG 2.2, 2.4.11 Focus Not Obscured (Minimum)",
    needs=[KEYBOARD],
    fix="Set scroll-padding on the page to the height of what is pinned, or close what floats when focus leaves it.",
    sources=Sources(likely=_covered_with_focus),
    repair=Remedy.SCROLL_PADDING,
    fires={"A link under a sticky header": lambda: _probed(_stop(covering=Covering(by=Target("header"))))},
    passes={"Nothing covers a stop": lambda: _probed(_stop())},
)
def obscured_focus(screen: Screen) -> Iterator[Hit]:
    """An element is wholly hidden by a pinned or floating one while it has keyboard focus.

    It is hidden if the screen looks the same without it. Both Tab and Shift+Tab are tried. Which stops come to lie
    under a bar depends on where the page happens to scroll, so each bar is one defect, at the first stop that it hides.
    A box passes if Escape closes it, if it goes by itself within 30 seconds, or if it is a toast with a button.
    """
    hidden: dict[Target, list[tuple[Stop, Covering]]] = {}
    for stop in _stops(screen):
        if stop.covering and _counts(screen, stop.covering.by):
            hidden.setdefault(stop.covering.by, []).append((stop, stop.covering))
    for cover, found in hidden.items():
        stop, covering = min(found, key=lambda each: each[1].picture is None)
        message = (
            f"{_named(stop.target)} is hidden under {shortened(cover.locator, 60)} when "
            f"{'Shift+Tab' if covering.backwards else 'Tab'} gives it focus; some of it must stay visible."
        )
        hit = _hit(screen, stop.target, message, covering.picture)
        yield replace(hit, where=Location(stop.target.locator, cover.key or cover.locator))


@rule(
    "keyboard-trap",
    "broken",
    standard="WCAG 2.2, 2.1.2 No Keyboard Trap",
    needs=[KEYBOARD],
    fix="Let Tab move on, or let Escape lead out and say so.",
    sources=Sources(likely=lambda screen: (Question(each.targets[0].locator) for each in _facts(screen).loops)),
    repair=NEEDS_MARKUP,
    intact=Loss(0.3, is_of_whole_screen=True),
    fires={
        "A widget that cancels Tab": _caught,
        "One that only Shift+Tab leaves": lambda: _caught(way_out="Shift+Tab"),
    },
    passes={"An editor that Escape and then Tab leaves": lambda: _caught(way_out="Escape", is_editor=True)},
)
def keyboard_trap(screen: Screen) -> Iterator[Hit]:
    """Focus goes into a part of the page, and no key takes it out again.

    Escape, Shift+Tab and the shortcuts that the page names for leaving are tried. Nothing is activated, so a dialog or
    a banner with a button passes, and so does a part with a link to keyboard help. An editor, or a loop that holds
    every control, is only a fault. It is advice if Shift+Tab alone leads out.
    """
    for loop in _facts(screen).loops:
        if loop.has_help or loop.way_out not in ("", "Shift+Tab"):
            continue
        first, *others = loop.targets
        if not any(_counts(screen, each) for each in loop.targets):
            continue
        where = _named(first) + (f" and {counted(len(others), 'other stop')}" if others else "")
        if loop.way_out:
            message = f"Tab never gets past {where}; only Shift+Tab leads out."
            yield _hit(screen, first, message, loop.picture, level="advice")
        else:
            message = f"Focus is trapped in {where}: neither Tab, Shift+Tab nor Escape leads out."
            is_mild = loop.is_editor or not loop.controls_outside
            yield _hit(screen, first, message, loop.picture, level="fault" if is_mild else None)


@rule(
    "unreachable-control",
    "fault",
    standard="WCAG 2.2, 2.1.1 Keyboard",
    needs=[KEYBOARD],
    fix="Let it take focus.",
    sources=Sources(likely=lambda screen: (Question(each.target.locator) for each in _facts(screen).unreached)),
    repair=NEEDS_MARKUP,
    fires={'A button with tabindex="-1"': lambda: _probed(unreached=(Unreached(_stop().target, "tabindex"),))},
    passes={
        "The arrow that steps a number": lambda: on(
            button("Amount", width=80, kind="field"),
            up := button("Up", x=96, width=20, height=24, label=""),
            keyboard=Keyboard(unreached=(Unreached(Target(up.locator), "tabindex"),)),
        ),
        "A div that listens for clicks, which is `missing-role`": lambda: on(
            div := button(semantic=False), keyboard=Keyboard(unreached=(Unreached(Target(div.locator), "group"),))
        ),
    },
)
def unreachable_control(screen: Screen) -> Iterator[Hit]:
    """A control can be seen and clicked, but the keyboard cannot get to it.

    These pass: a member of a group that has a tab stop, as in tabs, a toolbar, a grid or radio buttons; a link whose
    address another link has; a button that is part of a field; a button that repeats another one by name, in another
    form; and a heading that labels a far, nameless checkbox, as that of a phone's drawer. A scrolling region or a frame
    that Tab does not enter is reported by axe. Before any other control is faulted, the arrow keys are pressed on the
    tab stops nearest to it, and F2 and Enter on a group that holds it. It passes if they reach it. It also passes if a
    script moves focus there and not every key could be tried.
    """
    for each in _facts(screen).unreached:
        element = _element(screen, each.target)
        lacks_role = element and element.control and element.control.semantic is False
        if _counts(screen, each.target) and not (lacks_role or (element and _steps_a_field(screen, element))):
            why, fix = _UNREACHED[each.reason]
            message = f"{_named(each.target)} {why}; every control must work by keyboard."
            yield _hit(screen, each.target, message, each.picture, cause=each.reason, fix=fix)


def _steps_a_field(screen: Screen, element: Element) -> bool:
    """A low button without words right beside a field, as the arrows of a number are. Typing does what it does."""
    is_wordless = bool(element.control and not any(map(str.isalnum, element.control.label)))
    fields = (each for each in screen.elements if each.control and each.control.kind == "field" and each is not element)
    box = element.box
    return is_wordless and any(
        box.gap_to(each.box) <= box.width and box.height < 0.75 * each.box.height for each in fields
    )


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
    return [_stop(f"Field{top}", y=top, tag="input", **more) for top in tops]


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
        'The last field of a form has tabindex="1"': lambda: _probed(*_fields(200, tabindex=1), *_fields(0, 100)),
        "CSS shuffles three fields": lambda: _probed(*_fields(0, 200, 100)),
    },
    passes={
        "Two columns, one after the other": lambda: _probed(*_fields(0, 100, 200), *_fields(0, 100, 200, x=200)),
        "Two buttons that CSS swaps": lambda: _probed(_stop("Save", x=200), _stop("Cancel")),
    },
)
def focus_order(screen: Screen) -> Iterator[Hit]:
    """Tab goes against the order in which the controls are shown.

    Either a positive `tabindex` puts a stop before one above it, or Tab steps backwards within a row or a column of
    like controls. It is a fault where it passes over a form's fields. Among links and buttons it is advice, since their
    order may not matter.
    """
    stops = [stop for stop in _facts(screen).stops if stop.scroll_group is not None]
    for stop, passed, among_fields in (*_jumps_ahead(stops), *_runs_backwards(stops)):
        if _counts(screen, stop.target) and _counts(screen, passed.target):
            why = f', because of tabindex="{stop.tabindex}"' if stop.tabindex else ""
            yield _hit(
                screen,
                stop.target,
                f"{_named(stop.target)} gets focus before {_named(passed.target)}, which is shown before it{why}.",
                cause="tabindex" if stop.tabindex else "",
                fix="Remove the positive tabindex, and put the markup in the order shown." if stop.tabindex else "",
                level=None if among_fields else "advice",
            )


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
    sources=Sources(likely=lambda screen: (Question(each.target.locator) for each in _facts(screen).dialogs)),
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
    opener has gone.
    """
    found: dict[str, Hit] = {}
    of_steps = (*_facts(screen).dialogs, *(each for flow in screen.flows for each in flow.dialogs))
    explored = ((use.dialog, state) for state, use in uses(screen) if use.dialog)
    for dialog, state in (*((each, None) for each in of_steps), *explored):
        target = dialog.target
        name = f'The dialog "{shortened(target.name, 32)}"' if target.name else "A dialog"
        for fault, words, fix in _dialog_faults(dialog):
            key = f"{target.key or target.locator} {fault}"
            hit = _hit(screen, replace(target, key=key), f"{name} {words}.", dialog.picture, fix=fix)
            found.setdefault(key, in_state(hit, state) if state else hit)
    yield from found.values()
