import shutil
from pathlib import Path

import pytest

from uxgauge.config.plan import Scenario
from uxgauge.config.project import project_of
from uxgauge.readers.sources import project as project_module
from uxgauge.readers.sources.markup import Frame, Live, MarkupFinder
from uxgauge.readers.sources.project import File, Project
from uxgauge.readers.sources.selectors import is_same_value, lone_class, signatures
from uxgauge.readers.sources.styles import Served, StyleFinder
from uxgauge.readers.sources.stylesheet import read_stylesheet
from uxgauge.readers.sources.tags import read_tags


@pytest.fixture
def project(tmp_path):
    def make(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return Project(tmp_path)

    return make


def declared(text, **options):
    blocks = read_stylesheet(text, **options).blocks
    return [(*block.within, each.property, each.value) for block in blocks for each in block.declarations]


def test_strings_comments_and_addresses_end_no_declaration():
    text = 'a/*{*/[b="}"] { /* c: d; */ content: ";}"; background: url(data:x;y{) ! IMPORTANT; .e\\{ { f: g } h: i }'
    assert declared(text) == [
        ('a[b="}"]', "content", '";}"'),
        ('a[b="}"]', "background", "url(data:x;y{)"),
        ('a[b="}"]', ".e\\{", "f", "g"),
        ('a[b="}"]', "h", "i"),
    ]
    scss = "// it's {\n.a-#{$b} { c: url(//d); // e: f;\n @include g; }"
    assert declared(scss, line_comments=True) == [(".a-#{$b}", "c", "url(//d)"), (".a-#{$b}", "@include", "g")]


@pytest.mark.parametrize(
    "piece", ["{", "}", "/*", '"', "url(", "#{", "a,b{", "<a ", "<a {", "<style ", "{% ", "{# ", "\\"]
)
def test_text_that_never_closes_is_read_to_its_end(piece):
    text = "a{b:c}<p>" + piece * 20_000
    assert declared(text)[0] == ("a", "b", "c")
    assert read_tags(text)[0].name == "p"


@pytest.mark.parametrize(
    ("written", "built"),
    [
        ((".a", "&__b > p::before"), (".a__b>p[data-v-1f2e3d4c]:before",)),
        ((".a p",), (".a.svelte-x1y2z3 p:where(.svelte-x1y2z3)",)),
        ((".title",), ("._title_1x2y3_5",)),
        ((".title",), (".Card_title__a1B2c",)),
        ((".a", "@media (max-width: 600px)"), ("@media (width<=600px)", ".b,.a")),
    ],
)
def test_a_rule_is_like_what_a_build_makes_of_it(written, built):
    assert signatures(written) & signatures(built)
    assert not signatures(written) & signatures(("@media (width>=900px)", *built))


def test_values_and_utilities():
    assert all(is_same_value(*each) for each in [("#FFFFFF", "#fff"), ("0.50rem 0px", "0.50rem 0"), ("red", "#f00")])
    assert not any(is_same_value(*each) for each in [("#fff", "#ffe"), ("10px", "1px"), ("auto", "inherit")])
    assert [lone_class(each) for each in (r".sm\:h-5:hover", r".\32xl\:h-5", ".a .b", ".a.b")] == [
        "sm:h-5",
        "2xl:h-5",
        None,
        None,
    ]


def found(project, css, url="http://localhost/assets/app.css", decides=""):
    served = Served(File("served.css", css), url, None)
    block = list(served.sheet.styles.blocks)[-1]
    finder = StyleFinder(project)
    written = finder.find(served, block, last := block.declarations[-1], None)
    chain = [written, *finder.variables(written, last, decides or last.property)] if written else []
    return [(each.file.path, each.file.position(each.declaration.start)[0], each.is_exact) for each in chain]


def test_without_a_map_a_rule_is_found_if_it_is_the_only_one_like_it(project):
    files = {
        "src/_vars.scss": "$grey: #aaa;\n$muted: $grey !default;\n@mixin quiet {\n color: #bbb;\n}",
        "src/main.scss": ".a {\n color: $muted;\n}\n.b { @include vars.quiet; }",
        "src/One.vue": "<style scoped>\n.c { color: #cccccc }\n.d { color: #ddd }</style>",
        "src/Two.vue": "<style scoped>\n.c { color: #111 }\n.d { color: #ddd }</style>",
        "src/unused.css": ".e { color: #eee } .x { top: 0 } .y { top: 0 }",
    }
    own, rest = project(files), ".a{top:0}.b{top:0}.c{top:0}.d{top:0}"
    assert found(own, rest + ".a{color:#aaa}") == [
        ("src/main.scss", 2, False),
        ("src/_vars.scss", 2, True),
        ("src/_vars.scss", 1, True),
    ]
    assert found(own, rest + ".b{color:#bbb}") == [("src/_vars.scss", 4, True)]
    assert found(own, rest + ".c[data-v-1]{color:#ccc}") == [("src/One.vue", 2, True)]
    for unsure in (".d[data-v-1]{color:#ddd}", ".c{color:#123}", ".e{color:#eee}", ".a{color:#000}.a{color:#aaa}"):
        assert found(own, rest + unsure) == []


def test_a_themes_variable_is_told_from_its_frameworks_by_the_value_that_was_served(project):
    files = {
        "_theme.scss": "$ink: #aaa;\n$body: $ink !default;\n$twice: #bbb !default;\n$line: #ccc;",
        "kit/_variables.scss": "$prefix: $own;\n$own: 'bs-';\n$body: #111 !default;\n$twice: #bbb;\n$px: 1px;",
        "kit/_root.scss": ":root {\n --#{$prefix}body: #{$body};\n}",
        "kit/_rules.scss": ".a { color: var(--#{$prefix}body) }\n.b { color: $twice }\n.c { border: $px solid $line }",
        "_loop.scss": "$one: $two;\n$two: $one;\n.d { color: $one }",
    }
    own, rest = project(files), ".a{top:0}.b{top:0}.c{top:0}.d{top:0}"

    def places(css, **more):
        return [each[:2] for each in found(own, rest + css, **more)]

    assert places(":root{--bs-body:#aaa}") == [("kit/_root.scss", 2), ("_theme.scss", 2), ("_theme.scss", 1)]
    assert places(":root{--bs-body:#111}") == [("kit/_root.scss", 2), ("kit/_variables.scss", 3)]
    assert places(".a{color:var(--bs-body)}") == [("kit/_rules.scss", 1)]
    assert places(".b{color:#bbb}") == [("kit/_rules.scss", 2)]
    assert places(".c{border:1px solid #ccc}", decides="border-top-color")[1:] == [("_theme.scss", 4)]
    assert places(".d{color:#ddd}") == [("_loop.scss", 3), ("_loop.scss", 1), ("_loop.scss", 2)]


@pytest.mark.parametrize("collected", ["static", "public/assets", "staticfiles"])
@pytest.mark.parametrize("name", ["site.css", "site.0123456789ab.css"])
def test_a_static_file_of_djangos_is_not_its_collected_copy(project, collected, name):
    css = "p {\n  color: #aaa;\n}\n"
    copies = {f"{collected}/shop/{each}": css for each in ("site.css", name)} | {f"{collected}/admin/base.css": ""}
    own = project({"manage.py": "", "shop/static/shop/site.css": css.replace("\n", "\r\n").encode("utf-16"), **copies})
    assert found(own, css, f"http://localhost/static/shop/{name}?v=2") == [("shop/static/shop/site.css", 2, True)]


def test_a_run_within_the_project_is_not_searched(project, tmp_path):
    own = project({"app.css": "a { color: red }", "run/fixes.css": "a { color: blue }"})
    shutil.copy(Path(__file__).parents[1] / "data/release-0.1/run/manifest.json", tmp_path / "run")
    assert [each.path for each in own.authored((".css",))] == ["app.css"]


def test_a_project_past_its_limits_is_not_searched(project, monkeypatch):
    files = {"a.css": "p { color: #aaaaaa }", "b.css": ""}
    assert found(project(files), "p{color:#aaa}")
    for limit in ("MOST_ENTRIES", "MOST_SEARCHED", "LARGEST_FILE"):
        with monkeypatch.context() as patch:
            patch.setattr(project_module, limit, 1)
            assert found(project(files), "p{color:#aaa}") == []


def test_columns_count_characters_and_a_maps_count_units():
    file = File("a.css", "x\n\U0001f600 a")
    assert (file.position(4), file.map_position(4), file.offset(2, 3)) == ((2, 3), (2, 3), 4)
    assert [file.offset(*each) for each in ((0, 0), (3, 0), (1, 5), (1, -1))] == [None] * 4


def tags(project, text, *classes, frames=(), tag="p", named=None):
    finder = MarkupFinder(project)
    finder.note_classes(("a", "twice", *classes))
    made = finder.find(Live(tag, named or {}, classes, text, 0, 1, 0, 1, ""), frames, None)
    return [(each.file.path, each.tag and each.file.position(each.tag.start)[0]) for each in made]


def test_a_template_is_named_only_where_one_tag_fits(project):
    own = project(
        {
            "list.html": "{# <p>Hello</p> #}\n<p>Hello</p>\n"
            '<p class="a {% if x > 1 %}b{% endif %}">{{ y }}</p>\n<p>{{ z }}</p>',
            "one.html": '<p class="twice">{{ y }}</p>',
            "two.html": '<p class="twice">{{ y }}</p>',
        }
    )
    assert tags(own, "Hello") == [("list.html", 2)]
    assert tags(own, "Data", "a", "b") == [("list.html", 3)]
    assert tags(own, "Data", "twice") == tags(own, "Hello there") == []


def test_a_build_names_the_use_of_a_component_that_has_the_elements_name_or_words(project):
    own = project(
        {
            "Button.tsx": "const Button = (props) => <button class={styles.button} {...props} />;",
            "App.tsx": '<Button aria-label="Edit" onClick={edit}><Pen /></Button>\n<Button>Start</Button>\n'
            "<Button>Save</Button>\n<Button>Save</Button>\n<Heading>Timer</Heading>\n"
            '<Button id="stop">Stop</Button>',
            "App.test.tsx": "render(<Button>Start</Button>); getByText('Start');",
            "labels.ts": "export const labels = { work: 'Timer' };",
        }
    )
    assert tags(own, "", "x1f", tag="button", named={"aria-label": "Edit"}) == [("App.tsx", 1)]
    assert tags(own, "Start", "x1f", tag="button") == [("App.tsx", 2)]
    assert tags(own, "Save", tag="button") == [], "two uses fit"
    assert tags(own, "Timer", tag="span") == [], "code has these words too"
    assert tags(own, "Stop", tag="button", named={"id": "other"}) == []


def test_a_test_id_tells_a_tag_and_a_build_may_drop_it(project):
    own = project({"App.tsx": '<p data-testid="time" class={a}>{time}</p>\n<p data-testid="hint">Hello</p>'})
    assert tags(own, "25:00", named={"data-testid": "time"}) == [("App.tsx", 1)]
    assert tags(own, "Hello") == [("App.tsx", 2)]
    assert tags(own, "Hello", named={"data-testid": "other"}) == []


def test_a_line_that_a_framework_gets_wrong_is_not_believed(project):
    own = project(
        {"A.jsx": '<p className="a">{x}</p>\n<p className="b" onClick={() => 1 > 2}>{y}</p>\n<i {...rest} />'}
    )
    assert tags(own, "Data", "b", frames=[Frame("A.jsx", 1, 0)]) == [("A.jsx", 2)]
    assert tags(own, "Data", "c", frames=[Frame("A.jsx", 9, 0)]) == [("A.jsx", None)]
    called = [Frame("A.jsx", 3, 0), Frame(""), Frame("A.jsx", 1, 0), Frame("A.jsx", 2, 0)]
    assert tags(own, "", frames=called, tag="i") == [("A.jsx", 3), ("A.jsx", 1)]


def test_the_project_is_the_working_folder_if_that_is_one_and_holds_the_targets(tmp_path, monkeypatch):
    (site := tmp_path / "app" / "dist").mkdir(parents=True)
    url, folder, outside = ([Scenario("index", each)] for each in ("http://localhost", site, tmp_path))
    monkeypatch.chdir(site.parent)
    assert [project_of(each) for each in (url, folder)] == [None, site]
    (site.parent / "package.json").touch()
    assert [project_of(each) for each in (url, folder, outside)] == [site.parent, site.parent, tmp_path]
