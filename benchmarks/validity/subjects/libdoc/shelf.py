"""Keywords that lend the books of a town library."""

from enum import Enum


class Branch(Enum):
    """Where a book is kept."""

    CENTRAL = 1
    HILLSIDE = 2


def lend_book(title: str, branch: Branch = Branch.CENTRAL, days: int = 21) -> None:
    """Lends a book, such as Middlemarch, to the current member."""


def return_book(title: str) -> None:
    """Puts a book back on its shelf. See `Lend Book`."""
