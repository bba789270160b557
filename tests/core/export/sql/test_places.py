"""A database puts each row on the globe as Apply does."""

import pytest
from support.places import by_default, stores
from support.querying import labels_in, our_labels, strict
from support.tables import table_of

PLACES = [[40.5, -73.25], [-17, 179.999], [-17, -179.999], [12, 350], [90, 10], [-89.5, -45], [0, 30], [51, 0]]
NOWHERE = [[0, 0], [None, -71], [42, None], [95, 10], [10, 361], [10, -181]]


@pytest.mark.parametrize("blanks", ["estimate", "fill", "drop"])
@pytest.mark.parametrize("with_sales", [False, True], ids=["alone", "with sales"])
def test_places_and_rows_without_one_are_prepared_alike(database, blanks, with_sales):
    model = by_default(stores(with_sales=with_sales), k=4, blanks=blanks).model
    later = [["lat", "lon", "State", "Sales"], *([*place, "MA", 300] for place in PLACES + NOWHERE)]
    table = table_of(later)
    strict_model = strict(model, table)

    assert labels_in(database, strict_model, later) == our_labels(strict_model, table)
