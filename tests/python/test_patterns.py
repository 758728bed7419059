import pickle
from pathlib import Path

import numpy as np
import pytest

import cellarium
from cellarium import Pattern, Rule

GLIDER = Pattern.from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])


def cells(pattern):
    return set(map(tuple, pattern.cells().tolist()))


def soup(seed, at=(0, 0)):
    return Pattern.from_array(np.random.default_rng(seed).random((70, 90)) < 0.4, at=at)


def test_advancing_agrees_with_numpy():
    plain = np.pad(soup(1).to_array((0, 0, 90, 70)), 30)
    for _ in range(25):
        total = sum(np.roll(plain, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
        plain = ((total == 3) | (total == 4) & (plain == 1)).astype(np.uint8)
    assert np.array_equal(soup(1)[25].to_array((-30, -30, 150, 130)), plain)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", "B01245/S0125", "B2/S34H", "R1,C0,M1,S3..4,B3..3,NM"])
def test_small_patterns_advance_as_worlds_do(rule):
    pattern = soup(6, (-99, 5)).crop((-90, 10, 9, 9)).with_rule(rule)
    for generations in 0, 7, 8, 61, 300:
        assert pattern[generations][3] == cellarium.Life(pattern).advance(generations + 3).pattern()


@pytest.mark.parametrize("rule, grid", [
    ("Star Wars", None), ("LifeHistory", None), ("WireWorld", None), ("R2,C0,S5-8,B6-7,NM", None),
    ("B3/S23", "T12,10"), ("B01245/S0125", "K12*,10"), ("B36/S23", "P11,11")])
def test_no_small_pattern_leaves_a_trace_for_the_next(rule, grid):
    for seed, generations in enumerate([7, 3, 0, 40, 1, 8]):
        pattern = soup(seed, (-4, -4)).crop((-4, -4, 8, 8)).with_rule(rule).with_grid(grid)
        expected = cellarium.Life(pattern).advance(generations + 3).pattern()
        assert cells(pattern[generations][3]) == cells(expected)


def test_a_pattern_that_is_built_piece_by_piece_has_all_its_cells():
    places = [(place % 20 * 67 - 600, place // 20 * 45 - 300) for place in range(300)]
    built = Pattern()
    for x, y in places:
        built = built | GLIDER(x, y) if x % 2 else GLIDER(x, y) | built
    listed = Pattern.from_cells([(x + i, y + j) for x, y in places for i, j in cells(GLIDER)])
    assert cells(built) == cells(listed) and built == listed and hash(built) == hash(listed)
    assert cells(built[4] & listed(1, 1)) == cells(listed(1, 1))
    assert built.census() == {"xq4_153": 300} and len(built.find(GLIDER)) == 300
    assert hash(listed) == int(cellarium.Life(listed).checksum, 16)


@pytest.mark.parametrize("text, rule, code", [
    ("2o$2o!", None, "xs4_33"), ("o$o$o!", None, "xp2_7"), ("bo2bo$o$o3bo$4o!", None, "xq4_6frc"),
    ("2ob2o$2ob2o!", None, "xs8_rr"), ("2bo4bo$2ob4ob2o$2bo4bo!", None, "xp15_4r4z4r4"),
    ("bo$2bo$3o!", "LifeHistory", "xq4_153"), ("2o$o!", None, None), ("b2o$2o$bo!", None, None),
    ("o!", None, None)])
def test_only_what_repeats_has_an_apgcode(text, rule, code):
    assert Pattern(text, rule).apgcode == Pattern(text, rule).rotate()(2 ** 70, -9).apgcode == code


def test_operators_are_those_of_sets():
    a, b = soup(1, (-40, -5)), soup(2, (3, 9))
    assert cells(a | b) == cells(a + b) == cells(a) | cells(b)
    assert cells(a & b) == cells(a) & cells(b)
    assert cells(a - b) == cells(a) - cells(b)
    assert cells(a ^ b) == cells(a) ^ cells(b)
    assert not a ^ a and len({a, a(0, 0), b}) == 2


def test_turns_keep_the_origin():
    a = soup(3, (-7, 20))
    assert cells(a.rotate()) == {(-y, x) for x, y in cells(a)}
    assert a.rotate(-1) == a.rotate(3)
    assert cells(a.flip_x()) == {(-x, y) for x, y in cells(a)}
    assert cells(a.flip_y()) == {(x, -y) for x, y in cells(a)}
    assert cells(a.crop((0, 30, 5, 6))) == {(x, y) for x, y in cells(a) if 0 <= x < 5 and 30 <= y < 36}


def test_integers_have_any_size():
    far = GLIDER[2 ** 102]
    assert far.bounds == (2 ** 100, 2 ** 100, 3, 3)
    assert far == GLIDER(2 ** 100, 2 ** 100)
    assert (far | GLIDER).population == 10


def test_the_first_state_wins():
    a, b = (Pattern.from_cells([(0, 0, state), (state, 0, state)], "WireWorld") for state in (1, 2))
    assert cells(a | b) == {(0, 0, 1), (1, 0, 1), (2, 0, 2)}
    assert cells(b | a) == {(0, 0, 2), (1, 0, 1), (2, 0, 2)}
    assert Pattern("ABC!", "WireWorld").to_array().tolist() == [[1, 2, 3]]


@pytest.mark.parametrize("pattern", [
    soup(4, (-9, 9)), GLIDER[2 ** 80], Pattern(), Pattern("ABC!", "WireWorld"),
    GLIDER.with_rule("B01/S1")[1], GLIDER(-70, 3).with_rule("LifeHistory")[9],
    GLIDER.with_rule("Star Wars")[3], GLIDER.with_grid("K9*,8")[11], Pattern().with_grid("T0,5"),
    Pattern(rule="B01/S1")[1]])
def test_it_survives_pickling(pattern):
    copy = pickle.loads(pickle.dumps(pattern))
    assert copy == pattern and copy[3] == pattern[3]


def test_it_survives_text_and_files(tmp_path):
    a = soup(5, (-9, 9))
    a.save(tmp_path / "a.rle")
    assert Pattern(a.to_text()) == Pattern(a.to_text("mc")) == Pattern.open(tmp_path / "a.rle") == a


def test_find_identify_and_census():
    pentomino = Pattern("b2o$2o$bo!")
    assert pentomino.identify().settles_after == 1103
    assert pentomino.census().total() == 25
    assert len(pentomino[1103].find(GLIDER, any_form=True)) == 6
    assert (GLIDER(5, 7) | GLIDER.flip_x()).find(GLIDER) == [(5, 7, 3, 3)]
    assert GLIDER.identify()[3:8] == (4, (1, 1), "c/4 diagonal", "xq4_153", "glider")
    assert GLIDER.identify().minimum_rule == "B3aijn/S2ae3jnr" and GLIDER.identify().volatility is None
    assert GLIDER.with_rule(GLIDER.identify().maximum_rule).identify().speed == "c/4 diagonal"
    assert Pattern("3o!").identify().volatility == 0.8
    assert Pattern.sheet(pentomino.census()).census() == dict.fromkeys(pentomino.census(), 1)
    assert Rule("HighLife") == Rule("b36s23") and Rule("B2/S/3").states == 3


@pytest.mark.parametrize("call, error, words", [
    (lambda: Pattern("x = 3, y = 3\n3q?"), cellarium.ReadError, ":2:"),
    (lambda: Rule("B9/S"), ValueError, "character 2"),
    (lambda: Pattern("o!")[-1], ValueError, "repeats"),
    (lambda: GLIDER[1.5], TypeError, "float"),
    (lambda: GLIDER | 3, TypeError, "Pattern"),
    (lambda: GLIDER | GLIDER.with_rule("HighLife"), ValueError, "different rules"),
    (lambda: Pattern.from_array([[0, 2]]), ValueError, "x = 1, y = 0"),
    (lambda: Pattern.from_array([[0.5]]), ValueError, "0.5"),
    (lambda: Pattern.from_array([[256]]), ValueError, "256"),
    (lambda: Pattern.from_array([1, 1]), ValueError, "two dimensions"),
    (lambda: Pattern.from_cells([(2 ** 62, 0)]), cellarium.LimitError, "2\\^61"),
    (lambda: GLIDER[2 ** 80].cells(), cellarium.LimitError, "too far"),
    (lambda: list(GLIDER), TypeError, "not iterable"),
])
def test_errors_have_fitting_types(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_pattern_leaves_its_world_s_edges_behind(tmp_path):
    world = cellarium.Life(GLIDER, topology="wrap", width=20, height=20)
    world.save(tmp_path / "world.cellarium")
    for taken in world.pattern(), Pattern.open(tmp_path / "world.cellarium"):
        assert taken.grid is None and taken == GLIDER
        assert taken(200, 0)[4] == GLIDER(201, 1)


def test_a_grid_in_the_text_shows_and_never_drops_cells(tmp_path):
    bounded = Pattern("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!")
    bounded.save(tmp_path / "torus.rle")
    assert bounded.grid == "T20,20" and "T20,20" in repr(bounded)
    assert bounded[80] == bounded == GLIDER.with_grid("T20,20") != GLIDER == bounded.with_grid(None)
    assert Pattern.open(tmp_path / "torus.rle") == pickle.loads(pickle.dumps(bounded)) == bounded
    assert (GLIDER(5, 5) | bounded).grid == "T20,20"
    for beyond in (lambda: bounded(200, 0), lambda: GLIDER(50, 0) | bounded, lambda: GLIDER.with_grid("P2,2"),
                   lambda: bounded | GLIDER.with_grid("T30,30")):
        with pytest.raises(cellarium.SettingError, match="grid"):
            beyond()


def test_walls_tell_patterns_apart_and_are_not_alive():
    walled, marked, wall = (Pattern(text, "LifeHistory") for text in ("AFA!", "ADA!", "F!"))
    assert walled != marked != Pattern("A.A!", "LifeHistory") != Pattern("A.C!", "LifeHistory")
    assert walled.population == cellarium.Life(walled).population == 2
    assert wall and wall.population == 0


def test_a_flashing_background_tells_patterns_apart():
    odd = Pattern("o!", "B01/S1")[1]
    assert odd != Pattern.from_cells(odd.cells(), "B01/S1")


def test_a_rule_takes_its_file_along(tmp_path):
    (tmp_path / "Spread.rule").write_text(
        "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,2,0,0,0,1\n")
    rule = Pattern.open(tmp_path / "Spread.rule").rule
    (tmp_path / "Spread.rule").unlink()
    assert pickle.loads(pickle.dumps(rule)) == rule
    assert pickle.loads(pickle.dumps(Rule("HighLife"))) == Rule("HighLife")
    assert Pattern("B!", rule)[1].population == 5
    assert cellarium.Life(rule=rule).pattern().rule == rule


def test_a_census_that_is_only_a_guess_says_so():
    with pytest.warns(cellarium.CellariumWarning, match="only a guess"):
        Pattern("o!", "B12345678/S012345678").census()


@pytest.mark.parametrize("rule", ["B3/S23", "Star Wars"])
def test_a_trail_is_not_pasted_as_live_cells(rule):
    life = cellarium.Life(rule=rule, density=0)
    life.paste(GLIDER.with_rule("LifeHistory")[20])
    assert life.pattern() == GLIDER(5, 5).with_rule(rule)


def test_a_trail_does_not_hide_an_object():
    marked = GLIDER.with_rule("LifeHistory")[20]
    assert marked.find(GLIDER) == marked.find(marked) == GLIDER(5, 5).find(marked) == [(5, 5, 3, 3)]


def test_a_pickle_of_the_first_release_keeps_its_grid():
    stored = pickle.loads((Path(__file__).parent / "release" / "glider-on-torus.pickle").read_bytes())
    assert stored == GLIDER(-1, -1).with_grid("T8,8") == stored[32]


def test_a_grid_is_as_wide_as_the_engine_makes_it_for_the_range():
    bosco = "R5,C0,M1,S34..58,B34..45,NM"
    assert Pattern("o!", bosco).with_grid("P31,0").grid == "P31,10"
    with pytest.raises(ValueError, match="beyond the edges"):
        Pattern("o!", bosco)(0, 100).with_grid("P31,0")
    with pytest.raises(ValueError, match="beyond the edges"):
        Pattern("o!")(0, 100).with_grid("P31,0").with_rule(bosco)


def test_an_apgcode_with_layers_is_read_in_the_rule_that_is_given():
    assert Pattern("xq1_114_66o_228", "345/2/4").identify().apgcode == "xq1_114_66o_228"


@pytest.mark.parametrize("settings, grid", [
    ({"topology": "wrap"}, "T30,20"), ({"topology": "closed"}, "P30,20"), ({"topology": "open"}, None),
    ({"rule": "B3/S23:K30*,20"}, "K30*,20")])
def test_a_world_names_its_grid_as_a_pattern_takes_it(settings, grid):
    world = cellarium.Life(width=30, height=20, **settings)
    assert world.grid == grid == world.pattern().with_grid(world.grid).grid
