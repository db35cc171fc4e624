"""Something to profile."""

import time


def read_loans() -> None:
    time.sleep(0.2)


def send_reminders() -> None:
    read_loans()
    time.sleep(0.1)


read_loans()
send_reminders()
