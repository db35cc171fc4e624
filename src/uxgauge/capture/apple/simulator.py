"""An iOS simulator through simctl, with AXe or idb for the tree and for touches."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from uxgauge.capture.apple.tools import logged_errors, require, run_tool
from uxgauge.capture.stills import Still
from uxgauge.config.plan import Launch, NativeApp, Setup
from uxgauge.model.errors import InputError, MeasureError
from uxgauge.model.text import decode_text
from uxgauge.model.tree import Tree, TreeNode
from uxgauge.model.wording import shortened
from uxgauge.readers.image import read_image
from uxgauge.readers.text import decode_json, read_bytes
from uxgauge.readers.trees.formats import read_tree

BOOT_PATIENCE = 300
ALREADY_BOOTED, NOT_RUNNING = 149, 3
STATUS_BAR = ("--time", "9:41", "--batteryState", "charged", "--batteryLevel", "100", "--wifiBars", "3")
CONTENT_SIZES = {"default": "large", "enlarged": "accessibility-large"}
KEYS = {"enter": 40, "return": 40, "escape": 41, "backspace": 42, "tab": 43, "space": 44}
"""USB HID usage codes."""
SWITCHES = ("switch", "toggle", "checkbox")
HOLD = "0.1"
HELD = ("--down", "--up", "--delay", HOLD)
"""A switch misses the simulator's instant tap. It needs a finger that stays for these seconds."""


def find_simulator(listing: bytes, name: str) -> dict[str, Any]:
    """By its name or its id. Names repeat, so a booted one comes first, and then that of the newest system."""
    runtimes = decode_json(listing, dict[str, Any], "The answer of `simctl list`").get("devices", {})
    usable = [
        (device.get("state") == "Booted", [int(part) for part in re.findall(r"\d+", runtime)], device)
        for runtime, devices in runtimes.items()
        for device in devices
        if "iOS" in runtime and device.get("isAvailable") in (True, "YES")
    ]
    wanted = name.casefold()
    for spelled in (str.casefold, lambda each: re.sub(r" \(.*\)$", "", each).casefold()):  # iPhone SE (3rd generation)
        if matches := [each for each in usable if wanted in (spelled(each[2]["name"]), each[2]["udid"].casefold())]:
            found: dict[str, Any] = max(matches, key=lambda each: each[:2])[2]
            return found
    names = shortened(", ".join(dict.fromkeys(device["name"] for *_, device in usable)), 400) or "none"
    raise MeasureError(f"No available simulator is named {name!r}. Those available are: {names}.")


class Simulator:
    times_launch = True

    @staticmethod
    def require() -> None:
        require("xcrun", "Capturing an iOS app", "Xcode and its simulators")

    def __init__(self, app: NativeApp, device: str) -> None:
        self._app, self._device, self._udid, self._pid = app, device, "", ""
        self._touch = next((tool for tool in ("axe", "idb") if _is_installed(tool)), None)
        self.tool = "simctl" + (f" and {self._touch}" if self._touch else "")
        self.no_tree = None if self._touch else "neither AXe nor idb is installed"

    def _simctl(self, verb: str, *arguments: str, **options: Any) -> str:
        return decode_text(run_tool(["xcrun", "simctl", verb, self._udid, *arguments], **options).stdout).strip()

    def _put_back(self, verb: str, *arguments: str) -> None:
        with suppress(MeasureError):
            self._simctl(verb, *arguments)

    @contextmanager
    def prepared(self) -> Iterator[None]:
        device = find_simulator(run_tool(["xcrun", "simctl", "list", "devices", "-j"]).stdout, self._device)
        self._udid = device["udid"]
        with ExitStack() as undo:
            if device.get("state") != "Booted":
                booting = ["xcrun", "simctl", "boot", self._udid]
                if run_tool(booting, tolerate=[ALREADY_BOOTED], timeout=BOOT_PATIENCE).returncode == 0:
                    undo.callback(self._put_back, "shutdown")
            self._simctl("bootstatus", "-b", timeout=BOOT_PATIENCE)
            for setting in ("appearance", "content_size"):
                if (before := self._simctl("ui", setting)) not in ("unknown", "unsupported", ""):
                    undo.callback(self._put_back, "ui", setting, before)
            undo.callback(self._put_back, "status_bar", "clear")
            self._simctl("status_bar", "override", *STATUS_BAR)
            if self._app.bundle:
                self._simctl("install", str(self._app.bundle), timeout=BOOT_PATIENCE)
            yield

    def configure(self, setup: Setup) -> None:
        self._simctl("ui", "appearance", setup.theme)
        self._simctl("ui", "content_size", CONTENT_SIZES.get(setup.text_size, setup.text_size))

    def launch(self, launch: Launch) -> None:
        command = ["xcrun", "simctl", "launch", "--terminate-running-process", self._udid, self._app.name]
        environment = {f"SIMCTL_CHILD_{name}": value for name, value in launch.environment}
        printed = decode_text(run_tool([*command, *launch.arguments], environment=environment).stdout)
        self._pid = (re.findall(r": (\d+)", printed) or [""])[-1]
        if launch.link:
            self._simctl("openurl", launch.link)

    def quit(self) -> bool:
        command = ["xcrun", "simctl", "terminate", self._udid, self._app.name]
        return run_tool(command, tolerate=[NOT_RUNNING]).returncode == 0

    def still(self) -> Still:
        with tempfile.TemporaryDirectory() as folder:
            self._simctl("io", "screenshot", str(path := Path(folder, "screen.png")))
            return Still.of(read_image(read_bytes(path), "The simulator's screenshot"), None)

    def _ui(self, axe: list[object], idb: list[object], feed: str = "") -> bytes:
        verb, *arguments = map(str, axe if self._touch == "axe" else idb)
        program = ["axe"] if self._touch == "axe" else ["idb", "ui"]
        return run_tool([*program, verb, "--udid", self._udid, *arguments], feed=feed).stdout

    def tree(self) -> Tree:
        return read_tree(self._ui(["describe-ui"], ["describe-all"]), f"The answer of {self._touch}")

    def tap(self, node: TreeNode, tree: Tree) -> None:
        x, y = map(round, node.box.centre)
        if node.role not in SWITCHES:
            self._ui(["tap", "-x", x, "-y", y], ["tap", x, y])
            return
        if node.box.width > 120:  # a row with a switch answers only at the switch
            x = round(node.box.right - 40)
        physical = ["tap", "--tap-style", "physical"] if self._has_tap_style else ["touch", *HELD]
        self._ui([*physical, "-x", x, "-y", y], ["tap", "--duration", HOLD, x, y])

    @cached_property
    def _has_tap_style(self) -> bool:
        """AXe has it from 1.7. A build from source has no number."""
        if self._touch != "axe":
            return False
        version = re.search(r"(\d+)\.(\d+)", decode_text(run_tool(["axe", "--version"]).stdout))
        return not version or (int(version[1]), int(version[2])) >= (1, 7)

    def type(self, text: str) -> None:
        self._ui(["type", "--stdin"], ["text", "--", text], feed=text)

    def press(self, key: str) -> None:
        if (code := KEYS.get(key.lower())) is None:
            raise InputError(f"The simulator has no key {key!r}. Use one of: {', '.join(KEYS)}.")
        self._ui(["key", code], ["key", code])

    def scroll(self, points: float, still: Still) -> None:
        """A slow swipe, so that the content does not glide on."""
        x, y = still.viewport.box.centre
        x, start, end = round(x), round(y + points / 2), round(y - points / 2)
        axe: list[object] = ["swipe", "--start-x", x, "--start-y", start, "--end-x", x, "--end-y", end]
        self._ui([*axe, "--duration", 1], ["swipe", "--duration", 1, x, start, x, end])

    def errors(self, seconds: float) -> Iterable[dict[str, object]]:
        spawn = ["xcrun", "simctl", "spawn", self._udid]
        return logged_errors(spawn, f"processIdentifier == {self._pid}", seconds) if self._pid else ()


def _is_installed(tool: str) -> bool:
    """axe-core's command line is also called axe, and comes from npm."""
    path = shutil.which(tool)
    return path is not None and "node_modules" not in Path(path).resolve().parts
