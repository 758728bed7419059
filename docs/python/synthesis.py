"""Three gliders that leave a long boat, and nothing else."""
import random
import cellarium

target = cellarium.Pattern("xs7_25ac")
glider = cellarium.pattern("glider")
dice = random.Random(1)
while True:
    # Each is rewound far into a quarter of the plane of its own, so no two can have met before.
    a, b, c = (glider[-dice.randint(48, 80)](dice.randint(-6, 6), 0).rotate(side) for side in range(3))
    ash = (a | b | c)[256]
    if ash.population == target.population and ash.match(target):
        break
print((a | b | c).to_text())
