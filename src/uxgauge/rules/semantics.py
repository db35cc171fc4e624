"""What assistive technology is told: names, roles, and whether it learns of an element at all."""

import re
import unicodedata
from collections.abc import Iterator

from uxgauge.measure.controls import is_behind_overlay, usable_controls
from uxgauge.measure.memo import per_screen
from uxgauge.measure.popups import is_docked
from uxgauge.measure.slides import is_on_a_slide
from uxgauge.measure.texts import texts
from uxgauge.model.element import Control, Element, HiddenBy
from uxgauge.model.scores import Level
from uxgauge.model.screen import Screen, lineage
from uxgauge.model.source import Note, NoteKind
from uxgauge.rules.example_screens import button, on, source, text
from uxgauge.rules.facts import SOURCE, TREE, TREE_OR_SOURCE
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.traits import IN_MARKUP, IN_SWIFT, NEEDS_MARKUP, NEEDS_SWIFT, Loss
from uxgauge.rules.wording import named

NAME_ROLE_VALUE = "WCAG 2.2, 4.1.2 Name, Role, Value"
INITIALS = Threshold(2, "A text of up to this many characters, such as an avatar's initials, may be hidden")
MOST_HIDDEN = Threshold(0.5, "Hidden text is a fault from this share of the page's text, and advice below it")
ALL_HIDDEN = Threshold(0.9, "It is broken from this share, if no control is left in the tree either")
IN_FULL = 2.5
"""The weight at which a fault costs its scorer as much as a broken defect, so that hiding a thing never pays."""
ADJOINING = Threshold(32, "A wordless control within this many px of an exposed one may do the same job")
_MAY_BE_MEANT = re.compile(r"link|image|text|label|test|field|input|icon|item|todo|[a-z]", re.IGNORECASE)
"""An editor's toolbar has buttons that are rightly named so."""
_JUNK_NAME = re.compile(
    r"\W*(?:(?:button|btn|link|icon|image|img|input|field|label|text|click|click here|untitled|undefined|null|todo"
    r"|item|element|control|test|foo|bar|asdf|xxx|aaa|abc|[a-z])\W*\d*)?\W*"
    r"|\S+\.(?:png|jpe?g|svg|gif|webp)|[a-z]+(?:\.[a-z]+)*\.(?:fill|circle|left|right|up|down|badge)",
    re.IGNORECASE,
)
_UNHIDE: dict[HiddenBy | None, str] = {
    "aria-hidden": "Remove aria-hidden from it, or from the element around it that has it.",
    "inert": "Remove inert from it, or from the element around it that has it.",
    "visibility": "Hide the input with opacity: 0 in place of visibility: hidden, so that it can still be reached.",
}


def in_source(screen: Screen, kind: NoteKind) -> Iterator[tuple[Note, str]]:
    """Each such construct in the Swift source, with the name of its view."""
    return ((note, note.key.partition(" ")[0]) for note in (screen.source.of(kind) if screen.source else ()))


@per_screen
def announced(screen: Screen) -> list[Element]:
    """The texts and controls that a screen reader should find."""
    found = (element for element, _ in (*texts(screen), *usable_controls(screen)))
    return list({id(each): each for each in found if not is_behind_overlay(each)}.values())


def has_junk_name(element: Element, control: Control) -> bool:
    """A name that says nothing. A link that reads "A" in an index, or "Image" in a menu, is rightly named so."""
    shows_it = any(map(str.isalnum, control.label)) and (element.name or "").casefold() == control.label.casefold()
    return bool(element.name and _JUNK_NAME.fullmatch(element.name)) and not shows_it


def _needing_a_name(screen: Screen) -> Iterator[tuple[Element, Control]]:
    """The controls with a role, but for those whose name axe has faulted already."""
    by_axe = {node.key for node in screen.layout.violations or () if node.rule.endswith(("-name", "label", "-alt"))}
    for element, control in usable_controls(screen):
        if control.semantic is not False and element.identity not in by_axe:
            yield element, control


@rule(
    "missing-role",
    "fault",
    standard=NAME_ROLE_VALUE,
    needs=[TREE_OR_SOURCE],
    fix="Make it a <button> or an <a href>.",
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    fires={
        "A div that listens for clicks": lambda: on(button(semantic=False)),
        "A SwiftUI view with a tap gesture and no trait": lambda: on(source=source("bare-gesture")),
    },
    passes={"A button": lambda: on(button())},
)
def missing_role(screen: Screen) -> Iterator[Hit]:
    """Something reacts to clicks or taps, but has no role or takes no focus.

    On the web, it shows the hand cursor. Or it listens for clicks, holds one short label, and has an `onclick` or a box
    or colour of its own. A listener alone is not enough. A control's label or styled face, a drag handle, a backdrop,
    an empty cell, the drawn options of a combobox and the parts of a grid are no controls of their own. A custom
    element has the role that the browser gives it.

    It is a fault where it has an `onclick`, or two of these: the hand, a listener of its own, and a role. Otherwise it
    is advice, as it is where something in, around or beside it takes focus and may do the same job, and on the slides
    of a set whose current one the page keeps track of.
    """
    for element, control in usable_controls(screen):
        if control.semantic is False:
            message = f"{named(element)} reacts to clicks but has no role or takes no focus; a control needs both."
            is_doubtful = control.doubtful or is_on_a_slide(screen, element)
            yield Hit(element, message, weight=1.5, cause="role", level="advice" if is_doubtful else None)
    for note, view in in_source(screen, "bare-gesture"):
        message = f"A view in {view} reacts to taps but has no role; a control needs one."
        yield Hit(note, message, cause=note.kind, fix="Make it a Button, or add .accessibilityAddTraits(.isButton).")


@rule(
    "missing-name",
    "fault",
    standard=NAME_ROLE_VALUE,
    needs=[TREE],
    fix="Give it a label or an aria-label.",
    native_fix="Give it an accessibility label.",
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    fires={"A button with no name": lambda: on(button(""))},
    passes={
        "An icon button that is named Send": lambda: on(button("Send", label="")),
        "A list item that takes focus and shows its words": lambda: on(button("", label="1", role="listitem")),
    },
)
def missing_name(screen: Screen) -> Iterator[Hit]:
    """A control has no accessible name.

    A wrapper has the name of the field in it. Where an element without a control's role shows words, those are read.
    """
    for element, control in _needing_a_name(screen):
        is_read = control.kind == "button" and element.role != "button" and any(map(str.isalnum, control.label))
        if element.name == "" and not is_read:
            yield Hit(element, f"{named(element)} has no accessible name; every control needs one.", cause="name")


@rule(
    "junk-name",
    "fault",
    standard="WCAG 2.2, 2.4.6 Headings and Labels",
    needs=[TREE],
    fix="Name it after its action.",
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    fires={
        'An icon button that is named "button 3"': lambda: on(button("button 3", label="")),
        "An icon button that is named after its file": lambda: on(button("close.svg", label="")),
    },
    passes={'A link that reads "A" in an index': lambda: on(button("A", kind="link"))},
)
def junk_name(screen: Screen) -> Iterator[Hit]:
    """A control's accessible name does not say what it does.

    It is advice where the name may be meant: a word such as "Link" in an editor, or a sign such as "+" that screen
    readers speak.
    """
    for element, control in _needing_a_name(screen):
        if has_junk_name(element, control):
            message = f'A control is named "{element.name}", which does not say what it does.'
            yield Hit(element, message, cause="name", level="advice" if _may_be_meant(element.name or "") else None)


def _may_be_meant(name: str) -> bool:
    """The characters of an icon font are private ones, which are not spoken."""
    is_spoken = any(unicodedata.category(each)[0] in "PS" for each in name)
    return bool(_MAY_BE_MEANT.fullmatch(name)) or (is_spoken and not any(map(str.isalnum, name)))


@rule(
    "unlabelled-icon",
    "fault",
    standard="Apple's Human Interface Guidelines, VoiceOver",
    needs=[SOURCE],
    fix="Add .accessibilityLabel, or use a Label with .labelStyle(.iconOnly).",
    sources=IN_SWIFT,
    repair=NEEDS_SWIFT,
    fires={"A Button that holds only an Image": lambda: on(source=source("unlabelled-icon"))},
    passes={"Each Button has a label": lambda: on(source=source())},
)
def unlabelled_icon(screen: Screen) -> Iterator[Hit]:
    """A SwiftUI control shows only an image, and has no label."""
    for note, view in in_source(screen, "unlabelled-icon"):
        shows = note.detail or "an image"
        message = f"A control in {view} shows only {shows} and has no label; every control needs one."
        yield Hit(note, message, cause=note.kind)


@rule(
    "hidden-from-tree",
    "broken",
    standard="WCAG 2.2, 1.3.1 Info and Relationships",
    needs=[TREE],
    thresholds=[INITIALS, MOST_HIDDEN, ALL_HIDDEN, ADJOINING],
    fix="Let screen readers reach it. The browser's accessibility inspector says why it is left out.",
    native_fix="Give it an accessibility label, or stop hiding it from assistive technology.",
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    intact=Loss(0.03),
    fires={"A visible button within aria-hidden": lambda: on(button(exposed=False))},
    passes={
        "An avatar's initials within aria-hidden": lambda: on(text("JS", exposed=False)),
        "A hidden copy of a text that is exposed": lambda: on(text(), text(y=60, exposed=False)),
    },
)
def hidden_from_tree(screen: Screen) -> Iterator[Hit]:
    """A text or a control is on the screen, but not in the accessibility tree.

    What the tree says elsewhere is not missing. It is broken where a screen reader finds next to nothing on the page.
    It is a fault for a control, and where most of the page's text is hidden. These are advice: other text, which is
    often decoration; a wordless control beside an exposed one; the slides beside the current one; and a page of which
    only a floating box is left in the tree, as behind a popup. An input that `visibility` hides behind its label is a
    fault, unless a styled control with a role stands for it.
    """
    hidden = [each for each in announced(screen) if each.exposed is False]
    said = "\n".join(
        f"{each.name or ''}\n{_words(each)}" for each in screen.elements if hidden and each.exposed
    ).casefold()
    length = sum(len(text.content) for _, text in texts(screen))
    lost = sum(len(each.text.content) for each in hidden if each.text and not is_on_a_slide(screen, each))
    left = [each for each in announced(screen) if each.exposed] if hidden else []
    is_most = lost >= MOST_HIDDEN * length
    is_all = lost >= ALL_HIDDEN * length and not any(each.control for each in left)
    is_behind = _is_one_floating_box(screen, left, hidden)
    for element in hidden:
        words, control = _words(element), element.control
        if (control is None and len(words) <= INITIALS) or (words and words.casefold() in said):
            continue
        if control and control.semantic is False and not element.text:  # missing-role has it
            continue
        if control and control.system and control.kind == "button" and not any(map(str.isalnum, words)):
            continue  # a part of a field, such as its arrow
        message = f"{named(element)} is on the screen but not in the accessibility tree; screen readers need it too."
        is_needed = is_most or (control and control.semantic is not False and not _is_a_second_way(screen, element))
        level: Level | None = "advice"
        if is_needed and not (is_behind or is_on_a_slide(screen, element)):
            level = None if is_all and element.hidden_by != "visibility" else "fault"
        weight = IN_FULL if level == "fault" and element.hidden_by != "visibility" else 1.0
        yield Hit(element, message, weight=weight, cause="hidden", fix=_UNHIDE.get(element.hidden_by, ""), level=level)


def _is_one_floating_box(screen: Screen, left: list[Element], hidden: list[Element]) -> bool:
    """All that is left in the tree lies in one box out of the flow, which holds nothing hidden, and floats free."""
    lineages = [{id(outer): outer for outer in lineage(screen.elements, each)} for each in left]
    around_hidden = {id(outer) for each in hidden for outer in lineage(screen.elements, each)}
    return any(
        box.in_flow is False and not box.shifted and all(at in others for others in lineages)
        for at, box in (lineages[0].items() if lineages else ())
        if box.style.filled and at not in around_hidden and not is_docked(box.box, screen.viewport.box)
    )


def _is_a_second_way(screen: Screen, element: Element) -> bool:
    """It has no words, and adjoins a control that is exposed, as a field's arrow or the picture over a link does."""
    beside = (each for each, _ in usable_controls(screen) if each.exposed)
    return not _words(element) and any(each.box.gap_to(element.box) <= ADJOINING for each in beside)


def _words(element: Element) -> str:
    return (element.control and element.control.label) or (element.text.content if element.text else "")
