"""Runs each world through an installed package, with nothing but NumPy, and prints the checksums."""
import tempfile
from pathlib import Path

import numpy as np

import cellarium

assert cellarium.pattern("r-pentomino")[1103].population == 116

for kind in cellarium.Life, cellarium.Desert, cellarium.Heat, cellarium.Equations:
    world = kind(threads=2).advance(30)
    with tempfile.TemporaryDirectory() as folder:
        world.save(Path(folder, "world.cellarium"))
        reopened = cellarium.open(Path(folder, "world.cellarium"))
    assert reopened.advance(20).checksum == kind(threads=1).advance(50).checksum
    print(world.kind, reopened.checksum)

# A function of SLEEF's, called from code that LLVM has made.
model = cellarium.Equations(width=16, height=16, fields={"u": {"start": "2", "next": "exp(u)"}})
assert np.allclose(model.advance(1).field("u"), np.exp(2))

print("soups", cellarium.search(seed="package", soups=100).soups)
