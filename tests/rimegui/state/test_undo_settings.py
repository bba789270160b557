"""Undoing and redoing settings and column choices."""

import pytest
from PySide6.QtCore import Qt
from support.screen import check_screen_agrees_with_document
from support.shops import SHOPS, SHOPS_WITH_A_BLANK
from support.tables import write_csv

from core.base.text import use_language


def spin(user, name, *keys):
    for key in keys:
        user.qtbot.keyClick(user.space.settings.control(name), key)


def test_a_table_that_was_just_opened_has_nothing_to_undo(with_shops):
    commands = with_shops.commands

    assert [commands.undo.text(), commands.redo.text()] == ["Undo", "Redo"]
    assert not commands.undo.isEnabled()
    assert not commands.redo.isEnabled()


@pytest.mark.parametrize(
    ("name", "before", "after", "label"),
    [
        ("k", "Auto", "125", "Clusters (K)"),
        ("scale", "Auto", "Z-scores", "Scaling"),
        ("effort", "Standard", "Thorough", "Effort"),
    ],
)
def test_one_undo_takes_back_a_setting_however_many_keys_it_took(with_shops, name, before, after, label):
    user = with_shops
    user.set(name, after)
    assert user.commands.undo.text() == f"Undo changing “{label}”"

    user.undo()
    assert user.shown(name) == before
    assert not user.commands.undo.isEnabled()
    assert user.commands.redo.text() == f"Redo changing “{label}”"

    user.redo()
    assert user.shown(name) == after
    check_screen_agrees_with_document(user)


def test_spinning_back_to_where_it_began_leaves_nothing_to_undo(with_shops):
    user = with_shops

    spin(user, "k", Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Down)
    assert not user.commands.undo.isEnabled()

    spin(user, "k", Qt.Key.Key_Up, Qt.Key.Key_Up)
    user.undo()
    assert user.shown("k") == "Auto"


def test_coming_back_to_a_setting_after_another_is_a_new_edit(with_shops):
    user = with_shops
    user.set("k", 4)
    user.set("scale", "None")
    user.set("k", 5)

    user.undo()
    assert [user.shown("k"), user.shown("scale")] == ["4", "None"]
    user.undo()
    assert [user.shown("k"), user.shown("scale")] == ["4", "Auto"]


def test_a_value_that_was_redone_is_not_swallowed_by_the_next_one_typed(with_shops):
    user = with_shops
    user.set("k", 4)
    user.undo()
    user.redo()

    user.set("k", 5)
    user.undo()

    assert user.shown("k") == "4"


def test_a_new_edit_ends_what_could_be_redone(with_shops):
    with_shops.set("k", 4)
    with_shops.undo()

    with_shops.set("scale", "None")

    assert not with_shops.commands.redo.isEnabled()


def test_undoing_a_method_brings_back_the_settings_of_the_last(with_shops):
    user = with_shops
    user.click(user.space.settings.advanced_button)
    user.set("iterations", 77)
    user.set("method", "Gaussian")

    user.undo()

    assert user.state.recipe.search.method == "auto"
    assert user.shown("iterations") == "77"


def test_each_change_of_role_is_undone_by_itself(with_shops):
    user = with_shops
    columns = user.space.columns
    user.click_item(columns.list, 1)
    user.click(columns.role_buttons["describe"])
    user.click(columns.role_buttons["ignore"])
    user.click(columns.role_buttons["ignore"])
    assert user.commands.undo.text() == "Undo changing the columns"

    user.undo()
    assert columns.model.role_of("Staff") == "describe"
    user.undo()
    assert columns.count.text() == "2 of 2 used"
    assert not user.commands.undo.isEnabled()


def test_the_weights_of_two_columns_are_two_edits(with_shops):
    user = with_shops
    user.click(user.space.settings.advanced_button)
    for place, weight in enumerate(["2.5", "12"]):
        user.click_item(user.space.columns.list, place)
        user.set("weight", weight)

    user.undo()

    assert [choice.weight for choice in user.state.recipe.columns.values()] == [2.5, 1]
    assert user.shown("weight") == "1"


def test_undoing_the_true_labels_gives_their_column_its_role_back(with_shops):
    user = with_shops
    user.pick(user.space.settings.truth, "Sales")
    user.pick(user.space.settings.truth, "Staff")
    assert user.commands.undo.text() == "Undo changing “True labels”"

    user.undo()

    assert user.space.settings.truth.currentText() == "None"
    assert user.state.recipe == user.state.inspection.recipe


def test_a_fix_before_any_run_is_undone_by_its_name(user):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS_WITH_A_BLANK))
    user.click(user.button("Leave those rows out"))
    assert user.commands.undo.text() == "Undo “Leave those rows out”"

    user.undo()

    assert user.summary == "13 rows · 1 blank estimated · seed 0"


def test_undo_leaves_the_tab_and_the_axes_as_they_are(three_clusters):
    user = three_clusters
    user.set("k", 2)
    user.pick(user.space.map.across, "PC2")
    user.tab(user.space.rows)

    user.undo()

    assert user.shown("k") == "3"
    assert dict(user.state.view) == {"tab": 2, "axes": [1, "Staff"]}


def test_opening_another_table_starts_with_nothing_to_undo_or_redo(three_clusters):
    user = three_clusters
    user.undo()

    user.drop(write_csv(user.folder / "others.csv", SHOPS))

    assert not user.commands.undo.isEnabled()
    assert not user.commands.redo.isEnabled()


def test_every_edit_can_be_undone_however_many_follow(with_shops):
    user = with_shops
    for seed in range(1, 131):
        user.state.set_recipe(user.state.recipe.with_settings(seed=seed))

    seeds = []
    while user.commands.undo.isEnabled():
        user.commands.undo.trigger()
        seeds.append(int(user.shown("seed")))

    assert seeds == list(reversed(range(130)))


def test_the_edit_menu_says_in_chinese_what_will_be_undone(user, request):
    request.addfinalizer(lambda: use_language("en"))
    user.choose(user.commands.languages["zh"])
    user.restart()
    user.drop(write_csv(user.folder / "shops.csv", SHOPS))
    user.run(3)

    user.undo()

    assert user.commands.undo.text() == "撤销更改“簇数 (K)”"
    assert user.commands.redo.text() == "重做运行"
