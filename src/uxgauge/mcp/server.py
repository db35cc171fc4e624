"""The five tools. Their docstrings and the descriptions of their arguments are what an agent reads."""

import asyncio
import inspect
import threading
from collections.abc import Callable
from importlib.metadata import version
from itertools import count
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from uxgauge.api import Progress
from uxgauge.api.reporting import held_back_in, shown_run
from uxgauge.api.topics import find_topic, rule_topics
from uxgauge.api.workbench import TRIAL, Workbench
from uxgauge.config.plan import DEFAULT_TIMEOUT
from uxgauge.mcp.answers import NOTICE, as_data, in_brief, list_of_causes
from uxgauge.model.errors import InputError, MeasureError, UxgaugeError
from uxgauge.model.wording import shortened
from uxgauge.readers.run import read_manifest
from uxgauge.report.closeup import closeup, find_defect, marked_crop
from uxgauge.report.pages import hint
from uxgauge.runfolder import RunFolder

T = TypeVar("T")
LONGEST_ERROR = 2000
INSTRUCTIONS = (
    "uxgauge measures a UI in a real browser. Call audit, then show for a defect's picture and source lines, and "
    "try_css to prove a change before you make it. After you edit, audit again with baseline set to the first run, "
    f"and keep the edit only if it passed. Fix `broken` first, then `fault`; `advice` is optional. {NOTICE}"
)

RunName = Annotated[str, Field(description="An answer's `run`, a reward.json, `latest` or `previous`.", min_length=1)]
AllowRemoval = Annotated[bool, Field(description="Content that the base has was removed on purpose.")]


class Tools:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    async def audit(
        self,
        context: Context,
        target: Annotated[
            str | None, Field(description="A URL, an HTML file, a folder or a config. By default, ./uxgauge.toml.")
        ] = None,
        baseline: Annotated[str | None, Field(description="An earlier `run` on the same devices, or `latest`.")] = None,
        devices: Annotated[
            list[str] | None,
            Field(description='Such as "iPhone 17", "Desktop" or "800x600". One is quickest. By default, four cells.'),
        ] = None,
        themes: list[Literal["light", "dark"]] | None = None,
        widths: Annotated[
            bool | str | None, Field(description="Sweep 320-1440 px, or MIN-MAX. By default, only without `devices`.")
        ] = None,
        keyboard: bool = True,
        explore: Annotated[bool | None, Field(description="Use its controls, as by default. False is quicker.")] = None,
        variants: Annotated[bool | None, Field(description="Try other data, text and themes, as by default.")] = None,
        perf: Annotated[bool, Field(description="Take timings too, which vary from run to run.")] = False,
        crawl: Annotated[bool | None, Field(description="Measure the site's other pages too.")] = None,
        max_pages: int | None = None,
        offline: Annotated[bool, Field(description="Block every host but the target's.")] = False,
        timeout: Annotated[float, Field(description="The seconds that a page may take to load.")] = DEFAULT_TIMEOUT,
        allow_removal: AllowRemoval = False,
    ) -> str:
        """Measure a page or an app. Gives its reward from 0 to 100 and the defects to fix first, in at most 4 KB.

        With a baseline, it gives the verdict (better, worse or unchanged) and only the defects that are new or worse.
        """

        def work(progress: Progress) -> str:
            run = self._bench.audit(
                [target] if target else [],
                baseline=baseline,
                allow_removal=allow_removal,
                progress=progress,
                devices=devices or (),
                themes=themes or (),
                widths=widths,
                keyboard=keyboard,
                explore=explore,
                variants=variants,
                perf=perf,
                crawl=crawl,
                max_pages=max_pages,
                offline=offline,
                timeout=timeout,
            )
            manifest = read_manifest(RunFolder(run.folder))
            left_out = "" if baseline else hint(manifest.unmeasured, *_AS_ARGUMENTS)
            return in_brief(run.report, run.comparison, str(run.folder), left_out, held_back=manifest.held_back)

        return await _in_thread(context, work)

    async def compare(
        self,
        context: Context,
        base: RunName = "previous",
        candidate: RunName = "latest",
        allow_removal: AllowRemoval = False,
    ) -> str:
        """Say whether one stored run is better or worse than another, and which defects are new. It loads no page."""

        def work(_: Progress) -> str:
            after, comparison = self._bench.compare(base, candidate, allow_removal=allow_removal)
            return in_brief(after.report, comparison, str(after.name), held_back=held_back_in(after.folder))

        return await _in_thread(context, work)

    async def show(
        self,
        context: Context,
        defect: Annotated[str | None, Field(description="A defect's `id`, or a rule for its first defect.")] = None,
        run: Annotated[str, Field(description=f"An answer's `run`; `{TRIAL}` is the last try_css.")] = "latest",
        offset: Annotated[int, Field(description="Without `defect`: how many rows to pass over.", ge=0)] = 0,
    ) -> list[str | Image]:
        """Show one defect: a crop with its place outlined, its source files and lines, and the elements that share it.

        Without `defect`, list all that is worth fixing, which includes what an audit's answer omitted.
        """

        def work(_: Progress) -> list[str | Image]:
            results = self._bench.results(run)
            if defect is None:
                return [list_of_causes(results.report, offset)]
            found, cause = find_defect(results.report, defect)
            pictures = shown_run(results).pictures
            crops = [Image(data=marked_crop(results.report, found, pictures), format="png")] if pictures else []
            return [as_data(closeup(found, cause)), *crops]

        return await _in_thread(context, work)

    async def explain(
        self,
        context: Context,
        rule: Annotated[str | None, Field(description="A rule such as low-contrast, a scorer or a check.")] = None,
    ) -> str:
        """Explain a rule: its standard, its thresholds, what passes and how to fix it. Without one, list the rules."""

        def work(_: Progress) -> str:
            if rule is None:
                return msgspec.json.encode({each.id: each.level for each in rule_topics()}).decode()
            return msgspec.json.encode(find_topic(rule, self._bench.scorer_folders)).decode()

        return await _in_thread(context, work)

    async def try_css(
        self,
        context: Context,
        css: Annotated[str, Field(description="It comes after the page's own sheets.", pattern=r"\S")],
        run: Annotated[str, Field(description="An audit that this server has made.")] = "latest",
        cell: Annotated[str | None, Field(description="A defect's `cell`, to try only that one: quicker.")] = None,
    ) -> str:
        """Load an audited app with some CSS added, and give the verdict against its audit. It changes no file.

        The answer counts the defects that are `fixed`, and lists those that are new or worse. Trials do not add up.
        """

        def work(progress: Progress) -> str:
            trial = self._bench.try_css(css, run, cell=cell, progress=progress)
            return in_brief(trial.report, trial.comparison, TRIAL)

        return await _in_thread(context, work)


_AS_ARGUMENTS = ("crawl: true", 'themes: ["light", "dark"]')


async def _in_thread(context: Context, work: Callable[[Progress], T]) -> T:
    """The server goes on answering meanwhile. A call that the client cancels ends at its next cell."""
    loop, steps, ended = asyncio.get_running_loop(), count(1), threading.Event()

    def progress(stage: str, what: str, done: int, total: int) -> None:
        if ended.is_set():
            raise InputError("The call was cancelled.")
        asyncio.run_coroutine_threadsafe(context.report_progress(next(steps), message=f"{stage} a cell"), loop)

    try:
        return await asyncio.to_thread(work, progress)
    except MeasureError as error:
        raise ToolError(as_data({"error": shortened(str(error), LONGEST_ERROR)})) from error
    except (UxgaugeError, OSError) as error:
        raise ToolError(shortened(str(error), LONGEST_ERROR)) from error
    finally:
        ended.set()


class _Server(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], *rest: Any, **named: Any) -> Any:
        """The SDK passes over an unknown argument, so a misspelt one would measure something else in silence."""
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := arguments.keys() - known):
                raise ToolError(f"{name} has no argument {shortened(min(unknown), 60)!r}. It takes {', '.join(known)}.")
        return await super().call_tool(name, arguments, *rest, **named)


def server_for(bench: Workbench) -> MCPServer:
    server = _Server("uxgauge", instructions=INSTRUCTIONS, version=version("uxgauge"), log_level="WARNING")
    tools = Tools(bench)
    for tool in (tools.audit, tools.compare, tools.show, tools.explain, tools.try_css):
        loads_pages = tool in (tools.audit, tools.try_css)
        hints = ToolAnnotations(read_only_hint=not loads_pages, open_world_hint=loads_pages)
        server.add_tool(tool, description=inspect.getdoc(tool), annotations=hints, structured_output=False)
    return server
