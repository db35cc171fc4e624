"""Checks parsed TOML against the schema, naming the path of whatever is wrong, and fills in ``${VARIABLES}``."""

import os
import re
import types
from collections.abc import Iterable
from datetime import date, datetime
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from uxgauge.model.sensitive import is_secret_variable
from uxgauge.model.variables import VARIABLE


class Invalid(Exception):
    """Something is wrong at a path of keys, such as ``flows.send.steps[2]``."""

    def __init__(self, where: str, problem: str) -> None:
        super().__init__(f"{where}: {problem}" if where else problem)


def suggestion(given: str, known: Iterable[str]) -> str:
    choices = list(known)
    if close := get_close_matches(given.lower(), choices, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Use one of: {', '.join(choices)}." if choices else "There are none."


class Validator:
    """``secrets`` collects the values of the variables that are sent as headers or named like a secret."""

    def __init__(self) -> None:
        self.secrets: list[str] = []

    def checked(self, value: Any, shape: Any, where: str = "") -> Any:
        forms = list(_forms(shape))
        for form in forms:
            if isinstance(value, dict) and isinstance(form, type) and issubclass(form, msgspec.Struct):
                return self._table(value, form, where)
            if isinstance(value, dict) and get_origin(form) is dict:
                return {key: self.checked(item, get_args(form)[1], f"{where}.{key}") for key, item in value.items()}
            if isinstance(value, list) and value and get_origin(form) is list:
                return [self.checked(item, get_args(form)[0], f"{where}[{at}]") for at, item in enumerate(value, 1)]
            if isinstance(value, str) and get_origin(form) is list and where.endswith(_ONE_WILL_DO):
                return [self.checked(value, get_args(form)[0], where)]
        return self._plain(self._expanded(value, where) if isinstance(value, str) else value, shape, forms, where)

    def _table(self, table: dict[str, Any], shape: type[msgspec.Struct], where: str) -> msgspec.Struct:
        fields = {each.encode_name: each for each in msgspec.structs.fields(shape)}
        paths = {key: f"{where}.{key}".lstrip(".") for key in (*table, *fields)}
        for key in table:
            if key not in fields:
                raise Invalid(paths[key], f"there is no such key. {suggestion(key, fields)}")
        for key, each in fields.items():
            if each.required and key not in table:
                raise Invalid(paths[key], "this is missing.")
        return shape(
            **{fields[key].name: self.checked(item, fields[key].type, paths[key]) for key, item in table.items()}
        )

    def _plain(self, value: Any, shape: Any, forms: list[Any], where: str) -> Any:
        if datetime in forms and isinstance(value, str | date):
            try:
                return datetime.fromisoformat(str(value))
            except ValueError as error:
                raise Invalid(where, "this is not a time such as 2026-01-15T09:30:00Z.") from error
        if choices := [choice for form in forms if get_origin(form) is Literal for choice in get_args(form)]:
            if value not in choices:
                raise Invalid(where, f"{value!r} is not known. {suggestion(str(value), choices)}")
            return value
        try:
            return msgspec.convert(value, shape)
        except msgspec.ValidationError as error:
            problem = str(error).replace(" | null", "").replace("`object`", "a table").replace("`array`", "a list")
            raise Invalid(where, f"{problem[0].lower()}{problem[1:]}.") from error

    def _expanded(self, text: str, where: str) -> str:
        def value(match: re.Match[str]) -> str:
            escaped, name = match.groups()
            if escaped:
                return match[0][1:]
            if name not in os.environ:
                raise Invalid(where, f"the environment variable {name} is not set.")
            if is_secret_variable(name) or ".headers." in where:
                self.secrets.append(os.environ[name])
            return os.environ[name]

        return VARIABLE.sub(value, text)


_ONE_WILL_DO = ("expect", "hide", "ignore", "devices", "themes", "text_sizes", "include", "exclude")
"""The lists for which a single text is taken as a list of one."""


def _forms(shape: Any) -> Iterable[Any]:
    """The plain types that a shape allows, without unions and annotations."""
    if get_origin(shape) is Annotated:
        yield from _forms(get_args(shape)[0])
    elif get_origin(shape) in (Union, types.UnionType):
        for member in get_args(shape):
            yield from _forms(member)
    else:
        yield shape
