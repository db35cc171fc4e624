"""Runs axe-core in every frame, in our isolated world."""

import asyncio
import hashlib
import json
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from playwright.async_api import Error

from uxgauge import runfolder
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.browser.protocol.world import World
from uxgauge.capture.web.loading.alike import first_like
from uxgauge.capture.web.page.scripts import Script, source_of
from uxgauge.capture.web.probes import accessibility_tree, ignored
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject, new_mark
from uxgauge.model.evidence import Violation
from uxgauge.model.text import well_formed
from uxgauge.model.urls import public_url, with_public_urls, without_loopback, without_random_ids, without_tokens
from uxgauge.model.wording import one_line, shortened
from uxgauge.readers.axe import violations_in
from uxgauge.runfolder import StoredCell

_AXE_CORE = Path(runfolder.__file__).with_name("vendor") / "axe-core" / "axe.min.js"
_JS = Script.beside(__file__, _AXE_CORE)
_INPUTS = Script(Path(__file__).with_name("axe_inputs.js"))
_MARK = re.compile(r"data-[0-9a-f]{12}=")
FRAME_SECONDS = 20
MANY_ELEMENTS = 10_000
"""axe leaves about 12 KB of garbage for each element. Past this, freeing it before the snapshot is worth its time."""
MOST_OF_A_LOOK = 50
"""On such a page, axe checks the contrast of so many texts that have the same colours, font and ancestors."""
_VALUE = re.compile(r'(\s(?:value|content|nonce|data-[\w-]*(?:token|key|secret|csrf|auth|session)[\w-]*)=")[^"]*')
_VIEWPORT = re.compile(r'<meta\b[^<>]*\bname="viewport"[^<>]*>')
_QUERY_IN_SELECTOR = re.compile(r'\[(href|src|srcset|action)="([^"?]*)\?[^"]*"\]')
_ESCAPED_DIGIT = re.compile(r"\\+3(\d) ")
_URL_ATTRIBUTE = re.compile(r'(\s(?:href|src|srcset|poster|action|formaction)=")([^"?]*)[^"]*')


def axe_version() -> str:
    """From the banner that opens the file: ``/*! axe v4.1.0``."""
    return source_of(_AXE_CORE).split(maxsplit=3)[2].removeprefix("v")


class AxeRun(Struct, frozen=True):
    report: dict[str, Any]
    violations: list[Violation]
    mark: str
    """The attribute that holds, on each failing node, its places in ``violations``."""


NOT_RUN = AxeRun({"violations": []}, [], "")
"""The artifact for a moment at which no rule needs axe."""


async def preload(subject: Subject) -> None:
    """Loading axe takes a while, which can be spent when there is something else to wait for."""
    if first_like(subject.plan.setups, subject.setup) == subject.setup:
        await (await subject.tab.main_world()).load(_JS)


async def _gather(subject: Subject) -> AxeRun:
    """A cell takes the results of the first one like it, if both show the same in the same colours."""
    setups, own = subject.plan.setups, subject.setup
    handover = subject.visit.session.checked if subject.visit and not subject.at_rest else None
    if handover is None or sum(first_like(setups, each) == first_like(setups, own) for each in setups) == 1:
        return await _run(subject)
    tab, inputs = subject.tab, await _inputs(subject)
    if (first := first_like(setups, own)) == own:
        run = await _run(subject)
        handover.give(own, (inputs, run, await tab.call(_INPUTS, "marks", run.mark)))
        return run
    theirs, run, marks = await handover.from_cell(first) or (None, NOT_RUN, ())
    if inputs is None or inputs != theirs:
        return await _run(subject)
    await tab.call(_INPUTS, "putMarks", run.mark, marks)
    return run


async def _inputs(subject: Subject) -> str | None:
    """A digest of all that axe reads. None where that cannot be told."""
    facts, tree = await subject.tab.call(_INPUTS, "facts"), await subject.get(accessibility_tree.PROBE)
    without_marks = _MARK.sub("", facts or "")
    return facts and hashlib.sha256(f"{without_marks}{tree.outline!r}".encode(errors="replace")).hexdigest()


async def _run(subject: Subject) -> AxeRun:
    mark = new_mark()
    context = {"exclude": [f"[{await subject.get(ignored.PROBE)}]"]}
    if subject.at_rest:
        await subject.tab.in_every_frame(_JS, "forState", subject.part)
    is_large = await subject.tab.call(_JS, "elements") > MANY_ELEMENTS
    if is_large and not subject.at_rest:
        await subject.tab.call(_JS, "sampleContrast", new_mark(), MOST_OF_A_LOOK)
    report, violations = await _Axe(subject.tab, subject.notes).run(mark, context)
    if is_large:
        await subject.tab.free_memory()
    return AxeRun(report, violations, mark)


def keep_report(subject: Subject, report: dict[str, Any], cell: StoredCell) -> StoredCell:
    subject.write_json(f"{runfolder.SNAPSHOTS}/axe-{subject.stem}.json", report)
    return cell


class _Axe:
    def __init__(self, tab: Tab, notes: list[str]) -> None:
        self._tab, self._notes = tab, notes
        self._by_id: dict[str, World] = {}

    async def run(self, mark: str, context: object) -> tuple[dict[str, Any], list[Violation]]:
        """axe's report, and its failing nodes. Each node gets its place in that list as the attribute ``mark``."""
        worlds = await self._tab.worlds()
        self._by_id = {world.frame_id: world for world in worlds}
        _, *others = await self._partials(worlds[0], context)
        report = _without_secrets(json.loads(await worlds[0].call(_JS, "finish", others)))
        targets = [node["target"] for result in report["violations"] for node in result["nodes"]]
        by_frame = defaultdict(list)
        for number, (*frames, selector) in enumerate(targets):
            by_frame[json.dumps(frames)].append((number, selector))
        for path, numbered in by_frame.items():
            with suppress(KeyError):
                world = worlds[0]
                for selector in json.loads(path):
                    world = await self._world_in(world, selector)
                await world.call(_JS, "mark", mark, numbered)
                for number, selector in numbered:
                    if _has_random_id(selector):
                        targets[number][-1] = await world.call(_JS, "position", selector)
        for node in (node for result in report["violations"] for node in result["nodes"]):
            node["target"] = _public_target(node["target"])
        return report, [node for result in report["violations"] for node in violations_in(result)]

    async def _world_in(self, outer: World, selector: object) -> World:
        return self._by_id[await outer.frame_of(_JS, "element", selector) or ""]

    async def _partials(self, world: World, context: object) -> list[str | None]:
        """This frame's partial result and those of the frames in it, depth first, with None for one that failed."""
        frames = await world.call(_JS, "frames", context)
        partials: list[str | None] = [await world.call(_JS, "run", context)]
        for frame in frames:
            selector = frame["frameSelector"]
            try:
                async with asyncio.timeout(FRAME_SECONDS):
                    partials += await self._partials(await self._world_in(world, selector), frame["frameContext"])
            except (Error, KeyError, TimeoutError):
                partials.append(None)
                source = without_loopback(public_url(await world.call(_JS, "source", selector)))
                self._notes.append(f"Skipped the frame {shortened(source or str(selector), 120)}: it did not load.")
        return partials


def _has_random_id(selector: object) -> bool:
    """Such a selector would give another finding in each cell and each run."""
    plain = _ESCAPED_DIGIT.sub(r"\1", str(selector))
    return without_random_ids(plain) != plain


def _public_target(target: Any) -> Any:
    """The selectors without the queries of their URLs, and without a port that changes from run to run."""
    if isinstance(target, list):
        return [_public_target(step) for step in target]
    return one_line(without_loopback(with_public_urls(_QUERY_IN_SELECTOR.sub(r'[\1^="\2"]', target))))


def _public_attribute(found: re.Match[str]) -> str:
    return found[1] + without_tokens(found[2])


def _without_secrets(value: Any) -> Any:
    """axe quotes the page's markup, where field values and the queries of URLs can be secrets."""
    if isinstance(value, dict):
        return {
            key: item if key == "target" or key == "helpUrl" else _without_secrets(item) for key, item in value.items()
        }
    if isinstance(value, list):
        return [_without_secrets(item) for item in value]
    if isinstance(value, str):
        quotes_markup = "<" in value and not _VIEWPORT.fullmatch(value)
        markup = _URL_ATTRIBUTE.sub(_public_attribute, _VALUE.sub(r"\1…", value)) if quotes_markup else value
        return well_formed(without_loopback(with_public_urls(markup)))
    return value


PROBE = Probe(
    phase=Phase.READS,
    gather=_gather,
    keep=lambda subject, run, cell: keep_report(subject, run.report, cell),
    holds_for="markup",
)
