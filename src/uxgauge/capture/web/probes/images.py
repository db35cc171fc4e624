"""The images that failed to load, and how large the files of the others are."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.model.assets import Missing
from uxgauge.model.element import Bitmap
from uxgauge.model.screen import Layout
from uxgauge.model.urls import public_url, without_random_ids
from uxgauge.model.wording import counted, shortened
from uxgauge.readers.dom.bitmaps import bitmap_of
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.tree import Node

_JS = Script.beside(__file__)
_WAITS_FOR_A_SCRIPT = re.compile(r"data-(?:.*-)?(?:src|srcset|original|lazy)")
_ONE_URL = re.compile(r'url\("([^"]+)"\)')
MOST_BLOCKED = 100


class Images(Struct, frozen=True):
    missing: Mapping[Node, Missing]
    bitmaps: Mapping[Node, Bitmap]
    blocked: tuple[str, ...]
    """Every address that ``--offline`` blocked, but for those of images."""


async def _gather(subject: Subject) -> Images:
    tab, page = subject.tab, await subject.get(layout.PROBE)
    broken = {(src, srcset): url for frame in await tab.in_every_frame(_JS, "broken") for src, srcset, url in frame}
    # A script that preloads an image shows a stand-in without a source if that fails.
    was_preloaded = any(kind == "image" and url not in broken.values() for url, kind in tab.failures.blocked.items())
    missing, left_out = {}, 0
    for node in page.nodes:
        if node.tag == "img":
            url = broken.get((node.attributes.get("src"), node.attributes.get("srcset")))
            if url is None or not (url or _lacks_its_source(node)):
                continue
        elif (url := _background(node)) is None or not (url in tab.failures.failed or url in tab.failures.blocked):
            continue
        if url.partition("#")[0] in tab.failures.blocked or (was_preloaded and not url):
            left_out += 1
        else:
            missing[node] = Missing("image" if node.tag == "img" else "background", _file_name(url))
    if left_out:
        subject.notes.append(f"--offline blocked {counted(left_out, 'image')}, which the screen is judged without.")
    if unjudged := {key for _, key in page.layout.undecided}:
        count = counted(len(unjudged), "element")
        subject.notes.append(f"The contrast, size or fit of {count} was not checked: it rests on a blocked file.")
    others = {public_url(url) for url, kind in tab.failures.blocked.items() if kind != "image"}
    return Images(missing, await _bitmaps(subject, page), tuple(sorted(others)[:MOST_BLOCKED]))


async def _bitmaps(subject: Subject, page: Page) -> dict[Node, Bitmap]:
    if not (images := [node for node in page.nodes if node.tag == "img"]):
        return {}
    frames = await subject.tab.in_every_frame(_JS, "bitmaps")
    sizes = {(src, srcset): (width, height) for frame in frames for src, srcset, width, height in frame}
    found = ((node, sizes.get((node.attributes.get("src"), node.attributes.get("srcset")))) for node in images)
    return {node: bitmap_of(node, size) for node, size in found if size}


def _lacks_its_source(image: Node) -> bool:
    """Without a source the browser draws its alt text. A lazy loader may still be about to give it one."""
    return bool(image.attributes.get("alt")) and not any(map(_WAITS_FOR_A_SCRIPT.fullmatch, image.attributes))


def _background(node: Node) -> str | None:
    match = _ONE_URL.fullmatch(node.css["background-image"]) if node.css and not node.is_text else None
    return match[1] if match else None


def _file_name(url: str) -> str:
    if url.startswith(("data:", "blob:")):
        return url[:5] + "…"
    return shortened(without_random_ids(unquote(public_url(url).rstrip("/").rpartition("/")[2])), 60)


def _store(page: Page, images: Images) -> Layout:
    elements = (
        replace(element, missing=(*element.missing, images.missing[node]))
        if node in images.missing
        else replace(element, bitmap=images.bitmaps.get(node))
        for node, element in zip(page.nodes, page.layout.elements, strict=True)
    )
    return replace(page.layout, elements=tuple(elements), blocked=images.blocked)


PROBE = Probe(phase=Phase.READS, gather=_gather, store=_store)
