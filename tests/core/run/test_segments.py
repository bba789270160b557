"""A log that was rolled up is cut into more than halves."""

import numpy as np
from support.offers import after_steps, inspected
from support.tables import result_of

from core.steps.steps import Measure, RollUp


def test_one_cloud_of_customers_gets_several_segments():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(400, 4)) + 0.6 * rng.normal(size=(400, 1))
    columns = dict(zip("abcd", points.T.round(3).tolist(), strict=True))
    sums = tuple(Measure(name, f"sum([{name}])") for name in columns)

    rolled_up = after_steps({"ID": range(400)} | columns, RollUp(keys=("ID",), measures=sums))

    assert result_of(inspected(columns)).fit.k == 2
    assert result_of(rolled_up).fit.k > 2
