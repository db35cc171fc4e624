"""Where in the project's own files a defect comes from."""

from typing import Literal

from msgspec import Struct

from uxgauge.model.wording import shortened

ANY_RULE = ""
"""Stands for the rule where only an element's markup was looked up."""


class SourceLocation(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A declaration that won the cascade, a variable that it uses, the element's own markup, or a line that threw."""

    kind: Literal["style", "markup", "script"]
    file: str
    """From the project's folder, with forward slashes. Empty where no file has it; a defect lists no such source."""
    line: int | None = None
    column: int | None = None
    """Both count from 1, and columns count characters. They point at the property, the class or the start tag."""
    certain: bool = False
    """The file was read, has this very text at this place, and is neither built nor an installed package's."""
    decides: str = ""
    """The longhand property that it decides, such as ``background-color``."""
    property: str = ""
    """As it is written, so it may be a shorthand. That of a variable starts with ``--``, or in Sass with ``$``."""
    value: str = ""
    """Without ``!important``. As the file has it where the place is certain, else as the browser got it."""
    important: bool = False
    selector: str = ""
    """As the browser got it, with nesting resolved. Empty for a ``style`` attribute."""
    conditions: tuple[str, ...] = ()
    """The at-rules around it, from the outermost, such as ``@layer base`` and ``@media (min-width: 40rem)``."""
    utility: str = ""
    """The utility class that stands for the declaration. The place is then where the markup has that class."""
    component: str = ""


class ChangedDeclaration(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A declaration in which a candidate differs from its base."""

    source: SourceLocation
    """Its ``file`` is empty where no file of the project is known to have it."""
    before: str = ""
    """The base's value; empty where the declaration is new."""
    removed: bool = False
    """Only the base has it, and ``source`` is the base's."""

    @property
    def identity(self) -> tuple[object, ...]:
        return self.source.conditions, self.source.selector, self.source.property

    @property
    def named(self) -> str:
        """Such as ``the new `white-space: nowrap` of `.title` (app.css:12)``."""
        source = self.source
        text = f"`{shortened(f'{source.property}: {source.value}', 80)}`"
        what = f"the removal of {text}" if self.removed else text if self.before else f"the new {text}"
        owner = f" {'from' if self.removed else 'of'} `{shortened(source.selector, 60)}`" * bool(source.selector)
        place = source.file + f":{source.line}" * (source.line is not None and not self.removed)
        details = ", ".join(filter(None, (place, self.before and f"was {shortened(self.before, 40)}")))
        return f"{what}{owner}" + f" ({details})" * bool(details)


class Lookup(Struct, frozen=True, array_like=True):
    """The sources of what one rule may find on one element."""

    rule: str
    locator: str
    locations: tuple[int, ...]
    """Indices into the cell's locations."""
    widths: tuple[int, int] | None = None
    """The range of the sweep in which it was looked up; None for the cell's own width."""
    whole_scenario: bool = False
    """It holds for every cell of the scenario, as the keyboard's facts do."""
    state: str = ""
    """The label of the state in which it was looked up."""


class CellSources(Struct, frozen=True):
    """What capture looked up in one cell. Scoring gives it to the defects that it then finds."""

    locations: tuple[SourceLocation, ...] = ()
    lookups: tuple[Lookup, ...] = ()
    declarations: tuple[SourceLocation, ...] | None = None
    """All that may apply to the page, with their values as the browser got them. One cell of a scenario has them."""

    def __post_init__(self) -> None:
        if not all(0 <= at < len(self.locations) for each in self.lookups for at in each.locations):
            raise ValueError("a look-up names a location that it lacks")
