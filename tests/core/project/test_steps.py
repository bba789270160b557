"""Projects with steps: what was saved comes back, no step is taken again, and nothing is stored twice."""

import json
import zipfile
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from support.replaying import LOG, PAID, PER_CUSTOMER, SPEND, customer_run, per_customer, run_on, stepped
from support.tables import read, table_of, write_csv

from core import UserError
from core.base.tasks import finish
from core.export.labelled_lines import label_lines
from core.jobs.exporting import save_run
from core.jobs.opening import resume_project
from core.prepare.styles import style_of
from core.project.loading import open_model, open_project
from core.project.project import Project
from core.project.saving import save_project
from core.project.steps import pack_stepping, unpack_stepping
from core.steps import taking
from core.steps.steps import Compute, FormulaFilter, Measure, RangeFilter, Reading, Stepping, ValueFilter
from core.table.meaning import CodeRange, Point


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.rime"


def saved_and_opened(path, explanations, table=None, recipe=None):
    """The last run is on screen, unless the document has another `table`."""
    last = explanations[-1]
    project = Project(
        model=None if table else last.model,
        table=table or last.result.table,
        recipe=recipe or last.result.recipe,
        runs=[explanation.history_entry for explanation in explanations],
        current=None if table else len(explanations) - 1,
    )
    finish(save_project(project, path))
    return finish(open_project(path))


def contents(table):
    columns = [
        (column.name, column.kind, column.cells.to_pylist(), str(column.values), column.day_first)
        for column in table.columns
    ]
    about_lines = (table.row_of_line.tolist(), table.leaving_step.tolist(), table.row_of_line.dtype)
    about_steps = (table.plan, table.counts, table.counted_to, dict(table.origins), table.made)
    return columns, about_lines, about_steps, [str(notice) for notice in table.notices], table.source.name


def test_every_kind_of_step_comes_back_as_it_was():
    stepping = Stepping(
        steps=(
            PAID,
            ValueFilter(column="Kind", values=("2024-01-31", 2.5, None), is_excluding=True, labels=("a", "b", "c")),
            RangeFilter(column="Day", low=date(2024, 1, 31)),
            RangeFilter(column="Sales", low=0.0, high=1e9),
            Compute("利润", "[Sales] / 2"),
            per_customer(SPEND, Measure("By kind", "count()", "[Kind]")),
        ),
        as_of=date(2024, 4, 1),
        readings={"Q": Reading(as_numbers=True, missing_codes=(9.0, CodeRange(97, 99), "x"), points=(Point("a", 1),))},
    )

    again = unpack_stepping(json.loads(json.dumps(pack_stepping(stepping))))

    assert again == stepping
    assert again.steps[1].labels == ("a", "b", "c")


STEPS = {
    "a filter": [PAID],
    "a computed column": [Compute("Twice", "2 * Sales")],
    "a filter and a column in place of another": [PAID, Compute("Sales", "2 * Sales")],
    "a roll-up": [PAID, per_customer(Measure("Sales", "sum(Sales)"), Measure("Last", "max(Day)"))],
    "a spread and a filter after it": [
        per_customer(Measure("Sales", "sum(Sales)"), Measure("By", "avg(Sales)", "[Kind]")),
        FormulaFilter("Sales > 26"),
    ],
}


@pytest.mark.parametrize("steps", STEPS)
def test_a_stepped_table_opens_as_it_was_without_a_step_being_taken(path, steps, monkeypatch):
    run = run_on(stepped(LOG, *STEPS[steps], as_of=date(2024, 4, 1)), use=["Sales"])
    finish(save_run(run, path))
    monkeypatch.delattr(taking, "take_each_step")

    resumed = finish(resume_project(path))

    assert contents(resumed.project.table) == contents(run.result.table)
    assert resumed.project.recipe == run.result.recipe
    assert resumed.project.model.replay == run.model.replay
    assert np.array_equal(label_lines(resumed.explanation.labelled).labels, label_lines(run.labelled).labels)


def test_runs_share_their_tables_and_lines_again_and_each_is_stored_once(path):
    lines = table_of(LOG)
    customers = stepped(lines, PAID, PER_CUSTOMER)
    of_other_lines = stepped(LOG[:-1], per_customer(SPEND))
    runs = [
        run_on(lines, use=["Sales"]),
        run_on(customers, k=3),
        run_on(of_other_lines),
        run_on(stepped(lines, PAID), use=["Sales"]),
        run_on(customers),
    ]

    project = saved_and_opened(path, runs)

    tables = [run.result.table for run in project.runs]
    assert project.table is tables[4] is tables[1]
    assert tables[0] is tables[1].lines is tables[3].lines
    assert [table.rows for table in tables] == [12, 6, 6, 11, 6]
    assert tables[2].lines.rows == 11
    # Two sources and two roll-ups. The filter has no cells of its own.
    assert sum(name.endswith(".parquet") for name in zipfile.ZipFile(path).namelist()) == 4


def test_the_document_may_be_on_a_table_that_no_run_is_on(path):
    run = customer_run()
    later = run_on(stepped(run.result.table.lines, per_customer(SPEND)))

    project = saved_and_opened(path, [run], table=later.result.table, recipe=later.result.recipe)

    assert project.current is None
    assert project.recipe.stepping.steps == (per_customer(SPEND),)
    assert project.table.lines is project.runs[0].result.table.lines


def test_a_reopened_roll_up_recommends_the_same_k_for_the_same_reason(path):
    run = run_on(stepped(LOG, PAID, PER_CUSTOMER), k=None)

    sweep = saved_and_opened(path, [run]).runs[0].result.sweep

    assert (sweep.recommended, sweep.reason) == (run.result.sweep.recommended, run.result.sweep.reason)


def test_a_model_alone_has_its_plan(path):
    model = customer_run().model
    finish(save_project(Project(model), path))

    assert open_model(path).replay == model.replay
    assert "Ann" not in zipfile.ZipFile(path).read("project.json").decode()


def test_a_column_that_was_read_anew_after_a_filter_is_saved_as_it_is(path):
    table = stepped(LOG, PAID)
    as_words = replace(table.named["Sales"], kind="category", values=None)
    table = replace(table, columns=(*table.columns[:-1], as_words))

    assert contents(saved_and_opened(path, [run_on(table, use=["Sales"])]).table) == contents(table)


def test_the_source_of_an_earlier_run_is_never_overwritten(tmp_path):
    source = write_csv(tmp_path / "log.csv", LOG)

    with pytest.raises(UserError, match="the file that the table came from"):
        saved_and_opened(source, [customer_run(read(source)), customer_run()])


def customers(document):
    return document["other_tables"][0]


def plan(document):
    return document["model"]["replay"]["plan"]


DAMAGE = {
    "no such table": lambda document: document.update(table_number=2),
    "a run on the lines": lambda document: document["runs"][0].update(table_number=0),
    "a table that is its own lines": lambda document: customers(document).update(lines=1),
    "a count too few": lambda document: customers(document)["counts"].pop(),
    "a row too many": lambda document: customers(document)["counts"][1].__setitem__(1, 7),
    "rows for steps": lambda document: customers(document).update(leaving_steps=customers(document)["rows"]),
    "no such origin": lambda document: customers(document)["origins"].update(Spend="other"),
    "other steps in the panel": lambda document: document["recipe"]["stepping"]["steps"].pop(),
    "steps without a plan": lambda document: document["model"].update(replay=None),
    "no such step": lambda document: plan(document)["stepping"]["steps"][0].update(type="other"),
    "a formula that is no text": lambda document: plan(document)["stepping"]["steps"][0].update(formula=[]),
    "no such type": lambda document: plan(document)["inputs"][0].update(type="other"),
    "no such input": lambda document: plan(document)["inputs"][0].update(name="other"),
    "no layout": lambda document: plan(document)["layouts"].clear(),
    "no such measure": lambda document: plan(document)["layouts"][0]["measured"][0].update(measure=3),
    "a value without a spread": lambda document: plan(document)["layouts"][0]["measured"][0].update(value="x"),
    "a word for a day": lambda document: plan(document).update(as_of_lapses_after="soon"),
    "no such date": lambda document: plan(document)["stepping"].update(as_of="2024-02-30"),
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("projects") / "original.rime"
    finish(save_run(customer_run(), path))
    return path


@pytest.mark.parametrize("damage", DAMAGE)
def test_steps_that_do_not_fit_together_are_called_damaged(original, path, damage):
    with zipfile.ZipFile(original) as old, zipfile.ZipFile(path, "w") as new:
        document = json.loads(old.read("project.json"))
        DAMAGE[damage](document)
        for name in old.namelist():
            new.writestr(name, json.dumps(document) if name == "project.json" else old.read(name))

    with pytest.raises(UserError, match="is damaged"):
        finish(open_project(path))


def test_a_share_is_still_one_when_the_project_is_opened(path):
    run = run_on(stepped(table_of(LOG), per_customer(SPEND, Measure("Large", "avg(Sales > 20)"))), ("Spend", "Large"))

    project = saved_and_opened(path, [run])

    assert [style_of(project.table.named[name]) for name in (SPEND.name, "Large")] == ["number", "percent"]
    assert project.model.transform.named["Large"].style == "percent"
