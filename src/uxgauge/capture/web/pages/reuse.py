"""Takes the facts of pages that have not changed from earlier runs, and leaves what later runs need to do so."""

from contextlib import suppress
from dataclasses import dataclass

from playwright.async_api import Browser

from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.capture.web.pages.asking import Asking
from uxgauge.capture.web.pages.conditions import conditions, installation
from uxgauge.capture.web.pages.facts import ANY_PORT, Files, PageFacts, moved, shows_secret
from uxgauge.capture.web.pages.stored import Record, encoded_record, read_record, record_path
from uxgauge.config.effort import Effort
from uxgauge.config.plan import Scenario
from uxgauge.model.errors import InputError
from uxgauge.runfolder import RunFolder


@dataclass(frozen=True)
class Unchanged:
    facts: PageFacts
    folder: RunFolder
    record: Record

    def files(self, session: CaptureSession) -> Files | None:
        """None if the page must be measured after all, given the pages that came before it."""
        files = self.record.files_in(self.folder) if self.facts.follows(session.claimed) else None
        return None if files is None or shows_secret(files, session.secrets) else files


class Reuse:
    def __init__(self, browser: Browser, effort: Effort) -> None:
        self._earlier = [RunFolder(each) for each in effort.earlier]
        self._unfinished = RunFolder(effort.unfinished) if effort.unfinished else None
        self.installed = installation(browser)
        self._asking = Asking()
        self._known: dict[Scenario, Unchanged | None] = {}

    def forget(self) -> None:
        """Call it once the app's data or the login may have changed."""
        self._asking.forget()
        self._known.clear()

    async def unchanged(self, session: CaptureSession, scenario: Scenario, *, is_found: bool) -> Unchanged | None:
        if scenario not in self._known:
            self._known[scenario] = await self._check(session, scenario, is_found=is_found)
        return self._known[scenario]

    async def _check(self, session: CaptureSession, scenario: Scenario, *, is_found: bool) -> Unchanged | None:
        now = conditions(session, scenario, self.installed, is_found=is_found) if self._earlier else None
        for folder in self._earlier if now else ():
            record = read_record(folder, scenario)
            if record and record.conditions == now and record.has_its_sources(session.project):
                facts = moved(record.facts, ANY_PORT, session.served_origin(scenario))
                if await self._asking.is_unchanged(session, scenario, facts.asked or ()):
                    return Unchanged(facts, folder, record)
        return None

    def keep(
        self, session: CaptureSession, scenario: Scenario, facts: PageFacts, files: Files, *, is_new: bool
    ) -> None:
        """For a page whose files are in the session's folder. They are read from there unless they are given."""
        own = facts.asked and conditions(session, scenario, self.installed, is_found=facts.loaded is not None)
        if not own:
            return
        files = files or facts.read_files(session.folder)
        if (record := encoded_record(session, scenario, facts, files, own)) is None:
            return
        session.folder.write(record_path(scenario), record)
        if self._unfinished and is_new:
            with suppress(InputError):  # the run itself needs no copy
                for path, data in (*files.items(), (record_path(scenario), record)):
                    self._unfinished.write(path, data)
