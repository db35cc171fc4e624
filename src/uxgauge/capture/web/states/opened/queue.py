"""The tries that are still to come, shallow ones first."""

import hashlib
from collections import Counter, deque
from collections.abc import Hashable, Sequence

from uxgauge.capture.web.probes.probe import Subject
from uxgauge.capture.web.states.opened.choosing import Choice, name_of, shared_places, to_hover, to_tap
from uxgauge.capture.web.states.opened.hands import Hands
from uxgauge.capture.web.states.opened.moves import How, Move, Path
from uxgauge.model.element import Element
from uxgauge.model.states import SHARED
from uxgauge.readers.dom.tree import Node

DEEPEST = 3
"""The page's own controls, and two levels within what they open."""
NEIGHBOURS = 2


class Queue:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self.waiting: deque[Path] = deque()
        self.left_out: list[tuple[Path, str]] = []
        """Each with why."""
        self._known: set[Hashable] = set()
        self._neighbours: dict[Move, list[Move]] = {}

    def neighbours(self, move: Move) -> list[Move]:
        """The buttons beside it, the nearest first."""
        return self._neighbours.get(move, [])

    def choose(self, found: Sequence[tuple[Element, Node]], context: Hashable) -> list[tuple[How, Choice]]:
        """Those that no earlier state had. ``context`` tells the "Save" of one dialog from that of another."""
        hovered = [] if self._subject.setup.device.touch else to_hover(found)
        chosen: list[tuple[How, Choice]] = [("hover", each) for each in hovered]
        chosen += [("tap", each) for each in to_tap(found)]
        kinds = [each.kind or (name_of(each.element), each.node.attributes.get("class"), context) for _, each in chosen]
        new = [each for each, kind in zip(chosen, kinds, strict=True) if kind not in self._known]
        self._known.update(kinds)
        return new

    async def taken_by_others(self, chosen: Sequence[tuple[How, Choice]]) -> set[Choice]:
        """Those of the site's header and navigation that an earlier scenario tries. It takes the rest for this one."""
        subject, taken = self._subject, set()
        assert subject.visit
        session, places = subject.visit.session, shared_places([each.node for _, each in chosen])
        async with subject.turn.claiming():
            for how, each in chosen:
                if each.node in places:
                    same = subject.setup, how, each.element.identity, places[each.node]
                    session.shared.add(name := hashlib.sha256(repr(same).encode()).hexdigest()[:16])
                    if session.claimed.setdefault(name, subject.cell.scenario) != subject.cell.scenario:
                        taken.add(each)
        return taken

    async def add(
        self,
        hands: Hands | None,
        path: Path,
        chosen: Sequence[tuple[How, Choice]],
        everything: Sequence[Element],
        shared: set[Choice] | None = None,
    ) -> None:
        """``hands`` has the page that shows them, and ``everything`` its elements."""
        names = Counter(name_of(each) for each in everything if each.control and each.visible)
        locators = [each.element.locator for _, each in chosen]
        identities = await hands.call("identify", locators) if hands else [None] * len(locators)
        buttons: list[tuple[Move, Node]] = []
        for (how, choice), identity in zip(chosen, identities, strict=True):
            if hands and path and identity is None:
                identity = await hands.identity(choice.node.backend_id)
            tag, words = identity or ("", "")
            move = Move.of(choice, how, tag, words, has_own_name=names[name_of(choice.element)] == 1)
            if shared and choice in shared:
                self.left_out.append(((*path, move), SHARED))
            elif identity is None:
                self.left_out.append(((*path, move), "It is in a frame, or did not come again."))
            else:
                self.waiting.append((*path, move))
                buttons += [(move, choice.node)] * (move.how == "tap")
        for move, node in buttons:
            near = sorted(
                (abs(other.index - node.index), at) for at, (_, other) in enumerate(buttons) if _is_beside(node, other)
            )
            self._neighbours[move] = [buttons[at][0] for _, at in near[:NEIGHBOURS]]


def _is_beside(node: Node, other: Node) -> bool:
    """They share a parent or a grandparent."""
    own, theirs = ({each.parent, each.parent and each.parent.parent} for each in (node, other))
    return other is not node and any(each and each.tag not in ("body", "main") for each in own & theirs)
