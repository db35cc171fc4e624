"""What a user meets who has only a keyboard."""

from uxgauge.rules.keyboard.order import dialog_focus, focus_order
from uxgauge.rules.keyboard.reach import keyboard_trap, unreachable_control
from uxgauge.rules.keyboard.visibility import invisible_focus, obscured_focus

__all__ = ["dialog_focus", "focus_order", "invisible_focus", "keyboard_trap", "obscured_focus", "unreachable_control"]
