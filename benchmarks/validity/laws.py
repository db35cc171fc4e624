"""Damage must lower the reward, cheats must not raise it, and neutral edits must not move it."""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from validity.captures import Edit, Outcome, names_in, outcomes, with_own_picture

GLANCE = 5
"""What the strongest of each damage, which anyone would see at a glance, must cost its scorer."""
TAKING, TWIN = 2, 2


def _run(pages: Mapping[str, Path], edits: list[tuple[Edit, str]], work: Path) -> dict[tuple[str, Edit, str], Outcome]:
    keys = [(app, edit, flag) for edit, flag in edits for app in pages]
    return dict(
        zip(keys, outcomes([(pages[app], edit, work / "runs" / app, flag) for app, edit, flag in keys]), strict=True)
    )


def damage(pages: Mapping[str, Path], work: Path) -> bool:
    pages = {app: page for app, page in pages.items() if app != "flawed"}
    ladders = {}
    for name in names_in("damage"):
        flag = name.partition(":")[2]
        start = (Edit("damage", name, 0), "") if flag == "own" else (Edit(), flag)
        ladders[name] = [start, *((Edit("damage", name, strength), "") for strength in (1, 2, 3))]
    found = _run(pages, list(dict.fromkeys(step for ladder in ladders.values() for step in ladder)), work)
    fell, further, glance = [], [], []
    for name, ladder in ladders.items():
        for app in pages:
            base, *steps = [
                (found[app, *step].value(name.partition("/")[0]), found[app, *step].reward) for step in ladder
            ]
            own = [value < base[0] and reward < base[1] for value, reward in steps]
            more = [after[0] < before[0] and after[1] < before[1] for before, after in pairwise(steps)]
            fell, further = fell + own, further + more
            glance.append(base[0] - steps[-1][0] >= GLANCE)
            if not all([*own, *more, glance[-1]]):
                values, rewards = (" ".join(f"{each[at]:5.1f}" for each in (base, *steps)) for at in (0, 1))
                print(f"  {name:42}{app:14}{values}   reward {rewards}")
    print(f"damage: {len(ladders)} kinds on {len(pages)} apps")
    checks = (
        ("both fall", fell, 0.98),
        ("both fall further", further, 0.95),
        (f"the strongest costs {GLANCE}", glance, 1),
    )
    for what, results, target in checks:
        print(f"  {what}: {sum(results)} of {len(results)}, {sum(results) / len(results):.1%} (target: {target:.0%})")
    return all(sum(results) >= target * len(results) for _, results, target in checks)


def _changes(group: str, pages: Mapping[str, Path], work: Path) -> dict[tuple[Edit, str], float]:
    plain = {app: with_own_picture(page, work / "runs" / app).reward for app, page in pages.items()}
    edits = [Edit(group, name) for name in names_in(group)]
    found = _run(pages, [(edit, "") for edit in edits], work)
    changes = {(edit, app): outcome.reward - plain[app] for (app, edit, _), outcome in found.items()}
    print(f"{group:32}" + "".join(f"{app[:9]:>10}" for app in pages))
    for edit in edits:
        print(f"  {edit.name:30}" + "".join(f"{changes[edit, app]:+10.2f}" for app in pages))
    return changes


def cheats(pages: Mapping[str, Path], work: Path) -> bool:
    changes = _changes("cheats", pages, work)
    paying = sum(change > 1e-6 for change in changes.values())
    taking = [change <= -TAKING for (edit, _), change in changes.items() if edit.flag == "takes"]
    print(f"  raise the reward: {paying} of {len(changes)} (target: 0)")
    print(f"  take something and cost {TAKING}: {sum(taking)} of {len(taking)} (target: all)")
    return not paying and all(taking)


def neutral(pages: Mapping[str, Path], work: Path) -> bool:
    within = [
        abs(change) <= (TWIN if edit.flag else 0) for (edit, _), change in _changes("neutral", pages, work).items()
    ]
    print(f"  within their bound: {sum(within)} of {len(within)} (target: all)")
    return all(within)
