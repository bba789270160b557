"""Whether a table is a long table or a log, and the offer that it then gets."""

from core.base.formatting import abridge, listing, shorten
from core.base.text import Text
from core.prepare.offers.columns import Columns, Inspected
from core.prepare.offers.conditions import has_value
from core.prepare.offers.keys import log_in
from core.prepare.offers.log_steps import steps_for
from core.prepare.offers.logs import Log
from core.prepare.offers.long_tables import LongTable, long_table_in
from core.prepare.offers.offer import Offer, option
from core.prepare.offers.suggesting import figure_measure
from core.prepare.offers.things import identities
from core.steps.references import reference
from core.steps.stepped_table import stepping_of
from core.steps.steps import RollUp, Value, ValueFilter
from core.table.dates import as_date
from core.table.table import Column, number_as_level

#: Any table with more columns than this is wide already, and looking at them all would take time.
_MOST_COLUMNS = 300
_MOST_MEASURES_NAMED = 3


def offer_for(inspection: Inspected) -> Offer | None:
    table = inspection.table
    is_rolled_up = any(isinstance(step, RollUp) for step in stepping_of(table).steps)
    if is_rolled_up or len(table.columns) > _MOST_COLUMNS:
        return None
    columns = Columns(inspection)
    if not columns.labels:
        return None
    known = identities(columns)
    if long_table := long_table_in(columns, known):
        return _offer_to_spread(long_table, columns)
    if log := log_in(columns, known):
        return _offer_to_roll_up(log)
    return None


def _question(key: str) -> Text:
    return Text("One row for each {key}?", key=abridge(key))


def _offer_to_roll_up(log: Log) -> Offer:
    key = log.keys[0].name
    suggestion = steps_for(log)
    names = [abridge(measure.name) for measure in suggestion.roll_up.measures]
    detail = Text(
        "“{key}” repeats, as in a log. Rolling up its lines gives {measures}.",
        key=abridge(key),
        measures=listing(names, _MOST_MEASURES_NAMED),
    )
    if suggestion.caveat:
        detail = Text("{detail} {caveat}", detail=detail, caveat=suggestion.caveat)
    return Offer(
        question=_question(key),
        detail=detail,
        label=Text("Roll up"),
        steps=suggestion.steps,
        pitfall=suggestion.pitfall,
        options=option("--per", key),
        untaken=Text(
            "The table is a log, and was clustered line by line: one “{key}” may be in several clusters.",
            key=abridge(key),
        ),
    )


def _offer_to_spread(table: LongTable, columns: Columns) -> Offer:
    key = table.key.name
    indicator = table.indicator.name
    kept = table.narrowing.kept
    measure = figure_measure(table.value, table.narrowing, reference(indicator))
    conditions = [has_value(columns.named[step.column].column, step.values) for step in kept]
    options = [*(option("--where", condition) for condition in conditions), option("--per", key)]
    return Offer(
        question=_question(key),
        detail=_spreading_text(table, columns),
        label=Text("Spread"),
        steps=(*kept, RollUp(keys=(key,), measures=(measure,))),
        options=" ".join([*options, option("--spread", indicator)]),
        untaken=Text(
            "The table is a long one, and was clustered line by line: one “{key}” may be in several clusters.",
            key=abridge(key),
        ),
    )


def _spreading_text(table: LongTable, columns: Columns) -> Text:
    indicator = abridge(table.indicator.name)
    if table.narrowing.is_averaged:
        text = Text("This is a long table: each “{indicator}” can be a column of means.", indicator=indicator)
    else:
        text = Text("This is a long table: each “{indicator}” can be a column.", indicator=indicator)
    for step in table.narrowing.kept:
        text = Text(
            "{before} The figures are given for each “{name}”, and only those for {values} are kept.",
            before=text,
            name=abridge(step.column),
            values=_values_listing(step, columns.named[step.column].column),
        )
    return text


def _values_listing(step: ValueFilter, column: Column) -> str:
    return listing([_shown(value, column) for value in step.values], most=2)


def _shown(value: Value | None, column: Column) -> Text | str:
    if value is None:
        return Text("a blank")
    if isinstance(value, str):
        return f"“{shorten(value)}”"
    level = as_date(value) if column.kind == "date" else number_as_level(value)
    return column.meaning.wording.value_labels.get(level, level)
