"""A log whose dates are numbers has the same recency."""

import numpy as np
import pytest
from support.offers import after_the_offer, cells_by_key, inspected, order_lines, panel, without

LOG = order_lines()
DAYS = np.array(LOG["Order Date"], "datetime64[D]").astype(int)
#: The day that a spreadsheet gives 1970-01-01.
SERIAL_OF_1970 = 25_569


@pytest.mark.parametrize(
    ("name", "times"),
    [
        ("Order Date", DAYS + SERIAL_OF_1970 + 0.75),
        ("timestamp", DAYS * 86_400 + 80_000),
        ("event_time", DAYS * 86_400_000 + 5),
    ],
)
def test_the_offer_turns_counted_times_into_dates(name, times):
    log = without(LOG, "Order Date") | {name: times.tolist()}

    assert cells_by_key(after_the_offer(log), "Recency") == cells_by_key(after_the_offer(LOG), "Recency")


def test_measures_that_need_no_date_get_no_such_step():
    hours = [1_700_000_000 + 3_600 * hour for hour in range(30)]

    assert inspected(panel("Sensor", range(1, 13), "timestamp", hours, Value=20)).offer.options == "--per Sensor"


def test_a_length_of_time_is_no_date():
    log = without(LOG, "Order Date") | {"Time": (DAYS - DAYS.min()).tolist()}

    assert inspected(log).offer.options == '--per "Customer ID"'
