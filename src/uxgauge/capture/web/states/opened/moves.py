"""What is done to a control, and the way there in words and as a scenario's steps."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from uxgauge.capture.web.browser.actions import DESTROYS, LOGS_OUT
from uxgauge.capture.web.loading.targets import CSS
from uxgauge.capture.web.states.opened.choosing import Choice, name_of
from uxgauge.model.keyboard import Target
from uxgauge.model.wording import shortened
from uxgauge.readers.dom.class_names import says
from uxgauge.readers.dom.roles import native_kind

How = Literal["tap", "filled", "hover", "select"]
"""A tap on a submit button empties its form first, and ``filled`` gives its fields values."""
_CHOSEN = ("aria-selected", "aria-current", "aria-pressed", "aria-checked")


class Move(Struct, frozen=True, kw_only=True):
    how: How
    target: Target
    tag: str
    words: str
    """With ``tag``, what it is found by if its locator fails."""
    called: str
    """As a sentence names it."""
    in_steps: str
    is_last: bool = False
    is_native: bool = True
    is_typed_into: bool = False
    is_button: bool = True
    """It says that it does something, and is no field, no choice that is made already and no handle for dragging."""
    is_plain: bool = True
    """It is a button that claims to open nothing."""

    @classmethod
    def of(cls, choice: Choice, how: How, tag: str, words: str, *, has_own_name: bool) -> "Move":
        element, node, name = choice.element, choice.node, name_of(choice.element)
        assert element.control
        is_chosen = any(node.attributes.get(each, "false") != "false" for each in _CHOSEN) or any(
            says(each.attributes.get("class", ""), "active", "selected", "current")
            for each in (node, node.parent)
            if each
        )
        is_handle = bool(node.css and node.css["cursor"] not in ("auto", "default", "pointer"))
        is_button = element.control.kind in ("button", "link") and not element.control.doubtful
        called = f'"{shortened(name, 40)}"' if name else shortened(element.locator, 60)
        return cls(
            how="select" if tag == "select" and how == "tap" else how,
            target=Target(element.locator, element.key, shortened(name, 80)),
            tag=tag,
            words=words,
            called=f"the last {called}" if choice.is_last and name and not has_own_name else called,
            in_steps=name if has_own_name and 0 < len(name) <= 80 else CSS + element.locator,
            is_last=choice.is_last,
            is_native=native_kind(node) is not None or tag == "input",
            is_typed_into=tag in ("input", "textarea") and element.control.kind != "button",
            is_button=is_button and not (is_chosen or is_handle),
            is_plain=element.role == "button" and not {"aria-expanded", "aria-haspopup"} & node.attributes.keys(),
        )

    @property
    def may_be_dead(self) -> bool:
        return self.is_button and self.how in ("tap", "filled")

    @property
    def destroys(self) -> bool:
        return bool(DESTROYS.search(name := self.target.name.lower()) or LOGS_OUT.search(name))


Path = tuple[Move, ...]


def way_to(path: Sequence[Move]) -> str:
    """Such as 'Tap "Invite member", then "Send invite"'."""
    verbs = {"tap": "tap", "filled": "fill in the form and tap", "hover": "hover over", "select": "change"}
    parts = (
        each.called if at and each.how == path[at - 1].how == "tap" else f"{verbs[each.how]} {each.called}"
        for at, each in enumerate(path)
    )
    words = ", then ".join(parts)
    return words[0].upper() + words[1:]
