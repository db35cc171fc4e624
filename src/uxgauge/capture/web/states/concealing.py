"""Keeps a secret that only a state shows, as after a tap on "Reveal key", out of its pictures and its files."""

import re

from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Subject
from uxgauge.model.sensitive import is_secret_variable, looks_random
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.tree import Node

_JS = Script.beside(__file__)
_LONG_WORD = re.compile(r"[\w+/=.~-]{16,}", re.ASCII)
_NAMING = ("name", "id", "autocomplete", "aria-label", "placeholder")


async def conceal_secrets(now: Subject, page: Page) -> set[str]:
    """Makes each such text transparent, and returns the identities of their elements."""
    assert now.at_rest
    known = {each.text.content for each in (await now.at_rest.get(layout.PROBE)).layout.elements if each.text}
    concealed = set()
    for element, node in zip(page.layout.elements, page.nodes, strict=True):
        if element.text and element.text.content not in known and (found := _secrets_in(element.text.content, node)):
            for each in found:
                now.secrets.add(each)
            await now.tab.call_on((node.parent or node if node.is_text else node).backend_id, _JS, "conceal")
            concealed.add(element.identity)
    return concealed


def _secrets_in(text: str, node: Node) -> list[str]:
    is_plain_field = node.tag == "input" and node.attributes.get("type") != "password" and node.text == text
    if is_plain_field and any(is_secret_variable(node.attributes.get(name, "")) for name in _NAMING):
        return [text]
    return [each for each in _LONG_WORD.findall(text) if looks_random(each, mixed=16, plain=20)]
