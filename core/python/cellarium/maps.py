"""A world's fields as labelled arrays, with north up."""
from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import numbers_in
from .errors import SettingError

if TYPE_CHECKING:
    import xarray

    from .worlds import Region, World

_AXIS_NAMES = (
    ("x", "x_map", "column", "easting", "lon", "longitude", "projection_x_coordinate", "degrees_east"),
    ("y", "y_map", "row", "northing", "lat", "latitude", "projection_y_coordinate", "degrees_north"),
    ("z",), ("t", "time", "step"))


def write_field(world: World, name: str, values: ArrayLike, region: Region) -> None:
    """See World.set_field."""
    corner: tuple[int, ...] | None = None
    if hasattr(values, "coords") and np.ndim(values) >= len(world._axes):
        upright = _north_up(values, world._axes)
        if {"column", "row"} <= set(upright.coords) and upright.size:
            corner = int(upright["column"][0]), int(upright["row"][0])
        values = upright
    array = numbers_in(values)
    if region is None and world._world.edges() is None and array.ndim == 2:
        live = world._region(None)
        corner = corner or (live[:2] if array.shape == world._shape(live) else (0, 0))
        region = (*corner, *array.shape[::-1])
    whole = world._region(region)
    shape = world._shape(whole)
    if array.ndim and array.shape != shape:
        raise SettingError(f"{name} must have the shape {shape}, as {world._axes}, not {array.shape}")
    if not array.ndim:
        array = np.broadcast_to(array, shape)
    if array.dtype in (bool, np.uint8):
        world._world.write_bytes(name, whole, np.ascontiguousarray(array, np.uint8).ravel())
        return
    if array.dtype != np.float32:
        with np.errstate(over="ignore"):
            array = array.astype(np.float32, order="C")
    world._world.write(name, whole, array.ravel())


def dataset_of(world: World, fields: Iterable[str] | None, region: Region) -> xarray.Dataset:
    """See World.to_xarray."""
    import xarray
    whole = world._region(region)
    west, north, cell_width, cell_height, system, cell_depth, length_unit = world._world.map_position()
    known = world._world.fields()
    variables: dict[str, Any] = {}
    for name in known if fields is None else [fields] if isinstance(fields, str) else fields:
        values = world.field(name, whole)
        label, categories, unit = known.get(name) or known[name.lower().strip()]
        attributes: dict[str, Any] = {"long_name": label, **({"units": unit} if unit else {})}
        if system:
            attributes["grid_mapping"] = "spatial_ref"
        if categories:
            attributes["flag_values"] = np.arange(len(categories), dtype=np.float32)
            attributes["flag_meanings"] = " ".join(each.replace(" ", "_") for each in categories)
        variables[name] = world._axes, values, attributes
    column, row, layer = (whole[axis] + np.arange(whole[axis + 3]) for axis in range(3))
    coordinates: dict[str, Any] = {
        "x": ("x", west + (column + 0.5) * cell_width, {"standard_name": "projection_x_coordinate"}),
        "y": ("y", north - (row + 0.5) * cell_height, {"standard_name": "projection_y_coordinate"}),
        "column": ("x", column), "row": ("y", row, {"positive": "down"}), "step": world.step,
        **({"z": layer} if "z" in world._axes else {})}
    if world.kind == "equations":  # Its cells have a size.
        for axis in world._axes:
            _, places, notes = coordinates[axis] if axis != "z" else (axis, (layer + 0.5) * cell_depth, {})
            coordinates[axis] = axis, places, {**notes, **({"units": length_unit} if length_unit else {})}
    if system:  # Where rioxarray looks for it.
        coordinates["spatial_ref"] = (), 0, {"crs_wkt": system, "spatial_ref": system}
    about = {"world": world.kind, **({"crs_wkt": system} if system else {})}
    return xarray.Dataset(variables, coordinates, about)


def _north_up(values: Any, axes: tuple[str, ...]) -> Any:
    """An xarray.DataArray in the order of our arrays, with NaN for what it declares missing.

    These are the rules of docs/maps.md, which core/fields/maps/netcdf_file.cpp has for files.
    """
    called = {dimension: _axis_called(values, dimension) for dimension in values.dims}
    ours: list[Any] = []
    for axis in reversed(axes):
        # A dimension that is not known by its name is the last of the unknown ones.
        found = [each for wanted in (None, axis) for each in called if called[each] == wanted]
        if not found:
            raise SettingError(f"none of the dimensions {values.dims} is {axis}; rename the one that is")
        ours.insert(0, found[-1])
        del called[found[-1]]
        if _falls(values, found[-1]) == (axis != "y"):
            values = values.isel({found[-1]: slice(None, None, -1)})
    if several := [each for each in called if values.sizes[each] != 1]:
        raise SettingError(f"the shape has room for {axes} only; choose one {several[0]}, as isel() does")
    values = values.squeeze(list(called)).transpose(*ours)
    for name in {"_FillValue", "missing_value"} & set(values.attrs):
        values = values.copy(data=np.where(np.isin(values, values.attrs[name]), np.nan, values))
    return -values if _points_down(values) else values


def _axis_called(values: Any, dimension: Any) -> str | None:
    about = values[dimension].attrs
    for word in about.get("axis"), dimension, about.get("standard_name"), about.get("units"):
        for names in _AXIS_NAMES:
            if str(word).lower() in names:
                return names[0]
    return None


def _points_down(values: Any) -> bool:
    return str(values.attrs.get("positive")).lower() == "down"


def _falls(values: Any, dimension: Any) -> bool | None:
    """Whether a dimension runs to the west, the south or the bottom; None if no coordinate says."""
    if dimension not in values.coords or values.sizes[dimension] < 2:
        return None
    coordinate = values[dimension]
    steps = np.diff(np.asarray(coordinate, float))
    if not (np.all(steps > 0) or np.all(steps < 0)):
        raise SettingError(f"the coordinate {dimension} neither rises nor falls throughout; sort by it")
    # The exports of Cellarium 0.2 number the rows.
    counts_rows = dimension == "row" or coordinate.attrs.get("long_name") == "y of the cell"
    return bool(steps[0] < 0) != (counts_rows or _points_down(coordinate))
