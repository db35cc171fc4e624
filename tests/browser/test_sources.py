import base64
import json
import re
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from msgspec.structs import replace

import uxgauge
from audits import AT_REST, HEAD
from uxgauge.runfolder import RunFolder

PAGE = Path(__file__).with_name("pages") / "sources"
OPTIONS = {"devices": ["iPhone 17"], "perf": False, **AT_REST}
RULES = {
    "shorthand": "tiny-text",
    "small": "small-target",
    "no-ring": "invisible-focus",
    "clipped": "clipped-text",
    "swept": "horizontal-overflow",
}


def marked_lines():
    lines = {}
    for file in sorted(PAGE.iterdir()):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            for name in mark[1].split() if (mark := re.search(r"(?:/\*|<!--) ([a-z -]+) (?:\*/|-->)$", line)) else ():
                lines.setdefault(name, set()).add((file.name, number))
    return lines


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    project = shutil.copytree(PAGE, tmp_path_factory.mktemp("sources") / "site")
    sheet = project / "site.css"
    sheet.write_bytes(b"\xef\xbb\xbf" + sheet.read_bytes().replace(b"\n", b"\r\n"))
    return uxgauge.audit(project, widths="350-410", out=project.parent / "run", **OPTIONS)


def defect(report, name):
    rule = RULES.get(name, "low-contrast")
    return next(each for each in report.defects if each.rule == rule and each.locator.endswith(f"#{name}"))


def styles(found):
    return [each for each in found.sources if each.kind == "style"]


@pytest.mark.parametrize(("name", "lines"), marked_lines().items())
def test_a_defect_names_the_declaration_that_wins(run, name, lines):
    own = styles(defect(run.report, name))
    assert {(each.file, each.line) for each in own if each.decides == own[0].decides} == lines


@pytest.mark.parametrize("name", ["browser-color", "scripted", "animated", "drawn"])
def test_no_colour_is_named_where_none_in_a_file_wins(run, name):
    assert [each for each in styles(defect(run.report, name)) if each.decides in ("color", "fill")] == []


def test_a_certain_place_has_the_very_text(run):
    certain = {each for found in run.report.defects for each in styles(found) if each.certain}
    assert len(certain) > 20
    for each in certain:
        line = (PAGE / each.file).read_text(encoding="utf-8").splitlines()[each.line - 1]
        assert line[each.column - 1 :].startswith(f"{each.property}: {each.value}")


def test_a_declaration_comes_with_its_selector_and_its_conditions(run):
    imported, nested = (styles(defect(run.report, name))[0] for name in ("imported", "nested"))
    assert imported.conditions == ("@media (min-width: 100px)", "@layer second")
    assert (nested.selector, nested.conditions) == (".bed .herb", ())
    assert [each.property for each in styles(defect(run.report, "variable"))] == ["color", "--muted", "--grey"]


def test_an_element_names_its_own_line_unless_a_script_made_it(run):
    lines = (PAGE / "index.html").read_text(encoding="utf-8").splitlines()

    def tags(found):
        return [each.line for each in found.sources if each.kind == "markup"]

    assert ['id="invalid"' in lines[at - 1] for at in tags(defect(run.report, "invalid"))] == [True]
    assert tags(defect(run.report, "added")) == []
    twins = sorted(
        (each.locator, *tags(each))
        for each in run.report.defects
        if each.rule == "low-contrast" and "a.more" in each.locator
    )
    assert [line for _, line in twins] == [at for at, line in enumerate(lines, 1) if 'class="more"' in line]


def test_sources_move_nothing_else_and_stay_with_the_run(run, tmp_path):
    plain = uxgauge.audit(PAGE, widths="350-410", sources=False, out=tmp_path / "plain", **OPTIONS).report
    assert [replace(each, sources=()) for each in run.report.defects] == list(plain.defects)
    assert run.report.reward == plain.reward
    stored = (run.folder / "reward.json").read_bytes()
    uxgauge.score(moved := shutil.copytree(run.folder, tmp_path / "moved"))
    assert (moved / "reward.json").read_bytes() == stored
    assert not any(str(run.folder.parent).encode() in each.read_bytes() for each in moved.rglob("*.json"))


def sheet(name, source_map):
    return 200, {"Content-Type": "text/css"}, f"#{name}{{color:#aaa}}\n/*# sourceMappingURL={source_map} */"


def source_map(source, text=None):
    """It leads from anywhere on the first line to line 2, column 3."""
    return json.dumps({"version": 3, "sources": [source], "sourcesContent": [text], "names": [], "mappings": "AACE"})


def test_a_utility_that_a_mixin_made_is_named_in_the_markup_of_a_page_below_its_sheet(tmp_path):
    for name, text in {
        "package.json": "{}",
        "scss/_utilities.scss": "@mixin utility {\n  #{$property}: $value !important;\n}",
        "scss/_notes.scss": "p {\n  color: $pale;\n}\np { color: $dark }",
        "css/a.css": ".text-pale{color:#aaa!important}\n/*# sourceMappingURL=a.css.map */",
        "css/a.css.map": source_map("../scss/_utilities.scss"),
        "css/b.css": "p{color:#aaa}\n/*# sourceMappingURL=b.css.map */",
        "css/b.css.map": source_map("../scss/_notes.scss"),
        "pages/a.html": f"{HEAD}<link rel=stylesheet href=../css/a.css><link rel=stylesheet href=../css/b.css>"
        '\n<p id=plain>Two parcels arrive today</p>\n<p id=utility class="text-pale">One is late</p>',
    }.items():
        RunFolder(tmp_path).write(name, text.encode())
    with chdir(tmp_path):
        report = uxgauge.audit("pages/a.html", keyboard=False, out=tmp_path / "run", **OPTIONS).report
    named = [styles(defect(report, name))[0] for name in ("plain", "utility")]
    assert [(each.file, each.utility) for each in named] == [("scss/_notes.scss", ""), ("pages/a.html", "text-pale")]


def test_maps_and_frameworks_lead_only_to_the_projects_own_files(site, other_site, tmp_path):
    project, scss = tmp_path / "project", "@mixin pale {\n  color: $pale;\n}\n"
    (project / "src").mkdir(parents=True)
    (project / "package.json").write_text("{}")
    for file in (project / "src/_pale.scss", project / ".hidden.scss", tmp_path / "outside.scss"):
        file.write_text(scss)
    (project / "src/linked.scss").symlink_to(tmp_path / "outside.scss")
    jsx = 'export const Card = () =>\n  <p className="text-pale" id="react">Words</p>;\n'
    (project / "src/Card.jsx").write_text(jsx)
    (project / "src/Note.vue").write_text('<template>\n<p>Other</p>\n<p :id="name">Words</p>\n</template>')

    (project / "src/Tip.svelte").write_text('<p class="a">Words</p>\n<p id={name}>Words</p>\n<p id={other}>Words</p>')
    twin = 'export function {}() {{\n  return <p className="note">Words</p>;\n}}'
    for name in ("Old", "Other"):
        (project / f"src/{name}.jsx").write_text(twin.format(name))
    client = "const Next = () =>\n  <p id={name}>Words</p>;\nconst Twin = () => <p id={name}>Words</p>;"
    (project / "src/Next.jsx").write_text(client)
    (project / "src/page.jsx").write_text("const Page = () =>\n\n  <p id={name}>Words</p>;")
    inline = base64.b64encode(source_map("src/Next.jsx", client).encode()).decode()
    frameworks = f"""
    const made = (place) => ({{ _debugStack: {{ stack: `Error\\n at jsxDEV (x)\\n at A (${{place}})` }} }});
    const id = "(app-pages-browser)/./src/Next.jsx";
    webpackChunk_N_E = [[[], {{ [id]: () => eval("//# sourceMappingURL=data:application/json;base64,{inline}") }}]];
    next.__reactFiber$x = made(`webpack-internal:///${{id}}:1:9`);
    server.__reactFiber$x = made("about://React/Server/webpack-internal:///(rsc)/./src/page.jsx?3:1:20");
    old.__reactFiber$x = {{ _debugOwner: {{ type: {{ name: "Old" }} }} }};
    svelte.__svelte_meta = {{ loc: {{ file: "src/Tip.svelte", line: 1, column: 0, char: 23 }} }};"""

    good = source_map("../src/_pale.scss", scss)
    maps = {
        "file": "good.map",
        "inline": "data:application/json;base64," + base64.b64encode(good.encode()).decode(),
        "stale": "stale.map",
        "outside": "outside.map",
        "hidden": "hidden.map",
        "linked": "linked.map",
        "broken": "broken.map",
        "elsewhere": other_site.url("/good.map"),
        "redirected": "redirected.map",
    }
    site["/good.map"] = other_site["/good.map"] = good
    site["/stale.map"] = source_map("../src/_pale.scss", "\n" + scss + "a { color: red }")
    site["/outside.map"] = source_map(str(tmp_path / "outside.scss"), scss)
    site["/hidden.map"] = source_map(str(project / ".hidden.scss"), scss)
    site["/linked.map"] = source_map("src/linked.scss", scss)
    site["/broken.map"] = '{"version": 3, "mappings": 7'
    site["/redirected.map"] = 302, {"Location": other_site.url("/good.map")}, ""
    for name, url in maps.items():
        site[f"/{name}.css"] = sheet(name, url)
    site["/Card.js"] = (
        200,
        {"Content-Type": "text/javascript"},
        "const jsx = () => new Error();"
        "window.react.__reactFiber$x = { _debugStack: jsx(), _debugOwner: { type: { name: 'Card' } } };"
        f"window.vue.__vnode = {{ ctx: {{ type: {{ __file: {json.dumps(str(project / 'src/Note.vue'))} }} }} }};"
        "\n//# sourceMappingURL=Card.js.map",
    )
    site["/Card.js.map"] = source_map("src/Card.jsx", jsx)
    site["/"] = (
        "<!doctype html><title>Maps</title><meta name=viewport content='width=device-width'>"
        "<style>@layer utilities { .text-pale { color: #aaa } } #vue { color: #aaa }</style>"
        + "".join(f"<link rel=stylesheet href={name}.css><p id={name}>Mapped</p>" for name in maps)
        + "<p id=react class=text-pale>Words</p><p id=vue>Words</p><script src=Card.js></script>"
        + "<div style='color: #aaa'><p id=next>Words</p><p id=server>Words</p><p id=svelte>Words</p>"
        + f"<p id=old class=note>Words</p></div><script>{frameworks}</script>"
    )
    with chdir(project):
        report = uxgauge.audit(site.url(), keyboard=False, out=tmp_path / "run", **OPTIONS).report

    named = {name: [(each.file, each.line) for each in defect(report, name).sources] for name in (*maps, "vue")}
    leads = {"file": [("src/_pale.scss", 2)], "inline": [("src/_pale.scss", 2)], "vue": [("src/Note.vue", 3)]}
    assert named == {name: leads.get(name, []) for name in named}
    tags = [defect(report, name).sources[-1] for name in ("next", "server", "svelte", "old")]
    assert [f"{each.file}:{each.line}" for each in tags] == [
        *("src/Next.jsx:2", "src/page.jsx:3", "src/Tip.svelte:2", "src/Old.jsx:2")
    ]
    assert other_site.seen == []
    utility, tag = defect(report, "react").sources
    assert (utility.file, utility.line, utility.column, utility.utility) == ("src/Card.jsx", 2, 17, "text-pale")
    assert (tag.line, tag.column, tag.component) == (2, 3, "Card")
