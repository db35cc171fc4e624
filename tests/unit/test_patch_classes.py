"""In a Tailwind app, a repair changes a class in the component, and writes no rule."""

import re

import pytest

from style_trees import Page, css_of, el, found, patched, run_of, style_tree, texts_after, words
from uxgauge.model.states import Condition
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.patch.placing import Placer

COLORS = {
    "red-200": "#fecaca",
    "gray-400": "#9ca3af",
    "gray-500": "#6b7280",
    "gray-900": "#111827",
    "blue-500": "#3b82f6",
    "white": "#ffffff",
    "brand-300": "#88bbff",
    "[#aaaaaa]": "#aaaaaa",
}
OTHERS = {
    "outline-none": "outline-style: none",
    "h-4": "height: 16px",
    "whitespace-nowrap": "text-wrap-mode: nowrap",
}


def escaped(name):
    return re.sub(r"[^\w-]", r"\\\g<0>", name)


def tag(name, classes, own_id="a", **more):
    return words(name + "".join(f".{escaped(each)}" for each in classes.split()) + f"#{own_id}", **more)


def page(*children, defects=(), dark=False, root="--tw-ring: 0"):
    """As Tailwind builds the sheet: a class with a variant comes last, and `dark:` holds only in the dark."""
    sheet = {":root": root, "body": f"background-color: {COLORS['gray-900' if dark else 'white']}"}
    for variant in ("", "md:", *["dark:"] * dark):
        for kind, name in (("text", "color"), ("bg", "background-color")):
            sheet |= {f".{escaped(f'{variant}{kind}-{own}')}": f"{name}: {value}" for own, value in COLORS.items()}
    sheet |= {f".{name}": style for name, style in OTHERS.items()}
    return Page(style_tree(sheet, *children), list(defects), theme="dark" if dark else "light")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Form.tsx", "<p className='mt-2 %s'>It's gone</p>"),
        ("Form.jsx", "<p className={cn(`mt-2 %s ${more}`, open && 'block')} />"),
        ("form.ts", 'cva("block", { variants: { tone: { bad: "mt-2 %s" } } })'),
        ("Form.vue", """<template><p :class="{ 'mt-2 %s': bad }">Gone</p></template>"""),
        ("Form.svelte", '<p class="mt-2 %s {more}">Gone</p>'),
        ("form.html", '<p class="mt-2\n   %s">Gone</p><p class="text-red-200 italic underline">Other</p>'),
    ],
)
def test_a_pale_red_becomes_the_nearest_red_on_its_scale_that_passes(tmp_path, name, text):
    repairs, drafts = patched(tmp_path, {name: text % "text-red-200"}, page(tag("p", "mt-2 text-red-200")))
    assert {path: each.new.decode() for path, each in drafts.items()} == {name: text % "text-red-600"}
    assert css_of(repairs) == [""]


def swapped(folder, classes, *pages, more=None, **options):
    pages = pages or [page(tag("p", classes), **options)]
    after = texts_after(folder, {"A.tsx": f'<p className="{classes}" />', **(more or {})}, *pages)
    assert after.keys() <= {"A.tsx"}
    return after["A.tsx"].split('"')[1] if after else None


@pytest.mark.parametrize(("error", "wanted"), [("#b91c1c", "text-destructive"), ("#f87171", "text-red-600")])
def test_the_projects_own_error_colour_is_taken_if_it_passes(tmp_path, error, wanted):
    more, root = {"B.tsx": '<b className="text-destructive" />'}, f"--tw-ring: 0; --destructive: {error}"
    assert swapped(tmp_path, "text-red-200", more=more, root=root) == wanted


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("text-gray-900 md:text-gray-400", "text-gray-900 md:text-gray-500"),
        ("text-gray-400 hover:text-gray-500", "text-gray-500 hover:text-gray-600"),
        ("text-gray-400 hover:text-gray-900", "text-gray-500 hover:text-gray-900"),
        ("text-white bg-blue-500 hover:bg-blue-600", "text-white bg-blue-600 hover:bg-blue-700"),
        ("text-[#aaaaaa]", "text-[#757575]"),
        ("text-brand-300", None),
    ],
)
def test_a_class_keeps_its_variants_and_its_hover_stays_apart(tmp_path, before, after):
    assert swapped(tmp_path, before) == after


@pytest.mark.parametrize(
    "more",
    [
        {"app.css": "@theme { --color-brand-300: #88bbff; --color-brand-500: #4488ee; --color-brand-700: #1155bb }"},
        {"tailwind.config.js": "export default { colors: { brand: { 300: '#88bbff', 700: '#1155bb' } } }"},
    ],
)
def test_a_scale_of_the_projects_own_is_followed_and_stays_as_it_is(tmp_path, more):
    assert swapped(tmp_path, "text-brand-300", more=more) == "text-brand-700"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("text-gray-400", "text-gray-500 dark:text-gray-400"),
        ("text-gray-500", "text-gray-500 dark:text-gray-400"),
        ("text-gray-400 dark:text-gray-500", "text-gray-500 dark:text-gray-400"),
        ("text-gray-400 dark:text-white", "text-gray-500 dark:text-white"),
        ("text-gray-400 bg-white", "text-gray-500 bg-white"),
    ],
)
def test_each_theme_gets_a_shade_that_passes_in_it(tmp_path, before, after):
    pages = (page(tag("p", before), dark=dark) for dark in (False, True))
    assert swapped(tmp_path, before, *pages, more={"B.tsx": '<b className="dark:bg-black" />'}) == after


@pytest.mark.parametrize(
    ("fill", "wanted"),
    [("bg-white", "text-gray-500"), ("bg-white dark:bg-gray-900", "text-gray-500 dark:text-gray-400")],
)
def test_a_class_in_a_dialog_stays_for_the_dark_unless_its_background_is_the_same_there(tmp_path, fill, wanted):
    (tmp_path / "A.tsx").write_text('<b className="dark:bg-black" /><p className="text-gray-400" />')
    names = "".join(f".{escaped(each)}" for each in fill.split())
    run = run_of(page(el(f"div{names}", tag("p", "text-gray-400"), box=(0, 0, 400, 200))), page(dark=True))
    run.foregrounds[0].node.tree.state = Condition("opened", "Tap Options")
    [repair] = Placer(Origins(tmp_path, run, {})).repairs(run)
    assert repair.summary.startswith(f"Change text-gray-400 to {wanted} in A.tsx")


def test_strings_that_are_alike_are_told_apart_by_their_order_or_left_alone(tmp_path):
    line = '<p className="mt-2 text-gray-%d" />'
    on_dark = el("div.bg-gray-900", tag("p", "mt-2 text-gray-400", "a"), box=(0, 0, 400, 100))
    built = page(on_dark, tag("p", "mt-2 text-gray-400", "b", box=(0, 200, 200, 20)))
    assert texts_after(tmp_path, {"A.tsx": line % 400 * 2}, built) == {"A.tsx": line % 400 + line % 500}
    assert texts_after(tmp_path, {"A.tsx": line % 400, "B.tsx": line % 400}, built) == {}


def test_a_class_that_a_rule_applies_is_changed_there(tmp_path):
    tree = style_tree({":root": "--tw-ring: 0", ".hint": "color: #9ca3af"}, words("p.hint#a"))
    text = ".hint {\n  @apply mt-2 text-gray-%d hover:underline;\n}"
    assert texts_after(tmp_path, {"app.css": text % 400, "A.vue": '<p class="hint" />'}, Page(tree)) == {
        "app.css": text % 500
    }


@pytest.mark.parametrize(
    ("defect", "before", "after"),
    [
        (found("invisible-focus", "#a", cause="indicator"), "px-2 outline-none font-bold", "px-2 font-bold"),
        (found("axe-target-size", "#a"), "px-2 h-4", "px-2 h-6"),
        (found("axe-target-size", "#a"), "px-2 hover:underline", "px-2 min-h-[24px] hover:underline"),
        (found("axe-link-in-text-block", "#a"), "px-2 font-bold", "px-2 font-bold underline"),
        (found("tight-lines", "#a"), "px-2 font-bold", None),
    ],
)
def test_other_faults_get_classes_too_and_advice_gets_none(tmp_path, defect, before, after):
    assert swapped(tmp_path, before, page(tag("button", before, box=(0, 0, 60, 16)), defects=[defect])) == after


def test_one_controls_border_keeps_the_shade_that_others_may_share(tmp_path):
    border = "border-color: #e5e7eb; border-bottom-color: #e5e7eb"
    sheet = {":root": "--tw-ring: 0", "textarea": "background-color: #eeeeee; border-bottom-width: 1px"}
    field = el("textarea.border-gray-200#b", box=(16, 200, 300, 48))
    built = Page(style_tree(sheet | {".border-gray-200": border}, words("p#a"), field))
    assert [each.rule for each in run_of(built).report.defects] == ["low-contrast-control"]
    assert texts_after(tmp_path, {"A.tsx": '<textarea className="border-gray-200" />'}, built) == {}
