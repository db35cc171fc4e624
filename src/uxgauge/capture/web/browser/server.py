"""Serves an HTML file or a folder on loopback, since modules, fetch and absolute paths do not work from ``file:``."""

import hashlib
import mimetypes
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from socketserver import TCPServer
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from uxgauge.capture.web.browser.base_path import base_path, holds_only_assets
from uxgauge.capture.web.browser.site_root import site_root
from uxgauge.model.errors import InputError
from uxgauge.readers.text import decode_text, read_bytes

LOOPBACK = "127.0.0.1"
OWN_REDIRECT = "x-uxgauge-redirect"
"""The header of a redirect that leads to the very page that was asked for."""
_DIGEST = "x-uxgauge-digest"
"""By this header, a changed file is known without its body being read from the browser."""
MOST_PAGES_READ = 20
"""To find the base path."""
_ASSETS = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    **{f".{name}": f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
    ".ico": "image/x-icon",
    **{f".{name}": f"font/{name}" for name in ("woff", "woff2", "ttf", "otf")},
}
_TYPES = _ASSETS | {".html": "text/html", ".htm": "text/html", ".json": "application/json"}
"""Spelled out, because on Windows ``mimetypes`` reads the registry, which often calls scripts plain text."""
_MAP_OF_A_SHEET = ".css.map"
_PNPM = "node_modules/.pnpm"
_CLIMB = re.compile(r"""["'(=]\s*(?:\./)?((?:\.\./)+)""")


class Site:
    """Maps the paths of URLs to files.

    A folder serves what is inside it and nothing else. A single HTML file may also reach the styles, scripts, images
    and fonts above its folder, as far up as its own ``../`` links climb or its site begins, unless it is sealed.
    Hidden files are never served. A site that was built for a base path has each file both with and without it.
    """

    def __init__(
        self,
        target: Path,
        *,
        sealed: bool = False,
        changed: Mapping[Path, bytes] | None = None,
        within: Sequence[Path] = (),
    ) -> None:
        """``changed`` files are served in place of those on the disk, which need not exist.

        With ``within``, no file outside those folders is served.
        """
        self._within = within
        self._target, self._sealed, self._changed = target, sealed, changed or {}
        self._single = target.is_file()
        self._folder = target.parent if self._single else target
        self._root = self._top = self._folder
        if self._single and not sealed:
            for _ in range(_climbs(target)):
                self._root = self._root.parent
            self._top = site_root(target, lambda file: file.suffix.lower() in _ASSETS and self._may_serve(file))
            self._root = min(self._root, self._top, key=lambda folder: len(folder.parts))
        self.start = "/" + (quote(target.relative_to(self._root).as_posix()) if self._single else "")

    @cached_property
    def base(self) -> str:
        """The path that the site was built to be published under, with both of its slashes."""
        return base_path(self._markup(), lambda path: self._file_at(path) is not None)

    def find(self, path: str, *, is_navigation: bool) -> Path | None:
        if not _is_plain(path):
            return None
        file = self._file_within_base(path) or self._file_at(path)
        return file or (self._folder / "index.html" if is_navigation and not self._single else None)

    def without_base(self, address: str) -> str:
        """The one spelling of a page's address, which does not change with the place that the site is built for."""
        path, rest = _split(address)
        if (inner := self._within_base(unquote(path))) is None:
            return address
        is_same = self.find(inner, is_navigation=False) == self.find(unquote(path), is_navigation=False)
        return "/" + "/".join(path.split("/")[self.base.count("/") :]) + rest if is_same else address

    def proper_address(self, address: str, file: Path, *, is_navigation: bool) -> str:
        """Where the page has to be opened, for its relative links to lead to its files and its router to know it."""
        path, rest = _split(address)
        if file.suffix.lower() not in (".html", ".htm"):
            return address
        plain, is_route = unquote(path), self.find(unquote(path), is_navigation=False) is None
        has_base = self._within_base(plain) is not None and bool(is_route or self._file_within_base(plain))
        if is_navigation and not has_base and self._is_built_for_base(file):
            path = quote(self.base) + (path.removesuffix("index.html") if self._single else path)[1:]
        elif file.name == "index.html" and not is_route and PurePosixPath(plain).name not in ("index", file.name):
            return f"{path.rstrip('/')}/{rest}"
        if file.name != "index.html":
            path = path.rstrip("/")
        return path + rest

    def read(self, file: Path) -> bytes:
        if self._is_off_limits(file.resolve()):  # the start page, which answers for every route, may be a link
            raise InputError(f"{file} leads outside the project.")
        return self._changed.get(file.resolve()) or read_bytes(file)

    def _markup(self) -> Iterator[str]:
        """That of the start page, and then of others: in some sites only ``404.html`` has absolute paths."""
        others = (file for pattern in ("*.html", "*/*.html") for file in sorted(self._folder.glob(pattern)))
        pages = [self._target] if self._single else chain([self._folder / "index.html"], others)
        for file in islice(filter(self._may_serve, pages), MOST_PAGES_READ):
            with suppress(InputError):
                yield decode_text(self.read(file))

    def _is_built_for_base(self, page: Path) -> bool:
        if self.base == "/" or holds_only_assets(self.base):
            return False
        spellings = "|".join(map(re.escape, (self.base, quote(self.base))))
        return bool(re.search(rf"""=\s*["']?(?:{spellings})""", decode_text(self.read(page))))

    def _within_base(self, path: str) -> str | None:
        """The rest of a path that begins with the base path."""
        return path[len(self.base) - 1 :] or "/" if self.base != "/" and f"{path}/".startswith(self.base) else None

    def _file_within_base(self, path: str) -> Path | None:
        return self._file_at(inner) if (inner := self._within_base(path)) else None

    def _file_at(self, path: str) -> Path | None:
        if not _is_plain(path):
            return None
        steps = PurePosixPath(path).parts[1:]
        for base in dict.fromkeys((self._root, self._top, self._folder)):
            place = base.joinpath(*steps)
            for candidate in (place, place / "index.html", Path(f"{place}.html")):
                if self._may_serve(candidate):
                    return candidate
        return None

    def _may_serve(self, file: Path) -> bool:
        try:
            real = file.resolve()
            if not (real.is_file() or real in self._changed):
                return False
        except (OSError, RuntimeError):
            return False
        if self._is_off_limits(real):
            return False
        if real != self._target and (self._is_hidden(file) or self._is_hidden(real, linked=True)):
            return False
        is_asset = real.suffix.lower() in _ASSETS or real.name.lower().endswith(_MAP_OF_A_SHEET)
        return real.is_relative_to(self._folder) or (self._single and not self._sealed and is_asset)

    def _is_off_limits(self, real: Path) -> bool:
        return bool(self._within) and not any(map(real.is_relative_to, self._within))

    def _is_hidden(self, file: Path, *, linked: bool = False) -> bool:
        """The folders that hold the page itself do not count, nor does the one that pnpm's links lead into."""
        return any(
            place.name.startswith(".")
            and not self._folder.is_relative_to(place)
            and not (linked and place.match(_PNPM))
            for place in (file, *file.parents)
        )


def _is_plain(path: str) -> bool:
    return not any(step == ".." or "\\" in step or ":" in step or "\0" in step for step in path.split("/"))


def _split(address: str) -> tuple[str, str]:
    """The path, and the query and the fragment with their signs."""
    path = re.split(r"[?#]", address, maxsplit=1)[0]
    return path, address[len(path) :]


def _climbs(page: Path) -> int:
    climbs = _CLIMB.findall(decode_text(read_bytes(page)))
    return max((len(climb) // 3 for climb in climbs), default=0)


def _content_type(file: Path, data: bytes) -> str:
    """Names UTF-8 where the bytes are UTF-8, as a browser would detect it in a local file."""
    kind = _TYPES.get(file.suffix.lower()) or mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    if kind.startswith("text/"):
        with suppress(UnicodeDecodeError):
            data.decode()
            return f"{kind}; charset=utf-8"
    return kind


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, site: Site, *arguments: Any) -> None:
        self._site = site
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        is_navigation = self.headers.get("Sec-Fetch-Dest", "document") == "document" and "html" in self.headers.get(
            "Accept", "html"
        )
        as_proxy = not self.path.startswith("/")
        # A site elsewhere can point its own name at loopback, but cannot change the name that it asks for.
        foreign = as_proxy or self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost")
        file = None if foreign else self._site.find(unquote(path), is_navigation=is_navigation)
        try:
            data = self._site.read(file) if file else None
            proper = self._site.proper_address(self.path, file, is_navigation=is_navigation) if file else self.path
        except InputError:
            data, proper = None, self.path
        if proper != self.path:
            self._redirect(proper)
            return
        self.send_response(HTTPStatus.NOT_FOUND if data is None else HTTPStatus.OK)
        self.send_header("Content-Type", _content_type(file, data) if file and data is not None else "text/plain")
        self.send_header("Content-Length", str(len(data or b"")))
        self.send_header(_DIGEST, hashlib.sha256(data or b"").hexdigest())
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data or b"")

    do_HEAD = do_GET

    def _redirect(self, address: str) -> None:
        self.send_response(HTTPStatus.FOUND)
        for name, value in ("Location", address), (OWN_REDIRECT, "1"), ("Content-Length", "0"):
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own would look the host's name up, which can take seconds


@contextmanager
def serve(
    target: Path, *, sealed: bool = False, changed: Mapping[Path, bytes] | None = None, within: Sequence[Path] = ()
) -> Iterator[str]:
    """The URL of the target, for as long as the block runs."""
    site = Site(target, sealed=sealed, changed=changed, within=within)
    with _Server((LOOPBACK, 0), partial(_Handler, site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_address[1]}{site.start}"
        finally:
            server.shutdown()
