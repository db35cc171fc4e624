"""Stand-ins for GitHub: the part of its API that holds comments, and a runner for the steps of ``action.yml``."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import yaml

ACTION = yaml.safe_load((Path(__file__).parents[1] / "action.yml").read_text(encoding="utf-8"))
BOT, PERSON = {"login": "github-actions[bot]", "type": "Bot"}, {"login": "ada", "type": "User"}
WRITERS = {"workflow-token": BOT, "personal-token": PERSON}
"""Any other token may only read."""
LONGEST_COMMENT = 65_536


class Api(BaseHTTPRequestHandler):
    """The comments of pull request 7 in shop/app."""

    def do_GET(self):
        url, user = urlsplit(self.path), self._user()
        if url.path == "/user":
            return self._answer(200, user) if user is PERSON else self._answer(403, {})
        if url.path != "/repos/shop/app/issues/7/comments":
            return self._answer(404, {})
        query = {name: int(values[0]) for name, values in parse_qs(url.query).items()}
        size, page = min(query.get("per_page", 30), 100), query.get("page", 1)
        return self._answer(200, self.server.comments[(page - 1) * size : page * size])

    def do_POST(self):
        body, comments = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"], self.server.comments
        if self._user() is None or len(body) > LONGEST_COMMENT:
            return self._answer(422 if self._user() else 403, {})
        if (self.command, self.path) == ("POST", "/repos/shop/app/issues/7/comments"):
            comments.append({"id": len(comments), "user": self._user(), "body": body})
            return self._answer(201, comments[-1])
        if self.command == "PATCH" and (match := re.fullmatch(r"/repos/shop/app/issues/comments/(\d+)", self.path)):
            comments[int(match[1])]["body"] = body
            return self._answer(200, comments[int(match[1])])
        return self._answer(404, {})

    do_PATCH = do_POST

    def _user(self):
        return WRITERS.get(self.headers["Authorization"].removeprefix("Bearer "))

    def _answer(self, status, value):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def api():
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.comments = []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def runner_variables(temp, workspace, server, event):
    (temp / "event.json").write_text(json.dumps(event), encoding="utf-8")
    files = {"EVENT_PATH": "event.json", "OUTPUT": "outputs", "STEP_SUMMARY": "summary"}
    return {f"GITHUB_{name}": str(temp / file) for name, file in files.items()} | {
        "GITHUB_API_URL": f"http://127.0.0.1:{server.server_port}",
        "GITHUB_REPOSITORY": "shop/app",
        "GITHUB_WORKSPACE": str(workspace),
        "RUNNER_TEMP": str(temp),
    }


def outputs_in(temp):
    return dict(line.split("=", 1) for line in (temp / "outputs").read_text(encoding="utf-8").splitlines())


def run_action(variables, inputs):
    """The last step's exit code, and the log. This environment stands in for the installed one; no upload is made."""
    temp, log = Path(variables["RUNNER_TEMP"]), ""
    (temp / "uxgauge-env").symlink_to(sys.prefix)
    values = {f"inputs.{name}": inputs.get(name, each["default"]) for name, each in ACTION["inputs"].items()}
    values["steps.report.outputs.artifact-url"] = "https://github.example/artifacts/1"
    values["steps.python.outputs.python-path"] = str(temp / "tools" / "bin" / "python")
    for step in [each for each in ACTION["runs"]["steps"] if "run" in each][1:]:
        own = {name: values[text.strip("${ }")] for name, text in step["env"].items()}
        command, env = ["bash", "-eo", "pipefail", "-c", step["run"]], os.environ | variables | own
        done = subprocess.run(command, cwd=temp, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        log += done.stdout
        if done.returncode:
            break
        values |= {f"steps.audit.outputs.{name}": value for name, value in outputs_in(temp).items()}
    return done.returncode, log
