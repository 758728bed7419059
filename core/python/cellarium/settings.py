"""Between keywords with Python values and the library's settings, which are text."""
import os
from collections.abc import Iterable, Mapping
from functools import cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from . import _core
from .errors import SettingError
from .patterns import Rule

Table = list[tuple[str, str, str, str, str]]  # Name, type, default, what is allowed, and help.


class Setting(NamedTuple):
    """One keyword that a kind of world takes."""

    default: Any
    allowed: str
    help: str


def _text_of(name: str, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if name == "schedule" and hasattr(value, "items"):
        return _schedule_text(value)
    if hasattr(value, "items") or np.ndim(value) > 1:
        raise TypeError(f"{name} cannot be of the type {type(value).__name__}. Give a map as the name of its "
                        "file, the values of cells to set_field(), and a schedule as a dict of columns.")
    if np.ndim(value) == 1:
        return ",".join(_text_of(name, each) for each in value)
    if hasattr(value, "__array__"):
        value = np.asarray(value)[()]
    return str(value).removesuffix(".0") if isinstance(value, (float, np.floating)) else str(value)


def _schedule_text(table: Any) -> str:
    """Of a dict of columns, a DataFrame or a Dataset."""
    if hasattr(table, "to_dataframe"):
        table = table.to_dataframe()
    if getattr(getattr(table, "index", None), "name", None) in ("step", "generation"):
        table = table.reset_index()
    columns = [[name, *column] if isinstance(column, Iterable) and not isinstance(column, str) else []
               for name, column in table.items()]
    if not all(columns) or len(set(map(len, columns))) > 1:
        raise SettingError("each column of a schedule must be a list with a value, or None, for each step")
    return "".join(";".join(_text_of("A schedule's value", each) for each in row) + "\n"
                   for row in zip(*columns))


def texts_of(keywords: Mapping[str, Any]) -> dict[str, str]:
    """As the library takes them."""
    texts = {name.replace("_", "-"): _text_of(name, value) for name, value in keywords.items()}
    if isinstance(rule := keywords.get("rule"), Rule) and (file := rule._rule.file_text()):
        texts["rule-text"] = file.decode(errors="replace")  # Its name may lead to no file, or to another.
    return texts


def _count_of(name: str, value: Any, bits: int) -> int:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not 0 <= float(value) < 2 ** bits or value % 1 != 0:
        raise SettingError(f"{name} must be a whole number from 0 to 2^{bits} - 1, not {value}")
    return int(float(value))


def limits_of(threads: float, memory: float) -> tuple[int, int]:
    """The keywords `threads` and `memory` as the library takes them. Either may be written like 9e6."""
    return _count_of("threads", threads, 31), _count_of("memory", memory, 63)


def _value_of(kind: str, text: str) -> Any:
    if kind == "colour":
        return tuple(map(int, text.split(",")))
    return int(text) if kind == "int" else float(text) if kind == "float" else text


@cache
def table_of(world: str) -> Table:
    """The settings of a kind of world."""
    return _core.settings_of(world)


def keywords_of(table: Table, texts: Mapping[str, str]) -> dict[str, Any]:
    """The reverse of texts_of(), for all settings of a table."""
    return {name.replace("-", "_"): _value_of(kind, texts[name]) for name, kind, *_ in table}


def described(world: str) -> dict[str, Setting]:
    """All settings of a kind of world."""
    return {name.replace("-", "_"): Setting(_value_of(kind, default), allowed, explanation)
            for name, kind, default, allowed, explanation in table_of(world)}
