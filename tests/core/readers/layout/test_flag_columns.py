"""The unnamed columns in which statistics flag their figures."""

import pytest
from support.reading import read_bytes
from support.tables import read, table_of
from support.workbooks import workbook

ROWS = [
    ["TIME", "2019", None, "2020", None, "2021", None],
    ["GEO (Labels)"],
    ["Belgium", 478.6, None, 459.8, "p", 502.3, "p"],
    ["Bulgaria", 61.5, None, 61.6, None, 71.0, "p"],
    ["Czechia", 225.6, None, 215.8, "bep", 238.2, "p"],
    [],
    ["Available flags:"],
]


def purposes(table):
    return {column.name: column.meaning.purpose for column in table.columns}


def test_a_flag_column_is_named_after_its_figures_and_is_no_data(tmp_path):
    book = workbook(Data=ROWS)
    for cells in ("B1:C1", "D1:E1", "F1:G1"):
        book["Data"].merge_cells(cells)
    book.save(tmp_path / "gdp.xlsx")

    table = read(tmp_path / "gdp.xlsx")

    assert purposes(table) == {
        "GEO (Labels)": None,
        "2019": None,
        "2020": None,
        "2020 flag": "flags",
        "2021": None,
        "2021 flag": "flags",
    }
    assert table.source.header[-2:] == ("2021", "")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        pytest.param("Land,2021,\nAt,1.5,p\nBe,2.5,\nCz,4.5,(e)\n", ["2021 flag"], id="one year"),
        pytest.param(
            "Land,Rate,,Sum,\nAt,1.5,*,3,\nBe,2.5,,4,\nCz,4.5,**,9,\n", ["Rate flag"], id="one of two is used"
        ),
        pytest.param("Name,Age,\nAl,31,m\nBo,25,f\nCy,45,\n", [], id="a column that lost its name"),
        pytest.param("Name,Mass,,Size,\nAl,31,kg,3,cm\nBo,25,lb,4,in\nCy,45,kg,9,cm\n", [], id="units"),
        pytest.param("Land,2020,,2021,\nAt,1,Estimated,3,7\nBe,2,,4,8\nCz,4,,9,\n", [], id="remarks and numbers"),
        pytest.param("Name,,Town,,x\nAl,m,Ely,e,1\nBo,f,Rye,,2\nCy,,Lee,w,4\n", [], id="beside text"),
    ],
)
def test_flags_take_evidence(text, names):
    table = table_of(text)

    assert [name for name, purpose in purposes(table).items() if purpose] == names
    assert [name for name in table.named if name.endswith("flag")] == names


def test_the_same_holds_for_the_sheet_saved_as_text(tmp_path):
    lines = [";".join("" if cell is None else str(cell) for cell in (row + [None] * 7)[:7]) for row in ROWS]

    assert list(read_bytes(tmp_path, "\n".join(lines)).named)[-2:] == ["2021", "2021 flag"]
