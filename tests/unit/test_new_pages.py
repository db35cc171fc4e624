"""The gate on cells that the base lacks."""

import pytest
from msgspec.structs import replace

from screens import SCORERS, article, grey
from uxgauge import Context, Defect
from uxgauge.comparison.verdict import compare_rewards
from uxgauge.comparison.waivers import with_waivers
from uxgauge.model.assets import Missing
from uxgauge.model.crawl import Crawl, CrawledPage
from uxgauge.model.evidence import Violation
from uxgauge.model.locations import SourceLocation
from uxgauge.model.scores import FindingRef, Waiver
from uxgauge.model.screen import Cell
from uxgauge.reward.aggregate import Subject, aggregate
from uxgauge.testing import screen, surface, text

NAN = replace(text("Total: $NaN", y=680, key="total"), locator="p.total")
NO_ALT = Violation(rule="image-alt", impact="critical", target="img", locator="main img", key="photo")


def site(pages, crawl=None, **more):
    """Each page, by its scenario or its cell, has the elements and axe's nodes that it adds to a sound article."""
    subjects = []
    for name, extras in pages.items():
        nodes = [each for each in extras if isinstance(each, Violation)]
        elements = [*article(), *(each for each in extras if each not in nodes)]
        cell = name if isinstance(name, Cell) else Cell("phone", name)
        subjects.append(Subject(Context.of(screen(elements, cell=cell, violations=nodes, blocked=())), "shot.png"))
    return replace(aggregate(subjects, list(SCORERS.values())), crawl=crawl, **more)


def page(address, status="measured", **more):
    return CrawledPage(address=address, status=status, scenario=address.strip("/") * (status == "measured"), **more)


def crawl(*pages, unlisted=0, root="/", searched=True):
    skipped = sum(each.status == "skipped" for each in pages) + unlisted
    counts = {"found": 0, "measured": 0, "failed": 0, "dead": 0, "skipped_because": {}}
    return Crawl(root=root, skipped=skipped, searched=searched, pages=(page("/home"), *pages), **counts)


def failures(base, candidate):
    return [each.rule for each in compare_rewards(base, candidate).failures]


def pale(words, locator, level=170):
    return replace(text(words, y=680, key=words, color=grey(level)), locator=locator)


def unloaded(name):
    return replace(
        surface(16, 680, 80, 80, media="picture", missing=(Missing("image", name),), key=name), locator="img.hero"
    )


def test_a_broken_new_page_fails_and_is_named():
    comparison = compare_rewards(site({"home": []}), site({"home": [], "cart": [NAN]}))
    assert ([each.rule for each in comparison.failing], comparison.new_pages) == (["leaked-value"], ("cart",))
    assert "It is on the new page cart." in comparison.summary


def test_a_waiver_covers_a_new_page():
    candidate = with_waivers(site({"home": [], "cart": [NAN]}), [Waiver(rule="leaked-value", reason="Known")], {})
    assert failures(site({"home": []}), candidate) == []


@pytest.mark.parametrize(
    ("known", "added", "expected"),
    [
        (pale("1 May", "p.date"), pale("2 June", "article > p.date:nth-of-type(2)"), []),
        (pale("1 May", "p.date"), pale("Ann", "p.date em"), []),
        (pale("1 May", "p.date"), pale("2 June", "p.date", 200), ["new-defect"]),
        (NAN, replace(NAN, key="other", locator="main p.total"), []),
        (NAN, replace(NAN, key="other", locator="td.price"), ["new-defect"]),
        (unloaded("a.png"), unloaded("a.png"), []),
        (unloaded("a.png"), unloaded("b.png"), ["new-defect"]),
        (NO_ALT, replace(NO_ALT, key="other", locator="img"), []),
        (replace(NO_ALT, key="logo", locator="header img"), NO_ALT, ["new-finding"]),
    ],
)
def test_what_the_base_has_from_the_same_component_passes(known, added, expected):
    assert failures(site({"home": [known]}), site({"home": [known], "post": [added]})) == expected


def with_defects(report, change):
    def of_cell(cell):
        results = (replace(each, defects=tuple(map(change, each.defects))) for each in cell.categories)
        return replace(cell, categories=tuple(results))

    return replace(report, defects=tuple(map(change, report.defects)), cells=tuple(map(of_cell, report.cells)))


@pytest.mark.parametrize(("selector", "expected"), [(".muted", []), (".offer", ["new-defect"])])
def test_sources_tell_two_declarations_of_one_colour_apart(selector, expected):
    def located(defect):
        own = selector if defect.key == "Sale" else ".muted"
        source = SourceLocation(kind="style", file=defect.key, selector=own, property="color", value="#aaa")
        return replace(defect, sources=(source,))

    old = {"home": [pale("1 May", "time")]}
    runs = (with_defects(site(each), located) for each in (old, old | {"post": [pale("Sale", "b")]}))
    assert failures(*runs) == expected


@pytest.mark.parametrize(
    ("known", "holders", "is_new"),
    [
        (crawl(), ("/home",), True),
        (crawl(), (), True),
        (crawl(page("/cart", "dead")), ("/home",), True),
        (crawl(page("/cart/index.html", "skipped")), ("/home",), False),
        (crawl(page("/v1/cart", "skipped"), root="/v1/"), (), False),
        (crawl(page("/cart", "failed")), ("/home",), False),
        (crawl(page("/about", "skipped"), unlisted=9), ("/home",), False),
        (crawl(page("/blog/a", "skipped"), unlisted=9), ("/home",), True),
        (crawl(page("/shop", "skipped")), ("/shop",), False),
        (crawl(page("/shop", "skipped")), ("/shop", "/home"), True),
        (crawl(page("/shop", "skipped", template="/*")), ("/shop",), True),
        (crawl(searched=False), ("/home",), False),
        (None, ("/home",), False),
    ],
)
def test_a_crawled_page_is_new_only_if_the_base_would_have_listed_it(known, holders, is_new):
    candidate = site({"home": [], "cart": [NAN, NO_ALT]}, crawl(page("/cart", linked_from=holders)))
    comparison = compare_rewards(site({"home": []}, known), candidate)
    assert [each.rule for each in comparison.failures] == ["new-defect", "new-finding"] * is_new
    if not is_new:
        for line in (comparison.summary, comparison.why_passed):
            assert "cannot judge 1 broken defect and 1 fault that the base was not checked for" in line
            assert "new is broken" not in line


@pytest.mark.parametrize(
    "cell",
    [Cell("tablet", "home"), Cell("phone", "home", theme="dark"), Cell("tablet", "cart"), Cell("phone", "home (de)")],
)
def test_a_setup_that_the_base_lacks_is_newly_checked(cell):
    comparison = compare_rewards(site({"home": []}), site({"home": [], cell: [NAN, NO_ALT]}))
    assert (comparison.passed, comparison.unjudged) == (True, "1 broken defect and 1 fault")


def test_a_rule_that_the_base_did_not_run_is_newly_checked_on_a_new_page_too():
    base = site({"home": []})
    base = replace(base, rules=tuple(set(base.rules) - {"leaked-value"}))
    comparison = compare_rewards(base, site({"home": [], "cart": [NAN]}))
    assert (comparison.passed, comparison.unjudged) == (True, "1 broken defect")


def error(where, said, *scenarios):
    return FindingRef(
        fingerprint=where,
        severity="high",
        check="console-errors",
        check_id="error-uncaught-exception",
        locator=where,
        title=f"Uncaught error at {where}: {said}",
        cells=tuple(Cell("phone", each).id for each in scenarios),
    )


@pytest.mark.parametrize(
    ("added", "fate"),
    [
        (error("/cart:3", "x is not defined", "cart"), "unchanged"),
        (error("/cart:3", "y is null", "cart"), "new"),
        (error("/old:3", "y is null", "old"), "newly_checked"),
        (error("/app.js:3", "y is null", "home", "old"), "new"),
    ],
)
def test_an_error_in_the_console_goes_by_its_page(added, fate):
    known = error("/home:3", "x is not defined", "home")
    base = site({"home": []}, crawl(page("/old", "skipped")), findings=(known,))
    pages = {"home": [], "cart": [], "old": []}
    comparison = compare_rewards(base, site(pages, crawl(page("/cart"), page("/old")), findings=(known, added)))
    assert added in getattr(comparison.findings, fate)
    assert (comparison.passed, bool(comparison.unjudged)) == (fate != "new", fate == "newly_checked")


@pytest.mark.parametrize("base_has_the_rule", [True, False])
@pytest.mark.parametrize("scenario", ["home", "cart"])
@pytest.mark.parametrize(
    ("known", "fate"),
    [
        (crawl(page("/gone/", "dead")), "unchanged"),
        (crawl(page("/other", "dead")), "new"),
        (crawl(page("/gone", "skipped")), "newly_checked"),
        (None, "newly_checked"),
    ],
)
def test_a_dead_link_goes_by_the_bases_crawl(known, fate, scenario, base_has_the_rule):
    def as_link(defect: Defect):
        return replace(defect, rule="dead-link", cause="/gone") if defect.rule == "leaked-value" else defect

    base, candidate = site({"home": []}, known), site({"home": []} | {scenario: [NAN]}, crawl(page("/cart")))
    others = tuple(set(base.rules) - {"dead-link"})
    base = replace(base, rules=others + ("dead-link",) * base_has_the_rule)
    comparison = compare_rewards(base, replace(with_defects(candidate, as_link), rules=(*others, "dead-link")))
    assert "dead-link" in {each.rule for each in getattr(comparison.defects, fate)}
    assert comparison.passed == (fate != "new")
