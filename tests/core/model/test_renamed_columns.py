"""Applying to a stack in which a column has its old name in some files, and a new one in others."""

import pytest
from support.models import model_from, notices_with, rows_of
from support.replaying import LOG, by_key, customer_run, with_column, with_names, without_columns
from support.stacks import stack_of
from support.tables import as_csv

from core.base.tasks import finish
from core.export.labelled_lines import label_lines
from core.jobs.applying import labelled_rows
from core.model.apply import apply_model

APRIL = [
    LOG[0],
    ["C1", "2024-04-01", "Ann", "North", "Tea", "paid", 990.5],
    ["C2", "2024-04-02", "Gus", "South", "Tea", "paid", 8],
]
SPENT = {"Ann": 1020.5, "Bob": 25, "Cy": 12, "Di": 1000, "Ed": 1100, "Flo": 950, "Gus": 8}


@pytest.fixture(scope="module")
def model():
    return customer_run().model


@pytest.fixture
def apply_to(model, tmp_path):
    def apply(april, mapping=None):
        text = april if isinstance(april, str) else as_csv(april)
        return finish(apply_model(model, stack_of(tmp_path, march=as_csv(LOG), april=text), mapping))

    return apply


@pytest.mark.parametrize("old", ["Sales", "Customer", "Day", "Status"])
def test_each_file_s_own_name_is_used(apply_to, old):
    applied = apply_to(with_names(APRIL, **{old: "New"}), {old: "New"})

    assert by_key(applied.table, "Spend") == SPENT
    assert by_key(applied.table, "Recency")["Di"] == 2
    assert not notices_with("missing from", applied.notices)
    assert notices_with("are taken as one column", applied.notices)
    assert label_lines(labelled_rows(applied)).header[:7] == with_names(LOG, **{old: "New"})[0]


def test_each_file_keeps_its_decimal_mark(apply_to):
    april = as_csv(with_names(APRIL, Sales="Net"), delimiter=";").replace(".", ",")

    assert by_key(apply_to(april, {"Sales": "Net"}).table, "Spend") == SPENT


def test_a_file_that_has_both_gives_the_new_one_and_keeps_the_old_for_the_export(apply_to):
    applied = apply_to(with_column(with_names(APRIL, Sales="Net"), "Sales", [1, 2]), {"Sales": "Net"})

    assert by_key(applied.table, "Spend") == SPENT
    assert applied.lines.named["Sales"].cells.to_pylist()[-2:] == ["1", "2"]


def test_other_columns_that_a_file_lacks_are_still_named(apply_to):
    applied = apply_to(without_columns(with_names(APRIL, Sales="Net"), "Kind"), {"Sales": "Net"})

    [notice] = notices_with("missing from", applied.notices)
    assert "The column “Kind” is missing" in str(notice)


def test_a_needed_column_may_be_renamed_only_if_another_stands_in_its_place(apply_to):
    assert apply_to(with_names(APRIL, Sales="Net", Kind="Sort")).maybe_renamed == ["Sales"]
    assert apply_to(without_columns(APRIL, "Sales")).maybe_renamed == []


def test_so_it_is_for_clusters_without_steps(tmp_path):
    first = rows_of(x=[1, 2, 3, 100, 102], y=[1, 2, 3, 4, 5])
    both = stack_of(tmp_path, first=as_csv(first), later=as_csv(rows_of(z=[101, 2], y=[1, 2])))

    applied = finish(apply_model(model_from(first, use=["x"]), both, {"x": "z"}))

    assert applied.assignment.labels.tolist() == [0, 0, 0, 1, 1, 1, 0]
