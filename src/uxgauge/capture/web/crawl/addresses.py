"""A page's address within its site, and what the address alone says about the page."""

import re
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, quote, urlsplit

from uxgauge.capture.web.survey import Link
from uxgauge.config.targets import HTML_SUFFIXES
from uxgauge.model.addresses import depth as depth
from uxgauge.model.addresses import identity as identity
from uxgauge.model.addresses import steps_and_query
from uxgauge.model.sensitive import is_secret_field, reads_as_words
from uxgauge.model.urls import origin_of

LONGEST_ADDRESS = 2000
LONGEST_COMMAND = 4
"""In words. A longer label or step of a path is a title, such as "How to delete a branch in Git"."""
SHORTEST_TOKEN = 8

ACTS = "Its link may log out, delete or change something."
DOWNLOADS = "It is a download, or no web page."
HAS_SECRET = "Its address holds a token."

_ACTIONS = re.compile(
    r"\b(?:(?:log|sign) ?(?:out|off)|(?:end|close|kill) session|delete|del|remove|destroy|erase|purge|trash|revoke"
    r"|unsubscribe|deactivate|disconnect|uninstall|(?:cancel|close) (?:my )?(?:account|order|subscription)"
    r"|add to (?:cart|basket)|abmelden|ausloggen|löschen|entfernen|d[eé]connexion|d[eé]connecter|supprimer"
    r"|cerrar sesi[oó]n|eliminar|borrar|excluir|sair|esci|elimina|uitloggen|verwijderen|выйти|удалить)\b"
    r"|退出|注销|登出|删除|ログアウト|削除|로그아웃|삭제"
)
_DOWNLOADS = re.compile(r"\b(?:download|export)\b")
_FILE = re.compile(
    r"\.(?:pdf|zip|t?gz|bz2|xz|zst|tar|7z|rar|dmg|pkg|exe|msi|apk|deb|rpm|iso|whl|jar|bin|csv|tsv|xlsx?|docx?|pptx?"
    r"|od[tsp]|rtf|epub|ics|vcf|txt|md|rst|py|ipynb|sh|sql|json|ya?ml|toml|xml|rss|atom|css|m?js|map|png|jpe?g|gif"
    r"|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|mov|avi|webm|ogg|wav|flac|woff2?|[ot]tf)$",
    re.IGNORECASE,
)
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid)(?:=|$)")
_URL_SIGNS = "%/?#&=+:@!$'()*,;~[]"


def address_of(url: str, origin: str) -> str | None:
    """The path, the query and the hash route. None for a URL on another origin."""
    try:
        parts, is_ours = urlsplit(url), origin_of(url) == origin
    except ValueError:
        return None
    if not is_ours or len(url) > LONGEST_ADDRESS:
        return None
    query = "&".join(each for each in parts.query.split("&") if each and not _TRACKING.match(each))
    route = parts.fragment if parts.fragment.startswith(("/", "!/")) else ""
    path = re.sub("^/*", "/", parts.path)  # two slashes would begin another host's name
    return quote(path + f"?{query}" * bool(query) + f"#{route}" * bool(route), _URL_SIGNS, errors="replace")


def pattern(address: str) -> str:
    """Equal for addresses that differ only in their ids, numbers and queries, such as ``/orders/*/edit``."""
    steps, query = steps_and_query(address)
    return "/" + "/".join(map(_without_id, steps)) + "?*" * bool(query)


def section(address: str) -> str:
    """The first folder and the depth, such as ``/docs/*/*``. Only pages of one section can share a template."""
    steps = steps_and_query(address)[0]
    return "/" + "/".join([*map(_without_id, steps[:-1][:1]), *"*" * len(steps[1:] or steps)])


def _without_id(step: str) -> str:
    is_id = re.fullmatch(r"[\d_.-]+|(?=.*\d)[0-9A-Za-z]{8,}|[0-9a-fA-F-]{36}", PurePosixPath(step).stem)
    return "*" if is_id else re.sub(r"\d+", "*", step)


def only_parameter(address: str) -> tuple[str, str]:
    """The address without it, and its name. That is empty unless the address ends in a query of one parameter."""
    found = re.fullmatch(r"([^?]*)\?([^=&#]+)=[^&#]*", address)
    return (found[1], found[2]) if found else (address, "")


def is_file(address: str) -> bool:
    """It ends like a file that is no web page."""
    return bool(_FILE.search(urlsplit(address).path))


def is_html_file(address: str) -> bool:
    return urlsplit(address).path.lower().endswith(HTML_SUFFIXES)


def why_not_followed(address: str, link: Link | None = None) -> str:
    """Empty for an address that is safe to ask for. A link into the middle of a page is labelled after that part."""
    steps, query = steps_and_query(address)
    parameters = parse_qsl(query, keep_blank_values=True)
    label = link.label if link and ("#" in address or "#" not in link.url) else ""
    commands = [_words(each) for each in (label, *steps, *(part for pair in parameters for part in pair))]
    commands = [each for each in commands if len(each.split()) <= LONGEST_COMMAND]
    if any(map(_is_token, parameters)):
        return HAS_SECRET
    if (link and link.acts) or any(map(_ACTIONS.search, commands)):
        return ACTS
    if (link and link.downloads) or is_file(address):
        return DOWNLOADS
    return DOWNLOADS if not is_html_file(address) and any(map(_DOWNLOADS.search, commands)) else ""


def _words(text: str) -> str:
    """``deleteUser.php`` gives ``delete user``."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\.\w{2,5}$", "", text))
    return " ".join(re.findall(r"[^\W\d_]+", spaced.lower()))


def _is_token(parameter: tuple[str, str]) -> bool:
    name, value = parameter
    return is_secret_field(name) and len(value) >= SHORTEST_TOKEN and not all(map(reads_as_words, value.split()))
