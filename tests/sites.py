"""A server whose answers a test sets."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    """A server on loopback whose answers a test sets: ``site["/path"] = body`` or ``(status, headers, body)``.

    An answer may also be a function of the request's headers. ``writes`` has the path and the body of all but GETs.
    """

    def __init__(self):
        routes, self.seen, self.closing = {}, [], threading.Event()
        self._routes, seen, closing = routes, self.seen, self.closing

        writes = self.writes = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                seen.append(self.headers["Host"].partition(":")[0] + self.path)
                answer = routes.get(self.path.partition("?")[0], (404, {}, ""))
                answer = answer(self.headers) if callable(answer) else answer
                if answer is None:  # never answers
                    closing.wait()
                    return
                status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
                self.send_response(status)
                for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

            def do_POST(self):
                writes.append((self.path, self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
                self.do_GET()

            do_PUT = do_DELETE = do_POST

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)

    def __setitem__(self, path, answer):
        self._routes[path] = answer

    def url(self, path="/", host="127.0.0.1"):
        return f"http://{host}:{self.server.server_port}{path}"


@contextmanager
def serving():
    site = Site()
    threading.Thread(target=site.server.serve_forever, args=(0.02,), daemon=True).start()
    yield site
    site.closing.set()
    site.server.shutdown()
    site.server.server_close()
