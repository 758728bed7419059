"""Which single objects can two gliders make, when they meet at a right angle?"""
from cellarium import Pattern

glider = Pattern("bo$2bo$3o!")
found = {}
for lane in range(-8, 9):
    for phase in range(4):
        pair = glider | glider[phase].flip_x().shift(20, lane)
        census = pair.census()
        if census.total() == 1:
            found.setdefault(*census, pair)
for apgcode, pair in sorted(found.items()):
    print(apgcode, Pattern(apgcode).identify().name, pair.to_text().splitlines()[-1])
