from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tables import table_with

from core.base.errors import UserError
from core.base.tasks import finish
from core.steps.choices.ranges import span_of
from core.steps.choices.typed_ends import number_text, typed_date, typed_number
from core.steps.inputs import AS_READ, field_of
from core.steps.operands import SourceOperand


def span(*cells):
    column = table_with(Row=range(len(cells)), Cell=cells).named["Cell"]
    return finish(span_of(SourceOperand(field=field_of(column), column=column, reading=AS_READ)))


def test_a_column_s_ends_pass_over_its_blanks():
    numbers = span(4, "", -2.5, 30)
    days = span("31.01.2024", "05.03.2023", "")

    assert (numbers.low, numbers.high, numbers.blanks) == (-2.5, 30, 1)
    assert (days.low, days.high, days.blanks) == (date(2023, 3, 5), date(2024, 1, 31), 1)


def test_what_can_be_read_in_two_ways_is_read_as_the_column_s_cells_are():
    assert span("1,5", "2,25").typed("1,250") == 1.25
    assert span("1.5", "2.25").typed("1,250") == 1_250
    assert span("31/01/2024", "05/03/2024").typed("01/02/2024") == date(2024, 2, 1)
    assert span("01/31/2024", "05/03/2024").typed("01/02/2024") == date(2024, 1, 2)


@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize(("text", "number"), [("2.5", 2.5), ("2,5", 2.5), (" -3 ", -3), ("0.125", 0.125), ("1e3", 1e3)])
def test_a_number_may_have_either_decimal_mark(text, number, decimal):
    assert typed_number(text, decimal) == number


@pytest.mark.parametrize("text", ["ten", "nan", "inf", "1..2", "-"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(UserError, match="is not a number"):
        typed_number(text)


@pytest.mark.parametrize("text", ["2024-01-31", "2024/1/31", "2024年1月31日", "31 Jan 2024", "31.01.2024"])
def test_a_date_may_be_written_as_a_cell_may(text):
    assert typed_date(text) == date(2024, 1, 31)


@pytest.mark.parametrize("text", ["2024", "2024-03", "2024-02-30", "01/02/2024", "soon"])
def test_what_is_not_one_day_for_certain_is_refused(text):
    with pytest.raises(UserError, match="write it as 2024-01-31"):
        typed_date(text)


@given(st.integers(-(10**12), 10**12), st.integers(0, 18), st.sampled_from(".,"))
def test_a_saved_end_reads_back_as_it_was(digits, places, decimal):
    number = float(f"{digits}e-{places}")

    assert typed_number(number_text(number, decimal), decimal) == number


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        (" 2019 ", date(2019, 1, 1), date(2019, 12, 31)),
        ("2019年", date(2019, 1, 1), date(2019, 12, 31)),
        *((text, date(2024, 2, 1), date(2024, 2, 29)) for text in ("2024-02", "2/2024", "Feb 2024", "2024年2月")),
        ("2023-12", date(2023, 12, 1), date(2023, 12, 31)),
        ("2024 Q2", date(2024, 4, 1), date(2024, 6, 30)),
        ("2024-02-10", date(2024, 2, 10), date(2024, 2, 10)),
    ],
)
def test_a_range_takes_in_all_of_a_year_a_quarter_or_a_month(text, first, last):
    days = span("2024-01-31", "2023-03-05")

    assert (days.typed(text), days.typed(text, is_upper=True)) == (first, last)


@pytest.mark.parametrize("text", ["19", "0000", "20190", "2019-13", "Jan 19"])
def test_what_is_no_period_for_certain_is_refused(text):
    with pytest.raises(UserError, match="is not a date"):
        span("2024-01-31", "2023-03-05").typed(text)
