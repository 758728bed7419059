import os
import pickle
import runpy
import signal
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest
from distributed import Client, LocalCluster, SchedulerPlugin

import cellarium
from cellarium import Desert, Life, search, sweep

DOCS = Path(__file__).parents[2] / "docs"


def test_a_sweep_holds_each_run():
    study = sweep(Desert, {"rain": [0.001, 0.003], "seed": range(3)}, 25, every=10, fields="water",
                  width=32, height=16)
    assert study.water.dims == ("rain", "seed", "step", "y", "x") and list(study.step) == [0, 10, 20, 25]
    alone = Desert(width=32, height=16, rain=0.003, seed=1).advance(20)
    run = study.sel(rain=0.003, seed=1, step=20)
    assert run.checksum == alone.checksum and run.means_water == alone.statistics["means.water"]


def test_a_sweep_stops_each_run_at_its_own_step():
    study = sweep(Life, {"pattern": ["b2o$2o$bo!", "6bo$2o$bo3b3o!"]}, 1000, until="steady")
    assert list(study.step) == [1000, 130] and list(study.reached) == [False, True]


def test_a_search_is_the_same_on_an_executor():
    local = search("benchseed", 4500)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        spread = search("benchseed", 4500, executor=pool)
    assert spread == local == pickle.loads(pickle.dumps(local)) and spread.samples == local.samples
    assert search("benchseed", 1, first=3) == {"xp2_7": 7, "xs4_33": 7} == local.soup(3).census()
    with pytest.raises(cellarium.Error, match="twice"):
        local + local


@pytest.mark.parametrize("study", [
    lambda executor: sweep(Desert, {"seed": range(12)}, 1500, fields="life", executor=executor, width=128,
                           height=128).to_dict(),
    lambda executor: (lambda census: (dict(census), census.samples, census.longest))(
        search("dask", 40_000, executor=executor)),
])
def test_a_cluster_that_loses_a_worker_gives_the_serial_result(study):
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0",
                      worker_dashboard_address="127.0.0.1:0") as cluster, Client(cluster) as client:
        processes = client.run(os.getpid)
        killed = []

        class KillTheFirstToFinishAJob(SchedulerPlugin):
            def transition(self, key, start, finish, *args, worker=None, **kwargs):
                if finish == "memory" and not killed:
                    killed.append(worker)
                    os.kill(processes[worker], signal.SIGKILL)

        cluster.scheduler.add_plugin(KillTheFirstToFinishAJob())
        spread = study(client)
        assert killed
    assert spread == study(None)


def example(name, capsys, monkeypatch, folder):
    file = DOCS / "python" / f"{name}.py"
    assert file.read_text() in (DOCS / "python.md").read_text()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("MPLBACKEND", "agg")
    runpy.run_path(str(file))
    return [line.split() for line in capsys.readouterr().out.splitlines()]


def test_the_collision_search_finds_known_syntheses(capsys, monkeypatch, tmp_path):
    names = {line[1] for line in example("collisions", capsys, monkeypatch, tmp_path)}
    assert {"block", "beehive", "blinker", "pond", "eater"} <= names


def test_the_synthesis_comes_from_afar_and_makes_its_still_life(capsys, monkeypatch, tmp_path):
    def step(cells):
        counts = Counter((x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1))
        return {cell for cell, count in counts.items() if count == 3 or count == 4 and cell in cells}

    def cells_of(*patterns):
        return {(x, y) for pattern in patterns for x, y in pattern.cells().tolist()}

    start = cellarium.Pattern("\n".join(map(" ".join, example("synthesis", capsys, monkeypatch, tmp_path))))
    gliders = start.components()
    assert [each.apgcode for each in gliders] == ["xq4_153"] * 3
    cells = cells_of(*(each[-400] for each in gliders))
    for generation in range(-400, 256):
        assert generation > 0 or cells == cells_of(*(each[generation] for each in gliders))
        cells = step(cells)
    assert cellarium.Pattern.from_cells(list(cells)).identify().name == "long boat" and step(cells) == cells


def test_the_tipping_point_has_its_loop(capsys, monkeypatch, tmp_path):
    (_, drying), (_, wetting) = example("tipping_point", capsys, monkeypatch, tmp_path)
    assert float(drying) > float(wetting) + 0.2 and (tmp_path / "tipping_point.png").exists()


def test_more_fins_keep_the_chip_cooler(capsys, monkeypatch, tmp_path):
    three, ten = example("heat_sinks", capsys, monkeypatch, tmp_path)
    assert float(ten[2]) < float(three[2])


def test_rietkerks_dryland_has_the_plants_and_cover_of_an_independent_run(capsys, monkeypatch, tmp_path):
    lines = example("rietkerk", capsys, monkeypatch, tmp_path)
    assert [float(line[6]) for line in lines] == pytest.approx([4.6, 8.1, 12.0], abs=0.15)
    assert [float(line[-1]) for line in lines] == pytest.approx([0.31, 0.56, 0.87], abs=0.02)
    assert (tmp_path / "rietkerk.png").exists()
