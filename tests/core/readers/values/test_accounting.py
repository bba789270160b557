"""The dash that is zero, the one that is blank, and the one that means "or less"."""

import pytest
from support.models import explanation_of
from support.reading import sentences, table_of_cells, values_of
from support.tables import DATA, table_of


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("$-|$5.00", [0, 5]),
        (" $-   | $781.99 | $(5.00)", [0, 781.99, -5]),
        (" $ -   | $ 7 ", [0, 7]),
        ("- €|5,50 €", [0, 5.5]),
        (" -   € | 5,50 € ", [0, 5.5]),
        (" ¥–  | ¥7 ", [0, 7]),
        (" -   | 781.99 | (5.00)||n/a", [0, 781.99, -5, None, None]),
        (" - | 781 | 12 ", [0, 781, 12]),
        ([" $-   "] * 30 + [" $5.00 "], [0] * 30 + [5]),
        ([" -   "] * 30 + [" 5.00 "], [0] * 30 + [5]),
    ],
)
def test_an_accounting_format_s_dash_is_zero(cells, values):
    table = table_of_cells(cells)

    example = " ".join(table.columns[1].cells[0].as_py().split())
    assert values_of(table.columns[1]) == values
    assert sentences(table) == [f"“{example}” is how an accounting format shows zero, and was read as 0 in “x”."]


@pytest.mark.parametrize("cells", ["-|5|7", "-|$5|$7", " -| 5| 7", "-    |5    |7    ", " - |5|7"])
def test_any_other_dash_is_blank(cells):
    table = table_of_cells(cells)

    assert values_of(table.columns[1]) == [None, 5, 7]
    assert sentences(table) == []


def test_a_dash_in_a_file_that_pads_every_cell_is_blank():
    table = table_of("name ; a ; b\nAl ; - ; 1\nBo ; 5 ; 2\nCy ; 7 ; 3\n")

    assert values_of(table.named["a"]) == [None, 5, 7]


def test_those_who_spent_nothing_are_a_cluster():
    text = (DATA / "wild" / "dash_zero.csv").read_text("utf-8")

    model = explanation_of(text, use=["Store spend", "Web spend", "Visits"], scale="auto").model

    assert model.sizes.tolist() == [40, 20]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        ("2,500-|45,300|61,250|250,000+", 2_500),
        ("2,500-|45,300|61,250|2,500-", 2_500),
        pytest.param("2,500-|45,300|61,250", -2_500, id="alone it is a minus"),
        pytest.param("2,500-|45,300|300|2,500-", -2_500, id="another is lower"),
        pytest.param("2,500-|45,300|3,100-|2,500-", -2_500, id="another is negative"),
        pytest.param("2,517-|45,300|2,517-", -2_517, id="it is not round"),
        pytest.param("-2,500|45,300|-2,500", -2_500, id="the minus comes first"),
    ],
)
def test_a_minus_after_the_lowest_figure_is_a_bound(cells, first):
    assert values_of(table_of_cells(cells).columns[1])[0] == first
