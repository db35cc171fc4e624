"""Decides which links of a page a crawl may ask for: by their words, by their form, and by their place and look."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from urllib.parse import parse_qsl, urlencode

from msgspec import Struct

from uxgauge.capture.web.browser import actions
from uxgauge.capture.web.browser.actions import LONGEST_COMMAND, word_set, words_of
from uxgauge.capture.web.crawl.survey import Link
from uxgauge.model import addresses
from uxgauge.model.addresses import identity, steps_and_query
from uxgauge.model.sensitive import tokens_in

ACTS = "Its link may log out, delete or change something."
MAY_ACT = (
    "Its link has the form, the place or the look of an action. To measure it, give its exact address to --include."
)
DOWNLOADS = "It is a download, or no web page."
HAS_SECRET = "Its address holds a token."

_DOCS = word_set(
    "components doc docs documentation faq guide guides handbook help learn manual reference tutorial tutorials"
)
_COLLECTIONS = word_set("blog catalog catalogue categories category collections news product products shop tag tags")
"""What stands right below one of these, or anywhere in the docs, is a title."""
_PAGES = actions.OPENS_PAGE | word_set(
    """about account activity admin basket billing board browse calendar careers cart changelog checkout compare contact
    dashboard demo discover explore feed gallery help home inbox index info learn list log login map more next overview
    page password previous pricing privacy profile read register registration report search security see sign signin
    signup started statistics status summary support team timeline usage"""
)
"""Words that name a page, or the opening of one."""
_OPENS_FORM = word_set("add create new")
_ENDS_LIKE_A_NAME = re.compile(r"[^?#]*\.(?:js|css|py|md)(?:[?#]|$)", re.IGNORECASE)
"""Node.js, normalize.css and README.md have pages of their own. Such a file is small, so the server is asked."""
_PLURAL = re.compile(r"[a-z]{2,}(?:[^aiosu]|ie)s")


class Verdict(Struct, frozen=True):
    reason: str = ""
    """Why the address is not asked for; empty if it may be."""
    vouches: bool = False
    """The link shows that the address is a page, even if another link to it leaves that in doubt."""


class Linked:
    """A link, with the parts of its address."""

    def __init__(self, address: str, link: Link) -> None:
        self.address, self.link, self.identity = address, link, identity(address)
        steps, query = steps_and_query(address)
        parameters = parse_qsl(query, keep_blank_values=True)
        self.query = urlencode([each for each in parameters if not actions.CHOOSES_VIEW.fullmatch(each[0])])
        self.chooses_view = bool(query) and not self.query
        self.steps = [each.removeprefix("#/") for each in steps]
        self.ids = sorted(addresses.record_ids(self.steps))
        is_of_a_part = "#" in link.url and "#" not in address  # its label names a place within the page
        self.label = "" if is_of_a_part else link.label

    @cached_property
    def records(self) -> set[str]:
        """The ids in its path and in its query."""
        values = (value for name, value in parse_qsl(self.query) if addresses.is_id(value))
        return {*(self.steps[at] for at in self.ids), *values}

    @cached_property
    def after_id(self) -> list[str]:
        return [step for at, step in enumerate(self.steps) if self.ids and at > self.ids[0] and at not in self.ids]

    @property
    def record(self) -> tuple[str, ...]:
        """Its path up to its first id."""
        return tuple(self.steps[: self.ids[0] + 1]) if self.ids else ()

    @property
    def last_name(self) -> str:
        """The last step that is no id."""
        return next((step for at, step in reversed(list(enumerate(self.steps))) if at not in self.ids), "")


@lru_cache(addresses.MOST_REMEMBERED)
def why_never_followed(address: str, link: Link | None = None) -> str:
    """What holds whether or not the address is an action."""
    if tokens_in(address):
        return HAS_SECRET
    steps, query = steps_and_query(address)
    if (link and link.downloads) or (addresses.is_file(address) and not _ENDS_LIKE_A_NAME.match(address)):
        return DOWNLOADS
    texts = (link.label if link else "", *steps, *(part for pair in parse_qsl(query, True) for part in pair))
    short = (words for words in map(words_of, texts) if len(words) <= LONGEST_COMMAND)
    says_so = any({"download", "export"}.intersection(words) for words in short)
    return DOWNLOADS if says_so and not (addresses.is_html_file(address) or _DOCS.intersection(steps[:1])) else ""


class PageLinks:
    """The links of one page, or the addresses of one sitemap. Each is judged beside the others."""

    def __init__(self, holder: str, links: Iterable[tuple[str, Link]]) -> None:
        self._holder, self.links = Linked(holder, Link("")), [Linked(*each) for each in links]
        self._by_label: dict[str, set[str]] = defaultdict(set)
        self._by_row: dict[int, list[Linked]] = defaultdict(list)
        self._of_record: dict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
        self._with_words: dict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
        """For the words after an id, the records that have them."""
        for each in (self._holder, *self.links):
            self._by_label[each.label.lower()].add(each.identity)
            if each.link.row is not None:
                self._by_row[each.link.row].append(each)
            if each.ids:
                self._of_record[each.record].add(tuple(each.after_id))
                self._with_words[tuple(each.after_id)].add(each.record)
        self._slugs: dict[tuple[str, ...], list[str]] = defaultdict(list)
        """By their folder, the words that follow just one id, which nothing else follows."""
        for record, (words, *others) in self._of_record.items():
            if len(words) == 1 and not others and len(self._with_words[words]) == 1:
                self._slugs[record[:-1]].append(words[0])
        plain = (each for each in self.links if not (each.link.is_button or self._is_row_action(each)))
        self._plain = {self._holder.identity, *(each.identity for each in plain)}

    def verdict(self, one: Linked) -> Verdict:
        link = one.link
        if one.chooses_view and one.steps == self._holder.steps and not link.acts:
            return Verdict()
        if link.acts or (self._names_action(one) and not self._is_title(one)):
            return Verdict(ACTS)
        if self._has_form_of_action(one) or (self._stands_like_action(one) and not self._is_plainly_page(one)):
            return Verdict(MAY_ACT)
        return Verdict(vouches=not link.is_button and (link.place in ("menu", "title") or self._has_slug(one)))

    def _names_action(self, one: Linked) -> bool:
        """The label of a page about a record is that record's name, which can be anything."""
        if actions.names_action(one.address):
            return True
        words = words_of(one.label)
        if one.last_name.lower() in actions.OPENS_PAGE or len(words) > LONGEST_COMMAND:
            return False
        is_command = actions.is_bare_command(one.label) and (bool(one.records) or actions.is_command(one.label))
        return is_command or any(each.search(" ".join(words)) for each in (actions.LOGS_OUT, actions.DESTROYS))

    def _is_title(self, one: Linked) -> bool:
        """A post, a product or a page of the docs may be named with any word."""
        link, words = one.link, words_of(one.last_name)
        if one.query or link.is_button or self._is_row_action(one) or "all" in words:
            return False
        if one.ids:
            return len(words) > 1 and self._has_slug(one)
        *folders, _ = [each.lower() for each in one.steps] or [""]
        if _DOCS.intersection(folders):
            return bool(link.place) or folders[-1] in _DOCS or addresses.is_html_file(one.address)
        if folders and folders[-1] in _COLLECTIONS:
            return len(words) > 1 or folders[-1].startswith(("tag", "categor"))
        return link.place == "title" and len(words) > 2

    def _has_form_of_action(self, one: Linked) -> bool:
        """An unknown word after a record's id, beside one and in the label too, or as the thing to do."""
        if not all(map(_names_page, actions.action_parameters(one.address))):
            return True
        if addresses.is_html_file(one.address) or one.last_name.lower() in actions.OPENS_PAGE:
            return False
        if not (all(map(_names_page, one.after_id)) or self._has_slug(one)):
            return True
        names = (
            *(one.steps[at - 1] for at in one.ids if at),
            *(part for pair in parse_qsl(one.query) for part in pair),
        )
        says = words_of(one.label)
        is_repeated = says in [words_of(each) for each in (*names, *one.steps[-1:] * bool(one.query))]
        is_named = any(record in one.label for record in one.records) or one.link.place in ("menu", "title")
        return bool(one.records and says) and is_repeated and not (is_named or _names_page(one.label))

    def _has_slug(self, one: Linked) -> bool:
        """The words after its id are the record's name: they are many, or each record has its own."""
        if len(one.after_id) != 1 or one.link.is_button:
            return False
        count, slugs = len(words_of(slug := one.after_id[0])), self._slugs[one.record[:-1]]
        is_own = slug in slugs and (len(slugs) > 2 or (len(slugs) == 2 and count > 1) or one.link.place == "title")
        return is_own or (count > LONGEST_COMMAND and len(self._with_words[(slug,)]) == 1)

    def _stands_like_action(self, one: Linked) -> bool:
        return one.link.is_button or self._is_row_action(one)

    def _is_row_action(self, one: Linked) -> bool:
        """Other rows have a link with the same label, or its row has another link to the same record."""
        if one.link.place or not (one.label or one.records or one.query):
            return False
        if one.label and len(self._by_label[one.label.lower()]) > 1 and not self._is_more_of_a_list(one):
            return True
        first = self._by_row[one.link.row][0] if one.link.row is not None else one
        is_below = one.steps[: len(first.steps)] == first.steps and bool(first.steps)
        return first.identity != one.identity and bool(first.records & one.records or is_below)

    def _is_more_of_a_list(self, one: Linked) -> bool:
        """As "Read more" does, such links differ in their last step, and nothing else leads to what that names."""
        if one.records or one.query:
            return False
        lasts = [each.rpartition("/")[2] for each in self._by_label[one.label.lower()]]
        return len(set(lasts)) == len(lasts) and self._last_steps[one.identity.rpartition("/")[2]] == {one.identity}

    @cached_property
    def _last_steps(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for each in self.links:
            found[each.identity.rpartition("/")[2]].add(each.identity)
        return found

    def _is_plainly_page(self, one: Linked) -> bool:
        """For a link that looks like a button, or stands among a row's actions."""
        steps, says = [each.lower() for each in one.steps], words_of(one.label)
        is_plain = one.identity in self._plain or (one.chooses_view and identity("/".join(one.steps)) in self._plain)
        if is_plain or not steps or addresses.is_html_file(one.address) or one.label.isdigit():
            return True
        if says and (says[0] in _PAGES or says[-1] in _PAGES):
            return True
        if one.query and not actions.OPENS_PAGE.intersection(words_of(one.last_name)):
            return not one.records and any(map(_names_page, (name for name, _ in parse_qsl(one.query))))
        if len(steps) - 1 in one.ids:
            return one.last_name.lower() in _PAGES or identity(_parent(one.steps)) in self._plain
        if steps[-1] in _OPENS_FORM or _names_page(steps[-1]):
            return True
        return not one.ids and bool(_DOCS.intersection(steps) or _COLLECTIONS.intersection(steps[-2:]))


def _names_page(text: str) -> bool:
    """A known word, or an English plural such as ``orders``."""
    words = words_of(text)
    is_plural = len(words) == 1 and bool(_PLURAL.fullmatch(words[0]))
    return is_plural or not _PAGES.isdisjoint(words[:1]) or text.lower() == "new"


def _parent(steps: Sequence[str]) -> str:
    return "/" + "/".join(steps[:-1])


def judge_alone(address: str) -> Verdict:
    """For an address that no link leads to, such as the target of a redirect."""
    page = PageLinks("/", [(address, Link(""))])
    return page.verdict(page.links[0])
