"""The line of the app's own code that threw an error."""

import re
from urllib.parse import urldefrag, urlsplit

from uxgauge.capture.web.browser.protocol.errors import PageError, StackFrame
from uxgauge.capture.web.probes.probe import Subject
from uxgauge.capture.web.probes.sources.maps import Generated, follow
from uxgauge.model.locations import SourceLocation
from uxgauge.model.states import Thrown
from uxgauge.model.text import well_formed
from uxgauge.model.urls import public_url, with_public_urls, without_loopback, without_random_ids
from uxgauge.model.wording import one_line, shortened
from uxgauge.readers.sources.project import MINIFIED_LINE
from uxgauge.readers.sources.styles import Mapped

MOST_FRAMES = 10
LONGEST_TEXT = 200
_OF_A_PACKAGE = re.compile(r"/(?:node_modules|vendors?)/|\.min\.js$")


def words_of(error: PageError) -> str:
    """Without what differs from run to run, and without the secrets of addresses."""
    text = without_random_ids(without_loopback(with_public_urls(well_formed(error.text))))
    return shortened(one_line(text), LONGEST_TEXT)


async def located(subject: Subject, error: PageError) -> tuple[Thrown, list[SourceLocation]]:
    """The innermost frame that is no package's, and its place in the project if that has the file."""
    frames, page = error.frames[:MOST_FRAMES], urldefrag(subject.tab.page.url).url
    mapped = await follow(subject.tab, (_generated(each) for each in frames if each.url != page))
    places = [mapped.get(_generated(each)) or Mapped(each.url, each.line, each.column - 1, None) for each in frames]
    if not places:
        return Thrown(words_of(error)), []
    own = next((each for each in places if not _OF_A_PACKAGE.search(urlsplit(each.source).path)), places[0])
    name = public_url(own.source).rpartition("/")[2] or "index.html"
    is_minified = own.column > MINIFIED_LINE and own not in mapped.values()
    thrown = Thrown(words_of(error), f"{shortened(one_line(name), 80)}:{own.line}", is_minified)
    project, source = subject.project, own.source + "index.html" * own.source.endswith("/")
    if not (project and (file := project.named(source, own.text))) or is_minified:
        return thrown, []
    is_certain = project.is_authored(file) and own.text is not None
    place = SourceLocation(kind="script", file=file.path, line=own.line, column=own.column + 1, certain=is_certain)
    return thrown, [place]


def _generated(frame: StackFrame) -> Generated:
    return Generated(frame.url, "", frame.line, frame.column - 1)
