"""When two addresses within a site are one page, and in which order a crawl lists them."""

import re
from urllib.parse import unquote


def steps_and_query(address: str) -> tuple[list[str], str]:
    """The steps of the path and of the hash route, and both of their queries."""
    document, _, route = address.partition("#")
    (path, _, query), (inner, _, inner_query) = document.partition("?"), route.lstrip("!").partition("?")
    steps = [unquote(each) for each in re.sub(r"/index\.html?$", "", path).split("/") if each]
    if inner_steps := [unquote(each) for each in inner.split("/") if each]:
        steps += [f"#/{inner_steps[0]}", *inner_steps[1:]]
    return steps, "&".join(sorted(filter(None, f"{query}&{inner_query}".split("&"))))


def identity(address: str) -> str:
    """Equal for the spellings of one page: with ``index.html``, a trailing slash, or its query in another order."""
    steps, query = steps_and_query(address)
    return f"/{'/'.join(steps)}?{query}"


def depth(address: str) -> tuple[bool, int]:
    """It sorts the pages near the top of the site first, and those with a query last."""
    steps, query = steps_and_query(address)
    return bool(query), len(steps)
