"""Which nodes a user can operate, and where a tap lands on each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

from msgspec import Struct

from uxgauge.model.element import Control, ControlKind
from uxgauge.model.geometry import Box
from uxgauge.model.wording import shortened
from uxgauge.readers.dom.ax import Accessible
from uxgauge.readers.dom.bare import BareControls, block_of, in_drawing
from uxgauge.readers.dom.class_names import says, words_of
from uxgauge.readers.dom.disabled import is_disabled
from uxgauge.readers.dom.link_look import is_set_apart
from uxgauge.readers.dom.roles import CONTROL_ROLES, FIELDS, GRIDS, input_type, native_kind, role_of, written_role
from uxgauge.readers.dom.spaces import PINHOLE, Placement, lies_off_screen
from uxgauge.readers.dom.tree import Node

_FOCUSED_BY_THEIR_GROUP = ("tab", "option", "menuitem", "treeitem", "radio")
_SENTENCE_LETTERS = 3
_LETTERS_A_LINK = 1.5
"""A sentence has at least this many letters of plain words for each of its links."""
_ROW_LINKS, _ROW_WORDS = 3, 6
"""So many links that follow each other, beside at most so many plain words, are a row of links and no sentence."""
_PLAIN_WORD = re.compile(r"\w{2,}|[\u2e80-\ud7af]")
_SYSTEM_SIDE = 13
_SYSTEM_FONT, _SYSTEM_HEIGHTS = 13.33, {"select": 19, "input": 21, "button": 21}
_LOGS_OUT = re.compile(r"\b(?:log|sign) ?(?:out|off)\b")
_NO_ADDRESS = re.compile(r"(?:#[!/0]?|javascript:.*)?", re.IGNORECASE | re.DOTALL)
_OWN_ACTION = re.compile(r"onclick|download|(?:data-)?hx-.*|data-.*(?:method|action|target)")
"""The attributes by which links to one address do different things, such as to show a record and to delete it."""
_SECTIONS = frozenset({"main", "article", "section", "dialog"})


class Operable(Struct, frozen=True):
    control: Control
    source: Node
    """The node that has the role and the name. It differs where a label or a child shows in its place."""
    off_screen: bool = False
    name: str = ""
    """That of the field which it wraps. Focus goes there, so the wrapper needs no name of its own."""


class Controls:
    """The controls of a tree, in ``found``, and the nodes that belong to disabled ones, in ``disabled``."""

    def __init__(
        self, nodes: Sequence[Node], placements: Sequence[Placement], touch: bool, accessible: Mapping[int, Accessible]
    ) -> None:
        self._nodes, self._placements, self._touch, self._accessible = nodes, placements, touch, accessible
        self._by_id = {node.attributes["id"]: node for node in reversed(nodes) if "id" in node.attributes}
        self._labels = self._find_labels()
        kinds = self._find_kinds()
        real = {*kinds, *(label for labels in self._labels.values() for label in labels)}
        self._bare = BareControls(nodes, real, accessible, self._words)
        self._drop_twinned(kinds)
        kinds |= dict.fromkeys(self._bare, "button")
        self._kinds = dict(sorted(kinds.items(), key=lambda item: item[0].index))
        self._destinations = self._find_destinations()
        self.disabled = self._find_disabled()
        self._prose = self._find_running_text()
        self.found: dict[Node, Operable] = {}
        for node, kind in self._kinds.items():
            self._add(node, kind)

    def _find_labels(self) -> dict[Node, list[Node]]:
        labels = defaultdict(list)
        for label in (node for node in self._nodes if node.tag == "label" and node.css):
            inside = next((node for node in self._within(label) if node.tag in FIELDS and node.css), None)
            if (
                target := self._by_id.get(label.attributes["for"]) if "for" in label.attributes else inside
            ) and target.css:
                labels[target].append(label)
        return dict(labels)

    def _find_kinds(self) -> dict[Node, ControlKind]:
        return {
            node: kind
            for node in self._nodes
            if not node.is_text and (kind := native_kind(node) or CONTROL_ROLES.get(self._role(node)))
            if node.css or _boxes_of(node)
        }

    def _drop_twinned(self, kinds: dict[Node, ControlKind]) -> None:
        for node in list(kinds):
            if twin := self._twin_of(node, kinds):
                del kinds[node]
                if around := [label for label in self._labels.pop(node, ()) if label.index < twin.index <= label.last]:
                    self._labels.setdefault(twin, around)

    def _is_part_of_a_field(self, node: Node) -> bool:
        """The input in a field's box, or what the field keeps from both keys and screen readers, such as its arrow."""
        takes_focus = node.attributes.get("tabindex", "0" if native_kind(node) else "-1") != "-1"
        is_trim = not takes_focus and node.backend_id not in self._accessible
        return (is_trim or self._kinds[node] == "field") and any(
            self._kinds.get(outer) == "field" and outer.box.holds(node.box) for outer in node.ancestors()
        )

    def _role(self, node: Node) -> str:
        return role_of(node, self._accessible)

    def _twin_of(self, node: Node, kinds: Mapping[Node, ControlKind]) -> Node | None:
        """The styled control that stands for a native one, which a script has hidden and keeps only for its value."""
        if node.tag not in FIELDS or node.backend_id in self._accessible or not node.parent:
            return None
        if node.css and node.css.visible and self._placements[node.index].seen and self._areas(node):
            return None
        group = node.parent.parent if node.parent.tag == "label" and node.parent.parent else node.parent
        twins = (
            other
            for other in self._within(group)
            if other in kinds and other.backend_id in self._accessible
            if (kinds[other] == kinds[node] and self._role(other))
            or (node.tag == "select" and "aria-haspopup" in other.attributes)
            or (kinds[node] == "toggle" and self._role(other) in ("checkbox", "radio", "switch"))
        )
        return min(twins, key=lambda other: abs(other.index - node.index), default=None)

    def _find_destinations(self) -> dict[Node, int]:
        """Numbers the addresses that several links share. An address may hold a secret, so it is not stored."""
        links: dict[tuple[object, ...], list[Node]] = defaultdict(list)
        for node, kind in self._kinds.items():
            address = node.attributes.get("href", "").strip()
            if kind == "link" and self._role(node) in ("", "link") and not _NO_ADDRESS.fullmatch(address):
                frame = next((outer for outer in node.ancestors() if outer.is_root), None)
                action = sorted(each for each in node.attributes.items() if _OWN_ACTION.fullmatch(each[0]))
                links[frame, address, *action].append(node)
        shared = (group for group in links.values() if len(group) > 1)
        return {node: number for number, group in enumerate(shared) for node in group}

    def _find_disabled(self) -> set[Node]:
        tops = [node for node in self._nodes if is_disabled(node, self._kinds)]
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
                    links[block := block_of(node)].append(node)
                    runs[block][-1] += not any(outer.tag in ("sup", "code") for outer in islice(node.ancestors(), 2))
            elif (
                node.is_text
                and node.index > busy_until
                and any(map(self._placements[node.index].space.cut, node.lines))
            ):
                block, plain = block_of(node), _PLAIN_WORD.findall(node.drawn)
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
        if node.css is None:
            parts = (part for part in _boxes_of(node) if not (part.is_text or part in self._kinds))
            stand_in = max(parts, key=lambda part: part.box.area, default=None)
        areas = (*own, *(area for label in labels for area in self._areas(label)))
        off_screen = stand_in is None and self._is_off_screen(node)
        areas = areas or ((node.box,) if off_screen else ())
        if not areas or not (face := node.css or (stand_in and stand_in.css)) or self._fills_another(node):
            return
        label = " ".join(filter(None, (self._words(part) for part in (*labels, node))))
        caption = node.attributes.get("value", "") if kind == "button" else node.attributes.get("placeholder", "")
        default_size = abs(node.box.short_side - _SYSTEM_SIDE * node.scale) < 1 and face.has("appearance")
        disabled, takes_taps = node in self.disabled, node in self._labels or self._takes_taps(node)
        semantic = self._semantic(node)
        control = Control(
            kind=kind,
            areas=areas,
            label=shortened(label or (caption if node.tag in FIELDS else ""), 80),
            enabled=takes_taps and not disabled,
            dead=not (takes_taps or disabled or self._looks_disabled(node)),
            in_sentence=kind in ("link", "button") and self._in_sentence(node, bool(label)),
            set_apart=is_set_apart(node) if kind == "link" and node.css and node.css.inline else None,
            system=(not self._touch and node.tag == "input" and kind == "toggle" and default_size)
            or in_drawing(node)
            or self._is_part_of_a_field(node),
            semantic=semantic,
            doubtful=not (semantic or self._bare.is_certain(node)),
            unstyled=_is_unstyled(node, kind),
            submits=self._submits(node),
            can_submit=self._can_submit(node) if kind in ("field", "toggle") else None,
            destination=self._destinations.get(node),
        )
        self.found[stand_in or node] = Operable(control, node, off_screen, self._wrapped_name(node))

    def _wrapped_name(self, node: Node) -> str:
        if native_kind(node) or self._kinds[node] not in ("field", "toggle"):
            return ""
        fields = (self._accessible.get(part.backend_id) for part in self._within(node) if part.tag in FIELDS)
        return next((field.name for field in fields if field and field.name), "")

    def _is_off_screen(self, node: Node) -> bool:
        shows = node.css and node.css.visible and self._placements[node.index].seen
        is_real = node.box.short_side > PINHOLE * node.scale and node.attributes.get("tabindex") != "-1"
        return bool(shows and is_real) and lies_off_screen(node, node.box, self._placements)

    def _submits(self, node: Node) -> bool:
        if not _is_submit_button(node) or (form := self._form_of(node)) is None:
            return False
        parts = self._within(form)
        is_toolbar = any(each.tag == "table" and each.index > node.index for each in parts)  # as "Go" above rows
        return not (self._is_search(form) or is_toolbar or _is_of_the_site(form))

    def _can_submit(self, field: Node) -> bool | None:
        return None if (form := self._form_of(field)) is None else form in self._submittable

    @cached_property
    def _submittable(self) -> set[Node | None]:
        searches = (node for node in self._nodes if node.tag == "form" and self._is_search(node))
        return {*searches, *(self._form_of(node) for node in self._kinds if _is_submit_button(node))}

    def _form_of(self, node: Node) -> Node | None:
        named = self._by_id.get(node.attributes.get("form", ""))
        return named or next((outer for outer in node.ancestors() if outer.tag == "form"), None)

    def _is_search(self, form: Node) -> bool:
        is_marked = any(each.tag == "search" or written_role(each) == "search" for each in (form, *form.ancestors()))
        return is_marked or any(input_type(each) == "search" for each in self._within(form))

    def _fills_another(self, node: Node) -> bool:
        """A button within a link of the same size is one target."""
        return any(
            outer in self.found and node.box.area >= 0.7 * outer.box.area and outer.box.area
            for outer in node.ancestors()
        )

    def _takes_taps(self, node: Node) -> bool:
        return any(part.css and part.css["pointer-events"] != "none" for part in self._within(node))

    def _looks_disabled(self, node: Node) -> bool:
        by_class = any(says(each.attributes.get("class", ""), "disabled") for each in (node, node.parent) if each)
        is_current = "aria-current" in node.attributes or "aria-busy" in node.attributes
        return is_current or by_class or self._placements[node.index].opacity < 1

    def _in_sentence(self, node: Node, has_words: bool) -> bool:
        if not (has_words and node.css and node.css["display"].startswith("inline")):
            return False
        return (node.css.inline or not node.css.painted) and block_of(node) in self._prose

    def _semantic(self, node: Node) -> bool:
        if native_kind(node):
            return True
        if (role := self._role(node)) in CONTROL_ROLES:
            return role.startswith(_FOCUSED_BY_THEIR_GROUP) or self._gets_focus(node)
        return node.attributes.get("tabindex", "-1") != "-1" and node.tag not in ("div", "span")

    def _gets_focus(self, node: Node) -> bool:
        """Itself, in the field that it wraps, or as a part of the control or the widget around it."""
        if "tabindex" in node.attributes or any(native_kind(part) and part.css for part in self._within(node)):
            return True
        return any(
            outer in self._kinds or "aria-activedescendant" in outer.attributes or self._role(outer) in GRIDS
            for outer in node.ancestors()
        )

    def _areas(self, node: Node) -> list[Box]:
        """Its own boxes, and those of the parts that reach beyond them, such as a pseudo-element that pads it."""
        placement = self._placements[node.index]
        if node.css is None:
            return [area for part in _boxes_of(node) for area in self._areas(part)]
        if not (node.css.visible and placement.seen):
            return []
        own = [placement.turn.undone(node.box)]
        if node.css.inline and self._wraps(node):
            pad_y = (node.css.padding[0] + node.css.padding[2]) / 2 * node.scale
            own = [line.grown(0, pad_y) for part in self._within(node) for line in part.lines]
        elif node.tag in ("a", "g") and in_drawing(node):  # only its shapes take taps, and not the room between them
            own = [part.box for part in self._within(node) if part.css and not part.children]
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


def _is_unstyled(node: Node, kind: ControlKind) -> bool:
    if not (node.tag in _SYSTEM_HEIGHTS and node.css and node.css.has("appearance")):
        return False
    if kind == "toggle":
        return abs(node.box.height - _SYSTEM_SIDE * node.scale) < 1
    has_its_font = abs(node.css.font_size - _SYSTEM_FONT) < 0.01 and node.box.width >= node.box.height
    return has_its_font and abs(node.box.height - _SYSTEM_HEIGHTS[node.tag] * node.scale) < 1


def _boxes_of(node: Node) -> list[Node]:
    """What is laid out in the place of an element with ``display: contents``, which has no box of its own."""
    found, waiting = [], node.children[::-1]
    while waiting:
        if (part := waiting.pop()).css:
            found.append(part)
        else:
            waiting += part.children[::-1]
    return found


def _is_submit_button(node: Node) -> bool:
    kind = node.attributes.get("type", "submit").lower() if node.tag == "button" else input_type(node)
    return kind in ("submit", "image")


def _is_of_the_site(form: Node) -> bool:
    """A form that every page has, such as one that logs out or subscribes, is not what this page is for."""
    outers = list(form.ancestors())
    in_section = any(each.tag in _SECTIONS or written_role(each) in _SECTIONS for each in outers)
    in_frame = any(
        each.tag == "nav"
        or written_role(each) in ("navigation", "banner", "contentinfo")
        or (each.tag in ("header", "footer", "aside") and not in_section)
        for each in outers
    )
    return in_frame or any(
        _LOGS_OUT.search(" ".join(words_of(form.attributes.get(name, "")))) for name in ("action", "id")
    )
