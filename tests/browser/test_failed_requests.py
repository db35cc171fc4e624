"""An error screen gets no score, and a page that was measured without some of its data says so."""

from audits import HEAD, audit, audit_config, cell_of, free_port

SMALL = {"devices": ["320x240@1"], "keyboard": False}
SHELL = f'{HEAD}<header>Parcels <nav><a href="/a">A</a> <a href="/b">B</a></nav></header><main><h1>Orders</h1></main>'
SHOW = "const show = (html) => document.querySelector('main').insertAdjacentHTML('beforeend', html)"
LOAD = "const load = (...to) => fetch(...to).then((answer) => answer.json())"
SORRY = "() => show('<p>Hitilafu imetokea.</p><button>Jaribu tena</button>')"
TOKEN = "Zq81Lk4Tn7Vb2Xc9"


def app(script, shell=SHELL):
    return f"{shell}<script>{SHOW}; {LOAD};\n{script}</script>"


def said(run):
    errors = {each.cell.split("/")[1]: each.error for each in run.report.errors}
    return errors, {cell.scenario: " ".join(cell.notes) for cell in run.report.cells}


def test_an_error_screen_names_its_request_and_sound_pages_are_measured(site, tmp_path):
    site["/api/orders"], site["/api/me"], site["/api/page"] = (500, {}, ""), (401, {}, ""), f"{HEAD}<p>The app</p>"
    xhr = "const r = new XMLHttpRequest(); r.responseType = 'json'; r.onload = {}; r.open('GET', '/api/page'); r.send()"
    bare = f"{HEAD}<div><a href='/a'>A</a> <a href='/b'>B</a> <a href='/c'>C</a> <a href='/d'>D</a></div>"
    refused = {
        "status": (app(f"load('/api/orders?key={TOKEN}').catch({SORRY})"), "GET /api/orders answered with HTTP 500."),
        "port": (app(f"load('http://127.0.0.1:{free_port()}/v1/{TOKEN}').catch({SORRY})"), "GET /v1/* was refused."),
        "html": (app(f"load('/api/page').catch({SORRY})"), "GET /api/page answered with an HTML page instead of JSON."),
        "xhr": (app(xhr.format(SORRY)), "GET /api/page answered with an HTML page instead of JSON."),
        "offline": (
            app(f"load('{site.url('/data', 'localhost')}').catch((error) => document.body.append(error))", bare),
            "GET /data was blocked, since the run is offline.",
        ),
        "thrown": (app("onerror = () => show('<p role=alert>Hitilafu</p>'); null.id"), "which console.log has."),
    }
    measured = {
        "login": app("load('/api/me').catch(() => show('<p>Sign-in failed</p><input aria-label=Name>'))"),
        "widget": app(f"show('<p>Three parcels are on their way.</p>'); load('/api/orders').catch({SORRY})"),
        "chat": app("show('<p>Fix this error.</p>'); null.id", f"{SHELL}<footer><input aria-label=Message></footer>"),
        "analytics": app("fetch('/collect', { method: 'POST' }).then(() => show('<p>We open in May.</p>'))"),
        "article": app(f"show('<p>Why “Failed to fetch” is an error</p>');\nfetch('http://127.0.0.1:{free_port()}/n')"),
    }
    for name, page in ({name: page for name, (page, _) in refused.items()} | measured).items():
        site[f"/{name}"] = page
    run = audit(*(site.url(f"/{name}") for name in [*refused, *measured]), out=tmp_path, offline=True, **SMALL)
    errors, notes = said(run)
    assert list(errors) == list(refused)
    for name, (_, ending) in refused.items():
        assert errors[name].startswith("The page shows only an error screen.") and errors[name].endswith(ending), name
    assert notes == {
        "login": "A request failed: GET /api/me answered with HTTP 401.",
        "widget": "A request failed: GET /api/orders answered with HTTP 500.",
        "chat": "",
        "analytics": "",
        "article": "A request failed: GET /n was refused.",
    }
    assert "/article:3" in [each.locator for each in run.findings.items]


def test_an_error_screen_that_the_scenario_asks_for_is_measured(site, tmp_path):
    site["/"] = app(f"load('/api/orders').catch({SORRY})")
    site["/later"] = app(f"show('<button id=go>Load</button>'); go.onclick = () => load('/api/orders').catch({SORRY})")
    scenarios = {
        "mocked": 'mocks = { "**/api/orders" = { status = 500 } }',
        "expected": 'expect = ["Hitilafu"]',
        "stepped": 'path = "/later"\nsteps = [{ tap = "Load" }]',
        "idle": "steps = [{ wait = 0.1 }]",
        "lost": 'steps = [{ tap = "First order", timeout = 0.2 }]',
    }
    config = "".join(f"[scenarios.{name}]\n{text}\n" for name, text in scenarios.items())
    run = audit_config(tmp_path, f'[app]\nurl = "{site.url()}"\n{config}', **SMALL)
    errors, notes = said(run)
    assert (list(notes), list(errors)) == (["mocked", "expected", "stepped"], ["idle", "lost"])
    assert all(each.endswith("GET /api/orders answered with HTTP 404.") for each in errors.values())
    assert cell_of(run, "mocked").notes == ()
