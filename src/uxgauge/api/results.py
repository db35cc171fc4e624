"""A run's results: computing them from its folder, and finding stored ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace as with_fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.api.checking import Evaluation
from uxgauge.api.kept_scores import KeptScores
from uxgauge.api.locating import with_sources
from uxgauge.api.progress import Progress, Stage
from uxgauge.api.reference import Reference
from uxgauge.comparison.waivers import with_waivers
from uxgauge.config.targets import Target
from uxgauge.model.content import unpacked
from uxgauge.model.errors import BrowserLost, InputError
from uxgauge.model.findings import Findings
from uxgauge.model.scores import LOST_CONTENT, Failure, Reward
from uxgauge.model.screen import Screen
from uxgauge.readers.run import read_flows, read_manifest, read_reward, read_screen, read_sources, read_stored_source
from uxgauge.readers.text import read_json
from uxgauge.reward.context import Context
from uxgauge.runfolder import Manifest, RunFolder, StoredCell
from uxgauge.upgrade.cells import with_former_id

if TYPE_CHECKING:
    from uxgauge.reward.discovery import Scorer


Referable = Target | Reward | Reference


class Results(Struct, frozen=True):
    report: Reward
    folder: RunFolder | None
    """None for a bare ``reward.json``, which has no pictures and cannot be scored again."""
    name: Path

    @classmethod
    def stored(cls, name: Target, scorers: Sequence[Scorer]) -> Results:
        """A ``reward.json``, or a run folder, which is scored in memory if it has only been captured."""
        if Path(name).is_file():
            return cls(read_reward(Path(name)), None, Path(name))
        folder = RunFolder.open(name)
        if not (folder.root / runfolder.REWARD).is_file():
            return cls(evaluate(folder, scorers)[0], folder, folder.root)
        report = read_reward(folder.root / runfolder.REWARD)
        return cls(report, folder if runfolder.is_run(folder.root) else None, folder.root)


def read_reference(given: Referable | None, scorers: Sequence[Scorer]) -> Reference | None:
    """A run folder is scored in memory, so that one from any release will do, and is left as it is."""
    if given is None or isinstance(given, Reference):
        return given
    if not any(rule.id == LOST_CONTENT for scorer in scorers for rule in scorer.rules):
        raise InputError("A reference needs the built-in content_safety, which a scorer of your own replaces.")
    if isinstance(given, Reward):
        name, report = "The reference", given
    else:
        name, path = f"The reference {given}", Path(given)
        root = path if path.is_file() else RunFolder.open(given).root
        is_bare = root.is_dir() and not runfolder.is_run(root) and (root / runfolder.REWARD).is_file()
        file = root / runfolder.REWARD if is_bare else root
        report = read_reward(file) if file.is_file() else evaluate(RunFolder(root), scorers)[0]
    if not report.cells:
        raise InputError(f"{name} has no cell that could be measured.")
    if any(cell.content is None for cell in report.cells):
        raise InputError(f"{name} does not record its content. Give its run folder, or make it again.")
    return Reference(name, report.cells)


def evaluate(
    folder: RunFolder,
    scorers: Sequence[Scorer],
    *,
    weights: Mapping[str, float] | None = None,
    progress: Progress | None = None,
    source_root: Path | None = None,
    reference: Reference | None = None,
    kept: KeptScores | None = None,
) -> tuple[Reward, Findings]:
    """``weights`` replace those that the run was captured with."""
    from uxgauge.reward.aggregate import Subject, aggregate
    from uxgauge.reward.discovery import reweighted

    manifest = read_manifest(folder)
    flows, source = read_flows(folder, manifest), read_stored_source(folder, manifest)
    findings = Evaluation(folder).findings(source)
    scorers = reweighted(scorers, manifest.weights if weights is None else weights)
    files = {each.cell: each.file for each in manifest.cells}
    counterparts = reference.matched(files, files) if reference else {}

    def subject(stored: StoredCell) -> Subject:
        counterpart = counterparts.get(stored.cell.id)

        def screen() -> Screen:
            read = read_screen(folder, stored, flows, source)
            content = unpacked(counterpart.cell.content or "") if counterpart else None
            primary, states = _primary(read, stored, manifest), counterpart.cell.states if counterpart else ()
            return with_fields(read, primary=primary, reference=content, reference_states=states)

        notes = ("The reference has no such cell, so nothing was held to it.",) * bool(reference and not counterpart)
        own = Subject(_context(folder, stored, screen, source_root), stored.shot, stored.notes + notes, counterpart)
        given = flows, source, manifest.primaries
        return replace(own, recall=partial(kept.scored, stored, scorers, given)) if kept and not reference else own

    report = aggregate(
        list(map(subject, manifest.cells)),
        scorers,
        findings=findings.items,
        failures=manifest.failures,
        begin=Stage("Scoring", len(manifest.cells), progress).begin,
    )
    stems = {cell.id: file for cell, file in files.items()}
    cells = tuple(with_former_id(replace(cell, file=stems[cell.id]), manifest.former_names) for cell in report.cells)
    located = tuple(replace(each, cells=findings.cells.get(each.fingerprint, ())) for each in report.findings)
    report = replace(report, cells=cells, findings=located, crawl=manifest.crawl)
    report = with_sources(report, {each.cell: read_sources(folder, each) for each in manifest.cells})
    selected: dict[str, set[str]] = defaultdict(set)
    for selector, locators in (entry for cell in manifest.cells for entry in cell.selected.items()):
        selected[selector].update(locators)
    return with_waivers(report, manifest.waivers, selected) if manifest.waivers else report, findings


def _primary(screen: Screen, stored: StoredCell, manifest: Manifest) -> str | None:
    """As the config names it. A selector gives way to the locator of the first control that it selected."""
    name = manifest.primaries.get(stored.cell.scenario)
    selected = set(stored.selected.get(name.removeprefix("css="), ())) if name and name.startswith("css=") else ()
    return next((f"css={each.locator}" for each in screen.elements if each.control and each.locator in selected), name)


def _context(folder: RunFolder, stored: StoredCell, screen: Callable[[], Screen], source_root: Path | None) -> Context:
    def tree() -> Mapping[str, Any] | None:
        return read_json(folder.path(stored.tree), dict[str, Any]) if stored.tree else None

    return Context(
        cell=stored.cell,
        screenshot=folder.path(stored.shot),
        load_screen=screen,
        load_tree=tree,
        source_root=source_root,
        id_scope=stored.id_scope,
    )


def first_error(report: Reward) -> str:
    """For the end of a message that says that there is no reward."""
    return "".join(f" {each.cell}: {each.error}" for each in report.errors[:1])


def lost_its_browser(failures: Iterable[Failure]) -> bool:
    return any(each.error == BrowserLost.IN_USE for each in failures)
