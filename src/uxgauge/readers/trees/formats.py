"""The dumps of idb, AXe, Appium, uiautomator, Maestro and Peekaboo, each recognised by its content."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from msgspec.structs import replace

from uxgauge.model.element import ControlKind
from uxgauge.model.errors import InputError
from uxgauge.model.geometry import Box
from uxgauge.model.text import well_formed
from uxgauge.model.tree import Tree, TreeNode
from uxgauge.model.wording import shortened
from uxgauge.readers.text import decode_text, decode_xml, loose_json

MOST_NODES = 20_000
_ROLES = {
    "statictext": "text",
    "securetextfield": "textfield",
    "alert": "dialog",
    "sheet": "dialog",
    "navbar": "navigationbar",
    "standardwindow": "window",
}
_CONTROLS: dict[str, ControlKind] = {
    **dict.fromkeys(("button", "cell", "key", "menuitem", "menubutton", "popupbutton", "tab"), "button"),
    **dict.fromkeys(("textfield", "searchfield", "textarea", "combobox"), "field"),
    **dict.fromkeys(("switch", "toggle", "checkbox", "radiobutton", "slider", "stepper"), "toggle"),
    "link": "link",
}
_SCROLLERS = frozenset({"scrollview", "scrollarea", "table", "collectionview"})
_TEXT_IN_OTHER_LANGUAGES = re.compile(
    "text[eo]|testo|teks(?:ti?)?|szöveg|metin|văn bản|текст|κείμενο|نص|מלל|טקסט|टेक्स्ट|ข้อความ|テキスト|文本|文字|텍스트"
)
_PLAIN_FIELDS = ("", "text field", "search text field", "text entry area", "combo box")
"""Peekaboo tells a password field only by such words, so a field in another language may be one."""
_PEEKABOO_3_STOPS_AT = 400
_NUMBER = re.compile(r"-?[\d.,]+%?|true|false")
_ANDROID_ROLES = (
    ("EditText|AutoComplete", "textfield"),
    ("Switch|Toggle|CheckBox|RadioButton|SeekBar", "switch"),
    ("Button", "button"),
    ("TextView", "text"),
    ("Image", "image"),
)

Fields = Mapping[str, Any]


def read_tree(data: bytes, name: object) -> Tree:
    """Refuses a file that is no tree, and a tree with nothing in it."""
    try:
        is_xml = decode_text(data).lstrip().startswith("<")
        tree = _from_xml(data, name) if is_xml else _from_json(loose_json(data, name), name)
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
        raise InputError(f"{name} has a node whose frame cannot be read.") from error
    if len(tree.nodes) > MOST_NODES:
        raise InputError(f"{name} has more nodes than the limit of {MOST_NODES:,}.")
    if not any(node.box.area > 0 for node in tree.nodes):
        raise InputError(f"{name} is an empty tree: no node has a size. A stuck simulator gives this; restart it.")
    return tree


def _unknown(name: object) -> InputError:
    return InputError(f"{name} is not an accessibility tree of idb, AXe, Appium, uiautomator, Maestro or Peekaboo.")


def _from_xml(data: bytes, name: object) -> Tree:
    root = decode_xml(data, name)
    is_ios = any(each.tag.startswith("XCUIElementType") for each in root.iter())
    if not (is_ios or root.tag == "hierarchy" or any("bounds" in each.attrib for each in root.iter())):
        raise _unknown(name)
    nodes = _flattened([root], list, lambda each: (_appium if is_ios else _android)({"tag": each.tag, **each.attrib}))
    return Tree(nodes=nodes, units="points" if is_ios else "pixels")


def _from_json(content: Any, name: object) -> Tree:
    if isinstance(content, dict) and isinstance(content.get("value"), str):  # Appium's answer over HTTP
        return _from_xml(well_formed(content["value"]).encode(), name)
    if isinstance(content, dict) and content.get("success") is False:
        error = content.get("error")
        said = error.get("message") if isinstance(error, dict) else error
        raise InputError(f"{name} holds Peekaboo's error, not a tree: {shortened(str(said), 200).rstrip('.')}.")
    roots = content if isinstance(content, list) else [content]
    if not roots:
        return Tree(nodes=(), units="points")
    if not isinstance(first := roots[0], dict):
        raise _unknown(name)
    if isinstance(data := first.get("data", first), dict) and "ui_elements" in data:
        snapshot = str(data.get("snapshot_id") or data.get("session_id") or "")
        nodes = _flattened(data["ui_elements"], _children, _peekaboo)
        is_cut = data.get("truncation") or len(nodes) == _PEEKABOO_3_STOPS_AT
        return Tree(nodes=nodes, units="desktop", snapshot=snapshot, is_whole=not is_cut)
    if "attributes" in first:
        classes = _flattened(
            roots, _children, lambda each: _android(each["attributes"]) if "class" in each["attributes"] else None
        )
        units: Literal["points", "pixels"] = "pixels" if classes else "points"
        return Tree(nodes=classes or _named_leaves(_flattened(roots, _children, _maestro)), units=units)
    if "frame" not in first and "AXFrame" not in first:
        raise _unknown(name)
    nodes = _flattened(roots, _children, _idb)
    if isinstance(content, dict) and len(nodes) == 1 and nodes[0].role != "application":
        raise InputError(f"{name} describes one element, as `describe-ui --point` does, and not a screen.")
    return Tree(nodes=nodes, units="points")


def _children(node: Fields) -> list[Any]:
    return list(node.get("children") or ())


def _flattened(
    roots: Iterable[Any], children: Callable[[Any], list[Any]], convert: Callable[[Any], TreeNode | None]
) -> tuple[TreeNode, ...]:
    nodes: list[TreeNode] = []
    stack: list[tuple[Any, int | None]] = [(root, None) for root in reversed(list(roots))]
    while stack and len(nodes) <= MOST_NODES:
        raw, parent = stack.pop()
        if node := convert(raw):
            nodes.append(replace(node, parent=parent))
            parent = len(nodes) - 1
        stack += [(child, parent) for child in reversed(children(raw))]
    return tuple(nodes)


def _box(*numbers: Any) -> Box:
    """Apple gives a node that is nowhere an infinite frame."""
    x, y, width, height = map(float, numbers)
    return (
        Box(x, y, width, height)
        if math.isfinite(x + y + width + height) and min(width, height) >= 0
        else Box(0, 0, 0, 0)
    )


def _frame(frame: Fields) -> Box:
    return _box(*(frame[key] for key in ("x", "y", "width", "height")))


def _corners(bounds: str) -> Box:
    left, top, right, bottom = map(float, re.findall(r"-?[\d.]+", bounds))
    return _box(left, top, right - left, bottom - top)


def _first(fields: Fields, *keys: str) -> str:
    return shortened(next((str(fields[key]) for key in keys if fields.get(key) not in (None, "")), ""), 500)


def _flag(fields: Fields, key: str, default: bool = False) -> bool:
    return str(fields.get(key, default)).lower() in ("true", "1")


def _apple(kind: str, box: Box, fields: Fields, name: str, identifier: str) -> TreeNode:
    """A field's value may be a secret, so it is never kept. It may also be the placeholder, so it counts as a name."""
    kind = re.sub(r"^(?:xcuielementtype|ax)|\W", "", kind.lower())
    role = _ROLES.get(kind, kind)
    control = _CONTROLS.get(role)
    if control == "field" and not name and _first(fields, "AXValue", "value"):
        name = _first(fields, "role_description") or "text field"
    return TreeNode(
        role=role,
        box=box,
        name=name or (_first(fields, "AXValue", "value") if role == "text" else ""),
        identifier=identifier,
        control=control,
        enabled=_flag(fields, "enabled", True),
        scrolls=role in _SCROLLERS,
        secure="secure" in f"{kind} {fields.get('subrole')} {fields.get('role_description')}".lower(),
    )


def _idb(fields: Fields) -> TreeNode:
    box = (
        _frame(fields["frame"])
        if "frame" in fields
        else _box(*re.findall(r"-?[\d.]+(?:e[+-]?\d+)?", fields["AXFrame"]))
    )
    kind, said = _first(fields, "type", "role"), _first(fields, "role_description", "AXLabel").lower()
    if fields.get("subrole") == "AXSearchField":
        kind = "searchfield"
    elif fields.get("subrole") == "AXSwitch":
        kind = "switch"
    elif kind == "Group":  # idb lists the bars, but not what is in them
        kind = next(
            (bar for bar in ("nav bar", "tab bar", "toolbar") if bar in (said, _first(fields, "AXLabel").lower())), kind
        )
    return _apple(kind, box, fields, _first(fields, "AXLabel", "title"), _first(fields, "AXUniqueId"))


def _appium(fields: Fields) -> TreeNode | None:
    if "width" not in fields:
        return None
    label = _first(fields, "label", "placeholderValue")
    identifier = _first(fields, "name")
    node = _apple(fields["tag"], _frame(fields), fields, label, "" if identifier == label else identifier)
    return replace(node, hidden=not _flag(fields, "visible", True))


def _peekaboo(fields: Fields) -> TreeNode:
    """Version 4 gives the system's role and ``is_enabled``. Before it, ``is_actionable`` meant enabled."""
    bounds = fields["bounds"]
    box = _frame(bounds) if isinstance(bounds, dict) else _box(*bounds[0], *bounds[1])
    node = _apple(_peekaboo_kind(fields), box, {**fields, "value": None}, "", _first(fields, "identifier"))
    enabled = _flag(fields, "is_enabled" if "ax_role" in fields else "is_actionable", True)
    name, label = _peekaboo_name(fields, node), _first(fields, "label")
    if node.control == "field" and _first(fields, "role_description").lower() not in _PLAIN_FIELDS:
        node = replace(node, secure=True)
    if not (name or node.control) and label not in ("", _first(fields, "role_description")):
        node = replace(node, role="withheld")
    return replace(node, name=name, handle=_first(fields, "id"), enabled=enabled or not node.control)


def _peekaboo_kind(fields: Fields) -> str:
    """Peekaboo has few roles of its own and calls the rest "other". It calls a group around a field a field."""
    role, said = _first(fields, "role").lower(), _first(fields, "role_description").lower()
    if said in ("dialog", "heading"):
        return said
    said = "text" if _TEXT_IN_OTHER_LANGUAGES.fullmatch(said) else said
    return _first(fields, "ax_role") or (said if role in ("other", "group") or said == "group" else "") or role


def _peekaboo_name(fields: Fields, node: TreeNode) -> str:
    """Where an element has no title, ``label`` is its value, else its placeholder, else its role's description.

    So it is kept only for a role that is known to take no input. Version 3 names a role in the Mac's language.
    """
    label, said = _first(fields, "label"), _first(fields, "role_description")
    own = _first(fields, "title", "description")
    if node.role in ("text", "heading"):
        return _first(fields, "title") or (label if label != said else "") or own
    if own or not label:
        return own
    if label == said:  # it is all that is read out of a window's own buttons, such as "close button"
        return label if node.role == "button" and not re.match("pop.?up|menu|toggle", said) else ""
    if node.control == "field":
        return said or "text field"
    is_value = _first(fields, "role").lower() == "textfield" or (node.control == "toggle" and _NUMBER.fullmatch(label))
    return label if (node.control or node.role in ("image", "dialog")) and not is_value else ""


def _android(fields: Fields) -> TreeNode | None:
    if "bounds" not in fields:
        return None
    kind = _first(fields, "class", "tag")
    role = next((role for pattern, role in _ANDROID_ROLES if re.search(pattern, kind.rpartition(".")[2])), "group")
    operable = _flag(fields, "clickable", role in _CONTROLS) or role == "textfield"
    spoken = _first(fields, "content-desc", "accessibilityText", "hint", "hintText")
    typed = "text field" if _first(fields, "text") else ""
    return TreeNode(
        role=role,
        box=_corners(fields["bounds"]),
        name=spoken or (typed if role == "textfield" else _first(fields, "text")),
        identifier=_first(fields, "resource-id").rpartition("/")[2],
        control=_CONTROLS.get(role, "button")
        if operable and not re.search("(?:List|Grid|Scroll)View$", kind)
        else None,
        enabled=_flag(fields, "enabled", True),
        hidden=not _flag(fields, "displayed", True),
        scrolls=_flag(fields, "scrollable") or bool(re.search("(?:List|Grid|Scroll|Recycler)View$", kind)),
        secure=_flag(fields, "password"),
    )


def _maestro(node: Fields) -> TreeNode | None:
    """On iOS, Maestro gives no roles. Its ``text`` falls back to the value, which may be a secret."""
    fields = node["attributes"]
    if "bounds" not in fields:
        return None
    text = "" if fields.get("text") == fields.get("value") else _first(fields, "text")
    name = _first(fields, "accessibilityText", "title", "hintText") or text
    return TreeNode(role="unknown", box=_corners(fields["bounds"]), name=name, identifier=_first(fields, "resource-id"))


def _named_leaves(nodes: tuple[TreeNode, ...]) -> tuple[TreeNode, ...]:
    """Only a leaf's name can be something on the screen. That of a node around others is the app's or a window's."""
    parents = {node.parent for node in nodes}
    return tuple(replace(node, name="") if at in parents else node for at, node in enumerate(nodes))
