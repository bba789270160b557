"""A database scales each row of a series as Apply does."""

import numpy as np
import pytest
from support.models import model_from
from support.querying import NUDGE, labels_in, our_labels, strict
from support.series import MONTHS, rows_with
from support.tables import table_of

BLANK = np.nan
NAMES = MONTHS[:4]
COUNTS = [[1, 2, 3, 9], [400, 300, 200, 100], [5, 5, 5, 5], [0, 0, 0, 0], [0, 1, 0, 0], [BLANK, 20, 30, BLANK]]
AMOUNTS = [*COUNTS, [-1.5, -2.5, 4, 0.25], [0, 0.001, 0, 0]]


# Shapes are rounded to nine decimals here and not in a database, and the scatter of an estimate magnifies that.
@pytest.mark.parametrize(("blanks", "tolerance"), [("fill", NUDGE), ("estimate", 100 * NUDGE)])
@pytest.mark.parametrize("values", [COUNTS, AMOUNTS], ids=["counts", "amounts"])
def test_each_row_is_scaled_by_its_own_level(database, values, blanks, tolerance):
    fitted = rows_with(values, NAMES, Price=range(len(values)))
    model = model_from(fitted, scale="shape", blanks=blanks, choices={"Feb": {"weight": 2.0}})
    later = rows_with([*AMOUNTS, [BLANK] * 4], NAMES, Price=range(len(AMOUNTS) + 1))
    table = table_of(later)
    strict_model = strict(model, table, tolerance)

    assert labels_in(database, strict_model, later) == our_labels(strict_model, table)


def test_a_row_with_a_blank_period_can_be_left_out(database):
    rows = rows_with(COUNTS, NAMES)
    model = model_from(rows, scale="shape", blanks="drop")

    labels = labels_in(database, model, rows)

    assert labels == our_labels(model, table_of(rows))
    assert labels[-1] == -1
