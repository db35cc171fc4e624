"""What axe-core found."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from uxgauge.model.element import Element
from uxgauge.model.evidence import AXE_SEVERITY, Violation
from uxgauge.model.screen import Screen
from uxgauge.rules.axe_fixes import FIXES
from uxgauge.rules.contrast import invisible_text, low_contrast
from uxgauge.rules.example_screens import on
from uxgauge.rules.facts import AXE
from uxgauge.rules.keyboard import focus_order
from uxgauge.rules.links import color_only_link
from uxgauge.rules.rule import Hit, Location, rule
from uxgauge.rules.targets import crowded_target, small_target
from uxgauge.rules.text_spacing import text_spacing
from uxgauge.rules.traits import Question, Remedy, Sources

IMPACT = {"critical": 1.0, "serious": 0.7, "moderate": 0.15, "minor": 0.08}
SCORED_ELSEWHERE = frozenset({"color-contrast", "avoid-inline-spacing"})
SAME_FAULT = {
    "avoid-inline-spacing": [text_spacing],
    "color-contrast": [low_contrast, invisible_text],
    "link-in-text-block": [color_only_link],
    "tabindex": [focus_order],
    "target-size": [small_target, crowded_target],
}
"""Our own rules that find what these rules of axe find."""
OF_THE_PAGE = {"region": 3}
"""How many nodes axe names for these depends on wrappers that no user meets, so they count as this many."""
BEYOND_AA = frozenset(
    """accesskeys aria-allowed-role aria-dialog-name aria-text aria-treeitem-name color-contrast-enhanced duplicate-id
    duplicate-id-active empty-heading empty-table-header focus-order-semantics frame-tested heading-order hidden-content
    identical-links-same-purpose image-redundant-alt label-title-only landmark-banner-is-top-level
    landmark-complementary-is-top-level landmark-contentinfo-is-top-level landmark-main-is-top-level
    landmark-no-duplicate-banner landmark-no-duplicate-contentinfo landmark-no-duplicate-main landmark-one-main
    landmark-unique meta-refresh-no-exceptions meta-viewport-large page-has-heading-one presentation-role-conflict
    region scope-attr-valid skip-link tabindex table-duplicate-name""".split()  # noqa: SIM905
)
"""axe's rules that have no tag of WCAG's level A or AA."""
MOSTLY_HARMLESS = frozenset(
    """aria-deprecated-role aria-roles aria-tooltip-name autocomplete-valid definition-list html-xml-lang-mismatch
    scrollable-region-focusable""".split()  # noqa: SIM905
)
"""Browsers make up for these, or the criterion that they are tagged with covers only some of what they find."""
_OF_VALUES = frozenset({"aria-valid-attr-value", "aria-required-attr"})
_POINTERS = frozenset({"aria-controls", "aria-owns", "aria-details"})
"""They often name a popup or a panel that is not rendered until it opens, and give no name, role or value."""


def _is_advice(node: Violation) -> bool:
    attributes = set(re.findall(r"(?<=[:,] )aria-[a-z]+", node.advice)) if node.rule in _OF_VALUES else set()
    return node.rule in BEYOND_AA or node.rule in MOSTLY_HARMLESS or bool(attributes and attributes <= _POINTERS)


def _is_among(node: Violation, hits: Sequence[Hit]) -> bool:
    """axe names the element that holds the words, where we may name the block around it. Advice replaces no fault."""
    for where in (hit.where for hit in hits if hit.level != "advice" or node.rule in BEYOND_AA | SCORED_ELSEWHERE):
        if isinstance(where, Element | Location) and (where.locator == node.locator or where.key == node.key != ""):
            return True
        if node.rule == "color-contrast" and node.box and isinstance(where, Element) and where.box.holds(node.box, 4):
            return True
    return False


def _failing_nodes(screen: Screen) -> Iterator[Question]:
    return (Question(each.locator, cause=each.rule) for each in screen.layout.violations or () if each.locator)


@rule(
    "axe-*",
    "fault",
    standard="WCAG 2.2, levels A and AA",
    needs=[AXE],
    fix="Resolve what axe found.",
    sources=Sources(likely=_failing_nodes),
    repair={
        "color-contrast": Remedy.TEXT_COLOR,
        "link-in-text-block": Remedy.UNDERLINE,
        "target-size": Remedy.TARGET_SIZE,
    },
    decided_by="capture",
    fires={
        "An image has no alt": lambda: on(violations=[Violation(rule="image-alt", impact="critical", target="img")])
    },
    passes={"axe reports no violation": on},
)
def axe_violation(screen: Screen) -> Iterator[Hit]:
    """A node fails one of axe-core's rules, such as `axe-image-alt`.

    axe runs in every frame. A node counts by its impact. axe's best practices are advice. So is what seldom misses a
    criterion of WCAG: a scroller without `tabindex`, which only Safari's Tab key skips, an `aria-controls` that names
    nothing, an unknown role or `autocomplete` value, and a stray element in a `<dl>`. A node is not listed again
    if one of our own rules has the same fault there, as `low-contrast`, `small-target`, `color-only-link`,
    `text-spacing` or `focus-order`. What is left of axe's rules on contrast and on inline spacing costs nothing.
    """
    own = {name: [hit for each in rules for hit in each.hits(screen)] for name, rules in SAME_FAULT.items()}
    nodes = [each for each in screen.layout.violations or () if not _is_among(each, own.get(each.rule, ()))]
    counts = Counter(node.rule for node in nodes)
    for node in nodes:
        yield Hit(
            Location(node.locator or node.target, node.key),
            f"{node.help} ({node.impact or 'no impact given'}).",
            IMPACT.get(node.impact, IMPACT["minor"]),
            0 if node.rule in SCORED_ELSEWHERE else OF_THE_PAGE.get(node.rule, counts[node.rule]) / counts[node.rule],
            cause=node.rule,
            fix=FIXES.get(node.rule) or f"Resolve what axe found: {node.advice or node.help}.",
            box=node.box,
            level="advice" if _is_advice(node) else None,
            member=node.rule,
            severity=AXE_SEVERITY.get(node.impact),
        )
