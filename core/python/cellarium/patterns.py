"""Life's rules and patterns, as values that never change."""
from __future__ import annotations

import operator
import os
import re
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, display
from .arrays import cell_of, flat, region_of, whole_numbers_in
from .errors import SettingError, pass_on

Progress = Callable[[float], object] | None
Box = tuple[int, int, int, int]


class Rule:
    """A rule of any family, such as Rule("B36/S23"), Rule("HighLife") or Rule("WireWorld")."""

    def __init__(self, text: str | Rule | _core.Rule = "B3/S23") -> None:
        own = text._rule if isinstance(text, Rule) else text
        self._rule: _core.Rule = own if isinstance(own, _core.Rule) else _core.Rule(own)

    @property
    def states(self) -> int:
        """How many states a cell has, 0 among them."""
        return self._rule.states()

    @property
    def range(self) -> int:
        """How many cells away a cell can see."""
        return self._rule.range()

    def __str__(self) -> str:
        return self._rule.to_string()

    def __repr__(self) -> str:
        return f"Rule({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._rule.equals(other._rule)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_rule, (self._around(b"!"),)

    def _around(self, runs: bytes) -> bytes:
        """An RLE file of these cells in this rule, with the rule's own file if it has one."""
        return b"x = 0, y = 0, rule = %b\n%b\n%b" % (str(self).encode(), runs, self._rule.file_text())


def _unpickle_rule(empty_pattern: bytes) -> Rule:
    return Rule(_core.Pattern.parse(empty_pattern).rule())


def parse(text: str | bytes, rule: str | Rule | None) -> tuple[_core.Pattern, list[str]]:
    """The pattern that a text holds, and the reader's warnings."""
    if not isinstance(text, (str, bytes)):
        raise TypeError("a Pattern is made from text; see also Pattern.open, from_cells and from_array")
    if rule is None:
        pattern = _core.Pattern.parse(text)
        return pattern, pattern.warnings()
    rule = Rule(rule)
    data = text.rstrip().encode() if isinstance(text, str) else text
    runs = re.sub(rb"\A(?:\s*#.*\n)+", b"", data)
    if b"=" not in runs and runs.rstrip().endswith(b"!"):
        data = data.removesuffix(runs) + rule._around(runs)  # Its letters may be those of the rule.
    elif code := re.fullmatch(rb"\s*(x[^\W_]+_[^\W_]+_\w+)\s*", data):
        data = b"%b/%b" % (code[1], str(rule).encode())  # Further layers mean nothing without their rule.
    pattern = _core.Pattern.parse(data)
    return pattern.with_rule(rule._rule), pattern.warnings()


class Identity(NamedTuple):
    """What a pattern is or turns into. The names are the keys of `cellarium-cli identify`."""

    kind: str
    summary: str
    settles_after: int
    period: int
    displacement: tuple[int, int]
    speed: str
    apgcode: str
    name: str
    heat: float | None
    mod: int | None
    minimum: int | None
    maximum: int | None
    census: dict[str, int]
    minimum_rule: str
    maximum_rule: str
    volatility: float | None
    strict_volatility: float | None


class Match(NamedTuple):
    """The copy `live[phase].orient(orientation)(x, y)`."""

    x: int
    y: int
    orientation: int
    phase: int


class Matches(Sequence[Match]):
    """What Pattern.match has found: by phase, by orientation, and then in reading order."""

    def __init__(self, searched: _core.Pattern, forms: list[_core.Matches]) -> None:
        self._searched, self._forms = searched, forms

    @property
    def places(self) -> Pattern:
        """A cell at the x and y of each match."""
        places = [form.places for form in self._forms]
        nothing = self._searched.cropped((0, 0, 0, 0, 0, 1)).with_grid("")
        return wrap(reduce(_core.Pattern.union, places) if places else nothing)

    @cached_property
    def _listed(self) -> list[Match]:  # Listing takes longer than finding, and many callers only count.
        forms = [(wrap(form.places).cells(), form.orientation, form.phase) for form in self._forms]
        return [Match(x, y, orientation, phase)
                for cells, orientation, phase in forms for x, y in cells[:, :2].tolist()]

    @overload
    def __getitem__(self, index: int) -> Match: ...
    @overload
    def __getitem__(self, index: slice) -> list[Match]: ...

    def __getitem__(self, index: int | slice) -> Match | list[Match]:
        return self._listed[index]

    def __iter__(self) -> Iterator[Match]:
        return iter(self._listed)

    def __len__(self) -> int:
        return sum(form.places.population() for form in self._forms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Matches, list)) and self._listed == list(other)

    def __repr__(self) -> str:
        return repr(self._listed) if len(self) <= 100 else f"<{len(self):,} matches>"


class Pattern:
    """Life's cells and their rule. x grows to the right, and y downwards.

    It is made from the text of any pattern file, or from an apgcode. `a | b`, `a & b`, `a - b`, `a ^ b`
    and `a <= b` work as for sets, `a + b` is `a | b`, `a[n]` is `a.advance(n)`, and `a(x, y)` is
    `a.shift(x, y)`.
    """

    __slots__ = ("_pattern",)

    def __init__(self, text: str | bytes = "x = 0, y = 0\n!", rule: str | Rule | None = None) -> None:
        self._pattern, warnings = parse(text, rule)
        pass_on(warnings)

    @staticmethod
    def open(path: str | os.PathLike[str]) -> Pattern:
        """Read a pattern file, or the cells of a saved Life world."""
        os.stat(path)
        pattern = _core.Pattern.open(path)
        pass_on(pattern.warnings())
        return wrap(pattern)

    @staticmethod
    def from_cells(cells: ArrayLike, rule: str | Rule = "B3/S23") -> Pattern:
        """From rows of (x, y) or of (x, y, state)."""
        rows = whole_numbers_in(cells, np.int64)
        if rows.size and (rows.ndim != 2 or rows.shape[1] not in (2, 3)):
            raise SettingError(f"cells must be rows of (x, y) or (x, y, state), not of shape {rows.shape}")
        columns = rows.shape[1] if rows.size else 2
        return wrap(_core.Pattern.from_cells(rows.ravel(), columns, Rule(rule)._rule))

    @staticmethod
    def from_array(states: ArrayLike, rule: str | Rule = "B3/S23", at: Sequence[int] = (0, 0)) -> Pattern:
        """From states indexed [y, x], of which the first is the cell `at`."""
        array = whole_numbers_in(states, np.uint8)
        if array.ndim != 2:
            raise SettingError(f"the array must have two dimensions, not the shape {array.shape}")
        region = (*cell_of(at), array.shape[1], array.shape[0], 1)
        return wrap(_core.Pattern.from_array(region, array.ravel(), Rule(rule)._rule))

    @staticmethod
    def sheet(census: Mapping[str, int], rule: str | Rule = "B3/S23", progress: Progress = None) -> Pattern:
        """One of each object whose apgcode has its cells, in rows, so that none ever disturbs another."""
        return wrap(_core.Pattern.sheet(dict(census), Rule(rule)._rule, progress))

    def to_text(self, format: str = "rle") -> str:
        """As "rle", "cells", "lif" or "mc". Only the last suits patterns that are too large to list."""
        return self._pattern.to_text(format)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file, in the format that the name's ending picks."""
        world = self._world()
        world.save(Path(path), _core.ViewOptions())
        pass_on(world.warnings())

    def cells(self) -> NDArray[np.int64]:
        """In reading order, rows of (x, y), or of (x, y, state) if the rule has more than two states."""
        columns = 3 if self.rule.states > 2 else 2
        return self._pattern.cells(lambda rows: np.empty(rows * columns, np.int64)).reshape(-1, columns)

    def to_array(self, region: Sequence[int] | None = None) -> NDArray[np.uint8]:
        """The states, indexed [y, x], within (x, y, width, height) or else within its bounds."""
        whole = region_of(region if region is not None else self.bounds or (0, 0, 0, 0))
        states = np.empty((whole[4], whole[3]), np.uint8)
        self._pattern.read(whole, states.ravel())
        return states

    @property
    def rule(self) -> Rule:
        """The rule that it advances by."""
        return Rule(self._pattern.rule())

    @property
    def grid(self) -> str | None:
        """The grid that its text gave it after the rule, such as "T30,20"; None for the open plane.

        It holds while the pattern is advanced, and putting a cell beyond its edges is a ValueError.
        """
        return self._pattern.grid() or None

    @property
    def population(self) -> int:
        """The number of live cells. In History and Super rules, those are the ones in odd states."""
        return self._pattern.population()

    @property
    def bounds(self) -> Box | None:
        """(x, y, width, height); None if there are no cells."""
        region = self._pattern.bounds()
        return flat(region) if region else None

    @property
    def apgcode(self) -> str | None:
        """Such as "xq4_153"; None unless it has a period, and identify() has a code for it."""
        return self._pattern.apgcode() or None

    @property
    def period(self) -> int | None:
        """The generations until all of it comes again, perhaps moved; None if identify() finds no such."""
        return self._pattern.period()

    def with_rule(self, rule: str | Rule) -> Pattern:
        """The same cells under another rule."""
        return wrap(self._pattern.with_rule(Rule(rule)._rule))

    def with_grid(self, grid: str | None) -> Pattern:
        """The same cells on another grid, or with None on the open plane."""
        return wrap(self._pattern.with_grid(grid or ""))

    def shift(self, x: int, y: int) -> Pattern:
        """Moved right by x and down by y."""
        return wrap(self._pattern.shifted(x, y))

    def rotate(self, quarter_turns: int = 1) -> Pattern:
        """Turned clockwise about the cell (0, 0)."""
        return wrap(self._pattern.rotated(operator.index(quarter_turns) % 4))

    def flip_x(self) -> Pattern:
        """With each x made -x."""
        return wrap(self._pattern.flipped_left_right())

    def flip_y(self) -> Pattern:
        """With each y made -y."""
        return wrap(self._pattern.flipped_top_bottom())

    def orient(self, orientation: int) -> Pattern:
        """Turned clockwise `orientation // 2` times, and then, if that is odd, with x and y swapped.

        A turn is a quarter, or in a hexagonal rule a sixth, so there are 8 or 12 orientations.
        """
        return wrap(self._pattern.oriented(_small(orientation)))

    def crop(self, region: Sequence[int]) -> Pattern:
        """Only the cells within (x, y, width, height)."""
        return wrap(self._pattern.cropped(region_of(region)))

    def advance(self, generations: int = 1, progress: Progress = None) -> Pattern:
        """After so many generations, up to 2**4096. What has a period can also go back.

        `progress` is as for World.advance.
        """
        return wrap(self._pattern.advanced(generations, progress))

    def find(self, wanted: Pattern, any_form: bool = False) -> list[Box]:
        """The bounds of the copies that stand free; with `any_form`, in any orientation and phase."""
        return [flat(region) for region in self._pattern.find(unwrap(wanted), any_form)]

    def components(self, distance: int = 1) -> list[Pattern]:
        """The parts in which steps of at most `distance` join all cells, by their first cells' reading order.

        With 1 the cells touch, and with 2 they have a neighbour in common.
        """
        return list(map(wrap, self._pattern.components(_small(distance))))

    def convolve(self, other: Pattern) -> Pattern:
        """A copy of either at each cell of the other. Where cells meet, the highest state wins."""
        return wrap(self._pattern.convolve(unwrap(other)))

    def match(self, live: Pattern, dead: Pattern | None = None, any_form: bool = True) -> Matches:
        """Where it has the cells of `live` in their states, and none of the other cells of `dead`.

        By default those are the cells that touch `live`; with `Pattern()`, anything may be around it.
        With `any_form`, `live` is tried in each orientation, which turns `dead` too, and if it comes again
        within 128 generations, in each phase. A copy counts once, for the first form that fits.
        """
        found = self._pattern.match(unwrap(live), None if dead is None else unwrap(dead), any_form)
        return Matches(self._pattern, found)

    def replace(self, old: Pattern, new: Pattern, dead: Pattern | None = None,
                any_form: bool = True) -> Pattern:
        """Without what match() finds of `old`, and with `new` in those places, orientations and phases."""
        around = None if dead is None else unwrap(dead)
        return wrap(self._pattern.replace(unwrap(old), unwrap(new), around, any_form))

    def identify(self, progress: Progress = None) -> Identity:
        """Find out what it is or turns into."""
        return Identity(*self._pattern.identify(progress))

    def census(self, progress: Progress = None) -> Counter[str]:
        """The objects that are left when it has settled, by apgcode."""
        counts, warnings = self._pattern.census(progress)
        pass_on(warnings)
        return Counter(counts)

    def show(self) -> subprocess.Popen[bytes]:
        """Open it in the window, and return at once."""
        return display.open_window(self._world().to_bytes(), "Pattern from Python")

    def _world(self) -> _core.World:
        return _core.World.from_pattern(self._pattern, {}, 0, 0)

    def _repr_png_(self) -> bytes:
        x, y, width, height = self.bounds or (0, 0, 1, 1)
        region = region_of((x - 1, y - 1, width + 2, height + 2))
        pixels = min(12 * max(region[3:5]), 480)
        options = _core.ViewOptions()
        return display.png_of(display.image_of(*self._world().paint(pixels, region, options)))

    def __call__(self, x: int, y: int) -> Pattern:
        return self.shift(x, y)

    def __getitem__(self, generations: int) -> Pattern:
        return wrap(self._pattern.advanced(generations, None))

    __iter__ = None  # Or Python would take the generations for items, and never come to an end.

    def __or__(self, other: Pattern) -> Pattern:
        return wrap(self._pattern.union(unwrap(other)))

    __add__ = __or__

    def __and__(self, other: Pattern) -> Pattern:
        return wrap(self._pattern.intersection(unwrap(other)))

    def __sub__(self, other: Pattern) -> Pattern:
        return wrap(self._pattern.difference(unwrap(other)))

    def __xor__(self, other: Pattern) -> Pattern:
        return wrap(self._pattern.xor(unwrap(other)))

    def __le__(self, other: Pattern) -> bool:
        return self._pattern.is_subset(unwrap(other))

    def __lt__(self, other: Pattern) -> bool:
        return self <= other and not other <= self

    def __bool__(self) -> bool:
        return self.bounds is not None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self._pattern.equals(other._pattern)

    def __hash__(self) -> int:
        return self._pattern.checksum()

    def __repr__(self) -> str:
        rule = f"{self.rule}:{self.grid}" if self.grid else self.rule
        return f"<Pattern of {self.population:,} cells in {rule}, bounds {self.bounds}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # The rule and the grid go as an RLE, or as a saved world, which also holds a rule's file or a tree.
        cells = self._pattern.packed_cells()
        if cells:
            return _unpickle_cells, (wrap(self._pattern.with_packed_cells(b"")), cells)
        if cells is not None and not self._pattern.rule().file_text():
            return Pattern, (self._pattern.to_text("rle"),)
        return _unpickle, (self.with_grid(None)._world().to_bytes(), self.grid)


def pattern(name: str) -> Pattern:
    """One of the library's, such as "glider" or "Kok's galaxy". pattern_names() lists them."""
    if not isinstance(name, str):
        raise TypeError(f"a pattern's name is a str, not {type(name).__name__}")
    return wrap(_core.Pattern.named(name))


def pattern_names() -> list[str]:
    """The names of the library's patterns."""
    return _core.Pattern.names()


def _small(number: int) -> int:
    """Within a C++ int, so that the library can say what is allowed."""
    return max(-1, min(operator.index(number), 2 ** 30))


def _unpickle_cells(empty: Pattern, cells: bytes) -> Pattern:
    return wrap(unwrap(empty).with_packed_cells(cells))


def _unpickle(saved_world: bytes, grid: str | None = None) -> Pattern:
    world = _core.World.from_bytes(saved_world, {}, 1, 0)
    return wrap(world.pattern(None)).with_grid(grid or world.grid())  # In 0.2, the world had the grid.


def wrap(own: _core.Pattern) -> Pattern:
    """From the library's pattern."""
    pattern = object.__new__(Pattern)
    pattern._pattern = own
    return pattern


def unwrap(pattern: Pattern) -> _core.Pattern:
    """To the library's pattern."""
    if not isinstance(pattern, Pattern):
        raise TypeError(f"a Pattern is needed, not {type(pattern).__name__}")
    return pattern._pattern
