"""What a column is taken to hold, and the notice about text among its numbers."""

import pytest
from support.reading import column_of, sentences, values_of
from support.tables import as_csv, table_of, table_with


def words(count):
    return [f"word {number}" for number in range(count)]


def amounts(count):
    return [number + 0.5 for number in range(count)]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        pytest.param([1, "NA", "-", "n/a", "?"], "number", id="mostly marks for missing"),
        pytest.param(amounts(16) + words(4), "number", id="a fifth is stray text"),
        pytest.param(amounts(15) + words(5), "text", id="more is stray text"),
        pytest.param(amounts(20) + words(3) * 4, "number", id="a few words among many values"),
        pytest.param(amounts(20) + words(4) * 3, "text", id="more words among many values"),
        pytest.param([0, 1, 2] * 10 + ["3+"] * 3, "category", id="a level that is not a number"),
        pytest.param([0, 1, 2] * 10 + ["3+"] * 2, "number", id="too rare for a level"),
        pytest.param([0, 1, 2] * 10 + words(3), "number", id="too varied for a level"),
        pytest.param([0, 1, 2, 1, 0, *words(3)], "text", id="many words among few values"),
        pytest.param(["2024-01-31"] * 8 + words(2), "date", id="four fifths are dates"),
        pytest.param(["2024-01-31"] * 7 + words(3), "category", id="fewer are dates"),
        pytest.param(range(20240101, 20240106), "date", id="five compact dates"),
        pytest.param(range(20240101, 20240105), "number", id="four compact dates"),
        pytest.param(range(20240128, 20240133), "number", id="one is no date"),
        pytest.param(words(7) + words(3), "category", id="words that repeat"),
        pytest.param(words(8) + words(2), "text", id="words that seldom repeat"),
        pytest.param(words(30) * 3, "category", id="thirty levels"),
        pytest.param(words(31) * 3, "text", id="more levels in a short table"),
        pytest.param(words(31) * 10, "category", id="ten rows to a level"),
        pytest.param(words(200) * 11, "category", id="two hundred levels"),
        pytest.param(words(201) * 11, "text", id="more levels in a long table"),
        pytest.param(["a" * 80, "b" * 80] * 3, "category", id="long levels"),
        pytest.param(["a" * 81, "b" * 81] * 3, "text", id="paragraphs"),
        pytest.param(["", "", ""], "text", id="empty"),
    ],
)
def test_a_column_s_kind_follows_its_cells(cells, kind):
    assert column_of(cells).kind == kind


@pytest.mark.parametrize("code", ["00501", "'00501", " 00501", "1234567890123456"])
def test_digits_that_would_not_survive_as_numbers_are_codes(code):
    column = column_of(["10001", code, "94105"])

    assert column.is_code
    assert column.values is None
    assert column.cells[1].as_py() == code


@pytest.mark.parametrize("cells", [["0", "10", "5"], ["05", "1.5", "7"], ["123456789012345", "1", "5"]])
def test_other_digits_are_numbers(cells):
    assert values_of(column_of(cells)) == [float(cell) for cell in cells]


def test_a_rare_decimal_comma_or_code_is_found_beyond_the_sample():
    rows = [[str(row % 97), str(10_000 + row % 89), str(row)] for row in range(5_000)]
    rows[1_233] = ["1,5", "00501", "1234567890123456"]

    table = table_of(as_csv([["size", "zip", "card"], *rows], delimiter=";"))

    assert table.named["size"].values[1_233] == 1.5
    assert table.named["zip"].is_code
    assert table.named["card"].is_code


def test_a_stray_cell_is_pointed_to_and_the_column_stays_numbers():
    table = table_of("name,size\na,1\nb,2.5\n\nc,tbc\nd,4\n")

    notice = table.notices[-1]
    assert values_of(table.named["size"]) == [1, 2.5, None, 4]
    assert str(notice) == "“size” has 1 cell that is not a number and counts as blank: “tbc” in line 5."
    assert notice.warning
    assert notice.rows == (2,)


def test_many_stray_cells_are_counted_and_three_are_quoted():
    table = table_with(row=range(24), size=[*amounts(20), "a", "b", "c" * 30, "d"])

    assert sentences(table) == [
        "“size” has 4 cells that are not numbers and count as blank, "
        f"such as “a” in line 22, “b” in line 23, “{'c' * 23}…” in line 24."
    ]
    assert table.notices[0].rows == (20, 21, 22, 23)


def test_marks_for_missing_are_not_stray_text():
    assert sentences(table_with(row=range(5), size=[1, "NA", "", "#DIV/0!", 5])) == []


@pytest.mark.parametrize(("highest", "words"), [(1, [1, 0, None]), (2, [None, None, None])])
def test_a_stray_yes_or_no_is_a_number_only_among_ones_and_zeros(highest, words):
    column = column_of([0, highest] * 10 + ["TRUE", " no", "tbc"])

    assert values_of(column)[-3:] == words
