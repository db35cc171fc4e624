"""What one tab has read of a page's files, which the page's other cells and states need not read again."""

import asyncio
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Known:
    """Whoever holds a lock is reading, and the others wait for what it finds."""

    texts: dict[str, str] = field(default_factory=dict)
    """Of style sheets and documents, by their URLs."""
    reading_texts: asyncio.Lock = field(default_factory=asyncio.Lock)
    mapped: dict[Any, Any] = field(default_factory=dict)
    """Where a source map leads from each place, or None."""
    following_maps: asyncio.Lock = field(default_factory=asyncio.Lock)
