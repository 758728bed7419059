import inspect
import io
import json
import os
import pickle
import signal
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import pytest
import xarray
from PIL import Image

import cellarium
from cellarium import Desert, Heat, Life, Pattern

each_world = pytest.mark.parametrize(
    "kind, name", [(Life, "state"), (Desert, "water"), (Heat, "temperature")])


def small(kind, **settings):
    return kind(width=40, height=23, **({"depth": 6} if kind is Heat else {}), **settings)


def command_line(*words):
    return json.loads(subprocess.check_output([os.environ["CELLARIUM_CLI"], *map(str, words), "--json"]))


@each_world
def test_it_gives_the_bits_of_the_command_line_and_survives_pickling(kind, name, tmp_path):
    world = small(kind, seed=np.int64(7)).advance(20)
    sizes = ["--width", 40, "--height", 23, *(["--depth", 6] if kind is Heat else [])]
    expected = command_line(kind.kind, *sizes, "--seed", 7, "--steps", 50)["checksum"]
    world.save(tmp_path / "a.cellarium")
    saved = cellarium.open(tmp_path / "a.cellarium")
    for twin in pickle.loads(pickle.dumps(world)), world.copy(), saved, world:
        assert type(twin) is kind
        assert twin.advance(30).checksum == expected and twin.step == 50


@each_world
def test_a_region_is_read_and_written_alone(kind, name):
    world = small(kind).advance(5)
    before = world.field(name)
    x, y = world.edges[:2]
    region = (3, 5, 2, 7, 4, 3) if kind is Heat else (x + 3, y + 5, 7, 4)
    part = np.s_[2:5, 5:9, 3:10] if kind is Heat else np.s_[5:9, 3:10]
    assert np.array_equal(world.field(name, region), before[part])
    before[part] = np.random.default_rng(1).integers(0, 2, before[part].shape)
    world.set_field(name, np.asfortranarray(before[part], np.int16), region)
    assert np.allclose(world.field(name), before, atol=1e-5)
    assert all(value == 0 for key, value in world.advance(3).statistics.items() if "ledger_error" in key)


@pytest.mark.parametrize("preset", ["living", "evolving"])
def test_every_desert_field_has_regions(preset):
    world = small(Desert, preset=preset).advance(9)
    for name in world.fields:
        assert np.array_equal(world.field(name, (5, 2, 19, 3)), world.field(name)[2:5, 5:24]), name
    world.set_field("water", 5.5 if preset == "living" else 9)
    assert world.probe(3, 3)["water"] == pytest.approx(5.5 if preset == "living" else 9, abs=1e-3)
    world.set_field("water", 0.3)
    assert np.all(world.field("water") == round(float(np.float32(0.3)) * 2 ** 20) / 2 ** 20)
    assert world.statistics["ledger_error.water"] == 0


@each_world
def test_wrong_arrays_change_nothing(kind, name):
    world = small(kind)
    before, good = world.checksum, np.zeros_like(world.field(name))
    for last in np.nan, np.inf, -1, 1e300:
        values = good.astype(float)
        values.flat[-1] = last
        with pytest.raises(ValueError, match="its range is"):
            world.set_field(name, values)
    for values in good.T, good[0], []:
        with pytest.raises(ValueError, match="shape"):
            world.set_field(name, values)
    for values in good.astype(complex), good.astype(str), None:
        with pytest.raises(TypeError):
            world.set_field(name, values)
    with pytest.raises(ValueError, match="within the world's edges"):
        world.set_field(name, 0, (30, 0, 20, 5))
    assert world.checksum == before


def test_wrong_names_suggest_the_right_ones():
    with pytest.raises(cellarium.SettingError, match='"evaporation"'):
        Desert(evaporaton=0.1)
    with pytest.raises(ValueError, match='did you mean "water"'):
        small(Desert).field("watter")
    with pytest.raises(KeyError, match="did you mean population"):
        Life().statistics["populaton"]
    with pytest.raises(FileNotFoundError):
        cellarium.open("no such file")
    with pytest.raises(MemoryError):
        Desert(width=4096, height=4096, memory=1 << 20)


def test_settings_are_python_values():
    world = Life(rgb=(1, 2, 3), density=0.25, schedule={"step": [2], "rule": ["R2,C2,S3-4,B3"]})
    assert [world.settings[key] for key in ("rgb", "density", "shift_x")] == [(1, 2, 3), 0.25, 0]
    assert world.advance(2).settings["rule"].startswith("R2")
    assert Life.describe()["width"].default == 100
    with pytest.warns(cellarium.CellariumWarning, match="outside"):
        Life().set(width=10)


def test_settings_may_come_from_numpy_and_xarray():
    world = Life(rgb=np.array([1, 2, 3]), colors="rgb", width=np.linspace(10, 20, 3)[1], seed=1e3,
                 density=xarray.DataArray([0.25, 0.75]).min())
    assert [world.settings[key] for key in ("rgb", "width", "seed", "density")] == [(1, 2, 3), 15, 1000, 0.25]
    with pytest.raises(ValueError, match="whole number"):
        Life(width=10.5)
    for cells in np.eye(16), xarray.DataArray(np.eye(16)), xarray.Dataset({"life": (("y", "x"), np.eye(16))}):
        with pytest.raises(TypeError, match="name of its file"):
            Desert(terrain=cells)


@pytest.mark.filterwarnings("ignore:The cells will be stretched")
def test_a_small_power_is_given_off_in_full_or_refused():
    def rise(sink):
        assert sink.advance_until("steady")
        return sink.statistics["maxima.temperature"] - sink.statistics["minima.temperature"]

    size = dict(scene="finned-sink", width=32, height=32, depth=32, fins=3)
    usual = rise(Heat(power=1, **size))
    for power in 0.0072, 0.008, 0.0097:  # About twenty quanta for each cell of the chip.
        for sink in (Heat(power=power, **size), Heat(**size).set(power=power),
                     Heat(power=power, **{**size, "width": 24}).advance(1).set(width=32)):
            assert sink.statistics["power.in"] == pytest.approx(power, 0.01) and not sink.cautions
        assert rise(Heat(power=power, **size)) == pytest.approx(power * usual, 0.01)
    with pytest.raises(ValueError, match="0.001 would be lost in rounding.*the least is 0.0072"):
        Heat(power=0.001, **size)
    ramped = Heat(schedule="step,power\n0,0\n100,0.01\n", ramp=1, **size).advance(100)
    assert ramped.statistics["power.in"] == pytest.approx(0.01, 0.01)
    with pytest.warns(cellarium.CellariumWarning, match="not exact.*1e-05 would be lost in rounding"):
        Heat(schedule="step,power\n0,1\n5,0.00001\n", **size).advance(10)


def test_an_open_world_has_patterns_and_arrays():
    glider = Pattern("bo$2bo$3o!")
    world = Life(glider).advance(2 ** 70)
    assert (world.step, world.population, world.pattern()) == (2 ** 70, 5, glider[2 ** 70])
    world.clear()
    world.set_field("state", [[1, 1, 1]])
    assert world.advance().field("state").tolist() == [[1], [1], [1]]


@each_world
def test_xarray_is_north_up_and_comes_back(kind, name, tmp_path):
    world = small(kind, seed=3).advance(9)
    data = world.to_xarray(name)
    assert np.array_equal(data[name], world.field(name)) and np.array_equal(data.y, -data.row)
    other = small(kind)
    other.set_field(name, data[name].sortby("y").T)
    assert np.allclose(other.field(name), data[name], atol=1e-5)
    data.to_netcdf(tmp_path / "a.nc")
    assert np.allclose(small(kind, initial=tmp_path / "a.nc").field(name), data[name], atol=1e-5)


@each_world
def test_a_netcdf_export_opens_on_a_field_and_comes_back_from_its_map_coordinates(kind, name, tmp_path):
    world = small(kind, seed=3).advance(9)
    world.save(tmp_path / "a.nc")
    with xarray.open_dataset(tmp_path / "a.nc") as run:
        first = min(set(run.variables) - set(run.dims))  # ParaView takes this one's dimensions.
        assert run[first].dims[-2:] == ("y", "x")
        run.swap_dims(y="y_map", x="x_map")[name].sortby("y_map").T.to_netcdf(tmp_path / "b.nc")
    assert np.allclose(small(kind, initial=tmp_path / "b.nc").field(name), world.field(name), atol=1e-5)


@pytest.mark.parametrize("call", [
    lambda: small(Desert).advance(10 ** 9),
    lambda: Life(width=2000, height=2000, rule="B34/S34").advance(10 ** 9),
    lambda: Life(width=2000, height=2000, rule="B34/S34").pattern()[10 ** 9],
    lambda: cellarium.search("a", 10 ** 12),
    lambda: cellarium.sweep(Heat, {"seed": range(9)}, 10 ** 9),
])
def test_long_calls_let_threads_run_and_answer_ctrl_c(call):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    signal.signal(signal.SIGINT, before)


def test_a_busy_world_refuses_other_calls_and_stops_at_a_whole_step():
    world = small(Desert)
    with pytest.raises(RuntimeError, match="in use"):
        world.advance(10 ** 9, progress=lambda done: world.clear())
    assert world.checksum == small(Desert).advance(world.step).checksum


def test_notebooks_get_pictures_and_animations(tmp_path):
    picture = Image.open(io.BytesIO(Pattern("o!")._repr_png_()))
    assert (picture.getpixel((18, 18)), picture.getpixel((0, 0))) == ((0, 0, 0, 255), (255, 255, 255, 255))
    assert Image.open(io.BytesIO(small(Heat)._repr_png_())).size == (512, 512)
    film = Life("bo$2bo$3o!").animate(8, every=2)
    film.save(tmp_path / "a.gif")
    assert Image.open(tmp_path / "a.gif").n_frames == 5 and film._repr_html_().startswith("<img")


def test_show_hands_the_world_to_the_window(tmp_path, monkeypatch):
    program = tmp_path / "cellarium"
    program.write_text(f'#!/bin/sh\n/bin/cp "$1" "{tmp_path}/shown"\necho "$1" >"{tmp_path}/name"\n')
    program.chmod(0o755)
    monkeypatch.setattr("shutil.which", lambda name, path: str(program))
    world = small(Desert).advance(3)
    for name in "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM":
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(cellarium.Error, match="no display"):
        world.show()
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    world.show().wait()
    assert cellarium.open(tmp_path / "shown").checksum == world.checksum
    folder = Path((tmp_path / "name").read_text()).parent
    for _ in range(1000):
        if folder.exists():
            time.sleep(0.01)
    assert not folder.exists()


def test_an_animation_is_saved_only_as_a_gif(tmp_path):
    with pytest.raises(ValueError, match="gif"):
        small(Desert).animate(2).save(tmp_path / "a.mp4")
    assert not (tmp_path / "a.mp4").exists()


def test_everything_public_has_a_docstring():
    things = [getattr(cellarium, name) for name in cellarium.__all__ if name != "__version__"]
    things += [getattr(kind, name) for kind in things if inspect.isclass(kind) for name in vars(kind)
               if name[0] != "_" and name != "kind"]
    assert [thing for thing in things if not thing.__doc__] == []


@pytest.mark.parametrize("rule, states", [("B3/S23", 2), ("/2/3", 3), ("LifeHistory", 7), ("/2/256", 256)])
@pytest.mark.parametrize("x, y, width, height", [(-70, -3, 131, 67), (0, 64, 128, 2), (-9000, 5, 17000, 3)])
def test_life_takes_and_gives_arrays_of_any_type_and_place(rule, states, x, y, width, height):
    array = np.random.default_rng(states).integers(0, states, (height, width))
    array[:, 70:140] = 0
    array[1] &= 1
    listed = np.array([(x + i, y + j, array[j, i]) for j, i in np.argwhere(array)])
    for dtype in np.uint8, np.float32, np.int64, *[bool] * (states == 2):
        pattern = Pattern.from_array(array.astype(dtype), rule, (x, y))
        assert np.array_equal(pattern.cells(), listed[:, :3 if states > 2 else 2])
        assert pattern == Pattern.from_cells(listed[::-1], rule) != Pattern.from_cells(listed[1:], rule)
        assert np.array_equal(pattern.to_array((x - 1, y - 70, width + 1, height + 70))[70:, 1:], array)
        world = Life(Pattern("o!", rule)(x + 80, y))
        world.set_field("state", array.astype(dtype), (x, y, width, height))
        assert world.pattern() == pattern
        assert np.array_equal(world.field("state", (x, y, width, height)), array)
    if states < 256:
        array[-1, -1] = states
        with pytest.raises(ValueError, match=f"x = {x + width - 1}, y = {y + height - 1}"):
            Pattern.from_array(array.astype(np.uint8), rule, (x, y))
        with pytest.raises(ValueError, match=f"x = {x + width - 1}, y = {y + height - 1}"):
            world.set_field("state", array.astype(np.uint8), (x, y, width, height))
        assert world.pattern() == pattern


def test_a_netcdf_export_keeps_a_patterns_story(tmp_path):
    (tmp_path / "a.rle").write_text("#N Row\n#O Zoë\n#C It blinks.\nx = 3, y = 1, rule = B3/S23:T8,8\n3o!\n")
    cellarium.open(tmp_path / "a.rle").save(tmp_path / "a.nc")
    with xarray.open_dataset(tmp_path / "a.nc") as run:
        assert (run.title, run.author, run.comment) == ("Row", "Zoë", "It blinks.")


def test_broken_icons_are_told_of_when_a_pattern_is_opened(tmp_path):
    (tmp_path / "a.rle").write_text(
        'x = 1, y = 1, rule = Still\nB!\n@RULE Still\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n'
        'symmetries:none\n@COLORS\n1 255 0 0\n@ICONS\nXPM\n"1 1 1 1"\n". c None"\n"."\n')
    with pytest.warns(cellarium.CellariumWarning, match="icons are not shown. Still.rule:11: a colour"):
        assert cellarium.open(tmp_path / "a.rle").population == 1


def test_life_repeats_and_moves_a_region():
    glider = cellarium.Pattern("bo$2bo$3o!")
    box = (*glider.bounds[:2], 5, 4)
    world = cellarium.Life(glider | glider(-9, 0))
    world.repeat(box, 7, 3)
    expected = glider(-9, 0)
    for column in range(7):
        for row in range(3):
            expected |= glider(5 * column, 4 * row)
    assert world.pattern() == expected
    world.move(expected.bounds, 2 ** 70, -1)
    assert world.pattern() == expected(2 ** 70, -1)

    world = cellarium.Life(glider, engine="hashlife")
    world.repeat(box, 2 ** 40 + 1, 3 ** 20)
    assert world.population == 5 * (2 ** 40 + 1) * 3 ** 20

    world = cellarium.Life(topology="closed", width=10, height=10, density=1)
    with pytest.warns(cellarium.CellariumWarning, match="no place for 20 of"):
        world.repeat((-5, -5, 4, 10), 3, 1)
    with pytest.raises(cellarium.Error, match="edges"):
        world.move(world.edges, 1, 0)
    with pytest.raises(cellarium.SettingError, match="at least one"):
        world.repeat(box, 0, 1)
