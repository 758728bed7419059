"""Maps keep their way up and their place, between worlds, files, xarray and GDAL."""
import http.server
import os
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import xarray

import cellarium
from cellarium import Desert, Heat, Life, Pattern

# North at the top, and no two cells alike.
LAND = np.arange(18 * 16, dtype=np.float32).reshape(18, 16) / 2
NORTHINGS = 5_000_000 - 25.0 * np.arange(18)
EASTINGS = 400_000 + 25.0 * np.arange(16)
UPRIGHT = xarray.DataArray(LAND, {"y": NORTHINGS, "x": EASTINGS}, ("y", "x"), "elevation")
RELEASE = Path(__file__).parent / "release"  # Written by Cellarium 0.2.


def command_line(*arguments):
    words = [os.environ["CELLARIUM_CLI"], *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True)


@pytest.mark.parametrize("array", [
    UPRIGHT,
    UPRIGHT.sortby("y"),
    UPRIGHT.sortby("x", ascending=False).T,
    UPRIGHT.drop_vars(["x", "y"]).rename(y="first", x="second"),
    UPRIGHT.assign_coords(y=np.arange(18)[::-1]).sortby("y"),
    UPRIGHT.assign_coords(y=("y", np.arange(3, 21), {"positive": "down"})),
    UPRIGHT.assign_coords(y=NORTHINGS / 1e6, x=EASTINGS / 1e6).rename(y="lat", x="lon").sortby("lat").T,
    UPRIGHT.assign_coords(y=("y", NORTHINGS, {"axis": "Y"})).rename(y="j", x="i").sortby("j").T,
    UPRIGHT.expand_dims("time", 2),
    (-UPRIGHT).assign_attrs(positive="down"),
])
def test_terrain_initial_and_set_field_agree_on_which_way_is_up(array, tmp_path):
    array.to_netcdf(tmp_path / "a.nc")
    land = Desert(terrain=tmp_path / "a.nc", resample=0, relief=100)
    assert np.allclose(land.field("real_height"), LAND, atol=1e-3)
    assert np.array_equal(Desert(width=16, height=18, initial=tmp_path / "a.nc").field("elevation"), LAND)
    world = Desert(width=16, height=18)
    world.set_field("elevation", array)
    assert np.array_equal(world.field("elevation"), LAND)


@pytest.mark.parametrize("array, cause", [
    (UPRIGHT.roll(x=3, roll_coords=True), "neither rises nor falls"),
    (UPRIGHT.assign_attrs(missing_value=np.float32(7)), "missing"),
])
def test_a_shuffled_coordinate_and_a_missing_value_are_refused(array, cause, tmp_path):
    array.to_netcdf(tmp_path / "a.nc", encoding={"elevation": {"_FillValue": None}})
    with pytest.raises(ValueError, match=cause):
        Desert(width=16, height=18, initial=tmp_path / "a.nc")
    with pytest.raises(ValueError, match=cause):
        Desert(width=16, height=18).set_field("elevation", array)


@pytest.mark.parametrize("kind, name", [(Life, "state"), (Desert, "elevation"), (Heat, "temperature")])
def test_an_export_has_the_coordinates_of_to_xarray_and_can_be_cropped(kind, name, tmp_path):
    more = {"depth": 4, "noise": 0.1} if kind is Heat else {}
    world = kind(width=20, height=24, **more)
    world.save(tmp_path / "a.nc")
    with xarray.open_dataset(tmp_path / "a.nc") as run:
        difference = run[name] - world.to_xarray()[name]
        assert difference.size == world.field(name).size and not difference.any()
        run[name].isel(x=slice(1, 17), y=slice(3, 21)).to_netcdf(tmp_path / "b.nc")
    part = kind(width=16, height=18, initial=tmp_path / "b.nc", **more)
    assert np.allclose(part.field(name), world.field(name)[..., 3:21, 1:17], atol=1e-5)


def test_exports_of_the_first_release_are_upright():
    cells = [[1, 1, 0, 0, 1], [1, 0, 0, 0, 1]]
    assert Life(width=5, height=4, initial=RELEASE / "life.nc").field("state")[:2].tolist() == cells
    heat = Heat(width=4, height=5, depth=4, initial=RELEASE / "heat.nc")
    assert heat.probe(1, 0, 2)["temperature"] == pytest.approx(0.200071, abs=1e-6)
    with xarray.open_dataset(RELEASE / "heat.nc") as run:
        assert np.array_equal(heat.field("temperature"), run.temperature[0])
        heat.set_field("temperature", run.temperature / 2)
    assert heat.probe(1, 0, 2)["temperature"] == pytest.approx(0.100036, abs=1e-5)


def test_rioxarray_places_an_export_and_to_xarray(tmp_path):
    rioxarray = pytest.importorskip("rioxarray")
    UPRIGHT.rio.write_crs("EPSG:32633").rio.to_raster(tmp_path / "land.tif")
    world = Desert(terrain=tmp_path / "land.tif")
    world.save(tmp_path / "a.nc")
    with xarray.open_dataset(tmp_path / "a.nc") as run:
        run.real_height[2:, 1:].to_netcdf(tmp_path / "part.nc")
        part = rioxarray.open_rasterio(f"NETCDF:{tmp_path}/part.nc:real_height")
        for heights in run.real_height, world.to_xarray().real_height, part:
            assert heights.rio.crs.to_epsg() == 32633
            column, row = ~heights.rio.transform() * (EASTINGS[3], NORTHINGS[5])
            assert heights.squeeze()[int(row), int(column)] == pytest.approx(LAND[5, 3], abs=1e-3)
    assert Desert(terrain=tmp_path / "a.nc").probe(3, 5)["northing"] == NORTHINGS[5]


def test_a_grid_mapping_without_wkt_gives_the_coordinate_system(tmp_path):
    mapping = {"grid_mapping_name": "lambert_azimuthal_equal_area", "longitude_of_projection_origin": 10,
               "latitude_of_projection_origin": 52, "false_easting": 400_000, "false_northing": 5_000_000}
    data = UPRIGHT.assign_attrs(grid_mapping="crs").to_dataset().assign(crs=((), 0, mapping))
    data.to_netcdf(tmp_path / "a.nc")
    assert "Azimuthal" in Desert(terrain=tmp_path / "a.nc").to_xarray().crs_wkt


def test_a_classic_netcdf_file_that_is_cut_short_is_refused(tmp_path):
    UPRIGHT.drop_vars(["x", "y"]).to_netcdf(tmp_path / "a.nc", format="NETCDF3_CLASSIC")
    assert np.array_equal(Desert(width=16, height=18, initial=tmp_path / "a.nc").field("elevation"), LAND)
    os.truncate(tmp_path / "a.nc", 900)
    with pytest.raises(ValueError, match="cut short"):
        Desert(width=16, height=18, initial=tmp_path / "a.nc")


def test_an_open_world_takes_its_own_field_back_where_it_was():
    glider = Pattern("bo$2bo$3o!")
    world = Life(glider).advance(40)
    world.set_field("state", world.field("state"))
    assert world.pattern() == glider[40]
    labelled = world.to_xarray().state
    world.clear()
    world.set_field("state", labelled.sortby("y"))
    assert world.pattern() == glider[40]


def test_fields_that_a_schedule_changes_are_recorded_over_time(tmp_path):
    def recorded(table, *more):
        (tmp_path / "plan.csv").write_text(table)
        result = command_line("desert", "--width", 16, "--height", 16, "--schedule", tmp_path / "plan.csv",
                              "--steps", 10, "--out", tmp_path / "a.nc", *more)
        assert result.returncode == 0, result.stderr
        return xarray.load_dataset(tmp_path / "a.nc")

    run = recorded("step,relief,rain\n5,7,0.001\n")
    assert np.array_equal(run.elevation[-1], Desert(width=16, height=16, relief=7).field("elevation"))
    run = recorded("step,clay-retention\n0,0.9\n20,0.1\n", "--ramp", 5)
    assert run.retention[-1].max() < run.retention[0].max() and run.elevation.dims == ("y", "x")
    assert recorded("step,rain,width\n5,0.001,\n11,,32\n").retention.dims == ("y", "x")


@pytest.mark.parametrize("world, change, cause", [
    ("desert", "width\n5,32", "another size"),
    ("desert", "preset\n5,evolving", "other fields"),
    ("life", "rule\n5,345/2/4", "other states"),
])
def test_a_schedule_that_a_recording_cannot_follow_is_refused_beforehand(world, change, cause, tmp_path):
    (tmp_path / "plan.csv").write_text("step," + change)
    result = command_line(world, "--width", 16, "--height", 16, "--schedule", tmp_path / "plan.csv",
                          "--steps", 10, "--out", tmp_path / "a.nc")
    assert result.returncode == 2 and cause in result.stderr
    assert [each.name for each in tmp_path.iterdir()] == ["plan.csv"]


def test_a_recording_that_runs_out_of_room_keeps_its_samples_and_an_older_file(tmp_path):
    run = 'ulimit -f 2000; "$CELLARIUM_CLI" desert --width 32 --height 32 --steps 500 --every 1 --out a.nc'
    for name in "a.nc", "a.partial.nc":
        result = subprocess.run(run, shell=True, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 1 and f"{name}\n" in result.stderr
        kept = xarray.load_dataset(tmp_path / name)
        last = int(kept.step[-1])
        assert last > 5
        assert np.array_equal(kept.water[-1], Desert(width=32, height=32).advance(last).field("water"))


@pytest.fixture
def server(monkeypatch):
    """The address of a server on this machine, and the requests that it has had."""
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as own:
        threading.Thread(target=own.serve_forever, args=(0.01,)).start()
        yield f"/vsicurl/http://127.0.0.1:{own.server_port}", requests
        own.shutdown()


@pytest.mark.parametrize("name, driver", [("a.tif", "GTiff"), ("a.bil", "EHdr"), ("a.img", "HFA")])
def test_no_file_beside_a_map_leads_to_the_network(name, driver, server, tmp_path):
    rasterio = pytest.importorskip("rasterio")  # It registers every driver of GDAL.
    address, requests = server
    path = tmp_path / name
    place = rasterio.Affine.scale(25, -25)
    with rasterio.open(path, "w", driver, 16, 18, 1, dtype="float32", transform=place) as file:
        file.write(LAND, 1)
    virtual = f"""<VRTDataset rasterXSize="16" rasterYSize="18">
        <Metadata><MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata><VRTRasterBand dataType="Byte" band="1">
        <SimpleSource><SourceFilename>{address}/{name}</SourceFilename></SimpleSource>
        </VRTRasterBand></VRTDataset>"""
    for ending in ".msk", ".MSK", ".ovr", ".aux":
        Path(f"{path}{ending}").write_text(virtual)
    assert np.allclose(Desert(terrain=path).field("real_height"), LAND, atol=1e-3)
    Path(f"{path}.aux.xml").write_text(f"""<PAMDataset><SRS>{address.removeprefix("/vsicurl/")}/system</SRS>
        <Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">{address}/overview</MDI></Metadata>
        </PAMDataset>""")
    with pytest.raises(cellarium.Error, match="OVERVIEW_FILE"):
        Desert(terrain=path)
    assert not requests

    with pytest.raises(rasterio.RasterioIOError), rasterio.open(path) as file:  # GDAL alone does follow it.
        file.read_masks(1)
    assert requests


def test_a_black_and_white_picture_gives_states_0_and_1():
    white = np.array([[255, 0]], np.uint8).view(bool)  # As Pillow makes them.
    assert cellarium.Pattern.from_array(white, "23/3/256").to_array().tolist() == [[1]]
    life = cellarium.Life(width=2, height=1)
    life.set_field("state", white)
    assert life.field("state").tolist() == [[1, 0]]


def test_another_thread_may_use_netcdf4_meanwhile(tmp_path):
    script = """
import concurrent.futures, netCDF4, cellarium
life = cellarium.Life(width=8, height=8)
life.save("ours.nc")
netCDF4.Dataset("theirs.nc", "w", format="NETCDF3_CLASSIC").close()
def read():
    return {cellarium.Life(width=8, height=8, initial="ours.nc").checksum for _ in range(300)}
with concurrent.futures.ThreadPoolExecutor() as pool:
    reading = pool.submit(read)
    while not reading.done():
        netCDF4.Dataset("theirs.nc").close()
assert reading.result() == {life.checksum}
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
