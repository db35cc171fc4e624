"""What the keyboard's probe of 0.2 could not see. Scoring its facts again cannot make up for that."""

from uxgauge.model.keyboard import Keyboard


def blind_spots(facts: Keyboard | None) -> tuple[tuple[str, str], ...]:
    """It passed a stop in a closed box, on the back of a card, or in the part of a pinned bar below the screen."""
    return (("invisible-focus", "out of sight"),) if facts and facts.method == 1 else ()
