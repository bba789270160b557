"""A table of figures in each of its forms."""

import math

import pytest
from support.exporting import first_sheet
from support.tables import read_csv

from core.base.tasks import finish
from core.export.grids import Figure, Grid, amount, count, share, write_grid

GRID = Grid(
    title="Sizes",
    header=["Name", "Rows", "Share", "Mean"],
    rows=[["Large", count(12_000), share(2 / 3), amount(1234.5678)], ["=Small", count(6), share(0.125), amount(None)]],
)


def grid_of(text):
    return Grid("Title", ["Name"], [[text]])


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (count(1_234_567), Figure(1_234_567, "1,234,567")),
        (share(0.256), Figure(0.256, "26%")),
        (amount(3.14159), Figure(3.14159, "3.14")),
        (amount(3.14159, digits=5), Figure(3.14159, "3.1416")),
        (amount(0), Figure(0, "0")),
        (amount(None), "–"),
        (amount(math.nan), "–"),
        (amount(math.inf), "–"),
    ],
)
def test_a_figure_reads_rounded_and_keeps_its_value(cell, expected):
    assert cell == expected


def test_markdown_aligns_any_column_with_a_figure_to_the_right():
    assert GRID.markdown() == (
        "| Name | Rows | Share | Mean |\n"
        "| --- | ---: | ---: | ---: |\n"
        "| Large | 12,000 | 67% | 1,235 |\n"
        "| =Small | 6 | 12% | – |\n"
    )


def test_markdown_shows_its_own_signs_as_they_are():
    assert grid_of(r"a|b *c* _d_ `e` <f> [g] \h").markdown().splitlines()[-1] == (
        r"| a\|b \*c\* \_d\_ \`e\` \<f> \[g] \\h |"
    )


def test_latex_is_a_tabular_with_figures_to_the_right():
    assert GRID.latex().split("\n") == [
        r"\begin{tabular}{lrrr}",
        r"\hline",
        r"Name & Rows & Share & Mean \\",
        r"\hline",
        r"Large & 12,000 & 67\% & 1,235 \\",
        r"=Small & 6 & 12\% & -- \\",
        r"\hline",
        r"\end{tabular}",
        "",
    ]


def test_latex_shows_its_own_signs_as_they_are():
    assert grid_of(r"& $ # _ { } < > ~ ^ \x").latex().splitlines()[4] == (
        r"\& \$ \# \_ \{ \} $<$ $>$ \textasciitilde{} \textasciicircum{} \textbackslash{}x \\"
    )


def test_the_form_for_pasting_has_tabs_and_no_formula():
    assert GRID.tabbed() == "Name\tRows\tShare\tMean\r\nLarge\t12,000\t67%\t1,235\r\n'=Small\t6\t12%\t–\r\n"


def test_a_cell_of_several_lines_is_pasted_as_one_cell():
    assert grid_of("one\ntwo").tabbed() == 'Name\r\n"one\ntwo"\r\n'


def test_csv_holds_the_figures_unrounded(tmp_path):
    finish(write_grid(GRID, tmp_path / "a.csv"))

    assert read_csv(tmp_path / "a.csv") == [
        ["Name", "Rows", "Share", "Mean"],
        ["Large", "12000", "0.666666666666667", "1234.5678"],
        ["'=Small", "6", "0.125", "–"],
    ]


def test_a_workbook_holds_the_figures_as_numbers_and_shares_as_percentages(tmp_path):
    finish(write_grid(GRID, tmp_path / "a.XLSX"))

    sheet = first_sheet(tmp_path / "a.XLSX")

    assert sheet.title == "Sizes"
    assert [cell.value for cell in sheet[2]] == ["Large", 12_000, pytest.approx(2 / 3), 1234.5678]
    assert [cell.number_format for cell in sheet[2]] == ["General", "General", "0.0%", "General"]
    assert [cell.font.bold for cell in sheet["A"]] == [True, False, False]
    assert sheet["A3"].data_type == "s"


def test_a_column_is_formatted_as_percentages_only_if_all_of_it_is(tmp_path):
    finish(write_grid(Grid("Means", ["Mean"], [[share(0.5)], [amount(40)]]), tmp_path / "a.xlsx"))

    assert first_sheet(tmp_path / "a.xlsx")["A3"].number_format == "General"
