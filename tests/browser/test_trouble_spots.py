"""The quick search for trouble spots points at whatever the rules of the sweep find on the whole layout."""

from audits import HEAD, PAGES
from tabs import in_tabs
from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Subject
from uxgauge.capture.web.states.trouble_spots import find_trouble_spots
from uxgauge.config.plan import Plan
from uxgauge.model.element import Element
from uxgauge.model.screen import Cell
from uxgauge.rules.catalog import swept_rules
from uxgauge.rules.samples import likely_hits
from uxgauge.runfolder import RunFolder

KINDS = {rule.id: rule.trouble_spot for rule in swept_rules()}

NAMES = ("clipping", "dialog", "layers", "meant", "shell", "sight", "wide", "wide-rtl", "widths")
NEAR_THE_LIMITS = """<style>body { font: 16px/1.5 monospace } div { margin: 16px 0 }</style>
<div style="font-size: 40px; width: calc(5ch - 6px); border: 1px solid">Large</div>
<div style="width: 9ch; word-break: break-all"><img style="width: 6ch; height: 1ch" src="data:,x" alt="">Parsley</div>
<div style="width: calc(5ch - 5px); overflow: hidden">Basil</div>
<div><input value="Rosemary" style="font: inherit; width: 2.5em; padding: 0"></div>
<div style="line-height: 0.55; width: 6ch">Thyme creeps</div>
<div style="width: 394px">Two pixels too wide</div>"""


def test_whatever_the_rules_find_the_script_points_at(tmp_path):
    (limits := tmp_path / "limits.html").write_text(HEAD + NEAR_THE_LIMITS)

    async def compare(tab):
        plan = Plan(scenarios=(), setups=(tab.setup,))
        subject = Subject(tab=tab, plan=plan, folder=RunFolder(tmp_path), secrets=Secrets(), cell=Cell("", ""))
        spots = (await find_trouble_spots(await tab.worlds())).values()
        found = []
        for (rule, _), hit in likely_hits((await subject.get(layout.PROBE)).layout, swept_rules()).items():
            is_local = isinstance(hit.where, Element) and KINDS[rule] != "wide"
            boxes = [each.box for each in spots if each.kind == KINDS[rule]]
            is_seen = any(not is_local or box & (hit.box or hit.where.box) for box in boxes)
            found.append((rule, is_seen, f"{tab.page.url}: {hit.message}"))
        return found

    urls = [limits.as_uri(), *((PAGES / f"{name}.html").as_uri() for name in NAMES)]
    found = [each for page in in_tabs(urls, compare) for each in page]
    assert [what for _, is_seen, what in found if not is_seen] == []
    assert {rule for rule, _, _ in found} == set(KINDS)
