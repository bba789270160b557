"""The import options, and the table as they make it."""

from PySide6.QtWidgets import QApplication
from support.shops import SHOPS
from support.stacks import dates_of
from support.surveys import AGREEMENT, answers, write_spss
from support.tables import write_csv

from rimegui.dialogs.import_preview import ImportPreview
from rimegui.state.lanes import Lane


def test_a_doubt_about_pasted_numbers_is_settled_in_the_preview(user):
    QApplication.clipboard().setText("shop\tsales\tstaff\nA\t1,234\t3\nB\t2,500\t4\nC\t17\t9\n")
    user.click(user.button("Paste from the clipboard"))
    assert "“1,234” was read as 1234" in user.banner

    user.click(user.window.banner.offer)
    preview = user.dialog(ImportPreview)
    assert preview.model.headings[1] == "sales\n17 to 2500"

    user.pick(preview.choices["decimal"], "Comma")
    user.wait()
    assert preview.model.headings[1] == "sales\n1.234 to 17"

    user.click(preview.use_button)
    assert user.state.inspection.table.named["sales"].values.tolist() == [1.234, 2.5, 17]
    assert not user.banner


def test_the_preview_says_what_was_detected_and_disables_what_does_not_apply(user):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS, delimiter=";"))

    user.press("Ctrl+I")

    preview = user.dialog(ImportPreview)
    shown = [choice.currentText() for choice in preview.choices.values() if choice.isVisible()]
    assert shown == ["Auto", "Auto: UTF-8", "Auto: Semicolon", "Auto: Point (1.5)"]
    assert not preview.choices["sheet"].isEnabled()
    assert preview.header_row.text() == "Auto: 1"
    assert preview.model.headings == ["Sales\n0.5 to 101.5", "Staff\n0 to 32"]
    assert preview.summary.text() == "shops.csv: 12 rows, 2 columns"


def test_options_that_were_used_are_there_when_the_preview_opens_again(with_shops):
    user = with_shops
    user.press("Ctrl+I")
    user.dialog(ImportPreview).header_row.setValue(0)
    user.wait()
    user.click(user.dialog(ImportPreview).use_button)

    user.choose(user.commands.options)

    assert user.state.inspection.table.rows == 13
    assert user.dialog(ImportPreview).header_row.text() == "None"


def test_cancelling_the_preview_leaves_the_table_as_it_was(three_clusters):
    user = three_clusters
    before = user.state.document
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    preview.header_row.setValue(0)

    user.click(user.button("Cancel", within=preview))

    assert user.state.document is before


def test_a_header_row_that_is_still_being_typed_is_not_passed_over(with_shops):
    user = with_shops
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    user.type_in(preview.header_row, 3)

    # As on a Mac, where a button does not take the focus.
    preview.use_button.click()
    user.wait()

    assert preview.summary.text() == "shops.csv: 10 rows, 2 columns"


def test_a_value_that_is_entered_as_the_preview_closes_starts_no_reading(with_shops):
    user = with_shops
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)

    preview.reject()
    preview.header_row.setValue(3)

    assert not user.state.jobs.is_busy(Lane.IMPORT_PREVIEW)


def test_using_the_table_as_it_is_asks_nothing_and_keeps_the_work(three_clusters):
    user = three_clusters
    before = user.state.document
    user.press("Ctrl+I")

    user.click(user.dialog(ImportPreview).use_button)

    assert user.questions == []
    assert user.state.document is before


def test_a_file_that_has_changed_is_read_again_under_the_same_options(with_shops):
    user = with_shops
    write_csv(user.folder / "shops.csv", [SHOPS[0], [77.5, 7], *SHOPS[2:]])
    user.press("Ctrl+I")

    user.click(user.dialog(ImportPreview).use_button)

    assert user.state.inspection.table.named["Sales"].values[0] == 77.5


def test_the_other_tables_of_a_text_file_are_offered(user):
    user.drop(write_csv(user.folder / "report.csv", [["Day", "Users"], [1, 5], [2, 7], [], *SHOPS]))
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    assert preview.titles["sheet"].text() == "Table"
    assert preview.choices["sheet"].currentText() == "Auto: Sales / Staff"

    user.pick(preview.choices["sheet"], "Day / Users")
    user.wait()
    user.click(preview.use_button)

    assert user.state.inspection.table.named["Users"].values.tolist() == [5, 7]


def test_fixed_width_can_be_overruled_and_chosen(user):
    path = user.folder / "homes.txt"
    path.write_text("Area       Homes  Rate\nAsh Cross    570  29.4\nEly                7.4\nRye           16  12.3\n")
    user.drop(path)
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    assert preview.choices["separator"].currentText() == "Auto: Fixed width"

    user.pick(preview.choices["separator"], "Comma")
    user.wait()
    assert preview.summary.text() == "homes.txt: 3 rows, 1 columns"

    user.pick(preview.choices["separator"], "Fixed width")
    user.wait()
    assert preview.summary.text() == "homes.txt: 3 rows, 3 columns"


def test_columns_are_shown_as_the_default_recipe_takes_them(user):
    columns = {"q1": answers(AGREEMENT), "sex": answers([1.0, 2.0]), "age": answers([20.0, 31.0, 47.0, 999.0])}
    file = write_spss(
        user.folder / "survey.sav",
        columns,
        column_labels={"sex": "Gender"},
        variable_value_labels={"sex": {1: "Male", 2: "Female"}},
        variable_measure={"sex": "nominal"},
        missing_ranges={"age": [999]},
    )
    user.drop(file)

    user.choose(user.commands.options)

    assert user.dialog(ImportPreview).model.headings == ["q1\nscale", "Gender\ncategory", "age\n20 to 47"]


def test_the_date_order_is_not_asked_for_where_the_dates_show_it(user):
    user.drop(write_csv(user.folder / "plain.csv", [["Day", "x"], ["13/02/2024", 1], ["01/02/2024", 2]]))
    user.press("Ctrl+I")

    assert not user.dialog(ImportPreview).choices["date_order"].isVisible()


def test_the_date_order_is_chosen_where_a_column_does_not_show_it(user):
    user.drop(write_csv(user.folder / "open.csv", [["Day", "x"], ["03/02/2024", 1], ["01/02/2024", 2]]))
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    assert preview.choices["date_order"].isVisible()

    user.pick(preview.choices["date_order"], "Month first")
    user.wait()
    assert preview.choices["date_order"].isVisible()
    user.click(preview.use_button)

    assert dates_of(user.state.inspection.table.named["Day"]) == ["2024-03-02", "2024-01-02"]
