"""The identity of a finding, equal in every run."""

import hashlib

from uxgauge.model.wording import unbroken

LOCATOR_UNITS = 256


def cut_locator(locator: str) -> str:
    """The first 256 UTF-16 units, as JavaScript counts them, but never half of a surrogate pair."""
    return unbroken(locator).encode("utf-16-le")[: 2 * LOCATOR_UNITS].decode("utf-16-le", errors="ignore")


def fingerprint(scope: str, check_id: str, locator: str) -> str:
    return hashlib.sha256(f"{scope}\n{check_id}\n{cut_locator(locator)}".encode()).hexdigest()[:16]
