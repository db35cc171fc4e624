"""The workers that belong to a browser context, and to none of its pages."""

from uxgauge.capture.web.browser.protocol.tab import Tab


async def has_shared_workers(tab: Tab) -> bool:
    """Whether the tab's context has a shared worker or a service worker."""
    context = (await tab.cdp.send("Target.getTargetInfo"))["targetInfo"]["browserContextId"]
    kinds = [{"type": "shared_worker"}, {"type": "service_worker"}]
    found = await tab.cdp.send("Target.getTargets", {"filter": kinds})
    return any(each.get("browserContextId") == context for each in found["targetInfos"])
