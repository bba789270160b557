"""The tables that come with the application are what the start page says they are."""

import numpy as np
import polars as pl
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, load_wine
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale
from support.tables import sample_rows

from core.base.tasks import finish
from core.readers.sample_orders import KINDS, customers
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


@pytest.fixture(scope="module")
def order_log():
    return pl.DataFrame(sample_rows("orders")[1:], schema=sample_rows("orders")[0], orient="row").with_columns(
        pl.col("Order Date").str.to_date(), pl.col("Quantity").cast(int), pl.col("Amount").cast(float)
    )


def test_the_order_log_is_read_without_a_doubt():
    table = finish(read_sample("orders"))

    kinds = [column.kind for column in table.columns]
    assert kinds == ["text", "date", "text", "text", "category", "category", "number", "number"]
    assert table.notices == ()


def test_the_order_log_has_orders_of_several_lines_returns_and_lines_without_a_customer(order_log):
    returns = order_log.filter(pl.col("Amount") < 0)

    assert order_log["Order ID"].n_unique() < 0.6 * len(order_log)
    assert 0.005 < len(returns) / len(order_log) < 0.05
    assert (returns["Quantity"] < 0).all()
    assert 0 < (order_log["Customer ID"] == "").mean() < 0.01


def test_each_customer_of_the_order_log_has_one_name_of_their_own_and_one_region(order_log):
    customers = order_log.filter(pl.col("Customer ID") != "").select("Customer ID", "Customer Name", "Region").unique()

    assert len(customers) == customers["Customer ID"].n_unique() == customers["Customer Name"].n_unique() == 400


def test_recency_orders_and_spend_tell_the_kinds_of_customer_apart(order_log):
    kind_of = {customer.id: list(KINDS.values()).index(customer.kind) for customer in customers()}
    measures = (
        order_log.filter(pl.col("Customer ID") != "")
        .group_by("Customer ID", maintain_order=True)
        .agg(pl.col("Order Date").max().cast(int), pl.col("Order ID").n_unique(), pl.col("Amount").sum().log())
    )

    labels = KMeans(len(KINDS), n_init=5, random_state=0).fit_predict(scale(measures.drop("Customer ID").to_numpy()))

    assert adjusted_rand_score([kind_of[key] for key in measures["Customer ID"]], labels) > 0.9
