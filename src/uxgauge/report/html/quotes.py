"""Marks what a message quotes from the page, so that a report of "$NaN" is not itself a page that shows one."""

import re

from markupsafe import Markup, escape

from uxgauge.model.wording import shortened

_MARKED = re.compile(r'(?P<samp>"[^"]*"?|“[^”]*”?)|(?P<code>(?<!\S)(?:--[a-z]+(?:-[a-z]+)*|`[^`]+`))')
"""A quotation, whose end may have been cut off; a flag of the command line; or a declaration between backticks."""


def said(message: str, limit: int) -> Markup:
    """The message, cut to the limit and escaped."""
    text, parts, end = shortened(message, limit), [], 0
    for match in _MARKED.finditer(text):
        parts += [
            escape(text[end : match.start()]),
            Markup("<{0}>{1}</{0}>").format(match.lastgroup, match[0].strip("`") if match["code"] else match[0]),
        ]
        end = match.end()
    return Markup().join([*parts, escape(text[end:])])
