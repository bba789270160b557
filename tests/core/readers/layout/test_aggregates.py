"""A row at either end that adds up all the others is a total, whatever it is called."""

import numpy as np
import pytest
from support.reading import rows_of, sentences
from support.tables import table_of

HEADER = "Area,Firms,Jobs,Rate\n"
#: The firms add up to 3,410 and the jobs to 28,692.
AREAS = "a,776,5985,1.5\nb,642,1151,2.5\nc,366,3711,3\nd,339,3888,2\ne,726,5099,1\nf,561,8858,4\n"


@pytest.mark.parametrize(
    "total",
    [
        "World,3410,28692,2.3",
        "全国,3410,28692,",
        ",3410,28692,14",
        pytest.param("All,3411,28700,2.3", id="rounded"),
        pytest.param("All,,28692,2.3", id="one column"),
    ],
)
@pytest.mark.parametrize(("shape", "line"), [("{total}\n{areas}", 2), ("{areas}{total}\n", 8)])
def test_the_sum_of_the_other_rows_is_skipped(total, shape, line):
    table = table_of(HEADER + shape.format(total=total, areas=AREAS))

    assert [row[0] for row in rows_of(table)] == list("abcdef")
    assert sentences(table) == [f"Skipped totals in line {line}."]


def test_an_aggregate_and_a_labelled_total_are_both_skipped():
    table = table_of(f"{HEADER}World,3410,28692,2\n{AREAS}Total,3410,28692,2\n")

    assert sentences(table) == ["Skipped totals in line 2, line 9."]


def test_an_aggregate_is_found_above_many_rows_with_decimal_commas():
    rows = "".join(f"r{row};{row},5\n" for row in range(1_000))

    assert table_of(f"Area;x\nWelt;500000,0\n{rows}").rows == 1_000


def test_a_last_row_without_a_label_counts_towards_the_sum():
    assert table_of(f"{HEADER}World,3410,28692,2\n{AREAS.replace('f,', ',')}").rows == 6


def test_a_row_that_is_only_large_stays():
    table = table_of(f"{HEADER}China,3600,30000,2\n{AREAS}")

    assert (table.rows, sentences(table)) == (7, [])


def test_a_sum_of_few_digits_is_kept_with_a_warning():
    table = table_of("Area,Share\nAll,100\na,10\nb,20\nc,30\nd,25\ne,15\n")

    assert table.rows == 6
    assert sentences(table) == ["Kept line 2, although it may be the total or the average of the other rows."]


def test_small_counts_add_up_by_chance():
    table = table_of("Name,x,y\na,4,3\nb,1,1\nc,1,0\nd,1,1\ne,0,1\nf,1,0\n")

    assert (table.rows, sentences(table)) == (6, [])


def test_sorted_tables_with_long_tails_keep_their_largest_row():
    rng = np.random.default_rng(0)
    for _ in range(40):
        values = -np.sort(-np.round(100 * rng.pareto(1, (8, 3))), axis=0)

        assert table_of([["x", "y", "z"], *values.tolist()]).rows == 8


@pytest.mark.parametrize("second", [987_654, 987_700])
def test_neither_of_two_like_giants_is_taken_for_the_sum(second):
    small = [[f"Shop {number}", number] for number in range(1, 9)]

    table = table_of([["Shop", "Sales"], *small, ["North depot", 987_654], ["South depot", second]])

    assert table.rows == 10
    assert table.notices == ()


def test_three_digits_that_agree_in_one_column_may_still_be_chance():
    table = table_of("Shop,Sales\nA,2871\nB,1200\nC,740\nD,512\nE,301\nF,118\n")

    assert table.rows == 6
    assert sentences(table) == ["Kept line 2, although it may be the total or the average of the other rows."]
