"""Pages that cannot cope with an empty list or a failed request."""

from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.model.screen import Screen, TriedState
from uxgauge.model.states import Aftermath, Condition, Left, ReplyChange, Says, Thrown
from uxgauge.rules.example_screens import on, text
from uxgauge.rules.rule import Fact, Hit, Location, rule
from uxgauge.rules.samples import in_state
from uxgauge.rules.traits import NEEDS_MARKUP, Loss, NoneBecause
from uxgauge.rules.use import at_control, tried

OTHER_DATA: Fact[Screen] = Fact("trying other data", lambda screen: "data" in screen.layout.tried_kinds)
FAILURES: Fact[Screen] = Fact(
    "trying other data or the controls", lambda screen: not {"data", "opened"}.isdisjoint(screen.layout.tried_kinds)
)
_SILENCES: dict[Says, str] = {
    "loading": "The page goes on showing that it is loading",
    "no data": "The page says that there is no data",
    "nothing": "The page says nothing",
}
_CHECK_THE_DATA = "Check for an empty list and for a failed request before using the data, and show a message for each."
_TYPE_ERROR = Thrown("TypeError: Cannot read properties of undefined (reading 'name')", "src/orders.js:12")


def _example(status: int, left: Left, says: Says, error: Thrown | None = None) -> Screen:
    change = ReplyChange("/api/orders", status=status, set={} if status else {"items": []})
    condition = Condition("data", "With other orders", replies=(change,))
    state = TriedState(condition, aftermath=Aftermath(left=left, says=says, error=error))
    return on(text(), states=(state,), tried_kinds=("data",))


def _has_failed(state: TriedState) -> bool:
    return any(each.status for each in state.condition.replies)


def _wreck(state: TriedState) -> str:
    """In words, if the screen is blank or has crashed."""
    after, has_failed = state.aftermath, _has_failed(state)
    if after is None:
        return ""
    has_bug, is_silent = bool(after.error and not after.error_is_ours), after.says in ("nothing", "loading")
    if after.left in ("nothing", "frame") and after.says == "nothing":
        return "The page is blank" + " but for its header and navigation" * (after.left == "frame")
    if after.says == "crash" and (not has_failed or after.left != "most"):
        return "The page shows a program's error"
    if has_failed:
        is_bare = after.left in ("nothing", "frame", "headings") or (has_bug and after.left == "little")
        return "The page stops before it has drawn its content" if after.error and is_silent and is_bare else ""
    if after.says == "failure" and (after.error or after.left != "most"):
        return "The page shows an error in place of an empty state"
    if after.error and after.says != "no data":
        return "The page stops before it has drawn its content"
    return "The page never stops loading" if after.says == "loading" and after.left != "most" else ""


def _mild_case(after: Aftermath) -> str:
    if after.error:
        return "The page does not run to its end."
    if after.says == "loading":
        return "A part of the page never stops loading."
    return "Only headings are left, with no message." * ((after.left, after.says) == ("headings", "nothing"))


def _thrown(after: Aftermath) -> str:
    return f" {after.error.sentence}" if after.error else ""


def _placed(hit: Hit, state: TriedState) -> Hit:
    view = state.view
    return in_state(replace(hit, picture=view.image, picture_box=view.box) if view else hit, state)


def _request_of(state: TriedState) -> Location:
    """Which lists are drawn may change with any edit, so the empty state has one key."""
    first = state.condition.replies[0]
    return Location(first.name, f"failing {first.name}" if first.status else "empty")


@rule(
    "blank-state",
    "broken",
    needs=[OTHER_DATA],
    fix=_CHECK_THE_DATA,
    sources=NoneBecause("It is no element's fault. Capture adds the line that threw, where one did."),
    repair=NEEDS_MARKUP,
    intact=Loss(0.3, is_of_whole_screen=True),
    fires={
        "An empty list leaves a white page": lambda: _example(0, "nothing", "nothing", _TYPE_ERROR),
        "An empty list throws, and the spinner stays": lambda: _example(0, "most", "loading", _TYPE_ERROR),
        "A failed request leaves only the navigation": lambda: _example(500, "frame", "nothing"),
    },
    passes={
        'An empty list says "No orders yet"': lambda: _example(0, "little", "no data"),
        "A failed request is answered with an error message": lambda: _example(500, "little", "failure"),
        "A failed request leaves one card of many empty": lambda: _example(500, "most", "nothing", _TYPE_ERROR),
    },
)
def blank_state(screen: Screen) -> Iterator[Hit]:
    """An empty list or a failed request leaves a blank or crashed screen.

    A page has crashed if it shows a program's error, throws one and says nothing, or takes no rows for an error.
    It is advice where an empty list
    leaves only headings or one spinner, or where the page throws and still shows its empty state.
    """
    for state in screen.layout.states:
        if (after := state.aftermath) is None:
            continue
        fix = _CHECK_THE_DATA + (after.error.hint if after.error else "")
        if wreck := _wreck(state):
            yield _placed(Hit(_request_of(state), f"{wreck}.{_thrown(after)}", fix=fix), state)
        elif not _has_failed(state) and (said := _mild_case(after)):
            yield _placed(Hit(_request_of(state), said + _thrown(after), 0.3, fix=fix, level="advice"), state)


@rule(
    "silent-failure",
    "advice",
    needs=[FAILURES],
    fix="Check the status of the reply, tell the user that it failed, and offer to try again.",
    fires={
        "A failed request leaves a spinner": lambda: _example(500, "little", "loading"),
        'A failed request is shown as "No orders yet"': lambda: _example(500, "little", "no data"),
        "A form says nothing when it could not be sent": lambda: tried("held", told_of_failure=False),
    },
    passes={
        "A failed request is answered with an error message": lambda: _example(500, "little", "failure"),
        "A form says that it could not be sent": lambda: tried("held", told_of_failure=True),
    },
)
def silent_failure(screen: Screen) -> Iterator[Hit]:
    """A failed request leaves a spinner, or the page says nothing, or says that it worked.

    It judges requests whose data the page draws, and forms whose write was answered with a failure. A message that
    goes away again counts as told.
    """
    for state in screen.layout.states:
        after = state.aftermath
        if after and _has_failed(state) and after.says in _SILENCES and not _wreck(state):
            message = f"{_SILENCES[after.says]}; it should say that the request failed.{_thrown(after)}"
            yield _placed(Hit(_request_of(state), message, 0.6 if after.left == "most" else 1), state)
        elif state.use and state.use.told_of_failure is False:
            yield at_control(state, "The form could not be sent, and the page does not say so.")
