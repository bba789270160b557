"""The offer that a log or a long table gets, and its notice."""

import shlex
from dataclasses import replace

import pytest
from support.offers import TOWNS, after_steps, day, inspected, long_lines, order_lines, renamed
from support.tables import table_with

from core.base.tasks import finish
from core.base.text import Text
from core.prepare.inspection import inspect_table
from core.prepare.offers.offer import OfferNotice, option
from core.prepare.offers.suggesting import likely_keys
from core.prepare.roles.default import describe
from core.readers.samples import SAMPLES, read_sample
from core.steps.stacking import stack
from core.steps.steps import Compute, FormulaFilter, Measure, RollUp


def offer_notices(inspection):
    return [notice for notice in inspection.notices(inspection.recipe) if isinstance(notice, OfferNotice)]


def test_a_log_is_offered_one_row_for_each_customer():
    offer = inspected(order_lines()).offer

    (step,) = offer.steps
    assert str(offer.question) == "One row for each Customer ID?"
    assert step.keys == ("Customer ID",)
    assert step.measures[:3] == (
        Measure("Recency", "days_since(max([Order Date]))"),
        Measure("Frequency", "countd([Order ID])"),
        Measure("Spend", "sum([Sales])"),
    )


def test_a_long_table_is_offered_a_column_for_each_indicator():
    offer = inspected(long_lines(Place=TOWNS, Indicator=["Life span", "In work", "Income"])).offer

    assert offer.steps == (RollUp(keys=("Place",), measures=(Measure("Value", "only([Value])", "[Indicator]"),)),)
    assert offer.options == "--per Place --spread Indicator"


def test_only_the_command_line_s_notice_names_the_option():
    inspection = inspected(order_lines())

    (notice,) = offer_notices(inspection)

    offer = inspection.offer
    assert str(notice).endswith('--per "Customer ID"')
    assert "--" not in f"{offer.question} {offer.detail} {offer.label} {notice.public}"
    assert "clustered line by line" in str(notice.public)


def test_a_table_that_needs_no_step_has_no_such_notice():
    inspection = inspected({"Town": TOWNS, "Income": [100.5 + place for place in range(len(TOWNS))]})

    assert inspection.offer is None
    assert offer_notices(inspection) == []


@pytest.mark.parametrize("name", ["Kunde", "客户编号", "Customer #", 'The "ID"', "It's $HOME", "a\\b", "-x", "100%"])
def test_a_shell_gives_back_the_name_in_an_option(name):
    words = shlex.split(option("--per", name))

    assert words in (["--per", name], [f"--per={name}"])


def test_a_name_with_a_bracket_is_escaped_in_the_formulas():
    offer = inspected(renamed(order_lines(), {"Sales": "Sales [EUR]"})).offer

    assert offer.steps[0].measures[2].formula == "sum([Sales [EUR]]])"


def test_there_is_an_offer_after_a_filter_or_a_formula_and_none_after_a_roll_up():
    log = order_lines()
    by_order = RollUp(keys=("Order ID",), measures=(Measure("Sales", "sum([Sales])"),))

    assert after_steps(log, FormulaFilter("[Sales] > 5"), Compute("Half", "[Sales] / 2")).offer.options == (
        '--per "Customer ID"'
    )
    assert after_steps(log, by_order).offer is None


def test_the_column_that_names_each_line_s_file_is_no_key_and_only_describes():
    parts = [
        table_with(Date=[day(row) for row in range(9)], Sales=[shop + row / 2 for row in range(9)])
        for shop in range(12)
    ]
    named = [replace(part, source=replace(part.source, name=f"S{shop}.csv")) for shop, part in enumerate(parts)]

    inspection = finish(inspect_table(finish(stack(named))))

    *_, source = inspection.table.named
    assert inspection.offer is None
    assert source not in likely_keys(inspection)
    assert inspection.defaults[source] == describe(Text("Says which file or sheet the row came from"))


@pytest.mark.parametrize("name", SAMPLES)
def test_only_the_sample_of_orders_gets_an_offer(name):
    assert (finish(inspect_table(finish(read_sample(name)))).offer is not None) == (name == "orders")
