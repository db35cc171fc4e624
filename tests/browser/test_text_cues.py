"""Links, symbols, field edges and charts that are hard to make out, each reported once."""

import uxgauge
from audits import HEAD, audit, cell_of, ids_with

STYLE = """<style>body { font: 16px/2 sans-serif; color: #222 } p, ul { margin: 0 }
a { color: #1a3a7a; text-decoration: none }
#fine-arrow::after { content: "→" } input { display: block; height: 32px; margin: 8px 0; border: 1px solid #e2e2e2 }
button { width: 44px; height: 44px; border: 0; background: none; font: inherit }</style>"""
LINKS = {
    "bad-plain": "",
    "fine-line": "text-decoration: underline",
    "fine-border": "border-bottom: 1px dotted",
    "fine-bold": "font-weight: 600",
    "fine-shadow": "box-shadow: 0 1px 0",
    "fine-bright": "color: #0b72e8",
    "fine-arrow": "",
}
PAGE = (
    f"{HEAD}{STYLE}<main><h1>Parcels</h1>"
    + "".join(
        f'<p>Please read all of <a id="{id}" href="#{id}" style="{css}">the terms</a>.' for id, css in LINKS.items()
    )
    + """<ul><li><a id="bad-item" href="#a">How we pack glass and other fragile things</a> is new this week.
    <li><a id="fine-alone" href="#b">All guides</a></ul>
    <p>Please read <u><a id="fine-wrapped" href="#c">the terms</a></u> before you order.
    <p id="bad-pale" style="color: #aaa">Sent on <span>Monday</span></p>
    <button id="bad-x" aria-label="Remove" style="color: #bbb">X</button>
    <button id="bad-times" aria-label="Close" style="color: #bbb">&times;</button>
    <button id="fine-x" aria-label="Hide" style="color: #888">X</button>
    <button id="fine-thin" aria-label="Shut"><svg width="16" height="16" stroke="#8f9297" stroke-width="1.1">
    <path d="M3 3L13 13M13 3L3 13"/></svg></button>
    <input id="bad-empty" aria-label="Town"><input id="bad-hinted" aria-label="Postcode" placeholder="N1 9GU">"""
)


def test_each_is_found_once(site, tmp_path):
    site["/"] = PAGE
    run = audit(site.url(), out=tmp_path, keyboard=False)
    cell = cell_of(run, "index")
    assert ids_with(cell, "color-only-link") == {"bad-plain", "bad-item"}
    assert ids_with(cell, "low-contrast") == {"bad-pale"}
    assert ids_with(cell, "axe-color-contrast", "axe-link-in-text-block") == set()
    assert {each.check_id for each in run.findings.items} >= {"axe-color-contrast", "axe-link-in-text-block"}
    marks = {each.locator: each.level for each in run.report.defects if each.rule == "low-contrast-control"}
    assert marks == dict.fromkeys(["#bad-x", "#bad-times", "#bad-empty", "#bad-hinted"], "fault")


def chart(color):
    bars = "".join(f'<rect x="{40 * n}" y="{60 - 15 * n}" width="30" height="{20 + 15 * n}"/>' for n in range(1, 5))
    drawing = f'<svg width="240" height="110" role="img" aria-label="Sales chart"><g fill="{color}">{bars}</g>'
    return f'{HEAD}<main><h1>Sales</h1>{drawing}<text x="40" y="98">2025</text></svg><button>Export</button></main>'


def test_a_chart_that_fades_into_the_page_is_lost_and_another_colour_is_not(tmp_path):
    colors = {"base": "#036", "faded": "#f4f6f8", "green": "#163"}
    with uxgauge.Gauge(devices=["320x480@1"], keyboard=False) as gauge:
        for name, color in colors.items():
            gauge.score(html=chart(color), out=tmp_path / name)
    base, faded, green = (tmp_path / name for name in colors)
    assert "lost-content" in {each.rule for each in uxgauge.compare(base, faded).failures}
    assert uxgauge.compare(base, green).passed
