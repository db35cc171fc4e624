"""The browser's protocol is private to one package."""

import re
from pathlib import Path

import uxgauge

SOURCE = Path(uxgauge.__file__).parent
PROTOCOL = SOURCE / "capture" / "web" / "browser" / "protocol"
USES_THE_PROTOCOL = re.compile(r"""\._?cdp\b|CDPSession|_cdp_session|\.send\(\s*["'][A-Z]\w+\.\w+["']""")


def test_only_the_protocol_package_uses_the_devtools_protocol():
    users = [path for path in SOURCE.rglob("*.py") if USES_THE_PROTOCOL.search(path.read_text(encoding="utf-8"))]
    assert {path.parent for path in users} == {PROTOCOL}
