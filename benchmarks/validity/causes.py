"""The causes of defects that are put before a judge, and what the judge's labels add up to."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from uxgauge.model.scores import LEVELS, Defect, Level
from uxgauge.readers.run import read_reward
from uxgauge.runfolder import REWARD
from validity.sheets import close_up, draw_close_ups
from validity.trial import reaches

MOST_OF_A_RULE, ADVICE = 4, 30
TARGETS = {"broken": 0.98, "fault": 0.95, "advice": 0}
MOST_POINTS = 3


class Cause(Struct, frozen=True, kw_only=True):
    """A line of causes.jsonl. It speaks of the costliest defect of the cause."""

    number: int
    subject: str
    scenario: str
    device: str
    level: Level
    rule: str
    message: str
    locator: str
    elements: int
    gain: float
    gain_not_drawn: float
    """Its share of the gain of the subject's causes of this rule that the sample left out. Advice has none."""
    screenshot: str


class Label(Struct, frozen=True):
    number: int
    true: bool


class _Drawn(Struct, frozen=True):
    subject: str
    defects: list[Defect]
    gain_not_drawn: float = 0.0


def draw_causes(runs: Mapping[str, Path], seed: int, out: Path) -> None:
    """Writes causes.jsonl and the sheets, from each subject's run folder."""
    rewards = {subject: read_reward(run / REWARD) for subject, run in runs.items()}
    drawn = _sample({subject: reward.defects for subject, reward in rewards.items()}, seed)
    causes, tiles = [], []
    for number, each in enumerate(drawn, 1):
        defect, run = each.defects[0], runs[each.subject]
        cell = next(cell for cell in rewards[each.subject].cells if cell.id == defect.cells[0])
        tile, screenshot, view = close_up(run, cell, defect)
        cause = Cause(
            number=number,
            subject=each.subject,
            scenario=cell.scenario,
            device=cell.device,
            level=defect.level,
            rule=defect.rule,
            message=defect.message,
            locator=defect.locator,
            elements=len({one.locator for one in each.defects}),
            gain=round(_gain(each.defects), 3),
            gain_not_drawn=round(each.gain_not_drawn, 3),
            screenshot=str(screenshot),
        )
        causes.append(cause)
        place = f"{cause.subject}, {cause.scenario}, {cause.device}, {view}"
        tiles.append((f"#{number} {cause.level} {cause.rule} ({place}): {cause.message}", tile))
    draw_close_ups(tiles, out / "sheets")
    (out / "causes.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(causes))
    counts = Counter(cause.level for cause in causes)
    print(f"  causes drawn: {', '.join(f'{counts[level]} {level}' for level in LEVELS)}")


def _sample(defects: Mapping[str, Sequence[Defect]], seed: int) -> list[_Drawn]:
    by_rule = defaultdict(lambda: defaultdict(list))
    for subject, found in defects.items():
        for each in sorted(found, key=lambda each: (-each.gain, each.id)):
            by_rule[LEVELS.index(each.level), each.rule, subject][each.cause or each.id].append(each)
    drawn, advice = [], []
    for (level, rule, subject), by_cause in sorted(by_rule.items()):
        groups = list(by_cause.values())
        if LEVELS[level] == "advice":
            advice += [_Drawn(subject, group) for group in groups]
            continue
        random.Random(f"{seed} {subject} {rule}").shuffle(groups)
        left_out = sum(map(_gain, groups[MOST_OF_A_RULE:]))
        drawn += [_Drawn(subject, group, left_out / MOST_OF_A_RULE) for group in groups[:MOST_OF_A_RULE]]
    chosen = random.Random(seed).sample(range(len(advice)), min(ADVICE, len(advice)))
    return drawn + [advice[at] for at in sorted(chosen)]


def _gain(defects: Sequence[Defect]) -> float:
    return sum(each.gain for each in defects)


def judge_causes(out: Path, subjects: Sequence[str]) -> bool:
    """Prints what the labels say of these subjects, and says whether the targets are met."""
    causes = [each for each in _lines(out / "causes.jsonl", Cause) if each.subject in subjects]
    is_true = {each.number: each.true for each in _lines(out / "labels.jsonl", Label)}
    if missing := [str(each.number) for each in causes if each.number not in is_true]:
        raise SystemExit(f"{out / 'labels.jsonl'} has no label for {', '.join(missing)}.")
    held = []
    for level in LEVELS:
        of_level = [each for each in causes if each.level == level]
        held.append(reaches(f"true, {level}", [is_true[each.number] for each in of_level], TARGETS[level]))
        for rule in sorted({each.rule for each in of_level}):
            labels = [is_true[each.number] for each in of_level if each.rule == rule]
            print(f"    {rule}: {sum(labels)} of {len(labels)}, {sum(labels) / len(labels):.0%}")
    print(f"  points lost to false causes (target: at most {MOST_POINTS})")
    for subject in sorted({each.subject for each in causes}):
        false = [each for each in causes if each.subject == subject and not is_true[each.number]]
        points = sum(each.gain + each.gain_not_drawn for each in false)
        print(f"    {subject}: {points:.1f}")
        held.append(points <= MOST_POINTS)
    return bool(causes) and all(held)


def _lines(file: Path, kind: type) -> list:
    try:
        return msgspec.json.Decoder(kind).decode_lines(file.read_bytes())
    except (OSError, msgspec.DecodeError) as error:
        raise SystemExit(f"{file} cannot be read: {error}") from error
