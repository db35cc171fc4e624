"""A program's own values, where the user should get words."""
# ruff: noqa: RUF001

import re
from collections.abc import Iterator

from uxgauge.measure.leaks import Leak, LeakKind, leaks_in
from uxgauge.measure.passages import Passage, shown_passages
from uxgauge.measure.technical import explains, is_about_code, is_near_code
from uxgauge.model.scores import Level
from uxgauge.model.screen import Screen, lineage
from uxgauge.model.wording import shortened
from uxgauge.rules.example_screens import button, on, text
from uxgauge.rules.rule import Fact, Hit, Threshold, rule
from uxgauge.rules.traits import IN_MARKUP, NEEDS_MARKUP, Loss

ERROR_PAGE_SHARE = Threshold(
    0.5, "A stack trace that is set as code is a leak if it is this share of the screen's text"
)
MESSAGE_REACH = Threshold(48, "`Invalid date` within this many px of a field is that field's error message")
MOST_IN_A_TEXT = 10
CONTEXT = 80
"""So many characters on each side of a leak tell whether the text talks about it."""

WORDS: Fact[Screen] = Fact(
    "the words of its texts, told apart from code",
    lambda screen: any(each.origin == "tree" or (each.text and each.text.kind) for each in screen.elements),
)

_WORDING: dict[LeakKind, tuple[str, str]] = {
    "value": ("a missing value", "Find why the value is missing, and show a fallback or nothing while it is."),
    "object": ("an object in place of its text", "Show one of the object's fields, not the object itself."),
    "date": (
        "a date that could not be parsed",
        "Check the date before formatting it, and show a fallback without one.",
    ),
    "template": ("a template that was not filled in", "Pass the template its value, under the name that it uses."),
    "key": ("a translation key", "Add the translation, or fall back to the default language."),
    "encoding": ("text in the wrong encoding", "Store, serve and declare the text as UTF-8."),
    "markup": ("escaped markup", "Escape the text only once, and strip or render the markup that it holds."),
    "markdown": ("a Markdown fence that was not rendered", "Delete the fence, or render the Markdown."),
    "trace": ("a raw error", "Log the error, and tell the user what happened and what to do next."),
}
_FILLED_IN_BY: dict[LeakKind, re.Pattern[str]] = {
    "template": re.compile(r"vue|angular|handlebars|mustache|alpine|knockout|ractive|mathjax|katex", re.IGNORECASE),
    "key": re.compile(r"i18n|l10n|locale|locize|translat|messages|\blang", re.IGNORECASE),
}
"""The addresses whose blocking by ``--offline`` would explain such a leak."""
_ENGLISH_USE = re.compile(r"\b(?:is|are|was|were|be|remains?|left|the|an?)\b")
_TO_THE_USER = re.compile(r"\b(?:hi|hello|hey|dear|welcome|thanks|your?|by|signed|logged)\b", re.IGNORECASE)
"""A word that is set off within a sentence has no known place in it, so the sentence as a whole has to tell."""
_DATA_ROLES = frozenset({"cell", "gridcell", "treeitem", "tree", "grid", "treegrid"})
_QUOTES = "\"'`“”‘’«»„"


@rule(
    "leaked-value",
    "broken",
    needs=[WORDS],
    thresholds=[ERROR_PAGE_SHARE, MESSAGE_REACH],
    fix="Show the value that was meant, or a fallback where there is none.",
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    intact=Loss(0.15),
    fires={
        "A price is not a number": lambda: on(text("Total: $NaN")),
        "A greeting lacks its name": lambda: on(text("Welcome back, undefined!")),
        "A template was not filled in": lambda: on(text("Hello {{user.name}}")),
        "A button shows its translation key": lambda: on(text("checkout.button.submit")),
        "A generated page begins with the fence around its code": lambda: on(text("```html")),
        "UTF-8 was read as Windows-1252": lambda: on(text("Weâ€™re open")),
        "A native button shows an optional": lambda: on(button('Optional("Pay")', origin="tree")),
    },
    passes={
        "A code sample": lambda: on(text("let total = NaN", kind="code"), text(y=100)),
        "Prose about code": lambda: on(text("The function returns NaN for an empty list.")),
        "Help on writing Markdown": lambda: on(text("Put ``` before and after a long quote, or type ```")),
        "A table of types": lambda: on(text("string"), text("number", y=48), text("null", y=80)),
        "Plain English, and a name": lambda: on(text("Christopher Null calls the deal null and void.")),
        "A domain, a file and a version": lambda: on(text("Get menu.title.png from nav.example.com, v2.1.0")),
    },
)
def leaked_value(screen: Screen) -> Iterator[Hit]:
    """The screen shows a program's own value where words were meant.

    It finds `NaN`, `undefined` and `null` where a value belongs, `[object Object]` and its like in other languages,
    `Invalid Date`, an unfilled template, a translation key, text in the wrong encoding, escaped markup, a fence of
    Markdown, and a raw error or stack trace. Each leak in a text is one defect.

    Code samples, quoted words and sentences about code are exempt. On a page about code, beside code and in a table of
    types, only what cannot be the subject counts, such as `$NaN`. A field's value counts only if it is nothing but a
    leak, and is never quoted. A template or a key is exempt where `--offline` blocked what would have filled it in.
    A lone `null` in a table or a tree is advice, since a viewer of data shows it on purpose.
    """
    for passage in shown_passages(screen):
        for leak in (each for each in leaks_in(passage.words)[:MOST_IN_A_TEXT] if _is_accident(screen, passage, each)):
            what, fix = _WORDING[leak.kind]
            level: Level | None = "advice" if _may_be_data(screen, passage) else None
            yield Hit(passage.element, _message(passage, leak, what), cause=leak.kind, fix=fix, level=level)


def _may_be_data(screen: Screen, passage: Passage) -> bool:
    if passage.words.casefold() != "null":
        return False
    around = lineage(screen.elements, passage.element)
    return any(each.role in _DATA_ROLES or (each.text and each.text.in_table) for each in around)


def _message(passage: Passage, leak: Leak, what: str) -> str:
    if passage.kind == "typed":
        return f"The field holds {what}."
    if leak.words == passage.words:
        return f'"{shortened(leak.words, 48)}" is {what}.'
    start = max(0, leak.start - 16)
    around = "…" * bool(start) + shortened(passage.words[start:], 64)
    return f'"{shortened(leak.words, 32)}" is {what}, in "{around}".'


def _is_accident(screen: Screen, passage: Passage, leak: Leak) -> bool:
    words = _without_leaks(passage.words)
    before, after = words[: leak.start][-CONTEXT:], words[leak.end :][:CONTEXT]
    is_alone = not any(map(str.isalnum, before + after))
    if passage.kind == "code":
        return leak.kind == "trace" and _is_error_page(screen, passage)
    if passage.kind == "typed" and not (leak.words == passage.words and leak.kind in ("value", "object", "date")):
        return False
    if before and after and before[-1] in _QUOTES and after[0] in _QUOTES and leak.kind != "encoding":
        return False
    if leak.kind == "date" and is_alone and passage.kind == "prose" and _is_beside_a_field(screen, passage):
        return False
    if _comes_from_blocking(screen, leak):
        return False
    sentence = " ".join(_rest_of_sentence(screen, passage))
    if (
        leak.words.strip(" .,") in ("null", "undefined")
        and _ENGLISH_USE.search(sentence)
        and not _TO_THE_USER.search(sentence)
    ):
        return False
    context = " ".join((before, after, sentence))
    if leak.certain and leak.kind != "object":
        return not re.search(r"(?i)mojibake|encod|utf-?8|\b(?:fix(?:e[sd])?|bugs?)\b", context)
    if explains(context) or (leak.kind == "key" and _lists_identifiers(screen)):
        return False
    if is_about_code(screen) or is_near_code(screen, passage):
        return leak.certain and not context.strip() and passage.element.role not in ("heading", "link")
    return True


def _without_leaks(words: str) -> str:
    """With spaces in their place, so that one leak does not make the next look like talk about code."""
    for leak in leaks_in(words):
        words = words[: leak.start] + " " * len(leak.words) + words[leak.end :]
    return words


def _comes_from_blocking(screen: Screen, leak: Leak) -> bool:
    blocked = screen.layout.blocked or ()
    if leak.kind == "trace":
        lacks_code_or_data = any(not re.search(r"(?:\bcss2?|\.woff2?|\.[ot]tf)$", url) for url in blocked)
        return lacks_code_or_data and bool(re.search(r"Failed to fetch|Network ?Error|is not defined", leak.words))
    return leak.kind in _FILLED_IN_BY and any(map(_FILLED_IN_BY[leak.kind].search, blocked))


def _rest_of_sentence(screen: Screen, passage: Passage) -> list[str]:
    """The words around a text that flows within another, as a link or a bold word does."""
    element = passage.element
    if not element.inline:
        return []
    return [
        each.words
        for each in shown_passages(screen)
        if each is not passage and each.element.text and each.kind != "typed"
        if any(line.box & element.box.grown(8, -element.box.height / 4) for line in each.element.text.lines)
    ]


def _is_error_page(screen: Screen, passage: Passage) -> bool:
    is_most = len(passage.words) >= ERROR_PAGE_SHARE * sum(len(each.words) for each in shown_passages(screen))
    return is_most and not any(each.kind == "prose" and explains(each.words) for each in shown_passages(screen))


def _is_beside_a_field(screen: Screen, passage: Passage) -> bool:
    fields = (each for each in screen.elements if each.control and each.control.kind == "field")
    return any(each.box.gap_to(passage.element.box) < MESSAGE_REACH for each in fields)


def _lists_identifiers(screen: Screen) -> bool:
    """Most of its dotted names are no translation keys, as in a list of settings, events or permissions."""
    names = [
        each.words for each in shown_passages(screen) if re.fullmatch(r"[A-Za-z]\w+(?:[._][A-Za-z]\w+)+", each.words)
    ]
    keys = sum(bool(leaks_in(name)) for name in names)
    return len(names) - keys > 2 * max(keys, 1)
