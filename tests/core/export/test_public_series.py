"""What a report may show of a series."""

import numpy as np
import pytest
from support.series import rows_with, sales
from support.tables import inspection_of

from core.base.tasks import finish
from core.export.public import make_public
from core.export.report import build_report
from core.jobs.running import find_clusters


def public_of(values, scale, **options):
    inspection = inspection_of(rows_with(values))
    explanation = finish(find_clusters(inspection.table, inspection.recipe.with_settings(scale=scale, k=2)))
    return finish(make_public(inspection, explanation.findings, explanation.model, **options))


def two_clusters():
    """Of 24 rows and of 8."""
    return np.vstack([sales(["rising"], each=24, sizes=[10]), sales(["summer"], each=8, sizes=[50])])


@pytest.mark.parametrize("scale", ["auto", "shape"])
def test_a_band_of_few_rows_is_withheld_and_a_mean_of_two_values(scale):
    values = two_clusters()
    values[26:, 0] = np.nan

    (profile,) = public_of(values, scale).findings.series

    assert np.isfinite([profile.lows[0], profile.highs[0]]).all()
    assert np.isnan([profile.lows[1], profile.highs[1]]).all()
    assert np.isnan(profile.lines[1]).tolist() == [True] + [False] * 11


def test_with_small_groups_every_band_is_drawn():
    public = public_of(two_clusters(), "shape", include_small_groups=True)

    (section,) = (section for section in build_report(public).sections if section.title == "Jan to Dec, by shape")

    assert np.isfinite(public.findings.series[0].lows).all()
    assert section.figures == ["series-0"]
    assert not any("withheld" in paragraph for paragraph in section.paragraphs)
