"""The DevTools protocol over any channel of JSON messages, where Playwright does not carry it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

from playwright.async_api import Error

Message = dict[str, Any]
GONE = "The tab or its browser was closed."
_ENDINGS = ("Target.detachedFromTarget", "Inspector.detached", "Inspector.targetCrashed")
"""After one of these events, the calls that are under way get no answer."""


class Connection:
    def __init__(self, write: Callable[[Message], Awaitable[None]]) -> None:
        self.session: str | None = None
        """Once it is set, every call goes to that session's page."""
        self._write, self._ids, self._is_open = write, count(1), True
        self._waiting: dict[int, asyncio.Future[Message]] = {}

    async def send(self, method: str, params: Message | None = None) -> Message:
        if not self._is_open:
            raise Error(GONE)
        number = next(self._ids)
        answer = self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            to = {"sessionId": self.session} if self.session else {}
            await self._write({"id": number, "method": method, "params": params or {}, **to})
            message = await answer
        finally:
            del self._waiting[number]
        if "error" in message:
            raise Error(message["error"]["message"])
        result: Message = message["result"]
        return result

    async def listen(self, messages: AsyncIterator[Message]) -> None:
        try:
            async for message in messages:
                if message.get("method") in _ENDINGS:
                    break
                if (answer := self._waiting.get(message.get("id", 0))) and not answer.done():
                    answer.set_result(message)
        finally:
            self._is_open = False
            for answer in self._waiting.values():
                if not answer.done():
                    answer.set_result({"error": {"message": GONE}})


@asynccontextmanager
async def connection(
    write: Callable[[Message], Awaitable[None]], messages: AsyncIterator[Message]
) -> AsyncIterator[Connection]:
    listening = asyncio.create_task((opened := Connection(write)).listen(messages))
    try:
        yield opened
    finally:
        listening.cancel()
        await asyncio.gather(listening, return_exceptions=True)
