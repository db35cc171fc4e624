"""The command that the npm package starts."""


def playwright_worker() -> int:
    """Serve one worker of Playwright Test, on standard input and output."""
    from uxgauge.api.playwright_worker import serve

    serve()
    return 0
