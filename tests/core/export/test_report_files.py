"""A report as a page and as a workbook."""

import re

import openpyxl
import pytest

from core.base.tasks import finish
from core.export.grids import Grid, count
from core.export.report import Report, Section
from core.export.report_files import as_html, write_workbook

SIZES = Grid("Sizes", ["Name", "Rows"], [["one\ntwo", count(1_200)]])


def report_with(*sections, title="Title"):
    """Only the charts read a report's findings and names."""
    return Report(title=title, public=None, sections=sections)


def body_of(*sections, images=None, widths=None):
    page = as_html(report_with(*sections), images or {}, widths)
    return page.partition("</h1>\n")[2].partition("\n</body>")[0]


def tables_in(grid):
    """The texts of each table that the grid becomes."""
    tables = re.findall(r"<table.*?</table>", body_of(Section("A", grid=grid)), re.DOTALL)
    return [[re.findall(r'">([^<]*)</t', row) for row in table.split("<tr>")[1:]] for table in tables]


def test_a_section_is_its_title_text_charts_and_table_in_that_order():
    section = Section("Groups", ["First.", "Second."], grid=SIZES, figures=["map"])

    assert body_of(section, images={"map": "map.png"}).splitlines() == [
        "<h2>Groups</h2>",
        "<p>First.</p>",
        "<p>Second.</p>",
        '<p><img src="map.png" width="660" alt="Groups"></p>',
        '<table width="100%" cellspacing="0">',
        '<thead><tr><th align="left">Name</th><th align="right">Rows</th></tr>',
        "</thead>",
        '<tr><td align="left">one<br>two</td><td align="right">1,200</td></tr>',
        "</table>",
    ]


def test_a_section_can_start_a_page():
    assert body_of(Section("A"), Section("B", new_page=True)) == "<h2>A</h2>\n<h2 class=new-page>B</h2>"


def test_a_chart_has_the_width_that_is_given_and_one_without_a_picture_is_left_out():
    body = body_of(Section("A", figures=["map", "profiles"]), images={"map": "m"}, widths={"map": 300})

    assert body == '<h2>A</h2>\n<p><img src="m" width="300" alt="A"></p>'


def test_text_is_escaped_wherever_it_stands():
    text = '<script>"&$body'
    section = Section(text, [text], grid=Grid(text, [text], [[text]]), figures=["map"])

    page = as_html(report_with(section, title=text), {"map": "m"})

    # The title comes twice, and the section's title is also the chart's description.
    assert page.count("&lt;script&gt;&quot;&amp;$body") == 7
    assert "<script>" not in page


@pytest.mark.parametrize(
    ("columns", "parts"),
    [("A", ["A"]), ("ABCDEFGHI", ["ABCDEFGHI"]), ("ABCDEFGHIJKLMNOPQR", ["ABCDEFGHI", "AJKLMNOPQ", "AR"])],
)
def test_a_table_of_more_than_nine_columns_is_split_and_repeats_the_first(columns, parts):
    grid = Grid("Wide", list(columns), [list(columns.lower())])

    assert tables_in(grid) == [[list(part), list(part.lower())] for part in parts]


def long_grid(rows):
    return Grid("Long", ["n"], [[count(number)] for number in range(1, rows + 1)])


def test_a_table_of_a_hundred_lines_is_shown_in_full():
    assert tables_in(long_grid(100))[0][-1] == ["100"]
    assert "workbook" not in body_of(Section("A", grid=long_grid(100)))


def test_a_longer_table_stops_and_points_to_the_workbook():
    assert tables_in(long_grid(101))[0][-1] == ["100"]
    assert body_of(Section("A", grid=long_grid(101))).endswith(
        "<p>The report as a workbook has all 101 lines of this table.</p>"
    )


def test_the_workbook_has_the_text_on_one_sheet_and_each_table_in_full_on_its_own(tmp_path):
    sections = [Section("A", ["First.", "=Second"], grid=SIZES), Section("B"), Section("C", grid=long_grid(150))]

    finish(write_workbook(report_with(*sections), tmp_path / "report.xlsx"))

    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    summary = book["Summary"]["A"]
    assert book.sheetnames == ["Summary", "Sizes", "Long"]
    assert [cell.value for cell in summary] == ["Title", None, "A", "First.", "=Second", None, "B", None, "C"]
    assert summary[4].data_type == "s"
    assert list(book["Sizes"].values) == [("Name", "Rows"), ("one\ntwo", 1_200)]
    assert book["Long"]["A151"].value == 150


def test_a_column_of_withheld_figures_is_aligned_as_figures_are():
    body = body_of(Section("A", grid=Grid("Means", ["Column", "Cluster 1"], [["Age", "–"]])))

    assert '<td align="left">Age</td><td align="right">–</td>' in body
