"""What the window runs in its Python processes: serve() for the console, and run_script() for one script.

Each request is a line of standard input, which is otherwise left to input(). The window shows all output. In
that, and for the line breaks of a request, stand marks: characters that Unicode keeps out of all texts.
"""
import ast
import contextlib
import json
import linecache
import os
import signal
import sys
import tokenize
import traceback
import types
from collections.abc import Callable
from typing import Any

import numpy

import cellarium
from .link import Declined
from .windows import as_one_change

_READY, _BUSY, _FAILURE_FOLLOWS, _MESSAGE_FOLLOWS, _LINE_BREAK = map(chr, range(0xFDD0, 0xFDD5))
_WINDOW = open(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")  # Scripts may replace sys.stdout.


def _tell(text: str) -> None:
    print(text, end="", file=_WINDOW, flush=True)


def _new_main(**names: Any) -> dict[str, Any]:
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main).update(names)
    return vars(main)


def _remember(name: str, source: str) -> None:
    """So that tracebacks can quote what is in no file."""
    linecache.cache[name] = len(source), None, (source + "\n").splitlines(keepends=True), name


def _attempt(work: Callable[[], object]) -> None:
    """Only meanwhile does SIGINT, which is the window's Esc, raise a KeyboardInterrupt."""
    try:
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            _tell(_BUSY)
            work()
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
    except Declined:
        pass
    except SystemExit as end:
        if end.code is not None and not isinstance(end.code, int):
            _tell(_MESSAGE_FOLLOWS + str(end.code))
    except BaseException as error:
        sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
        report = traceback.TracebackException.from_exception(error)
        ours = os.path.dirname(__file__), ast.__file__, contextlib.__file__  # The user's own lines help.
        report.stack[:] = (frame for frame in report.stack if not frame.filename.startswith(ours))
        _tell(_FAILURE_FOLLOWS + "".join(report.format()))


def _execute(source: str, name: str, names: dict[str, Any]) -> None:
    """As at Python's prompt, but only the last statement's value is shown."""
    _remember(name, source)
    statements = ast.parse(source, name).body
    shown = [statements.pop()] if statements and isinstance(statements[-1], ast.Expr) else []
    exec(compile(ast.Module(statements, []), name, "exec"), names)
    if shown:
        exec(compile(ast.Interactive(shown), name, "single"), names)


def serve() -> None:
    """Run each line as Python's source, until the input ends."""
    # Python's own exit() would close the input.
    names = _new_main(cellarium=cellarium, Pattern=cellarium.Pattern, np=numpy, exit=sys.exit, quit=sys.exit)
    sys.argv = [""]
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number, line in enumerate(iter(sys.stdin.readline, ""), 1):
        _attempt(lambda: _execute(line.replace(_LINE_BREAK, "\n"), f"<input {number}>", names))
        _tell(_READY)


def _run(file: str, title: str, source: str | None = None) -> None:
    if source is None:
        with tokenize.open(file) as text:
            source = text.read()
        sys.path.append(os.path.dirname(file))  # Last, so that no file there stands in for a library.
    _remember(file, source)
    sys.argv = [file]
    with as_one_change(title):
        exec(compile(source, file, "exec"), _new_main(__file__=file))


def run_script() -> None:
    """The one request is JSON: the script's "file" and "title", and its "source" if it is built in."""
    if line := sys.stdin.readline():
        _attempt(lambda: _run(**json.loads(line)))
