"""Calls whose answers grow with the page."""

from inspect import signature
from typing import Any

from playwright.async_api import CDPSession


async def send_large(cdp: CDPSession, method: str, request: dict[str, Any]) -> dict[str, Any]:
    """As ``cdp.send``, without the copy that Playwright makes of each answer.

    On a page of 35,000 elements that copy takes 8 s and 200 MB. The inner call is private, so the public one
    stands in where that differs.
    """
    try:
        inner = cdp._impl_obj.send
        optional = {"timeout": None} if "timeout" in signature(inner).parameters else {}
        call = inner(method=method, params=request, **optional)
    except (AttributeError, TypeError):
        call = cdp.send(method, request)
    answer: dict[str, Any] = await call
    return answer
