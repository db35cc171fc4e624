"""Repairs for text that no colour of its own kind can save, such as white on a light blue button."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from uxgauge.measure.color import difference, hex_of, nearest_passing, over, ratio
from uxgauge.model.element import RGB, RGBA
from uxgauge.readers.dom import css
from uxgauge.repair.changes import Repair, added, named, paths_of
from uxgauge.repair.color_usage import (
    BRAND_SHIFT,
    ColorUsage,
    backdrop,
    has_image,
    on_fill,
    shift,
    stays_legible,
)
from uxgauge.repair.colors import BLACK, WHITE, Choice, is_lighter, nearest, written
from uxgauge.repair.foregrounds import Foreground
from uxgauge.repair.tree import Node

Surface = Literal["fill", "gradient", "picture", "unknown"]
NEAR_EXTREME = 1.25
"""Text within this ratio of black or white is left as it is, and its background does all the moving."""
SAME_BACKGROUND, SHADED_BACKGROUND = 0.03, 0.08
"""In OKLab, how far the pixels behind a text may be from a fill. A text's shadow shades them."""
DENSEST_OVERLAY = 0.8
_RATIOS = [each / 20 for each in range(60, 200)]
_STOP = re.compile(r"(?:rgba?|oklch|oklab|lch|lab|color)\([^()]*\)")


def needs_another_background(foreground: Foreground) -> bool:
    """Light text cannot pass by getting lighter, or dark text by getting darker."""
    return not foreground.is_served_by((*_extreme(foreground), 1.0))


def _is_over_photo(usage: ColorUsage, foreground: Foreground) -> bool:
    """A part of a photo may look plain, so the other entries of its menu tell too."""
    like = (
        each
        for each in usage.foregrounds
        if each.node.signature == foreground.node.signature and each.color == foreground.color
    )
    return surface_of(foreground)[1] == "unknown" and any(each.uneven for each in like)


def background_repairs(usage: ColorUsage) -> Iterator[Repair]:
    """A plain background moves only as far as its brand allows. Beyond that, the text is turned dark or light."""
    groups: dict[object, list[int]] = defaultdict(list)
    for at in usage.failing():
        if (foreground := usage.foregrounds[at]).attribute != "border-color" and needs_another_background(foreground):
            node, surface = surface_of(foreground)
            won = node.winner("background-image" if has_image(node) else "background-color")
            look = node.style["background-color"], node.style["background-image"]
            groups[surface, won.declaration if won and surface != "unknown" else node.signature, look].append(at)
    for members in sorted(groups.values(), key=len, reverse=True):
        if members := [at for at in members if needs_another_background(usage.foregrounds[at])]:
            make = {"fill": _new_fill, "gradient": _new_gradient}.get(
                surface_of(usage.foregrounds[members[0]])[1], _overlaid
            )
            if repair := make(usage, members):
                yield repair


def surface_of(foreground: Foreground) -> tuple[Node, Surface]:
    """What lies behind it. Where no node around it explains the pixels, that is unknown, and the node is its own."""
    if node := backdrop(foreground):
        image, fill = node.style["background-image"], node.color("background-color")
        if has_image(node):
            is_plain = "url(" not in image and all(stop[3] == 1 for stop in css.colors_in(image))
            return node, "gradient" if is_plain else "picture"
        slack = SHADED_BACKGROUND if foreground.uneven else SAME_BACKGROUND
        if fill and (
            node is foreground.node or difference(on_fill(foreground, fill).background, foreground.background) < slack
        ):
            return node, "fill"
    return foreground.node, "unknown"


def _extreme(foreground: Foreground) -> RGB:
    return WHITE if is_lighter(foreground) else BLACK


def _at_its_best(foreground: Foreground) -> Foreground:
    """With the colour that it can be given afterwards."""
    own, extreme = foreground.color[:3], _extreme(foreground)
    return replace(foreground, color=(*(own if ratio(own, extreme) < NEAR_EXTREME else extreme), 1.0))


def _shades(color: RGB, foregrounds: Sequence[Foreground], serves: Callable[[RGBA], bool]) -> list[RGBA]:
    """The nearest shade of a colour that serves, if there is one."""
    shades = ((*found, 1.0) for least in _RATIOS if (found := nearest_passing(color, _extreme(foregrounds[0]), least)))
    return [each for each in [next(filter(serves, shades), None)] if each]


def passes_on(foregrounds: Sequence[Foreground]) -> Callable[[RGBA], bool]:
    best = [_at_its_best(each) for each in foregrounds]
    return lambda fill: all(on_fill(each, fill).contrast() >= each.aim() for each in best)


def _new_fill(usage: ColorUsage, members: Sequence[int]) -> Repair | None:
    foregrounds = [usage.foregrounds[at] for at in members]
    nodes = [surface_of(each)[0] for each in foregrounds]
    old, passes = nodes[0].color("background-color"), passes_on(foregrounds)
    assert old
    for definition in usage.editable(usage.sources_of_fill(nodes[0]), members):
        own = definition.declaration
        texts = [usage.foregrounds[at] for at in usage.colored_by(own)]

        def serves(color: RGBA, texts: Sequence[Foreground] = texts) -> bool:
            return passes(color) and all(each.is_served_by(color) for each in texts)

        choice = _within_brand(old, nearest(old[:3], _shades(old[:3], foregrounds, serves), usage.palette, serves))
        if choice and usage.is_harmless(own, old, choice.color):
            reached = usage.filled_by(own)
            defects = usage.defects_of([*usage.lying_on(reached), *usage.colored_by(own)])
            usage.note_edit(own, choice.color)
            changes = usage.changes_for(definition, choice)
            what = own.property if own.is_variable else f"the background of {named(changes)}"
            summary = f"Change {what} from {written(old)} to {written(choice.color)}."
            return Repair("color", summary, changes, defects, paths_of([*reached, *(each.node for each in texts)]))
    choice = _within_brand(old, nearest(old[:3], _shades(old[:3], foregrounds, passes), usage.palette, passes))
    if choice is None:
        return None
    new, kinds = choice.color, {each.signature for each in nodes}

    def is_fit(node: Node) -> bool:
        return all(stays_legible(usage.foregrounds[at], new) for at in usage.lying_on([node]))

    changes, reached = added(
        list(filter(is_fit, nodes)),
        {"background-color": str(choice)},
        usage.trees,
        accepts=lambda node: node.signature in kinds and node.color("background-color") == old and is_fit(node),
        theme=usage.theme_of(members),
    )
    usage.note_fill(reached, new)
    summary = f"Change the background of {named(changes)} from {written(old)} to {written(new)}."
    return Repair("color", summary, changes, usage.defects_of(usage.lying_on(reached)), paths_of(reached))


def _within_brand(old: RGBA, choice: Choice | None) -> Choice | None:
    return choice if choice and shift(old[:3], choice.color[:3]) <= BRAND_SHIFT else None


def _new_gradient(usage: ColorUsage, members: Sequence[int]) -> Repair | None:
    """Moves the stops that fail, and leaves the others."""
    foregrounds = [usage.foregrounds[at] for at in members]
    nodes, passes = [surface_of(each)[0] for each in foregrounds], passes_on(foregrounds)
    image = nodes[0].style["background-image"]
    moved = {stop: _shades(stop[:3], foregrounds, passes) for stop in css.colors_in(image) if not passes(stop)}
    if not moved or not all(new and shift(old[:3], new[0][:3]) <= BRAND_SHIFT for old, new in moved.items()):
        return None

    def stop_for(found: re.Match[str]) -> str:
        stop = css.color(found[0])
        return written(moved.get(stop, [stop])[0]) if stop else found[0]

    value = _STOP.sub(stop_for, image)
    changes, reached = added(
        nodes,
        {"background-image": value},
        usage.trees,
        accepts=lambda node: node.style["background-image"] == image,
        theme=usage.theme_of(members),
    )
    palest = min((new[0] for new in moved.values()), key=lambda color: ratio(color[:3], _extreme(foregrounds[0])))
    for at in usage.lying_on(reached):
        usage.foregrounds[at] = max(
            usage.foregrounds[at], on_fill(usage.foregrounds[at], palest), key=Foreground.contrast
        )
    old, new = (" and ".join(hex_of(each[:3]) for each in side) for side in (moved, [e[0] for e in moved.values()]))
    summary = f"Change {old} to {new} in the gradient of {named(changes)}."
    return Repair("color", summary, changes, usage.defects_of(usage.lying_on(reached)), paths_of(reached))


def _overlaid(usage: ColorUsage, members: Sequence[int]) -> Repair | None:
    """Lays a translucent black or white over a picture, or right behind the text where its background is unknown.

    The page's own background gets none: it is painted beyond the box that an overlay would cover. Nor does an overlay
    take the place of a fill.
    """
    foregrounds = [usage.foregrounds[at] for at in members]
    nodes, is_picture = [surface_of(each)[0] for each in foregrounds], surface_of(foregrounds[0])[1] == "picture"
    if any(each.tag in ("html", "body") for each in nodes) or (not is_picture and any(each.has_fill for each in nodes)):
        return None
    tone = BLACK if is_lighter(foregrounds[0]) else WHITE

    def under(overlay: RGBA, foreground: Foreground) -> Foreground:
        return replace(foreground, background=over(overlay, foreground.background))

    overlays = ((*tone, each / 20) for each in range(1, round(20 * DENSEST_OVERLAY) + 1))
    best = [_at_its_best(each) for each in foregrounds]
    overlay = next(
        (
            each
            for each in overlays
            if all(under(each, foreground).contrast() >= foreground.aim() for foreground in best)
        ),
        None,
    )
    is_on_photo = all(each.attribute == "color" for each in foregrounds) and _is_over_photo(usage, foregrounds[0])
    if overlay is None or not (is_picture or is_on_photo):
        return None
    style = (
        {"box-shadow": f"inset 0 0 0 100vmax {written(overlay)}"}
        if is_picture
        else {"background-color": written(overlay)}
    )
    # Elements of one kind may each have a picture of their own, or a fill.
    looks = {(each.signature, has_image(each), each.has_fill) for each in nodes}
    changes, reached = added(
        nodes,
        style,
        usage.trees,
        accepts=lambda node: (node.signature, has_image(node), node.has_fill) in looks,
        theme=usage.theme_of(members),
    )
    touched = usage.lying_on(reached) if is_picture else members
    for at in touched:
        usage.foregrounds[at] = under(overlay, usage.foregrounds[at])
    summary = f"Lay {overlay[3]:.0%} of {'black' if tone == BLACK else 'white'} "
    summary += f"over the picture of {named(changes)}." if is_picture else f"behind {named(changes)}."
    return Repair("color", summary, changes, usage.defects_of(members), paths_of(reached))
