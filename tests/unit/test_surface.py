"""A program that follows the docs of the last release keeps working. Anything may be added, if it is optional."""

import inspect
import json
import pkgutil
import typing

import pytest

import surface
from releases import RELEASE_0_2

PINNED = json.loads((RELEASE_0_2 / "surface.json").read_text(encoding="utf-8"))
CALLS = {
    "uxgauge:audit": "out devices themes text_sizes widths perf keyboard sources offline timeout headed crawl "
    "ignore_https_errors scorers baseline tolerance allow_removal min fail_on reference max_pages include exclude",
    "uxgauge:check": "all_nodes",
    "uxgauge:compare": "",
    "uxgauge:fix": "out",
    "uxgauge:gate": "min fail_on",
    "uxgauge:render": "root",
    "uxgauge:score": "",
    "uxgauge:score_page": "",
    "uxgauge:score_page_async": "",
    "uxgauge:Gauge": "devices themes text_sizes perf widths sealed reference",
    "uxgauge:Gauge.score": "html expect kind out root reference",
    "uxgauge:Gauge.score_async": "",
    "uxgauge:Gauge.try_css": "baseline cell",
    "uxgauge:CategoryScore": "defects available",
    "uxgauge:Defect": "rule locator key box message fix level extent points",
    "uxgauge.testing:score": "folders",
    "uxgauge.testing:screen": "",
    "uxgauge.testing:text": "",
    "pytest_uxgauge.checks:PageChecks.check": "baseline fail_on min tolerance allow_removal waive kind scorers",
    "pytest_uxgauge.checks:PageChecks.check_async": "",
}
"""Each call that those docs show, with the keywords that they give it."""
ATTRIBUTES = {
    "uxgauge:Run": "folder report gate comparison",
    "uxgauge:FixRun": "audit fixes",
    "uxgauge:Fixes": "base reward fixes",
    "uxgauge:Reward": "reward errors defects",
    "uxgauge:Comparison": "summary failing",
    "uxgauge:GateResult": "passed failures errors warnings exit_code",
    "uxgauge:Context": "screen screenshot pixels device scenario scale ax_tree runtime source_root peers",
    "uxgauge:Screen": "cell viewport elements styles source",
    "uxgauge:Element": "role name locator key box origin",
    "uxgauge:Gauge": "__enter__ __aenter__",
    "uxgauge:InputError": "",
    "uxgauge:MeasureError": "",
}


def breaks(pinned, now, path=""):
    if not (isinstance(pinned, dict) and isinstance(now, dict)):
        return [] if pinned == now else [f"{path} was {pinned}, and is {now}"]
    found = [f"{path}/{key} is gone" for key in pinned if key not in now]
    if path.endswith("/arguments"):
        added = (key for key, default in now.items() if key not in pinned and default.startswith(surface.REQUIRED))
        found += [f"{path}/{key} is new and required" for key in added]
    return found + [each for key in pinned if key in now for each in breaks(pinned[key], now[key], f"{path}/{key}")]


def keywords_of(call):
    for each in inspect.signature(call).parameters.values():
        if each.kind is each.VAR_KEYWORD:
            options = each.annotation
            options = eval(options, vars(inspect.getmodule(call))) if isinstance(options, str) else options
            yield from (key for table in typing.get_args(options) for key in table.__annotations__)
        elif each.kind is not each.POSITIONAL_ONLY:
            yield each.name


@pytest.mark.parametrize("name", CALLS)
def test_a_documented_call_takes_its_keywords(name):
    assert set(CALLS[name].split()) <= set(keywords_of(pkgutil.resolve_name(name)))


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_a_documented_class_has_its_attributes(name):
    found = pkgutil.resolve_name(name)
    assert set(ATTRIBUTES[name].split()) <= {*dir(found), *inspect.get_annotations(found)}


@pytest.mark.parametrize(
    ("part", "now"), [("commands", surface.commands), ("config", surface.config_keys), ("outputs", surface.outputs)]
)
def test_flags_config_keys_and_output_fields(part, now):
    assert breaks(PINNED[part], now()) == []


def test_a_bare_explain_lists_the_scorers_and_the_checks():
    assert surface.explained() == PINNED["explain"]
    names, lines = [name for name, _ in PINNED["explain"]], surface.printed("explain").splitlines()
    assert [name for line in lines for name in [*names, "low-contrast"] if line.startswith(name.ljust(21))] == names
