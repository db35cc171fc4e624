"""The text of style sheets, which a script may not read if they come from another site."""

import base64
from collections.abc import Collection
from contextlib import suppress

from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.model.text import decode_text


async def sheet_texts(tab: Tab, *, apart_from: Collection[str]) -> dict[str, str]:
    """By URL, the sheets that the page's own frame has loaded, but for those with these URLs. Nothing is fetched."""
    tree = (await tab.cdp.send("Page.getResourceTree"))["frameTree"]
    urls = {each["url"] for each in tree["resources"] if each["type"] == "Stylesheet" and not each.get("failed")}
    texts = {}
    for url in sorted(urls - set(apart_from)):
        with suppress(Error):  # the browser no longer has it
            found = await tab.cdp.send("Page.getResourceContent", {"frameId": tree["frame"]["id"], "url": url})
            texts[url] = decode_text(base64.b64decode(found["content"])) if found["base64Encoded"] else found["content"]
    return texts
