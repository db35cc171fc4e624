"""Whether all the content can be seen: nothing cut off, piled up, pushed aside or stuck under chrome.

Over the whole scrollable page it finds text that a box, a squeezed field or the screen's edge cuts (`clipped-text`),
text cut on purpose with an ellipsis or a line clamp (`truncated-text`, a quarter of the cost), text that lies on other
text or under another box (`overlap`), words that a narrow column breaks apart (`broken-words`), text that is turned,
mirrored, crushed or pulled apart (`distorted-text`), a page that scrolls sideways or that the phone shrinks to fit
(`horizontal-overflow`), and text or controls that no scrolling frees from a fixed bar, an overlay or the safe area
(`under-chrome`). It also finds content that is wrong: a program's own value in place of words (`leaked-value`),
an image that did not load (`broken-image`), and an icon that is drawn as a box or as its name (`broken-font`).
Content may also run out of its box (`spilled-content`) or lie past the screen's edge (`off-screen`), and a control may
show nothing at all (`invisible-control`). In a crawl, a link may lead nowhere (`dead-link`).
A control may throw an error (`control-throws`) or do nothing (`dead-control`). Other data may leave the screen blank
(`blank-state`), and a request may fail without a word (`silent-failure`).

What can be scrolled into sight is not clipped. Text for screen readers alone, what is closed or waiting, and
what an open dialog, a popup or a toast covers are exempt. So are turned column heads, and up to three other short
labels.
"""

from uxgauge.measure.texts import texts
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen
from uxgauge.reward.context import Context
from uxgauge.reward.pricing import Each, Scorecard, Share
from uxgauge.rules import (
    assets,
    clipping,
    data_states,
    distortion,
    leaks,
    links,
    lost_content,
    marks,
    overlap,
    spill,
    use,
)

NAME = "content_safety"
CATEGORY = "A"
WEIGHT = 0.05
VERSION = 4


CARD = Scorecard[Screen](
    NAME,
    CATEGORY,
    WEIGHT,
    [
        Each(
            {
                clipping.clipped_text: 1,
                clipping.truncated_text: 0.25,
                distortion.broken_words: 1,
                distortion.distorted_text: 1,
                leaks.leaked_value: 1,
                assets.broken_image: 1,
                assets.broken_font: 1,
                links.dead_link: 1,
                data_states.blank_state: 4,
                data_states.silent_failure: 0.5,
                overlap.overlap: 1,
                overlap.under_chrome: 1,
                spill.off_screen: 1,
                spill.spilled_content: 1,
                marks.invisible_control: 1,
                use.control_throws: 2,
                use.dead_control: 0.5,
            },
            half=10,
        ),
        Each({lost_content.lost_content: 1}, half=10),
        Share(clipping.horizontal_overflow, 0.8),
    ],
)


def score(ctx: Context) -> CategoryScore:
    screen = ctx.screen
    faults = {rule.id: count for rule in CARD.rules if (count := len(rule.hits(screen)))}
    return CARD.graded(screen, texts=len(texts(screen)), zoom=screen.viewport.zoom, faults=faults)
