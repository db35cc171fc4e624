"""What became of each finding of the rubric."""

import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from uxgauge.model.comparison import DefectChanges
from uxgauge.model.pairing import paired
from uxgauge.model.scores import Defect, FindingRef, axe_rule_of
from uxgauge.model.urls import without_random_ids

_BUILD_MARKS = re.compile(r"(?<=[.-])(?=[\w-]*[\dA-Z])[\w-]{6,}(?=\.(?:[cm]?js|css)\b)|:\d+\b|[^\s/]+\.html?\b")
"""The hash in a bundle's name, line numbers, and the name of a page's file."""


def finding_changes(
    before: Sequence[FindingRef],
    after: Sequence[FindingRef],
    defects: DefectChanges[Defect],
    new_cells: Collection[str] = (),
    unchecked_cells: Collection[str] = (),
    gone_cells: Collection[str] = (),
) -> DefectChanges[FindingRef]:
    """An axe finding names only its rule's first node, so it goes by the defects, which have every node.

    The cells are those that the base lacks: of new pages, and the others.
    ``gone_cells`` are the base's, of deleted pages.
    """
    groups = (defects.new, defects.fixed, defects.removed, defects.unchanged + defects.worsened, defects.newly_checked)
    new, fixed, removed, known_rules, unchecked = (set(map(axe_rule_of, group)) for group in groups)
    unchanged = known_rules | unchecked
    not_checked = set(map(axe_rule_of, defects.not_checked)) - new - unchanged
    by_node = new | fixed | removed | unchanged | (not_checked - {each.check_id for each in after})
    gone, pairs, came = paired(
        [each for each in before if each.check_id not in by_node],
        [each for each in after if each.check_id not in by_node],
        lambda each: (each.fingerprint, each.severity),
        lambda each: (each.check_id, each.severity, _BUILD_MARKS.sub("", without_random_ids(each.title))),
    )
    # One that became less grave is not new; one that became graver is.
    graver = {each.fingerprint for each in gone if each.severity == "critical"}
    kept = [each for _, each in pairs] + [each for each in came if each.fingerprint in graver]
    came = [each for each in came if each.fingerprint not in graver]
    said = set(map(_said, before))
    added = [each for each in came if each.cells and all(c in new_cells or c in unchecked_cells for c in each.cells)]
    kept += [each for each in added if _said(each) in said]  # a template's own script fails on each of its pages
    not_judged = [each for each in added if each not in kept and not any(cell in new_cells for cell in each.cells)]
    came = [each for each in came if each not in added or not (each in kept or each in not_judged)]
    present = {each.fingerprint for each in after}
    gone = [each for each in gone if each.fingerprint not in present]
    known = {each.fingerprint for each in before}
    for finding in (each for each in after if each.check_id in by_node):
        is_new = finding.check_id in new and (finding.check_id not in unchanged or finding.fingerprint not in known)
        is_unchecked = finding.check_id in unchecked - known_rules
        waivers = [each.waived for each in defects.new if axe_rule_of(each) == finding.check_id]
        if is_new:  # only its new nodes need a waiver
            came.append(replace(finding, waived=finding.waived or min(waivers)))
        else:
            (not_judged if is_unchecked else kept).append(finding)
    gone += [each for each in before if each.check_id in by_node - new - unchanged]
    left = [each for each in gone if each.check_id in not_checked]
    gone = [each for each in gone if each not in left]

    def is_removed(finding: FindingRef) -> bool:
        return finding.check_id in removed - fixed or bool(finding.cells and set(finding.cells) <= set(gone_cells))

    return DefectChanges(
        new=tuple(came),
        fixed=tuple(each for each in gone if not is_removed(each)),
        removed=tuple(filter(is_removed, gone)),
        unchanged=tuple(kept),
        newly_checked=tuple(not_judged),
        not_checked=tuple(left),
    )


def is_error(finding: FindingRef) -> bool:
    """An uncaught error, or a request that failed."""
    return finding.check == "console-errors"


def _said(finding: FindingRef) -> tuple[str, str]:
    """An error's own words, without the page or the file that raised it."""
    return finding.check_id, finding.title.partition(": ")[2] or finding.title
