"""What the capture of an earlier release could not see. Scoring its facts again cannot make up for that."""

from collections.abc import Iterator

from uxgauge.model.screen import Screen


def blind_spots(screen: Screen) -> Iterator[tuple[str, str]]:
    """Each is a rule and a cause."""
    if screen.keyboard and screen.keyboard.method == 1:
        # It passed a stop in a closed box, on the back of a card, or in the part of a pinned bar below the screen.
        yield "invisible-focus", "out of sight"
    if screen.layout.css and screen.layout.method == 1:
        # It kept no popup that was wholly cut off, and its sweep did not look for squeezed panes.
        yield from (("clipped-text", "popup"), ("broken-words", "squeezed"))
