"""What counts as an error screen, and how the terminal names a failed request."""

import pytest
from msgspec.structs import replace
from rich.console import Console

from screens import article, reward_of
from uxgauge.capture.web.loading.data_requests import FailedRequest, Outcome
from uxgauge.capture.web.loading.error_screen import Piece, Setbacks, is_error_screen
from uxgauge.config.plan import Scenario
from uxgauge.model.findings import Findings
from uxgauge.model.scores import FAILED_REQUEST, Failure
from uxgauge.report.terminal import summary
from uxgauge.testing import screen

NEEDED = FailedRequest("/api/orders", "", 500)
OPTIONAL = FailedRequest("/api/flags", "", 404, may_be_expected=True)
DENIED = FailedRequest("/api/me", "", 401, may_be_expected=True)
TITLE, BUTTON = Piece("heading", "Orders"), Piece("control", "Go")
SWAHILI, ENGLISH = Piece("text", "Hitilafu imetokea."), Piece("text", "Something went wrong")


def judged(request, new, kept=(), *, any_answered=False, name="index", **scenario):
    """Without a request, a script has thrown."""
    before = [each.text for each in kept]
    outcome = Outcome((request,) if request else (), any_answered, is_provoked=False)
    setbacks = Setbacks({request.url: before} if request else {}, before_scripts=tuple(before))
    return is_error_screen(Scenario(name, "", **scenario), [*kept, *new], outcome, setbacks, has_thrown=not request)


@pytest.mark.parametrize(
    ("request_", "new", "kept"),
    [
        (NEEDED, [SWAHILI, BUTTON], []),
        (NEEDED, [SWAHILI], [TITLE, BUTTON]),
        (NEEDED, [Piece("text", "Error 404: Not Found")], []),
        (OPTIONAL, [ENGLISH, Piece("illustration"), Piece("code", "at main.js " * 99)], []),
        (OPTIONAL, [replace(SWAHILI, is_alert=True)], []),
        (OPTIONAL, [Piece("text", "Request failed with status code 404")], []),
        (None, [Piece("heading", "エラーが発生しました")], []),
    ],
)
def test_a_lone_message_in_answer_to_a_failure_is_an_error_screen(request_, new, kept):
    assert judged(request_, new, kept)


@pytest.mark.parametrize(
    ("request_", "new", "kept"),
    [
        (NEEDED, [], [TITLE, ENGLISH]),
        (NEEDED, [ENGLISH], [TITLE, Piece("text", "We are open from nine to five.")]),
        (NEEDED, [ENGLISH], [BUTTON, BUTTON]),
        (NEEDED, [ENGLISH, Piece("field")], []),
        (NEEDED, [ENGLISH, Piece("picture")], []),
        (NEEDED, [Piece("text", "An error boundary catches errors. " * 20)], []),
        (NEEDED, [TITLE, *(Piece("text", f"Sample order {number}") for number in range(3))], []),
        (OPTIONAL, [TITLE, Piece("text", "We open in May."), BUTTON], []),
        (OPTIONAL, [Piece("heading", "Error 404"), BUTTON], []),
        (DENIED, [Piece("text", "Please sign in.", is_alert=True), BUTTON], []),
        (None, [TITLE, Piece("text", "We open in May.")], []),
        (None, [Piece("text", each) for each in ("Run the tests.", "Ran them", "1 failed")], []),
        (None, [Piece("text", each) for each in ("Write a retry helper.", "Here it is.")], []),
    ],
)
def test_a_small_page_that_does_without_is_none(request_, new, kept):
    assert not judged(request_, new, kept)


def test_an_empty_list_and_what_the_user_asks_for_are_none():
    assert not judged(NEEDED, [Piece("text", "No orders yet")], any_answered=True)
    assert not judged(NEEDED, [Piece("text", "No orders yet")], kind="empty")
    assert not judged(OPTIONAL, [ENGLISH], name="shop-500")
    assert not judged(NEEDED, [ENGLISH], expect=("went wrong",))
    assert judged(NEEDED, [ENGLISH], [TITLE], expect=("Orders",))


def test_the_summary_leads_with_each_failed_request_once():
    report, first, second = reward_of(screen(article())), "GET /api/a was refused.", "GET /api/b was refused."
    cells = (replace(report.cells[0], notes=(FAILED_REQUEST + second, "Another note.")),)
    errors = (Failure("a", f"The page is blank. {FAILED_REQUEST}{first} {FAILED_REQUEST}{second}"),)
    findings = Findings(run_id="", evaluated_at="", items=(), applied=(), skipped={})
    with (console := Console(width=200)).capture() as printed:
        console.print(summary(replace(report, cells=cells, errors=errors), findings))
    assert printed.get().splitlines()[:2] == [f"Failed request  {first}", f"Failed request  {second}"]
    assert (printed.get().count(second), printed.get().count("Another note.")) == (1, 1)
