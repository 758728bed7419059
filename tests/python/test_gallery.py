"""The gallery's models do what their texts say. Most run on a smaller grid than their own."""
import tomllib
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import cellarium

pytestmark = pytest.mark.filterwarnings("error::cellarium.CellariumWarning")

SCENARIOS = Path(__file__).parents[2] / "data/scenarios"
TABLES = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted(SCENARIOS.glob("*.toml"))}
MODELS = [name for name, tables in TABLES.items() if tables["world"] == "equations"]


def model(name, side=None, **settings):
    size = {"width": side, "height": side} if side else {}
    return cellarium.open(SCENARIOS / f"{name}.toml", threads=1, **{**size, **settings})


def neighbours(cells):
    return [np.roll(cells, shift, axis) for axis in (0, 1) for shift in (1, -1)]


def islands_less_holes(cells):
    """The Euler characteristic of the true cells, on a torus."""
    across, down = cells & np.roll(cells, 1, 1), cells & np.roll(cells, 1, 0)
    return int(cells.sum() - across.sum() - down.sum() + (across & np.roll(across, 1, 0)).sum())


def wavenumber(world, field):
    """The mean length of the wave vectors, weighted by their power."""
    values = world.field(field)
    power = abs(np.fft.fftn(values - values.mean())) ** 2
    axes = [2 * np.pi * np.fft.fftfreq(side, world.settings["spacing"]) for side in values.shape]
    return np.average(np.linalg.norm(np.meshgrid(*axes, indexing="ij"), axis=0), weights=power)


def windings(phasor):
    """How often the phase turns on the way round each square of four cells. A spiral's tip has 1 or -1."""
    corners = [phasor[:-1, :-1], phasor[:-1, 1:], phasor[1:, 1:], phasor[1:, :-1]]
    turns = sum(np.angle(corners[at] * corners[at - 1].conj()) for at in range(4))
    return np.rint(turns / (2 * np.pi)).astype(int)


@pytest.mark.parametrize("name", MODELS)
def test_each_opens_and_runs_without_a_warning_and_has_a_thumbnail(name):
    world = model(name)
    start = world.checksum
    assert world.advance(32).checksum != start and not world.cautions
    assert (SCENARIOS / f"{name}.png").stat().st_size < 60_000
    assert TABLES[name]["name"] and TABLES[name]["description"]


@pytest.mark.parametrize("name", MODELS)
def test_each_slider_has_help_and_is_stable_at_both_ends(name):
    small = {"side": 8, "depth": 8} if "depth" in TABLES[name]["settings"] else {"side": 64}
    for key, parameter in TABLES[name]["parameters"].items():
        assert parameter["help"]
        for end in parameter["range"]:
            assert not model(name, **small, **{key: end}).advance(100).cautions, (key, end)


def test_gray_scott_has_the_patterns_of_its_table():
    def grown(**settings):
        return model("gray-scott", 128, **settings).advance(8000)

    def shapes(world):
        v = world.field("v")
        return islands_less_holes(v > (v.min() + v.max()) / 2)

    spots = model("gray-scott", 128, feed=0.03, kill=0.063)
    assert shapes(spots.advance(200)) < 12 and shapes(spots.advance(7800)) > 60
    assert shapes(grown(feed=0.039, kill=0.058)) < -40
    coral = grown()  # Its branches stay joined, and fill the plane.
    assert shapes(coral) < 12 and 0.4 < (coral.field("v") > 0.2).mean() < 0.7
    chaos = grown(feed=0.018, kill=0.051)
    assert abs(np.corrcoef(chaos.field("v").ravel(), chaos.advance(2000).field("v").ravel())[0, 1]) < 0.3
    assert grown(Dv=0.2).field("v").std() < 0.001


def test_klausmeiers_bands_follow_the_contours_climb_and_part_with_less_rain():
    def hillside(**settings):
        return model("klausmeier", width=16, **settings).advance(60_000)

    def bands(world):
        return np.fft.rfft(world.field("grass").mean(axis=1))[1:]

    world = hillside()
    grass, before = world.field("grass"), bands(world)
    assert grass.mean(axis=1).var() > 0.9 * grass.var() > 0.3
    strongest = abs(before).argmax()
    # A wave that moves towards row 0 gains phase.
    assert 0.1 < np.angle(bands(world.advance(1000))[strongest] / before[strongest]) < 2
    assert abs(bands(hillside(rain=300))).argmax() < strongest < abs(bands(hillside(rain=700))).argmax()
    # On level ground, grass is even, at the larger root of 1.8 * (4 + 100 * N^2) = 0.003 * 100 * 450 * N.
    assert hillside(flow=0).field("grass") == approx(np.roots([180, -135, 7.2]).max(), rel=0.001)


def test_rietkerks_dryland_goes_from_spots_to_gaps_as_the_rain_rises():
    plants = model("rietkerk", height=64).advance(75_000).field("P") > 5
    left, middle, right = plants[:, :48], plants[:, 72:120], plants[:, -48:]
    assert left.mean() < 0.42 < middle.mean() < 0.68 < right.mean() < 1
    assert islands_less_holes(left) > 5 and islands_less_holes(right) < -3
    # Where bare soil is as good as any, P is even: 10 * (rain - 0.2 * W) / 0.25, with W = 5.
    even = model("rietkerk", 32, contrast=0, W0=1, rain=1.25).advance(150_000)
    assert even.field("P") == approx(10, rel=0.01)


def test_a_broken_wave_curls_into_two_spirals_that_turn_in_opposite_ways_and_stay():
    def tips(world):
        turns = windings(world.field("u") - 0.5 + 1j * (world.field("v") - 0.3))
        return sorted(turns[turns != 0])

    world = model("spiral-waves", 160)
    for _ in range(3):
        assert tips(world.advance(5000)) == [-1, 1]
    corner = np.array([world.advance(10).probe(5, 5)["u"] > 0.5 for _ in range(900)])
    periods = np.diff(np.flatnonzero(corner[1:] & ~corner[:-1]))
    assert len(periods) >= 3 and periods == approx(periods.mean(), rel=0.1)
    assert world.set(b=0.14).advance(25_000).field("u").max() < 0.001


def test_cahn_hilliard_keeps_its_mass_and_coarsens_as_the_cube_root_of_time():
    world = model("cahn-hilliard", 128)
    mass = world.field("c").mean(dtype=float)

    def borders():
        liquid = world.field("c") > 0
        return sum((liquid != other).sum() for other in neighbours(liquid))

    world.advance(15_000)
    early = borders()
    world.advance(105_000)
    assert np.log(early / borders()) / np.log(8) == approx(1 / 3, abs=0.07)  # Lifshitz and Slyozov's law.
    assert world.field("c").mean(dtype=float) == approx(mass, abs=1e-5)
    assert islands_less_holes(model("cahn-hilliard", 64, mix=0.4).advance(15_000).field("c") < 0) > 8


def test_a_fire_burns_just_the_trees_that_are_joined_to_it():
    world = model("forest-fire", 64, growth=0, lightning=0)
    land = world.field("land")
    land[32, 30:34] = 2
    world.set_field("land", land)
    burnt = land == 2
    for _ in range(500):
        burnt |= np.any(neighbours(burnt), axis=0) & (land == 1)
    assert 1000 < burnt.sum() < (land > 0).sum()
    assert np.array_equal(world.advance(500).field("land"), np.where(burnt, 0, land))


def test_the_forest_burns_as_fast_as_it_grows_and_more_lightning_thins_it():
    def shares(**settings):
        world = model("forest-fire", 128, **settings).advance(500)
        lands = [world.advance(5).field("land").astype(int).ravel() for _ in range(600)]
        return np.bincount(np.concatenate(lands)) / np.size(lands)

    empty, trees, fire = shares()
    assert fire == approx(0.01 * empty, rel=0.1)
    assert shares(lightning=0.0001)[1] < trees


def test_the_sandpile_ends_stable_and_as_if_its_cells_toppled_in_any_other_order():
    world = model("sandpile", width=21, height=16)
    pile = np.pad(world.field("grains").astype(int), 1)  # The rim takes what falls off.
    table, chance = pile[1:-1, 1:-1], np.random.default_rng(1)
    while len(unstable := np.argwhere(table >= 4)):
        y, x = unstable[chance.integers(len(unstable))]
        pile[y:y + 3, x:x + 3] += [[0, 1, 0], [1, -4, 1], [0, 1, 0]]
    assert np.array_equal(world.advance(500).field("grains"), table)
    # Under a slow sprinkle, a large pile tends to 17/8 grains a cell. Its edges hold fewer.
    world = model("sandpile", 48, load=0, sprinkle=0.0001).advance(60_000)
    assert world.field("grains").mean() == approx(17 / 8, abs=0.1)


@pytest.mark.parametrize("radius, heading", [(20, 30), (13, 200)])
def test_the_lenia_creature_keeps_its_mass_and_glides_along_its_heading(radius, heading):
    world = model("lenia", 80, R=radius, heading=heading).advance(100)
    turn = np.exp(2j * np.pi * np.arange(80) / 80)  # Places are angles, as the edges wrap.
    lives = np.array([world.advance(10).field("A") for _ in range(50)])
    masses = lives.sum(axis=(1, 2))
    assert masses == approx(masses[0], rel=0.03) and (lives[-1] > 0).sum() < 2 * radius ** 2
    x, y = (np.diff(np.unwrap(np.angle(lives.sum(axis) @ turn))) * 80 / (2 * np.pi) for axis in (1, 2))
    assert np.hypot(x, y) == approx(0.47 * radius, rel=0.1)
    assert np.degrees(np.arctan2(y.sum(), x.sum())) % 360 == approx(heading, abs=10)


def test_swift_hohenbergs_rolls_have_the_width_and_strength_of_theory_and_skew_makes_hexagons():
    world = model("swift-hohenberg", 96).advance(20_000)
    assert wavenumber(world, "u") == approx(1, abs=0.05)
    assert world.field("u").var() == approx(2 * 0.3 / 3, rel=0.1)
    assert abs(world.set(r=-0.2).advance(5000).field("u")).max() < 0.001
    # Hexagons with a wavenumber of 1 have an area of 8 pi^2 / sqrt(3).
    cells = islands_less_holes(model("swift-hohenberg", 96, skew=1).advance(20_000).field("u") > 0.5)
    assert cells == approx((96 * 0.7) ** 2 * np.sqrt(3) / (8 * np.pi ** 2), rel=0.2)


def phasor_of(world):
    return world.field("re") + 1j * world.field("im")


def test_ginzburg_landaus_spirals_drive_out_the_turbulence_until_b_is_lowered():
    world = model("ginzburg-landau", 128)
    early, late = (abs(windings(phasor_of(world.advance(steps)))).sum() for steps in (2000, 48_000))
    assert 0 < late < early / 2
    assert abs(windings(phasor_of(world.set(b=-2).advance(8000)))).sum() > 2 * late


@pytest.mark.parametrize("b, stays", [(-1.1, True), (-1.6, False)])
def test_oscillators_stay_in_step_only_above_the_benjamin_feir_line(b, stays):
    world = model("ginzburg-landau", 48, b=b)  # The line is at b = -1.25.
    world.set_field("re", 1 + 0.01 * world.field("re"))
    world.set_field("im", 0.01 * world.field("im"))
    assert (phasor_of(world.advance(40_000)).std() < 0.001) == stays


@pytest.mark.parametrize("wavelength, apart", [(14, 48), (20, 80)])
def test_the_slits_fringes_lie_where_the_paths_differ_by_half_wavelengths(wavelength, apart):
    world = model("double-slit", wavelength=wavelength, apart=apart).advance(1200)
    screen = world.field("brightness")[:, 260]  # 199 cells behind the wall.
    y = np.arange(320) + 0.5 - 160
    lag = (np.hypot(199, y + apart / 2) - np.hypot(199, y - apart / 2)) / wavelength
    for order in -1, 0, 1:
        near = abs(lag - order) < 0.5
        assert lag[near][screen[near].argmax()] == approx(order, abs=0.1)
        assert screen[abs(lag - order - 0.5).argmin()] < 0.1 * screen[near].max()


def test_the_magnet_follows_onsagers_and_yangs_solution():
    def spins(temperature):
        world = model("ising", 64, temperature=temperature)
        world.set_field("spin", 1)
        world.advance(2000)
        return 2 * np.array([world.advance(40).field("spin") for _ in range(400)]) - 1

    assert spins(2).mean() == approx((1 - np.sinh(2 / 2) ** -4) ** (1 / 8), abs=0.005)
    assert spins(3).mean() == approx(0, abs=0.02)
    critical = spins(2.269)
    assert (critical * np.roll(critical, 1, 2)).mean() == approx(np.sqrt(0.5), abs=0.015)


@pytest.mark.parametrize("arms", [4, 6])
def test_the_dendrite_has_its_arms_and_keeps_its_heat(arms):
    world = model("dendrite", 128, arms=arms)

    def heat():
        return (world.field("temperature") - 1.8 * world.field("solid")).mean(dtype=float)

    before = heat()
    y, x = np.argwhere(world.advance(3000).field("solid") > 0.5).T - 63.5
    assert heat() == approx(before, abs=1e-5)
    tips = (x + 1j * y)[np.hypot(x, y) > 0.75 * np.hypot(x, y).max()]
    assert abs(tips).min() > 25
    assert np.cos(arms * (np.angle(tips) - np.pi / 2)).mean() > 0.7  # A disc would give 0.


def test_the_gel_breaks_up_along_all_three_axes_but_only_past_turings_threshold():
    threshold = (1 + 4.5 * np.sqrt(2 / 16)) ** 2
    below, above = (model("turing-3d", 24, depth=24, B=threshold + by).advance(8000) for by in (-0.4, 0.4))
    assert below.field("u") == approx(4.5, abs=0.01) and above.field("u").std() > 0.5
    assert wavenumber(above, "u") == approx(np.sqrt(4.5 / np.sqrt(2 * 16)), rel=0.1)
    sponge = model("turing-3d").advance(3000).field("u")
    assert min(np.diff(sponge, axis=axis).std() for axis in range(3)) > 0.4
