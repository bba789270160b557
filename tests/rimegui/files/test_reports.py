"""What a report's figures show of single rows."""

import pytest
from support.drawings import ORANGE, on_paper
from support.models import explanation_of, rows_of

from core.base.tasks import finish
from core.export.public import make_public
from core.export.report import build_report
from core.jobs.explaining import with_projection
from core.prepare.inspection import inspect_table
from rimegui.files import reports


@pytest.mark.parametrize("lifted", [False, True])
def test_the_figures_give_a_lone_row_s_value_only_with_small_groups(qapp, monkeypatch, lifted):
    explanation = finish(with_projection(explanation_of(rows_of(x=[*range(11, 20), 987]))))
    inspection = finish(inspect_table(explanation.result.table))
    public = finish(make_public(inspection, explanation.findings, explanation.model, include_small_groups=lifted))
    monkeypatch.setattr(reports, "figure_image", lambda chart, paper: on_paper(chart))

    figures = dict(reports.report_figures(build_report(public), explanation.projection.axes))

    assert len(figures["map"].panel.find("circle")) == (2 if lifted else 1)
    assert len(figures["map"].panel.find("path", fill=ORANGE)) == (1 if lifted else 0)
    assert ("800" in figures["map"].texts) == lifted
    assert ("987" in figures["profiles"].texts) == lifted
