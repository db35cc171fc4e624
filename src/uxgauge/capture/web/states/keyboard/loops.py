"""Looks for a way out of a loop of tab stops, with keys that activate nothing."""

import re

import msgspec
from msgspec import Struct

from uxgauge.capture.web.states.keyboard.focus import JS, Focus, Focused, Handle

MOST_ADVISED_KEYS = 3
MOST_ESCAPED_STOPS = 6
_LEAVES = re.compile(r"\b(?:exit|leave|escape|get out|tab out|move (?:the )?focus|next element)", re.IGNORECASE)
_SHORTCUT = re.compile(r"\b((?:(?:ctrl|control|alt|option|shift|cmd|meta) ?[+-] ?)+(?:[a-z0-9]|tab|f\d)|f\d)\b", re.I)
_KEY_NAMES = {"ctrl": "Control", "option": "Alt", "cmd": "Meta"}
_OFFERS_HELP = re.compile(r"\bhow to\b|\bkeyboard\b|\bshortcuts\b|\binstructions\b", re.IGNORECASE)


class Surroundings(Struct, frozen=True):
    is_popup: bool
    """The loop is a whole dialog, menu or banner."""
    has_button: bool
    controls_outside: int
    text: str
    """All that the page says, where it may name the way out."""


async def surroundings_of(loop: list[Handle]) -> Surroundings:
    """As the frame with most of its stops sees it."""
    worlds = [each.world for each in loop]
    world = max(worlds, key=worlds.count)
    found = await world.call(JS, "describeLoop", [each.number for each in loop if each.world is world])
    return msgspec.convert(found, Surroundings)


def offers_help(focus: Focus, loop: list[Handle]) -> bool:
    return any(_OFFERS_HELP.search(focus.described[each].name) for each in loop)


def advised_keys(text: str) -> list[str]:
    """The shortcuts that a sentence about leaving names, as Playwright spells them."""
    sentences = (each for each in re.split(r"[.!?\n]", text) if _LEAVES.search(each))
    shortcuts = (re.split(r" ?[+-] ?", found.lower()) for each in sentences for found in _SHORTCUT.findall(each))
    keys = ("+".join(_KEY_NAMES.get(key, key if len(key) == 1 else key.title()) for key in keys) for keys in shortcuts)
    return list(dict.fromkeys(keys))[:MOST_ADVISED_KEYS]


async def way_out(focus: Focus, loop: list[Handle], text: str) -> str:
    """The key that leads out, by itself or with Tab after it. Empty if none does.

    A tooltip may take the first Escape, and only some of the stops may hear it.
    """

    def is_out(now: Focused | None) -> bool:
        return now is None or now.handle not in loop

    async def tabs_out(*, backwards: bool) -> bool:
        for _ in loop:
            if is_out(await focus.tab_on(backwards=backwards)):
                return True
        return False

    async def leads_out(key: str) -> bool:
        return is_out(await focus.press(key)) or is_out(await focus.once_settled())

    for key in ("Escape", *advised_keys(text)):
        if await leads_out(key) or await tabs_out(backwards=False):
            return key
    for _ in loop[:MOST_ESCAPED_STOPS]:
        if await leads_out("Escape") or await leads_out("Escape") or is_out(await focus.tab_on()):
            return "Escape"
    return "Shift+Tab" if await tabs_out(backwards=True) else ""
