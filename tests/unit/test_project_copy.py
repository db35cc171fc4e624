"""Whatever a server does to the copy of a project, the project stays as it is."""

import os

import pytest

from uxgauge.capture import project_copy
from uxgauge.capture.project_copy import copy_project
from uxgauge.model.errors import MeasureError


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("old")


def test_no_file_and_no_link_leads_back_to_the_project(tmp_path):
    write(tmp_path, "app/src/a.css", "app/.env", "app/.git/HEAD", "app/run/reward.json", "shared/.vite/cache")
    (app := tmp_path / "app").joinpath("node_modules").symlink_to(tmp_path / "shared")
    (app / "absolute.css").symlink_to(app / "src/a.css")
    (app / "relative.css").symlink_to("src/a.css")
    os.mkfifo(app / "pipe")
    copy = copy_project(app, tmp_path / "scratch", without=[app / "run"])
    assert {each.name for each in copy.iterdir()} == {".env", "absolute.css", "node_modules", "relative.css", "src"}
    for name in ("absolute.css", "relative.css", "node_modules/.vite/cache", ".env"):
        (copy / name).write_text("new")
        assert (app / name).read_text() == "old"
    assert (copy / "src/a.css").read_text() == "new"


def test_a_package_is_copied_with_its_workspace(tmp_path):
    write(tmp_path / "repo", ".git/HEAD", "node_modules/kit/index.js", "packages/ui/a.css", "apps/web/index.html")
    (tmp_path / "repo/node_modules/ui").symlink_to("../packages/ui")
    copy = copy_project(tmp_path / "repo/apps/web", tmp_path / "scratch")
    assert copy == tmp_path / "scratch/repo/apps/web"
    assert (copy / "../../node_modules/ui/a.css").resolve() == tmp_path / "scratch/repo/packages/ui/a.css"


def test_a_project_that_is_too_large_is_not_copied(tmp_path, monkeypatch):
    write(tmp_path, "app/video.mp4")
    monkeypatch.setattr(project_copy, "MOST_BYTES", 2)
    with pytest.raises(MeasureError, match="at most"):
        copy_project(tmp_path / "app", tmp_path / "scratch")
    assert not (tmp_path / "scratch").exists()
