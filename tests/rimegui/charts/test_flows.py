"""Where a flow chart puts its bands and ribbons."""

from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSizeF

from core.model.comparing.flows import count_flows
from core.model.comparing.ordering import band_order
from rimegui.charts.flow_layout import LINE_HEIGHT, Band, FlowLayout, least_height


@pytest.mark.parametrize(("k_before", "k_after"), [(1, 1), (2, 2), (30, 2), (8, 9), (30, 30)])
@pytest.mark.parametrize("height", [200, 500])
def test_thickness_is_rows_and_no_name_runs_into_another(k_before, k_after, height):
    rng = np.random.default_rng(0)
    before = np.minimum(rng.geometric(0.15, 5_000) - 1, k_before - 1)
    after = np.where(rng.random(5_000) < 0.8, before % k_after, rng.integers(0, k_after, 5_000))
    flows = count_flows(before, after, (k_before, k_after), same_clusters=False)
    order = band_order(flows, same_clusters=False)

    layout = FlowLayout(flows, order, QSizeF(640, height), widest_label=900)

    whole = QRectF(0, 0, 640, max(height, least_height(flows, order)))
    for is_after, bands in enumerate(order):
        labels = [layout.slots[Band(bool(is_after), band)].label for band in bands]
        assert all(whole.contains(label) and label.height() >= LINE_HEIGHT for label in labels)
        assert all(upper.bottom() <= lower.top() for upper, lower in pairwise(labels))
    scale = sum(ribbon.thickness for ribbon in layout.ribbons.values()) / 5_000
    assert scale * 5_000 > whole.height() / 4
    for flow, ribbon in layout.ribbons.items():
        assert ribbon.thickness == pytest.approx(scale * ((before == flow.origin) & (after == flow.destination)).sum())
        assert layout.slots[Band(False, flow.origin)].bar.contains(ribbon.start)
        assert ribbon.path().contains(ribbon.middle_at(0.3))
