"""Text files with several tables, and single tables that only look like several."""

import pytest
from support.reading import read_bytes, refusal, rows_of, sentences
from support.tables import table_of

from core import UserError
from core.readers.text import delimited

BANNER = "# ----------\n# Reports snapshot\n# Account: Toys, Ltd\n# ----------\n# \n"
DATES = "# Start date: 20240101\n# End date: 20240131\n"
SNAPSHOT = (
    f"{BANNER}{DATES}Nth day,Users\n0000,5\n0001,7\n\n"
    f"# Where do they come from?\n{DATES}Country,Users\nFrance,12\nSpain,9\nPeru,30\nChad,2\n\n"
    f"{DATES}Audience name,Users\n\n"
    f"{DATES}Nth day,New users\n0000,3\n0001,4\n"
)
TABLES = ("Nth day / Users", "Country / Users", "Nth day / New users")
COUNTRIES = [["France", "12"], ["Spain", "9"], ["Peru", "30"], ["Chad", "2"]]


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_the_largest_table_is_read_and_the_others_are_offered(separator, line_break):
    table = table_of(SNAPSHOT.replace(",", separator).replace("\n", line_break))

    assert rows_of(table) == COUNTRIES
    assert table.source.sheets == TABLES
    assert table.source.options.sheet == "Country / Users"
    assert table.source.options.header_row == 15
    assert (
        sentences(table)[0]
        == "Read the table “Country / Users”. The file also holds “Nth day / Users”, “Nth day / New users”."
    )
    assert table.notices[0].preview


@pytest.mark.parametrize("options", [{"sheet": "nth day / new users"}, {"sheet": "3"}, {"header_row": 27}])
def test_another_table_can_be_chosen(tmp_path, options):
    table = read_bytes(tmp_path, SNAPSHOT, **options)

    assert table.named["New users"].values.tolist() == [3, 4]
    assert table.source.options.sheet == "Nth day / New users"


def test_a_chosen_header_row_undoes_a_wrong_split(tmp_path):
    text = "Name,Math,Reading\nAda,7,6\nBo,6,8\n\nGus,Poissa,Sairas\nCy,5,3\nDi,4,9\n"
    assert len(read_bytes(tmp_path, text).source.sheets) == 2

    table = read_bytes(tmp_path, text, header_row=1)

    assert table.named["Name"].cells.to_pylist() == ["Ada", "Bo", "Gus", "Cy", "Di"]
    assert read_bytes(tmp_path, text, **vars(table.source.options)).reads_as(table)


def test_a_chosen_header_row_picks_its_table_if_a_later_one_does_not_fit_under_it(tmp_path):
    table = read_bytes(tmp_path, f"Town,Users\nEly,5\nRye,7\n\n{PAGES}", header_row=1)

    assert rows_of(table) == [["Ely", "5"], ["Rye", "7"]]


def test_an_unknown_table_is_refused_with_the_choices(tmp_path):
    assert refusal(read_bytes, tmp_path, SNAPSHOT, sheet="Town") == (
        "There is no table “Town”, only Nth day / Users, Country / Users, Nth day / New users."
    )


def test_a_table_that_is_refused_names_its_line_in_the_file_and_offers_the_others():
    with pytest.raises(UserError, match="Line 18 has 3 cells") as raised:
        table_of(SNAPSHOT.replace("Peru,30", "Peru,30,1"))

    assert raised.value.sheets == TABLES


PAGES = "Page,Views,Time\n/a,12,1.5\n/b,9,2.5\n/c,30,0.5\n"


@pytest.mark.parametrize(
    ("text", "sheets"),
    [
        pytest.param(f"{BANNER}\n{PAGES}\nDay Index,Views\n1/1/24,5\n1/2/24,7\n,12\n", 2, id="Universal Analytics"),
        pytest.param(PAGES.replace("\n", "\n\n", 1) + "\nTown,Users\nEly,5\n", 2, id="names set apart"),
        pytest.param(f"Users,Sessions\n100,250\n\n{PAGES}", 2, id="a summary first"),
        pytest.param(f"Pages\n{PAGES}\nTowns, largest first\nTown,Users,Share\nEly,5,0.5\n", 2, id="titles"),
        pytest.param(f"{PAGES},,\nTown,Users,\nEly,5,\nRye,7,\n", 2, id="saved by a spreadsheet"),
        pytest.param(f"{PAGES}\nTown,2023,2024\nEly,5,6\nRye,7,9\n", 2, id="years for names"),
        pytest.param(f"{PAGES}# Towns\nTown,Users\nEly,5\n", 2, id="only a comment between"),
        pytest.param(f"{PAGES}\nTown,Users\nEly,5\n\nTown,Users,Share,Rank\nEly,5,0.5,1\n", 3, id="ever wider"),
        pytest.param(f"{PAGES}\nTown,Users\nEly,5\nRye,7\n".replace(",", "    "), 2, id="spaces"),
    ],
)
def test_tables_are_told_apart(text, sheets):
    table = table_of(text)

    assert list(table.named) == ["Page", "Views", "Time"]
    assert table.named["Views"].values.tolist() == [12, 9, 30]
    assert len(table.source.sheets) == sheets


def test_tables_of_the_same_names_are_numbered():
    assert table_of(f"{PAGES}\nTown,Users\nEly,5\n\n{PAGES}").source.sheets[2] == "Page / Views / Time (2)"


@pytest.mark.parametrize("second_names", ["Town,Users,Share", "Town,Users,Share,Rank"])
def test_a_second_table_is_found_far_down(second_names):
    second_row = "Ely" + ",5" * second_names.count(",") + "\n"

    table = table_of(PAGES + "/d,1,1.5\n" * 9_000 + f"\n{second_names}\n" + second_row * 10_000)

    assert table.rows == 10_000
    assert table.source.options.header_row == 9_006


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        pytest.param(f"{PAGES}\n/d,4,1.5\n/e,5,2.5\n", 5, id="an empty line"),
        pytest.param(f"{PAGES}\n{PAGES}", 6, id="a repeated header"),
        pytest.param(f"{DATES}{PAGES}\n{DATES}{PAGES}", 6, id="and comments"),
        pytest.param(f"{PAGES}\n/d,absent,absent\n/e,5,2.5\n", 5, id="a row of words"),
        pytest.param("Name,Mark\nAl,5\nBo,7\n\nCy,absent\nDi,6\nEd,9\n", 5, id="one word for a mark"),
        pytest.param("Name,Mark\nBo,7\nAl,ill\nFa,3\nGi,2\nHa,1\n\nMark,ill\nDi,6\n", 7, id="a word seen before"),
        pytest.param("Name,Town,Team\nAl,Ely,A\nBo,Rye,B\nFa,Ely,B\n\nCy,Lee,C\nDi,Ash,A\nEd,Ely,B\nGi,Ely,B\n", 7),
        pytest.param(f"Report,Pages\nYear,2024\n\n{PAGES}", 3, id="a preamble"),
        pytest.param(f"{PAGES}\nSource:,our logs\nRows:,3\nPages:,1\n", 3, id="notes"),
        pytest.param(
            'a,b\n7,v\n8,w\n1,"x\n\nTown,Users,Share\nEly,5,1\nRye,7,2\nLee,3,3\n"\n2,y\n', 4, id="a table in a cell"
        ),
    ],
)
def test_one_table_stays_one(text, rows):
    table = table_of(text)

    assert table.source.sheets == ()
    assert table.source.options.sheet is None
    assert table.rows == rows


def test_a_large_clean_file_is_not_searched_to_its_end(monkeypatch):
    searched = []
    find_tables = delimited.find_tables

    def noting(data, **arguments):
        searched.append(len(data))
        return find_tables(data, **arguments)

    monkeypatch.setattr(delimited, "find_tables", noting)
    text = PAGES + "/d,1,1.5\n" * 30_000

    table_of(text)

    assert max(searched) < len(text) / 2
