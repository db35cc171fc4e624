"""Joins what the keyboard met to a screen's elements, and builds the examples of the rules."""

from typing import Any

from uxgauge.measure.memo import per_screen
from uxgauge.model.element import Element
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Keyboard, Picture, Stop, Target
from uxgauge.model.screen import Screen
from uxgauge.model.wording import shortened
from uxgauge.rules.example_screens import on
from uxgauge.rules.rule import Hit, Location


def facts_of(screen: Screen) -> Keyboard:
    return screen.keyboard or Keyboard()


@per_screen
def _elements(screen: Screen) -> dict[str, Element]:
    """By locator and by key. A label that stands in for its input has the input's locator and a key of its own."""
    return {name: each for each in screen.elements for name in (each.locator, each.identity)}


def element_of(screen: Screen, target: Target) -> Element | None:
    return _elements(screen).get(target.key) or _elements(screen).get(target.locator)


def counts(screen: Screen, target: Target) -> bool:
    """This cell shows it too, and nothing lies over it for good, which is another rule's fault."""
    element = element_of(screen, target)
    return element.cover is None if element else not target.listed


def name_of(target: Target) -> str:
    return f'"{shortened(target.name, 32)}"' if target.name else f"the element {shortened(target.locator, 60)}"


def hit_on(screen: Screen, target: Target, message: str, picture: Picture | None = None, **more: Any) -> Hit:
    place = Location(target.locator, target.key)
    if picture:
        return Hit(place, message, box=picture.box, picture=picture.image, picture_box=picture.frame, **more)
    element = element_of(screen, target)
    return Hit(place, message, box=element.box.rounded() if element else None, **more)


def a_stop(name: str = "Save", x: float = 16, y: float = 16, **more: Any) -> Stop:
    return Stop(target=Target(f"#{name.lower()}", name=name), box=Box(x, y, 80, 40), **more)


def probed(*stops: Stop, **more: Any) -> Screen:
    return on(keyboard=Keyboard(stops=stops, **more))
