"""Pictures of stops while they have focus, so that a report can show a ring that a later run has lost or gained."""

from uxgauge.capture.web.states.keyboard.focus import JS, Focus, Focused, Handle
from uxgauge.capture.web.states.keyboard.naming import Targets
from uxgauge.capture.web.states.keyboard.pictures import Save, surroundings
from uxgauge.config.plan import Plan
from uxgauge.model.keyboard import FOCUS_RULES, Picture

MOST_KINDS = 8


class Rings:
    """It looks on while Tab goes through the page, and moves nothing itself."""

    def __init__(self, focus: Focus, save: Save, targets: Targets, plan: Plan) -> None:
        """The first stop of each kind is pictured, and each one that a trial has to picture again."""
        self._focus, self._save, self._targets = focus, save, targets
        self._wanted = {each.locator for each in plan.retakes if each.rule in FOCUS_RULES}
        self._most_kinds = 0 if plan.is_only_scored else MOST_KINDS
        self._kinds: set[str] = set()
        self.pictures: dict[Handle, Picture] = {}

    async def look_at(self, now: Focused) -> None:
        kind = self._focus.described[now.handle].kind
        is_first = bool(kind) and kind not in self._kinds and len(self._kinds) < self._most_kinds
        if now.cover is None and (is_first or await self._is_wanted(now.handle)):
            self._kinds |= {kind} if is_first else set()
            if picture := await surroundings(self._focus.tab, now.rect, self._save):
                self.pictures[now.handle] = picture

    async def _is_wanted(self, stop: Handle) -> bool:
        ids = await stop.world.backend_ids(JS, "elements", [stop.number]) if self._wanted else ()
        return any((target := self._targets.get(each, "")) and target.locator in self._wanted for each in ids)
