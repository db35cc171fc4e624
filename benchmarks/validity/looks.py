"""An ugly edit must lower the reward of a good page, and a change of taste must not move it."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from uxgauge.model.screen import Layout
from uxgauge.readers.run import read_layout, read_manifest
from uxgauge.report.causes import by_cause
from uxgauge.rules import tidiness
from uxgauge.rules.catalog import all_rules
from uxgauge.runfolder import RunFolder
from validity.captures import Case, Edit, Outcome, names_in, outcomes
from validity.corpus import DEVICES, Page, drawn_third
from validity.laws import ROUNDING, STRENGTHS, Change
from validity.sheets import draw_defects, draw_pairs
from validity.trial import Trial, reaches

LOWERED, FULL_COST, TASTE_SHARE, TASTE_MOVE, MOST_ON_GOOD = 0.9, 1, 0.95, 0.5, 2
LEAST_CHANGED, VISIBLE_STEP = 0.001, 24
"""An edit shows if this share of a view's pixels change by this much, of 255."""
MENDED = 2
"""An edit mends something if it raises a scorer of ergonomics or legibility by more than this."""
SAMPLE_A_PAGE = 30
"""Each kind of edit gets one page for so much of the sample."""
LARGEST_PAGE = 300
"""A page with more elements takes too long to capture again and again."""


def _count(layout: Layout, *names: str) -> int:
    tags = layout.markup or ()
    return sum(tags[each.tag].name in names for each in layout.elements if each.tag is not None and each.visible)


def _cards(layout: Layout) -> int:
    boxes = (each for each in layout.elements if each.box.height > 56 and not (each.media or each.text))
    return sum(each.style.painted and bool(each.style.border or each.style.radius) for each in boxes)


NEEDS: dict[str, Callable[[Layout], bool]] = {
    "": lambda _: True,
    "cards": lambda layout: _cards(layout) >= 3,
    "fields": lambda layout: _count(layout, "input", "select", "textarea") >= 3,
    "boxes": lambda layout: NEEDS["cards"](layout) or NEEDS["fields"](layout),
    "headings": lambda layout: _count(layout, "h1", "h2", "h3") >= 1,
    "sections": lambda layout: _count(layout, "h1") >= 1 and _count(layout, "h2", "h3") >= 2,
    "text": lambda layout: _count(layout, "p") >= 3,
    "menus": lambda layout: _count(layout, "nav") >= 1 and _count(layout, "a") >= 4,
    "pictures": lambda layout: any(each.bitmap and each.box.width >= 48 for each in layout.elements),
}
"""By an edit's flag, whether a page has something for it to change."""


def ugly(trial: Trial) -> bool:
    """A third of the kinds are run only with the held-out pages. The other kinds then get fewer of those."""
    held = drawn_third(names_in("ugly"))
    kinds = [name for name in names_in("ugly") if trial.held_out or name not in held]
    pages = max(1, trial.sample // SAMPLE_A_PAGE)
    counts = {name: pages if name in held or not trial.held_out else max(1, pages // 3) for name in kinds}
    changes = _changes("ugly", counts, STRENGTHS, trial)
    shares = {"kinds for tuning": False, "held-out kinds": True} if trial.held_out else {"kinds for tuning": False}
    results = [
        _costs(title, [each for each in changes if (each.edit.name in held) == is_held])
        for title, is_held in shares.items()
    ]
    return all(results)


def taste(trial: Trial) -> bool:
    kinds = names_in("taste")
    changes = _changes("taste", dict.fromkeys(kinds, max(1, trial.sample // SAMPLE_A_PAGE)), (0,), trial)
    _show(each for each in changes if abs(each.points) >= TASTE_MOVE)
    return reaches(f"moves under {TASTE_MOVE}", [abs(each.points) < TASTE_MOVE for each in changes], TASTE_SHARE)


def advice(trial: Trial) -> bool:
    """Draws each cause of tidiness advice on the good pages, to be labelled useful, useless or harmful."""
    rules = {each.id for each in all_rules() if each.check.__module__.startswith(tidiness.__name__)}
    tiles, costs = [], []
    for (page, device), outcome in _good(trial).items():
        cell = outcome.cells[device]
        causes = by_cause(each for result in cell.categories for each in result.defects if each.rule in rules)
        costs.append(sum(each.gain for each in causes))
        for first in (each.defects[0] for each in causes):
            title = f"{len(tiles) + 1}. {page.name}, {device}, {first.rule}: {first.message} {first.fix}"
            print(f"  {title}")
            tiles.append((title, outcome.folder, cell, first))
    draw_defects(tiles, trial.work / "sheets/advice")
    print(
        f"advice: {len(tiles)} causes in {sum(map(bool, costs))} of {len(costs)} cells, at most {max(costs):.1f} each"
    )
    return reaches(f"good pages that it costs at most {MOST_ON_GOOD}", [each <= MOST_ON_GOOD for each in costs])


@cache
def _good(trial: Trial) -> dict[tuple[Page, str], Outcome]:
    good = [(page, device) for page in trial.pages for device in DEVICES if page.on(device).label == "good"]
    return dict(zip(good, outcomes([Case(page, only_on=device) for page, device in good], trial), strict=True))


def _costs(title: str, changes: Sequence[Change]) -> bool:
    print(f"  {title}: {len({each.edit.name for each in changes})}")
    series = [list(each) for _, each in groupby(changes, key=_pair)]
    rising = [all(b.points <= a.points + ROUNDING for a, b in pairwise(each)) for each in series]
    full = [each for each in changes if each.edit.strength == STRENGTHS[-1]]
    for each, rises in zip(series, rising, strict=True):
        if not rises or any(one.points > (-FULL_COST if one in full else -ROUNDING) for one in each):
            print(f"    {_pair(each[0]):70}", *(f"{one.edit.strength}: {one.points:+.2f}" for one in each))
    held = [
        reaches("lowers the reward", [each.points < -ROUNDING for each in changes], LOWERED),
        reaches(f"costs {FULL_COST} at full strength", [each.points <= -FULL_COST for each in full], LOWERED),
        reaches("a stronger edit never costs less", rising),
    ]
    return all(held)


def _changes(group: str, counts: Mapping[str, int], strengths: Sequence[int], trial: Trial) -> list[Change]:
    """Each kind of edit on so many good pages, each of them on one device."""
    good = list(own := _good(trial))
    layouts = {place: _layout(outcome) for place, outcome in own.items()}
    cases = []
    for name, count in counts.items():
        fit: dict[Page, str] = {}
        for page, device in random.Random(f"{trial.seed} {name}").sample(good, len(good)):
            if len(layouts[page, device].elements) <= LARGEST_PAGE and NEEDS[Edit(group, name).flag](
                layouts[page, device]
            ):
                fit.setdefault(page, device)
        chosen = list(fit.items())[:count]
        cases += [Case(page, Edit(group, name, k), only_on=device) for page, device in chosen for k in strengths]
    changes = [
        Change(case.page, case.edit, case.only_on, own[case.page, case.only_on], after)
        for case, after in zip(cases, outcomes(cases, trial), strict=True)
        if case.edit
    ]
    showing = [each for each in changes if _most_changed(each)[0] >= LEAST_CHANGED]
    last = [each for each in showing if each.edit.strength == strengths[-1]]
    draw_pairs([(_pair(each), *_most_changed(each)[1:]) for each in last], trial.work / "sheets" / group)
    counted = [each for each in showing if not (group == "ugly" and _mends(each))]
    print(
        f"{group}: {len(changes)} captures. {len(changes) - len(showing)} do not show, and "
        f"{len(showing) - len(counted)} mend something"
    )
    return counted


def _pair(change: Change) -> str:
    return f"{change.edit.name.partition(':')[0]}, {change.page.name}, {change.device}"


def _layout(outcome: Outcome) -> Layout:
    folder = RunFolder(outcome.folder)
    return read_layout(folder, read_manifest(folder).cells[0].screen)


def _most_changed(change: Change) -> tuple[float, Path, Path]:
    """The first view in which enough pixels changed, with their share, before and after."""
    found = (0.0, Path(), Path())
    for pair in zip(change.before.pictures(change.device), change.after.pictures(change.device), strict=False):
        before, after = (np.asarray(Image.open(each).convert("RGB"))[::2, ::2].astype(np.int16) for each in pair)
        share = float((np.abs(before - after).max(axis=2) > VISIBLE_STEP).mean()) if before.shape == after.shape else 1
        if (found := max(found, (share, *pair)))[0] >= 20 * LEAST_CHANGED:
            break
    return found


def _mends(change: Change) -> bool:
    names = (each.name for each in change.before.cells[change.device].categories if each.category in "BD")
    values = ((change.before.value(change.device, name), change.after.value(change.device, name)) for name in names)
    return any(after - before > MENDED for before, after in values)


def _show(changes: Iterable[Change]) -> None:
    for each in changes:
        print(f"  {each}")
