"""A database estimates a row's blanks as we do."""

from dataclasses import replace

import pytest
from support.blanks import NAMES, mixed_with_blanks
from support.models import model_from
from support.querying import labels_in, our_labels, strict
from support.tables import table_of

USED = NAMES[:11]
WHOLLY_BLANK = ["C999", *[None] * len(USED)]


@pytest.fixture(scope="module")
def model():
    rows, _ = mixed_with_blanks(rows=240)
    return model_from(rows, use=USED, k=3, scale="auto")


def test_each_estimate_is_ours(database, model):
    rows, _ = mixed_with_blanks(rows=240)
    rows = [rows[0], *rows[1::16], WHOLLY_BLANK]
    table = table_of(rows)
    exacting = strict(model, table)

    labels = labels_in(database, exacting, rows)

    estimator = model.transform.estimator
    assert len(estimator.prices) > 1 and len(estimator.loadings) > 1 and estimator.scatters.any()
    assert labels == our_labels(exacting, table)
    assert len(set(labels)) == table.rows


def test_a_model_that_saw_no_blank_labels_rows_with_blanks_as_apply_does(database):
    whole, _ = mixed_with_blanks(share=0)
    rows, _ = mixed_with_blanks(share=0.5)
    rows.append(WHOLLY_BLANK)
    model = model_from(whole, use=USED, k=5, scale="auto")
    with_medians = replace(model, recipe=model.recipe.with_settings(blanks="fill"))

    labels = labels_in(database, model, rows)

    assert labels == our_labels(model, table_of(rows))
    assert labels != our_labels(with_medians, table_of(rows))
