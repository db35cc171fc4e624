"""The rules whose answer a blocked file can change, by what it changes."""

from uxgauge.model.screen import Screen
from uxgauge.rules import clipping, contrast, marks, targets
from uxgauge.rules.rule import Rule
from uxgauge.rules.widths import SWEPT

FIT: tuple[Rule[Screen], ...] = (*SWEPT, clipping.truncated_text)
"""Whether text has room, which depends on its font."""
BACKGROUND: tuple[Rule[Screen], ...] = (
    contrast.low_contrast,
    contrast.invisible_text,
    marks.low_contrast_control,
    marks.invisible_control,
)
CONTROL_SIZE: tuple[Rule[Screen], ...] = (targets.small_target, targets.crowded_target, marks.invisible_control)
