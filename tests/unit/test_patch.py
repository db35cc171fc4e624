"""A change lands on its declaration, in a patch that Git applies, however the file is saved."""

import subprocess

import pytest
from msgspec.structs import replace

from style_trees import Page, css_of, el, found, patched, run_of, style_tree, texts_after, words
from uxgauge.model.style_tree import Located
from uxgauge.repair.candidates import candidates
from uxgauge.repair.colors import Choice, in_form_of, nearest, parsed
from uxgauge.repair.patch.diff import Draft, as_patch
from uxgauge.repair.patch.placing import Placer

NOTE, GREY = words("p.note#a"), "#757575"
PALE = {".note": "color: #aaaaaa"}
OVERFLOW = found("horizontal-overflow")
CHIPS = [words("div.chip", box=(150 * at, 0, 150, 20), word=60) for at in range(3)]


def page(sheet, *children, defects=(), width=400, root="html", **more):
    return Page(style_tree(sheet, *children or [NOTE], width=width, root=root), list(defects), **more)


@pytest.mark.parametrize("name", ["app.css", "my styles/größe.css"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("/* café */\np { color: #aaa }\n", "utf-8"),
        ("/* café */\r\np {\r\n  color: #aaa;\r\n}\r\n", "utf-8"),
        ("\ufeffp { color: #aaa }", "utf-8"),
        ("/* café */ p { color: #aaa }\r\nb {}\r\n\x0ci {}", "cp1252"),
    ],
)
def test_git_applies_it_and_only_the_value_changes(tmp_path, name, text, encoding):
    _, drafts = patched(tmp_path, {name: text.encode(encoding)}, page({"p": "color: #aaaaaa"}))
    drafts[name].insert(len(drafts[name].text), "\nb {}\n")
    (new := Draft(None)).insert(0, "i {}\n")
    subprocess.run(["git", "apply"], input=as_patch(drafts | {"new.css": new}), cwd=tmp_path, check=True)
    end = "\r\nb {}\r\n" if "\r\n" in text else "\nb {}\n"
    assert (tmp_path / name).read_bytes() == (text.replace("#aaa", GREY) + end).encode(encoding)
    assert (tmp_path / "new.css").read_text() == "i {}\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("app.css", ".note { color: #aaa }".encode("utf-16")),
        ("dist/app.css", ".note { color: #aaa }"),
        ("node_modules/kit/kit.css", ".note { color: #aaa }"),
        ("app.min.css", ".note { color: #aaa }"),
        ("output.css", "/*! tailwindcss v4.1.0 */\n.note { color: #aaa }"),
        ("app.scss", "@mixin pale { .note { color: #aaa } }"),
        ("app.less", ".pale() { .note { color: #aaa } }"),
        ("app.scss", "@each $n in a, b { .note { color: #aaa } }"),
        ("app.scss", ".note { color: mix($ink, $paper) }"),
        ("app.css", ".note { color: #bbb }"),
        ("app.css", "@media print { .note { color: #aaa } }"),
    ],
)
def test_what_is_built_installed_worked_out_or_another_rule_is_left_alone(tmp_path, name, content):
    assert texts_after(tmp_path, {name: content}, page(PALE)) == {}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("#AAA !important", f"{GREY} !important"),
        ("rgb(170, 170, 170)", "rgb(117, 117, 117)"),
        ("rgb(170 170 170)", "rgb(117 117 117)"),
        ("hsl(0, 0%, 66.7%)", "hsl(0.0, 0.0%, 45.9%)"),
        ("oklch(0.738 0 0)", "oklch(0.562 0 0)"),
    ],
)
def test_a_colour_keeps_its_notation(tmp_path, old, new):
    after = texts_after(tmp_path, {"a.scss": f"// a {{\n.note {{ color: {old} }}"}, page(PALE))
    assert after == {"a.scss": f"// a {{\n.note {{ color: {new} }}"}


def test_only_the_colour_of_a_shorthand_changes(tmp_path):
    sheet = {".note": "background-color: #eeeeee; border-color: #eeeeee; border-bottom-color: #eeeeee"}
    built = page(sheet | {"textarea": "border-bottom-width: 1px"}, el("textarea.note#b", box=(16, 200, 300, 48)))
    after = texts_after(tmp_path, {"a.css": ".note { background: #eee; border: 1px solid #EEE }"}, built)
    assert after == {"a.css": ".note { background: #eee; border: 1px solid #8d8d8d }"}


def test_a_sass_variable_is_changed_where_it_is_defined(tmp_path):
    files = {
        "_colors.scss": "$grey: #aaa !default;\n$muted: $grey;\n",
        "card.scss": ".note { color: colors.$muted }\n.hint { color: $grey }",
    }
    built = page(PALE | {".hint": "color: #aaaaaa"}, NOTE, words("p.hint#b"))
    [repair], drafts = patched(tmp_path, files, built)
    assert (repair.summary, list(drafts)) == (f"Change $grey from #aaaaaa to {GREY}.", ["_colors.scss"])
    assert drafts["_colors.scss"].new.decode() == f"$grey: {GREY} !default;\n$muted: $grey;\n"
    assert css_of([repair]) == [f".note, .hint {{ color: {GREY}; }}"]


def test_a_themes_sass_variable_is_found_behind_bootstraps_empty_and_prefixed_ones(tmp_path):
    files = {
        "_theme.scss": "$ink: %s;\n$body-color: $ink !default;",
        "bootstrap/_variables.scss": "$prefix: bs- !default;\n$body-color: #212529 !default;",
        "bootstrap/_root.scss": ":root { --#{$prefix}body-color: #{$body-color} }",
        "bootstrap/_card.scss": ".note { color: var(--#{$prefix}card-color) }",
    }
    sheet = {":root": "--bs-body-color: #aaaaaa; --bs-card-color: inherit", "body": "color: var(--bs-body-color)"}
    tree = style_tree(sheet | {".note": "color: var(--bs-card-color)"}, NOTE)
    after = texts_after(tmp_path, files | {"_theme.scss": files["_theme.scss"] % "#aaa"}, Page(tree))
    assert after == {"_theme.scss": files["_theme.scss"] % GREY}


def test_a_new_rule_goes_to_the_source_of_the_last_sheet_if_that_is_compiled(tmp_path):
    files = {"icons.css": ".icon { top: 0 }\n", "css/app.css": "p { color: #111 }", "app.scss": "p { color: #111 }\n"}
    files["index.html"] = '<p class="note"></p>'
    tree = style_tree({".icon": "top: 0", "p": "color: #111111"}, words("p.note#a", box=(0, 0, 20, 20)))
    rules = tuple(replace(each, sheet=at) for at, each in enumerate(tree.rules))
    built = Page(replace(tree, rules=rules, sheets=("/icons.css", "/css/app.css")), [found("small-target", "#a")])
    assert list(texts_after(tmp_path, files, built)) == ["app.scss"]


@pytest.mark.parametrize(
    "text",
    [
        "@grey: %s;\n@muted: @grey;\n.note { color: @muted }",
        "// text\n.rounded(@size: 2px) { border-radius: @size }\n.note {\n  .rounded(4px);\n  color: %s;\n}",
        "@media print { .note { color: #aaa } }\np {\n  &.note { color: %s }\n}",
    ],
)
def test_less_is_changed_at_its_variable_beside_a_mixin_and_in_a_nested_rule(tmp_path, text):
    built = page({"p.note" if "&" in text else ".note": "color: #aaaaaa"})
    assert texts_after(tmp_path, {"a.less": text % "#aaa"}, built) == {"a.less": text % GREY}


@pytest.mark.parametrize(("top", "is_recoloured"), [(20, True), (300, False)])
def test_text_that_has_run_out_of_its_box_keeps_its_colour(tmp_path, top, is_recoloured):
    sheet = {".hero": "background-color: #222222", ".note": "color: #555555" if is_recoloured else "color: #cccccc"}
    built = page(sheet, el("div.hero", words("p.note#a", box=(0, top, 200, 20)), box=(0, 0, 400, 100)))
    assert [each.rule for each in run_of(built).report.defects] == ["low-contrast"]
    assert bool(texts_after(tmp_path, {"a.css": f".note {{ {sheet['.note']} }}"}, built)) == is_recoloured


def test_a_dot_that_sticks_out_keeps_its_height(tmp_path):
    row = el("div.row", el("div.dot", box=(590, 0, 10, 10)), box=(0, 0, 600, 50))
    built = page({".row": "width: 600px", ".dot": "height: 10px"}, row, defects=[OVERFLOW])
    assert [each.summary for each in candidates(run_of(built))] == ["Keep .row within its parent."]


@pytest.mark.parametrize(
    ("name", "text", "token", "sheet"),
    [
        ("a.scss", "$line: #aaa;\nhr { border-color: $line }", "$line", PALE),
        (
            "a.css",
            ":root { --line: #aaa }",
            "var(--line)",
            {":root": "--line: #aaaaaa", ".note": "color: var(--line)", "hr": "border-top-color: var(--line)"},
        ),
    ],
)
def test_a_token_that_must_stay_gives_a_shade_of_itself_and_no_fixed_colour(tmp_path, name, text, token, sheet):
    after = texts_after(tmp_path, {name: f"{text}\n.note {{ color: {token} }}"}, page(sheet, NOTE, el("hr")))
    assert after == {name: f"{text}\n.note {{ color: color-mix(in srgb, {token} 65%, black) }}"}


@pytest.mark.parametrize(
    ("shown", "old", "new"),
    [
        ("#aaaaaa", "lighten($ink, 60%)", "lighten($ink, 39%)"),
        ("#aaaaaa", "darken($paper, 33%)", "darken($paper, 54%)"),
        ("rgba(0, 0, 0, 0.3)", "rgba($ink, 0.3)", "rgba($ink, 0.55)"),
    ],
)
def test_a_colour_that_is_worked_out_from_a_token_gets_another_amount(tmp_path, shown, old, new):
    after = texts_after(tmp_path, {"a.scss": f".note {{ color: {old} }}"}, page({".note": f"color: {shown}"}))
    assert after == {"a.scss": f".note {{ color: {new} }}"}


def test_a_step_of_a_scale_stays_and_its_user_takes_the_next(tmp_path):
    sheet = {":root": "--grey-400: #aaaaaa; --grey-500: #707070", ".note": "color: var(--grey-400)"}
    text = ":root { --grey-400: #aaa; --grey-500: #707070 }\n.note { color: var(--grey-%d) }"
    assert texts_after(tmp_path, {"a.css": text % 400}, page(sheet)) == {"a.css": text % 500}


def test_a_css_module_is_changed_in_its_source_and_its_generated_class_reaches_no_sheet(tmp_path):
    files = {"Card.module.css": ".note {\n  color: #aaa;\n}\n", "List.module.css": ".note {\n  color: #333;\n}\n"}
    built = page({"._note_1x9ab_1": "color: #aaaaaa"}, words("p._note_1x9ab_1#a"))
    repairs, drafts = patched(tmp_path, files, built)
    assert {name: each.new.decode() for name, each in drafts.items()} == {
        "Card.module.css": f".note {{\n  color: {GREY};\n}}\n"
    }
    assert css_of(repairs) == [""]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (".card {\n\twidth: 600px; /* wide */\n}", ".card {\n\twidth: 600px; /* wide */\n\tmax-width: 100%;\n}"),
        (".card { width: 600px }", ".card { width: 600px; max-width: 100% }"),
    ],
)
def test_a_new_declaration_joins_the_rule_that_names_the_element(tmp_path, before, after):
    built = page({".card": "width: 600px"}, el("div.card", box=(0, 0, 600, 50)), defects=[OVERFLOW])
    assert texts_after(tmp_path, {"a.css": before}, built) == {"a.css": after}


def test_a_fixed_height_becomes_a_least_height(tmp_path):
    card = el("div.card", words("p#a"), is_taller=True)
    built = page({".card": "height: 40px"}, card, defects=[found("spilled-content", "#a")])
    assert texts_after(tmp_path, {"a.css": ".card { height: 40px }"}, built) == {"a.css": ".card { min-height: 40px }"}


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("a.css", "}\n\n@media (max-width: 480px) {\n  .row {\n    grid-template-columns: minmax(0, 1fr);\n  }\n}\n"),
        ("a.scss", "\n  @media (max-width: 480px) {\n    grid-template-columns: minmax(0, 1fr);\n  }\n}\n"),
    ],
)
def test_a_rule_for_phones_follows_its_own_and_has_a_usual_breakpoint(tmp_path, name, wanted):
    built = page({".row": "display: grid"}, el("div.row", *CHIPS, box=(0, 0, 400, 20)), defects=[OVERFLOW])
    start = ".row {\n  display: grid;\n"
    assert texts_after(tmp_path, {name: start + "}\n"}, built) == {name: start + wanted}


def test_a_grid_keeps_its_columns_on_a_desktop(tmp_path):
    cards = [words("div.chip", box=(500 * at, 0, 500, 20), word=60) for at in range(3)]
    built = page({".row": "display: grid"}, el("div.row", *cards, box=(0, 0, 1440, 20)), defects=[OVERFLOW], width=1440)
    assert texts_after(tmp_path, {"a.css": ".row { display: grid }"}, built) == {}


@pytest.mark.parametrize(("room", "wanted"), [(600, {"a.css": ".row { display: flex; flex-wrap: wrap }"}), (450, {})])
def test_a_row_wraps_for_enlarged_text_only_if_that_changes_nothing_at_the_usual_size(tmp_path, room, wanted):
    sheet = {".row": "display: flex", ".chip": "width: 150px"}
    usual = page(sheet, el("div.row", *CHIPS, box=(0, 0, room, 20)), width=room)
    large = page(sheet, el("div.row", *CHIPS, box=(0, 0, 400, 20)), defects=[OVERFLOW], size="enlarged")
    assert texts_after(tmp_path, {"a.css": ".row { display: flex }"}, usual, large) == wanted


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a {}\n.btn {\n  outline: none;\n  top: 0;\n}\n", "a {}\n.btn {\n  top: 0;\n}\n"),
        ("a {}\n\n.btn {\n  outline: 0;\n}\n\nb {}\n", "a {}\n\nb {}\n"),
    ],
)
def test_the_declaration_that_hides_the_focus_ring_goes(tmp_path, before, after):
    hidden = found("invisible-focus", "#a", cause="indicator")
    built = page({".btn": "outline-style: none"}, el("button.btn#a"), defects=[hidden])
    assert texts_after(tmp_path, {"a.css": before}, built) == {"a.css": after}


@pytest.mark.parametrize(("name", "dark"), [("a.css", ".dark"), ("a.module.css", ":global(.dark)")])
def test_a_dark_repair_is_keyed_on_the_apps_own_switch(tmp_path, name, dark):
    own = ".note" if name == "a.css" else "._note_1x9ab_1"
    sheet, note = {own: "color: #555555", ".dark": "background-color: #000000"}, words(f"p{own}#a")
    pages = page(sheet, note), page(sheet | {"body": "background-color: #000000"}, note, root="html.dark", theme="dark")
    after = texts_after(tmp_path, {name: ".note {\n  color: #555;\n}\n"}, *pages)
    assert after == {name: f".note {{\n  color: #555;\n}}\n\n{dark} .note {{\n  color: {GREY};\n}}\n"}


@pytest.mark.parametrize(
    ("elements", "wanted"),
    [
        ([words("label.hint")], [".hint { line-height: 1.5; }"]),
        ([el("form.signup", words("label")), el("p")], [".signup label { line-height: 1.5; }"]),
        ([el("div.page", words("label"))], []),
        ([words("label")], []),
        ([words("div.mt-2.z-30.uppercase")], []),
        ([words("div.css-1q2w3e._hint_1x9ab_1.Form_hint__a1B2c")], []),
    ],
)
def test_a_new_rule_is_keyed_on_no_utility_no_generated_class_and_no_bare_tag(elements, wanted):
    tree = style_tree({}, *elements)
    at = next(at for at, node in enumerate(tree.nodes) if node.text)
    run = run_of(Page(replace(tree, located=(Located("it", at),)), [found("tight-lines", "it")]))
    assert css_of(Placer(None).repairs(run)) == wanted


@pytest.mark.parametrize(
    ("old", "new"), [("13, 110, 253", "0, 51, 102"), ("13 110 253", "0 51 102"), ("216 98% 52%", "210.0 100.0% 20.0%")]
)
def test_a_variable_of_bare_channels_keeps_its_form(old, new):
    assert in_form_of(old, (0, 51, 102, 1.0)) == new and parsed(new) == (0, 51, 102, 1.0)


@pytest.mark.parametrize(("own", "is_taken"), [((106, 119, 137), False), ((120, 113, 108), True)])
def test_a_warm_grey_takes_a_token_of_its_own_tint_and_no_slate(own, is_taken):
    choice = nearest((166, 160, 155), [(122, 117, 113, 1.0)], [Choice((*own, 1.0), "--own")], lambda color: True)
    assert (choice.token == "--own") == is_taken
