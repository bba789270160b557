"""Jobs from start to end, and how few actions they take."""

from PySide6.QtGui import QImage
from support.tables import read_csv, sample_rows, write_csv

from rimegui.cli.main import main
from rimegui.dialogs.apply import ApplyDialog

HEADER, *ROWS = sample_rows("customers")


def test_three_actions_give_the_command_line_s_labels(user):
    source = write_csv(user.folder / "shoppers.csv", [HEADER, *ROWS])
    assert main(["run", str(source), "--out", str(user.folder / "cli.csv")]) == 0

    user.drop(source)
    user.press("Ctrl+R")
    exported = read_csv(user.press("Ctrl+E", "out.csv"))

    assert user.actions == 3
    assert user.banner == "Exported 1,200 rows to “out.csv”."
    assert exported == read_csv(user.folder / "cli.csv")
    assert exported[1][0] == "00001"


def test_naming_exporting_and_labelling_next_month_take_at_most_twelve_actions(user):
    user.drop(write_csv(user.folder / "january.csv", [HEADER, *ROWS[:700]]))
    user.click_item(user.space.columns.list, HEADER.index("Age"))
    user.click(user.space.columns.role_buttons["describe"])
    user.run(4)
    user.tab(user.space.profiles)
    user.rename(0, "Regulars")
    january = read_csv(user.press("Ctrl+E", "rows.csv"))
    figure = user.press("Ctrl+Shift+E", "profiles.png")
    user.press("Ctrl+L", write_csv(user.folder / "february.csv", [HEADER, *ROWS[700:]]))
    february = read_csv(user.click(user.dialog(ApplyDialog).export_button, "february rows.csv"))

    assert user.actions <= 12
    assert "Age" not in user.state.result.transform.named
    assert not QImage(str(figure)).isNull()
    assert len(january) == 701
    assert len(february) == 501
    assert "Regulars" in {row[-2] for row in january}
    assert "Regulars" in {row[-2] for row in february}


def test_wholesale_customers_are_clustered_and_exported(user, reference):
    user.press("Ctrl+O", reference / "tables" / "wholesale_customers.csv")
    user.run(6)

    _, *rows = read_csv(user.press("Ctrl+E", "out.csv"))

    assert len(rows) == 440
    assert {row[8] for row in rows} == set("123456")
