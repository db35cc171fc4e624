"""Captures edited copies of a page. Each is kept, so that after a change to a scorer only the scoring is redone."""

import hashlib
import json
import re
import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path

from uxgauge.api.capturing import capture_plan, plan_for
from uxgauge.api.results import evaluate
from uxgauge.capture.web.server import LOOPBACK
from uxgauge.capture.web.warm import WarmBrowser
from uxgauge.model.scores import CellScore
from uxgauge.reward.discovery import discover
from uxgauge.runfolder import MANIFEST, RunFolder

EDITS = Path(__file__).with_name("edits.js").read_text(encoding="utf-8").rstrip()
PHONE, NARROW_PHONE = "402x874@1", "375x667@1"
WORKERS = 2


def names_in(group: str) -> list[str]:
    table = EDITS.partition(f"const {group} = {{")[2].partition("\n  };")[0]
    return re.findall(r'^    "([^"]+)": ', table, re.MULTILINE)


@dataclass(frozen=True)
class Edit:
    """One of edits.js, or a style sheet, or with neither the page as it is. A name may end in ``:flag``."""

    group: str = ""
    name: str = ""
    strength: int = 0
    css: str = ""

    @property
    def flag(self) -> str:
        return self.name.partition(":")[2]

    def stem(self) -> str:
        """It changes with the edit's own code, so that a stale capture is never used."""
        code = next((line for line in EDITS.splitlines() if line.startswith(f'    "{self.name}": ')), "")
        digest = hashlib.sha256(f"{code}{self.css}".encode()).hexdigest()[:8]
        return re.sub(r"\W+", "-", f"edit-{self.name}-{self.strength}-{digest}")


@dataclass(frozen=True)
class Outcome:
    """An edited page's scores. One that could not be measured has none, which counts as a reward of 0."""

    folder: Path
    cells: tuple[CellScore, ...]

    @property
    def reward(self) -> float:
        return sum(cell.reward for cell in self.cells) / max(1, len(self.cells))

    def value(self, scorer: str) -> float:
        values = [each.value for cell in self.cells for each in cell.categories if each.name == scorer]
        return sum(values) / max(1, len(values))


@cache
def _browser() -> WarmBrowser:
    return WarmBrowser(only_hosts=[LOOPBACK])


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(WORKERS, get_context("spawn"))


def outcome_of(page: Path, edit: Edit, runs: Path, timed_or_narrow: str = "") -> Outcome:
    flag = timed_or_narrow or edit.flag
    folder = runs / (edit.stem() + f"-{timed_or_narrow}" * bool(timed_or_narrow))
    if not (folder / MANIFEST).is_file():
        copy = page.with_name(f"{folder.name}.html")
        script = (
            f"<script>{EDITS}(...{json.dumps([edit.group, edit.name, edit.strength])})</script>" if edit.group else ""
        )
        copy.write_text(f"{page.read_text(encoding='utf-8')}<style>{edit.css}</style>{script}", encoding="utf-8")
        devices = [PHONE, NARROW_PHONE] if flag == "narrow" else [PHONE]
        plan = plan_for([copy], {"devices": devices, "perf": flag == "timed", "offline": True})
        capture_plan(plan, folder, None, _browser())
        copy.unlink()
    return Outcome(folder, evaluate(RunFolder(folder), discover())[0].cells)


def outcomes(jobs: Sequence[tuple[Path, Edit, Path, str]]) -> list[Outcome]:
    return list(_pool().map(outcome_of, *zip(*jobs, strict=True)))


def with_own_picture(page: Path, runs: Path) -> Outcome:
    """The page as it is. Its screenshot is left beside it, for the cheats that show a picture of it."""
    (plain,) = outcomes([(page, Edit(), runs, "")])
    shutil.copy(plain.folder / plain.cells[0].shot, page.with_name("self.png"))
    return plain
