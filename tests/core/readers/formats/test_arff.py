"""Weka's ARFF."""

import pytest
from support.reading import read_bytes, refusal, rows_of, sentences, values_of

HEADER = """% A comment
@RELATION shops
@attribute 'floor area' numeric
@attribute size {10, 20}
@attribute remark string
@attribute opened date "yyyy-MM-dd"
@data
"""


def test_declared_names_and_kinds_are_kept(tmp_path):
    table = read_bytes(tmp_path, HEADER + "1.5,10,a,2024-01-31\n?,20,b,2024-02-01\n")

    kinds = {column.name: column.kind for column in table.columns}
    assert kinds == {"floor area": "number", "size": "category", "remark": "text", "opened": "date"}
    assert values_of(table.named["floor area"]) == [1.5, None]


def test_quotes_escapes_comments_and_weights_are_not_part_of_the_cells(tmp_path):
    table = read_bytes(tmp_path, HEADER + r"1, 10, 'it\'s 5%,\tok', 2024-01-31, {2} % checked")

    assert rows_of(table) == [["1", "10", "it's 5%,\tok", "2024-01-31"]]


def test_a_sparse_row_leaves_out_zeros_and_first_levels(tmp_path):
    table = read_bytes(tmp_path, HEADER + "{}\n{0 7, 2 'a b'}\n{1 20}, {3}\n")

    assert rows_of(table) == [["0", "10", "", ""], ["7", "10", "a b", ""], ["0", "20", "", ""]]


def test_a_stray_cell_is_placed_by_its_line_in_the_file(tmp_path):
    table = read_bytes(tmp_path, HEADER + "{0 1}\n\n{0 tbc}\n{0 3}\n")

    assert sentences(table)[0].endswith(" 10.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@relation r\n@data\n1\n", "The file declares no columns."),
        (
            "@relation r\n@attribute bag relational\n",
            "Line 2 does not declare a number, category, date or text column.",
        ),
        ("@relation r\nsize numeric\n", "Line 2 does not declare a number, category, date or text column."),
        (HEADER, "The table has column names but no data rows."),
        (HEADER + "1,10,a\n", "Line 8 has 3 values for 4 columns."),
        (HEADER + "{4 1}\n", "Line 8 names a column that is not declared."),
        (HEADER + "{size 10}\n", "Line 8 names a column that is not declared."),
        (HEADER + "1,10,'a,2024-01-31\n", "A quotation mark on line 8 is never closed: close it or remove it."),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(tmp_path, text, message):
    assert refusal(read_bytes, tmp_path, text) == message


def test_a_notice_points_to_the_line_of_the_file(tmp_path):
    rows = "".join(f"{area},10,a,2024-01-31\n" for area in ("1.5", "2.5", "large", "4"))

    assert sentences(read_bytes(tmp_path, HEADER + rows)) == [
        "“floor area” has 1 cell that is not a number and counts as blank: “large” in line 10."
    ]
