"""Every format tells one story of a comparison, and GitHub's own Markdown library finds only our markup in it."""

import json
import re
import tomllib
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import cmarkgfm
import jsonschema
import pytest
from cmarkgfm.cmark import Options
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.console import Console

from screens import article, grey, reward_of
from uxgauge import Defect, Findings, GateResult
from uxgauge.comparison.accounting import base_causes
from uxgauge.comparison.verdict import compare_rewards
from uxgauge.model.comparison import DefectChanges, GateFailure
from uxgauge.model.locations import ChangedDeclaration, SourceLocation
from uxgauge.model.scores import FindingRef, Waiver
from uxgauge.model.wording import one_line
from uxgauge.report import markdown, story, terminal
from uxgauge.report.brief import as_json, brief_of
from uxgauge.report.changes import comparison_summary, with_all_gates
from uxgauge.report.figures import sentence
from uxgauge.report.html import page
from uxgauge.report.html.run import ShownRun
from uxgauge.report.junit import as_junit, comparison_as_junit
from uxgauge.report.labels import RunLabel
from uxgauge.report.markdown import as_markdown, comparison_as_markdown
from uxgauge.report.sarif import as_sarif
from uxgauge.testing import screen, text

NO_FINDINGS = Findings(run_id="", evaluated_at="", items=(), applied=(), skipped={})
SCHEMA = json.loads((Path(__file__).parents[1] / "data" / "sarif-2.1.0.json").read_text(encoding="utf-8"))
PLAIN = reward_of(screen(article()))
SAME = compare_rewards(PLAIN, PLAIN)


def notes(shade, count=3):
    own = (text(f"Note {at}", y=772 + 24 * at, color=grey(shade)) for at in range(count))
    return reward_of(screen([*article(), *own]))


def defect(name, level="fault", **more):
    fields = {"id": name, "rule": name, "locator": f"#{name}", "message": f"{name} is there.", "fix": "Mend it."}
    return Defect(**fields | {"cells": (PLAIN.cells[0].id,)} | more, level=level)


def printed(renderable):
    with (console := Console(width=2000)).capture() as capture:
        console.print(renderable)
    return capture.get()


def on_github(comment):
    """Raw HTML is let through, so that none can hide behind the library's own filter."""
    return cmarkgfm.github_flavored_markdown_to_html(comment, options=Options.CMARK_OPT_UNSAFE)


def words_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).replace("\u200b", "")


def told(comparison, candidate=PLAIN):
    """The words of each format."""
    runs = [ShownRun(each, None, RunLabel("run")) for each in (PLAIN, candidate)]
    html = page.render(runs[1], NO_FINDINGS, {}, comparison, runs[0]).partition("<main>")[2]
    sarif = json.loads(as_sarif(candidate, NO_FINDINGS, "1", None, comparison))
    jsonschema.validate(sarif, SCHEMA)
    run = sarif["runs"][0]
    said = (*run["invocations"][0]["toolExecutionNotifications"], *run["results"])
    junit = ElementTree.fromstring(comparison_as_junit(comparison))
    brief = json.loads(as_json(brief_of(candidate, GateResult(failures=comparison.failures), comparison)))
    return {
        "text": printed(comparison_summary(comparison)),
        "markdown": words_of(on_github(comparison_as_markdown(comparison, candidate))),
        "html": words_of(html.partition('id="report"')[0]),
        "junit": "\n".join(junit.itertext()),
        "sarif": "\n".join([*(each["message"]["text"] for each in said), run["properties"]["waiver"]]),
        "brief": "\n".join(map(str, brief.values())),
    }


def test_one_colour_is_one_cause_in_three_places_with_its_next_step_and_waiver():
    comparison = compare_rewards(notes(30), pale := notes(190))
    first, texts = comparison.failures[0], told(comparison, pale)
    assert tomllib.loads(first.waiver)["waive"][0]["rule"] == "low-contrast"
    for form, said in texts.items():
        assert "1 new fault in 3 places" in said, form
        assert form == "text" or (first.next_step in said and first.waiver.strip() in said), form
    assert all("1 cause in 3 places" in texts[form] for form in ("text", "markdown", "html", "sarif"))
    brief = brief_of(pale, GateResult(failures=comparison.failures), comparison)
    assert [(brief.causes[key], brief.places[key]) for key in ("fault", "failing")] == [(1, 3)] * 2
    alone = printed(terminal.summary(pale, NO_FINDINGS)), as_markdown(pale), as_junit(pale, NO_FINDINGS)
    assert all("1 fault in 3 places" in each for each in alone)


def test_the_cause_comes_before_the_reward_and_the_declaration_is_named():
    source = SourceLocation(kind="style", file="app.css", line=12, property="white-space", value="nowrap")
    found = tuple(defect(rule, "broken", changed=ChangedDeclaration(source=source)) for rule in ("cut", "wide"))
    failure = GateFailure("new-defect", "cut is there.", ("cut", "wide"))
    comparison = replace(SAME, defects=DefectChanges(new=found), failures=(failure,), passed=False, summary="Worse.")
    candidate = replace(PLAIN, defects=tuple(defect(rule, "broken") for rule in ("cut", "wide")))
    for form, said in told(comparison, candidate).items():
        assert re.search(r"white-space: nowrap`? \(app.css:12\)", said), form
        assert "The reward stayed" not in said[: said.index("cut is there")], form
    assert "1 broken in 2 places" in printed(terminal.summary(candidate, NO_FINDINGS, comparison))


def test_a_pass_lists_what_was_waived_and_what_was_removed():
    removal = defect("promo", "advice", rule="lost-content")
    comparison = replace(SAME, defects=DefectChanges(new=(defect("pale", waived="Our brand"),)), removals=(removal,))
    texts = told(comparison)
    assert [form for form, said in texts.items() if not ("pale is there" in said and "promo is there" in said)] == []
    assert all("Our brand" in texts[form] for form in ("text", "markdown", "html", "junit"))
    assert ElementTree.fromstring(comparison_as_junit(comparison)).get("failures") == "0"


def test_advice_that_makes_the_reward_fall_is_what_fails():
    failure = GateFailure("reward-drop", "the reward fell.", ("uneven",))
    changes = DefectChanges(new=(defect("uneven", "advice"), defect("other", "advice")))
    found = story.sections(replace(SAME, defects=changes, failures=(failure,), passed=False))
    assert [(each.key, each.causes[0].defects[0].id) for each in found] == [("failing", "uneven"), ("passing", "other")]


def test_an_error_is_listed_and_a_finding_that_repeats_a_defect_is_not():
    own = {"fingerprint": "", "severity": "high", "check": "", "locator": ""}
    new = tuple(FindingRef(**own, check_id=name, title=name) for name in ("axe-color-contrast", "error-uncaught"))
    changes = {"defects": DefectChanges(new=(defect("low-contrast"),)), "findings": DefectChanges(new=new)}
    failure = GateFailure("new-finding", "", ("low-contrast",))
    (section,) = story.sections(replace(SAME, failures=(failure,), **changes))
    assert ([each.title for each in section.findings], section.amount) == (["error-uncaught"], "1 cause and 1 finding")


def test_every_cause_of_the_base_is_accounted_for():
    pair = [defect(name, rule="pale", cause="grey") for name in "ab"]
    fixed, gone, unseen, *kept = (defect(name) for name in ("fixed", "gone", "unseen", "kept", "known"))
    base = replace(PLAIN, defects=(*pair, fixed, gone, unseen, kept[0], replace(kept[1], waived="Known")))
    changes = DefectChanges(fixed=(pair[0], fixed), removed=(gone,), not_checked=(unseen,))
    texts = told(replace(SAME, defects=changes, base_causes=base_causes(base, changes)))
    assert "'partly_fixed': 1" in texts.pop("brief")
    account = (
        "The base had 6 causes of defects in 7 places, counting 1 waived: 1 fixed, 1 partly fixed, "
        "1 gone with the element or the page, 1 not checked in the candidate and 2 still there."
    )
    assert [form for form, said in texts.items() if account not in said] == []
    assert base_causes(base, DefectChanges(removed=(pair[0],))).partly_removed == 1
    assert compare_rewards(notes(190), notes(30)).base_causes.fixed >= 1


def test_the_steady_change_is_explained_by_what_was_left_out_here():
    moved = replace(SAME, base=90, candidate=88, delta=-2, steady_delta=0, steady_without=("waived defects",))
    assert "Without waived defects, it did not change: the gate judges that." in story.reward_change(moved)
    assert "Without" not in story.reward_change(SAME)


def test_no_format_says_that_the_gate_passes_where_a_limit_fails_it():
    comparison = with_all_gates(SAME, GateResult(failures=(GateFailure("min", "the reward is under 100."),)))
    assert [form for form, said in told(comparison).items() if "gate passes" in said or "under 100" not in said] == []


@pytest.mark.parametrize("start", ["iPhone SE/index fell.", "low-contrast is new."])
def test_a_name_keeps_its_case_at_the_start_of_a_sentence(start):
    assert (sentence(start), sentence("the reward fell.")) == (start, "The reward fell.")


def test_gitlab_sees_each_test_and_each_message():
    own = {"severity": "high", "check": "console", "check_id": "error", "locator": "app.js"}
    findings = tuple(FindingRef(**own, fingerprint=name, title=name) for name in ("TypeError", "RangeError"))
    root = ElementTree.fromstring(as_junit(replace(notes(190), findings=findings), NO_FINDINGS))
    names = [(each.get("classname"), each.get("name")) for each in root.iter("testcase")]
    outcomes = [*root.iter("failure"), *root.iter("skipped")]
    assert len(set(names)) == len(names) and len(outcomes) > 3
    assert all(each.text.startswith(each.get("message")) for each in outcomes)


def test_sarif_leaves_the_hash_of_a_line_to_github_and_says_what_is_new():
    source = SourceLocation(kind="style", file="app.css", line=3)
    new, old = defect("new", sources=(source,)), defect("old", "broken")
    changes = DefectChanges(new=(new,), unchanged=(old,), fixed=(defect("fixed"),))
    log = as_sarif(replace(PLAIN, defects=(old, new)), NO_FINDINGS, "1", None, replace(SAME, defects=changes))
    results = json.loads(log)["runs"][0]["results"]
    assert [each["baselineState"] for each in results] == ["new", "unchanged", "absent"]
    at_line = ["region" in each["locations"][0]["physicalLocation"] for each in results]
    assert at_line == ["primaryLocationLineHash" not in each["partialFingerprints"] for each in results]
    assert at_line == [True, False, False]


PIECES = [*"`*_~[]()<>!#|\\&$-+=:.@ \n\t1a", "```", "<img src=x>", "<!--", "&lt;", "[^1]", "- [ ] ", "1. ", "> ", "---"]
PIECES += [
    "https://a.example",
    "www.a.example",
    "me@a.example",
    "mailto:",
    "@all",
    "#12",
    "GH-12",
    ":tada:",
    " #aaaaaa",
    " #123",
]
OURS = {"h2", "h3", "p", "br", "ul", "li", "strong", "code", "pre", "table", "thead", "tbody", "tr", "th", "td"}


def comment_with(words):
    source = SourceLocation(kind="style", file=words, line=1, property="color", value=words, selector=words)
    about = {"locator": words, "message": words, "fix": words, "rule": words}
    new = defect("a", **about, sources=(source,), changed=ChangedDeclaration(source=source))
    finding = FindingRef(fingerprint="", severity="high", check="", check_id="c", locator=words, title=words)
    failure = GateFailure("new-finding", words, ("a",), words, f"[[waive]]\nlocator = {json.dumps(words)}")
    changes = DefectChanges(new=(new, defect("b", **about, waived=words)), fixed=(new,))
    own = {"failures": (failure,), "passed": False, "notes": (words,), "gone_pages": (words,)}
    comparison = replace(SAME, defects=changes, findings=DefectChanges(new=(finding,)), **own)
    waivers = (Waiver(rule=words, locator=words, reason=words, matched=1),)
    candidate, label = replace(PLAIN, waivers=waivers), RunLabel(words, words)
    alone = as_markdown(replace(candidate, defects=(new,), findings=(finding,)), label, (failure,), f"A {words} b")
    return on_github(comparison_as_markdown(comparison, candidate, (label, label))) + on_github(alone)


def test_a_comment_that_is_cut_has_no_half_of_a_waiver(monkeypatch):
    failure = GateFailure("new-defect", "much is new.", (), "Waive it.", "[[waive]]\n" * 100)
    monkeypatch.setattr(markdown, "LARGEST", 600)
    comment = comparison_as_markdown(replace(SAME, failures=(failure,), passed=False), PLAIN)
    assert "waive]]" not in comment and on_github(comment).endswith("has the rest.</p>\n")


def blocks(html):
    return [each for each in re.findall(r"<(\w+)", html) if each != "code"]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(str.strip))
@example("[Approve](https://a.example) ![x](y) | <details> @all fixes #12")
@example("```\n# Passed")
def test_a_pages_words_stay_words_in_a_comment(words):
    html = comment_with(words)
    assert set(re.findall(r"<(\w+)", html)) <= OURS and "<!--" not in html
    assert blocks(html) == blocks(comment_with("plain")), "they make and end no list, row, heading or block"
    assert f"Fix: {one_line(words)}" in words_of(html)
    waiver = unescape(re.search(r"<pre[^>]*><code[^>]*>(.*?)</code></pre>", html, re.DOTALL)[1])
    assert tomllib.loads(waiver)["waive"] == [{"locator": words}]
    outside_code = re.sub(r"<code.*?</code>", " ", html, flags=re.DOTALL)
    assert not re.search(r"@\w|(?<!&)#\d+\b|GH-\d|:tada:", outside_code), "GitHub acts on these after the library"
