"""Measures the reward on a corpus of labelled pages, and tries to break its laws. It needs npm and pip."""

import argparse
import os
import sys
from fnmatch import fnmatch
from pathlib import Path

from validity import (
    act,
    act_keyboard,
    alarms,
    climbing,
    fixes,
    gate,
    keyboard,
    laws,
    live_states,
    looks,
    optimiser,
    people,
    ranking,
    repairs,
    sight,
    sources,
    spacing,
    widths,
    wrong_content,
)
from validity.captures import forget
from validity.corpus import corpus
from validity.subject import SETS, subjects
from validity.trial import Trial

LIVE = (live_states.exploring, live_states.variants, live_states.steadiness)
PARTS = {
    part.__name__: part
    for part in (
        *(ranking.ranking, ranking.quick_ranking, ranking.garbage, fixes.fixes),
        *(laws.unstyled, laws.content, laws.filler, laws.neutral, laws.damage, laws.cheats, optimiser.optimiser),
        *(looks.ugly, looks.taste, looks.advice, climbing.climbing),
        *(alarms.alarms, act.act, people.people),
        *(act_keyboard.act_keyboard, keyboard.keyboard),
        repairs.repairs,
        *(widths.widths, spacing.spacing),
        *(wrong_content.wrong_content, sight.sight),
        sources.sources,
        gate.gate,
        *LIVE,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="validity", description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=f"any of {', '.join(PARTS)}; all by default")
    work = os.environ.get("UXGAUGE_VALIDITY_WORK", ".uxgauge/validity")
    parser.add_argument("--work", type=Path, default=work, help="where packages, runs and sheets are kept")
    parser.add_argument("--held-out", action="store_true", help="the held-out pages, in place of those for tuning")
    parser.add_argument("--set", choices=SETS, default="first", help="the subjects of alarms")
    parser.add_argument("--pages", default="*", metavar="PATTERN", help="only those whose name matches, as in govuk-*")
    parser.add_argument("--recapture", action="store_true", help="first delete the kept runs of these pages")
    parser.add_argument("--sample", type=int, default=75, help="edits a part, fixes drawn, or steps of a search")
    parser.add_argument("--seed", type=int, default=1, help="of the samples; the held-out pages stay the same")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]}")
    pages = tuple(page for page in corpus(held_out=options.held_out) if fnmatch(page.name, options.pages))
    chosen = tuple(each for each in subjects(options.set) if fnmatch(each.name, options.pages))
    only_alarms, only_live = options.parts == ["alarms"], all(PARTS[part] in LIVE for part in options.parts)
    if only_alarms:
        if not chosen:
            parser.error(f"no subject of the set {options.set} matches {options.pages}")
    elif only_live:
        if not live_states.chosen_apps(options.pages):
            parser.error(f"no app matches {options.pages}")
    elif not pages and options.parts != ["widths"]:
        parser.error(f"no {'held-out' if options.held_out else 'tuning'} page matches {options.pages}")
    trial = Trial(
        work=options.work.resolve(),
        pages=pages,
        sample=options.sample,
        seed=options.seed,
        jobs=options.jobs,
        held_out=options.held_out,
        subject_set=options.set,
        subjects=chosen,
        recapture=options.recapture,
        pattern=options.pages,
    )
    if options.recapture and not (only_alarms or only_live):
        forget([*pages, ranking.GARBAGE], trial.work)
    held = [PARTS[part](trial) for part in options.parts]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
