"""Does with keys what a tap has done: opens the same, reaches its items, and goes round in a dialog."""

from typing import Literal

from msgspec import Struct, convert

from uxgauge.capture.web.states.concealing import conceal_secrets
from uxgauge.capture.web.states.keyboard.dialogs import DialogWatch
from uxgauge.capture.web.states.keyboard.pictures import Save
from uxgauge.capture.web.states.opened.hands import Hands, Made, Seen
from uxgauge.capture.web.states.opened.moves import Path
from uxgauge.capture.web.states.opened.place import Place
from uxgauge.model.keyboard import Dialog

KEYS = ("Enter", "Space", "ArrowDown", "Alt+ArrowDown", "ArrowRight")


class ByKeys(Struct, frozen=True):
    fails: Literal["control", "items"] | None = None
    dialog: Dialog | None = None


class _Items(Struct, frozen=True):
    take_tab: bool
    have_focus: bool
    is_native: bool


async def use_keys(place: Place, path: Path, tapped: Made, save: Save, *, has_items: bool) -> ByKeys:
    """A control that Tab does not stop at is another rule's to judge, so its keys cannot fail."""
    hands = await place.go_to(path[:-1])
    if not place.is_at(path[:-1]) or isinstance(reached := await hands.reach(path[-1], len(path) - 1), str):
        return ByKeys()
    watch = DialogWatch(hands.tab, save)
    seen, effects = await _press(hands, tapped, watch) if await hands.call("focus") else (None, {"unfocused"})
    is_same = seen is not None and seen.signature == tapped.seen.signature
    place.entered(path[-1] if is_same else None, reached.signature, seen, effects)
    if seen is None:
        return ByKeys("control" if reached.takes_tab and not effects else None)
    if seen.is_modal:
        await conceal_secrets(hands.subject)
        await watch.look()
    if watch.dialogs:
        place.disturb()
        return ByKeys(dialog=await _go_round(hands, watch, len(path) - 1))
    if has_items and reached.takes_tab and seen.floats and not convert(await hands.call("items"), _Items).take_tab:
        place.disturb()
        return ByKeys(None if await _can_choose(hands) else "items")
    return ByKeys()


async def _press(hands: Hands, tapped: Made, watch: DialogWatch) -> tuple[Seen | None, set[str]]:
    """The page once a key has changed its look, and the other effects."""
    with_focus = await hands.outcome()
    if with_focus.opens and not with_focus.is_tip:
        return with_focus, set()
    if tapped.seen.is_modal:
        await watch.begin()
    await hands.call("afresh")
    for key in KEYS:
        await hands.tab.page.keyboard.press(key)
        seen = await hands.outcome()
        effects = hands.take_effects(seen) - {"scroll"}
        if effects or seen.signature != with_focus.signature:
            return seen, effects
    return None, {"unseen"} if hands.errors.take() or await hands.call("hadEffect") else set()


async def _go_round(hands: Hands, watch: DialogWatch, depth: int) -> Dialog:
    """A dialog that Escape leaves open is closed by its own button."""
    await watch.try_to_leave()
    await watch.close()
    if watch.dialogs[-1].returned_focus is None and (point := await hands.call("wayBack", "close", depth)):
        await hands.tap(point)
        await hands.outcome()
        await watch.look()
    return watch.dialogs[-1]


async def _can_choose(hands: Hands) -> bool:
    """A list may only highlight its item, so any change counts as the key's having reached one."""

    async def changes(key: str) -> bool:
        await hands.call("afresh")
        await hands.tab.page.keyboard.press(key)
        return bool(await hands.call("afterKey"))

    async def items() -> _Items:
        return convert(await hands.call("items"), _Items)

    for key in ("ArrowDown", "Tab"):
        if (await items()).have_focus or await changes(key) or (await items()).have_focus:
            break
    else:
        return False
    return (await items()).is_native or await changes("Enter") or await changes("Space")
