"""The iOS and macOS drivers, against stand-ins for Apple's tools."""

import json
import os
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from audits import audit_config, defects_of, flows_of, result_of, stored_text
from drawn import node, phone, saved
from samples import sample
from uxgauge import MeasureError
from uxgauge.capture.apple import mac, peekaboo, session
from uxgauge.capture.apple.simulator import Simulator, find_simulator
from uxgauge.cli.app import run as command
from uxgauge.config.plan import Launch, NativeApp
from uxgauge.readers.trees.formats import read_tree

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
STATE = {
    "listed": "Shutdown",
    "booted": False,
    "appearance": "dark",
    "content_size": "small",
    "running": False,
    "screen": "home",
    "peekaboo": 3,
    "axe": "1.8.0",
}
XCODE = {"pid": 77, "name": "Xcode", "bundle_id": "com.apple.dt.Xcode"}
IOS = 'ios.bundle_id = "com.example.parcels"\n'
TRACK = '[flows.track]\nsteps = [{ fill = "Code", with = "-my secret" }, { tap = "track all" }]\nexpect = "Screen 1"\n'


@pytest.fixture(scope="module")
def screens(tmp_path_factory):
    folder = tmp_path_factory.mktemp("screens")
    for name in ("home", *range(9)):
        image, tree = phone(title=f"Screen {name}", top=170 if name != "home" else 300, scale=1)
        saved(folder / f"{name}.png", image, [*tree, node("SecureTextField", "Code", 16, 600, 370, 44)])
    return folder


class Tools:
    def __init__(self, folder):
        self.folder = folder

    def install(self, *tools, **state):
        (self.folder / "state.json").write_text(json.dumps(STATE | state))
        for tool in tools:
            stand_in = Path(__file__).with_name("apple_stand_in.py")
            (self.folder / tool).write_text(f'#!/bin/sh\nexec "{sys.executable}" -IS "{stand_in}" {tool} "$@"\n')
            (self.folder / tool).chmod(0o755)

    def audit(self, config, **options):
        return audit_config(self.folder, config, **{"devices": [], "text_sizes": ["default"], **options})

    @property
    def state(self):
        return json.loads((self.folder / "state.json").read_text())

    @property
    def calls(self):
        return (self.folder / "calls").read_text()


@pytest.fixture
def tools(screens, tmp_path, monkeypatch):
    monkeypatch.setattr(peekaboo, "CACHE_SECONDS", 0)
    folder = shutil.copytree(screens, tmp_path / "tools")
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("STAND_IN", str(folder))
    monkeypatch.setattr(session, "POLL", 0)
    return Tools(folder)


def test_the_matrix_is_captured_and_the_simulator_is_put_back(tools):
    tools.install("xcrun", "axe")
    (tools.folder / "Parcels.app").mkdir()
    config = f"""{IOS}ios.app = "Parcels.app"
    ios.arguments = ["-ui"]
    [scenarios.empty]
    arguments = ["-none"]
    environment.MODE = "mock"
    link = "parcels://inbox"
    helper = "echo started > helper"
    expect = "Screen 0"
    """
    run = tools.audit(config, text_sizes=[], themes=["light"], perf=True)
    assert [cell.id for cell in run.report.cells] == ["iPhone 17/empty/default/light", "iPhone 17/empty/enlarged/light"]
    assert result_of(run.report.cells[0], "perf").evidence["cold_launch_ms"] > 0
    assert [each.title for each in run.findings.items] == ["Uncaught error at unknown: Unhandled error: no session"]
    for call in (
        "Parcels.app",
        "parcels -ui -none SIMCTL_CHILD_MODE=mock",
        "openurl U-1 parcels://inbox",
        "--time 9:41",
    ):
        assert call in tools.calls
    assert "content_size accessibility-large" in tools.calls
    assert "status_bar U-1 clear" in tools.calls
    assert (tools.state, (tools.folder / "helper").is_file()) == (STATE, True)


@pytest.mark.parametrize(
    ("tool", "tap"), [("axe", "axe tap --udid U-1 -x 201 -y 764"), ("idb", "idb ui tap --udid U-1 201 764")]
)
def test_flows_on_a_simulator_that_was_booted_meanwhile(tools, tool, tap):
    tools.install("xcrun", tool, booted=True)
    run = tools.audit(IOS + TRACK + '[flows.lost]\nsteps = [{ tap = "Nothing" }]', timeout=1)
    track, lost = flows_of(run.report.cells[0]).values()
    assert ([step["box"] for step in track["steps"]], track["error"]) == (
        [[16, 600, 370, 44], [121, 740, 160, 48]],
        None,
    )
    assert lost["error"].startswith('step 1 (tap "Nothing")')
    assert (run.folder / lost["shot"]).is_file()
    assert (tap in tools.calls, tools.state["booted"], "my secret" in stored_text(run)) == (True, True, False)


def test_an_onboarding_feeds_the_rubric(tools):
    tools.install("xcrun", "idb")
    run = tools.audit(IOS + "[flows.start]\nonboarding = true\nsteps = [" + '{ tap = "Track all" },' * 8 + "]")
    assert [(each.severity, each.locator) for each in run.findings.items if each.scope == "onboarding"] == [
        ("high", "Screen 0")
    ]


def test_without_a_tree_tool_the_pixels_are_scored(tools):
    tools.install("xcrun")
    (cell,) = tools.audit(IOS + TRACK).report.cells
    assert "no flow was replayed, since neither AXe nor idb" in cell.notes[-1]
    assert result_of(cell, "interaction_cost").evidence["mode"] == "screen"


@pytest.mark.parametrize(
    ("config", "state", "said"),
    [
        (
            IOS + 'matrix.devices = ["iPhone 99"]',
            {},
            "No available simulator is named 'iPhone 99'. Those available are: iPhone 17",
        ),
        (IOS, {"stuck": True}, "A stuck simulator"),
        (IOS, {"crashes": True}, "quit or crashed"),
        (IOS + 'scenarios.a.expect = "Never"', {}, 'expected "Never"'),
        (IOS + 'ios.helper = "echo No port; exit 2"', {}, "No port"),
        ('macos.app = "Parcels"', {"denied": ["Screen Recording"]}, "lacks the permission for Screen Recording"),
        ('macos.app = "Parcels"', {"running": True}, "Quit it first"),
    ],
)
def test_a_failure_gives_no_score_and_changes_nothing(tools, config, state, said):
    tools.install("xcrun", "axe", "peekaboo", **state)
    report = tools.audit(config, timeout=1).report
    assert (report.reward, said in report.errors[0].error, tools.state) == (None, True, STATE | state)


@pytest.mark.parametrize(("version", "minor"), [(3, 3), (4, 2)])
def test_a_mac_app(tools, version, minor):
    tools.install("peekaboo", "open", peekaboo=version, minor=minor)
    run = tools.audit('macos = { app = "Parcels", environment.MODE = "mock" }\n' + TRACK, themes=["dark"])
    (cell,) = run.report.cells
    assert (cell.id, flows_of(cell)["track"]["error"]) == ("Mac/index/default/dark", None)
    assert [each.box.y < 40 for each in defects_of(cell, "hidden-from-tree")] == [True], "all but the clock is matched"
    assert flows_of(cell)["track"]["steps"][1]["box"] == [121, 740, 160, 48]
    assert "open -F -a Parcels --env MODE=mock --args -AppleInterfaceStyle Dark" in tools.calls
    assert ("click --on elem_7 --snapshot S-" in tools.calls, tools.state["running"]) == (True, False)
    assert not re.search("hunter2|my secret", stored_text(run))


@pytest.mark.parametrize("state", [{"peekaboo": 3}, {"peekaboo": 4, "minor": 2, "depth": 99}])
def test_what_a_tree_that_may_be_cut_lacks_is_not_hidden(tools, state):
    tools.install("peekaboo", "open", **state)
    (cell,) = tools.audit('macos.app = "Parcels"').report.cells
    assert (defects_of(cell, "hidden-from-tree"), "may have cut the tree" in " ".join(cell.notes)) == ([], True)


def test_a_second_look_waits_until_peekaboo_has_forgotten_the_first(tools, monkeypatch):
    tools.install("peekaboo", "open")
    host, waits = launched(), []
    monkeypatch.setattr(peekaboo, "CACHE_SECONDS", 1000)
    monkeypatch.setattr(peekaboo, "time", SimpleNamespace(monotonic=lambda: 5.0, sleep=waits.append))
    host.still()
    host.still()
    assert waits == [0, 1000]


def launched(name="Parcels"):
    host = mac.Mac(NativeApp(platform="macos", name=name), "Mac")
    host.launch(Launch())
    return host


@pytest.mark.parametrize(
    ("version", "pressed"),
    [
        (3, ["press down", "hotkey cmd,shift,t", "hotkey cmd,comma", "hotkey j"]),
        (4, ["press down", "press cmd+shift+t", "press cmd+comma", "press j"]),
    ],
)
def test_a_mac_scrolls_over_the_app_and_knows_the_webs_keys(tools, version, pressed):
    tools.install("peekaboo", "open", peekaboo=version)
    host = launched()
    still = host.still()
    for points in (80, -80):
        host.scroll(points, still)
    for key in ("ArrowDown", "Meta+Shift+KeyT", "ControlOrMeta+,", "j"):
        host.press(key)
    scrolls = re.findall(r"scroll --direction (\w+) --amount 2 --on elem_\d+ --snapshot (\S+) --pid 4242", tools.calls)
    assert scrolls == [("down", "S-1"), ("up", "S-2")]
    assert re.findall(r"((?:press|hotkey) \S+) --pid 4242", tools.calls) == pressed


@pytest.mark.parametrize("crashes", [False, True])
def test_an_app_with_a_like_name_is_left_alone(tools, crashes, monkeypatch):
    monkeypatch.setattr(mac, "PATIENCE", 0)
    tools.install("peekaboo", "open", name="Code", others=[XCODE], crashes=crashes)
    report = tools.audit('macos.app = "Code"', timeout=1).report
    assert ["may have crashed" in each.error for each in report.errors] == [True] * crashes
    assert (tools.state["others"], tools.state["running"], "--app" in tools.calls) == ([XCODE], False, False)


def test_only_the_process_that_was_started_is_quit(tools):
    tools.install("peekaboo", "open")
    host, heir = launched(), XCODE | {"pid": 4242}
    tools.install(others=[heir])  # it has crashed, and its id is taken again
    assert (host.quit(), tools.state["others"]) == (False, [heir])
    tools.install(running=True)  # the user has opened it
    assert not host.quit()
    with pytest.raises(MeasureError, match="Quit it first"):
        host.launch(Launch())
    assert tools.state["running"]


def test_an_app_is_known_by_its_bundle_where_it_shows_another_name(tools, monkeypatch):
    monkeypatch.setattr(psutil.Process, "exe", lambda _: "/Applications/Visual Studio Code.app/Contents/MacOS/Electron")
    tools.install("peekaboo", "open", name="Code", pid=os.getpid())
    assert (launched("Visual Studio Code").quit(), tools.state["running"]) == (True, False)


@pytest.mark.parametrize(
    ("tool", "version", "tap"),
    [
        ("axe", "1.7.1", "axe tap --udid  --tap-style physical -x 346 -y 122"),
        ("axe", "1.6.0", "axe touch --udid  --down --up --delay 0.1 -x 346 -y 122"),
        ("idb", "", "idb ui tap --udid  --duration 0.1 346 122"),
    ],
)
def test_a_switch_gets_a_held_touch_at_the_end_of_its_row(tools, tool, version, tap):
    tools.install(tool, axe=version)
    rows = [node(kind, "Sound", 16, 100, 370, 44) for kind in ("Switch", "Slider")]
    tree = read_tree(json.dumps(rows).encode(), "rows")
    host = Simulator(NativeApp(platform="ios", name="com.example.parcels"), "iPhone 17")
    for each in tree.nodes:
        host.tap(each, tree)
    switch, slider = tools.calls.splitlines()[-2:]
    assert (switch, re.findall(r"[\d.]+", slider)) == (tap, ["201", "122"])


@pytest.mark.parametrize(
    ("role", "said", "given", "name"),
    [
        ("textField", "text field", {"label": "sk-1234", "description": "API key"}, "API key"),
        ("textField", "text entry area", {"label": "sk-1234"}, "text entry area"),
        ("textField", "text field", {"label": "text field"}, ""),
        ("textField", "group", {"label": "sk-1234"}, ""),
        ("other", "combo box", {"label": "sk-1234"}, "combo box"),
        ("other", "Kombinationsfeld", {"ax_role": "AXComboBox", "label": "sk-1", "value": "sk-1"}, "Kombinationsfeld"),
        ("other", "Kombinationsfeld", {"label": "sk-1234"}, ""),
        ("other", "コンボボックス", {"label": "sk-1234", "description": "キー"}, "キー"),
        ("other", "date time area", {"label": "1 May 1990"}, ""),
        ("other", "", {"label": "sk-1234"}, ""),
        ("other", "texte", {"label": "3 colis"}, "3 colis"),
        ("other", "テキスト", {"label": "荷物"}, "荷物"),
        ("checkbox", "checkbox", {"label": "checkbox", "description": "Launch at login"}, "Launch at login"),
        ("checkbox", "switch", {"label": "switch"}, ""),
        ("slider", "slider", {"label": "0.5"}, ""),
        ("button", "pop up button", {"label": "Daily", "description": "Check for updates"}, "Check for updates"),
        ("button", "close button", {"label": "close button"}, "close button"),
        ("button", "button", {"label": "Save"}, "Save"),
        ("other", "text", {"label": "3 parcels"}, "3 parcels"),
        ("group", "group", {"label": "group"}, ""),
    ],
)
def test_peekaboos_label_is_a_name_only_where_it_is_no_value(role, said, given, name):
    element = {"role": role, "role_description": said, "bounds": [[0, 0], [40, 40]], **given}
    assert read_tree(json.dumps({"ui_elements": [element]}).encode(), "see").nodes[0].name == name


@pytest.mark.parametrize(
    ("said", "secure"), [("text field", False), ("secure text field", True), ("Sicheres Textfeld", True)]
)
def test_what_is_typed_into_a_field_that_may_take_a_password_is_a_secret(said, secure):
    element = {"role": "textField", "role_description": said, "bounds": [[0, 0], [40, 40]]}
    assert read_tree(json.dumps({"ui_elements": [element]}).encode(), "see").nodes[0].secure == secure


def test_maestros_text_is_no_name_where_it_is_a_value():
    field = {"attributes": {"bounds": "[0,0][90,40]", "text": "sk-1234", "value": "sk-1234"}}
    assert read_tree(json.dumps(field).encode(), "hierarchy").nodes[0].name == ""


@pytest.mark.skipif(sys.platform == "darwin", reason="this is a Mac")
@pytest.mark.parametrize("config", [IOS, 'macos.app = "Parcels"'])
def test_off_a_mac_it_says_so_in_one_line(tools, capsys, config):
    (tools.folder / "uxgauge.toml").write_text(config)
    assert command(["audit", str(tools.folder / "uxgauge.toml")]) == 3
    (line,) = capsys.readouterr().err.splitlines()
    assert line.endswith("app needs a Mac.")


def test_real_listings():
    listing = sample("simctl/devices-ios26.json").read_bytes()
    assert find_simulator(listing, "iphone 17 pro")["isAvailable"] is True
    with pytest.raises(MeasureError, match="No available simulator"):
        find_simulator(sample("simctl/old-devices-with-unavailable.json").read_bytes(), "Apple TV")
