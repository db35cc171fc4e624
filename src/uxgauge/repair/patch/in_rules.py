"""Makes a change in the project's own rules: at the declaration, or in the rule that names the element."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from uxgauge.model.element import RGBA
from uxgauge.readers.sources.project import Written
from uxgauge.readers.sources.selectors import classes_in, selectors_of
from uxgauge.readers.sources.styles import is_computed
from uxgauge.repair.changes import Change, NewStyle, NewValue, edit, spellings
from uxgauge.repair.colors import in_form_of, parsed
from uxgauge.repair.origins.edit import Edit
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.origins.rules import Rule
from uxgauge.repair.patch import declarations
from uxgauge.repair.patch.placed import Placed
from uxgauge.repair.patch.shades import A_TOKEN, shade_of
from uxgauge.repair.selectors import is_repeatable, is_telling
from uxgauge.repair.tree import Applied, Node, reach_of

_COLORS = ("color", "background-color", "border-color", "fill", "stroke")
_ONLY_LIMITS = frozenset({"min-height", "min-width", "max-width", "overflow-wrap"})
"""They change nothing on an element that is large enough or that fits, so they may reach it."""
_OF_A_STATE = re.compile(r":(hover|focus|active|checked|visited|disabled|not\(|nth|first|last)|\[")


def at_declaration(change: Change, aim: NewValue, origins: Origins) -> Placed | None:
    rules, served = origins.rules, aim.applied.declaration.value
    own = rules.variables.definition(aim.variable, served) if aim.variable else rules.written(aim.applied)
    found = (
        _with_value(own, aim.applied, change.value, change.property) if own and origins.may_patch(own.file) else None
    )
    if found is None:
        return None
    name = "" if aim.variable or aim.applied.declaration.is_variable else _name_of(own)
    return Placed((found[0],), (_for_trial(replace(change, value=found[1]), aim.applied),), name=name)


def in_own_rule(aim: NewStyle, node: Node, origins: Origins) -> Placed | None:
    """In a rule that reaches no element that the style would harm."""
    if "outline" in aim.style and "outline-offset" not in aim.style and (placed := _ring_back(aim, node, origins)):
        return placed
    winners = {name: node.winner(*spellings(name)) for name in aim.style}
    if any(won and not won.rule.selector for won in winners.values()):
        return _in_attribute(aim, node, origins)
    targets = {each.path for each in aim.targets}
    for applied, rule in _homes(aim, node, [each for each in winners.values() if each], origins):
        reached = reach_of(applied.declaration, aim.trees)
        is_harmless = aim.style.keys() <= _ONLY_LIMITS and not aim.media and is_named(rule)
        changed = (each for each in reached if each.is_shown and not _is_overruled(each, applied, aim))
        fits = (each.path in targets or aim.accepts(each) or is_harmless for each in changed)
        if all(fits) and (placed := _in_rule(aim, node, applied, rule, origins)):
            return replace(placed, nodes=tuple(reached), name=_name_of(rule))
    return None


def _homes(aim: NewStyle, node: Node, winners: Sequence[Applied], origins: Origins) -> Iterator[tuple[Applied, Rule]]:
    """The rule that sets all of the style now, then those that name the element, from the most specific."""
    is_one = len(winners) == len(aim.style) and len({each.match.rule for each in winners}) == 1
    others = sorted(node.matched(), key=lambda each: (-each.match.specificity, -each.rule.order))
    for applied in [*winners[: is_one and not (aim.media or aim.state)], *others]:
        rule = origins.rules.rule(applied)
        if not (rule and origins.may_patch(rule.file) and all(_beats(applied, each) for each in winners)):
            continue
        holds_always = all(each.startswith("@layer") for each in applied.rule.conditions)
        is_plain = holds_always and not _OF_A_STATE.search(", ".join(selectors_of(rule.block.within)))
        is_at_fault = is_one and applied is winners[0] and not (aim.media or aim.state or aim.theme.name)
        if is_at_fault or (is_plain and (is_named(rule) or _is_placed(rule) or node.parent is None)):
            yield applied, rule


def _is_overruled(node: Node, own: Applied, aim: NewStyle) -> bool:
    """Whether a more specific rule gives this other element all of those properties."""
    winners = (node.winner(*spellings(name)) for name in aim.style)
    return not aim.theme.switch and all(each and each.match.specificity > own.match.specificity for each in winners)


def _beats(own: Applied, winner: Applied) -> bool:
    if own.match.rule == winner.match.rule:
        return True
    rank, other = ((each.rule.layer is None, each.match.specificity, each.rule.order) for each in (own, winner))
    is_one_layer = own.rule.layer in (None, winner.rule.layer)
    return is_one_layer and rank > other and not winner.declaration.important


def is_named(rule: Rule) -> bool:
    """A sheet that is scoped to a component narrows even a tag."""
    selectors = selectors_of(rule.block.within)
    if rule.file.path.endswith((".svelte", ".astro")) or "<style scoped" in rule.file.text:
        return not any("*" in each for each in selectors)
    return all("#" in each or any(is_telling(f".{name}") for name in classes_in(each)) for each in selectors)


def _is_placed(rule: Rule) -> bool:
    """Such as ``nav a``."""
    selectors = selectors_of(rule.block.within)
    return all(" " in each and "*" not in each and not each.startswith(("html", "body")) for each in selectors)


def _name_of(own: Rule | Written | None) -> str:
    return ", ".join(selectors_of(own.block.within)) if own else ""


def _in_rule(aim: NewStyle, node: Node, applied: Applied, rule: Rule, origins: Origins) -> Placed | None:
    home, theme = applied.declaration, aim.theme
    media = [each for each in (aim.media, theme.media) if each]
    selector = ", ".join(f"{theme.ancestor} {each}{aim.state}".strip() for each in selectors_of([home.selector]))
    conditions = (*home.conditions, *(f"@media {each}" for each in media))
    edits, changes, values = list[Edit](), list[Change](), dict[str, str]()
    is_variant = bool(media or theme.ancestor or aim.state)
    for name, value in (aim.style if is_variant else _as_sizes(aim.style, node, applied)).items():
        won = node.winner(*spellings(name))
        own = origins.rules.written(won) if won and won.match.rule == applied.match.rule and not is_variant else None
        is_whole = own is not None and (own.declaration.property == name or name in _COLORS)
        if own and won and is_whole:
            if (found := _with_value(own, won, value, name)) is None:
                return None
            edits.append(found[0])
            is_same = won.declaration.property == name
            changes.append(edit(won, found[1]) if is_same else Change(selector, conditions, name, found[1]))
            continue
        if won and won.match.rule == applied.match.rule and not is_variant and name.startswith(("margin", "padding")):
            return None  # it would contradict the shorthand above it
        if (new := _tied_to_its_token(node, name, value, rule, origins)) is None or (won and won.declaration.important):
            return None
        values[name] = new[0]
        changes.append(Change(selector, conditions, name, new[1]))
    if is_variant:
        if (block := declarations.variant(rule, values, media, theme.ancestor, aim.state)) is None:
            return None
        edits.append(block)
    elif aim.style.keys() == {"height", "min-height"} and (height := rule.declaration("height")) and values:
        edits = [declarations.renamed(height, "min-height")]
    else:
        edits += (declarations.appended(rule, name, value) for name, value in values.items())
    return Placed(tuple(edits), tuple(_for_trial(each, applied) for each in changes))


def _as_sizes(style: Mapping[str, str], node: Node, home: Applied) -> dict[str, str]:
    """Where the rule sets a size that is too small, that size grows."""

    def size_for(name: str, value: str) -> str:
        size = name.removeprefix("min-")
        won = node.winner(size) if size not in style and value.endswith("px") else None
        return size if won and won.match.rule == home.match.rule and won.declaration.value.endswith("px") else name

    return {size_for(name, value): value for name, value in style.items()}


def _for_trial(change: Change, applied: Applied) -> Change:
    is_fit = is_repeatable(applied.declaration) or applied.declaration.is_variable
    return replace(change, aim=None, is_stand_in=not is_fit)


def _with_value(own: Written, applied: Applied, value: str, name: str) -> tuple[Edit, str] | None:
    """The edit, and the value as the browser will get it. A value that its author has worked out is left alone."""
    old, value = _shown(applied), "0" if value == "0px" else value
    is_color = old is not None and (name.endswith(_COLORS) or applied.declaration.is_variable)
    if not is_color and own.declaration.property not in (name, "white-space"):
        return None
    span = declarations.color_span(own, old) if is_color else declarations.value_span(own)
    if span is None:
        return None
    was, new = own.file.text[span[0] : span[1]], parsed(value)
    if "var(" in value or not (A_TOKEN.search(was) or is_computed(own.declaration._replace(value=was))):
        return declarations.replaced(own, span, in_form_of(was, new) if is_color and new else value), value
    if old and new and (shade := shade_of(was, old, new)):
        return declarations.replaced(own, span, shade[0]), shade[1]
    return None


def _shown(applied: Applied) -> RGBA | None:
    own = applied.declaration
    if own.property.endswith(_COLORS) and not own.is_variable:
        return applied.node.color(own.property)
    return parsed(applied.node.resolved(own.value))


def _tied_to_its_token(node: Node, name: str, value: str, rule: Rule, origins: Origins) -> tuple[str, str] | None:
    """The value to write, and as the browser will get it. No fixed colour takes the place of a token."""
    won = (node.inherited(name) if name == "color" else node.winner(*spellings(name))) if name in _COLORS else None
    own, new = origins.rules.written(won) if won else None, parsed(value)
    old = node.color(name) if won else None
    if not (won and old and new):
        return value, value
    span = declarations.color_span(own, old) if own else None
    was = own.file.text[span[0] : span[1]] if own and span else won.declaration.value
    if not A_TOKEN.search(was) or (own is None and not origins.tailwind):
        return value, value
    return shade_of(was, old, new) if was.startswith("var(") or (own and own.file is rule.file) else None


def _ring_back(aim: NewStyle, node: Node, origins: Origins) -> Placed | None:
    """Takes out the declaration that removes the browser's ring, which shows only for the keyboard."""
    won = node.focus_outline
    own = origins.rules.written(won) if won else None
    if not (won and own and origins.may_patch(own.file)):
        return None
    if own.declaration.value.lower() not in ("none", "0", "0px", "0 none", "none 0"):
        return None
    reached = reach_of(won.declaration, aim.trees)
    if not all(aim.accepts(each) or not each.facts.focusable for each in reached):
        return None
    change = Change(
        won.declaration.selector, won.declaration.conditions, "outline", "revert", won.declaration.important
    )
    return Placed((declarations.removed(own),), (_for_trial(change, won),), tuple(reached), _name_of(own))


def _in_attribute(aim: NewStyle, node: Node, origins: Origins) -> Placed | None:
    """Where the markup has the ``style`` attribute written out."""
    (name, value), *others = aim.style.items()
    sources = origins.sources.get(node.path, ()) if not (others or aim.media or aim.theme.name or aim.state) else ()
    for place in (each for each in sources if each.certain and each.property == name and not each.selector):
        file = origins.project.file(place.file)
        if file and origins.may_patch(file) and "var(" not in place.value:
            start = file.text.index(place.value, file.at(place) + len(name))
            return Placed((Edit(file, start, start + len(place.value), value, place),), nodes=(node,), name=node.tag)
    return None
