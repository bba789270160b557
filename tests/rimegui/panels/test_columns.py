"""The list of columns, its search, its buttons and its menu."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from support.shops import SHOPS, SHOPS_WITH_A_BLANK
from support.tables import DATA, write_csv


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


def test_the_menu_turns_numbers_into_categories_and_back(with_shops):
    user = with_shops
    user.click_item(user.space.columns.list, 1)

    assert not choose_from_menu(user, "Treat as categories")
    assert described(user, 1).startswith("Staff, Use, category")

    assert choose_from_menu(user, "Treat as categories")
    assert described(user, 1).startswith("Staff, Use, number")


def test_a_typing_error_is_taken_as_real_from_its_notice_and_blanked_again_from_the_menu(user):
    user.drop(DATA / "faults" / "one_typo.csv")
    user.run(k=2)
    assert "1 blank filled" in user.summary

    user.click(user.button("Take it as real"))
    assert "blank" not in user.summary
    assert user.state.model.transform.named["Income"].limit is None

    user.click_item(user.space.columns.list, 1)
    assert not choose_from_menu(user, "Treat values beyond 5,000,000 as typing errors")
    user.run()
    assert "1 blank filled" in user.summary


def test_the_menu_offers_a_suspected_code_for_missing_as_a_blank(user):
    user.drop(write_csv(user.folder / "shops.csv", [*SHOPS, *SHOPS[1:], [1.5, -999], [2.5, -999]]))
    user.click_item(user.space.columns.list, 1)

    assert not choose_from_menu(user, "Treat -999 as blank")
    assert user.summary == "26 rows · 2 blanks filled · seed 0"

    assert choose_from_menu(user, "Treat -999 as blank")
    assert user.summary == "26 rows · seed 0"
