"""What holds for a labelled table in either format."""

import errno
import json
import os

import numpy as np
import pytest
import xlsxwriter
from support.exporting import export, labelled_from
from support.models import explanation_of, rows_of
from support.tables import DATA, read, write_csv

from core import UserError
from core.export import delimited, xlsx
from core.export.labelled_files import check_target, write_labelled

#: For each awkward file, the text that some of its columns must have.
TEXTS = json.loads((DATA / "import" / "expected_text.json").read_text("utf-8"))


@pytest.fixture
def source(tmp_path):
    return write_csv(tmp_path / "in.csv", [["x", "y"], [1.5, 2], [3.5, 7], [9.5, 4]])


def exported_and_read_back(name, target):
    export(DATA / "import" / name, target)
    return read(DATA / "import" / name), read(target)


def assert_same_numbers(column, written):
    known = ~np.isnan(column.values)
    np.testing.assert_allclose(written.values[known], column.values[known], rtol=1e-15)


@pytest.mark.parametrize("name", TEXTS)
def test_csv_keeps_every_cell_s_text(tmp_path, name):
    original, back = exported_and_read_back(name, tmp_path / "out.csv")

    assert list(back.named) == [*original.named, "Cluster", "Cluster name", "Confidence"]
    for column in original.columns:
        written = back.named[column.name]
        assert written.cells.to_pylist() == TEXTS[name].get(column.name, column.cells.to_pylist())
        if column.values is not None:
            assert_same_numbers(column, written)


@pytest.mark.parametrize("name", TEXTS)
def test_a_workbook_keeps_every_number_and_every_text(tmp_path, name):
    original, back = exported_and_read_back(name, tmp_path / "out.xlsx")

    assert list(back.named) == [*original.named, "Cluster", "Cluster name", "Confidence"]
    for column in original.columns:
        written = back.named[column.name]
        if column.values is not None:
            assert_same_numbers(column, written)
        elif column.name in TEXTS[name]:
            assert written.cells.to_pylist() == TEXTS[name][column.name]


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.csv", b"\xef\xbb\xbfx,y"), ("a.txt", b"\xef\xbb\xbfx,y"), ("a.TSV", b"\xef\xbb\xbfx\ty"), ("a.XLSX", b"PK")],
)
def test_the_end_of_the_name_chooses_the_format(source, tmp_path, name, start):
    export(source, tmp_path / name)

    assert (tmp_path / name).read_bytes().startswith(start)


def test_any_other_format_is_refused(source, tmp_path):
    with pytest.raises(UserError, match="Labelled rows are written as CSV or XLSX"):
        export(source, tmp_path / "out.xls")


def test_the_source_is_never_overwritten(source, tmp_path):
    with pytest.raises(UserError, match="the table came from"):
        export(source, tmp_path / "." / "in.csv")


def test_a_table_that_just_fits_a_sheet_is_accepted(source, tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MOST_ROWS", 3)

    assert export(source, tmp_path / "out.xlsx") == []


def test_a_table_too_long_for_a_sheet_is_refused_before_any_work_but_can_be_csv(source, tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MOST_ROWS", 2)

    with pytest.raises(UserError, match="A sheet holds 2 rows and the table has 3: export it as CSV"):
        check_target(tmp_path / "out.xlsx", read(source))
    assert export(source, tmp_path / "out.csv") == []


@pytest.fixture(params=[".csv", ".xlsx"])
def precious(request, tmp_path):
    """A file that is to be replaced, alone in its folder."""
    target = tmp_path / "folder" / f"out{request.param}"
    target.parent.mkdir()
    target.write_text("precious")
    return target


def test_progress_rises_from_nothing_and_never_passes_the_end(precious, monkeypatch):
    monkeypatch.setattr(delimited, "CHUNK_CELLS", 1)
    monkeypatch.setattr(delimited, "FEWEST_CHUNK_ROWS", 1)
    monkeypatch.setattr(xlsx, "CHUNK_CELLS", 100)
    labelled = explanation_of(rows_of(x=range(600))).labelled

    fractions = [progress.fraction for progress in write_labelled(labelled, precious)]

    assert fractions == sorted(fractions)
    assert fractions[0] == 0
    assert 0.5 < fractions[-1] <= 1


def test_a_disk_that_fills_while_a_workbook_is_packed_is_named_as_the_cause(source, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(xlsxwriter.Workbook, "_store_workbook", refuse)

    with pytest.raises(UserError, match="disk is full"):
        export(source, tmp_path / "out.xlsx")


def test_a_cancelled_write_leaves_what_was_there(source, precious):
    task = write_labelled(labelled_from(source), precious)

    next(task)
    task.close()

    assert list(precious.parent.iterdir()) == [precious]
    assert precious.read_text() == "precious"


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "open in another program or read-only")]
)
def test_a_failed_write_says_why_and_leaves_what_was_there(source, precious, monkeypatch, code, cause):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", refuse)

    with pytest.raises(UserError, match=cause):
        export(source, precious)

    assert list(precious.parent.iterdir()) == [precious]
    assert precious.read_text() == "precious"
