"""Words and symbols in a text."""

import re
from unicodedata import category, normalize

EMOJI = "(?:[\U0001f300-\U0001faff\u2728\u26a1\u2b50\u2705\u274c]|[\u2600-\u27bf]\ufe0f)"
HYPE = re.compile(r"\b(new|beta|ai|pro|hot|powered|magic|smart|introducing|trending|popular|premium|next.gen)\b", re.I)
"""The words of a badge that advertises."""
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\W_]+")
"""Scripts that put no spaces between words count a word for two characters."""


def words_in(text: str) -> list[str]:
    """Accents and vowel signs that are characters of their own do not split a word."""
    if not text.isascii():
        text = "".join(each for each in normalize("NFC", text) if not category(each).startswith("M"))
    return _WORD.findall(text.lower())


_MODIFIER = r"(?:(?:ctrl|strg|cmd|alt|shift|meta)\b|[\u2318\u2325\u21e7\u2303])"
_SHORTCUT = re.compile(rf"\(?(?:{_MODIFIER}\s*[+-]?\s*)+(?:\S|f\d\d?|(?<=[+\u2318])\w+)?\)?|ctrl|cmd", re.IGNORECASE)


def is_shortcut(text: str) -> bool:
    """It only names keys, as "Ctrl+Z" beside a menu's item does. "Shift" or "Alt" alone may be a word."""
    text = text.strip()
    return bool(_SHORTCUT.fullmatch(text)) and text.casefold() not in ("alt", "shift", "meta")
