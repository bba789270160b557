"""What reports and model-only files say of the steps. A name is planted in one customer's lines, and looked for."""

import zipfile
from datetime import date

import numpy as np
import pytest
from support.models import notices_with
from support.replaying import SPEND, per_customer, run_on, stepped
from support.tables import inspection_of, said, sample_rows, table_of

from core.base.tasks import finish
from core.export.public import make_public
from core.export.public_model import PublicModel, Refusal
from core.export.report import build_report
from core.export.report_files import as_html
from core.jobs.explaining import complete
from core.jobs.exporting import export_report, model_to_pass_on, save_model
from core.jobs.running import find_clusters
from core.model.apply import apply_model
from core.prepare.inspection import inspect_table
from core.project.loading import open_model
from core.steps.steps import Compute, FormulaFilter, Measure, RangeFilter, Reading, ValueFilter
from core.table.meaning import Point

RECENCY = Measure("Recency", "days_since(max([Day]))")
BY_KIND = Measure("By kind", "sum([Sales])", "[Kind]")


def log():
    """Forty customers with five lines each. Only Jane Quixote, who is number 90417, buys Zither and is a Duchess."""
    rng = np.random.default_rng(0)
    rows = [["Customer", "Number", "First", "Last", "Title", "Day", "Kind", "Size", "Sales"]]
    for number in range(40):
        is_jane = number == 7
        first = "Jane" if is_jane else f"F{number}"
        last = "Quixote" if is_jane else f"L{number}"
        for line in range(5):
            kind = "Zither" if is_jane else ["Tea", "Cake"][line % 2]
            size = "Gargantuan" if is_jane else ["Small", "Large"][line % 2]
            sales = round(rng.normal(100 + 900 * (number % 2), 20), 2)
            day = f"2024-03-{rng.integers(1, 29):02}"
            title = "Duchess" if is_jane else "Mx"
            rows.append([f"{first} {last}", 90410 + number, first, last, title, day, kind, size, sales])
    return rows


LINES = table_of(log())


def run_of(*steps, use=("Spend",), **stepping):
    return run_on(stepped(LINES, *steps, **stepping), use)


def public_of(run, **options):
    inspection = finish(inspect_table(run.result.table))
    return finish(make_public(inspection, run.findings, run.model, **options))


def page_of(run, **options):
    return as_html(build_report(public_of(run, **options)), {})


@pytest.fixture
def file_of(tmp_path):
    def save(model):
        finish(save_model(model, tmp_path / "a.rime"))
        return zipfile.ZipFile(tmp_path / "a.rime").read("project.json").decode().lower()

    return save


def test_a_report_gives_the_steps_their_rows_and_the_date_that_was_counted_to():
    run = run_of(FormulaFilter('Kind <> "Tea"'), per_customer(SPEND, RECENCY), as_of=date(2024, 4, 1))

    report = build_report(public_of(run))

    [section] = [section for section in report.sections if section.title == "Steps"]
    assert section.grid.texts()[1:] == [
        ["1", 'Keep where Kind <> "Tea"', "200", "83"],
        ["2", "One row for each Customer\nSpend = sum([Sales])\nRecency = days_since(max([Day]))", "83", "40"],
    ]
    assert "Days since “Day” are counted to 2024-04-01." in section.paragraphs
    assert report.sections[0].paragraphs[0].startswith("40 rows, which steps made from the 200 of")
    assert "Step" not in said(report.public.withheld)


def test_a_report_passes_on_a_warning_about_the_steps():
    assert "negative days" in page_of(run_of(per_customer(SPEND, RECENCY), as_of=date(2024, 3, 20)))


def test_a_report_of_a_log_that_was_not_rolled_up_says_so_without_naming_an_option():
    inspection = inspection_of(sample_rows("orders")[:1500])
    run = finish(find_clusters(inspection.table, inspection.recipe.with_settings(k=2)))

    page = page_of(run, include_small_groups=True)

    assert str(inspection.offer.untaken) in said(public_of(run, include_small_groups=True).notices)
    assert "--per" not in page
    assert "<h2>Steps" not in page


PER = per_customer(SPEND)
NAMING = {
    "a formula": ([FormulaFilter('[Customer] <> "Jane Quixote"'), PER], "quixote"),
    "another case": ([FormulaFilter('[Customer] <> " JANE QUIXOTE"'), PER], "quixote"),
    "a part of a name": ([FormulaFilter('NOT CONTAINS([Customer], "Quix")'), PER], "quix"),
    "a name from two columns": ([FormulaFilter('First & " " & Last <> "Jane Quixote"'), PER], "quixote"),
    "picked values": ([ValueFilter(column="Title", values=("duchess",), is_excluding=True), PER], "duchess"),
    "a number": ([FormulaFilter("NOT Number IN (1, 90417)"), PER], "90417"),
    "a picked number": ([ValueFilter(column="Number", values=(90417.0,), is_excluding=True), PER], "90417"),
    "a computed column": ([Compute("Noble", 'Title = "Duchess"'), PER], "duchess"),
    "a measure": ([per_customer(SPEND, Measure("Odd", 'count(Kind = "Zither")'))], "zither"),
    "after the roll-up": ([PER, FormulaFilter('Last <> "Quixote"')], "quixote"),
    "through a formula": ([Compute("Who", "UPPER(Last)"), FormulaFilter('Who <> "QUIXOTE"'), PER], "quixote"),
    "a spread's column": ([per_customer(SPEND, BY_KIND), FormulaFilter("[By kind: Zither] < 1")], "zither"),
}


@pytest.mark.parametrize("case", NAMING)
def test_a_step_that_names_one_customer_is_withheld_from_a_report_and_stops_a_model_only_file(case):
    steps, secret = NAMING[case]
    run = run_of(*steps)

    refusal = finish(model_to_pass_on(run))

    assert secret in page_of(run, include_small_groups=True).lower()
    assert secret not in page_of(run).lower()
    assert "names a value that only one or two rows have" in said(public_of(run).withheld)
    assert isinstance(refusal, Refusal)
    assert "change or remove that step" in said(refusal.causes)


def test_without_a_roll_up_it_is_the_lines_that_are_counted():
    lone = run_of(FormulaFilter(f"Sales <> {log()[1][-1]}"), use=["Sales"])
    five = run_of(FormulaFilter('Kind <> "Zither"'), use=["Sales"])

    assert [isinstance(finish(model_to_pass_on(run)), Refusal) for run in (lone, five)] == [True, False]


@pytest.mark.parametrize(
    "step",
    [
        FormulaFilter('Kind = "Tea"'),
        FormulaFilter('STARTSWITH(Customer, "F")'),
        FormulaFilter('Customer <> "Nobody Here"'),
        FormulaFilter("Number > 90417"),
        RangeFilter(column="Number", low=90417.0),
        Compute("Band", 'IF(Sales > 500, "Big", "Little")'),
    ],
)
def test_a_step_that_names_nobody_is_passed_on(step):
    run = run_of(step, PER)

    assert "withheld" not in said(public_of(run).steps.lines[0])
    assert isinstance(finish(model_to_pass_on(run)), PublicModel)


def test_of_a_roll_up_only_the_measure_that_names_somebody_is_withheld():
    [lines] = public_of(run_of(*NAMING["a measure"][0])).steps.lines

    assert said(lines) == "One row for each Customer Spend = sum([Sales]) Odd, whose formula is withheld"


@pytest.fixture(scope="module", params=[("Spend",), ("Spend", "By kind: Zither", "By kind: Tea")])
def spread(request):
    table = stepped(LINES, per_customer(SPEND, BY_KIND, Measure("Any", 'IF(count() > 0, "y", "n")', "[Kind]")))
    described = {"By kind: Cake": {"role": "describe"}}
    return finish(complete(run_on(table, request.param, choices=described), ["rules"]))


def test_a_report_names_no_column_after_one_customer_s_value(spread):
    page = page_of(spread)

    assert "Zither" in page_of(spread, include_small_groups=True)
    assert "Zither" not in page
    assert "By kind: Tea" in page
    assert "2 columns of the spread are for values of only one or two rows" in page


def test_nor_do_the_axes_of_its_map(tmp_path):
    run = run_of(per_customer(BY_KIND), use=["By kind: Zither", "By kind: Tea"])
    titles = []

    class Painter:
        def figures(self, report, projection):
            titles.extend(axis.title for axis in projection.axes)
            return {}
            yield

    finish(export_report(finish(inspect_table(run.result.table)), run, tmp_path / "a.html", painter=Painter()))

    assert "category 1" in said(titles)
    assert "Zither" not in said(titles)


def test_nor_does_a_model_only_file_which_still_labels_the_others_alike(spread, file_of, tmp_path):
    public = finish(model_to_pass_on(spread))

    assert "zither" in file_of(spread.model)
    assert "zither" not in file_of(public.model)
    assert "will count in no column" in said(public.withheld)
    applied = finish(apply_model(open_model(tmp_path / "a.rime"), LINES))
    is_jane = np.array(applied.table.named["Last"].cells.to_pylist()) == "Quixote"
    assert np.array_equal(applied.assignment.labels[~is_jane], spread.labelled.labels[~is_jane])
    assert notices_with("5 lines count in none of the columns", applied.notices)


def test_a_spread_by_numbers_names_no_customer_s_number_either(file_of):
    by_number = per_customer(SPEND, Measure("Own", "count()", "[Number]"))

    public = finish(model_to_pass_on(run_of(by_number)))

    assert "90417" not in file_of(public.model)
    assert len(finish(apply_model(public.model, LINES)).rows) == 40


READINGS = {
    "Size": Reading(points=(Point("Small", 1), Point("Large", 2), Point("Gargantuan", 3))),
    "Title": Reading(points=(Point("Mx", 0), Point("Duchess", 1))),
    "Kind": Reading(missing_codes=("Zither",)),
    "Sales": Reading(missing_codes=(-999.0,)),
}


def test_a_model_only_file_keeps_only_the_readings_that_labels_depend_on_without_their_rare_words(file_of, tmp_path):
    run = run_of(per_customer(SPEND, Measure("Mean size", "avg(Size)")), readings=READINGS)

    public = finish(model_to_pass_on(run))

    secrets = ["gargantuan", "duchess", "zither"]
    assert [secret for secret in secrets if secret in file_of(run.model)] == secrets
    assert [secret for secret in secrets if secret in file_of(public.model)] == []
    assert "may get another cluster: “Size”" in said(public.withheld)
    model = open_model(tmp_path / "a.rime")
    assert list(model.recipe.stepping.readings) == ["Size", "Sales"]
    applied = finish(apply_model(model, LINES))
    assert np.array_equal(applied.assignment.labels, run.labelled.labels)
    assert list(applied.table.named) == list(run.result.table.named)
