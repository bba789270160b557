import pytest
from support.formulas import value, values

from core.steps.formulas.checking import columns_named
from core.steps.references import quoted, reference

ROW = {"Sales": 10, "Net profit": 4, "销售额": 7, "Region": "West", "बिक्री": 3, "2023年": 5, "a]b": 6}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("[Net profit] / [Sales]", 0.4),
        ("= [ net  PROFIT ] / sales", 0.4),
        ("销售额 + 2023年 + बिक्री", 15),
        ("[a]]b] + 1", 7),
        ("Sales\n\t+\u00a01\u200b", 11),
        ("round(Sales / 3; 1)", 3.3),
        ("If(Sales>5,1,0)", 1),
        ("IF(Sales > 50, 1)", None),
        ("Sales == 10", 1),
        ("Sales != 10", 0),
        ("Sales <> 9", 1),
        ("Region = 'West'", 1),
        ("Region = “West”", 1),
        ("Region = ”West”", 1),
        ("Region = ‘West’", 1),
        ('"say ""hi"", it\'s [x]"', 'say "hi", it\'s [x]'),
        ('"他说“好”，（是）"', "他说“好”，（是）"),
        ("＝ＩＦ（【销售额】＞＝７，“高”，“低”）", "高"),
        ("［Sales］×2÷4－1", 4),
        ("Sales ≥ 10 AND Sales ≤ 10 AND Sales ≠ 3", 1),
        ("TRUE + true() + FALSE", 2),
        ("IF(Sales > 5, NULL, 1)", None),
        ('IF Sales > 20 THEN "a" ELSEIF Sales > 5 THEN "b" ELSE "c" END', "b"),
        ('if Sales > 20 then "a" else if Sales > 15 then "b" else "c" end', "c"),
        ("IF Sales > 20 THEN 1 ELSE IF Sales > 5 THEN 2 END END + 1", 3),
        ("IF (Sales + 1) * 2 > 20 THEN MAX(1, 2) END", 2),
        ("IF (Sales > 20) THEN 1 END", None),
        ("CASE WHEN Sales > 20 THEN 1 WHEN Sales > 5 THEN 2 ELSE 3 END", 2),
        ("IFS(Sales > 20, 1, Sales > 15, 2, TRUE, 3)", 3),
        ("IFS(Sales > 20, 1, Sales > 15, 2)", None),
        ('SWITCH(Region, "East", 1, "west", 2, 3)', 2),
        ('SWITCH(Sales, 1, "a", "other")', "other"),
        ("NOT(Sales > 20) * 5", 5),
        ("NOT Sales > 20 AND Sales > 20", 0),
        ("Sales > 5 OR Sales > 20 AND Sales > 30", 1),
        ("(Sales > 5 OR Sales > 20) AND Sales > 30", 0),
        ("AND(Sales > 5, OR(Sales > 20, Sales = 10), NOT(FALSE))", 1),
        ("Sales BETWEEN 5 AND 10 AND Sales NOT BETWEEN 1 AND 2", 1),
        ("Sales NOT IN (1,2,10)", 0),
        ('Sales + 1 & "x" = "11X"', 1),
    ],
)
def test_a_formula_is_read_as_it_is_typed_in_a_spreadsheet(formula, expected):
    assert value(formula, **ROW) == expected


@pytest.mark.parametrize(
    "name",
    "Order End Date Select From Group In Is If Case When Then Not And Between Year Count True Null Interval At".split(),  # noqa: SIM905
)
def test_any_word_can_be_a_column(name):
    assert value(f"{name} * 2", **{name: 4}) == 8
    assert value(f"IF 3 < {name} THEN ({name}) ELSE 0 END", **{name: 4}) == 4


def test_a_column_named_end_does_not_end_an_if():
    assert value("IF End > Start THEN End ELSE Start END", End=5, Start=2) == 5


def test_the_exact_name_wins_over_one_in_another_case():
    assert value("sales - Sales", sales=5, Sales=2) == 3


@pytest.mark.parametrize("odd", ["a]]", "[x]", 'it\'s "so"', "a】b", "“q”", "1 + 1", "a\\", "%_", "😀"])
def test_whatever_the_editors_write_is_read_back(odd):
    assert values(f"{reference(odd)} = {quoted(odd)}", {odd: [odd, "other"]}) == [1, 0]


def test_the_columns_of_a_formula_are_found_even_if_it_has_a_mistake():
    names = ["Year", "Sales", "Order Date", "West", "Cost"]

    assert columns_named('YEAR([order date]) + sales * [Sales] & "West" + [Nope] + (Cost', names) == [
        "Order Date",
        "Sales",
        "Cost",
    ]
