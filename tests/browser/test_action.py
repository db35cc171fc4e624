"""The GitHub Action, on a repository and against a stand-in for GitHub that the tests set up."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import github_stand_in as github
from audits import HEAD, free_port
from uxgauge.action.auditing import audit
from uxgauge.action.base import base_of, checked_out, git
from uxgauge.action.publishing import publish

PAGE = HEAD + '<main><h1>Your parcels</h1><p style="color: {color}">::error::$(touch ran) @ada</p>'
ARGS = "--device 320x240@1 --no-keyboard --offline"
BUILD = 'test -z "${UXGAUGE_INPUTS_TOKEN:-}"\nmkdir dist\ncp page.html dist/index.html'
BUILD += '\ntest "${LD_LIBRARY_PATH##*:}" = "$RUNNER_TEMP/tools/lib"\necho ::add-mask::hunter2'


def commit(repository, *arguments, command="commit"):
    git(repository, "add", ".")
    git(repository, "-c", "user.name=A", "-c", "user.email=a@example.com", command, "-m", "A change", *arguments)
    return git(repository, "rev-parse", "HEAD")


@pytest.fixture
def pull_request(tmp_path):
    """A shallow checkout of the merge, and its event, whose base lags behind the branch."""
    (page := tmp_path / "origin" / "my app" / "page.html").parent.mkdir(parents=True)
    git(origin := tmp_path / "origin", "init", "-b", "main")
    empty = commit(origin, "--allow-empty")
    (origin / "dist").mkdir()
    for namesake in ("page.html", "dist/index.html"):
        (origin / namesake).write_text("<p>Another app", encoding="utf-8")
    page.write_text(PAGE.format(color="#222"), encoding="utf-8")
    base = commit(origin)
    git(origin, "switch", "-c", "feature")
    page.write_text(PAGE.format(color="#bbb"), encoding="utf-8")
    head = commit(origin)
    git(origin, "switch", "-c", "merge", "main")
    commit(origin, "--no-ff", "feature", command="merge")
    git(tmp_path, "clone", "--depth=1", origin.as_uri(), "workspace")
    return {"pull_request": {"number": 7, "base": {"sha": empty}, "head": {"sha": head}}, "tip": base}


@pytest.fixture
def server():
    with github.api() as server:
        yield server


@pytest.fixture
def step(tmp_path, server, monkeypatch):
    """Runs one of the action's commands in this process."""

    def run(command, event, **inputs):
        variables = github.runner_variables(tmp_path, tmp_path / "workspace", server, event)
        for name, value in (
            variables | {f"UXGAUGE_INPUTS_{key.upper()}": each for key, each in inputs.items()}
        ).items():
            monkeypatch.setenv(name, str(value))
        command()

    return run


def test_a_pull_request_that_pales_a_text_fails_with_a_comment(pull_request, server, tmp_path):
    variables = github.runner_variables(tmp_path, tmp_path / "workspace", server, pull_request)
    inputs = {"target": "dist", "build": BUILD, "working-directory": "my app", "args": ARGS, "token": "workflow-token"}
    code, log = github.run_action(variables, inputs)
    outputs, summary = github.outputs_in(tmp_path), (tmp_path / "summary").read_text(encoding="utf-8")
    assert (code, outputs.get("verdict")) == (1, "worse"), log
    assert summary.startswith("## uxgauge: the gate fails\n\n[Download the report, with pictures](https://github.ex")
    assert f"| Base | {pull_request['tip'][:7]} |" in summary
    assert [each["body"] for each in server.comments] == [f"<!-- uxgauge: uxgauge -->\n{summary}"]
    assert "The gate fails" in Path(outputs["report"]).read_text(encoding="utf-8")
    results = json.loads(Path(outputs["sarif"]).read_bytes())["runs"][0]["results"]
    (pale,) = (each for each in results if each["ruleId"] == "low-contrast")
    assert pale["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].startswith("my%20app/")
    obeyed = re.sub(r"(?s)::stop-commands::(\w+)\n.*?\n::\1::\n", "", log).splitlines()
    assert all(re.match("$|::(group|endgroup|add-mask|error title=uxgauge)::", line) for line in obeyed), log
    assert obeyed.count("::add-mask::hunter2") == 2
    assert list(tmp_path.rglob("ran")) == []
    assert len(git(tmp_path / "workspace", "worktree", "list").splitlines()) == 1


def test_a_base_that_cannot_be_measured_is_named_and_the_other_gates_hold(pull_request, step, tmp_path, capsys):
    empty = pull_request["pull_request"]["base"]["sha"]
    step(audit, pull_request, target="my app/page.html", base=empty, args=f"{ARGS} --fail-on fault")
    outputs = github.outputs_in(tmp_path)
    summary = Path(outputs["folder"], "summary.md").read_text(encoding="utf-8")
    assert (outputs["exit-code"], "verdict" in outputs) == ("1", False)
    assert summary.startswith("## uxgauge: the gate fails, at ")
    assert all(f"{empty[:7]}, could not be measured" in text for text in (summary, capsys.readouterr().out))
    assert "give those commands as" in summary


def test_the_head_reuses_a_page_that_the_base_had(pull_request, step, tmp_path, capsys):
    step(audit, pull_request, target="my app/page.html", base="HEAD", args=ARGS)
    assert (github.outputs_in(tmp_path)["exit-code"], capsys.readouterr().out.count("1 of 1 page is unchanged")) == (
        "0",
        1,
    )


@pytest.mark.parametrize(
    ("inputs", "code", "said"),
    [
        ({"args": "--no-such-flag"}, "2", "Cannot read `args`"),
        ({"args": "--device 'iPhone"}, "2", "No closing quotation"),
        ({"args": "--json"}, "2", "takes the flags for capture, scoring and speed"),
        ({"base": "gone"}, "2", "Cannot get the base, gone"),
        ({"target": "http://127.0.0.1:1"}, "2", "the same site for both commits"),
        ({"working_directory": "nowhere"}, "2", "nowhere is not a folder"),
        ({"build": "false\ntrue"}, "3", "The build of the head ended with exit code 1"),
    ],
)
def test_what_keeps_it_from_measuring_fails(pull_request, step, tmp_path, capsys, inputs, code, said):
    step(audit, pull_request, **{"target": "dist"} | inputs)
    assert github.outputs_in(tmp_path)["exit-code"] == code
    assert said in capsys.readouterr().out.splitlines()[-1]


def with_config(workspace, url, name="uxgauge.toml"):
    """Commits a base and a paler head that both have a config without ``serve``."""
    (workspace / name).write_text(f'app.url = "{url}"', encoding="utf-8")
    for color in ("#222", "#bbb"):
        (workspace / "index.html").write_text(PAGE.format(color=color), encoding="utf-8")
        commit(workspace)


@pytest.mark.parametrize(
    ("name", "build"), [("uxgauge.toml", ""), ("uxgauge.toml", "true"), ("template", "cp template uxgauge.toml")]
)
def test_a_config_whose_server_is_not_the_builds_is_refused(pull_request, step, site, tmp_path, capsys, name, build):
    site["/"] = PAGE.format(color="#222")
    with_config(tmp_path / "workspace", site.url(), name)
    step(audit, pull_request, target="uxgauge.toml", base="HEAD~", build=build, args=ARGS)
    assert github.outputs_in(tmp_path)["exit-code"] == "2"
    assert "the same server for both commits" in capsys.readouterr().out.splitlines()[-1]


def test_a_server_that_the_build_starts_shows_each_commit(pull_request, step, tmp_path):
    with_config(tmp_path / "workspace", f"http://127.0.0.1:{(port := free_port())}")
    build = f"""'{sys.executable}' -m http.server -b 127.0.0.1 {port} >/dev/null 2>&1 &
    echo $! > server.pid
    until (: < /dev/tcp/127.0.0.1/{port}) 2>/dev/null; do kill -0 $!; sleep 0.1; done"""
    try:
        step(audit, pull_request, target="uxgauge.toml", base="HEAD~", build=build, args=ARGS)
    finally:
        subprocess.run(["kill", (tmp_path / "workspace" / "server.pid").read_text(encoding="utf-8").strip()])
    assert github.outputs_in(tmp_path)["verdict"] == "worse"


def test_a_runner_without_git_fails_with_a_summary(pull_request, step, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    step(audit, pull_request)
    outputs = github.outputs_in(tmp_path)
    assert outputs["exit-code"] == "3"
    assert "No such file" in Path(outputs["folder"], "summary.md").read_text(encoding="utf-8")


def test_the_base_has_its_own_commit_of_a_submodule(tmp_path):
    app, theme = tmp_path / "app", tmp_path / "theme"
    for folder in (app, theme):
        git(tmp_path, "init", folder.name)
    (theme / "site.css").write_text("old", encoding="utf-8")
    commit(theme)
    git(app, "-c", "protocol.file.allow=always", "submodule", "add", str(theme), "my theme")
    base = commit(app)
    (app / "my theme" / "site.css").write_text("new", encoding="utf-8")
    commit(app / "my theme")
    commit(app)
    with checked_out(base, app, tmp_path / "base") as folder:
        assert (folder / "my theme" / "site.css").read_text(encoding="utf-8") == "old"
    assert (folder.exists(), (app / "my theme" / "site.css").read_text(encoding="utf-8")) == (False, "new")


def test_the_base_of_each_event(pull_request, tmp_path):
    find = lambda event: base_of(event, tmp_path / "workspace")  # noqa: E731
    elsewhere = {"pull_request": {"head": {"sha": "1"}, "base": {"sha": "2"}}}
    events = pull_request, elsewhere, {"before": "3"}, {"merge_group": {"base_sha": "4"}}, {"before": "0" * 40}, {}
    assert list(map(find, events)) == [pull_request["tip"], "2", "3", "4", None, None]


@pytest.fixture
def published(step, tmp_path):
    def run(text, **inputs):
        (tmp_path / "summary.md").write_text(text, encoding="utf-8")
        defaults = {"folder": tmp_path, "name": "web", "comment": "true", "token": "workflow-token"}
        step(publish, {"pull_request": {"number": 7}}, **defaults | inputs)

    return run


@pytest.mark.parametrize("token", github.WRITERS)
def test_one_comment_is_kept_for_each_name_and_nobody_elses_is_changed(published, server, token):
    quoting = {"user": {"login": "bo", "type": "User"}, "body": "<!-- uxgauge: web -->\nCopied"}
    server.comments += [quoting | {"id": number} for number in range(100)]
    for text, name in (("First", "web"), ("Another app", "admin"), ("Zweite Prüfung", "web")):
        published(text, name=name, token=token)
    said = [each["body"].partition("\n")[2] for each in server.comments]
    assert said == ["Copied"] * 100 + ["Zweite Prüfung", "Another app"]


def test_without_the_right_or_the_wish_to_comment_there_is_still_a_summary(published, server, tmp_path, capsys):
    published("One. ", token="read-only")
    assert re.match("::warning .*403.*pull-requests: write", capsys.readouterr().out)
    published("Two.", comment="false")
    assert (server.comments, (tmp_path / "summary").read_text(encoding="utf-8")) == ([], "One. Two.")


def test_no_script_holds_an_expression_and_only_the_comment_gets_the_token():
    steps = github.ACTION["runs"]["steps"]
    assert not any("${{" in each.get("run", "") for each in steps)
    assert [each["name"] for each in steps if "token" in str(each)] == ["Write the summary and the comment"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_steps_and_the_workflow_in_the_docs(tmp_path):
    """It reads only workflows, so the action's steps and outputs are given to it as a job."""
    root, action = Path(__file__).parents[2], github.ACTION
    job = {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}
    job["outputs"] = {name: each["value"] for name, each in action["outputs"].items()}
    as_workflow = {"on": {"workflow_call": {"inputs": {name: {"type": "string"} for name in action["inputs"]}}}}
    examples = re.findall(r"(?s)```yaml\n(.*?)```", (root / "docs" / "github.md").read_text(encoding="utf-8"))
    for folder in (workflows := tmp_path / ".github" / "workflows", tmp_path / "tools" / "uxgauge", tmp_path / ".git"):
        folder.mkdir(parents=True)
    shutil.copy(root / "action.yml", tmp_path / "tools" / "uxgauge")
    for number, text in enumerate([yaml.safe_dump(as_workflow | {"jobs": {"steps": job}}), examples[0]]):
        (workflows / f"{number}.yml").write_text(text, encoding="utf-8")
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
