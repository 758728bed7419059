"""From a model's tables as dicts to the TOML that the library reads."""
import json
import numbers
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from .errors import SettingError

ModelTable = Mapping[str, Any] | None


def _key(name: Any) -> str:
    return str(name) if re.fullmatch(r"[A-Za-z0-9_]+", str(name)) else _value(str(name))


def _value(value: Any) -> str:
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)  # TOML has all of JSON's escapes.
    if isinstance(value, numbers.Real):
        return str(int(value)) if isinstance(value, numbers.Integral) else repr(float(value))
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_lines(value)) + " }"
    if isinstance(value, Iterable):
        return "[" + ", ".join(map(_value, value)) + "]"
    raise TypeError(f"a model holds numbers, texts, lists and dicts, not {value!r}")


def _lines(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(name)} = {_value(value)}" for name, value in table.items() if value is not None]


def model_text(parameters: ModelTable, terms: ModelTable, fields: ModelTable) -> str:
    """As a person would type it, since the window shows it."""
    tables = {heading: table for heading, table in [("parameters", parameters), ("terms", terms)] if table}
    if not isinstance(fields, Mapping):
        raise TypeError('fields must be a dict, as in fields={"u": {"rate": "laplace(u)"}}')
    tables.update({f"fields.{_key(name)}": field for name, field in fields.items()})
    for heading, table in tables.items():
        if not isinstance(table, Mapping):
            raise TypeError(f"{heading} must be a dict, not {table!r}")
    return "\n".join("\n".join([f"[{heading}]", *_lines(table), ""]) for heading, table in tables.items())


@contextmanager
def quoting_the_line(model: object) -> Iterator[None]:
    """Shows the place of a mistake, since whoever gave dicts has never seen the lines."""
    try:
        yield
    except SettingError as error:
        place = re.match(r"line (\d+), column (\d+): ", str(error))
        if not place or not isinstance(model, str):
            raise
        lines = model.split("\n")[:int(place[1])]
        heading = [f"\n    {line}" for line in lines[:-1] if line.startswith("[")][-1:]
        marked = f"\n    {lines[-1]}\n    {'^':>{int(place[2])}}"
        raise SettingError("".join([str(error), *heading, marked])) from None
