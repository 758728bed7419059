"""Let the selection, or else all cells, settle, and show one of each object that is left. Undo comes back."""
import sys

import cellarium

with cellarium.window() as world:
    cells = world.pattern(world.selection) if world.selection else world.pattern().with_grid(world.grid)
    census = cells.census(progress=world.progress)
    sheet = cellarium.Pattern.sheet(census, cells.rule) or sys.exit("Those cells leave no object to show.")
    world.clear()
    world.set(topology="open").paste(sheet)
    world.selection, world.view = None, sheet.bounds
    for apgcode, count in census.most_common():
        print(f"{count:>9,}  {apgcode}")
