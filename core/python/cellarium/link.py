"""The socket to a window. gui/scripts/script_connection.hpp has the messages that pass through it."""
from __future__ import annotations

import contextlib
import json
import os
import queue
import signal
import socket
import stat
import threading
from pathlib import Path
from typing import Any

from .errors import Error

Message = dict[str, Any]  # A saved world that comes with it is under "bytes".


class Declined(KeyboardInterrupt):
    """The user has answered a question with Cancel."""


def _folder() -> Path:
    """gui/scripts/script_server.cpp has the same rule."""
    runtime = os.environ.get("XDG_RUNTIME_DIR", "")
    return Path(runtime if runtime.startswith("/") else "/tmp", f"cellarium-{os.geteuid()}")


def sockets_of_windows(pid: int | None) -> list[Path]:
    """The likeliest first. Some may be those of windows that have crashed."""
    if pid is not None:
        return [_folder() / str(pid)]
    if own := os.environ.get("CELLARIUM_WINDOW"):  # That window has started this process.
        return [Path(own)]
    last_active = {}
    for path in _folder().glob("*"):
        with contextlib.suppress(FileNotFoundError):
            last_active[path] = path.stat().st_mtime_ns
    return sorted(last_active, key=last_active.__getitem__, reverse=True)


def _require_private(folder: Path) -> None:
    """In any other folder, what listens might be another user's."""
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.geteuid() or status.st_mode & 0o077:
        raise Error(f"{folder} must be a folder that only you can enter")


class Link:
    """A connection to the first of some sockets at which a window listens.

    A thread of its own reads the replies, so that Esc in the window reaches a script that is busy. If the
    main thread has made the link, that is then interrupted as by Ctrl+C.
    """

    def __init__(self, paths: list[Path]) -> None:
        for self.path in paths:
            self._socket = socket.socket(socket.AF_UNIX)
            try:
                _require_private(self.path.parent)
                self._socket.connect(os.fspath(self.path))
                break
            except (FileNotFoundError, ConnectionRefusedError):
                self._socket.close()
        else:
            raise Error("that window of Cellarium is not open" if len(paths) == 1 else
                        f"no window of Cellarium is open: none listens in {_folder()}")
        self._pid, self._maker = os.getpid(), threading.current_thread()
        self._replies: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._last: Message = {}
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def tell(self, request: Message, saved_world: bytes = b"") -> None:
        """Send a request, and wait for nothing."""
        self.raise_if_stopped()
        with contextlib.suppress(ConnectionError):  # The window has said why, or the reader finds it gone.
            self._socket.sendall(json.dumps({**request, "bytes": len(saved_world)}).encode() + b"\n")
            if saved_world:
                self._socket.sendall(saved_world)

    def ask(self, request: Message, saved_world: bytes = b"") -> Message:
        """Send a request, and return its reply."""
        if self._pid != os.getpid():  # The reply would go to the parent.
            raise Error("the process from which this one was forked holds the world")
        self.tell(request, saved_world)
        if (reply := self._replies.get()) is not None:
            return reply
        self._replies.put(None)  # For any further request.
        self.raise_if_stopped()
        raise Error(self._last.get("error", "the window has been closed"))

    def close(self) -> None:
        """No interrupt comes after this."""
        with self._socket:
            if self._pid == os.getpid():  # A forked child leaves the connection to its parent.
                with contextlib.suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)
                self._reader.join()

    def raise_if_stopped(self) -> None:
        """After Esc, or Cancel in a question."""
        if "declined" in self._last:
            raise Declined
        if "stopped" in self._last:
            self._reader.join()  # If its signal comes, that raises in place of the next line.
            raise KeyboardInterrupt

    def _read(self) -> None:
        try:
            with contextlib.suppress(ConnectionError), self._socket.makefile("rb") as stream:
                while (line := stream.readline()).endswith(b"\n"):
                    message = json.loads(line)
                    message["bytes"] = stream.read(message["bytes"])
                    if message.keys() & {"error", "stopped", "declined"}:
                        self._last = message
                        break
                    self._replies.put(message)
            if "stopped" in self._last and self._maker is threading.main_thread() and self._maker.ident:
                signal.pthread_kill(self._maker.ident, signal.SIGINT)
        finally:
            self._replies.put(None)
