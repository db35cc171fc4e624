"""A run or a comparison as Markdown, short enough for a pull request's comment."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from uxgauge.model.comparison import CellChange, Change, Comparison, GateFailure, Worsening
from uxgauge.model.scores import WHOLE_SCREEN, CellScore, FindingRef, Reward
from uxgauge.model.wording import counted, shortened, unbroken
from uxgauge.report import controls, figures, pages, sources, story
from uxgauge.report.causes import Cause, by_cause, fix_first
from uxgauge.report.labels import RunLabel
from uxgauge.report.requests import MOST_REQUESTS, failed_requests
from uxgauge.report.unchecked import not_checked
from uxgauge.upgrade.waivers import stale_waivers

LARGEST = 60_000
"""In bytes. GitHub takes a comment of 65,536 characters; the rest is left for what a workflow adds."""
MOST_ROWS, MOST_FIXES, MOST_OTHERS = 20, 10, 5
LONGEST_SELECTOR, LONGEST_REASON, LONGEST_WAIVER = 1000, 600, 10_000
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_CUT = "This is cut to fit a comment. The HTML report has the rest."


def escaped(text: str, limit: int = 300) -> str:
    """Text that stays text: no markup, no link, no mention and no reference to an issue."""
    plain = re.sub(
        r"[\\`*_\[\]|~$!&<>]", lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), shortened(text, limit)
    )
    plain = re.sub(r"^(\d*)([-+#=.)])", r"\1\\\2", plain) if re.match(r"[-+#=]|\d+[.)](?: |$)", plain) else plain
    plain = re.sub(r"(?<= )#(?:[0-9a-f]{3}){1,2}\b", r"`\g<0>`", plain)  # a colour must stay whole, to be copied
    return re.sub(r"(@|(?<! `)#(?=\d+\b)|:(?=//|\w+:)|(?i:www)(?=\.)|(?i:gh-)(?=\d))", r"\1&#8203;", plain)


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
    parts += [*_failures(failures), *_waiver_to_copy(failures)]
    parts += [f"**{escaped(notice, LONGEST_REASON)}**"] * bool(notice)
    parts.append(f"A run of {escaped(label.title(report))}{label.date and f', captured {label.date}'}.")
    parts += _list(f"{escaped(each.cell)}: {escaped(each.error)}" for each in report.errors)
    parts += _crawl(report)
    if worst := figures.worst_cell(report):
        parts.append(f"**Defects: {figures.level_summary(report.defects)}.** {controls.tally(report)}".rstrip())
        if to_fix := fix_first(by_cause(report.defects)):
            parts += ["### Fix first", "\n".join(_causes(to_fix, MOST_FIXES, report))]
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
    parts = [f"## uxgauge: {story.headline(comparison).lower()}", *_failed_requests(candidate)]
    parts += _failures(comparison.failures) if not comparison.passed else [_said(comparison.why_passed, LONGEST_REASON)]
    found = story.sections(comparison)
    for section in found:
        parts += _section(section, candidate, comparison) if section.key in story.TO_REVIEW else ()
    parts += _waiver_to_copy(comparison.failures)
    totals = [*story.gone_pages(comparison), story.base_account(comparison), story.reward_change(comparison)]
    parts += ["### In all", *_list(_said(each, LONGEST_REASON) for each in (*totals, *comparison.notes))]
    parts += _table(
        ["", "Run", "Captured", "Reward"],
        [
            [role, escaped(label.name), escaped(label.origin), f"{reward:.1f}"]
            for role, label, reward in (("Base", before, comparison.base), ("Candidate", after, comparison.candidate))
        ],
    )
    for section in found:
        parts += () if section.key in story.TO_REVIEW else _section(section, candidate, comparison)
    parts += _crawl(candidate)
    parts += _moved("Scorer", comparison.by_category)
    parts += _moved("Cell", story.by_cell(comparison, candidate))
    return _fitted([*parts, *_waivers(candidate)])


def _failed_requests(report: Reward) -> Iterator[str]:
    requests = failed_requests(report)
    yield from (f"**Failed request:** {escaped(each)}" for each in requests[:MOST_REQUESTS])
    if len(requests) > MOST_REQUESTS:
        yield f"And {counted(len(requests) - MOST_REQUESTS, 'more failed request')}."


def _failures(failures: Iterable[GateFailure]) -> Iterator[str]:
    for each in failures:
        step = f"\\\n**Next:** {_said(each.next_step, LONGEST_REASON)}" * bool(each.next_step)
        yield _said(figures.sentence(each.message), LONGEST_REASON) + step


def _waiver_to_copy(failures: Iterable[GateFailure]) -> Iterator[str]:
    if waiver := story.waiver_of(failures):
        yield "### The waiver to copy"
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", waiver))])
        too_long = "It is too long for a comment. The log and the HTML report have it."
        yield too_long if len(waiver) > LONGEST_WAIVER else f"{fence}toml\n{waiver}\n{fence}"


def _said(message: str, limit: int) -> str:
    """One of the gate's sentences, which have declarations between backticks."""
    pieces = re.split(r"(?<!\S)`([^`]+)`(?![^\s.,])", shortened(message, limit))
    return "".join(_code(each) if at % 2 else _spaced(each, limit) for at, each in enumerate(pieces))


def _spaced(text: str, limit: int) -> str:
    """Escaped, and with the spaces at its ends."""
    return " " * text.startswith(" ") + escaped(text, limit) + " " * (text.endswith(" ") and bool(text.strip()))


def _crawl(report: Reward) -> Iterator[str]:
    if report.crawl:
        yield f"Pages: {pages.tally(report.crawl)}."
        yield from _list(f"{label}: {escaped(problem, 500)}" for label, problem in pages.problems(report.crawl))


def _fitted(parts: Sequence[str]) -> str:
    """As many whole lines as fit. The parts are in the order of their importance. A block of code is never cut."""
    text = "\n\n".join(parts) + "\n"
    if len(data := text.encode()) <= LARGEST:
        return text
    kept = data[: data.rindex(b"\n", 0, LARGEST - len(_CUT) - 3)].decode()
    for block in (each for each in parts if each.startswith("```") and each not in kept):
        kept = kept[: text.index(block)]
    return f"{kept.rstrip()}\n\n{_CUT}\n"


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
        for name, each, parts in story.moved(values)
    ]
    if rows:
        yield f"### {title}s that moved"
        yield from _table([title, "Before", "After", "Change"], rows)


def _section(section: story.Section, candidate: Reward, comparison: Comparison) -> Iterator[str]:
    limit = MOST_FIXES if section.key in story.TO_REVIEW else MOST_OTHERS
    lines = [
        f"- **{each.severity.capitalize()} finding.** {escaped(each.title)}"
        + f" Waived: {escaped(each.waived)}" * bool(each.waived)
        for each in section.findings[:limit]
    ]
    lines += [f"- And {counted(len(section.findings) - limit, 'more finding')}."] * (len(section.findings) > limit)
    lines += _causes(section.causes, limit, candidate, section.key, comparison.worsening)
    yield from (f"### {section.title}: {section.amount}", "\n".join(lines))


def _causes(
    causes: Sequence[Cause], limit: int, report: Reward, key: str = "", worsening: Mapping[str, Worsening] | None = None
) -> Iterator[str]:
    """A list, since a table of sentences is too wide for a comment. ``key`` is that of a comparison's section."""
    cells = {each.id: each for each in report.cells}
    for cause in causes[:limit]:
        first, count = cause.defects[0], len(cause.places)
        gain = "" if key else figures.gain(cause.gain)
        facts = (
            gain and f"{gain} points",
            f"{count} places" * (count > 1),
            cause.on_pages,
            escaped(story.other_rules(cause)),
        )
        about = ", ".join(filter(None, (*facts, "estimated from pixels" * first.estimated)))
        name = "Removed" if key == "removals" else f"{cause.level.capitalize()}: {escaped(first.rule)}"
        yield f"- **{name}**{about and f' ({about})'}. {escaped(first.message)}"
        yield from (f"  - {escaped(each.message)}" for each in story.also_gone(cause))
        if worsening and first.id in worsening:
            yield f"  - Worsened. {escaped(worsening[first.id].reason)}"
        if origin := story.origin(cause):
            yield f"  - {_said(origin, LONGEST_REASON)}"
        places = [_code(first.locator) + f" and {count - 1} more" * (count > 1)] * (first.locator != WHOLE_SCREEN)
        if (len(cells) > 1 or cause.widths) and (cell := next((cells[e] for e in first.cells if e in cells), None)):
            places.append(escaped(story.where(cause, cell)))
        if places:
            yield f"  - Where: {', in '.join(places)}"
        if key not in story.OF_THE_BASE and (found := sources.of_cause(cause)):
            said = (f"{_code(sources.place(each))} ({escaped(sources.what(each))})" for each in found)
            yield f"  - Source: {', '.join(said)}"
        if key in ("", "failing"):
            yield f"  - Fix: {escaped(first.fix)}"
        elif first.waived:
            yield f"  - Waived: {escaped(first.waived)}"
    if causes[limit:]:
        yield f"- And {len(causes) - limit} more."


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
