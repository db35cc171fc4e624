"""Which repairs the search keeps, blames and drops, against an app that answers each trial as the test says."""

import pytest

from style_trees import Page, css_of, el, found, run_of, style_tree, words
from uxgauge.comparison.verdict import compare_rewards
from uxgauge.model.errors import BrowserLost, MeasureError
from uxgauge.repair.candidates import candidates
from uxgauge.repair.search import search

NOTE, LEAD, CLOSE = ".note { color: #757575; }", ".lead { line-height: 1.5; }", ".close { min-width: 24px; }"
FINGER = f"{CLOSE} @media (pointer: coarse) {{ .close {{ min-width: 44px; }} }}"


def searched(answer=lambda css, defects: defects, *, touch=False):
    """`answer` gets a trial's CSS and the defects that are left if each repair works, and gives those that show."""

    def run(css):
        tree = style_tree(
            {".note": f"color: {'#757575' if NOTE in css else '#aaaaaa'}", ".title": "height: 20px"},
            el("main", words("p.note#note"), words("p.lead#lead")),
            el("nav", words("button.close#close", box=(0, 400, 20, 50)), words("p.title#title", is_taller=True)),
        )
        stated = {LEAD: found("tight-lines", "#lead"), CLOSE: found("small-target", "#close", points=20)}
        left = [defect for cure, defect in stated.items() if cure not in css]
        return run_of(Page(tree, answer(css, left) if css else left, touch=touch))

    def attempt(repairs):
        trial = run(" ".join(css_of(repairs)))
        return trial, compare_rewards(original.report, trial.report)

    result = search(original := run(""), attempt, candidates)
    dropped = {css_of([repair])[0]: why for repair, why in result.dropped}
    return css_of(result.proof.repairs if result.proof else ()), dropped, result


def test_repairs_that_all_work_are_proven_in_one_trial_and_their_gains_add_up():
    kept, dropped, result = searched()
    assert (kept, dropped, result.trials) == ([NOTE, CLOSE, LEAD], {}, 1)
    assert sum(result.proof.shares().values()) == pytest.approx(result.proof.comparison.delta)


def test_a_repair_that_mends_nothing_is_dropped_and_the_rest_is_proven_again():
    kept, dropped, result = searched(lambda css, left: left + [found("tight-lines", "#lead")] * (LEAD in css))
    assert (kept, dropped, result.trial) == ([NOTE, CLOSE], {LEAD: "Its defects were still there."}, 2)


def test_a_new_defect_is_blamed_on_the_repair_that_moves_the_nearest_element():
    kept, dropped, _ = searched(lambda css, left: left + [found("missing-name", "#title")] * (CLOSE in css))
    assert (kept, dropped) == ([NOTE, LEAD], {CLOSE: "With it, the gate failed on missing-name at #title: It fails."})


def test_a_new_defect_of_colour_is_blamed_on_the_repair_that_recolours_its_element():
    kept, dropped, _ = searched(lambda css, left: left + [found("invisible-text", "#note")] * (NOTE in css))
    assert (kept, list(dropped)) == ([CLOSE, LEAD], [NOTE])


def test_a_repair_whose_harm_can_be_mended_is_kept_together_with_the_cure():
    cure = "html .title { height: auto; min-height: 20px; }"
    harm = [found("clipped-text", "#title")]
    kept, dropped, _ = searched(lambda css, left: left + harm * (CLOSE in css and cure not in css))
    assert (kept, dropped) == ([NOTE, f"{CLOSE} {cure}", LEAD], {})


def test_a_fingers_size_that_does_harm_falls_back_to_the_least_size():
    harm = [found("missing-name", "#title")]
    kept, dropped, _ = searched(lambda css, left: left + harm * (FINGER in css), touch=True)
    assert (kept, list(dropped)) == ([NOTE, CLOSE, LEAD], [FINGER])


def test_advice_that_brings_costlier_advice_is_dropped():
    worse = [found("narrow-column", "#lead", points=15)]
    kept, dropped, _ = searched(lambda css, left: left + worse * (LEAD in css))
    assert (kept, dropped) == ([NOTE, CLOSE], {LEAD: "It cost as many points as it gained."})


def failing(error, where):
    def answer(css, left):
        if where in css:
            raise error
        return left

    return answer


def test_where_a_trial_cannot_be_measured_the_half_that_moves_things_goes():
    kept, dropped, _ = searched(failing(MeasureError("The page never settled."), LEAD))
    reason = "It was among the repairs of a trial that failed. The page never settled."
    assert (kept, dropped) == ([NOTE], {CLOSE: reason, LEAD: reason})


def test_the_half_that_went_is_tried_if_the_culprit_was_in_the_other():
    kept, dropped, _ = searched(failing(MeasureError("The page never settled."), NOTE))
    assert (sorted(kept), list(dropped)) == (sorted([CLOSE, LEAD]), [NOTE])


def test_where_no_trial_passes_nothing_is_kept_and_each_repair_has_a_reason():
    kept, dropped, result = searched(failing(MeasureError("The page never settled."), "{"))
    assert (kept, set(dropped), result.proof) == ([], {NOTE, CLOSE, LEAD}, None)


def test_a_lost_browser_is_blamed_on_no_repair():
    with pytest.raises(BrowserLost):
        searched(failing(BrowserLost("The browser is gone."), "{"))
