"""Logs that are laid out as a report is: only an order's first line has its date, its number and its customer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Mask, last_marked, spaced
from core.prepare.facts import ColumnFacts, facts_of
from core.prepare.offers.columns import Columns, Inspected
from core.prepare.offers.logs import SLIP_SHARE, Log
from core.prepare.offers.sampling import LINES, Sample
from core.prepare.offers.things import Form, Thing
from core.prepare.roles.default import Default
from core.prepare.roles.evidence import Evidence
from core.steps.references import reference
from core.steps.steps import Compute
from core.table.cells import is_blank
from core.table.meaning import Kind
from core.table.table import Table


@dataclass(frozen=True, kw_only=True)
class Filling:
    #: The log as it is once the steps are taken.
    log: Log
    #: One for each column that only first lines have. The date's is the last, since it tells which lines those are.
    steps: list[Compute]


def filling_of(log: Log) -> Filling | None:
    """None unless the lines without a date continue the one above them."""
    date = log.date
    if not date or any(column.facts.missing < SLIP_SHARE * date.rows for column in (date, *log.keys)):
        return None
    sample = Sample(log.columns, spaced(date.rows, LINES))
    is_undated = sample.codes(date) < 0
    if is_undated[0] or not is_undated.any():
        return None
    of_first_lines = [column for column in log.columns.varying if _is_blank_in(is_undated, column, sample)]
    orders = log.identifying(Thing.ORDER)[:1]
    if not {*log.keys, *orders} <= set(of_first_lines) or not _are_like_the_others(is_undated, log, sample):
        return None

    # An order's total would count once for each of its lines.
    filled = [column for column in of_first_lines if column is not date and not _is_an_amount(column, log)]
    steps = [Compute(column.name, f"FILLDOWN({reference(column.name)}, {reference(date.name)})") for column in filled]
    steps.append(Compute(date.name, f"FILLDOWN({reference(date.name)})"))
    return Filling(log=log.with_columns(Columns(_filled_down([*filled, date], date, log))), steps=steps)


def _is_blank_in(lines: Mask, column: Evidence, sample: Sample) -> bool:
    return bool(column.facts.missing and np.mean(sample.codes(column)[lines] >= 0) <= SLIP_SHARE)


def _is_an_amount(column: Evidence, log: Log) -> bool:
    is_named_thing = column in log.identities and log.identities[column].form != Form.SILENT
    return column.is_number and not is_named_thing and column not in (*log.keys, log.order)


def _are_like_the_others(is_undated: Mask, log: Log, sample: Sample) -> bool:
    """Whether they have amounts, and the products that dated lines have. Subtotals have only the amounts."""
    filled = [column for column in log.columns.varying if column.facts.missing <= SLIP_SHARE * column.rows]
    things = [sample.codes(column) for column in filled if column in log.identities]
    has_things = any(np.isin(codes[is_undated], codes[~is_undated]).mean() > 1 / 2 for codes in things)
    return has_things and any(column in log.columns.amounts for column in filled)


def _filled_down(columns: list[Evidence], date: Evidence, log: Log) -> Inspected:
    inspection = log.columns.inspection
    first_lines = last_marked(~is_blank(date.column.cells))
    filled = {column.name: column.column.take(first_lines) for column in columns}
    table = replace(inspection.table, columns=tuple({**inspection.table.named, **filled}.values()))
    facts = {**inspection.facts, **{name: facts_of(column) for name, column in filled.items()}}
    return _Filled(table=table, facts=facts, kinds=inspection.kinds, defaults=inspection.defaults)


@dataclass(frozen=True, kw_only=True)
class _Filled:
    table: Table
    facts: Mapping[str, ColumnFacts]
    kinds: Mapping[str, Kind]
    defaults: Mapping[str, Default]
