"""Says what is wrong with a node that fails one of axe's rules. axe's own text says only what the rule asks."""

from uxgauge.model.element import Element
from uxgauge.model.evidence import Violation
from uxgauge.model.wording import shortened
from uxgauge.rules.wording import named

LONGEST_SELECTOR, LONGEST_DETAIL = 60, 200
_NO_NAME = "{} has no name, so a screen reader cannot say what it is for."
_NO_ALT = "{} has no text alternative, so a screen reader cannot say what it shows."
_NO_LABEL = "{} has no label, so a screen reader cannot say what to enter."
_FAULTS = {
    **dict.fromkeys(("aria-command-name", "aria-dialog-name", "aria-toggle-field-name", "button-name"), _NO_NAME),
    **dict.fromkeys(("aria-meter-name", "aria-progressbar-name", "input-button-name", "summary-name"), _NO_NAME),
    **dict.fromkeys(("area-alt", "image-alt", "input-image-alt", "object-alt", "role-img-alt", "svg-img-alt"), _NO_ALT),
    **dict.fromkeys(("aria-input-field-name", "label", "select-name"), _NO_LABEL),
    "aria-hidden-focus": "{} is hidden from screen readers by aria-hidden, but Tab still goes into it.",
    "definition-list": "{} is a <dl> that holds something other than terms and their descriptions.",
    "dlitem": "{} is a <dt> or a <dd> outside any <dl>.",
    "document-title": "The page has no title.",
    "empty-heading": "{} is a heading without text.",
    "empty-table-header": "{} is a table header without text.",
    "frame-title": "{} is a frame without a title.",
    "heading-order": "{} skips a heading level.",
    "html-has-lang": "The page does not say what language it is in.",
    "html-lang-valid": "The page's lang attribute names no known language.",
    "image-redundant-alt": "{} has an alt that repeats the text beside it.",
    "landmark-no-duplicate-banner": "{} is one of several banner landmarks; a page should have one.",
    "landmark-no-duplicate-contentinfo": "{} is one of several footer landmarks; a page should have one.",
    "landmark-no-duplicate-main": "{} is one of several main landmarks; a page should have one.",
    "landmark-one-main": "The page has no main landmark.",
    "landmark-unique": "{} has the same role and name as another landmark.",
    "link-in-text-block": "{} differs from the text around it by colour alone.",
    "link-name": "{} has no name, so a screen reader cannot say where it leads.",
    "list": "{} is a list that holds something other than list items.",
    "listitem": "{} is a list item outside any list.",
    "meta-viewport": "The page's viewport tag keeps users from zooming.",
    "nested-interactive": "{} is a control with another control inside it, which a screen reader may skip.",
    "page-has-heading-one": "The page has no <h1>.",
    "region": "{} is outside every landmark.",
    "scrollable-region-focusable": "{} scrolls, but Safari's Tab key cannot reach it.",
    "tabindex": "{} has a tabindex above 0, so Tab goes to it out of order.",
}


def fault_of(node: Violation, element: Element | None) -> str:
    """For a rule that is not listed here, axe's account of the node says what is wrong."""
    name = _name(node, element)
    if node.rule in _FAULTS:
        return _FAULTS[node.rule].format(name)
    detail = shortened(node.advice or node.help, LONGEST_DETAIL).removesuffix(".")
    return f"{name} fails a check of accessibility{': ' * bool(detail)}{detail}."


def _name(node: Violation, element: Element | None) -> str:
    """By its words where it has any, else by the end of its selector."""
    own = named(element) if element else ""
    if own.startswith('"'):
        return own
    selector = shortened((node.locator or node.target)[::-1], LONGEST_SELECTOR)[::-1]
    return f"{own if element and element.control else 'the element'} {selector}"
