"""The labelled pages, and which of them are held out."""

import math
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from validity.packages import from_npm
from validity.sites import site_of

PHONE, DESKTOP = DEVICES = "iPhone 17", "Desktop"
SPLIT_SEED, HELD_OUT_SHARE = 1, 1 / 3


class Label(Struct, frozen=True, forbid_unknown_fields=True):
    label: Literal["good", "poor", "left out"]
    reason: str
    fault: str = ""
    broken: tuple[str, ...] = ()
    wide: bool = False


class Page(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A page of a design system's site, one that a package ships, or else a file in the work folder."""

    name: str = ""
    system: str = ""
    package: str = ""
    file: str
    kind: str
    held_out: bool = False
    """It joined the corpus after the draw, and is held out."""
    phone: Label
    desktop: Label

    def on(self, device: str) -> Label:
        return self.phone if device == PHONE else self.desktop

    def path(self, work: Path) -> Path:
        if not (self.system or self.package):
            return work / self.file
        return (site_of(self.system, work) if self.system else from_npm(self.package, work)) / self.file


def corpus(*, held_out: bool) -> list[Page]:
    """A third of the design systems are held out whole, and a third each of the wide and the other poor pages."""
    labelled = msgspec.toml.decode(Path(__file__).with_name("corpus.toml").read_bytes(), type=dict[str, Page])
    pages = [replace(page, name=name) for name, page in labelled.items()]
    held = drawn_third(page.system for page in pages if page.system)
    for wide in (True, False):
        held |= drawn_third(
            page.name for page in pages if page.package and page.phone.wide == wide and not page.held_out
        )
    return [page for page in pages if (page.held_out or (page.system or page.name) in held) == held_out]


def drawn_third(names: Iterable[str]) -> set[str]:
    ordered = sorted(set(names))
    return set(random.Random(SPLIT_SEED).sample(ordered, math.ceil(len(ordered) * HELD_OUT_SHARE)))
