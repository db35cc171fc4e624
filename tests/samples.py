"""Real files of other tools, which are not part of the repository. Tests that need them skip where they are absent."""

import os
from pathlib import Path

import pytest

ROOT = Path(os.environ.get("UXGAUGE_SAMPLES") or Path(__file__).parents[2] / "shared" / "samples")


def sample(name):
    if not (ROOT / name).exists():
        pytest.skip(f"{name} is not among the sample files; UXGAUGE_SAMPLES names their folder")
    return ROOT / name
