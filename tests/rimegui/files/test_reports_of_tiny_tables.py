from support.models import recipe_for, rows_of
from support.tables import inspection_of

from core.base.tasks import finish
from core.jobs.exporting import export_report
from core.jobs.running import find_clusters
from rimegui.files.reports import QtReportPainter


def at_once(draw, waiting):
    yield waiting
    return draw()


def test_a_report_has_an_empty_map_where_every_cluster_is_too_small_to_describe(qtbot, tmp_path):
    inspection = inspection_of(rows_of(x=[1, 2, 50, 51, 100, 101], y=[5, 6, 80, 81, 20, 21]))
    explanation = finish(find_clusters(inspection.table, recipe_for(inspection, k=3)))

    finish(export_report(inspection, explanation, tmp_path / "report.html", painter=QtReportPainter(at_once)))

    page = (tmp_path / "report.html").read_text("utf-8")
    assert 'alt="Map"' in page
    assert "Clusters 1, 2, 3 have fewer than three rows each" in page
