"""The list of columns, its search, its buttons and its menu."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from support.column_editor import Editing
from support.driver import LEFT
from support.shops import SHOPS, SHOPS_WITH_A_BLANK
from support.tables import DATA, write_csv

from rimegui.dialogs.column_editor.dialog import ColumnEditor
from rimegui.panels.column_list import fitted_details, fitted_title, pencil_area, role_chip_area


def described(user, place):
    return user.space.columns.model.index(place).data(Qt.ItemDataRole.AccessibleTextRole)


def open_menu(user):
    user.click(user.space.columns.more_button)
    return QApplication.activePopupWidget()


def choose_from_menu(user, text):
    """Returns whether the entry was ticked before."""
    menu = open_menu(user)
    (entry,) = [action for action in menu.actions() if action.text() == text]
    was_ticked = entry.isChecked()
    entry.trigger()
    menu.close()
    return was_ticked


def test_a_column_shows_its_role_kind_blanks_weight_and_reason(user):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS_WITH_A_BLANK))
    panel = user.space.columns
    assert described(user, 0) == "Sales, Use, number · Amounts that vary"
    assert not panel.role_buttons["ignore"].isEnabled()

    user.click_item(panel.list, 1)
    user.click(user.space.settings.advanced_button)
    user.set("weight", 2.5)
    user.click(panel.role_buttons["ignore"])

    assert described(user, 1) == "Staff, Ignore, number · 1 blank · weight 2.5 · Your choice"
    assert panel.count.text() == "1 of 2 used"


def test_a_column_s_tip_says_how_the_last_run_treated_it(three_clusters):
    tip = three_clusters.space.columns.model.index(0).data(Qt.ItemDataRole.ToolTipRole)

    assert tip == "<qt>Sales<br>number · Amounts that vary<br>In the last run: Used as it is</qt>"


def test_many_columns_change_at_once(user):
    user.sample("iris")
    panel = user.space.columns
    user.type_in(panel.search, "SEPAL")
    user.click(panel.role_buttons["describe"])
    panel.search.clear()
    user.click_item(panel.list, 2)
    user.click_item(panel.list, 3, stateKey=Qt.KeyboardModifier.ShiftModifier)
    user.click(user.space.settings.advanced_button)
    user.set("weight", 2)

    user.run(3)

    weights = {feature.name: feature.factor**2 for feature in user.state.result.transform.features}
    assert weights == pytest.approx({"petal length (cm)": 2, "petal width (cm)": 2})
    assert user.space.map.across.currentText() == "petal length (cm)"


def test_the_menu_has_the_editor_and_the_roles(with_shops):
    user = with_shops
    user.click_item(user.space.columns.list, 1)
    menu = open_menu(user)
    assert [action.text() for action in menu.actions() if action.text()] == ["Edit…", "Use", "Describe", "Ignore"]
    menu.close()

    assert not choose_from_menu(user, "Ignore")
    assert described(user, 1).startswith("Staff, Ignore, number")


def test_a_click_on_a_column_s_role_opens_the_menu(with_shops):
    view = with_shops.space.columns.list

    with_shops.click(view.viewport(), pos=role_chip_area(view.visualRect(view.model().index(1))).center())

    assert QApplication.activePopupWidget().close()
    assert not with_shops.window.findChildren(ColumnEditor)


@pytest.mark.parametrize("way", ["pencil", "button", "double click", "double click on the pencil", "enter", "menu"])
def test_each_way_opens_one_editor_for_the_column(with_shops, way):
    user = with_shops
    panel = user.space.columns
    item = panel.list.visualRect(panel.model.index(1))
    at = pencil_area(item).center() if "pencil" in way else item.center()

    user.click(panel.list.viewport(), pos=at)
    assert bool(user.window.findChildren(ColumnEditor)) == ("pencil" in way)
    if way == "button":
        user.click(panel.edit_button)
    elif way == "enter":
        user.qtbot.keyClick(panel.list, Qt.Key.Key_Return)
    elif way == "menu":
        choose_from_menu(user, "Edit…")
    elif way != "pencil":
        user.qtbot.mouseDClick(panel.list.viewport(), LEFT, pos=at)

    (editor,) = user.window.findChildren(ColumnEditor)
    assert user.texts(editor)[0] == "Staff"


def test_the_list_shows_the_label_the_kind_and_the_blanks_as_they_were_chosen(with_shops):
    user = with_shops
    editor = Editing.open(user, 1)
    editor.type(editor.form.label, "People <at> work")
    editor.type(editor.form.codes, "30..99")
    editor.choose_kind("scale")
    editor.ok()
    blanks = sum(staff >= 30 for _, staff in SHOPS[1:])

    assert described(user, 1) == f"People <at> work, Use, scale · {blanks} blanks · Amounts that vary"
    tip = user.space.columns.model.index(1).data(Qt.ItemDataRole.ToolTipRole)
    assert tip.startswith("<qt>People &lt;at&gt; work<br>Column: Staff")
    for wanted in ("PEOPLE", "staff"):
        user.type_in(user.space.columns.search, wanted)
        assert user.space.columns.model.names == ["Staff"]

    user.choose(user.commands.undo)
    assert described(user, 0).startswith("Staff, Use, number · Amounts")


def test_long_names_that_differ_in_one_place_are_told_apart(user):
    films = ["I The Phantom Menace", "II Attack of the Clones", "III Revenge of the Sith"]
    questions = ["Which of the following films have you seen?", "Please rank the films in order of preference"]
    names = [f"Star Wars: Episode {film} – {question}" for question in questions for film in films]
    names += [f"Satisfaction with the {what} of the shop in the last year" for what in ("staff", "prices")]
    names += [f"customer_satisfaction_score_for_the_year_{year}" for year in (2023, 2024)]
    rows = np.random.default_rng(0).random((12, len(names))).round(2).tolist()
    user.drop(write_csv(user.folder / "long.csv", [names, *rows]))
    panel = user.space.columns
    metrics = panel.list.fontMetrics()

    titles = [fitted_title(panel.model, name, metrics, width=175) for name in names]

    assert len(set(titles)) == len(names)
    assert max(map(metrics.horizontalAdvance, titles)) <= 175


def test_a_typing_error_is_taken_as_real_from_its_notice_and_blanked_again_from_the_menu(user):
    user.drop(DATA / "faults" / "one_typo.csv")
    user.run(k=2)
    assert "1 blank estimated" in user.summary

    user.click(user.button("Take it as real"))
    assert "blank" not in user.summary
    assert user.state.model.transform.named["Income"].limit is None

    user.click_item(user.space.columns.list, 1)
    assert not choose_from_menu(user, "Treat values beyond 5,000,000 as typing errors")
    user.run()
    assert "1 blank estimated" in user.summary


@pytest.mark.parametrize(
    "line", ["number · 1 blank · Amounts that vary", "1 blank · Amounts that vary", "Amounts that vary"]
)
def test_the_other_details_give_way_to_the_reason(user, line):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS_WITH_A_BLANK))
    panel = user.space.columns
    metrics = panel.list.fontMetrics()

    assert fitted_details(panel.model, "Staff", metrics, metrics.horizontalAdvance(line)) == line


def test_the_small_histogram_follows_an_edit_its_undo_and_another_file(user):
    user.drop(write_csv(user.folder / "a.csv", [["Fruit"], *[[cell] for cell in ["fig", "nut", "nut"] * 5]]))
    model = user.space.columns.model
    editor = Editing.open(user, 0)
    editor.drag("nut", onto="fig")
    user.click(editor.values.reverse_button)
    editor.ok()
    assert model.histogram("Fruit").tolist() == [5, 10]

    user.undo()
    assert model.histogram("Fruit").tolist() == [10, 5]

    user.drop(write_csv(user.folder / "b.csv", [["Fruit"], *[[cell] for cell in ["fig", "nut", "nut"] * 6]]))
    assert model.histogram("Fruit").tolist() == [12, 6]
