"""Pairs today's cells with those of 0.1, which named a page without its query or route, and a screenshot by its file.

A run of 0.1 holds no addresses, so it cannot be given today's names. Each new run records the former ones instead.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from uxgauge.model.scores import CellScore
from uxgauge.model.screen import Cell


def with_former_id(cell: CellScore, former_names: Mapping[str, str]) -> CellScore:
    name = former_names.get(cell.scenario, cell.scenario)
    former = Cell(cell.device, name, cell.content_size, cell.theme).id
    return cell if name == cell.scenario else replace(cell, former_id=former)


def former_identities(one: Sequence[CellScore], other: Sequence[CellScore]) -> Iterator[Callable[[CellScore], str]]:
    """What else a cell is known by, where one of two runs has the names of 0.1."""
    if any(cell.former_id for cell in one) != any(cell.former_id for cell in other):
        yield lambda cell: cell.former_id or cell.id
    if _is_named_by_file(one, other) or _is_named_by_file(other, one):
        yield lambda cell: cell.file or cell.scenario


def _is_named_by_file(old: Sequence[CellScore], new: Sequence[CellScore]) -> bool:
    one_each = len({cell.scenario for cell in old}) == len(old)
    return one_each and not any(cell.file for cell in old) and all(cell.file for cell in new)
