"""What a program writes where its author meant words: ``undefined``, ``{{name}}``, a stack trace.

Many of these are also words, or the subject of a text, so each pattern asks for the place that a value would have.
"""
# ruff: noqa: RUF001

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from msgspec import Struct

Match = re.Match[str]
LeakKind = Literal["trace", "object", "date", "value", "template", "key", "encoding", "markup", "markdown"]


class Leak(Struct, frozen=True):
    kind: LeakKind
    start: int
    words: str
    certain: bool
    """A text about code would not have it either, unless it quotes it."""

    @property
    def end(self) -> int:
        return self.start + len(self.words)


class _Pattern(Struct, frozen=True):
    kind: LeakKind
    expression: re.Pattern[str]
    certain: bool
    holds: Callable[[Match], bool]


def _pattern(kind: LeakKind, *forms: str, certain: bool = False, holds: Callable[[Match], bool] = bool) -> _Pattern:
    return _Pattern(kind, re.compile("|".join(forms)), certain, holds)


_START, _END = r"(?<![\w./\\=-])", r"(?![\w/\\(=-]|\.\w)"
_MISSING = "(?:undefined|null|NaN)"
_NO_NUMBER = "(?:undefined|null|NaN|nan|-?Infinity)"
_CURRENCY = "[$€£¥₹₩₽]"
_UNITS = "(?:px|kg|km|cm|mm|ms|min|[kKMGT]i?B|[kKM]|°[CF]?|%)"
_COUNTED = (
    r"(?:(?:new|unread|more|total|active) \w+s|items?|entries|reviews?|comments?|likes|views|followers|messages?"
    r"|orders?|products?|users|members|points|stars?|(?:second|minute|hour|day|week|month|year)s? (?:ago|left)"
    r"|results? found|in stock|left|remaining|selected|per \w+|(?:out )?of \d+|USD|EUR|GBP)\b"
)
_CLAUSE_END = r"(?=\s*(?:$|[.,!?;:)|·•–—]|'s\b|’s\b)|\s+(?:on|at|by|in|to|from|for|of|is|has|was|will)\b)"
_BEFORE_A_VALUE = (
    *("by", "to", "for", "from", "at", "on", "in", "of", "with", "since", "until", "have", "has"),
    *("hi", "hello", "hey", "dear", "welcome", "back", "thanks", "morning", "afternoon", "evening", "page", "step"),
    *("signed in as", "logged in as"),
)
_AFTER_LEAD_IN = "(?:" + "|".join(rf"(?<=\b(?i:{word}) )" for word in _BEFORE_A_VALUE) + ")"
_LOCATION = r"[\w./:@~-]+\.(?:[cm]?[jt]sx?|vue|java|kt|swift|rb|cs|php|go):(?:line )?\d+(?::\d+)?"
_FRAME = rf"(?:\bat (?:[\w$.<>\[\]]+ ?){{0,3}}\(?(?:(?:\w+://\S+?|<anonymous>):\d+:\d+|{_LOCATION})\)?\s*)"
_ERROR = r"\b(?:Uncaught )?(?:[a-z]+\.)*[A-Z]\w*(?:Error|Exception)"
_ENGINE_MESSAGE = (
    r"(?:[Cc]annot (?:read|set) propert(?:y '[\w$]+'|ies) of (?:null|undefined)(?: \((?:reading|setting) '[\w$]+'\))?"
    r"|(?:undefined|null) is not an? (?:object|function)|'NoneType' object (?:has no attribute|is not) \S+"
    r"|Unexpected token .{1,40} (?:in JSON at position \d+|is not valid JSON)"
    r"|Object reference not set to an instance of an object)"
)
_NAME = r"[A-Za-z_$][\w$]*(?:\??\.[\w$]+|\[\w+\])*"
_TAGS = "(?:a|b|i|u|p|em|strong|span|div|li|ul|ol|h[1-6]|small|su[bp])"

_INTERFACE_WORDS = re.compile(
    r"i18n|l10n|translations?|title|subtitle|heading|headline|label|placeholder|tooltip|description|caption|cta|hint"
    r"|buttons?|btn|submit|greeting|welcome|navbar|nav|menu|sidebar|header|footer|hero|common|labels|errors|actions"
)
_LAST_WORDS = re.compile(r"text|message|body|desc|intro|empty|error|success|save|cancel|confirm|close|back")
"""These tell a key only at the end of three parts or more."""
_LONG_SUFFIXES = re.compile(
    r"x?html|json\w?|ya?ml|toml|jpeg|web[pm]|avif|heic|tiff|(?:doc|xls|ppt)x|s[ac]ss|less|swift|java|dart|svelte|astro"
    r"|twig|liquid|woff2?|properties|strings|sketch|info|shop|store|online|site|cloud|tech|blog|design|studio|page"
    r"|network|local|test|example|internal|\w+ed|\w*\d\w*"
)
"""File types and top-level domains of four letters or more, events in the past tense, and versions."""
_REVERSE_DOMAIN = ("com.", "org.", "net.", "io.", "www.")


def _is_translation_key(match: Match) -> bool:
    name = match[0]
    parts = [part.lower() for part in re.findall(r"[A-Z]+(?![a-z])\d*[A-Z]?|[A-Z]?[a-z0-9]+", name)]
    last = name.rpartition(".")[2].lower()
    if name.lower().startswith(("i18n.", "l10n.")):
        return len(last) > 2 and not _LONG_SUFFIXES.fullmatch(last)
    is_deep = name.count(".") > 1 and _LAST_WORDS.fullmatch(parts[-1])
    if name.startswith(_REVERSE_DOMAIN) or not (is_deep or any(map(_INTERFACE_WORDS.fullmatch, parts))):
        return False
    is_sentence_end = name.count(".") == 1 and name.rpartition(".")[2].istitle()  # with its space left out
    return len(last) > 3 and not (_LONG_SUFFIXES.fullmatch(last) or is_sentence_end)


_MAKES_AN_ADJECTIVE = re.compile(
    r"(?:\b(?:is|are|was|were|be|been|being|becom\w+|became|remain\w*|stay\w*|lea[fv]\w+|left|keep\w*|kept|go(?:es)?|went"
    r"|seem\w*|fe[el]\w+|consider\w*|mak\w+|made|render\w*)\b[^.!?]{0,60}|['’](?:s|re)|\b(?:(?-i:[a-z]+ly)|as|yet|and|or|but|the"
    r"|an|still|some\w*|often|very|so|too|if|when|while|though|although|wh?ere|more|less|than|not)|[,;]) $",
    re.IGNORECASE,
)
_MAKES_A_NOUN = re.compile(
    r"\b(?:the|an?) \w+ $|[äöüßæøå]"
    r"|\b(?:ist|sind|und|der|das|gleich|auf|bei|von|fast|nahezu|unter|gegen|ab|zu|er|til|fra)\b",
    re.IGNORECASE,
)


def _is_no_adjective(match: Match) -> bool:
    """Unlike in "the term is left undefined"."""
    return not _MAKES_AN_ADJECTIVE.search(match.string[: match.start()][-80:])


def _is_no_noun(match: Match) -> bool:
    """Unlike in "a true null", or where it is the German or Norwegian for zero."""
    return not _MAKES_A_NOUN.search(match.string[: match.start()][-80:])


def _is_misread_utf8(run: str) -> bool:
    """Whether the characters, turned back into the bytes that they were read from, are UTF-8."""
    with suppress(UnicodeError):
        b"".join(each.encode("latin-1" if ord(each) < 0x100 else "cp1252") for each in run).decode()
        return True
    return False


_NEXT_BYTE = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_ENDS_A_WORD = re.compile("[ÃÅÐÑ][’”»…–—\xa0®™]")
"""A capital before punctuation, as in Portuguese, happens to be UTF-8 too."""
_PATTERNS = (
    _pattern(
        "trace",
        rf"(?:{_ERROR}: .{{0,200}}?)?{_FRAME}+",
        rf"(?:{_ERROR}: )?{_ENGINE_MESSAGE}",
        r"Traceback \(most recent call last\):.*",
        r"\b(?:Type|Reference|Syntax|Range|Attribute|Key|Value)Error: \S.{0,80}",
        r"\b(?:Warning|Notice|Fatal error|Deprecated): .{1,200}? in \S+\.php on line \d+",
        r"\bjava\.lang\.\w+(?:Exception|Error)\b",
    ),
    _pattern(
        "object",
        r"(?:\[object [A-Z]\w+\],? ?)+",
        r"<[\w.]+ object at 0x[0-9a-f]+>|#<[A-Z][\w:]+:0x[0-9a-f]+>|\b(?:[a-z]+\.)+[A-Z]\w+@[0-9a-f]{6,8}\b",
        r"\bInstance of '[A-Z_][\w<>]+'|\bSystem\.(?:Collections\.\S+`\d\S*|\w+\[\])",
        r'\bOptional\((?:".*?"|-?[\d.]+)\)|<nil>|<null>|%!\w\(\w+[^)]*\)',
        certain=True,
    ),
    _pattern("date", r"\bInvalid Date(?:Time)?\b", r"\bInvalid date(?=\s*(?:$|[|·•–—,)]))"),
    _pattern(
        "value",
        rf"{_START}{_MISSING}(?:(?:, ?|[ /:.-]| [–-] )a?{_MISSING})+(?!\w)",
        rf"{_CURRENCY} ?{_NO_NUMBER}{_END}",
        rf"{_START}{_NO_NUMBER} ?{_CURRENCY}(?!\w)",
        rf"{_START}(?:undefined|null|NaN) ?{_UNITS}(?![\w-])|{_START}(?:nan|-?Infinity)%",
        certain=True,
    ),
    _pattern(
        "value",
        rf"^[^\w\"'“‘`]*{_MISSING}[^\w\"'”’`]*$",
        rf"{_START}NaN{_END}",
        rf"{_START}{_MISSING}(?=/\d\d?/\d)|(?<![\w/])\d\d?/(?:\d\d?/)?{_MISSING}\b",
        rf"(?<![\w.])[@#](?:undefined|null){_END}|\((?:undefined|null)\)",
        r"(?<=[a-z0-9])undefined\b|(?<!\w)undefined(?=\d|[a-z]+\d)",
        rf"{_START}(?:undefined|null)(?= {_COUNTED})",
        rf"(?:(?<=[:·•|–—] )|{_AFTER_LEAD_IN})(?:undefined|null){_END}{_CLAUSE_END}",
        r"(?:(?<=, )|(?<=\d ))(?:undefined|null)(?=\s*(?:$|[.!?]))(?!\.\w)",
        r"^undefined(?=['’]s |:| (?!behaviou?r)\w)",
    ),
    _pattern("value", rf"(?<=\S )undefined{_END}(?:{_CLAUSE_END}|(?= [A-Z\d]))", holds=_is_no_adjective),
    _pattern("value", r"(?<=\S )null(?=[.!?]?$)", holds=lambda word: _is_no_adjective(word) and _is_no_noun(word)),
    _pattern(
        "template",
        rf"(?<![\w\\^}}])\{{\{{\{{? ?[#/]?{_NAME}(?: ?[|(][^{{}}]{{0,60}})? ?\}}\}}\}}?",
        rf"(?<![\w\\])[$#%]\{{ ?{_NAME} ?\}}",
        r"<%[=-]? .{1,60}? ?%>|\{% ?\w.{0,60}?%\}",
        r"(?<![^\s(\"“$€£#])\{(?:\d|[a-z]\w{2,}(?:\.\w+)*)\}(?![\w/{]|\.\w)",
        r"(?<![^\s(\"“$€£#])(?<!\d\s)(?:%(?:\d\$|\(\w+\))?(?:[sd@]|l?ld|\.\df) ?)+(?![\w'’/%-])",
    ),
    _pattern(
        "key",
        r"\[missing \"[\w.-]+\" translation\]|\b[Tt]ranslation missing: [\w.-]+|\?\?\?[\w.]+\?\?\?",
    ),
    _pattern(
        "key",
        r"(?<![\w./\\@:#$-])[A-Za-z]\w+(?::\w{2,})?(?:\.[A-Za-z]\w+)+(?![\w/\\@(=-]|\.\w|:\d)",
        holds=_is_translation_key,
    ),
    _pattern("key", r"^(?i:(?:btn|lbl)_[a-z_]+|[a-z_]+_(?:btn|button|cta|placeholder)(?:_label|_title|_text)?)$"),
    _pattern(
        "encoding",
        rf"(?:[ÂÃÅÐÑ]{_NEXT_BYTE}|[âãï]{_NEXT_BYTE}{{2}}|ðŸ{_NEXT_BYTE}{{2}}|[ä-é]{_NEXT_BYTE}{{2}}(?=[ã-é]))+",
        certain=True,
        holds=lambda run: _is_misread_utf8(run[0]) and not _ENDS_A_WORD.fullmatch(run[0]),
    ),
    _pattern("encoding", "â€|(?<=[a-z])Ã[\xa0®]|(?<=\\w)\ufffd+|\ufffd+(?=\\w)", certain=True),
    _pattern(
        "markup",
        rf"<({_TAGS})(?: [^<>]{{1,200}})?>.{{1,300}}?</\1>|(?<=\S)<br ?/?>|<br ?/?>(?=[^\s.,])",
        r"&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|hellip|copy|euro|[aeiou](?:acute|uml)|#\d{2,5}|#x\w{2,4});",
        r"(?<=[A-Za-z])\\u[0-9a-f]{4}",
    ),
    _pattern("markdown", r"^```$|^```[a-z][\w+#-]*(?!\S)|(?<=[.!?:] )```(?:[a-z][\w+#-]*)?(?!\S)(?! [a-z])"),
)


@lru_cache(maxsize=8192)
def leaks_in(words: str) -> tuple[Leak, ...]:
    """From the first to the last. Where two overlap, the more telling one stands."""
    found: list[Leak] = []
    for leak in _candidates(words):
        if all(leak.end <= other.start or leak.start >= other.end for other in found):
            found.append(leak)
    return tuple(sorted(found, key=lambda leak: leak.start))


def _candidates(words: str) -> Iterator[Leak]:
    for pattern in _PATTERNS:
        for match in pattern.expression.finditer(words):
            if pattern.holds(match):
                yield Leak(pattern.kind, match.start(), match[0].rstrip(" "), pattern.certain)
