"""Stands in for xcrun, axe, idb, peekaboo, open and log, and replays their documented output.

The folder in STAND_IN holds the state, each screen's picture and tree, and the log of calls.
"""

import json
import os
import shutil
import sys
from pathlib import Path

HOME = Path(os.environ["STAND_IN"])
tool, *arguments = sys.argv[1:]
state = json.loads((HOME / "state.json").read_text())
with (HOME / "calls").open("a") as file:
    print(tool, *arguments, *(f"{k}={v}" for k, v in os.environ.items() if k.startswith("SIMCTL_")), file=file)


def end(code=0, out="", error="", **changes):
    (HOME / "state.json").write_text(json.dumps(state | changes))
    print(out if isinstance(out, str) else json.dumps(out))
    print(error, file=sys.stderr)
    sys.exit(code)


def tree():
    return json.loads((HOME / f"{state['screen']}.json").read_text())


def simctl(verb, *rest):
    if verb == "list":
        device = {"udid": "U-1", "name": "iPhone 17", "state": state["listed"], "isAvailable": True}
        end(out={"devices": {"com.apple.CoreSimulator.SimRuntime.iOS-26-0": [device]}})
    if verb == "boot" and state["booted"]:
        end(149, error="Unable to boot device in current state: Booted")
    if verb in ("boot", "shutdown"):
        end(booted=verb == "boot")
    if verb == "ui":
        end(**{rest[1]: rest[2]}) if rest[2:] else end(out=state[rest[1]])
    if verb == "launch":
        end(out=f"{rest[2]}: 4242", screen=0, running=not state.get("crashes"))
    if verb == "terminate":
        end(0 if state["running"] else 3, running=False, screen="home")
    if verb == "io":
        shutil.copy(f"{HOME}/{state['screen']}.png", rest[2])
    if verb == "spawn":
        end(out={"eventMessage": "Unhandled error: no session", "senderImagePath": "/A.app/A"})
    end()


def peekaboo(verb, *rest):
    if verb == "permissions":
        granted = [
            {"name": name, "isGranted": name not in state.get("denied", ())}
            for name in ("Screen Recording", "Accessibility")
        ]
        end(out={"success": True, "data": {"permissions": granted}})
    if not state["running"]:
        end(1, {"success": False, "error": {"code": "APP_NOT_FOUND", "message": "Application not found"}})
    if verb == "window":
        end(out={"success": True, "data": {"windows": [{"bounds": {"x": 300, "y": 50, "width": 402, "height": 874}}]}})
    if verb == "see":
        shutil.copy(f"{HOME}/{state['screen']}.png", rest[rest.index("--path") + 1])
        elements = [
            {"id": f"elem_{at}", "role": node["type"].lower(), "label": node["AXLabel"], "is_actionable": True}
            | {"bounds": node["frame"] | {"x": node["frame"]["x"] + 300, "y": node["frame"]["y"] + 50}}
            for at, node in enumerate(tree()[1:])
        ]
        end(out={"success": True, "data": {"snapshot_id": "S-1", "ui_elements": elements}})
    end(out={"success": True}, running=verb != "app", screen=state["screen"] + ("elem_7" in rest))


if tool == "xcrun":
    simctl(*arguments[1:])
if tool == "peekaboo":
    peekaboo(*arguments)
if tool == "open":
    end(screen=0, running=True)
verb = arguments[tool == "idb"]
if verb.startswith("describe"):
    end(out=[{"type": "Application", "AXFrame": "{{0, 0}, {0, 0}}"}] if state.get("stuck") else tree())
end(screen=state["screen"] + 1) if verb == "tap" and int(arguments[-1]) > 700 else end()
