"""The five tools. Their docstrings and the descriptions of their arguments are what an agent reads."""

import asyncio
import inspect
import json
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any, Literal, cast

import msgspec
from mcp.server.mcpserver import Context, Image, ListRoots, MCPServer, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ListRootsResult, ToolAnnotations
from msgspec.structs import replace
from pydantic import Field

from uxgauge.api import CaptureOptions, Progress
from uxgauge.api.reporting import held_back_in, shown_run
from uxgauge.api.topics import find_topic, rule_topics
from uxgauge.api.workbench import TRIAL, Workbench
from uxgauge.config.load import DEFAULT_NAME
from uxgauge.config.plan import DEFAULT_TIMEOUT, Plan
from uxgauge.mcp.answers import NOTICE, as_data, collected, in_brief, list_of_causes
from uxgauge.mcp.roots import Roots
from uxgauge.mcp.scenario import with_scenario
from uxgauge.mcp.workplace import LONGEST_ERROR, Workplace
from uxgauge.model.errors import UxgaugeError
from uxgauge.model.wording import shortened
from uxgauge.readers.run import read_manifest
from uxgauge.report.closeup import closeup, find_defect, marked_crop
from uxgauge.report.pages import hint
from uxgauge.runfolder import RunFolder

ROOTS_SECONDS = 10
"""A call may take so much longer than its work is waited for, since the client is first asked for its roots."""
_RECENT = ("latest", "previous", TRIAL)
"""What these name depends on the work before them, so they wait their turn."""
INSTRUCTIONS = (
    "uxgauge measures a UI in a real browser. Call audit, then show for a defect's picture and source lines, and "
    "try_css to prove a change before you make it. After you edit, audit again with baseline set to the first run, "
    f"and keep the edit only if it passed. Fix `broken` first, then `fault`; `advice` is optional. {NOTICE}"
)

_STEPS = (
    'What to do before measuring, such as opening a dialog: [{"tap": "Settings"}, {"fill": "Name", "with": "Ada"}]. '
    "Each has one of tap, hover, fill, select, press, scroll and wait. A target is an accessible name or css=SELECTOR. "
    "What they send really reaches the app."
)
_MOCKS = (
    'Replies by URL pattern: {"**/api/orders": {"json": []}, "**/api/user": {"status": 500}, "**/api/all": "all.json"}.'
    " A file is one of the project's."
)
_ATTACH = (
    "The DevTools port or URL of a running Chromium. Its open tab is measured as it stands and left so; "
    "a URL as `target` picks the tab. It takes no steps, mocks or devices."
)

RunName = Annotated[str, Field(description="An answer's `run`, a reward.json, `latest` or `previous`.", min_length=1)]
AllowRemoval = Annotated[bool, Field(description="Content that the base has was removed on purpose.")]


def _roots(context: Context) -> ListRoots | ListRootsResult:
    """They are asked for at each call, since the user may have opened another project."""
    can_list = context.client_capabilities and context.client_capabilities.roots is not None
    return ListRoots() if can_list and not cast(_Server, context.mcp_server).place.given else ListRootsResult(roots=[])


Listed = Annotated[ListRootsResult, Resolve(_roots)]


class Tools:
    def __init__(self, place: Workplace) -> None:
        self._place = place

    async def audit(
        self,
        context: Context,
        listed: Listed,
        target: Annotated[
            str | None, Field(description="A URL, an HTML file, a folder or a config. By default, ./uxgauge.toml.")
        ] = None,
        steps: Annotated[list[dict[str, Any]] | None, Field(description=_STEPS)] = None,
        mocks: Annotated[dict[str, str | dict[str, Any]] | None, Field(description=_MOCKS)] = None,
        attach: Annotated[str | None, Field(description=_ATTACH)] = None,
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
        stop: Annotated[bool, Field(description="Only end the work that is still running.")] = False,
    ) -> str:
        """Measure a page or an app. Gives its reward from 0 to 100 and the defects to fix first, in at most 4 KB.

        With a baseline, it gives the verdict (better, worse or unchanged) and only the defects that are new or worse.
        If the answer's `status` is `running`, call it again with the same arguments to collect the result.
        """

        if stop:
            return json.dumps({"stopped": self._place.jobs.stop()})
        options = CaptureOptions(
            attach=attach,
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

        def work(bench: Workbench, roots: Roots, progress: Progress) -> str:
            def confined(plan: Plan) -> Plan:
                roots.check_plan(plan)
                plan = with_scenario(plan, steps or [], mocks or {}, roots, self._place.scratch)
                return replace(plan, within=roots.folders)

            if target or (attach is None and (roots.folders[0] / DEFAULT_NAME).exists()):
                roots.check_config(target or DEFAULT_NAME)
            if baseline:
                roots.check_run(baseline)
            run = bench.audit(
                [target] if target else [],
                baseline=baseline,
                allow_removal=allow_removal,
                progress=progress,
                adjusted=confined,
                **options,
            )
            manifest = read_manifest(RunFolder(run.folder))
            left_out = "" if baseline else hint(manifest.unmeasured, *_AS_ARGUMENTS)
            return in_brief(run.report, run.comparison, str(run.folder), left_out, held_back=manifest.held_back)

        call = {"tool": "audit", "given": (target, steps, mocks, baseline, allow_removal, options)}
        return collected(*await self._place.answer(context, listed, call, work, in_turn=True))

    async def compare(
        self,
        context: Context,
        listed: Listed,
        base: RunName = "previous",
        candidate: RunName = "latest",
        allow_removal: AllowRemoval = False,
    ) -> str:
        """Say whether one stored run is better or worse than another, and which defects are new. It loads no page."""

        def work(bench: Workbench, roots: Roots, _: Progress) -> str:
            roots.check_run(base)
            roots.check_run(candidate)
            after, comparison = bench.compare(base, candidate, allow_removal=allow_removal)
            return in_brief(after.report, comparison, str(after.name), held_back=held_back_in(after.folder))

        call, in_turn = {"tool": "compare", "given": (base, candidate, allow_removal)}, {base, candidate} & {*_RECENT}
        return collected(*await self._place.answer(context, listed, call, work, in_turn=bool(in_turn), only_reads=True))

    async def show(
        self,
        context: Context,
        listed: Listed,
        defect: Annotated[str | None, Field(description="A defect's `id`, or a rule for its first defect.")] = None,
        run: Annotated[str, Field(description=f"An answer's `run`; `{TRIAL}` is the last try_css.")] = "latest",
        offset: Annotated[int, Field(description="Without `defect`: how many rows to pass over.", ge=0)] = 0,
    ) -> list[str | Image]:
        """Show one defect: a crop with its place outlined, its source files and lines, and the elements that share it.

        Without `defect`, list all that is worth fixing, which includes what an audit's answer omitted.
        """

        def work(bench: Workbench, roots: Roots, _: Progress) -> list[str | Image]:
            roots.check_run(run)
            results = bench.results(run)
            if defect is None:
                return [list_of_causes(results.report, offset)]
            found, cause = find_defect(results.report, defect)
            pictures = shown_run(results).pictures
            crops = [Image(data=marked_crop(results.report, found, pictures), format="png")] if pictures else []
            return [as_data(closeup(found, cause)), *crops]

        call = {"tool": "show", "given": (defect, run, offset)}
        shown, _ = await self._place.answer(context, listed, call, work, in_turn=run in _RECENT, only_reads=True)
        return [shown] if isinstance(shown, str) else shown

    async def explain(
        self,
        rule: Annotated[str | None, Field(description="A rule such as low-contrast, a scorer or a check.")] = None,
    ) -> str:
        """Explain a rule: its standard, its thresholds, what passes and how to fix it. Without one, list the rules."""
        if rule is None:
            return msgspec.json.encode({each.id: each.level for each in rule_topics()}).decode()
        try:
            return msgspec.json.encode(find_topic(rule, self._place.bench.scorer_folders)).decode()
        except UxgaugeError as error:
            raise ToolError(shortened(str(error), LONGEST_ERROR)) from error

    async def try_css(
        self,
        context: Context,
        listed: Listed,
        css: Annotated[str, Field(description="It comes after the page's own sheets.", pattern=r"\S")],
        run: Annotated[str, Field(description="An audit that this server has made.")] = "latest",
        cell: Annotated[str | None, Field(description="A defect's `cell`, to try only that one: quicker.")] = None,
    ) -> str:
        """Load an audited app with some CSS added, and give the verdict against its audit. It changes no file.

        The answer counts the defects that are `fixed`, and lists those that are new or worse. Trials do not add up.
        """

        def work(bench: Workbench, _: Roots, progress: Progress) -> str:
            trial = bench.try_css(css, run, cell=cell, progress=progress)
            return in_brief(trial.report, trial.comparison, TRIAL)

        call = {"tool": "try_css", "given": (css, run, cell)}
        return collected(*await self._place.answer(context, listed, call, work, in_turn=True))


_AS_ARGUMENTS = ("crawl: true", 'themes: ["light", "dark"]')


class _Server(MCPServer):
    place: Workplace

    async def call_tool(self, name: str, arguments: dict[str, Any], *rest: Any, **named: Any) -> Any:
        """The SDK passes over an unknown argument, so a misspelt one would measure something else in silence."""
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := arguments.keys() - known):
                raise ToolError(f"{name} has no argument {shortened(min(unknown), 60)!r}. It takes {', '.join(known)}.")
        try:
            async with asyncio.timeout(self.place.patience + ROOTS_SECONDS):
                return await super().call_tool(name, arguments, *rest, **named)
        except TimeoutError:
            raise ToolError("The client was slow to name its roots. Call again, or start with --project.") from None


def server_for(place: Workplace, *, allow_serve: bool) -> MCPServer:
    server = _Server("uxgauge", instructions=INSTRUCTIONS, version=version("uxgauge"), log_level="WARNING")
    server.place, tools = place, Tools(place)
    reads = ToolAnnotations(read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False)
    # Steps and a login really act on the app. A trial is answered from the audit's replies, but may start `serve`.
    acts = ToolAnnotations(read_only_hint=False, destructive_hint=True, idempotent_hint=False, open_world_hint=True)
    loads = acts.model_copy(update={"destructive_hint": allow_serve, "idempotent_hint": not allow_serve})
    hints: dict[Callable[..., Any], ToolAnnotations] = {
        tools.audit: acts,
        tools.compare: reads,
        tools.show: reads,
        tools.explain: reads,
        tools.try_css: loads,
    }
    for tool, own in hints.items():
        server.add_tool(tool, description=inspect.getdoc(tool), annotations=own, structured_output=False)
    return server
