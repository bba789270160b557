"""Lines with more or fewer cells than there are columns: escaped separators, totals and comments."""

import pytest
from support.reading import refusal, rows_of, sentences
from support.tables import table_of


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " "])
@pytest.mark.parametrize("plain_rows", [0, 3, 5_000])
def test_a_separator_after_a_backslash_stays_in_its_cell(separator, plain_rows):
    text = "area,homes\n" + "Ely,1\n" * plain_rows + "Ash\\,upper,22\nRye\\,old\\,east,333\nLee\\,low,4\n"

    table = table_of(text.replace(",", separator))

    assert list(table.named) == ["area", "homes"]
    assert rows_of(table)[-3:-1] == [[f"Ash{separator}upper", "22"], [f"Rye{separator}old{separator}east", "333"]]


def test_the_lines_with_escapes_are_named():
    assert sentences(table_of("a,b\nx,1\ny\\,z,2\nw,4\n")) == [
        "In some lines, a separator after a backslash was read as part of its cell: 3."
    ]


def test_a_name_may_have_an_escape():
    assert list(table_of("area,homes\\, all\nEly,1\nRye,2\n").named) == ["area", "homes, all"]


@pytest.mark.parametrize("closing", ["", ","])
def test_paths_keep_their_backslashes(closing):
    rows = [["C:\\data\\", "1", "D:\\"], ["\\\\host\\new\\", "2", "E:\\"], ["C:\\temp", "4", "F:\\"]]

    table = table_of("from,size,to\n" + "".join(",".join(row) + closing + "\n" for row in rows))

    assert rows_of(table) == rows
    assert sentences(table) == []


def test_paths_and_escapes_may_share_a_file():
    assert rows_of(table_of("a,b\nC:\\,1\nx\\,y,2\nz,4\n"))[:2] == [["C:\\", "1"], ["x,y", "2"]]


@pytest.mark.parametrize("line", ["C:\\,x\\,y,2", "C:\\\\,x,y,2"], ids=["either backslash", "a doubled backslash"])
def test_a_line_that_escapes_do_not_explain_is_refused(line):
    assert refusal(table_of, f"a,b,c\np,q,1\n{line}\nr,s,4\n").startswith("Line 3 has 4 cells")


@pytest.mark.parametrize("label", ["Grand total", "总计", "Genel toplam"])
def test_a_total_may_have_its_label_in_a_cell_too_many(label):
    table = table_of(f"area,homes,rate\n,9,2.5,{label}\nEly,1,1.5\nRye,2,2.5\nLee,4,3.5\n")

    assert table.named["homes"].values.tolist() == [1, 2, 4]
    assert sentences(table) == ["Skipped totals in line 2."]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("area\thomes\n\t7\tGrand total\nEly\t1\nRye\t2\nLee\t4\n", id="tabs"),
        pytest.param("area,homes,\n,7,Grand total\nEly,1,\nRye,2,\nLee,4,\n", id="saved by a spreadsheet"),
        pytest.param("area,homes,\n,7,Grand total,\nEly,1,\nRye,2,\nLee,4,\n", id="closing separators"),
        pytest.param("homes,area\n7,,Grand total\n1,Ely\n2,Rye\n4,Lee\n", id="figures first"),
    ],
)
def test_such_a_total_is_found_however_the_file_was_saved(text):
    table = table_of(text)

    assert sorted(table.named) == ["area", "homes"]
    assert table.named["homes"].values.tolist() == [1, 2, 4]


def test_such_a_total_may_have_text_in_a_later_column():
    text = "area,homes,remarks\n,7,checked,{}\nEly,1,checked\nRye,2,checked\nLee,4,checked\n"

    assert sentences(table_of(text.format("Grand total"))) == ["Skipped totals in line 2."]
    assert refusal(table_of, text.format("twice")).startswith("Line 2 has 4 cells")
    assert refusal(table_of, text.replace(",7,checked", "Ash,7,").format("Total")).startswith("Line 2 has 4 cells")


def test_such_a_total_may_come_last():
    assert table_of("area,homes\nEly,1\nRye,2\nLee,4\n,7,Grand total\n").rows == 3


@pytest.mark.parametrize("line", [",7,checked", "Ash,7,Total", "3,7,Total"])
def test_another_row_with_a_cell_too_many_is_not_dropped(line):
    assert refusal(table_of, f"area,homes\nEly,1\nRye,2\n{line}\nLee,4\n").startswith("Line 4 has 3 cells")


def test_comments_between_the_rows_are_skipped():
    table = table_of("area,homes\nEly,1\nRye,2\n# page 2\nLee,4\n# of shops,9\n#1\nAsh,3\n")

    assert table.named["area"].cells.to_pylist() == ["Ely", "Rye", "Lee", "# of shops", "#1", "Ash"]
    assert "Skipped comments in line 4." in sentences(table)


def test_quotation_marks_may_be_escaped_too():
    table = table_of('a,b\n"say \\"hi\\", Al",1\n"C:\\\\",2\ny,4\n')

    assert rows_of(table)[:2] == [['say "hi", Al', "1"], ["C:\\", "2"]]


def test_a_quoted_path_may_end_in_a_backslash():
    table = table_of('a,b,c\n"C:\\x\\","D:\\y\\",1\n"\\\\host\\","",2\n"a\\""b","c",4\n')

    assert rows_of(table) == [["C:\\x\\", "D:\\y\\", "1"], ["\\\\host\\", "", "2"], ['a\\"b', "c", "4"]]
