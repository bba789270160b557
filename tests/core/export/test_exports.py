"""Labelled tables, SQL and reports."""

import csv
import datetime
import errno
import json
import os
import sqlite3
from dataclasses import replace

import duckdb
import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tables import DATA, findings_of, inspection_of, read, read_csv, said, sample_rows, write_csv

from core import UserError
from core.analysis.findings import PARTS
from core.base.tasks import finish
from core.export import xlsx
from core.export.labelled import label_table
from core.export.labelled_files import write_labelled
from core.export.report import build_report
from core.export.report_files import as_html
from core.export.sql import DIALECTS, as_sql
from core.model.model import model_of
from core.prepare.inspection import inspect_table

TEXTS = json.loads((DATA / "import" / "expected_text.json").read_text("utf-8"))


def labelled_of(path, **changes):
    findings = findings_of(finish(inspect_table(read(path))), **{"k": 2, "params": {"effort": "quick"}, **changes})
    result = findings.result
    return label_table(
        result.table, result.rows, findings.assignment, findings.suggested, result.recipe.preparation.excluded
    )


def export(source, target, **changes):
    return finish(write_labelled(labelled_of(source, **changes), target))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("name", TEXTS)
def test_cell_text_survives(tmp_path, name, suffix):
    export(DATA / "import" / name, tmp_path / f"out{suffix}")
    source, back = read(DATA / "import" / name), read(tmp_path / f"out{suffix}")
    assert list(back.named) == [*source.named, "Cluster", "Cluster name", "Confidence"]
    for column in source.columns:
        if column.values is not None:
            known = ~np.isnan(column.values)
            assert np.allclose(back.named[column.name].values[known], column.values[known], rtol=1e-15)
        if suffix == ".csv" or (column.name in TEXTS[name] and column.values is None):
            assert back.named[column.name].cells.to_pylist() == TEXTS[name].get(column.name, column.cells.to_pylist())


def test_csv_keeps_the_separator_and_decimal_mark(tmp_path):
    export(DATA / "import" / "thousands_points_euro.csv", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfFiliale;")
    assert all(row[-1][:2] in ("0,", "1,") for row in read_csv(tmp_path / "out.csv", delimiter=";")[1:])


RISKY = ["=1+1", "@SUM(A1)", "+49 30", "-A1", " =x", "<r><t>x</t></r>", "{=1}", "http://example.org", "-5", "-", "007"]


def test_text_stays_text(tmp_path):
    rows = [["=name", "x", "Cluster"], *([text, -i * i, "old"] for i, text in enumerate(RISKY))]
    source = write_csv(tmp_path / "in.csv", rows)
    assert "6 cells" in said(export(source, tmp_path / "out.csv"))
    header, *back = read_csv(tmp_path / "out.csv")
    assert header == ["'=name", "x", "Cluster", "Cluster (2)", "Cluster name", "Confidence"]
    assert [row[:3] for row in back] == [["'" * (i < 5) + text, str(-i * i), "old"] for i, text in enumerate(RISKY)]
    export(source, tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"]] == [
        (x, "s", None) for x in ["=name", *RISKY]
    ]


def test_a_workbook_gets_real_numbers_and_dates_that_look_as_they_did(tmp_path):
    export(DATA / "import" / "currency_percent_accounting.csv", tmp_path / "a.xlsx")
    row = openpyxl.load_workbook(tmp_path / "a.xlsx").active[4]
    assert [(cell.value, cell.number_format) for cell in row[2:4]] == [
        (0.158, "0.0%"),
        (-1250.4, '"$"#,##0.00;("$"#,##0.00)'),
    ]
    export(DATA / "import" / "numbers_as_text.xlsx", tmp_path / "b.xlsx")
    source, back = (
        list(openpyxl.load_workbook(path).active.values)
        for path in (DATA / "import" / "numbers_as_text.xlsx", tmp_path / "b.xlsx")
    )
    assert [row[:5] for row in back] == source and isinstance(back[1][2], datetime.datetime)


def test_a_row_that_was_left_out_stays_with_its_reason(tmp_path):
    source = write_csv(tmp_path / "in.csv", [["a", "b"], [1.5, 2], ["", 3], [5.5, 9], [6.5, 8], [99, 99]])
    export(source, tmp_path / "out.csv", blanks="drop", excluded=(4,))
    rows = read_csv(tmp_path / "out.csv")
    assert (
        rows[2] == ["", "3", "", "", "", "It has a blank"] and rows[5][-1] == "It is an outlier" and rows[3][2] == "1"
    )


def test_memberships_are_exported(tmp_path):
    export(write_csv(tmp_path / "in.csv", sample_rows("iris")), tmp_path / "out.csv", method="mixture", k=3)
    header, *rows = read_csv(tmp_path / "out.csv")
    assert header[-3:] == ["Membership 1", "Membership 2", "Membership 3"]
    assert all(row[-4] == row[-4 + int(row[-6])] == max(row[-3:]) for row in rows)


@given(
    st.lists(
        st.text(st.characters(exclude_categories=["Cs", "Cc"], include_characters='\n\r\t",;'), max_size=8),
        min_size=4,
        max_size=9,
    )
)
def test_any_text_comes_back(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("text")
    source = write_csv(
        folder / "in.csv",
        [["x", "y", "note"], *([i + 0.5, i * i, f"a{text}"] for i, text in enumerate(texts))],
        quoting=csv.QUOTE_ALL,
    )
    export(source, folder / "out.csv")
    assert [row[:3] for row in read_csv(folder / "out.csv")] == read_csv(source)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_failed_or_cancelled_write_leaves_what_was_there(tmp_path, monkeypatch, suffix):
    labelled, target = labelled_of(DATA / "import" / "clean.csv"), tmp_path / f"out{suffix}"
    target.write_text("precious")
    task = write_labelled(labelled, target)
    next(task)
    task.close()
    for code, cause in ((errno.ENOSPC, "disk is full"), (errno.EACCES, "open in another program or read-only")):

        def refuse(*_, code=code):
            raise OSError(code, os.strerror(code))

        monkeypatch.setattr(os, "fsync", refuse)
        with pytest.raises(UserError, match=cause):
            finish(write_labelled(labelled, target))
    assert list(tmp_path.iterdir()) == [target] and target.read_text() == "precious"


def test_the_source_is_never_overwritten_and_a_sheet_has_a_limit(tmp_path, monkeypatch):
    source = write_csv(tmp_path / "in.csv", sample_rows("iris"))
    with pytest.raises(UserError, match="the table came from"):
        export(source, tmp_path / "." / "in.csv")
    monkeypatch.setattr(xlsx, "MOST_ROWS", 149)
    with pytest.raises(UserError, match="export it as CSV"):
        export(source, tmp_path / "out.xlsx")


def test_zip_codes_come_back_cell_for_cell(reference, tmp_path):
    export(reference / "tables" / "zipcodes.csv", tmp_path / "out.csv")
    assert [row[:6] for row in read_csv(tmp_path / "out.csv")] == read_csv(reference / "tables" / "zipcodes.csv")


AWKWARD = ['a "b"', "it's; DROP TABLE t; --", "rime_x1", "收入`", "Cluster", "level"]


@pytest.mark.parametrize("blanks", ["fill", "drop"])
@pytest.mark.parametrize("method", ["rime", "fuzzy", "mixture"])
@pytest.mark.parametrize(("dialect", "connect"), [("sqlite", sqlite3.connect), ("standard", duckdb.connect)])
def test_sql_gives_our_labels(dialect, connect, method, blanks):
    rng = np.random.default_rng(0)
    rows = [
        [
            None if i % 17 == 0 else rng.normal(i % 3 * 4),
            rng.lognormal(0, 2),
            int(rng.choice([-999, *range(40)])),
            rng.choice(["O'Neil", " o'neil", "北京", "a\\b", "A", "a", "N/A", None]),
            rng.standard_t(1),
            int(rng.integers(1, 4)),
        ]
        for i in range(300)
    ]
    inspection = inspection_of([AWKWARD, *rows])
    recipe = inspection.recipe.with_columns(AWKWARD, role="use").with_columns(["level"], as_category=True, weight=2.0)
    findings = findings_of(
        inspection, recipe=recipe.with_columns(["rime_x1"], missing_code=-999.0), k=4, method=method, blanks=blanks
    )
    model = model_of(findings, {0: "x'); DROP TABLE t; --"})
    database, kinds = connect(":memory:"), ["DOUBLE", "DOUBLE", "INTEGER", "TEXT", "DOUBLE", "INTEGER"]
    columns = ", ".join(f"{DIALECTS[dialect].name(name)} {kind}" for name, kind in zip(AWKWARD, kinds, strict=True))
    database.execute(f'CREATE TABLE "my table" ({columns})')
    database.executemany('INSERT INTO "my table" VALUES (?, ?, ?, ?, ?, ?)', rows)
    found = database.execute(as_sql(model, "my table", dialect)).fetchall()
    expected = [(None, None) if j < 0 else (j + 1, model.names[j]) for j in findings.result.labels]
    assert [row[6:] for row in found] == expected and [list(row[:6]) for row in found] == rows
    database.close()


def test_each_dialect_quotes_its_own_way():
    quoted = {name: (x.name('a"`]b'), x.string("a\\'b")) for name, x in DIALECTS.items()}
    assert quoted["mysql"] == ('`a"``]b`', r"'a\\''b'") and quoted["sqlserver"] == ('[a"`]]b]', r"N'a\''b'")
    assert quoted["spark"] == ('`a"``]b`', r"'a\\\'b'") and quoted["bigquery"][0] == r'`a"\`]b`'


def test_a_report_escapes_text_and_holds_no_individual():
    rows = sample_rows("three")[1:]
    inspection = inspection_of([["<script>x</script>", "y", "who"], *rows, ["987654.321", "oops", "Ada Lovelace"]])
    findings = findings_of(inspection, *PARTS, k=4, scale="none")
    page = as_html(build_report(inspection, findings, replace(model_of(findings), typed={0: "<b>&"})), {})
    assert findings.result.sizes[-1] == 1 and "Too small to describe" in page
    assert "&lt;b&gt;&amp;" in page and "Seed: 0" in page and "RimeCluster 0." in page
    assert not any(text in page for text in ("<script>", "<b>", "987,654", "Lovelace", "oops"))
