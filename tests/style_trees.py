"""Builds what `fix` works on without a browser: a page's style tree, its screen, and a run with its defects.

A sheet maps simple selectors to longhands. Boxes are as given, since nothing is laid out. The defects of contrast are
found by the real rules, and the others are stated.
"""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from screens import SCORERS, reward_of
from uxgauge.model.geometry import Box
from uxgauge.model.scores import CategoryScore, Defect
from uxgauge.model.screen import Cell
from uxgauge.model.style_tree import Declared, Located, Match, StyledNode, StyleRule, StyleTree
from uxgauge.readers.dom import css
from uxgauge.repair.candidates import candidates
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.patch.diff import drafts_of
from uxgauge.repair.patch.placing import Placer
from uxgauge.repair.stylesheet import as_css
from uxgauge.reward.discovery import Scorer
from uxgauge.rules.catalog import find_rule
from uxgauge.testing import button, screen, surface, text


def _declarations(block):
    return dict(map(str.strip, each.split(":", 1)) for each in block.split(";") if each.strip())


INHERITED = _declarations(
    """color: #000000; font-size: 16px; line-height: normal; visibility: visible; text-align: start; fill: none;
    stroke: none; text-wrap-mode: wrap; white-space-collapse: collapse"""
)
INITIAL = _declarations(
    """display: block; position: static; float: none; box-sizing: border-box; overflow-x: visible; overflow-y: visible;
    flex-wrap: nowrap; flex-direction: row; column-gap: 0px; background-color: rgba(0, 0, 0, 0); opacity: 1;
    background-image: none; border-bottom-color: #000000"""
) | {
    name.format(side): "0px"
    for name in ("padding-{}", "margin-{}", "border-{}-width")
    for side in ("left", "right", "top", "bottom")
}


def el(names, *children, box=None, style="", **facts):
    """`names` is such as `p.note#first`. `facts` are fields of its node; `text` may be True, for all of its box."""
    return names, children, box, style, facts


def words(names, **more):
    return el(names, text=True, **more)


def found(rule, locator="screen", **more):
    own = {"level": find_rule(rule).level, "message": "It fails.", "fix": "Mend it.", "points": 10, "extent": 1.0}
    return Defect(rule=rule, locator=locator, **own | more)


def _names(selector):
    found = re.findall(r"[.#]?(?:[\w-]|\\.)+", selector.replace(":root", "html"))
    return [each.replace("\\", "") for each in found]


def _specificity(selector):
    return sum({"#": 10_000, ".": 100}.get(name[0], 1) for name in _names(selector.replace(":root", ".root")))


def _rule(selector, block, order):
    own = {k: Declared(v.removesuffix(" !important"), "!important" in v) for k, v in _declarations(block).items()}
    return StyleRule(selector=selector, order=order, sheet=0 if selector else None, declarations=own)


def _computed(value, variables):
    value = re.sub(r"var\((--[\w-]+)\)", lambda use: variables[use[1]], value)
    return re.sub(r"#([0-9a-f]{6})", lambda color: "rgb({}, {}, {})".format(*bytes.fromhex(color[1])), value)


def style_tree(sheet, *children, width=400, root="html"):
    """An element without a box is a line below the one before it. One with an id is located by that."""
    rules = [_rule(selector, block, at) for at, (selector, block) in enumerate(sheet.items())]
    nodes, styles, located, all_winners = [], [], [], []

    def add(element, parent, inherited):
        names, children, box, inline, facts = element
        tag, *names = _names(names)
        matches = [
            Match(at, _specificity(each), on_focus=each.endswith(":focus"))
            for at, each in enumerate(sheet)
            if set(_names(each.removesuffix(":focus"))) <= {tag, *names}
        ]
        if inline:
            matches.append(Match(len(rules), 0))
            rules.append(_rule("", inline, len(rules)))
        ranked = sorted(
            (own.important, not rules[each.rule].selector, each.specificity, each.rule, name)
            for each in matches
            if not each.on_focus
            for name, own in rules[each.rule].declarations.items()
        )
        winners = {name: rule for *_, rule, name in ranked}
        style = INITIAL | inherited | {name: rules[at].declarations[name].value for name, at in winners.items()}
        style = {name: _computed(value, style) for name, value in style.items()}
        style |= {name: inherited[name] for name in INHERITED if style[name] == "inherit"}
        at, own_id = len(nodes), next((each for each in names if each[0] == "#"), "")
        box = Box(*box or (0, 30 * at, 200, 20))
        lines = facts.get("text")
        nodes.append(
            StyledNode(
                tag=tag,
                parent=parent,
                rank=1 + sum((each.parent, each.tag) == (parent, tag) for each in nodes),
                id=own_id[1:],
                classes=tuple(each[1:] for each in names if each[0] == "."),
                box=box,
                style=at,
                winners=at,
                focus_outline=winners.get("outline-style"),
                matches=tuple(matches),
                **facts | {"text": box if lines is True else lines and Box(*lines)},
            )
        )
        styles.append(style)
        all_winners.append(winners)
        located.extend([Located(own_id, at)] if own_id else [])
        for child in children:
            add(child, at, {name: value for name, value in style.items() if name in INHERITED or name[:2] == "--"})

    whole = (0, 0, width, 800)
    add(el(root, el("body", *children, box=whole), box=whole), None, INHERITED)
    parts = {"nodes": nodes, "styles": styles, "rules": rules, "located": located, "winners": all_winners}
    return StyleTree(width=width, height=800, **{name: tuple(each) for name, each in parts.items()})


def _elements(tree):
    opacity = {None: 1.0}
    for at, (node, style) in enumerate(zip(tree.nodes, tree.styles, strict=True)):
        box, fill, color = node.box, css.color(style["background-color"]), css.color(style["color"])
        opacity[at] = opacity[node.parent] * float(style["opacity"])
        if node.tag == "textarea":
            own = button(x=box.x, y=box.y, width=box.width, kind="field", label="", fill=fill, in_flow=True)
            yield replace(own, locator=f"#{node.id}")
        elif fill and fill[3]:
            yield replace(surface(box.x, box.y, box.width, box.height, fill=fill), locator=f"fill-{at}")
        if node.text and node.id:
            color, size = (*color[:3], color[3] * opacity[at]), css.length(style["font-size"])
            own = text(f"Words of {node.id}", x=box.x, y=box.y, color=color, size=size)
            yield replace(own, locator=f"#{node.id}")


@dataclass
class Page:
    """One cell. `swept` are its trees at the widths of a sweep."""

    tree: StyleTree
    defects: list = field(default_factory=list)
    theme: str = "light"
    size: str = "default"
    touch: bool = False
    swept: tuple = ()

    def screen(self):
        cell = Cell(f"{self.tree.width}{' touch' * self.touch}", "home", self.size, self.theme)
        trees = (self.tree, *self.swept)
        return screen(_elements(self.tree), cell=cell, touch=self.touch, width=self.tree.width, style_trees=trees)


def run_of(*pages, waived=()):
    """`waived` are locators."""
    screens = [each.screen() for each in pages]
    stated = {built.cell: tuple(page.defects) for built, page in zip(screens, pages, strict=True)}

    def score(context):
        own = stated[context.cell]
        return CategoryScore("stated", "A", 1, 100 - sum(each.points for each in own), defects=own)

    scorer = Scorer(name="stated", category="A", weight=1, version="1", method="", across_cells=False, score=score)
    report = reward_of(*screens, scorers=[SCORERS["contrast"], scorer])
    defects = tuple(replace(each, waived="Meant" * (each.locator in waived)) for each in report.defects)
    return RunFacts(replace(report, defects=defects), lambda: screens)


def css_of(repairs):
    """One line for each repair."""
    return [" ".join(as_css(each.changes).split()) for each in repairs]


def patched(folder, files, *pages):
    """The repairs for a project with these files, and the files that they change."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    run = run_of(*pages)
    repairs = Placer(Origins(folder, run, {})).repairs(run)
    drafts = drafts_of((each for repair in repairs for each in repair.edits), folder)
    return repairs, drafts


def texts_after(folder, files, *pages):
    return {name: draft.new.decode() for name, draft in patched(folder, files, *pages)[1].items()}


def css_for(*pages, waived=(), **options):
    return css_of(candidates(run_of(*pages, waived=waived), **options))
