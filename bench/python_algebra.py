"""Prints the seconds that an operation on patterns takes from Python, as JSON, for python.cpp.

The arguments name the operation, and the size: tiny, or a million cells that are dense, sparse or an agar.
lifelib is timed beside us if it can be imported.
"""
import json
import signal
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cellarium import Pattern
from python_patterns import GLIDER, lifelib_reader

BLOCK, TUB, BLINKER, SQUARE = "2o$2o!", "bo$obo$bo!", "3o!", "3o$3o$3o!"
LONGEST_CALL = 5  # Seconds. A call that is stopped then counts as if it had ended.


def scattered(objects: list[str], spacing: int, jitter: int, seed: int) -> Pattern:
    """A million cells in objects that are picked and moved by chance, so that no part is like another."""
    dice = np.random.default_rng(seed)
    forms = [Pattern(text).cells() for text in objects]
    side = int((1e6 / np.mean([len(form) for form in forms])) ** 0.5) + 1
    places = np.argwhere(np.ones((side, side))) * spacing + dice.integers(0, jitter + 1, (side * side, 2))
    picks = dice.integers(0, len(forms), len(places))
    return Pattern.from_cells(np.concatenate(
        [(places[picks == pick, None] + form).reshape(-1, 2) for pick, form in enumerate(forms)]))


def sample(size: str, repeats: bool, seed: int) -> Pattern:
    """Ash, with gliders unless it is to repeat; a soup, or else crowded still lifes; blocks; or a few."""
    if size == "sparse":
        ash = [BLOCK, BLOCK, TUB, BLINKER, "o$o$o!", "b2o$o2bo$b2o!", "2o$obo$bo!", "b2o$o2bo$bobo$2bo!"]
        return scattered(ash if repeats else [*ash, GLIDER, "o$obo$2o!"], 12, 4, seed)
    if size == "agar":
        return Pattern.from_array(np.tile(np.pad(np.ones((2, 2), bool), 1), (500 + seed, 500 + seed)))
    if size == "dense":
        soup = np.random.default_rng(seed).random((1415, 1415)) < 0.5
        return scattered([BLOCK] * 9 + ["b!"], 4, 0, seed) if repeats else Pattern.from_array(soup)
    if repeats:
        return Pattern([GLIDER, "bo2bo$o$o3bo$4o!", "2bo4bo$2ob4ob2o$2bo4bo!", BLOCK][seed % 4])
    return Pattern(GLIDER)(seed % 7, 0) | Pattern(BLOCK)(12, seed % 5) | Pattern(GLIDER).rotate()(30, 9)


class Job(NamedTuple):
    """Each call gets a pattern that it has not seen, with a part of that."""

    ours: Callable[[Any, Any], object]
    lifelib: Callable[[Any, Any], object]
    repeats: bool = False


def jobs(peer: Callable[[str], Any] | None) -> dict[str, Job]:
    glider, block, tub = map(Pattern, (GLIDER, BLOCK, TUB))
    nothing, halo = Pattern(), Pattern.from_array(np.ones((3, 3)), at=(-1, -1))
    if peer:  # It is spared the work of making the masks.
        its_glider, its_block, its_tub, its_halo = peer(GLIDER), peer(BLOCK), peer(TUB), peer(SQUARE)(-1, -1)
        its_ring = its_block.convolve(its_halo) - its_block
        forms = [its_glider[phase](turn) for phase in range(4)
                 for turn in ("identity", "rot90", "rot180", "rot270")]
        masks = [(form, form.convolve(its_halo) - form) for form in forms]
    return {
        "components": Job(lambda a, _: a.components(), lambda a, _: a.components()),
        "match": Job(lambda a, _: a.match(block, any_form=False), lambda a, _: a.match(its_block, its_ring)),
        "match_live": Job(lambda a, _: a.match(glider, nothing, any_form=False),
                          lambda a, _: a.match(its_glider)),
        "match_forms": Job(lambda a, _: a.match(glider), lambda a, _: [a.match(*mask) for mask in masks]),
        "replace": Job(lambda a, _: a.replace(block, tub, any_form=False),
                       lambda a, _: a.replace(its_block, its_tub, its_ring)),
        "convolve": Job(lambda a, _: a.convolve(halo), lambda a, _: a.convolve(its_halo)),
        "subset": Job(lambda a, part: part <= a, lambda a, part: part <= a),
        "xor": Job(lambda a, part: a ^ part, lambda a, part: a ^ part),
        "rewind": Job(lambda a, _: a[-101], lambda a, _: a[-101], True),
        "period": Job(lambda a, _: a.period, lambda a, _: a.period, True),
        "apgcode": Job(lambda a, _: a.apgcode, lambda a, _: a.apgcode, True)}


def seconds(call: Callable[[Any, Any], object], batches: list[list[tuple[Any, Any]]]) -> float:
    """Of one call, in the quickest batch."""
    def stop(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, stop)
    times = []
    for batch in batches:
        signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_CALL)
        start = time.perf_counter()
        try:
            for pattern, part in batch:
                call(pattern, part)
        except TimeoutError:
            return LONGEST_CALL
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        times.append((time.perf_counter() - start) / len(batch))
    return min(times)


def compared(operation: str, size: str) -> dict[str, float]:
    peer = lifelib_reader()
    job = jobs(peer)[operation]
    batches, calls = (7, 100) if size == "tiny" else (3, 1)
    patterns = [[sample(size, job.repeats, batch * calls + call) for call in range(calls)]
                for batch in range(batches)]
    pairs = [[(each, each - each(1, 0)) for each in batch] for batch in patterns]
    times = {"ours": seconds(job.ours, pairs)}
    if read := peer:
        def its(pattern: Pattern) -> Any:
            return read(pattern.to_text().split("B3/S23\n")[1])(*(pattern.bounds or (0, 0))[:2])

        times["lifelib"] = seconds(job.lifelib, [[(its(a), its(b)) for a, b in batch] for batch in pairs])
    return times


if __name__ == "__main__":
    print(json.dumps(compared(*sys.argv[1:])))
