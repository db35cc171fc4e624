"""Logs in once, and keeps what every later tab needs to be logged in too."""

from dataclasses import replace as with_fields
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from uxgauge.capture.web.loading.scenario_setup import LoginState
from uxgauge.capture.web.loading.visit import CaptureSession, visit
from uxgauge.config.plan import Login
from uxgauge.model.errors import InputError, MeasureError, StepFailed
from uxgauge.model.urls import host_of, origin_of
from uxgauge.readers.text import read_json

_NAME = "login"


async def log_in(session: CaptureSession, login: Login, *, anew: bool = False) -> LoginState:
    """A trial plays the first run's login back, unless ``anew``."""
    logged_in = _given_state(session, login)
    if not login.form.steps:
        return logged_in
    is_live = anew or session.recordings.get(login.form.source, _NAME) is None
    plan = replace(session.plan, is_trial=False) if is_live else session.plan
    session = with_fields(session, plan=plan, login=logged_in)
    async with visit(session, plan.setups[0], login.form, session.tape_for(login.form, _NAME, has_steps=True)) as here:
        try:
            await here.loader.open(session.url_of(login.form), at_rest=False)
            here.tab.guard.begin_steps()
            await here.steps.take(login.form.steps, expect=login.form.expect)
            await here.loader.rest()
        except StepFailed as error:
            raise MeasureError(f"The login failed: {error}.") from error
        except MeasureError as error:
            raise MeasureError(f"The login failed. {error}") from error
        if not login.form.expect and await here.loader.asks_for_password():
            raise MeasureError("The login failed: the page still asks for a password. Check the name and the password.")
        await here.learn_secrets()
        page = here.tab.page
        entries = await page.evaluate("Object.entries(sessionStorage)")
        state = dict(await page.context.storage_state(indexed_db=True))
        return replace(logged_in, state=state, session_storage=(origin_of(page.url), entries) if entries else None)


def _given_state(session: CaptureSession, login: Login) -> LoginState:
    """The stored state and the headers. A browser takes a Cookie header only as cookies."""
    url = session.addresses[login.form.source]
    state = _read_state(login.storage_state) if login.storage_state else {"cookies": [], "origins": []}
    headers = []
    for name, value in login.headers:
        if name.lower() != "cookie":
            session.secrets.add_header(value)
            headers.append((name, value))
            continue
        for cookie, _, content in (pair.strip().partition("=") for pair in value.split(";") if pair.strip()):
            session.secrets.add(content)
            state["cookies"].append({"name": cookie, "value": content, "domain": host_of(url), "path": "/"})
    session.secrets.add_state(state)
    return LoginState(origin=origin_of(url), headers=tuple(headers), state=state)


def _read_state(path: Path) -> dict[str, Any]:
    state: dict[str, Any] = {"cookies": [], "origins": []}
    state |= read_json(path, dict[str, list[dict[str, Any]]])
    whole = all({"name", "value"} <= cookie.keys() for cookie in state["cookies"])
    if not (whole and (state["cookies"] or state["origins"])):
        raise InputError(f"{path} is not a storage state of Playwright's, or holds no cookies and no origins.")
    return state
