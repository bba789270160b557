from functools import partial

import pytest
from support.formulas import mistake_in

from core.steps.formulas.checking import check_condition, check_measure, check_value
from core.steps.plan import Field

TYPES = {
    **dict.fromkeys(["Sales", "Profit", "Tax 5%", "Sepal.Length", "Price [USD]", "金额（元）", "销售额"], "number"),
    **dict.fromkeys(["Region", "Sub-Category", "Order ID", "code", "CODE"], "text"),
    "Order Date": "date",
}
FIELDS = {name: Field(name=name, type=kind) for name, kind in TYPES.items()}
FIELDS["Gender"] = Field(name="Gender", type="number", words={"Male": 1, "Female": 2})

as_value = partial(check_value, fields=FIELDS)
as_filter = partial(check_condition, fields=FIELDS)
as_measure = partial(check_measure, fields=FIELDS, is_spread=False)


def check(marked, words, checking):
    """« and » mark what the mistake must underline."""
    formula = marked.replace("«", "").replace("»", "")

    underlined, sentence = mistake_in(formula, checking)

    assert words in sentence
    assert underlined == marked.partition("«")[2].partition("»")[0]


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("«=»", "The formula is empty."),
        ("«[Proft]» / Sales", "There is no column “Proft”. Did you mean [Profit]?"),
        ("«order_date» + 1", "Did you mean [Order Date]?"),
        ("YEAR(«[Date]»)", "Did you mean [Order Date]?"),
        ("«销售颉» + 1", "Did you mean [销售额]?"),
        ("«[Weight]»", "There is no column “Weight”."),
        ("Region = «West»", 'put it in quotes: "West"'),
        ("«Code»", "could be any of [code], [CODE]"),
        ("YEAR(«order  date»)", "needs square brackets: [Order Date]."),
        ('«Sub-Category» = "x"', "needs square brackets: [Sub-Category]."),
        ("Sales + «Tax 5%»", "needs square brackets: [Tax 5%]."),
        ("«Sepal.Length» * 2", "needs square brackets: [Sepal.Length]."),
        ("«金额（元）» * 2", "needs square brackets: [金额（元）]."),
        ("[«Price [USD]»] * 2", "written twice: [Price [USD]]]."),
        ("1 + «[Sales * 2»", "no closing ]"),
        ("«[Profit / [Sales]»", "no closing ]"),
        ("Sales«]» * 2", "no [ before it"),
        ('Region = «"West»', "no closing quote"),
        ("ROUND«(»Sales * (1 + 2)", "never closed"),
        ("Sales + 1«)»", "no ( before it"),
        ("Sales «*»", "A value is missing after “*”."),
        ("Sales * «/» 2", "A value is missing before “/”."),
        ("IF(Sales > 1, «,» 2)", "A value is missing before “,”."),
        ("«[Sales] [Profit]»", "Something is missing between “[Sales]” and “[Profit]”"),
        ("«2 (»Sales + 1)", "Something is missing"),
        ("Sales * «$»2", "“$” has no meaning"),
        ('"a«\0»"', "“U+0000” has no meaning"),
        ("Sales > 1 «|»| Sales < 0", "Join conditions with AND, OR and NOT"),
        ("«(Sales > 1)» & (Profit > 1)", "Join conditions with AND, OR and NOT"),
        ("Region «LIKE» 'W%'", "use CONTAINS"),
        ("«IF» Sales > 1 THEN 2", "This IF has no END."),
        ("«IF» Sales > 1 ELSE 2 END", "This IF has no THEN."),
        ("Sales «IN» 1", "IN needs a list"),
        ("Sales «IN»", "IN needs a list"),
        ("«2023 = [Order Date]»", "take its YEAR"),
        ("Sales «IN» ()", "IN needs a list"),
        ("Sales «BETWEEN» 1", "BETWEEN needs two ends"),
        ('Region «IS» "West"', "Compare with ="),
        ("«1 < Sales < 5»", "Compare two values at a time"),
        ("Sales IN (1) «IN» (1)", "Compare two values at a time"),
        ("Sales * «0,5»", "decimal point"),
        ("(Sales * «0,5»)", "decimal point"),
        ("MAX(Sales; «0,5»)", "decimal point"),
        ("MAX(Sales, «1,000»)", "no commas"),
        ("ROUND(Sales * «0,5», 1)", "decimal point"),
        ("Sales«,» Profit", "belongs only between the values of a function"),
        ("«1e999»", "too large"),
        ("«ROND»(Sales)", "There is no function “ROND”. Did you mean ROUND?"),
        ("«VLOOKUP»(Sales)", "There is no function “VLOOKUP”."),
        ("«today»() - [Order Date]", "Use days_since"),
        ("«RAND»()", "other clusters each time"),
        ('«SUMIFS»(Sales, Region, "West")', "write sum(IF("),
        ("HOUR(«[Order Date]»)", "a date is a whole day"),
        ('«TEXT»([Order Date], "yyyy")', "Use YEARMONTH"),
        ("1 + «ROUND(Sales, 1, 2)»", "ROUND has too many values. Write it as ROUND(number, digits)."),
        ("«IF(Sales > 1)»", "IF lacks a value. Write it as IF(condition, then, otherwise)."),
        ("«DATE(2024, 1)»", "DATE lacks a value."),
        ("«Region» * 2", "A number is needed here, but Region is a text."),
        ("LOG(«[Order Date]»)", "A number is needed here, but [Order Date] is a date."),
        ("YEAR(«Sales + 1»)", "A date is needed here, but Sales + 1 is a number."),
        ("IF(«Region», 1, 2)", "A condition is needed here, but Region is a text"),
        ('«Region + "x"»', "Join them with &."),
        ("«[Order Date] + [Order Date]»", "Two dates cannot be added."),
        ('IF(Sales > 1, Sales, «"none"»)', 'Sales is a number, but "none" is a text.'),
        ("«Region > 5»", "Region is a text and 5 is a number, so they cannot be compared."),
        ("«Region = Sales»", "cannot be compared"),
        ('Sales = «"many"»', "A number is needed here"),
        ("«[Order Date] > 2023»", "take its YEAR"),
        ("«[Order Date] > 31/01/2024»", 'Write a date as "2024-01-31"'),
        ('[Order Date] > «"01/02/2024"»', "is not a clear date"),
        ('[Order Date] = «"Jan 2024"»', "is not a clear date"),
        ("[Order Date] > «2023-02-29»", "There is no such day as 2023-02-29."),
        ('Gender = «"Woman"»', '“Gender” has no value "Woman". It has “Male”, “Female”.'),
        ('Region = "West" OR «"East"»', "needs its own comparison"),
        ("Sales = 1 OR «2»", "needs its own comparison"),
        ("WEEKDAY([Order Date], «9»)", "2 for Monday"),
        ('DATEDIF([Order Date], [Order Date], «"hour"»)', "The unit must be"),
        ("days_since(«DATE(2024, 1, 1)»)", "needs a column of dates"),
        ('«"Profit"» / "Sales"', '"Profit" in quotes is a text. For the column, write [Profit].'),
        ('«"Sales"» > 0', "write [Sales]"),
        ('«"Region"» = "West"', "write [Region]"),
        ('YEAR(«"Order Date"»)', "write [Order Date]"),
        ('LEFT(«"Order ID"», 2)', "write [Order ID]"),
        ("Sales / «SUM(Sales)»", "belongs in a measure of a Roll up"),
    ],
)
def test_a_mistake_is_pointed_at_and_said_plainly(marked, words):
    check(marked, words, as_value)


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("«Sales - 1»", "A condition is needed here, but Sales - 1 is a number: compare it"),
        ("«Region»", "A condition is needed here"),
        ("«count()» > 1", "belongs in a measure of a Roll up"),
    ],
)
def test_a_filter_must_be_a_condition_on_each_row(marked, words):
    check(marked, words, as_filter)


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("sum(Profit) / «Sales»", "Say how to combine them, such as sum([Sales])."),
        ("«[Order Date]»", "such as max([Order Date])"),
        ("max(«sum(Sales)»)", "inside another function that works over the lines"),
        ("«1 + 1»", "A measure must combine the lines"),
        ("sum(«Region»)", "A number is needed here"),
        ("sum(«[Order Date]»)", "A number is needed here"),
        ("max(«Region»)", "A number is needed here"),
        ('countd(«"Order ID"»)', "write [Order ID]"),
        ("countd(«Order ID»)", "needs square brackets"),
        ("«sum()»", "sum lacks a value"),
        ("«share(Sales)»", "needs a column to spread"),
    ],
)
def test_a_measure_must_combine_its_lines_once(marked, words):
    check(marked, words, as_measure)


@pytest.mark.parametrize(
    ("formula", "kind"),
    [
        ("Sales IN (1,5)", "number"),
        ('Region = "Region"', "number"),
        ("Sales * 1000/12/30", "number"),
        ("[Order Date] + 1", "date"),
        ('IF(Sales > 1, "Sales", "Profit")', "text"),
    ],
)
def test_what_only_looks_like_a_mistake_is_checked_for_its_type(formula, kind):
    assert as_value(formula) == kind


def test_a_measure_s_type_is_told():
    assert as_measure("min([Order Date])") == "date"
    assert check_measure("share(Sales)", FIELDS, is_spread=True) == "number"
