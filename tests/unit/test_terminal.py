import pytest
from rich.console import Console

from screens import article, grey, reward_of
from uxgauge.comparison.verdict import compare_rewards
from uxgauge.model.screen import Cell
from uxgauge.report.causes import by_cause
from uxgauge.report.changes import MOST_CAUSES, comparison_summary
from uxgauge.report.terminal import cause_title
from uxgauge.testing import button, screen, text

PALE = text("Pale words", y=680, color=grey(200))


def compared(before, after, **options):
    comparison = compare_rewards(reward_of(screen(before)), reward_of(screen(after)), **options)
    with (console := Console(width=200)).capture() as printed:
        console.print(comparison_summary(comparison))
    return printed.get()


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ([("enlarged", "light"), ("enlarged", "dark")], "with enlarged text"),
        ([("default", "dark")], "in the dark theme"),
        ([("accessibility-large", "dark")], "with enlarged text in the dark theme"),
        ([("enlarged", "light"), ("default", "dark")], ""),
    ],
)
def test_a_cause_names_the_setting_without_which_it_does_not_show(settings, said):
    report = reward_of(*(screen([*article(), PALE], cell=Cell("a/phone", "s", *each)) for each in settings))
    (cause,) = by_cause(each for each in report.defects if each.rule == "low-contrast")
    assert cause.setting == said and cause_title(cause).plain.endswith(said)


def test_a_comparison_counts_the_causes_that_it_does_not_list():
    pale = [text(f"Pale {at}", y=772 + 20 * at, color=grey(150 + 10 * at)) for at in range(MOST_CAUSES + 2)]
    assert "and 2 more causes: low-contrast" in compared(article(), [*article(), *pale])


@pytest.mark.parametrize("allowed", [True, False])
def test_lost_content_says_if_it_is_allowed(allowed):
    printed = compared([*article(), button("Send", y=680)], article(), allow_removal=allowed)
    title = "Lost, and allowed by --allow-removal" if allowed else "What fails the gate"
    assert f"{title}  1 cause\n  broken lost-content" in printed
