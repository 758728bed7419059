"""Repeat the selection to the right and downwards. Its empty margins are the gaps between the copies."""
import sys

import cellarium

with cellarium.window() as world:
    x, y, width, height = world.selection or sys.exit("Select the cells to repeat first.")
    across, down = world.ask("Copies across, and down", (3, 3))
    if min(across, down) < 1:
        sys.exit("There must be at least one copy each way.")
    world.repeat(world.selection, across, down)
    world.selection = world.view = x, y, across * width, down * height
