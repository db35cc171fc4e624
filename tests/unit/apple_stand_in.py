"""Stands in for xcrun, axe, idb, peekaboo, open and log, and answers as their docs and their source say.

The folder in STAND_IN holds the state, each screen's picture and tree, and the log of calls.
"""

import json
import os
import shutil
import sys
from itertools import pairwise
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


def refuse(message):
    end(1, {"success": False, "error": {"code": "VALIDATION_ERROR", "message": message}})


def apps():
    own = {"pid": state.get("pid", 4242), "name": state.get("name", "Parcels"), "bundle_id": "com.example.parcels"}
    return [*state.get("others", ()), *[own] * state["running"]]


def addressed(options):
    """Version 3 takes any app whose name holds the one given."""
    name = options.get("--app", "\0").lower()
    found = [each for each in apps() if str(each["pid"]) == options.get("--pid") or name == each["name"].lower()]
    found = found or [each for each in apps() if name in each["name"].lower() and state["peekaboo"] == 3]
    return found[0] if found else refuse("Application not found")


def element(at, node):
    """A field's label is its value. Static text is "other"."""
    roles = {"Button": ("button", "button"), "SecureTextField": ("textField", "secure text field")}
    role, said = roles.get(node["type"], ("other", "text"))
    label = "hunter2" if role == "textField" else node["AXLabel"]
    fields = {"id": f"elem_{at}", "role": role, "role_description": said, "label": label, "is_actionable": True}
    if role != "other":
        fields["description"] = node["AXLabel"]
    if state["peekaboo"] == 4:
        fields |= {"ax_role": f"AX{node['type']}", "value": label, "is_actionable": role == "button"}
    return fields | {"bounds": node["frame"] | {"x": node["frame"]["x"] + 300, "y": node["frame"]["y"] + 50}}


def check_input(verb, rest, options):
    is_old, keys = state["peekaboo"] == 3, rest[0]
    knows_foreground = not is_old or (state.get("minor", 2) >= 3 and verb != "scroll")
    if ("--foreground" in rest) != knows_foreground or (verb == "hotkey" and not is_old):
        refuse("Unknown command or option")
    if verb == "press" and ((len(keys) == 1 or "+" in keys) and is_old):
        refuse(f"Cannot press {keys}")
    if verb == "press" and "," in keys:
        refuse(f"Invalid chord {keys}")
    if "--snapshot" in options and options["--snapshot"] == state.get("spent") and not is_old:
        refuse("The snapshot is stale")


def peekaboo(verb, *rest):
    options = dict(pairwise(rest))
    if verb == "--version":
        end(out=f"Peekaboo {state['peekaboo']}.{state.get('minor', 2)}.0 (main/1234567)")
    if verb == "permissions":
        granted = [
            {"name": name, "isGranted": name not in state.get("denied", ())}
            for name in ("Screen Recording", "Accessibility")
        ]
        end(out={"success": True, "data": {"permissions": granted}})
    if (verb, rest[0]) == ("app", "list"):
        end(out={"success": True, "data": {"count": len(apps()), "apps": apps()}})
    app = None if verb == "click" else addressed(options)
    if verb == "app":
        others = state.get("others", [])
        left = {"others": [each for each in others if each != app]} if app in others else {"running": False}
        end(out={"success": True}, **left)
    if verb == "window":
        end(out={"success": True, "data": {"windows": [{"bounds": {"x": 300, "y": 50, "width": 402, "height": 874}}]}})
    if verb == "see":
        shutil.copy(f"{HOME}/{state['screen']}.png", options["--path"])
        seen, elements = state.get("seen", 0) + 1, [element(*each) for each in enumerate(tree()[1:])]
        data = {"snapshot_id": f"S-{seen}", "ui_elements": elements}
        if int(os.environ.get("PEEKABOO_AX_MAX_DEPTH", 12)) < state.get("depth", 20) and "minor" in state:
            data["truncation"] = {"max_depth_reached": True}
        end(out={"success": True, "data": data}, seen=seen)
    check_input(verb, rest, options)
    end(out={"success": True}, screen=state["screen"] + ("elem_7" in rest), spent=options.get("--snapshot"))


if tool == "xcrun":
    simctl(*arguments[1:])
if tool == "peekaboo":
    peekaboo(*arguments)
if tool == "open":
    end() if state.get("crashes") else end(screen=0, running=True)
if arguments == ["--version"]:
    end(out=state["axe"])
if "--tap-style" in arguments and state["axe"] < "1.7":
    end(64, error="Error: Unknown option '--tap-style'")
verb = arguments[tool == "idb"]
if verb.startswith("describe"):
    end(out=[{"type": "Application", "AXFrame": "{{0, 0}, {0, 0}}"}] if state.get("stuck") else tree())
end(screen=state["screen"] + 1) if verb == "tap" and int(arguments[-1]) > 700 else end()
