"""Web capture through Playwright and the Chrome DevTools Protocol."""
