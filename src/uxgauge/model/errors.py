"""The errors that a caller can meet, each with the exit code that the command line gives it."""


class UxgaugeError(Exception):
    """Base class. The message is written for the user and names the cause."""

    exit_code = 3


class InputError(UxgaugeError):
    """A bad argument or a bad file."""

    exit_code = 2


class MeasureError(UxgaugeError):
    """The app could not be measured, so it gets no score."""


class StepFailed(MeasureError):
    """A step of a login, a scenario or a flow could not be taken. The message names it."""


class BrowserLost(MeasureError):
    """The browser did not start, or closed. It says nothing of the page."""

    IN_USE = "The browser closed or stopped answering while it was in use."
    """Also the error of each cell that a run lost with it."""


BLANK, ERROR_SCREEN = "The page is blank", "The page shows only an error screen"
"""How the errors begin that say that a page is broken in itself, and not only out of reach."""
