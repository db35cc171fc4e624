"""What a screenshot's path says of it: the screen, the device, the locale, the theme and the text size."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePath

from msgspec import Struct

from uxgauge.model.devices import find_device
from uxgauge.model.errors import InputError
from uxgauge.model.screen import LOCALE, localised
from uxgauge.model.sensitive import UUID

SNAPSHOTS = "__snapshots__"
"""Where swift-snapshot-testing keeps ``<test class>/<test>.<name>.png``."""
_SAYS_NOTHING = re.compile(
    rf"{SNAPSHOTS}|(phone)?(screen|snap)?shots?|fastlane|metadata|images|attachments|default"
    r"|test scheme action|configuration 1",
    re.IGNORECASE,
)
_FASTLANE = re.compile(r"((?:iPhone|iPad|iPod|Apple ?(?:Watch|TV|Vision))(?:\([^)]*\)|\d-inch|[^-(])+)-(.+)")
_DISPLAY_TYPE = re.compile(r"APP_[A-Z\d_]+-(.+)")
"""App Store Connect's name for a class of screens, by which fastlane tells which device a screenshot is for."""
_ATTACHMENT = re.compile(rf"(.+?)(?:_0|(_\d+))_{UUID}", re.IGNORECASE)
"""Xcode adds a count and a random id to an attachment's name."""
_TIME = re.compile(
    r"\d{4}-\d\d-\d\d(?:(?: at |[T_ ])\d\d?[.:-]\d\d[.:-]\d\d(?:\s?[AP]M)?)?|(?<!\d)1\d{9}(?:\d{3})?(?!\d)"
)
_START, _END = r"(?:^|(?<=[._-]))", r"(?=[._-]|$)"
_LANGUAGES = (
    "ar|bg|bn|ca|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|id|it|ja|ko|lt|lv|ms|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sr|sv|ta"
    "|th|tr|uk|ur|vi|zh"
)
_DEVICE = re.compile(
    rf"{_START}i(?:Phone|Pad)(?:[ _-]?(?:\d+(?:[.-]\d(?!\d))?|X[SR]?|SE|Pro|Max|Plus|mini|Air))+{_END}", re.IGNORECASE
)
_LOCALE = re.compile(
    rf"{_START}(?:{_LANGUAGES})(?:[_-](?:Han[st]|[A-Z]{{2}}|419))+{_END}|(?:^|(?<=\.))(?:{_LANGUAGES})(?:\.lproj)?$"
)
_THEME = re.compile(
    rf"{_START}(?i:(?:dark|light)(?:[ _-]?(?:mode|theme|appearance))?){_END}"
    rf"|(?<=[a-z ])(?:Dark|Light)(?: ?(?:Mode|Theme|Appearance))?{_END}"
)
_SIZE = re.compile(
    rf"{_START}(?:accessibility[ _-]?(?:medium|large)|(?:accessibility[ _-]?)?(?:extra[ _-]?){{1,3}}large){_END}",
    re.IGNORECASE,
)


class ShotName(Struct, frozen=True, kw_only=True):
    scenario: str
    device: str | None = None
    theme: str | None = None
    content_size: str = "default"


def is_tool_made(image: PurePath) -> bool:
    """Whether fastlane, a snapshot test or Xcode named the file, so that its name is more than a screen's."""
    in_snapshots = SNAPSHOTS in (part.lower() for part in image.parts[-3:-1])
    return in_snapshots or any(each.fullmatch(image.stem) for each in (_FASTLANE, _DISPLAY_TYPE, _ATTACHMENT))


def telling_folders(image: PurePath) -> int:
    """How many of the nearest folders belong to the name of a tool's file, whichever folder the user gave."""
    if image.parent.parent.name.lower() == SNAPSHOTS:
        return 1
    folders = image.parts[-2::-1]
    return next((at for at, name in enumerate(folders) if _Facets().without(name, is_folder=True)), 0)


def name_of(folders: Sequence[str], stem: str, device: str | None = None) -> ShotName:
    """The words that name no device, locale, theme or text size name the screen. The outermost folder decides."""
    facets = _Facets(device)
    screen = [facets.without(name, is_folder=True) for name in folders if not _SAYS_NOTHING.fullmatch(name)]
    if attachment := _ATTACHMENT.fullmatch(stem):
        stem = attachment[1] + (attachment[2] or "")
    if fastlane := _FASTLANE.fullmatch(stem):
        facets.found["device"], stem = fastlane[1].strip(), fastlane[2]
    elif for_display := _DISPLAY_TYPE.fullmatch(stem):
        stem = for_display[1]
    screen.append(facets.without(_trimmed(_TIME.sub("", stem)), is_folder=False))
    return ShotName(
        scenario=localised(".".join(filter(None, screen)) or "screen", facets.found.get("locale")),
        device=facets.found.get("device"),
        theme=facets.found.get("theme"),
        content_size=facets.found.get("size", "default"),
    )


class _Facets:
    def __init__(self, device: str | None = None) -> None:
        self.found = {"device": device} if device else {}

    def without(self, name: str, *, is_folder: bool) -> str:
        """Takes from a name what is not known yet."""
        if is_folder and "device" not in self.found and re.match(r"iPhone \S|iPad \S", name):
            self.found["device"] = re.sub(r" \(\d+(\.\d+)+\)$", "", name)  # xcparse adds the system's version
            return ""
        for facet, pattern, value in _FACETS:
            if facet not in self.found and (match := pattern.search(name)) and (said := value(match[0])):
                self.found[facet] = said
                name = _trimmed(name[: match.start()] + name[match.end() :])
        return name


def _trimmed(name: str) -> str:
    return re.sub(r"(?<=[._-])[._-]+", "", name).strip(" ._-")


def _device(words: str) -> str | None:
    """Only a device that is known. Other words stay in the screen's name, which keeps two such files apart."""
    try:
        return find_device(re.sub(r"(?<=\d)-(?=\d)", ".", words)).name
    except InputError:
        return None


def _locale(words: str) -> str | None:
    tag = words.removesuffix(".lproj").replace("_", "-")
    return tag if LOCALE.fullmatch(tag) else None


def _size(words: str) -> str:
    return "-".join(re.findall("accessibility|extra|medium|large", words.lower()))


_FACETS: tuple[tuple[str, re.Pattern[str], Callable[[str], str | None]], ...] = (
    ("device", _DEVICE, _device),
    ("size", _SIZE, _size),
    ("theme", _THEME, lambda words: "dark" if words.lower().startswith("dark") else "light"),
    ("locale", _LOCALE, _locale),
)
