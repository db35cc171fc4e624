"""Short ways to audit a page and to ask about the result."""

import os
import re
import socket
from pathlib import Path

import psutil

import uxgauge

PAGES = Path(__file__).parent / "browser" / "pages"
HEAD = '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">'
HEAD += "<title>T</title>"
AT_REST = {"explore": False, "variants": False}


def audit(*targets, out, **options):
    return uxgauge.audit(*targets, out=out, **{"devices": ["iPhone SE"], "perf": False, **AT_REST, **options})


def cell_of(run, scenario):
    return next(cell for cell in run.report.cells if cell.scenario == scenario)


def result_of(cell, scorer):
    return next(result for result in cell.categories if result.name == scorer)


def defects_of(cell, *rules):
    return [each for result in cell.categories for each in result.defects if not rules or each.rule in rules]


def ids_with(cell, *rules):
    """The ``id`` attributes of the elements that have a defect of these rules, or else their locators."""
    return {(re.findall(r"#([\w-]+)", each.locator) or [each.locator])[-1] for each in defects_of(cell, *rules)}


def ids_in(page, prefix):
    return set(re.findall(rf"""id=["']({prefix}-[a-z-]+)["']""", (PAGES / f"{page}.html").read_text(encoding="utf-8")))


def audit_config(folder, config, **options):
    (folder / "uxgauge.toml").write_text(config, encoding="utf-8")
    return audit(folder / "uxgauge.toml", out=folder / "run", **options)


def flows_of(cell):
    return {flow["name"]: flow for flow in result_of(cell, "interaction_cost").evidence["flows"]}


def stored_text(run):
    """Everything in a run folder but its pictures."""
    files = (path for path in run.folder.rglob("*") if path.is_file() and path.suffix != ".png")
    return "\n".join(path.read_text(encoding="utf-8") for path in files)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def worker_processes():
    """Those of this process's pool that are alive."""
    children = (each for each in psutil.process_iter(["ppid", "cmdline"]) if each.info["ppid"] == os.getpid())
    return [each for each in children if "spawn_main" in " ".join(each.info["cmdline"] or ())]
