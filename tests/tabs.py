"""A bare tab, for tests that call page scripts without a whole capture."""

import asyncio

from uxgauge.capture.web.browser.launch import launch
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.config.plan import Setup
from uxgauge.model.devices import Device


def in_tabs(urls, work, width=400):
    """What ``await work(tab)`` gives for each page."""

    async def run():
        async with launch() as browser:
            results = []
            for url in urls:
                page = await browser.new_page(viewport={"width": width, "height": 700})
                await page.goto(url)
                cdp = await page.context.new_cdp_session(page)
                await cdp.send("Page.enable")
                results.append(await work(Tab(page, cdp, Setup(Device("tab", width, 700, 1, False)))))
                await page.close()
            return results

    return asyncio.run(run())
