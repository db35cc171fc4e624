"""The workers that belong to a browser context, and to none of its pages."""

from playwright.async_api import CDPSession


async def has_shared_workers(tab: CDPSession) -> bool:
    """Whether the tab's context has a shared worker or a service worker."""
    context = (await tab.send("Target.getTargetInfo"))["targetInfo"]["browserContextId"]
    found = await tab.send("Target.getTargets", {"filter": [{"type": "shared_worker"}, {"type": "service_worker"}]})
    return any(each.get("browserContextId") == context for each in found["targetInfos"])
