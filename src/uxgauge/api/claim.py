"""Keeps two processes from writing into one run folder at once."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from uxgauge import runfolder
from uxgauge.api.drafts import Draft, JudgedBy, drafted, place_of
from uxgauge.config.targets import Target
from uxgauge.transaction import claimed, recover
from uxgauge.upgrade.files import holds_replaced_run


def recover_run(folder: Target | None) -> None:
    """Puts back the run that a killed process was replacing, before any part of it is read."""
    if folder is not None:
        recover(Path(folder))


@contextmanager
def claimed_run(out: Target | None) -> Iterator[None]:
    """Claims the folder for a new run. Without ``out``, each run has a name of its own and needs no claim."""
    if out is None:
        yield
        return
    with claimed(root := runfolder.destination(out, "")):
        for draft in root.glob(f"{runfolder.STAGING}*"):  # left by processes that were killed
            if not holds_replaced_run(draft):
                shutil.rmtree(draft, ignore_errors=True)
        yield


@contextmanager
def claimed_draft(out: Target | None, baseline: object = None, reference: object = None) -> Iterator[Draft]:
    """A folder in which to make the run for ``out``. The baseline and the reference are kept from being replaced."""
    with claimed_run(out), drafted(out, JudgedBy(place_of(baseline), place_of(reference))) as draft:
        yield draft
