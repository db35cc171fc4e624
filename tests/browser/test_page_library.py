"""The library that page scripts share gives the right answer to each of its questions."""

import pytest
from playwright.sync_api import sync_playwright

from uxgauge.capture.web.browser.launch import installed_browser
from uxgauge.capture.web.page.scripts import DOM, Script, hooks_script, page_function

PARTS = sorted(DOM.parent.glob("*.js"))
SHADOW = '<template shadowrootmode="open">{}</template>'.format
SHEET = "position: fixed; inset: 0; background: "
BOX = "position: fixed; inset: 30%; background: white"
OPEN = "<script>{}.showModal()</script>".format


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=installed_browser()) as browser:
        yield browser.new_page(viewport={"width": 400, "height": 400})


@pytest.fixture
def ask(page, tmp_path):
    """The value of an expression on a page, with the whole library at hand."""

    def answer(markup, expression):
        names = "".join(f'/// <reference path="{part.as_posix()}" />\n' for part in PARTS)
        (file := tmp_path / f"{len(list(tmp_path.iterdir()))}.js").write_text(f"{names}() => {expression};\n")
        page.goto("about:blank")
        page.set_content(f"<!doctype html>{markup}")
        return page.evaluate(page_function(file))

    return answer


def ids_where(test):
    return f"dom.all('[id]').filter({test}).map((each) => each.id).join(' ')"


@pytest.mark.parametrize(
    ("test", "passing"),
    [
        ("displayed", "hidden faded tiny below plain"),
        ("exposed", "faded tiny below plain"),
        ("rendered", "tiny below plain"),
        ("visible", "below plain"),
        ("inViewport", "plain"),
    ],
)
def test_each_test_of_visibility_asks_for_more(ask, test, passing):
    markup = """<div hidden><p id=none>A</div><p id=hidden style="visibility: hidden">A
        <div style="opacity: 0"><p id=faded>A</div><p id=tiny style="width: 1px; height: 1px">A
        <p id=below style="position: absolute; top: 900px">A<p id=plain>A"""
    assert ask(markup, ids_where(f"dom.{test}")) == passing


def test_alpha_is_read_in_every_colour_space(ask):
    alphas = {"transparent": 0, "#fff0": 0, "oklch(0.5 0.1 20 / 0)": 0, "color(srgb 1 0 0 / none)": 0}
    alphas |= {"rgb(0 0 0 / 50%)": 0.5, "lab(50 0 0 / 0.25)": 0.25, "black": 1, "red": 1, "oklab(0 0 0)": 1}
    markup = "".join(f'<p style="color: {color}">' for color in alphas)
    colors = "dom.all('p').map((each) => getComputedStyle(each).color)"
    assert ask(markup, f"{colors}.map(dom.alphaOf)") == list(alphas.values())
    assert ask(markup, f"{colors}.map(dom.isTransparent)") == [alpha == 0 for alpha in alphas.values()]


def test_the_flat_tree_goes_through_slots_whatever_the_page_names_its_things(ask):
    markup = f"""<script>class Element {{}}</script><form name=host><input name=matches>
        <div>{SHADOW("<nav><slot></slot></nav>")}<b id=slotted>A</b></div></form>"""
    names = ask(markup, "dom.lineage(slotted).map((each) => each.localName)")
    assert names == ["b", "slot", "nav", "div", "form", "body", "html"]
    assert ask(markup, "['nav', 'body', 'main'].map((name) => Boolean(dom.closest(slotted, name)))") == [1, 1, 0]
    assert ask(markup, "[...dom.childrenOf(dom.all('slot')[0])].map((each) => each.id)") == ["slotted"]


@pytest.mark.parametrize(
    ("test", "passing"),
    [
        ("(each) => each.matches(controls.NATIVE)", "link field send summary off skipped inert"),
        ("(each) => each.matches(controls.ANY)", "link field send summary off skipped inert role"),
        ("(each) => each.matches(controls.FIELD)", "field editor"),
        ("controls.takesTab", "link field send summary editor guard"),
        ("(each) => controls.tabbable(document.body).includes(each)", "link field send summary editor"),
    ],
)
def test_controls(ask, test, passing):
    markup = """<a id=anchor>A</a><a id=link href=#>A</a><input id=token type=hidden><input id=field>
        <input id=send type=submit><details><summary id=summary>A</summary></details><button id=off disabled>A</button>
        <button id=skipped tabindex=-1>A</button><p inert><button id=inert>A</button></p><b id=role role=button>A</b>
        <p id=editor contenteditable>A<p id=fixed contenteditable=false>A</p><span id=guard tabindex=0></span>"""
    assert ask(markup, ids_where(test)) == passing


@pytest.mark.parametrize(
    ("markup", "modal"),
    [
        (f"<dialog id=a>A</dialog>{OPEN('a')}", "a"),
        (f"<dialog id=a>A</dialog><dialog id=b>B</dialog>{OPEN('b')}{OPEN('a')}", "a"),
        (f'<div id=a aria-modal=true style="{BOX}">A</div>', "a"),
        (f'<div style="{SHEET}#0008"></div><div id=a role=dialog style="{BOX}">A</div>', "a"),
        (f'<div id=a style="{SHEET}oklch(0 0 0 / 0.5)"><button>A</button></div>', "a"),
        (f'<div id=a role=dialog style="{BOX}">Beside the page</div>', None),
        (f'<div id=a aria-modal=true style="{BOX}; opacity: 0">Closed</div>', None),
        (f'<div id=a style="{SHEET}black"><button>The app itself</button></div>', None),
        (f'<div id=a style="{SHEET}#0008">No control</div>', None),
    ],
)
def test_the_topmost_modal(ask, markup, modal):
    assert ask(markup, "modals.topmost()?.id") == modal


@pytest.mark.parametrize(
    ("markup", "shut_off"),
    [
        (f"<p id=a>A<div inert>{SHADOW('<p id=b>B')}</div>", "b"),
        (f"<div inert><p id=a>A</p><dialog id=b>B</dialog></div>{OPEN('b')}", "a"),
        (f"<dialog id=a>A</dialog><dialog id=b>B</dialog>{OPEN('a')}{OPEN('b')}", "a"),
        (f"<dialog id=a>A</dialog><dialog id=b>B</dialog>{OPEN('b')}{OPEN('a')}", "b"),
        (f"<style>::backdrop {{ display: none }}</style><p id=a>A</p><dialog id=b>B</dialog>{OPEN('b')}", "a"),
        (f"<div id=a>{SHADOW('<dialog><slot></slot></dialog>')}<p id=b>B</div>{OPEN('a.shadowRoot.firstChild')}", "a"),
        ("<p id=a>A</p><div aria-modal=true>B</div>", ""),
    ],
)
def test_what_is_shut_off(ask, markup, shut_off):
    assert ask(markup, ids_where("modals.isShutOff")) == shut_off


def test_the_content_is_told_from_what_surrounds_it(ask):
    markup = """<header>Shop</header><main><nav><a href=#>Home</a></nav><h1>Cart</h1><p hidden>Gone</p><p>No  items</p>
        <input><b role=button>Buy</b><svg width=16 height=16></svg><canvas></canvas></main>"""
    pieces = ask(markup, "[...regions.pieces()].map(({ kind, text }) => `${kind} ${text}`.trim())")
    assert pieces == ["heading Cart", "text No items", "field", "control Buy", "picture"]
    assert not ask(f"{markup}<progress style='margin-top: 900px'></progress>", "regions.showsLoading()")
    assert ask(f"{markup}<progress></progress>", "regions.showsLoading()")


def test_a_script_gets_only_the_parts_that_it_needs_and_each_once(tmp_path):
    names = [f'/// <reference path="{DOM.with_name(name).as_posix()}" />\n' for name in ("modals.js", "controls.js")]
    (file := tmp_path / "probe.js").write_text("".join(names) + "({});")
    variables = [line.split()[1] for line in Script(file).source.splitlines() if line.startswith("var ")]
    assert variables == ["controls", "modals"]


def test_the_hooks_leave_no_variable_in_the_page(page):
    page.goto("about:blank")
    before = page.evaluate("Object.keys(window)")
    page.add_script_tag(content=hooks_script())
    assert page.evaluate("window[Symbol.for('uxgauge')].pending().soon") == 0
    assert page.evaluate("Object.keys(window)") == before


def test_a_spinner_is_known_by_a_whole_word_of_its_class(ask):
    classes = {"a": "page-loader", "b": "MuiSkeleton-root", "c": "preloader", "d": "spinner-border"}
    classes |= {"part": "uploader", "denied": "no-spinner", "condition": "busy:skeleton"}
    markup = "".join(f'<div id="{name}" class="{each}"></div>' for name, each in classes.items())
    markup += '<span id="field" class="ui-spinner"><input><a id="arrow" class="ui-spinner-up"></a></span>'
    assert ask(markup, "regions.spinners([document]).map((each) => each.id).join(' ')") == "a b c d"
