"""The desert from close up and tilted, through Python and the command line."""

import os
import subprocess

import numpy as np
import pytest
from PIL import Image

import cellarium

FLAGS = ["--width=48", "--height=40", "--relief=40", "--sowing=0.3"]


def desert():
    return cellarium.Desert(width=48, height=40, relief=40, sowing=0.3)


def run_desert(*flags):
    return subprocess.run([os.environ["CELLARIUM_CLI"], "desert", *FLAGS, *map(str, flags)],
                          capture_output=True, text=True)


def pixels_of(image):
    return np.asarray(image.convert("RGB")).astype(int)


def test_python_and_the_command_line_tilt_the_land_alike(tmp_path):
    run_desert("--steps=0", "--projection=tilted", "--yaw=-70", "--pitch=50", "--fit=320",
               "--area=4,4,30,20", "--out", tmp_path / "land.png").check_returncode()
    image = desert().image(320, (4, 4, 30, 20), projection="tilted", yaw=-70, pitch=50)
    assert image.size == (320, 200)
    assert np.array_equal(pixels_of(image), pixels_of(Image.open(tmp_path / "land.png")))


def test_python_hides_layers_as_the_command_line_does(tmp_path):
    run_desert("--steps=0", "--scale=4", "--hide=texture", "--hide=clouds",
               "--out", tmp_path / "theirs.png").check_returncode()
    expected = pixels_of(Image.open(tmp_path / "theirs.png"))
    desert().save(tmp_path / "ours.png", scale=4, hide=["texture", "clouds"])
    assert np.array_equal(pixels_of(Image.open(tmp_path / "ours.png")), expected)
    assert not np.array_equal(pixels_of(desert().image(192, hide="texture")), pixels_of(desert().image(192)))
    assert pixels_of(cellarium.Life(density=0).image(100, show="dark")).max() < 128
    with pytest.raises(cellarium.SettingError, match="clouds"):
        desert().image(hide="fog")


def test_a_film_turns_evenly(tmp_path):
    run_desert("--steps=4", "--every=1", "--projection=tilted", "--yaw=0", "--turn=360", "--fit=160",
               "--out", tmp_path / "round.gif").check_returncode()
    film, world = Image.open(tmp_path / "round.gif"), desert()
    for frame in range(4):
        film.seek(frame)
        errors = [np.abs(pixels_of(world.image(160, projection="tilted", yaw=yaw)) - pixels_of(film)).mean()
                  for yaw in (0, 90, 180, 270)]
        assert np.argmin(errors) == frame and min(errors) < 4
        world.advance()


def test_a_large_scale_gives_squares_only_without_texture(tmp_path):
    def has_squares(*flags):
        run_desert("--steps=0", "--scale=8", *flags, "--out", tmp_path / "land.png").check_returncode()
        pixels = pixels_of(Image.open(tmp_path / "land.png"))
        assert pixels.shape == (320, 384, 3)
        return np.array_equal(pixels[::8, ::8], pixels[5::8, 6::8])

    assert not has_squares()
    assert has_squares("--hide=texture") and has_squares("--view=water")


def test_what_cannot_be_tilted_is_refused(tmp_path):
    refused = run_desert("--steps=1e9", "--projection=tilted", "--pitch=3", "--out", tmp_path / "land.png")
    assert refused.returncode != 0 and "from 9 to 90" in refused.stderr
    with pytest.raises(cellarium.SettingError, match="yaw must be from -360 to 360"):
        desert().image(projection="tilted", yaw=float("nan"))
    with pytest.raises(cellarium.SettingError, match="no land to tilt"):
        cellarium.Heat(width=16, height=16, depth=16).image(projection="tilted")
