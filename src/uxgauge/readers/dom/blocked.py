"""What the files that ``--offline`` blocked may have done to a page, as far as their addresses and the page tell."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, takewhile
from urllib.parse import unquote_plus, urlsplit

from msgspec import Struct

from uxgauge.measure.color import luminance
from uxgauge.model.element import Element
from uxgauge.readers.dom.css import color
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.tree import Node

Blocked = Mapping[str, str]
"""Each URL with its resource type."""

FEWEST_CLASSES, UNDEFINED_SHARE = 3, 1 / 3
"""A page rests on a blocked framework if no loaded sheet defines so many of its classes, and this share of them."""
UNSTYLED_SHARE, FEWEST_UNSTYLED = 0.8, 8
"""For any other sheet: this share of the elements with classes have none that is defined, and at least so many."""
OPAQUE = 0.9
GREY_CHROMA, MID_TONES = 32, (0.08, 0.55)
"""Text that is meant for a picture is light, dark or coloured. A grey between these luminances is not."""

_ICONS = re.compile(r"icon|awesome|symbol|material|glyph|feather|lucide|phosphor|\b(?:fa[a-z]?|bi|mdi)\b")
_FONT_SERVICE = re.compile(
    r"//(?:fonts\.[^/]+|[^/]*(?:typekit|fontshare|cdnfonts|typography)\.[^/]+)/|fontsource|/fonts?/"
)
_ICON_SHEET = re.compile(r"icon|awesome|symbol|glyph|feather|lucide|phosphor|/@?mdi\b")
_UTILITY = (
    r"(?:[a-z0-9]+:)*-?(?:[mp][trblxyse]?|gap|space-[xy]|[wh]|(?:min|max)-[wh]|text|bg|font|items|justify|rounded"
    r"|shadow|border|grid-cols)-.+|flex(?:-.+)?|grid|container"
)
_COMPONENT = r"(?:container|row|cols?|columns?|btn|button|navbar|nav|card|form|table|alert|badge|list-group|d)(?:-.+)?"
_FRAMEWORKS = {
    r"tailwind|unocss|twind|windi|tachyons|daisyui|flowbite": _UTILITY,
    r"bootstrap(?![-.]?(?:icons|select|table|date))|bootswatch|\bmdb\b|materialize|foundation|spectre|skeleton|admin-?lte"
    r"|tabler(?![-/]icons)|coreui": f"{_COMPONENT}|{_UTILITY}",
    r"bulma": rf"(?:is|has)-.+|section|hero(?:-.+)?|title|box|field|control|{_COMPONENT}",
    r"[sf][eo]mantic": r"ui|grid|column|segment|menu|item|button|container|header",
    r"uikit|\bw3\.css|purecss|pure-min|material-components|getmdl": r"(?:uk|w3|pure|md[cl])-.+",
}
"""By a pattern for the address, the classes that the framework defines."""
_CLASSLESS = re.compile(r"\b(?:pico(?:css)?|water|simple|mvp|sakura|milligram|new)(?:\.min)?\.?css\b|picocss|simplecss")
_COMMON_WORDS = re.compile(
    "assets|build|bundle|common|content|core|default|dist|fonts?|index|layout|libs|main|page|site|static|styles?|theme"
    "|vendor"
)


class Classes(Struct, frozen=True):
    """The classes of the elements that are displayed."""

    defined: list[str]
    undefined: list[str]
    """Those that no loaded style sheet names."""
    elements: int
    """How many have any class."""
    unstyled: int
    """How many of them have only undefined ones."""


def _plain(url: str) -> str:
    return unquote_plus(url).lower()


def may_hold_icons(blocked: Blocked) -> bool:
    """Any style sheet may, but for that of a text font. A script must say so in its address, as a tracker does not."""
    return any(
        _ICONS.search(_plain(url)) or "webfont" in url or (kind == "stylesheet" and not _FONT_SERVICE.search(url))
        for url, kind in blocked.items()
        if kind in ("stylesheet", "script")
    )


def layout_sources(blocked: Blocked) -> list[str]:
    """The style sheets that are not for fonts or icons, and the scripts that write utility classes."""
    sheets = (url for url, kind in blocked.items() if kind == "stylesheet")
    scripts = (url for url, kind in blocked.items() if kind == "script")
    found = [url for url in sheets if not (_FONT_SERVICE.search(url) or _ICON_SHEET.search(_plain(url)))]
    return sorted([*found, *(url for url in scripts if re.search(r"tailwind|unocss|twind", url))])


def foundation_of(classes: Classes, blocked: Blocked) -> str | None:
    """The blocked file that the whole layout rests on. To name a file is not enough: the page must use its classes."""
    sources = layout_sources(blocked)
    for url in sources:
        for address, names in _FRAMEWORKS.items():
            if re.search(address, _plain(url)) and _lacks(classes, re.compile(names)):
                return url
        if _CLASSLESS.search(_plain(url)):
            return url
    is_unstyled = classes.unstyled >= max(FEWEST_UNSTYLED, UNSTYLED_SHARE * classes.elements)
    return sources[0] if sources and is_unstyled else None


def _lacks(classes: Classes, names: re.Pattern[str]) -> bool:
    lacking, present = (len(list(filter(names.fullmatch, each))) for each in (classes.undefined, classes.defined))
    return lacking >= max(FEWEST_CLASSES, UNDEFINED_SHARE * (lacking + present))


def widget_classes(classes: Classes, blocked: Blocked) -> dict[str, str]:
    """The undefined classes that are named after a blocked sheet, as ``swiper-slide`` is, each with that sheet."""
    words = {
        word: url for url in layout_sources(blocked) for word in re.findall("[a-z]{4,}", _plain(urlsplit(url).path))
    }
    firsts = ((each, re.split("[-_]", each.lower())[0]) for each in classes.undefined)
    return {each: words[first] for each, first in firsts if first in words and not _COMMON_WORDS.fullmatch(first)}


class Pictures:
    """The blocked images, videos and frames of one page."""

    def __init__(self, page: Page, blocked: Blocked) -> None:
        self._page = page
        self._urls = [url for url, kind in blocked.items() if kind in ("image", "media", "document")]
        self._nodes = list(filter(self._shows_one, _all_nodes(page))) if self._urls else []
        self._unsized = [node for node in self._nodes if node.tag == "img" and "height" not in node.attributes]

    def _shows_one(self, node: Node) -> bool:
        if node.css is None or node.is_text:
            return False
        given = re.findall(r'url\("([^"]+)"\)', node.css["background-image"])
        given += (word for name in ("src", "srcset", "poster") for word in node.attributes.get(name, "").split()[:1])
        return any(url.endswith(each.partition("#")[0]) for each in given if "/" in each for url in self._urls)

    def _elements(self) -> Iterator[tuple[Node, Element]]:
        pairs = zip(self._page.nodes, self._page.layout.elements, strict=True)
        return ((node, each) for node, each in pairs if self._nodes and (each.text or each.control))

    def in_front(self) -> Iterator[Element]:
        """The texts and controls that would lie on one of them."""
        for node, element in self._elements():
            if not _is_mid_grey(element) and any(_lies_on(node, element, each) for each in self._nodes):
                yield element

    def laid_over(self) -> Iterator[Element]:
        """The texts and controls that are placed over an image which has no height without its file."""
        holders = {_holder(each) for each in self._unsized} - {None}
        for node, element in self._elements() if holders else ():
            placed = (each for each in (node, *node.ancestors()) if each.css and each.css.position == "absolute")
            if any(_holder(each) in holders for each in placed):
                yield element

    def sized_by_them(self) -> Iterator[Element]:
        """The controls that show nothing but such an image."""
        for node, element in self._elements():
            has_one = any(node.index <= each.index <= node.last for each in self._unsized)
            if has_one and element.control and not element.text:
                yield element


def _all_nodes(page: Page) -> Iterator[Node]:
    """An image without its file may have no size, and is then no element."""
    stack = [node for node in page.nodes if node.parent is None]
    while stack:
        yield (node := stack.pop())
        stack += node.children


def _holder(node: Node) -> Node | None:
    """The positioned box close around it."""
    return next((each for each in islice(node.ancestors(), 3) if each.css and each.css.position != "static"), None)


def _is_mid_grey(element: Element) -> bool:
    if not (element.text and element.text.color) or element.text.color[3] < OPAQUE:
        return False
    color = element.text.color[:3]
    return max(color) - min(color) < GREY_CHROMA and MID_TONES[0] < float(luminance(color)) < MID_TONES[1]


def _lies_on(node: Node, element: Element, picture: Node) -> bool:
    """No opaque box is between the two."""
    is_inside = picture.index <= node.index <= picture.last
    if not (is_inside or (picture.layer <= node.layer and element.box.share_in(picture.box) > 0.5)):
        return False
    between = takewhile(lambda each: not each.index <= picture.index <= each.last, (node, *node.ancestors()))
    fills = (color(each.css["background-color"]) for each in between if each.css and not each.is_text)
    return not any(fill and fill[3] >= OPAQUE for fill in fills)
