"""The devices, text sizes and themes that every scenario is captured under."""

from collections.abc import Sequence
from itertools import product

from uxgauge.config.plan import Setup
from uxgauge.model.devices import find_device
from uxgauge.model.errors import InputError

DEFAULT_DEVICES = ("iPhone 17", "iPhone SE", "Desktop")
THEMES = {"light": "light", "dark": "dark"}
TEXT_SIZES = {"default": "default", "large": "default", "enlarged": "enlarged", "accessibility-large": "enlarged"}
"""Apple calls its default size ``large``."""


def matrix(
    devices: Sequence[str] = (), themes: Sequence[str] = (), text_sizes: Sequence[str] = ()
) -> tuple[Setup, ...]:
    """Every combination of the choices. With no device and no text size, the first phone also gets enlarged text."""
    chosen = [find_device(name) for name in devices or DEFAULT_DEVICES]
    sizes = [_choice("text size", size, TEXT_SIZES) for size in text_sizes or ["default"]]
    pairs = list(product(chosen, sizes))
    if not devices and not text_sizes:
        pairs.append((chosen[0], "enlarged"))
    looks = [_choice("theme", theme, THEMES) for theme in themes or ["light"]]
    return tuple(dict.fromkeys(Setup(device, size, theme) for theme in looks for device, size in pairs))


def _choice(what: str, given: str, known: dict[str, str]) -> str:
    if (choice := known.get(given.strip().lower())) is None:
        raise InputError(f"Unknown {what} {given!r}. Use {' or '.join(dict.fromkeys(known.values()))}.")
    return choice
