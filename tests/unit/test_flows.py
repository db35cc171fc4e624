"""What a replayed flow costs, and what it tells the other scorers and the rubric."""

import pytest
from msgspec.structs import replace

from screens import article, scored
from uxgauge import Box
from uxgauge.model.flows import FlowRun, Scene, StepRecord
from uxgauge.rubric import onboarding_steps
from uxgauge.testing import button

FILL = StepRecord(action="fill", target="Message", box=Box(100, 676, 200, 48), characters=5)
SEND = StepRecord(action="tap", target="Send", box=Box(320, 676, 48, 48))


def flow(*steps, **more):
    return FlowRun(**{"name": "send", "device": "phone", "path": "/start", "steps": steps, **more})


def cost(*flows, **options):
    return scored("interaction_cost", article(), flows=flows, **options)


def test_the_seconds_equal_a_calculation_by_hand():
    """The thumb rests at (200, 560). The field's centre is 140 pt from there, and the button's 144 pt from that.

    fill: 1.35 + (0.144 log2(1 + 140/48) + 0.28) / 0.9994 + 5 x 0.33 = 1.35 + 0.5640 + 1.65
    tap:  1.35 + (0.144 log2(1 + 144/48) + 0.28) / 0.9988            = 1.35 + 0.5687
    The divisors are the chances of a hit, with a scatter of 7 pt.
    """
    evidence = cost(flow(FILL, SEND)).evidence
    assert [step["seconds"] for step in evidence["flows"][0]["steps"]] == [3.564, 1.919]
    assert (evidence["mode"], evidence["seconds"]) == ("flows", 5.483)


@pytest.mark.parametrize("touch", [True, False])
@pytest.mark.parametrize(
    "steps",
    [
        (FILL, SEND, SEND),
        (FILL, SEND, StepRecord(action="press", target="Enter")),
        (FILL, replace(SEND, box=Box(334, 690, 20, 20))),
        (FILL, replace(SEND, box=Box(320, 20, 48, 48))),
        (FILL, replace(SEND, scroll=300)),
        (replace(FILL, characters=6), SEND),
    ],
    ids=["added tap", "added key", "smaller", "farther", "scrolled", "longer text"],
)
def test_more_work_costs_more(steps, touch):
    plain, worse = cost(flow(FILL, SEND), touch=touch), cost(flow(*steps), touch=touch)
    assert worse.evidence["seconds"] > plain.evidence["seconds"]
    assert worse.value < plain.value


def test_flows_count_by_their_weight_and_a_failed_one_scores_zero():
    broken = flow(name="pair", error='step 1 (tap "Pair"): nothing visible', shot="end.png", weight=3)
    assert cost(broken).value == 0
    both = cost(flow(SEND), broken)
    assert both.value == pytest.approx(cost(flow(SEND)).value / 4, abs=0.001)
    assert [(each.rule, "step 1" in each.message, "end.png" in each.fix) for each in both.defects] == [
        ("flow-failed", True, True)
    ]


def test_the_most_used_flow_names_the_primary_action():
    elements = [*article(), button("Search", y=20, x=300, fill=None)]

    def reach(search_weight):
        flows = (flow(replace(SEND, target="Go")), flow(replace(SEND, target="search"), weight=search_weight))
        return scored("reachability", elements, flows=flows)

    assert (reach(0.5).evidence["primary"], reach(2).evidence["primary"]) == ("button-16-720", "button-300-20")
    assert reach(2).value < reach(0.5).value - 20


def step_on(heading, *, in_dialog=False, **more):
    scene = Scene(route="/start", headings=(heading,), names=(heading, "Next"), in_dialog=in_dialog, snapshot="s.json")
    return replace(SEND, scene=scene, shot=f"{heading}.png", **more)


def severities(*steps, **more):
    return [each.severity for each in onboarding_steps.check([flow(*steps, onboarding=True, **more)], print)]


@pytest.mark.parametrize(("count", "expected"), [(7, []), (8, ["high"]), (9, ["high"]), (10, ["critical"])])
def test_onboarding_severity(count, expected):
    assert severities(*(step_on(f"Screen {number}") for number in range(count))) == expected


def test_what_is_no_step_of_an_onboarding():
    seven = [step_on(f"Screen {number}") for number in range(7)]
    assert severities(*seven, step_on("Screen 6")) == []
    assert severities(*seven, step_on("Sure?", in_dialog=True)) == []
    assert severities(*seven, step_on("Your photo", optional=True)) == []
    assert severities(*seven, step_on("Home"), end=step_on("Home").scene) == []
    assert severities(*seven, step_on("Screen 7"), error="step 9 failed") == []
