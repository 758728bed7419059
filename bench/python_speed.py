"""Prints the least seconds that some calls of the Python package take, as JSON, for python.cpp."""
import json
import timeit
from collections.abc import Callable

import cellarium


def seconds(call: Callable[[], object], number: int) -> float:
    """Of one call."""
    return min(timeit.repeat(call, number=number, repeat=9)) / number


life = cellarium.Life()
desert = cellarium.Desert(width=512, height=512).advance(300)
water = desert.field("water")
glider = cellarium.Pattern("bo$2bo$3o!")
others = [(glider[phase].flip_x(), lane) for phase in range(4) for lane in range(-5, 6)]


def collide() -> list[int]:
    """Each collision is put together anew."""
    return [(glider | other(14, lane))[256].population for other, lane in others]


print(json.dumps({
    "call": seconds(lambda: life.advance(0), 20_000),
    "step": seconds(lambda: desert.advance(24), 2) / 24,
    "read": seconds(lambda: desert.field("water"), 20),
    "write": seconds(lambda: desert.set_field("water", water), 20),
    "collision": seconds(collide, 20) / len(others),
}))
