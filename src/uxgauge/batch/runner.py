"""Makes a job of each input, and writes each result as it comes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec import Struct, field

from uxgauge.api.progress import Progress
from uxgauge.api.results import Referable, read_reference
from uxgauge.batch.inputs import files_of, find_inputs
from uxgauge.batch.jobs import Job, Line, Settings
from uxgauge.capture.job_queue import ATTEMPTS, JobQueue
from uxgauge.config.effort import check_jobs
from uxgauge.config.matrix import matrix
from uxgauge.config.plan import Plan, slug
from uxgauge.config.targets import Target
from uxgauge.model.errors import InputError
from uxgauge.model.wording import one_line
from uxgauge.runfolder import RUNS, RunFolder
from uxgauge.transaction import claimed

RESULTS = "results.jsonl"
SUPERSEDED = "superseded.jsonl"
"""The lines of earlier batches whose files or settings are not this one's."""
AHEAD = 2
"""The jobs in flight for each that can run, which bounds the memory whatever the batch's size."""


class Summary(Struct, frozen=True, kw_only=True):
    results: Path
    inputs: int
    resumed: int
    errors: int
    mean_reward: float | None
    unfinished: dict[str, str]
    """Inputs that have no line, since a worker or its browser was lost each time, with the last reason."""
    missing: dict[str, str] = field(default_factory=dict)
    """Each page that was scored without a file that it asked for, with the first such file."""


def run_batch(
    folder: Target,
    *,
    out: Target | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    settings: Settings | None = None,
    scorers: Iterable[Target] = (),
    reference: Referable | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Scores each page and image in the folder into ``out/results.jsonl``. Lines that still hold are kept."""
    from uxgauge.reward.discovery import discover

    settings, folders, root = settings or Settings(), [Path(each) for each in scorers], Path(folder).resolve()
    Plan(scenarios=(), setups=matrix(settings.devices, settings.themes, settings.text_sizes), timeout=settings.timeout)
    held_to = read_reference(reference, discover(folders))
    check_jobs(jobs)
    modules = tuple(tuple((file.name, file.read_bytes()) for file in sorted(each.glob("*.py"))) for each in folders)
    paths = {one_line(path.relative_to(root).as_posix()): path for path in find_inputs(root)}
    new_job = partial(Job, settings=settings, scorers=modules, version=version("uxgauge"), reference=held_to)
    home = RunFolder(Path(out) if out is not None else RUNS.with_name("batches") / (slug(root.name) or "batch"))

    def job_for(name: str) -> Job:
        return new_job(input=name, files=files_of(paths[name], root))

    batch = _Batch(home, paths, job_for, progress, jobs, scheduler)
    with claimed(home.root), batch.resumed():
        batch.feed()
    return batch.summary()


class _Signed(Struct):
    """Many data sets have lines with an ``input``. Ours have these too."""

    reward: float
    digest: str


def _is_json(text: bytes) -> bool:
    with suppress(msgspec.MsgspecError, UnicodeError):
        msgspec.json.decode(text)
        return True
    return False


class _Batch:
    def __init__(
        self,
        home: RunFolder,
        paths: dict[str, Path],
        job_for: Callable[[str], Job],
        progress: Progress | None,
        jobs: int | None,
        scheduler: str | None,
    ) -> None:
        from uxgauge.batch.worker import do

        self._home, self._paths, self._job_for, self._progress = home, paths, job_for, progress
        self._rewards: dict[str, float] = {}
        self._errors = self._kept = 0
        self._unfinished: dict[str, str] = {}
        self._missing: dict[str, str] = {}
        self._queue = JobQueue[str, Job, Line](
            do,
            self._job_or_error,
            lambda _, line: self._record(line),
            self._give_up,
            jobs=jobs,
            scheduler=scheduler,
            ahead=AHEAD,
        )

    @contextmanager
    def resumed(self) -> Iterator[None]:
        """Keeps the lines whose files and settings are unchanged, and opens the file for the others."""
        earlier = dict(entry for name in (SUPERSEDED, RESULTS) for entry in self._earlier(name))
        holding = {line.input: text for text, line in earlier.items() if self._holds(line)}
        kept = {name: earlier[text] for name, text in holding.items()}
        if others := [text for text, line in earlier.items() if holding.get(line.input) != text]:
            self._write(SUPERSEDED, earlier)  # first all of them, so that a kill between these writes loses none
        self._write(RESULTS, holding.values())
        if others:
            self._write(SUPERSEDED, others)
        else:
            (self._home.root / SUPERSEDED).unlink(missing_ok=True)
        for line in kept.values():
            self._count(line)
        self._kept = len(kept)
        self._queue.waiting.extend(name for name in self._paths if name not in kept)
        with (self._home.root / RESULTS).open("ab", buffering=0) as self._file:
            yield

    def _write(self, name: str, lines: Iterable[bytes]) -> None:
        self._home.write(name, b"".join(text + b"\n" for text in lines))

    def _earlier(self, name: str) -> Iterator[tuple[bytes, Line]]:
        """The last line may have been cut off. Any other that is not ours means that the file is someone else's."""
        path = self._home.root / name
        *whole, last = (self._home.read(name) if path.exists() else b"").split(b"\n")
        if not last.startswith(b'{"input"'[: len(last)]) or _is_json(last):
            whole.append(last)
        for text in filter(bytes.strip, whole):
            try:
                msgspec.json.decode(text, type=_Signed)
                yield text, msgspec.json.decode(text, type=Line)
            except (msgspec.MsgspecError, UnicodeError) as error:
                raise InputError(f"{path} is not from an earlier batch, so it was left alone.") from error

    def _holds(self, line: Line) -> bool:
        with suppress(InputError, OSError):
            return line.input in self._paths and self._job_for(line.input).digest == line.digest
        return False

    def feed(self) -> None:
        with closing(self._queue) as queue:
            while queue.waiting or queue.in_flight:
                queue.step(0.5)

    def _job_or_error(self, name: str) -> Job | None:
        try:
            return self._job_for(name)
        except (InputError, OSError) as error:
            self._record(Line(input=name, error=str(error)))
            return None

    def _give_up(self, name: str, reason: str) -> None:
        self._unfinished[name] = reason
        if len(self._unfinished) >= ATTEMPTS and len(self._rewards) == self._kept:  # nothing works at all
            self._unfinished |= dict.fromkeys(self._queue.waiting, reason)
            self._queue.waiting.clear()

    def _record(self, line: Line) -> None:
        try:
            rest = msgspec.json.encode(line) + b"\n"
            while rest:  # a disk that fills up takes a part, and refuses only the next write
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            raise InputError(f"Cannot write {self._home.root / RESULTS}: {error.strerror}.") from error
        self._count(line)
        if self._progress:
            self._progress("Scored", line.input, len(self._rewards) - self._kept, len(self._paths) - self._kept)

    def _count(self, line: Line) -> None:
        self._rewards[line.input] = line.reward
        self._errors += line.error is not None
        if line.missing:
            self._missing[line.input] = line.missing[0]

    def summary(self) -> Summary:
        rewards = self._rewards.values()
        return Summary(
            results=self._home.root / RESULTS,
            inputs=len(self._paths),
            resumed=self._kept,
            errors=self._errors,
            mean_reward=round(sum(rewards) / len(rewards), 4) if rewards else None,
            unfinished=self._unfinished,
            missing=self._missing,
        )
