"""A comparison in words and in sections, which every format shows alike. Causes are counted first, and then places."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.model.comparison import CellChange, Change, Comparison, GateFailure
from uxgauge.model.findings import at_least
from uxgauge.model.scores import LOST_CONTENT, CellScore, Defect, FindingRef, Reward, axe_rule_of
from uxgauge.model.wording import counted, in_words, one_line
from uxgauge.report.causes import Cause, amount, by_cause
from uxgauge.report.figures import cell_name, intact

NOTICEABLE = 0.05
"""A smaller change would be shown as 0.0."""
MOST_GONE = 4
TITLES = {
    "failing": "What fails the gate",
    "waived": "New or worse, but waived",
    "allowed": "Lost, and allowed by --allow-removal",
    "removals": "Removed content, which passes",
    "passing": "New or worse, and not failing the gate",
    "newly_checked": "Found where the base was not checked",
    "not_checked": "The base had it, and the candidate was not checked for it",
    "removed": "Gone with its element or page, not fixed",
    "fixed": "Fixed",
}
OF_THE_BASE = ("not_checked", "removed", "fixed")
TO_REVIEW = ("failing", "waived", "allowed", "removals")
"""A reviewer should see each of these, so they come before all else."""


class Section(Struct, frozen=True):
    key: str
    """One of ``TITLES``."""
    causes: list[Cause]
    findings: list[FindingRef]
    """Only those that no defect stands for, such as an error in the console."""

    @property
    def title(self) -> str:
        return TITLES[self.key]

    @property
    def amount(self) -> str:
        causes = [amount(self.causes)] * bool(self.causes)
        return in_words(causes + [counted(len(self.findings), "finding")] * bool(self.findings))


def sections(comparison: Comparison) -> list[Section]:
    """Those that have anything. All that is not unchanged stands in exactly one."""
    defects, findings = comparison.defects, comparison.findings
    order = {each.id: at for at, each in enumerate(comparison.failing)}
    others = [each for each in (*defects.new, *defects.worsened) if not (each.id in order or each.waived)]
    groups: dict[str, Iterable[Defect]] = {
        "failing": comparison.failing,
        "waived": comparison.waived,
        "allowed": (each for each in comparison.lost_content if not (each.id in order or each.waived)),
        "removals": comparison.removals,
        "passing": others,
    }
    new = beyond_defects(findings.new, (*defects.new, *defects.worsened, *defects.unchanged))
    can_fail = any(each.rule == "new-finding" for each in comparison.failures)
    failing = [each for each in new if can_fail and at_least(each.severity, "high") and not each.waived]
    own = {
        "failing": failing,
        "waived": [each for each in new if each.waived],
        "passing": [each for each in new if not (each.waived or each in failing)],
    }
    for key in ("newly_checked", *OF_THE_BASE):
        groups[key] = getattr(defects, key)
        own[key] = beyond_defects(getattr(findings, key), (*groups[key], *defects.unchanged))
    found = [Section(key, by_cause(groups[key], with_waived=True), own.get(key, [])) for key in TITLES]
    found[0].causes.sort(key=lambda cause: min(order[each.id] for each in cause.defects))
    return [each for each in found if each.causes or each.findings]


def beyond_defects(findings: Iterable[FindingRef], defects: Iterable[Defect]) -> list[FindingRef]:
    """An axe finding repeats the defects of its nodes, so it is neither listed nor counted beside them."""
    rules = {name for each in defects for name in (each.rule, axe_rule_of(each))}
    return [each for each in findings if each.check_id not in rules]


def with_changes(candidate: Reward, comparison: Comparison | None) -> Reward:
    """The candidate with the declarations that changed, so that its own lists have the comparison's causes."""
    found = (*comparison.defects.new, *comparison.defects.worsened) if comparison else ()
    known = {each.id: each for each in found if each.changed}

    def explained(defects: Sequence[Defect]) -> tuple[Defect, ...]:
        pairs = ((each, known.get(each.id)) for each in defects)
        return tuple(replace(each, changed=new.changed, sources=new.sources) if new else each for each, new in pairs)

    def cell(own: CellScore) -> CellScore:
        return replace(own, categories=tuple(replace(e, defects=explained(e.defects)) for e in own.categories))

    if not known:
        return candidate
    return replace(candidate, defects=explained(candidate.defects), cells=tuple(map(cell, candidate.cells)))


def headline(comparison: Comparison) -> str:
    if not comparison.passed:
        return "The gate fails"
    return "The gate passes" + ", and the reward is higher" * (comparison.verdict == "better")


def origin(cause: Cause) -> str:
    """The declaration that changed, as a sentence. Empty where that is not known."""
    changed = next((each.changed for each in cause.defects if each.changed), None)
    return f"It comes from {changed.named}." if changed else ""


def also_gone(cause: Cause) -> list[Defect]:
    """The next few things that went with the first, since its words stand for no other."""
    return [each for each in cause.places[1:] if each.rule == LOST_CONTENT][:MOST_GONE]


def waiver_of(failures: Iterable[GateFailure]) -> str:
    """The tables for ``uxgauge.toml`` that accept them all."""
    return "\n\n".join(each.waiver.strip() for each in failures if each.waiver)


def other_rules(cause: Cause) -> str:
    """Such as ``also overlap and axe-region``. Empty where one rule names all of it."""
    rules = list(dict.fromkeys(each.rule for each in cause.defects))
    return f"also {in_words(rules[1:])}" if rules[1:] else ""


def where(cause: Cause, cell: CellScore) -> str:
    """``cell`` is one that has it. What the sweep found belongs to a range of widths, and to no device."""
    others = len(cause.cells) - 1
    if cause.widths:
        return f"{one_line(cell.scenario)}, {cause.widths}"
    return cell_name(cell) + f" and {counted(others, 'other cell')}" * bool(others)


def base_account(comparison: Comparison) -> str:
    """What became of each cause that the base had."""
    own = comparison.base_causes
    if not own.causes:
        return "The base had no defects."
    fates = {
        "fixed": own.fixed,
        "partly fixed": own.partly_fixed,
        "gone with the element or the page": own.removed,
        "partly gone": own.partly_removed,
        "not checked in the candidate": own.not_checked,
        "still there": own.kept,
    }
    places = f" in {counted(own.places, 'place')}" * (own.places != own.causes)
    waived = f", counting {own.waived} waived" * bool(own.waived)
    outcomes = in_words([f"{count} {fate}" for fate, count in fates.items() if count])
    return f"The base had {counted(own.causes, 'cause')} of defects{places}{waived}: {outcomes}."


def gone_pages(comparison: Comparison) -> list[str]:
    """A sentence, if the candidate lacks any page."""
    pages = comparison.gone_pages
    return [
        f"{counted(len(pages), 'page')} of the base {'is' if len(pages) == 1 else 'are'} gone: {in_words(pages)}."
    ] * bool(pages)


def as_shown(change: Change | CellChange | Comparison) -> Change:
    """With one decimal, and the difference of those two figures, so that a row adds up for its reader."""
    return Change.of(round(change.base, 1), round(change.candidate, 1))


def factors(change: Change | CellChange | Comparison) -> str:
    """How the two figures behind a reward changed, where something is broken in either run."""
    if isinstance(change, Change) or not (change.weighted_mean and change.intact):
        return ""
    mean, share = change.weighted_mean, change.intact
    if min(share.base, share.candidate) >= 1:
        return ""
    means = f"{mean.base:.1f} to {mean.candidate:.1f}"
    return f"weighted mean {means}, intact {intact(share.base)} to {intact(share.candidate)}"


def moved(changes: Mapping[str, Change | CellChange]) -> list[tuple[str, Change, str]]:
    """Those that changed, the largest drop first: each one's name, its change as it is shown, and its factors."""
    rows = ((name, as_shown(each), factors(each)) for name, each in changes.items() if abs(each.delta) >= NOTICEABLE)
    return sorted((row for row in rows if row[1].delta), key=lambda row: row[1].delta)


def by_cell(comparison: Comparison, candidate: Reward | None = None) -> dict[str, CellChange]:
    """By the cells' names where the candidate is at hand, else by their ids."""
    names = {cell.id: cell_name(cell) for cell in candidate.cells} if candidate else {}
    return {names.get(cell.id, cell.id): cell for cell in comparison.cells}


def reward_change(comparison: Comparison) -> str:
    """The gate judges another figure than the reward's own, so this says what that leaves out here."""
    shown, steady = as_shown(comparison), round(comparison.steady_delta, 1)
    said = (
        f"The reward went from {shown.base:.1f} to {shown.candidate:.1f} ({shown.delta:+.1f})."
        if shown.delta
        else f"The reward stayed at {shown.candidate:.1f}."
    )
    said += " That is no gain: it rose because content is gone." * comparison.reward_misleads
    if parts := factors(comparison):
        said += f" Its factors: {parts}."
    if abs(comparison.delta - comparison.steady_delta) >= NOTICEABLE and comparison.steady_without:
        judged = f"changed by {steady:+.1f}" if steady else "did not change"
        said += f" Without {in_words(comparison.steady_without)}, it {judged}: the gate judges that."
    elif steady != shown.delta and any(each.rule == "reward-drop" for each in comparison.failures):
        said += f" Before rounding, the gate judges a change of {comparison.steady_delta:+.2f}."
    return f"{said} The gate allows a fall of {comparison.tolerance:g}."
