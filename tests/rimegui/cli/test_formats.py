"""Exports, projects and Apply, from each format that is not a spreadsheet's own."""

import datetime
import json
from importlib.resources import files

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.tables import read, read_csv

from core.base.tasks import finish
from core.project.loading import open_project

FOLDER = files("resources") / "formats"
#: The same eight shops in each: four small ones, and then four large.
SHOPS = sorted(path.name for path in FOLDER.iterdir() if path.name.startswith("shops."))
OPENED = datetime.datetime(2020, 1, 31)


def first_row(path):
    return list(openpyxl.load_workbook(path).active.values)[1]


@pytest.mark.parametrize("name", SHOPS)
def test_a_table_is_labelled_and_saved_and_its_model_labels_another_format(command, tmp_path, name):
    project = tmp_path / "shops.rime"

    command("run", FOLDER / name, "-k", 2, "--out", tmp_path / "run.csv", "--save", project)
    command("apply", project, FOLDER / "shops.dta", "--out", tmp_path / "other.csv")
    command("apply", project, FOLDER / name, "--out", tmp_path / "own.xlsx")

    header, *rows = read_csv(tmp_path / "run.csv", delimiter="\t" if name.endswith(".tab") else ",")
    clusters = [row[4] for row in rows]
    assert header[:5] == ["Town", "Opened", "Visitors", "Sales", "Cluster"]
    assert rows[0][:4] == ["Leeds", "2020-01-31", "120", "1500.5"]
    assert "".join(clusters) in ("11112222", "22221111")
    assert [row[4] for row in read_csv(tmp_path / "other.csv")[1:]] == clusters
    opened = OPENED if name.endswith((".dta", ".sas7bdat", ".xpt")) else "2020-01-31"
    assert first_row(tmp_path / "own.xlsx")[:4] == ("Leeds", opened, 120, 1500.5)
    assert finish(open_project(project)).table.reads_as(read(FOLDER / name))


def test_json_s_types_survive_in_a_workbook(command, tmp_path):
    records = [{"id": 10**17 + n, "zip": "01234", "open": True, "tags": ["a"], "x": n * n + 0.5} for n in range(8)]
    (tmp_path / "a.json").write_text(json.dumps(records))

    command("run", tmp_path / "a.json", "-k", 2, "--out", tmp_path / "a.xlsx")

    assert first_row(tmp_path / "a.xlsx")[:5] == ("100000000000000000", "01234", True, '["a"]', 0.5)


def test_what_a_workbook_cannot_hold_is_exported_as_text(command, tmp_path):
    columns = {
        "far": pa.array([100 * 146_097] * 8, pa.date32()),
        "long": pa.array([2**62] * 8, pa.duration("s")),
        "bytes": [b"\x00\xff"] * 8,
        "x": [n * n + 0.5 for n in range(8)],
    }
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")

    command("run", tmp_path / "a.parquet", "-k", 2, "--out", tmp_path / "a.xlsx")

    assert first_row(tmp_path / "a.xlsx")[:4] == ("41970-01-01", "4611686018427387904 s", "0x00ff", 0.5)
