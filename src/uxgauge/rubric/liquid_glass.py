"""Translucent backgrounds that are not Liquid Glass, in SwiftUI built for iOS 26 or macOS 26 or later.

A material, a blur or a visual effect view that serves as a background is a medium finding. It is a low one if
docs/apple-hig-exceptions.md names its locator or its View type. A fallback for older systems, a preview, an image's
placeholder and a blur on content are none. The nearest manifest above a file gives its deployment target.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from uxgauge.model.source import LegacySurface, Source
from uxgauge.model.wording import shortened
from uxgauge.rubric.findings import Observation, Skipped

NAME = "liquid-glass-conformance"
SCOPE, CHECK_ID = "liquid-glass", "missing-glassEffect"
EXCEPTIONS = "docs/apple-hig-exceptions.md"


def check(source: Source | None, evidence_of: Callable[[LegacySurface], str]) -> list[Observation]:
    if source is None or source.no_glass:
        raise Skipped(source.no_glass if source else "there is no Swift project")
    by_locator: dict[str, list[LegacySurface]] = defaultdict(list)
    for surface in source.surfaces:
        by_locator[surface.locator].append(surface)
    return [each for group in by_locator.values() for each in _observations(group, evidence_of(group[0]))]


def _observations(group: list[LegacySurface], evidence: str) -> Iterator[Observation]:
    """Surfaces with one locator collide, so the first one's description names the places of the others."""
    first, *others = group
    more = f" It has more at {shortened(', '.join(each.place for each in others), 400)}." if others else ""
    advice = (
        f"Check that the exception in {EXCEPTIONS} still holds; if not, replace {first.form} at {first.place} with "
        ".glassEffect()."
        if first.excepted
        else f"Replace {first.form} at {first.place} with .glassEffect(in:), or for a button .buttonStyle(.glass). "
        f"If the surface belongs to the content layer, where Apple keeps materials, name {first.locator} in "
        f"{EXCEPTIONS} with the reason."
    )
    for at, surface in enumerate(group):
        yield Observation(
            severity="low" if first.excepted else "medium",
            scope=SCOPE,
            check_id=CHECK_ID,
            locator=first.locator,
            evidence_path=evidence,
            title=f"Legacy {first.form} on {first.locator} should be .glassEffect()",
            description=(
                f"At {first.place}, {first.locator} makes a translucent background with {first.form}; see {evidence}."
                f"{more} The project targets {first.target}, where rubric v1, check 4, asks for Liquid Glass."
                + (f" It is a documented exception in {EXCEPTIONS}." if first.excepted else "")
            ),
            recommendation=advice,
            detail=f"{surface.place} {at}",
        )
