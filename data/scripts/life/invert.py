"""Swap live and dead cells in the selection, or else within the edges. More states reverse their order."""
import sys

import cellarium
import numpy as np

with cellarium.window() as world:
    box = world.selection or world.edges or sys.exit("Select the cells to invert first.")
    if box[2] * box[3] > 10 ** 9:
        sys.exit("Invert takes at most 1,000,000,000 cells. Select fewer.")
    cells = world.pattern(box)
    states = cells.to_array(box)
    if str(cells.rule).endswith(("History", "Super")):  # Odd states are alive, and 6 is a wall.
        world.set_field("state", np.where(states == 6, states, 1 - states % 2), box)
    else:
        world.set_field("state", cells.rule.states - 1 - states, box)
