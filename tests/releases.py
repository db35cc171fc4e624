"""What the releases wrote. See ``data/README.md``."""

import json
from pathlib import Path

RELEASE_0_1, RELEASE_0_2 = (Path(__file__).parent / "data" / f"release-{each}" for each in ("0.1", "0.2"))


def lasting_ids(run):
    """The defects' ids, for rules that every release has. The release's app has one or two of each."""
    defects = json.loads((run / "reward.json").read_text(encoding="utf-8"))["defects"]
    rules = ("low-contrast", "small-target", "clipped-text", "axe-image-alt")
    return {rule: {each["id"] for each in defects if each["rule"] == rule} for rule in rules}
