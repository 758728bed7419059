"""Prints, as JSON, how long lifelib takes to advance a B3/S23 pattern, for peers.cpp.

The arguments are the file, the generations, the algorithm and the most seconds.
Without any, it prints the version.
"""
import json
import signal
import sys
import time

lifelib = __import__("lifelib")


def jump(file: str, generations: str, algorithm: str, most_seconds: str) -> dict[str, object]:
    layers = {"HashLife": 1, "StreamLife": -1}[algorithm]
    pattern = lifelib.load_rules("b3s23").lifetree(n_layers=layers, memory=4000).load(file)
    signal.setitimer(signal.ITIMER_REAL, float(most_seconds))  # The signal ends the process.
    start = time.perf_counter()
    later = pattern.advance(int(generations))
    seconds = time.perf_counter() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    return {"seconds": seconds, "population": str(later.population)}


print(json.dumps(jump(*sys.argv[1:]) if sys.argv[1:] else {"version": lifelib.__version__}))
