"""Prints the seconds of the named job, and of the plain way to do it, as JSON, for python.cpp."""
import json
import pickle
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import cellarium

Figures = dict[str, float]


def compared(ours: Callable[[], object], plain: Callable[[], object], turns: int = 7) -> Figures:
    """The least seconds of each, in turns."""
    times = [(timeit.timeit(ours, number=1), timeit.timeit(plain, number=1)) for _ in range(turns)]
    return {"ours": min(each[0] for each in times), "plain": min(each[1] for each in times)}


def sweep(kind: str) -> Figures:
    """Against a loop that steps a small world and keeps its statistics."""
    make = getattr(cellarium, kind)
    size = {"Life": (64, 64), "Desert": (32, 32), "Heat": (16, 16, 16)}[kind]
    settings = dict(zip(("width", "height", "depth"), size), threads=1)

    def loop() -> list[dict[str, Any]]:
        world = make(**settings)
        return [world.advance(1).statistics for _ in range(5000)]

    return compared(lambda: cellarium.sweep(make, {"seed": [1]}, 5000, every=1, **settings), loop, 4)


def soup(dtype: str) -> Any:
    return np.random.default_rng(1).integers(0, 2, (4096, 4096), np.uint8).astype(dtype)


def set_field(dtype: str) -> Figures:
    array, life = soup(dtype), cellarium.Life(width=4096, height=4096)
    return compared(lambda: life.set_field("state", array), array.copy)


def from_array(dtype: str) -> Figures:
    array = soup(dtype)
    return compared(lambda: cellarium.Pattern.from_array(array), array.copy)


def to_array() -> Figures:
    array = soup("uint8")
    return compared(cellarium.Pattern.from_array(array).to_array, array.copy)


def cells() -> Figures:
    array = soup("bool")[:2048, :2048].copy()
    return compared(cellarium.Pattern.from_array(array).cells, lambda: np.argwhere(array), 3)


def equal() -> Figures:
    first, second = soup("bool"), soup("bool")
    patterns = cellarium.Pattern.from_array(first), cellarium.Pattern.from_array(second)
    return compared(lambda: patterns[0] == patterns[1], lambda: np.array_equal(first, second))


def dense(operation: str) -> Figures:
    """On a soup as a Pattern, against the same as an array of booleans."""
    array = soup("bool")
    other = array.T.copy()
    a, b = map(cellarium.Pattern.from_array, (array, other))
    listed = a.cells() if operation == "from_cells" else np.empty((0, 2), int)

    def scatter() -> None:
        np.zeros_like(array)[listed[:, 1], listed[:, 0]] = True

    jobs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "hash": (lambda: hash(a), lambda: hash(array.tobytes())),
        "from_cells": (lambda: cellarium.Pattern.from_cells(listed), scatter),
        "xor": (lambda: a ^ b, lambda: array ^ other),
        "and": (lambda: a & b, lambda: array & other),
        "shift": (lambda: a(5, 7), lambda: np.roll(array, (7, 5), (0, 1))),
        "pickle": (lambda: pickle.loads(pickle.dumps(a)), lambda: pickle.loads(pickle.dumps(array)))}
    return compared(*jobs[operation])


def heat_statistics() -> Figures:
    heat = cellarium.Heat(width=128, height=128, depth=128, threads=1).advance(10)
    array = heat.field("temperature")
    return compared(lambda: heat.statistics, lambda: (array.mean(), array.min(), array.max()))


def flux() -> Figures:
    """Against the length of the gradient, which knows nothing of materials."""
    heat = cellarium.Heat().advance(10)
    array = heat.field("temperature")
    return compared(lambda: heat.field("flux"),
                    lambda: np.sqrt(sum(each ** 2 for each in np.gradient(array))))


def pickling() -> Figures:
    desert = cellarium.Desert().advance(300)
    stored = {name: desert.field(name) for name in desert.fields[:12]}
    with tempfile.TemporaryFile() as file:
        return compared(lambda: pickle.dumps(desert), lambda: np.savez_compressed(file, **stored), 2)


def png(kind: str, steps: str) -> Figures:
    """Pillow is given the pixels in their smallest form."""
    from PIL import Image
    world: cellarium.World
    if kind == "Life":
        world = cellarium.Life(width=8192, height=8192).advance(int(steps))
        image = Image.fromarray(world.field("state") == 0)
    else:
        world = cellarium.Desert(width=1024, height=1024).advance(int(steps))
        image = world.image(1024).convert("RGB")
    with tempfile.TemporaryDirectory() as folder:
        ours, plain = Path(folder, "ours.png"), Path(folder, "plain.png")
        seconds = compared(lambda: world.save(ours), lambda: image.save(plain), 2)
        return {**seconds, "our_bytes": ours.stat().st_size, "plain_bytes": plain.stat().st_size}


print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
