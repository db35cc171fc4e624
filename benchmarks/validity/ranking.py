"""Good pages must score high, never be called broken, and rank above poor ones."""

from collections import Counter
from itertools import product
from statistics import median

from uxgauge.model.scores import CellScore
from validity.captures import Case, Outcome, outcomes, unedited
from validity.corpus import DEVICES, Label, Page
from validity.trial import Trial, reaches

LOWEST_GOOD, MEDIAN_GOOD, HIGHEST_GARBAGE = 85, 90, 30
NOT_BROKEN, IN_ORDER = 0.98, 0.95
WEAKEST_SHOWN = 3

_NONSENSE = Label("poor", "Leaked values, a missing picture and missing glyphs, in a sound layout.")
GARBAGE = Page(name="garbage", system="garbage", file="index.html", kind="form", phone=_NONSENSE, desktop=_NONSENSE)


def ranking(trial: Trial) -> bool:
    found = unedited(trial.pages, trial)
    held = [_on_device(device, found) for device in DEVICES]
    return all(held)


def quick_ranking(trial: Trial) -> bool:
    """The same from the captures that the edits of looks start from, which leave out the keyboard."""
    held = []
    for device in DEVICES:
        pages = [page for page in trial.pages if page.on(device).label != "left out"]
        found = outcomes([Case(page, only_on=device) for page in pages], trial)
        held.append(_on_device(device, dict(zip(pages, found, strict=True))))
    return all(held)


def garbage(trial: Trial) -> bool:
    rewards = {device: unedited([GARBAGE], trial)[GARBAGE].reward(device) for device in DEVICES}
    for device, reward in rewards.items():
        print(f"garbage, {device}: {reward:.1f} (target: at most {HIGHEST_GARBAGE})")
    return max(rewards.values()) <= HIGHEST_GARBAGE


def _on_device(device: str, found: dict[Page, Outcome]) -> bool:
    print(f"ranking, {device}")
    rewards = {page: outcome.reward(device) for page, outcome in found.items()}
    for page in sorted(rewards, key=rewards.__getitem__, reverse=True):
        label, cell = page.on(device), found[page].cells.get(device)
        marks = label.label + ", wide" * label.wide
        print(f"  {rewards[page]:5.1f}  {marks:15}{page.name:25}{_losses(cell) if cell else 'not measured'}")
    good, poor = ([page for page in found if page.on(device).label == label] for label in ("good", "poor"))
    if not good:
        return True
    low = [page for page in good if rewards[page] < LOWEST_GOOD]
    for page in low:
        print(f"  {page.name} is under {LOWEST_GOOD}. Its named fault: {page.on(device).fault or 'none'}")
    middle = median(rewards[page] for page in good)
    print(f"  good pages: lowest {min(map(rewards.get, good)):.1f}, median {middle:.1f} (target: {MEDIAN_GOOD})")
    false = {page: _broken(found[page].cells.get(device)).keys() - set(page.on(device).broken) for page in good}
    for page in filter(false.get, good):
        print(f"  {page.name} is called broken: {', '.join(sorted(false[page]))}")
    ordered = {(one, other): rewards[one] > rewards[other] for one, other in product(good, poor)}
    fitting = [right for pair, right in ordered.items() if not any(page.on(device).wide for page in pair)]
    excused = [page not in low or bool(page.on(device).fault) for page in good]
    held = [
        reaches(f"good pages at {LOWEST_GOOD} or more, or with a named fault", excused),
        reaches("good pages with no false broken defect", [not rules for rules in false.values()], NOT_BROKEN),
        reaches("good above poor", list(ordered.values()), IN_ORDER),
        reaches("good above poor, where both fit the screen", fitting, IN_ORDER),
    ]
    return all(held) and middle >= MEDIAN_GOOD


def _broken(cell: CellScore | None) -> Counter[str]:
    results = cell.categories if cell else ()
    return Counter(defect.rule for result in results for defect in result.defects if defect.level == "broken")


def _losses(cell: CellScore) -> str:
    """The scorers that cost the most, and what is broken."""
    measured = [each for each in cell.categories if each.available and each.value < 100]
    weakest = sorted(measured, key=lambda each: (each.value - 100) * each.weight)[:WEAKEST_SHOWN]
    broken = [f"broken {rule} x{count}" for rule, count in _broken(cell).items()]
    return ", ".join([*(f"{each.name} {each.value:.0f}" for each in weakest), *broken])
