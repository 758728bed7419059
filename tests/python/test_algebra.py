"""Pattern algebra against plain dicts from (x, y) to a state."""
import functools
import itertools
import operator
import pickle
import random
import signal
from pathlib import Path

import numpy as np
import pytest

import cellarium
from cellarium import Match, Pattern

GLIDER, BLOCK, BLINKER, TUB = map(cellarium.pattern, ("glider", "block", "blinker", "tub"))
RULES = ["B3/S23", "B2/S34H", "Star Wars", "WireWorld", "/2/40"]


def plain(pattern):
    return {(x, y): (*state, 1)[0] for x, y, *state in pattern.cells().tolist()}


def made(cells, rule="B3/S23"):
    return Pattern.from_cells([(*place, state) for place, state in cells.items()], rule)


def scatter(dice, count, reach, rule, states=None):
    """Around a corner of four blocks."""
    states = states or cellarium.Rule(rule).states
    return {(dice.randint(-reach, reach), dice.randint(-reach, reach)): dice.randrange(1, states)
            for _ in range(count)}


def as_tree(pattern):
    return pattern(2 ** 70, 0)(-2 ** 70, 0)


def moved(cells, right, down):
    return {(x + right, y + down): state for (x, y), state in cells.items()}


def oriented(cells, orientation, rule):
    for _ in range(orientation // 2):
        cells = {(x - y if rule.endswith("H") else -y, x): state for (x, y), state in cells.items()}
    return {(y, x): state for (x, y), state in cells.items()} if orientation % 2 else cells


def steps(distance, rule):
    around = range(-distance, distance + 1)
    return [(x, y) for x in around for y in around if not rule.endswith("H") or abs(x - y) <= distance]


def plain_matches(cells, phases, dead, rule):
    found = {}
    for phase, live in enumerate(phases):
        for orientation in range(12 if rule.endswith("H") else 8):
            form = oriented(live, orientation, rule)
            around = ({(x + i, y + j) for x, y in form for i, j in steps(1, rule)} if dead is None
                      else oriented(dead, orientation, rule).keys()) - form.keys()
            left, top = next(iter(form))
            for y, x in sorted((y - top, x - left) for x, y in cells):
                copy = moved(form, x, y)
                if copy.items() <= cells.items() and not any((x + i, y + j) in cells for i, j in around):
                    found.setdefault(frozenset(copy.items()), Match(x, y, orientation, phase))
    return list(found.values())


def plain_components(cells, distance, rule, fold=lambda x, y: (x, y)):
    left, parts = dict(cells), []
    for first in sorted(cells, key=lambda place: place[::-1]):
        if first in left:
            parts.append({first: left.pop(first)})
            waiting = [first]
            for x, y in waiting:
                for near in {fold(x + i, y + j) for i, j in steps(distance, rule)} & left.keys():
                    parts[-1][near] = left.pop(near)
                    waiting.append(near)
    return parts


@functools.cache
def giant():
    """2**60 gliders."""
    gliders = as_tree(GLIDER)
    for level in range(4, 34):
        gliders |= gliders(2 ** level, 0)
        gliders |= gliders(0, 2 ** level)
    return gliders


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("trees", [0, 1, 2])
def test_set_operations(rule, trees):
    dice = random.Random(1)
    for count, reach in (0, 1), (3, 1), (40, 200), (1500, 70):
        a = scatter(dice, count, reach, rule)
        b = scatter(dice, count + 1, reach, rule, 2 if reach == 200 else None)
        p, q = made(a, rule), made(b, rule)
        p, q = as_tree(p) if trees > 1 else p, as_tree(q) if trees > 0 else q
        assert plain(p | q) == b | a
        assert plain(p & q) == {place: a[place] for place in a.keys() & b.keys()}
        assert plain(p - q) == {place: a[place] for place in a.keys() - b.keys()}
        assert plain(p ^ q) == {place: (b | a)[place] for place in a.keys() ^ b.keys()}
        sets = [(each, set(plain(each).items())) for each in (p, q, p & q, q & p, p | q, q - p)]
        for one, its in sets:
            assert hash(one) == hash(as_tree(one)) and pickle.loads(pickle.dumps(one)) == one
            for other, others in sets:
                for compare in operator.le, operator.lt, operator.ge, operator.eq:
                    assert compare(one, other) == compare(its, others)


def test_set_operations_never_expand_a_tree():
    assert GLIDER <= giant() and not GLIDER(1, 0) <= giant() and giant() & GLIDER == GLIDER
    assert (giant() - GLIDER).population == 5 * 2 ** 60 - 5
    assert (giant() ^ giant()(16, 0)).population == 10 * 2 ** 30


@pytest.mark.parametrize("rule", RULES)
def test_orientations(rule):
    cells = scatter(random.Random(2), 60, 90, rule)
    for orientation in range(12 if rule.endswith("H") else 8):
        pattern = made(cells, rule).orient(orientation)
        assert plain(pattern) == oriented(cells, orientation, rule)
    small = made(scatter(random.Random(2), 30, 3, rule), rule)
    assert all(small.orient(each)[3] == small[3].orient(each) for each in range(8))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("distance", [1, 2, 5])
def test_components(rule, distance):
    dice = random.Random(distance)
    for count in 0, 1, 300 // distance ** 2, 900 // distance ** 2:
        cells = scatter(dice, count, 20, rule)
        parts = made(cells, rule).components(distance)
        assert list(map(plain, parts)) == plain_components(cells, distance, rule)
        parts = made(cells, rule).with_grid("T41,41").components(distance)
        assert all(part.grid == "T41,41" for part in parts)
        assert list(map(plain, parts)) == plain_components(
            cells, distance, rule, lambda x, y: ((x + 20) % 41 - 20, (y + 20) % 41 - 20))


@pytest.mark.parametrize("rule", RULES)
def test_convolution(rule):
    dice = random.Random(3)
    square = {(x, y): 1 for x in range(-3, 4) for y in range(60, 67)}
    shapes = [{}, square, {(63, 63): 1}, {(-64, 0): 1, (2 ** 40, -2 ** 50): 1},
              *(scatter(dice, count, reach, rule) for count, reach in [(5, 2), (20, 300), (150, 70)])]
    for a in shapes:
        for b in shapes:
            expected = {}
            for (x, y), state in a.items():
                for place, other in moved(b, x, y).items():
                    expected[place] = max(expected.get(place, 0), state, other)
            assert plain(made(a, rule).convolve(as_tree(made(b, rule)))) == expected


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(4))
def test_matching_random_masks(rule, seed):
    dice = random.Random(seed)
    states = min(cellarium.Rule(rule).states, 3)
    live, cells = moved(scatter(dice, 3, 1, rule, states), 70, -5), scatter(dice, 150, 12, rule, states)
    cells |= moved(oriented(live, 3, rule), 200, 0)
    wanted = made(live, rule)
    phases = [plain(wanted[phase]) for phase in range(wanted.period or 1)]
    for dead in None, {}, moved(scatter(dice, 3, 2, rule), 70, -5):
        expected = plain_matches(cells, phases, dead, rule)
        mask = None if dead is None else made(dead, rule)
        found = made(cells, rule).match(wanted, mask)
        assert found == expected != [] and len(found) == len(expected)
        assert plain(found.places) == {match[:2]: 1 for match in expected}
        assert as_tree(made(cells, rule)).match(wanted, mask, any_form=False) == [
            match for match in expected if match[2:] == (0, 0)]


@pytest.mark.parametrize("name", ["glider", "blinker", "boat", "lightweight spaceship", "brain-ship",
                                  "hexagonal-period-3"])
def test_copies_are_found_and_replaced_in_each_orientation_and_phase(name):
    dice = random.Random(name)
    old = cellarium.pattern(name)(3, -2)
    rule = str(old.rule)
    new = GLIDER.with_rule(rule)
    phases = [plain(old[phase]) for phase in range(old.period)]
    cells = scatter(dice, 60, 100, rule)
    for place in range(40):
        form = oriented(dice.choice(phases), dice.randrange(8), rule)
        cells |= moved(form, place % 7 * 31 - 90, place // 7 * 33)
    expected = plain_matches(cells, phases, None, rule)
    assert made(cells, rule).match(old) == expected and len(expected) > 30
    after = dict(cells)
    for x, y, orientation, phase in expected:
        for place in moved(oriented(phases[phase], orientation, rule), x, y):
            del after[place]
    for x, y, orientation, phase in expected:
        after |= moved(oriented(plain(new[phase]), orientation, rule), x, y)
    assert plain(made(cells, rule).replace(old, GLIDER)) == after


def test_overlapping_copies_are_all_replaced():
    row, pair = Pattern("4o!"), Pattern("2o!")
    assert row.replace(pair, Pattern("o!")(0, 1), Pattern(), any_form=False) == Pattern("3o!")(0, 1)
    assert row.replace(pair, BLOCK) == row and not row.match(pair) and not row.match(pair).places
    assert (BLOCK | GLIDER(9, 9)).replace(BLOCK, Pattern()) == GLIDER(9, 9)


def test_a_trail_is_no_part_of_a_copy():
    marked = GLIDER.with_rule("LifeHistory")[20]
    assert marked.match(GLIDER) == [(5, 5, 0, 0)] and marked.match(marked) == [(0, 0, 0, 0)]
    assert marked.replace(GLIDER, Pattern()) == marked - GLIDER(5, 5).with_rule("LifeHistory")
    blinker = BLINKER.with_rule("LifeHistory")[2]
    assert marked.period == 4 and blinker[-1] == blinker[1]


def test_a_flashing_background_picks_the_phases():
    flasher = cellarium.pattern("flashing-background")
    for phase in range(flasher.period):
        [(x, y, orientation, found)] = flasher[phase](5, 9).match(flasher)
        assert flasher[found].orient(orientation)(x, y) == flasher[phase](5, 9)
        assert flasher[phase].replace(flasher, flasher) == flasher[phase]
        assert flasher[phase][-3][3] == flasher[phase]
        assert all(part <= flasher[phase] for part in flasher[phase].components())
    with pytest.raises(ValueError, match="flashes"):
        flasher[1].match(flasher, any_form=False)


@pytest.mark.parametrize("pattern, period", [
    (BLOCK, 1), (GLIDER, 4), (BLINKER | cellarium.pattern("pulsar")(20, 0), 6), (GLIDER | GLIDER[1](9, 0), 4),
    (GLIDER(2 ** 90, 5), 4), (GLIDER.with_grid("T9,7"), 4), (GLIDER.with_grid("T12+3,10"), 4),
    (GLIDER.with_grid("T0,9"), 4), (BLINKER.with_grid("P9,9"), 2), (cellarium.pattern("bosco"), 166),
    (cellarium.pattern("twin bees shuttle") | cellarium.pattern("pentadecathlon")(0, 50), 690),
    (GLIDER.with_grid("K10*,10"), 80), (cellarium.pattern("brain-ship"), 1)])
def test_what_repeats_goes_back(pattern, period):
    assert pattern.period == period
    for generations in 1, 2, 7, 60, 301:
        assert pattern[-generations][generations] == pattern
    assert pattern[-10 ** 15 - 5][5] == pattern[-10 ** 15]


def test_a_ship_comes_from_any_distance():
    assert GLIDER[-2 ** 102] == GLIDER(-2 ** 100, -2 ** 100) and Pattern()[-5] == Pattern()
    assert GLIDER.with_grid("T20,20")[-80 * 10 ** 30] == GLIDER.with_grid("T20,20")


@pytest.mark.parametrize("pattern", [
    Pattern(), Pattern("2o$o!"), GLIDER | BLOCK(20, 0), GLIDER.with_grid("P30,30"),
    cellarium.pattern("r-pentomino"), cellarium.pattern("gosper glider gun")])
def test_the_rest_has_no_period(pattern):
    assert pattern.period is None


def test_the_library_has_each_file_by_its_name_and_its_title():
    files = sorted((Path(__file__).parents[2] / "data/patterns").glob("*/*"))
    assert sorted(cellarium.pattern_names()) == sorted({file.stem for file in files})
    for file in files:
        title = file.read_text().splitlines()[0].removeprefix("#N ")
        assert cellarium.pattern(file.stem) == cellarium.pattern(title.upper()) == Pattern.open(file)


@pytest.mark.parametrize("call, error, words", [
    (lambda: cellarium.pattern("glidder"), cellarium.SettingError, 'nearest is "glider"'),
    (lambda: cellarium.pattern(3), TypeError, "str"),
    (lambda: GLIDER.components(0), ValueError, "from 1 to 1,000"),
    (lambda: GLIDER.components(2 ** 70), ValueError, "from 1 to 1,000"),
    (lambda: GLIDER.orient(8), ValueError, "0 to 7"),
    (lambda: GLIDER.match(Pattern()), ValueError, "no live cells"),
    (lambda: GLIDER.match("o!"), TypeError, "Pattern"),
    (lambda: GLIDER.match(Pattern("B!", "WireWorld")), ValueError, "different rules"),
    (lambda: GLIDER <= GLIDER.with_rule("HighLife"), ValueError, "different rules"),
    (lambda: GLIDER.with_grid("T20,20").match(GLIDER), ValueError, "joined edges"),
    (lambda: GLIDER.with_grid("P8,8").convolve(GLIDER), ValueError, "beyond the edges"),
    (lambda: BLOCK.with_grid("P6,6").replace(BLOCK, TUB(9, 0)), ValueError, "beyond the edges"),
    (lambda: GLIDER.with_rule("LifeHistory")[-1], ValueError, "trail"),
    (lambda: GLIDER[-2 ** 5000], ValueError, "2\\^4096"),
    (lambda: GLIDER(2 ** 80, 0).match(GLIDER), cellarium.LimitError, "too far"),
    (lambda: GLIDER(2 ** 80, 0).components(), cellarium.LimitError, "too far"),
    (lambda: GLIDER.match(GLIDER(2 ** 80, 0)), cellarium.LimitError, "2\\^60"),
    (lambda: GLIDER(2 ** 60, 0).convolve(GLIDER(2 ** 60, 0)), cellarium.LimitError, "2\\^61"),
    (lambda: GLIDER.match(Pattern.from_array(np.ones((101, 100)))), cellarium.LimitError, "10,000"),
    (lambda: giant().components(), MemoryError, "budget"),
    (lambda: giant().match(GLIDER), cellarium.LimitError, "64 × 64"),
    (lambda: giant().convolve(GLIDER), cellarium.LimitError, "64 × 64"),
    (lambda: GLIDER.match(GLIDER, giant()), MemoryError, "budget"),
    (lambda: giant().period, cellarium.LimitError, "64 × 64"),
])
def test_refusals_name_the_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("density, prepare", [
    (0.3, lambda soup, side: functools.partial(soup.convolve, soup)),
    (0.3, lambda soup, side: lambda: soup.period),
    (0.3, lambda soup, side: functools.partial(soup.components, 1000)),
    (1, lambda full, side: functools.partial(full.match, full.crop((0, 0, side // 4, side // 4)), Pattern(),
                                             any_form=False)),
], ids=["convolve", "period", "components", "match"])
def test_a_signal_stops_long_work(density, prepare):
    """Signals that wait for a call to end arrive as one, so a third shows that the call itself answers them.

    The pattern grows until the call lasts that long, however fast the machine is.
    """
    def stop_at_the_third(number, frame):
        if next(answered) == 3:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, stop_at_the_third)
    try:
        with pytest.raises(KeyboardInterrupt):
            for side in 2000, 4000, 8000, 16_000:
                dice = np.random.default_rng(1).integers(100, size=(side, side), dtype=np.uint8)
                work = prepare(Pattern.from_array(dice < 100 * density), side)
                answered = itertools.count(1)
                signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
                work()
                signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize("rule", ["B3/S23", "/2/5"])
def test_damaged_cells_in_a_pickle_are_refused_or_make_a_sound_pattern(rule):
    dice = random.Random(4)
    rebuild, (empty, data) = made(scatter(dice, 12, 9, rule), rule).__reduce__()
    refused = 0
    for _ in range(1000):
        damaged = bytearray(data[:dice.choice([None, None, dice.randrange(1, len(data))])])
        damaged[dice.randrange(len(damaged))] ^= 1 << dice.randrange(8)
        try:
            pattern = rebuild(empty, bytes(damaged))
        except cellarium.Error:
            refused += 1
        else:
            assert made(plain(pattern), rule) == pattern
    assert 300 < refused < 1000


def test_a_pickle_of_packed_cells_stays_readable():
    stored = pickle.loads((Path(__file__).parent / "release" / "packed-cells.pickle").read_bytes())
    assert stored == made({(-1, -1): 1, (0, 0): 2, (5, 70): 3}, "WireWorld")


def agar(dice, unit, rule, side=1400):
    """Copies of an array of states, with a hole, a flaw, and a far copy of a corner."""
    states = np.tile(unit, (side // unit.shape[0], side // unit.shape[1]))
    states[-300:-100, 200:500] = 0
    states[dice.randrange(500), dice.randrange(500)] ^= 1
    return Pattern.from_array(states, rule, (dice.randint(-900, 0), dice.randint(-900, 0)))


def in_window(pattern):
    return pattern.to_array((-1000, -1000, 2500, 2500))


@pytest.mark.parametrize("rule, shape", [("B3/S23", (8, 16)), ("B013/S2", (32, 4)), ("Star Wars", (6, 8)),
                                         ("R2,C0,M1,S5..9,B6..7,NM", (16, 8))])
def test_regular_patterns_whose_equal_blocks_are_worked_once(rule, shape):
    dice = random.Random(rule)
    unit = np.random.default_rng(5).integers(0, cellarium.Rule(rule).states, shape).astype(np.uint8)
    a, b = agar(dice, unit, rule, 2200).crop((-900, -900, 2300, 2300)), agar(dice, unit[::-1], rule)
    p, q = in_window(a), in_window(b)

    def seen_from(right, down):
        return np.roll(p, (-down, -right), (0, 1))

    assert a.population == np.count_nonzero(p) and a.bounds == as_tree(a).bounds
    assert np.array_equal(in_window(a(-67, 5)), seen_from(67, -5))
    assert np.array_equal(in_window(a ^ b), np.where(p == 0, q, p * (q == 0)))
    assert a - b <= a and not a <= a - a.crop((300, 300, *shape[::-1])) and pickle.loads(pickle.dumps(a)) == a
    for far in 64, 65:
        pair = made({(0, 0): 1, (far, -far): 1}, rule)
        assert np.array_equal(in_window(a.convolve(pair)), np.maximum(p, seen_from(-far, far)))
        for right, down in (far, 1), (-3, far):
            found = a.match(made({(0, 0): 1, (right, down): 1}, rule), made({(1, 0): 1}, rule), False)
            assert np.array_equal(in_window(found.places),
                                  (p == 1) & (seen_from(right, down) == 1) & (seen_from(1, 0) == 0))
    for generations in 1, 64 // a.rule.range, 64 // a.rule.range + 1:
        world = cellarium.Life(a, engine="tiles")
        world.advance(generations)
        assert a[generations] == world.pattern()


@pytest.mark.parametrize("name, period", [("block", 1), ("blinker", 2), ("glider", 4),
                                          ("pentadecathlon", 15)])
def test_the_period_of_a_regular_pattern(name, period):
    places = Pattern.from_cells(np.argwhere(np.ones((70, 60))) * 32)
    field = places.convolve(cellarium.pattern(name))
    assert field.period == period and field[-7] == places.convolve(cellarium.pattern(name)[-7])
    assert (field | Pattern("o!")(1010, 1010)).period is None


def test_the_period_of_large_patterns_that_do_not_suit_a_plain_run():
    dice = np.random.default_rng(6)
    blinkers = Pattern.from_cells(dice.integers(0, 2 ** 41, (20_000, 2))).convolve(BLINKER)
    assert blinkers[-1] == blinkers[3] == blinkers.replace(BLINKER, BLINKER[1], any_form=False)
    assert blinkers.period == 2 and (blinkers | Pattern("o!")(-9, -9)).period is None
    assert Pattern.from_array(dice.random((500, 500)) < 0.5).period is None
    places = Pattern.from_cells(np.argwhere(np.ones((40, 40))) * 60)
    pair = cellarium.pattern("pentadecathlon")[2] | cellarium.pattern("twin bees shuttle")(0, 30)
    assert places.convolve(pair | cellarium.pattern("pulsar")(25, 0)).period == 690


def test_a_replacements_trail_covers_nothing():
    cells = Pattern("2AF$2A!", "LifeHistory") | Pattern("A!", "LifeHistory")(0, 3)
    new = Pattern("2AB$2A2$2B!", "LifeHistory")
    assert cells.replace(BLOCK, new) == Pattern("2AF$2A2$AB!", "LifeHistory")


def test_a_label_that_no_wall_touches_does_not_hide_a_period():
    marked = Pattern("3A4.H4.F!", "LifeSuper")[2]
    assert marked.period == 2 and marked[-1] == marked[1]
    assert Pattern("3A4.HF!", "LifeSuper").identify().settles_after == 1


def test_a_methuselah_has_a_range_of_rules():
    seed = cellarium.pattern("r-pentomino")
    found = seed.identify()
    assert found.minimum_rule == found.maximum_rule == "B3/S23"
    for rule in "B38/S23", "B3/S238", "B37e/S23", "B3/S2-i3":  # Even the rarest neighbourhoods occur.
        world = seed.with_rule(rule)
        assert any(plain(world[time]) != plain(seed[time]) for time in range(1103))


def test_a_part_of_a_name_leads_to_a_pattern_that_has_it():
    with pytest.raises(ValueError, match='the nearest is ".*gun'):
        cellarium.pattern("gun")


@pytest.mark.parametrize("code", ["xp2_7", "xq2_69", "xp4_25"])
def test_a_copy_is_found_once_on_either_background(code):
    first = Pattern(code, "B013468/S02")
    for wanted, searched in itertools.product(range(2), range(4)):
        assert first[searched].find(first[wanted], any_form=True) == [first[searched].bounds]


@pytest.mark.parametrize("grid, row", [("T10,10", 0), ("K10,10*", -1)])
def test_what_is_touched_across_a_seam_is_no_copy(grid, row):
    block = Pattern.from_array([[1, 1], [1, 1]], at=(3, 0))
    assert (block | Pattern.from_cells([(-4, row)])).with_grid(grid).find(block) == [(3, 0, 2, 2)]
    assert (block | Pattern.from_cells([(-5, row)])).with_grid(grid).find(block) == []


def test_a_ship_on_hexagons_has_one_speed_in_all_orientations():
    ship = Pattern("xq2_016_16", "05/2/4H")
    assert {ship.orient(each).identify().speed for each in range(12)} == {"c/2 orthogonal"}


@pytest.mark.parametrize("rule", ["0/6/3H", "R2,C2,S0,B9,NH"])
def test_a_census_on_hexagons_is_the_same_in_all_orientations(rule):
    reach = 2 * cellarium.Rule(rule).range
    for x in range(1, reach + 1):
        pair = Pattern.from_cells([(0, 0), (x, x - reach - 1)], rule)
        assert all(pair.orient(each).census() == {"xs1_1": 2} for each in range(12))


JOINED_GRIDS = ["T12,10", "T12+5,10", "T12,10-3", "K12*,10", "K12,10*", "K12*+1,10",
                "C12,10", "S12", "T0,10", "T12,0"]


@pytest.mark.parametrize("grid", JOINED_GRIDS)
@pytest.mark.parametrize("code", ["xq4_153", "xq4_6frc"])
def test_a_ship_is_found_once_while_it_crosses_seams(grid, code):
    ship = Pattern(code)
    crossings = 0
    for orientation in range(8):
        turned = ship.orient(orientation)
        world = turned.shift(-turned.bounds[0] - 3, -turned.bounds[1]).with_grid(grid)
        for generation in range(48):
            if any(world[generation + on].population != ship[generation + on].population for on in (1, 2)):
                break  # It touches itself at a corner.
            (box,) = world[generation].find(ship, any_form=True)
            assert sorted(box[2:]) == sorted(ship[generation].bounds[2:])
            crossings += box != world[generation].bounds
    assert crossings > 0


def test_each_place_on_a_torus_holds_a_copy():
    boat = Pattern.from_cells([(0, 0), (1, 0), (0, 1), (2, 1), (1, 2)])
    for x, y in itertools.product(range(-3, 4), range(-3, 3)):
        cells = (boat.cells() + (x + 3, y + 3)) % (7, 6) - 3
        assert Pattern.from_cells(cells).with_grid("T7,6").find(boat) == [(x, y, 3, 3)]


def test_a_cell_that_is_seen_twice_is_not_two_cells():
    block = Pattern.from_array([[1, 1], [1, 1]])
    assert Pattern.from_cells([(-5, -5)]).with_grid("S10").find(block) == []
    assert block.with_grid("T10,10").find(block | block.shift(10, 0)) == []
    with pytest.raises(cellarium.LimitError, match="64 times round"):
        block.with_grid("T10,10").find(block | block.shift(2 ** 40, 0))


def test_ships_that_fly_round_a_torus_keep_their_common_code():
    pair = Pattern("xq4_153") | Pattern("xq4_153").shift(7, 1)
    for grid in ["T30,24", "T30+11,24", "T0,24"]:
        found = [pair.with_grid(grid)[generation].identify() for generation in range(0, 120, 7)]
        assert {(each.apgcode, each.mod) for each in found} == {(pair.apgcode, pair.identify().mod)}


@pytest.mark.parametrize("grid", JOINED_GRIDS)
def test_a_common_code_does_not_depend_on_the_generation(grid):
    block = Pattern.from_array([[1, 1], [1, 1]], at=(-1, -1))
    for x, y in [(-5, -5), (-6, -4), (3, 4), (2, -4)]:
        world = (block | Pattern.from_array([[1, 1, 1]], at=(x, y))).with_grid(grid)
        assert len({(each.apgcode, each.mod) for each in (world.identify(), world[1].identify())}) == 1
    assert world.apgcode == world.with_grid(None).apgcode is not None


@pytest.mark.parametrize("code, rule, orientations", [
    ("xq2_016_16", "05/2/4H", 12), ("xq4_153", "R2,C2,S2-3,B3,NW0000001110010100111000000", 8)])
def test_ships_side_by_side_count_alike_in_all_orientations_and_phases(code, rule, orientations):
    ship = Pattern(code, rule)
    counts = set()
    for x, y, phase in itertools.product(range(4, 10), (4, 5), range(2)):
        other = ship[phase].shift(x, y)
        pair = ship | other
        if pair[8] == ship[8] | other[8]:
            (count,) = {sum(pair[generation].orient(each).census().values())
                        for generation in range(2) for each in range(orientations)}
            counts.add(count)
    assert counts == {1, 2}
