"""A class or an id is read by its words, and the keys of elements stay as releases have stored them."""

import hashlib

import pytest

from uxgauge.readers.dom.class_names import says
from uxgauge.readers.dom.locators import Names, is_stable
from uxgauge.readers.dom.tree import Node


@pytest.mark.parametrize("classes", ["btn disabled", "is-disabled", "Mui-disabled", "isDisabled", "Tab_disabled__x1"])
def test_a_class_that_says_disabled(classes):
    assert says(classes, "disabled")


@pytest.mark.parametrize("classes", ["disabled:opacity-50", "data-[disabled]:grey", "not-disabled", "undisabled", ""])
def test_a_condition_a_denial_or_a_part_of_a_word_says_nothing(classes):
    assert not says(classes, "disabled")


@pytest.mark.parametrize("name", ["video1", "element2", "material3", "FAQList", "userIDField", "step2Form", "h2Title"])
def test_names_that_were_written_by_hand(name):
    assert is_stable(name)


@pytest.mark.parametrize(
    "name", ["ember12", "mui-3", "mat-input-0", "v-7", "css-abcdef", "bKVaJa", "kZXQpB", "Tab_root__a3Xf9", "row-1042"]
)
def test_names_that_were_generated(name):
    assert not is_stable(name)


def test_a_better_locator_leaves_the_key_as_it_was():
    body = Node("body", 1, None, last=1)
    body.children.append(video := Node("video", 2, body, {"id": "video1", "class": "FAQList wide"}, index=1, last=1))
    names = Names([body, video])
    assert names.locator(video) == "#video1"
    assert names.key(video) == hashlib.sha256(b"video  wide 1").hexdigest()[:12]
