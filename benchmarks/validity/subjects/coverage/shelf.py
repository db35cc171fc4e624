"""A program of which only a part runs."""


def fee(days_late: int) -> float:
    if days_late <= 0:
        return 0
    if days_late > 30:
        return 10
    return days_late * 0.25


print(fee(4))
