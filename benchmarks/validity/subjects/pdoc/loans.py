"""Who has which book, and until when."""

from dataclasses import dataclass


@dataclass
class Loan:
    """One book in the hands of one member."""

    title: str
    days: int = 21

    def renew(self, days: int = 14) -> None:
        """Gives the member more time."""
        self.days += days
