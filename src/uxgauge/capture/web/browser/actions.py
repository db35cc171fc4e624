"""What the words of an address or of a label say about whether asking for it changes something.

No list can know every action or language, so a crawl also judges a link by its form and place.
"""

import re
from functools import lru_cache
from itertools import pairwise
from urllib.parse import parse_qsl

from uxgauge.model import addresses
from uxgauge.model.addresses import steps_and_query

LONGEST_COMMAND = 4
"""In words. A longer label or step of a path is a title, such as "How to delete a branch in Git"."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


LOGS_OUT = re.compile(
    r"\b(?:(?:log|sign) ?(?:out|off)|(?:end|close|kill) session|abmelden|ausloggen|d[eé]connexion|d[eé]connecter"
    r"|cerrar sesi[oó]n|sair|esci|uitloggen|выйти)\b|退出|注销|登出|ログアウト|로그아웃"
)
DESTROYS = re.compile(
    r"\b(?:delete|del|remove|destroy|erase|purge|revoke|unsubscribe|deactivate|disconnect|uninstall"
    r"|(?:cancel|close) (?:my )?(?:account|order|subscription)|add to (?:cart|basket)|(?:move to|empty) trash"
    r"|löschen|entfernen|supprimer|eliminar|borrar|excluir|elimina|verwijderen|удалить)\b|删除|削除|삭제"
)
_VERBS = word_set(
    """accept acknowledge activate approve assign cancel clear clone confirm decline demote deny disable discard dismiss
    duplicate enable enroll execute finalize flush hide impersonate increment decrement merge mute promote publish
    reactivate rebuild recalculate regenerate reindex reject renew reopen resend reset resolve restart restore retry
    revert rollback send shutdown snooze submit subscribe suspend sync terminate toggle trigger truncate undo upvote
    downvote verify wipe withdraw"""
)
_VERBS_OR_NOUNS = word_set(
    """add apply archive ban block bookmark buy charge check claim close complete copy create deploy done drop empty
    favorite favourite finish flag follow import invite join kick kill leave like lock make mark move pause pay pin
    rate refresh refund resume run save seen set ship star start stop switch transfer trash update vote watch"""
)
"""These name an action only beside a record's id or a word such as "all": ``/archive`` is a page."""
_OBJECTS = word_set("all as everything now selected this read unread")
OPENS_PAGE = word_set("change detail details edit history inspect preview show view")
"""After one of these, the earlier words of an address name what is shown, as in ``/polls/vote/3/change``."""
_ACTION_PARAMETER = re.compile(r"_?(?:act|action|cmd|command|do|op|operation|method|task)", re.IGNORECASE)
CHOOSES_VIEW = re.compile(
    r"[opqs]|limit|next|offset|order(?:ing|_?by)?|(?:per_)?page|size|start|tab|tags?|year"
    r"|\w*(?:facets|filter|query|redirect|return|search|sort)\w*",
    re.IGNORECASE,
)
"""The name of a parameter that only pages, sorts or filters, or says where to go next."""


def words_of(text: str) -> list[str]:
    """``deleteUser.php`` gives ``delete`` and ``user``."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\.\w{2,5}$", "", text))
    return re.findall(r"[^\W\d_]+", spaced.lower())


def is_command(text: str, *, on_record: bool = False) -> bool:
    """Whether a label, a step of a path or a parameter tells the server to do something."""
    words = words_of(text)
    if not 0 < len(words) <= LONGEST_COMMAND:
        return False
    if LOGS_OUT.search(phrase := " ".join(words)) or DESTROYS.search(phrase):
        return True
    has_object = on_record or not _OBJECTS.isdisjoint(words)
    return any(_is_verb(each, has_object) for each in (words[0], words[-1]))


def _is_verb(word: str, has_object: bool) -> bool:
    undone = word.removeprefix("un")
    return undone in _VERBS or (undone in _VERBS_OR_NOUNS and (has_object or undone != word))


def is_bare_command(label: str) -> bool:
    """As "Archive" and "Mark as read" are, and "Mark Twain" and "Toggle switch" are not."""
    words = words_of(label)
    return (len(words) == 1 or not _OBJECTS.isdisjoint(words[1:])) and is_command(label, on_record=True)


def action_parameters(address: str) -> list[str]:
    """The values of the parameters that say what to do, such as ``action``."""
    return [value for name, value in parse_qsl(steps_and_query(address)[1]) if _ACTION_PARAMETER.fullmatch(name)]


@lru_cache(addresses.MOST_REMEMBERED)
def names_action(address: str) -> bool:
    """``address`` is a path, with its query and its hash route."""
    if addresses.is_asset(address):
        return False
    steps, query = steps_and_query(address)
    parameters = parse_qsl(query, keep_blank_values=True)
    others = [(name, value) for name, value in parameters if not CHOOSES_VIEW.fullmatch(name)]
    if (
        any(is_command(value, on_record=True) for value in action_parameters(address))
        or any(is_command(name, on_record=addresses.is_id(value)) for name, value in others)
        or any(len(words_of(value)) <= 2 and is_command(value) for _, value in others)
    ):
        return True
    named = [each for each in steps if not addresses.is_id(each)]
    if named and not OPENS_PAGE.isdisjoint(words_of(named[-1])[:1]) and len(words_of(named[-1])) == 1:
        return False
    ids = addresses.record_ids(steps)
    beside_id = {at for pair in pairwise(range(len(steps))) for at in pair if ids.intersection(pair)}
    if steps and addresses.has_id_parameter(address):
        beside_id.add(len(steps) - 1)
    return any(is_command(step, on_record=at in beside_id) for at, step in enumerate(steps) if at not in ids)
