"""What a model keeps of its steps and of the lines that they were taken on."""

import pytest
from support.models import SHOP, model_from
from support.replaying import LOG, PAID, SPEND, customer_run, per_customer, run_on, stepped, with_column
from support.tables import as_csv

from core.model.replay import replay_of
from core.steps.steps import FormulaFilter, RangeFilter, Reading
from core.table.dates import as_date
from core.table.meaning import Point


def period(table):
    found = replay_of(table).period
    return found and (found.column, as_date(found.first), as_date(found.last))


def test_a_model_of_a_table_without_steps_has_no_replay():
    assert model_from(SHOP, use=["Spend"]).replay is None


def test_a_replay_knows_the_source_s_columns_and_how_its_inputs_were_written():
    day_first = with_column(LOG, "Day", lambda day: "/".join(reversed(day.split("-"))))

    replay = customer_run(as_csv(day_first, delimiter=";").replace(".", ",")).model.replay

    assert list(replay.columns) == LOG[0]
    assert list(replay.notations.columns) == list(replay.plan.inputs)
    assert replay.notations.of("Day").day_first
    assert replay.notations.of("Sales").decimals == (",",)


def test_a_replay_lists_no_customer_and_no_order():
    content = repr(customer_run().model.replay)

    assert not [row for row in LOG[1:] if row[0] in content or (row[2] and row[2] in content)]


def test_the_places_in_the_file_are_those_of_the_source_and_not_of_the_roll_up():
    with_a_repeat = [[*LOG[0], "Kind"], *([*row, row[4]] for row in LOG[1:])]

    model = customer_run(with_a_repeat).model

    assert model.replay.notations.positions == (*LOG[0], "Kind (2)")
    assert model.notations.positions == ()


@pytest.mark.parametrize(
    ("cells", "spellings"), [(["Yes", "no", "", "no"], {"no": 6, "Yes": 3}), (["Yes", "no", "Ann", "no"], {})]
)
def test_text_has_its_spellings_only_if_it_is_all_yes_and_no(cells, spellings):
    table = stepped(with_column(LOG, "Member", 3 * cells), FormulaFilter('Member = "no"'))

    assert replay_of(table).notations.of("Member").spellings == spellings


def test_words_that_count_as_numbers_have_their_spellings():
    lines = with_column(LOG, "Size", 3 * ["small", "SMALL", "large", "Ann"])
    readings = {"Size": Reading(points=(Point("small", 1), Point("large", 2)))}

    replay = replay_of(stepped(lines, FormulaFilter("Size > 0"), readings=readings))

    assert replay.notations.of("Size").spellings == {"small": 3, "SMALL": 3, "large": 3}


def test_the_period_is_that_of_the_lines_that_went_into_a_row():
    assert period(stepped(LOG, per_customer(SPEND))) == ("Day", "2024-03-01", "2024-03-31")
    large = stepped(LOG, RangeFilter(column="Sales", low=450, high=1100), per_customer(SPEND))
    assert period(large) == ("Day", "2024-03-04", "2024-03-31")


def test_lines_that_are_not_rolled_up_have_no_period():
    assert run_on(stepped(LOG, PAID), use=["Sales"]).model.replay.period is None


def test_a_customer_s_own_date_is_not_the_period():
    lines = [["Born", *LOG[0]], *([f"19{50 + len(row[2])}-01-01", *row] for row in LOG[1:])]

    assert period(stepped(lines, per_customer(SPEND)))[0] == "Day"


def test_a_stray_date_does_not_lengthen_the_period():
    lines = [LOG[0], *20 * LOG[1:], ["C1", "1900-01-01", "Ann", "North", "Tea", "paid", 1]]

    assert period(stepped(lines, per_customer(SPEND))) == ("Day", "2024-03-01", "2024-03-31")
