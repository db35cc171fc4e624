"""The declarations that may apply to a page. By them, a comparison finds the one that changed."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from uxgauge.capture.web.probes.sources.cascade import Declared
from uxgauge.capture.web.probes.sources.locations import as_served
from uxgauge.model.locations import SourceLocation
from uxgauge.readers.sources.project import Project
from uxgauge.readers.sources.styles import StyleFinder

LONGEST_VALUE = 200
_CAUSES_NO_DEFECT = re.compile(r"--tw-|-(?:moz|ms|o)-|transition|animation|cursor|content|will-change|user-select")


def listed(declared: Iterable[Declared], styles: StyleFinder, project: Project) -> Iterator[SourceLocation]:
    """Only what is served as its author wrote it gets a place: to search the project for each would be slow."""
    for each in declared:
        name, value = each.declaration.property, each.declaration.value
        if _CAUSES_NO_DEFECT.match(name) or len(value) > LONGEST_VALUE or "url(" in value.lower():
            continue
        location = as_served(SourceLocation(kind="style", file="", property=name, value=value), each)
        copy = styles.in_copy(each.served, each.block, each.declaration)
        if copy and project.is_authored(copy.file):
            line, column = copy.file.position(copy.declaration.start)
            location = replace(location, file=copy.file.path, line=line, column=column, certain=True)
        yield location
