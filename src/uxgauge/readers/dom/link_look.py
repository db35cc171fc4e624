"""Whether anything but its colour tells a link from the text around it."""

from uxgauge.readers.dom.css import Css
from uxgauge.readers.dom.tree import Node

_TYPE = ("font-weight", "font-style", "font-family", "font-size", "text-decoration-line", "text-transform")
_PICTURES = frozenset({"img", "svg", "picture", "canvas", "video"})


def is_set_apart(link: Node) -> bool:
    """By its type, a line, a box or an icon, on the link itself, within it, or on an inline element around it."""
    around = [link]
    for outer in (each for each in link.ancestors() if each.css):
        around.append(outer)
        if not (outer.css and outer.css.inline) or any(each.is_text and each.drawn.strip() for each in outer.children):
            break
    *wrappers, holder = around
    inner = [each for each in link.subtree() if each.css and not each.is_text]
    if holder.css is None or any(each.is_pseudo or each.tag in _PICTURES for each in inner):
        return True
    return any(each.css and _differs(each.css, holder.css) for each in (*wrappers, *inner))


def _differs(own: Css, text: Css) -> bool:
    return own.painted or any(own.borders) or any(own[name] != text[name] for name in _TYPE)
