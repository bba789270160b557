"""The order of day and month that the user gave goes with the model."""

from dataclasses import replace

import pytest
from support.models import rows_of
from support.stacks import dates_of
from support.stepping import per, stepped, values
from support.tables import findings_of, read, write_csv

from core.base.tasks import finish
from core.model.apply import apply_model
from core.model.model import model_of
from core.prepare.inspection import inspect_table


def log_in(folder, **options):
    days = ["01/02/2024", "02/02/2024", "03/02/2024", "04/02/2024"]
    return read(write_csv(folder / "log.csv", rows_of(Who=[*"abcd"], Day=days, Sales=[1, 2, 8, 9])), **options)


@pytest.mark.parametrize(("later_order", "days"), [(None, [3, 2, 1, 0]), ("mdy", [91, 60, 31, 0])])
def test_apply_follows_the_model_unless_its_own_file_was_given_an_order(tmp_path, later_order, days):
    table = stepped(log_in(tmp_path, date_order="dmy"), per("Who", Days="days_since([Day])", Spend="sum([Sales])"))
    inspection = finish(inspect_table(table))
    model = model_of(findings_of(inspection, k=2))

    applied = finish(apply_model(model, log_in(tmp_path, date_order=later_order)))

    assert values(applied.table, "Days") == days


@pytest.mark.parametrize(("later_order", "first"), [(None, "2024-02-01"), ("mdy", "2024-01-02")])
def test_so_it_does_without_steps(tmp_path, later_order, first):
    inspection = finish(inspect_table(log_in(tmp_path, date_order="dmy")))
    choices = {**inspection.recipe.columns, "Day": replace(inspection.recipe.columns["Day"], role="use")}
    model = model_of(findings_of(inspection, recipe=inspection.recipe.with_all_columns(choices, None), k=2))

    applied = finish(apply_model(model, log_in(tmp_path, date_order=later_order)))

    assert dates_of(applied.table.named["Day"])[0] == first
