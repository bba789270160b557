"""Filters that leave out next month's lines, logs of another span, and the latest period as the remedy of both."""

from datetime import date

import numpy as np
import pytest
from support.models import notices_with
from support.replaying import (
    PAID,
    SPEND,
    by_key,
    daily_log,
    per_customer,
    run_on,
    stepped,
    with_column,
    with_names,
    without_columns,
)
from support.tables import table_of

from core.base.tasks import finish
from core.export.labelled_files import write_labelled
from core.export.labelled_lines import label_lines
from core.jobs.applying import labelled_rows, refit_clusters
from core.jobs.exporting import save_run
from core.model.apply import apply_model
from core.model.latest_period import LatestPeriodNotice, OutOfPeriod
from core.project.loading import open_model
from core.steps.steps import Compute, FormulaFilter, Measure, RangeFilter, StepError, ValueFilter

YEAR = daily_log("2023-01-01", "2023-12-31")
TWO_YEARS = daily_log("2022-01-01", "2023-12-31")
WITH_JANUARY = daily_log("2022-01-01", "2024-01-31")
JANUARY = daily_log("2024-01-01", "2024-01-31")

IN_2023 = RangeFilter(column="Day", low=date(2023, 1, 1), high=date(2023, 12, 31))
LATEST_YEAR = RangeFilter(column="Day", low=date(2023, 2, 1), high=date(2024, 1, 31))
PER_CUSTOMER = per_customer(SPEND)
#: Each keeps just the lines of 2023.
WAYS_TO_KEEP_2023 = [
    [IN_2023],
    [FormulaFilter("YEAR(Day) = 2023")],
    [FormulaFilter("AND(Day >= DATE(2023, 1, 1), Day <= DATE(2023, 12, 31))")],
    [Compute("Year", "YEAR(Day)"), ValueFilter(column="Year", values=(2023.0,))],
    [Compute("Year", "YEAR(Day)"), RangeFilter(column="Year", low=2023, high=2023)],
    [RangeFilter(column="Day", low=date(2023, 1, 1)), RangeFilter(column="Day", high=date(2023, 12, 31))],
]


def model_of(lines, *filters):
    return run_on(stepped(lines, *filters, PER_CUSTOMER)).model


def apply_to(model, lines, **options):
    return finish(apply_model(model, table_of(lines), **options))


def about_newer(applied):
    return notices_with("newest line", applied.notices)


def offers(applied):
    return [str(notice.label) for notice in applied.notices if isinstance(notice, LatestPeriodNotice)]


def spent_since(lines, first):
    spent = {}
    for _, day, customer, _, sales in lines[1:]:
        if day >= first:
            spent[customer] = spent.get(customer, 0) + sales
    return spent


def with_years(lines):
    return with_column(lines, "Year", [row[1][:4] for row in lines[1:]])


# Newer lines that a filter leaves out


def test_the_first_warning_counts_and_dates_the_newer_lines_that_a_range_leaves_out():
    applied = apply_to(model_of(TWO_YEARS, IN_2023), WITH_JANUARY)

    assert applied.notices[0].warning
    assert str(applied.notices[0]) == (
        "The 62 newest lines (2024-01-01 to 2024-01-31) are not used: the filter “Keep where Day is from 2023-01-01 "
        "to 2023-12-31” leaves them out. Its dates end too early."
    )
    assert offers(applied) == ["Move the dates to 2023-02-01 – 2024-01-31"]


@pytest.mark.parametrize("filters", WAYS_TO_KEEP_2023)
def test_any_filter_that_is_a_range_of_dates_is_warned_of_and_can_be_moved(filters):
    model = model_of(TWO_YEARS, *filters)

    moved = apply_to(model, WITH_JANUARY, latest_period=True)

    assert "62 newest lines" in str(apply_to(model, WITH_JANUARY).notices[0])
    assert by_key(moved.table, "Spend") == spent_since(WITH_JANUARY, "2023-02-01")
    assert not [notice for notice in moved.notices if notice.warning]
    assert not about_newer(apply_to(model, TWO_YEARS))


def test_a_filter_on_the_source_s_own_year_is_warned_of_but_cannot_be_moved():
    model = model_of(with_years(TWO_YEARS), ValueFilter(column="Year", values=(2023.0,)))

    applied = apply_to(model, with_years(WITH_JANUARY))

    assert str(applied.notices[0]).endswith("leaves them out. To use them, change that step and cluster again.")
    assert not offers(applied)


def test_in_a_table_without_dates_a_later_year_is_newer():
    def without_days(lines):
        return without_columns(with_years(lines), "Day")

    model = model_of(without_days(TWO_YEARS), ValueFilter(column="Year", values=(2023.0,)))

    assert "The 62 newest lines (2024) are not used" in str(apply_to(model, without_days(WITH_JANUARY)).notices[0])
    assert not about_newer(apply_to(model, without_days(TWO_YEARS)))


def test_newer_lines_are_missed_although_some_of_them_are_kept():
    model = model_of(with_years(daily_log("2023-01-01", "2023-10-31")), FormulaFilter("Year < 2024"))

    [warning] = about_newer(apply_to(model, with_years(daily_log("2023-03-01", "2024-01-01"))))

    assert "The 2 newest lines (2024-01-01)" in str(warning)


def test_so_are_those_that_end_sooner_than_a_gap_that_the_filter_makes():
    without_2022 = ValueFilter(column="Year", values=(2021.0, 2023.0))
    model = model_of(with_years(daily_log("2021-01-01", "2023-12-31")), without_2022)

    [warning] = about_newer(apply_to(model, with_years(daily_log("2021-01-01", "2024-01-31"))))

    assert "The 62 newest lines" in str(warning)


def test_a_filter_after_the_roll_up_is_warned_of_too():
    steps = [per_customer(SPEND, Measure("Last", "max(Day)")), RangeFilter(column="Last", high=date(2023, 12, 31))]
    model = run_on(stepped(YEAR, *steps)).model

    applied = apply_to(model, [*YEAR, JANUARY[-1]])

    assert "The newest line (2024-01-31) is not used" in str(applied.notices[0])


def test_so_is_a_range_without_a_roll_up():
    model = run_on(stepped(TWO_YEARS, IN_2023), use=["Sales"]).model

    assert about_newer(apply_to(model, WITH_JANUARY))
    assert apply_to(model, WITH_JANUARY, latest_period=True).table.plan.stepping.steps == (LATEST_YEAR,)


@pytest.mark.parametrize(
    "step", [PAID, FormulaFilter("WEEKDAY(Day) <> WEEKDAY(DATE(2024, 1, 31))"), FormulaFilter("Sales > 10")]
)
def test_a_filter_that_leaves_out_some_lines_all_along_is_neither_warned_of_nor_moved(step):
    model = model_of(TWO_YEARS, step)

    assert not notices_with("filter", apply_to(model, WITH_JANUARY).notices)
    assert step in apply_to(model, WITH_JANUARY, latest_period=True).table.plan.stepping.steps


def test_later_lines_that_the_first_log_had_too_were_left_out_on_purpose():
    assert not about_newer(apply_to(model_of(WITH_JANUARY, IN_2023), WITH_JANUARY))


def test_a_mistyped_year_is_no_newer_line_and_does_not_end_the_latest_period():
    model = model_of(TWO_YEARS, IN_2023)
    mistyped = ["X", "2203-05-01", "C1", "paid", 1]

    assert not about_newer(apply_to(model, [*TWO_YEARS, mistyped]))
    assert apply_to(model, [*WITH_JANUARY, mistyped], latest_period=True).table.plan.stepping.steps[0] == LATEST_YEAR


def test_a_range_of_birthdays_is_not_moved():
    def with_birthdays(lines):
        return with_column(lines, "Born", [f"19{50 + int(row[2][1:])}-06-01" for row in lines[1:]])

    born = RangeFilter(column="Born", low=date(1951, 1, 1), high=date(1957, 1, 1))

    applied = apply_to(model_of(with_birthdays(YEAR), born), with_birthdays(WITH_JANUARY), latest_period=True)

    assert applied.table.plan.stepping.steps[:2] == (LATEST_YEAR, born)


def test_a_saved_model_warns_and_moves_as_it_did(tmp_path):
    run = run_on(stepped(TWO_YEARS, PAID, IN_2023, PER_CUSTOMER))
    finish(save_run(run, tmp_path / "saved.rime"))

    model = open_model(tmp_path / "saved.rime")

    assert model.replay.filters == run.model.replay.filters
    assert offers(apply_to(model, WITH_JANUARY)) == ["Move the dates to 2023-02-01 – 2024-01-31"]


# The refusal


@pytest.mark.parametrize("filters", WAYS_TO_KEEP_2023)
def test_a_range_that_keeps_nothing_says_the_dates_and_offers_to_move(filters):
    model = model_of(TWO_YEARS, *filters)

    with pytest.raises(OutOfPeriod, match=r"leaves out all 62 lines \(2024-01-01 to 2024-01-31\)") as refusal:
        apply_to(model, JANUARY)

    assert str(refusal.value.label) == "Move the dates to 2023-02-01 – 2024-01-31"
    moved = apply_to(model, JANUARY, latest_period=True)
    assert by_key(moved.table, "Spend") == spent_since(JANUARY, "2024")
    assert notices_with("give logs of about 365 days", moved.notices)


def test_another_filter_that_keeps_nothing_says_the_dates_and_offers_nothing():
    with pytest.raises(StepError, match=r"all 62 lines \(2024-01-01 to 2024-01-31\).*change that step") as refusal:
        apply_to(model_of(YEAR, PAID), with_column(JANUARY, "Status", lambda _: "settled"))

    assert not isinstance(refusal.value, OutOfPeriod)


# The share that a filter leaves out


def cancelled(lines, one_in):
    return with_column(lines, "Status", ["paid" if place % one_in else "void" for place in range(1, len(lines))])


def test_a_filter_that_leaves_out_far_more_than_it_did_is_warned_of():
    model = model_of(cancelled(YEAR, 10), PAID)

    [warning] = notices_with("filter", apply_to(model, cancelled(YEAR, 2)).notices)

    assert warning.warning
    assert "leaves out 50% here, but left out 10% when the clusters were made" in str(warning)
    assert not notices_with("filter", apply_to(model, cancelled(YEAR, 7)).notices)
    assert not notices_with("filter", apply_to(model, cancelled(YEAR[:6], 3)).notices)


# Logs of another span


@pytest.mark.parametrize(
    ("first", "is_warned"),
    [("2022-09-01", True), ("2022-12-01", False), ("2023-02-01", False), ("2023-04-01", True)],
)
def test_a_third_more_or_a_quarter_less_is_warned_of_but_not_a_month(first, is_warned):
    applied = apply_to(model_of(YEAR), daily_log(first, "2023-12-31"))

    assert bool(notices_with("These lines cover", applied.notices)) == is_warned


def test_a_few_quiet_days_at_the_ends_of_a_month_are_not_warned_of():
    model = model_of(daily_log("2023-02-03", "2023-02-26"))

    assert not notices_with("These lines cover", apply_to(model, JANUARY).notices)
    assert notices_with("These lines cover", apply_to(model, daily_log("2024-01-01", "2024-02-05")).notices)


def test_a_longer_log_can_be_cut_to_its_latest_stretch_and_the_earlier_lines_say_why(tmp_path):
    model = model_of(YEAR, PAID)
    assert offers(apply_to(model, WITH_JANUARY)) == ["Use only the latest 365 days"]

    applied = apply_to(model, WITH_JANUARY, latest_period=True)

    assert by_key(applied.table, "Spend") == spent_since(WITH_JANUARY, "2023-02-01")
    assert not notices_with("These lines cover", applied.notices)
    assert notices_with("Only the latest 365 days of “Day” are used (2023-02-01 to 2024-01-31)", applied.notices)
    finish(write_labelled(label_lines(labelled_rows(applied)), tmp_path / "lines.csv"))
    reason = "Left out by the filter: Keep where Day is from 2023-02-01 to 2024-01-31"
    assert (tmp_path / "lines.csv").read_text("utf-8").count(reason) == 2 * (365 + 31)


def test_a_range_that_is_far_wider_than_the_first_log_is_cut_to_that_log_s_length():
    model = model_of(YEAR, RangeFilter(column="Day", low=date(2020, 1, 1), high=date(2029, 12, 31)))

    assert apply_to(model, WITH_JANUARY, latest_period=True).table.plan.stepping.steps[0] == LATEST_YEAR


@pytest.mark.parametrize(("filters", "mapping"), [([], {}), ([IN_2023], {"Day": "When"})])
def test_the_dates_may_have_another_name(filters, mapping):
    renamed = with_names(WITH_JANUARY, Day="When")

    applied = apply_to(model_of(YEAR, *filters), renamed, mapping=mapping, latest_period=True)

    assert by_key(applied.table, "Spend") == spent_since(WITH_JANUARY, "2023-02-01")


def test_without_dates_there_is_no_latest_period_and_a_warning_says_so():
    undated = without_columns(YEAR, "Day")

    applied = apply_to(model_of(undated), undated, latest_period=True)

    assert np.all(applied.table.row_of_line >= 0)
    assert notices_with("no latest period", applied.notices)[0].warning


def test_a_refit_keeps_the_latest_period_as_a_step():
    refitted = finish(refit_clusters(apply_to(model_of(YEAR), WITH_JANUARY, latest_period=True)))

    assert refitted.explanation.result.recipe.stepping.steps == (LATEST_YEAR, PER_CUSTOMER)
