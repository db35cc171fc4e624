"""Errors in the console that users feel: uncaught exceptions, unhandled rejections and failed requests.

An uncaught error is a high finding, as is an error message that starts with ERROR, UNCAUGHT, Unhandled, TypeError or
ReferenceError, in any letter case. A response of 4xx or 5xx is a medium one. Hydration hints, hot reloading, browser
extensions, [Violation] notes, source maps and the browser's own request for a favicon are noise, and are left out.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from uxgauge.model.evidence import ConsoleMessage
from uxgauge.model.urls import public_url, with_public_urls, without_loopback, without_random_ids
from uxgauge.model.wording import shortened
from uxgauge.rubric.findings import Observation

NAME = "console-errors"

_NOISE = re.compile(
    r"\bhydration (?:\w+ ){0,4}(?:mismatch|fail|error|warning)|(?:while|during) hydrati|hydrated but"
    r"|(?:mismatch|failed) (?:\w+ )?hydrat|minified react error #4(?:18|2[235])\b|expected server html"
    r"|did not match\. server:|(?:does not match|not matching) (?:the )?server-rendered"
    r"|\[hmr\]|\bhmr\b|hot module replacement|\bhot[- ]update|hot reload|\[vite\] (?:hot|connect)|\[fast refresh\]"
    r"|\[extension\]|(?:chrome|moz|safari(?:-web)?)-extension://"
    r"|\[violation\]"
    r"|source[ -]maps?\b|sourcemap(?:pingurl| (?:error|warning|for))|(?:load|parse|read) sourcemap"
    r"|\.(?:[cm]?js|css)\.map\b",
    re.IGNORECASE,
)
_UNCAUGHT = re.compile(
    r"^\W{0,4}(?:error|uncaught|unhandled|typeerror|referenceerror)|unhandled(?:promise)?rejection", re.IGNORECASE
)
_STATUS = re.compile(
    r"(?:status(?: of| code)?:?|responded with"
    r"|\bHTTP(?:/[\d.]+)?|\b(?:GET|POST|PUT|PATCH|DELETE) \S{1,2000}(?: net::\w+)?) ([45]\d\d)\b",
    re.IGNORECASE,
)
_FRAME = re.compile(
    r"(?:\bat (?:[^()\n]{1,200} \()?|^[^\s@]{0,200}@)([^\s()]{1,500}?\.?\w):(\d+)(?::\d+)?(?:\)|\s|$)", re.MULTILINE
)


def check(messages: Iterable[ConsoleMessage]) -> Iterator[Observation]:
    recent: deque[object] = deque(maxlen=32)  # a page that fails in a loop repeats itself
    for message in messages:
        said = message.level, message.text, message.url, message.stack, message.cell
        if message.level not in ("error", "pageerror") or said in recent:
            continue
        recent.append(said)
        if message.level == "pageerror" or _UNCAUGHT.search(message.text):
            if not _is_noise(message):
                yield _uncaught(message)
        elif (status := _STATUS.search(message.text)) and not (_is_noise(message) or _is_favicon(message)):
            yield _failed_request(message, status[1])


def _is_noise(message: ConsoleMessage) -> bool:
    return bool(_NOISE.search(f"{message.text} {message.url}")) or "-extension://" in _first_frame(message)


def _is_favicon(message: ConsoleMessage) -> bool:
    return public_url(message.url).endswith("/favicon.ico") or "/favicon.ico " in message.text


def _first_frame(message: ConsoleMessage) -> str:
    frames = _FRAME.finditer(f"{message.stack}\n{message.text}")
    return next((f"{without_loopback(public_url(at[1]))}:{at[2]}" for at in frames if not at[1].isdigit()), "")


def _locator(message: ConsoleMessage) -> str:
    return without_random_ids(without_loopback(public_url(message.url)) or _first_frame(message) or "unknown")


def _quoted(message: ConsoleMessage) -> str:
    line = without_loopback(with_public_urls(message.text.strip().partition("\n")[0]))
    return shortened(without_random_ids(line), 160).rstrip(".")


def _uncaught(message: ConsoleMessage) -> Observation:
    locator, said = _locator(message), _quoted(message)
    where = shortened(locator, 120)
    return Observation(
        severity="high",
        scope="console",
        check_id="error-uncaught-exception",
        locator=locator,
        evidence_path=message.path,
        title=f"Uncaught error at {where}: {said}",
        description=(
            f'Line {message.line} of {message.path} records "{said}", from {where}. Rubric v1, check 3, flags uncaught '
            "exceptions and unhandled rejections, because the code after them never runs."
        ),
        recommendation=(
            f'Find what raises "{said}"{"" if locator == "unknown" else f" at {where}"} and fix the cause, or catch '
            "it and show the user a way to go on."
        ),
        detail=said,
        cell=message.cell,
    )


def _failed_request(message: ConsoleMessage, status: str) -> Observation:
    locator = _locator(message)
    where = shortened(locator, 120)
    return Observation(
        severity="medium",
        scope="console",
        check_id=f"error-http-{status[0]}xx",
        locator=locator,
        evidence_path=message.path,
        title=f"HTTP {status} for {where}",
        description=(
            f'Line {message.line} of {message.path} records "{_quoted(message)}" for {where}. Rubric v1, check 3, '
            "flags failed requests, because what they should have brought is missing from the screen."
        ),
        recommendation=(
            f"Correct the address of {where} or its credentials, or remove the request."
            if status[0] == "4"
            else f"Look in the server's log for why {where} fails, and show an error state while it does."
        ),
        detail=status,
        cell=message.cell,
    )
