"""Which nodes a user can operate, and where a tap lands on each."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, islice

from msgspec import Struct

from uxgauge.model.element import Control, ControlKind
from uxgauge.model.geometry import Box
from uxgauge.model.wording import shortened
from uxgauge.readers.dom.link_look import is_set_apart
from uxgauge.readers.dom.spaces import PINHOLE, Placement, lies_off_screen
from uxgauge.readers.dom.tree import Node

_FIELDS = frozenset({"input", "select", "textarea"})
_BUTTON_INPUTS = frozenset({"button", "submit", "reset", "image", "file", "color"})
_TOGGLE_INPUTS = frozenset({"checkbox", "radio", "range"})
_ROLES: dict[str, ControlKind] = {
    "link": "link",
    **dict.fromkeys(("button", "tab", "option", "menuitem", "treeitem"), "button"),
    **dict.fromkeys(("textbox", "searchbox", "combobox", "spinbutton"), "field"),
    **dict.fromkeys(("checkbox", "radio", "switch", "slider", "menuitemcheckbox", "menuitemradio"), "toggle"),
}
_FOCUSED_BY_THEIR_GROUP = ("tab", "option", "menuitem", "treeitem", "radio")
_NEVER_BARE = frozenset({"html", "body", "form", "canvas", "video", "audio", "iframe", "a"})
_SENTENCE_LETTERS = 3
_LETTERS_A_LINK = 1.5
"""A sentence has at least this many letters of plain words for each of its links."""
_ROW_LINKS, _ROW_WORDS = 3, 6
"""So many links that follow each other, beside at most so many plain words, are a row of links and no sentence."""
_PLAIN_WORD = re.compile(r"\w{2,}|[\u2e80-\ud7af]")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_CHART_SIDE, _BESIDE = 96, 48
"""In CSS pixels: the least side of a chart, and how near a control is that does the job of a heading or a chart."""
_SYSTEM_SIDE = 13
_LOGS_OUT = re.compile(r"(log|sign)[ _-]?(out|off)", re.IGNORECASE)
_SECTIONS = frozenset({"main", "article", "section", "dialog"})


class Operable(Struct, frozen=True):
    control: Control
    source: Node
    """The node that has the role and the name. It differs where a label stands in for a hidden input."""
    off_screen: bool = False


def input_type(node: Node) -> str:
    return node.attributes.get("type", "text").lower() if node.tag == "input" else ""


def _role(node: Node) -> str:
    return next(iter(node.attributes.get("role", "").lower().split()), "")


def _native_kind(node: Node) -> ControlKind | None:
    if node.tag in _FIELDS:
        kind = input_type(node)
        return "button" if kind in _BUTTON_INPUTS else "toggle" if kind in _TOGGLE_INPUTS else "field"
    if node.tag in ("button", "summary") or (node.tag in ("video", "audio") and "controls" in node.attributes):
        return "button"
    if node.tag == "a" and ("href" in node.attributes or "xlink:href" in node.attributes):
        return "link"
    return "field" if node.attributes.get("contenteditable", "false") != "false" else None


def _disabled(node: Node) -> bool:
    can_be = node.tag in _FIELDS or node.tag in ("button", "fieldset")
    return (can_be and "disabled" in node.attributes) or node.attributes.get("aria-disabled") == "true"


class Controls:
    """The controls of a tree, in ``found``, and the nodes that belong to disabled ones, in ``disabled``."""

    def __init__(self, nodes: Sequence[Node], placements: Sequence[Placement], touch: bool) -> None:
        self._nodes, self._placements, self._touch = nodes, placements, touch
        self._by_id = {node.attributes["id"]: node for node in reversed(nodes) if "id" in node.attributes}
        self._labels = self._find_labels()
        self._kinds = self._find_kinds()
        self.disabled = self._find_disabled()
        self._prose = self._find_running_text()
        self.found: dict[Node, Operable] = {}
        for node, kind in self._kinds.items():
            self._add(node, kind)

    def _find_labels(self) -> dict[Node, list[Node]]:
        labels = defaultdict(list)
        for label in (node for node in self._nodes if node.tag == "label" and node.css):
            inside = next((node for node in self._within(label) if node.tag in _FIELDS and node.css), None)
            if (
                target := self._by_id.get(label.attributes["for"]) if "for" in label.attributes else inside
            ) and target.css:
                labels[target].append(label)
        return dict(labels)

    def _find_kinds(self) -> dict[Node, ControlKind]:
        kinds = {
            node: kind
            for node in self._nodes
            if node.css and not node.is_text and (kind := _native_kind(node) or _ROLES.get(_role(node)))
        }
        taken = {*kinds, *(label for labels in self._labels.values() for label in labels)}
        before = [0, *accumulate(node in taken for node in self._nodes)]
        busy_until = -1
        for node in self._nodes:
            holds_control = before[node.last + 1] > before[node.index]
            if node.index > busy_until and not holds_control and self._looks_clickable(node):
                if self._is_a_shortcut(node, taken):
                    busy_until = node.last
                else:
                    kinds[node] = "button"
            if node in kinds or node in taken:
                busy_until = max(busy_until, node.last)
        return dict(sorted(kinds.items(), key=lambda item: item[0].index))

    def _looks_clickable(self, node: Node) -> bool:
        """A bare element that shows the hand, or a short text that listens for clicks."""
        if node.css is None or node.tag.startswith(("#", "::")) or any(a.tag == "svg" for a in node.ancestors()):
            return False
        if node.css["cursor"] == "pointer":
            above = next((ancestor.css for ancestor in node.ancestors() if ancestor.css), None)
            return node.tag not in ("html", "body") and not (above and above["cursor"] == "pointer")
        return (
            node.clickable and node.tag not in _NEVER_BARE and node.tag != "label" and 0 < len(self._words(node)) < 60
        )

    def _is_a_shortcut(self, node: Node, real: Collection[Node]) -> bool:
        """A heading or a chart whose click a real control beside it also offers. Charts listen for their tooltips."""
        assert node.css
        parts = list(self._within(node))
        is_chart = any(
            part.tag in ("svg", "canvas") and part.box.short_side >= _CHART_SIDE * part.scale for part in parts
        )
        if is_chart and (node.css["cursor"] != "pointer" or any("tabindex" in part.attributes for part in parts)):
            return True
        if not (is_chart or any(part.tag in _HEADINGS or _role(part) == "heading" for part in parts)):
            return False
        group = next(islice(node.ancestors(), 1, None), node.parent) or node
        return any(
            other in real and other.box.area and _is_beside(node.box, other.box, _BESIDE * node.scale)
            for other in self._within(group)
        )

    def _find_disabled(self) -> set[Node]:
        """Only what says so. If ignoring the pointer were enough, deadening a pale link would excuse its colour."""
        tops = [node for node in self._nodes if _disabled(node)]
        disabled = {node for top in tops for node in self._within(top)}
        for node in [node for node in disabled if node in self._kinds]:
            named_by = (self._by_id.get(name) for name in node.attributes.get("aria-labelledby", "").split())
            for label in (*self._labels.get(node, ()), *filter(None, named_by)):
                disabled.update(self._within(label))
        return disabled

    def _find_running_text(self) -> set[Node | None]:
        """The blocks that have enough plain words for their links, or in which a link wraps among others."""
        words: dict[Node | None, list[str]] = defaultdict(list)
        runs: dict[Node | None, list[int]] = defaultdict(lambda: [0])
        links: dict[Node | None, list[Node]] = defaultdict(list)
        busy_until = -1
        for node in self._nodes:
            if node in self._kinds:
                busy_until = max(busy_until, node.last)
                if node.css and node.css.inline:
                    links[block := _block_of(node)].append(node)
                    runs[block][-1] += not any(outer.tag in ("sup", "code") for outer in islice(node.ancestors(), 2))
            elif (
                node.is_text
                and node.index > busy_until
                and any(map(self._placements[node.index].space.cut, node.lines))
            ):
                block, plain = _block_of(node), _PLAIN_WORD.findall(node.drawn)
                words[block] += plain
                runs[block] += [0] * bool(plain or "," in node.drawn)
        wrapping = {
            block
            for block, row in links.items()
            if any(self._wraps(link) and any(link.box & o.box for o in row if o is not link) for link in row)
        }
        prose = {
            block
            for block, plain in words.items()
            if sum(map(len, plain)) >= max(_SENTENCE_LETTERS, _LETTERS_A_LINK * len(links.get(block, ())))
            if len(plain) > _ROW_WORDS or max(runs[block]) < _ROW_LINKS
        }
        return prose | wrapping

    def _wraps(self, link: Node) -> bool:
        lines = [line for node in self._within(link) for line in node.lines]
        return bool(lines) and link.box.height > 1.6 * max(line.height for line in lines)

    def _add(self, node: Node, kind: ControlKind) -> None:
        labels = [label for label in self._labels.get(node, ()) if self._areas(label)]
        own = self._areas(node)
        stand_in = next((label for label in labels if not own or (kind != "field" and label.box.holds(node.box))), None)
        areas = (*own, *(area for label in labels for area in self._areas(label)))
        off_screen = stand_in is None and self._is_off_screen(node)
        areas = areas or ((node.box,) if off_screen else ())
        if not areas or node.css is None or self._fills_another(node):
            return
        label = " ".join(filter(None, (self._words(part) for part in (*labels, node))))
        caption = node.attributes.get("value", "") if kind == "button" else node.attributes.get("placeholder", "")
        default_size = abs(node.box.short_side - _SYSTEM_SIDE * node.scale) < 1 and node.css.has("appearance")
        is_disabled, takes_taps = node in self.disabled, node in self._labels or self._takes_taps(node)
        control = Control(
            kind=kind,
            areas=areas,
            label=shortened(label or (caption if node.tag in _FIELDS else ""), 80),
            enabled=takes_taps and not is_disabled,
            dead=not (takes_taps or is_disabled or self._looks_disabled(node)),
            in_sentence=kind in ("link", "button") and self._in_sentence(node, bool(label)),
            set_apart=is_set_apart(node, self._nodes) if kind == "link" and node.css and node.css.inline else None,
            system=not self._touch and node.tag == "input" and kind == "toggle" and default_size,
            semantic=self._semantic(node),
            submits=self._submits(node),
        )
        self.found[stand_in or node] = Operable(control, node, off_screen)

    def _is_off_screen(self, node: Node) -> bool:
        shows = node.css and node.css.visible and self._placements[node.index].seen
        is_real = node.box.short_side > PINHOLE * node.scale and node.attributes.get("tabindex") != "-1"
        return bool(shows and is_real) and lies_off_screen(node, node.box, self._placements)

    def _submits(self, node: Node) -> bool:
        kind = node.attributes.get("type", "submit").lower() if node.tag == "button" else input_type(node)
        named = self._by_id.get(node.attributes.get("form", ""))
        form = named or next((outer for outer in node.ancestors() if outer.tag == "form"), None)
        if kind not in ("submit", "image") or form is None:
            return False
        is_search = any(each.tag == "search" or _role(each) == "search" for each in (form, *form.ancestors()))
        parts = list(self._within(form))
        is_search = is_search or any(input_type(each) == "search" for each in parts)
        is_toolbar = any(each.tag == "table" and each.index > node.index for each in parts)  # as "Go" above rows
        return not (is_search or is_toolbar or _is_of_the_site(form))

    def _fills_another(self, node: Node) -> bool:
        """A button within a link of the same size is one target."""
        return any(
            outer in self.found and node.box.area >= 0.7 * outer.box.area and outer.box.area
            for outer in node.ancestors()
        )

    def _takes_taps(self, node: Node) -> bool:
        return any(part.css and part.css["pointer-events"] != "none" for part in self._within(node))

    def _looks_disabled(self, node: Node) -> bool:
        classes = " ".join(each.attributes.get("class", "") for each in (node, node.parent) if each)
        is_current = "aria-current" in node.attributes or "aria-busy" in node.attributes
        return is_current or "disabled" in classes.lower() or self._placements[node.index].opacity < 1

    def _in_sentence(self, node: Node, has_words: bool) -> bool:
        if not (has_words and node.css and node.css["display"].startswith("inline")):
            return False
        return (node.css.inline or not node.css.painted) and _block_of(node) in self._prose

    def _semantic(self, node: Node) -> bool:
        if _native_kind(node):
            return True
        if _role(node) in _ROLES:
            return "tabindex" in node.attributes or _role(node).startswith(_FOCUSED_BY_THEIR_GROUP)
        return node.attributes.get("tabindex", "-1") != "-1" and node.tag not in ("div", "span")

    def _areas(self, node: Node) -> list[Box]:
        """Its own boxes, and those of the parts that reach beyond them, such as a pseudo-element that pads it."""
        placement = self._placements[node.index]
        if not (node.css and node.css.visible and placement.seen):
            return []
        own = [placement.turn.undone(node.box)]
        if node.css.inline and self._wraps(node):
            pad_y = (node.css.padding[0] + node.css.padding[2]) / 2 * node.scale
            own = [line.grown(0, pad_y) for part in self._within(node) for line in part.lines]
        areas = [placement.space.cut(box) for box in own]
        for part in self._within(node):
            takes_taps = part.css and part.css.visible and part.css["pointer-events"] != "none"
            if takes_taps and not part.is_text and not node.box.holds(part.box):
                areas.append(self._placements[part.index].space.cut(part.box))
        return [area.rounded() for area in areas if area and area.short_side > PINHOLE * node.scale]

    def _words(self, node: Node) -> str:
        parts = (part for part in self._within(node) if part.is_text and part.css and part.css.visible)
        return " ".join(
            part.drawn
            for part in parts
            if (placement := self._placements[part.index]).seen and any(map(placement.space.cut, part.lines))
        ).strip()

    def _within(self, node: Node) -> Iterator[Node]:
        return (self._nodes[index] for index in range(node.index, node.last + 1))


def _is_beside(box: Box, other: Box, gap: float) -> bool:
    """In one row with it, or close above or below."""
    return (other.y < box.bottom and box.y < other.bottom) or box.gap_to(other) <= gap


def _block_of(node: Node) -> Node | None:
    return next((ancestor for ancestor in node.ancestors() if ancestor.css and not ancestor.css.inline), None)


def _is_of_the_site(form: Node) -> bool:
    """A form that every page has, such as one that logs out or subscribes, is not what this page is for."""
    outers = list(form.ancestors())
    in_section = any(each.tag in _SECTIONS or _role(each) in _SECTIONS for each in outers)
    in_frame = any(
        each.tag == "nav"
        or _role(each) in ("navigation", "banner", "contentinfo")
        or (each.tag in ("header", "footer", "aside") and not in_section)
        for each in outers
    )
    return in_frame or any(_LOGS_OUT.search(form.attributes.get(name, "")) for name in ("action", "id"))
