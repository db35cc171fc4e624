"""The devices, text sizes and themes that every scenario is captured under."""

from collections.abc import Sequence
from itertools import product
from typing import Literal

from uxgauge.config.plan import Setup
from uxgauge.model.devices import Device, find_device
from uxgauge.model.errors import InputError

Platform = Literal["web", "ios", "macos"]
DEFAULT_DEVICES = {"web": ("iPhone 17", "iPhone SE", "Desktop"), "ios": ("iPhone 17",), "macos": ("Mac",)}
THEMES = {"light": "light", "dark": "dark"}
_SMALLER = ("extra-small", "small", "medium")
_LARGER = (
    *(f"{'extra-' * times}large" for times in (1, 2, 3)),
    "accessibility-medium",
    *(f"accessibility-{'extra-' * times}large" for times in (1, 2, 3)),
)
_SHARED = {"default": "default", "large": "default", "enlarged": "enlarged", "accessibility-large": "enlarged"}
"""Apple calls its default size ``large``."""
TEXT_SIZES = {
    "web": _SHARED | dict.fromkeys(_SMALLER, "default") | dict.fromkeys(_LARGER, "enlarged"),
    "ios": _SHARED | {name: name for name in (*_SMALLER, *_LARGER)},
    "macos": {"default": "default"},
}


def matrix(
    devices: Sequence[str] = (), themes: Sequence[str] = (), text_sizes: Sequence[str] = (), platform: Platform = "web"
) -> tuple[Setup, ...]:
    """Every combination of the choices. With no device and no text size, the first phone also gets enlarged text."""
    if devices and platform == "macos":
        raise InputError("A macOS app is captured on this Mac, so it takes no devices.")
    # A simulator may have any name, and its first screenshot tells its size.
    chosen = [
        find_device(name) if platform == "web" else Device(name.strip(), 0, 0, 1, platform == "ios")
        for name in devices or DEFAULT_DEVICES[platform]
    ]
    sizes = [_choice("text size", size, TEXT_SIZES[platform]) for size in text_sizes or ["default"]]
    pairs = list(product(chosen, sizes))
    if not devices and not text_sizes and platform != "macos":
        pairs.append((chosen[0], "enlarged"))
    looks = [_choice("theme", theme, THEMES) for theme in themes or ["light"]]
    return tuple(dict.fromkeys(Setup(device, size, theme) for theme in looks for device, size in pairs))


def _choice(what: str, given: str, known: dict[str, str]) -> str:
    if (choice := known.get(given.strip().lower())) is None:
        raise InputError(f"Unknown {what} {given!r}. Use {' or '.join(dict.fromkeys(known.values()))}.")
    return choice
