"""Which tables are long, and which of their lines the offer keeps."""

import numpy as np
import pytest
from support.offers import TOWNS, day, inspected, length, lines_at, long_lines, renamed, suggested, without, word

from core.steps.steps import Measure, ValueFilter

INDICATORS = ["Life span", "In work", "Income"]
PLAIN = long_lines(Place=TOWNS, Indicator=INDICATORS)


def options(table):
    offer = inspected(table).offer
    return offer and offer.options


def filters(table):
    return inspected(table).offer.steps[:-1]


def keeping(table, is_kept):
    lines = [dict(zip(table, line, strict=True)) for line in zip(*table.values(), strict=True)]
    return lines_at(table, [place for place, line in enumerate(lines) if is_kept(line)])


@pytest.mark.parametrize(
    ("key", "indicator", "value"),
    [
        ("geo", "na_item", "OBS_VALUE"),
        ("REF_AREA", "SERIES", "OBS_VALUE: Observation value"),
        ("Respondent", "Question", "Answer"),
        ("id", "name", "value"),
        ("地区", "指标", "数值"),
        ("Land", "Merkmal", "Wert"),
        ("Pays", "Indicateur", "Valeur"),
        ("Ülke", "Gösterge", "Değer"),
    ],
)
def test_a_long_table_is_noticed_under_any_names(key, indicator, value):
    table = renamed(PLAIN, {"Place": key, "Indicator": indicator, "Value": value})

    assert options(table) == f"--per {key} --spread {indicator}"


def test_labels_are_taken_before_their_codes_and_units():
    table = {
        "Country Code": [town[:3].upper() + town[3].upper() for town in PLAIN["Place"]],
        "Series Code": [f"NY.GDP.PCAP.PP.KD.{INDICATORS.index(name)}" for name in PLAIN["Indicator"]],
        "Unit": [f"A rather long name of the unit of {name}" for name in PLAIN["Indicator"]],
        "Region": [town[:3] for town in PLAIN["Place"]],
    }

    assert options(table | PLAIN) == "--per Place --spread Indicator"


def test_a_breakdown_is_filtered_to_its_total():
    table = long_lines(Place=TOWNS, Indicator=INDICATORS, Sex=["Men", "Total", "Women"])
    table = {"SEX": [sex[0] for sex in table["Sex"]]} | table

    offer = inspected(table).offer

    assert offer.steps[0] == ValueFilter(column="Sex", values=("Total",))
    assert offer.options == """--where '[Sex] = "Total"' --per Place --spread Indicator"""
    assert "The figures are given for each “Sex”, and only those for “Total” are kept." in str(offer.detail)


def test_indicators_without_the_breakdown_are_kept_too():
    table = long_lines(Place=TOWNS, Indicator=INDICATORS, Sex=["", "Both sexes", "Men"])
    table = keeping(table, lambda line: (line["Indicator"] == "Income") == (line["Sex"] == ""))

    assert filters(table) == (ValueFilter(column="Sex", values=("Both sexes", None)),)


def test_each_indicator_keeps_one_of_its_units():
    table = long_lines(Place=TOWNS, Indicator=INDICATORS, Unit=["Euros", "Dollars", "Years"])
    table = keeping(table, lambda line: (line["Indicator"] == "Life span") == (line["Unit"] == "Years"))

    assert filters(table) == (ValueFilter(column="Unit", values=("Dollars", "Years")),)


@pytest.mark.parametrize("are_blank", [False, True])
def test_the_latest_well_filled_year_is_kept(are_blank):
    table = long_lines(Place=TOWNS, Indicator=INDICATORS, Year=range(2018, 2024), Age=["Young", "All ages"])
    is_known = [year < 2023 or place == "Ashby" for year, place in zip(table["Year"], table["Place"], strict=True)]
    if are_blank:
        table["Value"] = [value if known else "" for value, known in zip(table["Value"], is_known, strict=True)]
    else:
        table = lines_at(table, np.flatnonzero(is_known))

    assert filters(table) == (
        ValueFilter(column="Age", values=("All ages",)),
        ValueFilter(column="Year", values=(2022,)),
    )


def test_the_latest_quarter_is_kept():
    table = long_lines(geo=TOWNS, indic=INDICATORS, TIME_PERIOD=["2023-Q4", "2024-Q1", "2024-Q2"])

    assert options(table) == '--where "[TIME_PERIOD] = DATE(2024, 4, 1)" --per geo --spread indic'


def test_flags_and_bounds_are_never_filtered():
    table = long_lines(Place=TOWNS, Indicator=INDICATORS, Year=[2020, 2021])
    table["OBS_FLAG"] = ["p" if year == 2021 else "" for year in table["Year"]]
    table["Low"] = [value * 0.9 for value in table["Value"]]

    assert filters(table) == (ValueFilter(column="Year", values=(2021,)),)


def test_readings_of_many_days_are_averaged():
    table = long_lines(
        "Result", Patient=[f"P{number}" for number in range(12)], Test=INDICATORS, Date=[*map(day, range(5))]
    )

    (step,) = inspected(table).offer.steps

    assert step.measures == (Measure("Result", "avg([Result])", "[Test]"),)


def test_one_indicator_is_spread_by_its_years():
    table = long_lines(Country=TOWNS, Indicator=["Income"], Year=range(2015, 2021))

    assert options(table) == "--per Country --spread Year"


def test_a_wide_table_with_a_column_called_value_is_not_long():
    rng = np.random.default_rng(0)
    table = PLAIN | {"Weight": rng.uniform(1, 9, 36).round(1)}

    assert options(renamed(table, {"Indicator": "Kind"})) is None


def test_a_list_of_things_with_a_value_each_is_not_long():
    table = {"Name": map(word, range(36)), "Series": PLAIN["Indicator"], "Value": PLAIN["Value"]}

    assert options(table) is None


def test_an_experiment_is_not_long():
    table = long_lines("Yield", Variety=TOWNS, Site=["North", "South", "East"])
    table["Yield"] = np.random.default_rng(0).normal(30, 4, length(table)).round(1)

    assert options(table) is None


def test_a_log_with_a_column_called_value_is_not_long():
    table = long_lines(Customer=TOWNS, Category=INDICATORS, Date=[day(0), day(3), day(40)])

    assert options(table) == "--per Customer"


def test_asking_to_spread_gives_the_one_value_even_where_cells_are_crowded():
    table = long_lines(Place=TOWNS, Indicator=INDICATORS, Sex=["Men", "Total"])

    assert suggested(table, "Place", spread_by="Indicator") == {"Value": "only([Value])"}
    assert list(suggested(without(table, "Sex"), "Place", spread_by="Indicator").values()) == ["avg([Value])"]


def test_marks_are_spread_by_their_subject():
    table = long_lines("Score", Student=[*map(word, range(12))], Subject=["Maths", "Art", "Music"])
    table["Score"] = np.random.default_rng(0).integers(40, 100, 36)

    assert options(table) == "--per Student --spread Subject"


@pytest.mark.parametrize("total", ["TOTAL", "_T: Total"])
def test_a_breakdown_with_a_total_is_no_indicator(total):
    table = long_lines("OBS_VALUE", geo=TOWNS, age=["Y15-24", "Y25-54", total], TIME_PERIOD=[2020, 2021])

    assert options(table) == f"""--where '[age] = "{total}"' --per geo --spread TIME_PERIOD"""


@pytest.mark.parametrize(("indicator", "value"), [("Item", "Value"), ("Product series", "Amount")])
def test_a_log_of_purchases_is_not_long_whatever_its_products_are_called(indicator, value):
    table = long_lines(value, **{"Customer": TOWNS, indicator: INDICATORS, "Date": [day(0), day(3), day(40)]})

    assert options(table) == "--per Customer"


def test_more_indicators_than_can_be_spread_get_no_offer(monkeypatch):
    monkeypatch.setattr("core.prepare.offers.long_tables.MOST_VALUES", 2)

    assert options(PLAIN) is None


def test_a_customer_s_id_is_taken_before_their_name():
    table = renamed(PLAIN, {"Place": "Customer"}) | {
        "Customer ID": [f"C{TOWNS.index(town)}" for town in PLAIN["Place"]]
    }

    assert options(table) == '--per "Customer ID" --spread Indicator'


def test_no_value_is_kept_that_would_empty_most_cells():
    table = long_lines(Site=TOWNS, Indicator=INDICATORS, Run=range(2))
    table["Run"] = [f"{word(TOWNS.index(town))} {run}" for town, run in zip(table["Site"], table["Run"], strict=True)]

    (step,) = inspected(table).offer.steps

    assert step.measures[0].formula == "avg([Value])"


def test_a_long_table_too_large_to_read_whole_gets_the_same_offer_in_any_order():
    table = long_lines(Place=[*map(word, range(900))], Indicator=INDICATORS, Sex=["Men", "All"], Year=range(2010, 2022))

    shuffled = lines_at(table, np.random.default_rng(0).permutation(length(table)))

    expected = """--where '[Sex] = "All"' --where "[Year] = 2021" --per Place --spread Indicator"""
    assert options(table) == options(shuffled) == expected


def test_a_row_for_each_pupil_is_no_long_table_of_their_towns():
    table = long_lines("Score", Town=TOWNS, Test=["Written", "Oral"], Pupil=range(9))

    assert options(without(table, "Pupil")) is None
