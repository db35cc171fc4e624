"""From an element of the live page to the start tag that made it."""

import copy
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from uxgauge.readers.sources.project import COMPONENTS, JSX, PAGES, SCRIPTS, File, Project
from uxgauge.readers.sources.selectors import written_class
from uxgauge.readers.sources.tags import TEST_IDS, Tag, read_tags, tag_at

LEAST_SHARED = 0.5
"""A file is taken to have made part of the page if the page has this share of the file's classes."""
MOST_CALLERS = 3
_ADDRESSES = ("href", "src")


class Live(Struct, frozen=True):
    """An element as the page has it."""

    tag: str
    attributes: dict[str, str]
    classes: tuple[str, ...]
    text: str
    """The words before its first child element."""
    rank: int
    count: int
    """Its place among the document's elements of that tag, and how many those are."""
    twin_rank: int
    twins: int
    """The same among those that also have its attributes and its words."""
    document: str
    """The address of its document; empty within a shadow root."""


class Frame(Struct, frozen=True):
    """Where a development build says that an element, or a component around it, is written."""

    file: str
    line: int = 0
    column: int = 0
    component: str = ""
    text: str | None = None
    """The file's text, where a source map has it."""


class Made(NamedTuple):
    file: File
    tag: Tag | None
    component: str = ""


class MarkupFinder:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._classes: frozenset[str] = frozenset()
        self._tags: dict[File, dict[str, list[Tag]]] = {}
        self._by_text: dict[tuple[File, str], dict[str | None, list[Tag]]] = {}
        self._is_shown: dict[File, bool] = {}

    def apart(self) -> "MarkupFinder":
        """One that shares the files that are read, but notes classes for itself."""
        other = copy.copy(self)
        other._is_shown = dict(self._is_shown)
        return other

    def note_classes(self, classes: Iterable[str]) -> None:
        """All that the page has."""
        self._classes |= _written(classes)

    def find(self, live: Live, frames: Sequence[Frame], page: File | None) -> list[Made]:
        """Its own tag, and then that of each component that it gets its attributes from."""
        if made := list(self._by_frames(live, frames)):
            return made
        if frames and not frames[0].file and (within := self._in_component(live, frames[0].component)):
            return [within]
        own = self._in_page(live, page) if page else None
        if own and self._project.is_authored(own.file):
            return [own]
        is_static = page is not None and self._project.is_authored(page)  # so no other page has made any of it
        found = self._by_search(live, (*COMPONENTS, *JSX, *(() if is_static else PAGES)))
        found = found or (own if own and not (own.file.is_output and own.file.is_minified) else None)
        return [found] if found else []

    def class_in(self, made: Sequence[Made], name: str) -> tuple[Made, int | None] | None:
        """Where a class is written: in one of the element's tags, else elsewhere in the file of one."""
        token = _token(name)
        for each in reversed(made):
            if each.tag and (found := token.search(each.file.text, each.tag.start, each.tag.end)):
                return each, found.start()
        for each in made:
            if each.tag and not each.tag.has_other_classes:
                continue
            if places := [found.start() for found in token.finditer(each.file.text)]:
                tags = [tag for tags in self._tags_of(each.file).values() for tag in tags]
                free = [at for at in places if not any(tag.start <= at < tag.end for tag in tags)]
                if free or not each.tag:
                    return each, free[0] if len(free) == 1 else None
        return None

    def only_use(self, name: str) -> tuple[Made, int] | None:
        """Where a class is written, if the whole project has it once."""
        files = (each for each in self._project.authored((*PAGES, *COMPONENTS, *SCRIPTS)) if name in each.text)
        places = [(Made(file, None), found.start()) for file in files for found in _token(name).finditer(file.text)]
        return places[0] if len(places) == 1 else None

    def _by_frames(self, live: Live, frames: Sequence[Frame]) -> Iterator[Made]:
        files = ((frame, self._project.named(frame.file, frame.text)) for frame in frames)
        own = [(frame, file) for frame, file in files if file and not file.is_package]
        for frame, file in own[: MOST_CALLERS + 1]:
            offset = file.offset(frame.line, frame.column)
            tag = None if offset is None else tag_at(file.text, offset)
            is_first = frame is frames[0]
            if is_first and not (tag and _evidence(tag, live, any_component=True) is not None):
                best = self._best(live, [file])
                tag = best[0].tag if len(best) == 1 else None
            # React names the component that cloned an element, which may be a package's.
            is_own = frame.component in file.text or frame.component in file.path
            yield Made(file, tag, frame.component * is_own)
            if not (tag and tag.spreads):
                return

    def _in_component(self, live: Live, name: str) -> Made | None:
        """Where only the name of its component is known. A package may have one of that name, so the tag must tell."""
        defines = re.compile(rf"\b(?:function|class|const|let)\s+{re.escape(name)}\b")
        files = [file for file in self._project.authored(JSX) if name in file.text and defines.search(file.text)]
        best = self._best(live, files) if name else []
        is_sure = len(best) == 1 and (tag := best[0].tag) and _is_telling(tag, live)
        return best[0]._replace(component=name) if is_sure else None

    def _in_page(self, live: Live, page: File) -> Made | None:
        """Scripts may have added, changed and moved elements, so the place alone is not enough."""
        tags = self._tags_of(page).get(live.tag, [])
        if len(tags) == live.count and 0 <= live.rank < len(tags) and _evidence(tags[live.rank], live) is not None:
            return Made(page, tags[live.rank])
        best = self._best(live, [page])
        if (
            len(best) == live.twins > live.twin_rank >= 0
            and (tag := best[live.twin_rank].tag)
            and _is_telling(tag, live)
        ):
            return Made(page, tag)
        return None

    def _by_search(self, live: Live, suffixes: tuple[str, ...]) -> Made | None:
        """In a production build or a server's templates, only a tag that is like no other is taken."""
        files = self._project.authored(suffixes)
        words = [*_written(live.classes), *live.attributes.values(), live.text.partition(" ")[0]]
        files = [file for file in files if any(word and word in file.text for word in words)]
        best = self._best(live, files)
        if any(each.tag and _is_telling(each.tag, live) for each in best):
            return best[0] if len(best) == 1 and self._made_the_page(best[0].file) else None
        return self._by_call(live, files)

    def _by_call(self, live: Live, files: Iterable[File]) -> Made | None:
        """The one use of a component that is given the element's name or words, as ``<Button>Save</Button>`` is."""
        calls = [
            (file, tag)
            for file in files
            if not file.is_test
            for name, tags in self._tags_of(file).items()
            if _is_component(name)
            for tag in tags
            if _may_make(tag, live)
        ]
        found = [(file, tag) for file, tag in calls if _is_named_alike(tag, live)]
        if not found and live.text and live.twins == 1:
            found = [(file, tag) for file, tag in calls if tag.text == live.text]
            found = [] if found and self._is_a_string(live.text) else found
        return Made(*found[0]) if len(found) == 1 and self._made_the_page(found[0][0]) else None

    def _is_a_string(self, words: str) -> bool:
        """Whether code holds these words, and so may have put them into any element."""
        files = (each for each in self._project.authored((*COMPONENTS, *SCRIPTS)) if not each.is_test)
        return any(f"{quote}{words}{quote}" in file.text for file in files for quote in "\"'`")

    def _best(self, live: Live, files: Iterable[File]) -> list[Made]:
        """The tags that have the most in common with the element."""
        tags = (Made(file, tag) for file in files for tag in self._with_its_text(live, file))
        scored = [(score, each) for each in tags if each.tag and (score := _evidence(each.tag, live)) is not None]
        most = max((score for score, _ in scored), default=0)
        return [made for score, made in scored if score == most]

    def _with_its_text(self, live: Live, file: File) -> list[Tag]:
        if (key := (file, live.tag)) not in self._by_text:
            self._by_text[key] = {}
            for tag in self._tags_of(file).get(live.tag, ()):
                self._by_text[key].setdefault(tag.text, []).append(tag)
        return [*self._by_text[key].get(live.text, ()), *self._by_text[key].get(None, ())]

    def _made_the_page(self, file: File) -> bool:
        if file not in self._is_shown:
            own = {name for tags in self._tags_of(file).values() for tag in tags for name in tag.classes}
            self._is_shown[file] = len(own & self._classes) >= LEAST_SHARED * len(own)
        return self._is_shown[file]

    def _tags_of(self, file: File) -> dict[str, list[Tag]]:
        """By name. In a page, letter case does not count; elsewhere a capital marks a component."""
        if file not in self._tags:
            by_name, is_page = self._tags.setdefault(file, {}), file.path.lower().endswith(PAGES)
            for tag in read_tags(file.text):
                name = tag.name.lower() if is_page else tag.name
                by_name.setdefault(name, []).append(tag._replace(name=name))
        return self._tags[file]


def _token(name: str) -> re.Pattern[str]:
    return re.compile(rf"""(?<![^\s"'`=]){re.escape(name)}(?![^\s"'`>])""")


def _written(classes: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(None, map(written_class, classes)))


def _evidence(tag: Tag, live: Live, *, any_component: bool = False) -> int | None:
    """How much of the element is written out in the tag; None if the tag says otherwise."""
    if tag.name != live.tag:
        return 0 if any_component and _is_component(tag.name) else None
    same = [name for name, value in tag.attributes.items() if live.attributes.get(name) == value]
    differs = tag.attributes.keys() - same - set(_ADDRESSES)  # a build rewrites addresses
    differs -= set(TEST_IDS) - live.attributes.keys()  # and it may drop these
    if not any_component and (differs or tag.text not in (None, live.text) or not tag.classes <= set(live.classes)):
        return None
    if any_component and not (tag.spreads or tag.classes <= set(live.classes)):
        return None
    return len(same) + len(tag.classes) + bool(tag.text)


def _is_component(name: str) -> bool:
    return name[0].isupper() or "." in name or ":" in name


def _may_make(call: Tag, live: Live) -> bool:
    """A component need not pass an attribute on, so only another value rules it out."""
    return all(live.attributes.get(name, value) == value for name, value in call.attributes.items())


def _is_named_alike(tag: Tag, live: Live) -> bool:
    return any(len(value) > 1 and live.attributes.get(name) == value for name, value in tag.attributes.items())


def _is_telling(tag: Tag, live: Live) -> bool:
    """Whether it has more in common with the element than any tag of that name might."""
    has_all_classes = tag.has_other_classes or tag.classes == _written(live.classes)
    return bool(_is_named_alike(tag, live) or tag.text or (tag.classes and has_all_classes))
