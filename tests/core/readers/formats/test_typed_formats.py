"""The formats that store typed values: Parquet, SPSS and MATLAB."""

import datetime
import io
import struct
import uuid
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.io
import scipy.sparse
from support.reading import IMPORT, assert_table_or_message, damage, read_bytes, refusal, rows_of, sentences, values_of
from support.tables import read

MORNING = datetime.datetime(2024, 1, 31, 9, 30)


def read_parquet(folder, **columns):
    pq.write_table(pa.table(columns), folder / "a.parquet")
    return read(folder / "a.parquet")


def read_matlab(folder, variables, **options):
    scipy.io.savemat(folder / "a.mat", variables)
    return read(folder / "a.mat", **options)


@pytest.mark.parametrize(
    ("values", "kind", "cells"),
    [
        (pa.array([MORNING, None], pa.timestamp("ms")), "date", ["2024-01-31 09:30:00", ""]),
        (pa.array([MORNING], pa.timestamp("ms", "Asia/Tokyo")), "date", ["2024-01-31 09:30:00Z"]),
        (pa.array([90], pa.duration("s")), "number", ["0:01:30"]),
        (pa.array([True, True, False]), "category", ["true", "true", "false"]),
        (pa.array(["a", "a", None]).dictionary_encode(), "category", ["a", "a", ""]),
        (pa.array([[1, 2], [3]]), "text", ["[1, 2]", "[3]"]),
        (pa.array([1e300]), "number", ["1e+300"]),
        (pa.array([1.5, np.nan]), "number", ["1.5", ""]),
        (pa.array(["1,5", "2,5"]), "number", ["1,5", "2,5"]),
    ],
)
def test_a_parquet_type_s_kind_and_text(tmp_path, values, kind, cells):
    (column,) = read_parquet(tmp_path, x=values).columns

    assert column.kind == kind
    assert column.cells.to_pylist() == cells


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (pa.array([0.1, None], pa.float32()), [0.1, None]),
        (pa.array([1e300, np.inf]), [1e300, None]),
        (pa.array([Decimal("1.25")]), [1.25]),
        (pa.array([999_999_999_999_999]), [999_999_999_999_999]),
    ],
)
def test_parquet_numbers_have_the_values_that_their_owner_sees(tmp_path, values, expected):
    assert values_of(read_parquet(tmp_path, x=values).named["x"]) == expected


NANOSECOND = pa.timestamp("ns")


@pytest.mark.parametrize(
    ("values", "cell"),
    [
        (pa.array([2_932_897], pa.date32()), "10000-01-01"),
        # The calendar repeats after 400 years, which are 146,097 days.
        (pa.array([100 * 146_097], pa.date32()), "41970-01-01"),
        (pa.array([100 * 146_097 * 86_400_000], pa.timestamp("ms", "UTC")), "41970-01-01 00:00:00Z"),
        (pa.array([1], NANOSECOND), "1970-01-01 00:00:00.000000001"),
        (pa.array([1], pa.time64("ns")), "00:00:00.000000001"),
        (pa.array([-90_000_000_001], pa.duration("ns")), "-0:01:30.000000001"),
        (pa.array([2**62], pa.duration("s")), "4611686018427387904 s"),
        (pa.array([b"\xff\x00"]), "0xff00"),
        (pa.array([b"\x00\x01"]), "0x0001"),
        (pa.array(["Köln".encode()]), "Köln"),
        (pa.array([uuid.UUID(int=1).bytes], pa.uuid()), "00000000-0000-0000-0000-000000000001"),
        (pa.array([123456789012.0]), "123456789012"),
        (pa.array([{"city": "Köln", "tags": [1, None]}]), '{"city": "Köln", "tags": [1, null]}'),
        (pa.array([[1]], pa.list_(pa.duration("ns"))), '["0:00:00.000000001"]'),
        (pa.array([{"at": 1}], pa.struct([("at", NANOSECOND)])), '{"at": "1970-01-01 00:00:00.000000001"}'),
        (pa.array([[2_932_897]], pa.list_(pa.date32())), '["10000-01-01"]'),
        (pa.array([[("a", 1)]], pa.map_(pa.string(), pa.int8())), '[{"key": "a", "value": 1}]'),
        (pa.array([[1.5, 2]], pa.large_list(pa.float64())), "[1.5, 2.0]"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_odd_parquet_value_is_a_cell_like_any_other(tmp_path, values, cell):
    blank = pa.nulls(1, values.type)

    table = read_parquet(tmp_path, odd=pa.concat_arrays([blank, values, blank]), n=[1, 2, 3])

    assert rows_of(table) == [["", "1"], [cell, "2"], ["", "3"]]


def test_nested_values_are_text_even_where_they_repeat(tmp_path):
    assert read_parquet(tmp_path, x=[[1], [1], [2], [2]]).named["x"].kind == "text"


def test_spark_s_last_day_stays_in_the_year_9999(tmp_path):
    table = pa.table({"until": [datetime.datetime(9999, 12, 31)]})
    pq.write_table(table, tmp_path / "a.parquet", use_deprecated_int96_timestamps=True, store_schema=False)

    assert rows_of(read(tmp_path / "a.parquet")) == [["9999-12-31 00:00:00"]]


def mat_element(data_type, content):
    return struct.pack("<II", data_type, len(content)) + content + bytes(-len(content) % 8)


def mat_object():
    """A variable as MATLAB saves a table or a string, and the nameless bytes that hold its contents."""

    def matrix(matlab_class, *parts):
        return mat_element(14, mat_element(6, struct.pack("<II", matlab_class, 0)) + b"".join(parts))

    def nameless_bytes(count):
        shape = mat_element(5, struct.pack("<ii", 1, count))
        return matrix(9, shape, mat_element(1, b""), mat_element(2, bytes(count)))

    names = (mat_element(1, name) for name in (b"labels", b"MCOS", b"string"))
    return matrix(17, *names, nameless_bytes(8)), nameless_bytes(1_000)


@pytest.mark.parametrize("is_first", [True, False])
def test_an_object_beside_a_matrix_is_skipped_with_a_notice(tmp_path, is_first):
    file = io.BytesIO()
    scipy.io.savemat(file, {"x": [[1, 2], [3, 4]], "settings": {"k": 3}, "names": np.array(["a", 1], object)})
    header = file.getvalue()[:128]
    others = file.getvalue()[128:]
    variable, workspace = mat_object()

    table = read_bytes(tmp_path, header + (variable + others if is_first else others + variable) + workspace)

    assert rows_of(table) == [["1", "2"], ["3", "4"]]
    assert sentences(table) == [
        "Skipped the file's objects, such as MATLAB tables, which cannot be read: save those as CSV."
    ]


@pytest.mark.parametrize("is_compressed", [False, True])
@pytest.mark.parametrize("matrix", [np.eye(3), scipy.sparse.csc_matrix(np.eye(3))], ids=["dense", "sparse"])
def test_a_damaged_mat_file_gives_a_table_or_a_message(tmp_path, matrix, is_compressed):
    file = io.BytesIO()
    scipy.io.savemat(file, {"x": matrix}, do_compression=is_compressed)
    header = file.getvalue()[:128]

    assert read_bytes(tmp_path, file.getvalue()).rows == 3
    for seed in range(100):
        assert_table_or_message(tmp_path, header + damage(file.getvalue()[128:], seed))


def test_long_ids_survive_parquet(tmp_path):
    (column,) = read_parquet(tmp_path, id=[992320065892692667, None]).columns

    assert column.cells.to_pylist() == ["992320065892692667", ""]
    assert column.is_code


def test_pandas_row_numbers_are_dropped_but_its_row_names_stay(tmp_path):
    table = read_parquet(tmp_path, x=[1.5], __index_level_0__=[0], __index_level_1__=["a"])

    assert list(table.named) == ["x", "__index_level_1__"]


def test_a_parquet_file_without_rows_is_refused(tmp_path):
    message = refusal(read_parquet, tmp_path, x=pa.array([], pa.float64()))

    assert message == "The table has column names but no data rows."


def test_spss_values_declared_missing_are_codes_and_keep_their_text():
    # The file declares 99 as missing, and the fourth answer is that.
    column = read(IMPORT / "survey.sav").named["q1"]

    assert values_of(column)[:5] == [5, 3, 1, 99, 4]
    assert column.cells[3].as_py() == "99"
    assert column.meaning.missing_codes == (99,)


@pytest.mark.parametrize(
    ("name", "what"), [("table.parquet", "Parquet file"), ("survey.sav", "SPSS file"), ("matrix.mat", "MAT file")]
)
def test_half_a_file_is_refused_as_damaged(tmp_path, name, what):
    content = (IMPORT / name).read_bytes()

    message = refusal(read_bytes, tmp_path, content[: len(content) // 2])

    assert message == f"The {what} is damaged or incomplete: save or download it again."


def test_the_largest_matrix_is_read_with_a_notice(tmp_path):
    table = read_matlab(tmp_path, {"small": np.eye(2), "large": [[1, 2], [3, 4], [5, 6]], "k": 3, "title": "shops"})

    assert rows_of(table) == [["1", "2"], ["3", "4"], ["5", "6"]]
    assert table.source.sheets == ("small", "large")
    assert sentences(table) == ["Read the matrix “large”, the largest of 2 in the file."]


def test_a_chosen_matrix_needs_no_notice(tmp_path):
    table = read_matlab(tmp_path, {"small": np.eye(2), "large": np.eye(3)}, sheet="small")

    assert table.rows == 2
    assert sentences(table) == []


def test_a_row_vector_is_one_column(tmp_path):
    table = read_matlab(tmp_path, {"x": [[1, 2, 3]]})

    assert rows_of(table) == [["1"], ["2"], ["3"]]
    assert sentences(table) == []


def test_a_sparse_matrix_has_its_zeros(tmp_path):
    assert rows_of(read_matlab(tmp_path, {"x": scipy.sparse.csc_matrix(np.eye(2))})) == [["1", "0"], ["0", "1"]]


@pytest.mark.parametrize(
    ("variables", "sheet", "message"),
    [
        ({"title": "shops"}, None, "The MAT file holds no matrix of numbers: save the table as one, or as CSV."),
        ({"a": np.eye(2), "b": np.eye(2)}, "c", "There is no matrix “c”, only a, b."),
        ({"z": np.eye(2) * 1j}, None, "The matrix “z” holds complex numbers, which cannot be clustered."),
    ],
)
def test_a_mat_file_without_the_right_matrix_is_refused(tmp_path, variables, sheet, message):
    assert refusal(read_matlab, tmp_path, variables, sheet=sheet) == message


def test_a_mat_file_of_version_7_3_is_refused_with_the_remedy(tmp_path):
    message = refusal(read_bytes, tmp_path, b"MATLAB 7.3".ljust(126) + b"IM")

    assert message == "MAT files of version 7.3 cannot be read: save it again with save(..., '-v7')."


def test_a_stored_decimal_is_not_taken_for_a_group_of_thousands(tmp_path):
    table = read_parquet(tmp_path, stored=[Decimal("1.125"), Decimal("2.250")], written=["1,5", "2,5"])

    assert values_of(table.named["stored"]) == [1.125, 2.25]


def test_stored_whole_numbers_are_not_taken_for_dates(tmp_path):
    assert read_parquet(tmp_path, x=list(range(20240101, 20240109))).named["x"].kind == "number"
