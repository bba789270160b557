import random

import pytest
from support.stepping import cells, order_lines, per, values
from support.tables import inspection_of, result_of

from core.base.tasks import finish
from core.jobs.stepping import Stepped, before_step, current_stepping, try_step, with_steps
from core.steps.steps import Compute, FormulaFilter, Stepping
from core.table.meaning import Wording

RFM = per("Customer", Recency="days_since(max([Date]))", Orders="countd([Order])", Spend="sum([Sales])")
POSITIVE = FormulaFilter("Sales > 0")


@pytest.fixture(scope="module")
def log():
    inspection = inspection_of(order_lines())
    return Stepped(inspection, inspection.recipe)


def then(before, *steps, recipe=None):
    return finish(with_steps(before.inspection, recipe or before.recipe, Stepping(steps=steps)))


def test_the_same_lines_in_any_order_give_the_same_labels():
    header, *lines = order_lines(customers=150, orders=900)

    def labels():
        inspection = inspection_of([header, *lines])
        rolled = then(Stepped(inspection, inspection.recipe), RFM)
        return result_of(rolled.inspection, rolled.recipe, k=5).labels.tolist()

    first = labels()
    random.Random(1).shuffle(lines)

    assert len(set(first)) == 5
    assert labels() == first


def test_settings_and_changed_columns_outlast_a_new_step(log):
    rolled = then(log, RFM)
    recipe = rolled.recipe.with_settings(k=4, scale="zscore").with_columns(["Orders"], role="describe")
    recipe = recipe.with_columns(["Spend"], weight=2.0).with_wordings({"Spend": Wording(label="Revenue")})

    after = then(rolled, POSITIVE, RFM, recipe=recipe).recipe

    assert after.stepping.steps == (POSITIVE, RFM)
    assert (after.search.k, after.preparation.scale) == (4, "zscore")
    assert after.role("Orders") == "describe"
    assert after.columns["Spend"].weight == 2
    assert after.wording("Spend").label == "Revenue"


def test_a_role_chosen_for_lines_is_not_that_of_customers(log):
    recipe = log.recipe.with_columns(["Region"], role="use")

    assert then(log, POSITIVE, recipe=recipe).recipe.role("Region") == "use"
    assert then(log, RFM, recipe=recipe).recipe.role("Region") != "use"


def test_a_customer_who_was_left_out_stays_out(log):
    rolled = then(log, RFM)
    recipe = rolled.recipe.leaving_out([cells(rolled.inspection.table, "Customer").index("C0007")])

    after = then(rolled, FormulaFilter('Customer <> "C0001"'), RFM, recipe=recipe)

    assert [cells(after.inspection.table, "Customer")[row] for row in after.recipe.preparation.excluded] == ["C0007"]
    assert then(rolled, recipe=recipe).recipe.preparation.excluded == ()


def test_a_missing_code_reaches_the_measures_and_comes_back_with_its_column():
    inspection = inspection_of([["Shop", "Score"], ["a", 4], ["a", 77], ["b", 2], ["b", 6]])
    coded = Stepped(inspection, inspection.recipe.with_columns(["Score"], missing_codes=(77.0,)))

    rolled = then(coded, per("Shop", Mean="avg([Score])"))
    edited = then(rolled, per("Shop", Most="max([Score])"))

    assert values(rolled.inspection.table, "Mean") == [4, 4]
    assert values(edited.inspection.table, "Most") == [4, 6]
    assert then(edited).recipe.columns["Score"].missing_codes == (77.0,)


def test_taking_every_step_away_gives_the_table_that_was_read(log):
    back = then(then(log, POSITIVE, RFM))

    assert back.inspection.table is log.inspection.table
    assert back.recipe == log.recipe


def test_a_preview_shows_what_the_step_will_give(log):
    steps = (POSITIVE, Compute("Sales", "Sales * 2"), RFM)
    rolled = then(log, *steps)

    entering = finish(before_step(rolled.inspection, rolled.recipe, 2))
    tried = finish(try_step(entering, RFM, current_stepping(rolled.inspection, rolled.recipe)))

    assert entering.rows == rolled.inspection.table.counts[2].before
    assert tried.reads_as(rolled.inspection.table)
