"""Which columns are a series, in what order, and what their periods are called."""

import pytest
from support.tables import table_with

from core.base.tasks import finish
from core.prepare.recipe import ColumnChoice
from core.prepare.series.finding import find_series
from core.steps.running import take_steps
from core.steps.steps import Measure, RollUp, Stepping

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def numbered(pattern, first, last):
    return [pattern.format(number) for number in range(first, last + 1)]


def series_in(table, without=()):
    return find_series(table, {name: ColumnChoice(role="use") for name in table.named if name not in without})


def series_named(names, values=(120, 45, 3000)):
    return series_in(table_with(**dict.fromkeys(names, values)))


@pytest.mark.parametrize(
    ("names", "title", "first", "last"),
    [
        (numbered("W{}", 0, 51), "", "W0", "W51"),
        (numbered("units_week_{}", 1, 6), "units", "week_1", "week_6"),
        (numbered("KW {}", 50, 52) + numbered("KW {}", 1, 4), "", "KW 50", "KW 4"),
        (MONTHS, "", "Jan", "Dec"),
        (MONTHS[3:] + MONTHS[:3], "", "Apr", "Mar"),
        ([f"Sales {month}" for month in MONTHS], "Sales", "Jan", "Dec"),
        ([f"{month.upper()}_QTY" for month in MONTHS], "QTY", "JAN", "DEC"),
        ([f"Sales{month}" for month in MONTHS], "Sales", "Jan", "Dec"),
        (["Nov-23", "Dec-23", "Jan-24", "Feb-24"], "", "Nov-23", "Feb-24"),
        (["janv.", "févr.", "mars", "avr."], "", "janv", "avr"),
        (["Январь", "Февраль", "Март"], "", "Январь", "Март"),
        (numbered("{}月", 1, 12), "", "1月", "12月"),
        (numbered("2024年{}月销量", 1, 12), "销量", "2024年1月", "2024年12月"),
        (numbered("第{}周", 1, 8), "", "第1周", "第8周"),
        (["九月", "十月", "十一月", "十二月"], "", "九月", "十二月"),
        (numbered("{}", 2019, 2023), "", "2019", "2023"),
        (numbered("CO2 {}", 2019, 2023), "CO2", "2019", "2023"),
        (numbered("{0} [YR{0}]", 1960, 1970), "", "1960", "1970"),
        (numbered("FY{}", 19, 23), "", "FY19", "FY23"),
        (["2018/19", "2019/20", "2020/21"], "", "2018/19", "2020/21"),
        (numbered("Sales: 2024-{:02}", 1, 12), "Sales", "2024-01", "2024-12"),
        (["202311", "202312", "202401"], "", "202311", "202401"),
        (["Q3 2023", "Q4 2023", "Q1 2024", "Q2 2024"], "", "Q3 2023", "Q2 2024"),
        (["2023-W51", "2023-W52", "2024-W01"], "", "2023-W51", "2024-W01"),
        (["2023M11", "2023M12", "2024M01"], "", "2023M11", "2024M01"),
        (numbered("Q{}", 1, 4), "", "Q1", "Q4"),
        (["12/30/20", "12/31/20", "1/1/21", "1/2/21"], "", "12/30/20", "1/2/21"),
        (["30.01.2024", "31.01.2024", "01.02.2024"], "", "30.01.2024", "01.02.2024"),
        (numbered("{:02}:00", 0, 23), "", "00:00", "23:00"),
        (numbered("2024-0{}-01 00:00:00", 1, 4), "", "2024-01-01", "2024-04-01"),
        (["Week 4 (Jan 22)", "Week 5 (Jan 29)", "Week 6 (Feb 5)"], "", "Week 4 (Jan 22)", "Week 6 (Feb 5)"),
        (numbered("P{}", 1, 13), "", "P1", "P13"),
        (numbered("h{}", 0, 23), "", "h0", "h23"),
        (["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"], "", "Sun", "Sat"),
        (numbered("{}", 1, 12), "", "1", "12"),
    ],
    ids=lambda value: ascii(value) if isinstance(value, str) else "",
)
@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_periods_are_a_series_in_the_order_of_time(names, title, first, last, step):
    (series,) = series_named(["Price", *names[::step], "Total"])

    assert list(series.columns) == names
    assert (series.title, series.periods[0], series.periods[-1]) == (title, first, last)


@pytest.mark.parametrize(
    "names",
    [
        numbered("Q{}", 1, 20),
        numbered("V{}", 1, 10),
        numbered("V{}", 1, 12),
        numbered("pixel{}", 0, 2100),
        numbered("Column {}", 1, 52),
        numbered("{}", 0, 9),
        numbered("M{}", 1, 5),
        numbered("D{}", 1, 8),
        numbered("w{}", 1, 4),
        numbered("Q5_{}", 1, 4),
        numbered("Q{}_2019", 1, 9),
        numbered("item{}_2019", 1, 9),
        ["2022", "2023"],
        ["7 day mean", "14 day mean", "30 day mean"],
        ["Age 18-24", "Age 25-34", "Age 35-44"],
        ["Length", "Width", "Height"],
    ],
    ids=lambda names: names[-1],
)
def test_other_numbered_columns_are_none(names):
    assert series_named(names) == ()


def test_four_questions_are_no_quarters():
    assert series_named(numbered("Q{}", 1, 4), values=(1, 5, 3)) == ()


@pytest.mark.parametrize("names", [MONTHS, [f"{month}-{year}" for year in (23, 24) for month in MONTHS]])
def test_months_in_the_order_of_the_alphabet_are_put_in_that_of_time(names):
    (series,) = series_named(sorted(names))

    assert list(series.periods) == names


def test_series_that_take_turns_are_told_apart():
    found = series_named([f"{gas} {year}" for year in (2019, 2020, 2021) for gas in ("PM10", "PM25", "Ozone")])

    assert [series.title for series in found] == ["PM10", "PM25", "Ozone"]
    assert found[1].columns == ("PM25 2019", "PM25 2020", "PM25 2021")


def test_columns_that_are_numbered_as_a_series_is_are_another():
    found = series_named([*numbered("W{}", 0, 51), "MIN", "MAX", *numbered("Normalized {}", 0, 51)])

    assert [(series.title, len(series.columns)) for series in found] == [("", 52), ("Normalized", 52)]


def test_only_the_chosen_columns_of_numbers_are_in_it():
    columns = dict.fromkeys(numbered("{}", 2018, 2022), (1.5, 2.5)) | {"2023": ("high", "low")}

    (series,) = series_in(table_with(**columns), without=["2018"])

    assert series.columns == ("2019", "2020", "2021", "2022")


def test_a_spread_by_the_month_s_number_is_a_series_of_months():
    log = table_with(Shop=["a", "b"] * 2, Day=["2024-01-05", "2024-02-05", "2024-11-05", "2024-12-05"], Sold=[1] * 4)
    roll_up = RollUp(keys=("Shop",), measures=(Measure("Sales", "sum([Sold])", "MONTH([Day])"),))

    (series,) = series_in(finish(take_steps(log, Stepping(steps=(roll_up,)))))

    assert (series.title, series.periods) == ("Sales", ("Jan", "Feb", "Nov", "Dec"))
