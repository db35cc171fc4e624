"""The least that any audit must do: start the browser, load the page, take the screenshot and both trees, run axe.

python benchmarks/floor.py BROWSER AXE_SCRIPT URL
"""

import sys
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

browser_path, axe_script, url = sys.argv[1:]
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=browser_path or None)
    page = browser.new_page(
        viewport={"width": 402, "height": 874}, device_scale_factor=3, is_mobile=True, has_touch=True
    )
    page.route(lambda address: urlsplit(address).hostname != urlsplit(url).hostname, lambda route: route.abort())
    page.goto(url)
    page.screenshot()
    cdp = page.context.new_cdp_session(page)
    cdp.send("DOMSnapshot.captureSnapshot", {"computedStyles": ["color", "font-size"], "includePaintOrder": True})
    cdp.send("Accessibility.getFullAXTree")
    page.evaluate(Path(axe_script).read_text(encoding="utf-8") + ";null")
    page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(report => report.violations)")
    browser.close()
