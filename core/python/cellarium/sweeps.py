"""Running a world for each combination of some settings."""
from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .errors import SettingError
from .jobs import Executor, run_jobs
from .patterns import Progress
from .worlds import World

if TYPE_CHECKING:
    import xarray


def _stacked(parts: list[xarray.Dataset], along: str | xarray.DataArray) -> xarray.Dataset:
    import xarray
    return xarray.concat(parts, along, data_vars="all", coords="different", compat="equals", join="outer")


@dataclass(frozen=True)
class _Run:
    make: Callable[..., World]
    steps: int
    every: int | None
    until: str | None
    fields: tuple[str, ...]

    def __call__(self, settings: dict[str, Any], progress: Progress) -> xarray.Dataset:
        world = self.make(**{"threads": 1, **settings})
        if self.until is not None:
            reached = world.advance_until(self.until, self.steps, progress)
            return self.sample(world).reset_coords("step").assign(reached=reached)
        if self.every is None:
            return self.sample(world.advance(self.steps, progress))
        strides = [0, *(min(self.every, self.steps - done) for done in range(0, self.steps, self.every))]
        samples = []
        for stride in strides:
            if progress is not None:
                progress(0)  # A short stride never calls it.
            samples.append(self.sample(world.advance(stride, progress)))
        return _stacked(samples, "step")

    def sample(self, world: World) -> xarray.Dataset:
        import xarray
        data = world.to_xarray(self.fields) if self.fields else xarray.Dataset(coords={"step": world.step})
        readings = {key: np.nan if value is None else value for key, value in world.statistics.items()
                    if key not in ("bounds", "engine")}  # The choice of engine goes by the clock.
        readings["checksum"] = world.checksum
        return data.assign({key.replace(".", "_"): value for key, value in readings.items()})


def sweep(world: Callable[..., World], grid: Mapping[str, Iterable[Any]], steps: int, *,
          every: int | None = None, until: str | None = None, fields: Iterable[str] = (),
          executor: Executor | None = None, **settings: Any) -> xarray.Dataset:
    """Run a world for each combination of the grid's settings, and gather the statistics and checksums.

        sweep(Desert, {"rain": [0.001, 0.002], "seed": range(5)}, 5000, width=128, height=128)

    `world` is Life, Desert, Heat or any function that makes one from keywords, and the other keywords go to
    it. The Dataset has a dimension for each of the grid's settings, and `every` adds one for the step.
    `until` stops each run as World.advance_until does, and adds the variables `step` and `reached`. `fields`
    adds whole fields.

    It uses the local cores, or else a concurrent.futures executor or a Dask client. The result is the same.
    """
    import xarray
    if any(isinstance(values, str) or not isinstance(values, Iterable) for values in grid.values()):
        raise TypeError("each setting of the grid needs a list of values")
    axes = {name: list(values) for name, values in grid.items()}
    if not axes or not all(axes.values()):
        raise SettingError("the grid needs at least one setting, and each at least one value")
    if every is not None and (every < 1 or until is not None):
        raise SettingError("every must be at least 1, and cannot go with until")
    run = _Run(world, steps, every, until, (fields,) if isinstance(fields, str) else tuple(fields))
    combinations = ({**settings, **dict(zip(axes, values))} for values in itertools.product(*axes.values()))
    results = run_jobs(run, combinations, executor)
    for name, values in reversed(axes.items()):
        names = [each if np.isscalar(each) else str(each) for each in values]
        labels = xarray.DataArray(names, dims=name, name=name)
        results = [result.drop_vars(name, errors="ignore") for result in results]
        results = [_stacked(results[at:at + len(names)], labels) for at in range(0, len(results), len(names))]
    return results[0]
