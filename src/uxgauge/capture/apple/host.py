"""What the driver needs of a simulator, or of the Mac itself."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Protocol

from uxgauge.capture.stills import Still
from uxgauge.config.plan import Launch, Setup
from uxgauge.model.tree import Tree, TreeNode


class Host(Protocol):
    tool: str
    no_tree: str | None
    """Why it can give no tree and take no steps; None if it can."""
    times_launch: bool

    def prepared(self) -> AbstractContextManager[None]:
        """Ready for the app. Whatever this changes is put back at the end."""

    def configure(self, setup: Setup) -> None: ...

    def launch(self, launch: Launch) -> None: ...

    def quit(self) -> bool:
        """Whether the app was still running."""

    def still(self) -> Still: ...

    def tree(self) -> Tree: ...

    def tap(self, node: TreeNode, tree: Tree) -> None: ...

    def type(self, text: str) -> None: ...

    def press(self, key: str) -> None: ...

    def scroll(self, points: float, still: Still) -> None:
        """Down the content, or up if negative, by at most half a screen."""

    def errors(self, seconds: float) -> Iterable[dict[str, object]]:
        """What the app logged in its last seconds, as console records."""
