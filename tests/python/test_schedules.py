import numpy as np
import pandas
import pytest

import cellarium

STANDARD = "step,rain,wind\n0,0.002,0.1\n10,,0.3\n1000,0.004,\n"


def read(schedule):
    return cellarium.Desert(width=16, height=16, schedule=schedule).settings["schedule"]


def test_tables_from_pandas_and_numpy_may_have_gaps(tmp_path):
    table = pandas.DataFrame({"step": [0, 10, 1000], "rain": [0.002, None, 0.004], "wind": [0.1, 0.3, None]})
    np.savetxt(tmp_path / "plan.csv", table.to_numpy(), delimiter=",", header="step,rain,wind")
    for each in table, table.convert_dtypes(), table.set_index("step"), table[::-1], tmp_path / "plan.csv":
        assert read(each) == STANDARD


@pytest.mark.parametrize("text", [
    '"step","rain","wind"\n0,0.002,0.1\n10,NA,0.3\n1000,0.004,#N/A\n',
    "step;rain;wind\n0,00;0,002;0,1\n10,00;;0,3\n1000,00;0,004\n",
    "step\train\twind\n0.000\t0.002\t0.1\n10.000\t\t0.3\n1000.000\t0.004\n",
    "# step, then the weather\nnotes,step,rain,wind\nstart,0,0.002,0.1\n#2,10,,0.3\n# dry\n,1000,0.004\n",
    "Date,step,rain,wind\n2021-03-01,0,0.002,0.1\n2021-03-02,10,,0.3\n2021-03-09,1000,0.004\n",
    "step,rain,wind\n0,0.002,0.1\n#5,0.009\n10,,0.3\n20\n1000,0.004\n"])
def test_sheets_are_read_as_people_save_them(text):
    assert read(text) == STANDARD


@pytest.mark.parametrize("text", ['step,power\n0,"1,250"\n', "step;power\n0;0,5\n9;1.250\n"])
def test_a_value_that_may_be_a_thousand_times_larger_is_refused(text):
    with pytest.raises(cellarium.SettingError, match="decimals or thousands"):
        cellarium.Heat(schedule=text)


@pytest.mark.parametrize("text, words", [
    ("step\train\n0\t0,002\n1.000\t0,0005\n", "line 3 .* thousands"),
    ("step;rain\n10,000;0,002\n", "line 2 .* thousands"),
    ("step;day\n1.500;200\n", "line 2 .* thousands"),
    ("step,rain,station\n0,0,a\n", "headed notes"),
    ("step,rain\n" + "".join(f"2^{4000 + n % 90},0\n" for n in range(4000)), "at most 4 MB")],
    ids=range(5))
def test_doubtful_sheets_are_refused(text, words):
    with pytest.raises(cellarium.SettingError, match=words):
        read(text)


def test_a_scenario_written_after_a_schedule_has_acted_gives_the_same_run(tmp_path):
    schedule = {"step": [3, 6], "rain": [0.001, 0.01]}
    desert = cellarium.Desert(width=16, height=16, rain=0.003, schedule=schedule).advance(4)
    desert.save(tmp_path / "midway.cellarium")
    desert = cellarium.open(tmp_path / "midway.cellarium").advance(5)
    with pytest.warns(cellarium.CellariumWarning, match="not the cells"):
        desert.save(tmp_path / "again.toml")
    again = cellarium.open(tmp_path / "again.toml")
    assert again.settings["rain"] == 0.003
    assert again.advance(9).checksum == desert.checksum


def test_a_dataset_is_a_table_too():
    table = pandas.DataFrame({"step": [0, 10, 1000], "rain": [0.002, None, 0.004], "wind": [0.1, 0.3, None]})
    data = table.set_index("step").to_xarray()
    assert read(data) == read({name: data[name] for name in table}) == STANDARD


@pytest.mark.parametrize("column", [[0.002], 0.002, "12"])
def test_columns_must_be_lists_of_one_length(column):
    with pytest.raises(cellarium.SettingError, match="for each step"):
        read({"step": [0, 10], "rain": column})
