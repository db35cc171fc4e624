"""The keyboard on widgets that scripts run. In keyboard_widgets.html, an element's id says what is wrong with it."""

import json

import pytest

import uxgauge
from audits import HEAD, PAGES, audit, audit_config, cell_of, defects_of, ids_in, ids_with

RULES = ("invisible-focus", "obscured-focus", "keyboard-trap", "unreachable-control", "focus-order", "dialog-focus")
QUICK = {"devices": ["600x600@1"], "widths": False, "sources": False}


def test_only_what_no_key_shows_or_reaches_is_faulted(tmp_path):
    (cell,) = audit(PAGES / "keyboard_widgets.html", out=tmp_path, **QUICK).report.cells
    found = {rule: ids for rule in RULES if (ids := ids_with(cell, rule))}
    assert found == {
        "invisible-focus": ids_in("keyboard_widgets", "unseen"),
        "unreachable-control": ids_in("keyboard_widgets", "lost"),
    }


def test_a_cover_that_goes_away_or_can_be_dismissed_passes(tmp_path):
    covers = {
        "timed": ("", "Saved<script>setTimeout(() => cover.remove(), 8000)</script>"),
        "escaped": ("", "Tip<script>onkeyup = ({ key }) => { if (key === 'Escape') cover.remove() }</script>"),
        "toast": ("role=status", "Saved <button>Dismiss</button>"),
        "banner": ("", "We use cookies, <span role=status>3</span> in all <button>Accept</button>"),
        "lasting": ("role=status", "You are offline"),
    }
    for name, (role, content) in covers.items():
        (tmp_path / f"{name}.html").write_text(
            f"{HEAD}<p style='margin: 550px 0 900px'><a href=#a>Terms</a></p><div id=cover {role} "
            f"style='position: fixed; inset: auto 0 0; height: 90px; background: #eee'>{content}</div>"
        )
    done = audit(*(tmp_path / f"{name}.html" for name in covers), out=tmp_path / "run", **QUICK)
    found = [(name, each.rule) for name in covers for each in defects_of(cell_of(done, name), *RULES)]
    assert found == [("banner", "obscured-focus"), ("lasting", "obscured-focus")]


POPUPS = """<style>[tabindex] { outline: 0 } .pop { position: absolute; top: 90px; left: 8px; background: #eee }
a { display: block }</style><a href=#a>Home</a><button onclick="menu.hidden = false; menu.focus()">Menu</button>
<button onclick="panel.hidden = false">Panel</button>
<div id=menu class=pop role=menu aria-label=Edit tabindex=-1 hidden onkeydown="event.preventDefault()">
<div role=menuitem tabindex=-1>Cut</div><div role=menuitem tabindex=-1>Copy</div></div>
<div id=panel class=pop hidden><a href=#1>One</a><a href=#2>Two</a></div><a href=#b>Next</a>
<button onclick="list.hidden = false">List</button><button onclick="note.hidden = false; ok.focus()">Note</button>
<style>.dim { position: fixed; inset: 0; padding: 200px; background: #0008 } .dim > * { background: #fff }</style>
<div id=list class=dim hidden><div role=listbox aria-label=Size style="height: 200px"><button role=option>S</button>
</div></div><div id=note class=dim hidden onfocusout="setTimeout(() => (this.hidden = !this.matches(':focus-within')))">
<div role=dialog aria-label=Note style="height: 200px"><button id=ok>OK</button></div></div>"""


def test_an_open_popup_is_not_held_to_the_rules_of_the_page_or_of_a_dialog(tmp_path):
    (tmp_path / "index.html").write_text(HEAD + POPUPS)
    scenarios = "".join(
        f'scenarios.{name}.steps = [{{ tap = "{name}" }}]\n' for name in ("Menu", "Panel", "List", "Note")
    )
    done = audit_config(tmp_path, f'app.folder = "."\n{scenarios}', **QUICK)
    assert [defects_of(cell, *RULES) for cell in done.report.cells] == [[]] * 4


LATE = """<style>input { opacity: 0 } span { border: 2px solid #ccc; transition: 9s } .on { border-color: blue }</style>
<span id=box><input id=shown readonly aria-label=Branch></span><p><span>
<input id=unseen class=plain readonly aria-label=Size></span></p><script>
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => box.classList.toggle("on", shown.matches(":focus"));
shown.onfocus = shown.onblur = () => setTimeout(() => port2.postMessage(0), 10);</script>"""


def test_a_wrapper_may_show_the_focus_of_its_transparent_input_a_task_later(tmp_path):
    (tmp_path / "index.html").write_text(HEAD + LATE)
    (cell,) = audit(tmp_path / "index.html", out=tmp_path / "run", **QUICK).report.cells
    assert [each.rule for each in defects_of(cell, *RULES)] == ["invisible-focus"]
    assert "unseen" in ids_with(cell, "invisible-focus")


WAKING = """<button onclick="ask.hidden = false; no.focus()">Ask</button>
<div id=ask hidden style="position: fixed; inset: 0; padding: 200px; background: #0008">
<div role=dialog aria-label=Sure style="height: 200px; background: #fff"><button id=no>No</button>
<button id=yes>Yes</button></div></div><script>
let byKey = false;
onkeydown = (event) => {
  const [edge, other] = event.shiftKey ? [no, yes] : [yes, no];
  if (byKey && event.key === "Tab" && event.target === edge) event.preventDefault(), other.focus();
  byKey = true;
};</script>"""


def test_a_trap_that_wakes_with_the_first_key_does_not_leak(tmp_path):
    (tmp_path / "index.html").write_text(HEAD + WAKING)
    done = audit_config(tmp_path, 'app.folder = "."\nscenarios.ask.steps = [{ tap = "Ask" }]', **QUICK)
    assert [defects_of(cell, *RULES) for cell in done.report.cells] == [[]]


LOOKING = """<div><div class=item tabindex=0 role=group aria-label=Start>Start</div>
<div class=item id=card tabindex=-1 style="cursor: pointer"><p><b><i><button tabindex=-1>Pin</button></i></b></div>
<form><div class=item id=row tabindex=-1><p><b><i><button tabindex=-1>Drop</button></i></b></div></form>
<div class=item id=note tabindex=-1><p><b><i><button id=lost tabindex=-1>Edit</button></i></b></div></div><script>
const items = [...document.querySelectorAll(".item")];
onkeydown = ({ key, target }) => {
  if (key === "ArrowDown") items[items.indexOf(target) + 1]?.focus();
  if (key === "Tab") return;
  fetch(`/heard/${key}/${target.id}`);
  fetch("/save", { method: "POST" });
};</script>"""


@pytest.mark.parametrize("allow_writes", [False, True])
def test_enter_goes_only_to_a_group_and_no_other_key_is_pressed_without_the_guard(site, tmp_path, allow_writes):
    site["/"] = HEAD + LOOKING
    (cell,) = audit(site.url(), out=tmp_path, allow_writes=allow_writes, **QUICK).report.cells
    heard = {each.partition("/heard/")[2] for each in site.seen} - {""}
    assert not site.writes
    assert ids_with(cell, "unreachable-control") == (set() if allow_writes else {"lost"})
    assert not heard if allow_writes else {each for each in heard if each.startswith("Enter")} == {"Enter/note"}


def test_what_an_earlier_probe_could_not_see_is_not_new(tmp_path):
    (page := tmp_path / "index.html").write_text(
        f"{HEAD}<h1>Menu</h1><div style='height: 0; padding: 6px; overflow: hidden'><a href=#a>Shut</a></div>"
    )
    base, now = (audit(page, out=tmp_path / name, **QUICK) for name in ("base", "now"))
    (stored,) = base.folder.glob("screens/*-keyboard.json")
    facts = json.loads(stored.read_text())
    for stop in facts["stops"]:
        del stop["indicator"]
    found = {}
    for method in (1, 2):
        stored.write_text(json.dumps(facts | {"method": method}))
        uxgauge.score(base.folder)
        changes = uxgauge.compare(base.folder, now.folder).defects
        found[method] = [each.rule for each in changes.new], [each.rule for each in changes.newly_checked]
    assert found == {1: ([], ["invisible-focus"]), 2: (["invisible-focus"], [])}


WAYS_OUT = """<style>.dim { position: fixed; inset: 0; padding: 150px; background: #0008 }
.dim > * { height: 300px; background: #fff }</style>
<div><button onclick="two.hidden = false">Two</button><button onclick="keyed.hidden = false">Keyed</button>
<button onclick="stuck.hidden = false">Stuck</button><button onclick="list.hidden = false">List</button></div>
<div id=list role=list aria-modal=true hidden style="position: absolute; background: #eee">
<a role=listitem href=#a>Print</a></div>
<div id=two class=dim style="background: none" hidden><div><button tabindex=-1 aria-label=Close></button>
<p><button>Keep</button><button>Remove</button></div></div>
<div id=keyed class=dim hidden><div role=dialog><button tabindex=-1><svg width=9 height=9></svg></button>
<p><button>Remove</button><p><button id=lost-more tabindex=-1>More</button></div></div>
<div id=stuck class=dim hidden><div role=dialog><button id=lost-close tabindex=-1>Close</button>
<p><button>Remove</button></div></div>
<script>onkeydown = ({ key }) => { if (key === "Escape") keyed.hidden = true }</script>"""


def test_a_close_button_needs_no_focus_beside_another_way_out_and_a_list_is_no_dialog(tmp_path):
    (tmp_path / "index.html").write_text(HEAD + WAYS_OUT)
    names = ("Two", "Keyed", "Stuck", "List")
    scenarios = "".join(f'scenarios.{name}.steps = [{{ tap = "{name}" }}]\n' for name in names)
    cells = audit_config(tmp_path, f'app.folder = "."\n{scenarios}', **QUICK).report.cells
    assert [ids_with(cell, "unreachable-control") for cell in cells] == [set(), {"lost-more"}, {"lost-close"}, set()]
    assert [bool(defects_of(cell, "dialog-focus")) for cell in cells] == [False, True, True, False]


def test_a_stop_under_a_clear_box_is_in_sight(tmp_path):
    (tmp_path / "index.html").write_text(
        f"{HEAD}<div tabindex=0 style='height: 26px; outline: 0'>The path</div>"
        "<div style='position: relative; margin-top: -26px; padding-top: 26px'><p>The tree</div>"
    )
    (cell,) = audit(tmp_path / "index.html", out=tmp_path / "run", **QUICK).report.cells
    assert [each.cause for each in defects_of(cell, *RULES)] == ["indicator"]
