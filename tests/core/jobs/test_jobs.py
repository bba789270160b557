"""The jobs that both front ends call."""

import base64
from dataclasses import replace

import numpy as np
import pytest
from support.tables import inspection_of, read_csv, sample_rows, table_of

from core import UserError
from core.analysis.findings import FindingsUpdate
from core.analysis.projection import ProjectionReady
from core.base.tasks import Progress, finish
from core.base.text import Text
from core.engine.iteration import Iteration
from core.jobs.applying import labelled_rows, refit_clusters
from core.jobs.explaining import complete, explain_again
from core.jobs.exporting import check_targets, export_everything, export_report, save_run
from core.jobs.opening import resume_project
from core.jobs.running import compare, find_clusters, keep_best, on_the_map
from core.model.apply import apply_model
from core.project.project import Project
from core.project.saving import save_project
from core.run.recorder import Recorder

HEADER, *ROWS = sample_rows("three")


@pytest.fixture(scope="module")
def inspection():
    return inspection_of([HEADER, *ROWS])


@pytest.fixture(scope="module")
def recipe(inspection):
    return inspection.recipe.with_settings(k=3)


@pytest.fixture(scope="module")
def named(inspection, recipe):
    explanation = finish(find_clusters(inspection.table, recipe))
    return explanation.with_names_of(explanation.model.renamed(2, "Smallest"))


class TextPainter:
    """Draws each figure as its name."""

    def __init__(self):
        self.calls = 0

    def figures(self, report, projection):
        self.calls += 1
        yield Progress(Text("Exporting"), 0.0)
        return {name: name for section in report.sections for name in section.figures}

    def png(self, picture):
        return picture.encode()

    def pdf(self, report, figures):
        yield Progress(Text("Exporting"), 0.0)
        return " ".join(figures.values()).encode()


def test_a_run_s_labelled_rows_say_which_were_left_out(inspection, recipe):
    explanation = finish(find_clusters(inspection.table, recipe.with_settings(excluded=(4,))))

    assert np.array_equal(explanation.labelled.labels, explanation.result.labels)
    assert [explanation.labelled.reason.text(row) for row in (3, 4, 5)] == ["", "It was left out by choice", ""]


def test_a_name_is_carried_only_from_the_models_that_are_given(inspection, recipe, named):
    other = recipe.with_settings(scale="minmax")

    carrying = finish(find_clusters(inspection.table, other, names_from=[named.model]))
    fresh = finish(find_clusters(inspection.table, other, earlier=named))

    assert carrying.model.typed == {2: "Smallest"}
    assert fresh.model.typed == {}


def test_a_stopped_run_is_explained_and_keeps_its_names(inspection, recipe, named):
    recorder = Recorder(inspection.table, recipe)
    job = find_clusters(inspection.table, recipe)
    while len(recorder.frames) < 2:
        recorder.note(next(job))
    job.close()

    explanation = finish(keep_best(recorder, names_from=[named.model]))

    assert "stopped early" in str(explanation.findings.cautions[0])
    assert explanation.model.typed == {2: "Smallest"}


def test_the_map_is_ready_before_the_first_iteration_and_is_the_result_s(inspection, recipe):
    events = []

    explanation = finish(on_the_map(find_clusters(inspection.table, recipe)), events.append)

    first = next(event for event in events if isinstance(event, ProjectionReady | Iteration))
    assert first.projection is explanation.projection
    assert explanation.projection.prepared.points is explanation.result.points


def test_the_map_is_kept_for_the_same_matrix_and_for_no_other(inspection, recipe):
    earlier = finish(on_the_map(find_clusters(inspection.table, recipe)))

    def projection_after(**settings):
        job = find_clusters(inspection.table, recipe.with_settings(**settings), earlier=earlier)
        return finish(on_the_map(job, known=earlier.projection)).projection

    assert projection_after(k=4) is earlier.projection
    assert projection_after(scale="none") is not earlier.projection


def test_completing_adds_only_the_findings_that_are_asked_for_and_missing(named):
    events = []

    with_verdict = finish(complete(named, ["verdict"]))
    with_both = finish(complete(with_verdict, ["verdict", "silhouette"]), events.append)

    assert with_verdict.findings.silhouette is None
    assert with_both.findings.verdict is with_verdict.findings.verdict
    assert [event.findings for event in events if isinstance(event, FindingsUpdate)] == [with_both.findings]


def test_an_earlier_run_comes_back_under_the_names_that_it_had(named):
    model = replace(named.model, suggested=("Eins", "Zwei", "Drei"))
    entry = named.with_names_of(model).history_entry

    again = finish(explain_again(entry))

    assert not entry.result.prepared.has_matrix
    assert again.result.fit is named.result.fit
    assert again.model.names == ["Eins", "Zwei", "Smallest"]
    assert again.labelled.cluster_name.texts == ["Eins", "Zwei", "Smallest"]


def test_a_saved_run_is_resumed_ready_to_draw(named, tmp_path):
    finish(save_run(named, tmp_path / "a.rime"))

    resumed = finish(resume_project(tmp_path / "a.rime"))

    assert resumed.inspection.table is resumed.explanation.result.table
    assert resumed.explanation.model.names == named.model.names
    assert np.array_equal(resumed.explanation.projection.prepared.points, named.result.points)


def test_a_model_alone_is_resumed_without_a_table(named, tmp_path):
    finish(save_project(Project(named.model), tmp_path / "a.rime"))

    resumed = finish(resume_project(tmp_path / "a.rime"))

    assert resumed.project.model.names == named.model.names
    assert resumed.inspection is None
    assert resumed.explanation is None


@pytest.mark.parametrize(("in_the_panel", "compared"), [(None, 3), (5, 5)])
def test_methods_are_compared_at_the_k_in_the_panel_or_else_on_screen(inspection, named, in_the_panel, compared):
    recipe = inspection.recipe.with_settings(k=in_the_panel)

    comparison = finish(compare(inspection.table, recipe, methods=["kmeans"], runs=1, shown=named.result))

    assert comparison.recipe.search.k == compared


def test_applying_a_model_to_some_of_its_own_rows_labels_them_as_the_run_did(named):
    applied = finish(apply_model(named.model, table_of([HEADER, *ROWS[:50]])))

    assert np.array_equal(labelled_rows(applied).labels, named.labelled.labels[:50])


def test_refitting_keeps_every_cluster_s_number_and_name(named):
    later = inspection_of([HEADER, *ROWS[:100]])
    applied = finish(apply_model(named.model, later.table))

    refitted = finish(refit_clusters(applied)).explanation

    assert refitted.model.names == named.model.names
    assert np.array_equal(refitted.result.labels, applied.assignment.labels)


def test_a_web_page_holds_its_figures_and_the_slow_findings(inspection, named, tmp_path):
    finish(export_report(inspection, named, tmp_path / "a.html", painter=TextPainter()))

    page = (tmp_path / "a.html").read_text("utf-8")
    assert f'src="data:image/png;base64,{base64.b64encode(b"silhouette").decode()}"' in page
    assert "Clear groups" in page
    assert "Smallest" in page


def test_a_workbook_waits_for_no_figure(inspection, named, tmp_path):
    painter = TextPainter()

    finish(export_report(inspection, named, tmp_path / "a.xlsx", painter=painter))

    assert painter.calls == 0
    assert (tmp_path / "a.xlsx").read_bytes().startswith(b"PK")


def test_a_report_of_an_unknown_kind_is_refused(inspection, named, tmp_path):
    with pytest.raises(UserError, match="must end with"):
        finish(export_report(inspection, named, tmp_path / "a.doc", painter=TextPainter()))

    assert not list(tmp_path.iterdir())


def test_exporting_everything_draws_once_and_writes_each_report_each_figure_and_the_rows(inspection, named, tmp_path):
    painter = TextPainter()
    figures = ["map", "profiles", "convergence", "silhouette"]

    finish(export_everything(inspection, named, tmp_path, painter=painter))

    reports = {"report.pdf", "report.html", "report.xlsx"}
    assert {path.name for path in tmp_path.iterdir()} == {"rows.csv", *reports, *(f"{name}.png" for name in figures)}
    assert painter.calls == 1
    assert (tmp_path / "report.pdf").read_text() == " ".join(figures)
    assert len(read_csv(tmp_path / "rows.csv")) == 1 + len(ROWS)


def test_two_targets_with_one_name_are_refused_before_the_work(tmp_path):
    source = tmp_path / "source.csv"

    check_targets([source], [tmp_path / "a.xlsx", tmp_path / "b.xlsx"])
    with pytest.raises(UserError, match="the same name"):
        check_targets([source], [tmp_path / "a.xlsx", tmp_path / "x" / ".." / "a.xlsx"])
