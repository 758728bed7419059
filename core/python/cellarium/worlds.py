"""The four worlds, which change as they run."""
from __future__ import annotations

import os
import subprocess
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, display, maps
from .arrays import cell_of, flat, region_of
from .errors import SettingError, pass_on
from .models import ModelTable, model_text, quoting_the_line
from .patterns import Pattern, Progress, unwrap, wrap
from .settings import Setting, described, keywords_of, limits_of, table_of, texts_of

if TYPE_CHECKING:
    import xarray

AnyWorld = TypeVar("AnyWorld", bound="World")
Region = Sequence[int] | None


class World:
    """What Life, Desert, Heat and Equations share.

    The keywords are the command line's settings, with underscores for hyphens; describe() lists them.
    `threads` and `memory`, in bytes, limit what it may use, and never change a result.

    A region is (x, y, width, height), or in three dimensions (x, y, z, width, height, depth). Arrays are
    indexed [y, x] or [z, y, x], with the top row first.
    """

    kind: ClassVar[str]
    _limits: tuple[int, int]  # `threads` and `memory` as they were given, so 0 is the default of any machine.

    def __init__(self, *, threads: int = 0, memory: float = 0, **settings: Any) -> None:
        self._limits = limits_of(threads, memory)
        self._world = _core.World.create(self.kind, texts_of(settings), *self._limits)
        pass_on(self._world.warnings())

    @property
    def _axes(self) -> tuple[str, ...]:
        return "y", "x"

    @classmethod
    def describe(cls) -> dict[str, Setting]:
        """Each setting, with its default, what it allows and what it means."""
        return described(cls.kind)

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of the present settings. To change them, call set()."""
        return keywords_of(table_of(self.kind), self._world.settings())

    def set(self: AnyWorld, **settings: Any) -> AnyWorld:
        """Change some settings, keep the step, and return this world."""
        self._world.change(texts_of(settings))
        pass_on(self._world.warnings())
        return self

    @property
    def step(self) -> int:
        """The number of steps taken."""
        return self._world.step()

    def advance(self: AnyWorld, steps: int = 1, progress: Progress = None) -> AnyWorld:
        """Take so many steps, and return this world.

        `progress` is called with the share that is done, up to 20 times a second. Ctrl+C, or an exception
        from it, stops the world at a whole step.
        """
        self._run(steps, None, progress)
        return self

    def advance_until(self, condition: str, most: int = 1_000_000, progress: Progress = None) -> bool:
        """Run until "steady", or a comparison such as "life_cover<0.01". False if the steps ran out first."""
        return self._run(most, condition, progress)

    def _run(self, steps: int, until: str | None, progress: Progress) -> bool:
        known = len(self._world.warnings())
        try:
            return self._world.run(steps, until, progress)
        finally:
            pass_on(self._world.warnings()[known:], callers=2)

    @property
    def cautions(self) -> list[str]:
        """All that makes the results so far doubtful. Each was a CellariumWarning when it came about."""
        return self._world.cautions()

    @property
    def checksum(self) -> str:
        """Of the cells' whole state, in 16 hexadecimal digits as on the command line."""
        return f"{self._world.checksum():016x}"

    @property
    def statistics(self) -> dict[str, Any]:
        """Under the keys of the command line's JSON, with a dot for each level: "means.water"."""
        return _Readings(self._world.statistics())

    def probe(self, *cell: int) -> dict[str, Any]:
        """All about the cell at x, y and, in three dimensions, z. It is empty outside the edges."""
        return _Readings(self._world.probe(cell_of(cell)))

    def explain(self, *cell: int) -> str:
        """Why that cell will do what it does next, in words. Only Life and the desert can say."""
        return self._world.explain(cell_of(cell))

    @property
    def edges(self) -> tuple[int, ...] | None:
        """The region of all cells; None for a world without edges."""
        region = self._world.edges()
        return flat(region) if region and len(self._axes) == 2 else region

    @property
    def fields(self) -> list[str]:
        """The names that field() takes with the present settings."""
        return list(self._world.fields())

    def _region(self, region: Region) -> tuple[int, ...]:
        if region is not None:
            return region_of(region)
        return self._world.edges() or self._world.statistics()["bounds"] or (0, 0, 0, 0, 0, 1)

    def _shape(self, region: tuple[int, ...]) -> tuple[int, ...]:
        return region[:2:-1][-len(self._axes):]

    def field(self, name: str, region: Region = None) -> NDArray[np.float32]:
        """A copy of a field within a region, or else within the edges, or else around the live cells."""
        whole = self._region(region)
        values = np.empty(self._shape(whole), np.float32)
        self._world.read(name, whole, values.ravel())
        return values

    def set_field(self, name: str, values: ArrayLike, region: Region = None) -> None:
        """The reverse of field(); one number fills all. If any value is wrong, nothing is written.

        Without edges or a region, an array from to_xarray() goes where it came from, and one of the live
        cells' shape takes their place. Of any other, the first value goes to the cell (0, 0).
        """
        maps.write_field(self, name, values, region)

    def to_xarray(self, fields: Iterable[str] | None = None, region: Region = None) -> xarray.Dataset:
        """All fields, or those named, with north up: y is the map's northing, or else minus the row.

        The coordinates `column` and `row` are those of regions and of probe().
        """
        return maps.dataset_of(self, fields, region)

    def brush(self, name: str, start: Sequence[int], end: Sequence[int] | None = None, size: int = 1,
              strength: float = 1) -> None:
        """Paint a line with one of the window's brushes."""
        self._world.brush(name, cell_of(start), cell_of(start if end is None else end), size, strength)

    def clear(self) -> None:
        """Remove what lives or flows, and keep the settings."""
        self._world.clear()

    def _view(self, view: str = "", scale: int = 1, projection: str = "top",
              focus: Sequence[int] | None = None, yaw: float | None = None,
              pitch: float | None = None, show: str | Iterable[str] = (),
              hide: str | Iterable[str] = ()) -> _core.ViewOptions:
        cell = None if focus is None else cell_of(focus)
        layers = {name: shown for names, shown in ((show, True), (hide, False))
                  for name in ([names] if isinstance(names, str) else names)}
        return _core.ViewOptions(view, scale, projection, cell, yaw, pitch, layers)

    def save(self, path: str | os.PathLike[str], **view: Any) -> None:
        """Write the format that the name's ending picks; ".cellarium" keeps everything.

        A picture takes `view`, `scale`, `projection`, `focus`, `yaw` and `pitch`, as on the command line.
        `show` and `hide` each take a layer, such as "clouds", or a list of them.
        """
        self._world.save(path, self._view(**view))
        pass_on(self._world.warnings())

    def image(self, pixels: int = 512, region: Region = None, **view: Any) -> Any:
        """A Pillow image whose sides are within so many pixels. The other keywords are those of save()."""
        area = None if region is None else region_of(region)
        return display.image_of(*self._world.paint(pixels, area, self._view(**view)))

    def animate(self, steps: int, every: int = 1, fps: float = 20, pixels: int = 384, region: Region = None,
                **view: Any) -> display.Animation:
        """Take so many steps, with an image() at the start and after each `every` of them."""
        if every < 1 or not 0 < fps <= 50:
            raise SettingError("every must be at least 1, and fps above 0 and at most 50")
        if region is None and self.edges is None:  # A copy finds all that the cells will cover.
            copy = self.copy()
            boxes: list[tuple[int, ...]] = []
            copy._world.watch(steps, every, lambda: boxes.append(flat(copy._region(None))))
            left, top = (min(box[axis] for box in boxes) - 1 for axis in (0, 1))
            right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) + 1 for axis in (0, 1))
            region = left, top, right - left, bottom - top
        frames: list[Any] = []
        try:
            self._world.watch(steps, every, lambda: frames.append(self.image(pixels, region, **view)))
        finally:
            pass_on(self._world.warnings())
        return display.Animation(frames, fps)

    def show(self) -> subprocess.Popen[bytes]:
        """Open a copy in the window, and return at once."""
        return display.open_window(self._world.to_bytes(), f"{type(self).__name__} from Python")

    def copy(self: AnyWorld) -> AnyWorld:
        """An independent world that runs on to the same bits."""
        twin = object.__new__(type(self))
        twin._world, twin._limits = self._world.copy(), self._limits
        return twin

    __copy__ = copy

    def _repr_png_(self) -> bytes:
        return display.png_of(self.image(projection="volume" if "z" in self._axes else "top"))

    def __repr__(self) -> str:
        size = " × ".join(map(str, self._shape(self._region(None))[::-1])) if self.edges else "no edges"
        return f"<{type(self).__name__}, {size}, at step {self.step:,}>"

    def __getstate__(self) -> tuple[bytes, tuple[int, int]]:
        return self._world.to_bytes(), self._limits

    def __setstate__(self, state: tuple[bytes, tuple[int, int]] | bytes) -> None:
        saved_world, self._limits = (state, (0, 0)) if isinstance(state, bytes) else state  # As 0.2 wrote it.
        self._world = _core.World.from_bytes(saved_world, {}, *self._limits)


class _Readings(dict[str, Any]):
    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__(values)
        self.update((key, flat(each)) for key, each in values.items() if isinstance(each, tuple))

    def __missing__(self, key: str) -> Any:
        from difflib import get_close_matches
        nearest = get_close_matches(str(key), self, 1, 0)
        raise KeyError(f"{key}; did you mean {nearest[0]}?" if nearest else key)


class Life(World):
    """Conway's Life and its kin: a random fill, or the cells of a pattern in its rule and grid."""

    kind = "life"

    def __init__(self, pattern: Pattern | str | None = None, *, threads: int = 0, memory: float = 0,
                 **settings: Any) -> None:
        self._limits = limits_of(threads, memory)
        if pattern is None:
            self._world = _core.World.create(self.kind, texts_of(settings), *self._limits)
        else:
            cells = Pattern(pattern) if isinstance(pattern, str) else pattern
            self._world = _core.World.from_pattern(unwrap(cells), texts_of(settings), *self._limits)
        pass_on(self._world.warnings())

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._world.population()

    @property
    def grid(self) -> str | None:
        """Its size and edges as Pattern.with_grid() takes them, such as "T30,20"; None for the open plane."""
        return self._world.grid() or None

    def pattern(self, region: Region = None) -> Pattern:
        """The cells as they are now, all or within a region."""
        return wrap(self._world.pattern(None if region is None else region_of(region)))

    def paste(self, pattern: Pattern) -> None:
        """Add the live cells of a pattern, where they stand."""
        self._world.paste(unwrap(pattern))
        pass_on(self._world.warnings())

    def erase(self, region: Sequence[int]) -> None:
        """Empty a region, of any size."""
        self._world.erase(region_of(region))

    def move(self, region: Sequence[int], right: int, down: int) -> None:
        """Move the cells of a region, which keep their colours. None may cross an edge."""
        self._world.move(region_of(region), right, down)

    def repeat(self, region: Sequence[int], across: int, down: int) -> None:
        """Make a region the first of so many copies side by side, in its cells' colours."""
        self._world.repeat(region_of(region), across, down)
        pass_on(self._world.warnings())


class Desert(World):
    """A desert where rain, heat and chemistry give rise to life."""

    kind = "desert"

    @property
    def chronicle(self) -> list[dict[str, Any]]:
        """What has mattered so far, the earliest first. Each entry has a `step`, a `kind` and a `text`."""
        return [{"step": step, "kind": kind, "text": text} for step, kind, text in self._world.chronicle()]


class Heat(World):
    """Heat that flows through materials in three dimensions."""

    kind = "heat"

    @property
    def _axes(self) -> tuple[str, ...]:
        return "z", "y", "x"


class Equations(World):
    """Your own equations, compiled to vector code.

        Equations(parameters={"D": 0.2}, fields={"u": {"start": "random()", "rate": "D * laplace(u)"}})

    The three tables are those of a model's file, as dicts; `model` takes them as TOML instead. A parameter is
    then a setting like any other: set(D=0.1). So is the map that a field starts from: `u_map="rain.tif"`.
    """

    kind = "equations"

    def __init__(self, *, parameters: ModelTable = None, terms: ModelTable = None, fields: ModelTable = None,
                 threads: int = 0, memory: float = 0, **settings: Any) -> None:
        if (parameters, terms, fields) != (None, None, None):
            if "model" in settings:
                raise SettingError("give the model either as text or as tables, not as both")
            settings["model"] = model_text(parameters, terms, fields)
        with quoting_the_line(settings.get("model")):
            super().__init__(threads=threads, memory=memory, **settings)

    @property
    def _axes(self) -> tuple[str, ...]:
        return ("z", "y", "x") if self._region(None)[5] > 1 else ("y", "x")

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of the present settings, with the parameters and the model's text."""
        return keywords_of(self._world.setting_table(), self._world.settings())

    @property
    def time(self) -> float:
        """The sum of dt over all steps."""
        return float(self.statistics["time"])


CLASSES: dict[str, type[World]] = {"life": Life, "desert": Desert, "heat": Heat, "equations": Equations}


def open(path: str | os.PathLike[str], *, threads: int = 0, memory: float = 0, **settings: Any) -> World:
    """The world of a saved world, a scenario or a pattern file. Keywords win over the file."""
    os.stat(path)  # Python's own error for a missing file is the one that callers expect.
    limits = limits_of(threads, memory)
    own = _core.World.open(path, texts_of(settings), *limits)
    pass_on(own.warnings())
    world = object.__new__(CLASSES[own.kind()])
    world._world, world._limits = own, limits
    return world
