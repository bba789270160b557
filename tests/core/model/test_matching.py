"""Finding a model's columns in another table."""

import pytest
from support.models import applied_to, model_from, rows_of
from support.tables import said

from core import UserError
from core.model.matching import MissingColumns

INCOMES = [10, 11, 12, 90, 91]
AGES = [70, 71, 72, 20, 21]
LABELS = [0, 0, 0, 1, 1]
DAYS = ["2024-01-01", "2024-01-02", "2024-01-03", "2024-09-01", "2024-09-02"]


@pytest.fixture(scope="module")
def model():
    return model_from(rows_of(Income=INCOMES, Age=AGES))


def test_columns_match_whatever_their_order_case_or_spaces(model):
    applied = applied_to(model, rows_of(**{"Other": LABELS, " AGE ": AGES, "income": INCOMES}))

    assert applied.assignment.labels.tolist() == LABELS
    assert applied.matches == {"Income": "income", "Age": "AGE"}


def test_the_exact_name_wins_over_one_in_another_case(model):
    applied = applied_to(model, rows_of(INCOME=AGES, Income=INCOMES, Age=AGES))

    assert applied.matches["Income"] == "Income"


def test_two_columns_that_are_equally_alike_are_not_guessed_between(model):
    with pytest.raises(MissingColumns) as refusal:
        applied_to(model, rows_of(INCOME=AGES, income=INCOMES, Age=AGES))

    assert refusal.value.names == ["Income"]


def test_a_missing_column_is_named(model):
    with pytest.raises(MissingColumns) as refusal:
        applied_to(model, rows_of(Salary=INCOMES, Age=AGES))

    assert str(refusal.value) == "The table has no column “Income”, which the clusters depend on."


def test_all_the_missing_columns_are_named_at_once(model):
    with pytest.raises(MissingColumns) as refusal:
        applied_to(model, rows_of(Salary=INCOMES, Years=AGES))

    assert str(refusal.value) == "The table lacks 2 columns that the clusters depend on: “Income”, “Age”."
    assert refusal.value.names == ["Income", "Age"]


def test_past_twelve_missing_columns_the_rest_are_counted():
    refusal = MissingColumns(list("ABCDEFGHIJKLMN"))

    assert str(refusal).endswith("“K”, “L” and 2 more.")


def test_a_renamed_column_can_be_mapped(model):
    applied = applied_to(model, rows_of(Salary=INCOMES, Age=AGES), mapping={"Income": "salary"})

    assert applied.assignment.labels.tolist() == LABELS
    assert applied.matches == {"Income": "Salary", "Age": "Age"}


def test_a_mapping_to_no_column_is_refused_under_the_model_s_name(model):
    with pytest.raises(MissingColumns, match="“Income”"):
        applied_to(model, rows_of(Income=INCOMES, Age=AGES), mapping={"Income": "Salary"})


@pytest.mark.parametrize("cells", [[None] * 25, list("vwxyz") * 5, DAYS * 5], ids=["empty", "words", "dates"])
def test_a_number_column_that_holds_no_numbers_is_refused(model, cells):
    with pytest.raises(UserError, match="“Income” is empty or not numbers in this table"):
        applied_to(model, rows_of(Income=cells, Age=AGES * 5))


def test_a_date_column_must_still_hold_dates():
    model = model_from(rows_of(Joined=DAYS, Age=AGES))

    assert applied_to(model, rows_of(Joined=DAYS, Age=AGES)).assignment.labels.tolist() == LABELS
    with pytest.raises(UserError, match="“Joined” holds no dates in this table"):
        applied_to(model, rows_of(Joined=INCOMES, Age=AGES))


@pytest.mark.parametrize("blank", [None, " ", "NA", "n/a", "-"])
@pytest.mark.parametrize("rows", [1, 2, 20])
@pytest.mark.parametrize("order", [("Income", "Age"), ("Age", "Income")])
def test_a_column_that_is_blank_in_a_short_table_is_filled_with_the_median(blank, rows, order):
    model = model_from(rows_of(Income=INCOMES, Age=AGES), blanks="fill")
    cells = {"Income": [90] * rows, "Age": [blank] * rows}

    applied = applied_to(model, rows_of(**{name: cells[name] for name in order}))

    # The median age is 70, and the second centre is (90.5, 20.5).
    assert applied.assignment.labels.tolist() == [1] * rows
    assert applied.assignment.distance[0] == pytest.approx((0.5**2 + 49.5**2) ** 0.5)
    assert f"with its medians: “Age” ({rows})." in said(applied.notices)


@pytest.mark.parametrize(("blanks", "cluster"), [("fill", 0), ("estimate", 1)])
def test_a_lone_row_without_its_date_is_labelled_too(blanks, cluster):
    model = model_from(rows_of(Joined=DAYS, Age=AGES), blanks=blanks)

    assert applied_to(model, rows_of(Joined=[None], Age=[21])).assignment.labels.tolist() == [cluster]


def test_a_lone_number_that_looks_like_a_code_is_read_as_the_model_reads_it(model):
    assert applied_to(model, rows_of(Income=["090"], Age=["021"])).assignment.labels.tolist() == [1]


def test_a_lone_word_for_missing_is_blank_among_numbered_categories():
    model = model_from(rows_of(Plan=[1, 1, 1, None, None], Age=AGES), choices={"Plan": {"kind": "category"}})

    applied = applied_to(model, rows_of(Plan=["NA"], Age=[21]))

    assert "do not know" not in said(applied.notices)
    assert "“Plan” (1)" in said(applied.notices)
