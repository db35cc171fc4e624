"""The manual's links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_a_heading(page):
    targets = [(page.parent / file if file else page, anchor) for file, anchor in links(page)]
    dead = [(file.name, at) for file, at in targets if not file.exists() or (at and at not in anchors(file))]
    assert dead == []


def test_the_readme_leads_to_every_page():
    assert {ROOT / file for file, _ in links(ROOT / "README.md")} >= set(ROOT.glob("docs/*.md"))
