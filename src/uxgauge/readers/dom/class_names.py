"""Reads the words of a class or an id. A part of a word proves nothing: an uploader is no loader."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_CONDITIONAL = re.compile(r"[:\[]")
"""A class such as ``disabled:opacity-50`` names a condition, and is there whether or not that holds."""
_NEGATIONS = frozenset({"no", "non", "not", "without"})


def words_of(name: str) -> list[str]:
    """In lower case. Punctuation, capitals and digits part them: ``FAQList-item2`` has four."""
    return [word.lower() for word in _WORD.findall(name)]


def says(classes: str, *words: str) -> bool:
    """Whether one of the classes has one of the words, and neither denies it nor makes it a condition."""
    names = (words_of(name) for name in classes.split() if not _CONDITIONAL.search(name))
    return any(
        word in words and before not in _NEGATIONS
        for name in names
        for before, word in zip(["", *name], name, strict=False)
    )
