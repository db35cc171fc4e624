"""Whether a node is disabled, by its attributes or by the means that pages use where a tag has no such attribute."""

from collections.abc import Collection

from uxgauge.readers.dom.class_names import says
from uxgauge.readers.dom.roles import FIELDS
from uxgauge.readers.dom.tree import Node

_LONGEST_ITEM = 120
"""The most characters of one control or one item of a menu."""
_FADED = (0.1, 0.8)
"""The opacities of a disabled look. Below them a control is hidden, as an input is behind its styled face."""


def is_disabled(node: Node, controls: Collection[Node]) -> bool:
    can_be = node.tag in FIELDS or node.tag in ("button", "fieldset")
    if (can_be and "disabled" in node.attributes) or node.attributes.get("aria-disabled") == "true":
        return True
    return _is_styled_so(node, controls)


def _is_styled_so(node: Node, controls: Collection[Node]) -> bool:
    """Ignoring the pointer is not enough, or deadening a pale link would excuse its colour."""
    if node.css is None or node.is_text or node.tag in ("html", "body", "main"):
        return False
    above = next((outer.css for outer in node.ancestors() if outer.css), None)
    refuses = node.css["cursor"] == "not-allowed" and not (above and above["cursor"] == "not-allowed")
    classes = node.attributes.get("class", "")
    says_so = refuses or ("disabled" in classes.lower() and says(classes, "disabled"))
    is_faded = node.css["pointer-events"] == "none" and _FADED[0] <= float(node.css["opacity"] or 1) <= _FADED[1]
    if not (says_so or is_faded):
        return False
    parts = list(node.subtree())
    held = sum(part in controls for part in node.subtree(until=lambda part: part in controls))
    # On a whole region, a class such as "scroll-disabled" is about something else.
    if node not in controls and (held > 1 or sum(len(part.drawn) for part in parts) > _LONGEST_ITEM):
        return False
    # A field's floating label is faded and ignores the pointer too, but holds no control.
    return says_so or (held > 0 and all(part.css["pointer-events"] == "none" for part in parts if part.css))
