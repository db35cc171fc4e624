"""What exploring did, in words."""

from uxgauge.model.scores import Reward
from uxgauge.model.tried import controls_in
from uxgauge.model.wording import counted

_MOSTLY_HELD = (
    "Most only sent a write, which was held back, so what they do was not seen. "
    "With --allow-writes, every button is really pressed: use that only with a back end that you can throw away."
)


def tally(report: Reward) -> str:
    """Empty where no control was looked for, or the page has none."""
    own = controls_in(report.cells)
    if not (own.tried or own.not_tried):
        return ""
    left_out = f"; {own.not_tried} {'was' if own.not_tried == 1 else 'were'} not tried" * bool(own.not_tried)
    said = f"Tried {counted(own.tried, 'control')}; {own.opened} opened something{left_out}."
    return f"{said} {_MOSTLY_HELD}" if own.held > own.tried / 2 else said


def not_tried(report: Reward) -> list[str]:
    """A sentence for each reason."""
    reasons = controls_in(report.cells).reasons.most_common()
    return [f"Not tried, for {counted(count, 'control')}: {why}" for why, count in reasons]
