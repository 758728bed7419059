"""Running independent jobs on the local cores or on an executor."""
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

from . import _core
from .errors import Error

Result = TypeVar("Result")


class Executor(Protocol):
    """A concurrent.futures.Executor or a dask.distributed.Client."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Any:
        """Return a future."""


def _result_or_none(future: Any) -> Any:
    return future.result() if future.done() and not future.cancelled() and not future.exception() else None


def run_jobs(job: Callable[..., Result], inputs: Iterable[Any], executor: Executor | None) -> list[Result]:
    """Call job(input, progress) for each input, and return the results in order.

    An exception, Ctrl+C among them, goes on with an attribute `partial`: the results in order, with None for
    each job that has not finished. The jobs that have not begun are cancelled. Local ones that have are
    stopped through `progress`.
    """
    inputs = list(inputs)
    stopped = threading.Event()

    def check(done: float) -> None:
        if stopped.is_set():
            raise CancelledError

    with ThreadPoolExecutor(_core.usable_cores()) as local:  # Jobs release the GIL.
        futures: list[Any] = []
        try:
            for each in inputs:
                futures.append(
                    local.submit(job, each, check) if executor is None else executor.submit(job, each, None))
            return [future.result() for future in futures]
        except BaseException as error:
            stopped.set()
            try:  # Dask drops the result of a future that is cancelled, even of a finished one.
                finished = [_result_or_none(future) for future in futures]
                setattr(error, "partial", finished + [None] * (len(inputs) - len(futures)))
            finally:
                for future in futures:
                    future.cancel()
            raise


def hand_over(error: BaseException, partial: object, amount: str | None) -> None:
    """Leave finished work on an exception, as `partial`, and name any amount of it in the message."""
    setattr(error, "partial", partial)
    if amount is None:
        return
    note = (f"{amount} had finished, and are in this exception's attribute `partial`; "
            "at a prompt, that is sys.last_value.partial")
    if not error.args or isinstance(error, Error):
        error.args = ("; ".join([*error.args, note]),)
    else:  # Its arguments may mean something to the caller.
        setattr(error, "__notes__", [*getattr(error, "__notes__", ()), note])
