"""Rows such as “World” get a cluster in another table only if they did in the first."""

import pytest
from support.models import applied_to, explanation_of, notices_with, rows_of
from support.replaying import run_on, stepped
from support.tables import read_csv

from core.base.tasks import finish
from core.export.labelled_files import write_labelled
from core.jobs.applying import labelled_rows
from core.jobs.exporting import save_run
from core.prepare.leaving_out import IS_AN_AGGREGATE
from core.project.loading import open_model
from core.steps.steps import Measure, RollUp

NAMES = ["Belgium", "Peru", "World", "Chad", "Aruba", "France", "Japan"]
COUNTRIES = rows_of(Country=NAMES, Income=[41, 7, 12, 1, 30, 40, 39])
LATER = [COUNTRIES[0], *reversed(COUNTRIES[1:])]


@pytest.mark.parametrize("has_steps", [False, True])
def test_a_saved_model_leaves_them_out_as_its_run_did_and_says_why(tmp_path, has_steps):
    steps = [RollUp(keys=("Country",), measures=(Measure("Income", "sum(Income)"),))] if has_steps else []
    finish(save_run(run_on(stepped(COUNTRIES, *steps), use=["Income"]), tmp_path / "saved.rime"))

    applied = applied_to(open_model(tmp_path / "saved.rime"), LATER)

    finish(write_labelled(labelled_rows(applied), tmp_path / "rows.csv"))
    reasons = {row[0]: row[-1] for row in read_csv(tmp_path / "rows.csv")[1:] if row[-1]}
    assert reasons == {"World": str(IS_AN_AGGREGATE)}
    assert applied.sizes.sum() == 6
    assert notices_with("1 row stands for a group", applied.notices)


def test_they_are_labelled_if_the_run_kept_them():
    applied = applied_to(explanation_of(COUNTRIES, use=["Income"], aggregates=()).model, LATER)

    assert applied.sizes.sum() == 7
    assert not notices_with("for a group", applied.notices)
