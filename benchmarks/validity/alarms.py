"""Measures how many defects are true, on real apps and component libraries."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from uxgauge.readers.run import read_reward
from uxgauge.runfolder import REWARD
from validity.causes import draw_causes, judge_causes
from validity.subject import Subject
from validity.trial import Trial


def alarms(trial: Trial) -> bool:
    """Without labels, it draws the causes, and fails only if a subject cannot be measured. With them, it judges."""
    out = trial.work / "alarms" / trial.subject_set
    runs = {subject.name: out / "runs" / subject.name for subject in trial.subjects}
    print(f"alarms, set {trial.subject_set}: {len(runs)} subjects")
    if not runs:
        return True
    if (labels := out / "labels.jsonl").is_file():
        if trial.recapture:
            raise SystemExit(f"{labels} is for the kept runs. Move it and causes.jsonl away before you capture again.")
        return judge_causes(out, list(runs))

    def failures(subject: Subject) -> list[str]:
        """A run is kept even if some of its cells failed, and its other cells are drawn."""
        run = runs[subject.name]
        if trial.recapture or not (run / REWARD).is_file():
            shutil.rmtree(run, ignore_errors=True)
            try:
                subject.audit(trial.work, run)
            except subprocess.CalledProcessError as error:
                return [f"{subject.name} cannot be installed: {error}"]
        if not (run / REWARD).is_file():
            return [f"{subject.name} was not measured"]
        return [f"{subject.name}, {each.cell}: {each.error}" for each in read_reward(run / REWARD).errors]

    with ThreadPoolExecutor(trial.jobs) as pool:
        failed = list(chain.from_iterable(pool.map(failures, trial.subjects)))
    draw_causes({name: run for name, run in runs.items() if (run / REWARD).is_file()}, trial.seed, out)
    print(f'  write a line such as {{"number": 1, "true": false}} for each cause to {labels}, and run this again')
    for each in failed:
        print(f"  {each}")
    return not failed
