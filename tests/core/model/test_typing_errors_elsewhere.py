"""A model keeps the limit past which a value is a typing error."""

import pytest
from support.models import applied_to, notices_with
from support.tables import DATA, inspection_of, read_csv

from core.base.tasks import finish
from core.jobs.running import find_clusters

HEADER, *ROWS = read_csv(DATA / "faults" / "one_typo.csv")


@pytest.fixture(scope="module")
def explanation():
    inspection = inspection_of([HEADER, *ROWS])
    return finish(find_clusters(inspection.table, inspection.recipe.with_settings(k=3)))


def with_income(row, income):
    return [row[0], income, *row[2:]]


def test_its_own_table_gets_the_same_labels_and_no_far_row(explanation):
    applied = applied_to(explanation.model, [HEADER, *ROWS])

    assert applied.assignment.labels.tolist() == explanation.result.labels.tolist()
    assert not notices_with("far from every cluster", applied.notices)


def test_a_typing_error_in_another_table_counts_as_blank_and_is_reported(explanation):
    rows = [with_income(ROWS[2], ""), with_income(ROWS[2], "3653936539"), ROWS[2]]

    applied = applied_to(explanation.model, [HEADER, *rows])

    (notice,) = notices_with("“Income” is 3653936539 in row 2,", applied.notices)
    assert notice.rows == (1,)
    assert applied.assignment.distance[1] == applied.assignment.distance[0] != applied.assignment.distance[2]


def test_a_table_without_one_gets_no_such_notice(explanation):
    assert not notices_with("typing error", applied_to(explanation.model, [HEADER, *ROWS[1:]]).notices)


def test_other_units_are_still_noticed_although_every_value_is_past_the_limit(explanation):
    rows = [with_income(row, row[1] + "000") for row in ROWS[1:]]

    applied = applied_to(explanation.model, [HEADER, *rows])

    assert notices_with("“Income” may be in other units: its values are about 1,00", applied.notices)
