"""Applying a model with steps to another log."""

import random
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from support.models import notices_with
from support.replaying import (
    LOG,
    ORDERS,
    PAID,
    PER_CUSTOMER,
    RECENCY,
    SPEND,
    by_key,
    customer_run,
    per_customer,
    run_on,
    stepped,
    with_column,
    with_names,
    without_columns,
)
from support.stacks import stack_of
from support.tables import as_csv, read, said, table_of, write_csv

from core import UserError
from core.base.tasks import finish
from core.export.labelled_files import write_labelled
from core.export.labelled_lines import label_lines
from core.jobs.applying import labelled_rows, refit_clusters
from core.jobs.exporting import save_run
from core.model.apply import apply_model
from core.model.matching import MissingColumns
from core.project.loading import open_model, open_project
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Compute, FormulaFilter, Measure, Reading, RollUp, Stepping, ValueFilter
from core.table.dates import as_date
from core.table.meaning import Meaning, Point, Wording

HEADER = LOG[0]
SPENT = {"Ann": 30, "Bob": 25, "Cy": 12, "Di": 1000, "Ed": 1100, "Flo": 950}
APRIL = [
    HEADER,
    ["C1", "2024-04-01", "Ann", "North", "Tea", "paid", 990],
    ["C2", "2024-04-09", "Gus", "South", "Tea", "paid", 8],
    ["C3", "2024-04-30", "Ann", "North", "Cake", "paid", 15],
]


@pytest.fixture(scope="module")
def run():
    return customer_run()


def apply_to(model, lines, mapping=None, as_of=None):
    table = table_of(lines) if isinstance(lines, list | str) else lines
    return finish(apply_model(model.counting_to(as_of) if as_of else model, table, mapping))


def counted_to(applied):
    return [as_date(day) for _, day in applied.table.counted_to]


def days_later(rows, days):
    return with_column(rows, "Day", lambda day: (date.fromisoformat(day) + timedelta(days)).isoformat())


def test_the_same_lines_in_another_order_get_the_run_s_labels_exactly(run):
    shuffled = [HEADER, *random.Random(0).sample(LOG[1:], 12)]

    applied = apply_to(run.model, shuffled)

    assert by_key(applied.table, "Spend") == SPENT
    assert np.array_equal(labelled_rows(applied).labels, run.labelled.labels)
    assert np.array_equal(labelled_rows(applied).confidence.codes, run.labelled.confidence.codes)


def test_next_month_s_customers_are_measured_and_labelled(run):
    cluster_of = dict(zip(SPENT, run.labelled.labels, strict=True))

    applied = apply_to(run.model, APRIL)

    assert by_key(applied.table, "Spend") == {"Ann": 1005, "Gus": 8}
    assert by_key(applied.table, "Recency") == {"Ann": 0, "Gus": 21}
    assert labelled_rows(applied).labels.tolist() == [cluster_of["Di"], cluster_of["Cy"]]
    assert notices_with("counted to 2024-04-30", applied.notices)


# The date that is counted to


def test_the_first_run_s_date_holds_for_its_own_log_and_lapses_for_a_later_one():
    model = customer_run(as_of=date(2024, 4, 1)).model

    assert counted_to(apply_to(model, LOG)) == ["2024-04-01"]
    assert counted_to(apply_to(model, APRIL)) == ["2024-04-30"]


def test_a_date_that_is_given_never_lapses():
    model = customer_run(as_of=date(2024, 4, 1)).model

    applied = apply_to(model, APRIL, as_of=date(2024, 4, 20))

    assert by_key(applied.table, "Recency") == {"Ann": -10, "Gus": 11}


# Finding the columns


def test_columns_are_found_whatever_their_case_and_place(run):
    rows = [row[::-1] for row in with_names(LOG, Sales=" SALES", Customer="customer")]

    assert by_key(apply_to(run.model, rows).table, "Spend") == SPENT


def test_all_the_missing_columns_are_named_at_once_but_not_one_that_only_comes_along(run):
    with pytest.raises(MissingColumns) as refusal:
        apply_to(run.model, without_columns(LOG, "Sales", "Status", "Region", "Kind"))

    assert refusal.value.names == ["Status", "Sales"]


def test_a_missing_column_that_only_came_along_is_no_error(run):
    applied = apply_to(run.model, without_columns(LOG, "Region"))

    assert list(applied.table.named) == ["Customer", "Status", "Spend", "Orders", "Recency"]


@pytest.mark.parametrize(
    ("steps", "use"),
    [
        ([PER_CUSTOMER], ["Spend", "Region"]),
        ([PER_CUSTOMER, FormulaFilter('Region <> "West"')], ["Spend"]),
        ([PAID], ["Sales", "Region"]),
    ],
)
def test_such_a_column_is_needed_if_the_clusters_or_a_later_step_use_it(steps, use):
    model = run_on(stepped(LOG, *steps), use).model

    with pytest.raises(MissingColumns, match="Region"):
        apply_to(model, without_columns(LOG, "Region"))


def test_renamed_columns_are_mapped_and_keep_their_own_names_in_both_exports(run):
    rows = with_names(LOG, Customer="Client", Sales="Amount")

    labelled = labelled_rows(apply_to(run.model, rows, {"customer": "Client", "Sales": "Amount"}))

    assert labelled.header[:3] == ["Client", "Region", "Status"]
    assert label_lines(labelled).header[:7] == rows[0]
    assert np.array_equal(label_lines(labelled).labels, label_lines(run.labelled).labels)


def test_a_mapped_column_takes_the_place_of_one_that_has_the_old_name(run):
    rows = with_column(with_column(LOG, "Net", [row[6] for row in LOG[1:]]), "Sales", 12 * [1])

    applied = apply_to(run.model, rows, {"Sales": "Net"})

    assert by_key(applied.table, "Spend") == SPENT
    assert label_lines(labelled_rows(applied)).header[:8] == rows[0]


def test_after_a_mere_filter_the_rows_keep_their_own_names_too():
    run = run_on(stepped(LOG, PAID, Compute("Twice", "2 * Sales")), use=["Twice", "Region"])
    rows = with_names(LOG, Sales="Amount", Region="Area")

    labelled = labelled_rows(apply_to(run.model, rows, {"Sales": "Amount", "Region": "Area"}))

    assert labelled.header[:8] == [*rows[0], "Twice"]
    assert np.array_equal(labelled.labels, run.labelled.labels)


def test_several_files_are_one_log(run, tmp_path):
    applied = apply_to(run.model, stack_of(tmp_path, march=as_csv(LOG), april=as_csv(APRIL)))

    assert by_key(applied.table, "Spend") == SPENT | {"Ann": 1035, "Gus": 8}


def test_a_single_file_gets_the_stack_s_own_column_only_if_a_step_names_it(tmp_path):
    both = stack_of(tmp_path, march=as_csv(LOG), april=as_csv(APRIL))
    by_month = run_on(stepped(both, per_customer(SPEND, Measure("Months", "countd(Source)")))).model
    plain = run_on(stepped(both, per_customer(SPEND))).model
    april = read(tmp_path / "april.csv")

    assert by_key(apply_to(by_month, april).table, "Months") == {"Ann": 1, "Gus": 1}
    assert "Source" not in apply_to(plain, april).lines.named


# Reading them as the first log's were


@pytest.mark.parametrize(("pattern", "recency"), [("%d/%m/%Y", 8), ("%m/%d/%Y", 244)])
def test_a_few_dates_that_could_be_read_either_way_are_read_as_the_first_log_s(pattern, recency):
    first = with_column(LOG, "Day", lambda day: date.fromisoformat(day).strftime(pattern))
    later = with_column(APRIL[:3], "Day", ["01/04/2024", "09/04/2024"])

    assert by_key(apply_to(customer_run(first).model, later).table, "Recency")["Ann"] == recency


def test_a_lone_date_without_separators_is_a_date(run):
    applied = apply_to(run.model, with_column(APRIL[:2], "Day", ["20240401"]))

    assert counted_to(applied) == ["2024-04-01"]


@pytest.mark.parametrize(("mark", "spent"), [(",", 1250), (".", 1.25)])
def test_amounts_that_could_be_read_either_way_get_the_first_log_s_decimal_mark(mark, spent):
    first = as_csv(LOG, delimiter="\t").replace(".", mark)
    later = as_csv(with_column(APRIL[:3], "Sales", ["1.250", "2.500"]), delimiter="\t")

    assert by_key(apply_to(customer_run(first).model, later).table, "Spend")["Ann"] == spent


def test_amounts_are_converted_to_the_first_log_s_unit():
    first = with_column(LOG, "Sales", lambda amount: f"{amount} kg")
    later = with_column(APRIL, "Sales", ["500 g", "250 g", "1500 g"])

    assert by_key(apply_to(customer_run(first).model, later).table, "Spend") == {"Ann": 2, "Gus": 0.25}


def test_missing_codes_and_points_hold_for_the_next_log():
    readings = {
        "Sales": Reading(missing_codes=(15.0,)),
        "Kind": Reading(points=(Point("Tea", 1), Point("Cake", 5))),
    }
    model = run_on(stepped(LOG, per_customer(SPEND, Measure("Taste", "avg(Kind)")), readings=readings)).model

    table = apply_to(model, APRIL).table

    assert by_key(table, "Spend")["Ann"] == 990
    assert by_key(table, "Taste") == {"Ann": 3, "Gus": 1}
    with pytest.raises(UserError, match="“Kind” has none of the answers"):
        apply_to(model, with_column(APRIL, "Kind", [1, 2, 1]))


def with_meaning(rows, name, **meaning):
    """As a statistical file declares it."""
    table = table_of(rows)
    columns = (replace(each, meaning=Meaning(**meaning)) if each.name == name else each for each in table.columns)
    return replace(table, columns=tuple(columns))


def test_a_log_may_have_the_labels_in_place_of_the_first_one_s_codes():
    coded = with_column(LOG, "Kind", lambda kind: 1 if kind == "Tea" else 2)
    first = with_meaning(coded, "Kind", wording=Wording(value_labels={"1": "Tea", "2": "Cake"}))
    model = run_on(stepped(first, FormulaFilter('Kind = "Tea"'), PER_CUSTOMER)).model

    assert by_key(apply_to(model, APRIL).table, "Spend") == {"Ann": 990, "Gus": 8}


@pytest.mark.parametrize(("overruled", "spent"), [((), 990), ((7.0,), 1005)])
def test_a_code_that_the_next_file_declares_missing_is_so_unless_the_user_overruled_the_first(overruled, spent):
    model = customer_run(with_meaning(LOG, "Sales", missing_codes=overruled)).model

    applied = apply_to(model, with_meaning(APRIL, "Sales", missing_codes=(15.0,)))

    assert by_key(applied.table, "Spend")["Ann"] == spent


NUMBERED = with_column(with_column(LOG, "Customer", lambda name: name and 100 + ord(name[0])), "Order", range(500, 512))


@pytest.mark.parametrize("ids", [["C100", "165"], ["007", "7"], ["123456789012345678", "123456789012345679"]])
def test_ids_that_were_numbers_may_be_codes_now(ids):
    ids = [ids[0], ids[1], ids[0]]
    later = with_column(with_column(APRIL, "Customer", ids), "Order", ["C536379", "536380", "536381"])

    table = apply_to(customer_run(NUMBERED).model, later).table

    assert by_key(table, "Spend") == {ids[0]: 1005, ids[1]: 8}
    assert by_key(table, "Orders") == {ids[0]: 2, ids[1]: 1}


def test_ids_that_were_codes_may_be_numbers_now(run):
    later = with_column(APRIL, "Customer", [17850, 12, 17850])

    assert by_key(apply_to(run.model, later).table, "Spend") == {"17850": 1005, "12": 8}


def test_ids_that_now_differ_only_in_case_stay_apart(run):
    later = with_column(APRIL, "Customer", ["a1Xz", "a1xZ", "a1Xz"])

    assert by_key(apply_to(run.model, later).table, "Spend") == {"a1Xz": 1005, "a1xZ": 8}


@pytest.mark.parametrize(
    "step", [FormulaFilter("Order > 502"), ValueFilter(column="Order", values=(500.0,), is_excluding=True)]
)
def test_numbers_that_a_step_compares_stay_numbers(step):
    model = run_on(stepped(NUMBERED, step, PER_CUSTOMER)).model
    later = with_column(APRIL, "Order", ["0500", "0600", "0700"])

    assert by_key(apply_to(model, later).table, "Spend") == {"Ann": 15, "Gus": 8}


@pytest.mark.parametrize(("name", "words"), [("Sales", "not numbers"), ("Day", "holds no dates")])
def test_a_column_that_holds_something_else_now_is_refused_by_name(run, name, words):
    with pytest.raises(UserError, match=f"“{name}”.*{words}"):
        apply_to(run.model, with_column(APRIL, name, ["soon", "high", "low"]))


def test_a_column_that_only_comes_along_may_hold_anything_now():
    first = with_column(LOG, "Born", [f"19{50 + len(row[2])}-01-31" for row in LOG[1:]])
    later = with_column(APRIL, "Born", ["long ago", "lately", "long ago"])

    table = apply_to(customer_run(first).model, later).table

    assert table.named["Born"].cells.to_pylist() == ["long ago", "lately"]


def test_a_column_that_is_empty_in_many_lines_is_warned_of(run):
    many = [HEADER, *10 * APRIL[1:]]

    assert notices_with("“Sales” is empty", apply_to(run.model, with_column(many, "Sales", 30 * [""])).notices)
    assert not notices_with("is empty", apply_to(run.model, many).notices)


def test_a_spread_keeps_its_columns_even_if_no_line_falls_into_one():
    table = stepped(LOG, per_customer(Measure("Mean", "avg(Sales)", "[Kind]")))
    model = run_on(table, use=["Mean: Cake", "Mean: Tea"]).model
    later = [HEADER, *(["C1", "2024-04-01", f"N{n}", "North", "Tea", "paid", n] for n in range(30))]

    applied = apply_to(model, later)

    assert len(applied.rows) == 30
    assert notices_with("“Mean: Cake” (30)", applied.notices)[0].warning


def test_so_it_does_for_a_column_of_dates():
    table = stepped(LOG, per_customer(SPEND, Measure("First", "min(Day)", "[Kind]")))
    model = run_on(table, use=["Spend", "First: Cake"]).model
    later = [HEADER, *(["C1", "2024-04-01", f"N{n}", "North", "Tea", "paid", n] for n in range(30))]

    assert notices_with("“First: Cake” (30)", apply_to(model, later).notices)


# Periods


def period_warnings(model, rows):
    return notices_with("These lines cover", apply_to(model, rows).notices)


def test_a_much_shorter_log_is_warned_of_with_what_to_do():
    model = customer_run([*LOG, *days_later(LOG, -335)[1:]]).model

    [warning] = period_warnings(model, APRIL)

    assert warning.warning
    assert str(warning) == (
        "These lines cover 30 days (2024-04-01 to 2024-04-30), but the clusters were made from 366 days "
        "(2023-04-01 to 2024-03-31). So whatever adds up over time (“Spend”, “Orders”) is too small, and the labels "
        "mislead: give logs of about 366 days, from 2023-05-01 to 2024-04-30."
    )


def test_a_much_longer_log_is_warned_of_and_a_like_one_is_not(run):
    assert "too large" in said(period_warnings(run.model, [*LOG, *APRIL[1:]]))
    assert not period_warnings(run.model, APRIL)


@pytest.mark.parametrize(
    ("use", "is_warned"),
    [("Mean", False), ("Ratio", False), ("Basket", False), ("Recency", False), ("Size", True), ("Age", True)],
)
def test_the_period_matters_only_to_clusters_of_what_grows_with_it(use, is_warned):
    measures = [SPEND, ORDERS, RECENCY, Measure("Mean", "avg(Sales)"), Measure("Ratio", "sum(Sales) / count()")]
    measures.append(Measure("Age", "days_since(min(Day))"))
    computed = [Compute("Basket", "Spend / Orders"), Compute("Size", "LOG(1 + Spend)")]
    model = run_on(stepped(LOG, per_customer(*measures), *computed), use=[use]).model

    assert bool(period_warnings(model, APRIL[:2])) == is_warned


def test_where_the_period_explains_smaller_sums_other_units_are_not_suggested():
    def log(days, scale=1):
        lines = [["O", "2024-01-01", f"N{n}", "North", "Tea", "paid", scale * (50 + n)] for n in range(40)]
        return [HEADER, *(line for day in days for line in days_later([HEADER, *lines], day)[1:])]

    model = run_on(stepped(log(range(0, 300, 30)), per_customer(SPEND))).model

    assert not notices_with("other units", apply_to(model, log([0])).notices)
    assert notices_with("other units", apply_to(model, log(range(0, 300, 30), scale=0.1)).notices)


# Tables that the steps have made already


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("separator", [",", ";"])
def test_our_own_export_is_labelled_as_it_is(tmp_path, suffix, separator):
    source = tmp_path / "log.csv"
    source.write_text(as_csv(LOG, delimiter=separator).replace(".", "." if separator == "," else ","), "utf-8")
    run = run_on(stepped(read(source), PAID, PER_CUSTOMER, Compute("Part", "Spend / 8")), use=["Part", "Recency"])
    finish(write_labelled(run.labelled, tmp_path / f"customers{suffix}"))

    applied = apply_to(run.model, read(tmp_path / f"customers{suffix}"))

    assert np.array_equal(labelled_rows(applied).confidence.codes, run.labelled.confidence.codes)
    assert notices_with("rolled up already", applied.notices)


def test_such_a_table_is_not_rolled_up_again_although_a_measure_has_its_column_s_name(tmp_path):
    run = run_on(stepped(LOG, per_customer(Measure("Sales", "sum(Sales)"), Measure("N", "count()"))), ["Sales", "N"])
    finish(write_labelled(run.labelled, tmp_path / "customers.csv"))

    assert by_key(apply_to(run.model, read(tmp_path / "customers.csv")).table, "N")["Ann"] == 2


def test_lines_are_never_taken_for_customers_because_a_measure_has_their_column_s_name():
    model = run_on(stepped(LOG, PAID, per_customer(Measure("Sales", "sum(Sales)"))), use=["Sales"]).model

    assert isinstance(apply_to(model, APRIL[:3]).table, SteppedTable)
    for lacking in ("Customer", "Status"):
        with pytest.raises(MissingColumns, match=lacking):
            apply_to(model, without_columns(APRIL, lacking))


def test_a_log_that_has_the_measures_beside_its_lines_is_still_rolled_up():
    model = run_on(stepped(LOG, per_customer(SPEND))).model

    assert by_key(apply_to(model, with_column(APRIL, "Spend", [1, 2, 1])).table, "Spend") == {"Ann": 1005, "Gus": 8}


def test_a_rolled_up_table_that_lacks_a_measure_is_told_that_and_not_the_log_s_columns(run):
    with pytest.raises(MissingColumns) as refusal:
        apply_to(run.model, [["Customer", "Spend", "Recency"], ["Ann", 1, 2]])

    assert refusal.value.names == ["Orders"]


def test_two_roll_ups_are_replayed():
    per_order = RollUp(keys=("Order",), measures=(Measure("Value", "sum(Sales)"),))
    model = run_on(stepped(LOG, PAID, per_order, per_customer(Measure("Spend", "avg(Value)")))).model

    applied = apply_to(model, without_columns(APRIL, "Region", "Day"))

    assert by_key(applied.table, "Spend") == {"Ann": 502.5, "Gus": 8}


# Refitting


def test_a_refit_keeps_the_steps_and_can_be_saved_and_applied(run, tmp_path):
    rows = with_names(without_columns(days_later(LOG, 31), "Region"), Customer="Client")
    applied = apply_to(run.model, read(write_csv(tmp_path / "april.csv", rows)), {"Customer": "Client"})

    refitted = finish(refit_clusters(applied))
    finish(save_run(refitted.explanation, tmp_path / "a.rime"))

    assert np.array_equal(refitted.explanation.labelled.labels, run.labelled.labels)
    assert notices_with("“Client” is called “Customer” here", refitted.inspection.table.notices)
    assert finish(open_project(tmp_path / "a.rime")).recipe.stepping.steps == (PAID, PER_CUSTOMER)
    assert by_key(apply_to(open_model(tmp_path / "a.rime"), LOG).table, "Spend") == SPENT


def test_a_refit_drops_a_date_that_has_lapsed():
    applied = apply_to(customer_run(as_of=date(2024, 4, 1)).model, days_later(LOG, 31))

    result = finish(refit_clusters(applied)).explanation.result

    assert result.recipe.stepping == result.table.plan.stepping
    assert result.recipe.stepping.as_of is None


def test_the_date_that_was_given_for_a_refit_lapses_in_its_turn(run):
    model = finish(refit_clusters(apply_to(run.model, LOG, as_of=date(2024, 3, 30)))).explanation.model

    assert counted_to(apply_to(model, LOG)) == ["2024-03-30"]
    assert counted_to(apply_to(model, APRIL)) == ["2024-04-30"]


def test_a_refit_on_a_rolled_up_table_has_no_steps(run, tmp_path):
    finish(write_labelled(run.labelled, tmp_path / "customers.csv"))

    explanation = finish(refit_clusters(apply_to(run.model, read(tmp_path / "customers.csv")))).explanation

    assert explanation.result.recipe.stepping == Stepping()
    assert explanation.model.replay is None
