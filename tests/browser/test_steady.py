"""Capture waits for what is slow, stops what is live, and leaves out what is not the app."""

import base64
import hashlib
import json
import re
import shutil
import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from audits import HEAD, audit, audit_config, cell_of, ids_with, stored_text
from uxgauge.capture.web.loading import settle

PALE = '<p id="pale" style="color: #ccc">Pale text that came late</p>'
SHELL = f"{HEAD}<h1>Inbox</h1><main></main>"
SHOW = "(html) => document.querySelector('main').insertAdjacentHTML('beforeend', html)"
TOOLBAR = "<header><div><span>Running your report now</span> <button>Stop</button></div></header>"
LATE = 2.0
WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # RFC 6455


@pytest.fixture
def feed():
    """The address of a server of WebSockets and event streams. The path says when it sends what."""
    closing = threading.Event()
    scripts = {
        "/late": [(LATE, PALE)],
        "/greeting": [(0, "<b>Connected</b>"), *[(0.1, "<!-- heartbeat -->")] * 5, (LATE, PALE)],
        "/parts": [(0, "<p>The first of three parts</p>"), (0.2, "<p>The second</p>"), (0.2, PALE)],
        "/toolbar": [(0, TOOLBAR), (1.2, PALE)],
        "/heartbeats": [(0, TOOLBAR), *[(0.1, "<!-- heartbeat -->")] * 35, (0, PALE)],
        "/spinner": [(0, "<p>The totals of this week follow</p><progress></progress>"), (1.2, PALE)],
        "/ticker": [(0.05, f"<header>Price {number}</header>") for number in range(300)],
        "/live": [(0, PALE), *((0.1, f"<p>News {number}</p>") for number in range(300))],
    }

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            key = self.headers["Sec-WebSocket-Key"]
            accept = base64.b64encode(hashlib.sha1(f"{key}{WEBSOCKET_GUID}".encode()).digest()).decode()
            socket = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Accept": accept}
            stream = {"Content-Type": "text/event-stream", "Access-Control-Allow-Origin": "*", "Connection": "close"}
            self.send_response(101 if key else 200)
            for header in (socket if key else stream).items():
                self.send_header(*header)
            self.end_headers()
            self.close_connection = True
            with suppress(OSError):
                for delay, text in scripts[self.path]:
                    closing.wait(delay)
                    frame = bytes([0x81, len(text)]) + text.encode()
                    self.wfile.write(frame if key else f"event: mail\ndata: {text}\n\n".encode())
            closing.wait()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        closing.set()
        server.shutdown()


def test_slow_content_is_waited_for_and_a_live_feed_is_stopped(site, feed, tmp_path):
    scripts = {
        "socket": f"new WebSocket('ws://{feed}/late').onmessage = (event) => show(event.data)",
        "greeting": "show('Mail comes in below. '.repeat(20) + '<ul></ul>'); "
        f"new WebSocket('ws://{feed}/greeting').onmessage = (event) => show(event.data)",
        "parts": f"new WebSocket('ws://{feed}/parts').onmessage = (event) => show(event.data)",
        "socket-in-worker": f"new Worker(URL.createObjectURL(new Blob([`new WebSocket('ws://{feed}/late').onmessage = "
        "(event) => postMessage(event.data)`]))).onmessage = (event) => show(event.data)",
        "events": f"new EventSource('http://{feed}/late').addEventListener('mail', (event) => show(event.data))",
        "stream": f"fetch('http://{feed}/late').then((r) => r.body.getReader().read())"
        f".then(() => show(`{PALE}` + 'Mail '.repeat(50)))",
        "live": f"new WebSocket('ws://{feed}/live').onmessage = (event) => show(event.data)",
        "worker": "document.querySelector('h1').remove(); "
        f"new Worker('data:,setTimeout(() => postMessage(1), 3500)').onmessage = () => show(`{PALE}`)",
    }
    for name, script in scripts.items():
        site[f"/{name}"] = f"{SHELL}<script>const show = {SHOW}; {script}</script>"
    run = audit(*(site.url(f"/{name}") for name in scripts), out=tmp_path)
    assert run.report.errors == ()
    assert [cell.scenario for cell in run.report.cells if ids_with(cell, "low-contrast") != {"pale"}] == []
    assert cell_of(run, "live").notes == ()
    assert "News" not in stored_text(run)


def test_a_feed_that_has_sent_only_a_toolbar_or_a_spinner_is_waited_for(site, feed, tmp_path, monkeypatch):
    monkeypatch.setattr(settle, "REQUEST_WAIT", 3.0)  # a page that is still empty gets longer
    show = """({ data }) => {
        if (data.startsWith("<header")) return void (bar.innerHTML = data);
        document.querySelector("progress")?.remove();
        document.querySelector("main").insertAdjacentHTML("beforeend", data);
    }"""
    scripts = {
        name: f"new WebSocket('ws://{feed}/{name}').onmessage = show" for name in ("heartbeats", "spinner", "ticker")
    }
    scripts["toolbar"] = f"new EventSource('http://{feed}/toolbar').addEventListener('mail', show)"
    for name, script in scripts.items():
        site[f"/{name}"] = f'{SHELL}<div id="bar"></div><script>const show = {show}; {script}</script>'
    run = audit(*(site.url(f"/{name}") for name in scripts), out=tmp_path, keyboard=False)
    assert [cell.scenario for cell in run.report.cells if ids_with(cell, "low-contrast") != {"pale"}] == ["ticker"]
    assert [cell.notes for cell in run.report.cells] == [()] * 4
    assert set(re.findall(r"Price \d+", stored_text(run))) == {"Price 6"}


def test_the_scripts_of_workers_and_preloaded_ones_keep_no_page_from_being_measured(site, tmp_path):
    def script(text):
        return 200, {"Content-Type": "text/javascript"}, text

    site["/silent.js"] = None
    site["/shared.js"] = script("onconnect = ({ ports }) => setTimeout(() => ports[0].postMessage(1), 600)")
    site["/importing.js"] = script("import '/silent.js'")
    scripts = {
        "shared": f"new SharedWorker('/shared.js').port.onmessage = () => show(`{PALE}`)",
        "ended": f"new Worker('/shared.js').terminate(); show(`{PALE}`)",
        "importing": f"new Worker('/importing.js', {{ type: 'module' }}); show(`{PALE}`)",
        "preloading": f"show(`{PALE}<link rel=modulepreload href=/silent.js><link rel=prefetch href=/silent.js?next>`)",
    }
    for name, text in scripts.items():
        site[f"/{name}"] = f"{SHELL}<script>const show = {SHOW}; {text}</script>"
    run = audit(*(site.url(f"/{name}") for name in scripts), out=tmp_path, timeout=3, keyboard=False)
    assert run.report.errors == ()
    assert [ids_with(cell, "low-contrast") for cell in run.report.cells] == [{"pale"}] * 4
    assert cell_of(run, "shared").notes == cell_of(run, "ended").notes == ()


def test_only_a_busy_main_region_means_still_loading(site, tmp_path):
    site["/sample"] = f'{HEAD}<main><h1>Buttons</h1><button aria-busy="true">Saving</button></main>'
    site["/card"] = f'{HEAD}<main><h1>Sales</h1><p>Twelve today</p><div aria-busy="true">Chart</div></main>'
    site["/list"] = f'{HEAD}<nav>Home</nav><main><h1>Inbox</h1><ul aria-busy="true"><li>Wait</ul></main>'
    run = audit(*(site.url(f"/{name}") for name in ("sample", "card", "list")), out=tmp_path, timeout=3)
    assert [cell.scenario for cell in run.report.cells] == ["sample", "card"]
    assert "<ul> is marked aria-busy" in run.report.errors[0].error


def test_development_tools_are_hidden_unless_the_config_keeps_them(site, tmp_path):
    site["/"] = f'{HEAD}<h1>App</h1><div class="tsqd-parent-container">{PALE}</div>'
    site["/broken"] = f"""{SHELL}<vite-error-overlay><template shadowrootmode="open">
        <pre class="message">Unexpected token</pre><pre class="file">src/App.tsx:3:7</pre></template>"""
    run = audit(site.url(), site.url("/broken"), out=tmp_path / "hidden")
    assert ids_with(run.report.cells[0], "low-contrast") == set()
    assert "Development tools were hidden: TanStack." in run.report.cells[0].notes[0]
    assert "Unexpected token src/App.tsx:3:7" in run.report.errors[0].error
    kept = audit_config(tmp_path, f'[app]\nurl = "{site.url()}"\nhide_dev_tools = false').report.cells[0]
    assert (ids_with(kept, "low-contrast"), kept.notes) == ({"pale"}, ())


WIDGETS = """<label for="size">Size</label><button id="size" role="combobox" aria-controls="sizes">Choose</button>
<input role="combobox" aria-label="City" aria-controls="cities" id="city"><ul role="listbox" id="cities"></ul>
<ul role="listbox" aria-label="Fit"><li role="option">Large<li role="option">Slim</ul>
<select aria-label="Colour" onchange="log.append(` ${value}`)"><option>Red<option>Blue</select><p id="log">Chose</p>
<p id="day"></p><script>
  size.onclick = () => document.body.insertAdjacentHTML("beforeend",
    '<div role="listbox" id="sizes"><p role="option">Larger</p><p role="option">Large</p></div>');
  city.oninput = () => setTimeout(() => (cities.innerHTML = '<li role="option">Oslo'), 200);
  onclick = ({ target }) => target.role === "option" && log.append(` ${target.parentNode.id}:${target.innerText}`);
  const format = new Intl.DateTimeFormat("en-US", { year: "numeric" });
  day.append(`Year ${format.format()} ${format.formatToParts()[0].value} ${format.format(0)}`);
</script>"""


def test_select_works_on_aria_widgets_and_the_clock_holds_for_intl(site, tmp_path):
    site["/"] = HEAD + WIDGETS
    run = audit_config(
        tmp_path,
        f"""app.url = "{site.url()}"
        [scenarios.chosen]
        clock = 2011-03-04T10:00:00Z
        steps = [
          {{ select = "Size", with = "Large" }}, {{ select = "City", with = "Oslo" }},
          {{ select = "Fit", with = "slim" }}, {{ select = "Colour", with = "Blue" }},
        ]
        expect = ["Chose sizes:Large cities:Oslo :Slim Blue", "Year 2011 2011 1970"]
        [scenarios.absent]
        steps = [{{ select = "Size", with = "Slim", timeout = 2 }}]
        [scenarios.hasty]
        steps = [{{ tap = "Never", timeout = 0.5 }}]""",
    )
    assert [cell.scenario for cell in run.report.cells] == ["chosen"]
    absent, hasty = (each.error for each in run.report.errors)
    assert "it has no such option" in absent
    assert "within 0.5 s" in hasty


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_a_service_worker_gets_no_certificate_error_once_the_certificate_is_accepted(site, tmp_path):
    pem = tmp_path / "site.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
    subprocess.run([*request, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    site.server.socket = context.wrap_socket(site.server.socket, server_side=True)
    site["/worker.js"] = (200, {"Content-Type": "text/javascript"}, "")
    site["/"] = f"""{HEAD}<main></main><script>
        navigator.serviceWorker.register("/worker.js").then(({{ scope }}) => ({SHOW})("Registered"))</script>"""
    run = audit(site.url().replace("http:", "https:"), out=tmp_path / "run", ignore_https_errors=True)
    console = [json.loads(line) for line in (run.folder / "console.log").read_text().splitlines()]
    assert [record["text"] for record in console if "favicon" not in str(record)] == []
    assert run.report.errors == ()


def test_text_has_the_same_baseline_after_an_svg_image_as_without_one(site, tmp_path):
    lines = "".join(f'<p style="font-size: {size}px; width: 9ch">Late</p>' for size in range(11, 24))
    for path, draws in (("/plain", "false"), ("/pictured", "true")):
        site[path] = f"""{SHELL}<script>const image = new Image();
            image.src = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>";
            image.onload = () => {{
              document.body.offsetHeight;
              if ({draws}) new OffscreenCanvas(20, 20).getContext("2d").drawImage(image, 0, 0, 20, 20);
              ({SHOW})({lines!r});
            }}</script>"""
    run = audit(site.url("/plain"), site.url("/pictured"), out=tmp_path / "run", keyboard=False)
    plain, pictured = ((run.folder / cell.shot).read_bytes() for cell in run.report.cells)
    assert plain == pictured


def test_a_placeholder_with_a_transition_is_wholly_erased_for_the_picture_without_text(site, tmp_path):
    field = '<input aria-label="Search" placeholder="Search" style="border: 0">'
    site["/"] = f"{SHELL}<style>::placeholder {{ transition: all 60s }}</style>{field}"
    run = audit(site.url(), out=tmp_path / "run", keyboard=False)
    with Image.open(next(run.folder.glob("views/*/0-bare.png"))) as bare:
        assert len(bare.getcolors()) == 1
