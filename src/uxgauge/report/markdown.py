"""A run or a comparison as Markdown, short enough for a pull request's comment."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from uxgauge.model.comparison import CellChange, Change, Comparison, GateFailure
from uxgauge.model.scores import WHOLE_SCREEN, CellScore, FindingRef, Reward
from uxgauge.model.wording import counted, shortened, unbroken
from uxgauge.report import changes, controls, figures, pages, sources
from uxgauge.report.causes import Cause, by_cause, fix_first
from uxgauge.report.labels import RunLabel
from uxgauge.report.requests import MOST_REQUESTS, failed_requests
from uxgauge.report.unchecked import not_checked
from uxgauge.upgrade.waivers import stale_waivers

LARGEST = 60_000
"""In bytes. GitHub takes a comment of 65,536 characters; the rest is left for what a workflow adds."""
MOST_ROWS, MOST_FIXES, MOST_OTHERS = 20, 10, 5
LONGEST_SELECTOR, LONGEST_REASON = 1000, 500
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_CUT = "This is cut to fit a comment. The HTML report has the rest."


def escaped(text: str, limit: int = 300) -> str:
    """Text that stays text: no markup, no link, no mention and no reference to an issue."""
    plain = re.sub(
        r"[\\`*_\[\]|~$!&<>]", lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), shortened(text, limit)
    )
    plain = re.sub(r"^(\d*)([-+#=.)])", r"\1\\\2", plain) if re.match(r"[-+#=]|\d+[.)] ", plain) else plain
    plain = re.sub(r"(?<= )#[0-9a-f]{6}\b", r"`\g<0>`", plain)  # a colour must stay whole, to be copied
    return re.sub(r"(@|(?<! `)#(?=\d+\b)|:(?=//|\w+:)|(?i:www)(?=\.))", r"\1&#8203;", plain)


def as_markdown(
    report: Reward, label: RunLabel | None = None, failures: Sequence[GateFailure] = (), notice: str = ""
) -> str:
    label = label or RunLabel()
    headline = (
        "not scored"
        if not (report.cells or report.errors)
        else "no reward"
        if report.reward is None
        else f"{report.reward:.1f} / 100{_factors(report)}"
    )
    parts = [f"## uxgauge: {'the gate fails, at ' * bool(failures)}{headline}", *_failed_requests(report)]
    parts += _failures(failures)
    parts += [f"**{escaped(notice, LONGEST_REASON)}**"] * bool(notice)
    parts.append(f"{escaped(label.title(report))}{label.date and f', captured {label.date}'}.")
    parts += _list(f"{escaped(each.cell)}: {escaped(each.error)}" for each in report.errors)
    parts += _crawl(report)
    if worst := figures.worst_cell(report):
        parts.append(f"**Defects: {figures.level_summary(report.defects)}.** {controls.tally(report)}".rstrip())
        parts += _causes("Fix first", fix_first(by_cause(report.defects)), MOST_FIXES, report)
        means = figures.group_means(report)
        parts.append("### Reward")
        parts += _table(
            [escaped(figures.group_name(each)) for each in means],
            [["n/a" if mean is None else f"{mean:.0f}" for mean in means.values()]],
        )
        name = escaped(figures.cell_name(worst))
        parts.append(
            f"The worst of {counted(len(report.cells), 'cell')} is {name}, at {worst.reward:.1f}{_factors(worst)}."
        )
    parts += _findings("Findings", report.findings)
    if unchecked := not_checked(report):
        parts += ["### Not checked", *_list(map(escaped, unchecked))]
    return _fitted([*parts, *_waivers(report)])


def comparison_as_markdown(
    comparison: Comparison, candidate: Reward, labels: tuple[RunLabel, RunLabel] | None = None
) -> str:
    """What fails the gate comes first. ``labels`` are the base's and the candidate's."""
    before, after = labels or (RunLabel(comparison.base_name), RunLabel(comparison.candidate_name))
    parts = [f"## uxgauge: {changes.headline(comparison).lower()}", *_failed_requests(candidate)]
    parts += _failures(comparison.failures) or [changes.why_passed(comparison)]
    parts += _table(
        ["", "Run", "Captured", "Reward"],
        [
            [role, escaped(label.name), escaped(label.origin), f"{reward:.1f}"]
            for role, label, reward in (("Base", before, comparison.base), ("Candidate", after, comparison.candidate))
        ],
    )
    failing = {each.id for each in comparison.failing}
    for state, title in changes.TITLES.items():
        own = by_cause(each for each in changes.defects_in(comparison, state) if each.id in failing)
        verb = "fails" if state == "lost" else "fail"
        parts += _causes(
            f"{title} that {verb} the gate", own, MOST_FIXES, candidate, state=state, comparison=comparison
        )
    parts += _findings("New findings that fail the gate", changes.failing_findings(comparison))
    totals = [changes.defect_tally(comparison), changes.finding_tally(comparison), changes.reward_change(comparison)]
    parts += ["### In all", *_list([*totals, *map(escaped, comparison.notes)])]
    for state, title in changes.TITLES.items():
        found = changes.defects_in(comparison, state)
        others = by_cause(each for each in found if each.id not in failing or state in ("fixed", "removed"))
        passing = state in ("new", "worsened", "lost")
        heading = f"{title}, allowed by the gate" if passing else title
        parts += _causes(heading, others, MOST_OTHERS, candidate, state=state)
    parts += _crawl(candidate)
    parts += _moved("Scorer", comparison.by_category)
    parts += _moved("Cell", changes.by_cell(comparison, candidate))
    return _fitted([*parts, *_waivers(candidate)])


def _failed_requests(report: Reward) -> Iterator[str]:
    requests = failed_requests(report)
    yield from (f"**Failed request:** {escaped(each)}" for each in requests[:MOST_REQUESTS])
    if len(requests) > MOST_REQUESTS:
        yield f"And {counted(len(requests) - MOST_REQUESTS, 'more failed request')}."


def _failures(failures: Iterable[GateFailure]) -> list[str]:
    return _list(escaped(figures.sentence(each.message), LONGEST_REASON) for each in failures)


def _crawl(report: Reward) -> Iterator[str]:
    if report.crawl:
        yield f"Pages: {pages.tally(report.crawl)}."
        yield from _list(f"{label}: {escaped(problem, 500)}" for label, problem in pages.problems(report.crawl))


def _fitted(parts: Sequence[str]) -> str:
    """As many whole lines as fit. The parts are in the order of their importance."""
    text = "\n\n".join(parts) + "\n"
    if len(data := text.encode()) <= LARGEST:
        return text
    return data[: data.rindex(b"\n", 0, LARGEST - len(_CUT) - 3)].decode() + f"\n\n{_CUT}\n"


def _factors(score: Reward | CellScore) -> str:
    return f" ({factors})" if (factors := figures.factors(score)) else ""


def _code(text: str) -> str:
    """A code span can be copied as it is. What a careless renderer might act on even there is escaped instead."""
    if re.search("[`<@]", text) or len(text) > LONGEST_SELECTOR or not text.strip():
        return escaped(text, LONGEST_SELECTOR)
    return f"`{unbroken(text)}`"


def _list(items: Iterable[str]) -> list[str]:
    lines = [f"- {item}" for item in items]
    more = [f"- And {len(lines) - MOST_ROWS} more."] if len(lines) > MOST_ROWS else []
    return ["\n".join(lines[:MOST_ROWS] + more)] if lines else []


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if rows:
        yield "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows[:MOST_ROWS]))
    if len(rows) > MOST_ROWS:
        yield f"And {len(rows) - MOST_ROWS} more."


def _moved(title: str, values: Mapping[str, Change | CellChange]) -> Iterator[str]:
    rows = [
        [escaped(name) + f" ({parts})" * bool(parts), f"{each.base:.1f}", f"{each.candidate:.1f}", f"{each.delta:+.1f}"]
        for name, each, parts in changes.moved(values)
    ]
    if rows:
        yield f"### {title}s that moved"
        yield from _table([title, "Before", "After", "Change"], rows)


def _causes(
    title: str,
    causes: Sequence[Cause],
    limit: int,
    report: Reward,
    *,
    state: str = "",
    comparison: Comparison | None = None,
) -> Iterator[str]:
    """A list, since a table of sentences is too wide for a comment. In a comparison, only what fails gets its fix."""
    lines, cells = [], {each.id: each for each in report.cells}
    for cause in causes[:limit]:
        first, others = cause.defects[0], len(cause.places) - 1
        gain = figures.gain(cause.gain)
        size = escaped(changes.extent(cause, state)) if state else gain and f"{gain} points"
        about = ", ".join(filter(None, (size, cause.on_pages, "estimated from pixels" * first.estimated)))
        name = f"{cause.level.capitalize()}: {escaped(first.rule)}"
        lines.append(f"- **{name}**{about and f' ({about})'}. {escaped(first.message)}")
        if comparison and (worsening := comparison.worsening.get(first.id)):
            lines.append(f"  - Worsened: {escaped(worsening.reason)}")
        more = (" and others" if state else f" and {others} more") * bool(others)  # a comparison has counted them
        places = [_code(first.locator) + more] * (first.locator != WHOLE_SCREEN)
        if len(cells) > 1 and (cell := next((cells[each] for each in first.cells if each in cells), None)):
            places.append(escaped(changes.where(cause, cell)))
        if places:
            lines.append(f"  - Where: {', in '.join(places)}")
        if state not in ("fixed", "removed") and (found := sources.of_cause(cause)):
            said = (f"{_code(sources.place(each))} ({escaped(sources.what(each))})" for each in found)
            lines.append(f"  - Source: {', '.join(said)}")
        if comparison or not state:
            lines.append(f"  - Fix: {escaped(first.fix)}")
    if rest := sum(len(cause.defects) for cause in causes[limit:]):
        lines.append(f"- And {counted(rest, 'more defect')}.")
    if lines:
        yield from (f"### {title}", "\n".join(lines))


def _findings(title: str, findings: Sequence[FindingRef]) -> Iterator[str]:
    if findings:
        yield f"### {title}"
        rows = [[each.severity.upper() + " (waived)" * bool(each.waived), escaped(each.title)] for each in findings]
        yield from _table(["Severity", "Finding"], rows)


def _waivers(report: Reward) -> Iterator[str]:
    if report.waivers:
        yield "### Waivers"
        rows = [
            [*map(escaped, (each.rule, each.locator or "anywhere", each.reason)), str(each.matched)]
            for each in report.waivers
        ]
        yield from _table(["Rule", "Where", "Reason", "Matches"], rows)
        yield from _list(map(escaped, stale_waivers(report)))
