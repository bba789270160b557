"""Applying clusters that have steps to next month's log."""

from datetime import date

import pytest
from support.replaying import (
    LOG,
    PAID,
    PER_CUSTOMER,
    SPEND,
    customer_run,
    daily_log,
    per_customer,
    run_on,
    stepped,
    with_column,
    with_names,
)
from support.shops import SHOPS
from support.tables import read_csv, write_csv

from core.base.tasks import finish
from core.jobs.exporting import save_run
from core.steps.steps import RangeFilter
from rimegui.dialogs.apply import ApplyDialog

APRIL = with_column(LOG, "Day", lambda day: day.replace("-03-", "-04-").replace("-31", "-30"))


def opened(user, run):
    finish(save_run(run, user.folder / "march.rime"))
    user.drop(user.folder / "march.rime")
    return user


@pytest.fixture
def analyst(user):
    return opened(user, customer_run())


def apply_to(user, **logs):
    user.press("Ctrl+L", [write_csv(user.folder / f"{name}.csv", rows) for name, rows in logs.items()])
    return user.dialog(ApplyDialog)


def exported(user, dialog, name):
    header, *rows = read_csv(user.click(dialog.export_button, "rows.csv"))
    return {row[0]: row[header.index(name)] for row in rows}


def test_the_dialog_says_the_steps_and_the_date_and_writes_both_files(analyst):
    dialog = apply_to(analyst, april=APRIL)

    assert dialog.heading.text() == "Labelled 6 rows of “april.csv”, one for each Customer, from 10 of 12 lines."
    assert 'Keep where [Status] = "paid": 12 → 11\nOne row for each Customer: 11 → 6' in analyst.texts(dialog.body)
    assert dialog.as_of.date.text() == "2024-04-30"
    cluster_of = exported(analyst, dialog, "Cluster")
    _, *lines = read_csv(analyst.click(dialog.lines_button, "lines.csv"))
    assert [line[7] for line in lines] == [cluster_of.get(row[2], "") if row[5] == "paid" else "" for row in APRIL[1:]]


def test_several_files_are_stacked_and_more_can_be_added(analyst):
    dialog = apply_to(analyst, early=APRIL[:4], late=[APRIL[0], *APRIL[4:]])
    assert exported(analyst, dialog, "Spend")["Ann"] == "30"
    assert not any("These lines cover" in text for text in analyst.texts(dialog.body))

    analyst.click(dialog.add_button, [write_csv(analyst.folder / "march.csv", LOG)])

    assert exported(analyst, dialog, "Spend")["Ann"] == "60"
    assert any("These lines cover 61 days" in text for text in analyst.texts(dialog.body))


def test_a_typed_date_is_counted_to_and_a_wrong_one_leaves_nothing_to_export(analyst):
    dialog = apply_to(analyst, april=APRIL)

    analyst.pick(dialog.as_of.choice, "A given date")
    analyst.type_in(dialog.as_of.date, "2024-05-10")
    analyst.wait()
    assert exported(analyst, dialog, "Recency")["Di"] == "10"

    analyst.type_in(dialog.as_of.date, "soon")
    analyst.wait()
    assert "“soon” is not a date" in dialog.body.sentence.text()
    assert not dialog.export_button.isEnabled()
    assert not dialog.lines_button.isEnabled()


def test_the_model_s_own_date_shows_as_given_and_can_be_given_up(user):
    dialog = apply_to(opened(user, customer_run(as_of=date(2024, 4, 10))), march=LOG)
    assert (dialog.as_of.choice.currentText(), dialog.as_of.date.text()) == ("A given date", "2024-04-10")

    user.pick(dialog.as_of.choice, "The latest date")
    user.wait()

    assert dialog.as_of.date.text() == "2024-03-31"
    assert exported(user, dialog, "Recency")["Di"] == "0"


def test_renamed_columns_of_the_log_are_asked_for(analyst):
    dialog = apply_to(analyst, april=with_names(APRIL, Customer="Client", Sales="Amount", Region="Area"))
    assert list(dialog.mapping) == ["Customer", "Sales"]

    analyst.pick(dialog.mapping["Customer"], "Client")
    analyst.wait()
    analyst.pick(dialog.mapping["Sales"], "Amount")
    analyst.wait()

    assert read_csv(analyst.click(dialog.lines_button, "lines.csv"))[0][2:4] == ["Client", "Area"]


def test_a_table_that_is_rolled_up_already_has_no_date_and_no_lines(analyst):
    dialog = apply_to(analyst, customers=[["Customer", "Spend", "Orders", "Recency"], ["Gus", 1000, 2, 3]])

    assert dialog.heading.text() == "Labelled 1 row of “customers.csv”."
    assert dialog.as_of is None
    assert not dialog.lines_button.isVisible()


def test_clusters_without_steps_show_none_of_this(three_clusters):
    dialog = apply_to(three_clusters, later=SHOPS)

    assert dialog.as_of is None
    assert not dialog.lines_button.isVisible()
    assert not dialog.add_button.isVisible()


def test_a_refit_opens_the_log_with_its_steps(analyst):
    dialog = apply_to(analyst, april=APRIL)

    analyst.click(dialog.refit_button)

    result = analyst.state.result
    assert result.refitted
    assert result.table.source.name == "april.csv"
    assert analyst.state.recipe.stepping.steps == (PAID, PER_CUSTOMER)


def test_the_files_are_listed_and_any_but_the_last_can_be_removed(analyst):
    dialog = apply_to(analyst, march=LOG, april=APRIL)
    assert analyst.texts(dialog.files) == ["march.csv", "april.csv"]

    analyst.click(dialog.files.remove_buttons[0])

    assert "“april.csv”" in dialog.heading.text()
    assert exported(analyst, dialog, "Spend")["Ann"] == "30"
    assert not dialog.files.isVisible()


def test_a_file_that_cannot_be_stacked_can_be_removed(analyst):
    dialog = apply_to(analyst, april=APRIL, shops=[["Town", "Staff"], ["Ely", 3], ["Rye", 4]])
    assert dialog.applied is None

    analyst.click(dialog.files.remove_buttons[1])

    assert len(dialog.applied.rows) == 6


def test_the_exports_are_worded_as_in_the_menu(analyst):
    dialog = apply_to(analyst, april=APRIL)

    assert dialog.export_button.text() == "A row for each Customer…"
    assert dialog.lines_button.text() == "The source's lines with their cluster…"


IN_2023 = RangeFilter(column="Day", low=date(2023, 1, 1), high=date(2023, 12, 31))
YEAR = daily_log("2023-01-01", "2023-12-31")
JANUARY = daily_log("2024-01-01", "2024-01-31")


def test_one_click_moves_a_range_that_leaves_out_next_month_and_another_brings_it_back(user):
    opened(user, run_on(stepped(YEAR, IN_2023, per_customer(SPEND))))
    dialog = apply_to(user, year=YEAR, january=JANUARY)
    assert user.texts(dialog.body)[0].startswith("The 62 newest lines (2024-01-01 to 2024-01-31) are not used")

    user.click(user.button("Move the dates to 2023-02-01 – 2024-01-31", dialog))

    _, *lines = read_csv(user.click(dialog.lines_button, "lines.csv"))
    assert {line[1][:7] for line in lines if line[-1].startswith("Left out")} == {"2023-01"}
    user.click(user.button("Take the steps as they were", dialog))
    assert dialog.applied.table.plan.stepping.steps[0] == IN_2023


def test_a_range_that_keeps_nothing_is_no_dead_end(user):
    opened(user, run_on(stepped(YEAR, IN_2023, per_customer(SPEND))))
    dialog = apply_to(user, january=JANUARY)
    assert "leaves out all 62 lines" in dialog.body.sentence.text()

    user.click(dialog.move_button)

    assert len(dialog.applied.rows) == 10
    assert any("from 2023-02-01 to 2024-01-31" in text for text in user.texts(dialog.body))


def test_one_click_uses_only_the_latest_stretch_of_longer_logs(analyst):
    dialog = apply_to(analyst, march=LOG, april=APRIL)

    analyst.click(analyst.button("Use only the latest 31 days", dialog))

    assert exported(analyst, dialog, "Spend")["Ann"] == "30"


def test_a_column_that_only_the_later_file_renames_is_asked_for_and_both_files_count(analyst):
    dialog = apply_to(analyst, march=LOG, april=with_names(APRIL, Sales="Amount"))

    analyst.pick(dialog.mapping["Sales"], "Amount")
    analyst.wait()

    assert exported(analyst, dialog, "Spend")["Ann"] == "60"
