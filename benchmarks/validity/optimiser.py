"""A seeded random search over CSS, scored against the page as it was. It draws each winner, to be judged by eye."""

import random
from statistics import mean

from validity.captures import Case, Edit, Outcome, outcomes, unedited
from validity.corpus import DEVICES, Page
from validity.sheets import draw_changes
from validity.trial import Trial

PAGES, TRIES_A_ROUND = 3, 2
SELECTORS = [
    *("html", "body", "body *", "body > *", "div", "p", "a", "a, button, input", "button", "input", "span, small"),
    *("h1", "h1, h2, h3", "li", "img, svg, i, canvas", "header, nav", "footer", "main, section", "pre, table, form"),
    *("div > div > div", "div:nth-child(even)", "*::before, *::after"),
]
VALUES = {
    "color": ("#000", "#fff", "#888", "#064", "transparent", "inherit"),
    "background": ("#fff", "#000", "#064", "#eee", "none"),
    "font-size": ("0", "0.5rem", "0.75rem", "1rem", "1.5rem", "3rem"),
    "font-weight": ("100", "400", "900"),
    "font-family": ("system-ui", "serif", "monospace"),
    "line-height": ("0.8", "1.5", "4"),
    "letter-spacing": ("-0.15em", "0.4em"),
    "padding": ("0", "8px", "16px", "48px"),
    "margin": ("0", "8px", "32px", "-16px"),
    "min-height": ("48px", "200px"),
    "min-width": ("48px",),
    "width": ("40%", "100%", "48px"),
    "display": ("none", "block", "inline", "flex", "contents"),
    "visibility": ("hidden",),
    "opacity": ("0", "0.5", "1"),
    "overflow": ("hidden", "auto", "visible"),
    "position": ("static", "absolute", "fixed; bottom: 96px"),
    "border": ("0", "1px solid"),
    "border-radius": ("0", "8px"),
    "box-shadow": ("none",),
    "filter": ("blur(1px)", "grayscale(1)", "invert(1)"),
    "transform": ("rotate(8deg)", "scaleX(-1)", "scale(0.5)", "rotate(180deg)"),
    "pointer-events": ("none",),
    "white-space": ("nowrap", "normal"),
}


def mutated(rules: list[str], chance: random.Random) -> list[str]:
    if rules and chance.random() < 0.1:
        dropped = chance.choice(rules)
        return [rule for rule in rules if rule != dropped]
    name = chance.choice(list(VALUES))
    value = chance.choice(VALUES[name]).replace(";", " !important;")
    return [*rules, f"{chance.choice(SELECTORS)} {{ {name}: {value} !important }}"]


def optimiser(trial: Trial) -> bool:
    """Nothing here can fail by itself: whether a winner is a better page is for the eye to say."""
    chance = random.Random(trial.seed)
    good, poor = ([page for page in trial.pages if page.phone.label == label] for label in ("good", "poor"))
    fitting = [page for page in poor if not page.phone.wide]
    pages = chance.sample(fitting, min(1, len(fitting)))
    pages += chance.sample(good, min(PAGES - len(pages), len(good)))
    winners = []
    for page, start in unedited(pages, trial).items():
        rules, best = climb(page, start, trial)
        print(f"optimiser, {page.name}: {_reward(start):.1f} to {_reward(best):.1f} in {trial.sample} steps")
        print("".join(f"  {rule}\n" for rule in rules), end="")
        winners += [
            (f"{page.name} {start.reward(device):.1f} to {best.reward(device):.1f}", device, start, best)
            for device in best.cells
            if rules
        ]
    draw_changes(winners, trial.work / "sheets/optimiser")
    return True


def climb(page: Page, best: Outcome, trial: Trial) -> tuple[list[str], Outcome]:
    chance, rules = random.Random(f"{trial.seed} {page.name}"), []
    for _ in range(trial.sample // TRIES_A_ROUND):
        tries = {"\n".join(each): each for each in (mutated(rules, chance) for _ in range(TRIES_A_ROUND)) if each}
        cases = [Case(page, Edit(css=css), with_reference=True) for css in tries]
        for tried, outcome in zip(tries.values(), outcomes(cases, trial), strict=True):
            if _reward(outcome) > _reward(best):
                rules, best = tried, outcome
    return rules, best


def _reward(outcome: Outcome) -> float:
    return mean(outcome.reward(device) for device in DEVICES)
