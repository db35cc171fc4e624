"""The four apps of live/: how they are built, and the server that gives them their data and their seeded change."""

import json
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import urlsplit

from validity.packages import install_from_npm

SOURCES = Path(__file__).with_name("live")
APPS = ("base-ui", "chakra", "primevue", "vaadin")
TRANSLATED = ("base-ui", "chakra", "vaadin")
"""These declare other languages."""
_ROWS = {"one-more-row": slice(6), "one-row-fewer": slice(4), "other-data": slice(6, 1, -1)}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".map": "application/json"}


def built(app: str, work: Path) -> Path:
    """The folder of the app's bundle and its source maps."""
    folder = work / "live"
    shutil.copytree(SOURCES, folder, dirs_exist_ok=True)
    commands = install_from_npm((SOURCES / "packages.txt").read_text(encoding="utf-8").split(), folder)
    entry = f"{app}.jsx" if (SOURCES / f"{app}.jsx").is_file() else f"{app}.js"
    flags = ["--bundle", "--minify", "--sourcemap", "--format=esm", "--jsx=automatic", "--log-level=error"]
    subprocess.run([commands / "esbuild", entry, *flags, "--outdir=dist"], cwd=folder, check=True)
    return folder / "dist"


def replies(app: str, change: str) -> dict[str, Any]:
    """What the app's API answers, by path or by the name of a GraphQL query."""
    data = json.loads((SOURCES / f"{app}.json").read_text(encoding="utf-8"))
    rows, boot = data["rows"][_ROWS.get(change, slice(5))], data["boot"]
    if change == "one-more-key":
        rows = [{**row, "revision": 3} for row in rows]
    tickets = {"totalCount": len(rows), "edges": [{"node": row} for row in rows]}
    return {
        "base-ui": {"/api/session": boot, "/api/invoices": rows},
        "chakra": {
            "/locales/en.json": data["words"],
            "/api/account": boot,
            "/api/members": {"items": rows, "total": len(rows), "page": 1},
        },
        "primevue": {"/v2/settings": boot, "/v2/orders": {"data": rows, "meta": {"count": len(rows), "perPage": 25}}},
        "vaadin": {"Viewer": {"data": {"viewer": boot}}, "Tickets": {"data": {"tickets": tickets}}},
    }[app]


class AppServer(ThreadingHTTPServer):
    """Serves one app, with whichever ``change`` is set. It stores no write, and lists each in ``writes``."""

    request_queue_size = 64

    def __init__(self, app: str, bundles: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.app, self.bundles, self.change = app, bundles, ""
        self.writes: list[str] = []
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def page(self) -> str:
        languages = {"en": "/", "de": "/de/", "fi": "/fi/"} if self.app in TRANSLATED else {}
        links = (f'<link rel="alternate" hreflang="{code}" href="{path}">' for code, path in languages.items())
        title = json.loads((SOURCES / f"{self.app}.json").read_text(encoding="utf-8"))["words"]["title"]
        template = Template((SOURCES / "page.html").read_text(encoding="utf-8"))
        return template.substitute(app=self.app, title=title, languages="".join(links))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: AppServer

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        file = self.server.bundles / Path(path).name
        if path in replies(self.server.app, self.server.change):
            self._answer_read(path)
        elif path == "/change.js":
            self._send(f"document.documentElement.dataset.change = {json.dumps(self.server.change)};", _TYPES[".js"])
        elif file.is_file():
            self._send(file.read_text(encoding="utf-8"), _TYPES[file.suffix])
        elif file.suffix:
            self._send("", "text/plain", HTTPStatus.NOT_FOUND)
        else:
            self._send(self.server.page(), "text/html")

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path == "/graphql" and (asked := json.loads(body))["query"].startswith("query "):
            self._answer_read(asked["operationName"])
        else:
            self.server.writes.append(f"{self.command} {self.path}")
            self._send('{"data": {"id": 1}}', "application/json")

    do_HEAD = do_GET
    do_PUT = do_PATCH = do_DELETE = do_POST

    def _answer_read(self, name: str) -> None:
        if self.server.change == "slower-reply":
            time.sleep(0.3)
        self._send(json.dumps(replies(self.server.app, self.server.change)[name]), "application/json")

    def _send(self, text: str, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        data = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def served(app: str, work: Path) -> Iterator[AppServer]:
    with AppServer(app, built(app, work)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
