"""Checks of the coordinates and arrays that callers give."""
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import SettingError


def cell_of(cell: Sequence[int]) -> tuple[int, ...]:
    """From (x, y) or (x, y, z) to the latter."""
    if len(cell) not in (2, 3):
        raise SettingError(f"a cell is (x, y) or (x, y, z), not {cell!r}")
    return (*map(operator.index, cell), 0)[:3]


def region_of(region: Sequence[int]) -> tuple[int, ...]:
    """From (x, y, width, height) or (x, y, z, width, height, depth) to the latter."""
    half = len(region) // 2
    if len(region) not in (4, 6) or min(region[half:]) < 0:
        raise SettingError(
            f"a region is (x, y, width, height) or (x, y, z, width, height, depth), not {region!r}")
    return cell_of(region[:half]) + (*map(operator.index, region[half:]), 1)[:3]


def flat(region: Sequence[int]) -> tuple[int, int, int, int]:
    """From (x, y, z, width, height, depth) to (x, y, width, height)."""
    return region[0], region[1], region[3], region[4]


def numbers_in(values: ArrayLike) -> NDArray[Any]:
    """As an array of real numbers or booleans, with NaN for any that are masked."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"the values must be real numbers or booleans, not {array.dtype}")
    if isinstance(values, np.ma.MaskedArray):
        return np.where(values.mask, np.nan, array)
    return array


def whole_numbers_in(values: ArrayLike, dtype: type[np.integer[Any]]) -> NDArray[Any]:
    """As a contiguous array of this type, which must hold each of them exactly."""
    array = numbers_in(values)
    if np.can_cast(array.dtype, dtype):  # A bool is cast, and not viewed: Pillow's True is the byte 255.
        return np.ascontiguousarray(array, dtype)
    with np.errstate(invalid="ignore"):
        whole = np.ascontiguousarray(array, dtype)
    if (wrong := array[whole.reshape(array.shape) != array]).size:
        limits = np.iinfo(dtype)
        raise SettingError(f"{wrong[0]} is no whole number from {limits.min} to {limits.max}")
    return whole
