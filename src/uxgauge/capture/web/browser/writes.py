"""Tells a request that may change data from one that only reads."""

import json
import re
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import msgspec
from msgspec import Struct

from uxgauge.capture.web.browser.actions import names_action
from uxgauge.capture.web.browser.protocol.network import Paused

READING_METHODS = ("GET", "HEAD", "OPTIONS")
LONGEST_QUERY = 20_000
"""In GraphQL's tokens."""
_FIRST_NAME = re.compile(r"\s*(?:(?:query|mutation)\s+(\w+)|(?:(?:query|mutation)\b[^{]*)?\{\s*(\w+))")


class _GraphQl(Struct, rename="camel", forbid_unknown_fields=True):
    """A body with any other field is some record that happens to hold a query, such as a saved search."""

    query: str
    operation_name: str | None = None
    variables: object = None
    extensions: object = None
    id: object = None


def is_write(request: Paused, *, is_static: bool = False) -> bool:
    """``is_static`` says that it asks for a file of a folder, whose name can be anything."""
    if request.method in READING_METHODS:
        if request.method == "OPTIONS" or is_static:
            return False
        parameters = dict(parse_qsl((parts := urlsplit(request.url)).query))
        if "mutation" in parameters.get("query", ""):
            return _operation(_GraphQl(parameters["query"], parameters.get("operationName"))) == "mutation"
        return names_action(f"{parts.path}?{parts.query}")
    return request.method != "POST" or not _is_graphql_query(request)


def _is_graphql_query(request: Paused) -> bool:
    """A persisted query sends only a hash, and could be either."""
    with suppress(ValueError, msgspec.MsgspecError, RecursionError):
        if request.headers.get("content-type", "").partition(";")[0] == "application/graphql":
            return _operation(_GraphQl(request.body.decode())) == "query"
        sent = msgspec.json.decode(request.body, type=_GraphQl | list[_GraphQl])
        return set(map(_operation, sent if isinstance(sent, list) else [sent])) == {"query"}
    return False


def graphql_name(url: str, body: bytes) -> str:
    """The name of a request's GraphQL operation, or else its first field. That of a batch is its first one's."""
    sent: object = dict(parse_qsl(urlsplit(url).query))
    with suppress(ValueError, RecursionError):
        sent = json.loads(body)
    sent = sent[0] if isinstance(sent, list) and sent else sent
    if not isinstance(sent, dict):
        return ""
    found = re.match(r"\w+", str(sent.get("operationName") or "")) or _FIRST_NAME.match(str(sent.get("query"))[:2000])
    return found[found.lastindex or 0] if found else ""


def _operation(sent: _GraphQl) -> str:
    from graphql import GraphQLError, get_operation_ast, parse  # slow to import, and most runs need none of it

    try:
        chosen = get_operation_ast(parse(sent.query, max_tokens=LONGEST_QUERY), sent.operation_name or None)
    except (GraphQLError, RecursionError):
        return ""
    return str(chosen.operation.value) if chosen else ""
