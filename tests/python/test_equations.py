"""Users' own equations, through Python and the command line."""
import json
import os
import pickle
import subprocess

import numpy as np
import pytest
import xarray

import cellarium
from cellarium import Equations

DECAY = dict(parameters={"k_P": {"value": 0.5, "range": (0, 1), "unit": "1/d"}}, terms={"loss": "k_P * P"},
             fields={"P": {"start": "x + z", "rate": "-loss", "unit": "g/m²"}}, width=6, height=4)


def cli(*arguments):
    return subprocess.run([os.environ["CELLARIUM_CLI"], *map(str, arguments)], capture_output=True, text=True)


def test_a_model_from_dicts_does_what_numpy_does():
    world = Equations(parameters={"α": np.float32(0.25)}, width=40, height=30,
                      fields={"U": {"rate": "α * laplace(U) + ddx(V)"}, "V": {"next": "convolve(U, 1, 1)"}})
    u, v = np.random.default_rng(1).random((2, 30, 40))
    world.set_field("U", u)
    world.set_field("V", v)
    for _ in range(9):
        around = sum(np.roll(u, cells, axis) for cells in (1, -1) for axis in (0, 1))
        u, v = u + 0.25 * (around - 4 * u) + (np.roll(v, -1, 1) - np.roll(v, 1, 1)) / 2, (around + u) / 5
    assert np.allclose(world.advance(9).field("U"), u, atol=1e-5)


def test_parameters_are_settings_of_schedules_and_sweeps():
    world = Equations(**DECAY, schedule={"step": [0, 2], "k_P": [0.5, 0]}).advance(5)
    assert world.probe(3, 0) == {"P": 1, "loss": 0}
    assert world.settings["k_P"] == 0 and world.time == 5
    model = {name: DECAY[name] for name in ("parameters", "terms", "fields")}
    data = cellarium.sweep(Equations, {"k_P": [0.25, 0.5]}, 2, width=6, height=4,
                           model=Equations(**model).settings["model"])
    assert list(data.maxima_P) == [6 * 0.75 ** 2, 6 * 0.5 ** 2]
    both = cellarium.sweep(Equations, {"k_P": [0.25, 0.5]}, 2, width=6, height=4, **model)
    assert list(both.checksum) == list(data.checksum)
    assert Equations(**DECAY).advance_until("maxima.P<1")


def test_a_pickle_and_a_scenario_hold_the_model(tmp_path):
    world = Equations(**DECAY, depth=3, k_P=0.25)
    world.save(tmp_path / "decay.toml")
    assert cellarium.sweep(tmp_path / "decay.toml", {"k_P": [1]}, 1).maxima_P == 0
    for twin in pickle.loads(pickle.dumps(world)), cellarium.open(tmp_path / "decay.toml"):
        assert type(twin) is Equations and twin.settings == world.settings
        assert twin.advance(1).field("P")[2, 0, 1] == 0.75 * (1.5 + 2.5)


def test_a_mistake_in_dicts_shows_its_formula():
    with pytest.raises(cellarium.SettingError) as error:
        Equations(fields={"u": {"rate": "laplace(v)"}})
    assert str(error.value).endswith('[fields.u]\n    rate = "laplace(v)"\n                    ^')


def test_the_command_line_takes_the_models_names_and_writes_units(tmp_path):
    world = Equations(**DECAY, depth=2, spacing=2, dt=0.5, time_unit="days", length_unit="m")
    world.save(tmp_path / "a.toml")
    done = cli(tmp_path / "a.toml", "--set", "k_P=1", "--steps", 2, "--every", 1, "--probe", "1,0,1",
               "--json", "--view", "P", "--out", tmp_path / "a.png", "--out", tmp_path / "a.nc")
    result = json.loads(done.stdout)
    assert (result["time"], result["probe"]["P"], result["probe"]["loss"], done.stderr) == (1, 1.5, 1.5, "")
    data = xarray.open_dataset(tmp_path / "a.nc", decode_times=False)
    assert (data.P.units, data.time.units, data.x.units, data.z.units) == ("g/m²", "days", "m", "m")
    assert list(data.time) == [0, 0.5, 1] and data.k_P == 1
    assert np.array_equal(data.P[0], (data.x + data.z + 0 * data.y).transpose("z", "y", "x"))
    own = cellarium.open(tmp_path / "a.toml", initial=tmp_path / "a.nc").to_xarray()
    assert np.array_equal(own.P, data.P[-1]) and all(np.array_equal(own[axis], data[axis]) for axis in "xyz")
    assert 'the nearest is "k_P"' in cli(tmp_path / "a.toml", "--set", "kP=1").stderr


def test_an_unstable_step_is_named_before_the_run_and_stops_it():
    done = cli("equations", "--dt", 2, "--steps", 1000)
    first, last = done.stderr.splitlines()
    assert done.returncode == 1 and "diffusion of a is unstable" in first and "below 1.52" in first
    assert "the next step would make" in last and "dt = 1.3" in last


def test_python_can_name_every_setting():
    world = Equations(parameters={"\u00b5": 1}, fields={"soil_water": {"rate": "μ"}}, width=1, height=1, µ=2)
    assert Equations(**world.settings).advance(1).probe(0, 0) == {"soil_water": 2}


def test_a_cycle_that_passes_near_zero_is_not_steady():
    fields = {"u": {"start": 30, "rate": "u * (1 - v)"}, "v": {"start": 1, "rate": "v * (u - 1)"}}
    world = Equations(fields=fields, dt=0.001, method="rk4", width=1, height=1)
    assert not world.advance_until("steady", 50_000)
    world = Equations(fields={"u": {"start": 1000, "rate": "0.001 - u"}}, dt=0.01, width=1, height=1)
    assert world.advance_until("steady") and world.statistics["means.u"] == pytest.approx(0.001, 1e-4)


@pytest.mark.parametrize("start, rate, dt", [
    (300, "0.1", 1e-4), (1, "-u", 1e-9), (300, "1e-9 * (310 - u)", 1), (0.99, "1 - u", 1e-6),
    ("2 + sin(2 * pi * x / 512)", "laplace(u)", 1e-4)])
def test_cells_that_rounding_holds_still_are_not_steady(start, rate, dt):
    world = Equations(fields={"u": {"start": start, "rate": rate}}, dt=dt, width=512, height=2)
    with pytest.raises(cellarium.LimitError, match="not steady: u has a rate of .* longer dt"):
        world.advance_until("steady")


@pytest.mark.parametrize("u, v, dt, rest", [
    ("1 - u", "-v", 0.002, 1), ("1e6 * (1 - u)", "0", 1e-8, 1), ("1e-9 * (300 - u)", "0", 1e7, 300),
    ("v", "1 - u - v", 0.01, 1), ("v", "-v", 0.05, 3), ("exp(-t)", "0", 0.01, 3.005),
    ("laplace(u) + 0.01 * (x - u)", "laplace(v)", 0.1, 12)])
def test_a_true_rest_is_steady_in_any_units_and_stays_so(u, v, dt, rest):
    fields = {"u": {"start": 2, "rate": u}, "v": {"start": 1, "rate": v}}
    world = Equations(fields=fields, dt=dt, width=24, height=3)
    assert world.advance_until("steady") and world.advance_until("steady", 101)
    assert world.statistics["means.u"] == pytest.approx(rest, 1e-4)
