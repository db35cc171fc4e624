"""What happened when a flow was replayed on one device."""

from typing import Literal
from unicodedata import normalize

from msgspec import Struct

from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Dialog

Action = Literal["tap", "hover", "fill", "select", "press", "scroll", "wait"]


class Scene(Struct, frozen=True, kw_only=True):
    """What the screen showed at one moment of an onboarding flow."""

    route: str
    headings: tuple[str, ...]
    names: tuple[str, ...]
    """The texts and the names of the controls."""
    in_dialog: bool
    snapshot: str


class StepRecord(Struct, frozen=True, kw_only=True):
    action: Action
    target: str
    """As the config names it."""
    name: str = ""
    """The accessible name of what it found."""
    box: Box | None = None
    """The hit area on the screen, in points, once it had been scrolled into sight."""
    scroll: float = 0.0
    characters: int = 0
    optional: bool = False
    shot: str = ""
    """The screen just before the step."""
    scene: Scene | None = None


class FlowRun(Struct, frozen=True, kw_only=True):
    name: str
    device: str
    path: str
    weight: float = 1.0
    onboarding: bool = False
    steps: tuple[StepRecord, ...]
    """The steps that were done."""
    error: str | None = None
    """Why it could not finish, naming the step."""
    shot: str = ""
    """The screen on which it ended or failed."""
    end: Scene | None = None
    dialogs: tuple[Dialog, ...] = ()
    """The modal dialogs that its steps opened, if the keyboard was probed."""


def folded_name(name: str) -> str:
    """A name without its letter case and the punctuation around it, so that "Username:" is "username"."""
    words = " ".join(normalize("NFC", name).casefold().split())
    letters = [at for at, character in enumerate(words) if character.isalnum()]
    return words[letters[0] : letters[-1] + 1] if letters else words
