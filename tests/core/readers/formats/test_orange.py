"""Orange's headers, and the tables that only look as if they had one."""

import pytest
from support.reading import assert_table_or_message, damage, read_bytes, rows_of, sentences, values_of

ROWS = "1.125\t1\tAnn\t2024\n2.250\t2\tAnn\t2025\n?\t1\tAnn\t2026\n"
THREE_LINES = "Mass\tGrade\tName\tYear\ncontinuous\tdiscrete\tstring\ttime\n\tclass\tmeta\t\n"


@pytest.mark.parametrize(
    "content",
    [
        THREE_LINES + ROWS,
        (THREE_LINES + ROWS).replace("\t", ","),
        (THREE_LINES + ROWS).replace("\t", ";").replace("1.125", "1,1250").replace("2.250", "2,25"),
        "\n" + THREE_LINES.replace("\n", "\n \n", 2) + ROWS,
        "\ufeff" + (THREE_LINES + ROWS).replace("\n", "\r\n"),
        "Mass\tGrade\tName\tYear\nc\td\ts\tt\n\n" + ROWS,
        "Mass\tGrade\tName\tYear\nc\t1 2 not\\ given\ts\tt\nunit=kg\tc\tm origin=survey\n" + ROWS,
        "C#Mass\tcD#Grade\tmS#Name\tT#Year\n" + ROWS,
        ("C#Mass\tD#Grade\tS#Name\tT#Year\n" + ROWS).replace("\t", ","),
    ],
    ids=[
        "words",
        "commas",
        "semicolons",
        "gaps",
        "Windows",
        "letters",
        "listed values",
        "one line",
        "one line with commas",
    ],
)
def test_columns_have_their_declared_kinds(tmp_path, content):
    table = read_bytes(tmp_path, content)

    kinds = {column.name: column.kind for column in table.columns}
    assert kinds == {"Mass": "number", "Grade": "category", "Name": "text", "Year": "date"}
    assert values_of(table.named["Mass"]) == [1.125, 2.25, None]
    assert sentences(table) == []


def test_the_options_that_were_found_read_the_file_again(tmp_path):
    table = read_bytes(tmp_path, THREE_LINES + ROWS)

    assert read_bytes(tmp_path, THREE_LINES + ROWS, **vars(table.source.options)).reads_as(table)


def test_a_stray_cell_among_declared_numbers_is_pointed_to_by_its_line(tmp_path):
    table = read_bytes(tmp_path, THREE_LINES + ROWS.replace("?", "heavy") + ROWS)

    assert sentences(table) == ["“Mass” has 1 cell that is not a number and counts as blank: “heavy” in line 6."]


def test_a_title_may_stand_above_the_header(tmp_path):
    table = read_bytes(tmp_path, "Samples of May\n\n" + THREE_LINES + ROWS)

    assert [column.kind for column in table.columns] == ["number", "category", "text", "date"]
    assert table.source.options.header_row == 3
    assert sentences(table) == ["Skipped 1 line above the table: “Samples of May”."]


def test_an_empty_column_does_not_shift_the_kinds(tmp_path):
    table = read_bytes(tmp_path, "a\t\tb\nc\t\td\n\t\tclass\n1\t\t2\n3\t\t4\n")

    assert [column.kind for column in table.columns] == ["number", "category"]


@pytest.mark.parametrize(
    "rows",
    [
        [["c", "d"], ["m", "w"], ["d", "c"]],
        [["New York", "d"], ["", ""], ["Los Angeles", "c"]],
        [["discrete", "d"], ["continuous", "c"], ["discrete", "c"]],
    ],
)
def test_rows_that_resemble_types_and_flags_are_data(tmp_path, rows):
    content = "".join("\t".join(row) + "\n" for row in [["Cap", "Stalk"], *rows])

    assert rows_of(read_bytes(tmp_path, content, header_row=1)) == [row for row in rows if any(row)]


@pytest.mark.parametrize("header", ["C#,Java", "C# years,D# years", "C#4,D#4", "C#Dev,Java", "C#Dev,Order#No"])
def test_names_that_merely_hold_a_hash_are_kept(tmp_path, header):
    assert list(read_bytes(tmp_path, f"{header}\n1,2\n3,4\n").named) == header.split(",")


def test_damaged_bytes_give_a_table_or_a_message(tmp_path):
    for seed in range(60):
        assert_table_or_message(tmp_path, damage((THREE_LINES + ROWS).encode(), seed))
