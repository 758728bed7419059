"""Move the selection, or else all cells, by a number of cells, however large."""
import sys

import cellarium

with cellarium.window() as world:
    box = world.selection or world.pattern().bounds or sys.exit("There are no cells to shift.")
    right, down = world.ask("Cells to the right, and down", (10, 0))
    moved = world.pattern(box).shift(right, down)
    if world.edges and moved.crop(world.edges) != moved:
        sys.exit("That would push cells over the world's edge.")
    world.move(box, right, down)
    if world.selection:
        world.selection = box[0] + right, box[1] + down, *box[2:]
