"""Finds the commit that a change is made on, and checks it out beside the head."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from uxgauge.model.errors import InputError

_SUBMODULE = "160000 "
"""Its mode in a tree."""


def git(repository: Path, *arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=repository, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise InputError(f"`git {arguments[0]}` failed: {done.stderr.strip()}")
    return done.stdout.strip()


def base_of(event: Any, repository: Path) -> str | None:
    """None where the event has none, as a branch's first push or a scheduled run."""
    if request := event.get("pull_request"):
        # A pull request is checked out as a merge into the branch's present tip, which the event may lag behind.
        header = git(repository, "cat-file", "commit", "HEAD").partition("\n\n")[0]
        parents = [line.split()[1] for line in header.splitlines() if line.startswith("parent ")]
        return parents[0] if parents[1:] == [request["head"]["sha"]] else str(request["base"]["sha"])
    before = event.get("merge_group", {}).get("base_sha") or event.get("before") or ""
    return before if before.strip("0") else None


def fetched(revision: str, repository: Path) -> str:
    """Its commit. One that the checkout has already needs no credentials."""
    try:
        return git(repository, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except InputError:
        is_shallow = git(repository, "rev-parse", "--is-shallow-repository") == "true"
    try:
        git(repository, "fetch", "--no-tags", *["--depth=1"] * is_shallow, "--end-of-options", "origin", revision)
    except InputError as error:
        raise InputError(f"Cannot get the base, {revision}. Check out with `fetch-depth: 0`. {error}") from error
    return git(repository, "rev-parse", "FETCH_HEAD^{commit}")


@contextmanager
def checked_out(commit: str, repository: Path, folder: Path) -> Iterator[Path]:
    """With those of its submodules that the head has checked out, each at the base's own commit."""
    git(repository, "worktree", "add", "--detach", str(folder), commit)
    try:
        with ExitStack() as stack:
            for entry in git(repository, "ls-tree", "-r", "-z", commit).split("\0"):
                facts, _, path = entry.partition("\t")
                if facts.startswith(_SUBMODULE) and (repository / path / ".git").exists():
                    own = fetched(facts.split()[2], repository / path)
                    stack.enter_context(checked_out(own, repository / path, folder / path))
            yield folder
    finally:
        git(repository, "worktree", "remove", "--force", str(folder))
