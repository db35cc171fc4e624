"""Captures pages and edited copies of them. Each run is kept, so that scoring it again needs no browser."""

import base64
import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

import uxgauge
from uxgauge.api.capturing import capture_plan, plan_for
from uxgauge.api.results import evaluate
from uxgauge.capture.web.browser.server import LOOPBACK
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.config.plan import slug
from uxgauge.model.scores import CellScore
from uxgauge.readers.run import read_layout, read_manifest
from uxgauge.reward.discovery import discover
from uxgauge.runfolder import MANIFEST, RunFolder
from validity.corpus import DEVICES, Page
from validity.trial import AT_REST, Trial

EDITS = Path(__file__).with_name("edits.js").read_text(encoding="utf-8").rstrip()


def names_in(group: str) -> list[str]:
    table = EDITS.partition(f"const {group} = {{")[2].partition("\n  };")[0]
    return re.findall(r'^    "([^"]+)": ', table, re.MULTILINE)


class Edit(Struct, frozen=True):
    """One of edits.js, or a style sheet. A name may end in ``:flag``."""

    group: str = ""
    name: str = ""
    strength: int = 0
    css: str = ""

    @property
    def flag(self) -> str:
        return self.name.partition(":")[2]

    def stem(self) -> str:
        """It changes with the edit's own line, so that a capture of its older form is not used."""
        code = next((line for line in EDITS.splitlines() if line.startswith(f'    "{self.name}": ')), "")
        digest = hashlib.sha256(f"{code}{self.css}".encode()).hexdigest()[:8]
        return re.sub(r"\W+", "-", f"edit-{self.name}-{self.strength}-{digest}")


class Case(Struct, frozen=True):
    """A page on both devices, as it is or edited."""

    page: Page
    edit: Edit | None = None
    with_reference: bool = False
    """It is scored with the unedited page as its reference."""
    only_on: str = ""
    """One device, on which it is captured quickly: without the keyboard and the sources."""

    def folder(self, work: Path) -> Path:
        if self.only_on:
            return work / "edits" / self.page.name / f"{slug(self.only_on)}-{self.edit.stem() if self.edit else 'own'}"
        return work / "edits" / self.page.name / self.edit.stem() if self.edit else work / "runs" / self.page.name


class Outcome(Struct, frozen=True):
    """A case's scores by device. A cell that could not be measured is absent, and counts as a reward of 0."""

    folder: Path
    cells: dict[str, CellScore]

    def reward(self, device: str) -> float:
        return self.cells[device].reward if device in self.cells else 0

    def value(self, device: str, scorer: str) -> float:
        results = self.cells[device].categories if device in self.cells else ()
        return next((each.value for each in results if each.name == scorer), 0)

    def pictures(self, device: str) -> list[Path]:
        """The page at each scroll position."""
        folder = RunFolder(self.folder)
        cells = [each for each in read_manifest(folder).cells if each.cell.device == device]
        return [folder.path(view.image) for each in cells for view in read_layout(folder, each.screen).views]


def forget(pages: Iterable[Page], work: Path) -> None:
    """The edited copies go too, since they can be compared only with a run from the same capture code."""
    for page in pages:
        for kept in ("runs", "edits"):
            shutil.rmtree(work / kept / page.name, ignore_errors=True)


def outcomes(cases: Sequence[Case], trial: Trial) -> list[Outcome]:
    """An edited case needs its page's own run to exist already."""
    for case in cases:
        case.page.path(trial.work)  # builds its site here, so that no two workers do
    return list(_pool(trial.jobs).map(_outcome, cases, [trial.work] * len(cases)))


_unedited: dict[Page, Outcome] = {}


def unedited(pages: Iterable[Page], trial: Trial) -> dict[Page, Outcome]:
    """Each page is scored once, however many parts ask for it."""
    wanted = list(dict.fromkeys(pages))
    missing = [page for page in wanted if page not in _unedited]
    _unedited.update(zip(missing, outcomes([Case(page) for page in missing], trial), strict=True))
    return {page: _unedited[page] for page in wanted}


@cache
def _browser() -> WarmBrowser:
    return WarmBrowser(only_hosts=[LOOPBACK])


@cache
def _pool(jobs: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(jobs, get_context("spawn"))


def _outcome(case: Case, work: Path) -> Outcome:
    folder, own = case.folder(work), Case(case.page).folder(work)
    if not (folder / MANIFEST).is_file():
        page = case.page.path(work)
        if case.edit:
            copy = page.with_name(f"{page.stem}-{folder.name}.html")
            copy.write_bytes(page.read_bytes() + _markup(case.edit, RunFolder(own)).encode())
            _capture(case, copy, folder)
            copy.unlink()
        else:
            _capture(case, page, folder)
    if case.with_reference:
        report = uxgauge.score(folder, reference=own).report
    else:
        report = evaluate(RunFolder(folder), discover())[0]
    return Outcome(folder, {cell.device: cell for cell in report.cells})


def _capture(case: Case, file: Path, out: Path) -> None:
    page, devices = case.page, [case.only_on] if case.only_on else DEVICES
    plan = plan_for([file], {"devices": devices, **AT_REST})
    plan = replace(plan, keyboard=False, project=None) if case.only_on else plan
    scenario = replace(plan.scenarios[0], name=page.name, kind="empty" if page.kind == "empty" else "content")
    capture_plan(replace(plan, scenarios=(scenario,)), out, None, _browser())


def _markup(edit: Edit, own: RunFolder) -> str:
    if edit.css:
        return f"<style>{edit.css}</style>"
    cells = read_manifest(own).cells if edit.flag == "pictured" else ()
    shots = {each.cell.device: base64.b64encode(own.read(each.shot)).decode() for each in cells}
    arguments = [edit.group, edit.name, edit.strength, [shots.get(device) for device in DEVICES]]
    return f"<script>{EDITS}(...{json.dumps(arguments)})</script>"
