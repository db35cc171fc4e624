"""The W3C's ACT test cases for text contrast and for zoomed text."""

import csv

import uxgauge
from uxgauge.capture.web.browser.server import serve
from validity.samples import samples
from validity.trial import Trial

RULES = {"afw4f7": ("low-contrast", "Desktop", 32), "59br37": ("clipped-text", "640x512@1", 12)}


def act(trial: Trial) -> bool:
    if not (folder := samples("act")):
        return True
    with (folder / "expected.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    held = []
    for act_rule, (rule, device, target) in RULES.items():
        right = undecided = 0
        cases = [row for row in rows if act_rule in row["file"]]
        with uxgauge.Gauge(devices=[device], offline=True) as gauge, serve(folder.resolve()) as site:
            for row in cases:
                report = gauge.score(site + row["file"])
                failed = any(each.rule == rule for each in report.defects)
                undecided += any(each.evidence.get("undecided") for cell in report.cells for each in cell.categories)
                right += (agrees := failed == (row["expected"] == "failed"))
                if not agrees:
                    print(f"  {row['file']} is {row['expected']}, and uxgauge says otherwise")
        print(f"{act_rule} through {rule}: {right} of {len(cases)} right (target: {target}), {undecided} undecided")
        held.append(right >= target and not undecided)
    return all(held)
