"""What axe-core found."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from uxgauge.measure.occlusion import bands
from uxgauge.model.element import Element
from uxgauge.model.evidence import AXE_SEVERITY, Violation
from uxgauge.model.geometry import Box
from uxgauge.model.scores import TWINS
from uxgauge.model.screen import Screen
from uxgauge.rules.axe_fixes import FIXES
from uxgauge.rules.axe_words import fault_of
from uxgauge.rules.catalog import find_rule
from uxgauge.rules.contrast import invisible_text
from uxgauge.rules.example_screens import on
from uxgauge.rules.facts import AXE
from uxgauge.rules.keyboard import focus_order
from uxgauge.rules.rule import Hit, Location, rule
from uxgauge.rules.traits import Question, Remedy, Sources

IMPACT = {"critical": 1.0, "serious": 0.7, "moderate": 0.15, "minor": 0.08}
SCORED_ELSEWHERE = frozenset({"color-contrast", "avoid-inline-spacing"})
ALSO_FOUND_BY = {"color-contrast": invisible_text, "tabindex": focus_order}
"""Our rules that are no twin of axe's, but report some of its nodes."""
SLACK = 4
"""The px by which a node may stick out of the block that we name."""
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
_DETAILS = frozenset(
    f"aria-{each}"
    for each in "autocomplete colindex level modal multiline orientation posinset rowindex setsize".split()  # noqa: SIM905
)
"""A browser ignores them on a role that lacks them, and no state of a control is lost by that."""


def _is_only_stray(screen: Screen, node: Violation) -> bool:
    """In a menu, focus says which item is selected. Without any role, the attribute tells of one that is missing."""
    attributes = set(re.findall(r"aria-[a-z]+(?==)", node.advice))
    role = next((each.role for each in screen.elements if each.key == node.key), None) or "generic"
    harmless = _DETAILS | {"aria-selected"} if role.startswith("menuitem") else _DETAILS
    return role != "generic" and bool(attributes) and attributes <= harmless


def _is_advice(screen: Screen, node: Violation) -> bool:
    if node.rule == "aria-allowed-attr":
        return _is_only_stray(screen, node)
    attributes = set(re.findall(r"(?<=[:,] )aria-[a-z]+", node.advice)) if node.rule in _OF_VALUES else set()
    return node.rule in BEYOND_AA or node.rule in MOSTLY_HARMLESS or bool(attributes and attributes <= _POINTERS)


def _beyond_our_own(screen: Screen) -> list[Violation]:
    """The nodes that no rule of ours has faulted. axe names the holder of the words, and we may name its block."""
    nodes = screen.layout.violations or ()
    places = {name: _faulted_by_us(screen, name) for name in {node.rule for node in nodes}}
    locators = {(name, each.locator) for name, found in places.items() for each in found}
    keys = {(name, each.key) for name, found in places.items() for each in found if each.key}
    blocks: dict[int, list[Box]] = defaultdict(list)
    for each in places.get("color-contrast", ()):
        if isinstance(each, Element):
            for band in bands(each.box.grown(0, SLACK)):
                blocks[band].append(each.box)

    def is_in_a_block(box: Box) -> bool:
        return any(each.holds(box, SLACK) for each in blocks[next(bands(box))])

    return [
        node
        for node in nodes
        if (node.rule, node.locator) not in locators and (node.rule, node.key) not in keys
        if not (node.rule == "color-contrast" and node.box and is_in_a_block(node.box))
    ]


def _faulted_by_us(screen: Screen, name: str) -> list[Element | Location]:
    """Where our own rules find what this rule of axe finds. Advice replaces no fault."""
    rules = filter(None, (find_rule(TWINS.get(f"axe-{name}", "")), ALSO_FOUND_BY.get(name)))
    takes_advice = name in BEYOND_AA or name in SCORED_ELSEWHERE
    places = (hit.where for each in rules for hit in each.hits(screen) if takes_advice or hit.level != "advice")
    return [each for each in places if isinstance(each, Element | Location)]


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
    nothing, an unknown role or `autocomplete` value, a stray element in a `<dl>`, and an ARIA attribute that its role
    lacks, unless a control's state is lost with it. A node is not listed again if one of our own rules has the same
    fault there, as `low-contrast`, `small-target`, `color-only-link`, `text-spacing` or `focus-order`.
    What is left of axe's rules on contrast and on inline spacing costs nothing.
    """
    nodes = _beyond_our_own(screen)
    counts = Counter(node.rule for node in nodes)
    elements = {name: each for each in screen.elements for name in (each.locator, each.key) if name}
    for node in nodes:
        yield Hit(
            Location(node.locator or node.target, node.key),
            fault_of(node, elements.get(node.key) or elements.get(node.locator)),
            IMPACT.get(node.impact, IMPACT["minor"]),
            0 if node.rule in SCORED_ELSEWHERE else OF_THE_PAGE.get(node.rule, counts[node.rule]) / counts[node.rule],
            cause=node.rule,
            fix=FIXES.get(node.rule) or f"Resolve what axe found: {node.advice or node.help}.",
            box=node.box,
            level="advice" if _is_advice(screen, node) else None,
            member=node.rule,
            summary=node.help,
            severity=AXE_SEVERITY.get(node.impact),
        )
