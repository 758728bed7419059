"""The desert's moving land in files, as other programs read them."""

import os
import subprocess

import numpy as np
import pytest
import xarray as xr
from PIL import Image

import cellarium


@pytest.fixture
def desert():
    world = cellarium.Desert(width=48, height=32, preset="evolving")
    world.advance(200)
    return world


def test_a_geotiff_holds_the_heights_and_loads_as_the_same_land(desert, tmp_path):
    desert.save(tmp_path / "land.tif")
    land = desert.field("elevation")
    assert np.array_equal(np.asarray(Image.open(tmp_path / "land.tif")), land)
    again = cellarium.Desert(terrain=tmp_path / "land.tif")
    assert again.field("elevation") == pytest.approx(land - land.min(), abs=1e-3)


def test_real_terrain_keeps_its_place_its_heights_and_its_outline(tmp_path):
    heights = 900.0 + np.add.outer(np.arange(20) * 7, np.arange(24) * 3)
    heights[:3, :2] = -9999
    header = "ncols 24\nnrows 20\nxllcorner 5000\nyllcorner 7000\ncellsize 30\nNODATA_value -9999"
    np.savetxt(tmp_path / "in.asc", heights, header=header, comments="")
    cellarium.Desert(terrain=tmp_path / "in.asc").save(tmp_path / "out.tif")
    picture = Image.open(tmp_path / "out.tif")
    assert np.asarray(picture) == pytest.approx(np.where(heights < 0, np.nan, heights), abs=1e-3, nan_ok=True)
    assert picture.tag_v2[33550][:2] == (30, 30)  # GeoTIFF's ModelPixelScale
    assert picture.tag_v2[33922][3:5] == (5000, 7600)  # and ModelTiepoint.


@pytest.mark.parametrize("name", ["land.height.png", "land.r16"])
def test_a_height_map_uses_all_sixteen_bits(desert, tmp_path, name):
    land = desert.field("elevation").astype(float)
    with pytest.warns(cellarium.CellariumWarning, match=f"65,535 for {land.max():.7g}"):
        desert.save(tmp_path / name)
    path = tmp_path / name
    levels = np.asarray(Image.open(path)) if path.suffix == ".png" else np.fromfile(path, "<u2")
    assert np.abs(levels.reshape(32, 48) - 65535 * (land - land.min()) / np.ptp(land)).max() <= 0.501
    assert os.listdir(tmp_path) == [name]


@pytest.mark.parametrize("flags, moves", [
    ([], False), (["--preset", "evolving"], True), (["--schedule", "step,erosion\n40,1"], True)])
def test_netcdf_follows_the_elevation_only_where_it_moves(tmp_path, flags, moves):
    subprocess.run([os.environ["CELLARIUM_CLI"], "desert", "--width", "32", "--height", "32",
                    "--steps", "100", "--out", tmp_path / "run.nc", *flags], check=True, capture_output=True)
    with xr.open_dataset(tmp_path / "run.nc") as data:
        assert data.elevation.ndim == (3 if moves else 2)
        assert not moves or (data.elevation[0] != data.elevation[-1]).any()
