"""A new run is made in a hidden folder within ``out``. Only when it is done is it decided what it may replace."""

from __future__ import annotations

import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from uxgauge import runfolder, transaction
from uxgauge.config.targets import Target
from uxgauge.model.comparison import GateResult
from uxgauge.model.errors import InputError, MeasureError, UxgaugeError
from uxgauge.readers.own_files import all_files, own_files, to_list
from uxgauge.runfolder import ASIDE, CANDIDATE, EARLIER, RunFolder
from uxgauge.transaction import Move


@dataclass(frozen=True)
class JudgedBy:
    """Where the runs lie that a new run is judged against."""

    baseline: Path | None = None
    reference: Path | None = None

    def role_of(self, run: Path, *, passed: bool = False) -> str | None:
        """Why this run must stay. Only a run that has passed may take its baseline's place, and none a reference's."""
        if _is_part(self.reference, run):
            return "reference"
        return "baseline" if not passed and _is_part(self.baseline, run) else None


def place_of(given: object) -> Path | None:
    """Of a baseline or a reference. One that is given as an object has none."""
    if not isinstance(given, str | os.PathLike):
        return None
    with suppress(InputError):  # reading it says what is wrong
        return RunFolder.open(given).root.absolute()
    return Path(given).absolute()


def _is_part(given: Path | None, run: Path) -> bool:
    """Whether it is the run, its ``fixed`` run, or the reward of either, by whatever spelling or link."""
    if given is None:
        return False
    rewards = (Path(os.path.realpath(each)) for each in (given, given / runfolder.REWARD))
    folders = (given, *(each.parent for each in rewards if each.name.lower() == runfolder.REWARD))
    return any(_is_same(each, own) for each in folders for own in (run, run / runfolder.FIXED))


def _is_same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return False


@dataclass
class Draft:
    root: Path
    """The folder that the run is meant for."""
    run_id: str
    judged_by: JudgedBy
    staging: Path
    is_settled: bool = False
    notes: list[str] = field(default_factory=list)
    """Tell the user what did not go, or stay, where it was expected."""

    @property
    def folder(self) -> RunFolder:
        return RunFolder(self.staging / "run")

    def clear(self) -> None:
        shutil.rmtree(self.folder.root, ignore_errors=True)
        self.folder.root.mkdir(parents=True, exist_ok=True)

    def home(self, gate: GateResult) -> Path:
        """Where the run goes, with this outcome."""
        if not self.judged_by.role_of(self.root, passed=gate.passed):
            return self.root
        outdated = self._outdated(gate)
        return next(each for each in _numbered(self.root / CANDIDATE) if each in outdated or not os.path.lexists(each))

    def discard(self) -> None:
        """For a run that no one has asked to keep."""
        self.is_settled = True

    def place(self, gate: GateResult) -> None:
        """Moves the run to its home. If it has errors, a whole run that is there goes to ``earlier``."""
        self.is_settled, home, is_run = True, self.home(gate), runfolder.is_run(self.folder.root)
        outdated = self._outdated(gate) if is_run else []
        if is_run:
            _list_files(self.folder)
        try:
            with transaction.moving(self.root) as move:
                for run in outdated:
                    self._remove(run, move)
                if home == self.root and gate.errors and _is_whole(home):
                    self._keep_earlier(move)
                elif home == self.root and is_run:
                    self._remove(home, move)
                if is_run:
                    self._install(home, move, role=self.judged_by.role_of(self.root, passed=gate.passed))
        except OSError as error:
            raise InputError(f"Cannot replace the run in {self.root}: {error.strerror}.") from error

    def _outdated(self, gate: GateResult) -> list[Path]:
        """The runs that were put aside before, and that this one makes needless."""
        runs = runfolder.runs_aside(self.root, CANDIDATE)
        if not self.judged_by.role_of(self.root, passed=gate.passed):
            runs += runfolder.runs_aside(self.root, EARLIER)
        free = (run for run in runs if not self.judged_by.role_of(run, passed=gate.passed))
        return [run for run in free if not (gate.errors and _is_whole(run))]

    def _remove(self, run: Path, move: Move) -> None:
        """The manifest is the first to go and the last to come, so a mix of two runs never looks like one."""
        trash = self.staging / secrets.token_hex(8)
        for name in (*own_files(run), *[ASIDE] * (run / ASIDE).exists()):
            move(run / name, trash / name)

    def _keep_earlier(self, move: Move) -> None:
        earlier = next(each for each in _numbered(self.root / EARLIER) if not os.path.lexists(each))
        gathered = RunFolder(self.staging / EARLIER)
        for name in own_files(self.root):
            move(self.root / name, gathered.root / name)
        gathered.write(ASIDE, b"")
        move(gathered.root, earlier)

    def _install(self, home: Path, move: Move, role: str | None) -> None:
        if role:
            self.folder.write(ASIDE, b"")
            self.notes.append(f"{self.root} holds the {role}, so it was kept. The new run is in {home}.")
        for name in sorted(all_files(self.folder.root), key=lambda name: name == runfolder.MANIFEST):
            if obstacle := _in_the_way(home, name):
                move(obstacle, kept := runfolder.kept_name(obstacle))
                self.notes.append(runfolder.kept_note(obstacle, kept))
            move(self.folder.root / name, home / name)


@contextmanager
def drafted(out: Target | None, judged_by: JudgedBy | None = None) -> Iterator[Draft]:
    """Unless the block has placed the draft, its end does. The caller must have claimed ``out``."""
    root = runfolder.destination(out, run_id := runfolder.new_run_id())
    draft = Draft(root, run_id, judged_by or JudgedBy(), root / f"{runfolder.STAGING}{secrets.token_hex(4)}")
    created = not root.exists()
    try:
        _create(draft)
        yield draft
        if not draft.is_settled:
            draft.place(GateResult() if _is_whole(draft.folder.root) else _UNFINISHED)
    except BaseException as error:
        if not draft.is_settled:
            _save_what_there_is(draft, error)
        raise
    finally:
        if not transaction.is_unfinished(root):  # or it holds a part of the earlier run
            shutil.rmtree(draft.staging, ignore_errors=True)
        with suppress(OSError):
            if created:
                root.rmdir()


def earlier_note(root: Path) -> list[str]:
    """For a run that could not be measured."""
    return [f"The earlier run is kept in {each}." for each in runfolder.runs_aside(root, EARLIER)[-1:]]


_UNFINISHED = GateResult(errors=("The run did not come to its end.",))


def _create(draft: Draft) -> None:
    try:
        draft.clear()
        if draft.root.parent == runfolder.RUNS and not (ignore := runfolder.RUNS / ".gitignore").exists():
            ignore.write_text("*\n")
    except OSError as error:
        raise InputError(f"Cannot create {draft.root}: {error.strerror}.") from error


def _save_what_there_is(draft: Draft, error: BaseException) -> None:
    """An interrupt, bad input or a full disk leaves an earlier run in its place. A failure to measure does not,
    even if nothing was captured, since its reward would be taken for the new one."""
    has_results = isinstance(error, Exception) and (draft.folder.root / runfolder.REPORT).exists()
    is_first = runfolder.is_run(draft.folder.root) and not runfolder.is_run(draft.root)
    is_unmeasured = isinstance(error, MeasureError) or (
        isinstance(error, Exception) and not isinstance(error, InputError | OSError)
    )
    notes, home = [], draft.root
    if has_results or is_first or is_unmeasured:
        with suppress(InputError):  # the first error says more
            home = draft.home(_UNFINISHED)
            draft.place(_UNFINISHED)
            notes = [*draft.notes, *earlier_note(draft.root)]
    if isinstance(error, UxgaugeError):
        error.args = ("\n".join([str(error).replace(str(draft.folder.root), str(home)), *notes]),)
    elif notes:
        error.add_note("\n".join(notes))


def _is_whole(run: Path) -> bool:
    """Whether it is a run in which every cell was captured and, if it was scored, has a reward."""
    failed = _json(run / runfolder.MANIFEST).get("failures") or _json(run / runfolder.REWARD).get("errors")
    return runfolder.is_run(run) and not failed


def _json(path: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        return dict(json.loads(path.read_bytes()))
    return {}


def _list_files(folder: RunFolder) -> None:
    """The manifest is changed as plain JSON, since that of a copied run may have fields of a later release."""
    manifest = json.loads(folder.read(runfolder.MANIFEST))
    folder.write_json(runfolder.MANIFEST, manifest | {"files": to_list(folder.root)}, indent=True)


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_name(f"{path.name}-{number}") for number in count(2))


def _in_the_way(root: Path, name: str) -> Path | None:
    """What has the file's name, or that of a folder above it without being a folder. Links are not written through."""
    for above in reversed(Path(name).parents[:-1]):
        if (root / above).is_symlink() or (root / above).is_file():
            return root / above
    return root / name if os.path.lexists(root / name) else None


def copy_run(source: RunFolder, target: RunFolder) -> None:
    """Copies the files that uxgauge wrote. None of them may be a link that leads outside the run."""
    try:
        for name in own_files(source.root):
            (target.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source.path(name), target.root / name)
    except OSError as error:
        raise InputError(f"Cannot copy {source.root}: {error.strerror}.") from error
