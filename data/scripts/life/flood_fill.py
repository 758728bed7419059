"""Click a cell, and all like it that are joined to it by their sides are drawn, or else erased."""
import re
import sys

import cellarium

with cellarium.window() as world:
    walls = world.selection or world.edges
    left, top, width, height = box = walls or world.pattern().bounds or (0, 0, 0, 0)
    if width * height > 10 ** 9:
        sys.exit("Flood fill takes at most 1,000,000,000 cells. Select a part.")
    x, y = world.ask_cell("Click the area to fill.")
    x, y = x - left, y - top
    if not (0 <= x < width and 0 <= y < height):
        sys.exit("That cell is not enclosed. Click inside a shape, or inside the selection.")

    states = world.pattern(box).to_array(box)
    old = states[y, x]
    new = 0 if old == world.drawing_state else world.drawing_state
    unfilled = [bytearray(row == old) + b"\0" for row in states]  # The last byte ends any run.
    seeds, runs = [(x, y)], re.compile(b"\1+")
    while seeds:
        x, y = seeds.pop()
        if unfilled[y][x]:
            start, end = unfilled[y].rfind(0, 0, x) + 1, unfilled[y].find(0, x)
            if not walls and old == 0 and (start == 0 or end == width or y in (0, height - 1)):
                sys.exit("That area is not enclosed. Select a box to fill it within.")
            unfilled[y][start:end] = bytes(end - start)
            states[y, start:end] = new
            for near in max(y - 1, 0), min(y + 1, height - 1):
                seeds += [(run.start(), near) for run in runs.finditer(unfilled[near], start, end)]
    world.set_field("state", states, box)
