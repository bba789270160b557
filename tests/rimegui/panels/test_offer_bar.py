"""The question that a log raises, and each way of answering it."""

import pytest
from support.driver import Button
from support.order_log import order_log
from support.stepping_window import entries, entry, listed_steps
from support.tables import inspection_of, write_csv

from core.base.tasks import finish
from core.jobs.exporting import save_run
from core.jobs.running import find_clusters

QUESTION = "One row for each Customer ID?"
LINES = len(order_log()) - 1


def test_one_click_takes_the_offer_and_undo_brings_the_question_back(with_log):
    user = with_log
    bar = user.space.offer
    assert QUESTION in user.texts(bar)
    assert not any("--per" in text for text in user.texts(user.space.notices))

    user.click(bar.take_button)

    assert listed_steps(user) == [("One row for each Customer ID", f"{LINES} lines → 60 rows")]
    assert not bar.isVisible()
    user.undo()
    assert bar.isVisible()


def test_a_declined_offer_is_not_asked_about_and_can_be_found_again(with_log):
    user = with_log

    user.click(user.space.offer.decline_button)
    assert not user.space.offer.isVisible()
    assert not user.state.is_unsaved
    user.run(2)
    assert user.questions == []
    assert user.state.result.table.rows == LINES

    user.choose(entry(user.commands.step_menu, QUESTION))
    user.click(user.space.offer.take_button)
    assert user.state.inspection.table.rows == 60
    assert QUESTION not in entries(user.commands.step_menu)


@pytest.mark.parametrize("way", ["keys", "map", "many Ks"])
def test_run_without_an_answer_asks_and_then_rolls_up_and_runs(with_log, way):
    user = with_log
    user.answer = Button.Yes

    if way == "keys":
        user.run()
    elif way == "map":
        user.click(user.button("Run", within=user.space.map))
    else:
        user.click(user.tab(user.space.choose_k).sweep_button)

    assert user.questions == [QUESTION]
    assert user.offered[Button.Yes] == "Roll up and run"
    assert user.state.result.table.rows == 60
    assert len(user.names) == 3


def test_whoever_clusters_the_lines_as_they_are_is_asked_only_once(with_log):
    user = with_log
    user.answer = Button.No

    user.run(2)
    user.run(3)

    assert user.questions == [QUESTION]
    assert [run.result.table.rows for run in user.state.history] == [LINES, LINES]
    assert not user.space.offer.isVisible()


def test_cancelling_the_question_runs_nothing_and_leaves_the_offer(with_log):
    user = with_log
    user.answer = Button.Cancel

    user.run()

    assert user.state.history == ()
    assert not user.commands.undo.isEnabled()
    assert user.space.offer.isVisible()


def test_a_project_remembers_the_answer_but_the_next_file_is_asked_about(with_log):
    user = with_log
    user.click(user.space.offer.decline_button)
    project = user.press("Ctrl+S", "orders.rime")

    user.drop(user.folder / "orders.csv")
    assert user.space.offer.isVisible()

    user.drop(project)
    assert not user.space.offer.isVisible()


def test_a_project_whose_lines_were_clustered_on_the_command_line_is_not_asked_about(user):
    project = user.folder / "lines.rime"
    inspection = inspection_of(order_log())
    finish(save_run(finish(find_clusters(inspection.table, inspection.recipe.with_settings(k=2))), project))

    user.drop(project)

    assert not user.space.offer.isVisible()
    assert QUESTION in entries(user.commands.step_menu)


def test_a_long_table_is_spread(user):
    indicators = {"Income": 1_000, "Health": 1, "Safety": 10, "Housing": 100}
    lines = [
        [f"Land {chr(65 + number)}", indicator, unit * (10 + 40 * (number % 2) + number / 10)]
        for number in range(20)
        for indicator, unit in indicators.items()
    ]
    user.drop(write_csv(user.folder / "long.csv", [["Country", "Indicator", "Value"], *lines]))
    user.answer = Button.Yes

    user.run(2)

    assert user.offered[Button.Yes] == "Spread and run"
    assert sorted(user.state.recipe.names("use")) == sorted(indicators)
    assert user.state.result.sizes.tolist() == [10, 10]
