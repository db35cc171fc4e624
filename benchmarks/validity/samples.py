"""Public data that is not part of this repository. docs/validity.md says where it comes from."""

import os
from pathlib import Path


def samples(name: str) -> Path | None:
    folder = Path(os.environ.get("UXGAUGE_SAMPLES", "samples"), name)
    if not folder.is_dir():
        print(f"{name}: skipped, since there is no {folder}. UXGAUGE_SAMPLES names the folder around it.")
        return None
    return folder
