"""Keeps a secret that only a state shows, as after a tap on "Reveal key", out of its pictures and its files."""

import re

from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Subject
from uxgauge.model.sensitive import is_secret_variable, looks_random

_JS = Script.beside(__file__)
_LONG_WORD = re.compile(r"[\w+/=.~-]{16,}", re.ASCII)


async def conceal_secrets(now: Subject) -> list[str]:
    """Makes each text transparent that has one which the page at rest does not show, and returns those secrets."""
    assert now.at_rest
    shown = {text: _secrets_in(text, names) for text, names in await now.tab.call(_JS, "candidates")}
    if not any(shown.values()):
        return []
    at_rest = " ".join(each.text.content for each in (await now.at_rest.get(layout.PROBE)).layout.elements if each.text)
    found = sorted({each for own in shown.values() for each in own if each not in at_rest})
    for each in found:
        now.secrets.add(each)
    await now.tab.call(_JS, "conceal", found)
    return found


def _secrets_in(text: str, field_names: str) -> list[str]:
    if is_secret_variable(field_names) and len(text) >= 6 and " " not in text:
        return [text]
    return [each for each in _LONG_WORD.findall(text) if looks_random(each, mixed=16, plain=20)]
