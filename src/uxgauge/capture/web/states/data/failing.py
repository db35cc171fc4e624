"""Which requests are made to fail."""

from collections import defaultdict
from collections.abc import Sequence
from http import HTTPStatus

from msgspec.structs import replace

from uxgauge.capture.web.states.data.shown import Shown
from uxgauge.capture.web.states.replies import DataReply, strings_in
from uxgauge.model.states import ReplyChange


def failures(replies: Sequence[DataReply], shown: Shown) -> list[ReplyChange]:
    """One for each request whose data the page draws. Those of which it draws most come first."""
    drawn: dict[ReplyChange, float] = defaultdict(float)
    spared = {each.request for each in replies if each.purpose != "data"}
    for reply in (each for each in replies if each.request not in spared):
        drawn[reply.request] += _drawn(reply, shown)
    return [
        replace(request, status=HTTPStatus.INTERNAL_SERVER_ERROR.value)
        for request, count in sorted(drawn.items(), key=lambda each: -each[1])
        if count >= 1
    ]


def _drawn(reply: DataReply, shown: Shown) -> float:
    """A small number may be on the page by chance, so it counts for half."""
    strings = sum(shown.find(each) is not None for each in set(strings_in(reply.values)))
    numbers = {
        f"{abs(value):.0f}" if value == round(value, 0) else str(abs(value)).partition(".")[0]
        for path, value in reply.values
        if isinstance(value, int | float) and not isinstance(value, bool) and path[-1] != "id"
    }
    return strings + sum(1 if len(each) > 2 else 0.5 for each in numbers & shown.numbers - {"0", "1"})
