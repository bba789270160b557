"""The tables that come with the application are what the start page says they are."""

import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine

from core.base.tasks import finish
from core.readers.samples import read_sample


@pytest.mark.parametrize(("name", "load"), [("iris", load_iris), ("wine", load_wine)])
def test_a_public_sample_has_scikit_learn_s_values(name, load):
    dataset = load()

    *measurements, classes = finish(read_sample(name)).columns

    assert np.transpose([column.values for column in measurements]) == pytest.approx(dataset.data)
    assert classes.cells.to_pylist() == dataset.target_names[dataset.target].tolist()


@pytest.mark.parametrize(("name", "title", "groups"), [("three", "Three groups", 3), ("uneven", "Uneven groups", 16)])
def test_a_generated_sample_has_its_title_and_its_groups(name, title, groups):
    table = finish(read_sample(name))

    assert table.source.name == title
    assert list(table.named) == ["x", "y", "class"]
    assert len(table.named["class"].categories.levels) == groups


def test_the_customers_have_an_id_a_date_categories_and_blanks():
    table = finish(read_sample("customers"))

    assert table.rows == 1_200
    assert table.named["Customer ID"].is_code
    assert table.named["Joined"].kind == "date"
    assert table.named["Channel"].categories.levels == ("Online", "Store")
    assert [column.name for column in table.columns if column.missing] == ["Income"]
    assert table.notices == ()
