"""Finds the cells that correspond in two runs."""

from collections.abc import Sequence

from uxgauge.model.pairing import paired
from uxgauge.model.scores import CellScore
from uxgauge.model.screen import screen_and_locale
from uxgauge.upgrade.cells import former_identities

CellPair = tuple[CellScore, CellScore]


def paired_cells(base: Sequence[CellScore], candidate: Sequence[CellScore]) -> list[CellPair]:
    """By id, where they have the same.

    Two runs of one page each are paired whatever the pages' names. A screenshot's theme is only detected, so two lone
    cells may differ in that too. Two runs of one locale each are paired by their screens.
    """
    one_page = all(len({cell.scenario for cell in cells}) == 1 for cells in (base, candidate))
    locales = [{screen_and_locale(cell.scenario)[1] for cell in cells} for cells in (base, candidate)]
    translated = len(locales[0]) == len(locales[1]) == 1 and locales[0] != locales[1]
    lone = len(base) == len(candidate) == 1
    return paired(
        base,
        candidate,
        lambda cell: cell.id,
        *former_identities(base, candidate),
        lambda cell: (cell.device, _screen(cell), cell.content_size, cell.theme) if translated else None,
        lambda cell: (cell.device, cell.content_size, lone or cell.theme) if one_page else None,
    )[1]


def plain_counterparts(base: Sequence[CellScore], candidate: Sequence[CellScore]) -> list[CellPair]:
    """Gives a screen in another locale, or at another of Apple's text sizes, the base's cell of that screen.

    One cell of the base may serve several. The one of the same text size comes first, then that of the default size.
    """
    pairs = []
    for cell in candidate:
        sizes = [cell.content_size, *(("default", "large") if cell.content_size != "enlarged" else ())]
        alike = [
            each
            for each in base
            if (each.device, _screen(each), each.theme) == (cell.device, _screen(cell), cell.theme)
            and each.content_size in sizes
        ]
        if alike:
            pairs.append(
                (min(alike, key=lambda each: (sizes.index(each.content_size), each.scenario != cell.scenario)), cell)
            )
    return pairs


def _screen(cell: CellScore) -> str:
    return screen_and_locale(cell.scenario)[0]
