"""The nesting of a page's elements, with what tells one from another of its tag."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal

from uxgauge.model.markup import Alignment, Sides, Tag
from uxgauge.readers.dom.css import Css, length
from uxgauge.readers.dom.locators import is_stable
from uxgauge.readers.dom.roles import input_type, native_kind, written_role
from uxgauge.readers.dom.tree import Node

SERIES_FROM = 3
"""So many names that differ only in a number, each used once, name items and not looks."""
_STATE_REACH = 3
"""The boxes around a chosen control that may show its state."""
_SAYS_NO_STATE = re.compile(
    r"class|style|id|for|name|value|href|src(set)?|sizes|alt|title|placeholder|width|height|tabindex|target|rel|on\w+"
    r"|loading|autocomplete|inputmode|spellcheck|pattern|(min|max)(length)?|step|rows|cols|required|scope|headers"
    r"|aria-(label|labelledby|describedby|controls|posinset|setsize|rowindex|colindex)"
)
_CHOSEN = ("aria-current", "aria-selected", "aria-checked", "aria-pressed", "aria-invalid", "disabled", "autofocus")
_NAMED_BY_ID = frozenset({"div", "span", "p", "section", "button", "a", "ul", "table", "img"})
"""Fields and headings have ids for labels and links to point to."""
_SIDES = ("top", "right", "bottom", "left")
_VARIABLE = re.compile(r"--[\w-]+\s*:[^;]*")


def read_markup(
    nodes: Sequence[Node], shown: Collection[Node], marks: Collection[str]
) -> tuple[tuple[Tag, ...], dict[Node, int]]:
    """The tags of the shown nodes, of dividers and of all around them, and each one's index. ``marks`` are our own."""
    kept: set[Node | None] = set()
    for node in reversed(nodes):
        if node in kept or node in shown or (node.css and node.css.visible and node.box.area and any(node.css.borders)):
            kept.update((node, node.parent))
    chosen = [node for node in nodes if node in kept and not node.is_text]
    written = {node: node.attributes.get("class", "").split() for node in chosen}
    # A style sheet may well single out `button2`, so only a generated name can be a mere address.
    classes = {node: [*own, *filter(is_stable, written[node])] for node, own in _without_series(written).items()}
    states = _states(nodes, chosen, marks)
    numbers: dict[str, int] = {}

    def numbered(names: Iterable[str]) -> tuple[int, ...]:
        return tuple(sorted({numbers.setdefault(name, len(numbers)) for name in names}))

    index = {node: at for at, node in enumerate(chosen)}
    tags = tuple(
        _tag(node, index[node.parent] if node.parent else None, numbered(classes[node]), numbered(states[node]))
        for node in chosen
    )
    return tags, index | {node: index[node.parent] for node in shown if node.is_text and node.parent}


def _without_series(names: Mapping[Node, list[str]]) -> dict[Node, list[str]]:
    """Leaves out such names as ``post-1742``."""
    uses = Counter(name for own in names.values() for name in own)
    stems = {name: re.sub(r"\d+", "#", name) for name, count in uses.items() if count == 1}
    series = Counter(stems.values())
    return {node: [name for name in own if series[stems.get(name, "")] < SERIES_FROM] for node, own in names.items()}


def _states(nodes: Sequence[Node], chosen: Sequence[Node], marks: Collection[str]) -> dict[Node, list[str]]:
    written = {node: list(_attributes(node, marks)) for node in chosen}
    values: dict[str, list[str]] = defaultdict(list)
    for name, value in (pair for own in written.values() for pair in own):
        values[name].append(value)
    addresses = {name for name, own in values.items() if len(set(own)) == len(own) > SERIES_FROM and name != "id"}
    said = {node: [f"{name}={value}" for name, value in own if name not in addresses] for node, own in written.items()}
    states = defaultdict(list, _without_series(said))
    for node in nodes:
        own = [name for name in _CHOSEN if node.attributes.get(name, "false") != "false"]
        if own := own + ["checked"] * (node.selected and node.tag == "input"):
            after = (each for each in (node.parent.children if node.parent else ()) if each.index > node.index)
            label = islice((each for each in after if not each.is_text and node.tag == "input"), 1)
            for each in (node, *label, *islice(node.ancestors(), _STATE_REACH)):
                states[each] += own
    return states


def _attributes(node: Node, marks: Collection[str]) -> Iterator[tuple[str, str]]:
    for name, value in node.attributes.items():
        is_idle = name in marks or _SAYS_NO_STATE.fullmatch(name) or (name == "type" and node.tag == "input")
        if not is_idle or (name == "id" and node.tag in _NAMED_BY_ID):
            yield name, value
    yield from ((each, "") for each in _VARIABLE.findall(node.attributes.get("style", "")))


def _tag(node: Node, parent: int | None, classes: tuple[int, ...], states: tuple[int, ...]) -> Tag:
    if (css := node.css) is None:  # display: contents
        return Tag(name=node.tag, box=node.box, parent=parent, classes=classes, states=states, display="inline")

    def scaled(lengths: Iterable[float]) -> Sides:
        return _scaled(node.scale, *lengths)

    return Tag(
        name=_name(node),
        box=node.box,
        parent=parent,
        classes=classes,
        states=states,
        display=_display(css["display"]),
        lifted=css.position in ("absolute", "fixed"),
        turn=round(css.turn.angle, 2),
        margins=scaled(length(css[f"margin-{side}"]) for side in _SIDES),
        borders=scaled(css.borders),
        dashed=css["border-top-style"] in ("dashed", "dotted"),
        padding=scaled(css.padding),
        align=_alignment(css),
        line_height=round(length(css["line-height"]) / css.font_size, 2) if css.font_size else 0.0,
        underlined="underline" in css["text-decoration-line"],
        capitals=css["text-transform"] == "uppercase",
    )


@lru_cache(maxsize=4096)
def _scaled(scale: float, *lengths: float) -> Sides:
    top, right, bottom, left = (round(each * scale, 2) for each in lengths)
    return top, right, bottom, left


def _name(node: Node) -> str:
    if written_role(node) == "heading":
        level = node.attributes.get("aria-level", "")
        return f"h{level}" if re.fullmatch("[1-6]", level) else node.tag if re.fullmatch("h[1-6]", node.tag) else "h2"
    return input_type(node) if node.tag == "input" and native_kind(node) != "field" else node.tag


def _display(value: str) -> Literal["block", "inline", "inline-block", "flex", "table"]:
    if value.startswith("inline"):
        return "inline" if value == "inline" else "inline-block"
    return "table" if value.startswith("table") else "flex" if value in ("flex", "grid") else "block"


def _alignment(css: Css) -> Alignment:
    value = css["text-align"].removeprefix("-webkit-")
    if value in ("left", "center", "right"):
        return "left" if value == "left" else "center" if value == "center" else "right"
    return "right" if (value == "end") != (css["direction"] == "rtl") else "left"
