"""The source look-up and `fix` name the declaration that the browser really uses."""

import shutil

import pytest

import uxgauge
from audits import AT_REST, HEAD, PAGES, ids_in
from tabs import in_tabs
from uxgauge.capture.web.probes.style_tree import read_style_tree
from uxgauge.model.screen import Cell
from uxgauge.readers.run import read_layout, read_manifest
from uxgauge.repair.colors import parsed
from uxgauge.repair.tree import Tree
from uxgauge.runfolder import RunFolder

CASES = sorted(ids_in("cascade", "pale"))


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    shutil.copy(PAGES / "cascade.html", (site := tmp_path_factory.mktemp("site")) / "index.html")
    return uxgauge.fix(
        site, out=tmp_path_factory.mktemp("run"), devices=["400x800@1"], perf=False, keyboard=False, **AT_REST
    )


@pytest.fixture(scope="module")
def tree(fixed):
    (cell,) = read_manifest(folder := RunFolder(fixed.folder)).cells
    return Tree(cell.cell, read_layout(folder, cell.screen).style_trees[0])


@pytest.mark.parametrize("name", CASES)
def test_both_name_the_colour_that_is_shown(fixed, tree, name):
    (node,) = tree.named(f"#{name}")
    defect = next(each for each in fixed.audit.report.defects if each.rule == "low-contrast" and name in each.locator)
    looked_up = [each.value for each in defect.sources if each.decides == "color"][-1]
    assert parsed(node.declared("color")) == parsed(looked_up) == node.color() != (0, 0, 0, 1)


def test_the_cases_are_mended_and_a_rule_keeps_its_conditions(fixed):
    locators = {each.id: each.locator for each in fixed.audit.report.defects}
    mended = {locators[name] for each in fixed.fixes.fixes for name in each.defects}
    # A sheet that has its scope from its place is beaten only by force.
    assert {f"#{name}" for name in CASES} - mended == {"#pale-own-scope"}
    css = " ".join((fixed.folder / "fixes.css").read_text().split())
    assert "@container box (min-width: 100px) { #pale-container { color:" in css
    assert "@scope (.near) to (.hole) { .scoped { color:" in css
    assert "@scope {" not in css  # in another sheet, it would have another scope


def test_a_logical_property_and_a_reset_compete_too(tree):
    (logical,), (reset,) = tree.named("#logical"), tree.named("#reset")
    assert (logical.declared("padding-top"), logical.declared("width", "inline-size")) == ("", "50%")
    assert reset.winner("color") is None


def test_any_part_of_an_outline_can_take_the_focus_ring_away(tree):
    (link,) = tree.named("#no-ring")
    assert (link.focus_outline.declaration.property, link.focus_outline.declaration.value) == ("outline-width", "0px")
    assert link.declared("outline-width") == "1px"


def test_sheets_of_other_sites_and_imports_take_part_and_the_page_is_left_as_it_was(site, other_site):
    css = {"Content-Type": "text/css"}
    other_site["/far.css"] = 200, css, "@container (min-width: 1px) { #far { color: red } }"
    site["/near.css"] = 200, css, "#near { color: green !important }"
    site["/"] = (
        f"{HEAD}<style>@import 'near.css' layer(base) supports(display: grid) screen;"
        "body { container-type: inline-size } p { color: blue } #near { color: blue !important }</style>"
        f"<link rel=stylesheet href={other_site.url('/far.css')}><p id=far>Far</p><p id=near>Near</p>"
    )

    async def read(tab):
        return await read_style_tree(tab), await tab.page.evaluate("document.adoptedStyleSheets.length")

    ((facts, left_behind),) = in_tabs([site.url()], read)
    far, near = (Tree(Cell("", ""), facts).named(name)[0].winner("color").declaration for name in ("#far", "#near"))
    assert (far.value, near.value, left_behind) == ("red", "green", 0)
    assert near.conditions == ("@supports (display: grid)", "@media screen", "@layer base")
