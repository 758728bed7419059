import json
import os
import pickle
import signal
import subprocess
import threading
import warnings

import numpy as np
import pytest
import xarray

import cellarium
from cellarium import CellariumWarning, Desert, Heat, Life, Rule, sweep

BEACON = "2o$o$3bo$2b2o!"
SHRINKING = {"step": [5], "width": [16]}


def test_a_schedule_that_drops_cells_warns_once_where_it_does():
    life = Life(width=64, height=64, schedule=SHRINKING)
    with warnings.catch_warnings(record=True) as given:
        warnings.simplefilter("always")
        assert not life.advance(4).cautions and not given
        life.advance(4).advance(4)
    (warning,) = given
    assert warning.category is CellariumWarning and warning.filename == __file__
    assert life.cautions == [str(warning.message)] and "at generation 5" in life.cautions[0]


def test_animations_and_sweeps_pass_cautions_on():
    with pytest.warns(CellariumWarning, match="will be dropped"):
        assert len(Life(width=64, height=64, schedule=SHRINKING).animate(7, 3, pixels=64).frames) == 4
    with pytest.warns(CellariumWarning, match="'seed': 2.*will be dropped"):
        sweep(Life, {"seed": [2]}, 9, width=64, height=64, schedule=SHRINKING)


def test_an_overloaded_sink_is_never_steady():
    sink = Heat(scene="finned-sink", width=24, height=16, depth=8, air="still", fins=0, power=3)
    with pytest.raises(cellarium.LimitError, match="highest temperature"):
        sink.advance_until("steady")
    budget = sink.statistics
    assert budget["energy_budget.clamping"] == 0 and budget["energy_budget.sources"] == pytest.approx(
        3 * sink.step, rel=1e-3)


def test_a_sweep_over_presets_leaves_out_what_a_run_lacks():
    study = sweep(Desert, {"preset": ["living", "evolving"], "seed": [1, 2]}, 20, every=10, width=32,
                  height=16, sowing=0.5)
    assert study.species.dims == ("preset", "seed", "step")
    assert study.species.sel(preset="living").isnull().all()
    alone = Desert(preset="evolving", seed=2, width=32, height=16, sowing=0.5).advance(20)
    assert study.species.sel(preset="evolving", seed=2, step=20) == alone.statistics["species"]


def test_a_sweep_over_rules_has_the_states_of_each():
    study = sweep(Life, {"rule": ["B3/S23", Rule("/2/3")]}, 5, fields="state", width=16, height=16)
    for rule in study.rule.values:
        alone = Life(rule=rule, width=16, height=16).advance(5)
        run = study.sel(rule=rule)
        assert run.checksum == alone.checksum and (run.state.values == alone.field("state")).all()
    dying = [name for name in study if name.startswith("states_")][-1]
    assert np.isnan(study[dying][0]) and study[dying][1] > 0


def test_a_sweep_says_how_it_was_made_and_can_be_stored(tmp_path):
    study = sweep(Desert, {"rain": [0.001, 0.002]}, 10, mean_over=4, fields="rain", width=32, height=16,
                  seed=7)
    study.to_netcdf(tmp_path / "study.nc")
    with xarray.open_dataset(tmp_path / "study.nc") as stored:
        about = stored.attrs
        assert stored.rain_field.dims == ("rain", "y", "x")
    assert (about["version"], about["world"], about["steps"]) == (cellarium.__version__, "desert", 10)
    assert about["seed"] == 7 and about["wind"] == Desert.describe()["wind"].default and "rain" not in about


def test_a_sweep_takes_means():
    study = sweep(Life, {"pattern": [BEACON, "3o!"]}, 3000, mean_over=2000)
    assert list(study.mean_over_population) == [7, 3] and study.mean_over_exact.all()
    stopped = sweep(Life, {"pattern": ["b2o$2o$bo!"]}, 999, until="population>100", mean_over=7)
    every = sweep(Life, {"pattern": ["b2o$2o$bo!"]}, stopped.step.item(), every=1)
    assert stopped.mean_over_population.item() == pytest.approx(float(every.population[0, -7:].mean()))


def test_a_sweep_that_fails_hands_over_its_finished_runs():
    with pytest.raises(cellarium.SettingError, match="1 of 2 runs had finished.*partial") as failure:
        sweep(Life, {"rule": ["B3/S23", "nonsense"]}, 4, every=2, fields="state", width=16, height=16)
    partial = failure.value.partial
    assert list(partial.finished) == [True, False] and partial.state[1].isnull().all()
    assert partial.checksum[0, -1] == Life(width=16, height=16).advance(4).checksum


def test_a_run_at_a_limit_is_named_and_does_not_stop_the_sweep(monkeypatch):
    monkeypatch.setattr("cellarium._core.usable_cores", lambda: 1)
    with pytest.raises(cellarium.LimitError, match="{'power': 3}: .*highest temperature.*4 of 5") as failure:
        sweep(Heat, {"power": [3, 0, 0.01, 0.02, 0.03]}, 2000,
              scene="finned-sink", width=24, height=16, depth=8, air="still", fins=0)
    assert list(failure.value.partial.finished) == [False, True, True, True, True]


@pytest.mark.parametrize("colours", [{"fill_colors": "random"}, {"colors": "rainbow"}, {}])
def test_cells_that_set_field_leaves_alive_keep_their_colours(colours):
    life = Life(**colours).advance(20).set(colors="rgb")
    expected = life.copy()
    expected.brush("erase", (-50, -50), (49, -50))
    state = life.field("state")
    state[0] = 0
    life.set_field("state", state)
    assert life.checksum == expected.checksum


def test_initial_cells_take_no_colour_from_the_random_fill(tmp_path):
    Life(seed=2).to_xarray().to_netcdf(tmp_path / "cells.nc")
    loaded = Life(colors="rgb", fill_colors="random", initial=tmp_path / "cells.nc")
    assert loaded.checksum == Life(colors="rgb", seed=2).checksum


def test_an_interrupted_sweep_hands_over_its_finished_runs(monkeypatch):
    monkeypatch.setattr("cellarium._core.usable_cores", lambda: 1)  # So the runs come one by one.

    def make(seed, threads):
        if seed == 2:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return Life(width=64, height=64, threads=threads, density=0 if seed == 1 else 0.4)

    with pytest.raises(KeyboardInterrupt, match="1 of 3 runs") as interruption:
        sweep(make, {"seed": [1, 2, 3]}, 10 ** 12, until="population=0")
    assert list(interruption.value.partial.finished) == [True, False, False]


def test_a_budget_may_be_written_as_a_float():
    with pytest.raises(MemoryError, match="budget of (9|8.6|8.58)"):
        Heat(width=256, height=256, depth=256, memory=9e6)
    for wrong in -1, 0.5, float("nan"), float("inf"):
        with pytest.raises(ValueError, match="memory must be a whole number"):
            Life(memory=wrong)
    with pytest.raises(TypeError, match="memory must be a number"):
        Life(memory="9 MB")


def test_a_pickle_keeps_the_memory_budget():
    heat = pickle.loads(pickle.dumps(Heat(depth=8, memory=4 << 20).copy()))
    with pytest.raises(MemoryError):
        heat.set(depth=256)


def test_a_pickle_that_holds_only_the_saved_world_opens():
    life, twin = Life(width=16, height=16), object.__new__(Life)
    twin.__setstate__(life._world.to_bytes())
    assert twin.copy().checksum == life.checksum


@pytest.mark.parametrize("schedule", ["", "step,rain\n3,0.01\n12,0\n"])
def test_a_desert_stops_at_the_first_step_where_a_comparison_holds(schedule):
    start = cellarium.Desert(width=32, height=32, weather="steady", schedule=schedule)
    world = start.copy()
    means = [world.advance(min(step, 1)).statistics["means.water"] for step in range(30)]
    for mean in means:
        world = start.copy()
        assert world.advance_until(f"means.water={mean!r}", 29) and world.step == means.index(mean)
        assert world.checksum == start.copy().advance(world.step).checksum


def test_a_desert_tells_the_same_story_here_and_on_the_command_line(tmp_path):
    settings = {"preset": "evolving", "width": 48, "height": 48, "origin": 1e-5, "mutation": 0.002}
    desert = Desert(**settings).advance(1000)
    desert = pickle.loads(pickle.dumps(desert)).advance(2000)
    desert.save(tmp_path / "here.nwk")
    flags = [f"--{name}={value}" for name, value in settings.items()]
    printed = subprocess.run([os.environ["CELLARIUM_CLI"], "desert", *flags, "--steps=3000", "--json",
                              "--out", tmp_path / "there.nwk"], check=True, capture_output=True).stdout
    assert json.loads(printed)["chronicle"] == desert.chronicle
    assert (desert.chronicle[0]["kind"], desert.chronicle[0]["text"]) == ("life", "Life takes hold.")
    tree = (tmp_path / "here.nwk").read_text()
    assert tree == (tmp_path / "there.nwk").read_text() and tree.count("_") > 1
    assert " a step." in desert.explain(3, 4)
    with pytest.raises(cellarium.Error, match="only the preset evolving"):
        Desert(width=16, height=16).save(tmp_path / "none.nwk")


def test_a_sweep_gives_each_warning_once():
    with pytest.warns(CellariumWarning) as given:
        sweep(Life, {"seed": range(4)}, 1, width=8, height=8, ramp=5)
    assert [(str(each.message), each.filename) for each in given] == [
        ("In the run with {'seed': 0} and 3 more: The setting ramp has no effect while schedule is empty.",
         __file__)]
