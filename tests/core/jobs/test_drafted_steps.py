import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.tables import inspection_of

from core.base.tasks import finish
from core.jobs.drafted_steps import MOST_ROWS_SHOWN, Crowded, blaming_the_draft, incoming_at, suggest, try_steps
from core.steps.choices.ticks import filter_of
from core.steps.steps import Compute, Measure, RollUp, StepError

SPREAD = RollUp(keys=("Country",), measures=(Measure("Value", "only([Value])", "[Indicator]"),))


def incoming_of(rows):
    inspection = inspection_of(rows)
    return finish(incoming_at(inspection, inspection.recipe, 0, is_roll_up=True))


def long_table(groups):
    cells = [(country, indicator, group) for country in "ABC" for indicator in ("Jobs", "Pay") for group in groups]
    return [["Country", "Indicator", "Group", "Value"], *([*cell, place + 0.5] for place, cell in enumerate(cells))]


@pytest.mark.parametrize(
    ("groups", "kept"),
    [(["Men", "Total", "Women"], "Total"), (["女", "总计", "男"], "总计"), (["Rural", "Urban", "Urban"], "Urban")],
)
def test_the_value_to_keep_is_the_total_or_else_the_commonest(groups, kept):
    incoming = incoming_of(long_table(groups))

    with pytest.raises(Crowded) as raised:
        finish(blaming_the_draft(try_steps(incoming, [SPREAD], None), incoming, range(1)))

    assert raised.value.values.value(raised.value.likeliest) == kept


def test_another_step_s_error_still_says_which_step_it_is():
    incoming = incoming_of(long_table(["Men", "Women"]))

    with pytest.raises(StepError):
        finish(blaming_the_draft(try_steps(incoming, [SPREAD], None), incoming, range(1, 2)))


def test_a_trial_keeps_the_first_rows_and_counts_them_all():
    incoming = incoming_of([["Size"], *([size] for size in range(1_000))])

    trial = finish(try_steps(incoming, [Compute("Odd", "1 / ([Size] - 900)")], None))

    assert trial.first_rows.rows == MOST_ROWS_SHOWN
    assert (trial.count.after, trial.blanks) == (1_000, {"Odd": 1})


def test_a_log_is_spread_by_what_varies_within_a_key_and_has_few_values():
    header = ["Customer ID", "Tier", "Order ID", "Payment", "Category", "Date", "Amount"]
    lines = [
        [
            f"C{n % 20}",
            f"Tier {'AB'[n % 2]}",
            f"O{n}",
            "xy"[n % 3 > 0],
            "abc"[n % 7 % 3],
            f"2024-03-{1 + n % 28}",
            n / 8,
        ]
        for n in range(200)
    ]

    suggestions = finish(suggest(incoming_of([header, *lines]).table, (), None))

    assert suggestions.keys == ("Customer ID",)
    assert [measure.spread_by for measure in suggestions.spreads] == ["[Category]", "[Payment]", "MONTH([Date])"]
    assert {measure.formula for measure in suggestions.spreads} == {"sum([Amount])"}


CELLS = [
    ["North", "north ", "NORTH", "So  uth", "So uth", "", "-", "n/a", "İ", "ß", "O'Neil"],
    ["1", "1.0", "-0", "0", "0.1", "1e-7", "", "n/a"],
    ["2024-01-31", "2024-01-31 10:00", "2024-02-29", "1969-12-31", ""],
]


@settings(max_examples=25)
@given(st.sampled_from(CELLS).flatmap(lambda cells: st.lists(st.sampled_from(cells), min_size=2)), st.data())
def test_a_ticked_value_keeps_as_many_rows_as_the_list_says(cells, data):
    incoming = incoming_of([["Row", "Cell"], *enumerate(cells)])
    values = finish(incoming.list_values("Cell"))
    place = data.draw(st.integers(0, len(values) - 1))

    trial = finish(try_steps(incoming, [filter_of(values, [place])], None))

    assert trial.count.after == values.counts[place]
    assert values.counts.sum() == len(cells)
