"""What can go wrong. A call that raises one of these leaves its world whole."""
import warnings
from collections.abc import Iterable
from contextvars import ContextVar


class Error(Exception):
    """Any failure that the caller can put right. The message names the cause."""


class SettingError(Error, ValueError):
    """A wrong name, shape or value."""


class ReadError(Error, ValueError):
    """A file or text that cannot be read. The message names the place."""


class LimitError(Error):
    """Work that would pass a stated limit."""


class BudgetError(LimitError, MemoryError):
    """Work that a larger memory budget would allow."""


class CellariumWarning(UserWarning):
    """Something had to be dropped or shrunk, or makes the results doubtful."""


# While it holds a list, this thread's warnings go there instead.
held_warnings: ContextVar[list[str] | None] = ContextVar("held_warnings", default=None)


def pass_on(messages: Iterable[str], callers: int = 1) -> None:
    """Give the library's warnings to the user's code, which lies beyond so many of our own callers."""
    held = held_warnings.get()
    for message in messages:
        if held is None:
            warnings.warn(message, CellariumWarning, stacklevel=2 + callers)
        else:
            held.append(message)
