"""The roles in a table that steps have made. How a column came to be says more than its name or its values."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from core.base.text import Text
from core.prepare.facts import ColumnFacts
from core.prepare.recipe import ColumnChoice
from core.prepare.roles.choosing import MOST_USED_LEVELS, default_roles
from core.prepare.roles.default import Default, describe, ignore, use
from core.prepare.roles.evidence import Evidence, evidence_of
from core.prepare.roles.identifiers import MOST_NUMBERED_LEVELS
from core.prepare.roles.unusable import constant_default
from core.steps.stepped_table import Origin, SteppedTable
from core.steps.steps import RollUp
from core.table.table import Table

#: A key or a carried column has so many rows for each of its values, or else it names them.
_ROWS_PER_LEVEL = 1.5
#: Weights are shown with so many decimals.
_WEIGHT_DECIMALS = 2

_MEASURE = Text("A measure of the roll-up")
_CAME_ALONG = Text("The same in all the lines of a row")


def made_columns(table: Table) -> frozenset[str]:
    """Those that a formula made. Nobody typed their values or chose their names for a file, so nothing is guessed."""
    return table.made if isinstance(table, SteppedTable) else frozenset()


def columns_of_origin(table: Table, origin: Origin) -> frozenset[str]:
    origins = table.origins if isinstance(table, SteppedTable) else {}
    return frozenset(name for name, own in origins.items() if own == origin)


def without_columns(table: Table, names: Collection[str]) -> Table | None:
    """None if no column is left."""
    columns = tuple(column for column in table.columns if column.name not in names)
    return replace(table, columns=columns) if columns else None


def stepped_roles(table: SteppedTable, facts: Mapping[str, ColumnFacts]) -> dict[str, Default]:
    """Each column's default, in the table's order."""
    keys = columns_of_origin(table, "key")
    sources_own = without_columns(table, table.made | keys)
    defaults = default_roles(sources_own, facts) if sources_own else {}
    results = []
    for column in evidence_of(table, facts):
        origin = table.origins.get(column.name)
        if origin == "key":
            defaults[column.name] = _key_default(column)
        elif origin == "carried":
            defaults[column.name] = _carried_default(column, defaults.get(column.name) or _made_default(column, table))
        elif column.name in table.made:
            defaults[column.name] = _made_default(column, table)
            results.append(column)
    if not any(default.choice.role == "use" for default in defaults.values()):
        defaults |= _last_resort(results, defaults)
    defaults |= _with_reasons_of_spreads(table, defaults)
    defaults |= _with_shared_weights(table, defaults)
    return {name: defaults[name] for name in table.named}


def _key_default(column: Evidence) -> Default:
    """One of several keys, such as the year beside the shop, has a few values that describe the clusters."""
    reason = Text("Says what each row is for")
    is_few = 1 < column.distinct <= MOST_NUMBERED_LEVELS and column.rows_per_value >= _ROWS_PER_LEVEL
    return describe(reason, as_category=column.is_number) if is_few else ignore(reason)


def _carried_default(column: Evidence, as_in_any_table: Default) -> Default:
    """The measures were asked for, and these only came along."""
    choice = as_in_any_table.choice
    if choice.role == "ignore":
        return as_in_any_table
    if column.is_category and column.rows_per_value < _ROWS_PER_LEVEL:
        return ignore(Text("IDs or free text"))
    return Default(replace(choice, role="describe"), _CAME_ALONG)


def _made_default(column: Evidence, table: SteppedTable) -> Default:
    if default := constant_default(column):
        return default
    if column.column.kind == "text":
        return ignore(Text("IDs or free text"))
    if column.column.kind == "date":
        return describe(Text("Dates or times"))
    if column.present < column.rows / 2:
        return describe(Text("Mostly blank"))
    if column.is_category:
        return describe(Text("Only numbers are used"))
    is_measure = table.origins.get(column.name) == "measure"
    return use(_MEASURE if is_measure else Text("Computed by a formula"))


def _with_reasons_of_spreads(table: SteppedTable, defaults: Mapping[str, Default]) -> dict[str, Default]:
    """Whoever chose Spread has asked for no roll-up and no measure."""
    if not table.plan.layouts:
        return {}
    place = max(table.plan.layouts)
    step = table.plan.stepping.steps[place]
    assert isinstance(step, RollUp)
    measured = table.plan.layouts[place].measured
    names = [column.name for column in measured if step.measures[column.measure].spread_by]
    return {name: use(Text("A column of the spread")) for name in names if defaults[name] == use(_MEASURE)}


def _last_resort(results: Collection[Evidence], defaults: Mapping[str, Default]) -> dict[str, Default]:
    """Where nothing else is used: numbers with many blanks, or else categories, or else dates."""
    described = [column for column in results if defaults[column.name].choice.role == "describe"]
    numbers = [column for column in described if column.is_number]
    categories = [column for column in described if column.is_category and column.distinct <= MOST_USED_LEVELS]
    return {column.name: use(Text("Few number columns")) for column in numbers or categories or described}


def _with_shared_weights(table: SteppedTable, defaults: Mapping[str, Default]) -> dict[str, Default]:
    """Each measure weighs the same, however many columns it is spread over."""
    layouts = table.plan.layouts
    names_of_measure = defaultdict(list)
    for column in layouts[max(layouts)].measured if layouts else ():
        if table.origins.get(column.name) == "measure" and defaults[column.name].choice.role == "use":
            names_of_measure[column.measure].append(column.name)
    fewest = min(map(len, names_of_measure.values()), default=1)
    return {
        name: _sharing(fewest / len(names))
        for names in names_of_measure.values()
        if len(names) > fewest
        for name in names
    }


def _sharing(weight: float) -> Default:
    lightest = ColumnChoice.settings()["weight"].low
    assert lightest is not None
    choice = ColumnChoice("use", weight=max(round(weight, _WEIGHT_DECIMALS), lightest))
    return Default(choice, Text("Shares the weight of the measure that is spread"))
