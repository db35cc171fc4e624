"""The laws of the reward as properties, over generated screens."""

from hypothesis import given
from hypothesis import strategies as st

from screens import SCORERS, WORDS, grey, scored
from uxgauge import CategoryScore, Context
from uxgauge.measure.color import nearest_passing, ratio
from uxgauge.model.scores import Amounts
from uxgauge.model.screen import Cell
from uxgauge.model.weights import weighted_mean
from uxgauge.reward.aggregate import Subject, aggregate
from uxgauge.reward.context import Peer
from uxgauge.reward.run_scorer import run_scorer
from uxgauge.testing import button, screen, surface, text

levels = st.lists(st.integers(0, 255), min_size=1, max_size=30)
colors = st.tuples(*[st.integers(0, 255)] * 3)
places = {"x": st.integers(-50, 420), "y": st.integers(0, 1500)}
texts = st.builds(text, st.sampled_from(WORDS), size=st.integers(6, 48), color=st.integers(0, 255).map(grey), **places)
buttons = st.builds(button, width=st.integers(4, 400), height=st.integers(4, 90), layer=st.integers(0, 2), **places)
surfaces = st.builds(
    surface, *places.values(), st.integers(1, 400), st.integers(1, 400), fill=colors.map(lambda c: (*c, 1.0))
)
pages = st.lists(texts | buttons | surfaces, max_size=25)


def contrast(shades):
    return scored(
        "contrast", [text(y=20 * row, color=grey(level)) for row, level in enumerate(shades)], height=4000
    ).value


def report(elements):
    return aggregate([Subject(Context.of(screen(elements, height=1600)), "shot.png")], list(SCORERS.values()))


@given(levels, st.integers(0, 29), st.integers(1, 255))
def test_fading_a_text_never_raises_contrast(shades, which, by):
    faded = [min(255, level + by) if at == which % len(shades) else level for at, level in enumerate(shades)]
    assert contrast(faded) <= contrast(shades)


@given(st.integers(1, 43))
def test_each_repair_of_many_faults_shows(repaired):
    assert contrast([170] * (44 - repaired) + [0] * repaired) > contrast([170] * (45 - repaired) + [0] * (repaired - 1))


@given(st.integers(1, 20), st.integers(1, 100))
def test_filler_does_not_dilute_faults(faults, filler):
    page = [button(x=60 * (n % 6), y=60 * (n // 6), width=20 if n < faults else 48) for n in range(160)]
    values = [scored("touch_targets", page[: faults + 16 + more], height=2000).value for more in (0, filler)]
    assert values[1] == values[0] < 100


@given(pages)
def test_every_value_is_in_range_and_every_loss_has_an_address(elements):
    for result in report(elements).cells[0].categories:
        assert 0 <= result.value <= 100
        assert not result.available or result.value >= 90 or result.defects
        assert all(defect.fix and defect.message and defect.gain >= 0 for defect in result.defects)


@given(pages)
def test_a_screen_without_its_controls_never_scores_more(elements):
    page = [*elements, text(y=1550), button(y=1540, x=300, layer=3)]
    assert report([each for each in page if not each.control]).reward < report(page).reward


@given(st.lists(st.tuples(st.floats(0, 100), st.booleans()), min_size=2, max_size=12), st.floats(0.1, 100))
def test_a_better_cell_never_lowers_the_total(cells, better_by):
    def total(values):
        results = [
            (CategoryScore("own", "A", 0.91 if touch else 0.83, value), CategoryScore("perf", "E", 0.04, 50))
            for value, (_, touch) in zip(values, cells, strict=True)
        ]
        peers = tuple(
            Peer(Cell("d", str(n)), Amounts(characters=1, controls=1), each) for n, each in enumerate(results)
        )
        context = Context(cell=peers[0].cell, screenshot=None, load_screen=None, peers=peers)
        spread = run_scorer(SCORERS["layout_robustness"], context)
        return sum(weighted_mean([*each, spread]) for each in results)

    values = [value for value, _ in cells]
    assert total([min(100, values[0] + better_by), *values[1:]]) >= total(values) - 1e-4


@given(colors, colors, st.sampled_from([3.0, 4.5]))
def test_the_suggested_colour_passes(color, ground, required):
    assert ratio(nearest_passing(color, ground, required), ground) >= required
