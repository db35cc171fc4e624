"""Finds what a step or an expectation names, as a user would: by its accessible name, its label or its words."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from playwright.async_api import Error, Frame, Locator

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import page_function
from uxgauge.model.errors import InputError
from uxgauge.model.flows import folded_name

Purpose = Literal["tap", "fill", "select", "read"]
CSS = "css="
_TAPPED: tuple[Any, ...] = ("button", "link", "tab", "menuitem", "option", "checkbox", "radio", "switch", "treeitem")
_FILLED: tuple[Any, ...] = ("textbox", "searchbox", "combobox", "spinbutton", "listbox")
_SELECTED: tuple[Any, ...] = ("combobox", "listbox")
_ROLES = {"tap": _TAPPED, "fill": _FILLED, "select": _SELECTED}
_OPENS_LIST = '[role="combobox"], [aria-haspopup="listbox"]'
_LISTS = """elements => elements.flatMap(
  each => `${each.getAttribute("aria-controls") ?? ""} ${each.getAttribute("aria-owns") ?? ""}`.match(/\\S+/g) ?? []
)"""
_DESCRIBE = page_function(Path(__file__).with_name("describe_targets.js"))
_MOST_CANDIDATES = 20
_AROUND = r"[\s!-/:-@\[-`{-~\u00a0-\u00bf\u2000-\u2bff\ue000-\uf8ff]*"
"""Space, punctuation, symbols and the glyphs of icon fonts, which may stand around a name."""


class Found(Struct, frozen=True):
    locator: Locator
    in_dialog: bool
    is_password: bool
    widget: Literal["select", "listbox", "editable", "other"]
    is_expanded: bool


async def find(tab: Tab, target: str, purpose: Purpose, seconds: float) -> Found | None:
    """The visible element that the target names, in any frame, once it is there. One in an open dialog comes first."""
    return await _poll(tab, lambda: _best(tab, target, purpose), seconds)


async def find_option(tab: Tab, owner: Found, name: str, seconds: float) -> Found | None:
    """An option of a listbox, or of the list that a combobox controls. If it names none, of any list in sight."""

    async def among(pattern: str | re.Pattern[str], within: Frame | Locator) -> list[Found]:
        return await _candidates(within.get_by_role("option", name=pattern, exact=pattern == name), name, "tap")

    async def in_frame(pattern: str | re.Pattern[str], ids: list[str], frame: Frame) -> list[Found]:
        lists: list[Frame | Locator] = [frame.locator(f"[id={json.dumps(each)}]") for each in ids]
        return [each for within in lists or [frame] for each in await among(pattern, within)]

    async def look() -> Found | None:
        for pattern in (name, _pattern(name)):
            if owner.widget == "listbox":
                found = await among(pattern, owner.locator)
            else:
                # A library may hide the combobox from assistive technology while its list is open.
                ids = await owner.locator.evaluate_all(_LISTS)
                found = list(chain(*await tab.ask_frames(partial(in_frame, pattern, ids))))
            if found:
                return found[0]
        return None

    return await _poll(tab, look, seconds)


async def _poll(tab: Tab, look: Callable[[], Awaitable[Found | None]], seconds: float) -> Found | None:
    """The last look begins after the time is up, so a slow computer cannot use it all up on one."""
    deadline = time.monotonic() + seconds
    while True:
        is_last = time.monotonic() > deadline
        with suppress(Error):  # the page is between two documents
            if found := await look():
                return found
        if is_last or tab.page.is_closed():
            return None
        await tab.hooks("release")
        await tab.hooks("resumeFeeds")
        await asyncio.sleep(0.1)


async def _best(tab: Tab, target: str, purpose: Purpose) -> Found | None:
    async def in_frame(rank: int, frame: Frame) -> list[Found]:
        return await _candidates(_way(frame, target, purpose, rank), target, purpose)

    for rank in range(1 if target.startswith(CSS) else 4 if purpose == "tap" else 3):
        if found := list(chain(*await tab.ask_frames(partial(in_frame, rank)))):
            return next((each for each in found if each.in_dialog), found[0])
    return None


def _way(frame: Frame, target: str, purpose: Purpose, rank: int) -> Locator:
    """The ways to find a target, the most exact first."""
    if target.startswith(CSS):
        return frame.locator(target)
    if purpose == "read":
        return (frame.get_by_text(target), frame.get_by_placeholder(target), frame.get_by_label(target, exact=True))[
            rank
        ]
    if rank == 3:  # by its own words, as a dropdown that holds its closed menu
        return frame.locator(f"text={json.dumps(target, ensure_ascii=False)}")
    name = _pattern(target) if rank else target
    if rank == 2 and purpose == "select":
        return frame.locator(_OPENS_LIST).filter(has_text=name).or_(frame.get_by_placeholder(name))
    if rank == 2:
        return frame.get_by_text(name) if purpose == "tap" else frame.get_by_placeholder(name)
    first, *others = (frame.get_by_role(role, name=name, exact=not rank) for role in _ROLES[purpose])
    fields = frame.get_by_label(name, exact=not rank).and_(frame.locator("input, select, textarea"))
    if purpose == "select":
        others.append(frame.get_by_role("button", name=name, exact=not rank).and_(frame.locator(_OPENS_LIST)))
    for other in (*others, fields):
        first = first.or_(other)
    return first


def _pattern(target: str) -> re.Pattern[str]:
    words = (re.sub(r"([\\^$.*+?()\[\]{}|/])", r"\\\1", word) for word in folded_name(target).split())
    return re.compile(f"^{_AROUND}" + r"\s+".join(words) + f"{_AROUND}$", re.IGNORECASE)


async def _candidates(way: Locator, target: str, purpose: Purpose) -> list[Found]:
    visible = way.filter(visible=True)
    try:
        described = await visible.evaluate_all(_DESCRIBE, _MOST_CANDIDATES)
    except Error as error:
        if "parsing css selector" in error.message or "not a valid selector" in error.message:
            raise InputError(f"The config's target {target!r} is not a valid CSS selector.") from error
        raise
    return [
        Found(visible.nth(at), facts["inDialog"], facts["isPassword"], facts["widget"], facts["isExpanded"])
        for at, facts in enumerate(described)
        if (facts["legible"] if purpose == "read" else not facts["shutOff"])
    ]
