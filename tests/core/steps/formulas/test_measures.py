import pytest
from support.formulas import day, measured

from core.steps.plan import Field

LINES = {
    "Order": ["A1", "a1", "B2", "C3", None],
    "Sales": [10, 30, -5, None, 65],
    "Day": [day("2024-12-01"), day("2024-12-01"), day("2024-12-21"), day("2024-12-04"), None],
    "Kind": ["Toys", "Books", "toys", "Toys", "Food"],
    "Gender": [2] * 5,
    "Country": ["Peru"] * 5,
}
SPECIAL = [Field(name="Gender", type="number", words={"Male": 1, "Female": 2})]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("sum(Sales)", 100),
        ("AVERAGE(Sales) + Mean(Sales) + avg(Sales)", 75),
        ("median(Sales)", 20),
        ("max(Sales) - min(Sales)", 70),
        ("count()", 5),
        ("COUNT(*)", 5),
        ("count(Sales)", 4),
        ("count(Order)", 4),
        ("count(Sales > 0)", 3),
        ("avg(Sales > 0)", 0.6),
        ("countd(Order)", 3),
        ("count(DISTINCT Order)", 3),
        ("countd(IF(Sales > 0, Order))", 1),
        ("countd(YEARMONTH(Day))", 1),
        ("count() / countd(Kind) * 3", 5),
        ('sum(IF(Kind = "toys", Sales))', 5),
        ("sum(MAX(Sales, 0))", 105),
        ("MAX(min(Sales), 0)", 0),
        ("sum(Sales) / count(Sales > 100)", None),
        ("ROUND(sum(Sales) / countd(Order), 1)", 33.3),
        ('IF(sum(Sales) >= 100, "big", "small")', "big"),
        ("max(Day)", day("2024-12-21")),
        ("avg(Day)", day("2024-12-06")),
        ("max(Day) - min(Day)", 20),
        ("MONTH(min(Day))", 12),
        ("days_since(max(Day))", 10),
        ("days_since(min(Day))", 30),
        ("days_since(Day)", 10),
        ("days_since(max(IF(Sales > 0, Day)))", 30),
        ("min(days_since(Day))", 10),
        ('only(Gender) = "Female"', 1),
        ('only(Country) & "!"', "Peru!"),
    ],
)
def test_a_measure_is_what_one_gets_by_hand(formula, expected):
    assert measured(formula, LINES, SPECIAL) == expected


@pytest.mark.parametrize(("formula", "expected"), [("share(Sales)", 0.05), ("share()", 0.6), ("sum(Sales)", 5)])
def test_a_share_is_the_cell_s_part_of_all_the_key_s_lines(formula, expected):
    assert measured(formula, LINES, cell=[0, 2, 3]) == expected


def test_a_share_of_nothing_is_blank():
    assert measured("share(Sales)", {"Sales": [5, -5]}, cell=[0]) is None
