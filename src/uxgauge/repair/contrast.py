"""Repairs for text and controls that have too little contrast."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from uxgauge.model.element import RGBA
from uxgauge.repair.backgrounds import background_repairs, needs_another_background, surface_of
from uxgauge.repair.changes import NewStyle, Repair, added, named, paths_of
from uxgauge.repair.color_classes import color_class_repairs
from uxgauge.repair.color_usage import ColorUsage, has_image
from uxgauge.repair.colors import Choice, is_lighter, opposite, passing, written
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.themes import spares_the_other
from uxgauge.repair.tree import Node, NodePath

_NOUNS = {"color": "colour", "border-color": "border", "fill": "fill", "stroke": "stroke"}


def contrast_repairs(run: RunFacts, origins: Origins | None, *, may_edit: bool) -> Iterator[Repair]:
    """Each step works on the colours that the steps before it leave."""
    usage = ColorUsage(run, origins, may_edit=may_edit)
    is_safe = partial(_spares_what_is_unseen, usage)
    yield from filter(is_safe, _less_faded(usage))
    yield from color_class_repairs(usage, origins) if origins and origins.tailwind else ()
    yield from filter(is_safe, background_repairs(usage))
    yield from filter(is_safe, _inverted(usage, only_labels=origins is not None))
    yield from filter(is_safe, _recolored(usage))


def _spares_what_is_unseen(usage: ColorUsage, repair: Repair) -> bool:
    """A rule for an element that was seen in only one of two themes must hold in that one alone."""
    aims = {each.aim for each in repair.changes if isinstance(each.aim, NewStyle)}
    return all(spares_the_other(aim.theme, usage.trees) for aim in aims if any(map(usage.is_unseen, aim.targets)))


def _less_faded(usage: ColorUsage) -> Iterator[Repair]:
    groups: dict[object, list[tuple[int, Node]]] = defaultdict(list)
    for at in usage.failing():
        if faded := next((each for each in usage.foregrounds[at].node.lineage() if 0 < _opacity(each) < 1), None):
            groups[faded.signature, _opacity(faded)].append((at, faded))
    for group in groups.values():
        members, nodes = [at for at, _ in group], [node for _, node in group]
        old = _opacity(nodes[0])
        # Its own background fades with it, so the background that was measured holds for no other opacity.
        steps = [] if nodes[0].has_fill else [each / 20 for each in range(1, 20) if each / 20 > old]
        trials = (
            (
                new,
                [
                    replace(foreground := usage.foregrounds[at], opacity=foreground.opacity * new / old)
                    for at in members
                ],
            )
            for new in steps
        )
        new = next(
            (new for new, foregrounds in trials if all(each.contrast() >= each.aim() for each in foregrounds)), 1.0
        )
        changes, reached = added(nodes, {"opacity": f"{new:g}"}, usage.trees, theme=usage.theme_of(members))
        for at in members:
            usage.foregrounds[at] = replace(
                foreground := usage.foregrounds[at], opacity=min(1.0, foreground.opacity * new / old)
            )
        for node in nodes:
            if (fill := node.color("background-color")) and fill[3] == 1:
                usage.note_fill([node], fill)
        summary = f"Raise the opacity of {named(changes)} from {old:g} to {new:g}."
        yield Repair("color", summary, changes, usage.defects_of(members), paths_of(reached))


def _opacity(node: Node) -> float:
    return float(node.style["opacity"])


def _inverted(usage: ColorUsage, *, only_labels: bool) -> Iterator[Repair]:
    """Light text becomes dark, or dark text light, so that its background can stay.

    With ``only_labels``, that is done on a button or a badge. In a whole section, it would be a new design.
    """
    groups: dict[object, list[int]] = defaultdict(list)
    for at in usage.failing():
        foreground = usage.foregrounds[at]
        # Text that cannot be seen at all may be waiting for a picture that did not load.
        awaits_picture = (
            foreground.defect and foreground.defect.level == "broken" and any(map(has_image, foreground.node.lineage()))
        )
        fill, surface = surface_of(foreground)
        is_label = surface == "fill" and sum(bool(each.facts.text) for each in fill.subtree()) == 1
        if awaits_picture or (only_labels and not is_label):
            continue
        if foreground.attribute != "border-color" and needs_another_background(foreground):
            groups[foreground.attribute, foreground.color[:3], foreground.background].append(at)
    for members in groups.values():
        if choice := opposite([usage.foregrounds[at] for at in members], usage.palette):
            yield _overridden(usage, members, choice, is_inverted=True)


def _recolored(usage: ColorUsage) -> Iterator[Repair]:
    groups: dict[object, list[int]] = defaultdict(list)
    for at in usage.failing():
        foreground = usage.foregrounds[at]
        if foreground.attribute == "border-color" or not needs_another_background(foreground):
            origin = [each.declaration for each in usage.sources_of(foreground)[:1]]
            groups[
                *origin,
                foreground.attribute,
                foreground.color,
                is_lighter(foreground),
                _lacks_border(foreground.node, foreground.attribute),
            ].append(at)
    for members in sorted(groups.values(), key=len, reverse=True):
        if members := [at for at in members if usage.foregrounds[at].fails]:
            if repair := _edited(usage, members):
                yield repair
                continue
            by_look: dict[object, list[int]] = defaultdict(list)
            is_one = bool(passing([usage.foregrounds[at] for at in members], usage.palette))
            is_confined = spares_the_other(usage.theme_of(members), usage.trees)
            for at in members:
                own = usage.foregrounds[at]
                by_look[own.color, is_one or own.background, is_confined or usage.is_unseen(own.node)].append(at)
            for alike in by_look.values():
                if choice := passing([usage.foregrounds[at] for at in alike], usage.palette):
                    yield _overridden(usage, alike, choice)


def _lacks_border(node: Node, name: str) -> bool:
    return name == "border-color" and not node.px("border-bottom-width")


def _edited(usage: ColorUsage, members: Sequence[int]) -> Repair | None:
    """Changes the colour where it is defined, if one new colour is right for all that get it from there."""
    first = usage.foregrounds[members[0]]
    for definition in (
        () if _lacks_border(first.node, first.attribute) else usage.editable(usage.sources_of(first), members)
    ):
        own = definition.declaration
        # Those that fail the other way round are fewer, and get rules of their own afterwards.
        users = [
            at
            for at in usage.colored_by(own)
            if not usage.foregrounds[at].fails or is_lighter(usage.foregrounds[at]) == is_lighter(first)
        ]
        choice = passing([usage.foregrounds[at] for at in users], usage.palette) if set(members) <= set(users) else None
        if choice and usage.is_harmless(own, first.color, choice.color):
            defects, reached = usage.defects_of(users), [usage.foregrounds[at].node for at in users]
            usage.note_edit(own, choice.color)
            changes = usage.changes_for(definition, choice)
            what = own.property if own.is_variable else f"the {_NOUNS[first.attribute]} of {named(changes)}"
            summary = f"Change {what} from {written(first.color)} to {written(choice.color)}."
            return Repair("color", summary, changes, defects, paths_of([*reached, *usage.filled_by(own)]))
    return None


def _overridden(usage: ColorUsage, members: Sequence[int], choice: Choice, *, is_inverted: bool = False) -> Repair:
    """A small change may reach sound elements of the same kind. A change from light to dark may not."""
    first, nodes = usage.foregrounds[members[0]], [usage.foregrounds[at].node for at in members]
    name, olds, kinds = (
        first.attribute,
        {usage.foregrounds[at].color for at in members},
        {each.signature for each in nodes},
    )
    served, unfit = _served_by(usage, name, olds, choice.color)
    if is_inverted:
        sound = (each for each in usage.foregrounds if each.attribute == name and each.color in olds and not each.fails)
        unfit |= {each.node.path for each in sound}

    def accepts(node: Node) -> bool:
        return node.color(name) in olds and node.path not in unfit and (node.signature in kinds or node.path in served)

    style = {"border": f"1px solid {choice}"} if _lacks_border(first.node, name) else {name: str(choice)}
    changes, reached = added(nodes, style, usage.trees, accepts=accepts, theme=usage.theme_of(members))
    within = set(reached)
    mended = [
        at
        for at, foreground in enumerate(usage.foregrounds)
        if foreground.node in within and foreground.attribute == name
    ]
    defects = usage.defects_of(mended)
    for at in mended:
        usage.foregrounds[at] = replace(usage.foregrounds[at], color=choice.color, is_overridden=True)
    summary = f"Change the {_NOUNS[name]} of {named(changes)} from {written(first.color)} to {written(choice.color)}."
    if "border" in style:
        summary = f"Give {named(changes)} a border of {written(choice.color)}."
    return Repair("color", summary, changes, defects, paths_of(reached))


def _served_by(usage: ColorUsage, name: str, olds: set[RGBA], new: RGBA) -> tuple[set[NodePath], set[NodePath]]:
    """The elements that the colour mends, and those around an element that would inherit it and not pass."""
    served, unfit = set[NodePath](), set[NodePath]()
    for foreground in usage.foregrounds:
        if foreground.attribute == name and foreground.color in olds:
            if not foreground.is_served_by(new) or (foreground.defect and foreground.defect.waived):
                unfit.update(each.path for each in foreground.node.lineage())
            elif foreground.fails:
                served.add(foreground.node.path)
    return served, unfit
