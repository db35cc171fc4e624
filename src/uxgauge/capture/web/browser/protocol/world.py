"""Runs our scripts in an isolated world, which shares the DOM with the page, but no variable and no prototype."""

from typing import Any

from playwright.async_api import CDPSession, Error

from uxgauge.capture.web.browser.protocol.answers import SilentFrame, answer_of
from uxgauge.capture.web.page.scripts import DOM, Script, source_of

_NAME = "uxgauge"
_AS_NODES = {"serialization": "deep", "maxDepth": 1}


class ScriptError(Error):
    """Our own script threw in the page. Like Playwright's errors, it mostly means that the frame has navigated."""


class OtherOrigin(Error):
    """A world reaches only the frames of its own origin."""


class World:
    """Our isolated world in one frame. A script is loaded into it when it is first called."""

    def __init__(self, cdp: CDPSession, frame_id: str, context_id: int, *, is_inner: bool) -> None:
        self.frame_id, self._cdp, self._context_id, self._is_inner = frame_id, cdp, context_id, is_inner
        self.is_silent = False
        """It has left a call unanswered, and gets no other."""
        self._loaded: dict[Script, str] = {}

    @classmethod
    async def create(cls, cdp: CDPSession, frame_id: str, *, is_inner: bool) -> "World":
        created = await cdp.send("Page.createIsolatedWorld", {"frameId": frame_id, "worldName": _NAME})
        world = cls(cdp, frame_id, created["executionContextId"], is_inner=is_inner)
        await world._evaluate(source_of(DOM))
        return world

    async def load(self, script: Script) -> str:
        """The handle of the script's object."""
        if script not in self._loaded:
            self._loaded[script] = (await self._evaluate(script.source))["objectId"]
        return self._loaded[script]

    async def call(self, script: Script, function: str, *arguments: object) -> Any:
        """The value that one of the script's functions returns."""
        return (await self._call(script, function, _values(arguments), by_value=True)).get("value")

    async def call_on(self, backend_id: int, script: Script, function: str, *arguments: object) -> Any:
        """As ``call``, with a node of the snapshot as the first argument. It may lie in any frame of this origin."""
        request = {"backendNodeId": backend_id, "executionContextId": self._context_id}
        if not (handle := (await self._cdp.send("DOM.resolveNode", request))["object"].get("objectId")):
            raise OtherOrigin("The node lies in a frame of another origin.")
        node = {"objectId": handle}
        return (await self._call(script, function, [node, *_values(arguments)], by_value=True)).get("value")

    async def frame_of(self, script: Script, function: str, *arguments: object) -> str | None:
        """The id of the frame within the element that the function returns."""
        if not (handle := (await self._call(script, function, _values(arguments), by_value=False)).get("objectId")):
            return None
        frame_id: str | None = (await self._cdp.send("DOM.describeNode", {"objectId": handle}))["node"].get("frameId")
        return frame_id

    async def backend_ids(self, script: Script, function: str, *arguments: object) -> list[int]:
        """The snapshot's id for each of the elements that the function returns."""
        found = await self._call(script, function, _values(arguments), by_value=False, serializationOptions=_AS_NODES)
        return [node["value"]["backendNodeId"] for node in found["deepSerializedValue"]["value"]]

    async def _evaluate(self, source: str) -> dict[str, Any]:
        return await self._send("Runtime.evaluate", {"expression": source, "contextId": self._context_id})

    async def _call(
        self, script: Script, function: str, arguments: list[dict[str, Any]], *, by_value: bool, **options: object
    ) -> dict[str, Any]:
        request = {
            "objectId": await self.load(script),
            "functionDeclaration": f"function (...values) {{ return this.{function}(...values) }}",
            "arguments": arguments,
            "returnByValue": by_value,
            "awaitPromise": True,
        }
        return await self._send("Runtime.callFunctionOn", request | options)

    async def _send(self, method: str, request: dict[str, Any]) -> dict[str, Any]:
        if self.is_silent:
            raise SilentFrame
        try:
            answer = await answer_of(self._cdp, self._cdp.send(method, request), is_inner=self._is_inner)
        except SilentFrame:
            self.is_silent = True
            raise
        if failure := answer.get("exceptionDetails"):
            raise ScriptError(failure.get("exception", {}).get("description") or failure["text"])
        result: dict[str, Any] = answer["result"]
        return result


def _values(arguments: tuple[object, ...]) -> list[dict[str, Any]]:
    return [{"value": argument} for argument in arguments]
