"""What uxgauge's own keys, scrolling, resizes and trials make a page send, against servers that count."""

import json
import shutil
import ssl
import subprocess
import threading
from collections import Counter
from contextlib import contextmanager

import pytest
from websockets.sync.server import serve

import uxgauge
from audits import HEAD, audit, audit_config, flows_of
from uxgauge.cli.app import run as command
from uxgauge.model.errors import MeasureError

SCRIPT = (200, {"Content-Type": "text/javascript"})
JSON = (200, {"Content-Type": "application/json"})
WORDS = f"<p>{'A page with this much to say is not waiting for its socket. ' * 4}</p>"
FORM = f'<main><h1>Note</h1>{WORDS}<label>Title <input id="title"></label> <button id="last">Save</button></main>'
SMALL = {"devices": ["400x400@1"]}
WAYS = {
    "fetch": "fetch(to, {method: 'POST'})",
    "put": "fetch(to, {method: 'PUT', keepalive: true})",
    "later": "fetchLater(to, {method: 'POST', activateAfter: 0})",
    "xhr": "{ const x = new XMLHttpRequest(); x.open('DELETE', to); x.send() }",
    "form": "Object.assign(document.forms[0], {action: to}).submit()",
    "beacon": "navigator.sendBeacon(to)",
    "ping": "Object.assign(document.links[0], {ping: to}).click()",
    "worker": "worker.postMessage(to)",
    "shared": "shared.port.postMessage(to)",
    "service": "navigator.serviceWorker.ready.then((own) => own.active.postMessage(to))",
    "frame": "frames[1].postMessage(to, '*')",
    "mutation": "fetch(to, {method: 'POST', body: JSON.stringify({query: 'mutation { save }'})})",
    "5/archive": "fetch(to)",
    "6/delete": "new Image().src = to",
    "7/publish": "document.head.append(Object.assign(document.createElement('script'), {src: `${to}?callback=f`}))",
}
POSTS = "(event) => fetch(event.data, {method: 'POST'})"
EVERY_WAY = f"""{HEAD}{FORM}<a href="#top" hidden>Top</a><form method="post" target="sink"></form>
<iframe name="sink" hidden></iframe><iframe hidden sandbox="allow-scripts" src="/frame"></iframe><script>
const [worker, shared] = [new Worker("/worker.js"), new SharedWorker("/shared.js")];
navigator.serviceWorker.register("/service.js");
fetch("/visit", {{method: "POST"}});
title.addEventListener("blur", () => {{
  {";".join(f"((to) => {code})('/sent/{name}')" for name, code in WAYS.items())};
  fetch("OTHER/sent", {{method: "POST"}});
  fetch("/graphql", {{method: "POST", body: JSON.stringify({{query: "query Notes {{ notes }}"}})}});
}}, {{once: true}});
onpagehide = () => navigator.sendBeacon("/closing");
fetchLater("/closing", {{method: "POST"}});
</script>"""


def paths(site):
    return Counter(path for path, _ in site.writes)


def ways_in(site):
    return {each.partition("/sent/")[2].partition("?")[0] for each in site.seen if "/sent/" in each}


@pytest.fixture
def every_way(site, other_site):
    site["/"] = EVERY_WAY.replace("OTHER", other_site.url(""))
    site["/frame"] = f"<script>onmessage = {POSTS}</script>"
    site["/worker.js"] = site["/service.js"] = (*SCRIPT, f"onmessage = {POSTS}")
    site["/shared.js"] = (*SCRIPT, f"onconnect = (event) => (event.ports[0].onmessage = {POSTS})")
    return site


def test_no_write_of_any_kind_gets_out_and_the_summary_counts_them(every_way, other_site, tmp_path, capsys):
    assert command(["audit", every_way.url(), "--device=400x400@1", "--no-perf", f"--out={tmp_path}"]) == 0
    assert (ways_in(every_way), other_site.seen) == (set(), [])
    assert paths(every_way) == {"/visit": 1, "/graphql": 2}  # a query only reads: once for Tab, once for a tap
    held = json.loads((tmp_path / "manifest.json").read_text())["held_back"]
    assert held > len(WAYS)
    assert f"{held} writes were held back" in capsys.readouterr().out


def test_allow_writes_lets_each_reach_the_targets_origin_and_no_other(every_way, other_site, tmp_path):
    more_stops = '<a href="#top">Top</a> ' * 100  # so that all is sent before the tab closes
    every_way["/"] = EVERY_WAY.replace("OTHER", other_site.url("")) + more_stops
    audit(every_way.url(), out=tmp_path, allow_writes=True, **SMALL)
    assert (ways_in(every_way), other_site.seen) == (set(WAYS), [])


def test_scrolling_and_resizing_write_nothing_and_a_held_write_is_no_defect(site, tmp_path):
    page = f"""{HEAD}{FORM}<p style="margin-top: 200vh">The end</p><script>
    const failed = (error) => {{
      document.body.insertAdjacentHTML("beforeend", '<p style="position: fixed; inset: 0; color: #eee">NaN</p>');
      throw error;
    }};
    const save = () => fetch("/save", {{method: "POST"}}).then((answer) => answer.ok || failed(Error("No")), failed);
    setTimeout(() => EVENTS.forEach((type) => addEventListener(type, save)), 300)</script>"""
    site["/"], site["/calm"] = page.replace("EVENTS", '["scroll", "resize", "focusin"]'), page.replace("EVENTS", "[]")
    report = audit(site.url(), site.url("/calm"), out=tmp_path, widths="380-420", **SMALL).report
    saving, calm = report.cells
    assert (site.writes, report.findings, saving.notes, saving.reward) == ([], (), calm.notes, calm.reward)


def test_a_key_takes_the_page_nowhere_and_a_synchronous_write_does_not_hang_it(site, tmp_path):
    site["/"] = f"""{HEAD}<style>:focus {{ outline: none }}</style>{FORM}<script>
    title.onfocus = () => {{ const x = new XMLHttpRequest(); x.open("POST", "/save", false); x.send() }};
    title.onblur = () => {{ open("/popup"); location = "/next" }}</script>"""
    report = audit(site.url(), out=tmp_path, **SMALL).report
    assert set(site.seen) - {"127.0.0.1/favicon.ico"} == {"127.0.0.1/"}
    assert "#last" in [each.locator for each in report.defects if each.rule == "invisible-focus"]


@contextmanager
def socket_server(page, context=None):
    """It serves the page too, and answers each message with its text in capitals."""
    heard = []

    def talk(socket):
        for message in socket:
            heard.append(message)
            socket.send(message.upper())

    def serve_page(connection, request):
        if "Upgrade" not in request.headers:
            answer = connection.respond(200, page)
            del answer.headers["Content-Type"]
            answer.headers["Content-Type"] = "text/html"
            return answer
        return None

    with serve(talk, "127.0.0.1", 0, process_request=serve_page, ssl=context) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http{'s' * bool(context)}://127.0.0.1:{server.socket.getsockname()[1]}/", heard


SOCKETS = f"""{HEAD}{FORM}<script>
const talk = (name, url) => {{
  const socket = new WebSocket(url), send = socket.send.bind(socket);
  socket.onopen = () => send("hello");
  return () => {{ send(name); new WebSocket(url).onopen = (event) => event.target.send("new") }};
}};
const url = location.href.replace("http", "ws");
const code = (text) => URL.createObjectURL(new Blob([`const talk = ${{talk}}, url = "${{url}}"; ${{text}}`]));
const worker = new Worker(code("onmessage = talk('worker', url)"));
const shared = new SharedWorker(code("onconnect = (event) => (event.ports[0].onmessage = talk('shared', url))"));
const own = talk("page", url);
title.addEventListener("blur", () => [own(), worker.postMessage(0), shared.port.postMessage(0)], {{once: true}});
</script>"""


@pytest.fixture
def tls(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["openssl", "req", "-x509", "-nodes", "-subj", "/CN=test", "-keyout", key, "-out", certificate]
    subprocess.run([*request, "-newkey", "rsa:2048"], check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    return context


@pytest.mark.parametrize("way", ["plain", "tls", "allowed"])
def test_a_socket_carries_only_what_loading_sends(tmp_path, request, way):
    with socket_server(SOCKETS, request.getfixturevalue("tls") if way == "tls" else None) as (url, heard):
        audit(url, out=tmp_path / "run", ignore_https_errors=True, allow_writes=way == "allowed", **SMALL)
    assert heard.count("hello") == 3
    assert set(heard) - {"hello"} == ({"page", "worker", "shared", "new"} if way == "allowed" else set())


NOTES = f"""{HEAD}<main><h1>Notes</h1>{WORDS}<p id="pale" style="color: #bbb">Pale words</p><p id="said"></p>
<form method="post" action="/notes"><button>Post</button></form><button onclick="add()">Add</button>
<button onclick="editor.showModal()">Edit</button><button onclick="socket.send('sent')">Send</button>
<dialog id="editor" aria-label="Editor"><button onclick="save()">Save</button>
<textarea id="note" aria-label="Note">Words</textarea></dialog></main><script>
fetch("/visit", {{method: "POST"}});
const socket = SOCKET;
socket.onmessage = (event) => (said.textContent = event.data);
const add = async () => (said.textContent = (await (await fetch("/add", {{method: "POST"}})).json()).said);
const save = () => fetch("/save", {{method: "PUT", body: note.value}}).then(() => editor.close());
note.onkeydown = (event) => event.key === "Tab" && (note.value += "\\t");
</script>"""


@pytest.fixture
def notes(site):
    site["/"], site["/visit"], site["/save"] = NOTES.replace("SOCKET", "{}"), "", ""
    site["/add"] = (*JSON, '{"said": "Added"}')
    site["/notes"] = (303, {"Location": "/posted", "Set-Cookie": "posted=yes"}, "")
    site["/posted"] = lambda headers: f"{HEAD}<h1>Cookie {headers['Cookie']}</h1><img alt='' src='/logo.png'>"
    site["/login"] = f'{HEAD}<form method="post" action="/enter"><button>Enter</button></form>'
    site["/enter"] = (303, {"Location": "/posted"}, "")
    return site


def test_steps_write_once_for_each_device_and_no_trial_of_fix_sends_them_again(notes, tmp_path):
    (config := tmp_path / "uxgauge.toml").write_text(f"""app.url = "{notes.url()}"
    login = {{ path = "/login", steps = [{{ tap = "Enter" }}] }}
    scenarios.added = {{ steps = [{{ tap = "Add" }}], expect = "Added" }}
    flows.post = {{ steps = [{{ tap = "Post" }}], expect = "Cookie posted=yes" }}
    flows.edit.steps = [{{ tap = "Edit" }}, {{ tap = "Save" }}]""")
    run = uxgauge.fix(config, out=tmp_path / "run", themes=["light", "dark"], perf=False, **SMALL)
    assert run.fixes.fixes
    assert [flow["error"] for flow in flows_of(run.audit.report.cells[0]).values() if flow.get("error")] == []
    assert paths(notes) == {"/enter": 1, "/add": 1, "/notes": 1, "/save": 1, "/visit": 3}
    assert ("/save", "Words") in notes.writes


def test_a_trial_answers_a_socket_and_needs_the_first_runs_replies(notes, tmp_path):
    with socket_server("") as (url, heard):
        greets = "{ onopen() { this.send('hello') } }"
        notes["/"] = NOTES.replace("SOCKET", f'Object.assign(new WebSocket("{url.replace("http", "ws")}"), {greets})')
        (config := tmp_path / "uxgauge.toml").write_text(f"""app.url = "{notes.url()}"
        scenarios.sent = {{ steps = [{{ tap = "Add" }}, {{ tap = "Send" }}], expect = "SENT" }}""")
        with uxgauge.Gauge(keyboard=False, **SMALL) as gauge:
            gauge.score(config, out=tmp_path / "run")
            trial = gauge.try_css(config, "p { color: #000 !important }", baseline=tmp_path / "run")
        assert trial.comparison.verdict == "better"
        with (
            uxgauge.Gauge(keyboard=False, timeout=2, **SMALL) as other,
            pytest.raises(MeasureError, match="same Gauge"),
        ):
            other.try_css(config, "p { color: #000 }", baseline=tmp_path / "run")
    assert (heard.count("sent"), paths(notes)["/add"]) == (1, 1)


def test_the_config_can_allow_writes(site, tmp_path):
    site["/"] = f"{HEAD}{FORM}<script>last.onfocus = () => fetch('/save', {{method: 'POST'}})</script>"
    audit_config(tmp_path, f'app = {{ url = "{site.url()}", allow_writes = true }}', **SMALL)
    assert set(paths(site)) == {"/save"}
