import pytest
from support.formulas import day, kept, mistake_in

from core.steps.plan import Field
from core.steps.steps import RangeFilter, ValueFilter

TABLE = {
    "Region": ["West", "WEST", "East", None],
    "Home": ["west", "East", None, None],
    "Sales": [5, -1, 0, None],
    "Day": [day("2024-01-31"), day("2024-02-01"), day("2023-12-25"), None],
    "Gender": [1, 2, 2, None],
    "Member": [1, 2, 1, None],
    "ID": ["a1Xz", "a1xZ", "b", None],
    "Zip": ["02134", "2134", "A12", "123456789012345678"],
    "Returned": ["Yes", "no", "TRUE", None],
    "City": ["İzmir", "New York", "Århus", None],
}
SPECIAL = (
    Field(name="Gender", type="number", words={"Male": 1, "Female": 2}),
    Field(name="Member", type="number", words={"Yes": 1, "No": 2}),
    Field(name="ID", type="text", keeps_case=True),
    Field(name="Region", type="text", blanks=("n/a",)),
)


def rows_of(step):
    return kept(step, TABLE, SPECIAL)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('Region = " west "', [0, 1]),
        ('Region <> "West"', [2, 3]),
        ('NOT Region = "West"', [2, 3]),
        ('Region NOT IN ("West", "North")', [2, 3]),
        ('Region IN ("East", "")', [2, 3]),
        ('Region = ""', [3]),
        ('"" = Region', [3]),
        ('Region = "N/A"', [3]),
        ('Region <> ""', [0, 1, 2]),
        ("Region IS NULL", [3]),
        ("Region IS NOT NULL", [0, 1, 2]),
        ("Region = Home", [0, 3]),
        ("Region <> Home", [1, 2]),
        ('"east" IN (Region, Home)', [1, 2]),
        ('Region < "F"', [2]),
        ('City = "new \u00a0york" OR City = "ÅRHUS"', [1, 2]),
        ("Sales >= 0", [0, 2]),
        ("NOT(Sales >= 0)", [1, 3]),
        ("NOT NOT Sales >= 0", [0, 2]),
        ("Sales = 0", [2]),
        ("Sales <> 0", [0, 1, 3]),
        ('Sales = ""', [3]),
        ("ISBLANK(1 / Sales)", [2, 3]),
        ("ISBLANK(Sales > 0)", []),
        ('Sales = "5"', [0]),
        ('"0" < Sales', [0]),
        ("Sales BETWEEN -1 AND 0", [1, 2]),
        ("Sales NOT BETWEEN -1 AND 0", [0, 3]),
        ("AND(Sales)", [0, 1]),
        ("(Sales > 0) = FALSE", [1, 2, 3]),
        ('IF(Sales > 0, Region = "East", Region = "West")', [1]),
        ('Day = "2024-01-31"', [0]),
        ("Day > 2024-01-31", [1]),
        ("Day <= #2024-1-31#", [0, 2]),
        ('Day BETWEEN "31/01/2024" AND "1 Feb 2024"', [0, 1]),
        ('Day IN ("12/25/2023", "01.02.2024", "2024年1月31日")', [0, 1, 2]),
        ("Day < DATE(2024, 1, 1)", [2]),
        ('Gender = "female"', [1, 2]),
        ('Gender IN ("Male", 7)', [0]),
        ('Gender = "2"', [1, 2]),
        ('Gender > "Male"', [1, 2]),
        ('CONTAINS(Gender, "fem")', [1, 2]),
        ("Member = FALSE", [1]),
        ('ID = "a1Xz"', [0]),
        ('LEFT(ID, 3) = "a1x"', [1]),
        ('LOWER(ID) = "A1XZ"', [0, 1]),
        ("Zip = 2134", [0, 1]),
        ("Zip = 02134", [0]),
        ("Zip = 123456789012345678", [3]),
        ("Zip = 123456789012345679", []),
        ("Returned = TRUE", [0, 2]),
        ("Returned = FALSE", [1]),
    ],
)
def test_a_filter_keeps_the_rows_that_a_spreadsheet_s_would(formula, expected):
    assert rows_of(formula) == expected


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (ValueFilter(column="Region", values=("West",)), [0, 1]),
        (ValueFilter(column="Region", values=("east", None)), [2, 3]),
        (ValueFilter(column="Region", values=("n/a",)), [3]),
        (ValueFilter(column="Region", values=("west",), is_excluding=True), [2, 3]),
        (ValueFilter(column="Region", values=("west", None), is_excluding=True), [2]),
        (ValueFilter(column="Region", values=()), []),
        (ValueFilter(column="Region", values=(), is_excluding=True), [0, 1, 2, 3]),
        (ValueFilter(column="ID", values=("a1xZ",)), [1]),
        (ValueFilter(column="sales", values=(-1.0, 0.0)), [1, 2]),
        (ValueFilter(column="Gender", values=("Male",)), [0]),
        (ValueFilter(column="Day", values=(19_753.0,)), [0]),
        (RangeFilter(column="Sales", low=-1, high=0), [1, 2]),
        (RangeFilter(column="Sales", low=0), [0, 2]),
        (RangeFilter(column="Sales"), [0, 1, 2]),
        (RangeFilter(column="Day", high=day("2024-01-31")), [0, 2]),
    ],
)
def test_picked_values_and_ranges_keep_their_rows(step, expected):
    assert rows_of(step) == expected


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (ValueFilter(column="Regoin", values=("West",)), "Did you mean [Region]?"),
        (ValueFilter(column="Sales", values=("West",)), "Each value of “Sales” is a number"),
        (ValueFilter(column="Region", values=(1.0,)), "Each value of “Region” is a text"),
        (RangeFilter(column="Region", low=1), "Each value of “Region” is a text"),
        (RangeFilter(column="Sales", low=day("2024-01-31")), "does not fit this filter"),
        (RangeFilter(column="Sales", low=float("nan")), "does not fit this filter"),
    ],
)
def test_a_filter_that_does_not_fit_its_column_is_a_mistake(step, words):
    _, sentence = mistake_in("", lambda _: rows_of(step))

    assert words in sentence
