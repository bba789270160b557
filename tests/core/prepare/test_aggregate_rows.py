"""Rows that stand for several others, and rows that only have such a name."""

import pytest
from support.tables import table_with

from core.base import vocabulary
from core.prepare import aggregate_rows as module
from core.prepare.aggregate_rows import aggregates_of

COUNTRIES = ["Belgium", "Korea, Rep.", "Germany (until 1990 former territory of the FRG)", "Aruba", "Peru", "Chad"]
STATES = ["Alabama", "Georgia", "Ohio", "Texas", "Utah", "District of Columbia"]
ITEMS = ["Bread", "Milk", "Rent", "Fuel", "Shoes", "Books", "Tea", "Fares"]


def found(names):
    table = table_with(name=names, x=[7 * row % 11 for row in range(len(names))])
    assert table.rows == len(names)
    return [names[row] for row in aggregates_of(table).rows]


def around(others, *names):
    return [*others[:3], *names, *others[3:]]


@pytest.mark.parametrize(
    "name",
    [
        *("World", "WORLD ", "Total World", "OECD - Total", "OECD average", "OECD members", "G7", "All countries"),
        *("European Union - 27 countries (from 2020)", "Euro area – 20 countries", "EU-28", "EU27_2020", "World¹ *"),
        *("Low & middle income", "Upper-middle-income countries", "Least developed countries: UN classification"),
        *("Africa", "Latin America & the Caribbean (IDA & IBRD countries)", "Sub-Saharan Africa"),
    ],
)
def test_an_aggregate_is_found_among_countries(name):
    assert found(around(COUNTRIES, name)) == [name]


@pytest.mark.parametrize(
    ("others", "aggregates"),
    [
        (["BE", "EL", "DE", "FR", "LI", "UK"], ["EU27_2020", "EA19"]),
        (["A,PC,BE", "A,PC,EL", "A,PC,DE", "A,PC,FR", "A,PC,IT"], ["A,PC,EU28"]),
        (["ABW", "AFG", "DEU", "MAR", "ZAF", "USA"], ["WLD", "SSF", "HIC"]),
        (["中国", "日本", "德国", "巴西", "南非"], ["世界", "高收入国家", "亚洲"]),
        (["Belgien", "Dänemark", "Österreich", "Polen", "Zypern"], ["Europäische Union - 27 Länder (ab 2020)"]),
        (STATES, ["United States", "Midwest Region", "U.S. total"]),
        (ITEMS, ["All items"]),
        (["北京", "天津", "河北", "山西", "辽宁", "吉林", "上海", "江苏"], ["全国"]),
    ],
)
@pytest.mark.parametrize("years", [1, 3])
def test_aggregates_are_found_by_code_in_other_languages_and_in_every_year(others, aggregates, years):
    assert found(around(others, *aggregates) * years) == aggregates * years


@pytest.mark.parametrize("name", ["South Africa", "Central African Republic", "United States", "Micronesia", "", "12"])
def test_a_country_is_no_aggregate(name):
    assert found(around(COUNTRIES, name, "World")) == ["World"]


@pytest.mark.parametrize(
    "names",
    [
        pytest.param(["North America", "South Asia", "Europe", "Africa", "Oceania", "World"], id="only regions"),
        pytest.param(["North America", "South Asia", "Europe", "Nordics", "Japan", "China"] * 5, id="sales regions"),
        pytest.param(["Low income", "Middle income", "High income", "Retired", "Student"] * 5, id="households"),
        pytest.param(around(ITEMS, "World", "Global", "Asia"), id="titles"),
        pytest.param(around([*ITEMS, "Jordan", "Chad", "Georgia", "India"], "Asia"), id="a few names of countries"),
        pytest.param([*around(COUNTRIES, "European Union"), *["Belgium"] * 30], id="a shop's customers"),
        pytest.param(around(COUNTRIES, "Europe") * 3, id="where people live"),
        pytest.param([*around(ITEMS, "All items") * 3, "Milk"], id="what a voucher is for"),
        pytest.param(around(ITEMS[:5], "All items"), id="a question's choices"),
        pytest.param(around(COUNTRIES, "World", "Asia", "Africa", "Europe", "OECD", "G20"), id="half of the table"),
    ],
)
def test_such_names_may_be_ordinary_values(names):
    assert found(names) == []


def test_a_country_s_region_and_income_group_do_not_make_it_an_aggregate():
    table = table_with(
        region=["Europe", "East Asia", "Western Europe", "", "Caribbean", "South America", "Africa"],
        income=["High income"] * 3 + ["", "Middle income", "Upper middle income", "Low income"],
        country=around(COUNTRIES, "World"),
        x=[3, 1, 4, 1, 5, 9, 2],
    )

    assert aggregates_of(table).rows == (3,)


def test_no_place_is_listed_as_an_aggregate_of_its_like():
    groups = vocabulary.words("aggregates.group") | vocabulary.words("aggregates.region")

    assert groups.isdisjoint(vocabulary.words("places.country"))
    assert vocabulary.words("aggregates.united_states").isdisjoint(vocabulary.words("places.state"))


def test_a_column_without_such_names_is_only_sampled(monkeypatch):
    monkeypatch.delattr(module, "_aggregates_in")

    assert found(COUNTRIES * 3) == []
