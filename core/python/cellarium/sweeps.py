"""Running a world for each combination of some settings."""
from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from .errors import LimitError, SettingError, held_warnings, pass_on
from .jobs import Executor, hand_over, run_jobs
from .patterns import Pattern, Progress
from .worlds import World, open

if TYPE_CHECKING:
    import xarray

_Grid = dict[str, NDArray[Any]]  # The labels along each dimension.


@dataclass(frozen=True)
class _Result:
    """Of one run."""

    kind: str
    settings: dict[str, Any]  # At its start.
    steps: list[int]  # Of its samples.
    sampled: dict[str, list[Any]]  # A value for each sample. A statistic that has gone leaves a shorter list.
    overall: dict[str, Any]  # One value for the run.
    fields: list[xarray.Dataset]  # One for each sample, if any are wanted.
    cautions: list[str]


@dataclass(frozen=True)
class _Run:
    make: Callable[..., World]
    steps: int
    every: int | None
    until: str | None
    mean_over: int | None
    fields: tuple[str, ...]

    def __call__(self, keywords: dict[str, Any], progress: Progress) -> _Result | LimitError:
        warned: list[str] = []
        before = held_warnings.set(warned)
        try:
            return self._study(keywords, progress, warned)
        except LimitError as limit:  # It says nothing about the other runs, so they go on.
            return type(limit)(*limit.args)  # Without the traceback, which holds the world.
        finally:
            held_warnings.reset(before)

    def _study(self, keywords: dict[str, Any], progress: Progress, warned: list[str]) -> _Result:
        world = self.make(**{"threads": 1, **keywords})
        settings = world.settings
        fields: list[xarray.Dataset] = []
        steps, checksums, sampled, reached, means = world._world.study(
            self.steps, self.until, self.mean_over, self.every,
            (lambda: fields.append(world.to_xarray(self.fields))) if self.fields else None, progress)
        sampled["checksum"] = [f"{each:016x}" for each in checksums]
        overall = {f"mean_over.{key}": value for key, value in means.items()}
        if self.until is not None:
            overall.update(step=steps[0], reached=reached)
        cautions = dict.fromkeys(warned + world.cautions + world._world.warnings())
        return _Result(world.kind, settings, steps, sampled, overall, fields, list(cautions))


def _array_of(values: Sequence[Any]) -> NDArray[Any]:
    """In which None becomes NaN, or among texts an empty one."""
    if None in values:
        missing = "" if any(isinstance(each, str) for each in values) else np.nan
        values = [missing if each is None else each for each in values]
    return np.array(values)


def _label_of(value: Any) -> Any:
    """A setting's value, in a form that a NetCDF file can hold."""
    if isinstance(value, Pattern):
        return value.to_text()
    return value if np.isscalar(value) and not isinstance(value, bool) else str(value)


def _statistics(results: list[_Result | None], grid: _Grid, by_step: bool) -> xarray.Dataset:
    """The runs need not have the same statistics, nor begin at the same step."""
    import xarray
    finished = [each for each in results if each is not None]
    dims, shape = tuple(grid), tuple(map(len, grid.values()))
    steps = sorted({step for each in finished for step in each.steps})

    def samples(result: _Result | None, key: str) -> list[Any]:
        if result and result.steps == steps and len(result.sampled.get(key, ())) == len(steps):
            return result.sampled[key]  # The usual case, and the quickest.
        by_own_step = dict(zip(result.steps, result.sampled.get(key, ()))) if result else {}
        return [by_own_step.get(step) for step in steps] if by_step else [*by_own_step.values(), None][:1]

    variables: dict[str, Any] = {}
    for key in sorted({key for each in finished for key in each.sampled}):
        values = _array_of(list(itertools.chain.from_iterable(samples(each, key) for each in results)))
        variables[key] = dims + ("step",) * by_step, values.reshape(shape + (len(steps),) * by_step)
    for key in sorted({key for each in finished for key in each.overall}):
        variables[key] = dims, _array_of([each and each.overall.get(key) for each in results]).reshape(shape)

    coordinates: dict[str, Any] = dict(grid)
    if by_step:
        coordinates["step"] = steps
    elif "step" not in variables:
        ends = _array_of([each and each.steps[0] for each in results]).reshape(shape)
        coordinates["step"] = steps[0] if len(steps) == 1 else (dims, ends)
    return xarray.Dataset({key.replace(".", "_"): variable for key, variable in variables.items()
                           if key.replace("-", "_") not in grid}, coordinates)


def _fields(results: list[_Result | None], grid: _Grid, by_step: bool) -> xarray.Dataset:
    """On coordinates that cover every run's cells."""
    import xarray

    def stacked(parts: list[xarray.Dataset], along: str | xarray.DataArray) -> xarray.Dataset:
        return xarray.concat(parts, along, data_vars="all", coords="different", compat="equals", join="outer")

    def of_run(result: _Result) -> xarray.Dataset:
        data = stacked(result.fields, "step") if by_step else result.fields[0].drop_vars("step")
        return data.rename({name: f"{name}_field" for name in data.data_vars
                            if name in grid or name in result.sampled})

    blank = of_run(next(filter(None, results))).where(False)
    parts = [blank if each is None else of_run(each) for each in results]
    for name, labels in reversed(grid.items()):
        along = xarray.DataArray(labels, dims=name, name=name)
        parts = [stacked(parts[at:at + len(labels)], along) for at in range(0, len(parts), len(labels))]
    return parts[0]


def _description(run: _Run, results: list[_Result | None], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """What all runs have in common."""
    about = {name: value for name, value in keywords.items()
             if name not in ("threads", "memory", "parameters", "terms", "fields")}  # The model has those.
    finished = [{"world": each.kind, **each.settings} for each in results if each is not None]
    for name, value in finished[0].items() if finished else ():
        if all(each.get(name) == value for each in finished):
            about[name] = value
    about.update(version=_core.version, steps=run.steps if run.steps < 2 ** 63 else str(run.steps),
                 every=run.every, until=run.until, mean_over=run.mean_over)
    return {name: _label_of(value) for name, value in about.items() if value is not None}


def _dataset(run: _Run, results: list[_Result | None], axes: dict[str, list[Any]],
             keywords: Mapping[str, Any]) -> xarray.Dataset:
    grid = {name: np.array([_label_of(each) for each in values]) for name, values in axes.items()}
    data = _statistics(results, grid, run.every is not None)
    if run.fields and any(results):
        fields = _fields(results, grid, run.every is not None)
        data = data.assign(fields.data_vars).assign_attrs(fields.attrs)
    about = _description(run, results, keywords)
    return data.assign_attrs({name: value for name, value in about.items() if name not in grid})


def _cautions(combinations: list[dict[str, Any]], results: list[_Result | None]) -> list[str]:
    """Each once, however many runs have it."""
    runs: dict[str, list[dict[str, Any]]] = {}
    for combination, result in zip(combinations, results):
        for caution in result.cautions if result else ():
            runs.setdefault(caution, []).append(combination)
    return [f"In the run with {first}{f' and {len(more):,} more' if more else ''}: {caution}"
            for caution, (first, *more) in runs.items()]


def sweep(world: Callable[..., World] | str | os.PathLike[str], grid: Mapping[str, Iterable[Any]],
          steps: int, *, every: int | None = None, until: str | None = None, mean_over: int | None = None,
          fields: Iterable[str] = (), executor: Executor | None = None, **settings: Any) -> xarray.Dataset:
    """Run a world for each combination of the grid's settings, and gather the statistics and checksums.

        sweep(Desert, {"rain": [0.001, 0.002], "seed": range(5)}, 5000, width=128, height=128)

    `world` is a class such as Desert, a file to open, or any function that makes a world from keywords. The
    other keywords go to it.
    The Dataset has a dimension for each of the grid's settings, and `every` adds one for the step. A
    statistic is NaN in the runs that lack it. The attributes hold the version, and all settings that the runs
    share.

    `until` stops each run as World.advance_until does, and adds the variables `step` and `reached`.
    `mean_over` adds each statistic's mean over so many of the last steps, as in `mean_over_population`, with
    `mean_over_steps` and `mean_over_exact`. `fields` adds whole fields; one that has the name of a setting of
    the grid or the schedule becomes, say, `rain_field`. A dict there is the table that Equations takes.

    It uses the local cores, or else a concurrent.futures executor or a Dask client. The result is the same.
    After Ctrl+C or a failure, the exception's `partial` is the Dataset so far, in which `finished` marks the
    runs that it has. A run that meets a limit does not stop the others: its LimitError is raised after them.
    """
    if any(isinstance(values, str) or not isinstance(values, Iterable) for values in grid.values()):
        raise TypeError("each setting of the grid needs a list of values")
    axes = {name: list(values) for name, values in grid.items()}
    if not axes or not all(axes.values()):
        raise SettingError("the grid needs at least one setting, and each at least one value")
    if every is not None and (every < 1 or until is not None):
        raise SettingError("every must be at least 1, and cannot go with until")
    if isinstance(fields, Mapping):
        settings, fields = {**settings, "fields": fields}, ()
    import xarray  # noqa: F401. If it is missing, that is better known before the runs.
    if not callable(world):
        world = partial(open, os.path.abspath(world))
    run = _Run(world, steps, every, until, mean_over, (fields,) if isinstance(fields, str) else tuple(fields))
    combinations = [dict(zip(axes, values)) for values in itertools.product(*axes.values())]
    outcomes: Sequence[object] = [None] * len(combinations)
    try:
        outcomes = run_jobs(run, ({**settings, **each} for each in combinations), executor)
        for combination, outcome in zip(combinations, outcomes):
            if isinstance(outcome, LimitError):
                raise type(outcome)(f"in the run with {combination}: {outcome}")
    except BaseException as error:
        so_far = [each if isinstance(each, _Result) else None for each in getattr(error, "partial", outcomes)]
        finished = np.reshape([each is not None for each in so_far], tuple(map(len, axes.values())))
        hand_over(error, _dataset(run, so_far, axes, settings).assign(finished=(tuple(axes), finished)),
                  f"{finished.sum():,} of {finished.size:,} runs" if finished.any() else None)
        pass_on(_cautions(combinations, so_far))
        raise
    results = [each if isinstance(each, _Result) else None for each in outcomes]
    pass_on(_cautions(combinations, results))
    return _dataset(run, results, axes, settings)
