"""A defect's sources in words."""

from uxgauge.model.locations import SourceLocation
from uxgauge.model.scores import Defect
from uxgauge.model.wording import shortened
from uxgauge.report.causes import Cause

LONGEST_VALUE = 60


def place(source: SourceLocation) -> str:
    """As editors and terminals take it."""
    return source.file if source.line is None else f"{source.file}:{source.line}"


def what(source: SourceLocation) -> str:
    """What stands at its place."""
    within = f" in {source.component}" if source.component else ""
    if source.kind == "markup":
        return f"the element{within}"
    if source.kind == "script":
        return "the line that throws"
    if source.utility:
        return f"class {source.utility}{within}"
    colon = "" if source.property.startswith("@") else ":"
    return f"{source.property}{colon} {shortened(source.value, LONGEST_VALUE)}" + " !important" * source.important


def said(source: SourceLocation) -> str:
    return f"{place(source)} ({what(source)})"


def distinct(defect: Defect) -> list[SourceLocation]:
    """One class may stand for two declarations."""
    return list({said(each): each for each in defect.sources}.values())


def main_sources(defect: Defect) -> list[SourceLocation]:
    """The first declaration or script, the variable that gives it its value in the end, and the element's markup."""
    styles = [each for each in defect.sources if each.kind != "markup"]
    variables = [each for each in styles[1:] if each.decides == styles[0].decides and _is_own_variable(each)]
    shown = styles[:1] + variables[-1:]
    markup = [each for each in defect.sources if each.kind == "markup"][:1]
    return shown + [each for each in markup if place(each) not in map(place, shown)]


def _is_own_variable(source: SourceLocation) -> bool:
    """Not one that a package or a utility class sets, or that Sass fills in from elsewhere, as in a loop."""
    is_handed_on = _is_package(source) or source.utility or source.value.startswith("#{")
    return source.property.startswith(("--", "$", "@")) and source.property != "@apply" and not is_handed_on


def of_cause(cause: Cause) -> list[SourceLocation]:
    return next((main_sources(each) for each in cause.places if each.sources), [])


def to_change(cause: Cause) -> SourceLocation | None:
    return next((_to_change(each) for each in cause.places if each.sources), None)


def other_places(cause: Cause) -> int:
    """How many more places have to change than that one."""
    return max(0, len({place(_to_change(each)) for each in cause.places if each.sources}) - 1)


def _to_change(defect: Defect) -> SourceLocation:
    """Where the value is written out, else the element."""
    shown = main_sources(defect)
    return [each for each in shown if each.kind == shown[0].kind][-1]


def in_repository(defect: Defect) -> list[SourceLocation]:
    """Those that a review can show, which excludes installed packages and minified files."""
    return [each for each in distinct(defect) if not (_is_package(each) or ".min." in each.file)]


def _is_package(source: SourceLocation) -> bool:
    return "node_modules" in source.file.split("/")
