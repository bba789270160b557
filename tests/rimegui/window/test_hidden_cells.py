"""A workbook with hidden rows and columns, from dropping it on the window to its exports."""

from support.exporting import first_sheet
from support.tables import read_csv
from support.workbooks import FAULTS, hidden_in, sheet_cells

SOURCE = FAULTS / "hidden.xlsx"


def test_what_is_hidden_is_not_clustered_on_and_does_not_come_out_visible(user):
    user.drop(SOURCE)
    user.run(k=3)

    workbook = user.press("Ctrl+E", "rows.xlsx")
    assert user.banner == "Exported 60 rows to “rows.xlsx”."
    header, *_ = read_csv(user.press("Ctrl+E", "rows.csv"))

    assert user.state.recipe.role("Salary") == "ignore"
    assert hidden_in(workbook) == hidden_in(SOURCE)
    assert sheet_cells(workbook, columns=10) == sheet_cells(SOURCE)
    assert "Salary" not in header
    assert "Left out 1 column that is hidden in the workbook: “Salary”." in user.banner


def test_one_click_leaves_the_hidden_rows_out(user):
    user.drop(SOURCE)

    user.click(user.button("Leave them out"))
    user.run(k=3)

    rows = first_sheet(user.press("Ctrl+E", "rows.xlsx")).values
    hidden_rows, _ = hidden_in(SOURCE)
    assert [place for place, row in enumerate(rows) if row[-1] == "It is hidden in the workbook"] == hidden_rows
