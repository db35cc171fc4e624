"""A macOS app's front window, through Peekaboo."""

import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from msgspec.structs import replace

from uxgauge.capture.apple.peekaboo import App, Peekaboo
from uxgauge.capture.apple.tools import logged_errors, require, run_tool
from uxgauge.capture.stills import Still
from uxgauge.config.plan import Launch, NativeApp, Setup
from uxgauge.model.errors import MeasureError
from uxgauge.model.tree import Tree, TreeNode
from uxgauge.readers.image import read_image
from uxgauge.readers.text import read_bytes
from uxgauge.readers.trees.formats import read_tree

PERMISSIONS = ("Screen Recording", "Accessibility")
THEMES = {"light": ("-NSRequiresAquaSystemAppearance", "YES"), "dark": ("-AppleInterfaceStyle", "Dark")}
"""Launch arguments override these defaults for one process, so the Mac's own appearance is never touched."""
TICK = 40
"""About how many points one tick of the wheel scrolls."""
PATIENCE, POLL = 20.0, 0.1
"""For a process to appear, or to go."""


class Mac:
    tool, times_launch = "Peekaboo", False
    no_tree: str | None = None

    @staticmethod
    def require() -> None:
        require("peekaboo", "Capturing a macOS app", "Peekaboo: brew install steipete/tap/peekaboo")

    def __init__(self, app: NativeApp, device: str) -> None:
        self._app, self._theme, self._peekaboo = app, "light", Peekaboo()
        self._started: App | None = None
        """The one process that may be quit."""
        self._scrolled: Still | None = None
        self._pid, self._seen = 0, b""

    @contextmanager
    def prepared(self) -> Iterator[None]:
        if missing := self._peekaboo.lacks(PERMISSIONS):
            raise MeasureError(
                f"Peekaboo lacks the permission for {' and '.join(missing)}. Grant it in System Settings, under "
                "Privacy & Security."
            )
        self._refuse_if_open()
        yield

    def _instances(self) -> list[App]:
        return [each for each in self._peekaboo.apps() if _is_named(each, self._app.name)]

    def _refuse_if_open(self) -> None:
        if self._instances():
            raise MeasureError(f"{self._app.name} is running. Quit it first, since uxgauge starts and quits it.")

    def configure(self, setup: Setup) -> None:
        self._theme = setup.theme

    def launch(self, launch: Launch) -> None:
        self._refuse_if_open()
        environment = [part for name, value in launch.environment for part in ("--env", f"{name}={value}")]
        app, link = str(self._app.bundle or self._app.name), [launch.link] if launch.link else []
        run_tool(["open", "-F", "-a", app, *environment, *link, "--args", *THEMES[self._theme], *launch.arguments])
        for _ in _patiently():
            if found := self._instances():
                self._started, self._pid = found[0], found[0].pid
                return
        raise MeasureError(f"{self._app.name} was not running {PATIENCE:g} s after its launch. It may have crashed.")

    def quit(self) -> bool:
        if was_running := self._is_running():
            self._peekaboo.force_quit(self._pid)
            if all(self._is_running() for _ in _patiently()):
                raise MeasureError(f"{self._app.name} did not quit within {PATIENCE:g} s.")
        self._started = None
        return was_running

    def _is_running(self) -> bool:
        """After a crash, its id may be another app's."""
        if (own := self._started) is None:
            return False
        return any((each.pid, each.bundle_id) == (own.pid, own.bundle_id) for each in self._peekaboo.apps())

    def still(self) -> Still:
        with tempfile.TemporaryDirectory() as folder:
            self._seen = self._peekaboo.see(self._pid, path := Path(folder, "window.png"))
            return Still.of(read_image(read_bytes(path), "Peekaboo's screenshot"), self.tree())

    def tree(self) -> Tree:
        """That of the last still, with the window's frame, which tells where its corner is."""
        tree = read_tree(self._seen, "Peekaboo's answer")
        tree = replace(tree, is_whole=tree.is_whole and self._peekaboo.tells_of_cuts)
        if any(node.role == "window" for node in tree.nodes) or not (frame := self._peekaboo.window(self._pid)):
            return tree
        on_desktop = all(node.box.share_in(frame) > 0.5 for node in tree.nodes if node.control and node.box.area)
        window = TreeNode(role="window", box=frame if on_desktop else frame.moved(-frame.x, -frame.y))
        return replace(tree, nodes=(*tree.nodes, window))

    def tap(self, node: TreeNode, tree: Tree) -> None:
        self._peekaboo.click(node.handle, tree.snapshot)

    def type(self, text: str) -> None:
        self._peekaboo.type(self._pid, text)

    def press(self, key: str) -> None:
        self._peekaboo.press(self._pid, key)

    def scroll(self, points: float, still: Still) -> None:
        """Over the largest element, a scrolling one if any is. Else Peekaboo scrolls wherever the pointer lies."""
        if still is self._scrolled:  # Peekaboo 4 acts on a snapshot only once
            self.still()
        tree, self._scrolled = self.tree(), still
        over = max(tree.nodes, key=lambda node: (bool(node.handle), node.scrolls, node.box.area))
        ticks = max(1, round(abs(points) / TICK))
        self._peekaboo.scroll(self._pid, ticks if points > 0 else -ticks, over.handle, tree.snapshot)

    def errors(self, seconds: float) -> Iterable[dict[str, object]]:
        return logged_errors([], f"processIdentifier == {self._pid}", seconds)


def _patiently() -> Iterator[None]:
    deadline = time.monotonic() + PATIENCE
    yield
    while time.monotonic() < deadline:
        time.sleep(POLL)
        yield


def _is_named(app: App, name: str) -> bool:
    """By the name that it shows, or by its bundle's: "Visual Studio Code.app" runs as "Code"."""
    with suppress(psutil.Error):
        bundle, is_bundled, _ = psutil.Process(app.pid).exe().rpartition(".app/Contents/MacOS/")
        if is_bundled and Path(bundle).name.casefold() == name.casefold():
            return True
    return app.name.casefold() == name.casefold()
