"""Copies of the world that a window shows, and handing them back."""
from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeVar

from . import _core
from .arrays import cell_of, flat, region_of
from .errors import Error, SettingError, pass_on
from .link import Link, Message, sockets_of_windows
from .patterns import Box
from .worlds import CLASSES, Life, World

AnyCopy = TypeVar("AnyCopy", bound="WindowCopy")

_SECONDS_BETWEEN_REPORTS = 0.05


class _Hold:
    """Keeps a window's world still, and gathers what will be handed back to it."""

    def __init__(self, socket: Path, source: int, label: str) -> None:
        self.changes: Message = {}  # Under the keys that a copy comes with.
        self.link = Link([socket])
        try:
            self.link.ask({"do": "hold", "world": source, "label": label})
        except BaseException:
            self.link.close()
            raise

    def hand_back(self) -> Message:
        return self.link.ask({"do": "hand-back", **self.changes}, self.changes.get("bytes", b""))


_script_pid: int | None = None  # Set during as_one_change(), which does not cover a forked child.
_waiting: dict[tuple[Path, int], _Hold] = {}  # For the script's end, by socket and world.


class WindowCopy(World):
    """What window() adds to a Life, Desert, Heat or Equations.

    Like its cells, `selection`, `view` and `focus` change in the window only when `with` hands it back.
    """

    label = "Python"  #: Names the undo step and the progress bar. In a script of the menu, it is its title.
    drawing_state: int  #: The state that the window's brushes draw.

    def _begin(self, socket: Path, reply: Message) -> None:
        self._source, self._edit = (socket, reply["world"]), reply["edit"]
        self._sight: Message = {key: reply[key] for key in ("selection", "view", "focus")}
        self._changed_sight: Message = {}
        # Tells whether there is anything to hand back. The checksum cannot: it leaves out trails and walls.
        self._fingerprint = hash(reply["bytes"])
        self._hold: _Hold | None = None
        self._next_report = 0.0
        self.drawing_state = reply["state"]

    def _set_sight(self, key: str, numbers: Iterable[int] | None) -> None:
        self._sight[key] = self._changed_sight[key] = None if numbers is None else list(map(str, numbers))

    @property
    def selection(self) -> Box | None:
        """The selected (x, y, width, height), or None. Only Life has one."""
        return _box_of(self._sight["selection"]) if self._sight["selection"] else None

    @selection.setter
    def selection(self, region: Sequence[int] | None) -> None:
        if region is not None and not isinstance(self, Life):
            raise SettingError(f"only Life has a selection, and this world is {self.kind}")
        self._set_sight("selection", None if region is None else flat(region_of(region)))

    @property
    def view(self) -> Box:
        """The (x, y, width, height) in sight. One that is set is shown whole; None is ignored."""
        return _box_of(self._sight["view"])

    @view.setter
    def view(self, region: Sequence[int] | None) -> None:
        if region is not None:
            self._set_sight("view", flat(region_of(region)))

    @property
    def focus(self) -> tuple[int, ...]:
        """The (x, y, z) at which the slices of a world in three dimensions meet."""
        return tuple(map(int, self._sight["focus"]))

    @focus.setter
    def focus(self, cell: Sequence[int]) -> None:
        self._set_sight("focus", cell_of(cell))

    def ask(self, question: str, default: Any = "") -> Any:
        """Ask the user for a value like `default`: a str, a bool, an int, a float, or a tuple of numbers.

        For a list, the user chooses one of its items. Cancel raises a KeyboardInterrupt.
        """
        request = {"do": "ask", "question": str(question)}
        if isinstance(default, bool):
            return self.ask(question, ["Yes", "No"] if default else ["No", "Yes"]) == "Yes"
        if isinstance(default, list) and default:
            choices = list(map(str, default))
            chosen, = self._held().link.ask({**request, "choices": choices})["texts"]
            return default[choices.index(chosen)]
        parts = default if isinstance(default, tuple) else (default,)
        if not isinstance(default, str) and not (parts and all(isinstance(part, Real) for part in parts)):
            raise TypeError(f"the default is a str, a number, a tuple of numbers or a list, not {default!r}")
        types = [str if isinstance(part, str) else int if isinstance(part, Integral) else float
                 for part in parts]
        fields = [{"type": each.__name__, "text": str(part)} for each, part in zip(types, parts)]
        texts = self._held().link.ask({**request, "fields": fields})["texts"]
        values = tuple(each(text) for each, text in zip(types, texts))
        return values if isinstance(default, tuple) else values[0]

    def ask_cell(self, question: str = "Click a cell.") -> tuple[int, ...]:
        """Wait for a click, and return its (x, y), or (x, y, z). Esc raises a KeyboardInterrupt."""
        cell = self._held().link.ask({"do": "ask-cell", "question": str(question)})["cell"]
        return tuple(map(int, cell[:len(self._axes)]))

    def progress(self, share: float) -> None:
        """Show how much is done, from 0 to 1. It is cheap, and fits `advance(n, progress=world.progress)`."""
        link = self._held().link
        if time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            link.tell({"do": "progress", "share": min(1.0, max(0.0, float(share)))})

    def _held(self) -> _Hold:
        if self._hold is None:
            raise Error("that works only inside `with cellarium.window() as world:`")
        return self._hold

    def __enter__(self: AnyCopy) -> AnyCopy:
        self._hold = _waiting.get(self._source) or _Hold(*self._source, str(self.label))
        return self

    def __exit__(self, _type: object, failure: object, _traceback: object) -> None:
        hold, self._hold = self._held(), None
        try:
            if failure is None:
                self._commit(hold)
            elif isinstance(failure, SystemExit) and failure.code:  # The script gives up.
                _drop_waiting()
        finally:
            if hold is not _waiting.get(self._source):
                hold.link.close()

    def _commit(self, hold: _Hold) -> None:
        saved_world = self._world.to_bytes()
        hold.link.raise_if_stopped()
        if is_changed := hash(saved_world) != self._fingerprint:
            if "bytes" in hold.changes and hash(hold.changes["bytes"]) != self._fingerprint:
                raise Error("another block has changed the world after this copy was made")
            hold.changes.update(bytes=saved_world, edit=self._edit)
        hold.changes.update(self._changed_sight)
        if hold.changes and _script_pid == os.getpid():
            _waiting[self._source] = hold
        else:
            reply = hold.hand_back()
            self._edit = reply["edit"] if is_changed else self._edit
        self._fingerprint, self._changed_sight = hash(saved_world), {}

    def copy(self) -> Any:
        """An independent world, which has nothing to do with the window."""
        twin = super().copy()
        twin.__class__ = CLASSES[self.kind]  # type: ignore[assignment]
        return twin

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return object.__new__, (CLASSES[self.kind],), self.__getstate__()


_COPIES = {kind: type(plain.__name__, (WindowCopy, plain), {}) for kind, plain in CLASSES.items()}


def _box_of(texts: Sequence[str]) -> Box:
    x, y, width, height = map(int, texts)
    return x, y, width, height


def _drop_waiting() -> None:
    while _waiting:
        _waiting.popitem()[1].link.close()


@contextlib.contextmanager
def as_one_change(label: str) -> Iterator[None]:
    """For a script of the menu. Its blocks build on each other, and only a good end hands their work back."""
    global _script_pid
    WindowCopy.label, _script_pid = label, os.getpid()
    ends_well = False
    try:
        yield
        ends_well = True
    except SystemExit as end:
        ends_well = not end.code or isinstance(end.code, str)
        raise
    finally:
        ends_well, _script_pid = ends_well and _script_pid == os.getpid(), None
        try:
            for hold in _waiting.values() if ends_well else ():
                hold.hand_back()
        finally:
            _drop_waiting()


def window(pid: int | None = None) -> WindowCopy:
    """A copy of the world in sight, of any kind. `with` hands it back, as one undo step.

        with cellarium.window() as world:
            steps = world.ask("How many steps?", 100)
            world.advance(steps, progress=world.progress)

    If the block fails, or is stopped with Esc, nothing changes. In a script of the menu, that holds for all
    its blocks together. The copy also has `selection`, `view`, `focus`, `drawing_state` and `ask_cell()`: see
    help(cellarium.WindowCopy).

    The window is that of the process `pid`; or else the one that has started this Python, or was last active.
    """
    with contextlib.closing(Link(sockets_of_windows(pid))) as link:
        # A script keeps to the world that it has changed, though the user may turn to another tab.
        changed = {"world": number for socket, number in _waiting if socket == link.path}
        reply = link.ask({"do": "copy", **changed})
    if hold := _waiting.get((link.path, reply["world"])):
        reply.update(hold.changes)
    own = _core.World.from_bytes(reply["bytes"], {}, 0, reply["memory"])
    pass_on(own.warnings())
    world: WindowCopy = object.__new__(_COPIES[own.kind()])
    world._world, world._limits = own, (0, reply["memory"])
    world._begin(link.path, reply)
    return world
