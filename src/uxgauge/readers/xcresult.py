"""The ``manifest.json`` that ``xcresulttool export attachments`` writes beside the files, which have random names."""

import re
from pathlib import Path, PurePath

from msgspec import Struct

from uxgauge.readers.shot_names import ShotName, name_of
from uxgauge.readers.text import loose_json, read_bytes, read_json

MANIFEST = "manifest.json"


class _Attachment(Struct, frozen=True, rename="camel"):
    exported_file_name: str
    suggested_human_readable_name: str = ""
    device_name: str = ""
    configuration_name: str = ""


class _Test(Struct, frozen=True, rename="camel"):
    test_identifier: str = ""
    attachments: tuple[_Attachment, ...] = ()


def is_export(folder: Path) -> bool:
    """A run folder's manifest has the same name, and is an object."""
    path = folder / MANIFEST
    return path.is_file() and isinstance(loose_json(read_bytes(path), path), list)


def attachment_names(folder: Path, folders: tuple[str, ...]) -> dict[str, ShotName]:
    """By the name of the exported file, in the order in which the tests made them."""
    tests = read_json(folder / MANIFEST, list[_Test])
    return {
        each.exported_file_name: name_of(
            (*folders, each.configuration_name, *test.test_identifier.removesuffix("()").split("/")),
            PurePath(each.suggested_human_readable_name.replace("/", "-") or each.exported_file_name).stem,
            re.sub(r"^Clone \d+ of ", "", each.device_name) or None,
        )
        for test in tests
        for each in test.attachments
    }
