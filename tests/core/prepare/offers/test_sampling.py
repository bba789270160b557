"""A sample has whole keys, and the same lines in any order."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.offers import day, inspected, length, lines_at, order_lines, panel

from core.prepare.offers.columns import Columns
from core.prepare.offers.hashing import hashes_of
from core.prepare.offers.sampling import sample_by
from core.table.table import Column


def hashes(*chunks):
    return hashes_of(Column("ID", "text", pa.chunked_array(chunks, pa.string()))).tolist()


def sampled(table, key, lines):
    columns = Columns(inspected(table))
    return lines_at(table, sample_by(columns, [columns.named[key]], columns.times, lines).rows)


def shuffled(table):
    return lines_at(table, np.random.default_rng(0).permutation(length(table)))


@given(st.lists(st.text(max_size=30), max_size=8), st.integers(0, 8))
def test_a_cell_s_hash_does_not_depend_on_its_neighbours(cells, cut):
    whole = pa.array(cells, pa.string())

    assert hashes(whole[:cut], whole[cut:]) == [hashes([cell])[0] for cell in cells]


@pytest.mark.parametrize(
    "shape", ["{}", "C{:07}", "customer{}@example.com", "{}-0000-0000-0000-000000000000", "客户{}号"]
)
def test_ids_that_differ_little_spread_evenly(shape):
    tenths = Counter(value * 10 // 2**64 for value in hashes([shape.format(number) for number in range(5_000)]))

    assert all(420 < tenths[tenth] < 580 for tenth in range(10))


@pytest.mark.parametrize("as_numbers", [False, True])
def test_a_sample_has_all_the_lines_of_the_same_keys_in_any_order(as_numbers):
    log = order_lines(customers=500, orders=800)
    if as_numbers:
        log["Customer ID"] = [int(cell[1:]) for cell in log["Customer ID"]]

    lines_of_key = Counter(sampled(log, "Customer ID", lines=300)["Customer ID"])

    assert 200 < lines_of_key.total() < 400
    assert lines_of_key.items() <= Counter(log["Customer ID"]).items()
    assert Counter(sampled(shuffled(log), "Customer ID", lines=300)["Customer ID"]) == lines_of_key


def test_a_few_keys_with_many_lines_keep_the_same_dates():
    table = panel("Store", range(1, 13), "Date", map(day, range(300)), Sales=100)

    sample = sampled(table, "Store", lines=300)

    assert length(sample) < 500
    assert set(Counter(sample["Date"]).values()) == {12}


def test_a_long_log_gets_the_same_offer_in_any_order():
    log = order_lines(customers=4_000, orders=6_000)

    offer = inspected(log).offer

    assert offer.options == '--per "Customer ID"'
    assert inspected(shuffled(log)).offer == offer
    assert inspected(lines_at(log, np.argsort(log["Sales"]))).offer == offer


@pytest.mark.parametrize("nobody", ["", 0])
def test_the_many_lines_without_a_key_do_not_crowd_out_the_keys(nobody):
    log = order_lines(customers=500, orders=2_000)
    customers = log["Customer ID"] if nobody == "" else [int(cell[1:]) for cell in log["Customer ID"]]
    log["Customer ID"] = [nobody if line % 3 else customer for line, customer in enumerate(customers)]

    lines_of_key = Counter(sampled(log, "Customer ID", lines=300)["Customer ID"])

    assert nobody not in lines_of_key
    assert len(lines_of_key) > 15
    assert lines_of_key.items() <= Counter(log["Customer ID"]).items()
